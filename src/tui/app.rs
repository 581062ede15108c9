//! The state of the whole screen, and the job that it needs from the computer.

use std::path::PathBuf;
use std::time::Instant;

use nmoku::record::Record;
use nmoku::table::Table;
use nmoku::{Cancel, Numbering};
use ratatui::Frame;
use ratatui::crossterm::event::{self, KeyEventKind};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, Target, centred};
use super::game::Game;
use super::menu::Menu;
use super::theme::Theme;
use super::worker::{Finding, Job, Task};
use super::{SPINNER_STEP, game_view, help, menu_view};
use crate::failure::Failure;

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;

pub enum Event {
    Input(event::Event),
    /// What the job with this ticket has found.
    Found(u64, Box<Finding>),
    Exit(u8),
}

/// What is being typed on the status line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Move,
    Save,
    Open,
}

/// A message that takes the status line until the next key.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub game: Option<Game>,
    /// The game before this one, to which undo returns.
    pub previous: Option<Game>,
    /// While it is open, the game waits behind it.
    pub menu: Option<Menu>,
    pub prompt: Option<(Prompt, String)>,
    pub notice: Option<Notice>,
    /// The existing file that the user has been warned of, and may now replace.
    pub may_replace: Option<PathBuf>,
    pub shows_help: bool,
    pub shows_hint: bool,
    pub shows_analysis: bool,
    pub numbering: Numbering,
    pub targets: Vec<(Rect, Target)>,
    pub is_too_small: bool,
    pub exit: Option<u8>,
    theme: Theme,
    last_game_path: Option<PathBuf>,
    is_unsaved: bool,

    job: Option<(Task, Cancel)>,
    ticket: u64,
    opened: Instant,
}

impl App {
    pub fn new(
        game: Option<Game>,
        last_game_path: Option<PathBuf>,
        numbering: Numbering,
        theme: Theme,
    ) -> Self {
        let mut app = Self {
            game,
            previous: None,
            menu: None,
            prompt: None,
            notice: None,
            may_replace: None,
            shows_help: false,
            shows_hint: false,
            shows_analysis: false,
            numbering,
            targets: Vec::new(),
            exit: None,
            theme,
            last_game_path,
            is_unsaved: false,
            is_too_small: false,
            job: None,
            ticket: 0,
            opened: Instant::now(),
        };
        if app.game.is_none() {
            let last = app.last_game_path.as_ref().and_then(|path| Record::load(path).ok());
            app.game = last.map(|record| Game::new(Table::from_record(&record), None));
            app.open_menu();
        }
        app
    }

    pub fn open_menu(&mut self) {
        self.menu = Some(Menu::new(self.game.as_ref().map(|game| &game.table)));
    }

    /// Puts a game on the screen, and keeps the one that it replaces within reach of undo.
    pub fn begin(&mut self, table: Table) {
        self.cancel_job();
        let replaced = self.game.replace(Game::new(table, None));
        self.previous =
            replaced.filter(|game| game.table.position().stone_count() > 0).or(self.previous.take());
        self.menu = None;
    }

    pub fn table_on_screen(&self) -> Option<&Table> {
        self.game.as_ref().filter(|_| self.menu.is_none()).map(|game| &game.table)
    }

    /// Notes that the game's moves have changed.
    pub fn changed(&mut self) {
        self.cancel_job();
        self.game.iter_mut().for_each(Game::forget);
        self.is_unsaved = true;
    }

    /// Writes a game that has changed to the file of `--save`, and as the last game.
    pub fn save(&mut self) -> Result<(), nmoku::Error> {
        let Some(game) = self.game.as_ref().filter(|_| std::mem::take(&mut self.is_unsaved)) else {
            return Ok(());
        };
        if let Some(folder) = self.last_game_path.as_ref().and_then(|path| path.parent()) {
            // If this fails, so does the save below, which says why.
            let _ = std::fs::create_dir_all(folder);
        }
        let record = game.table.record();
        let [asked, last] = [&game.save_path, &self.last_game_path]
            .map(|path| path.iter().try_for_each(|path| record.save(path)));
        if let Err(error) = last {
            // Play goes on without it, and one message is enough.
            self.last_game_path = None;
            self.complain(error.into());
        }
        self.is_unsaved = asked.is_err();
        asked
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    pub fn complain(&mut self, failure: Failure) {
        self.notice = Some(Notice { text: failure.to_string(), is_error: true });
    }

    /// The job to start, if the screen now needs another than the one that is running.
    pub fn next_job(&mut self) -> Option<Job> {
        let wanted = self.wanted_task();
        if wanted == self.job.as_ref().map(|(task, _)| *task) {
            return None;
        }
        self.cancel_job();
        let job = Job {
            ticket: self.ticket,
            task: wanted?,
            table: self.table_on_screen()?.clone(),
            cancel: Cancel::new(),
        };
        self.job = Some((job.task, job.cancel.clone()));
        Some(job)
    }

    pub fn cancel_job(&mut self) {
        if let Some((_, cancel)) = self.job.take() {
            cancel.cancel();
            self.ticket += 1;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn wanted_task(&self) -> Option<Task> {
        let game = self.game.as_ref().filter(|_| self.menu.is_none())?;
        if game.replay.is_some() {
            return (!game.is_reviewed()).then_some(Task::Review);
        }
        if game.is_computers_turn() {
            return Some(Task::Move);
        }
        let is_asked = self.shows_hint || self.shows_analysis;
        (is_asked && !game.is_analysed && !game.table.is_over()).then_some(Task::Analyze)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            _ if self.exit.is_some() => {}
            Event::Exit(code) => self.exit = Some(code),
            Event::Found(ticket, finding) if ticket == self.ticket => self.take_finding(*finding),
            // Windows reports the release of a key as well as its press.
            Event::Input(event::Event::Key(key)) if key.kind != KeyEventKind::Release => self.key_event(key),
            Event::Input(event::Event::Mouse(mouse)) if !self.is_too_small => self.mouse_event(mouse),
            Event::Found(..) | Event::Input(_) => {}
        }
        if self.job.as_ref().is_some_and(|(task, _)| Some(*task) != self.wanted_task()) {
            self.cancel_job();
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let spinner =
            self.theme.spinner((self.opened.elapsed().as_millis() / SPINNER_STEP.as_millis()) as usize);
        let (theme, numbering) = (self.theme, self.numbering);
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            theme,
            numbering,
            spinner,
            targets: Vec::new(),
            caret: None,
        };
        self.is_too_small = area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT;
        if self.is_too_small {
            let text = say!("tui-too-small", width = LEAST_WIDTH, height = LEAST_HEIGHT);
            canvas.paragraph(centred(area, 30, 5), &text, Style::new());
        } else if self.shows_help {
            help::draw(&mut canvas, area);
        } else {
            match &self.menu {
                Some(menu) => menu_view::draw(&mut canvas, area, menu),
                None => game_view::draw(&mut canvas, area, self),
            }
            game_view::draw_prompt_or_notice(&mut canvas, area, self);
        }
        let caret = canvas.caret;
        self.targets = canvas.targets;
        caret.into_iter().for_each(|point| frame.set_cursor_position(point));
    }
}
