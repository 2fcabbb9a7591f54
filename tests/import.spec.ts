// Getting a word list in through /admin.
import { expect, PHONE } from "./support/fixtures";
import { test as hunt } from "./support/hunter";
import { test } from "./support/school";

const file = (name: string, content: string | Buffer) => ({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
const meanings = async (school, list) =>
  (await school.api("GET", `words?list=${list}`)).items?.map((it) => [it.word, it.meaning_zh ?? it.meaning_en]);

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a GBK spreadsheet is previewed, and goes in with one more tap", async ({ page, school }) => {
    await school.enter("setter", "admin/import");
    // 单词,释义 / quokka,袋鼠 / apple,苹果 / mp3,播放器
    const gbk =
      "\xb5\xa5\xb4\xca,\xca\xcd\xd2\xe5\nquokka,\xb4\xfc\xca\xf3\napple,\xc6\xbb\xb9\xfb\nmp3,\xb2\xa5\xb7\xc5\xc6\xf7";
    await page.getByLabel("Choose or drop a file").setInputFiles(file("第三周.csv", Buffer.from(gbk, "latin1")));
    await expect(school.row("quokka")).toHaveText(/袋鼠.*New/);
    await expect(school.row("mp3")).toContainText("A word cannot contain “3”.");
    await expect(page.locator(".facts dd")).toHaveText(["1", "1", "2"]);
    await school.fitsTheScreen();
    expect(await meanings(school, "第三周")).toBeUndefined();

    await school.button("Import 2 words").tap();
    await school.sees("Imported 2 words into 第三周");
    await school.link("See the words").tap();
    await expect(page.getByRole("listitem")).toHaveText([/^quokka袋鼠/, /^apple.*苹果/]);
  });

  test("a list just imported is two taps from a room", async ({ school }) => {
    await school.enter("setter", "admin/import");
    await school.fill({ "Or paste the words": "quokka,袋鼠\nnumbat,袋食蚁兽", "Put them in the list": "Fur & paws" });
    await school.button("Import 2 words").tap();
    await school.link("Open a room").tap();
    await school.button("Open the room").tap();
    await school.sees("Start the round");
    await school.sees("Fur & paws");
  });

  test("a row is left out of the preview, and another is put back", async ({ school }) => {
    await school.enter("setter", "admin/import");
    await school.fill({ "Or paste the words": "quokka, numbat, bilby\nwombat", "Put them in the list": "Animals" });
    await school.button("Leave out numbat").tap();
    await school.button("Leave out wombat").tap();
    await expect(school.button("Import 2 words")).toBeEnabled();
    await school.fitsTheScreen();
    await school.button("Put back wombat").tap();
    await school.button("Import 3 words").tap();
    await school.sees("Imported 3 words into Animals");
    expect((await meanings(school, "Animals")).map(([word]) => word)).toEqual(["quokka", "bilby", "wombat"]);
  });

  test("a workbook's pupils stay out, and its other sheets become lists", async ({ page, school }) => {
    await school.enter("setter", "admin/import");
    await page.getByLabel("Choose or drop a file").setInputFiles("tests/files/Year 3.xlsx");
    const sheet = (name: string) => page.getByRole("switch", { name, exact: true });
    await school.sees("The sheet “Class 3B” looks like pupils' names");
    await expect(sheet("Class 3B")).not.toBeChecked();
    await expect(school.button("Import 5 words")).toBeEnabled();

    await sheet("Unit 3").tap();
    await page.getByRole("switch", { name: "A list for each sheet" }).tap();
    await school.sees("2 words, into the list Year 3 Unit 2");
    await school.fitsTheScreen();
    await school.button("Import 4 words").tap();
    await school.sees("Imported 4 words into these lists: Year 3 Unit 1 · Year 3 Unit 2");
    expect(await meanings(school, "Year 3 Unit 2")).toEqual([
      ["bilby", "兔耳袋狸"],
      ["How are you?", "你好吗"],
    ]);
    expect(await meanings(school, "Year 3 Unit 3")).toBeUndefined();
  });

  test("the setter's box saves a meaning, or says that it did not", async ({ page, school }) => {
    await school.enter("setter", "words/set");
    const results = page.getByLabel("Results").getByRole("listitem");
    const add = async (words: string, ...outcomes: RegExp[]) => {
      await school.fill({ "Words to add": words });
      await school.button("Add").tap();
      await expect(results).toHaveText(outcomes);
    };
    await add("quokka, a small wallaby", /quokkaa small wallabyAdded/);
    await add("numbat", /numbatAdded/);
    await add("numbat 袋食蚁兽\napple 蛇果", /numbat袋食蚁兽Updated/, /appleThe bank keeps its own meaning/);
    expect((await school.api("GET", "words/numbat")).meaning_zh).toBe("袋食蚁兽");

    await add("dunnart\nmp3", /dunnartAdded/, /mp3/);
    await expect(page.getByLabel("Words to add")).toHaveValue("mp3");

    await school.api("DELETE", "words/quokka");
    await add("bilby", /bilbyAdded/);
    await expect(page.locator(".prize").first()).toHaveText("+5 XP");
  });

  hunt(
    "the longest sentence is large enough to read, and is answered without its marks",
    async ({ school, hunter }) => {
      const sentence =
        "When the rain stopped, we went out to fly our kites by the river, and we did not come home until it was almost midnight.";
      await school.page.setViewportSize({ width: 360, height: 400 });
      await school.api("POST", "bank/import?list=Talk", sentence);
      await school.open("words/practice?list=Talk");
      await school.button(/^Flash/).tap();
      await hunter.reaches("showing");
      await hunter.wait(50);
      const pixels = () =>
        school.page.locator("canvas.chalk").evaluate((canvas: HTMLCanvasElement) => {
          const size = Number(canvas.getContext("2d").font.match(/(\d+)px/)[1]);
          return (size * canvas.clientWidth) / canvas.width;
        });
      await expect.poll(pixels).toBeGreaterThanOrEqual(16);
      await school.page.evaluate(() => window.runFrames(60, 250));
      await hunter.reaches("typing");
      await hunter.answer(sentence.toLowerCase().replace(/[,.]/g, ""), "right");
    },
  );

  test("pasted columns are put right before they go in", async ({ page, school }) => {
    await school.enter("setter", "admin/import");
    await school.fill({
      "Or paste the words": "quokka,a small wallaby,lives on an island\nnumbat,a striped marsupial,eats many termites",
      "Put them in the list": "Animals",
    });
    await school.sees("Any of columns 2, 3 could be the English meaning");
    await school.choose("English meaning", "3");
    await expect(school.row("numbat")).toContainText("eats many termites");
    await school.link("Lists").tap();
    await school.link("Import").tap();
    await expect(page.getByLabel("Or paste the words")).toHaveValue(/^quokka/);
    await school.choose("English meaning", "2");
    await school.button("Import 2 words").tap();
    await school.sees("Imported 2 words");
    expect((await meanings(school, "Animals"))[0]).toEqual(["quokka", "a small wallaby"]);
  });
});

