// Learning a list in every way of asking, and My words. This browser has no English voice.
import { expect, PHONE } from "./support/fixtures";
import { test } from "./support/learner";

test.use(PHONE);

test.beforeEach(({ school }) => school.api("POST", "bank/import?list=Pets", "dog\ncat\nrabbit"));

for (const who of ["guest", "player"]) {
  test(`a ${who} learns a list until it is known, and My words says so`, async ({ page, school, hunter, learner }) => {
    if (who === "player") await school.enter("player", "", "mei");
    await hunter.start("words/practice?list=Pets");
    await school.sees("狗");
    await learner.hears((await school.api("GET", "words/dog")).audio);
    const ways = async (count: number) => (await learner.study(count)).map(({ way }) => way.split("_")[0]);
    expect(await ways(6)).toEqual(["learn", "learn", "learn", "choose", "choose", "choose"]);
    await school.sees("3 of 3 right");
    await hunter.goOn();
    expect(await ways(6)).toEqual(["choose", "choose", "choose", "tiles", "tiles", "tiles"]);
    await hunter.goOn();
    expect(["meaning", "ear"]).toEqual(expect.arrayContaining(await ways(3)));

    await school.open("words/review");
    await expect(page.locator(".mastery")).toHaveText(/Known\s*3\s*Learning\s*0\s*New\s*0/);
    await school.sees("Days practised: 1");
    await school.open("");
    await expect(page.locator(".todays-words")).toContainText("Pets · 3 words");
  });

  test(`a ${who}'s miss comes back after a reload, and goes in the book`, async ({ page, school, hunter, learner }) => {
    if (who === "player") await school.enter("player", "", "mei");
    await school.open("words/practice?list=Pets");
    await school.button("From its meaning").tap();
    await hunter.reaches("typing");
    const { word } = (await learner.round()).card;
    await hunter.answer("qq", "missed");
    await page.reload();
    expect((await learner.study(3))[2].word).toBe(word);
    await school.sees(`To learn: ${word}`);

    await school.open("words/review");
    await expect(school.row(word)).toContainText("Missed ×1");
    await school.button("Practise these").tap();
    expect((await learner.solve()).word).toBe(word);
  });

  test(`a ${who} comes back to the next unit of a long list`, async ({ page, school, learner }) => {
    if (who === "player") await school.enter("player", "", "mei");
    await school.open("words/practice?list=小学");
    await school.button("Choose the meaning").tap();
    await learner.study(10);
    await school.open("words/practice?list=小学");
    await expect(page.getByRole("combobox", { name: "Unit" })).toHaveValue("2");
    await expect(school.row("parrot")).toBeVisible();
  });
}

test("each way can be chosen alone, and answered by touch", async ({ school, learner }) => {
  await school.open("words/practice?list=Pets");
  for (const [name, way] of Object.entries({
    "Choose the picture": "choose_picture",
    "Choose the word": "choose_word",
    "Letter tiles": "tiles",
    "By ear": "ear",
    "Fill the gap": "gap",
    "Word order": "order",
  })) {
    await school.button(name).tap();
    expect((await learner.solve()).way).toBe(way);
    await school.button("Stop").tap();
  }
});

test("tiles and choices take keys, and a wrong tile can be put back", async ({ page, school, hunter, learner }) => {
  await school.api("POST", "bank/import?list=One", "dog");
  await school.open("words/practice?list=One");
  await school.button("Letter tiles").tap();
  await hunter.reaches("typing");
  for (const key of ["g", "Enter", "Backspace", "d", "x", "o", "g", "Enter"]) await page.keyboard.press(key);
  await hunter.reaches("right");

  await school.button("Stop").tap();
  await school.button("Choose the word").tap();
  await hunter.reaches("typing");
  const { choices } = (await learner.round()).question.input.choose;
  await hunter.wait(300);
  await page.keyboard.press(choices[0].text === "dog" ? "2" : "1");
  await hunter.reaches("missed");
  await expect(page.locator(".choice.right")).toContainText("dog");
});

test("a stage has words of my level, and shows and says each once it is answered", async ({
  page,
  school,
  hunter,
  learner,
}) => {
  await school.open("words");
  await page.getByRole("combobox", { name: "My level" }).selectOption({ label: "Senior secondary" });
  // A seed in the address would play everyone's level. This one only makes the word the same each time.
  await page.route("**/api/v1/attempts", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), seed: 1 } }),
  );
  await hunter.start();
  const word = await hunter.look();
  await hunter.answer(word, "right");
  const { meaning_zh, audio, lists } = await school.api("GET", `words/${word}`);
  expect(lists).not.toContain("小学");
  await school.sees(meaning_zh);
  await learner.hears(audio);
});

test("a new sentence is not saved with the old one's translation, but a corrected one is", async ({ school }) => {
  const { example, example_zh } = await school.api("GET", "words/dog");
  await school.enter("admin", "admin/words?list=Pets");
  await school.button(/^dog/).tap();
  await school.fill({ "Example sentence": "I have a dog." });
  await school.button("Save").tap();
  await school.sees("Change its translation too");
  await school.fill({ "Example sentence": example.replace("Our", "My") });
  await school.button("Save").tap();
  await expect(school.row("My dog")).toContainText(example_zh);
});

test("a room races in tiles", async ({ page, school, phone }) => {
  await school.api("POST", "bank/import?list=One", "dog");
  await school.enter("player", "words/host?list=One");
  await page.getByText("Letter tiles").tap();
  await school.button("Open the room").tap();
  await page.waitForURL(/code=\d+/);
  await phone.school.open(`words/room/${page.url().match(/\d+$/)[0]}`);
  await phone.school.fill({ "Your name": "Mei" });
  await phone.school.button("Join").tap();
  await phone.school.sees("in, Mei");
  await school.button("Start the round").tap();
  await phone.reaches("typing");
  for (const letter of "dog") await phone.school.button(letter).tap();
  await phone.school.button("Check").tap();
  await expect(page.locator(".podium")).toContainText("Mei");
  await expect(phone.school.button("Hear “dog”")).toBeVisible();
});
