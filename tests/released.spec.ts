// What each release stored must open, whole, in every later one.
// `RECORD=1 ./x test released` adds this release's folder to `tests/released`. None is ever rewritten.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { setUpClass } from "./support/classroom";
import { expect, isInstalled } from "./support/fixtures";
import { FIRST_CARD, Gardener } from "./support/gardener";
import { test } from "./support/hunter";
import { Linker } from "./support/linker";
import { Scholar } from "./support/scholar";
import { Device, PLAY } from "./support/scores";
import { binary, startServer } from "./support/server.mjs";

const FOLDER = "tests/released";
const GAMES = Object.keys(PLAY);
/** Between them they read every table that does not expire. */
const QUESTIONS = [
  "me/export",
  "settings",
  "users?sort=xp",
  "users/mei/stats",
  "users/mei/battles",
  "lists",
  "lists/Unit 1/misses",
  "words?list=Unit 1",
  "classes/1",
  "assignments/1/report",
  "words?limit=3&offset=5000",
  ...GAMES.map((game) => `leaderboards/${game}?period=all`),
];

/** The fields of those answers that change as the days go by. */
const PASSING = ["today", "days_left", "closed", "late", "matches", "progress", "streak"];

/** Resumes a game's save, and gives its state and what its start screen said. */
async function resume(device: Device, game: string) {
  await device.open(`/${game}`);
  // The numbers of the map's levels could be taken for records.
  await device.page.evaluate(() => document.querySelector(".garden-map")?.replaceChildren());
  const menu = (await device.page.locator("main").innerText()).match(/\d[\d,:.]*\d/g);
  await device.button("Continue").first().click();
  await expect
    .poll(() =>
      device
        .frames(1, 0)
        .then(device.state)
        .then((it) => it.tick),
    )
    .toBeGreaterThan(0);
  const { tick, score, board, plants, zombies } = await device.state();
  return { menu, state: JSON.parse(JSON.stringify({ tick, score, board, plants, zombies })) };
}

for (const release of existsSync(FOLDER) ? readdirSync(FOLDER) : []) {
  test(`the database and the browser's saves of ${release} open whole`, async ({ page, school, own }) => {
    const kept = JSON.parse(readFileSync(join(FOLDER, release, "kept.json"), "utf8"));
    await own.crash();
    writeFileSync(join(own.data, "old.db"), gunzipSync(readFileSync(join(FOLDER, release, "recess.db.gz"))));
    own.run("restore", join(own.data, "old.db"));
    await own.restart();
    // That release showed every name, and its answers were recorded so.
    for (const { username } of release === "0.1.0" ? kept.answers["users?sort=xp"].items : []) {
      await school.api("PATCH", `users/${username}`, { listed: true }, kept.tokens.admin);
    }
    // The built-in words and lists have grown since, and their glosses are new, so each is looked up alone.
    const { lists, "words?limit=3&offset=5000": builtIn, ...answers } = kept.answers;
    for (const list of lists.items) answers[`lists/${list.name}`] = list;
    for (const { word, lists, created_at } of builtIn.items) {
      answers[`words/${word}`] = { word, created_at, lists: expect.arrayContaining(lists) };
    }
    for (const word of answers["words?list=Unit 1"].items) word.lists = expect.arrayContaining(word.lists);
    for (const [question, answer] of Object.entries(answers)) {
      const token = question.startsWith("me") ? kept.tokens.mei : kept.tokens.admin;
      expect(await school.api("GET", question, undefined, token), question).toMatchObject(answer);
    }

    const device = new Device(page);
    await device.signIn("mei");
    await page.goto("/healthz");
    await page.evaluate((it) => Object.assign(localStorage, it) && null, kept.browser);
    for (const game of Object.keys(kept.games)) {
      const { menu, state } = await resume(device, game);
      expect(state).toEqual(kept.games[game].state);
      // That release's start screen of Garden ended with six figures about plants, which are no records.
      const records = kept.games[game].menu.slice(0, release === "0.1.0" && game === "garden" ? -6 : undefined);
      expect(menu).toEqual(expect.arrayContaining(records));
    }
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await device.sendAll();
    expect(await device.runsOf("mei")).toHaveLength(GAMES.length + 1);
  });
}

