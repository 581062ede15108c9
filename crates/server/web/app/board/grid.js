// Cells, coordinates and the text of a board. This is geometry: what is legal comes from the server.

/** @import { MoveValue, Position, Rules, Threat } from "../lib/types.js" */

/**
 * Everything that a view of the board shows.
 * @typedef {object} BoardState
 * @property {Position} position
 * @property {number | null} mover Whose stone a click would place.
 * @property {number | null} unsent The cell of a stone that the server has yet to store.
 * @property {number[]} fresh Cells whose stones have just arrived.
 * @property {Threat[]} threats
 * @property {MoveValue[]} values
 */

/**
 * What the pointer or the keyboard is on.
 * @typedef {object} Aim
 * @property {number} cell
 * @property {number | null} landing
 * @property {number[][]} lines
 */

export const AXIS_NAMES = "xyzwvutsrqpo";
const PLAYABLE = "+";
const RADIX = 17;

/** @type {(rules: Rules, axis: number) => number} */
export const stride = ({ size }, axis) => size.slice(0, axis).reduce((product, side) => product * side, 1);

/** @type {(rules: Rules, cell: number) => number[]} */
export function coordinates({ size }, cell) {
  let rest = cell;
  return size.map((side) => {
    const at = rest % side;
    rest = (rest - at) / side;
    return at;
  });
}

/** @type {(rules: Rules, at: number[]) => number} */
export const cellAt = ({ size }, at) => at.reduceRight((cell, each, axis) => cell * size[axis] + each, 0);

/** @type {(rules: Rules, cell: number, axes?: number) => string} */
export function cellName(rules, cell, axes = rules.size.length) {
  const named = coordinates(rules, cell).slice(0, axes);
  return named.map((at) => at + 1).join(",");
}

/** @type {(rules: Rules, cell: number) => string} */
export const moveName = (rules, cell) => cellName(rules, cell, rules.move_axes);

/** @type {(position: Position, cell: number) => number} */
export const stoneAt = ({ board }, cell) => Number.parseInt(board[cell], RADIX) || 0;

/**
 * The cell that the server marked as playable among those that share this cell's move.
 * @type {(position: Position, cell: number) => number | null}
 */
export function landingOf({ rules, board }, cell) {
  const moves = stride(rules, rules.move_axes);
  for (let each = cell % moves; each < board.length; each += moves) {
    if (board[each] === PLAYABLE) return each;
  }
  return null;
}

/** @type {(position: Position, cell: number | null) => string | undefined} */
export const foulAt = ({ forbidden }, cell) => forbidden.find((point) => point.cell === cell)?.foul;

/**
 * The position with a stone that the server has yet to confirm.
 * @type {(position: Position, cell: number, player: number) => Position}
 */
export function withStone(position, cell, player) {
  const board = position.board.slice(0, cell) + player.toString(RADIX) + position.board.slice(cell + 1);
  return { ...position, board, played: [...position.played, cell] };
}

/**
 * The steps of a line between neighbouring cells, which leaves out any jump across a wrapped edge.
 * @type {(rules: Rules, line: number[]) => [number, number][]}
 */
export function steps(rules, line) {
  /** @type {[number, number][]} */
  const pairs = line.slice(1).map((cell, index) => [line[index], cell]);
  return pairs.filter(([from, to]) => {
    const start = coordinates(rules, from);
    return coordinates(rules, to).every((at, axis) => Math.abs(at - start[axis]) <= 1);
  });
}

/** @type {(position: Position) => BoardState} */
export const bareState = (position) => ({
  position,
  mover: null,
  unsent: null,
  fresh: [],
  threats: [],
  values: [],
});
