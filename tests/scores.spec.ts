// From a finished game to its leaderboard and its replay.
import { clearStorage, holdEffects } from "./support/fixtures";
import { GRID } from "./support/pairs.mjs";
import { expect, PLAY, test } from "./support/scores";

for (const [name, play] of Object.entries(PLAY)) {
  test(`a run of ${name} is ranked with its score, and its replay ends on that`, async ({ page, device }) => {
    await device.signUp("ann");
    await device.visit(`/${name}`);
    await play(page);
    const shown = await page.locator(".result .figure").textContent();
    const { phase, cursor, selected, card, speed, levels, ...end } = await device.state();
    expect([phase, shown]).toEqual(["over", end.score.toLocaleString("en")]);
    await device.sendAll();
    await expect(page.locator(".fate")).toContainText("Your best is no. 1");
    await page.getByRole("link", { name: "Leaderboard" }).click();
    await expect(page.locator(".board [aria-current]")).toContainText(shown);

    // Whoever the link is shared with needs no account.
    await page.context().clearCookies();
    await page
      .getByRole("list", { name: "Leaderboard" })
      .getByRole("link", { name: `${shown} Replay` })
      .click();
    for (let presses = 0; presses < 3; presses++) await page.getByTitle("Speed").click();
    const watchToTheEnd = async () => {
      while ((await device.state()).tick < end.tick) await device.frames(10, 100);
      expect(await device.state()).toMatchObject({ ...end, phase: "replay" });
    };
    await watchToTheEnd();
    // Garden's cards and Link's helps stay, since they show what the player has.
    const controls = page.locator(".stage :not(.cards, .helps) > button:visible");
    await expect(controls).toHaveCount(0);
    await expect(page.locator(".helps button:visible")).toHaveText(name === "link" ? ["Hint", "Shuffle"] : []);
    await page.getByRole("slider").fill("1");
    await device.frames(3);
    const early = await device.state();
    expect([early.tick, early.score < end.score]).toEqual([60, true]);
    // A player of Garden could now call the first wave.
    await expect(page.locator("[data-panel=rest]")).toHaveCount(name === "garden" ? 1 : 0);
    await expect(controls).toHaveCount(0);
    await device.button("Resume").click();
    await device.frames(1);
    await device.button("Pause").click();
    await device.frames(30);
    expect((await device.state()).tick).toBe(68);
    await device.button("Resume").click();
    await watchToTheEnd();
    expect(await page.evaluate(() => Object.keys(localStorage).filter((it) => /save|outbox/.test(it)))).toEqual([]);
  });
}

test("a run that scores nothing is unranked", async ({ page, device }) => {
  await device.signUp("ann");
  await device.visit("/blocks");
  await page.getByTestId("start-ultra").click();
  while ((await device.step([], 100, 100)).phase !== "over");
  await device.wait(1000);
  await device.sendAll();
  await expect(page.getByRole("dialog")).toContainText("Score0No best yet");
  await expect(page.locator(".fate span")).toHaveText("In your stats, unranked.");
});

test("a replay shows the whole of a board that its player would have to drag", async ({ page, device }) => {
  await device.signUp("ann");
  await device.visit("/link");
  await PLAY.link(page);
  await device.sendAll();
  await page.setViewportSize({ width: 740, height: 190 });
  await page.locator(".fate").getByRole("link", { name: "Replay" }).click();
  await page.getByRole("slider").fill("0");
  await device.frames(3);
  const [{ board }, { top, height }] = [await device.state(), await page.evaluate(GRID)];
  const mat = await page.locator(".mat").boundingBox();
  expect(height).toBeLessThan(25);
  expect([top > mat.y, top + board.length * height < mat.y + mat.height]).toEqual([true, true]);
});

test("my row is pinned when it is far down", async ({ page, device }) => {
  for (const name of ["ann", "bob", "cat", "dan"]) {
    await device.signUp(name);
    await device.visit("/blocks");
    await page.getByTestId("start").click();
    // Dan soft-drops each piece first, which scores half as much, so he ranks last.
    const keys = [...Array(name === "dan" ? 14 : 0).fill("ArrowDown"), "Space"];
    while ((await device.state()).phase !== "over") await device.press(...keys);
    await device.sendAll();
  }
  await device.visit("/leaderboards");
  await expect(page.getByRole("list", { name: "My rank" })).toContainText("4DDAN");
});

test("a guest's run is given only to an account that says it is theirs", async ({ page, device }) => {
  await device.visit("/blocks");
  await PLAY.blocks(page);
  await expect(page.locator(".fate")).toContainText("Kept on this device.");
  await device.signUp("ann");
  await device.visit("/");
  await device.button("Not mine").click();
  await device.visit("/blocks");
  await expect(page.locator(".claim")).toHaveCount(0);

  await device.signUp("bob");
  await device.visit("/");
  await expect(page.locator(".claim")).toContainText("as a guest: 1. Add them to BOB’s stats?");
  await device.button("Add them").click();
  await device.sendAll();
  expect([await device.runsOf("ann"), await device.runsOf("bob")]).toMatchObject([[], [{ ranked: false }]]);
});

