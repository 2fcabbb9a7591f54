// How long a sign-in lasts, and what a page does when it ends.
import type { Page } from "@playwright/test";
import { expect } from "./support/fixtures";
import { test } from "./support/hunter";
import { PASSWORD, type School } from "./support/school";
import { Device } from "./support/scores";

const KEEP = "Keep me signed in";

async function outlastsTheBrowser(page: Page) {
  return (await page.context().cookies()).find((it) => it.name === "recess_session").expires > 0;
}

/** Signs in by the form that is showing, and says whether the sign-in is kept. */
async function signIn(school: School, username: string) {
  await school.fill({ Username: username, Password: PASSWORD });
  await school.button("Sign in").click();
  await expect(school.button("Sign in")).toBeHidden();
  return outlastsTheBrowser(school.page);
}

test("on a computer a sign-in is kept only if asked, or on a family's server", async ({ page, school }) => {
  await school.add("mei", "player");
  const openAfresh = async () => {
    await page.context().clearCookies();
    await school.open("signin");
  };
  await openAfresh();
  expect(await signIn(school, "mei")).toBe(false);
  await openAfresh();
  await school.tick(KEEP).check();
  expect(await signIn(school, "mei")).toBe(true);
  await school.api("PATCH", "settings", { family: true });
  await openAfresh();
  await expect(school.tick(KEEP)).toBeChecked();
  expect(await signIn(school, "mei")).toBe(true);
});

test("on a phone a player's sign-in is kept, and a setter's is not", async ({ school, phone }) => {
  for (const [role, isKept] of [
    ["player", true],
    ["setter", false],
  ] as const) {
    await school.add(role, role);
    await phone.page.context().clearCookies();
    await phone.school.open("signin");
    expect(await signIn(phone.school, role)).toBe(isKept);
  }
});

test("a sign-in that ends mid-game pauses it, says so, and leads back to the same game", async ({ page, school }) => {
  const device = new Device(page);
  await device.signUp("mei");
  await device.visit("/blocks");
  await page.getByTestId("start").click();
  await device.wait(100);
  await device.press("Space");
  const { board } = await device.state();

  // After five idle minutes, the next key makes the page check its sign-in with the server.
  await page.context().clearCookies({ name: "recess_session" });
  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 5 * 60_000;
  });
  await device.press("ArrowLeft");
  await school.sees("You have been signed out.");
  expect((await device.state()).phase).toBe("paused");
  await page.setViewportSize({ width: 320, height: 568 });
  const [bar, dialog] = await Promise.all(
    [page.locator(".signed-out"), page.getByRole("dialog")].map((it) => it.boundingBox()),
  );
  expect(dialog.y).toBeGreaterThanOrEqual(bar.y + bar.height);

  await school.link("Sign in again").click();
  await signIn(school, "mei");
  await device.button("Continue").first().click();
  await expect.poll(async () => (await device.frames(1, 0).then(device.state)).board).toEqual(board);
});

test("a sign-in that ends in a stage says so, and the stage goes on after signing in", async ({
  page,
  school,
  hunter,
}) => {
  await school.add("mei", "player");
  await school.open("signin");
  await signIn(school, "mei");
  await hunter.start();
  const word = await hunter.look();
  await page.context().clearCookies({ name: "recess_session" });
  await page.keyboard.type(`${word}\n`);
  await school.link("Sign in again").click();
  await signIn(school, "mei");
  await page.getByTestId("start").click();
  await hunter.reaches("typing");
  await hunter.answer(word, "right");
});
