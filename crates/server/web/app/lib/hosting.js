// A host who plays at 127.0.0.1 and invites by another address is a stranger there, since cookies belong to a name.
//
// So a new invitation passes once through that address, which notes where the game is played from. When the host
// opens the invitation, it leads back. No token travels, and it can only lead to the visitor's own machine.

import { remember, settings } from "./settings.js";

const PROBE_MS = 3000;
const HOSTED_KEPT = 200;

/** @param {string} origin */
const isLoopback = (origin) => /^http:\/\/(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?$/.test(origin);

/** @type {(origin: string) => Promise<boolean>} */
function canReach(origin) {
  const probe = Object.assign(new Image(), { src: `${origin}/app/icon.svg` });
  return new Promise((resolve) => {
    probe.onload = () => resolve(true);
    probe.onerror = () => resolve(false);
    setTimeout(() => resolve(false), PROBE_MS);
  });
}

/**
 * Opens a new game by way of the address of its invitation, where that is needed and possible. Says whether it does.
 * @type {(path: string, inviteOrigin: string | null, signal: AbortSignal) => Promise<boolean>}
 */
export async function passThroughInvitation(path, inviteOrigin, signal) {
  if (!inviteOrigin || inviteOrigin === location.origin || !isLoopback(location.origin)) return false;
  if (!(await canReach(inviteOrigin)) || signal.aborted) return false;
  const query = new URLSearchParams({ home: location.origin });
  const lang = new URLSearchParams(location.search).get("lang");
  if (lang) query.set("lang", lang);
  const href = `${inviteOrigin}${path}?${query}`;
  Object.assign(document.createElement("a"), { href, referrerPolicy: "origin" }).click();
  return true;
}

/** Leaves for the origin where this browser hosts the game in the address, if there is one. Says whether it does. */
export function sendHostHome() {
  const query = new URLSearchParams(location.search);
  const [home, hosted] = [query.get("home") ?? "", settings.hosted.split(" ")];
  query.delete("home");
  const known = hosted.find((address) => address.endsWith(location.pathname));
  const target = isLoopback(home) ? home + location.pathname : known;
  if (!target || !location.pathname.startsWith("/g/")) return false;
  // Any link can name a home, but only a page there can be its referrer.
  if (document.referrer === `${home}/`)
    remember({ hosted: [...hosted.slice(-HOSTED_KEPT), target].join(" ") });
  location.replace(Object.assign(new URL(target), { search: String(query) }));
  return true;
}
