// Who sits where in a game.

/** @import { Game } from "../lib/types.js" */
import { stoneIcon } from "../board/stones.js";
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { seatName } from "../lib/words.js";

/** @param {Game} game */
export const isSeated = ({ seats }) => seats.some(({ yours }) => yours);

/** @type {(game: Game, clockFaces: HTMLElement[]) => HTMLElement[]} */
export function seatItems(game, clockFaces) {
  const { seats, position, to_move, winner, resigned, timed_out, cancelled, friends, left, status } = game;
  return seats.map((seat, index) => {
    const player = index + 1;
    const isAway = friends && seat.kind === "human" && !seat.online;
    const tags = [
      seat.yours && seats.some(({ yours }) => !yours) && text("you"),
      seat.level !== null && text("level-tag", { level: seat.level }),
      friends && left.includes(player) ? text("left-tag") : isAway && status === "playing" && text("away"),
      player === resigned && !cancelled && text("resigned-tag"),
      player === timed_out && text("timed-out-tag"),
      player === winner && !game.clock && text("winner-tag"),
    ];
    return html(
      "li",
      { class: seat.kind, "aria-current": player === to_move && "true" },
      stoneIcon(position.rules, player),
      html("bdi", {}, seat.kind === "open" ? text("open-seat") : seatName(seats, player)),
      tags.map((tag) => tag && html("span", { class: "tag" }, tag)),
      clockFaces[index],
    );
  });
}
