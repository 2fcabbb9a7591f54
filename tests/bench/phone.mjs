// The slow phone that the budgets are set for, and the ways of measuring a page on it.
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {import("@playwright/test").Browser} Browser
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("@playwright/test").CDPSession} CDPSession
 * @typedef {{ page: Page, cdp: CDPSession }} Phone
 * @typedef {(phone: Phone, index: number) => Promise<unknown>} Act
 */

const INPUT_EVERY_MS = 200;

// Counts frames, and notes the frame after the game could first be started and was first running.
const PROBE = `{
  const probe = (window.probe = { frames: 0 });
  let couldStart, wasPlaying;
  const look = () => {
    probe.frames++;
    if (couldStart) probe.ready ??= performance.now();
    else couldStart = document.querySelector("[data-testid=start]");
    if (wasPlaying) probe.playable ??= performance.now();
    else wasPlaying = probe.ready && /playing|setup|question/.test(recess.state().phase) || (probe.ready && recess.state().game === "garden" && recess.state().phase === "countdown");
    if (!probe.isStopped) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}`;

/**
 * Runs `use` on a new phone: 390×844 at 3×, the CPU slowed four times, 1.6 Mbit/s and 150 ms.
 * @template T
 * @param {Browser} browser
 * @param {(phone: Phone) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function onPhone(browser, use) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 3,
    isMobile: true,
    hasTouch: true,
  });
  await context.addInitScript(PROBE);
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  await cdp.send("Network.enable");
  await cdp.send("Performance.enable");
  await cdp.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: 1.6e6 / 8,
    uploadThroughput: 750e3 / 8,
  });
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  try {
    return await use({ page, cdp });
  } finally {
    await context.close();
  }
}

/**
 * Evaluates without Playwright's injected helpers, whose cost would count against the page.
 * @param {Phone} phone
 * @param {string} expression
 * @returns {Promise<any>}
 */
export async function read({ cdp }, expression) {
  return (await cdp.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
}

/**
 * @param {Phone} phone
 * @param {string} expression
 * @returns {Promise<any>} its first truthy value
 */
export async function until(phone, expression) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(20)) {
    const value = await read(phone, expression);
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${expression}`);
}

/**
 * Opens a game with nothing cached and taps a start button as soon as there is one.
 * @param {Phone} phone
 * @param {string} url
 * @param {string} [button] its test id
 * @returns {Promise<{ paintMs: number, playableMs: number }>}
 */
export async function openAndStart(phone, url, button = "start") {
  await phone.page.goto(url, { waitUntil: "commit" });
  await until(phone, "window.probe?.ready");
  const box = await read(phone, `document.querySelector("[data-testid=${button}]").getBoundingClientRect().toJSON()`);
  await phone.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  const playableMs = await until(phone, "probe.playable");
  return { paintMs: await firstPaint(phone), playableMs };
}

/**
 * @param {Phone} phone
 * @returns {Promise<number>} milliseconds from the start of the navigation
 */
export function firstPaint(phone) {
  return until(phone, "performance.getEntriesByName('first-contentful-paint')[0]?.startTime");
}

/**
 * Goes through these keys again and again.
 * @param {string[]} keys
 * @returns {Act}
 */
export function pressing(keys) {
  return ({ page }, index) => page.keyboard.press(keys[index % keys.length], { delay: 40 });
}

/**
 * Acts five times a second for ten seconds, and gives the cost of a frame meanwhile.
 * @param {Phone} phone
 * @param {Act} act
 * @returns {Promise<{ fps: number, scriptMs: number, mainMs: number }>}
 */
export async function frameCost(phone, act) {
  const sample = async () => {
    const { metrics } = await phone.cdp.send("Performance.getMetrics");
    const byName = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    return [await read(phone, "probe.frames"), byName.Timestamp, byName.ScriptDuration, byName.TaskDuration];
  };
  await sleep(1000);
  const before = await sample();
  const began = Date.now();
  for (let index = 0; index < 10_000 / INPUT_EVERY_MS; index++) {
    await act(phone, index);
    await sleep(Math.max(0, began + (index + 1) * INPUT_EVERY_MS - Date.now()));
  }
  const [frames, seconds, script, main] = (await sample()).map((value, index) => value - before[index]);
  return { fps: frames / seconds, scriptMs: (script * 1000) / frames, mainMs: (main * 1000) / frames };
}

/**
 * A frame of play, beside a blank page's taken just before.
 * @param {Browser} browser
 * @param {(phone: Phone) => Promise<unknown>} start
 * @param {Act} act
 * @param {string} [proof] what must hold of the state afterwards
 */
export async function againstBlank(browser, start, act, proof = "phase === 'playing'") {
  const blank = await onPhone(browser, async (phone) => {
    await phone.page.goto("data:text/html,<meta name=viewport content='width=device-width'>");
    return frameCost(phone, act);
  });
  return onPhone(browser, async (phone) => {
    await start(phone);
    const cost = await frameCost(phone, act);
    await until(phone, `recess.state().${proof}`);
    return { ...cost, blankMs: blank.mainMs, ratio: cost.mainMs / blank.mainMs };
  });
}
