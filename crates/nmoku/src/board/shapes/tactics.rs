//! What Renju and Caro ask of the shapes: forbidden points, and every way to stop a threat.

use super::grid::{Point, ShapeBoard};
use super::patterns::shape;
use crate::game::renju::{DIRECTIONS, REACH, foul_at};

impl Point {
    /// Whether the first player's shapes here could add up to a foul. Most points need no closer look.
    #[inline]
    pub fn may_be_foul(&self) -> bool {
        // Open threes count in the low byte, and fours above it. An open four may be two fours in one line.
        const WEIGHTS: [u16; 16] = {
            let mut weights = [0; 16];
            (weights[shape::OPEN_THREE as usize], weights[shape::OPEN_THREE as usize + 1]) = (1, 1);
            weights[shape::FOUR as usize] = 1 << 8;
            (weights[shape::OPEN_FOUR as usize], weights[shape::OVERLINE as usize]) = (2 << 8, 2 << 8);
            weights
        };
        let weight = || (0..4).map(|direction| WEIGHTS[usize::from(self.shape(0, direction))]).sum::<u16>();
        self.has_open_three_or_more(0) && weight() & 0xfefe != 0
    }
}

impl ShapeBoard {
    /// Whether Renju forbids an empty square to the first player.
    #[inline]
    pub fn is_foul(&self, square: usize) -> bool {
        let stone = |column, row| {
            let point = &self.points[self.square_at(column, row)];
            (!point.is_empty()).then_some(point.owner.into())
        };
        let point = &self.points[square];
        point.may_be_foul() && foul_at(self.size, (point.column.into(), point.row.into()), stone).is_some()
    }

    #[inline(always)]
    pub fn offset(&self, from: usize, to: usize) -> (isize, isize) {
        let (from, to) = (&self.points[from], &self.points[to]);
        (isize::from(to.column) - isize::from(from.column), isize::from(to.row) - isize::from(from.row))
    }

    /// The empty squares at which one stone leaves a player less than this rank at every target.
    pub fn defences<'a>(
        &'a self,
        player: usize,
        rank: usize,
        targets: &'a [usize],
    ) -> impl Iterator<Item = usize> + 'a {
        let spoils = move |square: usize, target: usize| {
            let (across, up) = self.offset(target, square);
            let steps = if up == 0 { across } else { up };
            let direction =
                DIRECTIONS.iter().position(|unit| (unit.0 * steps, unit.1 * steps) == (across, up));
            square == target
                || steps.abs() <= REACH
                    && direction.is_some_and(|direction| {
                        self.rank_after_block(target, player, direction, steps) < rank
                    })
        };
        let along = |step: isize| (1..=REACH).flat_map(move |steps| [steps * step, -steps * step]);
        let offsets = [0].into_iter().chain(self.steps.into_iter().flat_map(along));
        let near_first = offsets.map(|offset| targets[0].wrapping_add_signed(offset));
        near_first.filter(move |&square| {
            self.points[square].is_empty() && targets.iter().all(|&target| spoils(square, target))
        })
    }
}
