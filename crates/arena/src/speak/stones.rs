//! A board as Gomocup gives it: ours and theirs, in no order and with any counts.

use nmoku::{Move, Player, Position, Rules};

/// How near to a stone a filler could affect a line through it.
const REACH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Own,
    Opponent,
}

#[derive(Clone)]
pub(super) struct Stones(Vec<Option<Owner>>);

impl Stones {
    pub fn new(rules: &Rules) -> Self {
        Self(vec![None; rules.cell_count()])
    }

    /// Places a stone, unless the cell has one.
    pub fn place(&mut self, action: Move, owner: Owner) -> bool {
        let is_free = self.0[action.index()].is_none();
        self.0[action.index()].get_or_insert(owner);
        is_free
    }

    /// Removes a stone, if the cell has one.
    pub fn remove(&mut self, action: Move) -> bool {
        self.0[action.index()].take().is_some()
    }

    /// The position with us to move.
    ///
    /// Managers may set up counts that turns cannot give. Idle stones, far from all others, make up the difference.
    pub fn position(&self, rules: &Rules) -> Result<Position, String> {
        let count = |owner| self.0.iter().filter(|&&stone| stone == Some(owner)).count();
        let (own, opposing) = (count(Owner::Own), count(Owner::Opponent));
        let mut stones = self.clone();
        let is_balanced = match opposing.checked_sub(own) {
            Some(lead) => stones.add_idle(rules, Owner::Own, lead.saturating_sub(1)),
            None => stones.add_idle(rules, Owner::Opponent, own - opposing),
        };
        if !is_balanced {
            return Err(format!("{own} stones of ours against {opposing} cannot arise"));
        }
        let first = if opposing > own { Owner::Opponent } else { Owner::Own };
        let player = |owner| Player::new(if owner == first { 1 } else { 2 });
        let players: Vec<_> = stones.0.iter().map(|stone| stone.and_then(player)).collect();
        Position::from_stones(rules, &players).map_err(|error| error.to_string())
    }

    fn add_idle(&mut self, rules: &Rules, owner: Owner, count: usize) -> bool {
        let (width, height) = (rules.size()[0], rules.size()[1]);
        let around = |at: usize, side: usize| at.saturating_sub(REACH)..(at + REACH + 1).min(side);
        let is_idle = |&(x, y): &(usize, usize)| {
            around(y, height).all(|row| around(x, width).all(|column| self.0[row * width + column].is_none()))
        };
        // On this lattice no line holds more than two fillers.
        let lattice = (0..height).step_by(3).flat_map(|y| (0..width).step_by(3).map(move |x| (x, y)));
        let places: Vec<_> = lattice.filter(is_idle).take(count).collect();
        places.iter().for_each(|(x, y)| self.0[y * width + x] = Some(owner));
        places.len() == count
    }
}
