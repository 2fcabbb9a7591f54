// Paints Link's board and moves all that is on it. It runs as a worker, or in the page if the browser has no
// OffscreenCanvas. `link/painter.rs` sends it each part of the scene when that changes.
(() => {
  /**
   * @typedef {[number, number]} Point across and then down
   * @typedef {[number, number]} Place a row and a column
   * @typedef {object} Scene
   * @property {HTMLCanvasElement} [canvas] or the OffscreenCanvas that stands for one
   * @property {{ image: ImageBitmap, width: number }} [atlas] sprites of that width, in a row
   * @property {{ size: Point, corner: Point, cell: Point, ratio: number }} [camera] in the canvas's pixels
   * @property {{ sprites: Float32Array, ways: Float32Array } | null} [tiles] five numbers for each sprite: its picture,
   *   where it sets out and its home, in cells. `ways` has the share of the way that is covered after each millisecond.
   * @property {(Place | null)[]} [marks] as in MARKS
   * @property {Link | null} [link] the last pair
   * @property {Place[] | null} [miss] the last two tiles that did not link
   *
   * @typedef {object} Link
   * @property {Point[]} path in cells
   * @property {number | null} burst the picture that bursts at each end
   * @property {string[]} label its lines
   * @property {Point} labelAt
   *
   * @typedef {{ line: string, width: number, fill?: string, hasHalo?: boolean, isDashed?: boolean }} Mark
   */

  const [TRAIL_MS, MISS_MS, LABEL_MS] = [200, 450, 800];
  /** How far a burst reaches from its tile's middle, in cells. */
  const REACH = 1.35;
  const YELLOW = "#ffe14d";
  /** @type {Mark} */
  const HINTED = { line: "#d61fb0", width: 0.11, fill: "#ff7be538", isDashed: true };
  /** The two tiles of a hint, the chosen tile and the cursor. Lengths are shares of a cell's shorter side. @type {Mark[]} */
  const MARKS = [
    HINTED,
    HINTED,
    { line: "#ff7a00", width: 0.09, fill: "#ffb30047", hasHalo: true },
    { line: "#1457ff", width: 0.06, hasHalo: true },
  ];
  /** @type {Mark} */
  const MISSED = { line: "#e01b12", width: 0.1, fill: "#ff3b3066" };
  const SPARKS = [YELLOW, "#ff8fb1", "#fff", YELLOW, "#8ff0ff"];

  /** @type {Scene} */
  const scene = {};
  /** When each part of the scene arrived. @type {Record<string, number>} */
  const arrivals = {};
  /** Firefox lets a worker ask for it only once. @type {CanvasRenderingContext2D | null} */
  let context = null;
  /** The corners of all that moves. @type {Point[] | undefined} */
  let busyBox;
  let [wantsFrame, labelTimer] = [false, 0];

  /** Draws things on the board, whose top left corner is the context's origin. */
  class Pen {
    /**
     * @param {CanvasRenderingContext2D} context
     * @param {NonNullable<Scene["atlas"]>} atlas
     * @param {NonNullable<Scene["camera"]>} camera
     * @param {Point[]} [box] in cells. It clears that part, or else the whole canvas, and draws nowhere else.
     */
    constructor(context, atlas, camera, box) {
      this.context = context;
      this.atlas = atlas;
      this.camera = camera;
      this.side = Math.min(...camera.cell);
      const whole = [[0, 0], camera.size].map((point) => point.map((it, axis) => it - camera.corner[axis]));
      this.box = box?.map((it) => this.pixel(it).map(Math.round)) ?? whole;
      const [[left, top], [right, bottom]] = this.box;
      context.translate(...camera.corner);
      context.beginPath();
      context.rect(left, top, right - left, bottom - top);
      context.clip();
      context.clearRect(left, top, right - left, bottom - top);
      context.lineJoin = "round";
    }

    /** @param {Point} point in cells @returns {Point} */
    pixel([x, y]) {
      return [x * this.camera.cell[0], y * this.camera.cell[1]];
    }

    /** @param {number} picture @param {Point} corner @param {Point} size */
    sprite(picture, corner, size) {
      const { image, width } = this.atlas;
      this.context.drawImage(image, picture * width, 0, width, image.height, ...corner, ...size);
    }

    /** Those in view, on whole pixels so that they are crisp. @param {Float32Array} sprites @param {number} way */
    tiles(sprites, way) {
      const { cell } = this.camera;
      /** @param {number} index @param {number} axis */
      const along = (index, axis) =>
        Math.round((sprites[index + 1 + axis] * (1 - way) + sprites[index + 3 + axis] * way) * cell[axis]);
      /** @param {number} at @param {number} axis */
      const shows = (at, axis) => at + cell[axis] > this.box[0][axis] && at < this.box[1][axis];
      for (let index = 0; index < sprites.length; index += 5) {
        const [x, y] = [along(index, 0), along(index, 1)];
        if (shows(x, 0) && shows(y, 1)) this.sprite(sprites[index], [x, y], cell);
      }
    }

    /** @param {Place} place @param {Mark} mark */
    mark([row, col], { line, width, fill = "#0000", hasHalo, isDashed }) {
      const { context, side } = this;
      const inset = (width * side) / 2;
      const [left, top] = this.pixel([col, row]).map((it) => it + inset);
      const [right, bottom] = this.pixel([col + 1, row + 1]).map((it) => it - inset);
      const radius = 0.19 * side - inset;
      // Safari 15 has no `roundRect`.
      context.beginPath();
      context.moveTo(left + radius, top);
      context.arcTo(right, top, right, bottom, radius);
      context.arcTo(right, bottom, left, bottom, radius);
      context.arcTo(left, bottom, left, top, radius);
      context.arcTo(left, top, right, top, radius);
      context.fillStyle = fill;
      context.fill();
      if (hasHalo) this.stroke("#fff", width + 0.08);
      context.setLineDash(isDashed ? [0.2 * side, 0.12 * side] : []);
      this.stroke(line, width);
      context.setLineDash([]);
    }

    /** @param {string} color @param {number} width */
    stroke(color, width) {
      Object.assign(this.context, { strokeStyle: color, lineWidth: width * this.side }).stroke();
    }

    /** A pair's path and its two tiles bursting, which fade together. @param {Link} link @param {number} age */
    trail({ path, burst }, age) {
      const corners = path.map((it) => this.pixel(it));
      this.context.globalAlpha = 1 - (age / TRAIL_MS) ** 2;
      this.context.beginPath();
      for (const corner of corners) this.context.lineTo(...corner);
      this.stroke(YELLOW, 0.16);
      const growth = 1 - (1 - age / TRAIL_MS) ** 2;
      if (burst !== null) for (const end of [0, corners.length - 1]) this.burst(burst, corners[end], growth);
      this.context.globalAlpha = 1;
    }

    /** @param {number} picture @param {Point} middle @param {number} growth from 0 to 1 */
    burst(picture, [x, y], growth) {
      const [width, height] = this.camera.cell.map((it) => it * (1 + 0.4 * growth));
      this.sprite(picture, [x - width / 2, y - height / 2], [width, height]);
      const reach = this.side * (0.65 + 0.55 * growth);
      SPARKS.forEach((color, index) => {
        const angle = (2 * Math.PI * index) / SPARKS.length;
        this.context.beginPath();
        this.context.arc(x + reach * Math.sin(angle), y - reach * Math.cos(angle), reach / 10, 0, 2 * Math.PI);
        this.context.fillStyle = color;
        this.context.fill();
      });
    }

    /** @param {Link} link */
    label({ label, labelAt }) {
      const [[x, y], size] = [this.pixel(labelAt), Math.max(0.42 * this.side, 14 * this.camera.ratio)];
      const font = `900 ${size}px ui-rounded, system-ui, sans-serif`;
      const look = { font, textAlign: "center", fillStyle: YELLOW, strokeStyle: "#0a3c37", lineWidth: size / 4 };
      Object.assign(this.context, look);
      label.forEach((line, index) => {
        const baseline = y + (1.1 * index - 1) * size;
        this.context.strokeText(line, x, baseline);
        this.context.fillText(line, x, baseline);
      });
    }
  }

  /** @param {Point[]} points the middles of tiles @returns {Point[]} the corners of all that can be drawn at them */
  function boxAround(points) {
    const [xs, ys] = [0, 1].map((axis) => points.map((it) => it[axis]));
    return [
      [Math.min(...xs) - REACH, Math.min(...ys) - REACH],
      [Math.max(...xs) + REACH, Math.max(...ys) + REACH],
    ];
  }

  /** @param {(Place | null)[] | null} [places] @returns {Point[]} */
  const middles = (places) => (places ?? []).flatMap((it) => (it ? [[it[1] + 0.5, it[0] + 0.5]] : []));

  /** The points between which things move. */
  function busyPoints() {
    const [points, sprites] = [[...(scene.link?.path ?? []), ...middles(scene.miss)], scene.tiles?.sprites ?? []];
    for (let index = 0; index < sprites.length; index += 5) {
      const [fromX, fromY, x, y] = [1, 2, 3, 4].map((it) => sprites[index + it] + 0.5);
      if (fromX !== x || fromY !== y) points.push([fromX, fromY], [x, y]);
    }
    return points;
  }

  /**
   * Paints the scene, and goes on in each frame while anything moves.
   * @param {Point[]} [box] the corners of the only part that has changed
   */
  function paint(box) {
    const { canvas, atlas, camera, tiles, marks = [], link, miss } = scene;
    if (!canvas || !context || !atlas || !camera || !tiles) return;
    const [width, height] = camera.size;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.save();
    const [pen, now] = [new Pen(context, atlas, camera, box), performance.now()];
    const way = tiles.ways[Math.floor(now - arrivals.tiles)] ?? 1;
    const [linkAge, missAge] = [link ? now - arrivals.link : Infinity, miss ? now - arrivals.miss : Infinity];
    pen.tiles(tiles.sprites, way);
    for (const [index, place] of marks.entries()) if (place) pen.mark(place, MARKS[index]);
    // A miss blinks: it is dark for its second quarter.
    const quarter = Math.floor((4 * missAge) / MISS_MS);
    if (miss && quarter < 4 && quarter !== 1) for (const place of miss) pen.mark(place, MISSED);
    if (link && linkAge < TRAIL_MS) pen.trail(link, linkAge);
    if (link) pen.label(link);
    context.restore();

    if (wantsFrame || (way === 1 && linkAge >= TRAIL_MS && missAge >= MISS_MS)) return;
    wantsFrame = true;
    requestAnimationFrame(() => {
      wantsFrame = false;
      paint(busyBox);
    });
  }

  /** @param {Scene} changes */
  function receive(changes) {
    const { marks, atlas, canvas } = scene;
    Object.assign(scene, changes);
    for (const part of Object.keys(changes)) arrivals[part] = performance.now();
    if (changes.atlas) atlas?.image.close();
    // A new game starts blank. Emptying a canvas also frees its memory, of which iOS allows little.
    if (changes.tiles === null && canvas) Object.assign(canvas, { width: 1, height: 1 });
    if (changes.canvas) context = changes.canvas.getContext("2d");
    changes.canvas?.addEventListener("contextrestored", () => paint());
    if (changes.link !== undefined) clearTimeout(labelTimer);
    if (changes.link) labelTimer = self.setTimeout(() => receive({ link: null }), LABEL_MS);
    if (Object.keys(changes).join() === "marks") return paint(boxAround([marks, scene.marks].flatMap(middles)));
    const busy = busyPoints();
    busyBox = busy.length ? boxAround(busy) : undefined;
    paint();
  }

  // `boot.js` takes a worker's first message, or else the script's own element, as the sign that it is ready.
  if (self.document) {
    Object.assign(document.currentScript ?? {}, { postMessage: receive });
  } else {
    addEventListener("message", ({ data }) => receive(data));
    postMessage("ready");
  }
})();
