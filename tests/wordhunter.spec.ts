// WordHunter's stages on a phone, and the journey through all of its pages.
import { expect, PHONE } from "./support/fixtures";
import { test } from "./support/hunter";
import { PASSWORD } from "./support/school";

const [CHALK, YELLOW, PINK] = ["#fffbee", "#ffd84d", "#ffa3a0"];

test.use(PHONE);

test("a setter sets words; a player climbs, misses, reviews, and finds them both", async ({ page, school, hunter }) => {
  await school.enter("setter", "words", "王老师");
  await school.link(/^Set words/).tap();
  await school.fill({ "Words to add": "hippopotamuses, apple\nb2b" });
  await school.button("Add").tap();
  await expect(page.getByLabel("Results").getByRole("listitem")).toHaveText([
    /hippopotamusesAdded/,
    /appleAlready there/,
    /b2b.*“2”/,
  ]);
  await expect(page.locator(".prize")).toHaveText(["+14 XP", "Level 2!"]);
  await school.fill({ "Words to add": "mp3" });
  await school.button("Add").tap();
  await school.sees("A word cannot contain “3”.");
  await school.open("account");
  await school.button("Sign out").tap();

  await page.locator('a[href="words"]').tap();
  await school.link("Sign up").tap();
  await school.fill({ Username: "mei", Nickname: "小梅", Password: PASSWORD, "Type it again": PASSWORD });
  await school.button("Sign up").tap();
  await page.getByTestId("start").tap();
  await hunter.spell(1);
  await hunter.answer(await hunter.look(), "right");
  await expect(page.locator(".caption span")).toHaveText(["Stage 2 passed!", "+6 XP", "Level 2!"]);
  await hunter.goOn();
  await hunter.spell(4);

  const missed = await hunter.look();
  await hunter.answer(`${missed}q`, "missed");
  await expect(page.locator(".caption span")).toHaveText(["Not quite", "−2 XP"]);
  await hunter.goOn();
  expect(await hunter.look()).not.toBe(missed);
  expect((await hunter.state()).stage).toBe(6);
  await school.button("Stop").tap();
  await expect(page.getByRole("heading", { name: "Stage 6" })).toBeVisible();
  await school.sees("18 XP to level 4");

  await school.link(/^My words 1 word due now/).tap();
  await page.getByText("Or practise one way").tap();
  await school.button(/^Flash/).tap();
  expect(await hunter.look()).toBe(missed);
  await hunter.answer(missed, "right");
  await hunter.goOn();
  await expect(school.row(missed)).toContainText("In 1 d");

  await school.link("Back").tap();
  await school.link(/^Leaderboard/).tap();
  const rows = page.locator("table:not(.mine) tbody tr");
  await expect(rows.locator("td")).toHaveText(["1", /小梅mei/, "5", "3", "42"]);
  await expect(page.getByLabel("My rank").locator("td").first()).toHaveText("1");
  await page.getByRole("searchbox").fill("王");
  await school.sees("Nobody here.");
  await page.getByRole("searchbox").fill("梅");
  await expect(rows.locator("td")).toHaveText(["", /小梅mei/, "5", "3", "42"]);
  await school.button("Setters").tap();
  await expect(rows.locator("td")).toHaveText(["1", /王老师/, "1", "2", "14"]);
  await page.getByRole("searchbox").fill("王");
  await expect(rows.locator("td").first()).toHaveText("");
  await school.link(/王老师/).tap();
  await expect(page.locator(".facts dd")).toHaveText(["2", "14", "1"]);
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("王");
});

test("the word shows for its time under a shrinking bar, and only then can be typed", async ({ page, hunter }) => {
  await hunter.start();
  await hunter.reaches("showing");
  const { word } = await hunter.state();
  await hunter.wait(0);
  const fullBar = await hunter.ink(YELLOW);
  await page.keyboard.type(word);
  await page.keyboard.insertText(word);
  await hunter.wait(2000);
  expect((await hunter.ink(YELLOW)) / fullBar).toBeCloseTo(0.5, 1);
  expect(await hunter.ink(CHALK)).toBeGreaterThan(1000);
  await hunter.wait(1950);
  expect((await hunter.state()).step).toBe("showing");

  await hunter.wait(50);
  await hunter.reaches("typing");
  await expect(hunter.input).toBeEmpty();
  expect([await hunter.ink(CHALK), (await hunter.state()).word]).toEqual([0, null]);
  await hunter.wait(1000);
  expect(await page.evaluate(() => framesWanted())).toBe(0);

  await hunter.answer(`${word.slice(1)}xx`, "missed");
  expect(Math.min(await hunter.ink(YELLOW), await hunter.ink(PINK))).toBeGreaterThan(100);
});

