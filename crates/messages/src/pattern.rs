//! Fluent messages as plain data: text, variables, and choices by a variable.

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;
use serde::Serialize;

/// A part of a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Piece {
    /// Words as they stand.
    Text(String),
    /// A gap for a value.
    Variable {
        /// The value's name.
        variable: &'static str,
    },
    /// A choice of wording.
    Select {
        /// The name of the value that chooses.
        variable: &'static str,
        /// The first of these is used whose key is the value or its plural category.
        variants: Vec<(&'static str, Vec<Piece>)>,
        /// The wording for any other value.
        otherwise: Vec<Piece>,
    },
}

type Parsed = Result<(&'static str, Vec<Piece>), &'static str>;

pub(crate) fn parse(source: &'static str) -> impl Iterator<Item = Parsed> {
    let resource = fluent_syntax::parser::parse_runtime(source).unwrap_or_else(|(rest, _)| rest);
    resource.body.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => {
            let key = message.id.name;
            Some(message.value.as_ref().and_then(pieces).map(|pattern| (key, pattern)).ok_or(key))
        }
        Entry::Junk { content } => Some(Err(content)),
        _ => None,
    })
}

fn pieces(pattern: &Pattern<&'static str>) -> Option<Vec<Piece>> {
    let piece = |element: &PatternElement<&'static str>| match element {
        PatternElement::TextElement { value } => Some(Piece::Text((*value).to_owned())),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(piece).collect()
}

fn placeable(expression: &Expression<&'static str>) -> Option<Piece> {
    match expression {
        Expression::Inline(InlineExpression::StringLiteral { value }) => {
            Some(Piece::Text(unescape_unicode_to_string(value).into_owned()))
        }
        Expression::Inline(InlineExpression::VariableReference { id }) => {
            Some(Piece::Variable { variable: id.name })
        }
        Expression::Select { selector: InlineExpression::VariableReference { id }, variants } => {
            let keyed = variants.iter().filter(|variant| !variant.default).map(|variant| {
                let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
                    variant.key;
                Some((key, pieces(&variant.value)?))
            });
            Some(Piece::Select {
                variable: id.name,
                variants: keyed.collect::<Option<_>>()?,
                otherwise: pieces(&variants.iter().find(|variant| variant.default)?.value)?,
            })
        }
        _ => None,
    }
}
