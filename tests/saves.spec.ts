import { expect, Game, stopTime, test } from "./support/fixtures";

const SAVE = "blocks.save.marathon";
const savedTicks = async (game) => JSON.parse(await game.stored(SAVE))?.data.ticks;

test("a reload in the middle of a game offers Continue, which restores it exactly", async ({ page, game }) => {
  await game.start();
  await game.clearLines(2);
  await game.press("KeyC", "ArrowUp", "ArrowDown");
  const before = await game.state();
  await page.reload();
  await page.getByTestId("continue").click();
  expect(await game.state()).toEqual(before);

  await game.clearLines(4);
  const later = await game.state();
  await game.open("/");
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page).toHaveURL(/\/blocks$/);
  expect(await game.state()).toEqual(later);
  await game.press("KeyP");
  expect(JSON.parse(await game.stored("blocks.records")).data).toMatchObject({ lines: later.lines, ticks: later.tick });
});

test("a game is saved every thirty seconds and on pause, unless that is switched off", async ({ game }) => {
  await game.start();
  await game.wait(29_000);
  expect(await savedTicks(game)).toBeUndefined();
  await game.wait(2000);
  expect(await savedTicks(game)).toBeCloseTo(1800, -1);

  await game.configure({ autoSaveInterval: 5000 });
  await game.wait(5000);
  expect(await savedTicks(game)).toBeCloseTo(2100, -1);
  await game.press("KeyP");
  expect(await savedTicks(game)).toBe(2160);

  await game.configure({ autoSave: false });
  await game.press("KeyP");
  await game.wait(6000);
  await game.press("KeyP");
  expect(await savedTicks(game)).toBe(2160);
  await expect(game.button("Leave without saving")).toBeVisible();
});

test("a new game over a save asks first, and even then costs it only with the first move", async ({ page, game }) => {
  await game.start();
  await game.press("Space");
  await game.start({}, "start-sprint");
  await game.start();
  await expect(page.getByRole("dialog")).toContainText("a new one replaces it");
  await game.button("Replace it").click();
  expect(await game.state()).toMatchObject({ phase: "playing", pieces: 0 });
  await game.start();
  await game.button("Cancel").click();
  await expect(page.getByTestId("continue-sprint")).toBeVisible();
  await page.getByTestId("start").click();
  await game.button("Continue saved game").click();
  expect((await game.state()).pieces).toBe(1);
});

/** Saves a game of one piece, and continues it in this tab and in another. */
async function inTwoTabs(game: Game) {
  await game.start();
  await game.press("Space", "KeyP");
  const other = new Game(await game.page.context().newPage());
  await other.page.addInitScript(stopTime);
  await other.open();
  await other.page.getByTestId("continue").click();
  return other;
}

test("a tab that was left behind rolls no save back, and offers to go on from the other's", async ({ page, game }) => {
  const other = await inTwoTabs(game);
  await other.press("Space", "KeyP");
  await game.button("Resume").click();
  await expect(page.getByText("played on in another tab")).toBeVisible();
  await page.getByTestId("continue").click();
  expect((await game.state()).pieces).toBe(2);
});

test("a save that is played to its end in two tabs at once is one game", async ({ page, game }) => {
  const other = await inTwoTabs(game);
  await game.press("KeyP");
  await other.lose();
  const kept = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => /records|outbox|save/.test(key))
        .sort(),
    );
  const before = await kept();
  while ((await game.state()).phase === "playing") await game.press("Space");
  await expect(page.getByText("played on in another tab")).toBeVisible();
  expect(await kept()).toEqual(before);
});

test("a game with a seed from the address is practice, and sets no best", async ({ page, game }) => {
  await game.start();
  await game.lose();
  await expect(page.locator(".result")).toContainText("Practice sets no best");
  await game.button("Menu").click();
  await expect(page.getByTestId("start")).toBeVisible();
  await expect(page.locator(".best")).toHaveCount(0);
});

test("the browser is asked to keep the site's storage, once, and not during play", async ({ page, game }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  });
  await game.start();
  await game.wait(31_000);
  expect(await page.evaluate(() => asked)).toBe(0);
  await game.press("KeyP", "KeyP", "KeyP");
  expect(await page.evaluate(() => asked)).toBe(1);
});

