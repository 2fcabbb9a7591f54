// Whole games of Blocks by keyboard: the three modes, their results and their records.
import { keysFor } from "./support/bot.mjs";
import { expect, test } from "./support/fixtures";

test.describe("in real time", () => {
  test.use({ realTime: true });

  test("keys clear lines, reach game over, and set the records", async ({ page, game }) => {
    game.issueSeedsFromServer();
    await game.start();
    await expect.poll(() => game.bottom()).toBeGreaterThan(0);
    for (let state = await game.state(); state.lines < 3; state = await game.state()) {
      await game.press(...keysFor(state));
    }
    await game.lose();
    const { score, lines } = await game.state();
    const shown = score.toLocaleString("en");
    await expect(page.getByRole("dialog", { name: "Game over" })).toContainText(`Score${shown}New best!`);
    await expect(page.getByRole("status").last()).toHaveText(`Game over · Score ${shown} New best!`);

    await game.press("Enter");
    await game.lose();
    await expect(page.getByRole("dialog")).toContainText(`Best ${shown}`);
    await game.open();
    await expect(page.locator(".facts")).toContainText(`Highest level1Lines cleared${lines}Play time`);
    await game.open("/");
    await expect(page.getByText(`Best ${shown}`)).toBeVisible();
    await expect(page.getByRole("link", { name: "Continue" })).toHaveCount(0);
  });
});

test("a seed repeats a game, and no seed does not", async ({ page, game }) => {
  const deals = async (path) => {
    const seen = new Set();
    for (let round = 0; round < 4; round++) {
      await game.open(path);
      await page.getByTestId("start").click();
      seen.add((await game.state()).next);
    }
    return seen.size;
  };
  expect(await deals("/blocks?seed=4294967295")).toBe(1);
  expect(await deals("/blocks")).toBeGreaterThan(1);
  await game.open("/blocks?seed=-1");
  await expect(page.getByText("not a whole number")).toBeVisible();
});

test("clears and a new level are called out", async ({ page, game }) => {
  await game.start();
  await page.evaluate(() => {
    window.calls = [];
    const note = (changes) => calls.push(...changes.flatMap((it) => [...it.addedNodes].map((pop) => pop.textContent)));
    new MutationObserver(note).observe(document.querySelector(".pops"), { childList: true });
  });
  const expected = [];
  for (let lines = 0; lines < 10; lines = (await game.state()).lines) {
    await game.clearLines(lines + 1);
    const cleared = (await game.state()).lines - lines;
    expected.push(["Single", "Double", "Triple", "Quad"][cleared - 1], `+${[100, 300, 500, 800][cleared - 1]}`);
  }
  expect(await page.evaluate(() => calls.filter(Boolean))).toEqual([...expected, "Level 2"]);
  await expect(page.locator(".stat.level dd")).toHaveText("2");
  await expect(page.locator(".particles")).toBeVisible();
  await game.wait(1000);
  await expect(page.locator(".particles")).toBeHidden();
  await expect(page.locator(".pop")).toHaveCount(0);
});

test("restarting a Marathon asks first", async ({ page, game }) => {
  await game.start();
  await game.press("Space", "F5", "F5");
  await expect(page.getByRole("dialog", { name: "Start over?" })).toBeVisible();
  await game.button("Keep playing").click();
  expect(await game.state()).toMatchObject({ phase: "playing", pieces: 1 });
  await game.press("KeyR");
  await game.button("Restart").click();
  expect(await game.state()).toMatchObject({ phase: "playing", pieces: 0 });
  expect(await game.stored("blocks.save.marathon")).toBeNull();
});

/** The clock's hundredths are a strip of numbers that slides behind a slot. This gives the one that shows. */
const hundredthsInView = (page) =>
  page.locator("[data-reel]").evaluate((reel) => {
    const [strip, window] = [reel, reel.parentElement].map((it) => it.getBoundingClientRect());
    const lines = reel.dataset.reel.trim().split("\n");
    return lines[Math.floor(((window.top + window.height / 2 - strip.top) / strip.height) * lines.length)];
  });

test("Sprint counts down, restarts at once, and is timed to a hundredth", async ({ page, game }) => {
  game.issueSeedsFromServer();
  await game.start({}, "start-sprint");
  await game.press("Space");
  expect(await game.state()).toMatchObject({ phase: "countdown", pieces: 0 });
  await game.wait(1500);
  await game.press("Space", "KeyR");
  expect(await game.state()).toMatchObject({ phase: "countdown", pieces: 0, tick: 0 });

  await game.frames(90);
  await game.clearLines(40);
  await game.wait(1000);
  const { elapsed, pieces, ending } = await game.state();
  const time = `0:${(elapsed / 60).toFixed(2).padStart(5, "0")}`;
  const pace = (Math.floor((pieces * 6000) / elapsed) / 100).toFixed(2);
  expect(ending).toBe("finished");
  await expect(page.locator(".stat:visible dd")).toHaveText([time.slice(0, -3), "0", pace]);
  expect(await hundredthsInView(page)).toBe(time.slice(-3));
  await expect(page.getByRole("dialog", { name: "Finished!" })).toContainText(`Time${time}New best!`);
  await game.button("Menu").click();
  await expect(page.locator(".mode.sprint")).toContainText(`Best ${time}`);
});

test("Ultra ends after two minutes", async ({ page, game }) => {
  await game.start({}, "start-ultra");
  await game.wait(1500);
  let state = await game.state();
  while (state.phase !== "over") state = await game.step(keysFor(state), 5 * 60);
  await game.wait(1000);
  expect(await game.state()).toMatchObject({ phase: "over", elapsed: 7200, level: 1 });
  await expect(page.getByRole("dialog", { name: "Time’s up!" })).toContainText("Pieces/s");
  await expect(page.locator(".stat.time dd")).toHaveText("0:00");
  expect(await hundredthsInView(page)).toBe(".00");
});

test("each of Ultra's seconds is shown for as long as the last", async ({ page, game }) => {
  await game.start({}, "start-ultra");
  await game.wait(2000);
  const changes = await page.locator(".stat.time dd").evaluate((clock) =>
    Array.from({ length: 300 }).flatMap((_, frame) => {
      const before = clock.textContent;
      window.runFrames(1, 1000 / 60);
      return clock.textContent === before ? [] : [frame];
    }),
  );
  expect(changes.slice(1).map((frame, index) => frame - changes[index])).toEqual([60, 60, 60, 60]);
});

test("a first game teaches the controls, and a later one does not", async ({ page, game }) => {
  await game.start();
  await expect(page.locator(".lesson")).toContainText("Hard dropSpace");
  await game.wait(9000);
  await expect(page.locator(".lesson")).toHaveCount(0);
  await game.start();
  await expect(page.locator(".well")).toBeVisible();
  await expect(page.locator(".lesson")).toHaveCount(0);
});
