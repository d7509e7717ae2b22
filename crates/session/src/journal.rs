//! Everything that has happened in a game, and what each viewer may read of it.

use playsheet_interp::{Event, Viewer};
use playsheet_ir::{EventRole, Program};
use playsheet_runtime::{Audience, Element, Log};
use serde::Serialize;

use crate::Rulebook;
use crate::rolls::{Target, explain};
use crate::words::{action_words, side_label};

/// One sentence of a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    /// What it tells of.
    pub kind: LineKind,
    /// The sentence.
    pub text: String,
}

/// What a [`Line`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum LineKind {
    Phase,
    Step,
    Card,
    Choice,
    Roll,
    Prose,
    Change,
    Story,
    Umpire,
    End,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Told<'m> {
    Event(Event<'m>),
    /// Something that the umpire said or did.
    Note(String),
}

#[derive(Clone)]
enum Item<'m> {
    Told(Told<'m>, Audience),
    Branch(Option<usize>),
    Merge,
}

/// The events with their secrets, and who may know each.
#[derive(Clone, Default)]
pub(crate) struct Journal<'m>(Vec<Item<'m>>);

impl<'m> Log<Event<'m>> for Journal<'m> {
    fn record(&mut self, event: Event<'m>, audience: Audience) {
        self.0.push(Item::Told(Told::Event(event), audience));
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.0.push(Item::Branch(owner));
    }

    fn merge(&mut self) {
        self.0.push(Item::Merge);
    }
}

impl<'m> Journal<'m> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn note(&mut self, text: String, audience: Audience) {
        self.0.push(Item::Told(Told::Note(text), audience));
    }

    pub(crate) fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    pub(crate) fn last_event(&self) -> Option<&Event<'m>> {
        self.0.iter().rev().find_map(|item| match item {
            Item::Told(Told::Event(event), _) => Some(event),
            Item::Told(Told::Note(_), _) | Item::Branch(_) | Item::Merge => None,
        })
    }

    /// Whether anything has been kept from any side.
    pub(crate) fn has_secrets(&self) -> bool {
        self.0.iter().any(|item| matches!(item, Item::Told(_, Audience::Others(_))))
    }

    /// Whether private branches have begun or ended since it had so many items.
    pub(crate) fn has_branched_since(&self, length: usize) -> bool {
        self.0[length..].iter().any(|item| !matches!(item, Item::Told(..)))
    }

    /// What a viewer has learnt, in the order of learning it. More play only adds to its end.
    pub(crate) fn known_to(&self, program: &Program, viewer: Viewer) -> Vec<&Told<'m>> {
        let sides = viewer.sides(program);
        let hears = |audience| match audience {
            Audience::All => true,
            Audience::Only(those) => those & sides == sides,
            Audience::Others(those) => those & sides != sides,
        };
        let (mut known, mut withheld, mut is_shut_out) = (Vec::new(), Vec::new(), false);
        for item in &self.0 {
            match item {
                Item::Told(_, audience) if !hears(*audience) => {}
                Item::Told(told, _) if is_shut_out => withheld.push(told),
                Item::Told(told, _) => known.push(told),
                Item::Branch(owner) => {
                    is_shut_out = match viewer {
                        Viewer::Side(side) => *owner != Some(side.index()),
                        Viewer::Onlooker => true,
                        Viewer::Umpire => false,
                    }
                }
                Item::Merge => {
                    is_shut_out = false;
                    known.append(&mut withheld);
                }
            }
        }
        known
    }
}

/// Puts the events from a position onward into sentences. A roll takes in the chart beside it, even
/// if that was told earlier, and the test that follows.
pub(crate) fn lines(book: &Rulebook, told: &[&Told<'_>], from: usize) -> Vec<Line> {
    let earlier = from.min(1);
    let told = &told[from - earlier..];
    let program = book.program();
    let event_at = |at: usize| match told.get(at) {
        Some(Told::Event(event)) => Some(event),
        Some(Told::Note(_)) | None => None,
    };
    let mut lines: Vec<_> = told.iter().map(|told| plain(book, told)).collect();
    for at in 0..told.len() {
        let Some(roll @ (_, rolled)) = event_at(at).and_then(Event::rolled) else { continue };
        let test = |gap| Some((gap, Target::of_test(book, event_at(at + gap)?, rolled)?));
        // A chart may stand between a roll and its test, but another roll may not.
        let later = || test(2).filter(|_| event_at(at + 1).is_some_and(|it| it.told().is_some()));
        let pool = Target::of_pool(&rolled.reading).map(|target| (1, target));
        let Some((gap, target)) = pool.or_else(|| test(1)).or_else(later) else { continue };
        let beside = [(gap == 2).then_some(at + 1), at.checked_sub(1)];
        let rows = beside.into_iter().flatten().find_map(|chart| {
            let rows = target.rows_in(program, event_at(chart)?)?;
            lines[chart] = None;
            Some(rows)
        });
        lines[at] = Some(Line { kind: LineKind::Roll, text: explain(program, roll, target, rows) });
    }
    lines.into_iter().skip(earlier).flatten().collect()
}

fn plain(book: &Rulebook, told: &Told<'_>) -> Option<Line> {
    let (program, event) = match told {
        Told::Note(text) => return Some(Line { kind: LineKind::Umpire, text: text.clone() }),
        Told::Event(event) => (book.program(), event),
    };
    if let Some((side, Some(action))) = event.chosen() {
        let text = format!("{}: {}.", side_label(program, side), action_words(program, action));
        return Some(Line { kind: LineKind::Choice, text });
    }
    let kind = match event.told() {
        Some((id, _)) if book.tests.contains_key(&id) => return None,
        Some((id, _)) => match program.events[id].role {
            EventRole::Phase => LineKind::Phase,
            EventRole::Step => LineKind::Step,
            EventRole::Card => LineKind::Card,
            EventRole::Prose => LineKind::Prose,
            EventRole::Change => LineKind::Change,
            EventRole::Wasted | EventRole::Story => LineKind::Story,
        },
        None if event.chosen().is_some() => LineKind::Choice,
        None if event.rolled().is_some() => LineKind::Roll,
        None => LineKind::End,
    };
    Some(Line { kind, text: event.to_string() })
}
