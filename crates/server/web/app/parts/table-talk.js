// What goes on between the people at a game: seats, invitations, takebacks and rematches.

/** @import { Game, Hello } from "../lib/types.js" */
import { stoneIcon } from "../board/stones.js";
import { request } from "../lib/connection.js";
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { address, navigate, positionFields } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { seatName } from "../lib/words.js";
import { button, confirmThen, form, icon, ownNameInput } from "./controls.js";
import { copyLink } from "./sharing.js";
import { prompt, row } from "./workbench.js";

/** @type {(type: string, fields?: object) => () => Promise<unknown>} */
const sending = (type, fields) => () => request(type, fields).catch(report);

/** @param {Game} game */
export const isSeated = ({ seats }) => seats.some(({ yours }) => yours);

/** @type {(game: Game, hello: Hello) => string} */
export const linkTo = ({ id }, { invite_origin }) => `${invite_origin ?? location.origin}/g/${id}`;

/** @param {Game} game */
export function seatItems({ seats, position, to_move, winner, resigned, friends, spectators, status }) {
  const items = seats.map((seat, index) => {
    const player = index + 1;
    const isAway = friends && seat.kind === "human" && !seat.online;
    const tags = [
      seat.yours && seats.some(({ yours }) => !yours) && text.you,
      seat.level !== null && text.levelTag(seat.level),
      isAway && status === "playing" && text.away,
      player === resigned && text.resignedTag,
      player === winner && text.winnerTag,
    ];
    return html(
      "li",
      { class: seat.kind, "aria-current": player === to_move && "true" },
      stoneIcon(position.rules, player),
      html("bdi", {}, seat.kind === "open" ? text.openSeat : seatName(seats, player)),
      tags.map((tag) => tag && html("span", { class: "tag" }, tag)),
    );
  });
  return [...items, spectators > 0 && friends && html("li", { class: "note" }, text.watching(spectators))];
}

/** @type {(game: Game, hello: Hello) => HTMLElement} */
function invitation(game, hello) {
  const link = linkTo(game, hello);
  const onfocus = () => shown.select();
  /** @type {HTMLInputElement} */
  const shown = html("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": text.invitationLink,
    "data-key": "link",
    onfocus,
  });
  return prompt(
    text.invite,
    row(
      shown,
      button(text.copy, () => copyLink(link), { icon: "link", primary: true }),
    ),
    hello.local_only && html("p", { class: "note" }, text.localOnly),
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
    text.takeSeat,
  );
  return prompt(text.seatWaiting, form({ class: "row" }, sit, name, submit));
}

/** @param {Game} game */
export function takebackWords({ takeback, seats }) {
  if (!takeback) return "";
  const mustAnswer = takeback.waiting.some((player) => seats[player - 1].yours);
  const waiting = takeback.waiting.map((player) => seatName(seats, player)).join(text.listSeparator);
  return mustAnswer ? text.asksTakeback(seatName(seats, takeback.by)) : text.takebackWaits(waiting);
}

/**
 * Whatever is waiting for this visitor's answer.
 * @type {(game: Game, hello: Hello) => (HTMLElement | false)[]}
 */
export function prompts(game, hello) {
  const { seats, takeback, status, rematch, friends } = game;
  const open = seats.findIndex(({ kind }) => kind === "open") + 1;
  const [accept, refuse] = [true, false].map((accept) => sending("answer_takeback", { accept }));
  const answers = takeback?.waiting.some((player) => seats[player - 1].yours)
    ? row(button(text.allow, accept, { primary: true }), button(text.decline, refuse))
    : !!takeback && seats[takeback.by - 1].yours && row(button(text.cancel, refuse));
  const follow = html(
    "a",
    { class: "button primary", href: `/g/${rematch}`, "data-key": "follow" },
    isSeated(game) ? text.joinRematch : text.watchRematch,
  );
  return [
    open > 0 && status === "playing" && (isSeated(game) ? invitation(game, hello) : joining(open)),
    takeback !== null && prompt(takebackWords(game), answers),
    rematch !== null && friends && prompt(text.rematchReady, row(follow)),
  ];
}

/** @param {Game} game */
export function actionButtons(game) {
  const { position, status, friends, seats } = game;
  const isOver = status !== "playing";
  const undo = button(friends ? text.takeback : text.undo, sending("undo"), {
    icon: "undo",
    disabled: !game.can_undo,
  });
  const question = seats.length > 2 ? text.confirmResignAll : text.confirmResign;
  const resign = button(text.resign, () => confirmThen(question, text.resign, sending("resign")), {
    icon: "flag",
  });
  const again = () => request("rematch").then(({ game_id }) => navigate(`/g/${game_id}`), report);
  const mayRematch =
    (isSeated(game) || seats.every(({ kind }) => kind === "computer")) && !(friends && game.rematch);
  const href = address("/analysis", { ...positionFields(position), review: isOver ? 1 : null });
  return [
    isOver && mayRematch && button(text.rematch, again, { icon: "turn", primary: true }),
    isSeated(game) && undo,
    isSeated(game) && !isOver && resign,
    (isOver || !friends) &&
      html(
        "a",
        { class: "button", href, "data-key": "study" },
        icon("chart"),
        isOver ? text.review : text.analyse,
      ),
  ];
}
