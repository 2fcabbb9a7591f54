import { test as base, expect, type Page } from "@playwright/test";
import { keysFor } from "./bot.mjs";
import { startServer } from "./server.mjs";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** Replaces the screen's frames and the page's clock with ones that move only in `runFrames`. */
export function stopTime() {
  let now = 1000;
  let lastId = 0;
  const waiting = new Map();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.framesWanted = () => waiting.size;
  window.runFrames = (count, gap) => {
    for (let frame = 0; frame < count; frame++) {
      now += gap;
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
    }
  };
}

/** Makes a page's first render seem slow, so that Yew puts off its effects, which wait for `runEffects`. */
export function holdEffects(path: string) {
  if (location.pathname !== path) return;
  const [now, later] = [Date.now, setTimeout];
  const held = [];
  let skew = 0;
  Date.now = () => now() + 20 * ++skew;
  window.setTimeout = (callback, ms) => (ms === 0 ? held.push(callback) : later(callback, ms));
  window.runEffects = () => {
    [Date.now, window.setTimeout] = [now, later];
    for (const callback of held) callback();
    return held.length;
  };
}

/** A player at a game of Blocks. With seed 3 the pieces come as T, O, I, J, S, Z, L. */
export class Game {
  constructor(readonly page: Page) {}

  async open(path = "/blocks?seed=3") {
    await this.page.goto(path);
    await expect(this.page.locator("html")).toHaveAttribute("data-state", "ready");
    await expect(this.page.locator("main")).toBeVisible();
  }

  async start(config = {}, button = "start") {
    await this.open();
    await this.configure(config);
    await this.page.getByTestId(button).click();
    await this.frames(1, 0);
  }

  state = () => this.page.evaluate(() => recess.state());
  configure = (config) => this.page.evaluate((it) => recess.setConfig(it), config);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  stored = (name: string) => this.page.evaluate((it) => localStorage.getItem(`recess.${it}`), name);
  frames = (count: number, gap = 1000 / 60) => this.page.evaluate(([n, ms]) => window.runFrames?.(n, ms), [count, gap]);
  wait = (ms: number) => this.frames(Math.round((ms * 60) / 1000));
  leftEdge = async () => Math.min(...(await this.state()).piece.cells.map(([, col]) => col));
  bottom = async () => Math.max(...(await this.state()).piece.cells.map(([row]) => row));

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Stores text under one of the app's keys, as an earlier visit would have. */
  async store(name: string, text: string) {
    await this.page.goto("/healthz");
    await this.page.evaluate(([key, value]) => localStorage.setItem(`recess.${key}`, value), [name, text]);
  }

  /** Plays tidily by keyboard until this many lines are cleared. */
  async clearLines(lines: number) {
    for (let state = await this.state(); state.lines < lines; state = await this.state()) {
      await this.press(...keysFor(state));
      await this.frames(6);
    }
  }

  /** Piles pieces up in the middle until the result shows. */
  async lose() {
    while ((await this.state()).phase !== "over") await this.press("Space");
    await this.wait(1000);
    await expect(this.button("Play again")).toBeVisible();
  }

  /** Takes the focus from the window for real, which a headless browser's other tabs do not. */
  async loseFocus() {
    await this.page.evaluate(() => document.body.appendChild(document.createElement("iframe")).contentWindow.focus());
    await this.page.evaluate(() => document.querySelector("iframe").remove());
  }

  /** The colour of a canvas at a fraction of its width and height. */
  pixel(canvas: string, x: number, y: number) {
    return this.page
      .locator(canvas)
      .evaluate(
        (it, [right, down]) => [...it.getContext("2d").getImageData(it.width * right, it.height * down, 1, 1).data],
        [x, y],
      );
  }
}

export const test = base.extend<{ game: Game; realTime: boolean; expectsErrors: boolean }, { server: string }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { url, stop } = await startServer();
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server),
  realTime: [false, { option: true }],
  expectsErrors: [false, { option: true }],

  // Every test also shows that the page logs no error, breaks no policy and calls no other host.
  page: async ({ page, baseURL, realTime, expectsErrors }, use) => {
    const errors = [];
    const ports = new Set();
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      const { url } = message.location();
      const isRefusal = url.includes("/api/") && /status of 4\d\d/.test(message.text());
      if (message.type() === "error" && !isRefusal && !url.endsWith("favicon.ico")) errors.push(message.text());
    });
    page.on("request", (request) => /^(data|about):/.test(request.url()) || ports.add(new URL(request.url()).port));
    if (!realTime) await page.addInitScript(stopTime);
    await use(page);
    expect([...ports]).toEqual([new URL(baseURL).port]);
    if (!expectsErrors) expect(errors).toEqual([]);
  },
  game: ({ page }, use) => use(new Game(page)),
});
