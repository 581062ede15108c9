// A form that writes a game's string. Whether that string is a game is for the server to say.

/** @import { Rules } from "../lib/types.js" */
import { AXIS_NAMES } from "../board/grid.js";
import { html, refill } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { field, iconButton, toggle } from "./controls.js";
import { row } from "./workbench.js";

const SWITCHES = /** @type {const} */ (["gravity", "exact", "misere"]);

/**
 * @param {Rules} rules The game to start from.
 * @param {(game: string) => void} onChange
 */
export function rulesForm(rules, onChange) {
  const draft = {
    ...rules,
    axes: rules.size.map((side, axis) => ({ side, wraps: rules.wrap.includes(axis + 1) })),
  };
  const changed = () => {
    const wrapped = draft.axes.flatMap(({ wraps }, axis) => (wraps ? [axis + 1] : []));
    const words = [
      draft.axes.map(({ side }) => side).join("x"),
      `k=${draft.k}`,
      draft.players !== 2 && `players=${draft.players}`,
      wrapped.length > 0 && `wrap=${wrapped.join(":")}`,
      ...SWITCHES.filter((name) => draft[name]),
    ];
    onChange(words.filter(Boolean).join(","));
  };
  /** @type {<Key extends string>(owner: Record<Key, number>, key: Key, min: number) => HTMLInputElement} */
  const numberInput = (owner, key, min) => {
    const oninput = () => {
      owner[key] = Number(input.value);
      changed();
    };
    const input = html("input", { type: "number", inputmode: "numeric", min, value: owner[key], oninput });
    return input;
  };

  const axes = html("div", { class: "axes-editor", role: "group", "aria-label": text("board-size") });
  const resize = (/** @type {number} */ count) => {
    const side = Math.min(4, ...draft.axes.map((axis) => axis.side));
    draft.axes = [...draft.axes, { side, wraps: false }].slice(0, count);
    showAxes();
    changed();
  };
  const showAxes = () => {
    const count = draft.axes.length;
    const editors = draft.axes.map((axis, index) => {
      const onchange = () => {
        axis.wraps = !axis.wraps;
        changed();
      };
      const name = AXIS_NAMES[index];
      const box = html("input", {
        type: "checkbox",
        checked: axis.wraps,
        "aria-label": text("wrap-axis", { axis: name }),
        onchange,
      });
      return html(
        "div",
        {},
        field(text("side", { axis: name }), numberInput(axis, "side", 1)),
        html("label", { class: "check" }, box, text("wrap")),
      );
    });
    const fewer = iconButton("minus", text("remove-axis"), () => resize(count - 1), count === 1);
    const more = iconButton("plus", text("add-axis"), () => resize(count + 1), count === AXIS_NAMES.length);
    refill(axes, [...editors, html("div", { class: "axis-buttons", "data-repeats": true }, fewer, more)]);
  };
  showAxes();

  const switches = SWITCHES.map((name) => {
    const control = toggle(text(`switch-${name}`), draft[name], (on) => {
      draft[name] = on;
      changed();
    });
    control.append(html("small", {}, text(`switch-${name}-about`)));
    return control;
  });
  const counts = [
    field(text("line-length"), numberInput(draft, "k", 2)),
    field(text("players"), numberInput(draft, "players", 2)),
  ];
  return [axes, row(counts), html("div", { class: "switches" }, switches)];
}
