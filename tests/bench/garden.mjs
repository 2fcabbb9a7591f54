// The benchmarks of Garden.
import { frameCost, onPhone, openAndStart, read, until } from "./phone.mjs";
import { medians, native, report } from "./report.mjs";

/** @typedef {import("./phone.mjs").Phone} Phone */

/** The share of its games that a sensible bot is to win, by the number of tombstones. */
const WINS = [{ min: 90 }, { min: 50, max: 85 }, { min: 15, max: 50 }];
const SQUARE = ["KeyW", "KeyD", "KeyS", "KeyA"];

/** @param {object} run */
const keep = (run) =>
  `localStorage.setItem("recess.garden.save.waves", '${JSON.stringify({ version: 1, data: run })}')`;

/**
 * Walks about in a saved fight on a page that has just opened, and then in the same fight again.
 * @param {Phone} phone
 * @param {string} url
 * @param {object} run
 */
async function twice(phone, url, run) {
  const { keyboard } = phone.page;
  const walk = () =>
    frameCost(phone, async (_, index) => {
      // Not waited for, or on a slow page the ten seconds would outlast the fight.
      keyboard.down(SQUARE[(index + 1) % 4]);
      keyboard.up(SQUARE[index % 4]);
    });
  await phone.page.addInitScript(keep(run));
  await openAndStart(phone, `${url}garden`, "continue");
  const cold = await walk();
  for (const key of ["Escape", "Escape"]) await keyboard.press(key);
  await until(phone, `!!document.querySelector("[data-testid=continue]")`);
  await read(phone, `${keep(run)}; document.querySelector("[data-testid=continue]").click()`);
  await until(phone, "recess.state().phase === 'playing'");
  const warm = await walk();
  const { zombies, plants } = await until(phone, "recess.state().phase === 'playing' && recess.state()");
  return { ...warm, coldFps: cold.fps, coldScriptMs: cold.scriptMs, zombies: zombies.length, plants: plants.length };
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Record<string, () => Promise<void>>}
 */
export const gardenBenchmarks = (browser, url) => ({
  async balance() {
    const { bots, tickMicroseconds } = native("bench_garden");
    for (const { style, tombstones, won, lastWave, minutes } of bots) {
      const isSensible = style === "Sensible";
      report(
        `Games won by ${style}, tombstones ${tombstones}`,
        won,
        "%",
        isSensible ? WINS[tombstones - 1] : { max: 0 },
      );
      if (isSensible) {
        report("  the shortest win", minutes[0], "min", { min: 5 });
        report("  the longest", minutes[1], "min", { max: 12 });
      } else report("  the furthest wave", lastWave, "", style === "Idle" ? { max: 1 } : {});
    }
    report("A tick with 20 zombies, natively", tickMicroseconds[0], "µs");
    report("  with 200, against that", tickMicroseconds[1] / tickMicroseconds[0], "×", { max: 15 });
  },

  async garden() {
    const { usual, largest, long } = native("garden_scenes");
    for (const [name, run, budgets] of [
      ["40 zombies and 25 plants", usual, [{ min: 50 }, {}]],
      ["200 and 60", largest, [{}, { max: 6 }]],
    ]) {
      const cost = await medians(() => onPhone(browser, (phone) => twice(phone, url, run)));
      report(`Frame rate of Garden, ${name}`, cost.fps, "fps", budgets[0]);
      report("  script a frame", cost.scriptMs, "ms", budgets[1]);
      report("  frame rate while sprites are first rendered", cost.coldFps, "fps", budgets[0]);
      report("  script a frame then", cost.coldScriptMs, "ms", budgets[1]);
      report("  zombies at the end", cost.zombies, "");
      report("  plants at the end", cost.plants, "");
    }

    const { ms } = await medians(() =>
      onPhone(browser, async (phone) => {
        await phone.page.addInitScript(keep(long));
        const { playableMs } = await openAndStart(phone, `${url}garden`, "continue");
        return { ms: playableMs - (await read(phone, "probe.ready")) };
      }),
    );
    report("Resuming a save of ten minutes", ms / 1000, "s", { max: 2 });
  },
});
