// Feeds damaged links and files to the pages that read them. None may crash.
import { readdirSync, readFileSync } from "node:fs";
import { downloadFrom, expect } from "../support/fixtures";
import { FARM_FILE } from "../support/scholar";
import { fragment, type Home, test } from "../support/static-site";
import { mutate, picker } from "./mutate";

const GOLDEN = "shared/tests/golden";
const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));

test.use({ expectsErrors: true });

/** Tries one input after another until the time is up. A failure names its seed, which `FUZZ_SEED` starts from. */
async function repeat(attempt: (pick: ReturnType<typeof picker>) => Promise<void>) {
  const [end, first] = [Date.now() + Number(process.env.FUZZ_SECONDS) * 1000, Number(process.env.FUZZ_SEED ?? 1)];
  let seed = first;
  for (; Date.now() < end; seed++) {
    await test.step(`seed ${seed}`, () => attempt(picker(Math.imul(seed, 2_654_435_761))), { timeout: 60_000 });
  }
  console.log(`${test.info().title}: ${seed - first} inputs`);
}

const isAlive = (home: Home) => expect(home.page.locator("html")).toHaveAttribute("data-state", "ready");

async function visit(home: Home, path: string) {
  await home.page.goto("about:blank");
  await home.open(path);
  await isAlive(home);
}

/** Plays a few seconds of whatever game has opened. */
async function play(home: Home) {
  await home.scholar.frames(5, 100);
  await home.scholar.press("KeyN", "Enter", "ArrowLeft", "Space");
  await home.scholar.frames(40, 100);
  await isAlive(home);
}

const upload = (home: Home, text: string) =>
  home.page.locator("[type=file]").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(text) });

test("a challenge's link", async ({ home }) => {
  const runs = readdirSync(GOLDEN)
    .map((it) => read(`${GOLDEN}/${it}`).run)
    .filter((it) => /blocks|link|garden/.test(it?.game));
  await repeat(async (pick) => {
    const { game, rules, seed, config } = pick(runs);
    const against = pick([undefined, { measure: "time", figure: "1:02" }]);
    const damaged = mutate({ game, rules, seed, config, measure: "score", figure: "10", against }, pick);
    await visit(home, `challenge/#${fragment(damaged)}`);
    if (await home.page.locator(".failure").count()) return;
    await home.page.getByTestId("start").click();
    await expect(home.page.locator(".stage")).toBeAttached();
    await play(home);
  });
});

test("a challenge of WordHunter", async ({ home }) => {
  await visit(home, "words/practice?list=小学");
  const turns = [];
  for (const way of ["learn", "flash", "meaning", "ear", "gap", "choose_word", "choose_picture", "order", "tiles"]) {
    const { card, question } = await home.page.evaluate(
      async (body) => (await recessDevice.fetch("api/v1/attempts", { method: "POST", body })).json(),
      JSON.stringify({ list: "小学", way }),
    );
    turns.push({
      asked: { card: { ...card, example: null, example_zh: null }, question, answers: [card.word] },
      look_ms: 3000,
    });
  }
  await repeat(async (pick) => {
    const first = pick([...turns.keys()]);
    const config = JSON.parse(mutate({ turns: [...turns.slice(first), ...turns.slice(0, first)] }, pick));
    const link = fragment(JSON.stringify({ game: "words", rules: 1, config, measure: "score", figure: "1 / 8" }));
    await visit(home, `challenge/#${link}`);
    if (await home.page.locator(".failure").count()) return;
    await home.page.getByTestId("start").click();
    await expect(home.page.locator(".hunt")).toHaveAttribute("data-step", /ready|failed/);
    for (let presses = 0; presses < 7; presses++) {
      await home.hunter.wait(700);
      await home.page.keyboard.type("1a2e");
      await home.page.keyboard.press("Enter");
      await home.button("I forgot").evaluateAll((all: HTMLElement[]) => all[0]?.click());
    }
    await isAlive(home);
  });
});

test("a file of levels", async ({ home }) => {
  const file = read("static/assets/link/levels.json");
  await repeat(async (pick) => {
    await home.page.evaluate(() => location.host && localStorage.clear());
    await visit(home, "link");
    await home.button("My own").click();
    await upload(home, mutate([pick(file.levels ?? file)], pick, 3));
    await expect(home.page.locator(".own-levels :is(.success, .failure)")).toBeVisible();
    if (await home.page.locator(".failure").count()) return;
    await home.page.getByTestId("start-own").click();
    await play(home);
  });
});

test("a file of progress", async ({ home }) => {
  const games = ["blocks", "link", "garden"].flatMap((game) => [game, `${game}?list=Farm`]);
  await home.paste("Farm", FARM_FILE);
  await home.isAtList("Farm");
  for (const game of games) {
    await home.scholar.begin(game);
    await home.scholar.configure({ theme: "dark" });
    if (game === "link?list=Farm") await home.scholar.clearPairs(6);
    await play(home);
  }
  await home.open("progress");
  const download = await downloadFrom(home.button("Save to a file"));
  const file = read(await download.path());

  await repeat(async (pick) => {
    const name = pick(Object.keys(file.documents));
    const documents = { ...file.documents, [name]: JSON.parse(mutate(file.documents[name], pick)) };
    await home.page.goto(`${home.url}progress`);
    await upload(home, JSON.stringify({ ...file, documents }));
    await expect(home.button("Load it").or(home.page.locator(".failure"))).toBeVisible();
    if (await home.page.locator(".failure").count()) return;
    await home.button("Load it").click();
    const own = games.filter((it) => name.includes(it.split("?")[0]));
    for (const path of ["", ...(own.length ? own : ["words", "words/review", pick(games)])]) {
      await visit(home, path);
      if (await home.button("Continue").count()) await home.button("Continue").click();
      await play(home);
    }
    await home.page.evaluate(() => localStorage.clear());
  });
});
