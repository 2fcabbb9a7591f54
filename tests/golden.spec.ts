// The wasm must end each recorded run in the state that native code did.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";

for (const file of readdirSync("shared/tests/golden")) {
  test(`the golden run ${file} ends as it does natively`, async ({ page, game }) => {
    const { run, state } = JSON.parse(readFileSync(`shared/tests/golden/${file}`, "utf8"));
    await game.store(`${run.game}.save.${run.config.mode ?? "waves"}`, JSON.stringify({ version: 1, data: run }));
    await game.open(`/${run.game}`);
    await page.getByRole("button", { name: "Continue" }).click();
    while ((await game.state()).phase === "loading") await game.frames(1);
    expect(await game.state()).toMatchObject({ ...state, phase: "over" });
  });
}
