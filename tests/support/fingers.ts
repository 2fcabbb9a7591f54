import type { CDPSession, Page } from "@playwright/test";

/** Real touch events, stamped with their own times so that a busy machine cannot slow a flick. */
export class Fingers {
  private time = Date.now() / 1000;
  private points = new Map<number, { x: number; y: number }>();

  private constructor(private cdp: CDPSession) {}

  static async on(page: Page) {
    return new Fingers(await page.context().newCDPSession(page));
  }

  private async send(type, ids: number[], ms: number) {
    this.time += ms / 1000;
    const touchPoints = ids.map((id) => ({ id, ...this.points.get(id) }));
    await this.cdp.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: this.time });
  }

  async down(x: number, y: number, id = 0) {
    this.points.set(id, { x, y });
    await this.send("touchStart", [...this.points.keys()], 40);
  }

  async move(right: number, down: number, ms: number, id = 0) {
    const steps = 4;
    for (let step = 0; step < steps; step++) {
      const { x, y } = this.points.get(id);
      this.points.set(id, { x: x + right / steps, y: y + down / steps });
      await this.send("touchMove", [...this.points.keys()], ms / steps);
    }
  }

  async up(afterMs = 5, id = 0) {
    await this.send("touchEnd", [id], afterMs);
    this.points.delete(id);
  }

  async swipe(right: number, down: number, ms: number) {
    await this.down(195, 400);
    await this.move(right, down, ms);
    await this.up();
  }

  /** Leaves the screen alone for a while. */
  rest(ms: number) {
    this.time += ms / 1000;
  }

  async tap(x = 195, y = 400) {
    await this.down(x, y);
    await this.up(40);
  }

  flickDown = () => this.swipe(0, 100, 60);
}
