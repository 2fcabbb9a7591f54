// The site with no server, on a host that knows only files.
import { readFile } from "node:fs/promises";
import { downloadFrom, expect, isInstalled } from "./support/fixtures";
import { FARM, FARM_FILE } from "./support/scholar";
import { PLAY } from "./support/scores";
import { test } from "./support/static-site";

test("every link leads to a page that opens by itself, and none offers what needs a server", async ({ home, site }) => {
  const { page } = home;
  const [waiting, seen] = [["", "words/practice?list=小学", "link?list=小学"], new Set()];
  for (const address of waiting) {
    const route = address.replace(/=[^&]*/g, "");
    if (seen.has(route)) continue;
    seen.add(route);
    expect((await home.open(address)).status(), address).toBe(200);
    await expect(page.locator("main:visible"), address).toBeVisible();
    await expect(page.locator(".status.hop, .failure, .page.lost"), address).toHaveCount(0);
    await expect(page.locator("body"), address).not.toContainText(
      /sign (in|up)|leaderboard|daily|with friends|ranked|an account/i,
      { useInnerText: true },
    );
    const links = await page
      .locator("a[href^=http], a:not([href^=data])")
      .evaluateAll((all) => all.map((it) => it.href));
    waiting.push(...links.map((it) => it.slice(site.url.length)).filter((it) => !it.startsWith("list/#")));
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(["garden?words", "room/bot?game", "words/review", "present?list", "send?list", "progress"]),
  );
  expect(site.log.filter((it) => /^(?!GET)|api\/v1\/(?!audio|pictures)/.test(it))).toEqual([]);
});

test("the three games and a bot play, and plain play fetches no words", async ({ home, site }) => {
  for (const [name, play] of Object.entries(PLAY)) {
    await home.scholar.open(`${name}/index.html`);
    await play(home.page);
    await expect(home.button("Challenge a friend")).toBeVisible();
    await expect(home.page.locator(".fate")).toHaveCount(0);
  }
  await home.scholar.open("blocks");
  await home.page.getByTestId("versus-bot").click();
  await expect(home.page.locator(".mini")).toContainText(["You", "Snail"]);
  await home.scholar.wait(4000);
  expect(await home.scholar.step(["Space"], 1)).toMatchObject({ phase: "playing", pieces: 1 });
  expect(site.log.filter((it) => /standalone|bank/.test(it))).toEqual([]);
});

test("the built-in lists are the server's, with the same meanings, recordings and pictures", async ({
  home,
  school,
}) => {
  await home.open("");
  const { items: lists } = await school.api("GET", "lists?playable=true&limit=200");
  expect((await home.ask("lists")).items.map((it) => [it.name, it.words])).toEqual(
    lists.map((it) => [it.name, it.words]),
  );
  const card = ({ length, author, author_nickname, pending, lists, created_at, ...card }) => card;
  for (const { name } of lists) {
    const path = `words?list=${encodeURIComponent(name)}&limit=200`;
    const [own, servers] = [await home.ask(path), await school.api("GET", path)];
    expect(own.items.map(card), name).toEqual(servers.items.map(card));
  }
});

test("stages rise, and a seed gives the same words on another phone", async ({ home, newHome }) => {
  await home.hunter.start();
  await home.hunter.spell(3);
  await home.open("words");
  await expect(home.page.locator(".next-stage h2")).not.toHaveText("Stage 1");
  const words = [];
  for (const { hunter } of [home, await newHome()]) {
    await hunter.start("words?seed=7");
    words.push(await hunter.look());
  }
  expect(words[0]).toBe(words[1]);
});

test("a pasted list is read as a server reads it, and doubtful lines are shown before it is made", async ({
  home,
  school,
}) => {
  const typed = "Unit 3 单词表\n\n1. apple\n2. kite [kaɪt] n. 风筝\n3. bat 球棒\n4. Get Up\t起床\n5. 12345\n";
  await home.paste("Unit 3", typed);
  await home.sees("Check the notes above");
  await expect(home.page.getByRole("region", { name: "As read" })).toContainText("kite");
  await home.button("Make the list").click();
  await home.isAtList("Unit 3");
  await school.api("POST", "bank/import?list=Unit 3", typed);
  const glosses = ({ items }) =>
    items.map((it) => [it.word, it.phonetic, it.meaning_zh, it.example, it.audio, it.picture]);
  expect(glosses(await home.ask("words?list=Unit 3"))).toEqual(glosses(await school.api("GET", "words?list=Unit 3")));

  await home.paste("unit 3", FARM_FILE);
  await home.isAtList("unit 3 (2)");
  await home.paste("", "你好\n再见");
  await expect(home.page.locator(".failure")).toBeVisible();
  await home.confirm("Delete Unit 3 from this device, with your progress in it?");
  await expect(home.page.locator(".sent .name")).toHaveText(["unit 3 (2)"]);
});

