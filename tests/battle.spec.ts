// Battles between real pages.
import { expect } from "./support/fixtures";
import { test } from "./support/hunter";

test("a phone and a desktop play a whole battle, with a reload in the middle", async ({
  page,
  school,
  hunter,
  phone,
}) => {
  await school.enter("player", "words", "jun");
  await phone.school.enter("player", "words/battle", "小梅");
  await school.link(/^Battle/).click();
  await school.button("Find an opponent").click();
  await school.sees("Looking for an opponent");
  await school.button("Cancel").click();
  await school.button("Find an opponent").click();
  await phone.school.button("Find an opponent").tap();
  await expect(page.locator(".rival h2")).toHaveText("小梅");

  const playOnPhone = async () => {
    await phone.race(4);
    const fifth = await phone.look();
    await phone.page.reload();
    await phone.reaches("typing");
    expect((await phone.state()).word).toBeNull();
    await phone.page.keyboard.insertText(fifth);
    await phone.page.keyboard.press("Enter");
    await phone.race(5);
    await phone.school.sees("Waiting for jun");
  };
  await Promise.all([playOnPhone(), hunter.race(9)]);
  await expect(page.locator(".rival .pips .done")).toHaveCount(10);
  await hunter.race(1, "q");

  await school.sees("You lost");
  await expect(page.locator(".sides .figure")).toHaveText(["9", "10"]);
  await expect(page.locator(".word-by-word s")).toHaveText([/q$/]);
  await expect(phone.page.locator(".outcome .prize")).toHaveText(["+30 XP", "Level 3!"]);
  await expect(phone.page.getByLabel("Recent battles").locator(".facts dd")).toHaveText(["1", "0", "0"]);

  await page.reload();
  await school.button("Rematch").click();
  await phone.school.sees("wants a rematch");
  await page.reload();
  await school.sees("Waiting for 小梅 to agree");
  await phone.school.button("Find an opponent").tap();
  await expect(phone.page.locator(".rival h2")).toHaveText("jun");

  await school.button("Stop").click();
  await school.confirm("Give up");
  await expect(phone.page.locator(".rival")).toContainText("gave up");
  await expect(school.button("Back to the battle")).toBeHidden();
});

test.describe("where sockets are blocked", () => {
  test("battles and rooms say so", async ({ page, school }) => {
    const { code } = await school.api("POST", "live/rooms", { list: "GRE" });
    // As Safari does with a socket that the page's policy forbids.
    await page.addInitScript(() => {
      window.WebSocket = class {
        constructor() {
          throw new DOMException("The operation is insecure.", "SecurityError");
        }
      };
    });
    await school.open(`words/room/${code}`);
    await school.sees("Battles and rooms cannot connect.");
    await school.enter("player", "words/battle");
    await school.sees("Battles and rooms cannot connect.");
  });
});

test("someone alone plays a labelled bot, can step out, and gives up", async ({ page, school, hunter }) => {
  await school.enter("player", "words/battle", "jun");
  await school.button("Find an opponent").click();
  await school.button("Play the bot (no XP)").click();
  await expect(page.locator(".rival h2")).toHaveText("Bot");
  await hunter.look();
  await school.button("Stop").click();
  await school.button("Back to the battle").click();
  await hunter.reaches("typing");
  await school.button("Stop").click();
  await school.confirm("Give up");
  await school.sees("No XP is at stake against the bot.");
});

test("a lost socket keeps what was typed, and Enter sends it afterwards", async ({ page, school, hunter }) => {
  let cut: () => Promise<void>;
  await page.routeWebSocket(/live/, (socket) => {
    socket.connectToServer();
    cut = () => socket.close({ code: 4999 });
  });
  await school.enter("player", "words/battle", "jun");
  await school.button("Find an opponent").click();
  await school.button("Play the bot (no XP)").click();
  const word = await hunter.look();
  await page.keyboard.type(word);
  const lost = cut;
  await lost();
  await expect.poll(() => cut !== lost).toBe(true);
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await expect(hunter.input).toHaveValue(word);
  await page.keyboard.press("Enter");
  await expect(page.locator(".whereabouts:not(.rival) .done")).toHaveCount(1);
});

test("a second device is told so, takes over, and the first stops and stays away", async ({ page, school, phone }) => {
  await school.enter("player", "words", "mei");
  await page.getByTestId("start").click();
  const online = async () => (await school.api("GET", "live/overview")).online;
  await expect.poll(online).toBe(1);
  await phone.page.context().addCookies(await page.context().cookies());
  await phone.school.open("words");
  await phone.school.sees("in another tab or on another device");
  await phone.school.button("Play here").tap();
  await school.sees("has taken over");
  await expect(page.locator(".hunt")).toBeHidden();
  await expect(phone.page.getByTestId("start")).toBeVisible();
  await school.button("Play here").click();
  await phone.school.sees("has taken over");
  await expect(page.getByTestId("start")).toBeVisible();
});

test("an admin watches the queue, pauses it, and disconnects someone", async ({ page, school, phone }) => {
  await school.enter("admin", "admin/live");
  await page.getByRole("switch", { name: "Pause matchmaking" }).click();
  await phone.school.enter("player", "words/battle", "mei");
  await phone.school.button("Find an opponent").tap();
  await phone.school.sees("Matchmaking is paused");
  await expect(school.row("mei")).toContainText("In the queue");
  await school.button("Disconnect").click();
  await phone.school.sees("An admin has disconnected you.");
  await school.sees("Nobody is online");
});

test.describe("when the server dies", () => {
  test.use({ expectsErrors: true });

  test("the page says so, reconnects, and calls the battle void", async ({ school, hunter }) => {
    await school.enter("player", "words/battle", "jun");
    await school.button("Find an opponent").click();
    await school.button("Play the bot (no XP)").click();
    await hunter.look();
    await school.server.crash();
    await school.sees("Reconnecting");
    await school.server.restart();
    await school.sees("does not count");
  });
});
