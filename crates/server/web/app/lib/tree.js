// The lines that have been tried in an analysis.

/** @import { ReviewedMove } from "./types.js" */

export class Node {
  ply = 0;
  /** @type {Node[]} */
  children = [];
  /** @type {Node | null} The child that stepping forward goes to. */
  next = null;
  /** @type {ReviewedMove | null} */
  verdict = null;

  /**
   * @param {Node | null} parent
   * @param {string} move
   * @param {number} player
   */
  constructor(parent = null, move = "", player = 0) {
    this.parent = parent;
    this.move = move;
    this.player = player;
    if (parent) this.ply = parent.ply + 1;
  }

  /**
   * The node after a move, which is added if it is new.
   * @param {string} move
   * @param {number} player
   */
  after(move, player) {
    const known = this.children.find((child) => child.move === move);
    this.next = known ?? new Node(this, move, player);
    if (!known) this.children.push(this.next);
    return this.next;
  }

  /** The moves that lead here. */
  path() {
    /** @type {Node[]} */
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The moves that lead here, and on from here. */
  line() {
    const nodes = this.path();
    for (let node = this.next; node; node = node.next) nodes.push(node);
    return nodes;
  }

  /** Makes this node's line the one that stepping follows. */
  follow() {
    for (const node of this.path()) if (node.parent) node.parent.next = node;
  }
}
