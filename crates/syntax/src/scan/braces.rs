//! Pairs `{ }`, one declaration at a time, so that a missing brace harms no other declaration.
//!
//! Indentation means nothing where the braces balance. Where they do not, it is the best evidence
//! of which one is missing, and that one is supplied.

use std::ops::Range;

use playsheet_source::{Code, Diagnostic};

use super::{Kind, Scanner, Token};

/// A `{` that is still open, and the first token of its line.
struct Open {
    brace: usize,
    line: usize,
}

/// A brace to put after the token at an index.
type Repair = (usize, &'static str);

impl Scanner<'_> {
    pub(super) fn pair_braces(&mut self) {
        let mut repairs = Vec::new();
        let (mut start, mut balance) = (0, 0);
        for index in 0..self.tokens.len() {
            // A phase may hold card tables, however little they are indented.
            let nested = balance > 0
                && self.is_at(index, &["cards"])
                && self.is_at(start, &["phase", "replace"]);
            if self.starts_declaration(index) && !nested {
                self.pair_within(start..index, balance, &mut repairs);
                (start, balance) = (index, 0);
            }
            balance += isize::from(self.is_at(index, &["{"]));
            balance -= isize::from(self.is_at(index, &["}"]));
        }
        self.pair_within(start..self.tokens.len(), balance, &mut repairs);
        if !repairs.is_empty() {
            self.supply(repairs);
        }
    }

    /// `balance` is how many more braces open than close.
    fn pair_within(&mut self, range: Range<usize>, mut balance: isize, repairs: &mut Vec<Repair>) {
        let mut open: Vec<Open> = Vec::new();
        let mut line = range.start;
        for index in range.clone() {
            let token = self.tokens[index];
            if token.opens_line {
                line = index;
                while let Some(left) = open.pop_if(|top| balance > 0 && self.has_left(top, &token))
                {
                    self.close_after(index - 1, &[left], repairs);
                    balance -= 1;
                }
            }
            if token.is("{") {
                open.push(Open { brace: index, line });
            } else if token.is("}") {
                let suspect = |top: &Open| match token.opens_line {
                    true => token.indent > self.tokens[top.line].indent,
                    false => top.line != line,
                };
                if open.pop_if(|top| balance >= 0 || !suspect(top)).is_none() {
                    self.unopened(range.start, index, repairs);
                    balance += 1;
                }
            }
        }
        self.close_after(range.end.saturating_sub(1), &open, repairs);
    }

    /// Whether a line that starts with `first` stands outside the block, to judge by its indentation.
    fn has_left(&self, block: &Open, first: &Token) -> bool {
        let indent = self.tokens[block.line].indent;
        first.indent < indent || (first.indent == indent && !first.is("}"))
    }

    /// Closes blocks after the token at `last`, with one message for them all.
    fn close_after(&mut self, last: usize, blocks: &[Open], repairs: &mut Vec<Repair>) {
        let Some(innermost) = blocks.last() else { return };
        if repairs.last() != Some(&(last, "}")) {
            let mut error = self.unclosed(innermost.brace);
            if last != innermost.brace {
                error = error.also(self.span_of(last), "it seems to end after this");
            }
            self.errors.push(error);
        }
        repairs.extend(blocks.iter().map(|_| (last, "}")));
    }

    fn unopened(&mut self, start: usize, index: usize, repairs: &mut Vec<Repair>) {
        let closer = self.span_of(index);
        if let Some(last) = self.heading_without_brace(start, index) {
            let message = "a `{` is missing at the end of this line";
            let error = Diagnostic::error(Code::UnopenedBracket, self.span_of(last), message)
                .also(closer, "this has nothing to close")
                .help("add the `{` that opens the indented lines");
            self.errors.push(error);
            return repairs.push((last, "{"));
        }
        if index == 0 || self.tokens[index - 1].kind != Kind::Spoiled {
            let error = Diagnostic::error(Code::UnopenedBracket, closer, "this `}` closes nothing");
            self.errors.push(error.help("remove it, or add the `{` that it should close"));
        }
        self.spoil(index);
    }

    /// The last token of the line that heads the indented lines above a `}`, if it opens no block.
    fn heading_without_brace(&self, start: usize, closer: usize) -> Option<usize> {
        let Token { indent, opens_line: true, .. } = self.tokens[closer] else { return None };
        let mut body = closer;
        let mut lines = (start..closer).rev().filter(|&index| self.tokens[index].opens_line);
        let heading = lines.find(|&index| {
            let outside = self.tokens[index].indent <= indent;
            body = if outside { body } else { index };
            outside
        })?;
        let opens = self.tokens[heading..body].iter().any(|token| token.is("{"));
        (body < closer && !opens && self.tokens[heading].indent == indent).then_some(body - 1)
    }

    fn supply(&mut self, mut repairs: Vec<Repair>) {
        repairs.sort_by_key(|&(after, _)| after);
        let mut repairs = repairs.into_iter().peekable();
        for (index, token) in std::mem::take(&mut self.tokens).into_iter().enumerate() {
            self.tokens.push(token);
            while let Some((_, text)) = repairs.next_if(|&(after, _)| after == index) {
                let (kind, start) = (Kind::Supplied, token.range().end as u32);
                self.tokens.push(Token { kind, text, start, opens_line: false, ..token });
            }
        }
    }
}
