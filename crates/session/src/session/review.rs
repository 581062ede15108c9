//! The review of a line, and trying one of its moves again.

use nmoku::table::{Seat, Table};
use nmoku::{Error, Position};

use super::{Exercise, ReviewProgress, Session};
use crate::review::{Findings, Verdict};
use crate::tree::NodeId;

impl Session {
    /// Asks for a review of the line on the screen, unless it has one or has no moves.
    pub fn start_review(&mut self) {
        let (end, total) = (self.line_end, self.tree.ply(self.line_end));
        if total > 0 && self.review.is_none_or(|review| review.end != end) {
            let is_judged = |&id: &NodeId| self.tree.node(id).is_some_and(|node| node.verdict.is_some());
            let done = if self.line().iter().all(is_judged) { total } else { 0 };
            self.review = Some(ReviewProgress { end, total, done, turning_point: None });
        }
    }

    /// The last review that was asked for.
    pub fn review(&self) -> Option<ReviewProgress> {
        self.review
    }

    /// Notes what the engine has found, of the line under review or of an attempt.
    pub fn learn(&mut self, findings: &Findings) {
        let end = findings.line.iter().try_fold(NodeId::START, |id, &action| self.tree.child(id, action));
        let Some(end) = end else { return };
        let (path, opening) = (self.tree.path(end), &self.main_line[..self.table.opening_plies()]);
        for (&id, &verdict) in path.iter().rev().zip(findings.verdicts.iter().rev()) {
            self.tree.judge(id, if opening.contains(&id) { verdict.excused() } else { verdict });
        }
        let is_played =
            |number: &usize| path.get(number.wrapping_sub(1)).is_some_and(|id| !opening.contains(id));
        if let Some(review) = self.review.as_mut().filter(|review| review.end == end)
            && findings.verdicts.len() >= review.done
        {
            review.done = findings.verdicts.len().min(review.total);
            review.turning_point = findings.turning_point.filter(is_played);
        }
    }

    /// The verdict on the last move on the board.
    pub fn verdict(&self) -> Option<Verdict> {
        self.tree.node(self.cursor)?.verdict
    }

    /// Shows the next mistake of the line on the screen, going round to its first.
    pub fn next_mistake(&mut self) {
        let mut line = self.line();
        line.rotate_left(self.ply());
        let is_mistake =
            |&id: &NodeId| self.tree.node(id).and_then(|node| node.verdict).is_some_and(|it| it.is_mistake);
        self.go_to(line.into_iter().find(is_mistake).unwrap_or(self.cursor));
    }

    /// Goes to before a move, so that another can be tried in a variation.
    pub fn retry(&mut self, mistake: NodeId) {
        if let Some(before) = self.tree.node(mistake).map(|node| node.parent) {
            if self.is_main(mistake) {
                self.line_end = self.main_end();
            }
            self.go_to(mistake);
            self.move_cursor(before);
            self.retried = Some(mistake);
        }
    }

    /// The move that is being tried again. The exercise lasts through any moves that follow the attempt.
    pub fn exercise(&self) -> Option<Exercise<'_>> {
        let mistake = self.tree.node(self.retried?)?;
        let attempt = self.tree.path(self.cursor).get(mistake.ply - 1).and_then(|&id| self.tree.node(id));
        Some(Exercise { mistake, attempt })
    }

    /// The position after an attempt that has no verdict yet. A review of its last move gives one.
    pub fn unjudged_attempt(&self) -> Option<Position> {
        let attempt = self.exercise()?.attempt.filter(|attempt| attempt.verdict.is_none())?;
        Some(self.position_at(self.tree.child(attempt.parent, attempt.action)?))
    }

    /// Ends the exercise by playing the review's best move, in a variation.
    pub fn reveal_answer(&mut self) -> Result<(), Error> {
        let Some(mistake) = self.exercise().map(|exercise| exercise.mistake) else { return Ok(()) };
        let Some(best) = mistake.verdict.map(|verdict| verdict.best) else { return Ok(()) };
        self.go_to(mistake.parent);
        self.explore(best)
    }

    /// A table for the position on the screen, at which the computers can answer an attempt.
    ///
    /// The user takes the seat of the player whose move is being tried again.
    pub fn exercise_table(&self) -> Option<Table> {
        let mut seats = self.table.seats().to_vec();
        seats[self.tree.node(self.retried?)?.player.index()] = Seat::Human;
        let mut table = Table::new(self.position.clone(), seats).ok()?;
        table.set_seed(self.table.move_seed());
        Some(table)
    }

    /// Takes back the user's last move in the exercise, and all moves since. It returns false at its start.
    pub fn take_back_attempt(&mut self) -> bool {
        let (Some(mut table), Some(exercise)) = (self.exercise_table(), self.exercise()) else {
            return false;
        };
        if exercise.attempt.is_none() {
            return false;
        }
        // The exercise may begin in the middle of a turn.
        let ply = (self.ply() - table.undo()).max(exercise.mistake.ply - 1);
        let retried = self.retried;
        self.go_to_ply(ply);
        self.retried = retried;
        true
    }

    /// Replays the line on the screen up to the user's next turn in the exercise. It returns false at its end.
    pub fn replay_attempt(&mut self) -> bool {
        let Some(table) = self.exercise_table() else { return false };
        let ahead = self.line().split_off(self.ply());
        let is_users = |&id: &NodeId| {
            self.tree.node(id).is_some_and(|node| table.seats()[node.player.index()].is_human())
        };
        let count = ahead.iter().skip(1).position(is_users).map_or(ahead.len(), |replies| replies + 1);
        ahead[..count].last().map(|&id| self.move_cursor(id)).is_some()
    }
}
