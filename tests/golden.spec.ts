// The wasm must end each recorded run in the state that native code did.
import { readdirSync, readFileSync } from "node:fs";
import { clearStorage, expect, test } from "./support/fixtures";

const FOLDER = "shared/tests/golden";
const all = readdirSync(FOLDER).sort();
// Files whose first three words match are a series, such as `link-1-level-*`. Each costs a page load, so
// only the last of a series is played unless ALL_GOLDEN_RUNS is set. The native tests play them all.
const lastOfEachSeries = new Map(all.map((file) => [file.split(/[-.]/, 3).join(), file]));
const files = process.env.ALL_GOLDEN_RUNS ? all : [...lastOfEachSeries.values()];

// A game's runs share one page, so that the browser fetches and compiles the wasm only once.
for (const name of new Set(files.map((file) => file.split("-")[0]))) {
  test(`the golden runs of ${name} end as they do natively`, async ({ page, game }) => {
    test.slow();
    for (const file of files.filter((it) => it.startsWith(`${name}-`))) {
      await test.step(file, async () => {
        const { run, state } = JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8"));
        // Outside a match, Link's mode decides no rule. A menu cannot continue a run of every mode.
        const isMatch = /versus|race/.test(file);
        const hasWords = "words" in run.config;
        if (name === "link" && !isMatch && !hasWords) [run.config.mode, state.mode] = ["levels", "levels"];
        const slot = isMatch
          ? { blocks: "marathon", link: "levels" }[name]
          : (run.config.mode ?? (run.config.level ? "campaign" : "waves"));
        await game.store(`${name}.save.${hasWords ? "words" : slot}`, JSON.stringify({ version: 1, data: run }));
        await game.open(hasWords ? `/${name}?words` : `/${name}`);
        await page.getByRole("button", { name: "Continue" }).click();
        while ((await game.state()).phase === "loading") await game.frames(1);
        expect(await game.state()).toMatchObject({ ...state, phase: "over" });
        await clearStorage(page);
      });
    }
  });
}
