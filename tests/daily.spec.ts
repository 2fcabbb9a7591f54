// The daily challenge: its one attempt, its save, and practice.
import { expect, PLAY, test } from "./support/scores";

const OLD = {
  id: "1.daily-2020-01-01-a",
  game: "blocks",
  rules: 1,
  config: { mode: "ultra" },
  seed: 1,
  inputs: "",
  ticks: 9,
};

test.beforeEach(async ({ device }) => {
  await device.signUp("ann");
  await device.visit("/");
});

/** Stores an unfinished challenge from another day as the account's save, and gives its id. */
async function leaveUnfinished(device) {
  const owner = JSON.parse(await device.stored("seeds")).data.owner.id;
  const data = { ...OLD, id: OLD.id.replace("1.", `${owner}.`) };
  await device.store(`blocks.save.daily.${owner}`, JSON.stringify({ version: 1, data }));
  return data.id;
}

test("another day's save is not offered, and today's attempt outlasts a reload before any move", async ({
  page,
  device,
}) => {
  await leaveUnfinished(device);
  const answered = page.waitForResponse("**/dailies");
  await device.visit("/");
  await answered;
  await expect(page.getByRole("link", { name: "Play", exact: true })).toHaveCount(4);

  await device.visit("/blocks");
  await device.button("Take it on").click();
  await expect(page.locator("[data-phase=playing]")).toBeVisible();
  await device.visit("/");
  await PLAY.blocks(page, page.getByRole("link", { name: "Continue" }));
  await device.sendAll();
  expect(await device.runsOf("ann")).toMatchObject([{ mode: "daily", ranked: true }]);
});

test("a challenge from just before midnight is offered while it still counts", async ({ page, device }) => {
  const unfinished = [await leaveUnfinished(device)];
  await page.route("**/dailies", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), unfinished } }),
  );
  await device.visit("/");
  await expect(page.getByRole("link", { name: "Continue" })).toBeVisible();
  await device.visit("/blocks");
  await expect(page.getByText("just before midnight still counts")).toBeVisible();
  await device.button("Go on with it").click();
  await expect.poll(async () => (await device.frames(1, 0).then(device.state)).tick).toBe(OLD.ticks);
});

test("a second try says that it is practice, and sets no best however well it goes", async ({ page, device }) => {
  await device.visit("/blocks");
  await device.button("Take it on").click();
  await expect(page.locator("[data-phase=playing]")).toBeVisible();
  await device.wait(4000);
  await device.lose();
  const best = await page.locator(".result .figure").textContent();
  for (const again of [["Play again"], ["Menu", "Practise"]]) {
    for (const name of again) await device.button(name).click();
    await expect(page.locator("[data-phase=playing]")).toBeVisible();
    await device.wait(4000);
    await device.clearLines(2);
    await device.lose();
    await expect(page.locator(".result")).toHaveText(/^Daily challenge · Practice[\d,]+Practice sets no best$/);
  }
  await device.sendAll();
  await device.visit("/blocks");
  await expect(page.locator(".mode.ultra .best")).toHaveText(`Best ${best}`);
});

test("neither yesterday's save nor a double click gets in the way of today's attempt", async ({ page, device }) => {
  await leaveUnfinished(device);
  await device.visit("/blocks");
  await PLAY.blocks(page, { click: () => device.button("Take it on").evaluate((it) => [it.click(), it.click()]) });
  await device.sendAll();
  expect(await device.runsOf("ann")).toMatchObject([{ mode: "daily", ranked: true }]);
});

test("the daily challenge starts from home, counts once, and starts a streak", async ({ page, device }) => {
  await PLAY.blocks(page, page.getByRole("region", { name: "Daily challenge" }).getByRole("link", { name: "Blocks" }));
  const { board } = await device.state();
  await device.sendAll();
  await PLAY.blocks(page, device.button("Play again"));
  expect((await device.state()).board).toEqual(board);
  await device.sendAll();
  await expect(page.locator(".fate")).toContainText("unranked");
  expect(await device.runsOf("ann")).toMatchObject([{ mode: "daily", ranked: true }, { ranked: false }]);
  await device.button("Menu").click();
  await expect(device.button("Practise")).toBeVisible();
  await device.visit("/");
  await expect(page.locator(".today")).toContainText("Day streak: 1");
});

test("each game's daily challenge has a save of its own, a guest's too", async ({ page, device }) => {
  await page.context().clearCookies();
  for (const [name, key] of [
    ["link", "KeyH"],
    ["garden", "Digit2"],
  ]) {
    await device.visit(`/${name}`);
    await device.button("Take it on").click();
    await expect.poll(async () => (await device.state()).phase).not.toBe("menu");
    await device.press(key, "KeyP");
    const paused = await device.state();
    await device.visit(`/${name}`);
    await expect(page.getByTestId("continue")).toHaveCount(0);
    await device.button("Go on with it").click();
    expect(await device.state()).toEqual({ ...paused, phase: expect.stringMatching(/playing|setup/) });
  }
});
