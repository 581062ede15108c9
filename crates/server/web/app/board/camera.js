// Turns points of a 3D board into points of a canvas.

import { clamp } from "../lib/dom.js";

/** @typedef {[number, number, number]} Point x to the right, y away and z up, from the centre of the floor. */
/** @typedef {{x: number, y: number, scale: number, depth: number}} Projected `scale` is pixels to a unit there. */

const PITCHES = [0.12, 1.35];

export class Camera {
  #zoom = 1;
  #centre = [0, 0];

  /**
   * @param {{radius: number, bottom: number, top: number}} extent A cylinder that holds the board.
   * @param {{yaw: number, pitch: number}} home
   */
  constructor(extent, home) {
    this.extent = extent;
    this.home = home;
    this.yaw = home.yaw;
    this.pitch = home.pitch;
    this.distance = 7 * Math.max(extent.radius, (extent.top - extent.bottom) / 1.2);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, PITCHES[0], PITCHES[1]);
  }

  reset() {
    Object.assign(this, this.home);
  }

  /**
   * Fits the cylinder and not the board, so that the size holds steady while the board turns.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    [this.#zoom, this.#centre] = [1, [0, 0]];
    const { radius, bottom, top } = this.extent;
    const rim = Array.from({ length: 48 }, (_, index) => {
      const angle = (index * Math.PI) / 12 - this.yaw;
      const isTop = index >= 24;
      const reach = isTop ? radius * 0.85 : radius;
      return this.project([reach * Math.cos(angle), reach * Math.sin(angle), isTop ? top : bottom]);
    });
    const [high, low] = [Math.min(...rim.map(({ y }) => y)), Math.max(...rim.map(({ y }) => y))];
    this.#zoom = 0.98 * Math.min(width / 2 / Math.max(...rim.map(({ x }) => x)), height / (low - high));
    this.#centre = [width / 2, height / 2 - (this.#zoom * (high + low)) / 2];
  }

  /** @type {(point: Point) => Projected} */
  project([x, y, z]) {
    const right = x * Math.cos(this.yaw) - y * Math.sin(this.yaw);
    const away = x * Math.sin(this.yaw) + y * Math.cos(this.yaw);
    const above = z - (this.extent.top + this.extent.bottom) / 2;
    const up = above * Math.cos(this.pitch) + away * Math.sin(this.pitch);
    const depth = away * Math.cos(this.pitch) - above * Math.sin(this.pitch);
    const scale = (this.#zoom * this.distance) / (this.distance + depth);
    return { x: this.#centre[0] + right * scale, y: this.#centre[1] - up * scale, scale, depth };
  }
}
