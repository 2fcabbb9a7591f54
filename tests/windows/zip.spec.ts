// The Windows download, under Wine. `./x wine` builds it and runs these.
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { slowTaps, stopTime } from "../support/fixtures";
import { FARM_FILE, Scholar } from "../support/scholar";
import { Wine } from "./wine";

const test = base.extend<{ wine: Wine }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  wine: async ({}, use) => {
    const wine = new Wine();
    await use(wine);
    wine.close();
  },
});

async function becomeAdmin(page: Page, wine: Wine) {
  await expect.poll(wine.opened, { timeout: 90_000 }).toEqual([expect.stringContaining("/admin/setup#")]);
  await page.goto(wine.opened()[0]);
  const fields = { Username: "teacher", Password: "open sesame", "Type it again": "open sesame" };
  for (const [name, value] of Object.entries(fields))
    await page.getByRole("textbox", { name, exact: true }).fill(value);
  await page.getByRole("button", { name: "Become the admin" }).click();
  await expect(page).toHaveURL(/teach$/);
}

const hasList = async (url: string, name: string) => (await fetch(`${url}api/v1/lists/${name}`)).ok;

test("it starts, imports, plays, stops, restarts, backs up and restores", async ({ page, wine }) => {
  for (const script of [stopTime, slowTaps]) await page.addInitScript(script);
  let server = await wine.doubleClick();
  expect(server.printed).toMatch(/Data folder +C:\\users\\.*\\Local\\recess/);
  await becomeAdmin(page, wine);
  writeFileSync(join(wine.folder, "农场.csv"), FARM_FILE);
  expect(wine.run("recess.exe", "words", "import", "农场.csv", "--list", "Farm")).toContain("6 filed in Farm");
  const scholar = new Scholar(page);
  await scholar.begin(`${server.url}link?list=Farm`);
  await scholar.clearPairs();
  await scholar.wait(2000);
  await expect(page.locator(".fate a")).toBeVisible();

  expect(wine.run("recess.exe")).toContain(`already open, at ${server.url}`);
  await expect.poll(() => wine.opened().slice(1)).toEqual([server.url]);
  wine.run("cmd", "/c", "Back up to this folder.cmd");
  const backup = readdirSync(wine.folder).find((it) => it.endsWith(".db"));
  wine.run("recess.exe", "words", "import", "农场.csv", "--list", "Later");
  await server.stop();

  server = await wine.doubleClick();
  await expect.poll(() => wine.opened().slice(2)).toEqual([server.url]);
  expect(await hasList(server.url, "Later")).toBe(true);
  await server.stop();

  expect(wine.run("cmd", "/c", "call", "Restore (drop a backup here).cmd", backup)).toContain("Restored into");
  server = await wine.doubleClick();
  expect([await hasList(server.url, "Farm"), await hasList(server.url, "Later")]).toEqual([true, false]);
  expect(await (await page.request.get(`${server.url}api/v1/progress`)).json()).toMatchObject({ learning: 6 });
  await server.stop();
});

test("on a stick its data travels with it, and it starts at sign-in until told not to", async ({ page, wine }) => {
  const launcher = join(wine.folder, "Start with data in this folder (USB).cmd");
  expect(readFileSync(launcher, "utf8")).toContain("\r\n");
  wine.launch("cmd", "/c", "call", "Start with data in this folder (USB).cmd");
  await becomeAdmin(page, wine);
  expect(existsSync(join(wine.folder, "recess-data/recess.db"))).toBe(true);
  // As when the stick is pulled out.
  wine.run("taskkill", "/f", "/im", "recess.exe");

  const moved = join(wine.drive, "Another stick");
  renameSync(wine.folder, moved);
  wine.folder = moved;
  const entry = () =>
    wine
      .run("reg", "query", String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Run`)
      .match(/Recess +REG_SZ +(.*)/)?.[1];
  wine.run("cmd", "/c", "Start at sign-in.cmd");
  expect(entry()).toBe(String.raw`"C:\Another stick\recess.exe" serve`);
  const server = await wine.start(
    ...entry()
      .match(/"[^"]*"|\S+/g)
      .map((it) => it.replaceAll('"', "")),
  );
  expect(await (await page.request.get(`${server.url}api/v1/me`)).json()).toMatchObject({ username: "teacher" });
  await server.stop();
  expect(wine.opened()).toHaveLength(1);

  for (const _ of ["on", "already off"])
    expect(wine.run("cmd", "/c", "Do not start at sign-in.cmd")).toContain("will not start");
  expect(entry()).toBeUndefined();
});
