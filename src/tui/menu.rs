//! The menu: which game to play, and who takes each seat.

use nmoku::engine::Level;
use nmoku::table::{Seat, Table};
use nmoku::{Move, Player, Position, Rules};
use ratatui::crossterm::event::KeyCode::{self, Char};

use super::canvas::Target;
use crate::computer::default_seat;

/// The presets that come first, in this order.
const FAVOURITES: [&str; 5] = ["connect4", "score4", "gomoku", "qubic", "tictactoe"];
const LONGEST_TEXT: usize = 4096;

pub enum Entry {
    Continue(Table),
    Preset(Rules),
    Typed,
    Open,
}

pub enum Choice {
    Continue,
    New(Box<Table>),
    Open,
}

pub struct Menu {
    pub entries: Vec<Entry>,
    pub selected: usize,
    pub typed: String,
    /// A seat for every player that a game may have, so that choices outlast a change of game.
    seats: Vec<Seat>,
    /// The seat that the keys turn, while they are not on the list of games.
    pub focused_seat: Option<usize>,
}

impl Menu {
    pub fn new(last: Option<&Table>) -> Self {
        let mut presets: Vec<_> = Rules::presets().collect();
        presets
            .sort_by_key(|(name, _)| FAVOURITES.iter().position(|known| known == name).unwrap_or(usize::MAX));
        let resumable = last.filter(|table| table.position().stone_count() > 0);
        let entries: Vec<Entry> = (resumable.cloned().map(Entry::Continue).into_iter())
            .chain(presets.into_iter().map(|(_, rules)| Entry::Preset(rules)))
            .chain([Entry::Typed, Entry::Open])
            .collect();
        let is_wanted = |entry: &Entry| match entry {
            Entry::Continue(table) => !table.is_over(),
            Entry::Preset(rules) => last.is_none_or(|table| table.rules() == rules),
            Entry::Typed | Entry::Open => true,
        };
        let seat = |player: Player| {
            let kept = last.and_then(|table| table.seats().get(player.index()));
            kept.filter(|seat| seat.command().is_none()).cloned().unwrap_or_else(|| default_seat(player))
        };
        let custom = last.map(Table::rules).filter(|rules| rules.preset_name().is_none());
        Self {
            selected: entries.iter().position(is_wanted).unwrap_or(0),
            entries,
            typed: custom.map(Rules::to_string).unwrap_or_default(),
            seats: (1..).map_while(Player::new).map(seat).collect(),
            focused_seat: None,
        }
    }

