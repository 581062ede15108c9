/** @import { Layout } from "./layout.js" */
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { AXIS_NAMES } from "./grid.js";

/**
 * A slider for each axis that is not all in view.
 * @param {Layout} layout
 * @param {() => void} onScroll
 */
export function pagers(layout, onScroll) {
  const { rules, spans, offsets } = layout;
  const hidden = [...spans.keys()].filter((axis) => spans[axis] < rules.size[axis]);
  const controls = hidden.map((axis) => {
    const shown = html("span", { class: "pager-range", "aria-hidden": "true" });
    const slider = html("input", {
      type: "range",
      min: 0,
      max: rules.size[axis] - spans[axis],
      "aria-label": text("axis-in-view", { axis: AXIS_NAMES[axis] }),
      oninput() {
        layout.scroll(axis, slider.valueAsNumber - offsets[axis]);
        onScroll();
      },
    });
    const refresh = () => {
      const [first, last] = [offsets[axis] + 1, offsets[axis] + spans[axis]];
      shown.textContent = `${first === last ? first : `${first}–${last}`} / ${rules.size[axis]}`;
      slider.value = String(offsets[axis]);
      slider.setAttribute("aria-valuetext", shown.textContent);
    };
    return {
      refresh,
      element: html("div", { class: "pager" }, html("b", {}, AXIS_NAMES[axis]), slider, shown),
    };
  });
  return {
    elements: controls.map(({ element }) => element),
    refresh() {
      for (const control of controls) control.refresh();
    },
  };
}
