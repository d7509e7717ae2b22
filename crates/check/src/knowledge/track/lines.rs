//! The lines of the log. Each goes only to those who know all that it depends on.

use playsheet_ir::{
    Audience, Event, EventId, EventRole, Expr, Op, Phrase, Place, Roll, Stmt, StmtKind,
};

use super::Tracker;
use crate::body::combine;
use crate::checker::made_up;
use crate::knowledge::plan::{Facet, Hidden};
use crate::knowledge::signs::{escapes, is_sentence};
use crate::knowledge::told::{Patience, plain};

/// What stands in a sentence for a value that is hidden.
const HIDDEN: &str = "[hidden]";

impl Tracker<'_, '_> {
    pub(super) fn emit(
        &mut self,
        event: EventId,
        args: &[Expr],
        audience: &Audience,
        rest: &[Stmt],
    ) {
        if is_sentence(&self.cx.program, event) {
            args.iter().for_each(|arg| self.show_early(arg, rest));
            return self.sentence(event, args);
        }
        let mut audience = audience.clone();
        let hearers = match &audience {
            Audience::Others(_) => {
                return self.push(StmtKind::Emit(event, args.to_vec(), audience));
            }
            Audience::Only(sides) => Some(self.viewers(sides)),
            // A card is turned up to be resolved, but only for those who can tell that it is.
            Audience::All if self.cx.program.events[event].role == EventRole::Card => {
                let hearers = self.for_log(&self.veil()).map(|it| self.cx.all_but(it));
                audience = hearers.clone().map_or(Audience::All, Audience::Only);
                hearers
            }
            Audience::All => None,
        };
        self.push(StmtKind::Emit(event, args.to_vec(), audience));
        self.disclose(self.value_of(args), hearers.clone());
        for arg in args {
            if !self.cx.knowledge.moves.contains(&event) {
                self.note_sight(arg, hearers.as_ref());
            }
            self.tell(arg, hearers.clone());
        }
    }

    /// A sentence need not hide a value from those whom the next statements are sure to show it.
    fn show_early(&mut self, value: &Expr, rest: &[Stmt]) {
        let may_hide = self.rough.is_some_and(|plan| plan.may_hide(&self.value_of([value])));
        let Some(local) = plain(value).filter(|_| may_hide) else { return };
        let (program, facts) = (&self.cx.program, self.facts);
        if facts.told.shows(program, &facts.summary, rest, local, Patience::None) {
            return self.show(value, None);
        }
        let mut next = rest.iter().take_while(|it| !(escapes(it) || facts.pauses(it)));
        let owners = next.find_map(|stmt| match stmt.stored()? {
            Place::Cell(var, at) if at[..] == [value.clone()] => self.cx.owners_of(*var, at),
            _ => None,
        });
        if let Some(owners) = owners.filter(|_| !self.at.reassigned.contains(&local)) {
            let owners = self.viewers(&owners);
            self.show(value, Some(owners));
        }
    }

    fn sentence(&mut self, event: EventId, args: &[Expr]) {
        let (values, veil) = (self.value_of(args), self.veil());
        let (blind, veiled) = (self.for_log(&values), self.for_log(&veil));
        // The writer's own words are worth reading without their values.
        if let (Some(blind), Some(plan)) = (&blind, self.plan)
            && self.cx.program.events[event].about.label.is_some()
        {
            let hidden: Vec<_> =
                args.iter().map(|it| plan.may_hide(&self.value_of([it]))).collect();
            let mut shown: Vec<_> =
                args.iter().zip(&hidden).filter(|it| !it.1).map(|it| it.0.clone()).collect();
            shown.iter_mut().for_each(|it| it.renew_locals(&mut self.locals));
            let mut readers = blind.clone();
            readers.renew_locals(&mut self.locals);
            let readers =
                veiled.iter().fold(readers, |all, it| combine(Op::Subtract, all, it.clone()));
            let (event, others) = (self.without(event, hidden), self.cx.all_but(readers));
            self.push(StmtKind::Emit(event, shown, Audience::Others(others)));
        }
        let hidden = crate::knowledge::viewers::union(blind.into_iter().chain(veiled));
        let audience = hidden.map_or(Audience::All, |it| Audience::Only(self.cx.all_but(it)));
        self.push(StmtKind::Emit(event, args.to_vec(), audience));
    }

    /// A sentence without some of its values.
    fn without(&mut self, event: EventId, hidden: Vec<bool>) -> EventId {
        let events = &mut self.cx.program.events;
        *self.store.veiled.entry((event, hidden)).or_insert_with_key(|(_, hidden)| {
            let Event { about, fields, sentence, .. } = events[event].clone();
            let phrase = |phrase| match phrase {
                Phrase::Field(field) if hidden[field] => Phrase::Text(HIDDEN.into()),
                Phrase::Field(field) => {
                    Phrase::Field(hidden[..field].iter().filter(|it| !**it).count())
                }
                words @ Phrase::Text(_) => words,
            };
            let doc = "A sentence, as those read it from whom some of its values are hidden.";
            events.push(Event {
                about: made_up(format!("{} in part", about.name), doc, about.span),
                role: EventRole::Story,
                fields: fields.into_iter().zip(hidden).filter(|it| !it.1).map(|it| it.0).collect(),
                sentence: sentence.into_iter().map(phrase).collect(),
            })
        })
    }

    /// The line of a throw gives away how many dice there were and what they needed.
    pub(super) fn roll(&mut self, roll: &Roll, rest: &[Stmt]) {
        // No dice take no chance, so undo would tell how many there were.
        self.disclose(self.value_of([&roll.count]), None);
        let mut hidden = self.value_of(roll.operands()).and(self.veil());
        let (mut roll, blind) = (roll.clone(), self.for_log(&hidden));
        if let Audience::Only(sides) = &roll.audience {
            let seers = self.viewers(sides);
            hidden = hidden.and(Hidden::set(self.cx.all_but(seers.clone())));
            if let Some(blind) = blind {
                roll.audience = Audience::Only(combine(Op::Subtract, seers, blind));
            }
        } else if let Some(blind) = blind {
            roll.audience = Audience::Only(self.cx.all_but(blind));
        }
        self.define(roll.into, rest, |it, facet| match facet {
            Facet::Value => hidden.clone(),
            Facet::Size => {
                it.value_of([&roll.count].into_iter().chain(roll.keep.iter().map(|it| &it.count)))
            }
            Facet::Home => Hidden::default(),
        });
        self.push(StmtKind::Roll(Box::new(roll)));
    }
}
