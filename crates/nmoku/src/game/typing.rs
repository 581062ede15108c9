//! Reads typing as it was meant: any letter case, full-width forms and Japanese punctuation.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Folds text to the lower-case ASCII forms that the parsers know.
pub(super) fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut in_exponent = false;
    for character in text.chars() {
        // NFKC alone would turn 4³ into 43.
        let is_superscript = matches!(character, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹');
        if is_superscript && !in_exponent {
            plain.push('^');
        }
        in_exponent = is_superscript;
        plain.push(character);
    }
    let substitute = |character| match character {
        '、' => Some(','),
        '×' => Some('x'),
        '・' => Some('/'),
        '。' => Some('.'),
        'ー' | '−' | '‐' | '–' => Some('-'),
        'è' => Some('e'),
        '\u{feff}' | '\u{200b}' => None,
        other => Some(other),
    };
    Cow::Owned(plain.nfkc().flat_map(char::to_lowercase).filter_map(substitute).collect())
}

/// Reads ASCII digits. A number too large to hold saturates, so that it fails the caller's range check.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}
