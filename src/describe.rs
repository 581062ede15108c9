//! A game in words.

use nmoku::{Move, Numbering, Rules};

/// How the game is won, and each option that it has.
pub fn rules(rules: &Rules) -> String {
    let goal = if rules.is_misere() { "rules-misere" } else { "rules-goal" };
    let options = [
        (rules.has_gravity(), "rules-gravity"),
        (rules.has_wrap(), "rules-wrap"),
        (rules.is_exact(), "rules-exact"),
    ];
    let options = options.into_iter().filter(|(applies, _)| *applies);
    options
        .fold(say!(goal, k = rules.k()), |text, (_, key)| say!("sentences", first = text, second = say!(key)))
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
