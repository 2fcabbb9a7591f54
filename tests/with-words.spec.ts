// Blocks, Link and Garden, played with a list of words.
import { expect, isInstalled, PHONE } from "./support/fixtures";
import { test as base } from "./support/friends";
import { FIRST_CARD, Gardener } from "./support/gardener";
import { FARM, FARM_FILE, Scholar } from "./support/scholar";
import { Device } from "./support/scores";

const test = base.extend<{ scholar: Scholar; device: Device }>({
  realTime: false,
  scholar: async ({ page, school }, use) => {
    await school.api("POST", "bank/import?list=Farm", FARM_FILE);
    await use(new Scholar(page));
  },
  device: ({ page, own }, use) => use(new Device(page, own)),
});

test.use({ viewport: { width: 360, height: 640 } });

test("a guest goes from a list's page to Word Link in two taps, and their misses reach My words", async ({
  page,
  scholar,
  school,
}) => {
  await scholar.open("/blocks");
  await page.getByTestId("with-words").click();
  await expect(school.button("Primary school")).toBeVisible();
  await expect(school.button(/^My review words/)).toBeHidden();

  await scholar.open("/words/practice?list=Farm");
  await school.link("Link").click();
  await page.getByTestId("start").click();
  await scholar.settle();
  await scholar.tryPair("horse", "绵羊");
  await expect(page.locator(".word-news")).toHaveText("horse 马");
  await expect(page.locator(".word-tile.gloss.shown")).toHaveText("马");
  expect((await scholar.state()).words).toEqual({ list: "Farm", asked: 1, right: 0 });

  await scholar.clearPairs();
  await scholar.wait(1500);
  await expect(page.locator(".missed-words li")).toHaveText([/^horse马Put right/]);
  await expect(page.locator(".learnt-words")).toContainText("tractor");
  const mine = JSON.parse(await scholar.stored("words.mine")).data;
  expect(Object.keys(mine.words)).toHaveLength(6);

  await scholar.open("/blocks");
  await page.getByTestId("with-words").click();
  await school.button(/^My review words/).click();
  await expect(page.locator(".deck-words li")).toHaveCount(6);
});

test("Word Link draws a new path for the pair that follows a miss", async ({ page, scholar }) => {
  await scholar.begin("/link?list=Farm");
  await scholar.clearPairs(1);
  await scholar.frames(2, 100);
  const path = await page.locator(".word-path").elementHandle();
  const [one, other] = await page.locator(".word-tile.spelling:not(.gone)").allTextContents();
  expect(one).not.toBe(other);
  await scholar.tryPair(one, FARM[other]);
  await scholar.clearPairs(1);
  await scholar.frames(2, 100);
  expect(await path.evaluate((it) => it.isConnected)).toBe(false);
});

test("a sound that cannot play is written on its tile, which can then complete a pair", async ({
  page,
  scholar,
  school,
}) => {
  await page.addInitScript("delete window.speechSynthesis");
  await page.route("**/api/v1/audio/*", (route) => route.fulfill({ status: 404 }));
  await scholar.open("/link?list=Farm");
  await page.getByRole("switch").last().click();
  await school.button("Play").click();
  await scholar.settle();
  const tile = await page.locator(".word-tile.heard").first().elementHandle();
  await tile.click();
  await expect.poll(() => scholar.frames(1).then(() => tile.getAttribute("class"))).toMatch(/gloss.*picked/);
  const meaning = await tile.textContent();
  await tile.click();
  await scholar.frames(1);
  await expect.poll(() => tile.getAttribute("aria-pressed")).toBe("false");
  const wrongWord = Object.keys(FARM).find((it) => FARM[it] !== meaning);
  await scholar.tryPair(wrongWord, meaning);
  expect((await scholar.state()).words).toMatchObject({ asked: 1, right: 0 });
});

test("long words and phrases are whole and legible on a narrow phone", async ({ page, scholar, school }) => {
  const words = [
    "internationalization,国际化",
    "look forward to doing,盼望做某事",
    "responsibility,责任",
    "What's the matter with you?,你怎么了？",
  ];
  await school.api("POST", "bank/import?list=Long", words.join("\n"));
  await scholar.begin("/link?list=Long");
  const tiles = await page.locator(".word-tile").evaluateAll((all) =>
    all.map((tile) => {
      const [text, size] = [tile.querySelector("span"), Number.parseFloat(tile.style.fontSize)];
      return {
        text: text.textContent,
        size,
        lines: Math.round(text.offsetHeight / size / 1.15),
        fits: text.offsetHeight <= tile.offsetHeight,
      };
    }),
  );
  expect(tiles).toHaveLength(8);
  expect(tiles.filter((it) => it.size < 13 || !it.fits || (/^\w+$/.test(it.text) && it.lines > 1))).toEqual([]);
});

test("Blocks waits for an answer, a right one takes a row, and a missed word returns", async ({ page, scholar }) => {
  await scholar.begin("/blocks?list=Farm&seed=3");
  await scholar.reachQuestion((state) => [...Array(4).fill(state.pieces % 2 ? "ArrowLeft" : "ArrowRight"), "Space"]);
  const { board, piece, score } = await scholar.state();
  await expect(page.locator(".ask-choices button").first()).toBeDisabled();
  await scholar.frames(5, 100);
  await scholar.step(["ArrowLeft", "Space", "KeyX"], 300, 100);
  expect(await scholar.state()).toMatchObject({ phase: "question", board, piece });

  const missed = await scholar.pick(false);
  await expect(page.locator(".ask .is-check")).toContainText(FARM[missed]);
  await scholar.frames(25, 100);
  expect(await scholar.state()).toMatchObject({ phase: "playing", board, score });

  await scholar.reachQuestion();
  const filled = async () => (await scholar.state()).board.join("").replaceAll(".", "").length;
  const before = await filled();
  await scholar.answer();
  await expect(page.locator(".word-prize")).toContainText("Row cleared!");
  expect(await filled()).toBeLessThan(before);

  await scholar.reachQuestion();
  await page.reload();
  await page.getByTestId("continue").click();
  await scholar.settle();
  await scholar.answer();
  await scholar.reachQuestion();
  expect(await scholar.answer()).toBe(missed);
  expect((await scholar.state()).words).toEqual({ list: "Farm", asked: 4, right: 3 });
});

