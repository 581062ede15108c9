//! All that can happen to the screen.

use ratatui::crossterm::event;

use super::job::Finding;

pub enum Event {
    Input(event::Event),
    /// What the job with this ticket has found.
    Found(u64, Box<Finding>),
    Exit(u8),
}
