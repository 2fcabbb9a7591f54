// Finds a Chromium to drive. Run as a program, it fails if there is none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const MAC_APPS = ["Chromium", "Google Chrome"].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
/** @param {string[]} names */
const onPath = (names) =>
  (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
/** @param {string[]} paths */
const firstOf = (paths) => process.env.CHROMIUM ?? paths.find((path) => existsSync(path));

/** A name that is not localhost, so that a page gets only what plain HTTP on a school network gives it. */
export const LAN_HOST = "recess.test";

// Chromium heeds only the last `--disable-features`, so this list replaces Playwright's and has to repeat it.
const DISABLED_BY_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];
// Each test opens a window, and each window would load its address bar's pop-ups as web pages in another process.
const ADDRESS_BAR_POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];
// Each test would start a process for a next page that never comes.
const SPARE_PROCESS = "SpareRendererForSitePerProcess";

/** @param {string[]} features more to switch off */
const flags = (...features) => [
  "--disable-background-networking",
  "--disable-component-update",
  `--disable-features=${[...DISABLED_BY_PLAYWRIGHT, ...ADDRESS_BAR_POPUPS, ...features]}`,
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = { executablePath: firstOf([...onPath(NAMES), ...MAC_APPS]), args: flags() };

/** Chromium without its windows runs the tests a fifth sooner. Benchmarks use the whole browser. */
export const quickLaunchOptions = {
  args: flags(SPARE_PROCESS),
  executablePath: firstOf(onPath(["chromium-headless-shell"])) ?? launchOptions.executablePath,
};

if (process.argv[1] === fileURLToPath(import.meta.url) && !launchOptions.executablePath) process.exit(1);
