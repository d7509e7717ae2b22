//! What a game is waiting for, in words, and reading what an umpire types in reply.

use playsheet_interp::{Fault, Pause, Query, Side, label, parse, show, tell};
use playsheet_ir::{DomainRole, Program, Type, Value};
use playsheet_runtime::support::{Keep, story};
use playsheet_runtime::{Entry, Outcome, Turn};
use playsheet_source::{Refusal, list, nearest};
use serde::Serialize;

use crate::position::Position;
use crate::rolls::Target;
use crate::words::{describe, gist};

/// What a game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt<'m> {
    /// A side must choose.
    Decide(Side),
    /// Dice, a card or an answer must be [entered](crate::Session::enter).
    Enter(Need),
    /// The players must carry out these words, and [confirm](crate::Session::confirm) that.
    Prose(String),
    /// A step has ended, and nothing is needed to go on.
    StepEnd,
    /// The game has ended.
    Over(Outcome<Side, Fault<'m>>),
}

/// Something that comes from the real table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Need {
    /// What to do or to answer, as a sentence.
    pub question: String,
    /// How many dice are still to be entered, at least; 0 if it is not a throw.
    pub dice: u32,
    /// Each face, card or answer that is possible, as its name and its label. There are none for a
    /// length, or a wide range of numbers.
    pub outcomes: Vec<(String, String)>,
    /// The answer that stands if none is given, if it is a question.
    pub default: Option<String>,
    /// What can be typed, as the end of "it takes".
    pub takes: String,
}

/// More numbers than this are typed rather than picked.
const MOST_LISTED: u64 = 20;

impl<'m> Position<'m> {
    /// `entered` is how many dice of the throw are in already.
    pub(crate) fn prompt(&self, entered: usize) -> Prompt<'m> {
        match self.pause {
            Pause::Turn(Turn::Decide(side)) => Prompt::Decide(side),
            Pause::Turn(Turn::Over(outcome)) => Prompt::Over(outcome),
            Pause::Boundary => Prompt::StepEnd,
            Pause::Chance => {
                self.prose().map_or_else(|| Prompt::Enter(self.need(entered)), Prompt::Prose)
            }
        }
    }

    fn need(&self, entered: usize) -> Need {
        let program = self.book.program();
        let (query, mut ty) = self.game.query().expect("the game has paused for chance");
        let (mut dice, mut default) = (0, None);
        let (question, mut values) = match query {
            Query::Roll(throw, die) => {
                (ty, dice) = (&die.ty, throw.count.saturating_sub(entered as u32).max(1));
                let mut question =
                    format!("Roll {}", story::dice(&die.name, throw.count, Keep::All));
                if let Some(target) = Target::of_pool(&throw.reading) {
                    question += &format!(", needing {}", target.need(program, die));
                }
                if !(throw.reroll.is_empty() && throw.explode.is_empty()) {
                    question += ", giving each extra throw straight after its die";
                }
                if entered > 0 {
                    question += &format!(" ({entered} entered so far)");
                }
                (question + ".", throw.faces.to_vec())
            }
            Query::Pick(values) => (picking(program, ty), values),
            Query::Uniform(range) => (picking(program, ty), (range.min..=range.max).collect()),
            Query::Umpire(question, usual) => {
                default = Some(show(program, ty, &Value::Scalar(usual)));
                let is_listed =
                    |it: &playsheet_ir::Range| ty.range().is_none() || it.count() <= MOST_LISTED;
                let answers = program.bounds(ty).filter(is_listed);
                (question.to_owned(), answers.map_or(Vec::new(), |it| (it.min..=it.max).collect()))
            }
        };
        values.sort_unstable();
        values.dedup();
        let names =
            |value| [show, tell].map(|write| write(program, ty, &Value::Scalar(value))).into();
        let outcomes: Vec<(String, String)> = values.into_iter().map(names).collect();
        let takes = match default {
            Some(_) => describe(program, ty),
            None => list(outcomes.iter().map(|(name, _)| format!("`{name}`")), "or"),
        };
        Need { question, dice, outcomes, default, takes }
    }

    /// The entries that some typed text stands for.
    pub(crate) fn read(&self, text: &str) -> Result<Vec<Entry>, Refusal> {
        let (Prompt::Enter(need), Some((_, ty))) = (self.prompt(0), self.game.query()) else {
            return Err(Refusal::new("no dice, card or answer is needed now", "see what is asked"));
        };
        let program = self.book.program();
        if need.default.is_some() {
            let spelt = match text.trim().to_lowercase().as_str() {
                "y" if *ty == Type::Flag => "yes",
                "n" if *ty == Type::Flag => "no",
                _ => text,
            };
            let parsed = parse(program, ty, spelt).map(|value| show(program, ty, &value));
            return Ok(vec![Entry::Answer(parsed.map_or_else(|| need.find(text), Ok)?)]);
        }
        let parts = match need.dice {
            0 => vec![text],
            _ => text.split([' ', ',', '\t']).filter(|part| !part.is_empty()).collect(),
        };
        parts.into_iter().map(|part| need.find(part).map(Entry::Chance)).collect()
    }
}

fn picking(program: &Program, ty: &Type) -> String {
    let Type::Member(domain) = ty else { return "Pick one at random.".into() };
    let domain = &program.domains[*domain];
    match domain.role {
        DomainRole::Cards => format!("Draw a card of {}.", label(&domain.about)),
        _ => format!("Pick one {} at random.", label(&domain.about)),
    }
}

impl Need {
    /// The name of the outcome that is meant. `q of hearts` is `Hearts Q`, and a label will do.
    fn find(&self, text: &str) -> Result<String, Refusal> {
        let (text, typed) = (text.trim(), gist(text));
        let exact = self.outcomes.iter().find(|(name, _)| name == text);
        let mut alike =
            self.outcomes.iter().filter(|it| gist(&it.0) == typed || gist(&it.1) == typed);
        if let Some((name, _)) = exact.or(alike.next().filter(|_| alike.next().is_none())) {
            return Ok(name.clone());
        }
        let near = nearest(text, self.outcomes.iter().map(|(name, _)| name.as_str()));
        let help =
            match near.filter(|_| self.dice == 0 && self.outcomes.len() > MOST_LISTED as usize) {
                Some(near) => {
                    format!("it may have been drawn already; the nearest that is left is `{near}`")
                }
                None => format!("it takes {}", self.takes),
            };
        Err(Refusal::new(format!("`{text}` is not possible here"), help))
    }
}
