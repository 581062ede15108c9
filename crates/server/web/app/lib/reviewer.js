// Runs the review that a study waits for, once, and hands it what is found.

/** @import { ReviewRequest } from "./types.js" */
import { request } from "./connection.js";
import { report } from "./notices.js";
import { Latest } from "./router.js";

export class Reviewer {
  isRunning = false;
  /** @type {string | undefined} */
  #asked;
  #searches;
  #learn;
  #onEnd;

  /**
   * @param {(findings: string) => Promise<void>} learn
   * @param {() => void} onEnd
   * @param {AbortSignal} lifetime
   */
  constructor(learn, onEnd, lifetime) {
    this.#searches = new Latest(lifetime);
    this.#learn = learn;
    this.#onEnd = onEnd;
  }

  /** @param {ReviewRequest | null | undefined} search */
  async follow(search) {
    if (search?.moves === this.#asked) return;
    const signal = this.#searches.next();
    [this.#asked, this.isRunning] = [search?.moves, !!search];
    if (!search) return;
    const learn = (/** @type {{findings: string}} */ { findings }) => this.#learn(findings).catch(report);
    await request("review", search, { signal, onUpdate: learn }).then(learn, report);
    if (signal.aborted) return;
    this.isRunning = false;
    this.#onEnd();
  }

  /** Lets a search that failed or ran out of time be asked for again. */
  forget() {
    if (!this.isRunning) this.#asked = undefined;
  }
}
