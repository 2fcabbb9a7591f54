// A finished game, sent to a friend in a link.
import { expect, Game } from "./support/fixtures";
import { FARM_FILE } from "./support/scholar";
import { fragment, type Home, scan, test } from "./support/static-site";

test("a finished game goes to a friend's phone as a challenge on the same seed", async ({
  page,
  school,
  site,
  home,
}) => {
  await school.api("PATCH", "addresses", { static_site: site.url });
  const game = new Game(page);
  await game.open("/blocks");
  await page.getByTestId("start").click();
  await game.frames(1, 0);
  const { piece, next } = await game.state();
  await game.lose();
  const figure = await page.locator(".result .figure").textContent();
  await game.button("Challenge a friend").click();
  await school.sees("Your friend gets the very same game");
  await expect(page.locator(".chat-picture")).toHaveJSProperty("complete", true);

  await home.page.goto(await scan(page.locator(".chat-picture")));
  await expect(home.page.locator(".figure")).toHaveText(figure);
  await home.page.getByTestId("start").tap();
  await expect(home.page.locator("[data-phase=playing]")).toBeVisible();
  await home.scholar.frames(1, 0);
  expect(await home.scholar.state()).toMatchObject({ piece, next });
  await home.scholar.lose();
  await expect(home.page.locator(".result")).toContainText(`${figure}Your friend: Score ${figure}. A tie!`);
  await expect(home.button("Send mine back")).toHaveText("Send mine back");
  await home.button("Send mine back").tap();
  await home.page.goto(await home.copyLink());
  await home.sees(`You: Score ${figure}. A tie!`);
});

test("a challenge with words carries them to a friend who lacks the list", async ({ home, newHome }) => {
  await home.paste("Farm", FARM_FILE);
  await home.isAtList("Farm");
  await home.scholar.begin("link?list=Farm");
  const { tiles } = await home.scholar.state();
  await home.scholar.clearPairs();
  await home.scholar.wait(2000);
  await home.button("Challenge a friend").tap();

  const friend = await newHome();
  await friend.page.goto(await home.copyLink());
  await friend.page.getByTestId("start").tap();
  await expect(friend.page.locator("[data-phase=playing]")).toBeVisible();
  await friend.scholar.settle();
  expect((await friend.scholar.state()).tiles).toEqual(tiles);
  await friend.scholar.clearPairs();
  await friend.scholar.wait(2000);
  await friend.sees("Your friend: Score");
});

/** Takes up a challenge of WordHunter, as far as its first question. */
async function accept(friend: Home, link: string, figure: string) {
  await friend.page.goto(link);
  await expect(friend.page.locator(".figure")).toHaveText(figure);
  await friend.page.getByTestId("start").tap();
  await friend.hunter.reaches("ready");
  await friend.page.locator(".hunt [type=submit]").tap();
}

test("a run of WordHunter's stages on a server goes to a friend who has only the static site", async ({
  hunter,
  school,
  site,
  home,
}) => {
  await school.api("PATCH", "addresses", { static_site: site.url });
  await hunter.start();
  const words = [];
  for (const verdict of ["right", "missed", "right", "missed"] as const) {
    if (words.length) await hunter.goOn();
    words.push(await hunter.look());
    await hunter.answer(verdict === "right" ? words.at(-1) : "zz", verdict);
    await expect(school.button("Challenge a friend")).toHaveCount(words.length === 4 ? 1 : 0);
  }
  await school.button("Challenge a friend").click();
  await expect(school.page.locator(".chat-picture")).toHaveJSProperty("complete", true);

  await accept(home, await scan(school.page.locator(".chat-picture")), "2 / 4");
  for (const [place, word] of words.entries()) {
    if (place) await home.hunter.goOn();
    expect(await home.hunter.look()).toBe(word);
    await home.hunter.answer(place ? word : "zz", place ? "right" : "missed");
  }
  await expect(home.page.locator(".caption")).toContainText("Score 3 / 4Your friend: Score 2 / 4. You win!");
  const stored = await home.page.evaluate(() => Object.keys(localStorage));
  expect(stored.filter((it) => it.startsWith("recess.words."))).toEqual([]);
  await home.hunter.goOn();
  expect(await home.hunter.look()).toBe(words[0]);
  await home.page.reload();
  await home.hunter.reaches("ready");
  await home.button("Stop").tap();
  await home.button(/^A challenge/).tap();
  await home.hunter.reaches("ready");
});

