// The classic game of Garden by keyboard, mouse and gamepad.
import { expect, test } from "./support/gardener";
import { distance } from "./support/lawn.mjs";
import { A, hold, RB, RIGHT, simulatePad, tap, Y } from "./support/pad";

test("a game is won, counted once, and goes on endlessly even after a reload", async ({ page, garden }) => {
  await page.setViewportSize({ width: 800, height: 450 });
  await garden.begin();
  await garden.playUntil((it) => it.phase === "over");
  const { score, ...end } = await garden.state();
  expect(end).toMatchObject({ stage: "victory", wave: 5, zombies: [] });
  await garden.skip(1.5);
  await expect(page.getByRole("dialog", { name: "Brain saved!" })).toContainText(score.toLocaleString("en"));

  await page.reload();
  await page.getByTestId("continue-waves").click();
  await garden.skip(3);
  await garden.button("Play again").click();
  await garden.button("Keep playing").click();
  await garden.button("Go on endlessly").click();
  await garden.skip(1);
  await garden.press("Digit2", "Escape", "Escape");
  await page.getByTestId("continue-waves").click();
  await garden.playUntil(
    (it) => it.phase === "over",
    async () => garden.skip(3),
  );
  expect(await garden.state()).toMatchObject({ stage: "defeat", score });
  await garden.skip(1.5);
  await expect(page.locator(".result")).toContainText("Waves cleared");
  await garden.button("Menu").click();
  await expect(page.locator(".facts")).toContainText("Wins1Losses0");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((it) => it.includes("outbox")))).toHaveLength(1);
});

test("doing nothing loses the brain, which is counted", async ({ page, garden }) => {
  await garden.begin();
  await garden.playUntil(
    (it) => it.phase === "over",
    async () => garden.skip(3),
  );
  expect(await garden.state()).toMatchObject({ stage: "defeat", wave: 1, brain: { health: 0 } });
  await garden.skip(1.5);
  await expect(page.getByRole("dialog", { name: "Brain eaten" })).toBeVisible();
  await garden.button("Menu").click();
  await expect(page.locator(".facts")).toContainText("Wins0Losses1");
  await expect(page.getByTestId("continue-waves")).toHaveCount(0);
});

test("the setup shows the allowed ground, and the brain goes only there", async ({ page, garden }) => {
  await garden.open("/garden?seed=1");
  await page.getByTestId("start-waves").click();
  await garden.frames(1);
  await garden.button("Hard").click();
  await garden.frames(1);
  const widthOf = (canvas: string) => page.locator(canvas).evaluate((it) => it.width);
  await expect.poll(() => widthOf(".lawn")).toBe(await widthOf(".cast"));
  const green = async () => (await garden.pixel(".lawn", 0.04, 0.5))[1];
  const unshaded = await green();
  await garden.button("Next").click();
  await garden.frames(1);
  await expect.poll(green).toBeLessThan(unshaded * 0.8);

  const { tombstones, brain } = await garden.state();
  expect(tombstones).toHaveLength(3);
  await garden.click(tombstones[0]);
  expect((await garden.state()).phase).toBe("setup");
  const chosen = [brain.at[0], brain.at[1] + 30];
  await garden.click(chosen);
  const state = await garden.state();
  expect([state.phase, distance(state.brain.at, chosen) < 3]).toEqual(["playing", true]);
});

test("a held key and a click plant, the shovel digs, and a refusal costs nothing", async ({ page, garden }) => {
  await garden.begin();
  await page.keyboard.down("Digit5");
  for (const x of [500, 500, 600, 700]) await garden.click([x, 300]);
  await page.keyboard.up("Digit5");
  expect(await garden.state()).toMatchObject({ sun: 100, plants: [{ kind: "double" }, { kind: "double" }] });
  await garden.action("shovel").click();
  await garden.click([510, 290]);
  expect(await garden.state()).toMatchObject({ sun: 200, plants: [{ kind: "double" }] });
});

