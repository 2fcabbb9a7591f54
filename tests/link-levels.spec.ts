// A player's own levels.json.
import { readFileSync } from "node:fs";
import { downloadFrom } from "./support/fixtures";
import { expect, test } from "./support/linker";

const LEVEL = { level: 1, rows: 4, cols: 6, symbolTypes: 3, timeLimit: 30, maxSteps: 0 };
const file = (...changes) => JSON.stringify(changes.map((it) => ({ ...LEVEL, ...it })));

test.beforeEach(({ link }) => link.open("/link?seed=1"));

test("the example loads, and a level of one's own plays", async ({ page, link }) => {
  await link.button("My own").click();
  const example = readFileSync(await (await downloadFrom(page.getByRole("link", { name: "Example" }))).path());
  // It is for editing, so it comes as it was laid out.
  expect(String(example)).toBe(readFileSync("static/assets/link/levels.json", "utf8"));
  await link.load(example);
  await expect(page.locator(".own-levels")).toContainText("Levels loaded: 24.");
  await link.load(file({ level: 7, gravity: "left", gravty: "down" }));
  await expect(page.locator(".own-levels")).toContainText("were left out: gravty");
  await link.open("/link");
  await link.button("My own").click();
  await page.getByTestId("start-own").click();
  expect(await link.state()).toMatchObject({ level: 7, gravity: "left", pairsLeft: 12, ticksLeft: 1800 });
});

test("another file has its own stars, and leaves those of the first", async ({ page, link }) => {
  await link.open("/link");
  await link.load(file({ symbolTypes: 1, layout: ["oo....", "......", "......", "......"] }));
  await page.getByTestId("start-own").click();
  await link.enter([0, 0], [0, 1]);
  await link.open("/link");
  await link.load(file({}));
  await expect(link.button("Level 1, 0 stars")).toBeVisible();
  await link.load(file({ symbolTypes: 1, layout: ["oo....", "......", "......", "......"] }));
  await expect(link.button("Level 1, 3 stars")).toBeVisible();
});

test("a file as people save it gives the same levels as a clean one", async ({ page, link }) => {
  const clean = file({ gravity: "centre" });
  const stored = new Set();
  for (const variant of [
    clean,
    `\uFEFF\r\n${clean}\r\n`,
    Buffer.from(`\uFEFF${clean}`, "utf16le"),
    `{"title": "Class 3", "Levels": ${clean}}`,
    '{"ROWS": "4", "Cols": 6.0, "symbol_types": 3, "time limit": 30, "max-steps": 0, "gravity": "Center", "hints": null}',
  ]) {
    await page.evaluate(() => localStorage.clear());
    await link.open("/link");
    await link.load(variant);
    await expect(page.locator(".own-levels")).toContainText("Levels loaded: 1.");
    stored.add(await link.stored("link.levels"));
  }
  expect(stored.size).toBe(1);
});

test("full-width marks are gaps and stones, and only a few unknown fields are named", async ({ page, link }) => {
  const unknown = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`x${index}`, 1]));
  await link.load(
    file({ ...unknown, symbolTypes: 1, layout: ["口口。。。。", "．．＃．．．", "\u3000".repeat(6), "......"] }),
  );
  await expect(page.locator(".own-levels .notice")).toHaveText(/: x0, x1, x2, x3, x4, x5$/);
  await page.getByTestId("start-own").click();
  expect((await link.state()).board).toEqual(
    ["AA....", "..#...", "......", "......"].map((row) =>
      expect.stringMatching(row.replaceAll(".", "\\.").replaceAll("A", "\\w")),
    ),
  );
});

test("the menu opens on a saved level, and its stop on the map continues it", async ({ page, link }) => {
  await link.button("Relaxed").click();
  await link.button("Level 3, 0 stars").click();
  await page.keyboard.press("KeyH");
  await page.keyboard.press("KeyP");
  const { board, hintsLeft } = await link.state();
  await link.open("/link");
  await link.button("Level 3, 0 stars").click();
  expect(await link.state()).toMatchObject({ board, hintsLeft, ticksLeft: null });
});

test("a bad file is refused with its level and field, and the levels before it stay", async ({ page, link }) => {
  await link.load(file({}));
  await expect(page.locator(".own-levels")).toContainText("Levels loaded: 1.");
  const stored = await link.stored("link.levels");
  for (const [bad, message] of [
    [file({}, { level: 2, rows: 51 }), "Level 2: “rows” must be from 4 to 50."],
    [file({ cols: undefined }), "Level 1: “cols” is missing."],
    [file({ timeLimit: 1.5 }), "“timeLimit” must be a whole number"],
    [file({ symbolTypes: 13 }), "“symbolTypes” must be from 1 to 12."],
    [file({ maxSteps: 11 }), "“maxSteps” must be at least 12"],
    [file({ gravity: "<b>up</b>" }), "“gravity” must be one of none, down"],
    [file({}, {}), "“level” has the number of an earlier level."],
    [file({ layout: ["oooooo"] }), "“layout” must be a list of 4 texts, each 6 characters long."],
    [file({ layout: ["o.....", "......", "......", "......"] }), "“layout” has 1 tiles"],
    [file({ symbolTypes: 1, layout: ["o#....", "..#...", ".#o#..", "..#..."] }), "“layout” has stones that cut"],
    ['[\n{"rows": 4,]', "comma, quote or bracket near line 2."],
    ["[]", "The file has no level."],
    [file(...Array(101).fill({})), "more than 100 levels"],
    [" ".repeat(500_001), "larger than 500 KB"],
  ]) {
    await link.load(bad);
    await expect(page.locator(".own-levels .failure")).toContainText(message);
  }
  expect(await link.stored("link.levels")).toBe(stored);
});
