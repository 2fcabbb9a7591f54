import { defineConfig } from "@playwright/test";
import config from "../../playwright.config";

export default defineConfig({ ...config, testDir: ".", testIgnore: [], outputDir: "../results", timeout: 0 });
