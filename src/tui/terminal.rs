//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

use super::app::App;
use super::event::Event;
use super::view;
use crate::failure::FAILED;
use crate::interrupt;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Ratatui's own drop is skipped: on a closed terminal it reports with `eprintln!`, which then panics.
pub struct Screen(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Screen {
    /// Switches to the full screen, and starts sending keys, the mouse and signals as events.
    pub fn open(events: Sender<Event>) -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let screen = Self(ManuallyDrop::new(Terminal::new(backend)?));
        let signals = events.clone();
        interrupt::divert(move |code| drop(signals.send(Event::Exit(code))));
        restore_on_panic(events.clone());
        IS_TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        thread::spawn(move || {
            while event::read().is_ok_and(|input| events.send(Event::Input(input)).is_ok()) {}
            let _ = events.send(Event::Exit(FAILED));
        });
        Ok(screen)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if IS_TAKEN.load(Ordering::SeqCst) {
            self.0.draw(|frame| view::draw(frame, app))?;
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that has been closed has nothing left to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

/// A panic on any thread leaves the full screen first, so that its message can be read, and ends the game.
fn restore_on_panic(events: Sender<Event>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        let _ = events.send(Event::Exit(FAILED));
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test starts itself again on a pseudo-terminal, and it is that copy which panics.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        const INNER: &str = "NMOKU_TEST_PANICS";
        if std::env::var_os(INNER).is_some() {
            let _screen = Screen::open(std::sync::mpsc::channel().0).unwrap();
            let _ = thread::spawn(|| panic!("deliberate")).join();
            // No destructor runs, so only the hook can have restored it.
            std::process::exit(0);
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(INNER, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        child.wait().unwrap();
        let mut terminal = vt100::Parser::new(200, 80, 0);
        terminal.process(&output);
        assert!(!terminal.screen().alternate_screen() && terminal.screen().contents().contains("deliberate"));
        assert_eq!(pty.master.get_termios(), before);
    }
}
