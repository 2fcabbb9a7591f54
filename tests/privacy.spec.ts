// What a stranger sees of a pupil, and which names are refused.
import { expect } from "./support/fixtures";
import { test } from "./support/hunter";
import { PASSWORD } from "./support/school";

test("a pupil from a roster is an alias to a stranger, in their language, until they choose otherwise", async ({
  page,
  school,
  phone,
}) => {
  const [{ username, password }] = (await school.api("POST", "users", { names: "欧阳璟" })).created;
  const { alias } = (await school.api("GET", `users/${username}`)).standing;
  await school.open("words/rankings");
  await school.link(new RegExp(alias)).click();
  await expect(page.locator(".identity .names")).toHaveText(`${alias}Player`);
  await page.evaluate(() => recess.setConfig({ language: "zh" }));
  await expect(page.locator(".identity .name")).toHaveText(/^\p{sc=Han}+的\p{sc=Han}+$/u);
  expect(await page.content()).not.toContain("欧阳");

  await phone.school.open("signin?then=account");
  await phone.school.fill({ Username: username, Password: password });
  await phone.school.button("Sign in").tap();
  await phone.school.sees(`Everyone else sees “${alias}”`);
  await phone.school.tick("Show my names to everyone").check();
  await phone.school.button("Save").tap();
  await phone.school.sees("Saved.");
  await school.open("words/rankings");
  await school.sees("欧阳璟");
});

test("someone who signs up is told that their names will show, declines, and takes an offered name", async ({
  page,
  school,
}) => {
  await school.open("signup");
  await school.sees("Anyone who opens this site will see your username and nickname");
  await school.tick("Show my names to everyone").uncheck();
  await school.fill({ Username: "tom", Nickname: "s h 1 t", Password: PASSWORD, "Type it again": PASSWORD });
  await school.button("Sign up").click();
  await school.sees("That nickname cannot be used here.");
  await school.button(/^Use “/).click();
  const nickname = await page.getByLabel("Nickname", { exact: true }).inputValue();
  await school.button("Sign up").click();
  await expect(school.link(nickname)).toBeVisible();
  expect(await school.api("GET", "users/tom")).toMatchObject({ nickname, listed: false });
});

test("a guest's abusive name is refused at a room's door, and the offered one gets them in", async ({ school }) => {
  const { code } = await school.api("POST", "live/rooms", { list: "GRE" });
  await school.open(`words/room/${code}`);
  await school.fill({ "Your name": "傻B" });
  await school.button("Join").click();
  await school.button(/^Use “/).click();
  await school.button("Join").click();
  await school.sees(/You're in, \w+ \w+!/);
});
