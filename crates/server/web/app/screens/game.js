// A game in play, for a player or a spectator.

/** @import { Game, Hello, Position } from "../lib/types.js" */
import { Board } from "../board/board.js";
import { cellName, stoneAt, withStone } from "../board/grid.js";
import { request, watch } from "../lib/connection.js";
import { html, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { announce, report, toast } from "../lib/notices.js";
import { Latest, positionFields, setTitle } from "../lib/router.js";
import { gameName, seatName, statusWords } from "../lib/words.js";
import { Advice } from "../parts/advice.js";
import { button } from "../parts/controls.js";
import { actionButtons } from "../parts/game-actions.js";
import { linkTo, prompts, takebackWords } from "../parts/game-prompts.js";
import { MoveList } from "../parts/moves.js";
import { isSeated, seatItems } from "../parts/seats.js";
import { copyLink, downloadButtons } from "../parts/sharing.js";
import { drawer, prompt, row, workbench } from "../parts/workbench.js";

class GameScreen {
  /** @type {Position | null} An earlier position that the visitor is looking back at. */
  #past = null;
  /** @type {Position | null} The position with a move that is on its way to the server. */
  #unconfirmed = null;
  #prompts = html("div", { class: "prompts" });
  #seats = html("ul", { class: "seats", "aria-label": text("seats") });
  #actions = html("div", { class: "row" });
  #analysisOff = html("p", { class: "note aside" }, text("analysis-off"));
  #promptsShown = "";
  #game;
  #hello;
  #board;
  #advice;
  #moves;
  #frame;
  #lookups;

  /**
   * @param {Game} game
   * @param {Hello} hello
   * @param {AbortSignal} lifetime
   */
  constructor(game, hello, lifetime) {
    const { rules } = game.position;
    const play = this.#play.bind(this);
    this.#game = game;
    this.#hello = hello;
    this.#lookups = new Latest(lifetime);
    this.#board = new Board(game.position, play, lifetime);
    this.#advice = new Advice(this.#board, "hints", play, lifetime);
    this.#moves = new MoveList(rules, { go: (ply) => this.#lookAt(ply).catch(report), type: play }, lifetime);
    const share = button(text("copy-link"), () => copyLink(linkTo(game, hello)), { icon: "link" });
    this.#frame = workbench(rules, this.#board.element, [
      html("section", { class: "card" }, this.#seats, this.#actions),
      this.#prompts,
      this.#advice.element,
      this.#moves.element,
      drawer(
        text("share-and-save"),
        row(
          share,
          downloadButtons(game.position, (format) => request("record", { format })),
        ),
      ),
      this.#analysisOff,
    ]);
    this.element = this.#frame.element;
    this.#render();
  }

  /** @param {Game} game */
  update(game) {
    for (const words of news(this.#game, game)) announce(words);
    if (String(game.position.played) !== String(this.#game.position.played)) {
      this.#lookups.next();
      [this.#past, this.#unconfirmed] = [null, null];
    } else if (this.#game.takeback && !game.takeback) {
      toast(text("takeback-ended"));
    }
    this.#game = game;
    this.#render();
  }

  /** The player that this visitor may move for now. */
  #mover() {
    const { to_move, seats } = this.#game;
    return to_move !== null && seats[to_move - 1].yours && !this.#past && !this.#unconfirmed ? to_move : null;
  }

  /**
   * @param {string} move
   * @param {number | null} [landing] Left out for a move that was typed.
   */
  async #play(move, landing) {
    const [mover, { position }] = [this.#mover(), this.#game];
    if (this.#past) return this.#lookAt(position.moves.length);
    if (this.#unconfirmed) return;
    // A stray click out of turn needs no message, but a typed move gets the server's reason.
    if (mover === null && landing !== undefined) return announce(statusWords(this.#game, this.#game.seats));
    if (mover !== null && typeof landing === "number")
      this.#unconfirmed = withStone(position, landing, mover);
    const unconfirmed = this.#unconfirmed;
    this.#render();
    await request("play", { move, ply: position.moves.length }).catch(report);
    if (unconfirmed && this.#unconfirmed === unconfirmed) {
      this.#unconfirmed = null;
      this.#render();
    }
  }

  /** @param {number} ply */
  async #lookAt(ply) {
    const [{ position }, signal] = [this.#game, this.#lookups.next()];
    const fields = positionFields(position, position.moves.slice(0, ply));
    this.#past = ply < position.moves.length ? await request("position", fields, { signal }) : null;
    if (ply > 0) announce(moveWords(this.#game, ply - 1));
    this.#render();
  }

  #render() {
    const [game, mover] = [this.#game, this.#mover()];
    const { position, seats, status, to_move } = game;
    const isAdviceOff = game.friends && status === "playing";
    const toBoard = () => this.#board.focus();
    this.#board.show(this.#past ?? this.#unconfirmed ?? position, mover);
    this.#advice.element.hidden = isAdviceOff;
    this.#analysisOff.hidden = !isAdviceOff;
    const isComputersTurn = to_move !== null && seats[to_move - 1].kind === "computer";
    this.#advice.follow(
      isAdviceOff || this.#unconfirmed ? null : (this.#past ?? position),
      !!this.#past || !isComputersTurn,
    );

    const words = statusWords(game, seats);
    this.#frame.setStatus(game.winner ?? to_move, words, detailWords(game), isComputersTurn);
    setTitle(`${words} · ${gameName(position.rules)}`);
    refill(this.#seats, seatItems(game));
    refill(this.#actions, actionButtons(game), toBoard);
    const entries = position.moves.map((move, index) => ({
      move,
      player: stoneAt(position, position.played[index]),
    }));
    this.#moves.show(entries, (this.#past ?? position).moves.length);

    // Prompts may hold a half-typed name, so they are rebuilt only when they would differ.
    const resume = button(text("back-to-game"), () => this.#lookAt(position.moves.length), { icon: "last" });
    const cards = [...prompts(game, this.#hello), !!this.#past && prompt(text("looking-back"), row(resume))];
    const signature = [
      seats.findIndex(({ kind }) => kind === "open"),
      ...cards.map((card) => (card ? card.textContent : "")),
    ].join();
    if (signature !== this.#promptsShown) refill(this.#prompts, cards, toBoard);
    this.#promptsShown = signature;
  }
}

/** @param {Game} game */
function detailWords(game) {
  const { position, seats, to_move, resigned, status } = game;
  if (resigned !== null) return text("resigned", { name: seatName(seats, resigned) });
  if (status === "drawn") return text("board-full");
  if (status === "won")
    return position.rules.misere ? text("won-misere") : text("won-after", { count: position.moves.length });
  if (to_move !== null && seats[to_move - 1].kind === "computer") return text("thinking");
  return isSeated(game)
    ? text("move-number", { number: position.moves.length + 1 })
    : text("you-are-watching");
}

/** @type {(game: Game, index: number) => string} */
function moveWords({ position, seats }, index) {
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
function news(before, after) {
  const [old, count] = [before, after].map(({ position }) => position.moves.length);
  const joined = after.seats.flatMap(({ kind }, index) =>
    kind !== before.seats[index].kind ? [index + 1] : [],
  );
  const hasTurned = count !== old || after.status !== before.status;
  const items = [
    ...joined.map((player) => text("joined", { name: seatName(after.seats, player) })),
    ...after.position.moves.slice(old).map((_, index) => moveWords(after, old + index)),
    count < old && text("taken-back"),
    after.resigned !== before.resigned &&
      after.resigned !== null &&
      text("resigned", { name: seatName(after.seats, after.resigned) }),
    hasTurned && statusWords(after, after.seats),
    after.takeback && !before.takeback && takebackWords(after),
    after.friends && after.rematch !== before.rematch && text("rematch-ready"),
  ];
  return items.filter((item) => typeof item === "string");
}

/**
 * @param {string} id
 * @param {AbortSignal} lifetime
 */
export async function gameScreen(id, lifetime) {
  /** @type {Hello} */
  const hello = await request("hello", {}, { signal: lifetime });
  /** @type {{screen?: GameScreen}} */
  const made = {};
  const onGame = (/** @type {Game} */ game) => {
    if (made.screen) made.screen.update(game);
    else made.screen = new GameScreen(game, hello, lifetime);
  };
  await watch(id, onGame, lifetime);
  if (!made.screen) throw new Error(text("no-such-page"));
  return made.screen.element;
}
