// The games with words: what they cost to load, and how bots that know more or fewer words fare.
import { bytesToPlay } from "../support/bytes.mjs";
import { onPhone, openAndStart } from "./phone.mjs";
import { medians, native, report } from "./report.mjs";

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Record<string, () => Promise<void>>}
 */
export const wordBenchmarks = (browser, url) => ({
  async words() {
    for (const game of ["link", "blocks", "garden"]) {
      const [address, page] = [`${url}${game}?list=小学`, await browser.newPage()];
      report(`Bytes to play /${game} with words, brotli`, (await bytesToPlay(page, address)) / 1000, "KB", {
        max: 300,
      });
      await page.close();
      const { playableMs } = await medians(() => onPhone(browser, (phone) => openAndStart(phone, address)));
      report("  playable", playableMs / 1000, "s", { max: 2.5 });
    }
  },

  async guessing() {
    for (const { game, knows, won, score, answersAMinute } of native("bench_words")) {
      report(`${game}, knowing ${knows}% of the words: won`, won, "%");
      report("  score", score, "");
      report("  answers a minute", answersAMinute, "", { min: 4 });
    }
  },
});
