//! What keys, clicks and the computer's findings do to a game.

use std::path::Path;

use nmoku::record::Record;
use nmoku::table::Table;
use nmoku::{Move, Position};
use ratatui::crossterm::event::KeyCode::{self, Char};

use super::app::{App, Prompt};
use super::canvas::Target;
use super::menu::edit;
use super::worker::Finding;
use crate::failure::{Failure, Result};
use crate::{flags, values};

impl App {
    pub(super) fn game_key(&mut self, key: KeyCode) {
        let Some(game) = &mut self.game else { return };
        match key {
            Char('s') => self.prompt = Some((Prompt::Save, String::new())),
            Char('o') => self.prompt = Some((Prompt::Open, String::new())),
            Char('n') => self.rematch(),
            Char('m') => self.open_menu(),
            Char('u') | KeyCode::Backspace => self.undo(),
            _ if game.replay.is_some() => self.review_key(key),
            KeyCode::Left | Char('h') => game.step_cursor(0, -1),
            KeyCode::Right | Char('l') => game.step_cursor(0, 1),
            KeyCode::Up | Char('k') => game.step_cursor(1, -1),
            KeyCode::Down | Char('j') => game.step_cursor(1, 1),
            KeyCode::Home | Char('H') => game.jump_cursor(0, -1),
            KeyCode::End | Char('L') => game.jump_cursor(0, 1),
            KeyCode::PageUp | Char('K') => game.jump_cursor(1, -1),
            KeyCode::PageDown | Char('J') => game.jump_cursor(1, 1),
            KeyCode::Tab => game.cycle_slices(1),
            KeyCode::BackTab => game.cycle_slices(-1),
            KeyCode::Enter | Char(' ') if !game.has_human() => game.is_paused = !game.is_paused,
            KeyCode::Enter | Char(' ') => self.play_cursor(),
            Char(digit @ '0'..='9') if game.rules().is_packable() => {
                let played = self.play_typed(&digit.to_string());
                played.unwrap_or_else(|failure| self.complain(failure));
            }
            Char('0'..='9') => {
                self.prompt = Some((Prompt::Move, String::new()));
                self.prompt_key(key);
            }
            Char(':' | '/') => self.prompt = Some((Prompt::Move, String::new())),
            Char('r') if game.table.redo() > 0 => self.changed(),
            Char('r') => self.complain(Failure::Input(say!("play-no-redo"))),
            Char('t') => self.shows_hint = !self.shows_hint,
            Char('a') => self.shows_analysis = !self.shows_analysis,
            Char('v') if game.table.position().moves().len() > 0 => {
                game.replay_to(usize::MAX, false);
                game.seek_turning_point();
            }
            Char('v') => self.complain(Failure::Input(say!("tui-nothing-to-review"))),
            KeyCode::Esc => self.open_menu(),
            _ => {}
        }
    }

    fn review_key(&mut self, key: KeyCode) {
        let Some((number, game)) = self.game.as_mut().and_then(|game| Some((game.replayed_move()?, game)))
        else {
            return;
        };
        let count = game.table.position().moves().len();
        match key {
            KeyCode::Left | KeyCode::Up | Char('h' | 'k') => game.replay_to(number - 1, true),
            KeyCode::Right | KeyCode::Down | Char('l' | 'j') => game.replay_to(number + 1, true),
            KeyCode::Home | Char('H') => game.replay_to(1, true),
            KeyCode::End | Char('L') => game.replay_to(count, true),
            KeyCode::Tab => {
                let is_mistake =
                    |&later: &usize| game.verdict(later).is_some_and(|verdict| verdict.is_mistake());
                game.replay_to(
                    (number + 1..=count).chain(1..number).find(is_mistake).unwrap_or(number),
                    true,
                );
            }
            KeyCode::Enter => {
                while game.table.position().moves().len() >= number && game.table.can_undo() {
                    game.table.undo();
                }
                game.is_paused = !game.has_human();
                self.changed();
                self.tell(say!("tui-retry"));
            }
            KeyCode::Esc | Char('v') => (game.replay, game.follows_cursor) = (None, true),
            _ => {}
        }
    }

    pub(super) fn game_click(&mut self, target: Target) {
        let Some(game) = &mut self.game else { return };
        self.notice = None;
        match target {
            Target::Move(number) if game.replay.is_some() => game.replay_to(number, true),
            Target::Cell(cell) if game.replay.is_none() => {
                game.cursor = game.rules().move_at(cell);
                self.play_cursor();
            }
            _ => {}
        }
    }

