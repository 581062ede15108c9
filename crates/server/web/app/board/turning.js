// Turning a 3D board by drag, touch or keys, told apart from pointing and clicking.

/** @import { SolidView } from "./solid.js" */

const DRAG_PIXELS = 6;
const RADIANS_A_PIXEL = 0.008;
/** @type {Record<string, [number, number]>} */
const KEY_TURNS = { ArrowLeft: [-0.15, 0], ArrowRight: [0.15, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1] };

/**
 * Turns the board if the key is an arrow, and says whether it was.
 * @param {SolidView} view
 * @param {KeyboardEvent} event
 */
export function turnByKey(view, event) {
  const turn = KEY_TURNS[event.key];
  if (!turn) return false;
  event.preventDefault();
  view.shape.camera.turn(...turn);
  view.repaint();
  return true;
}

/**
 * @param {SolidView} view
 * @param {{point?: (cell: number | null) => void, press?: (cell: number) => void}} handlers
 */
export function makeTurnable(view, { point, press } = {}) {
  const canvas = view.element;
  /** @type {{x: number, y: number, isTurning: boolean} | null} */
  let grip = null;
  canvas.classList.add("turnable");
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    grip = { x: event.clientX, y: event.clientY, isTurning: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!grip) {
      const cell = point ? view.pick(event) : null;
      canvas.classList.toggle("pointing", cell !== null);
      return point?.(cell);
    }
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!grip.isTurning && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    grip = { x: event.clientX, y: event.clientY, isTurning: true };
    view.shape.camera.turn(dx * RADIANS_A_PIXEL, dy * RADIANS_A_PIXEL);
    view.repaint();
  });
  canvas.addEventListener("pointerup", (event) => {
    const cell = grip && !grip.isTurning ? view.pick(event) : null;
    grip = null;
    if (cell !== null) press?.(cell);
  });
  canvas.addEventListener("pointercancel", () => {
    grip = null;
  });
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point?.(null));
}
