//! Games, seats and hints in words.

use nmoku::engine::MoveAnalysis;
use nmoku::table::Seat;
use nmoku::{Move, Numbering, Rules};

use crate::values;

/// A preset's full name, or else the game's canonical form.
pub fn name(rules: &Rules) -> String {
    rules.preset_name().map_or_else(|| rules.to_string(), |preset| say!("preset-name", preset = preset))
}

pub fn seat(seat: &Seat) -> String {
    match seat {
        Seat::Human => say!("seat-human"),
        Seat::Random => say!("seat-random"),
        Seat::Level(level) => say!("seat-level", level = level.number()),
        outside => outside.to_string(),
    }
}

pub fn hint(rules: &Rules, numbering: Numbering, best: MoveAnalysis) -> String {
    let action = numbering.format_move(rules, best.action());
    say!("play-hint", action = action, value = values::of_move(best.value(), best.estimate()))
}

/// How the game is won, and each option that it has, in one line.
pub fn rules(rules: &Rules) -> String {
    let join = |first, second| say!("sentences", first = first, second = second);
    sentences(rules).into_iter().reduce(join).unwrap_or_default()
}

/// How the game is won, then a sentence for each option that it has.
pub fn sentences(rules: &Rules) -> Vec<String> {
    let goal = if rules.is_misere() { "rules-misere" } else { "rules-goal" };
    let options = [
        (rules.has_gravity(), "rules-gravity"),
        (rules.has_wrap(), "rules-wrap"),
        (rules.is_exact(), "rules-exact"),
    ];
    let options = options.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| say!(key));
    [say!(goal, k = rules.k())].into_iter().chain(options).collect()
}

/// How to type a move.
pub fn move_form(rules: &Rules, numbering: Numbering) -> String {
    let [first, last] =
        [0, rules.move_count() - 1].map(|index| numbering.format_move(rules, Move::new(index)));
    let key = match rules.move_size().len() {
        1 if rules.has_gravity() => "form-column",
        1 => "form-cell",
        2 => "form-flat",
        3 if rules.size().len() == 3 => "form-layers",
        _ => "form-slices",
    };
    say!(key, first = first, last = last)
}
