// The first screen: a gallery of games that start in one click.

/** @import { Position, SeatChoice, Summary } from "../lib/types.js" */
import { preview } from "../board/preview.js";
import { request } from "../lib/connection.js";
import { fill, html, range, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { setTitle } from "../lib/router.js";
import { remember, settings } from "../lib/settings.js";
import { startGame } from "../lib/starting.js";
import { oneAtATime, shieldElement } from "../lib/taps.js";
import { gameFacts, gameName } from "../lib/words.js";
import { button, icon, levelSelect, ownNameInput } from "../parts/controls.js";
import { followGames, gameRows } from "../parts/game-rows.js";
import { clockSelect, openingSelect, termsOf } from "../parts/terms.js";

const RECENT_GAMES = 3;
const OPPONENTS = /** @type {const} */ (["computer", "friend", "here"]);

/** Each game, and the moves of its picture. */
const GALLERY = /** @type {const} */ ([
  [
    "score4",
    "score4",
    "1,1 4,4 4,1 1,4 2,2 2,1 3,3 3,3 1,4 2,3 2,3 2,3 3,3 4,4 1,4 1,4 3,1 3,1 2,3 4,3 1,2 2,2",
  ],
  ["connect4", "connect4", "4 4 4 3 5 6 3 5 5 2 3 4 6"],
  ["qubic", "qubic", "1,1,1 2,2,2 4,1,1 3,1,1 3,2,3 1,4,4 4,1,4 2,3,3 1,1,4 4,3,2"],
  ["gomoku", "gomoku", "h8 h9 i9 g7 i7 j6 i8 i6 j8 g8 g10 k8 j10 k11 g6 f9 h6 e10 k9"],
  ["renju", "renju", "h8 h9 i9 g7 j10 k11 j8 h10 i7 g9 f10 j6"],
  ["caro", "caro", "h8 g8 i8 h9 j8 i7 k8 m8 l8 j6 i9 g7 g10 j9 f11"],
  ["connect6", "connect6", "j10 j11 k10 i9 l9 k11 i11 h11 l11 k9 k8 j9 k12 m9 h9 l10 h8 m11 g7"],
  ["tictactoe", "tictactoe", "2,2 1,3 3,3 1,1 1,2"],
  [
    "four-axes",
    "4^4",
    "1,1,1,1 2,3,2,2 2,2,2,2 3,3,3,3 4,1,4,1 3,2,3,2 2,3,2,3 1,4,1,4 3,1,1,3 4,4,4,4 2,2,3,4 1,2,4,2 3,3,2,1",
  ],
  ["three-players", "9x7,gravity,players=3", "5 5 4 6 4 3 5 6 7 4 6 5 3 2 7 4 6"],
  ["line", "line", "6 7 4 5 10"],
]);

/** @type {(position: Position, signal: AbortSignal) => Promise<void>} */
async function startWithChosenOpponent({ rules }, signal) {
  const { opponent, level, name, clock, opening } = settings;
  /** @type {SeatChoice} */
  const rival =
    opponent === "friend"
      ? { kind: "open" }
      : opponent === "here"
        ? { kind: "human", name: "" }
        : { kind: "computer", level };
  /** @type {SeatChoice[]} */
  const seats = [
    { kind: "human", name: opponent === "here" ? "" : name },
    ...range(rules.players - 1).map(() => rival),
  ];
  const terms = termsOf({ clock, opening: rules.players === 2 ? opening : "" });
  await startGame({ game: rules.game, ...terms }, seats, signal).catch(report);
}

function opponentChooser() {
  const detail = html("div", { class: "opponent-detail" });
  const showDetail = () => {
    const level = settings.opponent === "computer" && levelSelect(settings.level, text("level"), () => {});
    fill(detail, level, settings.opponent === "friend" && ownNameInput());
  };
  const choices = OPPONENTS.map((opponent) => {
    const onchange = () => {
      remember({ opponent });
      showDetail();
    };
    const radio = html("input", {
      type: "radio",
      name: "opponent",
      checked: opponent === settings.opponent,
      onchange,
    });
    return html("label", {}, radio, text(`opponent-${opponent}`));
  });
  showDetail();
  const segments = html(
    "div",
    { class: "segments", role: "radiogroup", "aria-labelledby": "against" },
    choices,
  );
  return html(
    "div",
    { class: "opponent" },
    html("p", { id: "against", class: "eyebrow" }, text("play-against")),
    segments,
    detail,
    html(
      "div",
      { class: "terms" },
      clockSelect(settings.clock, (clock) => remember({ clock })),
      openingSelect(settings.opening, (opening) => remember({ opening })),
    ),
  );
}

/** @type {(name: (typeof GALLERY)[number][0], position: Position, onChoose: () => void) => HTMLElement} */
function tile(name, position, onChoose) {
  const words = [
    html("b", {}, text(`gallery-${name}`)),
    html("span", {}, text(`gallery-${name}-about`)),
    html("small", {}, gameFacts(position.rules, true)),
  ];
  const axes = html("span", { class: "axes", "aria-hidden": "true" }, `${position.rules.size.length}D`);
  const picture = html("span", { class: "picture" }, preview(position), axes);
  return html("li", {}, html("button", { type: "button", class: "tile", onclick: onChoose }, picture, words));
}

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  const recent = html("div", { class: "recent" });
  const showRecent = (/** @type {Summary[]} */ games) => {
    const all = html("a", { href: "/games", "data-key": "all" }, text("all-games"));
    const head = html("div", { class: "section-head" }, html("h2", {}, text("recent-games")), all);
    shieldElement(recent);
    refill(recent, games.length > 0 ? [head, gameRows(games)] : []);
  };
  const start = oneAtATime((/** @type {Position} */ position) => startWithChosenOpponent(position, signal));
  const [, positions] = await Promise.all([
    followGames({ limit: RECENT_GAMES }, showRecent, signal),
    Promise.all(GALLERY.map(([, game, moves]) => request("position", { game, moves }, { signal }))),
  ]);
  setTitle(text("tagline"));
  const build = () => html("a", { class: "button", href: "/new" }, icon("plus"), text("build-game"));
  const playFirst = button(
    text("play-game", { name: gameName(positions[0].rules) }),
    () => start(positions[0]),
    {
      icon: "play",
      primary: true,
    },
  );
  const pitch = html(
    "div",
    { class: "pitch" },
    html(
      "h1",
      {},
      [text("hero-first-line"), text("hero-second-line")].map((line) => html("span", {}, line)),
    ),
    html("p", { class: "lead" }, text("hero-lead")),
    opponentChooser(),
    html("div", { class: "row large" }, playFirst, build()),
  );
  return html(
    "div",
    { class: "page" },
    html("section", { class: "hero" }, pitch, preview(positions[0], { turnable: true })),
    html("div", { class: "section-head" }, html("h2", {}, text("choose-game"))),
    html(
      "ul",
      { class: "gallery" },
      GALLERY.map(([name], index) => tile(name, positions[index], () => start(positions[index]))),
    ),
    recent,
  );
}
