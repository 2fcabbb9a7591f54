// Link by touch, keyboard and gamepad. Level 1 has no gravity, and on level 3 tiles fall.
import { Fingers } from "./support/fingers";
import { SHARP_PHONE } from "./support/fixtures";
import { expect, test } from "./support/linker";
import { A, B, DOWN, RIGHT, simulatePad, tap, X, Y } from "./support/pad";
import { centre } from "./support/pairs.mjs";

/** The lowest two of a kind that are side by side. */
function neighbours(board: string[]) {
  const row = board.findLastIndex((it) => /(.)\1/.test(it));
  const col = board[row].search(/(.)\1/);
  return [col, col + 1].map((it) => [row, it]);
}

test.describe("on a phone", () => {
  test.use(SHARP_PHONE);

  test("taps that never wait for a fall win a gravity level, and open the next", async ({ page, link }) => {
    link.issueSeedsFromServer();
    await link.level(3);
    for (let left = 32; left > 0; left--) {
      expect(await link.state()).toMatchObject({ gravity: "down", pairsLeft: left, moves: 32 - left });
      await link.tap(...(await link.pair()));
      await link.frames(5);
    }
    await link.wait(1000);
    await expect(page.getByRole("dialog", { name: "Cleared!" })).toContainText("New best!");
    await expect(page.getByRole("dialog").getByRole("img", { name: "3 ★" })).toBeVisible();
    await link.button("Next level").tap();
    expect(await link.state()).toMatchObject({ phase: "playing", level: 4 });
    await link.open("/link");
    await expect(link.button("Level 3, 3 stars")).toBeEnabled();
    await expect(link.button("Level 5, locked, 0 stars")).toBeDisabled();
  });

  test("a third quick tap starts a new pair, and never clears with the first two", async ({ link }) => {
    await link.level(1);
    const [{ board }, pair] = [await link.state(), await link.pair()];
    const kind = board[pair[0][0]][pair[0][1]];
    const row = board.findLastIndex((it) => it.includes(kind));
    const third = [row, board[row].lastIndexOf(kind)];
    await link.tap(...pair, third, pair[0]);
    const after = await link.state();
    expect(after).toMatchObject({ pairsLeft: 31, moves: 1, selected: third });
    expect(after.board.join("").match(/\./g)).toHaveLength(2);
  });

  test("a second tap deselects, unless it is a bounce", async ({ link }) => {
    await link.level(1);
    await link.tap([2, 3], [2, 3]);
    expect((await link.state()).selected).toEqual([2, 3]);
    await link.tap([2, 3]);
    expect(await link.state()).toMatchObject({ selected: null, moves: 0 });
  });

  test("failed pairs use up the moves", async ({ page, link }) => {
    await link.level(1);
    const pair = await link.mismatch();
    for (let move = 1; move <= 50; move++) await link.tap(...pair);
    await link.wait(1000);
    expect(await link.state()).toMatchObject({ ending: "outOfMoves", pairsLeft: 32 });
    await expect(page.getByRole("dialog", { name: "Out of moves!" })).toContainText("Play again");
  });

  test("the widest and tallest level has tiles of 34 px or more", async ({ link }) => {
    await link.level(24);
    const { width, height } = await link.grid();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(34);
  });

  test("a large board pans and pinches without selecting, and taps still find their tile", async ({ page, link }) => {
    await link.custom({ linkRows: 49, linkColumns: 49 });
    expect((await link.state()).board.join("").match(/#/g)).toHaveLength(1);
    const [fingers, first] = [await Fingers.on(page), await link.grid()];
    await fingers.swipe(-120, -80, 200);
    await link.frames(1);
    expect(await link.grid()).toMatchObject({ left: first.left - 120, top: first.top - 80, width: first.width });

    await fingers.down(150, 400);
    await fingers.down(250, 400, 1);
    await fingers.move(50, 0, 200, 1);
    await fingers.up(5, 1);
    await fingers.up();
    await link.frames(1);
    expect((await link.grid()).width / first.width).toBeCloseTo(1.5, 1);
    expect((await link.state()).selected).toBeNull();
    await link.tap([6, 7]);
    expect((await link.state()).selected).toEqual([6, 7]);
  });

  test("a tap on a tile that is still to fall out of its cell is a tap on that tile", async ({ link }) => {
    await link.level(3);
    const pair = neighbours((await link.state()).board);
    const [[, col]] = pair;
    await link.tap(...pair, [0, col]);
    const { selected, board } = await link.state();
    expect(board[0][col]).toBe(".");
    expect(selected).toEqual([1, col]);
  });

  test("a bounce on a pair's second tile does not select the tile that falls there", async ({ link }) => {
    await link.level(3);
    const [one, other] = neighbours((await link.state()).board);
    await link.tap(one, other, other);
    expect(await link.state()).toMatchObject({ pairsLeft: 31, selected: null });
  });

  test("tiles that are tapped where they were before a shuffle began still pair", async ({ link }) => {
    await link.custom({ linkRows: 4, linkColumns: 4, linkKinds: 8 });
    await link.press("KeyF");
    const before = (await link.state()).board;
    await link.wait(500);
    await link.press("KeyF");
    const [{ board }, [[row, col]]] = [await link.state(), await link.pair()];
    const places = before.flatMap((line, y) => [...line].flatMap((it, x) => (it === board[row][col] ? [[y, x]] : [])));
    await link.tap(...places);
    expect(await link.state()).toMatchObject({ pairsLeft: 7, moves: 1 });
  });
});

test("the keyboard wins a gravity level", async ({ page, link }) => {
  test.slow();
  await link.level(3, 2);
  while ((await link.state()).phase === "playing") await link.enter(...(await link.pair()));
  await link.wait(1000);
  expect(await link.state()).toMatchObject({ ending: "won", moves: 32 });
  await expect(page.getByRole("status").last()).toContainText("Cleared!");
  await link.press("Enter");
  expect((await link.state()).level).toBe(4);
  expect(JSON.parse(await link.stored("link.records")).data).toMatchObject({ wins: 1, losses: 0 });
});

test("the last ten seconds warn, and then time is up", async ({ page, link }) => {
  await link.level(1);
  await link.wait(49_900);
  await expect(page.locator(".hurry")).toHaveCount(0);
  await link.wait(200);
  await expect(page.locator(".hurry .time dd")).toHaveText("0:10");
  await link.wait(11_000);
  await expect(page.getByRole("dialog", { name: "Time’s up!" })).toBeVisible();
  expect(JSON.parse(await link.stored("link.records")).data).toMatchObject({ wins: 0, losses: 1, ticks: 3600 });
});

test("Esc cancels and then pauses, which hides the tiles", async ({ page, link }) => {
  await link.level(1);
  await link.press("ArrowRight", "ArrowDown", "ArrowDown", "Enter");
  expect(await link.state()).toMatchObject({ cursor: [2, 1], selected: [2, 1] });
  await link.press("Escape");
  expect(await link.state()).toMatchObject({ phase: "playing", selected: null });
  await link.press("Escape");
  await expect(page.getByRole("dialog", { name: "Paused" })).toBeVisible();
  await expect(page.locator(".tiles")).toBeHidden();
});

test("a hint links, and Ctrl+Z takes it back with its fall", async ({ page, link }) => {
  await link.level(3);
  const before = await link.state();
  await link.press("KeyH");
  const [{ hint }, grid] = [await link.state(), await link.grid()];
  for (const place of hint) await page.mouse.click(...centre(grid, place));
  await link.wait(500);
  expect(await link.state()).toMatchObject({ pairsLeft: 31, score: 100, ticksLeft: before.ticksLeft + 180 - 30 });
  await link.press("Control+z");
  await link.wait(500);
  const ticksLeft = before.ticksLeft - 60;
  expect(await link.state()).toMatchObject({ board: before.board, score: 0, moves: 1, hintsLeft: 2, ticksLeft });
});

test("a still board asks for no frames, loses no time, and wakes for the player", async ({ page, link }) => {
  await link.level(1);
  await link.frames(1);
  const nap = () => page.evaluate(() => napWanted());
  const { tick } = await link.state();
  for (let naps = 0; naps < 3; naps++) await link.frames(1, await nap());
  expect((await link.state()).tick).toBe(tick + 45);
  await link.frames(1, await nap());
  expect((await link.state()).tick).toBe(60);
  await expect(page.locator(".time dd")).toHaveText("0:59");

  await page.evaluate(() => passTime(200));
  await page.keyboard.press("KeyF");
  expect([(await link.state()).tick, await nap()]).toEqual([72, 0]);
  await link.frames(1);
  expect(await nap()).toBeGreaterThan(0);
});

test("the tips stay until the first pair", async ({ page, link }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await link.level(1);
  await link.wait(20_000);
  await expect(page.locator(".lesson")).toBeVisible();
  expect(await page.locator(".lesson").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await link.enter(...(await link.pair()));
  await link.frames(1);
  await expect(page.locator(".lesson")).toBeHidden();
});

test("shuffles are limited, and a game goes on after a reload", async ({ page, link }) => {
  await link.level(1);
  const boards = new Set([(await link.state()).board.join()]);
  for (let press = 0; press < 3; press++) {
    await page.locator("[data-action=shuffle]").click();
    boards.add((await link.state()).board.join());
  }
  expect(boards.size).toBe(3);
  await link.enter(...(await link.pair()));
  const { board, ticksLeft } = await link.state();
  await link.open("/");
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.locator("main")).toHaveAttribute("data-phase", "playing");
  expect(await link.state()).toMatchObject({ board, ticksLeft, pairsLeft: 31, shufflesLeft: 0 });
});

test("the start card names the level that is saved", async ({ page, link }) => {
  await link.level(6);
  await link.open("/link");
  await link.button("Level 2, 1 stars").click();
  await link.press("KeyH");
  await link.open("/link");
  await expect(page.locator(".mode.levels")).toContainText(/Level 2.*Continue/);
  await link.button("Level 4, 1 stars").click();
  await link.button("Continue saved game").click();
  expect((await link.state()).level).toBe(2);
});

test("a dead board is shuffled free, and says so", async ({ page, link }) => {
  await link.open("/link?seed=1");
  await link.load('{"rows": 9, "cols": 8, "symbolTypes": 36, "timeLimit": 0, "maxSteps": 0, "gravity": "centre"}');
  await page.evaluate(() => {
    window.seen = new Set();
    new MutationObserver(() => seen.add(document.querySelector(".banner")?.textContent)).observe(document.body, {
      childList: true,
      subtree: true,
    });
  });
  await page.getByTestId("start-own").click();
  await link.frames(1);
  const grid = await link.grid();
  while ((await link.state()).phase === "playing") {
    for (const place of await link.pair()) await page.mouse.click(...centre(grid, place));
  }
  expect(await link.state()).toMatchObject({ ending: "won", shufflesLeft: 2 });
  expect(await page.evaluate(() => [...seen])).toContain("No move left: free shuffle!");
});

test("a gamepad moves, selects, cancels, hints and undoes", async ({ page, link }) => {
  await simulatePad({ page });
  await link.level(1);
  await tap(page, DOWN, RIGHT, A);
  expect((await link.state()).selected).toEqual([1, 1]);
  await tap(page, B, B, Y);
  const { hint, phase, selected } = await link.state();
  expect([phase, selected]).toEqual(["playing", null]);
  await link.enter(...hint);
  await tap(page, X);
  expect(await link.state()).toMatchObject({ moves: 1, pairsLeft: 32 });
});
