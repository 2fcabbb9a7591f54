// Practising a list, and the rankings.
import { expect, PHONE } from "./support/fixtures";
import { test } from "./support/hunter";

test.use(PHONE);

/** A browser whose English voice arrives late, and whose first utterance jams the queue until it is cancelled. */
function withVoice() {
  const synthesis = Object.assign(new EventTarget(), {
    voices: [{ lang: "zh-CN" }],
    said: [],
    isJammed: true,
    getVoices: () => synthesis.voices,
    cancel: () => Object.assign(synthesis, { isJammed: false }),
    resume() {},
    speak(utterance) {
      if (!synthesis.isJammed && utterance.text) synthesis.said.push(`${utterance.voice.name}: ${utterance.text}`);
      synthesis.isJammed = true;
    },
  });
  Object.defineProperty(window, "speechSynthesis", { value: synthesis });
  window.SpeechSynthesisUtterance = class {
    constructor(readonly text) {}
  };
}

test("a shared link is practised from meanings, and its owner sees what was missed", async ({
  page,
  school,
  hunter,
}) => {
  await school.enter("admin", "");
  await school.api("POST", "bank/import?list=第 3 周 %26 more", "word,meaning_en\nsea quokka,a sea quokka floats");
  await school.open("words/practice");
  await school.row("第 3 周").tap();
  const link = await page.locator(".link").textContent();
  await school.sees("Nobody has missed");
  await school.button("Copy the link").tap();
  await school.sees("Copied.");

  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await page.goto(link);
  await expect(school.button(/^By ear/)).toBeHidden();
  await school.button(/^From its meaning/).tap();
  await expect(page.locator(".gloss")).toHaveText("a ___ floats");
  await hunter.answer("sea quoka", "missed");
  await hunter.goOn();
  await hunter.reaches("typing");
  await hunter.answer("Sea Quokka", "right");
  await school.sees("0 of 1 right");
  await school.sees("To learn: sea quokka");

  await page.context().addCookies(cookies);
  await page.reload();
  await expect(school.row("sea quokka").filter({ hasText: "Missed" })).toContainText("Missed 1 of 2");
});

test("by ear appears with an English voice, and every utterance is heard", async ({ page, school, hunter }) => {
  await page.addInitScript(withVoice);
  await school.api("POST", "bank/import?list=Fruit", "quokka");
  await school.open("words/practice?list=Fruit");
  await expect(school.button(/^Flash/)).toBeVisible();
  await expect(school.button(/^By ear/)).toBeHidden();
  await page.evaluate(() => {
    speechSynthesis.voices.push(
      { name: "cloud", lang: "en-US" },
      { name: "device", lang: "en_GB", localService: true },
    );
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  });
  await school.button(/^By ear/).tap();
  await school.button("Hear it").tap();
  expect((await hunter.state()).word).toBeNull();
  await hunter.answer("quokka", "right");
  await school.button("Hear it").tap();
  expect(await page.evaluate(() => speechSynthesis.said)).toEqual(Array(4).fill("device: quokka"));
});

test("a ranking pages, sorts, filters and refreshes, with my rank in view", async ({ page, school }) => {
  const names = Array.from({ length: 34 }, (_, index) => `pupil ${String.fromCharCode(0x4e00 + index)}`);
  const { created } = await school.api("POST", "users", { names: names.join("\n"), role: "setter" });
  for (const { username } of created) await school.api("PATCH", `users/${username}`, { listed: true });
  await school.enter("setter", "words/rankings", "me");
  const [firstRow, mine] = [page.locator("tbody tr").first(), page.getByLabel("My rank")];
  await expect(mine.locator(".rank")).toHaveText("35");
  await expect(mine).toBeInViewport({ ratio: 1 });
  await school.button("Next page").tap();
  await expect(firstRow.locator(".rank")).toHaveText("31");
  await school.button("Words").tap();
  await expect(firstRow).toHaveText(/^35mme\d/);
  await school.button("Name").tap();
  await school.button("Name").tap();
  await expect(firstRow).toContainText(names.at(-1));

  await school.button("XP").tap();
  await expect(firstRow).toContainText(names[0]);
  await school.api("POST", "words", { word: "quokka" }, await school.add("newcomer", "setter"));
  await expect(firstRow).toContainText("newcomer");
  await expect(mine.locator(".rank")).toHaveText("36");

  await page.getByText("Ranges").tap();
  await school.fill({ "XP, at least": "1" });
  await expect(page.locator("table:not(.mine) tbody tr")).toHaveCount(1);
});

test("a nickname full of markup stays text", async ({ page, school }) => {
  const nickname = `<img src=x onerror=top.x=1>"'{0}`;
  await school.add("a.b", "player", nickname);
  await school.open("words/rankings");
  await page.getByText(nickname, { exact: true }).tap();
  await page.reload();
  await expect(page.locator(".identity .name")).toHaveText(nickname);
  expect(await page.locator("main img").count()).toBe(0);
});
