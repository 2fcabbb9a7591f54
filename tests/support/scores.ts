import { expect, type Page } from "@playwright/test";
import { Game } from "./fixtures";
import { FIRST_CARD, Gardener } from "./gardener";
import { Linker } from "./linker";
import { test as base, PASSWORD } from "./school";
import type { Server } from "./server.mjs";

export { expect };

/** Each plays one short game to its result, from that game's start screen. */
export const PLAY = {
  async blocks(page, button = page.getByTestId("start")) {
    const game = new Game(page);
    await button.click();
    await expect(page.locator("[data-phase=playing]")).toBeVisible();
    for (let piece = 0; piece < 6; piece++) {
      await game.wait(600);
      await game.press("Space");
    }
    await game.lose();
  },
  async link(page) {
    const link = new Linker(page);
    await page.getByTestId("start").click();
    await link.frames(1, 0);
    await link.clearLevel();
    await link.wait(1000);
  },
  async garden(page) {
    const garden = new Gardener(page);
    await page.getByTestId("start").click();
    await garden.skip(2);
    await garden.press("KeyN");
    await garden.frames(1, 0);
    // Two shooters near the tombstone earn a score. They are then dug up, so that the level is soon lost.
    for (const y of [170, 430]) await garden.use(FIRST_CARD, [250, y]);
    await garden.playUntil(
      (it) => it.plants.length === 0 || it.score > 0,
      async () => garden.skip(1),
    );
    for (const { at } of (await garden.state()).plants) await garden.use("shovel", at);
    await garden.playUntil(
      (it) => it.phase === "over",
      async () => garden.skip(3),
    );
    await garden.skip(1.5);
  },
};

/** A device at a server of the test's own, on a clock that the test steps. */
export class Device extends Game {
  constructor(
    page: Page,
    private readonly server?: Server,
  ) {
    super(page);
  }

  async signUp(username: string, route = "accounts") {
    const data = route === "accounts" ? { username, nickname: username.toUpperCase(), role: "player" } : { username };
    expect((await this.page.request.post(`/api/v1/${route}`, { data: { ...data, password: PASSWORD } })).ok()).toBe(
      true,
    );
  }

  signIn = (username: string) => this.signUp(username, "session");

  /** Opens a page, and waits until it holds seeds for whoever is signed in. */
  async visit(path: string) {
    await this.open(path);
    const { user } = await this.api("session");
    const held = async () => {
      const { owner, items } = JSON.parse(await this.stored("seeds"))?.data ?? {};
      return owner ? [owner.username, items.length] : null;
    };
    await expect.poll(held).toEqual(user && [user.username, 3]);
  }

  /**
   * Makes the page retry its outbox until it is empty. The server refuses a run until as much real time has passed
   * as the game would take. A device that was given its server skips that wait.
   */
  async sendAll() {
    this.server?.backdateSeeds();
    const retry = () => {
      dispatchEvent(new Event("online"));
      return Object.keys(localStorage).filter((it) => /outbox\.\d/.test(it));
    };
    await expect
      .poll(() => this.page.evaluate(retry), { timeout: 100_000, intervals: [50, 100, 250, 1000] })
      .toEqual([]);
  }

  api = async (path: string) => (await this.page.request.get(`/api/v1/${path}`)).json();
  runsOf = async (username: string) => (await this.api(`users/${username}/stats`)).games.flatMap((it) => it.recent);
}

export const test = base.extend<{ device: Device }>({
  realTime: false,
  device: ({ page, own }, use) => use(new Device(page, own)),
});
