// Garden's campaign, on a phone.

import { Fingers } from "./support/fingers";
import { clearStorage, PHONE } from "./support/fixtures";
import { expect, FIRST_CARD, Gardener, test } from "./support/gardener";
import { distance, nearest } from "./support/lawn.mjs";
import { test as withAccounts } from "./support/scores";

test.use(PHONE);
withAccounts.use(PHONE);

const PLACES = [620, 690, 550, 480].flatMap((x) => [180, 420].map((y) => [x, y]));

/** Wins the first level by taps alone: a card and a place for each shooter, and each sun. */
async function winFirstLevel(garden: Gardener, fingers: Fingers) {
  await garden.playUntil(
    (it) => it.phase === "over",
    async ({ sun, suns, plants, gardener }) => {
      const place = PLACES[plants.length];
      if (place && sun >= 100 && suns.every((it) => distance(it, place) > 50)) {
        await fingers.tap(...(await garden.middle(FIRST_CARD)));
        await fingers.tap(...(await garden.point(place)));
      } else {
        if (place && suns.length > 0) await fingers.tap(...(await garden.point(nearest(gardener, suns))));
        await garden.frames(12, 200);
      }
    },
  );
  await garden.skip(1.5);
}

withAccounts("the first level starts at once, and its stars open the next on any device", async ({ page, device }) => {
  withAccounts.slow();
  const garden = new Gardener(page);
  await device.signUp("ann");
  await device.visit("/garden");
  await expect(garden.button("Level 2, locked, 0 stars")).toBeDisabled();
  await page.getByTestId("start").tap();
  await garden.frames(1, 0);
  expect(await garden.state()).toMatchObject({ phase: "playing", level: 1, levels: 24 });
  await expect(page.locator(".points-at-card")).toBeVisible();

  await winFirstLevel(garden, await Fingers.on(page));
  const { stars } = (await garden.state()).campaign;
  await expect(page.getByRole("dialog", { name: "Brain saved!" }).locator(".is-check")).toHaveCount(stars);
  await device.sendAll();
  expect(await device.runsOf("ann")).toMatchObject([{ mode: "level-1", outcome: "win", ranked: true }]);
  await garden.button("Next level").tap();
  await expect(page.locator(".briefing")).toContainText("Sun thief");

  await clearStorage(page);
  await device.visit("/garden");
  await expect(garden.button(`Level 1, ${stars} stars`)).toBeEnabled();
  expect(await garden.state()).toMatchObject({ phase: "menu", level: 2, levels: 24 });
  await garden.button("Almanac: 3 of 38").tap();
  await expect(page.locator(".almanac h3")).toContainText([
    "Sunflower · 50",
    "Straw pod · 100",
    "Sleepwalker",
    "Not met yet",
  ]);
});

test("a level that is not open is practice, whose six cards are chosen by taps and by keys", async ({
  page,
  garden,
}) => {
  await garden.open("/garden?level=99");
  await expect(page.locator(".next-level")).toContainText("The levels are 1 to 24");
  await garden.open("/garden?level=10");
  await expect(page.locator(".next-level")).toContainText("Level 10 is not open yet");
  await page.getByTestId("start").tap();
  const pick = async (name: string) => {
    await page.locator(".briefing").getByRole("button", { name }).tap();
    await garden.frames(1);
  };
  await pick("Pillow fighter");
  await expect(page.locator(".about")).toContainText("Its pillow dulls peas");
  await pick("Popcorn");
  await expect(page.locator(".briefing h3")).toContainText("Your hand is full");
  await pick("Acorn");
  await pick("Popcorn");
  await garden.press("ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Enter");
  await garden.settle();
  await garden.frames(1);
  expect(await garden.state()).toMatchObject({
    phase: "playing",
    level: 10,
    campaign: { hand: ["shooter", "bamboo", "lotus", "tomato", "popcorn", "nut"] },
  });
  await expect(garden.action("sixthCard")).toContainText("Acorn");
  await garden.press("KeyP");
  await expect(page.getByRole("dialog")).toContainText(/Practice.*plants at most \(now 0\)/);
  await garden.button("Restart").tap();
  await garden.press("ArrowRight", "ArrowUp");
  await expect(page.locator(".about")).toContainText("Sleepwalker");
  await garden.press("KeyN", "KeyP");
  expect((await garden.state()).campaign.hand).toContain("popcorn");
  await expect(page.getByRole("dialog")).toContainText("Practice");
});

