//! What a browser is asked, or told that the game is waiting for.

use std::collections::HashMap;

use playsheet_interp::{Side, tell};
use playsheet_ir::{Field, Program, Type, Value};
use playsheet_runtime::{Element, Game as _};
use playsheet_session::{Prompt, caption, choice_words};
use serde_json::{Value as Json, json};

use super::lately::Lately;
use super::look::Look;
use crate::input::key;
use crate::table::Mode;
use crate::{Browser, Table};

impl Table<'_> {
    pub(super) fn prompt(&self, browser: Browser, look: &Look<'_, '_>, lately: &Lately) -> Json {
        if let Some(halt) = &self.halt {
            let is_shelved = self.shelved.is_some();
            let why = Some(halt).filter(|_| is_shelved || self.sees_all(browser));
            return json!({ "kind": "halted", "why": why, "shelved": is_shelved });
        }
        if let Some(side) = self.turn_of(browser) {
            return match self.awaits_handing_over(browser) {
                true => json!({ "kind": "hand_over", "side": side.index() }),
                false => self.choices(side, lately),
            };
        }
        let is_private = self.session.game().in_branch() && !self.sees_all(browser);
        match self.session.prompt() {
            Prompt::Over(outcome) => {
                let winners: Vec<_> = outcome.winners().iter().map(Side::index).collect();
                let end = self.session.events(self.viewer(browser)).last().map(ToString::to_string);
                let scores: Vec<_> = self.sides().into_iter().map(|it| look.score(it)).collect();
                json!({ "kind": "over", "text": end, "winners": winners, "scores": scores })
            }
            // Even who is asked in a private branch is its owner's secret.
            _ if is_private => json!({ "kind": "together" }),
            Prompt::Decide(side) => json!({ "kind": "wait", "side": side.index() }),
            // What can be drawn says what is in the deck, so only the umpire is told.
            Prompt::Enter(need) if self.is_umpire(browser) => {
                json!({ "kind": "enter", "need": need })
            }
            Prompt::Prose(text) if self.is_umpire(browser) => {
                json!({ "kind": "prose", "text": text })
            }
            _ if self.mode == Mode::Play && self.session.seats.umpire => {
                json!({ "kind": "umpire" })
            }
            _ => json!({ "kind": "running" }),
        }
    }

    /// A request names an action by its position here.
    fn choices(&self, side: Side, lately: &Lately) -> Json {
        let program = &self.rules.program;
        let (mut offers, mut positions, mut actions) = (Vec::new(), HashMap::new(), Vec::new());
        for action in self.session.game().legal_actions() {
            let fields = &program.choices[action.choice()].fields;
            let offer = *positions.entry(action.choice()).or_insert_with(|| {
                let fields: Vec<_> = fields.iter().map(|field| caption(&field.about)).collect();
                offers.push(
                    json!({ "name": choice_words(program, action.choice()), "fields": fields }),
                );
                offers.len() - 1
            });
            let args = fields.iter().zip(action.args());
            let args: Vec<_> =
                args.map(|(field, value)| argument(program, field, &value)).collect();
            actions.push(json!({ "offer": offer, "args": args }));
        }
        json!({
            "kind": "choose",
            "side": side.index(),
            "offers": offers,
            "actions": actions,
            "piece": lately.piece,
            "story": lately.story,
        })
    }
}

fn argument(program: &Program, field: &Field, value: &Value) -> Json {
    let text = tell(program, &field.ty, value);
    // These are the language's own words for a place on a grid, so any space there stands for it.
    let is_line = matches!(field.ty, Type::Number { .. })
        && ["column", "row"].contains(&field.about.name.as_str());
    let key = match is_line {
        true => format!("{} {text}", field.about.name),
        false => key(program, &field.ty, value).unwrap_or_else(|| format!("'{text}")),
    };
    json!({ "key": key, "text": text })
}
