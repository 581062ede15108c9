//! Lines of text from a stream, in UTF-8 or (after a byte order mark) UTF-16, with any line ending.
//!
//! A line is given as soon as its end arrives, so a program can write one and wait for the answer.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};
use nmoku::record::Record;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Text(String),
    /// A line past the limit, which is skipped.
    TooLong,
}

pub struct Lines<R> {
    source: R,
    /// Gone once the stream has ended.
    decoder: Option<Decoder>,
    decoded: String,
    consumed: usize,
    after_return: bool,
    is_skipping: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self { source, decoder, decoded: String::new(), consumed: 0, after_return: false, is_skipping: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let mut line = String::new();
        while self.consumed < self.decoded.len() || self.decode_more()? {
            let rest = &self.decoded[self.consumed..];
            if rest.is_empty() {
                continue;
            }
            if std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.consumed += 1;
                continue;
            }
            let end = rest.find(['\n', '\r']);
            let part = &rest[..end.unwrap_or(rest.len())];
            self.after_return = rest[part.len()..].starts_with('\r');
            self.consumed += part.len() + usize::from(end.is_some());
            if self.is_skipping || line.len() + part.len() > Record::MAX_BYTES {
                if !std::mem::replace(&mut self.is_skipping, end.is_none()) {
                    return Ok(Some(Line::TooLong));
                }
                continue;
            }
            line.push_str(part);
            if end.is_some() {
                return Ok(Some(Line::Text(line)));
            }
        }
        Ok((!line.is_empty()).then_some(Line::Text(line)))
    }

    /// Decodes whatever the stream has ready, and says whether it had not yet ended.
    fn decode_more(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        self.decoded.clear();
        self.consumed = 0;
        let bytes = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            other => other?,
        };
        let is_last = bytes.is_empty();
        self.decoded.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(bytes.len()));
        let (_, read, _) = decoder.decode_to_string(bytes, &mut self.decoded, is_last);
        self.source.consume(read);
        if is_last {
            self.decoder = None;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    fn all(source: impl Read, buffer: usize) -> Vec<Line> {
        let mut lines = Lines::new(BufReader::with_capacity(buffer, source));
        std::iter::from_fn(|| lines.next_line().unwrap()).collect()
    }

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        let text = "\u{feff}a\r\n\r\n３\rb\n\nc";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for (bytes, buffer) in [(text.as_bytes(), 1), (text.as_bytes(), 64), (&utf16, 1), (&utf16, 3)] {
            assert_eq!(all(bytes, buffer), ["a", "", "３", "b", "", "c"].map(|line| Line::Text(line.into())));
        }
    }

    #[test]
    fn a_line_past_the_limit_is_skipped() {
        let source = io::repeat(b'1').take(Record::MAX_BYTES as u64 + 100_000).chain(&b"\r\n4"[..]);
        assert_eq!(all(source, 8192), [Line::TooLong, Line::Text("4".into())]);
    }
}
