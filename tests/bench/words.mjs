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
      const address = `${url}${game}?list=小学`;
      for (const locale of ["en", "zh"]) {
        // The recordings that are fetched ahead differ from game to game.
        const { kilobytes } = await medians(async () => {
          const page = await browser.newPage({ locale });
          return { kilobytes: (await bytesToPlay(page, address).finally(() => page.close())) / 1000 };
        });
        report(`Bytes to play /${game} with words, brotli, in ${locale}`, kilobytes, "KB", { max: 300 });
      }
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