test("the ghost says why a place is refused", async ({ page, garden }) => {
  await page.addInitScript(() => {
    CanvasRenderingContext2D.prototype.fillText = (text) => {
      window.written = text;
    };
  });
  await garden.begin();
  await page.keyboard.down("Digit5");
  const { brain, tombstones } = await garden.state();
  for (const x of [500, 600]) await garden.click([x, 300]);
  await page.evaluate(() => delete window.written);
  await garden.frames(1);
  expect(await page.evaluate(() => window.written), "over what has just been planted").toBeUndefined();
  for (const [spot, reason] of [
    [brain.at, "Something is there"],
    [tombstones[0], "Too near a tombstone"],
    [[640, -10], "Too near the edge"],
    [[700, 400], "Not enough sun"],
  ]) {
    await page.mouse.move(...(await garden.point(spot)));
    await garden.frames(1);
    expect(await page.evaluate(() => window.written)).toBe(reason);
  }
});

test("Esc pauses, a click resumes, and Esc twice leaves a save that continues", async ({ page, garden }) => {
  await garden.begin();
  await garden.press("Digit2");
  await garden.click([600, 300]);
  await garden.skip(15);
  await page.keyboard.down("KeyD");
  await garden.skip(0.5);
  await garden.press("Escape");
  const paused = await garden.state();
  expect(paused.gardener).toEqual([755, 360]);
  await page.keyboard.up("KeyD");
  await page.mouse.click(300, 200);
  await garden.press("Digit1", "Space");
  await garden.skip(2);
  expect(await garden.state()).toEqual({ ...paused, phase: "countdown" });
  await expect(page.getByRole("timer")).toHaveText("1");
  await garden.skip(1);
  const resumed = await garden.state();
  expect(resumed).toMatchObject({ phase: "playing", gardener: paused.gardener, sun: paused.sun, plants: [{}] });

  await garden.press("Escape", "Escape");
  expect((await garden.state()).phase).toBe("menu");
  for (const [width, height] of [
    [740, 360],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await garden.open("/garden");
    await expect(page.getByTestId("continue-waves")).toBeInViewport({ ratio: 1 });
  }
  await page.getByTestId("continue-waves").click();
  expect(await garden.state()).toEqual({ ...resumed, phase: "countdown" });
});

test("the lesson asks for one thing at a time, and waits until a click has fetched a sun", async ({ page, garden }) => {
  const step = page.locator(".lesson .row:visible");
  await garden.begin();
  await garden.skip(9);
  await expect(step).toContainText("Pick a plant");
  await garden.press("Digit1");
  await garden.frames(1);
  await expect(step).toContainText("Plant it");
  await garden.click([300, 100]);
  await garden.playUntil(
    (it) => it.suns.length > 0,
    async () => {},
  );
  await expect(step).toContainText("Walk to suns");
  await expect(page.locator(".room > .button:visible")).toHaveCount(0);

  const { suns, sun } = await garden.state();
  await garden.press("Digit1");
  await garden.click(suns[0]);
  await garden.skip(4);
  const after = await garden.state();
  expect([after.plants.length, after.sun > sun, distance(after.gardener, suns[0]) < 30]).toEqual([1, true, true]);
  await expect(page.locator(".lesson")).toHaveCount(0);
});

test("double speed doubles the game's time, and a wave can be called early", async ({ garden }) => {
  await garden.begin();
  await garden.action("speed").click();
  await garden.skip(1);
  expect(await garden.state()).toMatchObject({ elapsed: 120, stage: "rest" });
  await garden.action("callWave").click();
  expect((await garden.state()).stage).toBe("wave");
});

test.describe("a gamepad", () => {
  test.beforeEach(simulatePad);

  test("sets up, walks between the eight directions, and plants ahead", async ({ page, garden }) => {
    await garden.open("/garden?seed=1");
    await page.getByTestId("start-waves").focus();
    await tap(page, A, RIGHT, A, A);
    await hold(page, { axes: [0.92, -0.38, 0, 0] });
    await garden.skip(1);
    await tap(page, RB, RB, A, Y);
    const state = await garden.state();
    expect(state).toMatchObject({ stage: "wave", tombstones: [{}, {}], plants: [{ kind: "shooter" }] });
    expect(distance(state.gardener, [640 + 212, 360 - 88])).toBeLessThan(4);
    expect(distance(state.plants[0].at, [640 + 264, 360 - 109])).toBeLessThan(4);
  });
});