test("a list of one's own plays in every game, feeds My words, and goes on the big screen and on paper", async ({
  home,
}) => {
  const { page, scholar } = home;
  await home.paste("Farm", FARM_FILE);
  await home.isAtList("Farm");
  await scholar.begin("blocks?list=Farm&seed=3");
  await scholar.reachQuestion();
  const missed = await scholar.answer(false);
  await scholar.begin("garden?list=Farm");
  expect((await scholar.state()).words).toMatchObject({ list: "Farm" });
  await home.open("words/review");
  await expect(home.row(missed)).toContainText(FARM[missed]);
  await home.button("Review").click();
  expect(await home.learner.solve()).toMatchObject({ word: missed });

  await home.open("present?list=Farm&mode=quiz");
  await expect(page.locator("main button").nth(4)).toBeVisible();
  await home.open("print?list=Farm&sheet=chat");
  const recording = await downloadFrom(home.button("Save the dictation as an MP3"));
  expect((await readFile(await recording.path())).length).toBeGreaterThan(6 * 8 * 38 * 26);
});

test("progress saved to a file loads on another device, and any other file changes nothing", async ({
  home,
  newHome,
}) => {
  await home.paste("Farm", FARM_FILE);
  await home.isAtList("Farm");
  await home.scholar.begin("link?list=Farm");
  await home.scholar.clearPairs(2);
  await home.open("progress");
  const download = await downloadFrom(home.button("Save to a file"));
  const saved = await readFile(await download.path(), "utf8");

  const other = await newHome();
  await other.paste("Farm", "cat\ndog\nfish");
  await other.isAtList("Farm");
  await other.page.evaluate(() => localStorage.setItem("recess.blocks.records", '{"version":1,"data":{"lines":9}}'));
  await other.open("progress");
  const load = (text: string) =>
    other.page.locator("[type=file]").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(text) });
  const stored = () => other.page.evaluate(() => JSON.stringify(localStorage));
  const before = await stored();
  for (const [text, reason] of [
    [saved.slice(0, -9), "not a whole file"],
    [saved.replace('"version":1', '"version":2'), "newer Recess"],
    [saved.replace("\\nhorse", "\\n<b>"), "not a whole file"],
  ]) {
    await load(text);
    await other.sees(reason);
  }
  await load(JSON.stringify({ ...JSON.parse(saved), documents: { huge: { text: "x".repeat(6e6) } } }));
  await other.button("Load it").click();
  await other.sees("no room");
  expect(JSON.parse(await stored())).toEqual(JSON.parse(before));

  await load(`\ufeff${saved}`);
  await other.button("Load it").click();
  await other.sees("It is loaded");
  expect(await stored()).not.toContain("blocks.records");
  await other.link("Home").click();
  await expect(other.page.locator(".todays-words")).toContainText("Farm");
  await other.link("Continue").click();
  await expect
    .poll(() => other.page.evaluate(() => window.recess?.state().words))
    .toMatchObject({ list: "Farm", right: 2 });
  await other.open("lists");
  await expect(other.page.locator(".sent .name")).toHaveText(["Farm (2)", "Farm"]);
});

test.describe("installed", () => {
  test.use({ serviceWorkers: "allow", expectsErrors: true });

  test("with the host gone, a list is learnt with its recordings and a page that was never opened plays", async ({
    home,
    site,
  }) => {
    const { page } = home;
    await home.paste("Farm", FARM_FILE);
    await home.isAtList("Farm");
    await isInstalled(page);
    const cdp = await page.context().newCDPSession(page);
    const { installabilityErrors } = await cdp.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.map((it) => it.errorId).filter((it) => it !== "in-incognito")).toEqual([]);
    await home.open("lists");
    const topic = (await home.ask("lists?q=Pets")).items[0].name;
    await home.choose("List", topic);
    await home.button("Keep all its recordings").click();
    await home.sees("They are on this device now");
    await cdp.send("Network.clearBrowserCache");
    site.stop();

    await home.hunter.start("words/practice?list=Farm");
    expect(await home.learner.study(7)).toHaveLength(7);
    for (const list of ["Farm", topic]) {
      const sounds = (await home.ask(`words?list=${list}`)).items.flatMap((it) => it.audio?.slice(1) ?? []);
      const areKept = await page.evaluate((all) => Promise.all(all.map(async (it) => (await fetch(it)).ok)), sounds);
      expect(new Set(areKept)).toEqual(new Set([true]));
    }
    await home.scholar.begin("link?list=GRE");
    expect((await home.scholar.state()).pairsLeft).toBeGreaterThan(0);
  });
});
