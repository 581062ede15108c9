//! The engine's end of the Gomocup protocol, with Yixin's extensions. A command that fails answers `ERROR` and
//! changes nothing.

mod inbox;
mod info;
mod session;
mod stones;
mod thinker;
mod yixin;

use std::sync::mpsc;

use self::inbox::Inbox;
use self::session::Session;
use super::output::Output;
use super::settings::Settings;
use crate::lines::split_word;

const COMMANDS: [&str; 12] = [
    "start",
    "rectstart",
    "restart",
    "begin",
    "turn",
    "board",
    "swap2board",
    "info",
    "about",
    "takeback",
    "play",
    "end",
];

pub(super) fn knows(command: &str) -> bool {
    COMMANDS.contains(&command) || command.starts_with(yixin::PREFIX)
}

/// This thread only reads, so that a line can stop a search whatever waits before it.
pub(super) fn run(lines: impl Iterator<Item = String>, output: &Output, settings: Settings) {
    let (sender, source) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        scope.spawn(|| Session::new(Inbox::new(source), output, settings).run());
        for line in lines {
            let is_last = split_word(&line).0 == "end";
            if sender.send(line).is_err() || is_last {
                break;
            }
        }
        drop(sender);
    });
}
