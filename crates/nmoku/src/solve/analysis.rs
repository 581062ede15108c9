//! The solver's answers: the value of a position, and the value of each of its moves.

use super::{Solution, Solver, Value};
use crate::game::SymmetricMoves;
use crate::search::{Bounds, Budget, Goal};
use crate::{Error, Move, Player, Position};

/// What each move gets in the first round, so that one hard move cannot keep the easy ones from their answers.
const FIRST_ROUND: u64 = 1 << 12;

impl Solver {
    /// The value of a position for the player to move. If a limit comes first, the bounds proven so far.
    pub fn solve(&mut self, position: &Position) -> Result<Solution, Error> {
        self.solve_for(position, position.next_player())
    }

    /// The value of a position for any player, whoever is to move.
    ///
    /// ```
    /// # use nmoku::{Controls, Outcome, Position, Solver};
    /// let position = Position::parse(&"3x3,k=2,players=3".parse()?, "2,2")?;
    /// let first = position.rules().player_at(0);
    /// let solution = Solver::new(position.rules(), Controls::new()).solve_for(&position, first)?;
    /// assert_eq!((solution.value().outcome(), solution.value().plies()), (Outcome::Win, Some(3)));
    /// # Ok::<(), nmoku::Error>(())
    /// ```
    pub fn solve_for(&mut self, position: &Position, hero: Player) -> Result<Solution, Error> {
        position.check_game(&self.rules)?;
        self.rules.player(hero.number())?;
        let mut budget = Budget::start(&self.controls);
        let bounds = self.saved_bounds(position, hero, self.goal, &mut budget)?;
        let overtime = budget.overtime();
        Ok(Solution {
            value: Value::new(position, hero, bounds),
            moves: Vec::new(),
            line: if self.gives_lines { self.line(position, hero, bounds, &overtime) } else { Vec::new() },
            lines: Vec::new(),
            nodes: budget.nodes() + overtime.nodes(),
            elapsed: budget.elapsed(),
        })
    }

    /// The value of every legal move, within one set of limits for all of them.
    pub fn analyze(&mut self, position: &Position) -> Result<Solution, Error> {
        self.analyze_among(position, &position.legal_moves().collect::<Vec<_>>())
    }

    /// The values of these moves alone. It is an error if one is illegal, or a game that goes on is given none.
    pub fn analyze_among(&mut self, position: &Position, moves: &[Move]) -> Result<Solution, Error> {
        position.check_game(&self.rules)?;
        let moves = position.check_choice(moves)?;
        if position.is_over() {
            return self.solve(position);
        }
        let (mut budget, hero) = (Budget::start(&self.controls), position.next_player());
        let sets = SymmetricMoves::new(position, &moves);
        let solved = sets.representatives();
        let bounds = self.solve_moves(position, &solved, &mut budget)?;
        let place = |action| solved.partition_point(|&other| other < sets.representative(action));

        let (overtime, mut lines) = (budget.overtime(), Vec::new());
        if self.gives_lines {
            let position = &mut position.clone();
            let follow = |(&action, &bounds)| self.line_after(position, action, bounds, &overtime);
            let found: Vec<_> = solved.iter().zip(&bounds).map(follow).collect();
            lines = moves.iter().map(|&action| sets.line_from(action, &found[place(action)])).collect();
        }
        let whole = best_of(position, moves.len(), bounds.iter().copied());
        let best = (0..lines.len()).rev().max_by_key(|&at| bounds[place(moves[at])].low);
        let best = best.filter(|_| super::line::has_line(position, whole));
        Ok(Solution {
            value: Value::new(position, hero, whole),
            moves: moves.iter().map(|&it| (it, Value::new(position, hero, bounds[place(it)]))).collect(),
            line: best.map_or(Vec::new(), |at| lines[at].clone()),
            lines,
            nodes: budget.nodes() + overtime.nodes(),
            elapsed: budget.elapsed(),
        })
    }

    /// Every move that forces a win within so many moves, itself included, or `None` if a limit comes first.
    ///
    /// It proves nothing of longer wins, so it is far quicker than [`Solver::analyze`].
    ///
    /// ```
    /// # use nmoku::{Controls, Position, Solver};
    /// let position = Position::parse(&"connect4".parse()?, "4455")?;
    /// let wins = Solver::new(position.rules(), Controls::new()).wins_within(&position, 3)?;
    /// assert_eq!(wins.map(|moves| moves.len()), Some(2));
    /// # Ok::<(), nmoku::Error>(())
    /// ```
    pub fn wins_within(&mut self, position: &Position, plies: usize) -> Result<Option<Vec<Move>>, Error> {
        position.check_game(&self.rules)?;
        let (budget, hero, child) =
            (Budget::start(&self.controls), position.next_player(), &mut position.clone());
        let score = |plies| position.rules().score_of_win(position.stone_count(), plies);
        let Some(target) = (1..=plies.min(position.empty_count())).rev().find_map(score) else {
            return Ok(Some(Vec::new()));
        };
        let mut wins = Vec::new();
        for action in position.legal_moves() {
            match self
                .after(child, action, |solver, child| solver.probe(child, hero, target, &budget))
                .settles(target)
            {
                Some(score) => wins.extend((score >= target).then_some(action)),
                None => return Ok(None),
            }
        }
        Ok(Some(wins))
    }

    /// The moves share one table, so each gains from the others' work. Under a limit they also take turns.
    fn solve_moves(
        &mut self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Vec<Bounds>, Error> {
        let (hero, goal, child) = (position.next_player(), self.goal, &mut position.clone());
        let is_limited = self.controls.is_limited();
        let no_search = Budget::start(&self.controls.clone().nodes(0));
        let look_up =
            |&action| self.after(child, action, |solver, it| solver.bounds(it, hero, goal, &no_search));
        let mut bounds: Vec<_> = moves.iter().map(look_up).collect();
        let mut turn = Some(FIRST_ROUND);
        loop {
            for (&action, known) in moves.iter().zip(&mut bounds).filter(|(_, known)| !goal.is_met(**known)) {
                child.play(action)?;
                let step = if Goal::Outcome.is_met(*known) || !is_limited { goal } else { Goal::Outcome };
                *known = known.meet(match turn {
                    Some(nodes) => {
                        budget.share(1.0, Some(nodes), |part| self.bounds(child, hero, step, part))
                    }
                    None => self.saved_bounds(child, hero, goal, budget)?,
                });
                child.undo();
            }
            if turn.is_none() || bounds.iter().all(|&known| goal.is_met(known)) {
                return Ok(bounds);
            }
            // The last round is the one that saves.
            let takes_turns = is_limited && !self.has_checkpoint() && !budget.is_out();
            turn = turn.filter(|_| takes_turns).map(|nodes| nodes.saturating_mul(4));
        }
    }
}

/// What the bounds of so many of a position's moves prove of the position. A move left out may be any better.
pub(crate) fn best_of(position: &Position, count: usize, bounds: impl Iterator<Item = Bounds>) -> Bounds {
    let is_whole = position.legal_moves().nth(count).is_none();
    let others = (!is_whole).then(|| Bounds::initial(position, position.next_player()));
    bounds.chain(others).fold(Bounds::exactly(i32::MIN), Bounds::max)
}
