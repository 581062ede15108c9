// The page's one WebSocket: requests with answers, the watched game, and reconnection.

/** @import { Game, Incoming, Problem, Request, Results } from "./types.js" */
import { language, text } from "./language.js";

/**
 * @template Type
 * @typedef {Type extends keyof Results ? Results[Type] : unknown} Result
 */

/** The server's refusal, in the reader's language. */
export class Refusal extends Error {
  /** @param {{code: Problem["code"] | "offline", message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @typedef {object} Pending
 * @property {string} message
 * @property {boolean} repeatable
 * @property {boolean} sent
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {((update: any) => void) | undefined} onUpdate
 */

/** Requests that may be sent again when the connection broke before their answer. */
const REPEATABLE = new Set([
  "hello",
  "position",
  "lines",
  "threats",
  "values",
  "review",
  "open_study",
  "study",
  "games",
  "watch",
]);
const LONGEST_RETRY_MS = 4000;

/** @type {Map<number, Pending>} */
const pending = new Map();
/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;
/** @type {{id: string, onGame: (game: Game) => void} | null} */
let watched = null;

/**
 * Opens the socket, and opens it again whenever it breaks.
 * @param {(online: boolean) => void} onChange
 */
export function connect(onChange, failures = 0) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}/ws?lang=${language}`);
  let retries = failures;
  socket.onopen = () => {
    retries = 0;
    onChange(true);
    // The game comes first, because a move that was made while offline needs it.
    const waiting = [...pending.values()];
    if (watched && failures > 0) request("watch", { game_id: watched.id }).catch(() => location.reload());
    waiting.forEach(send);
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    onChange(false);
    for (const [id, each] of pending) {
      if (!each.sent || each.repeatable) continue;
      pending.delete(id);
      each.reject(new Refusal({ code: "offline", message: text("lost-request") }));
    }
    setTimeout(() => connect(onChange, retries + 1), Math.min(LONGEST_RETRY_MS, 250 * 2 ** retries));
  };
}

/** @param {Pending} each */
function send(each) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(each.message);
  each.sent = true;
}

/** @param {Incoming} message */
function receive(message) {
  if ("game" in message) return message.game.id === watched?.id && watched.onGame(message.game);
  const asker = pending.get(message.id ?? 0);
  if ("update" in message) return asker?.onUpdate?.(message.update);
  pending.delete(message.id ?? 0);
  if ("error" in message) asker?.reject(new Refusal(message.error));
  else asker?.resolve(message.result);
}

/**
 * Asks the server. An aborted request is cancelled there too, and rejects with the signal's reason.
 * @template {Request["type"]} Type
 * @param {Type} type
 * @param {Omit<Extract<Request, {type: Type}>, "type">} [fields]
 * @param {{signal?: AbortSignal, onUpdate?: (update: Result<Type>) => void}} options
 * @returns {Promise<Result<Type>>}
 */
export function request(type, fields, { signal, onUpdate } = {}) {
  const id = ++lastId;
  const abort = () => {
    const asker = pending.get(id);
    pending.delete(id);
    asker?.reject(signal?.reason);
    if (asker?.sent && onUpdate) request("cancel", { request: id }).catch(() => {});
  };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const message = JSON.stringify({ id, type, ...fields });
    const each = { message, repeatable: REPEATABLE.has(type), sent: false, resolve, reject, onUpdate };
    pending.set(id, each);
    send(each);
    signal?.addEventListener("abort", abort);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

/**
 * Follows a game until the signal aborts. Resolves once the first state has been handed over.
 * @param {string} id
 * @param {(game: Game) => void} onGame
 * @param {AbortSignal} signal
 */
export async function watch(id, onGame, signal) {
  watched = { id, onGame };
  signal.addEventListener("abort", () => {
    watched = null;
    request("leave").catch(() => {});
  });
  await request("watch", { game_id: id }, { signal });
}
