// A teacher's week: making a class, and setting, marking and following its work.
import { becomeAdmin, paper, ROSTER, setUpClass } from "./support/classroom";
import { expect } from "./support/fixtures";
import { test } from "./support/friends";
import { FARM, FARM_FILE } from "./support/scholar";
import { PASSWORD } from "./support/school";

test("from the admin link to a class, cards and homework takes six presses, and a scan signs a pupil in", async ({
  page,
  school,
  friends: [pupil],
}) => {
  await page.goto(school.server.setupLink);
  await becomeAdmin(school);
  await school.fill({ "Class name": "3B", Pupils: ROSTER });
  await school.button("Make the class").click();
  await school.link("Print cards").click();
  await expect(page.locator(".cut-out h2")).toHaveText(["1 王芳", "2 李明", "3 陈晨"]);
  const widths = await page.locator(".cut-out").evaluateAll((all) => all.map((it) => it.clientWidth));
  expect(widths).toEqual([widths[0], widths[0], widths[0]]);
  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await school.button("Print").click();
  await expect(page.locator("body[data-printed]")).toBeAttached();
  expect(paper(await page.pdf({ preferCSSPageSize: true }))).toEqual({ pages: 1, isA4: true });
  const scanned = await page
    .locator(".qr")
    .first()
    .evaluate((it) => new URL(it.src).searchParams.get("text"));
  const typed = await page.locator(".code").nth(1).textContent();
  await school.link("Next: set homework").click();
  await school.fill({ Words: FARM_FILE, Title: "Week 1" });
  const due = await page.getByLabel("Due").inputValue();
  await page.getByLabel("Due").fill("2020-01-01");
  await school.button("Set it").click();
  await expect(page.getByText("That day has passed")).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Due").fill(due);
  await expect(school.button("Set it")).toBeInViewport({ ratio: 1 });
  await school.button("Set it").click();
  await expect(page.locator(".grid tbody .state")).toHaveText(Array(3).fill("Not started"));

  await pupil.page.goto(scanned);
  await expect(pupil.page.locator(".me")).toContainText("王芳");
  await expect(pupil.page.locator(".todays-words").first()).toContainText(/^Week 1Homework · Due .* · 0%/);
  await pupil.link("Change player").tap();
  await expect(pupil.page.getByRole("textbox")).toBeFocused();
  await pupil.page.keyboard.type(typed.toLowerCase());
  await pupil.button("Sign in").tap();
  await expect(pupil.page.locator(".me")).toContainText("李明");
});

test("a teacher opens a room from homework's big screen, and its words go on into Link", async ({ page, school }) => {
  const { work } = await setUpClass(school, { title: "Week 1" });
  await school.enter("admin", `present?homework=${work}`);
  await school.link("Race on phones").click();
  await school.link("Back").click();
  await school.link("Race on phones").click();
  await expect(school.button("Open the room")).toBeInViewport({ ratio: 1 });
  await school.button("Open the room").click();
  await school.button("Link").click();
  await expect(page.getByRole("switch", { name: "With words" })).toBeChecked();
  await expect(page.locator(".next-round .name")).toHaveText("Week 1");
  const code = new URL(page.url()).searchParams.get("code");
  for (const goBack of [() => page.goBack(), () => school.button("Back").click()]) {
    await school.button("Change").click();
    await expect(page.locator(".next-round")).toBeHidden();
    await goBack();
    await expect(page.locator(".next-round .name")).toHaveText("Week 1");
  }
  for (const [row, words] of [
    [/^Primary school 小学/, ["小学", undefined]],
    [/^Week 1 ?3B/, ["Week 1", work]],
  ] as const) {
    await school.button("Change").click();
    await school.button(row).click();
    await expect(page.locator(".next-round .name")).toContainText(words[0]);
    const { list, homework } = (await school.api("GET", `live/rooms/${code}`)).rules;
    expect([list, homework]).toEqual(words);
  }
});

test("a test survives a reload, and shows its marks once the teacher closes it", async ({
  page,
  school,
  friends: [pupil],
}) => {
  const { work, cards } = await setUpClass(school, { kind: "test" });
  await pupil.open(`card#${cards[0]}`);
  await pupil.link(/^Farm/).tap();
  const saved = pupil.page.waitForResponse((it) => it.request().method() === "PUT");
  await pupil.page.getByLabel("马").fill("horse");
  await pupil.page.keyboard.press("Enter");
  await saved;
  await pupil.page.reload();
  await expect(pupil.page.getByLabel("马")).toHaveValue("horse");
  await pupil.page.getByLabel("绵羊").fill("ship");
  await pupil.confirm("Hand in");
  await expect(pupil.page.locator(".card .name")).toHaveText("Test · Finished");

  await school.enter("admin", `teach/report?id=${work}`);
  await expect(school.row("sheep")).toContainText("ship");
  await school.confirm("Close it now");
  await expect(page.getByText("Test · Closed")).toBeVisible();
  await pupil.page.reload();
  await pupil.sees("Test · Finished · 1/6");
  await expect(pupil.row("sheep")).toContainText("✗ ship");
});

