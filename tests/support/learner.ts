import { expect } from "./fixtures";
import { test as base, type Hunter } from "./hunter";

/** Runs in the page. It notes the size in bytes of each recording that starts to play. */
function overhear() {
  const sizes = new WeakMap<AudioBuffer, number>();
  const [decode, start] = [AudioContext.prototype.decodeAudioData, AudioBufferSourceNode.prototype.start];
  window.heard = [];
  AudioContext.prototype.decodeAudioData = async function (bytes: ArrayBuffer) {
    const size = bytes.byteLength;
    const buffer = await decode.call(this, bytes);
    sizes.set(buffer, size);
    return buffer;
  };
  AudioBufferSourceNode.prototype.start = function (...times) {
    if (sizes.has(this.buffer)) window.heard.push(sizes.get(this.buffer));
    start.apply(this, times);
  };
}

/** Someone who practises a list, and knows each answer. */
export class Learner {
  constructor(readonly hunter: Hunter) {}

  get page() {
    return this.hunter.page;
  }

  /** The round under way, as the server has it. */
  round() {
    return this.page.evaluate(async () => {
      const key = Object.keys(localStorage).find((it) => it.startsWith("recess.words.round"));
      return (await fetch(`/api/v1/attempts/${JSON.parse(localStorage[key]).data.previous}`)).json();
    });
  }

  /** Answers the question by touch, or by typing if it has no buttons. Gives the question's way and word. */
  async solve(): Promise<{ way: string; word: string }> {
    await this.hunter.reaches("typing");
    const { card, question } = await this.round();
    const { choose, arrange } = question.input;
    await this.hunter.wait(300);
    if (choose) {
      const isRight = ({ text }) => text === card.word || card.meaning_zh.includes(text);
      await this.page.locator(".choice").nth(choose.choices.findIndex(isRight)).click();
    } else if (arrange) {
      await this.arrange(arrange.tiles, question.way === "order" ? card.example : card.word);
      if (question.way !== "learn") await this.page.locator(".hunt [type=submit]").click();
    } else {
      await this.page.keyboard.type(card.word);
      await this.page.keyboard.press("Enter");
    }
    await this.hunter.reaches("right");
    return { way: question.way, word: card.word };
  }

  private async arrange(tiles: string[], answer: string) {
    const left = new Map(tiles.entries());
    for (let rest = answer; left.size; ) {
      const fitting = [...left].filter(([, tile]) => rest.startsWith(tile));
      const [index, tile] = fitting.sort(([, one], [, other]) => other.length - one.length)[0];
      await this.page.locator(".piece").nth(index).click();
      left.delete(index);
      rest = rest.slice(tile.length).trimStart();
    }
  }

  /** Solves this many questions, and goes on after each but the last. */
  async study(count: number) {
    const solved = [await this.solve()];
    while (solved.length < count) {
      await this.hunter.goOn();
      solved.push(await this.solve());
    }
    return solved;
  }

  /** Waits until the latest recordings that were played are those at these URLs. */
  async hears(...urls: string[]) {
    const size = async (url: string) => (await (await fetch(new URL(url, this.hunter.school.server.url))).blob()).size;
    const sizes = await Promise.all(urls.map(size));
    await expect.poll(() => this.page.evaluate((count) => window.heard.slice(-count), urls.length)).toEqual(sizes);
  }
}

export const test = base.extend<{ learner: Learner }>({
  learner: async ({ hunter, page }, use) => {
    await page.addInitScript(overhear);
    await use(new Learner(hunter));
  },
});
