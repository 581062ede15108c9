// What the page says by itself: to screen readers, and in passing messages.

import { html } from "./dom.js";

const TOAST_MS = 5000;
const SPOKEN_KEPT = 5;

/**
 * Tells a screen reader without moving its focus.
 * @param {string} words
 */
export function announce(words) {
  const log = document.getElementById("spoken");
  log?.append(html("p", {}, words));
  if (log && log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/** @param {string} words */
export function toast(words) {
  const note = html("p", { class: "toast" }, words);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * The server's messages are written to follow a prefix; here they stand alone.
 * @param {unknown} error
 */
export function explain(error) {
  const words = error instanceof Error ? error.message : String(error);
  return /^[a-z]{2}/.test(words) ? words[0].toUpperCase() + words.slice(1) : words;
}

/** @param {unknown} error */
export function report(error) {
  if (!wasAborted(error)) toast(explain(error));
}
