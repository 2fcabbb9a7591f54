// Finds moves in Link, knowing only what `recess.state()` shows.

/** @typedef {[number, number]} Place */

/**
 * The first pair that links, going row by row.
 * @param {string[]} board
 * @returns {[Place, Place]}
 */
export function findPair(board) {
  const [rows, cols] = [board.length, board[0].length];
  for (let index = 0; index < rows * cols; index++) {
    const [row, col] = [Math.floor(index / cols), index % cols];
    if (".#".includes(board[row][col])) continue;
    let stands = [[row, col]];
    for (let leg = 0; leg < 3; leg++) {
      const reached = [];
      for (const [fromRow, fromCol] of stands) {
        for (const [down, right] of [
          [0, 1],
          [1, 0],
          [0, -1],
          [-1, 0],
        ]) {
          let [y, x] = [fromRow + down, fromCol + right];
          const isOnMat = () => y >= -1 && x >= -1 && y <= rows && x <= cols;
          for (; isOnMat() && (board[y]?.[x] ?? ".") === "."; [y, x] = [y + down, x + right]) reached.push([y, x]);
          if (board[y]?.[x] === board[row][col] && (y !== row || x !== col))
            return [
              [row, col],
              [y, x],
            ];
        }
      }
      stands = reached;
    }
  }
  throw new Error(`no move is left on\n${board.join("\n")}`);
}

/** An expression for the first cell's corner in the window, and a cell's size. */
export const GRID = `(() => {
  const mat = document.querySelector(".mat");
  const [{ corner, cell, ratio }, { x, y }] = [JSON.parse(mat.dataset.camera), mat.getBoundingClientRect()];
  const [left, top, width, height] = [...corner, ...cell].map((it) => it / ratio);
  return { left: x + left, top: y + top, width, height };
})()`;

/**
 * @param {{ left: number, top: number, width: number, height: number }} grid
 * @param {Place} place
 * @returns {[number, number]}
 */
export function centre({ left, top, width, height }, [row, col]) {
  return [left + (col + 0.5) * width, top + (row + 0.5) * height];
}
