// The packed site inside the binary, and what a player sees when it does not arrive whole.
import { parse } from "acorn";
import { LAN_HOST } from "./support/browser.mjs";
import { BYTES_FOR_ANY_GAME, bytesToPlay } from "./support/bytes.mjs";
import { expect, test } from "./support/fixtures";

// The seed fixes which recordings are fetched ahead.
const WITH_WORDS = "?list=小学&seed=1";

for (const game of ["words", ...["blocks", "link", "garden"].flatMap((it) => [it, it + WITH_WORDS])]) {
  test(`the bytes needed to play /${game} fit the budget`, async ({ page, server }) => {
    expect(await bytesToPlay(page, server + game)).toBeLessThanOrEqual(BYTES_FOR_ANY_GAME);
  });
}

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN", expectsErrors: true });

  test("the largest game fits the budget too", async ({ page, server }) => {
    expect(await bytesToPlay(page, `${server}garden${WITH_WORDS}`)).toBeLessThanOrEqual(BYTES_FOR_ANY_GAME);
  });

  test("a game's page fetches the server's messages before it shows the first", async ({ page }) => {
    await page.addInitScript(() => {
      // The page's patience never runs out, however slow the machine is.
      const later = setTimeout;
      window.setTimeout = (callback, ms) => (ms === 2000 ? 0 : later(callback, ms));
      window.texts = [];
      const watcher = new MutationObserver(() => window.texts.push(document.body?.textContent));
      watcher.observe(document, { childList: true, characterData: true, subtree: true });
    });
    await page.goto("/garden?list=nothing");
    await expect(page.getByText("没有叫“nothing”的词表。")).toBeVisible();
    expect(await page.evaluate(() => window.texts.find((it) => it?.includes("nothing")))).toContain("没有叫");
  });

  test("a refusal whose translation stalls is shown in English meanwhile", async ({ page }) => {
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route("**/assets/messages/**", (route) => released.then(() => route.continue()));
    await page.goto("/garden?list=nothing");
    await expect(page.getByText(/list.*nothing/)).toBeVisible();
    release();
    await expect(page.getByText("没有叫“nothing”的词表。")).toBeVisible();
  });
});

test("decks and pictures come compressed", async ({ request }) => {
  const headers = { "accept-encoding": "gzip" };
  const deck = await request.post("/api/v1/decks", { data: { list: "小学" }, headers });
  const picture = await request.get((await deck.json()).words.find((it) => it.picture).picture, { headers });
  expect([deck, picture].map((it) => it.headers()["content-encoding"])).toEqual(["gzip", "gzip"]);
  expect(await picture.text()).toContain("<svg");
});

test("every file but the page is immutable, and each comes in brotli, gzip or plain", async ({
  page,
  game,
  request,
}) => {
  const files = new Set<string>();
  page.on("request", (it) => it.isNavigationRequest() || it.url().includes("/api/") || files.add(it.url()));
  await game.start();
  await expect.poll(() => [...files].join()).toMatch(/blocks\/sounds/);
  expect([...files].join()).toMatch(/\.wasm/);
  expect([...files].join()).not.toMatch(/lang\/zh/);

  for (const url of [...files, "/blocks"]) {
    const get = (encoding) => request.get(url, { headers: { "accept-encoding": encoding } });
    const plain = await get("identity");
    expect(plain.headers()["content-encoding"]).toBeUndefined();
    expect(plain.headers()["cache-control"]).toBe(files.has(url) ? "public, max-age=31536000, immutable" : "no-cache");
    for (const [accepted, sent] of [
      ["gzip, deflate, br", "br"],
      ["gzip, deflate", "gzip"],
    ]) {
      const packed = await get(accepted);
      expect(packed.headers()).toMatchObject({ "content-encoding": sent, vary: "accept-encoding" });
      expect((await packed.body()).equals(await plain.body())).toBe(true);
    }
    expect(
      (
        await request.get(url, { headers: { "accept-encoding": "identity", "if-none-match": plain.headers().etag } })
      ).status(),
    ).toBe(304);
  }
});

test("a missing file is a 404, and an unknown page offers the way home", async ({ page, game, request }) => {
  for (const path of ["/arcade-0000000000000000.js", "/assets/lang/en.json", "/assets/blocks"]) {
    expect((await request.get(path)).status()).toBe(404);
  }
  await game.open("/no/such/page");
  await page.getByRole("link", { name: "Home" }).click();
  await expect(page.getByRole("heading", { name: "Blocks" })).toBeVisible();
});

