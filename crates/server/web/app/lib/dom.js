// Elements are built from nodes and never from markup, so that whatever people type stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Functions are listeners, named like `onclick`. False and null are left out.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child instanceof Node) fragment.append(child);
    else if (child !== false && child != null) fragment.append(String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * Like `fill`, but the focus moves to the new element with the same `data-key`, or else to `fallback`.
 * @param {Element} element
 * @param {Child[]} children
 * @param {() => void} [fallback]
 */
export function refill(element, children, fallback) {
  const active = document.activeElement;
  const hadFocus = active instanceof HTMLElement && active !== element && element.contains(active);
  fill(element, children);
  if (!hadFocus) return;
  const heir = element.querySelector(`[data-key="${CSS.escape(active.dataset.key ?? "")}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  else fallback?.();
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
