// The installed app: with the server gone, and from one release to the next.
import { isInstalled } from "./support/fixtures";
import { startReleases } from "./support/releases";
import { expect, PLAY, test } from "./support/scores";

test.use({ serviceWorkers: "allow", expectsErrors: true });

const keptFiles = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return all.map((requests) => requests.map((it) => new URL(it.url).pathname));
  });

test("after one visit three games play with the server gone, and their runs arrive once it is back", async ({
  page,
  device,
  own,
}) => {
  await device.signUp("ann");
  await device.visit("/");
  await isInstalled(page);
  const cdp = await page.context().newCDPSession(page);
  const { installabilityErrors } = await cdp.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map((it) => it.errorId).filter((it) => it !== "in-incognito")).toEqual([]);
  await cdp.send("Network.clearBrowserCache");
  await own.crash();

  for (const [name, play] of Object.entries(PLAY)) {
    await device.open(`/${name}`);
    await play(page);
    await expect(page.locator(".fate")).toContainText("to be sent later");
  }
  await device.open("/blocks");
  await page.getByTestId("versus-bot").click();
  await expect(page.locator(".mini")).toContainText(["You", "Snail"]);
  await device.wait(4000);
  expect(await device.step(["Space"], 1)).toMatchObject({ phase: "playing", pieces: 1 });
  await page.goto("/words");
  await expect(page.getByText("WordHunter needs a connection")).toBeVisible();

  await own.restart();
  await device.visit("/");
  await device.sendAll();
  expect(await device.runsOf("ann")).toMatchObject(
    Object.keys(PLAY)
      .sort()
      .map((game) => ({ game, ranked: false })),
  );
  expect((await keptFiles(page)).flat().filter((it) => it.startsWith("/api"))).toEqual([]);
});

test.describe("a new release", () => {
  const releasing = test.extend({
    releases: async ({ own }, use) => {
      const releases = await startReleases(own.url);
      await use(releases);
      releases.stop();
    },
    baseURL: ({ releases }, use) => use(releases.url),
  });

  releasing(
    "leaves a game alone, is picked up by the next page, and then replaces the old one",
    async ({ page, device, releases }) => {
      await device.open("/blocks");
      await isInstalled(page);
      await page.getByTestId("start").click();
      await device.press("Space");
      releases.number = 2;
      await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
      await expect
        .poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
        .toBe(true);

      // The old page still gets a file of its own release that it had not needed yet.
      await device.configure({ language: "zh" });
      await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
      await device.configure({ language: "en" });
      await expect(page.locator("html")).toHaveAttribute("lang", "en");
      await device.press("Space");
      expect(await device.state()).toMatchObject({ phase: "playing", pieces: 2 });

      const files = [];
      page.on("request", (it) => files.push(...(it.url().match(/-[0-9a-f]{16}\d\./) ?? [])));
      await device.open("/");
      await expect(page.locator(".tagline")).toHaveText("Release 2");

      await expect(async () => {
        await page.goto("about:blank");
        await device.open("/");
        expect(await keptFiles(page)).toHaveLength(1);
      }).toPass();
      releases.isUp = false;
      await device.open("/");
      await expect(page.locator(".tagline")).toHaveText("Release 2");
      await page.getByRole("link", { name: "Continue" }).click();
      await expect.poll(() => page.evaluate(() => window.recess?.state().pieces)).toBe(2);
      expect(new Set(files.map((it) => it.at(-2)))).toEqual(new Set(["2"]));
    },
  );
});
