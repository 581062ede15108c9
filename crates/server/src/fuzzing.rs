//! A socket's requests without the socket, the database or the searches, for `fuzz/`.

use nmoku::Language;
use nmoku::record::Record;

use crate::game::{Game, Seat};
use crate::limits;
use crate::protocol::{self, Request, Seen};
use crate::refusal::Refusal;
use crate::views::{self, PositionView};
use crate::visitor::Visitor;

/// Obeys a message a line. A line that begins with a space comes from a second visitor.
pub fn converse(messages: &str) {
    let mut game = None;
    for line in messages.lines() {
        let visitor = Visitor([line.starts_with(' ').into(); 32]);
        if let Err(refusal) = protocol::read(line).1.and_then(|request| obey(&mut game, visitor, request)) {
            refusal.problem(Language::Japanese);
        }
    }
}

fn obey(game: &mut Option<Game>, visitor: Visitor, request: Request) -> Result<(), Refusal> {
    match (request, game) {
        (Request::Position(text) | Request::Analyze(text) | Request::Review { position: text, .. }, _) => {
            PositionView::new(&text.parse()?);
        }
        (Request::Threats(text), _) => drop(nmoku_session::view::Threats::new(&text.parse()?)),
        (Request::OpenStudy(opening), _) => drop(crate::study::open(opening, Language::English)?),
        (Request::Study { state, action }, _) => drop(crate::study::act(&state, action, Language::English)?),
        (Request::ExportStudy { state, format }, _) => drop(crate::study::export(&state, format)?),
        (Request::Lines { game, cell }, _) => drop(views::lines(&limits::playable_rules(&game)?, cell)?),
        (Request::Export { position, format }, _) => {
            drop(views::file(&Record::new(position.parse()?), format)?)
        }
        (Request::Create { position, seats, terms, .. }, game) => {
            let seats = seats.into_iter().map(|choice| Seat::chosen(choice, visitor));
            let made =
                Game::new(String::new(), terms.table(position.parse()?)?, seats.collect::<Result<_, _>>()?)?;
            *game = Some(made.created_by(visitor));
        }
        (Request::Record { format, .. }, Some(game)) => drop(views::file(&game.record(), format)?),
        (Request::Sit { seen, player, name }, Some(game)) => {
            game.act(visitor, &seen, |game| game.sit(visitor, player, &name))?
        }
        (Request::Play { game_id, undos, r#move, ply }, Some(game)) => {
            let seen = Seen { game_id, undos, ply: None };
            game.act(visitor, &seen, |game| game.play(visitor, &r#move, ply))?
        }
        (Request::Choose { seen, choice }, Some(game)) => {
            game.act(visitor, &seen, |game| game.choose(visitor, &choice))?
        }
        (Request::Undo(seen), Some(game)) => game.act(visitor, &seen, |game| game.undo(visitor))?,
        (Request::Redo(seen), Some(game)) => game.act(visitor, &seen, |game| game.redo(visitor))?,
        (Request::AnswerTakeback { seen, accept, by }, Some(game)) => {
            game.act(visitor, &seen, |game| game.answer_takeback(visitor, accept, by))?
        }
        (Request::Resign { seen, player }, Some(game)) => {
            game.act(visitor, &seen, |game| game.resign(visitor, player))?
        }
        (Request::Rematch { .. }, Some(game)) => *game = game.again(visitor, String::new())?,
        _ => {}
    }
    Ok(())
}
