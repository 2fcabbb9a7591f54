// Rooms: a host's desktop, a guest's phone, and scripted classmates.
import { readFile } from "node:fs/promises";
import { pupil } from "./support/class.mjs";
import { downloadFrom, expect } from "./support/fixtures";
import { test } from "./support/hunter";

const WORDS = { 水獭: "otter", 冰淇淋: "ice cream" };

test.beforeEach(({ school }) => school.api("POST", "bank/import?list=Unit%201", "otter,水獭\nice cream,冰淇淋"));

test("a guest joins by code and races a classmate, through reloads, to a podium and a CSV", async ({
  page,
  school,
  phone,
}) => {
  await school.enter("setter", "words/practice?list=Unit%201");
  await school.link(/^Open a room/).click();
  await school.button("Open the room").click();
  await school.button("Start the round").click();
  await school.sees("No player is here yet.");
  const code = await page.locator(".room-code").textContent();
  await expect(page.getByRole("img", { name: /QR/ })).toHaveAttribute(
    "src",
    new RegExp(`recess.test.*room%3Fcode%3D${code}$`),
  );
  const classmate = await pupil(school.server.url, code, "<b>Jun</b>", ({ index, text }) => (index ? "oops" : text));

  await phone.school.open("words");
  await phone.school.link(/^Play with friends/).tap();
  for (const [typed, reply] of [
    ["000000", "There is no room 000000"],
    [` ${code.slice(0, 3)}　${code.slice(3)}`, "Hosted by teacher"],
  ]) {
    await phone.school.fill({ "Room code": typed });
    await phone.school.button("Join").tap();
    await phone.school.sees(reply);
  }
  for (const [typed, reply] of [
    ["<B>JUN</B>", "already"],
    ["小梅", "You're in, 小梅!"],
  ]) {
    await phone.school.fill({ "Your name": typed });
    await phone.school.button("Join").tap();
    await phone.school.sees(reply);
  }
  await expect(page.locator(".gathering .name")).toHaveText(["<b>Jun</b>", "小梅"]);

  await school.button("Start the round").click();
  const first = await phone.look();
  await Promise.all([page.reload(), phone.page.reload()]);
  await phone.reaches("typing");
  await phone.page.keyboard.type(`${first}\n`);
  await expect(page.locator(".standings .tally-mark")).toHaveText(["1", "1"]);
  await expect(page.locator("main:visible")).not.toContainText(/otter|ice cream/);
  const second = await phone.look();
  await phone.page.keyboard.type(`${second}\n`);

  await phone.school.sees("You won!");
  await phone.school.fitsTheScreen();
  await expect(page.locator(".podium .name")).toHaveText(["小梅", "<b>Jun</b>"]);
  const download = await downloadFrom(school.button("Results (CSV)"));
  expect(await readFile(await download.path(), "utf8")).toMatch(
    /"<b>Jun<\/b>","","1","2",.*"(otter|ice cream) \(oops\)"/,
  );

  await expect(page.locator("[href*='guest=']")).toHaveCount(0);

  await page.getByRole("button", { name: /小梅/ }).click();
  await school.button("Remove").click();
  await phone.school.sees("You have been removed");
  await expect(page.locator(".standings li").first()).toHaveText(/^1小梅left/);
  await expect(page.locator(".hall-sheet")).toHaveCount(0);
  classmate.close();

  await school.confirm("Close the room");
  await school.link("Past matches").click();
  await school.row("Unit 1").click();
  await expect(page.locator(".podium .name")).toHaveText(["小梅", "<b>Jun</b>"]);
  await page.getByText("Answers: <b>Jun</b>").click();
  await school.sees("oops");
});

