// Game time passes at one speed, and only while the player is there.
import { expect, test } from "./support/fixtures";

for (const hertz of [30, 60, 120, 144]) {
  test(`a ${hertz} Hz screen plays at sixty ticks a second`, async ({ game }) => {
    await game.start();
    await game.frames(hertz * 5, 1000 / hertz);
    expect([(await game.state()).tick, await game.bottom()]).toEqual([300, 5]);
  });
}

test("targetFPS slows the drawing and not the game", async ({ page, game }) => {
  await game.start({ targetFPS: 20 });
  await game.wait(3000);
  expect((await page.evaluate(() => recess.stats())).fps).toBeCloseTo(20, 0);
  expect((await game.state()).tick).toBe(180);
});

const departures = {
  "losing the focus": (game) => game.loseFocus(),
  "hiding the tab": (game) => game.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
};
for (const [name, leave] of Object.entries(departures)) {
  test(`${name} pauses, and coming back does not lurch`, async ({ game }) => {
    await game.start();
    await game.wait(500);
    await leave(game);
    await game.frames(1, 60_000);
    expect(await game.state()).toMatchObject({ phase: "paused", tick: 30 });
    await game.button("Resume").click();
    await game.frames(1);
    expect(await game.state()).toMatchObject({ phase: "playing", tick: 31 });
  });
}

test("a frame that comes a minute late moves the game a tenth of a second", async ({ game }) => {
  await game.start();
  // A held key keeps it from napping, and so the frame is wanted at once.
  await game.page.keyboard.down("ArrowLeft");
  await game.frames(1, 60_000);
  expect((await game.state()).tick).toBe(6);
});

test("time between a resume and a pause counts, even with no frame in it", async ({ page, game }) => {
  await game.start();
  for (let round = 0; round < 10; round++) {
    await page.evaluate(() => {
      const now = performance.now() + 10;
      performance.now = () => now;
    });
    await game.press("KeyP", "KeyP");
  }
  expect((await game.state()).tick).toBe(6);
});

test("pause hides the field and takes no moves", async ({ page, game }) => {
  await game.start();
  const before = await game.state();
  await game.press("Escape", "KeyA", "KeyW", "KeyS", "KeyC", "KeyZ");
  await page.mouse.click(640, 100);
  await game.wait(3000);
  await expect(page.locator("canvas:visible")).toHaveCount(0);
  await game.press("KeyP");
  expect(await game.state()).toEqual(before);
  await expect(page.locator(".board")).toBeVisible();
});

test("Sprint naps from one beat of its clock to the next, and each second starts on one", async ({ page, game }) => {
  await game.start({}, "start-sprint");
  while ((await game.state()).elapsed < 50) await game.frames(1);
  const wakes = [];
  while (wakes.length < 2) {
    await game.frames(1, await page.evaluate(() => napWanted()));
    wakes.push((await game.state()).elapsed);
  }
  expect(wakes).toEqual([56, 60]);
});

test("Blocks naps until its piece falls, but not while a key is held or the frame rate is shown", async ({
  page,
  game,
}) => {
  const nap = () => page.evaluate(() => napWanted());
  await game.start();
  await game.frames(1);
  const before = await game.state();
  for (let naps = 0; naps < 3; naps++) await game.frames(1, await nap());
  expect(await game.state()).toMatchObject({ tick: before.tick + 45, piece: before.piece });
  await game.frames(1, await nap());
  const fallen = await game.state();
  expect([fallen.tick, await nap()]).toEqual([60, 0]);
  expect(fallen.piece).not.toEqual(before.piece);

  await page.keyboard.down("ArrowUp");
  await game.frames(5);
  expect(await nap()).toBeGreaterThan(0);
  await page.keyboard.down("ArrowLeft");
  await game.frames(5);
  expect(await nap()).toBe(0);
  await page.keyboard.up("ArrowLeft");
  await game.frames(5);
  expect(await nap()).toBeGreaterThan(0);
  await game.configure({ showPerformanceStats: true });
  await game.frames(1);
  expect(await nap()).toBe(0);
});

test("menus, pause and the result ask for no frames", async ({ page, game }) => {
  const wanted = () => page.evaluate(() => framesWanted());
  await game.open();
  expect(await wanted()).toBe(0);
  await game.start();
  expect(await wanted()).toBe(1);
  await game.press("KeyP");
  expect(await wanted()).toBe(0);
  await game.press("KeyP");
  await game.lose();
  expect(await wanted()).toBe(0);
});
