// The buttons that change a game: undo, resign and rematch.

/** @import { Game } from "../lib/types.js" */
import { request } from "../lib/connection.js";
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { address, navigate, positionFields } from "../lib/router.js";
import { button, confirmThen, icon } from "./controls.js";
import { isSeated } from "./seats.js";

/** @param {Game} game */
export function actionButtons(game) {
  const { position, status, friends, seats } = game;
  const isOver = status !== "playing";
  const undo = button(friends ? text("takeback") : text("undo"), () => request("undo").catch(report), {
    icon: "undo",
    disabled: !game.can_undo,
  });
  const question = seats.length > 2 ? text("confirm-resign-all") : text("confirm-resign");
  const resign = button(
    text("resign"),
    () => confirmThen(question, text("resign"), () => request("resign").catch(report)),
    {
      icon: "flag",
    },
  );
  const again = () => request("rematch").then(({ game_id }) => navigate(`/g/${game_id}`), report);
  const mayRematch =
    (isSeated(game) || seats.every(({ kind }) => kind === "computer")) && !(friends && game.rematch);
  const href = address("/analysis", {
    ...positionFields(position),
    resigned: game.resigned,
    review: isOver ? 1 : null,
  });
  return [
    isOver && mayRematch && button(text("rematch"), again, { icon: "turn", primary: true }),
    isSeated(game) && undo,
    isSeated(game) && !isOver && resign,
    (isOver || !friends) &&
      html(
        "a",
        { class: "button", href, "data-key": "study" },
        icon("chart"),
        isOver ? text("review") : text("analyse"),
      ),
  ];
}
