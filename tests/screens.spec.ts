// Three tours of every page, which between them cover both languages, both themes and nine screens. All of axe's rules
// run once on each page, and only those that depend on the size or the theme run again.
// `SHOTS=FOLDER ./x test screens` also saves a picture of each page on each screen.
import type { Page } from "@playwright/test";
import { layoutFaults } from "./layout/faults";
import { ALL_RULES, axeViolations, SIZE_AND_THEME_RULES, SIZE_RULES, THEME_RULES } from "./support/axe";
import { pupil } from "./support/class.mjs";
import { setUpClass } from "./support/classroom";
import { expect } from "./support/fixtures";
import { Gardener, goldenRun } from "./support/gardener";
import { type Hunter, test } from "./support/hunter";
import { Linker } from "./support/linker";
import { FARM_FILE, Scholar } from "./support/scholar";
import { Device } from "./support/scores";

const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 844, height: 390 };
/** What a browser's bars leave of small phones, each with the size of its text in per cent. */
const SMALL_SCREENS = [
  [320, 568, 100],
  [375, 553, 100],
  [667, 320, 100],
  [800, 280, 100],
  [360, 640, 150],
] as const;
const [ADMIN, PLAYER] = ["W", "M"].map((it) => it.repeat(32));

/** Checks what is on screen. `where` describes it, and `number` is its place in the tour. */
type Inspect = (where: string, number: number) => Promise<void>;

