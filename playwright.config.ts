import { defineConfig } from "@playwright/test";
import { quickLaunchOptions } from "./tests/support/browser.mjs";

export default defineConfig({
  testDir: "tests",
  // `./x wine`, `./x engines` and `./x fuzz pages` run those.
  testIgnore: ["windows/**", "engines/**", "fuzz/**"],
  outputDir: "tests/results",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Generous, because no test is about speed.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // A worker would answer in place of the routes that tests intercept. `offline.spec.ts` allows it.
  use: {
    launchOptions: quickLaunchOptions,
    serviceWorkers: "block",
    locale: "en-US",
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
  },
});
