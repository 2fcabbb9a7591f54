// Measures the release binary against the budgets: `./x bench [names]`.
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { keysFor } from "../support/bot.mjs";
import { launchOptions } from "../support/browser.mjs";
import { bytesToPlay } from "../support/bytes.mjs";
import { startServer } from "../support/server.mjs";
import { answerBenchmarks } from "./answers.mjs";
import { battleCost } from "./battles.mjs";
import { burstBenchmarks } from "./bursts.mjs";
import { capacityBenchmarks } from "./capacity.mjs";
import { classReport } from "./classes.mjs";
import { drawCost, requestRate, startCrowded } from "./crowd.mjs";
import { gardenBenchmarks } from "./garden.mjs";
import { heavy } from "./heavy.mjs";
import { importCost } from "./import.mjs";
import { linkBenchmarks } from "./link.mjs";
import { againstBlank, firstPaint, onPhone, openAndStart, pressing, read } from "./phone.mjs";
import { medians, RUNS, report } from "./report.mjs";
import { scoreBenchmarks } from "./scores.mjs";
import { soundDelay } from "./sound.mjs";
import { versusBenchmarks } from "./versus.mjs";
import { wordBenchmarks } from "./words.mjs";

const STEERING = ["Left", "Up", "Right", "Down", "Right", "Up", "Left", "Down"].map((way) => `Arrow${way}`);
const DROPPING = [...STEERING, "ArrowLeft", "Space"];

const server = await startServer();
const browser = await chromium.launch(launchOptions);
const blocks = `${server.url}blocks?seed=1`;

/**
 * @param {string[]} keys
 * @param {string} [button]
 */
const frames = (keys, button) => againstBlank(browser, (phone) => openAndStart(phone, blocks, button), pressing(keys));

/** @param {import("./phone.mjs").Phone} phone */
async function paintFloor(phone) {
  await phone.page.goto(`${server.url}healthz`);
  return { paintMs: await firstPaint(phone) };
}

/** @type {Record<string, () => Promise<void>>} */
const benchmarks = {
  async bytes() {
    for (const game of ["blocks", "link", "garden", "words"]) {
      const page = await browser.newPage();
      report(`Bytes to play /${game}, brotli`, (await bytesToPlay(page, server.url + game)) / 1000, "KB", {
        max: game === "blocks" ? 200 : 300,
      });
      await page.close();
    }
  },

  async load() {
    const { paintMs, playableMs } = await medians(() => onPhone(browser, (phone) => openAndStart(phone, blocks)));
    report("First paint", paintMs / 1000, "s", { max: 0.6 });
    report("  a page of one line", (await medians(() => onPhone(browser, paintFloor))).paintMs / 1000, "s");
    report("Playable", playableMs / 1000, "s", { max: 2 });
    for (const game of ["link", "garden", "words"]) {
      const cost = await medians(() => onPhone(browser, (phone) => openAndStart(phone, server.url + game)));
      report(`  /${game}`, cost.playableMs / 1000, "s", { max: 2.5 });
    }
  },

  sound: () => soundDelay(browser, server.url),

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

  ...linkBenchmarks(browser, server.url),
  ...gardenBenchmarks(browser, server.url),
  ...versusBenchmarks(browser, server.url),
  ...wordBenchmarks(browser, server.url),
  ...scoreBenchmarks,
  ...capacityBenchmarks,
  ...answerBenchmarks,
  ...burstBenchmarks,

  async import() {
    const [small, large] = [await medians(() => importCost(10_000)), await medians(() => importCost(100_000))];
    report("Importing 100,000 words into a list", large.seconds, "s", { max: 3 });
    report("  peak memory", large.megabytes, "MB", { max: 200 });
    report("  reads answered meanwhile", large.reads, "");
    report("  the slowest of them", large.slowestRead, "ms");
    report("Importing 10,000", small.seconds, "s", { max: Math.floor(large.seconds * 100) / 1000 });
  },

  heavy,
  report: classReport,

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
