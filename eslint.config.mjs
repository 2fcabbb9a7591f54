// Checks the site's scripts against .browserslistrc. Biome does the rest of their linting.
import compat from "eslint-plugin-compat";

/** @type {import("eslint").Linter.Config[]} */
export default [
  {
    ...compat.configs["flat/recommended"],
    files: ["static/**/*.js"],
    // The newest edition whose syntax Safari 15 has in full.
    languageOptions: { ecmaVersion: 2021, sourceType: "script" },
    settings: { lintAllEsApis: true },
  },
  { files: ["static/boot.js"], languageOptions: { ecmaVersion: 5 } },
];
