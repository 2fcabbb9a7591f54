import { expect, test } from "./support/fixtures";
import { A, B, DOWN, hold, LB, LEFT, RIGHT, START, simulatePad, tap, UP } from "./support/pad";

test.beforeEach(simulatePad);

test("a gamepad alone goes from home to game over and round again", async ({ page, game }) => {
  await game.open("/");
  await tap(page, DOWN);
  await hold(page, { buttons: [A] }).catch(() => "the page has gone, with its pad");
  await expect(page.getByTestId("start")).toBeVisible();
  await tap(page, A);
  await expect(page.locator(".lesson")).toContainText("RotateA");
  await tap(page, LB, START);
  expect(await game.state()).toMatchObject({ phase: "paused", hold: expect.any(String) });
  await tap(page, B);
  while ((await game.state()).phase !== "over") await tap(page, UP);
  await game.wait(1000);
  await tap(page, A);
  expect(await game.state()).toMatchObject({ phase: "playing", pieces: 0 });
});

test("a button that is pressed while a game's files are on their way does nothing", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "language", { value: "zh" }));
  const held = [];
  await page.route("**/garden/puppets*", (route) => held.push(route));
  await page.goto("/garden", { waitUntil: "commit" });
  // The language is set just before the game starts waiting for its files.
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await page.evaluate((button) => void setPad({ buttons: [button] }), A);
  // Timers fire in order, so any poll of the pad comes before this one.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
  await expect(page.locator("html")).toHaveAttribute("data-state", "loading");
  await page.evaluate(() => void setPad({}));
  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByTestId("start")).toBeVisible();
});

test("each direction of the D-pad and the stick does its own thing", async ({ page, game }) => {
  await game.start();
  const place = async () => [await game.leftEdge(), await game.bottom()];
  for (const [input, expected] of [
    [{ buttons: [LEFT] }, [2, 0]],
    [{ buttons: [DOWN] }, [2, 1]],
    [{ buttons: [RIGHT] }, [3, 1]],
    [{ axes: [0.75, 0.65] }, [4, 1]],
    [{ axes: [-0.3, 0.9] }, [4, 2]],
    [{ axes: [-1, 0] }, [3, 2]],
    [{ axes: [0.2, -1] }, [3, 2]],
  ]) {
    await hold(page, input);
    await hold(page, {});
    expect(await place()).toEqual(expected);
  }
  await tap(page, UP);
  expect((await game.state()).pieces).toBe(1);
});

test("unplugging pauses and leaves nothing held", async ({ page, game }) => {
  await game.start();
  await hold(page, { buttons: [LEFT] });
  await hold(page, null);
  expect((await game.state()).phase).toBe("paused");
  await game.press("KeyP");
  await game.wait(600);
  expect(await game.leftEdge()).toBe(2);
});

test("a button can be remapped, and a slider moved", async ({ page, game }) => {
  await game.open("/settings");
  await page.getByRole("slider", { name: "Music" }).focus();
  await tap(page, RIGHT);
  expect((await game.configure({})).musicVolume).toBe(55);
  await game.button("Controls").click();
  await page.getByRole("group", { name: "Hard drop" }).getByRole("button", { name: "Add" }).click();
  await tap(page, 7);
  await game.start();
  await tap(page, 7);
  expect((await game.state()).pieces).toBe(1);
});
