/** @import { Summary } from "../lib/types.js" */
import { request } from "../lib/connection.js";
import { html, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { setTitle } from "../lib/router.js";
import { gameName } from "../lib/words.js";
import { confirmThen, iconButton } from "../parts/controls.js";
import { gameRows } from "../parts/game-rows.js";

/** @param {AbortSignal} lifetime */
export async function historyScreen(lifetime) {
  const list = html("div", { tabindex: -1 });
  const load = async () => {
    /** @type {{games: Summary[]}} */
    const { games } = await request("games", {}, { signal: lifetime });
    const start = html("a", { class: "button primary", href: "/" }, text("choose-game"));
    const nothing = html("div", { class: "card nothing" }, html("p", {}, text("no-games-yet")), start);
    refill(list, [games.length > 0 ? gameRows(games, removeButton) : nothing], () => list.focus());
  };
  const removeButton = (/** @type {Summary} */ { id, rules }) => {
    const remove = () => request("forget", { game_id: id }).then(load).catch(report);
    return iconButton("close", text("remove-game", { name: gameName(rules) }), () =>
      confirmThen(text("confirm-remove"), text("remove"), remove),
    );
  };
  await load();
  setTitle(text("your-games"));
  return html(
    "div",
    { class: "page narrow" },
    html("h1", {}, text("your-games")),
    html("p", { class: "lead" }, text("games-lead")),
    list,
  );
}
