/** @import { Child } from "../lib/dom.js" */
/** @import { Summary } from "../lib/types.js" */
import { stoneIcon } from "../board/stones.js";
import { html } from "../lib/dom.js";
import { language, text } from "../lib/language.js";
import { gameName, seatName, statusWords } from "../lib/words.js";

const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

/**
 * A list of games, each a link that opens it again.
 * @param {Summary[]} games
 * @param {(game: Summary) => Child} [extra]
 */
export function gameRows(games, extra) {
  const rows = games.map((game) => {
    const { id, rules, seats, plies, updated } = game;
    const players = seats.map((seat, index) =>
      html(
        "span",
        {},
        stoneIcon(rules, index + 1),
        html("bdi", {}, seat.kind === "open" ? text("open-seat") : seatName(seats, index + 1)),
      ),
    );
    const isDue = game.to_move !== null && seats[game.to_move - 1].yours;
    const link = html(
      "a",
      { href: `/g/${id}` },
      html(
        "span",
        { class: "what" },
        html("b", {}, gameName(rules)),
        html("small", {}, text("move-count", { count: plies }), " · ", dates.format(updated * 1000)),
      ),
      html("span", { class: "who" }, players),
      html("span", { class: isDue ? "tag due" : "tag" }, statusWords(game, seats)),
    );
    return html("li", {}, link, extra?.(game));
  });
  return html("ul", { class: "game-rows card" }, rows);
}
