import { plan } from "./support/bot.mjs";
import { Fingers } from "./support/fingers";
import { expect, middleOf, SHARP_PHONE, test } from "./support/fixtures";

test.use(SHARP_PHONE);

let fingers: Fingers;
let cell: number;

test.beforeEach(async ({ page, game }) => {
  await game.open();
  await page.getByTestId("start").tap();
  await game.frames(1, 0);
  fingers = await Fingers.on(page);
  cell = (await page.locator(".board").boundingBox()).width / 10;
});

test("touch alone clears lines, reaches game over and plays again", async ({ page, game }) => {
  await expect(page.locator(".lesson")).toContainText("Flick down");
  for (let state = await game.state(); state.lines < 2; state = await game.state()) {
    const { turns, shift } = plan(state);
    for (let turn = 0; turn < turns; turn++) await fingers.tap();
    if (shift) await fingers.swipe(shift * cell, 0, 200);
    await fingers.flickDown();
  }
  while ((await game.state()).phase !== "over") await fingers.flickDown();
  await game.wait(1000);
  await game.button("Play again").tap();
  expect(await game.state()).toMatchObject({ phase: "playing", score: 0 });
});

test("the piece follows a drag cell by cell, and a second finger turns it", async ({ game }) => {
  await fingers.down(150, 500);
  const columns = [];
  for (const way of [1, 1, -1, -1, -1]) {
    await fingers.move(way * cell, 0, 100);
    columns.push(await game.leftEdge());
  }
  expect(columns).toEqual([4, 5, 4, 3, 2]);
  await fingers.down(300, 500, 1);
  await fingers.up(40, 1);
  expect(await game.leftEdge()).toBe(3);
});

test("a drag down soft-drops, a flick up holds, and a flick down can be switched off", async ({ game }) => {
  await fingers.swipe(0, 4 * cell, 600);
  expect([await game.bottom(), (await game.state()).score]).toEqual([4, 4]);
  await fingers.swipe(0, -90, 60);
  expect(await game.state()).toMatchObject({ hold: "T", pieces: 0 });
  await fingers.flickDown();
  expect((await game.state()).pieces).toBe(1);
  await game.configure({ flickToDrop: false });
  await fingers.flickDown();
  expect([(await game.state()).pieces, await game.bottom()]).toEqual([1, 3]);
});

test("a flick that outlasts its piece leaves the next alone", async ({ game }) => {
  await fingers.down(195, 100);
  await fingers.move(0, 20 * cell, 300);
  await game.wait(800);
  await fingers.move(0, 100, 60);
  await fingers.up();
  expect([(await game.state()).pieces, await game.bottom()]).toEqual([1, 0]);
});

test("taps, swipes, pinches and long presses never zoom, scroll, select or leave", async ({ page, game }) => {
  await page.evaluate(() => {
    window.leaks = [];
    for (const name of ["touchstart", "contextmenu"])
      addEventListener(name, (it) => it.defaultPrevented || leaks.push(name));
    addEventListener("pointercancel", () => leaks.push("the browser took a gesture"));
  });
  await fingers.tap();
  await fingers.tap();
  await fingers.swipe(0, -300, 400);
  await fingers.down(2, 400);
  await fingers.move(300, 0, 100);
  await fingers.down(150, 300, 1);
  await fingers.move(-100, -100, 200, 1);
  await fingers.up(5, 1);
  await fingers.up();
  await fingers.down(...(await middleOf(page.locator(".stat.score"))));
  await page.locator(".stat.score").dispatchEvent("contextmenu");
  await fingers.up(1000);

  const after = await page.evaluate(() => [leaks, visualViewport.scale, scrollY, `${getSelection()}`]);
  expect(after).toEqual([[], 1, 0, ""]);
  await expect(page.locator(".stage")).toHaveCSS("user-select", "none");
  expect((await game.state()).phase).toBe("playing");
});

test("on-screen buttons repeat while held, and change sides for the other hand", async ({ game }) => {
  await expect(game.button("Rotate")).toBeHidden();
  await game.configure({ touchButtons: "right" });
  await fingers.down(...(await middleOf(game.button("Move left"))));
  await game.wait(400);
  await fingers.down(...(await middleOf(game.button("Hard drop"))), 1);
  await fingers.up(40, 1);
  await fingers.up();
  expect((await game.state()).board[19]).toBe("TTT.......");
  const column = await game.leftEdge();
  await game.wait(400);
  expect(await game.leftEdge()).toBe(column);

  expect((await middleOf(game.button("Rotate")))[0]).toBeGreaterThan(195);
  await game.configure({ touchButtons: "left" });
  expect((await middleOf(game.button("Rotate")))[0]).toBeLessThan(195);
});

test("turning the phone keeps the game", async ({ page, game }) => {
  await fingers.flickDown();
  const before = await game.state();
  await page.setViewportSize({ width: 844, height: 390 });
  await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
  expect(await game.state()).toEqual(before);
  const [red, green, blue] = await game.pixel(".board", 0.45, 20.5 / 21);
  expect(Math.min(red, blue)).toBeGreaterThan(green + 40);
  await game.button("Pause").tap();
  await expect(game.button("Resume")).toBeInViewport({ ratio: 1 });
});

test("nothing sits under the notch or the home bar", async ({ page, game }) => {
  await game.configure({ touchButtons: "right" });
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  const parts = page.locator(":is(.well, .panel, .stat, .stage .button):visible");
  await expect(parts).toHaveCount(15);
  const covered = (all) =>
    all.filter((it) => it.getBoundingClientRect().top < 47 || it.getBoundingClientRect().bottom > 844 - 34).length;
  await expect.poll(() => parts.evaluateAll(covered)).toBe(0);
});
