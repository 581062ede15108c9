// Games, players and values put into words.

/** @import { Rules, Seat, Status, Value } from "./types.js" */
import { text } from "./language.js";

/** @param {Rules} rules */
export function gameName({ preset, size }) {
  const named = Object.entries(text.presets).find(([name]) => name === preset);
  const isLongCube = size.length > 4 && size.every((side) => side === size[0]);
  return (
    named?.[1] ?? text.customGame(size.length, isLongCube ? `${size[0]}^${size.length}` : size.join("×"))
  );
}

/**
 * @param {Rules} rules
 * @param {boolean} withSize By default, when the game's name does not give it.
 */
export function gameFacts(rules, withSize = rules.preset !== null) {
  const facts = [
    withSize && rules.size.length > 1 && rules.size.join("×"),
    rules.exact ? text.exactlyInARow(rules.k) : text.inARow(rules.k),
    rules.gravity && text.withGravity,
    rules.players > 2 && text.playerCount(rules.players),
    rules.wrap.length > 0 && text.withWrap,
    rules.misere && text.withMisere,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @type {(seats: Seat[], player: number) => string} */
export function seatName(seats, player) {
  const seat = seats[player - 1];
  if (seat.kind !== "computer") return seat.name || text.player(player);
  return seats.filter(({ kind }) => kind === "computer").length > 1
    ? `${text.computer} ${player}`
    : text.computer;
}

/**
 * @param {{status: Status, winner: number | null, to_move: number | null}} state
 * @param {Seat[]} [seats]
 */
export function statusWords({ status, winner, to_move }, seats) {
  const name = (/** @type {number} */ player) => (seats ? seatName(seats, player) : text.player(player));
  if (status === "abandoned") return text.abandoned;
  if (status !== "playing") return winner ? text.wins(name(winner)) : text.draw;
  const seat = seats?.[(to_move ?? 1) - 1];
  if (seat?.kind === "open") return text.waitingForFriend;
  if (seat?.yours && seats?.filter((each) => each.yours).length === 1) return text.yourTurn;
  return text.toMove(name(to_move ?? 1));
}

/** @param {number | null} estimate */
function signed(estimate) {
  const hundredths = Math.max(-99, Math.min(99, Math.round((estimate ?? 0) * 100)));
  return hundredths > 0 ? `+${hundredths}` : String(hundredths).replace("-", "−");
}

/** @param {Value} value */
export function valueWords({ outcome, plies, estimate }) {
  if (outcome === "win") return plies === null ? text.provenWin : text.winsIn(plies);
  if (outcome === "loss") return plies === null ? text.provenLoss : text.losesIn(plies);
  if (outcome === "draw") return text.provenDraw;
  const guess = text.estimated(signed(estimate));
  return outcome === "no-forced-win" ? `${text.noForcedWin}, ${guess}` : guess;
}

/**
 * A value in the few characters that fit a cell.
 * @param {Value} value
 */
export function valueBadge({ outcome, plies, estimate }) {
  if (outcome === "win") return { tone: "win", label: `${text.winLetter}${plies ?? ""}` };
  if (outcome === "loss") return { tone: "loss", label: `${text.lossLetter}${plies ?? ""}` };
  if (outcome === "draw") return { tone: "draw", label: "=" };
  return { tone: "estimate", label: signed(estimate) };
}
