// Words, lists, people and tokens in /admin.
import { downloadFrom, expect, PHONE } from "./support/fixtures";
import { test } from "./support/school";

test.describe("on a small phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 640 } });

  test("a word is added, found, changed and deleted", async ({ page, school }) => {
    await school.enter("admin", "admin");
    await school.sees("1–30 of 10,222");
    await school.button("Next page").tap();
    await school.sees("31–60 of 10,222");

    await school.button("Add a word").tap();
    await school.fill({ Word: "Apple" });
    await school.button("Add").tap();
    await school.sees("“Apple” is already in the bank.");
    await school.fill({ Word: "quokka", "Chinese meaning": "<i>矮袋鼠</i>" });
    await school.button("Add").tap();
    await school.sees("Added “quokka”.");

    await page.getByRole("searchbox").fill("矮袋鼠");
    await expect(page.getByRole("listitem")).toHaveText(["quokka<i>矮袋鼠</i>No recordingby teacher"]);
    await school.row("quokka").tap();
    await school.fill({ "English meaning": "a small wallaby" });
    await school.button("Save").tap();
    await school.row("a small wallaby").tap();
    await school.confirm("Delete");
    await school.sees("No words here");
  });

  test("a setter keeps a list with its own meanings, and cannot touch other words", async ({ page, school }) => {
    await school.enter("setter", "admin/lists");
    await expect(school.row("中考")).toContainText("1,526 words");
    await expect(school.button("Edit 中考")).toBeHidden();
    await school.button("New list").tap();
    await school.fill({ Name: "3/4 班 & co?" });
    await school.button("Create").tap();
    await school.sees("No words here");
    await school.button("Add a word").tap();
    await school.fill({ Word: "pear", "Chinese meaning": "鸭梨" });
    await school.button("Add").tap();
    await school.row("鸭梨").tap();
    await school.fill({ "Chinese meaning": "雪梨" });
    await school.button("Save").tap();
    await expect(school.row("雪梨")).toBeVisible();

    const download = await downloadFrom(school.link("Export for Excel"), "tap");
    expect(download.suggestedFilename()).toMatch(/班.*\.csv$/);
    await school.row("雪梨").tap();
    await school.confirm("Take out of this list");
    await school.sees("No words here");

    await school.choose("List", "中考");
    await page.getByRole("listitem").first().tap();
    await school.sees("Only an admin, or whoever made this list");
  });

  test("a pasted roster becomes accounts with passwords to print", async ({ page, school }) => {
    await school.enter("admin", "admin/users");
    await school.link("Add accounts").tap();
    await school.fill({ Names: "学号\t姓名\n1\t张伟\n2\tAnn Lee\n3\t张伟\n4\t转走了" });
    await school.button("Preview").tap();
    await school.sees("Signs in as 张伟2");
    await school.button("Leave out 转走了").tap();
    await school.button("Make the accounts (3)").tap();
    await expect(page.locator(".slip h2")).toHaveText(["张伟", "Ann Lee", "张伟"]);

    await school.link("People").tap();
    await expect(school.row("AnnLee")).toBeVisible();
    await page.goBack();
    await page.reload();
    await expect(page.locator(".slip")).toHaveCount(3);
    const [username, password] = await page.locator(".slip").last().locator("dd").allTextContents();
    expect((await school.api("POST", "session", { username, password })).username).toBe("张伟2");
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("navigation")).toBeHidden();
    await expect(page.getByText(`${school.url}signin`)).toHaveCount(3);
  });

  test("one dialog corrects a list's typo, for the list and the bank", async ({ school }) => {
    await school.api("POST", "bank/import?list=Week 1", "libary 书库\nMay 五月");
    await school.enter("admin", "admin/words?list=Week 1");
    await school.row("libary").tap();
    await school.fill({ Word: "library", "Chinese meaning": "图书室" });
    await school.button("Save").tap();
    await expect(school.page.getByRole("listitem")).toHaveText([/^library.*图书室/, /^May.*五月/]);
    expect((await school.api("GET", "words/libary")).status).toBe(404);
  });

  test("slips that were lost are issued again in one press, and a dead one is not printed", async ({
    page,
    school,
  }) => {
    await school.api("POST", "users", { names: "Ann\nBob\nCal" });
    await school.enter("admin", "admin/users/roster");
    await school.button("New slips (3)").tap();
    await expect(page.locator(".slip h2")).toHaveText(["Ann", "Bob", "Cal"]);

    await school.api("POST", "users/Bob/password", {});
    await page.reload();
    await expect(page.locator(".slip h2")).toHaveText(["Ann", "Cal"]);
    await school.sees("has changed: Bob");
    const [username, password] = await page.locator(".slip").last().locator("dd").allTextContents();
    expect((await school.api("POST", "session", { username, password })).status).toBe(200);
  });

  test("every screen fits, with the longest names there can be", async ({ page, school }) => {
    const long = "W".repeat(32);
    const token = await school.add(long, "setter");
    await school.api("POST", `bank/import?list=${"M".repeat(60)}`, `${"a".repeat(40)},${"m".repeat(999)}`, token);
    await school.enter("admin", "", `${long.slice(1)}2`);
    for (const path of [
      "",
      "account",
      "admin",
      "admin/import",
      "admin/lists",
      "admin/users",
      "admin/join",
      "admin/tokens",
    ]) {
      await school.open(path);
      await expect(page.locator(".avatar").first()).toBeVisible();
      await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
      await school.fitsTheScreen();
    }
  });
});

