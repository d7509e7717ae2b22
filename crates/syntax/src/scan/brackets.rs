//! Pairs `( )` and `[ ]`.
//!
//! They hold only expressions and parameters, so one that is still open at a brace, at a row's bar
//! or at the next declaration is never closed. Those that do not pair are spoiled.

use playsheet_source::{Code, Diagnostic};

use super::{Kind, Scanner};

/// The state of the pass.
#[derive(Default)]
struct Pairing {
    open: Vec<usize>,
    /// The first token of the line.
    line: usize,
    /// The last token known to share its line with a mistake, which may have hidden its partner.
    excused: Option<usize>,
}

impl Scanner<'_> {
    pub(super) fn pair_brackets(&mut self) {
        let mut pairing = Pairing::default();
        for index in 0..self.tokens.len() {
            let token = self.tokens[index];
            if token.opens_line {
                pairing.line = index;
                if self.starts_declaration(index) {
                    self.abandon(&mut pairing);
                }
            }
            match (token.kind, token.text) {
                (Kind::Mark, "(" | "[") => pairing.open.push(index),
                (Kind::Mark, ")" | "]") => self.close(index, &mut pairing),
                (Kind::Mark, "{") if !pairing.open.is_empty() && self.spoil_braced_set(index) => {}
                (Kind::Mark, "{" | "}") => self.abandon(&mut pairing),
                (Kind::Mark, "|") if self.tokens[pairing.line].is("|") => {
                    self.abandon(&mut pairing)
                }
                _ => {}
            }
        }
        self.abandon(&mut pairing);
    }

    fn close(&mut self, index: usize, pairing: &mut Pairing) {
        let closer = self.tokens[index].text;
        let fits = |opener: &usize| partner(self.tokens[*opener].text) == closer;
        let Some(opener) = pairing.open.pop() else {
            let message = format!("this `{closer}` closes nothing");
            let help = format!("remove it, or add the `{}` that it should close", partner(closer));
            let error = Diagnostic::error(Code::UnopenedBracket, self.span_of(index), message);
            return self.blame(index, error.help(help), pairing);
        };
        if fits(&opener) {
            return;
        }
        let error = self.unclosed(opener).also(self.span_of(index), "this does not close it");
        if pairing.open.pop_if(|outer| fits(outer)).is_none() {
            self.spoil(index);
        }
        self.blame(opener, error, pairing);
    }

    fn abandon(&mut self, pairing: &mut Pairing) {
        for opener in std::mem::take(&mut pairing.open) {
            self.blame(opener, self.unclosed(opener), pairing);
        }
    }

    /// Spoils a bracket. Only the first such mistake on a line is reported.
    fn blame(&mut self, index: usize, error: Diagnostic, pairing: &mut Pairing) {
        if pairing.excused.is_none_or(|last| last < index) {
            let rest = self.tokens[index + 1..].iter().take_while(|token| !token.opens_line);
            let mut last = index;
            let mut swallowed = false;
            for token in rest {
                last += 1;
                let is_bad_text = token.kind == Kind::Spoiled && token.text.len() > 1;
                swallowed |= is_bad_text && token.text.contains([')', ']']);
            }
            pairing.excused = Some(last);
            if !swallowed {
                self.errors.push(error);
            }
        }
        self.spoil(index);
    }

    pub(super) fn unclosed(&self, opener: usize) -> Diagnostic {
        let text = self.tokens[opener].text;
        let message = format!("this `{text}` is never closed");
        Diagnostic::error(Code::UnclosedBracket, self.span_of(opener), message)
            .label("it opens here")
            .help(format!("add a `{}` after the last thing that it should hold", partner(text)))
    }

    /// Reports `f({A, B})`, where the braces stand for a set and the bracket is not at fault.
    fn spoil_braced_set(&mut self, index: usize) -> bool {
        let rest = self.tokens[index + 1..].iter().take_while(|token| !token.opens_line);
        let brace = (index + 1..).zip(rest).find(|(_, token)| token.is_any(&["{", "}"]));
        let Some((end, _)) = brace.filter(|(_, token)| token.is("}")) else { return false };
        if !self.is_at(index - 1, &["(", "[", ",", ":", "in", "each", "from"]) {
            return false;
        }
        self.errors.push(crate::explain::braced_set(self.span_of(index).to(self.span_of(end))));
        self.spoil(index);
        self.spoil(end);
        true
    }
}

fn partner(bracket: &str) -> &'static str {
    match bracket {
        "(" => ")",
        ")" => "(",
        "[" => "]",
        "]" => "[",
        _ => "}",
    }
}
