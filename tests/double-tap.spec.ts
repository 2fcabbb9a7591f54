// The second tap of a double tap must not press what the first has uncovered.
import { middleOf, PHONE } from "./support/fixtures";
import { expect, test } from "./support/gardener";

test.use({ ...PHONE, hasDoubleTaps: true, reducedMotion: "reduce" });

test("Next goes one step in Garden, and a slower second tap goes another", async ({ page, garden, fingers }) => {
  await garden.open("/garden?seed=1");
  await page.getByTestId("start-waves").press("Enter");
  await garden.frames(1);
  const next = await middleOf(garden.button("Next"));
  const tap = async () => {
    await fingers.tap(...next);
    await garden.frames(1);
  };
  await tap();
  await tap();
  await expect(garden.button("Here")).toBeVisible();
  expect((await garden.state()).phase).toBe("setup");
  fingers.rest(400);
  await fingers.tap(...(await middleOf(garden.button("Here"))));
  expect((await garden.state()).phase).toBe("playing");
});

test("Resume plants nothing in Garden", async ({ garden, fingers }) => {
  await garden.begin();
  await garden.press("Digit1", "KeyP");
  const resume = await middleOf(garden.button("Resume"));
  await fingers.tap(...resume);
  await expect(garden.button("Resume")).toBeHidden();
  await fingers.tap(...resume);
  expect(await garden.state()).toMatchObject({ phase: "playing", plants: [] });
});

test("Resume turns no piece in Blocks, while quick taps on the field turn it each time", async ({ game, fingers }) => {
  await game.start();
  const cells = async () => JSON.stringify((await game.state()).piece.cells);
  const seen = [await cells()];
  await game.press("KeyP");
  const resume = await middleOf(game.button("Resume"));
  await fingers.tap(...resume);
  await expect(game.button("Resume")).toBeHidden();
  await fingers.tap(...resume);
  expect(await cells()).toBe(seen[0]);

  fingers.rest(400);
  for (let turn = 0; turn < 3; turn++) {
    await fingers.tap(...resume);
    seen.push(await cells());
  }
  expect(new Set(seen).size).toBe(4);
});

test.describe("with a mouse", () => {
  test.use({ viewport: { width: 1280, height: 720 }, isMobile: false, hasTouch: false });

  test("a double click on Next does not place Garden's brain", async ({ page, garden }) => {
    await garden.open("/garden?seed=1");
    await page.getByTestId("start-waves").press("Enter");
    await garden.frames(1);
    const [[x, y], cdp, now] = [
      await garden.middle("confirm"),
      await page.context().newCDPSession(page),
      Date.now() / 1000,
    ];
    for (const clickCount of [1, 2]) {
      for (const type of ["mousePressed", "mouseReleased"] as const) {
        await cdp.send("Input.dispatchMouseEvent", {
          type,
          x: x + 150,
          y,
          button: "left",
          clickCount,
          timestamp: now + clickCount / 10,
        });
      }
      await garden.frames(1);
    }
    await expect(garden.button("Here")).toBeVisible();
  });
});