    pub fn entry(&self) -> &Entry {
        &self.entries[self.selected]
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.entry(), Entry::Typed) && self.focused_seat.is_none()
    }

    /// The game that would start, if the selection names one, or what is wrong with the one being typed.
    pub fn rules(&self) -> Option<Result<Rules, nmoku::Error>> {
        match self.entry() {
            Entry::Continue(table) => Some(Ok(table.rules().clone())),
            Entry::Preset(rules) => Some(Ok(rules.clone())),
            Entry::Typed if !self.typed.trim().is_empty() => Some(self.typed.parse()),
            Entry::Typed | Entry::Open => None,
        }
    }

    pub fn seats(&self) -> &[Seat] {
        match self.entry() {
            Entry::Continue(table) => table.seats(),
            _ => &self.seats[..self.rules().and_then(Result::ok).map_or(0, |rules| rules.player_count())],
        }
    }

    pub fn can_change_seats(&self) -> bool {
        !matches!(self.entry(), Entry::Continue(_)) && !self.seats().is_empty()
    }

    /// The game being continued, or a few moves near the middle of a new one.
    pub fn preview(&self, rules: &Rules) -> Position {
        const STEPS: [[isize; 3]; 7] =
            [[0, 0, 0], [1, 0, 0], [1, 1, 1], [-1, -1, 0], [0, 0, 1], [0, 1, 2], [-1, 1, 0]];
        if let Entry::Continue(table) = self.entry() {
            return table.position().clone();
        }
        let mut position = Position::new(rules);
        for steps in STEPS {
            let index = rules.move_size().iter().enumerate().rev().fold(0, |index, (axis, &side)| {
                let at = ((side - 1) / 2).saturating_add_signed(steps.get(axis).copied().unwrap_or(0));
                index * side + at.min(side - 1)
            });
            if position.play(Move::new(index)).is_ok() && position.is_over() {
                position.undo();
            }
        }
        position
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Choice> {
        if key == KeyCode::Enter {
            return self.choose();
        }
        if let Some(seat) = self.focused_seat {
            self.seat_key(seat, key);
            return None;
        }
        let count = self.entries.len();
        match key {
            Char(_) | KeyCode::Backspace | KeyCode::Delete if self.is_typing() => edit(&mut self.typed, key),
            KeyCode::Up | Char('k') => self.selected = (self.selected + count - 1) % count,
            KeyCode::Down | Char('j') => self.selected = (self.selected + 1) % count,
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Right | Char('l') if self.can_change_seats() => {
                // It is usually the opponent that one comes to change.
                self.focused_seat = Some(1);
            }
            Char(digit @ '0'..='9') => (self.selected, self.typed) = (count - 2, digit.to_string()),
            Char(' ') => return self.choose(),
            Char('o') => return Some(Choice::Open),
            KeyCode::Esc if self.is_typing() && !self.typed.is_empty() => self.typed.clear(),
            KeyCode::Esc => self.selected = 0,
            _ => {}
        }
        None
    }

    fn seat_key(&mut self, seat: usize, key: KeyCode) {
        match key {
            KeyCode::Up | Char('k') => self.focused_seat = seat.checked_sub(1),
            KeyCode::Down | Char('j') => self.focused_seat = Some((seat + 1).min(self.seats().len() - 1)),
            KeyCode::Left | Char('h') => self.turn(seat, -1),
            KeyCode::Right | Char('l' | ' ') => self.turn(seat, 1),
            Char(digit)
                if let Some(level) = digit.to_digit(10).and_then(|number| Level::new(number as usize)) =>
            {
                self.seats[seat] = Seat::Level(level);
            }
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Esc => self.focused_seat = None,
            _ => {}
        }
    }

    pub fn click(&mut self, target: Target) -> Option<Choice> {
        match target {
            Target::Entry(index) if index == self.selected && self.focused_seat.is_none() => {
                return self.choose();
            }
            Target::Entry(index) if index < self.entries.len() => {
                (self.selected, self.focused_seat) = (index, None)
            }
            Target::Seat(seat, way) if self.can_change_seats() && seat < self.seats().len() => {
                self.focused_seat = Some(seat);
                self.turn(seat, way);
            }
            Target::Cell(_) => return self.choose(),
            _ => {}
        }
        None
    }

    fn turn(&mut self, seat: usize, way: isize) {
        let levels = Level::all().map(Seat::Level);
        let choices: Vec<Seat> = [Seat::Human, Seat::Random].into_iter().chain(levels).collect();
        let now = choices.iter().position(|choice| *choice == self.seats[seat]).unwrap_or(0);
        self.seats[seat] = choices[(now as isize + way).rem_euclid(choices.len() as isize) as usize].clone();
    }

    fn choose(&self) -> Option<Choice> {
        match self.entry() {
            Entry::Continue(_) => Some(Choice::Continue),
            Entry::Open => Some(Choice::Open),
            _ => Table::new(Position::new(&self.rules()?.ok()?), self.seats().to_vec())
                .ok()
                .map(Box::new)
                .map(Choice::New),
        }
    }
}

/// Types a key at the end of some text. Delete clears it.
pub fn edit(text: &mut String, key: KeyCode) {
    match key {
        Char(typed) if !typed.is_control() && text.len() < LONGEST_TEXT => text.push(typed),
        KeyCode::Backspace => drop(text.pop()),
        KeyCode::Delete => text.clear(),
        _ => {}
    }
}