// `RECESS_RELEASED` is the path of the last release's binary.
if (process.env.RECESS_RELEASED) {
  test.describe("the last release, installed in a browser", () => {
    test.use({ serviceWorkers: "allow", expectsErrors: true });
    const upgrading = test.extend({
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
      own: async ({}, use) => {
        const server = await startServer({ program: process.env.RECESS_RELEASED });
        await use(server);
        await server.stop();
      },
    });

    upgrading(
      "gives way to this one, which keeps its sign-in and its save, and plays offline",
      async ({ page, own }) => {
        const [device, caches] = [new Device(page), () => page.evaluate(() => window.caches.keys())];
        await device.signUp("mei");
        await device.visit("/blocks");
        await isInstalled(page);
        await page.getByTestId("start").click();
        await device.wait(2000);
        await device.press("Space", "Space", "Escape");
        const [{ board }, [old]] = [await device.state(), await caches()];

        await own.crash();
        await own.restart(binary);
        await expect(async () => {
          await page.goto("about:blank");
          await device.open("/");
          await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
          expect(await caches()).toEqual([expect.not.stringContaining(old)]);
        }).toPass();
        expect(await device.api("me")).toMatchObject({ username: "mei" });
        await own.crash();
        expect((await resume(device, "blocks")).state.board).toEqual(board);
        await device.open("/garden");
        await expect(page.locator(".garden-map")).toBeVisible();
      },
    );
  });
}

if (process.env.RECORD) {
  test("record what this release stores", async ({ page, school, own, hunter, phone }) => {
    test.setTimeout(400_000);
    const folder = join(FOLDER, readFileSync("Cargo.toml", "utf8").match(/^version = "(.*)"/m)[1]);
    expect(existsSync(folder), "this release has been recorded").toBe(false);
    const device = new Device(page);
    const teacher = await school.add("王老师", "setter");
    await school.api("POST", "bank/import?list=Unit 1", "quokka,/ˈkwɒkə/,短尾矮袋鼠\nice cream,,冰淇淋", teacher);
    await school.api("PATCH", "settings", { approval: true });
    await school.api("PATCH", "users/王老师", { approved: true });
    await device.signUp("mei");
    const post = async (path, data) => (await page.request.post(`/api/v1/${path}`, { data })).json();
    const tokens = { mei: (await post("tokens", { name: "kept" })).token, admin: own.run("token", "create", "kept") };
    const { id } = await post("attempts", { list: "Unit 1" });
    await post(`attempts/${id}/answers`, { index: 0, text: "wrong" });
    const { id: classId, work } = await setUpClass(school);
    await school.api("POST", `classes/${classId}/pupils`, { usernames: ["mei"] });
    const homework = await post("attempts", { homework: work, way: "flash" });
    await post(`attempts/${homework.id}/answers`, { index: 0, text: homework.card.word });
    await post("dailies/blocks", { nonce: "kept" });

    await phone.school.enter("player", "words/battle", "jun");
    await page.goto("/words/battle");
    for (const it of [hunter, phone]) await it.school.button("Find an opponent").click();
    await Promise.all([hunter.race(10), phone.race(10, "q")]);
    await school.sees("+30 XP");

    for (const [game, play] of Object.entries(PLAY)) {
      await device.visit(`/${game}`);
      await play(page);
      await device.sendAll();
    }
    await device.visit("/blocks");
    await device.configure({ theme: "dark" });
    // This one stays in the outbox.
    await page.route("**/api/v1/runs", (route) => route.fulfill({ status: 429, json: {} }));
    await PLAY.blocks(page);
    const begin = {
      blocks: () => device.press("ArrowLeft", "Space", "ArrowUp", "Space"),
      link: async (link = new Linker(page)) => link.enter(...(await link.pair())),
      "link?list=Farm": () => new Scholar(page).clearPairs(2),
      garden: async (garden = new Gardener(page)) => {
        await garden.press("KeyN");
        await garden.frames(1, 0);
        await garden.use(FIRST_CARD, [620, 180]);
        await garden.skip(15);
      },
    };
    const games = {};
    for (const game of Object.keys(begin)) {
      await device.visit(`/${game}`);
      await page.getByTestId("start").click();
      await device.wait(2000);
      await begin[game]();
      await device.press("Escape");
    }
    for (const game of Object.keys(begin)) games[game] = await resume(device, game);

    await page.goto("/healthz");
    const browser = await page.evaluate(() => ({ ...localStorage }));
    const ask = async (it) => [
      it,
      await school.api("GET", it, undefined, tokens[it.startsWith("me") ? "mei" : "admin"]),
    ];
    const answers = Object.fromEntries(await Promise.all(QUESTIONS.map(ask)));
    expect(Object.values(answers).map((it) => it.status)).toEqual(QUESTIONS.map(() => 200));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "recess.db.gz"), gzipSync(readFileSync(own.run("backup", own.data)), { level: 9 }));
    const lasting = (key, value) => (PASSING.includes(key) ? undefined : value);
    writeFileSync(join(folder, "kept.json"), `${JSON.stringify({ tokens, browser, games, answers }, lasting, 1)}\n`);
  });
}
