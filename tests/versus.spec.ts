// Matches of Blocks, Link and Garden: against bots on a clock that the test moves, and between real pages in real time.
import { keysFor } from "./support/bot.mjs";
import { expect, type Game, PHONE, stopTime } from "./support/fixtures";
import { test } from "./support/friends";
import { Linker } from "./support/linker";
import { centre, findPair, GRID } from "./support/pairs.mjs";
import { startSlowNetwork } from "./support/slow-network.mjs";

test.describe("against a bot", () => {
  test.use({ realTime: false });

  async function begin(game: Game) {
    await expect(game.page.locator(".count-in")).toBeAttached();
    await game.wait(3100);
  }

  test("Blocks starts at once, waits for the menu, and tidy play beats the first bot", async ({
    page,
    school,
    game,
  }) => {
    await game.open("/blocks");
    await page.getByTestId("versus-bot").click();
    await begin(game);
    expect((await game.state()).match).toMatchObject({
      seat: 0,
      players: [
        { bot: false, out: false },
        { bot: true, out: false },
      ],
      winner: null,
    });

    await game.press("Escape");
    const { tick } = await game.state();
    await game.wait(2000);
    expect((await game.state()).tick).toBe(tick);
    await school.button("Back to the game").click();

    let state = await game.state();
    while (state.phase === "playing") state = await game.step(state.piece ? keysFor(state) : [], 5, 100);
    expect(state.match).toMatchObject({ players: [{ out: false }, { out: true }], winner: 0 });
    await game.wait(1300);
    await school.sees("You won!");
    await school.button("Next: Rabbit").click();
    await expect(page.locator(".mini:visible")).toHaveText(/Rabbit/);
  });

  test("the last bot's attacks fly, fill the meter, and bury a player who does nothing", async ({ page, game }) => {
    await game.open("/room/bot?game=blocks&level=5");
    await begin(game);
    while ((await page.locator(".missile.at-me").count()) === 0) await game.frames(2, 100);
    await game.frames(1);
    await expect(page.locator(".incoming")).toHaveAttribute("style", /--filled: ?[1-9]/);
    while ((await game.step([], 50, 100)).phase === "playing");
    expect((await game.state()).match.winner).toBe(1);
  });

  for (const viewport of [PHONE.viewport, { width: 740, height: 360 }]) {
    test.describe(`on a phone ${viewport.width} px wide`, () => {
      test.use({ ...PHONE, viewport });

      test("the rivals' names and the tips are whole", async ({ page, game }) => {
        await game.open("/room/bot?game=blocks&level=5&bots=3");
        await begin(game);
        const texts = page.locator(".mini:visible span, .lesson");
        const spills = () => texts.evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
        await expect.poll(spills).toEqual([0, 0, 0, 0]);
      });
    });
  }

  test("an address that asks for a game with no bots starts no other game", async ({ page, school }) => {
    for (const way of ["bot", "quick", "ratings"]) {
      await page.goto(`/room/${way}?game=garden`);
      await school.sees("Nothing here");
    }
  });

  test("in Link a combo earns an item, and the first to clear wins", async ({ page, school }) => {
    const link = new Linker(page);
    await link.open("/room/bot?game=link&level=1");
    await expect(page.locator(".tiles")).toHaveCSS("visibility", "hidden");
    await begin(link);
    await expect(page.locator(".tiles")).toBeVisible();
    const clearPair = async () => {
      const { board } = await link.step([], 3, 100);
      const grid = await link.grid();
      for (const place of findPair(board)) await page.mouse.click(...centre(grid, place));
    };
    for (let pair = 0; pair < 3; pair++) await clearPair();
    await link.frames(1);
    const item = page.locator("[data-action=item]");
    await expect(item).toHaveAttribute("data-left", "1");
    await item.click();
    await link.frames(1);
    await expect(item).toHaveAttribute("data-left", "0");
    while ((await link.state()).pairsLeft > 0) await clearPair();
    await link.wait(2000);
    await school.sees("You won!");
  });
});

