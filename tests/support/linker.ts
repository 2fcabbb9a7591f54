import { Fingers } from "./fingers";
import { test as base, Game } from "./fixtures";
import { centre, findPair, GRID } from "./pairs.mjs";

export { expect } from "./fixtures";

/** A player at a game of Link. */
export class Linker extends Game {
  fingers: Fingers;

  /** Starts a level, having won those before it. */
  async level(number: number, seed = 1) {
    const won = Array.from({ length: number - 1 }, (_, it) => [it + 1, { stars: 1, score: 1, run: "old" }]);
    await this.store("link.records", JSON.stringify({ version: 1, data: { levels: Object.fromEntries(won) } }));
    await this.open(`/link?seed=${seed}`);
    await this.page.getByTestId("start").click();
    await this.frames(1, 0);
  }

  async custom(config) {
    await this.open("/link?seed=1");
    await this.configure(config);
    await this.button("Custom").click();
    await this.page.getByTestId("start-custom").click();
    await this.frames(1, 0);
  }

  /** Chooses a file on the tab for one's own levels. */
  async load(file: string | Buffer) {
    await this.button("My own").click();
    const buffer = Buffer.from(file);
    await this.page.locator("[type=file]").setInputFiles({ name: "levels.json", mimeType: "text/plain", buffer });
  }

  grid = () => this.page.evaluate(GRID);
  pair = async () => findPair((await this.state()).board);

  /** Two tiles of different kinds. */
  async mismatch() {
    const [top] = (await this.state()).board;
    return [
      [0, 0],
      [0, [...top].findIndex((it) => it !== top[0])],
    ];
  }

  /** Taps tiles, a fifth of a second after the last tap and then 80 ms apart, with no frame between. */
  async tap(...places) {
    this.fingers ??= await Fingers.on(this.page);
    this.fingers.rest(200);
    const grid = await this.grid();
    for (const place of places) await this.fingers.tap(...centre(grid, place));
  }

  /** Walks the cursor to each tile, and presses Enter. */
  async enter(...places) {
    for (const place of places) {
      await this.press(...arrows((await this.state()).cursor, place));
      await this.wait(200);
      await this.press("Enter");
    }
  }

  /** Clears the level as `enter` would, in far fewer calls to the page. */
  async clearLevel() {
    let state = await this.state();
    while (state.phase !== "over") {
      for (const place of findPair(state.board)) {
        await this.step(arrows(state.cursor, place), 2, 100);
        state = await this.step(["Enter"], 0);
      }
    }
  }
}

/** The keys that take the cursor from one place to another. */
function arrows(from: number[], to: number[]): string[] {
  const [down, right] = from.map((at, axis) => to[axis] - at);
  return [
    ...Array(Math.abs(down)).fill(down > 0 ? "ArrowDown" : "ArrowUp"),
    ...Array(Math.abs(right)).fill(right > 0 ? "ArrowRight" : "ArrowLeft"),
  ];
}

export const test = base.extend<{ link: Linker }>({ link: ({ page }, use) => use(new Linker(page)) });
