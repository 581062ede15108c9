// How each game looks, and its stones.

/** @import { Rules } from "../lib/types.js" */
import { svg } from "../lib/dom.js";

/** The side of a cell in the flat drawings' units. */
export const CELL = 40;
/** How long a stone falls, here and in the style sheet. */
export const FALL_MS = 420;

/** @typedef {"tray" | "rack" | "paper" | "goban" | "tiles"} Look */

/** @type {(rules: Rules) => Look} */
export function lookOf({ size, gravity, players }) {
  if (size.length !== 2) return size.length === 1 ? "tray" : "tiles";
  if (gravity) return "rack";
  return Math.max(...size) <= 5 && players === 2 ? "paper" : "goban";
}

// The first two differ in lightness, so that they survive greyscale. With more players, stones are numbered.
const COLOURS = [
  ["#cf3527", "#fff"],
  ["#f9cf4f", "#3a2a00"],
  ["#14907c", "#fff"],
  ["#f4f1ea", "#222"],
  ["#7d4bc9", "#fff"],
  ["#f58f2e", "#331800"],
  ["#25282e", "#fff"],
  ["#f6a3c4", "#420f24"],
  ["#7fd0f5", "#06293a"],
  ["#a9d94b", "#1d2b00"],
  ["#7a4a26", "#fff"],
  ["#c22a8c", "#fff"],
  ["#2f62d0", "#fff"],
  ["#9aa3ad", "#14181c"],
  ["#1f5c2c", "#fff"],
  ["#cdb8f7", "#271352"],
];

/** @type {Partial<Record<Look, number[]>>} Black and white on a Go board; red and blue on paper. */
const PAIRS = { goban: [6, 3], paper: [0, 12] };

/** @type {(rules: Rules, player: number) => {fill: string, ink: string}} */
export function colourOf(rules, player) {
  const pair = rules.players === 2 ? PAIRS[lookOf(rules)] : undefined;
  const [fill, ink] = COLOURS[pair?.[player - 1] ?? player - 1];
  return { fill, ink };
}

/**
 * A stone centred on the origin.
 * @type {(rules: Rules, player: number) => SVGGElement}
 */
export function stone(rules, player) {
  const look = lookOf(rules);
  const { fill, ink } = colourOf(rules, player);
  const group = svg("g", { class: "stone", "data-player": player });
  if (look === "paper") {
    const cross = svg("path", { class: "cross", d: "M-9-9 9 9M9-9-9 9" });
    group.append(player === 1 ? cross : svg("circle", { class: "nought", r: 10.5 }));
    return group;
  }
  const r = { rack: 17.5, goban: 18.6, tray: 15, tiles: 15 }[look];
  if (look !== "rack")
    group.append(svg("circle", { class: "shadow", r: r + 2, cx: 0.8, cy: 2, fill: "url(#stone-shadow)" }));
  group.append(
    svg("circle", { class: "body", r, fill }),
    svg("circle", { r, fill: `url(#${look === "rack" ? "matte" : "gloss"})` }),
  );
  if (look === "rack") group.append(svg("circle", { class: "emboss", r: 11 }));
  if (rules.players > 2) group.append(svg("text", { class: "numeral", fill: ink }, player));
  return group;
}

/**
 * A stone to stand beside a player's name.
 * @type {(rules: Rules, player: number) => SVGSVGElement}
 */
export function stoneIcon(rules, player) {
  const viewBox = { paper: "-15 -15 30 30", rack: "-20 -20 40 40", goban: "-21 -21 42 42" };
  const box = Object.entries(viewBox).find(([look]) => look === lookOf(rules))?.[1] ?? "-17 -17 34 34";
  return svg("svg", { class: "stone-icon", viewBox: box, "aria-hidden": "true" }, stone(rules, player));
}