test("two phones play Blocks over a slow network, through a reload and a cut, and watch the replay", async ({
  own,
  friends: [host, guest],
}) => {
  const network = await startSlowNetwork(own.url);
  try {
    await host.page.goto(`${network.url}blocks`);
    await host.link("Play with friends").click();
    await host.fill({ "Your name": "Ann" });
    await host.page.getByRole("dialog").getByRole("button", { name: "I play too" }).click();
    await host.sees("This game needs another player");
    await guest.join(host.page.url(), "Bo");
    await host.sees("Players: 2");
    await host.button("Start the round").click();
    await Promise.all([host, guest].map((it) => it.reaches("playing")));
    expect((await host.state()).next).toEqual((await guest.state()).next);

    // The piece lands within the key's own event, with no wait for the server.
    const landed = await guest.page.evaluate(() => {
      for (const type of ["keydown", "keyup"]) {
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { code: "Space", bubbles: true }));
      }
      return recess.state().pieces;
    });
    expect(landed).toBe(1);

    for (let piece = 0; piece < 8; piece++) await host.drop(keysFor(await host.state()));
    network.cut();
    await host.drop(keysFor(await host.state()));
    const { board, pieces, score, match } = await host.state();
    const seenByGuest = async () => (await guest.state()).match.players[match.seat].score;
    await expect.poll(seenByGuest).toBe(score);
    await host.page.reload();
    await host.reaches("playing");
    expect(await host.state()).toMatchObject({ board, pieces, match: { seat: match.seat } });

    await guest.topOut();
    await host.reaches("over");
    await guest.sees("No. 2");
    await expect(host.page.getByText("You won!")).toBeInViewport();
    for (const friend of [host, guest]) expect((await friend.state()).match.winner).toBe(match.seat);

    await guest.page.goto(await guest.link("Replay").evaluate((it) => it.href));
    await expect(guest.page.locator(".mini:visible")).toHaveCount(2);
    await guest.page.getByRole("slider").press("End");
    await expect.poll(seenByGuest).toBeGreaterThanOrEqual(score);
  } finally {
    network.stop();
  }
});

test("a room goes from Link to Garden with one tally, while its host and a latecomer watch", async ({
  page,
  school,
  friends: [mei, late],
}) => {
  await school.open("");
  await school.link("Play with friends").click();
  await page.locator(".game-picks a").filter({ hasText: "Link" }).click();
  await page.getByRole("switch", { name: "Combos earn items" }).click();
  await expect(page.getByRole("switch", { name: "Combos earn items" })).not.toBeChecked();
  await school.button("Snail").click();
  await mei.join(page.url(), "Mei");
  await school.button("Start the round").click();
  await mei.reaches("playing");
  await expect(mei.page.locator("[data-action=item]")).toBeHidden();

  await late.page.goto(page.url());
  await late.fill({ "Your name": "Late" });
  await late.button("Join").click();
  await late.reaches("watching");
  // A bubble lasts only seconds, so the page itself watches for it.
  await page.getByRole("log").evaluate((log) => {
    new MutationObserver(() => (log.dataset.seen ||= log.textContent)).observe(log, { childList: true });
  });
  await late.button("Wow!").click();
  await expect(page.getByRole("log")).toHaveAttribute("data-seen", "LateWow!");
  await expect(page.locator(".mini:visible p")).toHaveText(["Snail", "Mei"]);

  const grid = await mei.page.evaluate(GRID);
  for (let state = await mei.state(); state.pairsLeft > 0; state = await mei.state()) {
    for (const place of findPair(state.board)) await mei.page.mouse.click(...centre(grid, place));
    await mei.page.waitForTimeout(220);
  }
  await mei.sees("You won!");

  await school.button("Garden").click();
  await school.sees("The same lawn for all");
  await school.button("Next round").click();
  await Promise.all([mei, late].map((it) => it.reaches("playing")));
  expect((await mei.state()).tombstones).toEqual((await late.state()).tombstones);
  await expect(mei.page.locator("[data-action=pause] use")).toHaveAttribute("href", "#i-list");
  await school.button("Menu").click();
  await school.confirm("End the round");
  await school.sees("Round 2: results");
  await late.sees("Nobody won this round");
  await expect(page.locator(".room-tally li")).toHaveText(["Mei1", "Late0"]);
});

