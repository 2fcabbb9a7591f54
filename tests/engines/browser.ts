// Firefox and WebKit as a distribution ships them. Playwright drives only its own builds, so these go by WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { Builder, By, Origin, type WebDriver } from "selenium-webdriver";
import { freePort } from "../support/nginx";
import { type Server, startServer } from "../support/server.mjs";

/** With no proxy that works, Firefox calls nothing but the server. */
const OFFLINE = { proxyType: "manual", httpProxy: "127.0.0.1:9", sslProxy: "127.0.0.1:9" };

const ENGINES = {
  firefox: { driver: ["geckodriver", "--host=127.0.0.1"], capabilities: { browserName: "firefox", proxy: OFFLINE } },
  webkit: { driver: ["WebKitWebDriver", "--host=127.0.0.1"], capabilities: { browserName: "MiniBrowser" } },
};

/** A player at a real keyboard and mouse, in real time. */
export class Player {
  constructor(
    readonly driver: WebDriver,
    readonly server: Server,
  ) {}

  read = (expression: string) => this.driver.executeScript(`return ${expression}`);
  state = async () => JSON.parse(await this.read("JSON.stringify(recess.state())"));
  reaches = (phase: string) => expect.poll(async () => (await this.state()).phase).toBe(phase);
  sees = (text: string) => expect.poll(() => this.read("document.body.innerText")).toContain(text);
  type = (...keys: string[]) =>
    this.driver
      .actions()
      .sendKeys(...keys)
      .perform();

  async open(path: string) {
    await this.driver.get(this.server.url + path);
    await expect.poll(() => this.read("document.documentElement.dataset.state")).toBe("ready");
    await this.driver.executeScript(`window.errors = [];
      addEventListener("error", (it) => errors.push(it.message));
      addEventListener("unhandledrejection", (it) => errors.push(String(it.reason)));
      addEventListener("securitypolicyviolation", (it) => errors.push(it.violatedDirective));`);
  }

  /** WebDriver does not wait for an element that is there but cannot yet be pressed. */
  async click(selector: string) {
    await expect(() => this.driver.findElement(By.css(selector)).click()).toPass({ timeout: 20_000 });
  }

  clickAt([x, y]: [number, number]) {
    const move = { x: Math.round(x), y: Math.round(y), origin: Origin.VIEWPORT, duration: 0 };
    return this.driver.actions().move(move).press().release().perform();
  }

  /** Checks that something has been painted on a canvas. */
  async seesInkOn(selector: string) {
    // From a copy, since a canvas that a worker paints has no context here.
    const pixels = `(() => {
      const copy = document.createElement("canvas").getContext("2d");
      copy.drawImage(document.querySelector("${selector}"), 0, 0, 300, 150);
      return copy.getImageData(0, 0, 300, 150).data;
    })()`;
    await expect.poll(() => this.read(`${pixels}.some(Boolean)`)).toBe(true);
    if (process.env.SHOTS) {
      const { project, title } = base.info();
      const file = `${process.env.SHOTS}/${project.name}-${title.split(" ").slice(0, 2).join("-")}.png`;
      await writeFile(file, await this.driver.takeScreenshot(), "base64");
    }
  }
}

export const test = base.extend<{ player: Player }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  player: async ({}, use, { project }) => {
    const [
      {
        driver: [program, host],
        capabilities,
      },
      port,
    ] = [ENGINES[project.name], await freePort()];
    const [server, child] = [await startServer(), spawn(program, [host, `--port=${port}`], { stdio: "ignore" })];
    try {
      await expect(async () => void (await fetch(`http://127.0.0.1:${port}/status`))).toPass();
      const driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1200, height: 900 });
      const player = new Player(driver, server);
      await use(player);
      const errors = await player.read("window.errors").finally(() => driver.quit());
      expect(errors).toEqual([]);
    } finally {
      await Promise.all([once(child, "exit"), child.kill(), server.stop()]);
    }
  },
});
