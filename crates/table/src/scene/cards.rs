//! Piles, and the faces of the cards that can be seen. No other card is named in a scene.

use playsheet_interp::{Sight, label};
use playsheet_ir::sheet::{Content, Text};
use playsheet_ir::{DomainId, Type, Value};
use playsheet_session::caption;
use serde_json::{Value as Json, json};

use super::look::{Cell, Look};
use crate::input::key;

/// A larger pile is only counted.
const MOST_LISTED: usize = 120;

impl Look<'_, '_> {
    /// The place where a deck's drawn cards are held is shown only while it has some.
    pub(super) fn pile(&self, owners: &str, cell: &Cell<'_>) -> Option<Json> {
        let Some(&Type::Member(deck)) = cell.var.ty.element() else { return None };
        let deck_name = &self.program.domains[deck].about.name;
        if cell.is_blank() && cell.var.about.name == format!("{deck_name}_drawn") {
            return None;
        }
        let (count, cards) = match &cell.sight {
            Sight::Seen(Value::Set(cards)) => (cards.len(), Some(cards)),
            Sight::Backs(count) => (*count, None),
            _ => (0, None),
        };
        let is_stock = cell.var.about.name == *deck_name;
        let phase = self.program.phase.and_then(|phase| self.cells(phase).pop()?.scalar());
        let cards = cards.filter(|_| !is_stock && count <= MOST_LISTED).map(|cards| {
            cards.iter().map(|&card| self.face(deck, card, phase)).collect::<Vec<_>>()
        });
        let name = caption(&cell.var.about);
        let name = if owners.is_empty() { name } else { format!("{name}: {owners}") };
        Some(json!({ "name": name, "count": count, "cards": cards, "stock": is_stock }))
    }

    /// A card, with what it does in a phase.
    pub(super) fn face(&self, deck: DomainId, card: i64, phase: Option<i64>) -> Json {
        let title = label(&self.program.domains[deck].members[card as usize].about);
        let key = key(self.program, &Type::Member(deck), &Value::Scalar(card));
        let blank = Default::default();
        let face = self.rules.faces.get(&deck).and_then(|faces| faces.get(card as usize));
        let face = face.unwrap_or(&blank);
        let effects = self.in_phase(&face.effects, phase).into_iter().map(|(name, text)| {
            json!({ "name": name, "story": text.lead, "text": format!("{} {}", text.main, text.detail).trim() })
        });
        json!({
            "key": key,
            "title": title,
            "name": if face.name.is_empty() { title } else { &face.name },
            "suit": face.suit,
            "label": face.label,
            "figures": face.figures,
            "effects": effects.collect::<Vec<_>>(),
        })
    }

    /// A face lists its effects under the phases that they hold in, or under other headings.
    fn in_phase<'f>(
        &self,
        effects: &'f [(String, Text)],
        phase: Option<i64>,
    ) -> Vec<(&'f str, &'f Text)> {
        let phases = self.rules.contents().find_map(|content| match content {
            Content::Phases(phases) => Some(&phases[..]),
            _ => None,
        });
        let phases = phases.unwrap_or_default();
        let now = phase.and_then(|phase| phases.get(phase as usize));
        let is_now = |name: &str| now.is_some_and(|now| now.name == name);
        if let Some((_, text)) = effects.iter().find(|it| it.0.split(" · ").any(is_now)) {
            return vec![("", text)];
        }
        let is_phase = |name: &str| phases.iter().any(|phase| phase.name == name);
        let others = effects.iter().filter(|it| !it.0.split(" · ").all(is_phase));
        others.map(|(heading, text)| (heading.as_str(), text)).collect()
    }
}
