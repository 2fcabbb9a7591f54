// A lesson with one big screen and paper, and no account.
import { readFile } from "node:fs/promises";
import { paper } from "./support/classroom";
import { downloadFrom, expect } from "./support/fixtures";
import { FARM, FARM_FILE } from "./support/scholar";
import { test } from "./support/school";

test.use({ viewport: { width: 1024, height: 768 } });
test.beforeEach(({ school }) => school.api("POST", "bank/import?list=Farm", FARM_FILE));

const partner = (text: string) => FARM[text] ?? Object.keys(FARM).find((it) => FARM[it] === text);

test("a clicker opens the flash cards, and turns them", async ({ page, school }) => {
  await school.open("present?list=Farm");
  await expect(school.button("Flash cards")).toBeVisible();
  for (const key of ["PageDown", "b"]) await page.keyboard.press(key);
  await expect(page.locator(".headword b")).toHaveText("horse");
  await expect(page.locator(".gloss")).toBeHidden();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".gloss")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".headword b")).toHaveText("sheep");
  await page.keyboard.press("Escape");
  await expect(school.button("Dictation")).toBeVisible();
});

test("a dictation says each word twice, pauses, repeats, and shows the words only at its end", async ({
  page,
  school,
}) => {
  await page.addInitScript(() => {
    window.said = 0;
    AudioBufferSourceNode.prototype.start = () => window.said++;
  });
  await page.clock.install();
  await school.open("present?list=Farm&mode=dictation");
  await expect(school.button("Begin")).toBeVisible();
  await page.clock.pauseAt(Date.now() + 600_000);
  const press = async (name: string) => {
    await school.button(name).click();
    await page.clock.runFor(10);
  };
  const hasSaid = (times: number) => expect.poll(() => page.evaluate(() => window.said)).toBe(times);
  await press("Begin");
  await hasSaid(1);
  await page.clock.runFor(3000);
  await hasSaid(2);
  await press("Pause");
  await page.clock.runFor(60_000);
  await expect(page.locator(".huge")).toHaveText("1/6");
  await press("Repeat");
  await hasSaid(3);
  await page.clock.runFor(7500);
  await expect(page.locator(".huge")).toHaveText("2/6");
  await expect(page.locator("main")).not.toContainText(/horse|sheep/);
  for (let word = 2; word <= 6; word++) await press("Next");
  await press("Show the answers");
  await expect(page.locator(".dictated li")).toHaveText(Object.keys(FARM));
});

test("teams take turns at the quiz, and the one that knows wins", async ({ page, school }) => {
  await school.open("present?list=Farm&mode=quiz");
  await school.button("2").click();
  for (let turn = 0; turn < 6; turn++) {
    await expect(page.locator(".teams [aria-current]")).toContainText(turn % 2 ? "Blue" : "Red");
    const right = partner(await page.locator(".quiz-prompt b").textContent());
    const choices = await page.locator(".tiles span").allTextContents();
    await page.keyboard.press(String(1 + choices.findIndex((it) => (it === right) === (turn % 2 === 1))));
    await expect(page.locator(".tiles .right span")).toHaveText(right);
    await page.keyboard.press("PageDown");
  }
  await expect(page.locator(".show")).toContainText("Red0Blue3Blue wins!");
});

test("in team Word Link a miss passes the turn, and every team has as many", async ({ page, school }) => {
  await school.open("present?list=Farm&mode=link");
  await school.button("2").click();
  const tap = (text: string) => page.locator(".tiles button").getByText(text, { exact: true }).click();
  await tap("horse");
  await page.keyboard.type(await page.locator(".tiles button", { hasText: "绵羊" }).locator("kbd").textContent());
  await expect(page.locator(".tiles .right")).toHaveCount(2);
  await expect(school.button("Next")).toBeInViewport({ ratio: 1 });
  await school.button("Next").click();
  let turns = 1;
  for (; await page.locator(".tiles").isVisible(); turns++) {
    const text = await page.locator(".tiles span").first().textContent();
    for (const it of [text, partner(text)]) await tap(it);
  }
  await expect(page.locator(".show")).toContainText(`Red${turns / 2 - 1}Blue${turns / 2}Blue wins!`);
});

test("nobody is picked twice before everyone has been, even after a reload", async ({ page, school }) => {
  await school.open("present?mode=pick");
  await school.choose("How many pupils", "4");
  const picked = [];
  for (const left of [3, 2, 1, 4]) {
    await school.button("Pick").click();
    await school.sees(`Not picked yet: ${left}`);
    picked.push(await page.locator(".drawn").textContent());
    await page.reload();
  }
  expect(picked.sort()).toEqual(["1", "2", "3", "4"]);
});

test("each worksheet is A4 with its key on a page of its own, and the matching key is right", async ({
  page,
  school,
}) => {
  for (const [sheet, pages] of Object.entries({ list: 1, copying: 1, dictation: 2, gaps: 2, matching: 2 })) {
    await school.open(`print?list=Farm&sheet=${sheet}`);
    await expect(page.locator(".sheet-of-paper")).toHaveCount(pages);
    expect(paper(await page.pdf({ preferCSSPageSize: true })), sheet).toEqual({ pages, isA4: true });
  }
  const meanings = await page.locator(".matching td:last-child").allTextContents();
  for (const answer of await page.locator(".answer-key li").allTextContents()) {
    const [letter, word] = answer.split("\u2003");
    expect(meanings).toContain(`${letter}. ${FARM[word]}`);
  }
});

test("a list saves as one picture, and its dictation as one MP3 that plays", async ({ page, school }) => {
  await school.open("print?list=Farm&sheet=chat");
  const picture = await downloadFrom(school.link("Save the list as a picture"));
  expect(picture.suggestedFilename()).toBe("Farm.png");
  const recording = await downloadFrom(school.button("Save the dictation as an MP3"));
  expect(recording.suggestedFilename()).toBe("Farm.mp3");
  const seconds = await page.evaluate(
    async (file) =>
      (await new OfflineAudioContext(1, 1, 22_050).decodeAudioData(Uint8Array.from(file).buffer)).duration,
    [...(await readFile(await recording.path()))],
  );
  // Each of six words has eight seconds of silence, and is said twice in under a second.
  expect(seconds).toBeGreaterThan(6 * 8.6);
  expect(seconds).toBeLessThan(6 * 10.5);
});