test("a host changes the rules and plays too, a guest comes late, and the room closes", async ({
  page,
  school,
  hunter,
  phone,
}) => {
  await school.enter("player", "words/host");
  await page.getByRole("button", { name: /^Unit 1/ }).click();
  await school.button("Open the room").click();
  await school.button("Change the rules").click();
  await school.button("Change").click();
  await page.reload();
  await school.button("Change the rules").click();
  await page.getByRole("switch", { name: "Speed counts" }).click();
  await school.button("From its meaning").click();
  const chooseAgain = () =>
    page.getByRole("button", { name: /^Unit 1/ }).evaluate((it: HTMLElement) => [it.click(), it.click()]);
  const toAndFro = async () => {
    await page.goBack();
    await expect(school.button("Save")).toBeVisible();
    await page.goForward();
    await expect(school.button("Save")).toBeHidden();
    await page.goBack();
  };
  for (const leaveLists of [toAndFro, () => school.button("Back").click(), chooseAgain]) {
    await school.button("Change").click();
    await expect(school.button("Save")).toBeHidden();
    await leaveLists();
    await expect(school.button("From its meaning")).toHaveAttribute("aria-pressed", "true");
  }
  await school.button("Save").click();
  await school.sees("speed left out");
  await page.getByRole("switch", { name: "I play too" }).click();
  await school.button("I play too").click();
  await school.sees("Players: 1");
  await expect.poll(async () => (await school.api("GET", "live/overview")).online).toBe(0);
  await school.button("Start the round").click();
  await hunter.reaches("typing");

  await phone.page.goto(page.url());
  await phone.school.fill({ "Your name": "Late" });
  await phone.school.button("Join").tap();
  await phone.reaches("typing");
  const meaning = await page.locator(".gloss p").textContent();
  await page.keyboard.type(`${WORDS[meaning]}\n`);
  await expect(page.locator(".hunt header .best")).toHaveText("No. 1");
  await school.button("Stop").click();
  await school.confirm("End the round");
  await phone.school.sees("0 of 2 right");
  await expect(page.locator(".standings .pace")).toHaveText(["1 left", "2 left"]);
  await expect(phone.page.locator(".hunt")).toBeHidden();

  await school.confirm("Close the room");
  await phone.school.sees("This room has closed.");
  await expect(page).toHaveURL(/\/room$/);
});

test("a player's seat follows them to the device that takes over", async ({ page, school, phone }) => {
  const { code } = await school.api("POST", "live/rooms", { list: "Unit 1" });
  await school.enter("player", `words/room/${code}`, "mei");
  await school.button("Join").click();
  await school.sees("You're in, mei!");
  await phone.page.context().addCookies(await page.context().cookies());
  await phone.school.open(`words/room/${code}`);
  await phone.school.button("Play here").tap();
  await phone.school.sees("You're in, mei!");
  await school.sees("has taken over");
  await phone.school.confirm("Leave the room");
  await expect.poll(async () => (await school.api("GET", `live/rooms/${code}`)).players).toBe(0);
});

test("a guest in a new browser gets their seat back once the host allows it", async ({ page, school, phone }) => {
  await school.open("room/new?game=link");
  const code = await page.locator(".room-code").textContent();
  (await pupil(school.server.url, code, "Mei", () => undefined)).close();
  await phone.school.open(`room?code=${code}`);
  await phone.school.fill({ "Your name": "mei" });
  await phone.school.button("Join").tap();
  await phone.school.button(/ask for my seat/).tap();
  await school.sees("Someone says they are Mei");
  await school.button("Allow").click();
  await phone.school.sees("You're in, Mei!");

  await school.confirm("Leave the room");
  await phone.school.sees("You are the host now");
  await expect(phone.school.button("Start the round")).toBeVisible();
});

test("an admin stops guests from hosting, and a guest is asked to sign in", async ({ page, school, phone }) => {
  await school.enter("admin", "admin/join");
  const allowed = page.getByRole("switch", { name: "Guests can open rooms" });
  await allowed.click();
  await expect(allowed).not.toBeChecked();
  await phone.school.open("room");
  await phone.school.sees("A host needs an account.");
});

test("a room of Blocks turns to WordHunter with only a list, and its guest is told what is next", async ({
  page,
  school,
  phone,
}) => {
  await school.enter("player", "blocks");
  await school.link("Play with friends").click();
  await school.button("WordHunter").click();
  await page.getByRole("button", { name: /^Unit 1/ }).click();
  await expect(school.button("WordHunter")).toHaveAttribute("aria-pressed", "true");
  await phone.page.goto(page.url());
  await phone.school.fill({ "Your name": "Mei" });
  await phone.school.button("Join").tap();
  await phone.school.sees("You're in, Mei!");
  await school.button("Start the round").click();
  await phone.look();

  // The round ends with this question still open.
  await phone.school.button("Stop").tap();
  await phone.school.button("Give up").tap();
  await expect(phone.school.button("Cancel")).toBeVisible();
  await school.confirm("End the round");
  await phone.school.sees(/^Next: Unit 1/);
  await expect(phone.school.button("Cancel")).toBeHidden();
  await school.button("Garden").click();
  await phone.school.sees(/^Next: Garden/);
  // Two words are too few for it.
  await expect(page.getByRole("switch", { name: "With words" })).not.toBeChecked();
  await page.getByRole("switch", { name: "With words" }).click();
  await expect(page.getByRole("heading", { name: "With words" })).toBeVisible();
});
