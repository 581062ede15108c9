/** @import { Position } from "../lib/types.js" */
import { html } from "../lib/dom.js";
import { FlatView } from "./flat.js";
import { bareState } from "./grid.js";
import { Layout } from "./layout.js";
import { fitsSolid, SolidView } from "./solid.js";
import { makeTurnable } from "./turning.js";

/**
 * A picture of a position, for the eye alone.
 * @param {Position} position
 */
export function preview(position, { turnable = false } = {}) {
  const { rules } = position;
  const view = fitsSolid(rules)
    ? new SolidView(rules, false)
    : new FlatView(new Layout(rules, { across: 32, down: 24 }, false));
  view.draw(bareState({ ...position, played: [], last_turns: [] }));
  if (turnable && view instanceof SolidView) makeTurnable(view);
  return html("div", { class: "preview", "aria-hidden": "true" }, view.element);
}
