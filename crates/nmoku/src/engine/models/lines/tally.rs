//! A board for any rules and any number of players, which counts the stones in each line of a scene.

use super::scene::{NOWHERE, Scene, Standing};
use crate::Move;
use crate::engine::models::{Spot, stone_key};

/// One player's started lines through one spot, in four counters of 16 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::engine) struct Prospects(u64);

impl Prospects {
    fn of_line(missing: u16, k: usize) -> u64 {
        match missing {
            0 => 0,
            1..=3 => 1 << (16 * (missing - 1)),
            _ => ((k - usize::from(missing)).min(15) as u64) << 48,
        }
    }

    /// How many lines lack one stone, or two, or three.
    #[inline(always)]
    pub fn lacking(self, stones: usize) -> usize {
        usize::from((self.0 >> (16 * (stones - 1))) as u16)
    }

    /// The stones in lines that lack more.
    #[inline(always)]
    pub fn distant(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.0 == 0
    }
}

/// What a move needs to be taken back: where it was among the open spots, and the lengths of the lists.
#[derive(Clone, Copy)]
struct Step {
    spot: Spot,
    place: usize,
    changes: usize,
    threats: usize,
    pairs: usize,
}

#[derive(Clone)]
pub(in crate::engine) struct Tally<'a> {
    pub(super) scene: &'a Scene,
    pub(super) standings: Vec<Standing>,
    /// For each player, for each spot.
    prospects: Vec<Prospects>,
    pub(super) is_filled: Vec<bool>,
    /// The playable spots, and where each spot is among them.
    open: Vec<Spot>,
    places: Vec<Spot>,
    /// Lines that have come to lack one stone, with its spot, and lines that have come to lack two.
    threats: Vec<(u16, Spot)>,
    pub(super) pairs: Vec<u16>,
    changes: Vec<(u16, Standing)>,
    steps: Vec<Step>,
    mover: usize,
    pub(super) key: u64,
}

