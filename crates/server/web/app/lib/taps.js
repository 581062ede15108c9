// A tap acts once, and only on what its maker saw.
//
// What a tap does often puts something else under the finger. A clear shield over that spot takes the
// second half of a double tap, whatever now lies beneath, and the rest of the page stays alive.

import { html } from "./dom.js";

/** Longer than a double tap, and than the time that it takes to stop a finger on its way. */
export const SETTLE_MS = 400;
/** A phone makes its click a little after the finger has lifted. */
const CLICK_DELAY_MS = 120;
const REACH_PIXELS = { touch: 30, mouse: 8 };

/** @type {PointerEvent | null} Null when a key has been pressed since. */
let lastTap = null;

/** @type {(left: number, top: number, width: number, height: number) => void} */
function raiseShield(left, top, width, height) {
  const shield = html("div", { class: "shield" });
  for (const [name, pixels] of Object.entries({ left, top, width, height }))
    shield.style.setProperty(name, `${pixels}px`);
  const lower = () => shield.remove();
  const timer = setTimeout(lower, SETTLE_MS);
  const until = performance.now() + SETTLE_MS;
  // A press that begins on the shield must end there too.
  shield.onpointerdown = () => {
    clearTimeout(timer);
    shield.onpointerup = shield.onpointerleave = () =>
      setTimeout(lower, Math.max(CLICK_DELAY_MS, until - performance.now()));
  };
  shield.onmousedown = (event) => event.preventDefault();
  // A dialog lies over everything else, and leaves everything else deaf.
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
}

/** Ignores, for a moment, another tap where the last one was. */
export function shieldLastTap() {
  if (!lastTap) return;
  const reach = REACH_PIXELS[lastTap.pointerType === "mouse" ? "mouse" : "touch"];
  raiseShield(lastTap.clientX - reach, lastTap.clientY - reach, 2 * reach, 2 * reach);
}

/**
 * Ignores, for a moment, taps on something that has just changed by itself.
 * @param {Element} element
 */
export function shieldElement(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0) raiseShield(left, top, width, height);
}

/** Makes every button and link act once for a double tap, but for those within a `data-repeats`. */
export function guardTaps() {
  const note = (/** @type {Event} */ event) => {
    lastTap = event instanceof PointerEvent ? event : null;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true });
  addEventListener("click", (event) => {
    // The path, because the click may have taken its own target off the page.
    const path = event.composedPath().filter((node) => node instanceof Element);
    const isWithin = (/** @type {string} */ selector) => path.some((node) => node.matches(selector));
    if (isWithin("button, a") && !isWithin("[data-repeats]")) shieldLastTap();
  });
}

/**
 * An action that does nothing while it is still under way.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let isBusy = false;
  return async (/** @type {Arguments} */ ...values) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action(...values);
    } finally {
      isBusy = false;
    }
  };
}