async function expectGoodLayout(page: Page, where: string, picture: string) {
  expect.soft(await page.evaluate(layoutFaults, page.viewportSize()), where).toEqual([]);
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${picture}.png` });
}

async function setTextSize(page: Page, percent: number) {
  await page.evaluate((it) => document.documentElement.style.setProperty("font-size", `${it}%`), percent);
}

async function setTheme(page: Page, colorScheme: "light" | "dark") {
  await page.emulateMedia({ colorScheme });
  await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
}

async function resize(page: Page, size: { width: number; height: number }, textPercent = 100) {
  await page.setViewportSize(size);
  await setTextSize(page, textPercent);
  await page.evaluate(afterResizing);
}

/** Visits every page, and plays each game. How it presses Play decides which device's tips show. */
async function tour(hunter: Hunter, press: "click" | "tap", inspect: Inspect) {
  test.setTimeout(400_000);
  const { page, school } = hunter;
  let number = 10;
  // `selector` matches something that shows once the page is ready.
  const check = async (selector: string, path?: string) => {
    if (path !== undefined) await page.goto(`/${path}`);
    await page.evaluate(() => window.runFrames(1, 17));
    await expect(page.locator(`${selector}:visible`).first()).toBeVisible();
    await page.evaluate(() => window.runFrames(1, 17));
    await inspect(`${page.url()} ${selector}`, number++);
  };
  const [device, link, garden] = [new Device(page, school.server), new Linker(page), new Gardener(page)];
  const start = async (game: string) => {
    await check("[data-testid=start]", game);
    await page.getByTestId("start")[press]();
    await device.frames(1, 0);
  };

  await check("form", school.server.setupLink.slice(school.server.url.length));
  await check("form", "signin");
  await check("form", "signup");
  await check("main", "nowhere");
  await device.signUp(PLAYER);
  await device.visit("/");

  await start("blocks");
  await check(".lesson");
  await device.press("ArrowLeft", "ArrowLeft", "Space", "KeyC", "ArrowRight", "Space");
  await check(".blocks");
  while ((await device.state()).phase !== "over") await device.press("Space");
  await device.wait(1000);
  await device.sendAll();
  await check(".fate a");
  await page.locator(".fate a").last().click();
  await check("[type=range]");

  await start("link");
  await check(".lesson");
  await link.enter(...(await link.pair()));
  await check(".tiles");
  await link.press("KeyP");
  await check("[role=dialog]");
  await link.press("KeyP");
  await link.clearLevel();
  await link.wait(1000);
  await check(".dialog .stars");

  await start("garden");
  await check(".points-at-card");
  await start("garden?level=23");
  await check(".briefing");
  await garden.press("Enter");
  await garden.settle();
  await check(".splash");
  await garden.press("KeyP");
  await check(".game-notes");
  // The account's save becomes a level that has just been won.
  await page.goto("/healthz");
  await page.evaluate((won) => {
    const key = Object.keys(localStorage).find((it) => it.includes("garden.save.campaign"));
    const id = JSON.parse(localStorage[key]).data.id.replace("-practice", "");
    localStorage[key] = JSON.stringify({ version: 1, data: { ...won, id } });
  }, goldenRun("garden-1-level-12"));
  await garden.open("/garden");
  await page.locator(".almanac > button")[press]();
  await check(".almanac .entries");
  await page.getByTestId("continue")[press]();
  await garden.settle();
  await garden.skip(1.5);
  await check(".dialog .stars");
  await garden.open("/garden?seed=1");
  await page.getByTestId("start-waves")[press]();
  await check(".graves");
  await garden.press("Enter");
  await check(".ask-brain");
  await garden.press("Enter");
  await garden.frames(1, 0);
  await check(".call");
  await garden.playUntil((it) => it.score > 20);
  await check(".cast");
  await garden.playUntil((it) => it.phase === "upgrade");
  await check(".offer");

  const scholar = new Scholar(page);
  await school.api("POST", "bank/import?list=Farm", FARM_FILE);
  await check(".school-levels", "link?words");
  await start("link?list=Farm");
  await scholar.tryPair("horse", "绵羊");
  await check(".word-tile.shown");
  await scholar.clearPairs();
  await scholar.wait(1500);
  await check(".word-results");
  await start("garden?list=Farm");
  await check(".briefing");
  await garden.press("Enter");
  await scholar.settle();
  await scholar.pick(false);
  await check(".ask[data-verdict=miss]");

  await start("words");
  await hunter.look();
  await check(".notes button");
  await hunter.answer("qq", "missed");
  await check(".gloss");
  // These are alike, so that it does not matter which is asked.
  const animals = Object.entries({ panda: "熊猫", tiger: "老虎", zebra: "斑马", koala: "考拉" }).map(
    ([word, zh]) =>
      `${word},n. ${zh},We watched a big ${word} eating lunch at the zoo.,我们在动物园看一只大${zh}吃午饭。`,
  );
  await school.api("POST", "bank/import?list=Zoo", ["word,meaning_zh,example,example_zh", ...animals].join("\n"));
  // Learn, the picture, the meaning, tiles, the gap and word order: one of each layout.
  for (const way of [0, 1, 2, 4, 8, 9]) {
    // The same address again would be a reload, which goes on with the round.
    await page.goto(`/words/practice?list=Zoo&${way}`);
    await page.locator(".single-ways button").nth(way).click();
    await check(".hunt[data-step=typing]");
  }
  await page.locator(".hunt .tools button").last().click();
  await check(".hunt[data-step=missed]");
  for (const [selector, path] of [
    ["main", ""],
    ["main input", "settings"],
    [".identity", "account"],
    [".board", "leaderboards"],
    [".identity", `profile?user=${PLAYER}`],
    [".items", "words/practice"],
    [".items", "words/review"],
    ["td", "words/rankings"],
    [".identity", `words/profile?user=${PLAYER}`],
    [".primary", "words/battle"],
    [".game-picks", "room"],
    [".tabs", "room/ratings"],
    [".outcome", "room/quick"],
  ]) {
    await check(selector, path);
  }

  const password = school.server.run("user", "create", ADMIN, "--role", "admin");
  await page.request.post("/api/v1/session", { data: { username: ADMIN, password } });
  const { code } = await (await page.request.post("/api/v1/live/rooms", { data: { list: "GRE", words: 1 } })).json();
  const classmate = await pupil(school.server.url, code, "小梅", ({ text }) => text);
  await check("form", "words/host?list=GRE");
  await check(".gathering .name", `words/host/${code}`);
  await page.request.post(`/api/v1/live/rooms/${code}/round`);
  await check(".podium");
  classmate.close();
  await check(".items", "room/matches");
  await page.locator(".items li").first().click();
  await check(".seat-answers");
  await check(".next-round", "room/new?game=blocks");
  await check(".minis", "room/bot?game=link&bots=5");
  await check(".minis", "room/bot?game=blocks&bots=5");
  await device.press("Escape");
  await check("[role=dialog]");
  await device.press("Escape");
  await device.wait(3100);
  while ((await device.step(["Space"], 15)).phase === "playing");
  await device.wait(1300);
  await check(".podium");
  const { id, work, cards } = await setUpClass(school);
  await school.api("PUT", `assignments/${work}/marks`, { items: [{ username: "李明", missed: [1] }] });
  for (const [selector, path] of [
    [".week", `teach/class?id=${id}`],
    [".weeks", `teach/pupil?id=${id}&name=李明`],
    [".switch-form", `teach/rules?id=${id}`],
    ["textarea", `teach/set?id=${id}`],
    [".grid", `teach/report?id=${work}`],
    [".marking", `teach/mark?id=${work}`],
    [".flash-card", "present?list=Farm&mode=cards"],
    [".sheet-of-paper", "print?list=Farm"],
  ]) {
    await check(selector, path);
  }
  await school.api("POST", "bank/import?list=Week 1", "numbat 袋食蚁兽", await school.add("N".repeat(32), "setter"));
  for (const [selector, path] of [
    [".tile", "words/practice?list=GRE"],
    ["textarea", "words/set"],
    [".waiting-setters .items", "admin/words"],
    [".dropzone", "admin/import"],
    [".items", "admin/lists"],
    [".items", "admin/users"],
    ["textarea", "admin/users/roster"],
    [".card", "admin/join"],
    [".card", "admin/live"],
    [".items", "admin/backup"],
    [".items", "admin/tokens"],
    ["a[href^=class]", `card#${cards[0]}`],
    [".game-choice", `class/work?id=${work}`],
  ]) {
    await check(selector, path);
  }
}

