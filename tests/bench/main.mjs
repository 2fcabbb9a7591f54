// Measures the release binary against the budgets: `./x bench [bytes load frames busy import crowd battles idle memory]`.
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { keysFor } from "../support/bot.mjs";
import { launchOptions } from "../support/browser.mjs";
import { bytesToPlay } from "../support/bytes.mjs";
import { startServer } from "../support/server.mjs";
import { battleCost } from "./battles.mjs";
import { drawCost, requestRate, startCrowded } from "./crowd.mjs";
import { importCost } from "./import.mjs";
import { firstPaint, frameCost, onPhone, openAndStart, read, until } from "./phone.mjs";

const RUNS = 5;
const STEERING = ["Left", "Up", "Right", "Down", "Right", "Up", "Left", "Down"].map((way) => `Arrow${way}`);
const DROPPING = [...STEERING, "ArrowLeft", "Space"];

/**
 * Prints one figure, and whether it keeps to its budget if it has one.
 * @param {string} what
 * @param {number} value
 * @param {string} unit
 * @param {{ max?: number, min?: number }} [budget]
 */
function report(what, value, unit, { max, min } = {}) {
  const limit = max === undefined ? (min === undefined ? "" : `at least ${min}`) : `at most ${max}`;
  const verdict = limit && (value <= (max ?? Infinity) && value >= (min ?? -Infinity) ? "ok" : "MISSED");
  console.log(`${what.padEnd(52)}${value.toFixed(2).padStart(9)} ${unit.padEnd(7)}${limit.padEnd(16)}${verdict}`);
}

/**
 * The median of each figure over several runs.
 * @template {Record<string, number>} T
 * @param {() => Promise<T>} measure
 * @returns {Promise<T>}
 */
async function medians(measure) {
  /** @type {T[]} */
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  /** @param {string} key */
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1];
  return /** @type {T} */ (Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)])));
}

const server = await startServer();
const browser = await chromium.launch(launchOptions);
const blocks = `${server.url}blocks?seed=1`;

/**
 * A frame of play, beside a blank page's taken just before.
 * @param {string[]} keys
 * @param {string} [button]
 */
async function frames(keys, button) {
  const blank = await onPhone(browser, async (phone) => {
    await phone.page.goto("data:text/html,<meta name=viewport content='width=device-width'>");
    return frameCost(phone, keys);
  });
  return onPhone(browser, async (phone) => {
    await openAndStart(phone, blocks, button);
    const cost = await frameCost(phone, keys);
    await until(phone, "recess.state().phase === 'playing'");
    return { ...cost, blankMs: blank.mainMs, ratio: cost.mainMs / blank.mainMs };
  });
}

/** @param {import("./phone.mjs").Phone} phone */
async function paintFloor(phone) {
  await phone.page.goto(`${server.url}healthz`);
  return { paintMs: await firstPaint(phone) };
}

