//! `nmoku review`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use nmoku::Rules;
use nmoku::engine::{Engine, Review, ReviewedMove};
use nmoku::record::Record;
use nmoku::table::Table;
use nmoku_session::{Notation, ValueView, Verdict, letter};
use serde::Serialize;

use crate::failure::Result;
use crate::locale::words;
use crate::{flags, output, progress};

/// Mark the moves of a saved game that changed its value
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("record").required(true).multiple(true))]
pub struct Args {
    /// A .json, .psq, .sgf, .rif or .lib file. Each move gets half a second unless --time is given
    #[arg(group = "record")]
    file: Option<PathBuf>,

    /// The same as FILE, in whose place a GAME may then give the rules that the record leaves out
    #[arg(long, value_name = "FILE", group = "record")]
    load: Option<PathBuf>,

    /// Take this game of a file that holds several, counted from 1
    #[arg(long = "game", value_name = "N")]
    number: Option<NonZeroUsize>,

    #[command(flatten)]
    spelling: flags::Spelling,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: flags::Search,
}

#[derive(Serialize)]
struct Answer {
    game: String,
    moves: Vec<MoveAnswer>,
    /// The number of the move that threw the game away.
    turning_point: Option<usize>,
}

#[derive(Serialize)]
struct MoveAnswer {
    number: usize,
    player: usize,
    r#move: String,
    best: String,
    mistake: bool,
    proven: bool,
    #[serde(flatten)]
    value: ValueView,
}

pub fn run(args: Args) -> Result {
    let game = args.file.as_ref().filter(|_| args.load.is_some()).map(|game| game.display().to_string());
    let record =
        flags::Game { game, load: args.load.or(args.file), number: args.number, ..Default::default() }
            .record()?;
    let game = record.position();
    let show = |review: &Review| {
        progress::show(say!("review-progress", done = review.moves().len(), total = game.moves().len()));
    };
    let review = Engine::new(game.rules(), args.search.controls()).review_with(game, show)?;
    if args.json {
        output::print_json(&answer(game.rules(), &review))
    } else {
        output::print(report(&record, &review, args.spelling.notation()))
    }
}

fn answer(rules: &Rules, review: &Review) -> Answer {
    let describe = |entry: &ReviewedMove| MoveAnswer {
        number: entry.number(),
        player: entry.player().number(),
        r#move: rules.format_move(entry.action()),
        best: rules.format_move(entry.best()),
        mistake: entry.is_mistake(),
        proven: entry.is_proven(),
        value: ValueView::new(entry.value(), entry.estimate()),
    };
    Answer {
        game: rules.to_string(),
        moves: review.moves().iter().map(describe).collect(),
        turning_point: review.turning_point().map(ReviewedMove::number),
    }
}

fn report(record: &Record, review: &Review, notation: Notation) -> String {
    let (rules, words) = (record.position().rules(), words().numbered(notation));
    let opening_plies = Table::from_record(record).opening_plies();
    let is_played = |entry: &&ReviewedMove| entry.number() > opening_plies;
    let certainty = |entry: &ReviewedMove| {
        if entry.is_proven() { say!("review-proven") } else { say!("review-estimated") }
    };
    let row = |entry: &ReviewedMove| {
        let verdict = if is_played(&entry) { Verdict::from(entry) } else { Verdict::from(entry).excused() };
        [
            format!("{}.", entry.number()),
            letter(entry.player()).to_string(),
            notation.format_move(rules, entry.action()),
            words.move_value(verdict.played),
            words.mistake(&verdict).unwrap_or_default(),
            words.better_move(rules, &verdict).unwrap_or_default(),
        ]
    };
    let result =
        record.ending().map_or_else(|| words.status(record.position()), |ending| words.ending(ending, rules));
    let verdict = match review.turning_point().filter(is_played) {
        _ if !review.is_complete() => say!("review-stopped"),
        Some(entry) => say!(
            "review-turning-point",
            number = entry.number(),
            player = words.player(entry.player()),
            played = notation.format_move(rules, entry.action()),
            best = notation.format_move(rules, entry.best()),
            certainty = certainty(entry)
        ),
        None if review.moves().iter().filter(is_played).any(ReviewedMove::is_mistake) => {
            say!("review-no-turning-point")
        }
        None => say!("review-clean"),
    };
    let table = output::table(&review.moves().iter().map(row).collect::<Vec<_>>());
    format!("{table}\n\n{result}\n{verdict}").trim_start().to_owned()
}
