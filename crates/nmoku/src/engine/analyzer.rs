//! How an analysis shares its time between estimates, proofs and lines.

use std::collections::BTreeMap;

use super::level::Skill;
use super::proof::Proofs;
use super::ranking::{Ranking, Scope};
use super::{Analysis, Engine, Estimate, Level, MoveAnalysis};
use crate::game::SymmetricMoves;
use crate::search::{Bounds, Budget, Goal};
use crate::solve::analysis::best_of;
use crate::solve::line::has_line;
use crate::{Error, Move, Position, Value};

/// An analysis under way. Only one move of each symmetric set is searched.
struct Findings<'a> {
    position: &'a Position,
    wanted: &'a [Move],
    sets: SymmetricMoves<'a>,
    proven: Vec<(Move, Bounds)>,
    ranking: Ranking,
    /// The solver's lines, each with the bounds that it was found under and whether it ends the game.
    lines: BTreeMap<Move, (Bounds, Vec<Move>, bool)>,
}

impl Findings<'_> {
    fn bounds(&self, action: Move) -> Bounds {
        let searched = self.sets.representative(action);
        self.proven[self.proven.partition_point(|entry| entry.0 < searched)].1
    }

    fn moves(&self) -> Vec<MoveAnalysis> {
        let position = self.position;
        let mut opinions = vec![self.ranking.rest; position.rules().move_count()];
        for &(action, opinion) in &self.ranking.moves {
            opinions[action.index()] = opinion;
        }
        let describe = |&action: &Move| {
            let value = Value::new(position, position.next_player(), self.bounds(action));
            let opinion = opinions[self.sets.representative(action).index()];
            MoveAnalysis { action, value, estimate: Estimate::unless_proven(value, opinion) }
        };
        self.wanted.iter().map(describe).collect()
    }

    /// Puts the better move first, and of two equals the one that the search would play.
    fn order(&self, a: &MoveAnalysis, b: &MoveAnalysis) -> std::cmp::Ordering {
        let is_favourite = |entry: &MoveAnalysis| entry.action == self.ranking.best().0;
        b.compare(a).then(is_favourite(b).cmp(&is_favourite(a)))
    }

    /// The search's lines are guesses, so they never stand beside an exact score.
    fn line(&self, action: Move) -> Option<Vec<Move>> {
        let (searched, bounds) = (self.sets.representative(action), self.bounds(action));
        let is_exact = Goal::Score.is_met(bounds) && has_line(self.position, bounds);
        let line = match self.lines.get(&searched) {
            Some((then, line, is_whole)) if if is_exact { *then == bounds } else { *is_whole } => line,
            _ => self.ranking.lines.iter().find(|line| line[0] == searched && !is_exact)?,
        };
        Some(self.sets.line_from(action, line))
    }

    fn analysis(&self, clock: &Budget) -> Analysis {
        let (position, moves) = (self.position, self.moves());
        let whole = best_of(position, moves.len(), self.proven.iter().map(|entry| entry.1));
        let mut has_line = vec![false; position.rules().move_count()];
        for action in self.ranking.lines.iter().map(|line| line[0]).chain(self.lines.keys().copied()) {
            has_line[action.index()] = true;
        }
        let lines = self.wanted.iter().filter(|&&action| has_line[self.sets.representative(action).index()]);
        Analysis {
            value: Value::new(position, position.next_player(), whole),
            best: moves.iter().copied().min_by(|a, b| self.order(a, b)),
            moves,
            lines: lines.filter_map(|&action| Some((action, self.line(action)?))).collect(),
            nodes: clock.nodes(),
            elapsed: clock.elapsed(),
        }
    }
}

impl Engine {
    /// How many of an analysis's best moves have their proven lines followed to the end of the game. 1 by default.
    ///
    /// A proof that comes at the last moment is followed after the time limit, for at most half as long again.
    pub fn set_lines(&mut self, count: usize) {
        self.line_count = count;
    }

    /// Analyses every legal move until all have exact scores, or a limit comes.
    ///
    /// Like a solve it has no limit by default, so set a time or a cancel handle for large games.
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, Error> {
        self.analyze_with(position, |_| ())
    }

    /// Like [`Engine::analyze`], and shows `update` what is known each time the search deepens.
    pub fn analyze_with(
        &mut self,
        position: &Position,
        update: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        self.analyze_among(position, &position.legal_moves().collect::<Vec<_>>(), update)
    }

