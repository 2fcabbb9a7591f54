// Versus Blocks: many matches on one server, and five opponents on the slow phone.
import { keysFor } from "../support/bot.mjs";
import { startCrowded } from "./crowd.mjs";
import { kibibytes } from "./memory.mjs";
import { frameCost, onPhone, read, until } from "./phone.mjs";
import { medians, native, report } from "./report.mjs";

const PLAYERS = 2000;

/**
 * Places a piece tidily, two or three times a second.
 * @param {import("./phone.mjs").Phone} phone
 * @param {number} index
 */
async function placePiece(phone, index) {
  const state = index % 2 === 0 && (await read(phone, "recess.state()"));
  for (const key of state?.piece ? keysFor(state) : []) await phone.page.keyboard.press(key);
}

/**
 * @param {import("./phone.mjs").Browser} browser
 * @param {string} url
 * @returns {Record<string, () => Promise<void>>}
 */
export function versusBenchmarks(browser, url) {
  /** @param {import("./phone.mjs").Phone} phone */
  async function againstFiveBots(phone) {
    await phone.page.goto(`${url}room/bot?game=blocks&level=3&bots=5`, { waitUntil: "commit" });
    const openMs = await until(
      phone,
      "window.recess?.state().match && document.querySelector('.minis') && performance.now()",
    );
    await until(phone, "recess.state().phase === 'playing'");
    const cost = await frameCost(phone, placePiece);
    await until(phone, "recess.state().phase === 'playing'");
    return { ...cost, openMs };
  }

  return {
    async opponents() {
      const { fps, scriptMs, openMs } = await medians(() => onPhone(browser, againstFiveBots));
      report("Frame rate with five opponents", fps, "fps", { min: 55 });
      report("  script a frame, the bots' thinking included", scriptMs, "ms");
      report("  from an empty cache to the countdown", openMs / 1000, "s");
    },

    async versus() {
      const server = await startCrowded(1, 0);
      try {
        const before = await kibibytes(server.pid);
        const seen = native("bench_versus", new URL(server.url).host, String(PLAYERS));
        report("Players in matches of Blocks", seen.connected, "", { min: PLAYERS });
        report("  pieces a second each, countdowns included", seen.pieces, "");
        report(`  attack to delivery, p99 of ${seen.attacks}`, seen.p99, "ms", { max: 50 });
        report("  server memory each", ((await kibibytes(server.pid)) - before) / PLAYERS, "KiB", { max: 64 });
        report("  traffic each, both ways together", seen.bytes / 1000, "KB/s", { max: 2 });
      } finally {
        await server.stop();
      }
    },
  };
}
