// Two nodes on PostgreSQL, behind nginx, one of which is killed.
import { expect } from "./support/fixtures";
import { test as base } from "./support/friends";
import { startTwoNodes } from "./support/nginx";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  own: async ({}, use) => {
    const site = await startTwoNodes();
    await use(site);
    await site.stop();
  },
});

test("friends whose room's node is killed are told, keep their seats, and play again", async ({ friends, own }) => {
  test.slow();
  const [mei, jun] = friends;
  const guest = "guest=the-secret-of-a-host";
  const opening = { method: "POST", body: JSON.stringify({ game: "blocks" }) };
  const { code } = await (await fetch(`${own.nodes[0].url}api/v1/live/rooms?${guest}`, opening)).json();
  const start = async () => {
    expect((await fetch(`${own.url}api/v1/live/rooms/${code}/round?${guest}`, { method: "POST" })).status).toBe(204);
    await Promise.all(friends.map((it) => it.reaches("playing")));
  };
  await mei.join(`${mei.url}room?code=${code}`, "Mei");
  await jun.join(`${jun.url}room?code=${code}`, "Jun");
  await start();
  await mei.drop(["Space"]);

  await own.crash();
  for (const it of friends)
    await expect(it.page.getByText("that round does not count")).toBeVisible({ timeout: 60_000 });
  await mei.sees("You're in, Mei!");
  if (process.env.SHOTS) await mei.page.screenshot({ path: `${process.env.SHOTS}/round-lost.png` });
  await start();
  await expect(mei.page.getByText("that round does not count")).toBeHidden();
  await jun.topOut();
  await mei.sees("You won!");
});

test("a quick match whose node is killed starts again by itself", async ({ friends, own }) => {
  test.slow();
  for (const it of friends) await it.open("room/quick?game=blocks");
  await Promise.all(friends.map((it) => it.reaches("playing")));
  await friends[0].drop(["Space", "Space"]);
  await own.crash();
  await expect.poll(async () => (await friends[0].state()).pieces, { timeout: 60_000 }).toBe(0);
  await Promise.all(friends.map((it) => it.reaches("playing")));
  await friends[1].topOut();
  await friends[0].sees("You won!");
});