/** @type {Record<string, () => Promise<void>>} */
const benchmarks = {
  async bytes() {
    for (const game of ["blocks", "words"]) {
      const page = await browser.newPage();
      report(`Bytes to play /${game}, brotli`, (await bytesToPlay(page, server.url + game)) / 1000, "KB", { max: 300 });
      await page.close();
    }
  },

  async load() {
    const { paintMs, playableMs } = await medians(() => onPhone(browser, (phone) => openAndStart(phone, blocks)));
    report("First paint", paintMs / 1000, "s", { max: 0.6 });
    report("  a page of one line", (await medians(() => onPhone(browser, paintFloor))).paintMs / 1000, "s");
    report("Playable", playableMs / 1000, "s", { max: 2 });
    const words = await medians(() => onPhone(browser, (phone) => openAndStart(phone, `${server.url}words`)));
    report("  WordHunter", words.playableMs / 1000, "s", { max: 2.5 });
  },

  async frames() {
    const { fps, scriptMs, mainMs, blankMs, ratio } = await medians(() => frames(STEERING));
    report("Frame rate, five inputs a second", fps, "fps", { min: 58 });
    report("  script a frame", scriptMs, "ms", { max: 1 });
    report("  main thread a frame", mainMs, "ms");
    report("  main thread a frame, blank page", blankMs, "ms");
    report("  main thread against the blank page", ratio, "×", { max: 2.5 });
  },

  async busy() {
    for (const [name, cost] of Object.entries({
      "a hard drop every two seconds": await medians(() => frames(DROPPING)),
      "Sprint, with its running clock": await medians(() => frames(STEERING, "start-sprint")),
    })) {
      report(`Frame rate, ${name}`, cost.fps, "fps", { min: 58 });
      report("  script a frame", cost.scriptMs, "ms", { max: 1 });
      report("  main thread against the blank page", cost.ratio, "×", { max: 2.5 });
    }
  },

  async import() {
    const [small, large] = [await medians(() => importCost(10_000)), await medians(() => importCost(100_000))];
    report("Importing 100,000 words into a list", large.seconds, "s", { max: 3 });
    report("  peak memory", large.megabytes, "MB", { max: 200 });
    report("  reads answered meanwhile", large.reads, "");
    report("  the slowest of them", large.slowestRead, "ms");
    report("Importing 10,000", small.seconds, "s");
  },

  async crowd() {
    const [small, large] = [await startCrowded(100_000, 0), await startCrowded(100_000, 190_000)];
    try {
      const cost = await medians(async () => ({
        health: await requestRate(`${large.url}healthz`),
        ranking: await requestRate(`${large.url}api/v1/users?role=player&sort=stages`),
        smallMs: await drawCost(small.url),
        largeMs: await drawCost(large.url),
      }));
      report("The first ranking page at 100,000 accounts", cost.ranking, "/s");
      report("  /healthz", cost.health, "/s");
      report("  against /healthz", cost.ranking / cost.health, "×", { min: 0.2 });
      report("Drawing a stage at 200,000 words", cost.largeMs, "ms");
      report("  at 10,000", cost.smallMs, "ms");
      report("  against 10,000", cost.largeMs / cost.smallMs, "×", { max: 2 });
    } finally {
      await Promise.all([small.stop(), large.stop()]);
    }
  },

  async battles() {
    for (const count of [1000, 10_000]) {
      const cost = await battleCost(count);
      report(`Of ${count} players, in battles at once`, cost.atOnce, "", { min: count });
      report("  answer to reply, p99", cost.p99, "ms", { max: 50 });
      report("  server memory each", cost.kibibytes, "KiB", { max: 32 });
      report("  results in the database", cost.recorded, "", { min: count });
    }
  },

  idle: () =>
    onPhone(browser, async (phone) => {
      await openAndStart(phone, blocks);
      await read(phone, "probe.isStopped = true");
      for (const [screen, key] of [
        ["pause", "Escape"],
        ["menu", "Shift"],
      ]) {
        await phone.page.keyboard.press(key);
        if (screen === "menu") await phone.page.getByRole("button", { name: "Save and leave" }).tap();
        await sleep(2000);
        await browser.startTracing(phone.page, {
          categories: ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"],
        });
        await sleep(3000);
        /** @type {{ traceEvents: { name: string }[] }} */
        const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
        const drawn = traceEvents.filter(({ name }) => ["FireAnimationFrame", "Paint", "DrawFrame"].includes(name));
        report(`Frames and paints in three seconds of ${screen}`, drawn.length, "", { max: 0 });
      }
    }),

  memory: () =>
    onPhone(browser, async (phone) => {
      await openAndStart(phone, blocks);
      const began = Date.now();
      /** @param {number} minutes */
      const playUntil = async (minutes) => {
        while (Date.now() - began < minutes * 60_000) {
          const state = await read(phone, "recess.state()");
          for (const key of state.piece ? keysFor(state) : ["KeyR"]) await phone.page.keyboard.press(key);
          await sleep(700);
        }
        await sleep(2000);
        await phone.cdp.send("HeapProfiler.collectGarbage");
        const { usedSize } = await phone.cdp.send("Runtime.getHeapUsage");
        const { nodes } = await phone.cdp.send("Memory.getDOMCounters");
        return { megabytes: (usedSize + (await read(phone, "recess.stats().wasmMemory"))) / 1e6, nodes };
      };
      const [early, late] = [await playUntil(1), await playUntil(10)];
      report("Heap and wasm memory after a minute of play", early.megabytes, "MB");
      report("  growth by ten minutes", late.megabytes - early.megabytes, "MB", { max: 0.5 });
      report("  growth in DOM nodes", late.nodes - early.nodes, "", { max: 0 });
    }),
};

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
  const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
  if (unknown) throw new Error(`there is no benchmark ${unknown}; choose from ${Object.keys(benchmarks).join(", ")}`);
  console.log(
    `Chromium ${browser.version()} on ${cpus().length} × ${cpus()[0].model}; times are medians of ${RUNS} runs\n`,
  );
  for (const name of names) await benchmarks[name]();
} finally {
  await browser.close();
  await server.stop();
}
