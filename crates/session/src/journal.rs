//! Everything that has happened in a game, and what each viewer may read of it.

use std::cell::{RefCell, RefMut};

use playsheet_interp::{Event, Side, Viewer};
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
    /// The numbers of the sides that may have learnt something of a secret.
    Disclosed(Vec<i64>),
    Branch(Option<usize>),
    Merge,
}

impl Item<'_> {
    /// Whether a private branch begins or ends here.
    fn is_bound(&self) -> bool {
        matches!(self, Item::Branch(_) | Item::Merge)
    }
}

/// The events with their secrets, and who may know each.
#[derive(Clone, Default)]
pub(crate) struct Journal<'m> {
    items: Vec<Item<'m>>,
    /// Each viewer goes through an item once, so a long game is no slower than a short one.
    readers: RefCell<Vec<(Viewer, Reader)>>,
}

/// What one viewer has made of the first items of a journal.
#[derive(Clone, Default)]
struct Reader {
    /// How many items it has been through.
    read: usize,
    /// The positions of those that it has learnt, in the order of learning them.
    known: Vec<usize>,
    /// Those that it will learn when the private branches end.
    withheld: Vec<usize>,
    is_shut_out: bool,
}

impl<'m> Log<Event<'m>> for Journal<'m> {
    fn record(&mut self, event: Event<'m>, audience: Audience) {
        match event.disclosure() {
            Some(sides) => self.items.extend((!sides.is_empty()).then_some(Item::Disclosed(sides))),
            None => self.items.push(Item::Told(Told::Event(event), audience)),
        }
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.items.push(Item::Branch(owner));
    }

    fn merge(&mut self) {
        self.items.push(Item::Merge);
    }
}

impl<'m> Journal<'m> {
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn note(&mut self, text: String, audience: Audience) {
        self.items.push(Item::Told(Told::Note(text), audience));
    }

    pub(crate) fn append(&mut self, mut later: Self) {
        self.items.append(&mut later.items);
    }

    pub(crate) fn last_event(&self) -> Option<&Event<'m>> {
        self.items.iter().rev().find_map(|item| match item {
            Item::Told(Told::Event(event), _) => Some(event),
            _ => None,
        })
    }

    /// Whether a side may have learnt something of a secret since it had so many items.
    pub(crate) fn has_disclosed_since(&self, length: usize, side: Side) -> bool {
        let is_learner = |it: &Item<'_>| matches!(it, Item::Disclosed(to) if to.contains(&(side.index() as i64)));
        self.items[length..].iter().any(is_learner)
    }

    /// Whether a private branch was running when it had so many items.
    pub(crate) fn was_in_branch(&self, length: usize) -> bool {
        matches!(self.items[..length].iter().rfind(|it| it.is_bound()), Some(Item::Branch(_)))
    }

    /// Whether private branches have begun or ended since it had so many items.
    pub(crate) fn has_branched_since(&self, length: usize) -> bool {
        self.items[length..].iter().any(Item::is_bound)
    }

    /// How many things a viewer has learnt.
    pub(crate) fn count_known(&self, program: &Program, viewer: Viewer) -> usize {
        self.reader(program, viewer).known.len()
    }

    /// What a viewer has learnt after the first `from` things, in the order of learning it. More
    /// play only adds to its end.
    pub(crate) fn known_to(
        &self,
        program: &Program,
        viewer: Viewer,
        from: usize,
    ) -> Vec<&Told<'m>> {
        let told = |&at: &usize| match &self.items[at] {
            Item::Told(told, _) => Some(told),
            Item::Disclosed(_) | Item::Branch(_) | Item::Merge => None,
        };
        self.reader(program, viewer).known[from..].iter().filter_map(told).collect()
    }

    /// A viewer's reader, brought up to date.
    fn reader(&self, program: &Program, viewer: Viewer) -> RefMut<'_, Reader> {
        let hears = |audience| match audience {
            Audience::All => true,
            Audience::Only(those) => viewer.is_among(program, those.into()),
            Audience::Others(those) => !viewer.is_among(program, those.into()),
        };
        let mut reader = RefMut::map(self.readers.borrow_mut(), |readers| {
            if readers.iter().all(|it| it.0 != viewer) {
                readers.push((viewer, Reader::default()));
            }
            &mut readers.iter_mut().find(|it| it.0 == viewer).expect("it has a reader now").1
        });
        let Reader { read, known, withheld, is_shut_out } = &mut *reader;
        for at in std::mem::replace(read, self.len())..self.len() {
            match &self.items[at] {
                Item::Disclosed(_) => {}
                Item::Told(_, audience) if !hears(*audience) => {}
                Item::Told(..) if *is_shut_out => withheld.push(at),
                Item::Told(..) => known.push(at),
                Item::Branch(owner) => {
                    *is_shut_out = match viewer {
                        Viewer::Side(side) => *owner != Some(side.index()),
                        Viewer::Onlooker => true,
                        Viewer::Umpire => false,
                    }
                }
                Item::Merge => {
                    *is_shut_out = false;
                    known.append(withheld);
                }
            }
        }
        reader
    }
}

/// Puts events into sentences, apart from the first `earlier`. A roll takes in the chart beside it,
/// even if that was told earlier, and the test that follows.
pub(crate) fn lines(book: &Rulebook, told: &[&Told<'_>], earlier: usize) -> Vec<Line> {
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
            EventRole::Wasted | EventRole::Chart | EventRole::Story => LineKind::Story,
            EventRole::Disclosure => return None,
        },
        None if event.chosen().is_some() => LineKind::Choice,
        None if event.rolled().is_some() => LineKind::Roll,
        None => LineKind::End,
    };
    Some(Line { kind, text: event.to_string() })
}
