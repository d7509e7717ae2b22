//! `unused-declaration`.
//!
//! Text that is no declaration, such as the sequence, is in use, and so is whatever people consult
//! by hand. Use spreads from there. Of what it does not reach, only what nothing else names is
//! reported, since the rest follows from that.

use playsheet_ir::{Declaration, DeclarationKind as Kind, EventRole, Phrase, Program, Span};
use playsheet_source::{Code, Diagnostic, FileId};
use rustc_hash::FxHashSet;

use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnusedDeclaration,
    why: "An option, state, pile, column, rule, action, table, chart, kind, die, place, area, deck \
          or roster that nothing uses is left over, or else the rule that should use it is \
          missing. What only an unused declaration uses is not reported as well.\n\n\
          These count as used:\n\n\
          - whatever is in a file that comes in by `use`, since other games may share it;\n\
          - whatever an `example` uses, except an option;\n\
          - state that is only written, since the log and the views show it;\n\
          - whatever a prose row mentions by name;\n\
          - in a ruleset that has prose or has no `sequence`, what people can consult by hand: \
          actions, tables, charts, priorities, dice, decks, rosters and their filled columns.",
    bad: r#"format 1
game "Ferry"
sides North, South
option toll: 1..6 = 4
sequence once {
  if roll d6 >= 4 { North wins }
  South wins
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
option toll: 1..6 = 4
sequence once {
  if roll d6 >= toll { North wins }
  South wins
}
"#,
    check: Check::Plain(check),
    might_warn: |_, _| false,
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let usage = Usage::new(evidence.program);
    let all = usage.all.iter().enumerate();
    all.filter(|&(at, _)| usage.is_cause(at)).map(|(_, unused)| warning(unused)).collect()
}

/// The text of everything that is not in use. No other warning about it is worth reading.
pub(super) fn dead_text(program: &Program) -> Vec<Span> {
    let usage = Usage::new(program);
    let dead = usage.all.iter().zip(usage.in_use).filter(|(_, in_use)| !in_use);
    dead.map(|(declaration, _)| declaration.extent).collect()
}

/// Which declarations use which, by their positions.
struct Usage<'p> {
    all: &'p [Declaration],
    /// Whether anything but itself names each.
    named: Vec<bool>,
    in_use: Vec<bool>,
    /// The roster or deck of each column.
    owners: Vec<Option<usize>>,
}

impl<'p> Usage<'p> {
    fn new(program: &'p Program) -> Self {
        let all = &program.declarations[..];
        let mut owners: Vec<Option<usize>> = Vec::new();
        for (at, declaration) in all.iter().enumerate() {
            let outer = at.checked_sub(1).map(|before| owners[before].unwrap_or(before));
            owners.push(outer.filter(|&outer| all[outer].extent.contains(declaration.extent)));
        }
        let holder = |span: Span| {
            let start = |span: Span| (span.file, span.start);
            let last = all.partition_point(|it| start(it.extent) <= start(span)).checked_sub(1)?;
            [Some(last), owners[last]]
                .into_iter()
                .flatten()
                .find(|&it| all[it].extent.contains(span))
        };

        let readers = Readers::new(program);
        let mut pending: Vec<_> = (0..all.len()).filter(|&at| readers.need(&all[at])).collect();
        let (mut named, mut needs) = (vec![false; all.len()], vec![Vec::new(); all.len()]);
        for (at, declaration) in all.iter().enumerate() {
            for &span in declaration.uses.iter().filter(|&&it| !declaration.extent.contains(it)) {
                match holder(span) {
                    Some(user) if (all[user].kind, declaration.kind) == ONLY_TESTED => continue,
                    Some(user) => needs[user].push(at),
                    None => pending.push(at),
                }
                named[at] = true;
            }
            // What reads a column of something uses that thing too.
            needs[at].extend(owners[at]);
        }
        let mut in_use = vec![false; all.len()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut in_use[at], true) {
                pending.extend(&needs[at]);
            }
        }
        Usage { all, named, in_use, owners }
    }

    fn is_cause(&self, at: usize) -> bool {
        !self.in_use[at] && !self.named[at] && self.owners[at].is_none_or(|it| self.in_use[it])
    }
}

/// An option that only an example sets changes nothing for a player.
const ONLY_TESTED: (Kind, Kind) = (Kind::Example, Kind::Option);

/// What people, and other rulesets, may use without the rules saying so.
struct Readers {
    /// Whether people carry out some of the rules themselves.
    by_hand: bool,
    /// The words of the prose, in lower case.
    words: FxHashSet<String>,
}

impl Readers {
    fn new(program: &Program) -> Self {
        let prose = || program.events.values().filter(|event| event.role == EventRole::Prose);
        let texts = prose().flat_map(|event| &event.sentence).filter_map(|phrase| match phrase {
            Phrase::Text(text) => Some(text),
            Phrase::Field(_) => None,
        });
        Readers {
            by_hand: program.sequence.is_none() || prose().next().is_some(),
            words: texts.flat_map(|text| words(text)).collect(),
        }
    }

    fn need(&self, declaration: &Declaration) -> bool {
        let is_consulted = match declaration.kind {
            Kind::Example => return true,
            Kind::Action | Kind::Table | Kind::Chart | Kind::Priorities => true,
            Kind::Die | Kind::Deck | Kind::Roster => true,
            Kind::Column { filled } => filled,
            Kind::Option | Kind::State | Kind::Pile | Kind::Rule => false,
            Kind::Kind | Kind::Place | Kind::Area => false,
        };
        let mut name = words(&declaration.name).peekable();
        (self.by_hand && is_consulted)
            || declaration.span.file != FileId::default()
            || (name.peek().is_some() && name.all(|word| self.words.contains(&word)))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn warning(Declaration { kind, name, span, .. }: &Declaration) -> Diagnostic {
    let (noun, remedy) = match kind {
        Kind::Option => ("option", "read it in the rule that it should change"),
        Kind::State => ("state", "read it or change it in some rule"),
        Kind::Pile => ("pile", "move cards to it"),
        Kind::Column { .. } => ("column", "read it in some rule"),
        Kind::Rule => ("rule", "use it where it applies"),
        Kind::Priorities => ("priorities", "choose by them where they apply"),
        Kind::Action => ("action", "call it from a step, a card or a `when`"),
        Kind::Table => ("table", "look something up in it"),
        Kind::Chart => ("chart", "add it to the roll that it modifies"),
        Kind::Kind => ("kind", "give it as the type of a state or a column"),
        Kind::Die => ("die", "roll it"),
        Kind::Place => ("place", "measure or move to it"),
        Kind::Area => ("area", "ask what is in it"),
        Kind::Deck => ("deck", "draw from it"),
        Kind::Roster => ("roster", "give its pieces something to do"),
        Kind::Example => ("example", "run it"),
    };
    let help = format!(
        "{remedy}, or delete it; if it is there for people to read, write `allow {} \"why\"` after it",
        Code::UnusedDeclaration.name()
    );
    let message = format!("nothing in the game uses the {noun} `{name}`");
    Diagnostic::warning(Code::UnusedDeclaration, *span, message).help(help)
}
