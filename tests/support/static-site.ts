import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { prepareZXingModule, readBarcodes } from "zxing-wasm/reader";
import { expect, PHONE, slowTaps, stopTime } from "./fixtures";
import { test as base, Hunter } from "./hunter";
import { Learner } from "./learner";
import { Scholar } from "./scholar";
import { School } from "./school";
import { binary } from "./server.mjs";
import { hostFolder } from "./static-host.mjs";

/** It ends as one of the site's own routes does, which must not confuse the search for its root. */
const PATH = "/class-3/words/";

class LearnerWithNoServer extends Learner {
  round() {
    return this.page.evaluate(async () => {
      const { previous } = JSON.parse(localStorage["recess.words.round"]).data;
      return (await recessDevice.fetch(`api/v1/attempts/${previous}`, { method: "GET" })).json();
    });
  }
}

/** Someone on a phone, who can reach the static site and nothing else. */
export class Home extends School {
  hunter = new Hunter(this);
  learner = new LearnerWithNoServer(this.hunter);
  scholar = new Scholar(this.page);

  /** Asks the API that runs in the page. */
  ask(path: string) {
    return this.page.evaluate(async (it) => (await recessDevice.fetch(`api/v1/${it}`, { method: "GET" })).json(), path);
  }

  async paste(name: string, words: string) {
    await this.open("lists");
    await this.fill({ "Its name": name, Words: words });
    await this.button("Make the list").click();
  }

  /** Presses the button that copies a link, and gives the link. */
  async copyLink() {
    const button = this.page.locator("button:has([href='#i-copy'])");
    await expect(button).toBeVisible();
    await this.page.evaluate(() =>
      addEventListener("copy", () => Object.assign(window, { copied: document.activeElement.value })),
    );
    await button.click();
    return (await this.page.waitForFunction(() => window.copied, null, { polling: 50 })).jsonValue();
  }

  isAtList = (name: string) => expect(this.page.locator(".list-name .name")).toHaveText(name);
}

/** A fragment of version 1, as the docs describe it. */
export function fragment(text: string) {
  const bits = [...deflateSync(text)].map((it) => it.toString(2).padStart(8, "0")).join("");
  return `1${bits.replace(/.{1,5}/g, (it) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(it.padEnd(5, "0"), 2)])}`;
}

// Left to itself, the library would fetch its wasm from a CDN.
prepareZXingModule({
  overrides: { wasmBinary: readFileSync("node_modules/zxing-wasm/dist/reader/zxing_reader.wasm") },
});

/** Reads the QR code in an image, as if it were photographed this many pixels wide and saved as a JPEG. */
export async function scan(image: Locator, width?: number) {
  const photo = await image.evaluate(async (it: HTMLImageElement, wanted) => {
    await it.decode();
    const canvas = document.createElement("canvas");
    canvas.width = wanted ?? it.naturalWidth;
    canvas.height = (canvas.width * it.naturalHeight) / it.naturalWidth;
    canvas.getContext("2d").drawImage(it, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/jpeg", 0.6).split(",")[1];
  }, width);
  return (await readBarcodes(Buffer.from(photo, "base64"), { formats: ["QRCode"] }))[0]?.text;
}

/** Runs in the page. It notes each text that is drawn on a canvas. */
function noteWriting() {
  const write = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    this.canvas.written = [...(this.canvas.written ?? []), text];
    window.lastWritten = this.canvas.written;
    write.call(this, text, ...place);
  };
}

/** The texts on the picture that was drawn last. */
export const writing = (page: Page) => page.evaluate(() => window.lastWritten?.join("|"));

export const test = base.extend<
  { site: Awaited<ReturnType<typeof hostFolder>>; newHome: (options?) => Promise<Home>; home: Home },
  { siteFolder: string }
>({
  siteFolder: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "recess-site-"));
      execFileSync(binary, ["site", folder]);
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  site: async ({ siteFolder }, use) => {
    const site = await hostFolder(siteFolder, PATH);
    await use(site);
    site.stop();
  },
  // Every test also shows that the page logs no error, and asks for nothing outside the site.
  newHome: async ({ browser, own, site, serviceWorkers, expectsErrors }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (options) => {
      const context = await browser.newContext({
        ...PHONE,
        baseURL: site.url,
        serviceWorkers,
        ...options,
      });
      contexts.push(context);
      for (const script of [stopTime, slowTaps, noteWriting]) await context.addInitScript(script);
      context.on("weberror", (it) => errors.push(it.error().message));
      context.on("console", (it) => it.type() === "error" && !expectsErrors && errors.push(it.text()));
      await context.route(
        (url) => !url.href.startsWith(site.url),
        (route) => route.abort().finally(() => errors.push(route.request().url())),
      );
      return Object.assign(new Home(own, await context.newPage()), { url: site.url });
    });
    await Promise.all(contexts.map((it) => it.close()));
    expect(errors).toEqual([]);
  },
  home: async ({ newHome }, use) => use(await newHome()),
});
