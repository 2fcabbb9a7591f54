// Garden on a phone.
import { SHARP_PHONE } from "./support/fixtures";
import { expect, test } from "./support/gardener";
import { distance, nearest, onScreen, purchase } from "./support/lawn.mjs";

test.use(SHARP_PHONE);

test("two thumbs play from the start screen through an upgrade", async ({ page, garden, fingers }) => {
  await garden.open("/garden?seed=1");
  await page.getByTestId("start-waves").tap();
  for (const step of ["Next", "Here"]) {
    await garden.frames(1);
    await garden.button(step).tap();
  }
  await garden.frames(1);

  // One thumb stays down throughout, and the other drags cards out.
  const room = await page.locator(".cast").boundingBox();
  let push = [20, 0];
  await fingers.down(100, 400, 1);
  await fingers.move(20, 0, 40, 1);
  const turn = async (state) => {
    const from = onScreen(room, state.gardener);
    const to = onScreen(room, nearest(state.gardener, state.suns) ?? state.gardener);
    const wanted = to.map((it, axis) => Math.round(((it - from[axis]) * 30) / Math.max(30, distance(from, to))));
    if (distance(wanted, push) > 8) {
      await fingers.move(wanted[0] - push[0], wanted[1] - push[1], 40, 1);
      push = wanted;
    }
    const plant = purchase(state);
    if (!plant) return;
    const [card, [x, y]] = [await garden.middle(plant.kind), onScreen(room, plant.at)];
    await fingers.down(...card, 2);
    await fingers.move(x - card[0], y + Math.min(44, (room.y + room.height - y) / 2) - card[1], 100, 2);
    await fingers.up(5, 2);
  };
  await garden.playUntil((it) => it.phase === "upgrade", turn);
  const { plants } = await garden.state();
  expect(plants.length).toBeGreaterThan(8);

  // A tap that was meant for the lawn, or for a card, chooses nothing.
  await expect(page.locator(".cards")).toBeHidden();
  await expect(page.locator(".taken")).toBeHidden();
  for (const phase of ["upgrade", "playing"]) {
    await fingers.down(...(await garden.middle("nut")), 2);
    await fingers.up(40, 2);
    expect((await garden.state()).phase).toBe(phase);
    await garden.skip(0.8);
  }
  expect(await garden.state()).toMatchObject({ wave: 2, upgrades: ["brain"], brain: { health: 2000 }, plants });
  await expect(page.locator(".taken")).toHaveText(/^Yours so far: .*[Bb]rain/);
  await garden.press("KeyP");
  await expect(page.getByRole("dialog")).toContainText(/Yours so far: .*[Bb]rain/);
});

test("with one thumb walking, the other drags a card out, and pauses", async ({ garden, fingers }) => {
  await garden.begin();
  await fingers.down(100, 400, 1);
  await fingers.move(0, 30, 40, 1);
  await fingers.down(...(await garden.middle("nut")), 2);
  await fingers.move(0, -300, 100, 2);
  await garden.skip(0.5);
  await fingers.up(5, 2);
  await fingers.down(...(await garden.middle("pause")), 2);
  await fingers.up(40, 2);
  expect(await garden.state()).toMatchObject({ phase: "paused", gardener: [755, 360], plants: [{ kind: "nut" }] });
});

test("a card buys one plant, and the next tap walks the gardener", async ({ garden, fingers }) => {
  await garden.begin();
  const [card, ...spots] = [
    await garden.middle("nut"),
    ...(await Promise.all(
      [
        [500, 200],
        [600, 200],
        [700, 200],
      ].map(garden.point),
    )),
  ];
  for (const point of [card, spots[0], spots[1], card, card, spots[2]]) await fingers.tap(...point);
  await garden.skip(2);
  const { plants, card: held, gardener } = await garden.state();
  expect([plants.length, held, distance(plants[0].at, [500, 200]) < 3]).toEqual([1, null, true]);
  expect(distance(gardener, [700, 200])).toBeLessThan(25);
});

test("the field fills an upright screen, and turning the phone keeps the game", async ({ page, garden, fingers }) => {
  await garden.store("garden.taught", JSON.stringify({ version: 1, data: { touch: true, keyboard: true } }));
  await garden.begin();
  const [top, bottom] = await Promise.all(
    [
      [0, 0],
      [1280, 0],
    ].map(garden.point),
  );
  expect(bottom[1] - top[1]).toBeGreaterThan(640);
  const walkDown = async () => {
    await fingers.down(300, 200);
    await fingers.move(0, 30, 40);
    await garden.skip(0.5);
    await fingers.up();
    return (await garden.state()).gardener;
  };
  expect(await walkDown()).toEqual([755, 360]);
  await page.setViewportSize({ width: 844, height: 390 });
  await expect.poll(() => page.locator(".cast").evaluate((it) => it.width > it.height)).toBe(true);
  expect(await walkDown()).toEqual([755, 475]);
});

test("on a phone that lies on its side, no card shows more of the sheet than its own picture", async ({
  page,
  garden,
}) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await garden.open("/garden");
  await page.getByTestId("start").tap();
  await garden.frames(1);
  const stretches = await page.locator(".cards .puppet:visible").evaluateAll((pictures) =>
    pictures.map((it) => {
      const [across, down] = it.style.aspectRatio.split("/").map(Number);
      return it.offsetHeight / down / (it.offsetWidth / across);
    }),
  );
  expect(stretches).toEqual(Array(3).fill(expect.closeTo(1, 1)));
});
