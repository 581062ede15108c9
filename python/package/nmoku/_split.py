"""One hard position, solved as a tree of sub-positions.

Every node has proven bounds on the hero's score. As in alpha-beta search, a leaf matters only while its
bounds overlap those of all the nodes on some path to it. A first pass settles win, draw or loss with weak
solves, which rules out most leaves before the second asks for exact scores.
"""

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._limits import whole_number
from ._native import Position
from ._outcome import Outcome
from ._scores import after, hero_bounds, is_solvable_for
from ._search import Method, Solution, analyze, solve
from ._store import Location, Store, open_store
from ._workers import Workers, workers

if TYPE_CHECKING:
    from distributed import Client

MOST_POSITIONS = 100_000
DEEPEST = 100
LEAVES_A_SLOT = 8
ORDERING_NODES = 20_000


@dataclass(eq=False)
class Node:
    position: Position
    children: "list[Node]" = field(default_factory=list)
    parents: "list[Node]" = field(default_factory=list)
    bounds: tuple[int, int] = (-(2**31), 2**31)
    plies: int | None = None
    is_ordered: bool = False


class Tree:
    def __init__(self, position: Position, hero: int, depth: int) -> None:
        self.hero = hero
        self.root = Node(position.copy())
        self.leaves: list[Node] = []
        self.nodes_searched = 0
        layer, count = [self.root], 1
        for ply in itertools.count():
            following: dict[str, Node] = {}
            for node in layer:
                if node.position.to_move is None or (ply >= depth and is_solvable_for(node.position, hero)):
                    self.leaves.append(node)
                    continue
                for move in node.position.legal_moves():
                    reached = after(node.position, move)
                    child = following.setdefault(reached.board, Node(reached))
                    node.children.append(child)
                    child.parents.append(node)
                    if count + len(following) > MOST_POSITIONS:
                        raise ValueError(f"depth {depth} passes the limit of {MOST_POSITIONS:,} positions")
            layer, count = list(following.values()), count + len(following)
            if not layer:
                break

    def learn(self, leaf: Node, solution: Solution) -> None:
        self.nodes_searched += solution.nodes
        self._update(leaf, hero_bounds(leaf.position, solution, self.hero), solution.plies)

    def open_leaves(self, node: Node, low: float, high: float, seen: set[object]) -> Iterator[Node]:
        """Yield the leaves that could still change the root's score within a window, best first."""
        low, high = max(low, node.bounds[0]), min(high, node.bounds[1])
        visit = (node, low, high) if node.children else node
        if low >= high or visit in seen:
            return
        seen.add(visit)
        if not node.children:
            yield node
        elif not node.is_ordered:
            _order(node)
        for child in node.children:
            yield from self.open_leaves(child, low, high, seen)

    def solution(self, seconds: float) -> Solution:
        low, high = self.root.bounds
        level: Outcome = "draw" if self.root.position.players == 2 else "no-forced-win"
        outcome: Outcome = "win" if low > 0 else "loss" if high < 0 else level
        score, plies = (low, self.root.plies) if low == high and outcome != "no-forced-win" else (None, None)
        return Solution(outcome, score, plies, (low, high), self.nodes_searched, seconds)

    def _update(self, node: Node, bounds: tuple[int, int], plies: int | None) -> None:
        if bounds == node.bounds:
            return
        node.bounds, node.plies = bounds, plies
        for parent in node.parents:
            choose = max if parent.position.to_move == self.hero else min
            lows, highs = zip(*(child.bounds for child in parent.children), strict=True)
            best = (choose(lows), choose(highs))
            lengths = (
                each.plies + 1 for each in parent.children if each.bounds == best and each.plies is not None
            )
            self._update(parent, best, next(lengths, None))


def _order(node: Node) -> None:
    """Put the engine's favourite moves first: one good move makes its siblings needless."""
    values = analyze(node.position, nodes=ORDERING_NODES, threads=1, memory=4)
    merits = [(value.bounds[0] > 0, value.bounds[1] >= 0, value.estimate or 0) for value in values]
    ranked = sorted(zip(merits, node.children, strict=True), key=lambda pair: pair[0], reverse=True)
    node.children, node.is_ordered = [child for _, child in ranked], True


def _settle(tree: Tree, method: Method, pool: Workers, store: Store) -> None:
    reach = 1 if method.weak else math.inf
    while wanted := list(itertools.islice(tree.open_leaves(tree.root, -reach, reach, set()), pool.slots)):
        for leaf in set(pool.running).difference(wanted):
            pool.cancel(leaf)
        for leaf in wanted:
            if leaf not in pool.running:
                pool.start(leaf, method, [leaf.position])
        for leaf, found in pool.finished():
            for solution in found:
                store.save([(leaf.position, solution)])
                tree.learn(leaf, solution)
    for leaf in list(pool.running):
        pool.cancel(leaf)


def solve_split(
    position: Position,
    *,
    depth: int | None = None,
    weak: bool = False,
    book: bool = True,
    threads: int | None = None,
    memory: int | None = None,
    client: "Client | None" = None,
    results: Location = None,
) -> Solution:
    """Solve one hard position through those `depth` moves on, cancelling any that stop mattering.

    The default depth gives every thread several positions. With three players or more it is rounded up to
    whole turns. The other keywords are those of `solve_many`; with `results`, an interrupted job resumes. On
    one machine `solve` is faster, since its threads share a table.
    """
    started = time.perf_counter()
    if position.to_move is None:
        return solve(position, memory=1)
    with workers(client, threads, memory) as pool, open_store(results) as store:
        if depth is None:
            depth = math.ceil(math.log(LEAVES_A_SLOT * pool.slots, max(len(position.legal_actions()), 2)))
        tree = Tree(position, position.to_move, whole_number("depth", depth, 0, DEEPEST))
        by_outcome, by_score = pool.method(True, book), pool.method(False, book)
        # With no time at all, the solver gives the bounds that follow from the rules.
        known = pool.method(False, book, time=0).solve([leaf.position for leaf in tree.leaves])
        for leaf, solution in zip(tree.leaves, known, strict=True):
            tree.learn(leaf, store.find(leaf.position, by_outcome) or solution)
        for method in [by_outcome] if weak else [by_outcome, by_score]:
            _settle(tree, method, pool, store)
        return tree.solution(time.perf_counter() - started)
