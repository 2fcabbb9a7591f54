// One journey for each game, and a match, in Firefox and WebKit.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { onScreen } from "../support/lawn.mjs";
import { centre, findPair, GRID } from "../support/pairs.mjs";
import { type Player, test } from "./browser";

const START = "[data-testid=start]";

/** No faster than the server allows in a match. */
async function topOut(player: Player) {
  for (; (await player.state()).phase === "playing"; await sleep(200)) await player.type(Key.SPACE);
}

test("Blocks is played, saved, resumed and lost", async ({ player }) => {
  await player.open("blocks");
  await player.click(START);
  await player.reaches("playing");
  await player.type(Key.ARROW_LEFT, Key.ARROW_UP, Key.SPACE);
  await player.seesInkOn("canvas");
  await player.type(Key.ESCAPE);
  await player.reaches("paused");
  const { board, pieces } = await player.state();
  expect(pieces).toBe(1);

  await player.open("blocks");
  await player.click("[data-testid=continue]");
  await expect.poll(async () => (await player.state()).board).toEqual(board);
  if ((await player.state()).phase === "paused") await player.type(Key.ESCAPE);
  await player.reaches("playing");
  await topOut(player);
  await player.sees("Play again");
});

test("Link is cleared with the mouse", async ({ player }) => {
  await player.open("link?seed=1");
  await player.click(START);
  await player.reaches("playing");
  await player.seesInkOn("canvas.tiles");
  const grid = await player.read(GRID);
  for (let state = await player.state(); state.phase === "playing"; state = await player.state()) {
    for (const place of findPair(state.board)) await player.clickAt(centre(grid, place));
    await expect.poll(async () => (await player.state()).moves).toBe(state.moves + 1);
  }
  await player.sees("Next level");
});

test("Garden is planted, and its shooter scores", async ({ player }) => {
  await player.open("garden?seed=1");
  await player.click(START);
  await player.reaches("playing");
  const [room, { campaign }] = [
    await player.read(`document.querySelector(".cast").getBoundingClientRect().toJSON()`),
    await player.state(),
  ];
  for (const y of [170, 430]) {
    await player.click("[data-action=sunflower]");
    await player.clickAt(onScreen(room, [250, y], campaign.field));
    await sleep(1000);
  }
  expect((await player.state()).plants.length).toBeGreaterThan(0);
  await player.type("n");
  await expect.poll(async () => (await player.state()).score, { timeout: 90_000 }).toBeGreaterThan(0);
  await player.seesInkOn("canvas.cast");
});

test("WordHunter's first stage is spelt", async ({ player }) => {
  const step = (wanted: string) =>
    expect.poll(() => player.read(`document.querySelector(".hunt")?.dataset.step`)).toBe(wanted);
  await player.open("words");
  await player.click(START);
  await step("showing");
  const { word } = await player.state();
  await player.seesInkOn("canvas.chalk");
  await step("typing");
  await player.type(word, Key.ENTER);
  const passed = `JSON.parse(localStorage["recess.words.progress"] ?? "{}").data?.stages`;
  await expect.poll(() => player.read(passed)).toBe(1);
});

test("A match of Blocks is joined, played over a socket, and stored", async ({ player }) => {
  const host = async (path: string, body?: object) => {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const reply = await fetch(`${player.server.url}api/v1/${path}?guest=the-secret-of-a-host`, request);
    expect(reply.ok).toBe(true);
    return reply.json().catch(() => ({}));
  };
  const { code } = await host("live/rooms", { game: "blocks" });
  await host(`live/rooms/${code}/seats`, { level: 1 });
  await player.open(`room?code=${code}`);
  await player.click("form input");
  await player.type("Mei", Key.ENTER);
  await player.sees("You're in, Mei!");
  await host(`live/rooms/${code}/round`, {});
  await player.reaches("playing");
  await player.type(Key.SPACE);
  await player.seesInkOn("canvas");
  await topOut(player);
  await expect.poll(async () => (await host("matches")).items[0]?.players[1]).toMatchObject({ name: "Mei", rank: 2 });
});