test.describe("with a network that fails", () => {
  test.use({ expectsErrors: true });

  test("a ground's art is fetched when it is entered, and the fight waits for it", async ({ page, garden }) => {
    const asked = [];
    page.on("request", (it) => asked.push(...(it.url().match(/(?<=garden\/)\w+(?=\/parts)/) ?? [])));
    await page.route("**/garden/pond/parts*", (route) => route.abort());
    await garden.open("/garden?level=7");
    expect(asked).toEqual([]);
    await page.getByTestId("start").tap();
    await page.getByTestId("begin").tap();
    await garden.skip(2);
    expect(await garden.state()).toMatchObject({ phase: "loading", elapsed: 0 });
    await expect(page.getByRole("timer")).toContainText("Loading");
    await page.unrouteAll();
    await garden.settle();
    expect(new Set(asked)).toEqual(new Set(["lawn", "pond"]));
  });
});

test("a tap on a thief chases it down even with a card in hand, and the can splashes once", async ({
  page,
  garden,
  fingers,
}) => {
  await garden.open("/garden?level=2&seed=1");
  await page.getByTestId("start").tap();
  await page.getByTestId("begin").tap();
  await garden.settle();
  await garden.playUntil(
    (it) => it.zombies.some((zombie) => zombie.kind === "thief"),
    async ({ sun, suns, plants, gardener }) => {
      if (sun >= 100) await garden.use("shooter", PLACES[plants.length]);
      else if (suns.length > 0) await fingers.tap(...(await garden.point(nearest(gardener, suns))));
      await garden.frames(4, 200);
    },
  );
  const before = await garden.state();
  await fingers.tap(...(await garden.middle("nut")));
  await fingers.tap(...(await garden.point(before.zombies.find((it) => it.kind === "thief").at)));
  await garden.skip(5);
  await garden.press("KeyP");
  await expect(page.getByRole("dialog")).toContainText(/Thieves to catch: \d \(now 1\)/);
  await garden.press("KeyP");
  await garden.settle();
  await fingers.tap(...(await garden.middle("splash")));
  const { plants, campaign } = await garden.state();
  expect([plants.length, campaign.splashWait]).toEqual([before.plants.length, 1200]);
});

test("a belt's card is free, and holding it down plants only that one", async ({ page, garden }) => {
  await garden.open("/garden?level=5&seed=1");
  await page.getByTestId("start").tap();
  await page.getByTestId("begin").tap();
  await garden.settle();
  await page.keyboard.down("Digit1");
  for (const place of PLACES.slice(0, 2)) await garden.click(place);
  await page.keyboard.up("Digit1");
  expect(await garden.state()).toMatchObject({
    sun: 0,
    plants: [{}],
    campaign: { hand: ["shooter", "nut", "tomato"] },
  });
  await garden.skip(10);
  await expect(page.locator(".cards .button:visible")).toHaveCount(5);
});

test("a card that cannot be paid for leaves the hand, so that no later tap buys it", async ({
  page,
  garden,
  fingers,
}) => {
  await garden.open("/garden?seed=1");
  await page.getByTestId("start").tap();
  for (const place of PLACES.slice(0, 4)) {
    await fingers.tap(...(await garden.middle(FIRST_CARD)));
    await fingers.tap(...(await garden.point(place)));
  }
  expect(await garden.state()).toMatchObject({ sun: 0, plants: [{}, {}, {}], card: null });
});

test("a tap goes through the idle watering can to a sun that is under it", async ({ page, garden, fingers }) => {
  await garden.store("garden.taught", JSON.stringify({ version: 1, data: { touch: true } }));
  await garden.open("/garden?level=2&seed=1");
  await page.getByTestId("start").tap();
  await garden.press("KeyN");
  await garden.settle();
  const can = page.locator("[data-action=splash]");
  await garden.use(FIRST_CARD, [925, 40]);
  while (!(await page.locator(".sun-under-can").count())) {
    expect((await garden.state()).phase).toBe("playing");
    await garden.skip(1);
  }
  await expect(can).toHaveCSS("opacity", "0.3");
  await fingers.tap(...(await garden.middle("splash")));
  await garden.skip(6);
  expect(distance((await garden.state()).gardener, [925, 40])).toBeLessThan(100);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 3 });

  test("the parts that were rendered during the download are not rendered again", async ({ page, garden }) => {
    await page.addInitScript(() => {
      const draw = CanvasRenderingContext2D.prototype.drawImage;
      window.sheets = 0;
      CanvasRenderingContext2D.prototype.drawImage = function (source, ...rest) {
        window.sheets += Number(source instanceof Image && this.canvas.width > source.width);
        draw.call(this, source, ...rest);
      };
    });
    await garden.open("/garden");
    expect(await page.evaluate("sheets")).toBe(1);
    await page.getByTestId("start").tap();
    await garden.frames(2);
    expect([(await garden.state()).phase, await page.evaluate("sheets")]).toEqual(["playing", 1]);
  });
});
