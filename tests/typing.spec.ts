// The answer box, under the keyboards that phones really have.
import { expect, PHONE } from "./support/fixtures";
import { test } from "./support/hunter";

test.use(PHONE);

/** An input method, which composes text in place and sends no keys. */
async function ime(page) {
  const session = await page.context().newCDPSession(page);
  return {
    compose: (text) =>
      session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length }),
    commit: (text) => session.send("Input.insertText", { text }),
  };
}

test("a word arrives by insertion or by composition, and the Enter that ends one sends nothing", async ({
  page,
  school,
  hunter,
}) => {
  const keyboard = await ime(page);
  await hunter.start();
  await page.keyboard.insertText(await hunter.look());
  await school.button("Check").tap();
  await hunter.reaches("right");
  await hunter.goOn();

  await hunter.reaches("showing");
  await keyboard.compose("early");
  const word = await hunter.look();
  for (let length = 1; length <= word.length; length++) await keyboard.compose(word.slice(0, length));
  await page.keyboard.press("Enter");
  expect((await hunter.state()).step).toBe("typing");
  await keyboard.commit(word);
  await expect(hunter.input).toHaveValue(word);
  await hunter.answer("", "right");
  await hunter.goOn();

  // Android's keyboards are still composing when a button is tapped.
  await keyboard.compose(await hunter.look());
  await school.button("Check").tap();
  await hunter.reaches("right");
});

test("Chinese or pinyin asks for another keyboard, and is no miss", async ({ page, school, hunter }) => {
  const keyboard = await ime(page);
  await hunter.start();
  const word = await hunter.look();
  for (const type of [
    () => keyboard.commit("苹果"),
    () => keyboard.compose("ping guo"),
    () => keyboard.commit("e'nd"),
  ]) {
    await type();
    await school.button("Check").tap();
    await expect(page.locator(".hitch")).toContainText("Switch your keyboard");
    await expect(hunter.input).toBeEmpty();
  }
  await hunter.answer(word, "right");
});

test("a letter a moment early is kept, and mashing Enter skips nothing", async ({ page, hunter }) => {
  await hunter.start();
  await hunter.reaches("showing");
  const { word } = await hunter.state();
  await hunter.wait(3600);
  await page.keyboard.type(`${word} q`);
  await expect(hunter.input).toHaveValue(`${word} q`);
  await hunter.answer("", "missed");
  for (let press = 0; press < 8; press++) {
    await hunter.wait(200);
    await page.keyboard.press("Enter");
  }
  expect((await hunter.state()).step).toBe("missed");
});

test("the box has the focus from the first tap to the last, and takes no paste", async ({ page, school, hunter }) => {
  await school.open("words");
  const isFocusedByTheTap = await page.getByTestId("start").evaluate((button) => {
    button.click();
    window.blurs = 0;
    document.activeElement.addEventListener("blur", () => window.blurs++);
    return document.activeElement.tagName;
  });
  expect(isFocusedByTheTap).toBe("INPUT");
  for (const name of ["autocomplete", "autocorrect"]) await expect(hunter.input).toHaveAttribute(name, "off");
  await expect(hunter.input).toHaveAttribute("autocapitalize", "none");

  await hunter.reaches("showing");
  await hunter.wait(300);
  await page.locator(".slate").tap();
  await hunter.reaches("typing");
  await page.keyboard.type("copied");
  for (const keys of ["Control+a", "Control+x", "Control+v"]) await page.keyboard.press(keys);
  await expect(hunter.input).toBeEmpty();
  await school.button("I forgot").tap();
  await hunter.reaches("missed");
  await hunter.wait(700);
  await school.button("Try again").tap();
  await hunter.spell(2);
  expect(await page.evaluate(() => window.blurs)).toBe(0);
});

for (const [width, height, left] of [
  [360, 640, 300],
  [390, 844, 430],
  [844, 390, 150],
]) {
  test(`at ${width}×${height} a keyboard covers neither the word nor the box`, async ({ page, hunter }) => {
    await page.setViewportSize({ width, height });
    await hunter.start();
    await page.evaluate((visible) => {
      Object.defineProperties(visualViewport, { height: { value: visible }, offsetTop: { value: 40 } });
      visualViewport.dispatchEvent(new Event("resize"));
    }, left);
    await hunter.look();
    await hunter.answer("qq", "missed");
    for (const part of ["canvas.chalk", ".hunt input", ".hunt form button", ".news"]) {
      const box = await page.locator(part).boundingBox();
      expect(box.y, part).toBeGreaterThanOrEqual(40);
      expect(box.y + box.height, part).toBeLessThanOrEqual(40 + left);
    }
    expect((await page.locator("canvas.chalk").boundingBox()).height).toBeGreaterThanOrEqual(60);
  });
}