test.use({ reducedMotion: "reduce" });

test.describe("in English, on phones", () => {
  // Not `isMobile`, which zooms out to fit a page that is too wide, and stays so after a resize.
  test.use({ viewport: UPRIGHT, hasTouch: true });

  // One tour that resizes each page takes far less time than a tour for each size.
  test("every page passes axe, fits, and has targets of 44 px, with large text too", ({ page, hunter }) =>
    tour(hunter, "tap", async (where, number) => {
      expect.soft(await axeViolations(page, ALL_RULES), where).toEqual([]);
      await expectGoodLayout(page, where, `360-${number}`);
      await setTheme(page, "dark");
      expect.soft(await axeViolations(page, THEME_RULES), `${where} in the dark`).toEqual([]);
      await setTheme(page, "light");
      await resize(page, SIDEWAYS);
      expect.soft(await axeViolations(page, SIZE_RULES), `${where} sideways`).toEqual([]);
      await expectGoodLayout(page, `${where} sideways`, `844-${number}`);
      for (const [width, height, text] of SMALL_SCREENS) {
        await resize(page, { width, height }, text);
        await expectGoodLayout(page, `${where} at ${width} × ${height}, ${text}%`, `small-${number}-${width}`);
      }
      await resize(page, UPRIGHT);
    }));

  test("each game's tips for the keyboard fit", async ({ page, game }) => {
    for (const name of ["blocks", "link", "garden"]) {
      await game.open(`/${name}?seed=1`);
      await page.getByTestId("start").click();
      await game.frames(2);
      await expect(page.locator(".lesson")).toBeVisible();
      for (const size of [SIDEWAYS, UPRIGHT]) {
        await resize(page, size);
        await expectGoodLayout(page, `${name} at ${size.width} × ${size.height}`, `tips-${name}-${size.width}`);
      }
    }
  });

  test("a result that is taller than the screen opens at its top", async ({ page, game }) => {
    await page.setViewportSize({ width: 800, height: 280 });
    await game.start();
    await setTextSize(page, 200);
    await game.lose();
    await expect(game.button("Play again")).toBeFocused();
    expect((await page.getByRole("dialog").boundingBox()).height).toBeGreaterThan(280);
    await expect(page.getByRole("dialog").getByRole("heading")).toBeInViewport({ ratio: 1 });
  });
});

test.describe("in Chinese and the light theme, on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, locale: "zh-CN", hasTouch: true, isMobile: true });

  test("every page fits, and has targets of 44 px", ({ page, hunter }) =>
    tour(hunter, "click", (where, number) => expectGoodLayout(page, where, `390-${number}`)));
});

test.describe("in Chinese and the dark theme, on a desktop", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("every page has enough contrast, names its controls, fits, and has targets of 44 px", ({ page, hunter }) =>
    tour(hunter, "click", async (where, number) => {
      expect.soft(await axeViolations(page, SIZE_AND_THEME_RULES), where).toEqual([]);
      await expectGoodLayout(page, where, `1280-${number}`);
    }));
});

/** Runs in the page. Observers are called in the order they were made, so the game's has seen the size before this one. */
async function afterResizing() {
  await new Promise<void>((resolve) => {
    const observer = new ResizeObserver(() => resolve(observer.disconnect()));
    observer.observe(document.body);
  });
  window.runFrames(1, 0);
}
