import { expect, PHONE, slowTaps, stopTime, watchErrors } from "./fixtures";
import { test as base, School } from "./school";

/** Someone playing WordHunter, on a page whose clock moves only when told to. */
export class Hunter {
  constructor(readonly school: School) {}

  get page() {
    return this.school.page;
  }

  get input() {
    return this.page.getByRole("textbox", { name: "Your answer" });
  }

  state = () => this.page.evaluate(() => recess.state());
  reaches = (step: string) => expect(this.page.locator(".hunt")).toHaveAttribute("data-step", step);
  wait = (ms: number) => this.page.evaluate((it) => window.runFrames(Math.round(it / 10) + 1, 10), ms);

  async start(path = "words") {
    await this.school.open(path);
    await this.page.getByTestId("start").click();
  }

  /** Reads the word, and waits for it to vanish. */
  async look(): Promise<string> {
    await this.reaches("showing");
    const { word } = await this.state();
    await this.page.evaluate(() => window.runFrames(17, 250));
    await this.reaches("typing");
    return word;
  }

  async answer(text: string, verdict: "right" | "missed") {
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.reaches(verdict);
  }

  async goOn() {
    await this.wait(700);
    await this.page.keyboard.press("Enter");
  }

  /** Gets this many words right, and goes on after each. */
  async spell(count: number) {
    for (let done = 0; done < count; done++) {
      await this.answer(await this.look(), "right");
      await this.goOn();
    }
  }

  /** Answers this many words of a battle or a room. A `typo` is added to each, to make it wrong. */
  async race(count: number, typo = "") {
    for (let done = 0; done < count; done++) {
      await this.page.keyboard.insertText((await this.look()) + typo);
      await this.page.keyboard.press("Enter");
      await expect(this.page.locator(".hunt")).not.toHaveAttribute("data-step", /typing|checking/);
    }
  }

  /** How many of the board's pixels are of exactly this colour. */
  ink(color: string) {
    return this.page.locator("canvas.chalk").evaluate((canvas, hex) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const wanted = Number(`0xff${hex.match(/\w\w/g).reverse().join("")}`);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
    }, color);
  }
}

export const test = base.extend<{ hunter: Hunter; phone: Hunter }>({
  realTime: false,
  hunter: ({ school }, use) => use(new Hunter(school)),
  /** The test's own page is a desktop. This is a phone beside it. */
  phone: async ({ browser, own, expectsErrors }, use) => {
    const context = await browser.newContext({ ...PHONE, locale: "en-US" });
    const errors = watchErrors(context);
    await context.addInitScript(stopTime);
    await context.addInitScript(slowTaps);
    await use(new Hunter(new School(own, await context.newPage())));
    await context.close();
    if (!expectsErrors) expect(errors).toEqual([]);
  },
});
