import { keysFor } from "./bot.mjs";
import { expect, Game } from "./fixtures";
import { findPair } from "./pairs.mjs";

export const FARM = { horse: "马", sheep: "绵羊", rabbit: "兔子", duck: "鸭子", tractor: "拖拉机", "get up": "起床" };
export const FARM_FILE = Object.entries(FARM)
  .map((it) => it.join(","))
  .join("\n");

/** A player of the games with words, who knows the list `FARM`. */
export class Scholar extends Game {
  async begin(path: string) {
    await this.open(path);
    await this.page.getByTestId("start").click();
    await this.settle();
  }

  async settle() {
    while (/menu|loading|countdown/.test((await this.state()).phase)) await this.frames(1, 100);
    await this.frames(1, 0);
  }

  /** Picks an answer to the open question, and gives the question's word. */
  async pick(isRight = true): Promise<string> {
    await this.frames(5, 100);
    const { prompt, input } = (await this.state()).question;
    const word = prompt.word ?? Object.keys(FARM).find((it) => FARM[it] === prompt.meaning_zh);
    const texts = input.choose?.choices.map((it) => it.text) ?? input.arrange.tiles;
    const picks = [];
    if (input.choose) picks.push(texts.findIndex((it) => [word, FARM[word]].includes(it) === isRight));
    for (const letter of input.arrange ? word.replace(" ", "") : "")
      picks.push(texts.findIndex((it, index) => it === letter && !picks.includes(index)));
    for (const index of isRight ? picks : picks.reverse()) {
      await this.page.locator(":is(.ask-choices, .ask-letters) button").nth(index).click();
      await this.frames(1);
    }
    await expect(this.page.locator(".ask")).toHaveAttribute("data-verdict", isRight ? "right" : "miss");
    return word;
  }

  /** Picks, and lets the verdict pass. */
  async answer(isRight = true) {
    const word = await this.pick(isRight);
    await this.frames(isRight ? 7 : 26, 100);
    return word;
  }

  /** Plays Blocks until there is a question. */
  async reachQuestion(keys = keysFor) {
    let state = await this.state();
    while (!state.question) state = await this.step(state.piece ? keys(state) : [], 6);
  }

  /** Piles pieces up, and misses each question, until the result shows. */
  async topOut() {
    for (let state = await this.state(); state.phase !== "over"; state = await this.step(["Space"], 6))
      if (state.question) await this.answer(false);
    await this.wait(1000);
  }

  tile = (text: string) => this.page.locator(".word-tile:not(.gone)").getByText(text, { exact: true });

  async tryPair(...texts: string[]) {
    for (const text of texts) {
      await this.tile(text).click();
      await this.frames(1);
    }
  }

  /** Clears pairs of Word Link until the game is over, or this many have gone. */
  async clearPairs(count = Infinity) {
    for (let left = count; left > 0; ) {
      const { board, tiles, held, pairsLeft } = await this.frames(2, 100).then(this.state);
      if (pairsLeft === 0) return;
      if (held) continue;
      await this.tryPair(...findPair(board).map(([row, col]) => tiles[row][col]));
      await expect.poll(async () => (await this.state()).pairsLeft).toBe(pairsLeft - 1);
      left--;
    }
  }
}
