//! What stands beside or below the board: the players, the moves, and the rules or the analysis.

use nmoku::engine::{Estimate, MoveAnalysis};
use nmoku::{Move, Outcome, Value};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, Target, below, padded, window};
use super::game::Game;
use super::theme::Theme;
use crate::{describe, stones, values};

/// A panel at least this wide has its parts side by side.
const WIDE: u16 = 40;

pub fn draw(canvas: &mut Canvas, area: Rect, game: &Game, shows_analysis: bool) {
    let is_reviewing = game.replay.is_some();
    let shows_analysis = shows_analysis && !is_reviewing && !game.table.is_over();
    if area.width >= WIDE {
        let column = |from: u16, to: u16| {
            let [from, to] =
                [from, to].map(|percent| (u32::from(area.width) * u32::from(percent) / 100) as u16);
            Rect { x: area.x + from, width: to - from, ..area }
        };
        draw_players(canvas, column(0, 26), game);
        draw_moves(canvas, column(28, if is_reviewing { 100 } else { 54 }), game);
        if shows_analysis {
            draw_analysis(canvas, column(56, 100), game);
        } else if !is_reviewing {
            draw_rules(canvas, column(56, 100), game);
        }
    } else if !area.is_empty() {
        let players = game.rules().player_count().min(usize::from(area.height) / 3) + 1;
        draw_players(canvas, Rect { height: players as u16, ..area }, game);
        let rest = below(area, players + 1);
        if shows_analysis {
            draw_analysis(canvas, rest, game);
        } else {
            let rules = if is_reviewing { 0 } else { draw_rules(canvas, rest, game) + 1 };
            draw_moves(canvas, below(rest, rules), game);
        }
    }
}

pub fn value_style(theme: Theme, value: Value) -> Style {
    match value.outcome() {
        Outcome::Win => theme.good(),
        Outcome::Loss => theme.bad(),
        _ => Style::new(),
    }
}

/// Writes a heading, and returns the area under it.
pub fn heading(canvas: &mut Canvas, area: Rect, text: String) -> Rect {
    let title = Span::styled(text + " ", Theme::STRONG);
    let rule = canvas.theme.glyph("╌", "-").repeat(usize::from(area.width).saturating_sub(title.width() + 1));
    canvas.line(area, 0, vec![title, Span::styled(rule, Theme::FAINT)]);
    below(area, 1)
}

fn draw_players(canvas: &mut Canvas, area: Rect, game: &Game) {
    let (area, theme, table) = (heading(canvas, area, say!("tui-players")), canvas.theme, &game.table);
    let current = table.to_move().or(table.winner());
    let shown = window(table.seats().len(), area.height.into(), current.map_or(0, |player| player.index()));
    for (row, player) in game.rules().players().skip(shown.start).take(shown.len()).enumerate() {
        let is_current = current == Some(player);
        let seat = format!(" {}", describe::seat(&table.seats()[player.index()]));
        let seat = Span::styled(seat, if is_current { Theme::STRONG } else { Style::new() });
        canvas.line(area, row, vec![theme.pointer(is_current), theme.badge(player), seat]);
    }
}

/// Writes the rules and, until a person has moved, how to. Returns the rows that it took.
fn draw_rules(canvas: &mut Canvas, area: Rect, game: &Game) -> usize {
    let (area, rules) = (heading(canvas, area, say!("info-rules")), game.rules());
    let mut sentences = describe::sentences(rules);
    if rules.has_gravity() && rules.size().len() == 3 {
        sentences.push(say!("tui-bottom-layer", number = canvas.numbering.first()));
    }
    let mut rows = canvas.paragraph(area, &sentences.join("\n"), Style::new());
    if game.has_human() && game.table.position().moves().len() < rules.player_count() {
        let how = say!("tui-how", form = describe::move_form(rules, canvas.numbering));
        rows += canvas.paragraph(below(area, rows), &how, Theme::FAINT);
    }
    rows + 1
}

