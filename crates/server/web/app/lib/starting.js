// Starting a game, and going to it.

/** @import { SeatChoice, Started } from "./types.js" */
import { request } from "./connection.js";
import { passThroughInvitation } from "./hosting.js";
import { navigate } from "./router.js";

const LEAVING_MS = 10_000;

/** Names one wish for a game, so that asking again after a break does not make another. */
export const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Goes to the game that a request starts.
 * @type {(starting: Promise<Started>, seats: {kind: string}[], signal: AbortSignal) => Promise<void>}
 */
export async function openStarted(starting, seats, signal) {
  const invites = seats.some(({ kind }) => kind === "open");
  const [{ game_id }, hello] = await Promise.all([
    starting,
    invites ? request("hello", {}, { signal }) : null,
  ]);
  const path = `/g/${game_id}`;
  if (await passThroughInvitation(path, hello?.invite_origin ?? null, signal)) {
    // This page lives on until the next has loaded, and must not start a second game.
    await new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  } else if (!signal.aborted) {
    navigate(path);
  }
}

/** @type {(game: {game: string, moves?: string, clock?: string, opening?: string}, seats: SeatChoice[], signal: AbortSignal) => Promise<void>} */
export const startGame = (game, seats, signal) =>
  openStarted(request("create", { ...game, seats, token: newToken() }, { signal }), seats, signal);