test("a guest's game that is finished after signing in is claimed on its result card", async ({ page, device }) => {
  await device.visit("/blocks");
  await page.getByTestId("start").click();
  await device.press("Space", "KeyP");
  await device.signUp("ann");
  await device.visit("/blocks");
  await PLAY.blocks(page, page.getByTestId("continue"));
  await page.getByRole("dialog").getByRole("button", { name: "Add them" }).click();
  await expect(page.locator(".fate")).toContainText("In your stats");
  expect(await device.runsOf("ann")).toHaveLength(1);
});

test("a second device has the highest level, and a profile's bars compare one mode's games", async ({
  page,
  device,
}) => {
  await device.signUp("ann");
  for (const [button, lines] of [
    ["start", 10],
    ["start-ultra", 0],
    ["start", 2],
  ] as const) {
    await device.visit("/blocks");
    await page.getByTestId(button).click();
    await device.wait(4000);
    await device.clearLines(lines);
    await device.lose();
    await device.sendAll();
  }
  await clearStorage(page);
  await device.visit("/blocks");
  await expect(page.locator(".facts")).toContainText("Highest level2");

  await device.visit("/profile");
  await expect(page.locator(".chart figcaption")).toHaveText(["Recent results: Marathon"]);
  const [first, , last] = (await device.runsOf("ann")).map((it) => it.score);
  const heights = await page.locator(".chart li").evaluateAll((bars) => bars.map((it) => it.style.height));
  expect(heights).toEqual(["100%", `${Math.floor((last * 100) / first)}%`]);
});

test.describe("with the network lost", () => {
  test.use({ expectsErrors: true });

  test("a run waits for its own account, and arrives once even if a reply is lost", async ({
    page,
    device,
    context,
  }) => {
    await device.signUp("ann");
    await device.visit("/blocks");
    await context.setOffline(true);
    await PLAY.blocks(page);
    await expect(page.locator(".fate")).toContainText("to be sent later");
    await page.goto("about:blank");
    await context.setOffline(false);

    await device.signUp("bob");
    await device.visit("/blocks");
    await expect(page.locator(".claim")).toHaveCount(0);
    await device.signIn("ann");
    await page.route("**/api/v1/runs", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await device.visit("/");
    await device.sendAll();
    expect([await device.runsOf("ann"), await device.runsOf("bob")]).toMatchObject([[{ ranked: false }], []]);
  });
});

test("a run is still ranked after many restarts, and after a reload", async ({ page, device }) => {
  await device.signUp("ann");
  await device.visit("/blocks");
  await page.getByTestId("start").click();
  for (let restart = 0; restart < 8; restart++) {
    await expect.poll(async () => JSON.parse(await device.stored("seeds")).data.items.length).toBe(3);
    await device.press("KeyR");
    await device.button("Restart").click();
  }
  await expect.poll(async () => JSON.parse(await device.stored("seeds")).data.items.length).toBe(3);
  await device.press("Space", "KeyP");
  await device.visit("/blocks");
  await PLAY.blocks(page, page.getByTestId("continue"));
  await device.sendAll();
  expect(await device.runsOf("ann")).toMatchObject([{ ranked: true }]);
});

test("an account's save and records are hidden from the next person, and are there when it returns", async ({
  page,
  device,
}) => {
  await device.signUp("ann");
  await device.visit("/blocks");
  await page.getByTestId("start").click();
  await device.press("Space", "KeyP");
  await device.signUp("bob");
  await device.visit("/blocks");
  await expect(page.locator("[data-testid=continue], .best")).toHaveCount(0);
  await page.getByTestId("start").click();
  await device.press("Space", "Space", "KeyP");
  await device.signIn("ann");
  await device.visit("/blocks");
  await page.getByTestId("continue").click();
  expect((await device.state()).pieces).toBe(1);
});

test("stars follow the account to another device and its profile, and an admin can remove a run", async ({
  page,
  device,
  own,
}) => {
  await device.signUp("ann");
  await device.visit("/link");
  await PLAY.link(page);
  await device.sendAll();
  await clearStorage(page);

  // The stars arrive at the worst moment: after the menu is drawn, and before its effects have run.
  await page.addInitScript(holdEffects, "/link");
  const asked = new Promise((resolve) => page.route("**/users/ann/stats", resolve, { times: 1 }));
  await device.visit("/link");
  await expect(device.button("Level 1, 0 stars")).toBeVisible();
  await (await asked).continue();
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).toContain("link.records");
  expect(await page.evaluate(() => runEffects())).toBeGreaterThan(0);
  await expect(device.button("Level 1, 3 stars")).toBeVisible();
  await expect(device.button("Level 2, 0 stars")).toBeEnabled();
  await device.visit("/profile");
  await expect(page.getByRole("region", { name: "Link" })).toContainText("Games1Wins1Losses0Stars3");
  await expect(page.locator(".chart li")).toHaveCount(0);

  const password = own.run("user", "create", "boss", "--role", "admin");
  await page.request.post("/api/v1/session", { data: { username: "boss", password } });
  await device.visit("/leaderboards?game=link");
  for (const _ of ["asks", "acts"]) await page.getByRole("button", { name: /^Remove ANN’s run/ }).click();
  await expect(page.getByText("No scores yet")).toBeVisible();
});
