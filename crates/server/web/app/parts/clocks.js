// The players' clocks. The server keeps the time, and these count down from what it last said.

/** @import { Game } from "../lib/types.js" */
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { seatName } from "../lib/words.js";

const TICK_MS = 100;
/** Below this, a clock shows tenths and turns red. */
const LOW_SECONDS = 10;

/** @param {number} seconds */
function digits(seconds) {
  const whole = Math.floor(seconds);
  const two = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60)];
  const tenths = seconds < LOW_SECONDS ? `.${Math.floor(seconds * 10) % 10}` : "";
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole)}${tenths}`;
}

export class Clocks {
  /** A copy of the clock of the player to move, for a screen so small that the seats may be out of view. */
  current = html("span", { class: "clock", "aria-hidden": "true" });
  #heardAt = 0;
  /** @type {number | null} */
  #toMove = null;
  #clock;

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#clock = game.clock;
    /** One for each player of a timed game. */
    this.faces = (game.clock?.left ?? []).map(() => html("span", { class: "clock", role: "timer" }));
    this.set(game);
    if (!game.clock) return;
    const timer = setInterval(() => this.#tick(), TICK_MS);
    lifetime.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Game} game As it has just arrived. */
  set({ clock, seats, to_move }) {
    this.#toMove = to_move;
    this.current.hidden = !clock || to_move === null;
    // The date, because a page's own timer stands still while its machine sleeps.
    [this.#clock, this.#heardAt] = [clock, Date.now()];
    for (const [index, face] of this.faces.entries())
      face.ariaLabel = text("time-left", { name: seatName(seats, index + 1) });
    this.#tick();
  }

  #tick() {
    for (const [index, left] of this.#clock?.left.entries() ?? []) {
      const isRunning = this.#clock?.running === index + 1;
      const seconds = Math.max(0, left - (isRunning ? (Date.now() - this.#heardAt) / 1000 : 0));
      for (const face of [this.faces[index], ...(this.#toMove === index + 1 ? [this.current] : [])]) {
        if (face.textContent !== digits(seconds)) face.textContent = digits(seconds);
        face.classList.toggle("running", isRunning);
        face.classList.toggle("low", seconds < LOW_SECONDS);
      }
    }
  }
}
