// Behind nginx, under a sub-path.
import { expect } from "./support/fixtures";
import { test as base } from "./support/hunter";
import { startProxied } from "./support/nginx";
import { PASSWORD } from "./support/school";
import { Device, PLAY } from "./support/scores";

const test = base.extend({
  own: async ({ template }, use) => {
    const server = await startProxied(template);
    await use(server);
    await server.stop();
  },
});

test("a battle is played through it", async ({ school, hunter, phone }) => {
  await school.enter("player", "words/battle", "jun");
  await phone.school.enter("player", "words/battle", "mei");
  for (const it of [hunter, phone]) await it.school.button("Find an opponent").click();
  await Promise.all([hunter.race(10), phone.race(10, "q")]);
  await school.sees("+30 XP");
  await phone.school.sees("You lost");
});

test("each game is ranked through it, and every link stays below its path", async ({ page, school, own }) => {
  await school.enter("player", "", "ann");
  const device = new Device(page, own);
  for (const [name, play] of Object.entries(PLAY)) {
    await page.locator(`a[href$=${name}]`).first().click();
    await expect.poll(() => device.stored("seeds")).toContain('"seed"');
    await play(page);
    await device.sendAll();
    await expect(page.locator(".fate")).toContainText("Your best is no. 1");
    await school.link("Leaderboard").click();
    await page.getByRole("link", { name: /Replay$/ }).click();
    await expect(page.getByRole("slider")).toBeVisible();
    expect(page.url()).toContain(school.url + name);
    await page.goto(school.url.slice(0, -1));
  }
  expect(await page.context().cookies()).toMatchObject([{ path: "/recess/" }, { path: "/recess/" }]);
});

test("the first admin is made, imports a large file and projects the public address", async ({ page, school, own }) => {
  expect(own.setupLink).toContain(`${school.url}admin/setup#`);
  await page.goto(own.setupLink);
  await school.fill({ Username: "teacher", Nickname: "Teacher", Password: PASSWORD, "Type it again": PASSWORD });
  await school.button("Become the admin").click();
  await school.link("Manage").click();
  await expect(school.link("Backup")).toBeVisible();
  expect(await school.api("POST", "bank/import", `["quokka"]${" ".repeat(19_000_000)}`)).toMatchObject({ added: 1 });

  await school.link("Join").click();
  await expect(page.locator(".address")).toHaveText(school.url.slice("http://".length, -1));
  await expect(page.locator(".poster img")).toHaveAttribute("src", new RegExp(encodeURIComponent(school.url)));
  await school.open("api/v1/docs");
  await school.sees("Download a backup");
});

test.describe("installed", () => {
  test.use({ serviceWorkers: "allow", expectsErrors: true });

  test("it plays below its path while the proxy has no server behind it", async ({ page, own }) => {
    await page.goto(own.url);
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL)).toBe(`${own.url}sw.js`);
    await own.crash();
    await page.goto(`${own.url}blocks`);
    await PLAY.blocks(page);
  });
});