test("in Garden answers pay, a player short of sun can ask, and a streak earns a card that plants for nothing", async ({
  page,
  scholar,
}) => {
  const garden = new Gardener(page);
  await scholar.begin("/garden?list=Farm&seed=1");
  const { sun } = await scholar.state();
  for (let question = 0; question < 4; question++) await scholar.answer();
  expect(await scholar.state()).toMatchObject({ phase: "playing", sun: sun + 160 });

  for (const y of [200, 400]) await garden.use(FIRST_CARD, [400, y]);
  await garden.skip(10);
  await garden.action("ask").click();
  await scholar.answer();
  await expect(page.locator(".word-prize").last()).toContainText("Rare card");
  const before = await scholar.state();
  await garden.use("rareCard", [500, 300]);
  await scholar.frames(1);
  const after = await scholar.state();
  expect([after.plants.at(-1).kind, after.sun]).toEqual(["double", before.sun]);
  await expect(page.locator("[data-action=rareCard]")).toBeHidden();
});

test("a list that cannot be played says what to add", async ({ page, scholar, school }) => {
  await school.api("POST", "bank/import?list=Two", "dog\ncat");
  await scholar.open("/garden?list=Two");
  await expect(page.locator(".word-menu")).toContainText("the list Two has 2. Add words to it");
  await school.button("Other words").click();
  await school.button("Primary school").click();
  await expect(page.locator(".deck-words li")).toHaveCount(20);
});

test("a plain game fetches nothing that belongs to words", async ({ page, game }) => {
  const fetched = [];
  page.on("request", (it) => fetched.push(new URL(it.url()).pathname));
  for (const name of ["blocks", "link", "garden"]) {
    await game.open(`/${name}`);
    await page.getByTestId("start").click();
    await game.frames(2);
  }
  expect(fetched.filter((it) => it.endsWith(".wasm"))).toHaveLength(3);
  expect(fetched.filter((it) => /words|quiz|decks/.test(it))).toEqual([]);
});

test.describe("with the server gone", () => {
  test.use({ serviceWorkers: "allow", expectsErrors: true });

  test("a list that was opened before plays, and its answers count once the run arrives", async ({
    page,
    scholar,
    device,
    own,
  }) => {
    await device.signUp("ann");
    await device.visit("/");
    await isInstalled(page);
    await scholar.open("/link?list=Farm");
    await expect(page.getByTestId("start")).toBeVisible();
    await own.crash();

    await scholar.begin("/link?list=Farm");
    await scholar.tryPair("horse", "绵羊");
    await scholar.clearPairs();
    await scholar.wait(1500);
    await expect(page.locator(".fate")).toContainText("to be sent later");

    await own.restart();
    expect(await device.api("progress")).toMatchObject({ learning: 0, known: 0 });
    await device.visit("/");
    await device.sendAll();
    const { learning, known, mistakes } = await device.api("progress");
    expect([learning + known, mistakes]).toEqual([6, 1]);
    expect((await device.api("leaderboards/link?mode=1")).total).toBe(0);
  });
});

test.describe("in a room", () => {
  test.use({ realTime: true, ...PHONE });

  test("friends race at Word Link, and then answer before a round of Blocks", async ({
    page,
    scholar,
    school,
    friends,
  }) => {
    const [mei, bo] = friends.map((it) => new Scholar(it.page));
    await scholar.open("/link?list=Farm");
    await school.link("Play with friends").click();
    await expect(page.getByRole("switch", { name: "With words" })).toBeChecked();
    await school.button("Just host").click();
    await friends[0].join(page.url(), "Mei");
    await friends[1].join(page.url(), "Bo");
    await school.button("Start the round").click();
    await Promise.all(friends.map((it) => it.reaches("playing")));
    expect((await mei.state()).tiles).toEqual((await bo.state()).tiles);
    await bo.tryPair("horse", "绵羊");
    while ((await mei.state()).pairsLeft > 0) {
      await mei.clearPairs(1);
      await mei.page.waitForTimeout(200);
    }
    await friends[0].sees("You won!");
    await expect(bo.page.locator(".missed-words")).toContainText("horse");

    await page.locator(".to-choices").click();
    await school.button("Blocks").click();
    await expect(page.locator(".up-next")).toContainText("Next: Blocks");
    await school.button("Done").click();
    await school.button("Next round").click();
    for (const player of [mei, bo]) {
      for (let asked = 1; asked <= 3; asked++) {
        await expect.poll(async () => (await player.state()).words?.asked).toBe(asked);
        await player.pick();
      }
      if (player === mei) await friends[0].sees("Waiting for the others");
    }
    await expect(mei.page.locator("[data-meter=bomb]")).toHaveText("3");
    await expect(mei.page.locator(".quiz-wait")).toBeHidden();
    await expect.poll(async () => (await bo.state()).question).toBeNull();
    await expect.poll(async () => (await bo.state()).elapsed).toBeGreaterThan(0);
    await friends[1].topOut();
    await friends[0].sees("You won!");
  });
});
