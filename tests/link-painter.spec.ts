// What is on Link's canvas. On level 3 tiles fall.
import { expect, type Linker, test } from "./support/linker";
import { centre } from "./support/pairs.mjs";

/** The pixels of each cell, row by row. */
async function cells(link: Linker): Promise<string[][]> {
  const { board } = await link.state();
  return link.page.locator(".tiles").evaluate((canvas, board) => {
    const { corner, cell } = JSON.parse(canvas.parentElement.dataset.camera);
    const [left, top, width, height] = [...corner, ...cell];
    const copy = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 }).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const cut = (row, col) => copy.getImageData(left + col * width, top + row * height, width, height).data;
    return board.map((line, row) => [...line].map((_, col) => btoa(String.fromCharCode(...cut(row, col)))));
  }, board);
}

/** Waits for the first painting, and gives the picture of each kind, and of an empty cell. */
async function picturesOfKinds(link: Linker): Promise<Map<string, string>> {
  await expect.poll(async () => new Set((await cells(link)).flat()).size).toBeGreaterThan(1);
  const [{ board }, seen] = [await link.state(), (await cells(link)).flat()];
  const empty = btoa("\0".repeat(atob(seen[0]).length));
  return new Map([...board.join("")].map((kind, at) => [kind, seen[at]])).set(".", empty);
}

/** The places that do not show just what the board has there. */
async function unlikeTheBoard(link: Linker, pictures: Map<string, string>) {
  const [{ board }, seen] = [await link.state(), await cells(link)];
  return seen.flatMap((line, row) =>
    line.flatMap((it, col) => (it === pictures.get(board[row][col]) ? [] : [[row, col]])),
  );
}

async function click(link: Linker, ...places) {
  const grid = await link.grid();
  for (const place of places) await link.page.mouse.click(...centre(grid, place));
  await link.frames(1);
}

test("every kind has one picture, and no two kinds look alike", async ({ link }) => {
  await link.level(24);
  const pictures = await picturesOfKinds(link);
  expect(await unlikeTheBoard(link, pictures)).toEqual([]);
  pictures.delete(".");
  const faces = [...pictures.values()].map((it) => [...Buffer.from(it, "base64")]);
  expect(faces).toHaveLength(37);
  // The share of a tile's pixels in which some colour differs plainly.
  const unlike = (one, other) =>
    new Set(one.flatMap((it, at) => (Math.abs(it - other[at]) > 40 ? [at >> 2] : []))).size / (one.length / 4);
  const closest = Math.min(...faces.flatMap((one, at) => faces.slice(0, at).map((other) => unlike(one, other))));
  expect(closest).toBeGreaterThan(0.1);
});

test("one worker paints a pair's fall, a shuffle and a new deal with no frame of the page's", async ({
  page,
  link,
}) => {
  await link.level(3);
  const pictures = await picturesOfKinds(link);
  for (const act of [
    async () => click(link, ...(await link.pair())),
    () => link.step(["KeyF"], 1),
    () => link.step(["KeyR"], 1),
  ]) {
    const { board } = await link.state();
    await act();
    expect((await link.state()).board).not.toEqual(board);
    await expect.poll(() => unlikeTheBoard(link, pictures)).toEqual([]);
  }
  expect(page.workers()).toHaveLength(1);
});

// There the painter is on the tests' clock, so they can stop it at any moment.
test.describe("in a browser with no OffscreenCanvas", () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      delete window.OffscreenCanvas;
      delete HTMLCanvasElement.prototype.transferControlToOffscreen;
      // A pair's points stand until the test takes them away.
      const later = setTimeout;
      window.setTimeout = (call, ms, ...rest) => {
        if (ms !== 800) return later(call, ms, ...rest);
        window.endPoints = call;
      };
    }),
  );

  test("a pair's tiles fall and its points stand, and undoing it in mid-air leaves the board as it was", async ({
    page,
    link,
  }) => {
    await link.level(3);
    const [pictures, { board }] = [await picturesOfKinds(link), await link.state()];
    const pair = await link.pair();
    await click(link, ...pair);
    await link.wait(120);
    const inMidAir = await unlikeTheBoard(link, pictures);
    await link.step(["KeyU"], 15);
    expect([(await link.state()).board, await unlikeTheBoard(link, pictures)]).toEqual([board, []]);

    await click(link, ...pair);
    await link.wait(300);
    const underThePoints = await unlikeTheBoard(link, pictures);
    expect(underThePoints.length).toBeGreaterThan(0);
    expect(inMidAir.length).toBeGreaterThan(underThePoints.length);
    expect(underThePoints.length).toBeLessThanOrEqual(4);
    await page.evaluate(() => endPoints());
    expect(await unlikeTheBoard(link, pictures)).toEqual([]);
    expect(page.workers()).toEqual([]);
  });

  test("with effects off, a shuffle is over at once", async ({ link }) => {
    await link.level(1);
    const [pictures, { board }] = [await picturesOfKinds(link), await link.state()];
    await link.step(["KeyF"], 10);
    expect(await unlikeTheBoard(link, pictures)).not.toEqual([]);
    await link.configure({ enableEffects: false });
    expect((await link.step(["KeyF"], 1)).board).not.toEqual(board);
    expect(await unlikeTheBoard(link, pictures)).toEqual([]);
  });

  test("a hint and a chosen tile are marked, and two that do not link blink", async ({ link }) => {
    await link.level(1);
    const pictures = await picturesOfKinds(link);
    const miss = await link.mismatch();
    await click(link, miss[0]);
    expect(await unlikeTheBoard(link, pictures)).toContainEqual(miss[0]);
    await click(link, miss[1]);
    for (const blinking of [miss, [], miss, miss, []]) {
      expect(await unlikeTheBoard(link, pictures)).toEqual(blinking);
      await link.frames(1, 120);
    }
    const { hint } = await link.step(["KeyH"], 1);
    expect(await unlikeTheBoard(link, pictures)).toEqual(hint.toSorted());
    // The cursor leaves nothing behind.
    for (let step = 0; step < 4; step++) await link.step(["ArrowDown"], 1);
    await click(link, hint[0]);
    await link.step(["Escape"], 1);
    expect(await unlikeTheBoard(link, pictures)).toEqual(hint.toSorted());
  });
});
