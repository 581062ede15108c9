//! All that can happen to the screen.

use std::time::Duration;

use ratatui::crossterm::event;

use super::job::Finding;

pub enum Event {
    Input(event::Event),
    /// What the job with this ticket has found.
    Found(u64, Box<Finding>),
    /// This long has passed with the screen as it is.
    Time(Duration),
    Exit(u8),
}