test("the page's first scripts, as served, run in browsers too old for the app", async ({ page, game }) => {
  await game.open("/");
  const scripts = await page.locator("script:not([type])").allTextContents();
  expect(scripts).toHaveLength(2);
  for (const script of scripts) expect(() => parse(script, { ecmaVersion: 5 })).not.toThrow();
});

test("it plays over plain HTTP under a host name", async ({ page, game, server }) => {
  await game.open(`http://${LAN_HOST}:${new URL(server).port}/blocks`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByTestId("start").click();
  await game.clearLines(1);
  await expect(page.locator(".stat.lines dd")).toHaveText(/^[1-4]$/);
});

test("the splash shows while the wasm is on its way, and later offers a reload", async ({ page }) => {
  await page.clock.install();
  await page.route("**/*.wasm", () => {});
  await page.goto("/", { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("heading", { name: "Recess 课间" })).toBeVisible();
  await page.clock.fastForward(16_000);
  await expect(page.getByText("This is taking a while")).toBeVisible();
  await expect(page.getByRole("button", { name: "Reload" })).toBeVisible();
});

test.describe("recovery", () => {
  test.use({ expectsErrors: true });

  for (const file of ["**/*.wasm", "**/blocks-*.js", "**/lang/*"]) {
    test(`failing to load ${file} offers a reload that works`, async ({ page }) => {
      await page.route(file, (route) => route.abort());
      await page.goto("/blocks");
      await expect(page.getByText("could not be loaded")).toBeVisible();
      await page.unroute(file);
      await page.getByRole("button", { name: "Reload" }).click();
      await expect(page.getByTestId("start")).toBeVisible();
    });
  }

  test("a panic offers a reload, and the save is still there", async ({ page, game }) => {
    await game.start();
    await game.press("Space", "KeyP");
    await page.evaluate(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await game.button("Mute").click();
    await expect(page.getByText("Something went wrong")).toBeVisible();
    await game.press("Tab", "Enter");
    await page.getByTestId("continue").click();
    expect((await game.state()).pieces).toBe(1);
  });

  test("a browser that is too old is told so in both languages", async ({ page }) => {
    await page.addInitScript("delete window.WebAssembly");
    await page.goto("/");
    await expect(page.getByText(/too old.*太旧/)).toBeVisible();
  });

  test("so is one whose policy has no way to allow wasm, like Chromium before 96", async ({ page }) => {
    await page.route("/", async (route) => {
      const response = await route.fetch();
      const policy = response.headers()["content-security-policy"].replace("'wasm-unsafe-eval'", "");
      const headers = { "content-type": "text/html", "content-security-policy": policy };
      await route.fulfill({ headers, body: await response.body() });
    });
    await page.goto("/");
    await expect(page.getByText(/too old/)).toBeVisible();
  });

  test("the policy stops a script that is not the page's own", async ({ page, game }) => {
    await game.open("/");
    const ran = await page.evaluate(() => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return window.ran;
    });
    expect(ran).toBeUndefined();
  });
});

test("a page deep in the site imports its code by a whole address, which Safari needs", async ({ page, baseURL }) => {
  await page.goto("/words/review");
  await expect(page.locator("html")).toHaveAttribute("data-state", "ready");
  expect(await page.evaluate(() => recessBoot.js)).toMatch(new RegExp(`^${baseURL}words-`));
});

test("every file that can run script has a policy, and styles, data and wasm do without", async ({ request }) => {
  const page = await (await request.get("/")).text();
  const names: Record<string, string> = JSON.parse(page.match(/<script id="assets"[^>]*>(.*?)</)[1]);
  const hasPolicy = {
    "sw.js": true,
    "assets/link/painter.js": true,
    "assets/link/faces.svg": true,
    "assets/link/play.css": false,
    "assets/link/levels.json": false,
    "link_bg.wasm": false,
  };
  for (const [file, expected] of Object.entries(hasPolicy)) {
    const reply = await request.get(`/${names[file] ?? file}`);
    expect([reply.status(), "content-security-policy" in reply.headers()], file).toEqual([200, expected]);
  }
});
