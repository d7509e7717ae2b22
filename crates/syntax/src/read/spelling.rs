//! The spellings that only the parse can settle: a decimal comma, a lone `D6`, and a name that was
//! taken for a keyword.

use std::collections::HashSet;
use std::ops::Range;

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic};

use super::{Reader, text};
use crate::explain::Context;
use crate::plain::Edit;
use crate::scan::{Kind, Token};
use crate::tree::{Node, Tree};

/// What the reader has learnt of the spelling.
#[derive(Default)]
pub(super) struct Spelling {
    pub(super) edits: Vec<Edit>,
    /// Where the names start, in the written file.
    names: HashSet<usize>,
}

fn is_name(rule: Rule) -> bool {
    matches!(rule, Rule::name | Rule::reference | Rule::word | Rule::argument_name)
}

/// The comma of a cell such as `-2,5` or `2,5 cm`, with the numbers on either side.
fn lone_comma<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>; 3]> {
    let signs = usize::from(tokens.first()?.is_any(&["+", "-"]));
    let (number, rest) = tokens[signs..].split_first_chunk()?;
    let is_unit = |rest: &[Token]| matches!(rest, [unit] if unit.is_any(&["cm", "mm"]));
    (is_tight_comma(number) && (rest.is_empty() || is_unit(rest))).then_some(number)
}

/// Whether these are a comma and the two numbers that it touches.
pub(crate) fn is_tight_comma([whole, comma, part]: &[Token; 3]) -> bool {
    whole.text.bytes().all(|byte| byte.is_ascii_digit())
        && whole.touches(comma)
        && comma.is(",")
        && comma.touches(part)
        && part.kind == Kind::Number
}

impl<'a> Reader<'a> {
    /// A name as it was written, whatever the grammar was shown.
    pub(super) fn spelt(&self, node: Node) -> String {
        let written = self.sources.text(self.span(node));
        text::normal(if is_name(node.rule()) { written } else { node.text() })
    }

    pub(super) fn note_names(&mut self, tree: &Tree) {
        if !self.scanned.plain.edits.is_empty() {
            let names = tree.nodes().filter(|node| is_name(node.rule()));
            let starts = names.map(|name| self.scanned.span(name.range()).start as usize);
            self.spelling.names.extend(starts);
        }
    }

    /// Notes that part of the scanned text is better written as `text`.
    pub(super) fn respell(&mut self, range: Range<usize>, text: &'static str) {
        let span = self.scanned.span(range);
        self.spelling.edits.push(Edit::new(span.start as usize..span.end as usize, text));
    }

    /// Every edit that gives the plain spelling, in order.
    pub(super) fn edits(&mut self) -> Vec<Edit> {
        let Spelling { mut edits, names } = std::mem::take(&mut self.spelling);
        let stands = |edit: &&Edit| !(edit.is_keyword && names.contains(&edit.range.start));
        edits.extend(self.scanned.plain.edits.iter().filter(stands).cloned());
        edits.sort_by_key(|edit| edit.range.start);
        edits.dedup_by(|edit, earlier| edit.range.start < earlier.range.end);
        edits
    }

    /// Reads a cell that holds one number with a decimal comma. `None` if it holds anything else.
    pub(super) fn decimal_cell(&mut self, cell: Node, context: Context) -> Option<Tree<'a>> {
        use Context::{Amount, Property, Result, Value};
        let scanned = self.scanned;
        let [whole, comma, part] = lone_comma(scanned.tokens(cell.range()))
            .filter(|_| matches!(context, Amount | Property | Result | Value))?;
        let tree = Tree::parse(context.rule(), scanned.with_points(), cell.range()).ok()?;
        let decimals = part.text.bytes().take_while(u8::is_ascii_digit).count();
        if decimals == 3 && whole.text.len() <= 3 && !whole.text.starts_with('0') {
            let (whole, part) = (whole.text, part.text);
            let message = "this comma could mark decimals or thousands";
            let error = Diagnostic::error(Code::AmbiguousComma, self.span(cell), message);
            self.errors.push(error.help(format!("write `{whole}.{part}` or `{whole}{part}`")));
        }
        self.respell(comma.range(), ".");
        Some(tree)
    }
}
