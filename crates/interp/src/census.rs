//! The cards and pieces of a game, for those who count them.

use playsheet_ir::{DomainRole, EventRole, Id, Value};
use playsheet_runtime::support::{CardVisitor, Census, Note, PieceVisitor};

use crate::event::Happening;
use crate::{Event, Game};

impl<'m> Census for Game<'m> {
    fn has_prose(&self) -> bool {
        self.rules.0.program.events.values().any(|event| event.role == EventRole::Prose)
    }

    fn note(event: &Event<'m>) -> Option<Note> {
        let Happening::Told(id, fields) = &event.happening else { return None };
        let program = &event.rules.0.program;
        let event = &program.events[*id];
        match event.role {
            EventRole::Card => {
                Some(Note::Card { deck: event.deck()?.index(), card: fields[0] as usize })
            }
            EventRole::Wasted => Some(Note::Wasted),
            EventRole::Prose => Some(Note::Prose),
            _ if program.card_done == Some(*id) => Some(Note::CardDone),
            _ if program.piece_removed == Some(*id) => Some(Note::Removed),
            EventRole::Phase
            | EventRole::Step
            | EventRole::Change
            | EventRole::Story
            | EventRole::Chart
            | EventRole::Disclosure => None,
        }
    }

    fn chosen_cards(event: &Event<'m>, visit: &mut impl FnMut(usize, usize)) {
        let Happening::Chose(_, action) = &event.happening else { return };
        for (field, deck) in event.rules.0.program.card_fields(action.choice) {
            visit(deck.index(), action.args[field] as usize);
        }
    }

    fn cards(&self, visit: CardVisitor<'_>) {
        for (id, deck) in self.rules.0.program.played_decks() {
            for card in &deck.members {
                visit(id.index(), &deck.about.name, &card.about.name);
            }
        }
    }

    fn pieces(&self, visit: PieceVisitor<'_>) {
        for roster in self.rules.0.program.domains.values() {
            let DomainRole::Pieces { in_play } = roster.role else { continue };
            let Some(Value::Set(in_play)) = self.cells(in_play).pop() else { continue };
            for (piece, number) in roster.members.iter().zip(0..) {
                let is_in_play = in_play.binary_search(&number).is_ok();
                visit(&roster.about.name, &piece.about.name, is_in_play);
            }
        }
    }
}
