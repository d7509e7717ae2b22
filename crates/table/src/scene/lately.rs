//! What the end of a viewer's log leaves on the table: a card, some dice, and a piece in hand.

use playsheet_interp::{Event, Side, tell};
use playsheet_ir::{DomainId, DomainRole, EventRole, Field, Id, Type, Value};
use playsheet_runtime::Element;
use serde_json::Value as Json;

use super::look::Look;
use crate::input::key;

#[derive(Default)]
pub(super) struct Lately {
    /// The card that was last resolved, as it read in the phase of that time.
    pub(super) card: Option<Json>,
    /// The faces of the last throw, unless a card has come since.
    pub(super) dice: Vec<String>,
    /// The piece that this step or card last told of, or that its side last picked.
    pub(super) piece: Option<String>,
    /// The sentence that told of it.
    pub(super) story: Option<String>,
}

impl Lately {
    pub(super) fn new(look: &Look<'_, '_>, events: &[&Event<'_>]) -> Self {
        let (program, mut lately) = (look.program, Self::default());
        // The log tells of some things that the checked program has no event for.
        let told = |event: &Event<'_>| {
            let (id, values) = event.told()?;
            (id.index() < program.events.len()).then(|| (&program.events[id], values))
        };
        let card_in = |event: &Event<'_>| {
            let (kind, values) = told(event)?;
            let is_drawn = program.only_draws && kind.role == EventRole::Story;
            let card = first(look, &kind.fields, &values, |role| *role == DomainRole::Cards);
            card.filter(|_| kind.role == EventRole::Card || is_drawn)
        };
        let last_card =
            events.iter().enumerate().rev().find_map(|(at, it)| Some((at, card_in(it)?)));
        if let Some((at, (deck, card))) = last_card {
            let phase =
                events[..at].iter().rev().filter_map(|it| told(it)).find_map(|(kind, values)| {
                    let phase =
                        first(look, &kind.fields, &values, |role| *role == DomainRole::Phases);
                    phase.filter(|_| kind.role == EventRole::Phase)
                });
            lately.card = Some(look.face(deck, card, Some(phase.map_or(0, |it| it.1))));
        }
        let since = &events[last_card.map_or(0, |it| it.0)..];
        if let Some((die, rolled)) = since.iter().rev().find_map(|event| event.rolled()) {
            let face = |&face: &i32| tell(program, &die.ty, &Value::Scalar(face.into()));
            lately.dice = rolled.dice.iter().map(face).collect();
        }

        let is_piece = |role: &DomainRole| matches!(role, DomainRole::Pieces { .. });
        for event in since.iter().rev() {
            let piece = match (told(event), event.chosen()) {
                (Some((kind, _)), _) if kind.role == EventRole::Step => break,
                (Some((kind, values)), _) if kind.role == EventRole::Story => {
                    let piece = first(look, &kind.fields, &values, is_piece);
                    piece.inspect(|_| lately.story = Some(event.to_string()))
                }
                (_, Some((side, Some(action)))) => {
                    let fields = &program.choices[action.choice()].fields;
                    first(look, fields, &action.args(), is_piece)
                        .filter(|&it| belongs(look, it, side))
                }
                _ => None,
            };
            if let Some((roster, piece)) = piece {
                lately.piece = key(program, &Type::Member(roster), &Value::Scalar(piece));
                break;
            }
        }
        lately
    }
}

/// The first of some values that is a member of a domain of some role.
fn first(
    look: &Look<'_, '_>,
    fields: &[Field],
    values: &[Value],
    is_wanted: impl Fn(&DomainRole) -> bool,
) -> Option<(DomainId, i64)> {
    fields.iter().zip(values).find_map(|(field, value)| match (field.ty.required(), value) {
        (&Type::Member(of), &Value::Scalar(member))
            if is_wanted(&look.program.domains[of].role) =>
        {
            Some((of, member))
        }
        _ => None,
    })
}

fn belongs(look: &Look<'_, '_>, (roster, piece): (DomainId, i64), side: Side) -> bool {
    look.sides_of_pieces(roster)[piece as usize] == Some(side.index())
}
