// A board for study: a value on every move, other lines, and the review of a game.

/** @import { Position, ReviewedMove } from "../lib/types.js" */
import { Board } from "../board/board.js";
import { stoneAt, withStone } from "../board/grid.js";
import { request } from "../lib/connection.js";
import { clamp, fill, html, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { announce, report, wasAborted } from "../lib/notices.js";
import { address, Latest, navigate, positionFields, replaceAddress, setTitle } from "../lib/router.js";
import { Node } from "../lib/tree.js";
import { gameName, statusWords, valueWords } from "../lib/words.js";
import { Advice } from "../parts/advice.js";
import { button, field, form } from "../parts/controls.js";
import { MoveList } from "../parts/moves.js";
import { mistakeList, reviewChart } from "../parts/review.js";
import { copyLink, downloadButtons, importButton } from "../parts/sharing.js";
import { drawer, prompt, row, workbench } from "../parts/workbench.js";

/** @type {(line: Node[]) => string[]} */
const movesOf = (line) => line.map(({ move }) => move);

class AnalysisScreen {
  #root = new Node();
  /** @type {Position | null} The position with a move that the server has yet to check. */
  #unconfirmed = null;
  /** @type {Node | null} The mistake that is being tried again. */
  #retried = null;
  /** @type {{line: Node[], isRunning: boolean} | null} */
  #review = null;
  #prompts = html("div", { class: "prompts" });
  #reviewCard = html("section", { class: "card review" });
  #movesText = html("textarea", { class: "code", rows: 2, spellcheck: "false" });
  #node;
  #position;
  #board;
  #advice;
  #moves;
  #frame;
  #lookups;
  #reviews;

  /**
   * @param {Position} game The whole line.
   * @param {Position} position The part of it to show.
   * @param {AbortSignal} lifetime
   */
  constructor(game, position, lifetime) {
    const { rules } = game;
    game.moves.reduce((node, move, index) => node.after(move, stoneAt(game, game.played[index])), this.#root);
    this.#node = this.#root.line()[position.moves.length - 1] ?? this.#root;
    this.#position = position;
    this.#lookups = new Latest(lifetime);
    this.#reviews = new Latest(lifetime);
    const play = this.#play.bind(this);
    const go = (/** @type {number} */ ply) => this.#go(this.#node.line()[ply - 1] ?? this.#root);
    this.#board = new Board(position, play, lifetime);
    this.#advice = new Advice(this.#board, "values", play, lifetime);
    this.#moves = new MoveList(rules, { go, type: play }, lifetime);
    const cards = [
      this.#prompts,
      this.#advice.element,
      this.#moves.element,
      this.#reviewCard,
      this.#exchange(),
    ];
    this.#frame = workbench(rules, this.#board.element, cards);
    this.element = this.#frame.element;
    setTitle(`${text("analysis")} · ${gameName(rules)}`);
    this.#render();
  }

  /** @param {Node[]} line */
  #fields(line) {
    return positionFields(this.#position, movesOf(line));
  }

  #exchange() {
    const { rules } = this.#position;
    const open = (/** @type {Position} */ position) =>
      navigate(address("/analysis", positionFields(position)));
    const gameText = html("input", {
      type: "text",
      class: "code",
      list: "presets",
      value: rules.preset ?? rules.game,
    });
    const load = () =>
      request("position", { game: gameText.value, moves: this.#movesText.value }).then(open, report);
    const presets = html("datalist", { id: "presets" });
    request("hello").then(
      (hello) =>
        fill(
          presets,
          hello.presets.map((value) => html("option", { value })),
        ),
      report,
    );
    const submit = html("button", { type: "submit", class: "button" }, text("show-position"));
    return drawer(
      text("open-and-share"),
      form(
        {},
        load,
        field(text("game-string"), gameText),
        presets,
        field(text("moves"), this.#movesText),
        row(submit, importButton(open)),
      ),
      row(
        button(text("copy-link"), () => copyLink(location.href), { icon: "link" }),
        button(text("play-from-here"), () => navigate(address("/new", positionFields(this.#position))), {
          icon: "play",
        }),
        downloadButtons(rules, (format) => request("export", { ...this.#fields(this.#node.line()), format })),
      ),
    );
  }

  /**
   * @param {Node} node
   * @param {Node | null} retried
   */
  async #go(node, retried = null) {
    try {
      const position = await request("position", this.#fields(node.path()), { signal: this.#lookups.next() });
      this.#retried = retried;
      this.#arrive(node, position);
    } catch (error) {
      report(error);
    }
  }

  /** @type {(node: Node, position: Position) => void} */
  #arrive(node, position) {
    node.follow();
    [this.#node, this.#position, this.#unconfirmed] = [node, position, null];
    if (node.parent)
      announce(text("played", { name: text("player", { number: node.player }), move: node.move }));
    announce(this.#retried?.parent === node ? this.#retryWords() : statusWords(position));
    this.#render();
  }

  /**
   * @param {string} move
   * @param {number | null} [landing]
   */
  async #play(move, landing) {
    const [from, position] = [this.#node, this.#position];
    if (this.#unconfirmed || !move.trim()) return;
    if (typeof landing === "number" && position.to_move)
      this.#unconfirmed = withStone(position, landing, position.to_move);
    this.#board.show(this.#unconfirmed ?? position, this.#unconfirmed ? null : position.to_move);
    try {
      const fields = { ...positionFields(position), play: move };
      /** @type {Position} */
      const after = await request("position", fields, { signal: this.#lookups.next() });
      const node = from.after(after.moves[from.ply], position.to_move ?? 0);
      if (this.#retried?.parent !== from) this.#retried = null;
      this.#arrive(node, after);
      if (this.#retried) await this.#judge(node);
    } catch (error) {
      report(error);
      if (wasAborted(error)) return;
      this.#unconfirmed = null;
      this.#render();
    }
  }

  /** @param {Node} node */
  async #judge(node) {
    const fields = { ...this.#fields(node.path()), last: 1 };
    node.verdict ??=
      (await request("review", fields, { signal: this.#lookups.next(), onUpdate() {} })).moves.at(-1) ?? null;
    announce(this.#retryWords());
    this.#render();
  }

  async startReview() {
    const review = { line: this.#node.line(), isRunning: true };
    const onUpdate = (/** @type {{moves: ReviewedMove[]}} */ { moves }) => {
      for (const verdict of moves) review.line[verdict.number - 1].verdict = verdict;
      this.#renderLines();
    };
    this.#review = review;
    this.#renderLines();
    try {
      const result = await request("review", this.#fields(review.line), {
        signal: this.#reviews.next(),
        onUpdate,
      });
      review.isRunning = false;
      onUpdate(result);
      announce(
        text("mistake-count", { count: review.line.filter(({ verdict }) => verdict?.mistake).length }),
      );
    } catch (error) {
      report(error);
      if (this.#review === review) this.#review = null;
      this.#renderLines();
    }
  }

  #retryWords() {
    const { verdict, move } = this.#node;
    if (this.#node === this.#retried?.parent) return text("find-better", { move: this.#retried.move });
    if (!verdict) return text("checking");
    return text(verdict.mistake ? "still-mistake" : "good-move", { move, value: valueWords(verdict.value) });
  }

  /** @param {Node} mistake */
  #retry(mistake) {
    if (mistake.parent) this.#go(mistake.parent, mistake).then(() => this.#board.focus());
  }

  /** @param {Node} mistake */
  #retryPrompt(mistake) {
    const { parent, verdict, player } = mistake;
    const isSolved = this.#node !== parent && this.#node.verdict?.mistake === false;
    const reveal = () => parent && verdict && this.#go(parent.after(verdict.best, player));
    return prompt(
      this.#retryWords(),
      row(
        this.#node !== parent &&
          !isSolved &&
          button(text("try-again"), () => this.#retry(mistake), { primary: true }),
        !isSolved && button(text("show-answer"), reveal),
        button(text("back-to-game"), () => this.#go(mistake), { primary: isSolved }),
      ),
    );
  }

  #render() {
    const [node, position, line] = [this.#node, this.#position, this.#node.line()];
    this.#board.show(position, position.to_move);
    this.#advice.follow(position, this.#retried === null);
    this.#advice.element.hidden = this.#retried !== null;
    this.#frame.setStatus(
      position.winner ?? position.to_move,
      statusWords(position),
      text("analysis-at", { ply: node.ply, length: line.length }),
    );
    refill(this.#prompts, [this.#retried && this.#retryPrompt(this.#retried)], () => this.#board.focus());
    this.#movesText.value = positionFields(position).moves;
    this.#renderLines();
    const here = address("/analysis", {
      ...this.#fields(line),
      ply: node.ply < line.length ? node.ply : null,
    });
    replaceAddress(here);
  }

  #renderLines() {
    const [{ rules }, line, review] = [this.#position, this.#node.line(), this.#review];
    const go = (/** @type {Node} */ node) => this.#go(node);
    const entries = line.map((node) => {
      const siblings = node.parent?.children.filter((other) => other !== node) ?? [];
      const others = siblings.map((other) => ({ move: other.move, choose: () => go(other) }));
      return { move: node.move, player: node.player, mistake: !!node.verdict?.mistake, others };
    });
    this.#moves.show(entries, this.#node.ply);

    const mistakes = review?.line.filter(({ verdict }) => verdict?.mistake) ?? [];
    const isReviewed = review !== null && review.line.at(-1) === line.at(-1);
    const start = () =>
      button(review ? text("review-line") : text("review-game"), () => this.startReview(), { icon: "chart" });
    const done = review?.line.filter(({ verdict }) => verdict).length ?? 0;
    const progress = review?.isRunning
      ? text("reviewing", { done, count: review.line.length })
      : text("mistake-count", { count: mistakes.length });
    this.#reviewCard.hidden = line.length === 0;
    this.#reviewCard.classList.toggle("card", review !== null);
    refill(
      this.#reviewCard,
      [
        review &&
          html(
            "div",
            { class: "section-head" },
            html("h2", {}, text("review")),
            html("p", { class: review.isRunning ? "note working" : "note" }, progress),
          ),
        review && reviewChart(rules, review.line, this.#node, go),
        mistakes.length > 0 && mistakeList(rules, mistakes, go, (node) => this.#retry(node)),
        !isReviewed && !this.#retried && start(),
      ],
      () => this.#board.focus(),
    );
  }
}

/**
 * @param {URLSearchParams} query `pos` is how connect4.gamesolver.org names a position.
 * @param {AbortSignal} signal
 */
export async function analysisScreen(query, signal) {
  const name = query.get("game") ?? (query.has("pos") ? "connect4" : "score4");
  /** @type {Position} */
  const game = await request(
    "position",
    { game: name, moves: query.get("moves") ?? query.get("pos") ?? "" },
    { signal },
  );
  const asked = Number.parseInt(query.get("ply") ?? "", 10);
  const shown = game.moves.slice(0, Number.isNaN(asked) ? undefined : clamp(asked, 0, game.moves.length));
  const position =
    shown.length < game.moves.length
      ? await request("position", positionFields(game, shown), { signal })
      : game;
  const screen = new AnalysisScreen(game, position, signal);
  if (query.has("review") && game.moves.length > 0) screen.startReview();
  return screen.element;
}
