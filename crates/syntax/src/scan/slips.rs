//! Symbols from programming languages, each of which has a spelling here.

use playsheet_source::{Code, Diagnostic};

use super::{Kind, Scanner};

/// The symbols, what to write, and an example.
const SLIPS: &[(&[&str], &str, &str)] = &[
    (&["==", "==="], "is", "weather is Rain"),
    (&["!=", "!==", "<>"], "is not", "weather is not Rain"),
    (&["&&", "&"], "and", "ready and hits < 3"),
    (&["||"], "or", "shaken or hits > 3"),
    (&["!"], "not", "not shaken"),
    (&["=>"], ">=", "hits >= 3"),
    (&["=<"], "<=", "hits <= 3"),
    (&[":="], "=", "hits = 0"),
    (&["%"], "mod", "turn mod 2"),
];

impl Scanner<'_> {
    pub(super) fn spoil_slips(&mut self) {
        // In a row `||` is a blank cell, unless the cell so far holds a condition.
        let mut between_cells = false;
        for index in 0..self.tokens.len() {
            let token = self.tokens[index];
            if token.opens_line || token.is_any(&["if", "where"]) {
                between_cells = false;
            }
            if token.kind != Kind::Mark {
                continue;
            }
            let next = self.next_on_line(index).filter(|next| token.touches(next)).copied();
            let starts_row = token.opens_line || self.is_at(index.wrapping_sub(1), &["{"]);
            match token.text {
                "|" if !between_cells && !starts_row && next.is_some_and(|next| next.is("|")) => {
                    self.slip("||", index, index + 1);
                }
                "|" => between_cells = true,
                // Otherwise it is more likely the end of a sentence that lacks its quotes.
                "!" if next.is_none() => {}
                symbol => self.slip(symbol, index, index),
            }
        }
    }

    fn slip(&mut self, symbol: &str, first: usize, last: usize) {
        let Some((_, right, example)) = SLIPS.iter().find(|slip| slip.0.contains(&symbol)) else {
            return;
        };
        let message = format!("`{symbol}` is written `{right}` in rules");
        let span = self.span_of(first).to(self.span_of(last));
        let error = Diagnostic::error(Code::WrongSymbol, span, message);
        // A word must stand apart from what the symbol touched.
        let touches =
            |at: usize| self.tokens.get(at..at + 2).is_some_and(|it| it[0].touches(&it[1]));
        let gap =
            |touches| if touches && right.starts_with(char::is_alphabetic) { " " } else { "" };
        let before = gap(first > 0 && touches(first - 1) && !self.tokens[first - 1].is("("));
        let spaced = format!("{before}{right}{}", gap(touches(last)));
        let error = error.fix(format!("Write `{right}`"), span, spaced);
        self.errors.push(error.help(format!("write `{right}`, as in `{example}`")));
        (first..=last).for_each(|index| self.spoil(index));
    }
}
