// The page's one WebSocket: requests with answers, the watched game, and reconnection.

/** @import { Game, Incoming, Problem, Request, Results } from "./types.js" */
import { language } from "./language.js";

/**
 * @template Type
 * @typedef {Type extends keyof Results ? Results[Type] : unknown} Result
 */

/** The server's refusal, in the reader's language. */
export class Refusal extends Error {
  /**
   * @param {Problem} problem
   * @param {boolean} isOfRepeat Whether the request was sent again after a break, so that its first copy may have acted.
   */
  constructor({ code, message, field }, isOfRepeat = false) {
    super(message);
    this.code = code;
    this.field = field;
    this.isOfRepeat = isOfRepeat;
  }
}

/**
 * @typedef {object} Pending
 * @property {string} message
 * @property {number} timesSent
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {((update: any) => void) | undefined} onUpdate
 */

const LONGEST_RETRY_MS = 4000;
/** After how many seconds of silence the server is asked for a sign, the link counts as down, and a new one is tried. */
const SILENCE = { ping: 3, offline: 7, reconnect: 10 };
const MESSAGE_TOO_BIG = 1009;

/** @type {Map<number, Pending>} Every request is safe to repeat, so all of these are sent again after a break. */
const pending = new Map();
const linkChanges = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;
/** @type {{id: string, onGame: (game: Game) => void, hasBegun: boolean} | null} */
let watched = null;

export let isOnline = true;

/** @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onLinkChange = (listener, signal) =>
  linkChanges.addEventListener("change", listener, signal && { signal });

/** @param {boolean} online */
function setOnline(online) {
  if (online === isOnline) return;
  isOnline = online;
  linkChanges.dispatchEvent(new Event("change"));
}

/** Opens the socket, and opens another whenever it breaks or falls silent. */
export function connect(failures = 0) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const own = new WebSocket(`${scheme}://${location.host}/ws?lang=${language}`);
  let [retries, silentSeconds] = [failures, 0];
  socket = own;
  const giveUp = () => {
    clearInterval(clock);
    own.onopen = own.onmessage = own.onclose = null;
    own.close();
    setOnline(false);
    setTimeout(() => connect(retries + 1), Math.min(LONGEST_RETRY_MS, 250 * 2 ** retries));
  };
  // Ticks are counted rather than time, which also passes while a tab is asleep.
  const clock = setInterval(() => {
    silentSeconds += 1;
    if (silentSeconds === SILENCE.ping && own.readyState === WebSocket.OPEN) own.send('{"type":"ping"}');
    if (silentSeconds === SILENCE.offline) setOnline(false);
    if (silentSeconds === SILENCE.reconnect) giveUp();
  }, 1000);
  own.onopen = () => {
    [retries, silentSeconds] = [0, 0];
    setOnline(true);
    // The game comes first, so that the page has seen what became of its move before it is told.
    const waiting = [...pending.values()];
    if (watched?.hasBegun) request("watch", { game_id: watched.id }).catch(() => location.reload());
    waiting.forEach(send);
  };
  own.onmessage = (event) => {
    silentSeconds = 0;
    setOnline(true);
    receive(JSON.parse(event.data));
  };
  own.onclose = ({ code, reason }) => {
    if (code === MESSAGE_TOO_BIG) refuseLongest(reason);
    giveUp();
  };
}

/** @param {string} message */
function refuseLongest(message) {
  const size = (/** @type {Pending} */ each) => new Blob([each.message]).size;
  const [longest] = [...pending].sort(([, a], [, b]) => size(b) - size(a));
  if (longest) receive({ id: longest[0], error: { code: "limit", message } });
}

/** @param {Pending} each */
function send(each) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(each.message);
  each.timesSent += 1;
}

/** @param {Incoming} message */
function receive(message) {
  if ("game" in message) return message.game.id === watched?.id && watched.onGame(message.game);
  const asker = pending.get(message.id ?? 0);
  if ("update" in message) return asker?.onUpdate?.(message.update);
  pending.delete(message.id ?? 0);
  if ("error" in message) asker?.reject(new Refusal(message.error, asker.timesSent > 1));
  else asker?.resolve(message.result);
}

/**
 * Passes over the refusal of a request whose first copy had already acted, and throws any other error again.
 * @param {unknown} error
 */
export function unlessAlreadyDone(error) {
  const isDone = error instanceof Refusal && error.isOfRepeat && ["stale", "not-found"].includes(error.code);
  if (!isDone) throw error;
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
    if (asker?.timesSent && onUpdate) request("cancel", { request: id }).catch(() => {});
  };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const message = JSON.stringify({ id, type, ...fields });
    const each = { message, timesSent: 0, resolve, reject, onUpdate };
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
  const own = { id, onGame, hasBegun: false };
  watched = own;
  signal.addEventListener("abort", () => {
    watched = null;
    request("leave").catch(() => {});
  });
  await request("watch", { game_id: id }, { signal });
  own.hasBegun = true;
}
