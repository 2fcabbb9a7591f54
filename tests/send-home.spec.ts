// Lists in links, for homes that cannot reach the teacher's server.
import { execFileSync } from "node:child_process";
import { paper, setUpClass } from "./support/classroom";
import { downloadFrom, expect } from "./support/fixtures";
import { FARM, FARM_FILE } from "./support/scholar";
import { fragment, scan, test, writing } from "./support/static-site";

test("a teacher's week works with the pupil unable to reach her server", async ({ page, school, site, home }) => {
  await page.goto(school.server.setupLink);
  await school.sees("Pupils cannot reach this server from home");
  const password = school.server.run("user", "create", "teacher");
  await page.request.post("api/v1/session", { data: { username: "teacher", password } });
  const { id } = await school.api("POST", "classes", { name: "3B", names: "王芳" });

  await page.goto(`teach/set?id=${id}`);
  await expect(page.locator(".out-of-reach .name")).toHaveText(["On paper", "By a link", "Hosted for the school"]);
  await school.fill({ Words: FARM_FILE, Title: "Week 1" });
  await school.button("Set it").click();
  await school.link("Send home").click();
  await school.fill({ "Address of the static site": "not an address" });
  await school.button("Use this site").click();
  await school.sees("That is not the address of a site");
  await school.fill({ "Address of the static site": `${site.url}index.html` });
  await school.button("Use this site").click();
  await school.sees("this link will not open in pupils' homes");
  const link = await page.locator(".home-link").getAttribute("href");
  expect(await scan(page.locator(".chat-picture"))).toBe(link);
  await school.link("Worksheets").click();
  expect(await scan(page.locator(".home-code img"), 300)).toBe(link);
  await school.server.crash();

  await home.page.goto(link);
  await home.isAtList("Week 1");
  await home.page.locator(".word-games a").first().tap();
  await home.page.getByTestId("start").tap();
  await home.scholar.settle();
  await home.scholar.clearPairs();
  await home.scholar.wait(2000);
  await home.link("Send my result").tap();
  await home.fill({ "Your name, for the picture": "王芳" });
  // A board's last pair cannot be got wrong, so a word that is only in that pair counts as seen.
  await expect
    .poll(() => writing(home.page))
    .toMatch(/^Week 1\|([56]) \/ 6\|With no miss: \1. Typed from memory: 0.\|王芳 · .*\|horse\|[^|]+\|马.*✓/);
  const picture = await downloadFrom(home.link("Save the picture"), "tap");
  expect(picture.suggestedFilename()).toBe("王芳 Week 1.png");
  expect(site.log.filter((it) => it.includes(link.split("#")[1].slice(0, 20)) || /%E7%8E%8B/i.test(it))).toEqual([]);

  await school.server.restart();
  await page.goBack();
  await school.link("Back").click();
  await school.link("Mark paper").click();
  await page.getByRole("spinbutton").or(page.getByRole("textbox")).first().fill("6");
  await page.keyboard.press("Enter");
  await school.button(/^Save marks/).click();
  await expect(page.locator(".grid tbody td.name")).toHaveText(["6"]);
});

test("a server on the internet gives no warning, and an open test is never sent home", async ({
  page,
  school,
  site,
}) => {
  const { id, work } = await setUpClass(school, { kind: "test" });
  await school.api("PATCH", "addresses", { static_site: site.url });
  await page.route("**/api/v1/addresses", async (route) =>
    route.fulfill({ json: { ...(await school.api("GET", "addresses")), public: true } }),
  );
  await school.enter("admin", `teach/set?id=${id}`);
  await page.waitForLoadState("networkidle");
  await expect(school.button("Set it")).toBeVisible();
  await expect(page.locator(".out-of-reach")).toHaveCount(0);
  await school.open(`print?homework=${work}`);
  await expect(page.locator(".sheet-of-paper")).toBeVisible();
  await page.waitForLoadState("networkidle");
  await expect(page.locator(".home-code")).toHaveCount(0);
  await school.link("Back").click();
  await expect(school.link("Worksheets")).toBeVisible();
  await expect(school.link("Send home")).toHaveCount(0);
  await school.open(`send?homework=${work}`);
  await school.sees("cannot be sent home until it has closed");
});

