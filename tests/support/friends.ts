import { expect, Game, PHONE, slowTaps, watchErrors } from "./fixtures";
import { test as base, School } from "./school";

/** What the browser itself logs while a test has cut the network or killed a server. */
const SERVER_AWAY = /^WebSocket connection to .* failed|^Failed to load resource: .*(net::ERR_|status of 50[23])/;

/** Someone in a room, on a phone whose clock runs. */
class Friend extends School {
  game = new Game(this.page);
  state = () => this.page.evaluate(() => window.recess?.state() ?? {});
  reaches = (phase: string) => expect.poll(async () => (await this.state()).phase).toBe(phase);

  async join(address: string, name: string) {
    await this.page.goto(address);
    await this.fill({ "Your name": name });
    await this.button("Join").click();
    await this.sees(`You're in, ${name}!`);
  }

  /** No faster than the server allows. */
  async drop(keys: string[]) {
    await this.game.press(...keys);
    await this.page.waitForTimeout(200);
  }

  async topOut() {
    while ((await this.state()).phase === "playing") await this.drop(["Space"]);
  }
}

export const test = base.extend<{ friends: Friend[] }>({
  friends: async ({ browser, own }, use) => {
    const contexts = await Promise.all([1, 2].map(() => browser.newContext(PHONE)));
    const errors = contexts.map((it) => watchErrors(it, SERVER_AWAY));
    for (const context of contexts) await context.addInitScript(slowTaps);
    await use(await Promise.all(contexts.map(async (it) => new Friend(own, await it.newPage()))));
    await Promise.all(contexts.map((it) => it.close()));
    expect(errors.flat()).toEqual([]);
  },
});
