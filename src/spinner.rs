//! One line on standard error that shows that work is going on. It appears only on a terminal,
//! and is wiped before anything else is printed.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Replaces the line's text.
pub fn show(text: String) {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    let spinner = line.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
        ProgressBar::new_spinner().with_style(style.tick_chars("|/-\\ "))
    });
    spinner.set_message(text);
    spinner.tick();
}

pub fn clear() {
    if let Some(spinner) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        spinner.finish_and_clear();
    }
}
