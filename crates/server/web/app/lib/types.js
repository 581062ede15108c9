// The shapes of the server's messages, as docs/server.md describes them.

/**
 * @typedef {object} Rules
 * @property {string} game The canonical name.
 * @property {string | null} preset
 * @property {number[]} size
 * @property {number} k
 * @property {number} players
 * @property {boolean} gravity
 * @property {number[]} wrap
 * @property {boolean} exact
 * @property {boolean} misere
 * @property {number} cells
 * @property {number} lines
 * @property {number} move_axes How many of a cell's coordinates a move names.
 */

/** @typedef {"playing" | "won" | "drawn" | "abandoned"} Status */

/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {string | null} start The set-up board, if there is one.
 * @property {string[]} moves
 * @property {number[]} played The cell that each move filled.
 * @property {string} board A character a cell: "." is empty, "+" is where a legal move lands, else a player.
 * @property {Status} status
 * @property {number | null} to_move
 * @property {number | null} winner
 * @property {number[][]} winning_lines
 */

/**
 * @typedef {object} Seat
 * @property {"human" | "computer" | "open"} kind
 * @property {string} name
 * @property {number | null} level
 * @property {boolean} yours
 * @property {boolean} online
 */

/** @typedef {{kind: "human", name: string} | {kind: "computer", level: number} | {kind: "open"}} SeatChoice */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Position} position
 * @property {Seat[]} seats
 * @property {Status} status
 * @property {number | null} to_move
 * @property {number | null} winner
 * @property {number | null} resigned
 * @property {boolean} friends
 * @property {boolean} can_undo
 * @property {{by: number, waiting: number[]} | null} takeback
 * @property {string | null} rematch
 * @property {number} spectators
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {Rules} rules
 * @property {Seat[]} seats
 * @property {Status} status
 * @property {number | null} to_move
 * @property {number | null} winner
 * @property {number} plies
 * @property {number} updated Seconds since 1970.
 */

/**
 * @typedef {object} Value
 * @property {"win" | "draw" | "loss" | "no-forced-win" | "unknown"} outcome
 * @property {number | null} plies
 * @property {number | null} estimate
 */

/** @typedef {Value & {move: string, cell: number, best: boolean}} MoveValue */
/** @typedef {{moves: MoveValue[]}} Analysis The best move comes first. */

/**
 * @typedef {object} ReviewedMove
 * @property {number} number
 * @property {string} move
 * @property {number} player
 * @property {string} best
 * @property {boolean} mistake
 * @property {boolean} proven
 * @property {number} advantage From -1 to 1, for its player.
 * @property {Value} value Of the move played, for its player.
 */

/** @typedef {{cell: number, players: number[]}} Threat */
/** @typedef {{invite_origin: string | null, local_only: boolean}} Hello */

export {};
