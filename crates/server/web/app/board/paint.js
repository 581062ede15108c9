// Shaded solids on a 2D canvas, lit from the upper left.

/** @import { Projected } from "./camera.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const TURN = 2 * Math.PI;
export const FONT = 'Inter, "Segoe UI", Roboto, "Noto Sans CJK JP", system-ui, sans-serif';

/**
 * A colour moved toward white (up to 1) or toward a warm black (down to -1).
 * @type {(colour: string, amount: number) => string}
 */
export function shade(colour, amount) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const target = amount > 0 ? [255, 252, 240] : [46, 12, 4];
  return `rgb(${channels.map((value, index) => value + (target[index] - value) * Math.abs(amount)).join()})`;
}

/** @type {(gradient: CanvasGradient, stops: [number, string][]) => CanvasGradient} */
export function blend(gradient, stops) {
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  return gradient;
}

/** @type {(pen: Pen, x: number, y: number, rx: number, ry: number, fill: string | CanvasGradient) => void} */
export function oval(pen, x, y, rx, ry, fill) {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TURN);
  pen.fillStyle = fill;
  pen.fill();
}

/** @type {(pen: Pen, points: {x: number, y: number}[]) => void} */
export function trace(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

/** @type {(pen: Pen, colour: string, width: number) => void} */
export function stroke(pen, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke();
}

/**
 * A soft round patch lying on a level surface.
 * @type {(pen: Pen, at: Projected, radius: number, flatness: number, colour: string, alpha: number) => void}
 */
export function patch(pen, { x, y, scale }, radius, flatness, colour, alpha) {
  pen.save();
  pen.transform(radius * scale, 0, 0, radius * scale * flatness, x, y);
  const fading = blend(pen.createRadialGradient(0, 0, 0.3, 0, 0, 1), [
    [0, `rgb(${colour} / ${alpha})`],
    [0.55, `rgb(${colour} / ${alpha * 0.4})`],
    [1, `rgb(${colour} / 0)`],
  ]);
  oval(pen, 0, 0, 1, 1, fading);
  pen.restore();
}

/** @type {(pen: Pen, at: Projected, radius: number, squash: number, colour: string) => void} */
export function bead(pen, { x, y, scale }, radius, squash, colour) {
  pen.save();
  pen.transform(radius * scale, 0, 0, radius * scale * squash, x, y);
  const body = blend(pen.createRadialGradient(-0.35, -0.42, 0.05, -0.12, -0.16, 1.22), [
    [0, shade(colour, 0.42)],
    [0.35, shade(colour, 0.06)],
    [0.62, shade(colour, -0.1)],
    [0.88, shade(colour, -0.42)],
    [1, shade(colour, -0.4)],
  ]);
  oval(pen, 0, 0, 1, 1, body);
  pen.rotate(-0.75);
  pen.scale(1, 0.62);
  const gleam = blend(pen.createRadialGradient(0, -0.98, 0.02, 0, -0.98, 0.3), [
    [0, "rgb(255 255 255 / 0.9)"],
    [0.45, "rgb(255 255 255 / 0.35)"],
    [1, "rgb(255 255 255 / 0)"],
  ]);
  oval(pen, 0, -0.98, 0.3, 0.3, gleam);
  pen.restore();
}

/**
 * An upright rod with a rounded tip.
 * @type {(pen: Pen, foot: Projected, tip: Projected, radius: number, flatness: number, colour: string) => void}
 */
export function rod(pen, foot, tip, radius, flatness, colour) {
  const [r, length] = [(radius * (foot.scale + tip.scale)) / 2, Math.hypot(tip.x - foot.x, tip.y - foot.y)];
  pen.save();
  pen.translate(foot.x, foot.y);
  pen.rotate(Math.atan2(tip.x - foot.x, foot.y - tip.y));
  pen.beginPath();
  pen.ellipse(0, 0, r, r * flatness, 0, 0, Math.PI);
  pen.arc(0, -length, r, Math.PI, TURN);
  pen.fillStyle = blend(pen.createLinearGradient(-r, 0, r, 0), [
    [0, shade(colour, -0.18)],
    [0.3, shade(colour, 0.55)],
    [0.6, colour],
    [1, shade(colour, -0.5)],
  ]);
  pen.fill();
  pen.restore();
}

/** @type {(pen: Pen, words: string, at: {x: number, y: number}, size: number, colour: string) => void} */
export function write(pen, words, { x, y }, size, colour) {
  const font = `700 ${size}px ${FONT}`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "alphabetic", fillStyle: colour });
  pen.fillText(words, x, y + size * 0.36);
}
