// Every page, on four screens that between them have both languages and both themes.
// `SHOTS=FOLDER ./x test screens` also saves a picture of each.
import AxeBuilder from "@axe-core/playwright";
import { pupil } from "./support/class.mjs";
import { expect } from "./support/fixtures";
import { Gardener } from "./support/gardener";
import { test } from "./support/hunter";
import { Linker } from "./support/linker";
import { Device } from "./support/scores";

const SCREENS = [
  [360, 640, "en-US", "dark"],
  [390, 844, "zh-CN", "light"],
  [844, 390, "en-US", "light"],
  [1280, 720, "zh-CN", "dark"],
] as const;
const [ADMIN, PLAYER] = ["W", "M"].map((it) => it.repeat(32));

/** Runs in the page. Links within a sentence are exempt. */
function badTargets(all: HTMLElement[]) {
  const isBad = (it: HTMLElement) => {
    const box = (it.closest("label") ?? it).getBoundingClientRect();
    const isCutOff = box.right > innerWidth + 1 || (it.closest("nav") && box.bottom > innerHeight);
    return Math.min(box.width, box.height) < 43.9 || isCutOff;
  };
  return all.filter((it) => !it.closest("p, .unseen") && isBad(it)).map((it) => it.outerHTML.slice(0, 150));
}

for (const [width, height, locale, colorScheme] of SCREENS) {
  test.describe(`at ${width} × ${height}, in ${locale} and ${colorScheme}`, () => {
    const hasTouch = width < 1000;
    test.use({
      viewport: { width, height },
      locale,
      colorScheme,
      hasTouch,
      isMobile: hasTouch,
      reducedMotion: "reduce",
    });

    test("every page passes axe, fits, and has targets of 44 px", async ({ page, school, hunter }) => {
      test.setTimeout(400_000);
      let number = 10;
      const check = async (sign: string, path?: string) => {
        if (path !== undefined) await page.goto(`/${path}`);
        await page.evaluate(() => window.runFrames(1, 17));
        await expect(page.locator(`${sign}:visible`).first()).toBeVisible();
        await page.evaluate(() => window.runFrames(1, 17));
        const where = `${page.url()} ${sign}`;
        const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
        expect
          .soft(
            violations.map((it) => `${it.id} ${it.nodes[0].html.slice(0, 150)}`),
            where,
          )
          .toEqual([]);
        expect
          .soft(await page.locator(":is(a, button, input, select):visible").evaluateAll(badTargets), where)
          .toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(width);
        if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${width}-${number++}.png` });
      };
      const [device, link, garden] = [new Device(page), new Linker(page), new Gardener(page)];
      const start = async (game: string) => {
        await check("[data-testid=start]", game);
        await page.getByTestId("start").click();
        await device.frames(1, 0);
      };

      await check("form", school.server.setupLink.slice(school.server.url.length));
      await check("form", "signin");
      await check("form", "signup");
      await check("main", "nowhere");
      await device.signUp(PLAYER);
      await device.visit("/");

      await start("blocks");
      await device.press("ArrowLeft", "ArrowLeft", "Space", "KeyC", "ArrowRight", "Space");
      await check(".blocks");
      while ((await device.state()).phase !== "over") await device.press("Space");
      await device.wait(1000);
      await device.sendAll();
      await check(".fate a");
      await page.locator(".fate a").last().click();
      await check("[type=range]");

      await start("link");
      await link.enter(...(await link.pair()));
      await check(".tiles");
      await link.press("KeyP");
      await check("[role=dialog]");

      await start("garden?seed=1");
      await check(".graves");
      await garden.press("Enter");
      await check(".ask-brain");
      await garden.press("Enter");
      await garden.frames(1, 0);
      await check(".call");
      await garden.playUntil((it) => it.score > 20);
      await check(".cast");

      await start("words");
      await hunter.look();
      await check(".notes button");
      await hunter.answer("qq", "missed");
      await check(".gloss");
      for (const [sign, path] of [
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
        ["form", "words/room"],
      ]) {
        await check(sign, path);
      }

      const password = school.server.run("user", "create", ADMIN, "--role", "admin");
      await page.request.post("/api/v1/session", { data: { username: ADMIN, password } });
      const { code } = await (
        await page.request.post("/api/v1/live/rooms", { data: { list: "GRE", words: 1 } })
      ).json();
      const classmate = await pupil(school.server.url, code, "小梅", ({ text }) => text);
      await check("form", "words/host?list=GRE");
      await check(".gathering .name", `words/host/${code}`);
      await page.request.post(`/api/v1/live/rooms/${code}/round`);
      await check(".podium");
      classmate.close();
      for (const [sign, path] of [
        [".tile", "words/practice?list=GRE"],
        ["textarea", "words/set"],
        [".items", "admin/words"],
        [".dropzone", "admin/import"],
        [".items", "admin/lists"],
        [".items", "admin/users"],
        ["textarea", "admin/users/roster"],
        [".card", "admin/join"],
        [".card", "admin/live"],
        [".items", "admin/backup"],
        [".items", "admin/tokens"],
      ]) {
        await check(sign, path);
      }
    });
  });
}