test("an admin can download the static site", async ({ school }) => {
  await school.enter("admin", "admin/join");
  const download = await downloadFrom(school.link("Download the static site"));
  const names = execFileSync("python3", ["-m", "zipfile", "--list", await download.path()], {
    encoding: "utf8",
    maxBuffer: 1e7,
  });
  for (const name of ["recess/index.html", "recess/list/index.html", "recess/api/v1/audio/"])
    expect(names).toContain(name);
});

test("a result counts a right flash, keeps a miss in sight, and is out of the whole list", async ({ home }) => {
  const { hunter } = home;
  await home.open("words/practice?list=小学");
  await home.button("Flash").tap();
  const right = await hunter.look();
  await hunter.answer(right, "right");
  await hunter.goOn();
  const missed = await hunter.look();
  await hunter.answer("zz", "missed");
  const { words } = await home.ask("lists/小学");
  await home.open("share?list=小学");
  const rows = `✗\\|${missed}\\|misses: 1\\|✓\\|${right}\\|right$`;
  await expect
    .poll(() => writing(home.page))
    .toMatch(new RegExp(`^小学\\|1 / ${words.toLocaleString("en")}\\|.*${rows}`));
});

test("40 words with a teacher's own meanings are read from paper at 200 dots an inch", async ({
  page,
  school,
  site,
  home,
}) => {
  const { items } = await school.api("GET", "words?list=GRE&limit=80");
  // Each takes another word's meaning, so that nothing can be left to the site's own bank.
  const entries = items.slice(0, 40).map((it, place) => [it.word, items[40 + place].meaning_zh]);
  await school.api("POST", "bank/import?list=Forty", entries.map((it) => it.join("\t")).join("\n"));
  await school.api("PATCH", "addresses", { static_site: site.url });
  await school.open("print?list=Forty&sheet=dictation");
  const code = page.locator(".home-code img");
  await expect(code).toBeVisible();
  expect(paper(await page.pdf({ preferCSSPageSize: true })).isA4).toBe(true);
  await page.emulateMedia({ media: "print" });
  const link = await scan(code, Math.round(((await code.boundingBox()).width / 96) * 200));
  expect(link).toBe(school.server.run("words", "link", "--list", "forty"));
  await home.page.goto(link);
  await home.isAtList("Forty");
  expect((await home.ask("words?list=Forty")).items.map((it) => [it.word, it.meaning_zh])).toEqual(entries);
});

test("a link keeps its list once, plays at one tap, and never replaces another of its name", async ({
  school,
  site,
  home,
}) => {
  await school.api("POST", "bank/import?list=Farm", FARM_FILE);
  const link = () => school.server.run("words", "link", "--list", "Farm", "--site", site.url.slice(0, -1));
  for (const sent of [link(), `${link()}。`]) {
    await home.page.goto(sent);
    await home.isAtList("Farm");
  }
  await home.page.getByTestId("start").tap();
  const met = await home.learner.study(3);
  await home.page.reload();
  await home.page.getByTestId("start").tap();
  expect([...met, await home.learner.solve()].map((it) => it.word in FARM)).toEqual([true, true, true, true]);
  expect((await home.learner.round()).answered).toBe(4);

  await school.api("POST", "bank/import?list=Farm", "goat");
  await home.page.goto(link());
  await home.isAtList("Farm (2)");
  await home.open("lists");
  await expect(home.page.locator(".sent .name")).toHaveText(["Farm (2)", "Farm"]);
});

test("a stranger's link stays text, and one that is cut, too large or too new says so", async ({ home }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const whole = fragment(`${markup}\ncat\t${markup}\ndog\nfish`);
  for (const [sent, reason] of [
    [whole.slice(0, -8), "cut short or damaged"],
    ["", "cut short or damaged"],
    [whole.replace("1", "2"), "newer Recess"],
    [fragment(`Big\n${"a".repeat(1e6)}`), "more than a link can carry"],
  ]) {
    await home.open(`list/#${sent}`);
    await home.sees(reason);
  }
  expect(await home.page.evaluate(() => Object.keys(localStorage).filter((it) => it.includes("list")))).toEqual([]);
  await home.open(`list/#${whole}`);
  await home.isAtList(markup);
  await expect(home.row("cat")).toContainText(markup);
});