    pub(super) fn prompt_key(&mut self, key: KeyCode) {
        let Some((prompt, mut text)) = self.prompt.take() else { return };
        if key == KeyCode::Esc || text.is_empty() && matches!(key, KeyCode::Enter | KeyCode::Backspace) {
            return;
        }
        if key != KeyCode::Enter {
            edit(&mut text, key);
            if let (Prompt::Move, Some(game)) = (prompt, &mut self.game)
                && let Ok(action) = self.numbering.parse_move(game.rules(), &text)
            {
                game.point_at(action);
            }
            self.prompt = Some((prompt, text));
            return;
        }
        let done = match (prompt, flags::typed_path(&text)) {
            (Prompt::Save, Some(path)) => self.save_as(&path),
            (Prompt::Open, Some(path)) => self.open(&path),
            (Prompt::Move, _) => self.play_typed(&text),
            (_, None) => Ok(()),
        };
        if let Err(failure) = done {
            self.complain(failure);
            // A file's name is worth correcting, where a move is quicker to type again.
            self.prompt = Some((prompt, text)).filter(|_| prompt != Prompt::Move);
        }
    }

    fn save_as(&mut self, path: &Path) -> Result {
        let Some(game) = &self.game else { return Ok(()) };
        let name = path.display().to_string();
        if self.may_replace.replace(path.to_owned()).as_deref() != Some(path) && path.is_file() {
            return Err(Failure::Input(say!("tui-replace", path = name)));
        }
        game.table.record().save(path)?;
        self.tell(say!("play-saved", path = name));
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result {
        let record = Record::load(path)?;
        self.begin(Table::from_record(&record));
        match record.later_games() {
            0 => self.tell(say!("tui-opened", path = path.display().to_string())),
            later => self.tell(say!("first-of-several", games = later + 1)),
        }
        Ok(())
    }

    fn rematch(&mut self) {
        let Some(old) = self.table_on_screen() else { return };
        let is_worth_keeping = old.position().stone_count() > 0 && !old.is_over();
        if let Ok(table) = Table::new(Position::new(old.rules()), old.seats().to_vec()) {
            self.begin(table);
        }
        if is_worth_keeping {
            self.tell(say!("tui-new-game"));
        }
    }

    fn undo(&mut self) {
        let Some(game) = &mut self.game else { return };
        if game.table.can_undo() {
            game.table.undo();
            // Computers left to themselves would play the move again at once.
            game.is_paused = !game.has_human();
            game.point_at(game.cursor);
            self.previous = None;
        } else if let Some(previous) = self.previous.take() {
            self.game = Some(previous);
            self.tell(say!("tui-previous-game"));
        } else {
            return self.complain(Failure::Input(say!("play-no-undo")));
        }
        self.changed();
    }

    fn play_cursor(&mut self) {
        let Some(game) = &self.game else { return };
        // Going through the text makes a refusal name the move as the labels do.
        let played = self.play_typed(&self.numbering.format_move(game.rules(), game.cursor));
        played.unwrap_or_else(|failure| self.complain(failure));
    }

    fn play_typed(&mut self, text: &str) -> Result {
        let Some(game) = &mut self.game else { return Ok(()) };
        if game.table.is_over() {
            return Ok(());
        }
        if !game.is_humans_turn() {
            return Err(Failure::Input(say!("tui-not-your-turn")));
        }
        let action = self.numbering.parse_legal_move(game.table.position(), text)?;
        game.table.play(action)?;
        if game.cursor != action {
            game.point_at(action);
        }
        self.changed();
        Ok(())
    }

    pub(super) fn take_finding(&mut self, finding: Finding) {
        let Some(game) = &mut self.game else { return };
        match finding {
            Finding::Move(chosen) => self.take_move(chosen),
            Finding::Analysis { analysis, is_final } => {
                (game.analysis, game.is_analysed) = (Some(analysis), is_final)
            }
            Finding::Review(review) => {
                game.review = Some(review);
                game.seek_turning_point();
            }
        }
    }

    fn take_move(&mut self, chosen: Result<Move>) {
        let Some((player, game)) = self.game.as_mut().and_then(|game| Some((game.table.to_move()?, game)))
        else {
            return;
        };
        match chosen.and_then(|action| Ok(game.table.play(action)?)) {
            Ok(cell) => {
                // On a board that scrolls, the cursor goes to a move that would otherwise be missed.
                let drawn = || self.targets.iter().filter(|(_, target)| matches!(target, Target::Cell(_)));
                if drawn().next().is_some() && drawn().all(|(_, target)| *target != Target::Cell(cell)) {
                    game.point_at(game.rules().move_at(cell));
                }
                self.notice.take_if(|notice| notice.text == say!("tui-not-your-turn"));
            }
            Err(reason) => {
                let _ = game.table.forfeit(player);
                let text =
                    say!("play-forfeit", player = values::player_name(player), reason = reason.to_string());
                self.complain(Failure::Other(text));
            }
        }
        self.changed();
    }
}
