//! Ctrl-C. The first press asks the work to stop with what it knows, and a second ends the process.
//!
//! Nothing is caught until a command asks for [`handle`], so the others simply end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use nmoku::Cancel;

use crate::failure::{Failure, INTERRUPTED, Result};

type Diversion = Box<dyn FnOnce(u8) + Send>;

static PRESSED: OnceLock<Cancel> = OnceLock::new();
static IS_WAITING: AtomicBool = AtomicBool::new(false);
static DIVERSION: Mutex<Option<Diversion>> = Mutex::new(None);

/// The handle that Ctrl-C cancels.
pub fn handle() -> Cancel {
    let catch = || {
        let pressed = Cancel::new();
        let shared = pressed.clone();
        // If the signal cannot be caught, it ends the process as it would have anyway.
        let _ = ctrlc::set_handler(move || {
            let is_second = shared.is_cancelled();
            shared.cancel();
            if !diverted(INTERRUPTED) && (is_second || IS_WAITING.load(Ordering::SeqCst)) {
                nmoku_arena::outside::kill_all();
                std::process::exit(INTERRUPTED.into());
            }
        });
        #[cfg(unix)]
        catch_termination();
        pressed
    };
    PRESSED.get_or_init(catch).clone()
}

/// Gives the next signal's exit code to a function, which must then end the program in good order.
pub fn divert(receiver: impl FnOnce(u8) + Send + 'static) {
    if let Ok(mut diversion) = DIVERSION.lock() {
        *diversion = Some(Box::new(receiver));
    }
    handle();
}

/// Fails with exit code 130 once Ctrl-C has been pressed.
pub fn check() -> Result {
    if PRESSED.get().is_some_and(Cancel::is_cancelled) { Err(Failure::Exit(INTERRUPTED)) } else { Ok(()) }
}

/// Waits for input, during which Ctrl-C ends the process at once.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> Result<T> {
    IS_WAITING.store(true, Ordering::SeqCst);
    let result = check().map(|()| wait());
    IS_WAITING.store(false, Ordering::SeqCst);
    result
}

fn diverted(code: u8) -> bool {
    let receiver = DIVERSION.lock().ok().and_then(|mut diversion| diversion.take());
    receiver.map(|receiver| receiver(code)).is_some()
}

/// Outside engines have process groups of their own, so a signal that ends us would leave them running.
#[cfg(unix)]
fn catch_termination() {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGTERM};

    // `nohup` takes the output off the terminal, and there a hang-up must stay ignored.
    let hang_up = (stdout().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(hang_up.into_iter().chain([SIGTERM])) else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| !diverted(128 + signal as u8)) {
            nmoku_arena::outside::kill_all();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
