//! Sides, actions, events and faults. Each borrows its machine, and so can display itself.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};

use playsheet_ir::{self as ir, ChoiceId, EventId, FaultId, Phrase, Type, Value};
use playsheet_runtime::support::story;
use playsheet_runtime::support::text::Style;
use playsheet_runtime::{Element, Outcome, Rolled};

use crate::Machine;
use crate::legal::Args;
use crate::show::{Shown, label, unit, write_call};

/// A machine, which is equal only to itself.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'m>(pub(crate) &'m Machine);

impl<'m> Rules<'m> {
    pub(crate) fn event(self, happening: Happening<'m>) -> Event<'m> {
        Event { rules: self, happening }
    }

    pub(crate) fn sides(self) -> &'m [ir::Member] {
        &self.0.program.domains[self.0.program.sides].members
    }

    pub(crate) fn side_label(self, side: Side) -> &'m str {
        label(&self.sides()[side.index()].about)
    }

    pub(crate) fn outcome(self, outcome: Outcome<Side, FaultId>) -> Outcome<Side, Fault<'m>> {
        match outcome {
            Outcome::Won(side) => Outcome::Won(side),
            Outcome::Shared(sides) => Outcome::Shared(sides),
            Outcome::Draw => Outcome::Draw,
            Outcome::Unfinished => Outcome::Unfinished,
            Outcome::Fault(id) => Outcome::Fault(Fault { rules: self, id }),
        }
    }

    fn decode(self, fields: &[ir::Field], words: &[u64]) -> Vec<Value> {
        self.0.layout.decode_each(fields.iter().map(|field| &field.ty), words)
    }
}

impl Eq for Rules<'_> {}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// An address would make hashes differ from run to run.
impl Hash for Rules<'_> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Debug for Rules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0.program.about.name, f)
    }
}

/// A side, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side(u8);

impl Side {
    pub(crate) fn new(number: i64) -> Self {
        Side(number as u8)
    }
}

impl Element for Side {
    const COUNT: usize = 32;
    type Bits = u32;

    fn index(self) -> usize {
        self.0.into()
    }

    fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Side(index as u8))
    }
}

/// Something that a side can choose.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Action<'m> {
    pub(crate) rules: Rules<'m>,
    pub(crate) choice: ChoiceId,
    pub(crate) args: Args,
}

impl Action<'_> {
    /// Which choice it is.
    pub fn choice(&self) -> ChoiceId {
        self.choice
    }

    /// Its arguments.
    pub fn args(&self) -> Vec<Value> {
        self.rules.decode(&self.rules.0.program.choices[self.choice].fields, &self.args)
    }
}

impl Display for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = &self.rules.0.program;
        let (choice, style) = (&program.choices[self.choice], Style::code(unit(program)));
        write_call(f, program, style, &choice.about.name, &choice.fields, &self.args())
    }
}

/// Something that went wrong in play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fault<'m> {
    rules: Rules<'m>,
    /// Which.
    pub id: FaultId,
}

impl Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = &self.rules.0.program;
        let fault = &program.faults[self.id];
        story::fault(f, &fault.message, program.sources.line(fault.span))
    }
}

/// Something that happened.
#[derive(Clone, PartialEq, Eq)]
pub struct Event<'m> {
    pub(crate) rules: Rules<'m>,
    pub(crate) happening: Happening<'m>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Happening<'m> {
    /// One of the program's events, and the words of its fields.
    Told(EventId, Args),
    Chose(Side, Action<'m>),
    ChoseInSecret(Side, Option<ChoiceId>),
    Rolled(&'m ir::Die, Rolled),
    Ended(Outcome<Side, FaultId>),
}

impl<'m> Event<'m> {
    /// The die and the throw, if it is one.
    pub fn rolled(&self) -> Option<(&'m ir::Die, &Rolled)> {
        if let Happening::Rolled(die, rolled) = &self.happening {
            Some((die, rolled))
        } else {
            None
        }
    }

    /// Who chose, if it is a choice, and what, unless that is secret.
    pub fn chosen(&self) -> Option<(Side, Option<&Action<'m>>)> {
        match &self.happening {
            Happening::Chose(side, action) => Some((*side, Some(action))),
            Happening::ChoseInSecret(side, _) => Some((*side, None)),
            Happening::Told(..) | Happening::Rolled(..) | Happening::Ended(_) => None,
        }
    }

    /// The numbers of the viewers, if it is a [disclosure](ir::EventRole::Disclosure) to them.
    pub fn disclosure(&self) -> Option<Vec<i64>> {
        let Happening::Told(id, _) = self.happening else { return None };
        let is_one = self.rules.0.program.events[id].role == ir::EventRole::Disclosure;
        let Value::Set(viewers) = is_one.then(|| self.told())??.1.pop()? else { return None };
        Some(viewers)
    }

    /// Which of the program's events it is, and its fields. Choices, throws and the end are none.
    pub fn told(&self) -> Option<(EventId, Vec<Value>)> {
        let Happening::Told(id, words) = &self.happening else { return None };
        Some((*id, self.rules.decode(&self.rules.0.program.events[*id].fields, words)))
    }
}

impl Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, program) = (self.rules, &self.rules.0.program);
        match &self.happening {
            Happening::Told(id, words) => {
                let event = &program.events[*id];
                let (values, style) =
                    (rules.decode(&event.fields, words), Style::prose(unit(program)));
                event.sentence.iter().try_for_each(|phrase| match *phrase {
                    Phrase::Text(ref text) => f.write_str(text),
                    Phrase::Field(field) => {
                        let shown = Shown(program, &event.fields[field].ty, &values[field]);
                        write!(f, "{}", style.of(shown))
                    }
                })
            }
            Happening::Chose(side, action) => story::chose(f, rules.side_label(*side), action),
            Happening::ChoseInSecret(side, choice) => {
                let name = choice.map(|choice| program.choices[choice].about.name.as_str());
                story::chose_in_secret(f, rules.side_label(*side), name)
            }
            Happening::Rolled(die, rolled) => story::rolled(f, &die.name, rolled, |face| {
                let Type::Member(domain) = die.ty else { return None };
                Some(label(&program.domains[domain].members.get(face as usize)?.about))
            }),
            Happening::Ended(outcome) => {
                story::ended(f, &rules.outcome(*outcome), |side| rules.side_label(side))
            }
        }
    }
}

macro_rules! debug_as_displayed {
    ($($ty:ty),*) => {$(
        impl Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_displayed!(Action<'_>, Fault<'_>, Event<'_>, crate::Drawn<'_>, crate::View<'_>);
