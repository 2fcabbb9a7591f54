// A Blocks player for the browser. It reads `recess.state()` and says which actions to take.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ board: string[], piece: { kind: string, cells: Cell[] } }} State
 */

/**
 * The quarter turns and the columns to shift that put a new piece in the tidiest place.
 * @param {State} state
 * @returns {{ turns: number, shift: number }}
 */
export function plan({ board, piece }) {
  const side = { I: 4, O: 2 }[piece.kind] ?? 3;
  const left = Math.min(...piece.cells.map(([, col]) => col));
  const top = Math.max(...piece.cells.map(([row]) => row)) - 1;
  /** @type {Cell[]} */
  let boxed = piece.cells.map(([row, col]) => [row - top, col - left]);
  let best = { turns: 0, shift: 0, cost: Infinity };
  for (let turns = 0; turns < 4; turns++) {
    for (let shift = -5; shift <= 5; shift++) {
      const cost = costOf(
        board,
        boxed.map(([row, col]) => [row - 4, col + left + shift]),
      );
      if (cost < best.cost) best = { turns, shift, cost };
    }
    boxed = boxed.map(([row, col]) => [col, side - 1 - row]);
  }
  return best;
}

/**
 * The same plan as key presses.
 * @param {State} state
 * @returns {string[]}
 */
export function keysFor(state) {
  const { turns, shift } = plan(state);
  const turning = [[], ["ArrowUp"], ["KeyX"], ["KeyZ"]][turns];
  return [...turning, ...Array(Math.abs(shift)).fill(shift < 0 ? "ArrowLeft" : "ArrowRight"), "Space"];
}

/**
 * How untidy the board is after dropping `cells` straight down.
 * @param {string[]} board
 * @param {Cell[]} cells
 * @returns {number}
 */
function costOf(board, cells) {
  if (cells.some(([, col]) => col < 0 || col > 9)) return Infinity;
  let fall = 0;
  while (cells.every(([row, col]) => row + fall + 1 < 0 || board[row + fall + 1]?.[col] === ".")) fall++;
  const rows = board
    .map((text, row) =>
      [...text].map((cell, col) => cell !== "." || cells.some(([r, c]) => r + fall === row && c === col)),
    )
    .filter((row) => row.includes(false));
  let cost = 0;
  let previous;
  for (let col = 0; col < 10; col++) {
    const column = rows.map((row) => row[col]);
    const stack = column.includes(true) ? column.slice(column.indexOf(true)) : [];
    const holes = stack.filter((isFilled) => !isFilled).length;
    cost += 50 * stack.length + 90 * holes + 18 * Math.abs(stack.length - (previous ?? stack.length));
    previous = stack.length;
  }
  return cost;
}
