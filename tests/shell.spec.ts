// The home page, settings, languages, themes and `window.recess`.
import { ALL_RULES, axeViolations, THEME_RULES } from "./support/axe";
import { expect, PHONE, test } from "./support/fixtures";

test("home shows only games that exist, and playing is two taps away", async ({ page, game }) => {
  await game.open("/");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Blocks", "Link", "Garden", "WordHunter"]);
  expect(await game.state()).toEqual({ game: null, phase: "menu", tick: 0, score: 0 });
  const { x, y } = await page.locator(".game img").first().boundingBox();
  await page.mouse.click(x + 30, y + 30);
  await page.getByTestId("start").click();
  expect(await game.state()).toMatchObject({ game: "blocks", phase: "playing", mode: "marathon", level: 1, lines: 0 });
});

test("a small phone's first screen has all four games, today's words and the way to friends", async ({
  page,
  game,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await game.start();
  await game.press("Space", "KeyP");
  await game.open("/");
  await expect(page.locator(".game .primary")).toHaveText(["Continue", "Play", "Play", "Play"]);
  for (const part of await page.locator(".game, .todays-words, .friends").all()) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("link", { name: /^Today's words/ }).click();
  await expect(page).toHaveURL(/words\/practice$/);
});

test("Back pauses a game or closes a sheet, and otherwise leaves", async ({ page, game }) => {
  // These two stay on the page. A step that leaves it must be the browser's, or it ends the script that asked for it.
  const back = () => page.evaluate(() => history.back());
  await game.open("/");
  await page.getByRole("link", { name: "Play", exact: true }).first().click();
  await page.getByTestId("start").click();
  await back();
  await game.button("Settings").click();
  await back();
  await game.button("Resume").click();
  await game.press("KeyP");
  await page.goBack();
  await expect(page.getByRole("link", { name: "Continue" })).toBeVisible();
  await page.goForward();
  await expect(page.getByTestId("continue")).toBeVisible();
});

test.describe("a Chinese browser in the dark", () => {
  test.use({ locale: "zh-TW", colorScheme: "dark" });

  test("is followed, until the player chooses otherwise", async ({ page, game }) => {
    const html = page.locator("html");
    await game.open("/");
    await expect(page).toHaveTitle(/课间/);
    await expect(html).toHaveAttribute("data-theme", "dark");
    await page.emulateMedia({ colorScheme: "light" });
    await expect(html).toHaveAttribute("data-theme", "light");

    await game.button("Switch to English").click();
    await page.getByRole("link", { name: "Settings" }).click();
    await game.button("Dark").click();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Settings" })).toBeVisible();
    await expect(html).toHaveAttribute("lang", "en");
    await expect(html).toHaveAttribute("data-theme", "dark");
  });
});

test("the form and setConfig change the same settings, in every tab", async ({ page, game, context }) => {
  await game.open("/settings");
  const config = {
    targetFPS: 30,
    autoSave: false,
    autoSaveInterval: 5000,
    showPerformanceStats: true,
    enableEffects: false,
    enableSound: false,
  };
  expect(await game.configure(config)).toMatchObject(config);
  await expect(page.getByRole("slider", { name: "Frame rate limit" })).toHaveValue("30");
  await expect(page.getByRole("switch", { name: "Save automatically" })).not.toBeChecked();

  const other = await context.newPage();
  await other.goto("/settings");
  await other.getByRole("switch", { name: "Sound" }).click();
  await other.getByRole("button", { name: "Blocks" }).click();
  await other.getByRole("slider", { name: "Time between repeats" }).fill("0");
  await expect(other.getByText("Instant")).toBeVisible();
  await expect.poll(() => game.configure({})).toMatchObject({ ...config, enableSound: true, repeatRate: 0 });
});

test("setConfig refuses a bad value by name, changes nothing then, and cannot touch the game", async ({
  page,
  game,
}) => {
  await game.start();
  for (const [bad, message] of [
    [{ targetFPS: 0 }, "targetFPS must be a whole number from 10 to 240"],
    [{ autoSaveInterval: 30 }, "of milliseconds from 1000"],
    [{ blockSize: 20.5 }, "blockSize must be"],
    [{ autoSave: "yes" }, "autoSave must be true or false"],
    [{ gridColor: "red;top:0" }, "gridColor must be a CSS colour"],
    [{ gridColor: "inherit" }, "gridColor must be a CSS colour"],
    [{ theme: "pink" }, "auto light dark"],
    [{ score: 9000 }, "no setting called score"],
  ]) {
    await expect(game.configure({ showGrid: false, ...bad })).rejects.toThrow(message);
  }
  await expect(game.configure(null)).rejects.toThrow("takes an object");
  await page.evaluate(() => Object.assign(recess.state(), { score: 9000 }));
  expect([(await game.configure({})).showGrid, (await game.state()).score]).toEqual([true, 0]);
});

test("shortcuts are the game's while it runs, and otherwise the browser's", async ({ page, game }) => {
  const taken = (init) =>
    page.evaluate(
      (it) => !document.body.dispatchEvent(new KeyboardEvent("keydown", { ...it, bubbles: true, cancelable: true })),
      init,
    );
  const shortcuts = [
    { code: "F5" },
    { code: "KeyP", key: "p", ctrlKey: true },
    { code: "KeyD", key: "d", metaKey: true },
    { code: "F1" },
  ];
  await game.open("/");
  for (const shortcut of shortcuts) expect(await taken(shortcut)).toBe(false);
  await game.open();
  for (const shortcut of shortcuts.slice(0, 3)) expect(await taken(shortcut)).toBe(false);

  await game.start();
  expect(await taken({ code: "KeyR", key: "r", ctrlKey: true })).toBe(false);
  for (const shortcut of shortcuts) expect(await taken(shortcut)).toBe(true);
});

test("the overlay, the developer panel and help open and close by key", async ({ page, game }) => {
  await game.start();
  await game.press("Control+p", "Control+d");
  await game.wait(1000);
  await expect(page.locator(".performance")).toHaveText(/^60 FPS · [\d.]+ ms a frame · [\d.]+ MB$/);
  await expect(page.locator(".state")).toContainText("tick: 60");
  expect((await page.evaluate(() => recess.stats())).memory).toBeGreaterThan(1e6);
  expect(await game.state()).toMatchObject({ phase: "playing" });
  expect(await game.leftEdge()).toBe(3);

  await game.press("Control+p", "Control+d", "F1");
  await expect(page.locator(".monitor")).toHaveCount(0);
  await expect(page.getByRole("dialog", { name: "How to play" })).toContainText("Hard drop");
  await game.press("Escape");
  await expect(page.getByRole("dialog", { name: "Paused" })).toBeVisible();
});

test("a dialog keeps the focus, and works by arrows and Enter", async ({ page, game }) => {
  await game.start();
  await game.press("KeyP");
  await expect(game.button("Resume")).toBeFocused();
  await game.press("Shift+Tab");
  await expect(game.button("Settings")).toBeFocused();
  await game.press("Tab", "ArrowDown", "ArrowDown", "Enter");
  await expect(page.getByTestId("continue")).toBeFocused();
});

for (const [colorScheme, rules] of [
  ["light", ALL_RULES],
  ["dark", THEME_RULES],
] as const) {
  test.describe(`on a phone in the ${colorScheme} theme`, () => {
    test.use({ ...PHONE, viewport: { width: 360, height: 640 }, colorScheme, reducedMotion: "reduce", realTime: true });

    test("every screen passes axe, fits its width and has targets of 44 px", async ({ page, game }) => {
      const check = async () => {
        expect(await axeViolations(page, rules)).toEqual([]);
        const faults = await page.locator(":is(a, button, input):visible").evaluateAll((all) =>
          all
            .filter((it) => {
              const box = it.getBoundingClientRect();
              return Math.min(box.width, box.height) < 43.9 || box.left < 0 || box.right > innerWidth;
            })
            .map((it) => it.outerHTML),
        );
        expect(faults).toEqual([]);
      };
      await game.open("/");
      await check();
      await game.open("/settings");
      for (const tab of ["General", "Blocks", "Controls"]) {
        await game.button(tab).click();
        await check();
      }
      await game.start({ touchButtons: "right" });
      await check();
      for (const key of ["F1", "Escape", "KeyR"]) {
        await game.press(key);
        await check();
      }
      await game.button("Restart").click();
      await game.lose();
      await check();
      await game.button("Menu").click();
      await check();
    });
  });
}
