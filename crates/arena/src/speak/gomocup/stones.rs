//! A board as Gomocup gives it: ours and theirs, in no order and with any counts.

use nmoku::{Move, Player, Position, Rules};

use crate::gomocup::place_of;

/// How near to a stone a filler could affect a line through it.
const REACH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Own,
    Opponent,
}

impl Owner {
    fn other(self) -> Self {
        if self == Self::Own { Self::Opponent } else { Self::Own }
    }
}

#[derive(Clone)]
pub(super) struct Stones {
    cells: Vec<Option<Owner>>,
    count: usize,
    /// Whose stone came first.
    first: Owner,
    next: Owner,
}

impl Stones {
    pub fn new(rules: &Rules) -> Self {
        Self { cells: vec![None; rules.cell_count()], count: 0, first: Owner::Own, next: Owner::Own }
    }

    /// Places a stone, unless the cell has one.
    pub fn place(&mut self, action: Move, owner: Owner) -> bool {
        if self.cells[action.index()].is_some() {
            return false;
        }
        self.count += 1;
        if self.count == 1 {
            self.first = owner;
        }
        (self.cells[action.index()], self.next) = (Some(owner), owner.other());
        true
    }

    /// Removes a stone, if the cell has one.
    pub fn remove(&mut self, action: Move) -> bool {
        self.cells[action.index()]
            .take()
            .map(|owner| (self.count, self.next) = (self.count - 1, owner))
            .is_some()
    }

    pub fn with_us_to_move(self) -> Self {
        Self { next: Owner::Own, ..self }
    }

    /// Exchanges ours and theirs, unless the side to move is already this owner's.
    pub fn give_turn(&mut self, owner: Owner) {
        if self.next != owner {
            let all = self.cells.iter_mut().flatten().chain([&mut self.first, &mut self.next]);
            all.for_each(|each| *each = each.other());
        }
    }

    /// The points of both sides in turns, from the side that began.
    pub fn in_turns(&self, rules: &Rules) -> Vec<[usize; 2]> {
        let of = |owner| (0..self.cells.len()).filter(move |&index| self.cells[index] == Some(owner));
        let mut hands = [of(self.first), of(self.first.other())];
        (0..self.count)
            .filter_map(|ply| hands[ply % 2].next())
            .map(|index| place_of(rules, Move::new(index)))
            .collect()
    }

    /// The position with us to move.
    ///
    /// Managers may set up counts that turns cannot give. Idle stones, far from all others, make up the difference.
    pub fn position(&self, rules: &Rules) -> Result<Position, String> {
        let count = |owner| self.cells.iter().filter(|&&stone| stone == Some(owner)).count();
        let (own, opposing) = (count(Owner::Own), count(Owner::Opponent));
        let first = match opposing.checked_sub(own) {
            Some(0) => Owner::Own,
            Some(1) => Owner::Opponent,
            // Renju's colours have different rules, so its stones come in the order of play.
            _ if rules.is_renju() => self.first,
            Some(_) => Owner::Opponent,
            None => Owner::Own,
        };
        let due = own + usize::from(first == Owner::Opponent);
        let mut stones = self.clone();
        let lacking = if opposing > due { Owner::Own } else { Owner::Opponent };
        if !stones.add_idle(rules, lacking, opposing.abs_diff(due)) {
            return Err(format!("{own} stones of ours against {opposing} cannot arise"));
        }
        let player = |owner| Player::new(if owner == first { 1 } else { 2 });
        let players: Vec<_> = stones.cells.iter().map(|stone| stone.and_then(player)).collect();
        Position::from_stones(rules, &players).map_err(|error| error.to_string())
    }

    fn add_idle(&mut self, rules: &Rules, owner: Owner, count: usize) -> bool {
        let (width, height) = (rules.size()[0], rules.size()[1]);
        let around = |at: usize, side: usize| at.saturating_sub(REACH)..(at + REACH + 1).min(side);
        let is_idle = |&(x, y): &(usize, usize)| {
            around(y, height)
                .all(|row| around(x, width).all(|column| self.cells[row * width + column].is_none()))
        };
        // On this lattice no line holds more than two fillers.
        let lattice = (0..height).step_by(3).flat_map(|y| (0..width).step_by(3).map(move |x| (x, y)));
        let places: Vec<_> = lattice.filter(is_idle).take(count).collect();
        places.iter().for_each(|(x, y)| self.cells[y * width + x] = Some(owner));
        places.len() == count
    }
}
