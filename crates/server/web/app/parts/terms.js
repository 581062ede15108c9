// The choice of a clock and an opening rule.

import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { timeControlWords } from "../lib/words.js";
import { select } from "./controls.js";

/** Minutes each, and seconds added after a turn. */
const USUAL_CLOCKS = [
  [1, 1],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 10],
];
const OTHER = "other";

/** @typedef {{clock: string, opening: string}} TermsFields As the command line takes them, or empty for none. */

/** @param {TermsFields} fields */
export const termsOf = ({ clock, opening }) => ({ clock: clock || undefined, opening: opening || undefined });

/** @type {() => [string, string][]} */
const clockOptions = () => [
  ["", text("no-clock")],
  ...USUAL_CLOCKS.map(
    ([minutes, increment]) =>
      /** @type {[string, string]} */ ([
        `${minutes}m+${increment}`,
        timeControlWords({ base: 60 * minutes, increment }),
      ]),
  ),
];

/** @type {(clock: string, onChange: (clock: string) => void) => HTMLSelectElement} */
export const clockSelect = (clock, onChange) =>
  select(clockOptions(), clock, {
    "aria-label": text("clock"),
    onchange: ({ target }) => onChange(target.value),
  });

/**
 * The usual clocks, and a field for any other that shows when it is asked for.
 * @param {string} clock
 * @param {(clock: string) => void} onChange
 */
export function clockEditor(clock, onChange) {
  const oninput = () => onChange(typed.value);
  /** @type {HTMLInputElement} */
  const typed = html("input", { type: "text", class: "code", placeholder: "5m+3", value: clock, oninput });
  const other = html("label", { class: "field" }, html("span", {}, text("clock-text")), typed);
  const usual = clockSelect(clock, (choice) => {
    other.hidden = choice !== OTHER;
    if (other.hidden) typed.value = choice;
    oninput();
  });
  other.hidden = usual.value === clock;
  usual.append(html("option", { value: OTHER, selected: !other.hidden }, text("other-clock")));
  return { usual, other, typed };
}

/** @type {(opening: string, onChange: (opening: string) => void) => HTMLSelectElement} */
export const openingSelect = (opening, onChange) =>
  select(
    ["", "swap", "swap2"].map((name) => [
      name,
      name ? text("opening-name", { opening: name }) : text("no-opening"),
    ]),
    opening,
    { "aria-label": text("opening"), onchange: ({ target }) => onChange(target.value) },
  );
