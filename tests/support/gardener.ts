import { Fingers } from "./fingers";
import { test as base, expect, Game } from "./fixtures";
import { COSTS, nearest, onScreen, purchase } from "./lawn.mjs";

export { expect };

/** A player at Garden. With seed 1, one tombstone and the default brain, `playUntil` wins. */
export class Gardener extends Game {
  private keys = new Set<string>();

  async begin(path = "/garden?seed=1") {
    await this.open(path);
    await this.page.getByTestId("start").click();
    await this.press("Enter", "Enter");
    await this.frames(1, 0);
  }

  action = (name: string) => this.page.locator(`[data-action=${name}]:visible`).last();
  point = async (spot) => onScreen(await this.page.locator(".cast").boundingBox(), spot);

  async middle(action: string): Promise<[number, number]> {
    const { x, y, width, height } = await this.action(action).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(spot) {
    await this.page.mouse.click(...(await this.point(spot)));
  }

  /** Lets time pass in long frames, which is quicker to draw. */
  skip = (seconds: number) => this.frames(seconds * 10, 100);

  /** One turn with keys and the mouse. */
  byKeys = async (state) => {
    const [x, y] = (nearest(state.gardener, state.suns) ?? state.gardener).map((it, axis) => it - state.gardener[axis]);
    for (const [key, isWanted] of Object.entries({ KeyD: x > 45, KeyA: x < -45, KeyS: y > 45, KeyW: y < -45 })) {
      if (isWanted !== this.keys.has(key)) await this.page.keyboard[isWanted ? "down" : "up"](key);
      this.keys[isWanted ? "add" : "delete"](key);
    }
    const plant = purchase(state);
    if (plant) {
      await this.press(`Digit${Object.keys(COSTS).indexOf(plant.kind) + 1}`);
      await this.click(plant.at);
    }
  };

  /** Takes a turn every 0.3 s of the game, and the first of any upgrades that it meets on the way. */
  async playUntil(isDone, turn = this.byKeys) {
    for (let state = await this.state(); !isDone(state); state = await this.state()) {
      expect(state.phase).not.toBe("over");
      await (state.phase === "upgrade" ? this.press("Enter") : turn(state));
      await this.frames(3, 100);
    }
    for (const key of this.keys) await this.page.keyboard.up(key);
    this.keys.clear();
  }
}

export const test = base.extend<{ garden: Gardener; fingers: Fingers }>({
  garden: ({ page }, use) => use(new Gardener(page)),
  fingers: async ({ page }, use) => use(await Fingers.on(page)),
});
