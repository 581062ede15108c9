// A 3D board without gravity: marbles on a stack of glass plates.

/** @import { Rules } from "../lib/types.js" */
/** @import { Point } from "./camera.js" */
/** @import { Frame, Shape } from "./shape.js" */
import { range } from "../lib/dom.js";
import { Camera } from "./camera.js";
import { coordinates, stoneAt } from "./grid.js";
import { oval, patch, stroke, trace, write } from "./paint.js";

const THICKNESS = 0.07;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

/** @implements {Shape} */
export class Plates {
  radius = 0.3;

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    const [width, depth, layers] = rules.size;
    this.gap = Math.max(1.1, 0.46 * Math.max(width, depth));
    const extent = {
      radius: Math.hypot(width, depth) / 2 + 0.3,
      bottom: 0,
      top: (layers - 1) * this.gap + 0.6,
    };
    this.camera = new Camera(extent, { yaw: -0.3, pitch: 0.34 });
  }

  /** @type {(cell: number, above?: number) => Point} */
  centre(cell, above = 0.8 * this.radius) {
    const [x, y, z] = coordinates(this.rules, cell);
    return [x - (this.rules.size[0] - 1) / 2, y - (this.rules.size[1] - 1) / 2, z * this.gap + above];
  }

  /** @type {Shape["badgePlace"]} */
  badgePlace(cell) {
    return this.camera.project(this.centre(cell, 0.08));
  }

  /** @type {Shape["pick"]} */
  pick(position, x, y) {
    const misses = range(this.rules.cells).map((cell) => {
      const at = this.camera.project(stoneAt(position, cell) ? this.centre(cell) : this.centre(cell, 0));
      return Math.hypot(at.x - x, at.y - y) / at.scale;
    });
    const nearest = Math.min(...misses);
    return nearest < 0.6 ? misses.indexOf(nearest) : null;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { pen, state, aim } = frame;
    const perLayer = this.rules.size[0] * this.rules.size[1];
    const flatness = Math.sin(this.camera.pitch);
    for (const layer of range(this.rules.size[2])) {
      this.#plate(frame, layer, aim !== null && Math.floor(aim.cell / perLayer) === layer);
      const cells = range(perLayer).map((index) => {
        const cell = layer * perLayer + index;
        return { cell, floor: this.camera.project(this.centre(cell, 0)) };
      });
      for (const { cell, floor } of cells) {
        const r = 0.1 * floor.scale;
        if (stoneAt(state.position, cell)) patch(pen, floor, 0.42, flatness, "10 25 50", 0.5);
        else oval(pen, floor.x, floor.y, r, r * flatness, "rgb(80 125 175 / 0.6)");
        if (cell === aim?.cell) patch(pen, floor, 0.6, flatness, "60 175 255", 0.85);
      }
      for (const { cell } of cells.sort((a, b) => b.floor.depth - a.floor.depth)) {
        const above = 0.8 * this.radius + 0.7 * frame.lift(cell);
        frame.stone(cell, this.camera.project(this.centre(cell, above)), 1);
      }
    }
  }

  /**
   * @param {Frame} frame
   * @param {number} layer
   * @param {boolean} isAimed
   */
  #plate({ pen, labelled, ink }, layer, isAimed) {
    const [width, depth] = this.rules.size;
    /** @type {(x: number, y: number, below?: number) => import("./camera.js").Projected} */
    const at = (x, y, below = 0) =>
      this.camera.project([(x * width) / 2, (y * depth) / 2, layer * this.gap - below]);
    const [top, bottom] = [0, THICKNESS].map((below) => CORNERS.map(([x, y]) => at(x, y, below)));
    for (const side of range(4).filter((index) => top[index + 1].x > top[index].x)) {
      trace(pen, [top[side], top[side + 1], bottom[side + 1], bottom[side]]);
      pen.fillStyle = "rgb(74 130 186 / 0.62)";
      pen.fill();
    }
    trace(pen, top);
    pen.fillStyle = `rgb(125 178 226 / ${isAimed ? 0.4 : 0.25})`;
    pen.fill();
    stroke(pen, "rgb(105 160 212 / 0.85)", 1.2);
    const cuts = (/** @type {number} */ side) => range(side - 1).map((index) => (2 * (index + 1)) / side - 1);
    const grid = [
      ...cuts(width).map((x) => [at(x, -1), at(x, 1)]),
      ...cuts(depth).map((y) => [at(-1, y), at(1, y)]),
    ];
    for (const line of grid) {
      trace(pen, line);
      stroke(pen, "rgb(105 160 212 / 0.45)", 1);
    }
    const leftmost = top.reduce((best, each) => (each.x < best.x ? each : best));
    if (labelled) write(pen, String(layer + 1), { x: leftmost.x - 12, y: leftmost.y }, 13, ink);
  }
}
