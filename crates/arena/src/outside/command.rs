//! A seat's command as a program and its arguments.

use std::path::Path;

/// The words of a command, unless it is empty or has an unclosed quote.
pub(super) fn words(command: &str) -> Option<Vec<String>> {
    // A program's path needs no quotes for its spaces when nothing follows it.
    if Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    split(command, cfg!(windows)).filter(|words| !words.is_empty())
}

/// Splits by a shell's quoting rules. Where backslashes separate folders, they escape nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No command can hold a NUL, so it can stand in for them.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.into_iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn backslashes_are_kept_only_on_windows() {
        let words = split(r#"C:\engines\pbrain-x.exe "D:\my nets\" '\\host\a'"#, true).unwrap();
        assert_eq!(words, [r"C:\engines\pbrain-x.exe", r"D:\my nets\", r"\\host\a"]);
        assert_eq!(split(r"./my\ bot -v", false).unwrap(), ["./my bot", "-v"]);
    }
}
