// Checks the style sheets against .browserslistrc. Biome does the rest of their linting.

/** What an old browser may ignore, by MDN's names, each with the reason that it is safe. */
const OPTIONAL = [
  // For speed only. tests/browsers.spec.ts checks that the games lay out the same without them.
  "properties.contain",
  "properties.contain-intrinsic-size",
  "properties.content-visibility",
  // Safari 15 draws it with square corners.
  "properties.outline",
  // A stage also has `touch-action: none`, and cancels `touchstart`.
  "properties.overscroll-behavior",
  // Without its handle, a text box still scrolls.
  "properties.resize",
  // Safari 15 takes the paper's size and margins from its print dialog.
  "at-rules.page",
  "at-rules.page.size",
  // Each of these changes something that only the browsers which know it do.
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.text-size-adjust",
  "selectors.-moz-range-thumb",
  "selectors.-webkit-scrollbar",
  "selectors.-webkit-scrollbar-thumb",
  "selectors.-webkit-slider-thumb",
];

/** @type {import("stylelint").Config} */
export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL } }],
    // Newer features that the plugin does not notice.
    "max-nesting-depth": 0,
    "declaration-property-value-disallowed-list": { "/^overflow/": [/clip/], "/^(align|justify|place)-/": [/safe/] },
  },
};
