//! Sentences that govern others, and how they are run together where there is no room for a list.

use playsheet_ir::sheet::{Line, Text};

use super::english::{capital, sentence};

/// A statement in words, with no capital or full stop yet.
#[derive(Default)]
pub(super) struct Point {
    /// A step or an offer.
    pub name: String,
    pub is_step: bool,
    /// What the writer has the game say.
    pub story: String,
    pub words: String,
    pub parts: Vec<Point>,
    /// Whether it has a condition of its own, so that it cannot be run into another's.
    pub governs: bool,
    /// The head and what it governs, if `words` has run them into one sentence.
    pub halves: Option<(String, String)>,
}

impl From<String> for Point {
    fn from(words: String) -> Self {
        Point { words, ..Point::default() }
    }
}

impl Point {
    /// `if it rains`, and what follows. One plain sentence joins it on the same line.
    pub(super) fn governing(head: String, parts: Vec<Point>) -> Point {
        let joint = if head.contains(',') { ":" } else { "," };
        Point::joined(head, joint, parts)
    }

    /// `for each side in turn`, or `in turn, each side moves` if the side is all that it is about.
    pub(super) fn looping(each: &str, manner: &str, parts: Vec<Point>) -> Point {
        let subject = each.strip_prefix("each ").map(|noun| format!("The {noun} "));
        if let ([only], Some(subject)) = (&parts[..], subject)
            && let Some(rest) = capital(&only.words).strip_prefix(&subject)
            && only.is_plain()
            && !rest.contains(". ")
        {
            // Its subject shows how far it reaches, so it never needs brackets.
            return Point { governs: true, ..format!("{manner}, {each} {rest}").into() };
        }
        let is_brief = each.split(' ').count() <= 3;
        let head =
            if is_brief { format!("for {each} {manner}") } else { format!("{manner}, for {each}") };
        Point::governing(head, parts)
    }

    /// Like [`Point::governing`], for a head that is a sentence in itself.
    pub(super) fn leading(head: String, parts: Vec<Point>) -> Point {
        Point::joined(head, ":", parts)
    }

    fn joined(head: String, joint: &str, mut parts: Vec<Point>) -> Point {
        if parts.is_empty() {
            parts.push("nothing happens".to_owned().into());
        }
        let (words, halves) = match &parts[..] {
            [only] if only.is_plain() && !only.governs && !only.words.contains(". ") => {
                let joint = if only.words.ends_with('.') && !only.words.starts_with("The ") {
                    ":"
                } else {
                    joint
                };
                let words = parts.remove(0).words;
                let words =
                    words.strip_prefix("The ").map_or(words.clone(), |it| format!("the {it}"));
                (format!("{head}{joint} {words}"), Some((head, words)))
            }
            _ => (head + ":", None),
        };
        Point { words, parts, governs: true, halves, ..Point::default() }
    }

    /// Something with a name, whose first sentences stand beside it.
    pub(super) fn named(name: String, mut parts: Vec<Point>) -> Point {
        let first = match &parts[..] {
            [only] if only.name.is_empty() => parts.remove(0),
            _ if parts.iter().all(Point::is_plain) => run_on(&std::mem::take(&mut parts)).into(),
            _ => Point::default(),
        };
        parts.extend(first.parts);
        Point { name, parts, governs: true, ..first }
    }

    fn is_plain(&self) -> bool {
        self.name.is_empty() && self.story.is_empty() && self.parts.is_empty()
    }

    pub(super) fn into_line(self) -> Line {
        let text =
            Text { lead: capital(&self.story), main: sentence(&self.words), ..Text::default() };
        Line { name: capital(&self.name), is_step: self.is_step, text, parts: lines(self.parts) }
    }

    /// All on one line. Brackets show how far a condition reaches.
    fn flat(&self, next: Option<&Point>) -> String {
        let name =
            if self.name.is_empty() { String::new() } else { format!("{}:", capital(&self.name)) };
        let story = if self.story.is_empty() {
            String::new()
        } else {
            format!("“{}”", capital(&self.story))
        };
        let parts = if self.parts.is_empty() {
            String::new()
        } else {
            format!("[{}]", run_on(&self.parts))
        };
        // A name or an `otherwise` shows the end as well as a bracket does.
        let runs_on = next.is_some_and(|it| {
            it.name.is_empty() && !(it.governs && it.words.starts_with("otherwise"))
        });
        let words = match &self.halves {
            Some((head, body)) if runs_on => format!("{}: [{}]", capital(head), sentence(body)),
            _ => sentence(&self.words),
        };
        let all = [name, story, words, parts];
        all.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn lines(points: Vec<Point>) -> Vec<Line> {
    points.into_iter().map(Point::into_line).collect()
}

/// As one paragraph.
pub(super) fn run_on(points: &[Point]) -> String {
    let flat = points.iter().enumerate().map(|(at, point)| point.flat(points.get(at + 1)));
    flat.collect::<Vec<_>>().join(" ")
}
