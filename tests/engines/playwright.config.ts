import { defineConfig } from "@playwright/test";
import config from "../../playwright.config";

export default defineConfig({
  ...config,
  testDir: ".",
  testIgnore: [],
  outputDir: "../results",
  workers: 1,
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
