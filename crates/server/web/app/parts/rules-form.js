// A form that writes a game's string. Whether that string is a game is for the server to say.

/** @import { FieldProblem, Rules } from "../lib/types.js" */
import { AXIS_NAMES } from "../board/grid.js";
import { html, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { field, iconButton, toggle } from "./controls.js";
import { row } from "./workbench.js";

const SWITCHES = /** @type {const} */ (["gravity", "exact", "misere", "renju", "caro"]);
/** Each number, and its label. */
const COUNTS = /** @type {const} */ ([
  ["k", "line-length"],
  ["players", "players"],
  ["stones", "stones"],
  ["firstStones", "first-stones"],
]);

/**
 * What the fields hold, which need not be a game.
 * @typedef {object} RulesFields
 * @property {{side: string, wraps: boolean}[]} axes
 * @property {string} k
 * @property {string} players
 * @property {string} stones
 * @property {string} firstStones
 * @property {boolean} gravity
 * @property {boolean} exact
 * @property {boolean} misere
 * @property {boolean} renju
 * @property {boolean} caro
 */

/**
 * A message, the fields that it blames, and the element that it belongs under.
 * @typedef {{message: string, inputs: HTMLElement[], after: Element}} Complaint
 */

/** @type {(rules: Rules) => RulesFields} */
export const fieldsOfRules = ({ size, wrap, k, players, stones, gravity, exact, misere, renju, caro }) => ({
  axes: size.map((side, axis) => ({ side: String(side), wraps: wrap.includes(axis + 1) })),
  k: String(k),
  players: String(players),
  firstStones: String(stones[0]),
  stones: String(stones[1]),
  gravity,
  exact,
  misere,
  renju,
  caro,
});

/** @param {RulesFields} fields */
function gameString(fields) {
  const wrapped = fields.axes.flatMap(({ wraps }, axis) => (wraps ? [axis + 1] : []));
  const stones =
    fields.firstStones === fields.stones ? fields.stones : `${fields.firstStones}:${fields.stones}`;
  const words = [
    fields.axes.map(({ side }) => side).join("x"),
    `k=${fields.k}`,
    fields.players !== "2" && `players=${fields.players}`,
    wrapped.length > 0 && `wrap=${wrapped.join(":")}`,
    ...SWITCHES.filter((name) => fields[name]),
    stones !== "1" && `stones=${stones}`,
  ];
  return words.filter(Boolean).join(",");
}

/**
 * The fields that would write this string, in any order, if there are such. It need not be a game.
 * @type {(game: string) => RulesFields | null}
 */
export function fieldsOfString(game) {
  const [size, ...options] = game.split(",");
  const option = (/** @type {string} */ name) =>
    options.find((word) => word.startsWith(`${name}=`))?.split("=")[1];
  const wrapped = option("wrap")?.split(":") ?? [];
  const [firstStones, stones = firstStones] = option("stones")?.split(":") ?? ["1"];
  const [gravity, exact, misere, renju, caro] = SWITCHES.map((name) => options.includes(name));
  const axes = size.split("x").map((side, axis) => ({ side, wraps: wrapped.includes(String(axis + 1)) }));
  const counts = { k: option("k") ?? "", players: option("players") ?? "2", stones, firstStones };
  const fields = { axes, ...counts, gravity, exact, misere, renju, caro };
  const words = (/** @type {string} */ each) => String(each.split(",").sort());
  const fits = /^[\d.x-]*$/.test(size) && axes.length <= AXIS_NAMES.length;
  return fits && words(gameString(fields)) === words(game) ? fields : null;
}

export class RulesForm {
  #axesEditor = html("div", { class: "axes-editor", role: "group", "aria-label": text("board-size") });
  /** @type {{side: HTMLInputElement, wraps: HTMLInputElement}[]} */
  #axisInputs = [];
  #fields;
  #changed;
  #counts;
  #countsRow;
  #switches;

  /**
   * @param {RulesFields} fields
   * @param {(game: string) => void} onChange
   */
  constructor(fields, onChange) {
    this.#fields = fields;
    this.#changed = () => onChange(gameString(fields));
    this.#counts = {
      k: this.#numberInput(fields, "k", 2),
      players: this.#numberInput(fields, "players", 2),
      stones: this.#numberInput(fields, "stones", 1),
      firstStones: this.#numberInput(fields, "firstStones", 1),
    };
    const counts = COUNTS.map(([name, label]) => field(text(label), this.#counts[name]));
    this.#countsRow = row(row(counts.slice(0, 2)), row(counts.slice(2)));
    this.#switches = SWITCHES.map((name) => {
      const control = toggle(text(`switch-${name}`), fields[name], (on) => {
        fields[name] = on;
        this.#changed();
      });
      control.append(html("small", {}, text(`switch-${name}-about`)));
      return control;
    });
    this.#showAxes();
    this.elements = [this.#axesEditor, this.#countsRow, html("div", { class: "switches" }, this.#switches)];
  }

  /** @type {<Key extends string>(owner: Record<Key, string>, key: Key, min: number) => HTMLInputElement} */
  #numberInput(owner, key, min) {
    const oninput = () => {
      owner[key] = input.value && String(input.valueAsNumber);
      this.#changed();
    };
    const input = html("input", { type: "number", inputmode: "numeric", min, value: owner[key], oninput });
    return input;
  }

  /** @param {number} count */
  #resize(count) {
    const side = Math.min(
      4,
      ...this.#fields.axes.map((axis) => Math.floor(Math.abs(Number(axis.side))) || 4),
    );
    this.#fields.axes = [...this.#fields.axes, { side: String(side), wraps: false }].slice(0, count);
    this.#showAxes();
    this.#changed();
  }

  #showAxes() {
    const count = this.#fields.axes.length;
    this.#axisInputs = this.#fields.axes.map((axis, index) => {
      const onchange = () => {
        axis.wraps = !axis.wraps;
        this.#changed();
      };
      const label = text("wrap-axis", { axis: AXIS_NAMES[index] });
      const wraps = html("input", { type: "checkbox", checked: axis.wraps, "aria-label": label, onchange });
      return { side: this.#numberInput(axis, "side", 1), wraps };
    });
    const editors = this.#axisInputs.map(({ side, wraps }, axis) =>
      html("div", {}, field(sideName(axis), side), html("label", { class: "check" }, wraps, text("wrap"))),
    );
    const fewer = iconButton("minus", text("remove-axis"), () => this.#resize(count - 1), count === 1);
    const more = iconButton(
      "plus",
      text("add-axis"),
      () => this.#resize(count + 1),
      count === AXIS_NAMES.length,
    );
    refill(this.#axesEditor, [
      ...editors,
      html("div", { class: "axis-buttons", "data-repeats": true }, fewer, more),
    ]);
  }

  /**
   * The first field that holds no count, which the server could only call a bad string.
   * @returns {Complaint | null}
   */
  unreadableField() {
    const numbers = [
      ...this.#axisInputs.map(({ side }, axis) => ({
        input: side,
        name: sideName(axis),
        after: this.#axesEditor,
      })),
      ...COUNTS.map(([name, label]) => ({
        input: this.#counts[name],
        name: text(label),
        after: this.#countsRow,
      })),
    ];
    const bad = numbers.find(
      ({ input }) => !Number.isSafeInteger(input.valueAsNumber) || input.valueAsNumber < 1,
    );
    if (!bad) return null;
    const message = text("needs-whole-number", { field: bad.name, least: bad.input.min });
    return { message, inputs: [bad.input], after: bad.after };
  }

  /** @type {(problem: FieldProblem) => Complaint | null} */
  place(problem) {
    const { name, message } = problem;
    if (name === "moves" || name === "clock" || name === "opening") return null;
    if (name === "size")
      return { message, inputs: this.#axisInputs.map(({ side }) => side), after: this.#axesEditor };
    if (name === "k" || name === "players")
      return { message, inputs: [this.#counts[name]], after: this.#countsRow };
    if (name === "stones")
      return { message, inputs: [this.#counts.stones, this.#counts.firstStones], after: this.#countsRow };
    if (name === "wrap") {
      const about = text("about-field", { field: sideName(problem.axis - 1), cause: message });
      return { message: about, inputs: [this.#axisInputs[problem.axis - 1].wraps], after: this.#axesEditor };
    }
    const control = this.#switches[SWITCHES.indexOf(name)];
    return { message, inputs: [...control.querySelectorAll("input")], after: control };
  }
}

/** @param {number} axis */
const sideName = (axis) => text("side", { axis: AXIS_NAMES[axis] });
