// What a page asks of its game. Each request names the moment that it was made for, and waits for the one before.

/** @import { Game, Request } from "../lib/types.js" */
import { request, unlessAlreadyDone } from "../lib/connection.js";
import { text } from "../lib/language.js";
import { report } from "../lib/notices.js";
import { newToken, openStarted } from "../lib/starting.js";

/** @typedef {"sit" | "choose" | "undo" | "redo" | "answer_takeback" | "resign"} Change */

export class GameRequests {
  /** @type {{move: string, landing: number | null, ply: number, undos: number} | null} */
  #move = null;
  /** Whether a request other than a move is on its way. */
  isBusy = false;
  #game;
  #onChange;
  #lifetime;

  /**
   * @param {() => Game} game The game as the page now shows it.
   * @param {() => void} onChange
   * @param {AbortSignal} lifetime
   */
  constructor(game, onChange, lifetime) {
    this.#game = game;
    this.#onChange = onChange;
    this.#lifetime = lifetime;
  }

  /** The move that is on its way, while the game is still where it was made. */
  get unsentMove() {
    const { position, undos, status } = this.#game();
    const isDue =
      this.#move?.ply === position.moves.length && this.#move.undos === undos && status === "playing";
    return isDue ? this.#move : null;
  }

  #seen() {
    const { id, position, undos } = this.#game();
    return { game_id: id, ply: position.moves.length + (this.unsentMove ? 1 : 0), undos };
  }

  /**
   * @param {string} move
   * @param {number | null} [landing] Null for a cell that takes no stone, and left out for a move that was typed.
   */
  async play(move, landing) {
    if (this.isBusy || this.unsentMove) return;
    const seen = this.#seen();
    const sent = { move, landing: landing ?? null, ...seen };
    if (landing !== null) this.#move = sent;
    this.#onChange();
    try {
      await request("play", { move, ...seen }).catch((error) => {
        unlessAlreadyDone(error);
        const made = this.#game().position.played[seen.ply];
        if (made === undefined || made !== (landing ?? made))
          throw new Error(text("move-overtaken", { move }));
      });
    } catch (error) {
      report(error);
    }
    if (this.#move === sent) this.#move = null;
    this.#onChange();
  }

  /**
   * @template {Change} Type
   * @param {Type} type
   * @param {Omit<Extract<Request, {type: Type}>, "type">} fields
   */
  change(type, fields) {
    // A seat is on offer whatever has been played meanwhile.
    const seen = type === "sit" ? { game_id: this.#game().id } : this.#seen();
    return this.#alone(() => request(type, { ...seen, ...fields }).catch(unlessAlreadyDone));
  }

  rematch() {
    const [fields, signal] = [{ ...this.#seen(), token: newToken() }, this.#lifetime];
    return this.#alone(() => openStarted(request("rematch", fields, { signal }), this.#game().seats, signal));
  }

  /** @param {() => Promise<unknown>} send */
  async #alone(send) {
    if (this.isBusy) return;
    this.isBusy = true;
    const sending = send().catch(report);
    this.#onChange();
    await sending;
    this.isBusy = false;
    this.#onChange();
  }
}
