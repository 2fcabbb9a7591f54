// Homework as a pupil plays it and a parent follows it, on a phone and a clock that the test moves.
import { becomeAdmin, setUpClass } from "./support/classroom";
import { expect, Game } from "./support/fixtures";
import { test } from "./support/friends";
import { FARM, Scholar } from "./support/scholar";

test.use({ realTime: false, viewport: { width: 390, height: 844 } });

test("the plain games open once a pupil has done their homework, in the game that they choose", async ({
  page,
  school,
}) => {
  const { id, work, cards } = await setUpClass(school, { rounds: 1, typed: false });
  await school.api("PATCH", `classes/${id}`, { games: "after_homework" });
  const scholar = new Scholar(page);
  await page.goto(`/card#${cards[0]}`);
  await expect(page.locator(".me")).toContainText("王芳");
  await scholar.open("/blocks");
  await school.sees("This game opens when your homework is done.");
  await scholar.open("/room/bot?game=blocks");
  await school.link("My homework").click();
  await school.link(/^Farm/).click();
  await school.link("Blocks").click();
  await page.getByTestId("start").click();
  await scholar.settle();
  for (const isRight of [false, ...Array(7).fill(true)]) {
    await scholar.reachQuestion();
    await scholar.answer(isRight);
  }
  await scholar.topOut();
  await expect(page.locator(".fate")).toContainText("In your stats");
  await school.link("Homework done!").click();
  await school.sees("Homework · Finished · 6/6");
  expect((await school.api("GET", `assignments/${work}/report`)).items.map((it) => it.done)).toEqual([
    true,
    false,
    false,
  ]);
  await scholar.begin("/blocks");
  expect((await scholar.state()).phase).toBe("playing");
});

test("the answers of a paused game reach the teacher, even after an outage, and count once", async ({
  page,
  school,
  context,
}) => {
  const { work, cards } = await setUpClass(school, { rounds: 2, typed: false });
  const rounds = async () => {
    const { items } = await school.api("GET", `assignments/${work}/report`);
    return items[0].marks.reduce((sum, it) => sum + it.rounds, 0);
  };
  const scholar = new Scholar(page);
  await page.goto(`/card#${cards[0]}`);
  await expect(page.locator(".me")).toContainText("王芳");
  await scholar.open(`/link?homework=${work}`);
  await expect(page.getByRole("switch", { name: /^Easy/ })).toBeChecked();
  await page.getByTestId("start").click();
  await scholar.settle();
  await scholar.tryPair("horse", "马", "duck", "鸭子");
  await scholar.press("KeyP");
  await expect.poll(rounds).toBe(2);

  await context.route("**/api/v1/saves", (route) => route.fulfill({ status: 429 }), { times: 1 });
  await school.button("Resume").click();
  await scholar.tryPair("sheep", "绵羊");
  const lost = page.waitForResponse("**/api/v1/saves");
  await scholar.press("KeyP");
  await lost;
  await scholar.open(`/link?homework=${work}`);
  await expect.poll(rounds).toBe(3);

  await page.getByTestId("continue").click();
  await scholar.settle();
  await scholar.tryPair("tractor", "拖拉机");
  await scholar.tryPair("rabbit", "起床");
  await scholar.wait(3000);
  await expect(page.locator(".pairs-done dd")).toHaveText("4/12");
  await scholar.tryPair("rabbit", "兔子", "get up", "起床");
  await scholar.wait(3000);
  for (let state = await scholar.state(); state.pairsLeft > 0; state = await scholar.state()) {
    const word = state.tiles.flat().find((it) => it in FARM);
    if (word) await scholar.tryPair(word, FARM[word]);
    await scholar.wait(1000);
  }
  await scholar.wait(1500);
  await expect(school.link("My homework: 50% done")).toBeVisible();
  expect(await rounds()).toBe(6);
});

test("a game's answers arrive when its tab is closed, or else from the class's page", async ({
  page,
  school,
  context,
}) => {
  const { work, cards } = await setUpClass(school, { rounds: 1, typed: false });
  const right = async () => (await school.api("GET", `assignments/${work}/report`)).items[0].right;
  const scholar = new Scholar(page);
  await page.goto(`/card#${cards[0]}`);
  await expect(page.locator(".me")).toContainText("王芳");
  await scholar.open("/link?words");
  await expect(school.button(/Pets and farm/)).toBeVisible();
  await expect(school.button(/^Farm/)).toHaveCount(1);
  await school.button(/^Farm ?My homework$/).click();
  await expect(page).toHaveURL(new RegExp(`homework=${work}$`));
  await page.getByTestId("start").click();
  await scholar.settle();
  await scholar.tryPair("horse", "马");
  await context.route("**/api/v1/saves", (route) => route.fulfill({ status: 429 }));
  const lost = page.waitForResponse("**/api/v1/saves");
  await scholar.press("KeyP");
  await lost;
  await page.goto("/healthz");
  await context.unrouteAll();
  await page.goto("/class");
  await expect(page.locator(".todays-words")).toContainText("16%");

  await scholar.open(`/link?homework=${work}`);
  await page.getByTestId("continue").click();
  await scholar.settle();
  await scholar.tryPair("duck", "鸭子");
  // On loopback even a plain request may beat the closing, so this one is let through only if it would outlive the page.
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (address, init) => (init?.keepalive ? send(address, init) : new Promise(() => {}));
  });
  await page.close({ runBeforeUnload: true });
  await expect.poll(right).toBe(2);
});

