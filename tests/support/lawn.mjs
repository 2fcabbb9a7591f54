// A player of Garden who works from `recess.state()`, and the way from the field to the screen.

/** @typedef {[number, number]} Spot */
/** @typedef {{ kind: string, at: Spot }} Piece */
/** @typedef {{ sun: number, wave: number, gardener: Spot, suns: Spot[], tombstones: Spot[], brain: Piece, plants: Piece[], zombies: Piece[] }} State */

const COSTS = { sunflower: 50, shooter: 100, nut: 50, tallNut: 125, double: 200 };

/**
 * @param {{ x: number, y: number, width: number, height: number }} room the canvas's box
 * @param {Spot} spot
 * @param {Spot} [field] its size
 * @returns {Spot}
 */
export function onScreen(room, [x, y], [long, short] = [1280, 720]) {
  const isTurned = room.height > room.width;
  const [width, height, across, down] = isTurned ? [short, long, short - y, x] : [long, short, x, y];
  const fits = [room.width / (width + 16), room.height / (height + 52)];
  const stretch = fits.map((it) => Math.min(it, 1.3 * Math.min(...fits)));
  return [
    room.x + room.width / 2 + (across - width / 2) * stretch[0],
    room.y + room.height / 2 + (down + 20 - height / 2) * stretch[1],
  ];
}

/** @type {(one: Spot, other: Spot) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(from: Spot, spots: Spot[]) => Spot | undefined} */
export const nearest = (from, spots) => [...spots].sort((a, b) => distance(a, from) - distance(b, from))[0];

/**
 * Sunflowers behind the brain, shooters before it, and walls before those.
 * @param {State} state
 * @returns {{ kind: keyof typeof COSTS, at: Spot } | undefined} what to buy now, if there is the sun for it
 */
export function purchase({ sun, wave, brain, tombstones, plants, zombies }) {
  /** @param {RegExp} kinds */
  const count = (kinds) => plants.filter((it) => kinds.test(it.kind)).length;
  const threat =
    nearest(
      brain.at,
      zombies.map((it) => it.at),
    ) ?? tombstones[0];
  const shooters = count(/shooter|double/);
  /** @type {[keyof typeof COSTS, number]} */
  let [kind, ahead] = [shooters < 12 ? "shooter" : "double", 130];
  if (count(/sunflower/) < Math.min(8, 3 + 2 * shooters)) [kind, ahead] = ["sunflower", -100];
  if (shooters > 1 && count(/nut/i) < wave / 2 + 0.5 && distance(threat, brain.at) < 520)
    [kind, ahead] = [wave > 2 ? "tallNut" : "nut", 300];
  if (sun < COSTS[kind]) return undefined;

  const [x, y] = brain.at.map((it, axis) => it + ((threat[axis] - it) * ahead) / distance(threat, brain.at));
  const spiral = Array.from(
    { length: 200 },
    (_, turn) => /** @type {Spot} */ ([x + 2 * turn * Math.cos(turn), y + 2 * turn * Math.sin(turn)]),
  );
  /** @param {Spot} at */
  const isFree = (at) =>
    Math.abs(at[0] - 640) < 600 &&
    Math.abs(at[1] - 360) < 290 &&
    [brain, ...plants].every((it) => distance(it.at, at) > 60);
  const at = spiral.find(isFree);
  return at && { kind, at };
}
