import { readFileSync } from "node:fs";
import { Fingers } from "./fingers";
import { test as base, Game, middleOf } from "./fixtures";
import { nearest, onScreen, purchase } from "./lawn.mjs";

export { expect } from "./fixtures";

export const goldenRun = (name: string) => JSON.parse(readFileSync(`shared/tests/golden/${name}.json`, "utf8")).run;

/** Actions are named after the classic game's cards, whatever a level has in their places. */
export const FIRST_CARD = "sunflower";

/** A player at Garden. In the classic game with seed 1, one tombstone and the default brain, `playUntil` wins. */
export class Gardener extends Game {
  private keys = new Set<string>();

  /** Starts a classic game. */
  async begin(path = "/garden?seed=1") {
    await this.open(path);
    await this.page.getByTestId("start-waves").click();
    await this.press("Enter", "Enter");
    await this.frames(1, 0);
  }

  /** Waits for the art to arrive and for a countdown to end. */
  async settle() {
    while (/loading|countdown/.test((await this.state()).phase)) await this.frames(1, 100);
  }

  action = (name: string) => this.page.locator(`[data-action=${name}]:visible`).last();
  point = async (spot) =>
    onScreen(await this.page.locator(".cast").boundingBox(), spot, (await this.state()).campaign?.field);

  middle = (action: string) => middleOf(this.action(action));

  async click(spot) {
    await this.page.mouse.click(...(await this.point(spot)));
  }

  /** Drags a card out with the mouse. Unlike a click, that plants under a sun too. */
  async use(action: string, spot) {
    await this.page.mouse.move(...(await this.middle(action)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(spot)));
    await this.page.mouse.up();
  }

  /** Lets game time pass at ten frames a second, so that there are fewer to draw. */
  skip = (seconds: number) => this.frames(seconds * 10, 100);

  /** One turn with keys and the mouse. */
  byKeys = async (state) => {
    const [x, y] = (nearest(state.gardener, state.suns) ?? state.gardener).map((it, axis) => it - state.gardener[axis]);
    for (const [key, isWanted] of Object.entries({ KeyD: x > 45, KeyA: x < -45, KeyS: y > 45, KeyW: y < -45 })) {
      if (isWanted !== this.keys.has(key)) await this.page.keyboard[isWanted ? "down" : "up"](key);
      this.keys[isWanted ? "add" : "delete"](key);
    }
    const plant = purchase(state);
    if (plant) await this.use(plant.kind, plant.at);
  };

  /** Takes a turn every 0.3 s of game time until `isDone`. Offered upgrades, it picks the first. */
  async playUntil(isDone, turn = this.byKeys) {
    for (let state = await this.state(); !isDone(state); state = await this.step([], 3, 100)) {
      if (state.phase === "over") throw new Error(`The game ended in wave ${state.wave}, before the bot was done`);
      await (state.phase === "upgrade" ? this.press("Enter") : turn(state));
    }
    for (const key of this.keys) await this.page.keyboard.up(key);
    this.keys.clear();
  }
}

export const test = base.extend<{ garden: Gardener; fingers: Fingers }>({
  garden: ({ page }, use) => use(new Gardener(page)),
  fingers: async ({ page }, use) => use(await Fingers.on(page)),
});
