// Words that have no recording, spoken with a stand-in for Safari 15's speech: a plain object that is no event target.
import { expect, PHONE } from "./support/fixtures";
import { test } from "./support/hunter";

test.use(PHONE);

test.beforeEach(async ({ page, school }) => {
  await page.addInitScript(() => {
    const synthesis = {
      said: [] as string[],
      speaking: false,
      getVoices: () => [{ name: "Samantha", lang: "en-US", localService: true }],
      cancel: () => Object.assign(synthesis, { speaking: false }),
      resume() {},
      speak({ text }: { text: string }) {
        if (text) Object.assign(synthesis, { said: [...synthesis.said, text], speaking: true });
      },
    };
    Object.defineProperty(window, "speechSynthesis", { value: synthesis });
    window.SpeechSynthesisUtterance = class {
      constructor(readonly text: string) {}
    };
  });
  await school.api("POST", "bank/import?list=Fruit", "quokka");
  await school.open("words/practice?list=Fruit");
});

test("a word is spoken and spelt where speech is no event target", async ({ page, school, hunter }) => {
  await school.button(/^By ear/).tap();
  await hunter.reaches("typing");
  await hunter.answer("quokka", "right");
  expect(await page.evaluate(() => speechSynthesis.said)).toEqual(["quokka", "quokka"]);
});

test("while muted nothing is spoken, and the way to hear the word turns the sound on", async ({ page, school }) => {
  await expect(school.button(/^By ear/)).toBeVisible();
  await page.evaluate(() => recess.setConfig({ enableSound: false }));
  await school.button(/^By ear/).tap();
  await expect(school.button("Turn sound on")).toBeVisible();
  expect(await page.evaluate(() => speechSynthesis.said)).toEqual([]);
  await school.button("Turn sound on").tap();
  await expect(school.button("Hear it")).toBeVisible();
  expect(await page.evaluate(() => speechSynthesis.said)).toEqual(["quokka"]);
});

test("muting or leaving cuts off a word that is being spoken", async ({ page, school }) => {
  const isSpeaking = () => page.evaluate(() => speechSynthesis.speaking);
  await school.button(/^By ear/).tap();
  await expect.poll(isSpeaking).toBe(true);
  await page.evaluate(() => recess.setConfig({ enableSound: false }));
  await expect.poll(isSpeaking).toBe(false);
  await school.button("Turn sound on").tap();
  await expect.poll(isSpeaking).toBe(true);
  await school.button("Stop").tap();
  await expect.poll(isSpeaking).toBe(false);
});
