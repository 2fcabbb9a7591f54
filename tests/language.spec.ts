import { expect, test } from "./support/fixtures";

for (const name of ["blocks", "link", "garden"]) {
  test(`a language chosen from the pause screen reaches every label of ${name}`, async ({ page, game }) => {
    // Call-outs fade by themselves, and keys are named as the keyboard prints them.
    const englishWords = () =>
      page.locator(".stage").evaluate((stage) => {
        const copy = stage.cloneNode(true) as HTMLElement;
        for (const exempt of copy.querySelectorAll(".pop, kbd")) exempt.remove();
        return copy.textContent.match(/[a-z]{2,}/gi) ?? [];
      });
    await game.open(`/${name}?seed=1`);
    await page.getByTestId("start").click();
    await game.frames(2);
    await game.press("KeyP");
    expect(await englishWords()).not.toEqual([]);
    await game.button("Settings").click();
    await game.button("中文").click();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect.poll(englishWords).toEqual([]);
  });
}
