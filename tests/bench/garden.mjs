// The benchmarks of Garden.
import { frameCost, onPhone, openAndStart, read, until } from "./phone.mjs";
import { medians, native, report } from "./report.mjs";

/** @typedef {import("./phone.mjs").Phone} Phone */

/** The share of its games that a sensible bot is to win, by the number of tombstones. */
const WINS = [{ min: 90 }, { min: 50, max: 85 }, { min: 15, max: 50 }];
const SQUARE = ["KeyW", "KeyD", "KeyS", "KeyA"];

/** The share of a level's games that it is to win, by ground. */
const LEVEL_WINS = [{ min: 95 }, { min: 80 }, { min: 60 }, { min: 35, max: 70 }];
const PLANTS = 17;

/** @param {object} run */
const keep = (run) =>
  `localStorage.setItem("recess.garden.save.campaign", '${JSON.stringify({ version: 1, data: run })}')`;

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
  await until(phone, "recess.state().phase === 'playing'");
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

  async campaign() {
    /** @type {{ levels: Record<string, number>[], hands: { level: number, hand: string[], worst: number[] }[] }} */
    const { levels, hands } = native("bench_campaign");
    const [endless, ...campaign] = levels;
    for (const { level, won, threeStars, minutes } of campaign) {
      report(`Games of level ${level} won`, won, "%", LEVEL_WINS[Math.floor((level - 1) / 6)]);
      report("  with three stars", threeStars, "%");
      report("  the median win", minutes, "min", { min: 3, max: 6 });
    }
    report("Waves cleared in the endless game", endless.waves, "");
    report("The longest wave", Math.max(...levels.map((it) => it.longestWaveSeconds)), "s", { max: 240 });
    for (const { level, hand, worst } of hands) {
      report(`Level ${level}'s best hand (${hand.join(", ")}), on level ${worst[1]}`, worst[0], "%", { max: 50 });
    }
    report("Plants that are in a best hand", new Set(hands.flatMap((it) => it.hand)).size, "", { min: PLANTS });
  },

  async garden() {
    const { usual, largest, level, long } = native("garden_scenes");
    for (const [name, run, budgets] of [
      ["40 zombies and 25 plants", usual, [{ min: 55 }, {}]],
      ["200 and 60", largest, [{ min: 45 }, { max: 6 }]],
      ["level 24, from 40 zombies and the boss", level, [{ min: 55 }, {}]],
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
