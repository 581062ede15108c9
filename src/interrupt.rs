//! Ctrl-C. The first press asks the work to stop with what it knows, and a second ends the process.
//!
//! Nothing is caught until a command asks for [`handle`], so the others simply end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use nmoku::Cancel;

use crate::failure::{Failure, INTERRUPTED, Result};

static PRESSED: OnceLock<Cancel> = OnceLock::new();
static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// The handle that Ctrl-C cancels.
pub fn handle() -> Cancel {
    let catch = || {
        let pressed = Cancel::new();
        let shared = pressed.clone();
        // If the signal cannot be caught, it ends the process as it would have anyway.
        let _ = ctrlc::set_handler(move || {
            if shared.is_cancelled() || IS_WAITING.load(Ordering::SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
            shared.cancel();
        });
        pressed
    };
    PRESSED.get_or_init(catch).clone()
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
