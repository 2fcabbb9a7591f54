// Signing up, in and out, and one's own account, on a phone.
import { readFile } from "node:fs/promises";
import { downloadFrom, expect, PHONE } from "./support/fixtures";
import { PASSWORD, test } from "./support/school";

test.use(PHONE);

test("a pupil signs up, signs out and signs in, and is told each mistake", async ({ page, school }) => {
  const files = [];
  page.on("request", (it) => files.push(it.url()));
  await school.add("taken", "player");
  await school.open("");
  await school.link("Sign up").tap();
  await school.fill({ Username: "TAKEN", Nickname: "<b>小明</b>", Password: PASSWORD, "Type it again": "other" });
  await school.button("Sign up").tap();
  await expect(page.getByText("not the same")).toBeInViewport();
  await school.button("Show or hide").tap();
  await expect(page.getByLabel("Type it again")).toHaveAttribute("type", "text");
  await school.fill({ "Type it again": PASSWORD });
  await school.button("Sign up").tap();
  await school.sees("The username TAKEN is taken.");
  await expect(page.getByLabel("Username")).toBeFocused();
  await school.fill({ Username: "小明" });
  await page.keyboard.press("Enter");

  await school.link("<b>小明</b>").tap();
  await school.sees("小明 · Player");
  await school.button("Sign out").tap();
  await school.link("Sign in").tap();
  await school.fill({ Username: "小明", Password: "a wrong guess" });
  await school.button("Sign in").tap();
  await school.sees("The username or the password is wrong.");
  await school.fill({ Password: PASSWORD });
  await school.button("Sign in").tap();
  await expect(school.link("<b>小明</b>")).toBeVisible();
  await page.reload();
  await expect(school.link("<b>小明</b>")).toBeVisible();
  expect(files.join()).not.toContain("admin");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("a setter signs up, with the server's refusals translated", async ({ page, school }) => {
    await school.open("signup");
    await page.getByText("出题者", { exact: true }).tap();
    await school.fill({ 用户名: "王老师", 昵称: "王", 密码: "short", 再输入一次: "short" });
    await school.button("注册").tap();
    await school.sees("密码为 8 到 128 位。");
    await school.fill({ 密码: PASSWORD, 再输入一次: PASSWORD });
    await school.button("注册").tap();
    await school.link("管理").tap();
    await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["单词", "导入", "词表", "令牌"]);
  });
});

test("an account is renamed, given a new password, downloaded and deleted", async ({ page, school }) => {
  const password = await school.enter("player", "account", "mei");
  await school.fill({ Nickname: "小梅" });
  await school.button("Save").tap();
  await expect(page.locator(".identity .name")).toHaveText("小梅");

  await school.fill({ "Current password": password, "New password": PASSWORD, "Type it again": PASSWORD });
  await school.button("Change password").tap();
  await school.sees("other devices are signed out");
  await expect(page.getByLabel("Current password")).toBeEmpty();

  const download = await downloadFrom(school.link("Download my data"), "tap");
  expect(JSON.parse(await readFile(await download.path(), "utf8")).account.nickname).toBe("小梅");

  await page.evaluate(() => sessionStorage.setItem("recess.battle", "{}"));
  await school.confirm("Delete my account");
  await school.sees("not your present password");
  await school.fill({ Password: PASSWORD });
  await school.button("Delete my account").tap();
  await expect(school.link("Sign in")).toBeVisible();
  expect((await school.api("GET", "users/mei")).status).toBe(404);
  expect(await page.evaluate(() => sessionStorage.getItem("recess.battle"))).toBeNull();
});

test("a family's teacher is a parent, named once, and warned of what deleting takes", async ({ page, school }) => {
  await school.api("PATCH", "settings", { family: true });
  await school.enter("teacher", "account", "mum");
  await expect(page.locator(".identity .names")).toHaveText("mumParent");
  await school.button("Delete my account").tap();
  await school.sees("with your words and lists");
});

test("with sign-up closed, the pages say so", async ({ school }) => {
  await school.api("PATCH", "settings", { sign_up_open: false });
  await school.open("signup");
  await school.sees("Sign-up is closed");
  await school.link("Home").tap();
  await expect(school.link("Sign in")).toBeVisible();
  await expect(school.link("Sign up")).toBeHidden();
});

test("the printed link makes the first admin, once, with approval on even for a family", async ({ page, school }) => {
  await page.goto(school.server.setupLink);
  await page.getByText("For a family").tap();
  await school.fill({ Username: "teacher", Password: PASSWORD, "Type it again": PASSWORD });
  await school.button("Become the admin").tap();
  await school.sees("Type your children's names");
  await page.goto(school.server.setupLink);
  await school.sees("This link has been used");
  expect(await school.api("GET", "settings")).toMatchObject({ approval: true, family: true });
  expect((await school.api("GET", "users/teacher")).nickname, "left empty").toBe("teacher");
});

test("/admin asks a guest to sign in, turns a player away, and notices a ban", async ({ page, school }) => {
  await school.add("pupil", "player");
  await school.add("mei", "setter");
  for (const username of ["pupil", "mei"]) {
    await school.open("admin/lists");
    await school.fill({ Username: username, Password: PASSWORD });
    await school.button("Sign in").tap();
    if (username === "mei") break;
    await school.sees("for setters and admins");
    await school.button("Sign out").tap();
    await page.waitForURL(school.url);
  }
  await school.button("New list").tap();
  await school.api("PATCH", "users/mei", { banned: true });
  await school.fill({ Name: "Week 1" });
  await school.button("Create").tap();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});
