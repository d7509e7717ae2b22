//! Cuts a file into the lines that it was written on, and decides how far each is indented.
//!
//! A line stands one level inside the line that opened its bracket, however many that one opened.
//! A line that carries on the one above stands one level further in.

use super::spacing::{self, Place};
use crate::read::composed;
use crate::scan::{Kind, Token};
use crate::settled::{Settled, is_ruled_line};

const MOST_BLANK_LINES: usize = 2;

pub(super) struct Line {
    pub(super) blanks_above: usize,
    pub(super) level: usize,
    pub(super) content: Content,
    /// With the spaces before it.
    pub(super) comment: String,
}

pub(super) enum Content {
    Code(String),
    Row(Row),
}

pub(super) struct Row {
    /// The same for all the rows between one pair of braces.
    pub(super) table: usize,
    /// What follows each bar. A closing bar has an empty cell after it.
    pub(super) cells: Vec<String>,
    /// Whether it is the line under a Markdown header.
    pub(super) is_ruled: bool,
}

/// A bracket that is open, or the file itself.
#[derive(Clone, Copy, Default)]
struct Open {
    /// Where it is.
    at: usize,
    /// The level of what is in it.
    inside: usize,
    /// Whether what is in it is a list, in which a new line after a comma carries nothing on.
    is_list: bool,
    is_brace: bool,
}

struct Cutter<'a> {
    file: &'a Settled<'a>,
    lines: Vec<Line>,
    outer: Vec<Open>,
    open: Open,
    /// How many comments have been placed, and where the last thing to be placed ends.
    comments: usize,
    done: usize,
    /// Whether the declaration is one whose braces hold a list.
    lists: bool,
}

pub(super) fn of(file: &Settled) -> Vec<Line> {
    let open = Open { is_brace: true, ..Open::default() };
    let (lines, outer) = (Vec::new(), Vec::new());
    let mut cutter = Cutter { file, lines, outer, open, comments: 0, done: 0, lists: false };
    let same_line = |one: &Token, next: &Token| {
        !file.text()[file.range(one).end..file.range(next).start].contains('\n')
    };
    let mut last = None;
    for tokens in file.tokens().chunk_by(same_line) {
        cutter.line(tokens, last);
        last = tokens.last();
    }
    cutter.comments_before(file.text().len(), 0);
    cutter.lines
}

impl Cutter<'_> {
    fn line(&mut self, tokens: &[Token], last: Option<&Token>) {
        let start = self.file.range(&tokens[0]).start;
        let level = self.level(tokens, last);
        self.comments_before(start, level.max(self.open.inside));
        let content = match tokens[0].is("|") {
            true => Content::Row(self.row(tokens)),
            false => Content::Code(spacing::join(self.file, tokens, Place::Code)),
        };
        self.push(start, level, content);
        for token in tokens {
            self.follow(token, level);
            self.done = self.file.range(token).end;
        }
    }

    fn level(&self, tokens: &[Token], last: Option<&Token>) -> usize {
        let (first, inside) = (&tokens[0], self.open.inside);
        let follows = |texts| last.is_some_and(|last| last.is_any(texts));
        if first.nesting() < 0 {
            return inside.saturating_sub(1);
        }
        let is_indented = if first.opens_line {
            // A note is about the line above, and may hang from it.
            spacing::opens_note(tokens) && last.is_some() && !follows(&["{", "}"])
        } else {
            let is_next_part = first.is("{") || (follows(&["}"]) && first.kind == Kind::Word);
            self.open.is_brace && !is_next_part && !(self.open.is_list && follows(&[","]))
        };
        inside + usize::from(is_indented)
    }

    /// Keeps track of the brackets, on a line at `level`.
    fn follow(&mut self, token: &Token, level: usize) {
        if self.outer.is_empty() && token.kind == Kind::Word {
            self.lists = token.is_any(&["kind", "die"]) || (self.lists && !token.opens_line);
        }
        if token.nesting() > 0 {
            let is_brace = token.is("{");
            let inside = 1 + if is_brace { self.open.inside } else { level };
            let (at, is_list) = (token.range().end, self.lists);
            self.outer
                .push(std::mem::replace(&mut self.open, Open { at, inside, is_list, is_brace }));
            // Of several braces on one line, only one is a level.
            self.open.inside = inside.min(level + 1);
        } else if token.nesting() < 0 {
            self.open = self.outer.pop().unwrap_or(self.open);
        }
    }

    fn row(&self, tokens: &[Token]) -> Row {
        let (mut depth, mut has_ended) = (0, false);
        let cells = tokens[1..].split(|token| {
            depth += token.nesting();
            has_ended |= depth < 0;
            depth == 0 && !has_ended && token.is("|")
        });
        let cells = cells.map(|cell| spacing::join(self.file, cell, Place::Cell)).collect();
        Row { table: self.open.at, cells, is_ruled: is_ruled_line(tokens) }
    }

    fn comments_before(&mut self, end: usize, level: usize) {
        let comments = &self.file.scanned.comments[self.comments..];
        for comment in comments.iter().take_while(|comment| (comment.span.start as usize) < end) {
            let start = comment.span.start as usize;
            let text = format!("#{}", composed(comment.text.trim_end()));
            let gap = spacing::width(&self.file.text()[self.done..start]).max(2);
            match self.lines.last_mut().filter(|_| !comment.alone) {
                Some(line) => line.comment = " ".repeat(gap) + &text,
                None => self.push(start, level, Content::Code(text)),
            }
            (self.comments, self.done) = (self.comments + 1, comment.span.end as usize);
        }
    }

    fn push(&mut self, start: usize, level: usize, content: Content) {
        let breaks = self.file.text()[self.done..start].matches('\n').count();
        let most = if self.lines.is_empty() { 0 } else { MOST_BLANK_LINES };
        let blanks_above = breaks.saturating_sub(1).min(most);
        self.lines.push(Line { blanks_above, level, content, comment: String::new() });
    }
}