test("a teacher sees the same share of unfinished homework as its pupil", async ({ page, school }) => {
  const { work, cards } = await setUpClass(school, { rounds: 2, typed: false });
  await page.goto(`/card#${cards[0]}`);
  await expect(page.locator(".me")).toContainText("王芳");
  const post = async (path: string, data: object) => (await page.request.post(`/api/v1/${path}`, { data })).json();
  let attempt = await post("attempts", { homework: work, way: "flash" });
  while (attempt.card) {
    ({ attempt } = await post(`attempts/${attempt.id}/answers`, { index: attempt.answered, text: attempt.card.word }));
  }
  await page.reload();
  await expect(page.locator(".todays-words").first()).toContainText("50%");
  await school.enter("admin", `teach/report?id=${work}`);
  await expect(page.locator(".grid tbody .state")).toHaveText(["Started · 50%", "Not started", "Not started"]);
});

test("paper is marked by tapping misses or typing scores, and prints as corrections and slips", async ({
  page,
  school,
}) => {
  const { work } = await setUpClass(school, { kind: "paper" });
  await school.enter("admin", `teach/report?id=${work}`);
  await school.link("Mark paper").click();
  await school.button("王芳 sheep").click();
  await school.button("王芳 duck").click();
  await school.fill({ "李明 Score": "4.5" });
  await page.reload();
  await school.button("陈晨 No paper").click();
  await school.button("Save marks (2)").click();
  await school.sees("Correct those in red");
  await school.fill({ "李明 Score": "5" });
  await school.button("Save marks (2)").click();
  await expect(page.locator(".grid tbody tr")).toHaveText([
    "1 王芳Marked by teacher4✓✗✓✗✓✓",
    "2 李明Marked by teacher5",
    "3 陈晨Not started",
  ]);

  await school.link("Correction sheets").click();
  await expect(page.locator(".cut-out th b")).toHaveText(["sheep", "duck"]);
  await page.goBack();
  await school.link("Slips for parents").click();
  await expect(page.locator(".cut-out").first()).toContainText(
    /^1 王芳.*4 of 6 right · Marked.*Please practise:sheep 绵羊duck 鸭子/,
  );
  await page.goBack();
  await school.button("Make a list of these").click();
  await expect(page.locator(".list-name")).toContainText("Missed in Farm2 words");
  expect((await school.api("GET", "words?list=Missed in Farm")).items.map((it) => it.meaning_zh)).toEqual([
    FARM.sheep,
    FARM.duck,
  ]);
  await page.goBack();
  await school.button("Set these as homework").click();
  await expect(page.locator(".upright")).toHaveText(["1 sheep", "2 duck"]);
});

test("two pupils of one name and no number are pointed out until one is renamed", async ({ page, school }) => {
  const { id } = await school.api("POST", "classes", { name: "3B", names: "李明\n张伟\n李明" });
  await school.enter("admin", `teach/pupils?id=${id}`);
  await school.fill({ Pupils: "学号\t姓名\n12\t王芳\n13\t王芳" });
  await school.button("Add").click();
  await expect(page.getByRole("button", { name: /^1[23]\W+王芳/ })).toHaveCount(2);
  const namesakes = page.getByRole("button", { name: "Another pupil has this name" });
  await expect(namesakes).toHaveText([/^李明/, /^李明/]);
  await school.link("Print cards").click();
  await school.sees("Some cards have the same name: 李明.");
  await school.link("Change their names").click();
  await namesakes.last().click();
  await school.fill({ Name: "李明（小）" });
  await school.button("Save").click();
  await school.sees("Saved");
  await page.goBack();
  await school.sees("李明（小）");
  await expect(namesakes).toHaveCount(0);
  await school.link("Print cards").click();
  await expect(page.locator(".cut-out")).toHaveCount(5);
  await expect(page.getByText("Some cards have")).toHaveCount(0);
});

test("an invited teacher lets in a pupil who came by the join code", async ({
  page,
  school,
  friends: [teacher, pupil],
}) => {
  await school.enter("admin", "teach", "head");
  await school.button("Invite a teacher").click();
  await teacher.page.goto(await page.locator(".link").textContent());
  await teacher.fill({ Username: "wang", Nickname: "Ms Wang", Password: PASSWORD, "Type it again": PASSWORD });
  await teacher.button("Become a teacher").tap();
  await teacher.fill({ "Class name": "Club" });
  await teacher.button("Make the class").tap();
  await teacher.link("Add names").tap();
  await teacher.button("Pupils can ask to join").tap();
  await pupil.page.goto(await teacher.page.locator(".qr").evaluate((it) => new URL(it.src).searchParams.get("text")));
  await pupil.fill({ "Your name, as your teacher knows it": "林梅" });
  await pupil.button("Ask to join").tap();
  await pupil.sees("Wait for the teacher");
  await teacher.button("Let in").tap();
  await pupil.sees("You have no homework to do.");
});

test("a pasted test leaves no list behind, and a line that cannot be read is shown first", async ({ page, school }) => {
  const { id } = await setUpClass(school);
  await school.enter("admin", `teach/set?id=${id}`);
  await school.button("Test").click();
  await school.fill({ Words: `${FARM_FILE}\n香蕉,水果`, Title: "Friday" });
  await school.button("Set it").click();
  await expect(school.row("香蕉")).toBeVisible();
  await school.button("Set it").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Friday");
  await expect(page.locator(".upright")).toHaveCount(6);
  expect((await school.api("GET", "lists?q=Friday")).total).toBe(0);
});
