// Accessibility checks. axe is loaded once for each document, because loading it takes longer than running it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Page } from "@playwright/test";
import type { RunOnly } from "axe-core";

const SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The rules whose result can change with the screen's size, which hides labels and makes boxes scroll. */
const BY_SIZE = ["button-name", "link-name", "label", "select-name", "scrollable-region-focusable"];
const BY_THEME = ["color-contrast", "link-in-text-block"];

export const ALL_RULES: RunOnly = { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21aa"] };
export const SIZE_RULES: RunOnly = { type: "rule", values: BY_SIZE };
export const THEME_RULES: RunOnly = { type: "rule", values: BY_THEME };
export const SIZE_AND_THEME_RULES: RunOnly = { type: "rule", values: [...BY_SIZE, ...BY_THEME] };

/** Names each of these rules that the page breaks, with the first element that breaks it. */
export async function axeViolations(page: Page, rules: RunOnly): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${SOURCE};0`);
  return page.evaluate(async (runOnly) => {
    const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
    return violations.map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 150)}`);
  }, rules);
}
