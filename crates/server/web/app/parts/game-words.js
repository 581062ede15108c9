// How a game stands and what has just happened in it, in words.

/** @import { Game } from "../lib/types.js" */
import { cellName, stoneAt } from "../board/grid.js";
import { text } from "../lib/language.js";
import { seatName, statusWords } from "../lib/words.js";
import { isSeated } from "./seats.js";

/** @param {string[]} moves */
const describeMoves = (moves) => text("some-moves", { count: moves.length, moves: moves.join(" → ") });

/** @param {Game} game */
export function takebackWords({ takeback, takeback_moves, seats }) {
  if (!takeback) return "";
  const moves = describeMoves(takeback_moves);
  if (takeback.waiting.some((player) => seats[player - 1].yours))
    return text("asks-takeback", { name: seatName(seats, takeback.by), moves });
  const names = takeback.waiting.map((player) => seatName(seats, player)).join(text("list-separator"));
  return text("takeback-waits", { names, moves });
}

/** @param {Game} game */
export function lastTakebackWords({ last_takeback, seats }) {
  if (!last_takeback) return "";
  const { outcome, ended_by, moves } = last_takeback;
  return text(`takeback-${outcome}`, { name: seatName(seats, ended_by), moves: describeMoves(moves) });
}

/** @param {Game} game */
function misereWords({ position, seats }) {
  const loser = seats.findIndex((_, index) => index + 1 !== position.winner) + 1;
  const isYou = seats[loser - 1].yours && seats.some(({ yours }) => !yours);
  return isYou ? text("you-made-a-line") : text("made-a-line", { name: seatName(seats, loser) });
}

/** @param {Game} game */
export function detailWords(game) {
  const { position, seats, to_move, resigned, status } = game;
  if (resigned !== null)
    return text(game.cancelled ? "cancelled-by" : "resigned", { name: seatName(seats, resigned) });
  if (status === "drawn") return text("board-full");
  if (status === "won")
    return position.rules.misere ? misereWords(game) : text("won-after", { count: position.moves.length });
  if (to_move !== null && seats[to_move - 1].kind === "computer") return text("thinking");
  return isSeated(game)
    ? text("move-number", { number: position.moves.length + 1 })
    : text("you-are-watching");
}

/** @type {(game: Game, index: number) => string} */
export function moveWords({ position, seats }, index) {
  const cell = position.played[index];
  const words = text("played", {
    name: seatName(seats, stoneAt(position, cell)),
    move: position.moves[index],
  });
  return position.rules.gravity
    ? text("landed-at", { played: words, cell: cellName(position.rules, cell) })
    : words;
}

/**
 * What a screen reader should hear when a game changes.
 * @type {(before: Game, after: Game) => string[]}
 */
export function news(before, after) {
  const [old, count] = [before, after].map(({ position }) => position.moves.length);
  const joined = after.seats.flatMap(({ kind }, index) =>
    kind !== before.seats[index].kind ? [index + 1] : [],
  );
  const hasTurned = count !== old || after.status !== before.status;
  const items = [
    ...joined.map((player) => text("joined", { name: seatName(after.seats, player) })),
    ...after.position.moves.slice(old).map((_, index) => moveWords(after, old + index)),
    count < old && !after.last_takeback && text("taken-back"),
    after.resigned !== before.resigned && after.resigned !== null && detailWords(after),
    ...after.left
      .filter((player) => after.friends && !before.left.includes(player))
      .map((player) => text("have-left", { names: seatName(after.seats, player) })),
    after.removed && !before.removed && text("game-removed"),
    hasTurned && statusWords(after, after.seats),
    after.takeback && !before.takeback && takebackWords(after),
    after.friends && after.rematch !== null && after.rematch !== before.rematch && text("rematch-ready"),
  ];
  return items.filter((item) => typeof item === "string");
}
