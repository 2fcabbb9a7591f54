// The benchmarks of Link.
import { centre, findPair, GRID } from "../support/pairs.mjs";
import { againstBlank, onPhone, openAndStart, read, until } from "./phone.mjs";
import { medians, native, report } from "./report.mjs";

/** @typedef {import("./phone.mjs").Phone} Phone */

const HALF_A_FRAME = 8;
const LEVELS = 24;
/** One of the largest, with stones and falling tiles. */
const BUSIEST = 22;

/**
 * Opens a level, with those before it won.
 * @param {Phone} phone
 * @param {string} url
 * @param {number} level
 */
async function startLevel(phone, url, level) {
  const won = Array.from({ length: level - 1 }, (_, it) => [it + 1, { stars: 1, score: 1, run: "" }]);
  const records = JSON.stringify({ version: 1, data: { levels: Object.fromEntries(won) } });
  await phone.page.addInitScript(`localStorage.setItem("recess.link.records", '${records}')`);
  await openAndStart(phone, `${url}link?seed=1`);
}

/**
 * @param {Phone} phone
 * @param {string} statement
 * @returns {Promise<number>} the milliseconds that it took
 */
const time = (phone, statement) =>
  read(phone, `{ const began = performance.now(); ${statement}; performance.now() - began }`);

/** Chromium slows only the main thread, so the painter's work counts only there. @param {Phone} phone */
const paintInPage = (phone) => phone.page.addInitScript("delete window.OffscreenCanvas");

/** @param {string} code */
const press = (code) => `dispatchEvent(new KeyboardEvent("keydown", { code: "${code}" }))`;

/**
 * Where to tap to clear the first 25 pairs, worked out beforehand so that looking costs the game nothing.
 * @param {Phone} phone
 */
async function planTaps(phone) {
  const [grid, taps] = [await read(phone, GRID), /** @type {[number, number][]} */ ([])];
  while (taps.length < 50) {
    taps.push(...findPair(await read(phone, "recess.state().board")).map((place) => centre(grid, place)));
    for (const tap of taps.slice(-2)) await phone.page.touchscreen.tap(...tap);
    await phone.page.waitForTimeout(300);
  }
  return taps;
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Record<string, () => Promise<void>>}
 */
export const linkBenchmarks = (browser, url) => ({
  async deals() {
    /** @type {Record<string, number>[]} */
    const levels = native("bench_link");
    /** @param {string} key */
    const worst = (key) => Math.max(...levels.map((it) => it[key]));
    report(`Failures in ${worst("deals")} deals of a level, at worst`, worst("failures"), "", { max: 0 });
    report("  opening moves against a uniform deal", worst("openings"), "×", { max: 1.1 });
    report("  equal neighbours against a uniform deal", worst("neighbours"), "×", { max: 1.1 });
    report("  a deal, natively", worst("dealMs"), "ms");
  },

  async link() {
    const costs = [];
    for (let level = 1; level <= LEVELS; level++) {
      const cost = await onPhone(browser, async (phone) => {
        await startLevel(phone, url, level);
        return medians(async () => {
          await time(phone, press("KeyR"));
          await phone.page.waitForTimeout(300);
          // A hint is the simplest of all the moves, and a shuffle deals the whole board.
          const moves = await time(phone, press("KeyH"));
          const board = await until(phone, "recess.state().hint && recess.state().board.join()");
          const deal = await time(phone, press("KeyF"));
          await until(phone, `recess.state().board.join() !== "${board}"`);
          return { moves, deal };
        });
      });
      costs.push(cost);
    }
    report("Dealing the slowest level of Link", Math.max(...costs.map((it) => it.deal)), "ms", { max: HALF_A_FRAME });
    report("  finding all its moves", Math.max(...costs.map((it) => it.moves)), "ms", { max: HALF_A_FRAME });

    for (const linkGravity of ["none", "centre"]) {
      const { ms } = await onPhone(browser, async (phone) => {
        await paintInPage(phone);
        await phone.page.goto(`${url}link`);
        await until(phone, "window.probe?.ready");
        await read(
          phone,
          `recess.setConfig(${JSON.stringify({ linkRows: 50, linkColumns: 50, linkKinds: 36, linkGravity })})`,
        );
        await phone.page.getByRole("button", { name: "Custom" }).tap();
        await phone.page.getByTestId("start-custom").tap();
        return medians(async () => ({ ms: await time(phone, press("KeyR")) }));
      });
      report(`Dealing and drawing 50 × 50, gravity ${linkGravity}`, ms / 1000, "s", { max: 1 });
    }

    /** @param {Phone} phone */
    const start = (phone) => startLevel(phone, url, BUSIEST);
    const taps = await onPhone(browser, (phone) => start(phone).then(() => planTaps(phone)));
    /** @param {typeof start} begin */
    const play = (begin) =>
      medians(() =>
        againstBlank(browser, begin, ({ page }, index) => page.touchscreen.tap(...taps[index]), "moves === 25"),
      );
    const cost = await play(start);
    report("Frame rate of Link, five taps a second", cost.fps, "fps", { min: 58 });
    report("  script a frame", cost.scriptMs, "ms", { max: 1 });
    report("  main thread against the blank page", cost.ratio, "×", { max: 2.5 });

    const inPage = await play((phone) => paintInPage(phone).then(() => start(phone)));
    report("The same with the painter in the page", inPage.fps, "fps", { min: 58 });
    report("  main thread a frame", inPage.mainMs, "ms");
  },
});