test("an admin approves, renames, resets, clears up after, and bans a setter", async ({ page, school }) => {
  await school.api("POST", "bank/import", "zzq\nzzx", await school.add("mei", "setter"));
  await school.enter("admin", "admin/join");
  const approval = page.getByRole("switch", { name: "Approve setters" });
  for (const checked of [false, true]) {
    await approval.click();
    await expect(approval).toBeChecked({ checked });
    expect((await school.api("GET", "words/zzq")).pending).toBe(checked);
  }
  await school.link("People").click();
  await school.button("Approve").click();
  await expect(school.button("Approve")).toBeHidden();
  expect((await school.api("GET", "words/zzq")).pending).toBe(false);

  await school.row("mei").click();
  await school.fill({ Username: "小梅" });
  await school.button("Save").click();
  await school.row("小梅").click();
  await school.confirm("Reset password");
  const password = await page.locator(".slip code").textContent();
  expect((await school.api("POST", "session", { username: "小梅", password })).status).toBe(200);
  await page.keyboard.press("Escape");

  await school.row("小梅").click();
  await school.confirm("Remove all their words");
  await school.sees("Words removed: 2. Kept: 0. Lists removed: 0.");
  await school.row("Setter · 0 words").click();
  await school.confirm("Ban");
  await expect(school.row("小梅")).toContainText("Banned");
});

test("a token is shown once, works, and is revoked, all by keyboard", async ({ page, school }) => {
  await school.enter("setter", "admin/tokens");
  await school.button("New token").press("Enter");
  await expect(page.getByLabel("What is it for?")).toBeFocused();
  await page.keyboard.type("homewrk");
  for (const key of ["ArrowLeft", "ArrowLeft", "o", "Enter"]) await page.keyboard.press(key);
  const token = await page.locator("code").textContent();
  await page.keyboard.press("Escape");
  await expect(school.button("New token")).toBeFocused();
  expect((await school.api("GET", "me", undefined, token)).username).toBe("teacher");

  await school.button(/^homework/).press("Enter");
  await school.button("Revoke").press("Enter");
  await school.sees("will stop working");
  await page.keyboard.press("Enter");
  await school.sees("No tokens yet.");
  expect((await school.api("GET", "me", undefined, token)).status).toBe(401);
});

