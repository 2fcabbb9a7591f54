// What is on the canvas, how sharp it is, and how little is redrawn.
import { expect, PHONE, test } from "./support/fixtures";

/** A point in a cell of the board canvas, which has one hidden row on top. */
const inCell = (row: number, col: number, right = 0.5, down = 0.5) =>
  [(col + right) / 10, (row + 1 + down) / 21] as const;

function hue([red, green, blue]) {
  return ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
}

function contrast(...colors) {
  const linear = (channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  const [one, other] = colors.map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
  return Math.max(one / other, other / one);
}

/** Counts the sprites drawn on each canvas from now on. */
async function countDrawing(page) {
  await page.evaluate(() => {
    window.drawn = {};
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...what) {
      drawn[this.canvas.className] = (drawn[this.canvas.className] ?? 0) + 1;
      draw.apply(this, what);
    };
  });
  return () => page.evaluate(() => drawn);
}

test("the board shows the stack, each shape in its own colour, with a ghost that stands out", async ({ game }) => {
  const hues = { I: 188, O: 48, T: 273, S: 130, Z: 354, J: 223, L: 29 };
  await game.start();
  for (let piece = 0; piece < 7; piece++) {
    const [row, col] = (await game.state()).piece.cells.map(([r, c]) => [r + 1, c - (piece === 1 ? 4 : 3)])[0];
    const outline = await game.pixel(".ghost", (col + 2 / 24) / 4, (row + 0.5) / 4);
    expect(outline[3]).toBe(255);
    expect(contrast(outline, await game.pixel(".board", ...inCell(0, 0)))).toBeGreaterThan(3);
    await game.press("Space");
    await game.frames(1);
  }
  await game.start();
  await game.button("Replace it").click();
  await game.clearLines(3);
  for (const [row, text] of [...(await game.state()).board.entries()].slice(14)) {
    for (const [col, letter] of [...text].entries()) {
      const color = await game.pixel(".board", ...inCell(row, col));
      if (letter === ".") expect(color).toEqual([0x1c, 0x17, 0x40, 255]);
      else expect(Math.abs(hue(color) - hues[letter]), letter).toBeLessThan(3);
    }
  }
});

test("with patterns on, no two shapes look alike in grey", async ({ page, game }) => {
  await game.start({ showPatterns: true });
  const marks = new Set();
  for (let piece = 0; piece < 7; piece++) {
    const mark = await page.locator(".piece").evaluate((canvas) => {
      const side = canvas.width / 4;
      const { data } = canvas.getContext("2d").getImageData(side, side, side, side);
      return Array.from(
        { length: side * side },
        (_, at) => +(data[at * 4 + 3] === 255 && Math.max(...data.slice(at * 4, at * 4 + 3)) < 60),
      ).join("");
    });
    expect(mark.replaceAll("0", "").length).toBeGreaterThan(20);
    marks.add(mark);
    await game.press("Space");
    await game.frames(1);
  }
  expect(marks.size).toBe(7);
});

test("display settings apply at once", async ({ page, game }) => {
  await game.start({ backgroundColor: "white", gridColor: "#f00", blockSize: 20 });
  const line = () => game.pixel(".board", ...inCell(5, 5, 0.01));
  expect([await game.pixel(".board", ...inCell(5, 5)), await line()]).toEqual([
    [255, 255, 255, 255],
    [255, 0, 0, 255],
  ]);
  expect((await page.locator(".board").boundingBox()).width).toBe(200);

  await game.configure({ showGrid: false, showGhost: false, blockSize: 64 });
  expect(await line()).toEqual([255, 255, 255, 255]);
  expect(await game.pixel(".ghost", 0.375, 0.375)).toEqual([0, 0, 0, 0]);
  await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
});

test("waiting, falling and shifting paint nothing, and a lock repaints four cells", async ({ page, game }) => {
  await game.start();
  const drawn = await countDrawing(page);
  await game.press("ArrowLeft", "ArrowDown");
  await game.wait(3000);
  expect(await drawn()).toEqual({});
  await game.press("Space");
  await game.wait(500);
  expect((await drawn()).board).toBe(4 * 2);
});

test("a piece glides between cells, unless effects are off or motion is reduced", async ({ page, game }) => {
  await game.start();
  const cell = (await page.locator(".board").boundingBox()).width / 10;
  const left = async () => (await page.locator(".piece").boundingBox()).x;
  const firstFrameOfAStep = async (key) => {
    const from = await left();
    await game.press(key);
    await game.frames(1);
    const part = Math.abs((await left()) - from) / cell;
    await game.frames(5);
    expect(Math.abs((await left()) - from)).toBeCloseTo(cell);
    return part;
  };
  expect(await firstFrameOfAStep("ArrowLeft")).toBeCloseTo(0.6, 1);
  await game.configure({ enableEffects: false });
  expect(await firstFrameOfAStep("ArrowRight")).toBeCloseTo(1);
  await game.configure({ enableEffects: true });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator("html")).toHaveClass("calm");
  expect(await firstFrameOfAStep("ArrowLeft")).toBeCloseTo(1);
});

for (const deviceScaleFactor of [1, 1.25, 1.5, 2, 3]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("a canvas pixel is a screen pixel, up to 2×", async ({ page, game }) => {
      await game.start();
      const [pixels, css] = await page.locator(".board").evaluate((it) => [it.width, it.getBoundingClientRect().width]);
      expect(pixels % 10).toBe(0);
      expect(css * Math.min(deviceScaleFactor, 2)).toBeCloseTo(pixels, 1);
    });
  });
}

test("moving to a sharper screen redraws at its ratio", async ({ page, game }) => {
  await game.start();
  const ratio = () => page.locator(".board").evaluate((it) => it.width / it.getBoundingClientRect().width);
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Emulation.setDeviceMetricsOverride", {
    width: 1280,
    height: 720,
    deviceScaleFactor: 2,
    mobile: false,
  });
  // An emulated pixel ratio, unlike a real change of screen, does not make the browser re-evaluate media queries.
  await page.emulateMedia({ media: "screen" });
  await expect.poll(ratio).toBe(2);
});

test.describe("layout", () => {
  test.use(PHONE);

  for (const [width, height, field] of [
    [320, 568, 200],
    [360, 640, 210],
    [390, 844, 270],
    [844, 390, 160],
    [640, 360, 150],
    [768, 1024, 350],
    [1280, 720, 300],
  ]) {
    test(`at ${width}×${height} all parts fit without overlap, and the field is ${field} px or more`, async ({
      page,
      game,
    }) => {
      await page.setViewportSize({ width, height });
      for (const touchButtons of ["off", "right", "left"]) {
        await game.start({ touchButtons });
        const boxes = await page
          .locator(":is(.layers, .panel, .stat, .stage .button):visible")
          .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
        for (const box of boxes) {
          expect(Math.min(box.left, box.top, width - box.right, height - box.bottom)).toBeGreaterThanOrEqual(0);
          const touching = boxes.filter(
            (it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom,
          );
          expect(touching).toEqual([box]);
        }
        expect((await page.locator(".board").boundingBox()).width).toBeGreaterThanOrEqual(
          width === 320 && touchButtons !== "off" ? 170 : field,
        );
      }
    });
  }
});
