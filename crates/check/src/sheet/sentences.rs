//! The writer's own sentences, with words in the places of their values.

use playsheet_ir::Type;
use playsheet_syntax::ast::{Expr, ExprKind, Part, Sentence};

use super::english::capital;
use super::writer::Writer;

/// How often a sentence shows an input by itself, and whether it uses it in any other way.
pub(super) fn mentions(writer: &Writer<'_, '_>, sentence: &Sentence, name: &str) -> (usize, bool) {
    let (mut alone, mut within) = (0, false);
    for part in &sentence.parts {
        match part {
            Part::Value(Expr { kind: ExprKind::Name(it), .. }) => alone += usize::from(it == name),
            Part::Value(value) => {
                let is_gap = |it: char| !it.is_alphanumeric() && it != '_';
                within |= writer.source(value.span).split(is_gap).any(|word| word == name);
            }
            Part::Words(_) => {}
        }
    }
    (alone, within)
}

/// Whether a sentence may show an input several times, or once for several things.
pub(super) fn repeats(writer: &Writer<'_, '_>, sentence: &Sentence, name: &str) -> bool {
    let is_spread = |word: &str| {
        ["each", "every", "all", "both"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    let spreads = |part: &Part| matches!(part, Part::Words(it) if it.split(|it: char| !it.is_alphabetic()).any(is_spread));
    let (alone, within) = mentions(writer, sentence, name);
    alone > 1 || within || (alone == 1 && sentence.parts.iter().any(spreads))
}

impl Writer<'_, '_> {
    /// One of the writer's sentences, with its values in words.
    pub(super) fn spell(&mut self, sentence: &Sentence) -> String {
        let mut text = String::new();
        for (at, part) in sentence.parts.iter().enumerate() {
            let value = match part {
                Part::Words(words) => {
                    text += words;
                    continue;
                }
                Part::Value(value) => {
                    // The writer expected a figure here, as in `{n}d6` or `{n} gold`.
                    let next = sentence.parts.get(at + 1);
                    let runs_on =
                        matches!(next, Some(Part::Words(it)) if !it.starts_with(['.', ',', ';']));
                    let wants_figure = matches!(self.ty(value), Some(Type::Number { .. }))
                        && (runs_on || text.ends_with(" a "));
                    match self.value(value) {
                        words
                            if wants_figure
                                && words.split(' ').count() > 2
                                && !words.starts_with(['(', '[']) =>
                        {
                            format!("({words})")
                        }
                        words => words,
                    }
                }
            };
            let last = text.strip_suffix(' ').and_then(|it| it.rsplit(' ').next());
            let has_article = last.is_some_and(|it| it.eq_ignore_ascii_case("the"));
            match value.split_once(' ') {
                Some(("the", noun)) if has_article => text += noun,
                Some(("all", rest)) if text.ends_with("one of ") => text += rest,
                Some(("each" | "some" | "one" | "all", _)) if has_article => {
                    let is_capital = text.ends_with("The ");
                    text.truncate(text.len() - "the ".len());
                    text += &if is_capital { capital(&value) } else { value };
                }
                _ if text.ends_with(". ") => text += &capital(&value),
                _ => text += &value,
            }
        }
        text
    }
}