test("typing a name on a phone does not make it a computer with a keyboard", async ({
  page,
  school,
  friends: [mei],
}) => {
  await page.goto("/room/new?game=garden");
  await school.sees("Players: 0");
  await mei.page.goto(page.url());
  await mei.page.getByLabel("Your name").tap();
  await mei.page.keyboard.type("Mei\n");
  await mei.sees("You're in, Mei!");
  await expect(mei.page.locator("html")).toHaveAttribute("data-device", "touch");
  await mei.page.keyboard.press("Tab");
  await expect(mei.page.locator("html")).toHaveAttribute("data-device", "keyboard");
});

test("the last one left in a match of Garden is told how it will end", async ({ page, school, friends: [mei, bo] }) => {
  await page.goto("/room/new?game=garden");
  await school.sees("Players: 0");
  await mei.join(page.url(), "Mei");
  await bo.page.addInitScript(stopTime);
  await bo.join(page.url(), "Bo");
  await school.button("Start the round").click();
  await mei.reaches("playing");
  await expect.poll(async () => (await bo.game.step([], 5, 100)).phase).toBe("playing");
  await mei.page.setViewportSize({ width: 740, height: 360 });
  await expect(mei.page.locator(".match-notice")).toBeEmpty();
  await bo.button("Menu").click();
  await bo.confirm("Give up");
  // No time passes on Bo's page.
  await expect.poll(async () => (await bo.game.step([], 1, 0)).phase).toBe("watching");
  await expect(mei.page.locator(".match-notice")).toHaveText(
    "Only you are left! Finish a wave with more than 0 points to win.",
  );
  const [notice, stage] = await Promise.all(
    [".match-notice p", ".stage"].map((it) => mei.page.locator(it).boundingBox()),
  );
  expect(notice.x).toBeGreaterThanOrEqual(stage.x + stage.width - 1);
  await expect(bo.page.locator(".match-notice")).toBeEmpty();
});

test("a host on a phone can close the name sheet with Esc, and changes the game in a sheet that stands still", async ({
  friends: [host, guest],
}) => {
  await host.open("room/new?game=garden");
  const sheet = host.page.getByRole("dialog");
  await expect(sheet).toContainText("Your room is open");
  await host.page.keyboard.press("Escape");
  await expect(sheet).toBeHidden();

  await guest.join(host.page.url(), "Bo");
  await host.button("Start the round").click();
  await guest.reaches("playing");
  await guest.page.goBack();
  await guest.button("Back to the game").click();
  await guest.reaches("playing");
  await host.page.goBack();
  await host.confirm("End the round");
  await guest.sees("Round 1: results");
  await guest.page.goBack();
  await expect(guest.page).toHaveURL("about:blank");
  await expect(host.button("Link")).toBeHidden();
  await host.button("Change").click();
  const top = () => sheet.evaluate((it: HTMLElement) => it.offsetTop);
  const before = await top();
  await host.button("Link").click();
  await expect(sheet).toContainText("Add a bot");
  expect(await top()).toBe(before);
});

test("quick match offers a bot, pairs two accounts, rates them, and tells of one who leaves", async ({
  friends: [ann, bo],
}) => {
  await ann.enter("player", "blocks", "ann");
  await ann.link("Quick match").click();
  await expect(ann.button("Play a bot")).toBeVisible();
  await bo.enter("player", "room/quick?game=blocks", "bob");
  await Promise.all([ann, bo].map((it) => it.reaches("playing")));
  await bo.topOut();
  await expect(ann.page.locator(".standings .tag")).toHaveText([/\? \(\+\d+\)/, /\? \(-\d+\)/]);
  await expect(ann.button("Rematch")).toBeVisible();
  await bo.button("Find an opponent").click();
  await expect(ann.button("Rematch")).toBeHidden();
  await bo.link("Ratings").click();
  await expect(bo.page.locator(".items .name")).toHaveText(["ann", "bob"]);
});

test("a restart in a match tells the players that it does not count", async ({ own, friends: [ann, bo] }) => {
  for (const friend of [ann, bo]) await friend.open("room/quick?game=link");
  await ann.reaches("playing");
  await own.crash();
  await ann.sees("Reconnecting");
  await own.restart();
  await expect(ann.page.getByText("does not count")).toBeVisible();
});