test("a dropped file replaces a list, after saying what will leave it", async ({ page, school }) => {
  await school.api("POST", "bank/import?list=Week 1", "quokka 旧\nnumbat\nbilby");
  await school.enter("admin", "admin/lists");
  await school.button("Edit Week 1").click();
  await school.button("Import into this list").click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["quokka 新"], "other name.txt"));
    return transfer;
  });
  await page.getByText("Choose or drop a file").dispatchEvent("drop", { dataTransfer });
  await school.sees("This list has 3 words already.");
  await page.getByRole("switch", { name: "Replace the list" }).click();
  await school.sees("Leaving the list: 2 words.");
  await school.confirm("Import 1 word");
  await school.sees("Taken out of the list: 2 words.");
  expect(await meanings(school, "Week 1")).toEqual([["quokka", "新"]]);
});

test("a misread list says so first, and any separator puts it right", async ({ page, school }) => {
  await school.enter("setter", "admin/import");
  await school.fill({ "Or paste the words": "quokka@a small wallaby\nnumbat@a termite eater\nbilby" });
  await expect(page.locator(".outcome [role=status]:not(.status) > :first-child")).toContainText(
    "2 of 3 lines were skipped, most for having “@”",
  );
  await school.choose("Separator", "other");
  await school.fill({ "Text between the columns": "@" });
  await expect(school.row("numbat")).toHaveText(/numbata termite eater/);
  await expect(school.button("Import 3 words")).toBeEnabled();
});

test("what cannot be imported says why, and a wrong choice can be taken back", async ({ page, school }) => {
  await school.enter("setter", "admin/import");
  for (const [name, content, cause] of [
    ["scan.pdf", "%PDF-1.7", "The file is a PDF"],
    ["huge.txt", "a".repeat(20_000_001), "larger than 20 MB"],
    ["CET-4.txt", "quokka", "The list CET-4 belongs to someone else"],
  ]) {
    await page.getByLabel("Choose or drop a file").setInputFiles(file(name, content));
    await school.sees(cause);
    await expect(school.button(/^Import \d/)).toBeHidden();
    await school.button("Remove the file").click();
  }
  await school.fill({ "Or paste the words": "1,quokka,袋鼠\n2,numbat,袋食蚁兽" });
  await school.choose("Word", "1");
  await school.sees("No usable word");
  await school.choose("Word", "2");
  await expect(school.button("Import 2 words")).toBeEnabled();
});
