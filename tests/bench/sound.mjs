// How long after a question by ear appears its recording starts.
import { setTimeout as sleep } from "node:timers/promises";
import { onPhone, read, until } from "./phone.mjs";
import { report } from "./report.mjs";

// Notes when each question reaches the page, and when a recording next starts. That may be just before.
const PROBE = `{
  const recordings = new WeakSet();
  const [decode, start] = [AudioContext.prototype.decodeAudioData, AudioBufferSourceNode.prototype.start];
  let step;
  window.times = { asked: [], heard: [] };
  AudioContext.prototype.decodeAudioData = async function (bytes) {
    const buffer = await decode.call(this, bytes);
    recordings.add(buffer);
    return buffer;
  };
  AudioBufferSourceNode.prototype.start = function (...when) {
    if (recordings.has(this.buffer)) times.heard.push(performance.now());
    start.apply(this, when);
  };
  new MutationObserver(() => {
    const now = document.querySelector(".hunt")?.dataset.step;
    if (now === "typing" && step !== now) times.asked.push(performance.now());
    step = now;
  }).observe(document, { subtree: true, attributeFilter: ["data-step"] });
}`;
const WORDS = 10;

/**
 * @param {import("./phone.mjs").Browser} browser
 * @param {string} url
 */
export const soundDelay = (browser, url) =>
  onPhone(browser, async (phone) => {
    const { page } = phone;
    await page.addInitScript(PROBE);
    await page.goto(`${url}words/practice?list=野生动物 Wild animals`);
    await page.getByRole("button", { name: "By ear" }).tap();
    for (let word = 1; word <= WORDS; word++) {
      await until(phone, `times.asked.length === ${word} && times.heard.length === ${2 * word - 1}`);
      await page.keyboard.type("x");
      await page.keyboard.press("Enter");
      // The verdict says the word again.
      await until(phone, `times.heard.length === ${2 * word}`);
      await sleep(700);
      if (word < WORDS) await page.keyboard.press("Enter");
    }
    /** @type {{ asked: number[], heard: number[] }} */
    const { asked, heard } = await read(phone, "times");
    const slowest = Math.max(...asked.map((time, index) => heard[2 * index] - time));
    report(`From a question to its sound, the slowest of ${WORDS}`, slowest, "ms", { max: 100 });
  });
