// What waits for a visitor's answer in a game: invitations, takebacks and rematches.

/** @import { Game, Hello } from "../lib/types.js" */
import { request } from "../lib/connection.js";
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { settings } from "../lib/settings.js";
import { seatName } from "../lib/words.js";
import { button, form, ownNameInput } from "./controls.js";
import { isSeated } from "./seats.js";
import { copyLink } from "./sharing.js";
import { prompt, row } from "./workbench.js";

/** @type {(game: Game, hello: Hello) => string} */
export const linkTo = ({ id }, { invite_origin }) => `${invite_origin ?? location.origin}/g/${id}`;

/** @type {(game: Game, hello: Hello) => HTMLElement} */
function invitation(game, hello) {
  const link = linkTo(game, hello);
  const onfocus = () => shown.select();
  /** @type {HTMLInputElement} */
  const shown = html("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": text("invitation-link"),
    "data-key": "link",
    onfocus,
  });
  return prompt(
    text("invite"),
    row(
      shown,
      button(text("copy"), () => copyLink(link), { icon: "link", primary: true }),
    ),
    hello.local_only && html("p", { class: "note" }, text("local-only")),
  );
}

/** @param {number} player */
function joining(player) {
  const sit = () => request("sit", { player, name: settings.name }).catch(report);
  const name = ownNameInput();
  name.dataset.key = "name";
  const submit = html(
    "button",
    { type: "submit", class: "button primary", "data-key": "sit" },
    text("take-seat"),
  );
  return prompt(text("seat-waiting"), form({ class: "row" }, sit, name, submit));
}

/** @param {Game} game */
export function takebackWords({ takeback, seats }) {
  if (!takeback) return "";
  const mustAnswer = takeback.waiting.some((player) => seats[player - 1].yours);
  const waiting = takeback.waiting.map((player) => seatName(seats, player)).join(text("list-separator"));
  return mustAnswer
    ? text("asks-takeback", { name: seatName(seats, takeback.by) })
    : text("takeback-waits", { names: waiting });
}

/**
 * Whatever is waiting for this visitor's answer.
 * @type {(game: Game, hello: Hello) => (HTMLElement | false)[]}
 */
export function prompts(game, hello) {
  const { seats, takeback, status, rematch, friends } = game;
  const open = seats.findIndex(({ kind }) => kind === "open") + 1;
  const [accept, refuse] = [true, false].map(
    (accept) => () => request("answer_takeback", { accept }).catch(report),
  );
  const answers = takeback?.waiting.some((player) => seats[player - 1].yours)
    ? row(button(text("allow"), accept, { primary: true }), button(text("decline"), refuse))
    : !!takeback && seats[takeback.by - 1].yours && row(button(text("cancel"), refuse));
  const follow = html(
    "a",
    { class: "button primary", href: `/g/${rematch}`, "data-key": "follow" },
    isSeated(game) ? text("join-rematch") : text("watch-rematch"),
  );
  return [
    open > 0 && status === "playing" && (isSeated(game) ? invitation(game, hello) : joining(open)),
    takeback !== null && prompt(takebackWords(game), answers),
    rematch !== null && friends && prompt(text("rematch-ready"), row(follow)),
  ];
}
