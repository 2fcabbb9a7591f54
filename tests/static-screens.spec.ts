// The pages of the site with no server, and those for sending things, on four screens. `SHOTS=FOLDER` saves pictures.
import { layoutFaults } from "./layout/faults";
import { ALL_RULES, axeViolations } from "./support/axe";
import { expect } from "./support/fixtures";
import { FARM_FILE } from "./support/scholar";
import { test } from "./support/static-site";

for (const [width, height, locale, colorScheme] of [
  [320, 568, "en-US", "light"],
  [390, 844, "zh-CN", "dark"],
  [844, 390, "zh-CN", "light"],
  [1280, 720, "en-US", "dark"],
] as const) {
  test(`each passes axe and fits at ${width} × ${height}, in ${locale}`, async ({ newHome }) => {
    const viewport = { width, height };
    const home = await newHome({ viewport, locale, colorScheme, isMobile: false, reducedMotion: "reduce" });
    const { page, scholar } = home;
    let number = 10;
    const check = async (selector: string, path?: string) => {
      if (path !== undefined) await home.open(path);
      await expect(page.locator(selector).first()).toBeVisible();
      expect.soft(await axeViolations(page, ALL_RULES), page.url()).toEqual([]);
      expect.soft(await page.evaluate(layoutFaults, viewport), page.url()).toEqual([]);
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/static-${width}-${number++}.png` });
    };
    await check(".games", "");
    await check(".together, [data-testid=versus-bot]", "blocks");
    await check(".tiles", "words");
    await check("select", "lists");
    await page.locator("[name=list]").fill("Farm");
    await page.locator("textarea").fill(`${FARM_FILE}\n12345`);
    await page.locator("main .primary").click();
    await check(".failure");
    await page.locator("main .primary").click();
    await check(".single-ways");
    await check(".chat-picture", "send?list=Farm");
    await check(".home-code", "print?list=Farm");
    await scholar.begin("link?list=Farm");
    await scholar.clearPairs();
    await scholar.wait(2000);
    await check(".send-result");
    await page.locator(".dialog button:has([href='#i-versus'])").click();
    await check(".chat-picture");
    await page.goto(await home.copyLink());
    await check(".invited");
    await check(".chat-picture", "share?list=Farm");
    await check(".failure", "list/#1ABC");
    await check(".card", "progress");
  });
}
