// A reviewed game: its value move by move, and its mistakes.

/** @import { Node } from "../lib/tree.js" */
/** @import { Rules } from "../lib/types.js" */
import { colourOf, stoneIcon } from "../board/stones.js";
import { html, svg } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { valueWords } from "../lib/words.js";
import { button } from "./controls.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 92, 10];
const WIDEST_BAR = 30;

/**
 * With two players the first is up and the second down. With more, each bar is its own player's view.
 * @type {(rules: Rules, line: Node[], current: Node, go: (node: Node) => void) => HTMLElement}
 */
export function reviewChart(rules, line, current, go) {
  const step = Math.min(WIDEST_BAR, WIDTH / line.length);
  const [middle, gap] = [HEIGHT / 2, step > 4 ? 0.75 : 0];
  const bars = line.map((node, index) => {
    const { verdict } = node;
    if (!verdict) return null;
    const value = rules.players === 2 && node.player === 2 ? -verdict.advantage : verdict.advantage;
    const leader = rules.players > 2 ? node.player : value >= 0 ? 1 : 2;
    const height = Math.max(2, Math.abs(value) * (middle - MARGIN));
    const y = height === 2 ? middle - 1 : value > 0 ? middle - height : middle;
    const isProven = verdict.value.estimate === null;
    const colour = height === 2 ? "currentColor" : colourOf(rules, leader).fill;
    return svg(
      "g",
      { transform: `translate(${index * step} 0)`, onclick: () => go(node) },
      svg(
        "title",
        {},
        `${text("numbered-move", { number: node.ply, move: node.move })} · ${valueWords(verdict.value)}`,
      ),
      svg("rect", { class: node === current ? "slot current" : "slot", width: step, height: HEIGHT, rx: 2 }),
      svg("rect", {
        class: isProven ? "bar" : "bar guess",
        x: gap,
        y,
        width: step - 2 * gap,
        height,
        rx: gap * 2,
        fill: colour,
      }),
      verdict.mistake && svg("text", { x: step / 2, y: value > 0 ? middle + 11 : middle - 9 }, "?"),
    );
  });
  const axis = svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` });
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": text("chart-label") },
    axis,
    bars,
  );
  const sides =
    rules.players === 2 && html("div", { class: "sides" }, stoneIcon(rules, 1), stoneIcon(rules, 2));
  return html("div", { class: "chart" }, sides, chart);
}

/** @type {(rules: Rules, mistakes: Node[], go: (node: Node) => void, retry: (node: Node) => void) => HTMLElement} */
export function mistakeList(rules, mistakes, go, retry) {
  const items = mistakes.map((node) => {
    const { verdict, move, ply, player } = node;
    const detail =
      verdict &&
      `${verdict.proven ? text("mistake") : text("likely-mistake")} · ${valueWords(verdict.value)}`;
    const words = html(
      "span",
      {},
      html("b", {}, text("numbered-move", { number: ply, move })),
      html("small", {}, detail),
    );
    const attributes = {
      type: "button",
      class: "entry",
      "data-key": `mistake-${ply}`,
      onclick: () => go(node),
    };
    const again = button(text("try-again"), () => retry(node), { key: `retry-${ply}` });
    again.ariaLabel = text("try-move-again", { number: ply });
    return html("li", {}, html("button", attributes, stoneIcon(rules, player), words), again);
  });
  return html("ol", { class: "mistakes" }, items);
}
