// Addresses, and moving between them without loading a page.

/** @param {string} address */
export function navigate(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * An address whose games and moves stay readable.
 * @param {string} path
 * @param {Record<string, string | number | null>} fields Empty ones are left out.
 */
export function address(path, fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query.replace(/%(2C|3D|3A|2F)/g, decodeURIComponent)}` : path;
}

/**
 * A position as the server reads it and as addresses hold it.
 * @param {import("./types.js").Position} position
 */
export function positionFields({ rules, start, moves }, line = moves) {
  return { game: rules.preset ?? rules.game, moves: (start ? [start, ...line] : line).join(" ") };
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · nmoku`;
}

/** Hands out signals of which only the newest is live, and none outlives `lifetime`. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.lifetime = lifetime;
  }

  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return AbortSignal.any([this.lifetime, this.#controller.signal]);
  }
}
