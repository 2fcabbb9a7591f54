/** In brotli. */
export const BYTES_FOR_ANY_GAME = 300_000;

/**
 * Opens and starts a game, and adds up the bodies of all that it fetches, sounds included.
 * @param {import("@playwright/test").Page} page one with an empty cache
 * @param {string} url
 * @returns {Promise<number>}
 */
export async function bytesToPlay(page, url) {
  /** @type {import("@playwright/test").Response[]} */
  const responses = [];
  page.on("response", (response) => responses.push(response));
  const sounds = page.waitForResponse(new RegExp(`${new URL(url).pathname}/sounds`));
  await page.goto(url);
  await page.getByTestId("start").click();
  await sounds;
  // A headless browser asks for no icon, though a player's does.
  await page.evaluate("fetch(document.querySelector('link[rel=icon]').href).then((it) => it.text())");
  let total = 0;
  for (const response of responses) {
    const headers = await response.allHeaders();
    const isFile = !response.url().includes("/api/");
    if (isFile && headers["content-encoding"] !== "br") throw new Error(`${response.url()} is not in brotli`);
    total += Number(headers["content-length"] ?? (await response.request().sizes()).responseBodySize);
  }
  return total;
}
