// What Safari 15, Chromium 96 and Firefox 100 lack. None of them runs here, so these tests read the
// built files, or take a feature away from Chromium.
import type { APIRequestContext, Page } from "@playwright/test";
import { parse } from "acorn";
import { featuresMissingIn, newerApisIn } from "./compat/oldest";
import { clearStorage, expect, PHONE } from "./support/fixtures";
import { test } from "./support/hunter";

/** The next test and `link-painter.spec.ts` show that these are called only where the browser has them. */
const OPTIONAL = {
  "school.js": ["exitFullscreen", "requestFullscreen"],
  "link.js": ["transferControlToOffscreen"],
  "room.js": ["transferControlToOffscreen"],
};

/** Downloads every built file whose name has this ending. */
async function built(request: APIRequestContext, ending: string): Promise<[string, Buffer][]> {
  const page = await (await request.get("/")).text();
  const names: Record<string, string> = JSON.parse(page.match(/<script id="assets"[^>]*>(.*?)</)[1]);
  const files = Object.entries(names).filter(([name]) => name.endsWith(ending));
  expect(files.length).toBeGreaterThanOrEqual(6);
  return Promise.all(files.map(async ([name, hashed]) => [name, await (await request.get(`/${hashed}`)).body()]));
}

test("the wasm uses only the features of the oldest browsers", async ({ request }) => {
  for (const [name, wasm] of await built(request, ".wasm")) {
    expect.soft(await featuresMissingIn(wasm), name).toBeUndefined();
  }
});

test("the wasm's glue uses only the syntax and the APIs of the oldest browsers", async ({ request }) => {
  expect(newerApisIn("a.roundRect(); structuredClone(a); a.fillRect()")).toEqual(["roundRect", "structuredClone"]);
  for (const [name, glue] of await built(request, ".js")) {
    expect(() => parse(glue.toString(), { ecmaVersion: 2021, sourceType: "module" }), name).not.toThrow();
    expect.soft(newerApisIn(glue.toString()).sort(), name).toEqual(OPTIONAL[name] ?? []);
  }
});

test("the projector's page offers full screen only where there is one", async ({ page, school }) => {
  await school.open("present?mode=pick");
  await expect(school.button("Full screen")).toBeVisible();
  await page.addInitScript(() => delete Document.prototype.fullscreenEnabled);
  await page.reload();
  await expect(school.button("Pick")).toBeVisible();
  await expect(school.button("Full screen")).toBeHidden();
});

test("the socket opens where the policy's 'self' does not cover sockets", async ({ page, school }) => {
  const origin = new URL(school.url).host;
  await school.enter("player", "healthz");
  const reply = await page.request.get(school.server.url, { headers: { host: origin } });
  const policy = reply.headers()["content-security-policy"];
  // A page obeys all of its policies, so adding a copy without 'self' has the effect of removing 'self'.
  await page.evaluate(
    (content) => {
      document.head.append(
        Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
      );
    },
    policy.match(/connect-src[^;]*/)[0].replace(" 'self'", ""),
  );
  const outcome = await page.evaluate(
    (address) =>
      new Promise((resolve) => {
        const socket = new WebSocket(address);
        socket.onopen = socket.onerror = (event) => resolve(event.type);
      }),
    `ws://${origin}/api/v1/live`,
  );
  expect(outcome).toBe("open");
});

/** Runs in the page: where everything on the stage is, to the nearest pixel. */
function stageLayout(): string[] {
  return [...document.querySelectorAll(".stage *:not(svg *)")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${element.getAttribute("class") ?? element.tagName} ${[x, y, width, height].map(Math.round)}`;
  });
}

async function layoutOf(page: Page, game: string, style: string): Promise<string[]> {
  await clearStorage(page);
  await page.goto(`/${game}?seed=1`);
  await page.addStyleTag({ content: style });
  await page.getByTestId("start").click();
  await page.evaluate(() => window.runFrames(2, 17));
  await page.evaluate(() => {
    for (const figure of document.querySelectorAll(".stat dd")) figure.textContent = "8,888,888";
  });
  return page.evaluate(stageLayout);
}

test.describe("without CSS containment", () => {
  test.use({ ...PHONE, realTime: false, reducedMotion: "reduce" });

  for (const game of ["blocks", "link", "garden"]) {
    test(`${game} lays out the same, even with long figures`, async ({ page }) => {
      for (const [width, height] of [
        [375, 553],
        [667, 320],
      ]) {
        await page.setViewportSize({ width, height });
        const usual = await layoutOf(page, game, ".pop { display: none }");
        expect(usual.length).toBeGreaterThan(20);
        expect(await layoutOf(page, game, ".pop { display: none } * { contain: none !important }")).toEqual(usual);
      }
    });
  }
});