    /// Like [`Engine::analyze_with`], for these moves alone.
    ///
    /// It is an error if one is illegal, or a game that goes on is given none.
    pub fn analyze_among(
        &mut self,
        position: &Position,
        moves: &[Move],
        mut update: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        position.check_game(self.rules())?;
        let (moves, clock) = (position.check_choice(moves)?, self.start_clock(None));
        Ok(self.deepen(position, &moves, None, &clock, &mut update))
    }

    /// Like [`Engine::best_move`], with only these moves to choose from.
    pub fn best_move_among(
        &mut self,
        position: &Position,
        moves: &[Move],
        level: Level,
    ) -> Result<Move, Error> {
        self.check_playing(position)?;
        let (moves, usual) =
            (position.check_choice(moves)?, (level == Level::MAX).then_some(Self::MOVE_TIME));
        let clock = self.start_clock(usual);
        let best = if moves.len() == 1 {
            None
        } else if level == Level::MAX {
            self.deepen(position, &moves, None, &clock, &mut |_| ()).best.map(|best| best.action)
        } else {
            let request = self.request(position, Scope::BestOf(&moves), level);
            Some(self.rank(request, &clock, 1.0, Skill::of(level).nodes).best().0)
        };
        Ok(best.filter(|best| moves.contains(best)).unwrap_or(moves[0]))
    }

    /// The value and the line of a move that the engine has just chosen, as an analysis of that move alone.
    ///
    /// It reads what the choice left in the engine's tables, and takes a small share of the limits.
    ///
    /// ```
    /// # use nmoku::{Controls, Position, engine::{Engine, Level}};
    /// let position = Position::parse(&"connect4".parse()?, "4455")?;
    /// let mut engine = Engine::new(position.rules(), Controls::new().nodes(100_000));
    /// let action = engine.best_move(&position, Level::MAX)?;
    /// assert_eq!(engine.explain(&position, action)?.line(action).len(), 3);
    /// # Ok::<(), nmoku::Error>(())
    /// ```
    pub fn explain(&mut self, position: &Position, action: Move) -> Result<Analysis, Error> {
        const MOST_NODES: u64 = 50_000;
        self.check_playing(position)?;
        let (moves, clock) = (position.check_choice(&[action])?, self.start_clock(Some(Self::MOVE_TIME)));
        let mut controls = clock.controls().clone();
        controls.time = controls.time.map(|time| time / 32);
        controls.nodes = Some(controls.nodes.map_or(MOST_NODES, |nodes| nodes.min(MOST_NODES)));
        let choice =
            self.choice.as_ref().filter(|(then, ranking)| then == position && ranking.best().0 == action);
        let ranking = choice.map(|(_, ranking)| Ranking { is_settled: true, ..ranking.clone() });
        Ok(self.deepen(position, &moves, ranking, &Budget::start(&controls), &mut |_| ()))
    }

    /// Starts from a ranking of the wanted moves, if there is one already.
    fn deepen(
        &mut self,
        position: &Position,
        wanted: &[Move],
        ranking: Option<Ranking>,
        clock: &Budget,
        update: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        /// Past this much work a round only proves: estimates have little more to gain.
        const MOST_ESTIMATING: u64 = 1 << 26;
        let known = Bounds::initial(position, position.next_player());
        if position.is_over() {
            let (value, elapsed) = (Value::new(position, position.next_player(), known), clock.elapsed());
            return Analysis {
                value,
                moves: Vec::new(),
                best: None,
                lines: BTreeMap::new(),
                nodes: 0,
                elapsed,
            };
        }
        let sets = SymmetricMoves::new(position, wanted);
        let searched = sets.representatives();
        let is_every_move = position.legal_moves().nth(searched.len()).is_none();
        let scope = if is_every_move { Scope::All } else { Scope::AllOf(&searched) };
        let (request, mut work) = (self.request(position, scope, Level::MAX), 1u64 << 13);
        let ranking = ranking.unwrap_or_else(|| self.rank(request, clock, 0.5, Some(work)));
        let proven =
            searched.iter().map(|&action| (action, by_books(position, action, known, clock))).collect();
        let mut found = Findings { position, wanted, sets, proven, ranking, lines: BTreeMap::new() };
        // The estimates get most of the time, unless the proofs may finish.
        let is_within_reach = Proofs::is_within_reach(position, clock);
        loop {
            let is_time_to_prove = is_within_reach || found.ranking.is_settled || work > MOST_ESTIMATING;
            let proving = if is_time_to_prove { work.saturating_mul(8) } else { (work / 16).max(1 << 12) };
            for goal in [Goal::Outcome, Goal::Score] {
                self.prove_moves(position, &mut found.proven, &found.ranking, goal, proving, clock);
            }
            if clock.is_out() || found.proven.iter().all(|entry| Goal::Score.is_met(entry.1)) {
                self.follow_proofs(&mut found, &clock.overtime());
                return found.analysis(clock);
            }
            clock.share(0.5, Some(proving), |budget| self.follow_proofs(&mut found, budget));
            update(&found.analysis(clock));
            work = work.saturating_mul(3);
            let is_open = found.proven.iter().any(|entry| !Goal::Outcome.is_met(entry.1));
            if is_open && !found.ranking.is_settled && work <= MOST_ESTIMATING {
                let share = if is_within_reach { 0.1 } else { 0.8 };
                let before = clock.nodes();
                let deeper = self.rank(request, clock, share, Some(work));
                // A search that the clock cut short may know less than the round before.
                if deeper.is_settled || clock.nodes() - before >= work / 3 {
                    found.ranking = deeper;
                }
            }
        }
    }

