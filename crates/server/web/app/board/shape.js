// What the 3D view asks of a kind of board, and what it gives that board to paint with.

/** @import { Position } from "../lib/types.js" */
/** @import { Camera, Point, Projected } from "./camera.js" */
/** @import { Aim, BoardState } from "./grid.js" */

/**
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} pen
 * @property {BoardState} state
 * @property {Aim | null} aim
 * @property {boolean} labelled
 * @property {string} ink
 * @property {(cell: number) => number} lift How much of its fall a stone has left, from 1 to 0.
 * @property {(cell: number, at: Projected, squash: number) => void} stone Paints a cell's stone or ghost, if any.
 */

/**
 * @typedef {object} Shape
 * @property {Camera} camera
 * @property {number} radius Of a stone.
 * @property {(cell: number) => Point} centre
 * @property {(cell: number) => Projected} badgePlace
 * @property {(position: Position, x: number, y: number) => number | null} pick
 * @property {(frame: Frame) => void} draw
 */

export {};
