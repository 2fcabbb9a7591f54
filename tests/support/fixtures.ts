import { type BrowserContext, test as base, expect, type Locator, type Page } from "@playwright/test";
import { keysFor } from "./bot.mjs";
import { startServer } from "./server.mjs";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
/** Slower to draw, so it is for the tests that tap a canvas. */
export const SHARP_PHONE = { ...PHONE, deviceScaleFactor: 3 };

/**
 * Replaces the screen's frames and the page's clock with ones that move only in `runFrames`.
 * A timer that a game sets in place of a frame is a nap, and the next frame ends it.
 */
export function stopTime() {
  let now = 1000;
  let lastId = 0;
  const waiting = new Map();
  performance.now = () => now;
  const [drawers, later, cancel] = [new WeakSet(), setTimeout, clearTimeout];
  const naps = new Map();
  window.requestAnimationFrame = (callback) => {
    drawers.add(callback);
    // Negative, so that no real timer has the same id.
    waiting.set(--lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.setTimeout = (callback, ms, ...rest) => {
    if (!drawers.has(callback)) return later(callback, ms, ...rest);
    naps.set(requestAnimationFrame(callback), ms);
    return lastId;
  };
  window.clearTimeout = (id) => waiting.delete(id) || cancel(id);
  window.napWanted = () => [...waiting.keys()].map((id) => naps.get(id)).find(Boolean) ?? 0;
  window.passTime = (ms) => (now += ms);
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

/** Tests tap faster than people do. This backdates each tap on a control, so that no two count as a double tap. */
export function slowTaps() {
  const backdate = (event) => {
    if (event.target.closest?.("button, a, .scrim"))
      Object.defineProperty(event, "timeStamp", { value: event.timeStamp - 1000 });
  };
  addEventListener("pointerup", backdate, true);
}

/** Makes a page's first render seem slow, so that Yew postpones its effects. They run when the test calls `runEffects`. */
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

export async function middleOf(part: Locator): Promise<[number, number]> {
  const { x, y, width, height } = await part.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Presses a control, and gives the file that it downloads. */
export async function downloadFrom(control: Locator, press: "click" | "tap" = "click") {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control[press]()]);
  return download;
}

/** Waits until a service worker controls the page. */
export async function isInstalled(page: Page) {
  await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
}

/** Leaving a game may write a save, so storage is cleared from another page. */
export async function clearStorage(page: Page) {
  await page.goto("/healthz");
  await page.evaluate(() => localStorage.clear());
}

/** Fills the list that it returns with what a context's pages throw or log as errors, the API's refusals apart. */
export function watchErrors(context: BrowserContext, excused?: RegExp) {
  const errors: string[] = [];
  context.on("weberror", (it) => errors.push(it.error().message));
  context.on("console", (message) => {
    const { url } = message.location();
    const isRefusal = url.includes("/api/") && /status of 4\d\d/.test(message.text());
    const isExcused = isRefusal || url.endsWith("favicon.ico") || excused?.test(message.text());
    if (message.type() === "error" && !isExcused) errors.push(message.text());
  });
  return errors;
}

/** A player at a game of Blocks. With seed 3 the pieces come as T, O, I, J, S, Z, L. */
export class Game {
  constructor(readonly page: Page) {}

  private seedsComeFromServer = false;

  /** From now on, `open` delivers a `?seed=` as if the server had issued it, so that the game is not practice. */
  issueSeedsFromServer() {
    this.seedsComeFromServer = true;
  }

  async open(path = "/blocks?seed=3") {
    const [address, seed] = this.seedsComeFromServer ? path.split("?seed=") : [path];
    if (seed) {
      const ticket = () => ({ id: crypto.randomUUID(), seed: Number(seed) });
      await this.page.route("**/api/v1/seeds", (route) =>
        route.fulfill({ json: { owner: null, items: Array.from({ length: 9 }, ticket) } }),
      );
    }
    const issued = seed && this.page.waitForResponse("**/api/v1/seeds");
    await this.page.goto(address);
    await (await issued)?.finished();
    await expect(this.page.locator("html")).toHaveAttribute("data-state", "ready");
    await expect(this.page.locator("main:visible")).toBeVisible();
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

  /**
   * One turn of a bot, in one call to the page: presses keys, runs frames and gives the new state. The key events are
   * made by script, which is far quicker than `press`. Use `press` where the keyboard is what is being tested.
   */
  async step(keys: string[], frames: number, gap = 1000 / 60) {
    const json = await this.page.evaluate(
      ({ keys, frames, gap }) => {
        for (const code of keys) {
          for (const type of ["keydown", "keyup"]) {
            document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, cancelable: true }));
          }
        }
        window.runFrames(frames, gap);
        // Playwright carries one string much faster than many small values.
        return JSON.stringify(recess.state());
      },
      { keys, frames, gap },
    );
    return JSON.parse(json);
  }

  /** Plays tidily until this many lines are cleared. */
  async clearLines(lines: number) {
    let state = await this.state();
    while (state.lines < lines) state = await this.step(keysFor(state), 6);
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
    return this.page.locator(canvas).evaluate(
      (it, [right, down]) => {
        const copy = new OffscreenCanvas(it.width, it.height).getContext("2d");
        copy.drawImage(it, 0, 0);
        return [...copy.getImageData(it.width * right, it.height * down, 1, 1).data];
      },
      [x, y],
    );
  }
}

export const test = base.extend<
  { game: Game; realTime: boolean; expectsErrors: boolean; hasDoubleTaps: boolean },
  { server: string }
>({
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
  hasDoubleTaps: [false, { option: true }],

  // Every test also shows that the page logs no error, breaks no policy and calls no other host.
  page: async ({ page, baseURL, realTime, expectsErrors, hasDoubleTaps }, use) => {
    const [errors, ports] = [watchErrors(page.context()), new Set()];
    page.on(
      "request",
      (request) => /^(data|about|blob):/.test(request.url()) || ports.add(new URL(request.url()).port),
    );
    if (!realTime) await page.addInitScript(stopTime);
    if (!hasDoubleTaps) await page.addInitScript(slowTaps);
    await use(page);
    expect([...ports].filter((port) => port !== new URL(baseURL).port)).toEqual([]);
    if (!expectsErrors) expect(errors).toEqual([]);
  },
  game: ({ page }, use) => use(new Game(page)),
});
