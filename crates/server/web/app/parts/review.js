// A reviewed game: its value move by move, and its mistakes.

/** @import { Child } from "../lib/dom.js" */
/** @import { LineReview, Rules, Study, Verdict } from "../lib/types.js" */
import { colourOf, stoneIcon } from "../board/stones.js";
import { html, svg } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { button } from "./controls.js";

/** @typedef {{go: (node: number) => void, retry: (node: number) => void, start: () => void}} Handlers */

const [WIDTH, HEIGHT, MARGIN] = [300, 92, 10];
const WIDEST_BAR = 30;

/** @param {LineReview} review */
export const mistakesOf = (review) => review.verdicts.filter(({ mistake }) => mistake);

/** @type {(view: Study, isRunning: boolean, handlers: Handlers) => Child[]} */
export function reviewContent({ position, line, node, review, exercise, on_main_line }, isRunning, handlers) {
  const label = text(on_main_line ? "review-game" : "review-line");
  const start = !exercise && button(label, handlers.start, { icon: "chart" });
  if (!review) return [start];
  const [mistakes, { done, total }] = [mistakesOf(review), review];
  const progress =
    done < total
      ? text("reviewing", { done, count: total })
      : text("mistake-count", { count: mistakes.length });
  const isCovered = review.end === line.at(-1)?.node && (isRunning || !review.search);
  return [
    html(
      "div",
      { class: "section-head" },
      html("h2", {}, text("review")),
      html("p", { class: isRunning ? "note working" : "note" }, progress),
    ),
    chart(position.rules, review, node, handlers.go),
    mistakes.length > 0 && mistakeList(position.rules, mistakes, handlers),
    !isCovered && start,
  ];
}

/**
 * With two players the first is up and the second down. With more, each bar is its own player's view.
 * @type {(rules: Rules, review: LineReview, current: number, go: (node: number) => void) => HTMLElement}
 */
function chart(rules, { verdicts, total }, current, go) {
  const step = Math.min(WIDEST_BAR, WIDTH / total);
  const [middle, gap] = [HEIGHT / 2, step > 4 ? 0.75 : 0];
  const bars = verdicts.map((verdict) => {
    const { node, number, move, player } = verdict;
    const value = rules.players === 2 && player === 2 ? -verdict.advantage : verdict.advantage;
    const leader = rules.players > 2 ? player : value >= 0 ? 1 : 2;
    const height = Math.max(2, Math.abs(value) * (middle - MARGIN));
    const y = height === 2 ? middle - 1 : value > 0 ? middle - height : middle;
    const colour = height === 2 ? "currentColor" : colourOf(rules, leader).fill;
    return svg(
      "g",
      { transform: `translate(${(number - 1) * step} 0)`, onclick: () => go(node) },
      svg("title", {}, `${text("numbered-move", { number, move })} · ${verdict.value}`),
      svg("rect", { class: node === current ? "slot current" : "slot", width: step, height: HEIGHT, rx: 2 }),
      svg("rect", {
        class: verdict.estimated ? "bar guess" : "bar",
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
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": text("chart-label") },
    axis,
    bars,
  );
  const sides =
    rules.players === 2 && html("div", { class: "sides" }, stoneIcon(rules, 1), stoneIcon(rules, 2));
  return html("div", { class: "chart" }, sides, picture);
}

/** @type {(rules: Rules, mistakes: Verdict[], handlers: Handlers) => HTMLElement} */
function mistakeList(rules, mistakes, { go, retry }) {
  const items = mistakes.map(({ node, number, move, player, mistake, value }) => {
    const words = html(
      "span",
      {},
      html("b", {}, text("numbered-move", { number, move })),
      html("small", {}, `${mistake} · ${value}`),
    );
    const attributes = {
      type: "button",
      class: "entry",
      "data-key": `mistake-${number}`,
      onclick: () => go(node),
    };
    const again = button(text("try-again"), () => retry(node), { key: `retry-${number}` });
    again.ariaLabel = text("try-move-again", { number });
    return html("li", {}, html("button", attributes, stoneIcon(rules, player), words), again);
  });
  return html("ol", { class: "mistakes" }, items);
}