test("a round of practice goes to a friend with the same choices, and can be sent back", async ({ home, newHome }) => {
  await home.paste("Farm", "cow 奶牛\npig 猪\nzonk 怪兽\nhen 母鸡");
  await home.button("Choose the meaning").tap();
  const choices = (who: Home) => who.page.locator(".choice span").allTextContents();
  const asked = [];
  while (asked.length < 4) {
    if (asked.length) await home.hunter.goOn();
    await home.hunter.reaches("typing");
    asked.push({ choices: await choices(home), card: (await home.learner.round()).card });
    await home.learner.solve();
  }
  await home.button("Challenge a friend").tap();

  const friend = await newHome();
  await accept(friend, await home.copyLink(), "4 / 4");
  for (const [place, { card, ...question }] of asked.entries()) {
    if (place) await friend.hunter.goOn();
    await friend.hunter.reaches("typing");
    expect(await choices(friend)).toEqual(question.choices);
    await friend.hunter.wait(300);
    await friend.button(place ? card.meaning_zh : "I forgot").tap();
    await friend.hunter.reaches(place ? "right" : "missed");
  }
  await friend.sees("They win this time");
  await friend.button("Send mine back").tap();
  await home.page.goto(await friend.copyLink());
  await expect(home.page.locator(".figure")).toHaveText("3 / 4");
  await home.sees("You: Score 4 / 4. You win!");
});

test("a challenge of WordHunter in version 1 opens on a server, and keeps its text as text", async ({ hunter }) => {
  const turn = (word: string) => ({
    asked: {
      card: { word, meaning_zh: "<img src=x>" },
      question: { way: "meaning", prompt: { meaning_zh: "<b>灰色</b>" }, input: { type: {} } },
      answers: [word],
    },
    look_ms: 3000,
  });
  const config = { turns: ["grey", "café", "dog"].map(turn) };
  const challenge = { game: "words", rules: 1, config, measure: "score", figure: "1 / 3" };
  await hunter.school.enter("player", "words", "mei");
  await hunter.start(`challenge/#${fragment(JSON.stringify(challenge))}`);
  await hunter.reaches("ready");
  await hunter.goOn();
  await hunter.school.sees("<b>灰色</b>");
  await hunter.answer("gray", "right");
  await hunter.school.sees("<img src=x>");
  await hunter.goOn();
  await hunter.answer("ＣＡＦＥ", "right");
  await expect(hunter.page.locator("#bar"), "the player is still signed in").toBeEmpty();

  config.turns[2].asked.card.audio = "//elsewhere.example/a.mp3";
  await hunter.start(`challenge/#${fragment(JSON.stringify(challenge))}`);
  await expect(hunter.page.locator(".hitch")).toContainText("That challenge is damaged");
  await hunter.school.button("Done").click();
  await expect(hunter.page.locator(".next-stage")).toBeVisible();
});

test("a damaged challenge says so", async ({ home }) => {
  const challenge = { game: "blocks", rules: 1, seed: 3, config: { mode: "none" }, measure: "score", figure: "12" };
  await home.open(`challenge/#${fragment(JSON.stringify({ ...challenge, figure: "call me" }))}`);
  await home.sees("cut short or damaged");
  await home.open(`challenge/#${fragment(JSON.stringify(challenge))}`);
  await home.page.getByTestId("start").tap();
  await home.sees("That challenge is damaged");
});