fn draw_moves(canvas: &mut Canvas, area: Rect, game: &Game) {
    let (theme, position) = (canvas.theme, game.table.position());
    let cells = position.played_cells();
    let title = match game.replay {
        None => say!("tui-moves"),
        Some(_) if game.is_reviewed() => say!("tui-review"),
        Some(_) => {
            let done = game.review.as_ref().map_or(0, |review| review.moves().len());
            format!("{} {done}/{} {}", say!("tui-review"), cells.len(), canvas.spinner)
        }
    };
    let area = heading(canvas, area, title);
    let current = game.replayed_move().unwrap_or(cells.len());
    for (row, index) in window(cells.len(), area.height.into(), current.saturating_sub(1)).enumerate() {
        let (number, cell) = (index + 1, cells[index]);
        let stone = position.stone(cell).map_or(' ', stones::letter);
        let mut spans = vec![
            theme.pointer(game.replay.is_some() && number == current),
            Span::styled(format!("{number:>0$} ", cells.len().to_string().len()), Theme::FAINT),
            format!("{stone} {}", move_text(canvas, game, game.rules().move_at(cell))).into(),
        ];
        if let Some(verdict) = game.verdict(number).filter(|_| game.replay.is_some()) {
            let mark = match verdict.is_mistake() {
                true if verdict.is_proven() => "?? ",
                true => "?  ",
                false => "   ",
            };
            spans.push(Span::styled(mark, theme.bad().patch(Theme::STRONG)));
            let value = value_span(theme, verdict.value(), verdict.estimate());
            // The status line has the value too, and half of one would mislead.
            if spans.iter().chain([&value]).map(Span::width).sum::<usize>() <= area.width.into() {
                spans.push(value);
            }
        }
        let line = Line::from(spans).style(if number == current { Theme::STRONG } else { Style::new() });
        let row = canvas.line(area, row, line);
        canvas.targets.push((row, Target::Move(number)));
    }
}

/// The moves, best first. The cursor's move is always among them, so that every move's value can be read.
fn draw_analysis(canvas: &mut Canvas, area: Rect, game: &Game) {
    let is_searching = !game.is_analysed && !game.is_computers_turn();
    let spinner = if is_searching { format!(" {}", canvas.spinner) } else { String::new() };
    let area = heading(canvas, area, say!("tui-analysis") + &spinner);
    let Some(analysis) = &game.analysis else { return };
    let rank = |entry: &&MoveAnalysis| {
        (Some(**entry) != analysis.best(), values::rank(entry.value(), entry.estimate()), entry.action())
    };
    let mut entries: Vec<&MoveAnalysis> = analysis.moves().iter().collect();
    let rows = usize::from(area.height).min(entries.len());
    if rows == 0 {
        return;
    }
    entries.select_nth_unstable_by_key(rows - 1, rank);
    entries[..rows].sort_by_key(rank);
    if let Some(hidden) = entries[rows..].iter().position(|entry| entry.action() == game.cursor) {
        entries.swap(rows - 1, rows + hidden);
    }
    for (row, entry) in entries.into_iter().take(rows).enumerate() {
        let pointer = canvas.theme.pointer(entry.action() == game.cursor);
        let value = value_span(canvas.theme, entry.value(), entry.estimate());
        let mut action = move_text(canvas, game, entry.action());
        if pointer.width() + action.len() + value.width() > area.width.into() {
            action = "... ".to_owned();
        }
        canvas.line(area, row, vec![pointer, action.into(), value]);
    }
}

/// A move, padded to the width of the game's longest.
fn move_text(canvas: &Canvas, game: &Game, action: Move) -> String {
    let format = |action| canvas.numbering.format_move(game.rules(), action);
    padded(&format(action), format(Move::new(game.rules().move_count() - 1)).len() + 1)
}

fn value_span(theme: Theme, value: Value, estimate: Option<Estimate>) -> Span<'static> {
    Span::styled(values::of_move(value, estimate), value_style(theme, value))
}