test("one damaged record costs no other", async ({ game }) => {
  const kept = { marathon: { value: 99_999, run: "a" }, lines: 400 };
  await game.store("blocks.records", envelope({ ...kept, sprint: "fast", ticks: -1 }));
  await game.start();
  await game.press("Space", "KeyP");
  expect(JSON.parse(await game.stored("blocks.records")).data).toMatchObject({ ...kept, ticks: 0 });
});

const run = { id: "a", game: "blocks", rules: 1, config: { mode: "marathon" }, seed: 1, inputs: "", ticks: 60 };
const envelope = (data, version = 1) => JSON.stringify({ version, data });

test("a long save is replayed in slices, with progress", async ({ page, game }) => {
  // Each entry is two bytes: no wait, then Left (0) or Right (1).
  const inputs = Buffer.from([1, 0, ...Array(30_000).fill([0, 1, 0, 0]).flat()]).toString("base64");
  await game.store(SAVE, envelope({ ...run, inputs }));
  await game.open();
  await page.getByTestId("continue").click();
  await expect(page.getByRole("dialog")).toContainText("1%");
  await game.frames(3);
  expect(await game.state()).toMatchObject({ phase: "playing", tick: 60 });
});

for (const [name, text] of Object.entries({
  format: envelope({ whatever: "comes next" }, 2),
  rules: envelope({ ...run, rules: 2 }),
})) {
  test(`a save of an unknown ${name} version is never overwritten`, async ({ page, game }) => {
    await game.store(SAVE, text);
    await game.open();
    await expect(page.getByText("another version of Recess")).toBeVisible();
    await page.getByTestId("start").click();
    await game.press("Space", "KeyP");
    await game.button("Save and leave").click();
    await page.getByTestId("continue").click();
    await game.wait(31_000);
    await game.lose();
    expect(await game.stored(SAVE)).toBe(text);
  });
}

test("settings, controls and records of an unknown version are left alone too", async ({ game }) => {
  const names = ["settings", "blocks.controls", "blocks.records", "blocks.taught"];
  for (const name of names) await game.store(name, envelope({ theme: "dark" }, 7));
  await game.start({ showGrid: false });
  await game.lose();
  expect(await game.configure({})).toMatchObject({ theme: "auto", showGrid: false });
  for (const name of names) expect(await game.stored(name)).toBe(envelope({ theme: "dark" }, 7));
});

for (const [name, text] of Object.entries({
  "cut short": envelope(run).slice(0, 40),
  "not a run": envelope({ ticks: 5 }),
  "without its length": envelope({ ...run, ticks: undefined }),
  "an impossible game": envelope({ ...run, ticks: 600_000 }),
  "a damaged log": envelope({ ...run, inputs: "AH8=" }),
})) {
  test(`a save that is ${name} is reported, and a new game replaces it`, async ({ page, game }) => {
    await game.store(SAVE, text);
    await game.open();
    if (await page.getByTestId("continue").count()) await page.getByTestId("continue").click();
    await expect(page.getByText("saved game is damaged")).toBeVisible();
    await page.getByTestId("start").click();
    await game.press("Space", "KeyP");
    expect(await savedTicks(game)).toBe(0);
  });
}

test("nonsense in any other stored value falls back to its default", async ({ game }) => {
  const nonsense = { targetFPS: -1, theme: 7, blockSize: "huge", repeatRate: 5, left: 3, marathon: [], ticks: "x" };
  for (const text of ["{", "null", envelope([]), envelope("text"), envelope(nonsense)]) {
    for (const name of ["settings", "blocks.controls", "blocks.records", "blocks.taught"]) await game.store(name, text);
    await game.start({ enableSound: false });
    await game.press("ArrowLeft");
    expect(await game.leftEdge()).toBe(2);
    await game.lose();
  }
  expect(await game.configure({})).toMatchObject({ targetFPS: 60, theme: "auto", blockSize: "auto", repeatRate: 5 });
});

const breakages = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  full: () => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(`${index}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};
for (const [name, breakStorage] of Object.entries(breakages)) {
  test(`${name} storage never stops play, and the player is told`, async ({ page, game }) => {
    await page.addInitScript(breakStorage);
    game.issueSeedsFromServer();
    await game.start({ theme: "dark" });
    await game.press("Space", "KeyP");
    await expect(page.getByRole("dialog")).toContainText("could not store everything");
    await game.button("Save and leave").click();
    await page.getByTestId("continue").click();
    expect((await game.state()).pieces).toBe(1);
    await game.lose();
    await expect(page.getByRole("dialog")).toContainText("New best!");
  });
}
