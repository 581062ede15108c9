//! Lines of a protocol, which may end in LF, CR or both and be of any length.

use std::io::{self, BufRead};

/// The next line that is not blank, or `None` at the end. A line past the limit is cut there, and its rest
/// comes as further lines, so that memory is bounded and endless output still arrives.
pub(crate) fn read_line(input: &mut impl BufRead, limit: usize) -> Option<String> {
    loop {
        let mut line = Vec::new();
        let mut is_last = false;
        while line.len() < limit {
            let available = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => {
                    is_last = true;
                    break;
                }
                Ok(bytes) => &bytes[..bytes.len().min(limit - line.len())],
            };
            let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(available.len());
            line.extend_from_slice(&available[..length]);
            input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
            "" if is_last => return None,
            "" => {}
            text => return Some(text.to_owned()),
        }
    }
}

/// A line's first word in lower case, and the rest.
pub(crate) fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_every_line_ending_and_cuts_long_lines() {
        let mut input = &b"\xef\xbb\xbfa\r\n\r\n b \rc\xff\n0123456789"[..];
        let lines: Vec<_> = std::iter::from_fn(|| super::read_line(&mut input, 8)).collect();
        assert_eq!(lines, ["a", "b", "c\u{fffd}", "01234567", "89"]);
    }
}