test("the code to project is of the address in use, unless only this computer has it", async ({ page, school }) => {
  const password = await school.enter("admin", "admin/join");
  await school.button("Show on the projector").click();
  const code = page.getByRole("img", { name: "A QR code" });
  await expect(code).toHaveAttribute("src", `api/v1/qr?text=${encodeURIComponent(school.url)}`);
  await expect.poll(() => code.evaluate((it) => it.naturalWidth && it.width)).toBeGreaterThan(550);

  await page.goto("/admin/join");
  await school.fill({ Username: "teacher", Password: password });
  await school.button("Sign in").click();
  await school.sees("Only this computer can reach the server");
});

test("the admin picks another address, and is told that the slips have an old one", async ({ page, school }) => {
  // A server on loopback has no addresses of its own to offer.
  const [wifi, cable, old] = ["10.0.0.5", "192.168.1.7", "10.0.0.9"].map((ip) => `http://${ip}:8080/`);
  const addresses = {
    items: [wifi, cable],
    total: 2,
    chosen: false,
    on_old_slips: old,
    public: false,
    static_site_is_public: false,
  };
  await page.route("**/api/v1/addresses", (route) => {
    const { choose, forget_old_slips } = route.request().postDataJSON() ?? {};
    if (choose) Object.assign(addresses, { items: [choose, wifi], chosen: true });
    if (forget_old_slips) addresses.on_old_slips = null;
    return route.fulfill({ json: addresses });
  });
  await school.enter("admin", "admin");
  await school.sees(`They say ${old}, and it is now ${wifi}.`);
  await school.button("Got it").click();
  await expect(page.getByText("They say")).toBeHidden();
  await school.link("Join").click();
  await school.choose("Address", cable);
  const code = page.getByRole("img", { name: "A QR code" });
  await expect(code).toHaveAttribute("src", `api/v1/qr?text=${encodeURIComponent(cable)}`);
});

test("the API's documentation works with no other host", async ({ page, school }) => {
  await school.enter("setter", "admin/tokens");
  await school.link("API documentation").click();
  await page.getByText("See my account").click();
  await school.button("Try it out").click();
  await school.button("Execute").click();
  await expect(page.locator(".live-responses-table")).toContainText('"teacher"');
});

test.describe("without a connection", () => {
  test.use({ expectsErrors: true });

  test("a list offers to try again, and a form keeps what was typed", async ({ page, school }) => {
    await school.enter("admin", "admin/tokens");
    await school.sees("tests");
    await page.route("**/api/**", (route) => route.abort());
    await school.link("Lists").click();
    await school.sees("cannot be reached");
    await school.button("New list").click();
    await school.fill({ Name: "Week 1" });
    await school.button("Create").click();
    await expect(page.getByRole("dialog")).toContainText("cannot be reached");
    await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue("Week 1");
    await page.keyboard.press("Escape");
    await page.unroute("**/api/**");
    await school.button("Try again").click();
    await expect(school.row("中考")).toBeVisible();
  });
});

test("an admin sees the day's backup, and downloads one that restores", async ({ school, own }) => {
  await school.enter("admin", "admin");
  await expect.poll(async () => (await school.api("GET", "backups")).total).toBe(1);
  await school.link("Backup").click();
  await expect(school.row("daily-")).toContainText("MB");
  await school.sees(`recess restore --data ${own.data} FILE`);
  const download = await downloadFrom(school.link("Download a backup"));
  expect(download.suggestedFilename()).toMatch(/^recess-\d{4}-\d\d-\d\d\.db$/);
  const backup = await download.path();

  await school.add("late", "player");
  await own.crash();
  own.run("restore", backup);
  await own.restart();
  expect([await school.api("GET", "users/teacher"), await school.api("GET", "users/late")]).toMatchObject([
    { status: 200 },
    { status: 404 },
  ]);
});
