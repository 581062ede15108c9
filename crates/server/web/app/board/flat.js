// A board drawn flat, as SVG. Each layer is touched only when what it shows has changed.

/** @import { MoveValue, Threat } from "../lib/types.js" */
/** @import { Aim, BoardState } from "./grid.js" */
/** @import { Layout } from "./layout.js" */
import { fill, svg } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { backdrop } from "./backdrop.js";
import { steps, stoneAt } from "./grid.js";
import { CELL, colourOf, FALL_MS, stone } from "./stones.js";

const RING = 16.5;

export class FlatView {
  /** @type {Map<number, {player: number, element: SVGElement}>} */
  #shown = new Map();
  #lit = svg("g", { class: "lit" });
  #beams = svg("path", { class: "beam" });
  #stones = svg("g");
  #ghost = svg("g");
  #marks = svg("g");
  #cursor = svg("g");
  #landing = 0;

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    this.cells = layout.slices().flatMap((slice) => layout.cellRows(slice).flat());
    const { under, over } = backdrop(layout);
    // Discs fall behind a rack's frame. On every other board the stones lie on top.
    const [stones, frame] = [
      [this.#stones, this.#ghost],
      [over, this.#beams],
    ];
    const layers =
      layout.look === "rack" ? [this.#lit, ...stones, ...frame] : [this.#lit, ...frame, ...stones];
    this.element = svg(
      "svg",
      { class: `flat ${layout.look}-look`, viewBox: `0 0 ${layout.width} ${layout.height}` },
      svg("g", { "aria-hidden": "true" }, under, layers, this.#marks, this.#cursor),
    );
  }

  /**
   * A group centred on a cell, or nothing when the cell is out of view.
   * @param {number} cell
   * @param {SVGElement[]} children
   */
  #at(cell, ...children) {
    const place = this.layout.place(cell);
    return place && svg("g", { transform: `translate(${place.x} ${place.y})`, "data-at": cell }, children);
  }

  /**
   * @param {number[][]} lines
   * @param {boolean} acrossSlices
   * @param {number} gap How far short of each cell's centre a stroke stops.
   */
  #strokes(lines, acrossSlices, gap = 0) {
    const segments = lines.flatMap((line) => steps(this.layout.rules, line));
    const paths = segments.map((ends) => {
      const [from, to] = ends.map((cell) => this.layout.place(cell));
      if (!from || !to || (from.slice !== to.slice) !== acrossSlices) return "";
      const share = gap / Math.hypot(to.x - from.x, to.y - from.y);
      const [dx, dy] = [(to.x - from.x) * share, (to.y - from.y) * share];
      return `M${from.x + dx} ${from.y + dy}L${to.x - dx} ${to.y - dy}`;
    });
    return [...new Set(paths)].join("");
  }

  /** @param {BoardState} state */
  draw({ position, unsent, fresh, threats, values }) {
    for (const cell of this.cells) this.#setStone(cell, stoneAt(position, cell), fresh.includes(cell));
    for (const [cell, { element }] of this.#shown) element.classList.toggle("unsent", cell === unsent);
    const won = position.winning_lines;
    const isCrowded = position.rules.players > 2 || this.layout.look === "paper";
    const lastMark = (/** @type {number} */ cell) =>
      isCrowded
        ? svg("circle", { class: "last last-ring", r: 17.5 })
        : svg("circle", { class: "last", r: 4, fill: colourOf(position.rules, stoneAt(position, cell)).ink });
    const strike = this.#strokes(won, false, this.layout.look === "paper" ? 0 : RING);
    const chain = (/** @type {string} */ coat) => [
      svg("path", { class: `strike${coat}`, d: strike }),
      ...[...new Set(won.flat())].map((cell) =>
        this.#at(cell, svg("circle", { class: `won${coat}`, r: RING })),
      ),
    ];
    const settled = svg(
      "g",
      { class: "after-fall" },
      svg("path", { class: "bridge", d: this.#strokes(won, true, RING) }),
      chain("-edge"),
      chain(""),
      position.last_turns.map((cell) => this.#at(cell, lastMark(cell))),
      unsent !== null && this.#at(unsent, svg("circle", { class: "unsent-ring", r: RING })),
    );
    // The server's answer arrives while a stone is still falling, and its marks must go on waiting.
    if (fresh.length > 0 && this.layout.look === "rack") this.#landing = performance.now() + FALL_MS;
    settled.style.animationDuration = `${Math.max(0, this.#landing - performance.now())}ms`;
    const valued = new Set(values.map((value) => value.cell));
    fill(
      this.#marks,
      settled,
      position.forbidden.map(({ cell, foul }) => this.#at(cell, forbiddenSign(foul))),
      values.map((value) => this.#at(value.cell, ...badge(value))),
      threats.map((threat) => this.#at(threat.cell, this.#threat(threat, valued.has(threat.cell)))),
    );
  }

  /**
   * @param {number} cell
   * @param {number} player
   * @param {boolean} isFresh
   */
  #setStone(cell, player, isFresh) {
    const shown = this.#shown.get(cell);
    if ((shown?.player ?? 0) === player) return;
    shown?.element.remove();
    this.#shown.delete(cell);
    if (player === 0) return;
    const piece = stone(this.layout.rules, player);
    const element = this.#at(cell, piece);
    if (!element) return;
    if (isFresh) {
      piece.classList.add(this.layout.look === "rack" ? "falling" : "placed");
      piece.style.setProperty("--fall", `${CELL / 2 - (this.layout.place(cell)?.y ?? 0)}px`);
    }
    this.#stones.append(element);
    this.#shown.set(cell, { player, element });
  }

  /**
   * @param {Threat} threat
   * @param {boolean} inCorner
   */
  #threat({ players }, inCorner) {
    const scale = inCorner ? 0.5 : Math.min(1, 1.45 / players.length);
    const signs = players.map((player, index) => {
      const { fill: colour, ink } = colourOf(this.layout.rules, player);
      const shift = index - (inCorner ? players.length - 1 : (players.length - 1) / 2);
      return svg(
        "g",
        { class: "threat", transform: `translate(${shift * 25} 0)` },
        svg("path", { d: "M0-12 12 0 0 12-12 0z", fill: colour }),
        svg("text", { fill: ink }, this.layout.rules.players > 2 ? player : "!"),
      );
    });
    return svg("g", { transform: `${inCorner ? "translate(13 -13)" : ""} scale(${scale})` }, signs);
  }

  /**
   * @param {Aim | null} aim
   * @param {number | null} mover
   */
  point(aim, mover) {
    const { look, rules } = this.layout;
    const lines = aim?.lines ?? [];
    const glow = () =>
      look === "tiles" || look === "paper"
        ? svg("rect", { class: "glow", x: -18.5, y: -18.5, width: 37, height: 37, rx: 6 })
        : svg("circle", { class: "glow", r: look === "goban" ? 6 : 16 });
    fill(
      this.#lit,
      [...new Set(lines.flat())].map((cell) => this.#at(cell, glow())),
    );
    this.#beams.setAttribute("d", this.#strokes(lines, false));
    const landing = mover === null ? null : (aim?.landing ?? null);
    const ghost = landing !== null && mover !== null && this.#at(landing, stone(rules, mover));
    if (ghost) ghost.classList.add("ghost");
    const column = ghost && look === "rack" && this.layout.place(landing)?.x;
    fill(
      this.#ghost,
      ghost,
      !!column && svg("g", { transform: `translate(${column} ${CELL / 2})` }, stone(rules, mover ?? 1)),
    );
    const cursor = svg("rect", { class: "cursor", x: -19, y: -19, width: 38, height: 38, rx: 8 });
    fill(this.#cursor, aim && this.#at(aim.cell, cursor));
  }
}

/** @param {MoveValue} value */
function badge(value) {
  const { tone, label } = value;
  const width = label.length > 3 ? 37 : 30;
  const shape = svg("rect", { x: -width / 2, y: -9.5, width, height: 19, rx: tone === "estimate" ? 9.5 : 4 });
  return [svg("g", { class: `badge ${tone}${value.best ? " best" : ""}` }, shape, svg("text", {}, label))];
}

/** @param {string} foul */
const forbiddenSign = (foul) =>
  svg(
    "g",
    { class: "forbidden" },
    svg("rect", { x: -19, y: -13, width: 38, height: 26, rx: 6 }),
    svg("text", {}, text("foul-mark", { foul })),
  );