test("a guest plays at once, sees each word's meaning, and carries on after a reload", async ({
  page,
  school,
  hunter,
}) => {
  await hunter.start();
  const word = await hunter.look();
  await hunter.answer(word.toUpperCase(), "right");
  const { phonetic, meaning_zh } = await school.api("GET", `words/${word}`);
  await expect(page.locator(".gloss")).toContainText(phonetic ? `/${phonetic}/${meaning_zh}` : meaning_zh);
  await expect(school.button("Sign up")).toBeVisible();
  await page.reload();
  await school.sees("playing as a guest");
  await page.getByTestId("start").tap();
  await hunter.look();
  expect((await hunter.state()).stage).toBe(2);
  await page.goBack();
  await expect(page.getByTestId("start")).toBeVisible();
});

test("a seed gives the same words again, and earns a player nothing", async ({ school, hunter }) => {
  await school.enter("player", "", "mei");
  const words = [];
  for (const _ of [1, 2]) {
    await hunter.start("words?seed=7");
    await hunter.spell(1);
    words.push([await hunter.look(), (await hunter.state()).stage]);
  }
  expect(words).toEqual([words[0], [words[0][0], 2]]);
  expect((await school.api("GET", "users/mei")).xp).toBe(0);
});

test("stopping gives a player no second look, and a lost sign-in is said", async ({ page, school, hunter }) => {
  await school.enter("player", "", "mei");
  await hunter.start();
  const word = await hunter.look();
  await page.reload();
  await page.getByTestId("start").tap();
  await hunter.reaches("typing");
  await hunter.answer(word, "right");
  await school.api("POST", "users/mei/password", {});
  await hunter.goOn();
  await school.sees("You have been signed out");
});

test("looking away hides the word and stops its clock", async ({ page, game, hunter }) => {
  await hunter.start();
  await hunter.reaches("showing");
  await hunter.wait(3000);
  await game.loseFocus();
  await hunter.wait(5000);
  expect([(await hunter.state()).phase, await hunter.ink(CHALK)]).toEqual(["paused", 0]);
  await page.locator(".slate").tap();
  await hunter.wait(900);
  expect((await hunter.state()).step).toBe("showing");
  await hunter.wait(150);
  await hunter.reaches("typing");
});

test.describe("with a bad connection", () => {
  test.use({ expectsErrors: true });

  test("an answer whose reply is lost is sent again, and counts once", async ({ page, school, hunter }) => {
    await school.enter("player", "", "mei");
    await hunter.start();
    const word = await hunter.look();
    const lose = async (route) => {
      const { headers, url } = { headers: await route.request().allHeaders(), url: new URL(route.request().url()) };
      await school.api(
        "POST",
        url.pathname.slice("/api/v1/".length),
        route.request().postData(),
        headers.cookie.match(/recess_session=(\w+)/)[1],
      );
      await route.abort();
    };
    await page.route("**/answers", lose, { times: 1 });
    await page.keyboard.type(word);
    await page.keyboard.press("Enter");
    await school.sees("cannot be reached");
    expect((await school.api("GET", "users/mei")).xp).toBe(5);
    await hunter.answer("", "right");
    await school.sees("+5 XP");
    expect((await school.api("GET", "users/mei")).xp).toBe(5);
  });

  test("a stage that cannot start says why, and can be tried again", async ({ page, school, hunter }) => {
    await page.route("**/attempts", (route) => route.abort(), { times: 1 });
    await hunter.start();
    await school.sees("cannot be reached");
    await school.button("Try again").tap();
    await hunter.spell(1);
  });
});

test("a guest who signs up goes on from their stage, and the next guest starts afresh", async ({
  page,
  school,
  hunter,
}) => {
  await hunter.start();
  await hunter.spell(2);
  await school.open("signup?then=words");
  await school.sees("goes on from stage 3");
  await school.fill({ Username: "mei", Password: "open sesame", "Type it again": "open sesame" });
  await school.button("Sign up").click();
  await page.getByTestId("start").click();
  await hunter.spell(1);
  await expect.poll(() => school.api("GET", "users/mei")).toMatchObject({ stages: 1, standing: { guest_stages: 2 } });
  expect(await page.evaluate(() => localStorage.getItem("recess.words.progress"))).toBeNull();
});