test("a parent sees how far each child is, and a report that fits a phone", async ({ page, school }) => {
  await school.api("PATCH", "settings", { family: true });
  const { id, work } = await setUpClass(school);
  await school.enter("admin", `teach/class?id=${id}`);
  await expect(page.locator(".each-child .tag")).toHaveText(
    ["王芳", "李明", "陈晨"].map((name) => `${name} · Not started`),
  );
  await school.open(`teach/report?id=${work}`);
  await expect(page.locator(".grid th[lang=en]")).toHaveCount(6);
  expect(await page.locator(".grid").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

  const [first] = (await school.api("GET", `classes/${id}`)).pupils;
  await school.open(`teach/pupil?id=${id}&name=${first.username}`);
  // Of twelve animals, the other two children's are not offered.
  await expect(page.getByRole("radio")).toHaveCount(10);
  const picture = Number(await page.getByRole("radio", { checked: false }).first().getAttribute("value"));
  await page.getByRole("radio", { checked: false }).first().click();
  await school.button("Save").first().click();
  await expect.poll(async () => (await school.api("GET", `classes/${id}`)).pupils[0].picture).toBe(picture);
});

test("each pupil on a shared device has their own lesson, and their name on a picture", async ({ page, school }) => {
  const { cards } = await setUpClass(school);
  const game = new Game(page);
  for (const [card, name, lessons] of [
    [0, "王芳", 1],
    [1, "李明", 1],
    [0, "王芳", 0],
  ] as const) {
    await page.goto(`/card#${cards[card]}`);
    await expect(page.locator(".me")).toContainText(name);
    await game.start();
    await expect(page.locator(".well")).toBeVisible();
    await expect(page.locator(".lesson")).toHaveCount(lessons);
    await game.wait(9000);
    await game.lose();
    await game.button("Challenge a friend").click();
    await expect(page.getByRole("textbox").first()).toHaveValue(name);
  }
});

test("a perfect game counts every word, and then leads to the typing that is left", async ({ page, school }) => {
  const { work, cards } = await setUpClass(school, { rounds: 1 });
  const scholar = new Scholar(page);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`/card#${cards[0]}`);
  await expect(page.locator(".me")).toContainText("王芳");
  await scholar.begin(`/link?homework=${work}`);
  await scholar.clearPairs();
  await scholar.wait(1500);
  await expect(page.locator(".learnt-words .tag").last()).toBeInViewport({ ratio: 1 });
  await school.link("Finish by typing").click();
  await expect(page).toHaveURL(new RegExp(`/words/practice\\?homework=${work}$`));
  await page.goto(`/class/work?id=${work}`);
  await expect(page.locator(".game-choice a")).toHaveText(["WordHunter"]);
  await school.enter("admin", `teach/report?id=${work}`);
  await expect(page.locator(".grid tbody .state").first()).toHaveText("To type · 50%");
  // The two pupils who have not started count in the average.
  await expect(page.locator(".facts dd").last()).toHaveText("16%");
});

test("a child taps their picture, and the day's minutes end play between games", async ({ page, school }) => {
  await page.goto(school.server.setupLink);
  await school.sees("Pupils cannot reach this server");
  await page.getByText("For a family").click();
  await expect(page.getByText("Pupils cannot reach this server")).toBeHidden();
  await becomeAdmin(school);
  await school.fill({ Children: "Mia\nLeo" });
  await school.button("Continue").click();
  await school.button("Approve this device").click();
  await expect(school.button("Let a child play")).toBeVisible();
  // The parent's second device is not approved with the first.
  await page.context().clearCookies({ name: /device/ });
  await page.reload();
  await school.button("Approve this device").click();
  await expect(school.button("Let a child play")).toBeVisible();
  await school.button("Settings").click();
  await school.sees("This device is approved");
  await school.choose("Minutes of play a day", "10");
  await school.button("Save").click();
  await school.sees("Saved.");
  await school.button("Guests can play").click();
  await expect(school.button("Guests can play")).toHaveAttribute("aria-pressed", "false");
  await page.goto("/teach");
  await school.button("Let a child play").click();
  await expect(school.link("Sign in")).toBeVisible();
  await school.button(/Leo/).click();
  await expect(page.locator(".me")).toContainText("Leo");
  const animal = await page.locator(".with-animal", { hasText: "Leo" }).locator("img").getAttribute("src");
  await expect(page.locator(".me img")).toHaveAttribute("src", animal);

  for (let report = 1; report < 60; report++) await page.request.post("/api/v1/allowance");
  const game = new Game(page);
  await game.open("/blocks");
  await school.sees("Minutes of play left today: 1");
  const lastReport = page.waitForResponse((it) => it.url().endsWith("allowance") && it.request().method() === "POST");
  await page.getByTestId("start").click();
  await (await lastReport).finished();
  expect((await game.step(["Space"], 1)).phase).toBe("playing");
  await game.lose();
  await school.button("Play again").click();
  await school.sees("That is all the play for today");
  await page.request.delete("/api/v1/session");
  await game.open("/link");
  await school.sees("Sign in to play.");
});
