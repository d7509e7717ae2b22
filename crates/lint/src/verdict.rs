//! What is known of a landmark.

use std::collections::BTreeMap;

use playsheet_ir::{LandmarkId, LandmarkKind, Program, Type};
use playsheet_source::Label;

use crate::Witness;

/// Whether some game comes to a landmark.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// One does: this one, which has been replayed.
    Reached(Witness),
    /// None does, whatever the options and the prose.
    Unreachable(Proof),
    /// There is neither a witness nor a proof. The text says what was tried.
    Unknown(String),
}

impl Verdict {
    /// `reached`, `unreachable` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Reached(_) => "reached",
            Verdict::Unreachable(_) => "unreachable",
            Verdict::Unknown(_) => "unknown",
        }
    }

    /// The proof, if it is unreachable.
    pub fn proof(&self) -> Option<&Proof> {
        if let Verdict::Unreachable(proof) = self { Some(proof) } else { None }
    }

    /// The witness, if it is reached.
    pub fn witness(&self) -> Option<&Witness> {
        if let Verdict::Reached(witness) = self { Some(witness) } else { None }
    }
}

/// Why no game comes to a landmark.
#[derive(Clone, Debug)]
pub struct Proof {
    /// In a designer's words, as a sentence without a full stop.
    pub reason: String,
    /// The text that causes it.
    pub causes: Vec<Label>,
    /// How it was proved.
    pub method: Method,
    /// Whether it only follows from something else that is reported, such as its phase.
    pub follows: bool,
}

/// How a [`Proof`] was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By working out every value that the state can have.
    Approximation,
    /// By trying every game.
    Exhaustion,
}

/// A card, in one phase or in none.
#[derive(Clone, Debug)]
pub struct CardVerdict {
    /// The phase whose own table has the card's row.
    pub phase: Option<String>,
    /// Its name: `Hearts Q`, `Airlift`.
    pub card: String,
    /// The landmark whose verdict is the card's.
    pub landmark: LandmarkId,
    /// Those of its effects.
    pub effects: Vec<LandmarkId>,
}

pub(crate) fn by_card(program: &Program) -> Vec<CardVerdict> {
    let mut cards = BTreeMap::new();
    for (id, landmark) in program.landmarks.iter() {
        match landmark.kind {
            LandmarkKind::Card { deck, card, phase } => {
                let entry = CardVerdict {
                    phase: phase.map(|phase| phase_name(program, phase).to_owned()),
                    card: landmark.name.clone(),
                    landmark: id,
                    effects: Vec::new(),
                };
                cards.insert((deck, phase, card), entry);
            }
            LandmarkKind::Effect { deck, card, phase, .. } => {
                cards.entry((deck, phase, card)).and_modify(|card| card.effects.push(id));
            }
            _ => {}
        }
    }
    cards.into_values().collect()
}

/// The name of the phase at a position.
pub(crate) fn phase_name(program: &Program, position: u32) -> &str {
    match program.phase.map(|var| &program.vars[var].ty) {
        Some(&Type::Member(phases)) => {
            &program.domains[phases].members[position as usize].about.name
        }
        _ => "",
    }
}