impl<'a> Tally<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let spots = scene.cells.len();
        let mut tally = Self {
            scene,
            standings: scene.standings.clone(),
            prospects: vec![Prospects(0); spots * scene.rules.player_count()],
            is_filled: vec![false; spots],
            open: scene.open.clone(),
            places: vec![NOWHERE; spots],
            threats: Vec::new(),
            pairs: Vec::new(),
            changes: Vec::new(),
            steps: Vec::new(),
            mover: scene.stones % scene.rules.player_count(),
            key: scene.key,
        };
        (0..).zip(&scene.open).for_each(|(place, &spot)| tally.places[usize::from(spot)] = place);
        for (line, &standing) in (0..).zip(&scene.standings) {
            tally.recount(line, Standing { able: 0, missing: 0 }, standing);
            tally.list(line, standing);
        }
        tally
    }

    pub fn players(&self) -> usize {
        self.scene.rules.player_count()
    }

    pub fn k(&self) -> usize {
        self.scene.rules.k()
    }

    #[inline(always)]
    pub fn player(&self) -> usize {
        self.mover
    }

    pub fn stone_count(&self) -> usize {
        self.scene.stones + self.steps.len()
    }

    pub fn move_at(&self, spot: Spot) -> Move {
        self.scene.rules.move_at(self.scene.cells[usize::from(spot)])
    }

    #[inline(always)]
    pub fn open(&self) -> &[Spot] {
        &self.open
    }

    #[inline(always)]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.places.get(usize::from(spot)).is_some_and(|&place| place != NOWHERE)
    }

    #[inline(always)]
    pub fn above(&self, spot: Spot) -> Spot {
        self.scene.sites[usize::from(spot)].above
    }

    pub fn traffic(&self, spot: Spot) -> usize {
        self.scene.sites[usize::from(spot)].traffic
    }

    /// There are none at `NOWHERE`.
    #[inline(always)]
    pub fn prospects(&self, spot: Spot, player: usize) -> Prospects {
        if spot == NOWHERE {
            Prospects(0)
        } else {
            self.prospects[player * self.places.len() + usize::from(spot)]
        }
    }

    #[inline(always)]
    pub fn wins_at(&self, spot: Spot, player: usize) -> bool {
        self.prospects(spot, player).lacking(1) > 0
    }

    /// The spots, playable or not, where a player would complete a line. One may come more than once.
    #[inline(always)]
    pub fn threats(&self, player: usize) -> impl Iterator<Item = Spot> + '_ {
        let alive = Standing { able: 1 << player, missing: 1 };
        self.threats
            .iter()
            .filter(move |(line, _)| self.standings[usize::from(*line)] == alive)
            .map(|&(_, spot)| spot)
    }

    /// Those of the threats that can be played now.
    #[inline(always)]
    pub fn winning_spots(&self, player: usize) -> impl Iterator<Item = Spot> + '_ {
        self.threats(player).filter(|&spot| self.is_open(spot))
    }

    /// Moves a line's share of the prospects from one standing to another. A started line has one owner.
    #[inline(always)]
    fn recount(&mut self, line: u16, from: Standing, to: Standing) {
        let k = self.scene.rules.k();
        let share = |standing: Standing| {
            let is_started = standing.able != 0 && usize::from(standing.missing) < k;
            if is_started { Prospects::of_line(standing.missing, k) } else { 0 }
        };
        let change = share(to).wrapping_sub(share(from));
        if change != 0 {
            let owner = if share(to) != 0 { to.able } else { from.able }.trailing_zeros() as usize;
            let prospects = &mut self.prospects[owner * self.places.len()..];
            for &spot in &self.scene.lines[usize::from(line)] {
                prospects[usize::from(spot)].0 = prospects[usize::from(spot)].0.wrapping_add(change);
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, line: u16, standing: Standing) {
        match standing.missing {
            1 => {
                let gap = self.gaps(line).next();
                self.threats.extend(gap.map(|gap| (line, gap)));
            }
            2 if self.scene.rules.k() > 2 => self.pairs.push(line),
            _ => (),
        }
    }

    #[inline(always)]
    pub(super) fn gaps(&self, line: u16) -> impl Iterator<Item = Spot> + use<'_, 'a> {
        self.scene.lines[usize::from(line)].iter().copied().filter(|&spot| !self.is_filled[usize::from(spot)])
    }

    #[inline(always)]
    fn change(&mut self, line: u16, to: Standing) {
        let from = std::mem::replace(&mut self.standings[usize::from(line)], to);
        self.changes.push((line, from));
        self.recount(line, from, to);
    }

    pub fn place(&mut self, spot: Spot) {
        let (site, own) = (&self.scene.sites[usize::from(spot)], 1 << self.mover);
        let place = usize::from(std::mem::replace(&mut self.places[usize::from(spot)], NOWHERE));
        self.steps.push(Step {
            spot,
            place,
            changes: self.changes.len(),
            threats: self.threats.len(),
            pairs: self.pairs.len(),
        });
        if site.above == NOWHERE {
            self.open.swap_remove(place);
        } else {
            self.open[place] = site.above;
        }
        if let Some(&moved) = self.open.get(place) {
            self.places[usize::from(moved)] = place as Spot;
        }
        self.is_filled[usize::from(spot)] = true;
        for &line in &site.lines {
            let from = self.standings[usize::from(line)];
            if from.able != 0 {
                let to = Standing { able: from.able & own, missing: from.missing - 1 };
                self.change(line, to);
                if to.able != 0 {
                    self.list(line, to);
                }
            }
        }
        for &line in &site.flanked {
            let from = self.standings[usize::from(line)];
            self.change(line, Standing { able: from.able & !own, ..from });
        }
        self.key ^= stone_key(self.scene.cells[usize::from(spot)].index(), self.mover);
        self.mover = if self.mover + 1 == self.players() { 0 } else { self.mover + 1 };
    }

    pub(super) fn take_back(&mut self) {
        let Some(Step { spot, place, changes, threats, pairs }) = self.steps.pop() else { return };
        self.mover = self.mover.checked_sub(1).unwrap_or(self.players() - 1);
        self.key ^= stone_key(self.scene.cells[usize::from(spot)].index(), self.mover);
        while self.changes.len() > changes
            && let Some((line, to)) = self.changes.pop()
        {
            let from = std::mem::replace(&mut self.standings[usize::from(line)], to);
            self.recount(line, from, to);
        }
        self.threats.truncate(threats);
        self.pairs.truncate(pairs);
        self.is_filled[usize::from(spot)] = false;
        let above = self.above(spot);
        if above != NOWHERE {
            self.places[usize::from(above)] = NOWHERE;
        } else {
            let moved = self.open.get(place).copied().unwrap_or(spot);
            self.places[usize::from(moved)] = self.open.len() as Spot;
            self.open.push(moved);
        }
        self.open[place] = spot;
        self.places[usize::from(spot)] = place as Spot;
    }

    /// Adds the playable spots, or on a wide board those on started lines, or failing that the central ones.
    pub fn nearby(&self, moves: &mut Vec<Spot>) {
        const NARROW: usize = 64;
        let first = moves.len();
        let is_near =
            |&&spot: &&Spot| (0..self.players()).any(|player| !self.prospects(spot, player).is_none());
        if self.open.len() > NARROW {
            moves.extend(self.open.iter().filter(is_near));
        }
        // In misère the good moves are the ones away from the stones.
        if moves.len() == first || self.scene.rules.is_misere() {
            let is_new = |spot: &&Spot| self.open.len() <= NARROW || !is_near(spot);
            let most = if self.open.len() <= 4 * NARROW { usize::MAX } else { NARROW };
            moves.extend(self.open.iter().filter(is_new).take(most));
        }
    }
}