    /// Finds the solver's line for each of the best moves that is proven and lacks one.
    fn follow_proofs(&mut self, found: &mut Findings<'_>, budget: &Budget) {
        if !found.proven.iter().any(|entry| has_line(found.position, entry.1)) {
            return;
        }
        let (mut moves, position) = (found.moves(), &mut found.position.clone());
        moves.sort_by(|a, b| found.order(a, b));
        for entry in moves.iter().take(self.line_count) {
            let (action, bounds) = (found.sets.representative(entry.action), entry.value.bounds);
            let is_current = |(then, _, is_whole): &(Bounds, _, bool)| {
                *is_whole && (*then == bounds || !Goal::Score.is_met(bounds))
            };
            if has_line(position, bounds) && !found.lines.get(&action).is_some_and(is_current) {
                let line = self.proofs.solver(position).line_after(position, action, bounds, budget);
                let is_whole = ends_game(position, &line);
                found.lines.insert(action, (bounds, line, is_whole));
            }
        }
    }

    /// Shares about `work` nodes among the moves that are one step short of a goal, the likeliest first.
    fn prove_moves(
        &mut self,
        position: &Position,
        moves: &mut [(Move, Bounds)],
        ranking: &Ranking,
        goal: Goal,
        work: u64,
        clock: &Budget,
    ) {
        const LEAST_WORK: u64 = 256;
        let is_due = |bounds| !goal.is_met(bounds) && (goal == Goal::Outcome || Goal::Outcome.is_met(bounds));
        let mut places = vec![usize::MAX; position.rules().move_count()];
        for (place, (action, _)) in ranking.moves.iter().enumerate() {
            places[action.index()] = place;
        }
        let (mut due, unranked): (Vec<_>, Vec<_>) = moves
            .iter_mut()
            .filter(|entry| is_due(entry.1))
            .partition(|entry| places[entry.0.index()] < usize::MAX);
        due.sort_by_key(|entry| places[entry.0.index()]);
        due.extend(unranked);
        let each = (work / due.len().max(1) as u64).max(LEAST_WORK);
        let (mut position, before) = (position.clone(), clock.nodes());
        for (action, bounds) in due {
            if clock.is_out() || clock.nodes() - before >= work {
                break;
            }
            let found = clock
                .share(1.0, Some(each), |budget| self.proofs.after(&mut position, *action, goal, budget));
            *bounds = bounds.meet(found);
        }
    }
}

/// Whether a line of legal moves goes on to the end of the game.
pub(super) fn ends_game(position: &mut Position, line: &[Move]) -> bool {
    let played = line.iter().take_while(|&&action| position.play(action).is_ok()).count();
    let is_over = position.is_over();
    (0..played).for_each(|_| _ = position.undo());
    is_over
}

/// A move's bounds, narrowed by the books that were given, so that no limit comes before what they say.
fn by_books(position: &Position, action: Move, known: Bounds, clock: &Budget) -> Bounds {
    let books = clock.controls().books.iter().filter(|book| book.rules() == position.rules());
    books.fold(known, |known, book| {
        let mut after = position.clone();
        let is_open = after.play(action).is_ok() && !after.is_over();
        if is_open { known.with_book(book, &after, position.next_player()) } else { known }
    })
}
