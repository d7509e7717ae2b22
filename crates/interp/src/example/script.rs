//! The dice and draws that an example has queued.

use std::fmt;

use playsheet_ir::{Die, Program, Span, Type, Value};
use playsheet_runtime::Chance;
use playsheet_source::{Diagnostic, list};

use super::words::also;
use super::{Checked, failure};
use crate::sink::Sink;
use crate::{Drawn, Game, Query, show};

#[derive(Default)]
pub(super) struct Script<'e> {
    rolls: Queue<'e>,
    picks: Queue<'e>,
}

#[derive(Default)]
struct Queue<'e> {
    /// All that has been queued, of which the first are used.
    values: Vec<Queued<'e>>,
    used: usize,
    /// How many of those the set-up used.
    used_by_setup: usize,
}

#[derive(Clone, Copy)]
struct Queued<'e> {
    ty: &'e Type,
    value: i64,
    span: Span,
}

/// Why a queue has no answer: it is empty, or this is next and cannot come up.
type Refusal<'e> = Option<Queued<'e>>;

impl Queued<'_> {
    /// The value as the raw units of another type, if it is one of that kind.
    fn value_as(self, ty: &Type) -> Option<i64> {
        if let (Type::Number { scale: from, .. }, Type::Number { scale: to, .. }) = (self.ty, ty) {
            return self
                .value
                .checked_mul(*to)
                .filter(|units| units % from == 0)
                .map(|units| units / from);
        }
        self.is_like(ty).then_some(self.value)
    }

    /// Whether it is the sort of value that a type has, whatever the bounds.
    fn is_like(self, ty: &Type) -> bool {
        match (self.ty, ty) {
            (Type::Number { .. }, Type::Number { .. }) | (Type::Length(_), Type::Length(_)) => true,
            _ => self.ty == ty,
        }
    }

    fn shown(self, program: &Program) -> String {
        show(program, self.ty, &Value::Scalar(self.value))
    }
}

impl<'e> Queue<'e> {
    fn left(&self) -> &[Queued<'e>] {
        &self.values[self.used..]
    }

    /// The next value, if it is possible. Where only one is, it need not be scripted.
    fn take(
        &mut self,
        ty: &Type,
        (first, last): (i64, i64),
        is_possible: impl Fn(i64) -> bool,
    ) -> Result<i64, Refusal<'e>> {
        let next = self.left().first().copied();
        match next.and_then(|next| next.value_as(ty)).filter(|&value| is_possible(value)) {
            Some(value) => {
                self.used += 1;
                Ok(value)
            }
            None if first == last => Ok(first),
            None => Err(next),
        }
    }

    fn take_among(&mut self, ty: &Type, values: &[i64]) -> Result<i64, Refusal<'e>> {
        let ends = values
            .iter()
            .fold((i64::MAX, i64::MIN), |(min, max), &value| (min.min(value), max.max(value)));
        self.take(ty, ends, |value| values.contains(&value))
    }
}

/// Gives the faces of one throw. A source of chance cannot fail, so it keeps its first refusal.
struct Dice<'a, 'e> {
    queue: &'a mut Queue<'e>,
    die: &'a Die,
    thrown: u32,
    refusal: Option<Refusal<'e>>,
}

impl<'m> Chance<Drawn<'m>> for Dice<'_, '_> {
    fn pick(&mut self, _: u32, _: impl Fn(u32) -> Drawn<'m>) -> u32 {
        if self.refusal.is_none() {
            match self.queue.take_among(&self.die.ty, &self.die.faces) {
                Ok(value) => {
                    self.thrown += 1;
                    return self.die.faces.iter().take_while(|&&face| face != value).count() as u32;
                }
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        0
    }
}

impl<'e> Script<'e> {
    /// Whether the example has queued anything of the sort that the game is waiting for.
    pub(super) fn covers(&self, game: &Game<'_>) -> bool {
        let (queue, ty) = match game.query() {
            Some((Query::Roll(_, die), _)) => (&self.rolls, &die.ty),
            Some((Query::Pick(_) | Query::Uniform(_), ty)) => (&self.picks, ty),
            Some((Query::Umpire(..), _)) | None => return true,
        };
        queue.values.iter().any(|queued| queued.is_like(ty))
    }

    pub(super) fn queue_roll(&mut self, ty: &'e Type, value: i64, span: Span) {
        self.rolls.values.push(Queued { ty, value, span });
    }

    pub(super) fn queue_pick(&mut self, ty: &'e Type, value: i64, span: Span) {
        self.picks.values.push(Queued { ty, value, span });
    }

    /// Answers the chance statement that a line, or the set-up before it, has come to.
    pub(super) fn answer(&mut self, game: &mut Game<'_>, line: Span, in_setup: bool) -> Checked {
        let answered = self.supply(game, line, in_setup);
        if in_setup {
            for queue in [&mut self.rolls, &mut self.picks] {
                queue.used_by_setup = queue.used;
            }
        }
        answered
    }

    fn supply(&mut self, game: &mut Game<'_>, line: Span, in_setup: bool) -> Checked {
        let (Some((query, ty)), Some(site)) = (game.query(), game.chance_site()) else {
            return Ok(());
        };
        let queue = if matches!(query, Query::Roll(..)) { &self.rolls } else { &self.picks };
        let last_queued = queue.values.last().map_or(line, |last| last.span);
        let asked = Asked {
            program: &game.rules.0.program,
            line: if in_setup { last_queued } else { line },
            site: site.span,
            in_setup,
            went_to_setup: queue.values[..queue.used_by_setup].last().map(|last| last.span),
        };
        let value = match query {
            Query::Roll(throw, die) => {
                let mut dice = Dice { queue: &mut self.rolls, die, thrown: 0, refusal: None };
                game.sample(&mut dice, &mut Sink::quiet());
                let refused = |refusal| Err(asked.no_roll(refusal, die, throw.count, dice.thrown));
                return dice.refusal.map_or(Ok(()), refused);
            }
            Query::Pick(mut values) => {
                values.dedup();
                let taken = self.picks.take_among(ty, &values);
                taken.map_err(|refusal| asked.no_pick(refusal, ty, values))?
            }
            Query::Uniform(range) => {
                let taken =
                    self.picks.take(ty, (range.min, range.max), |value| range.contains(value));

                taken.map_err(|refusal| asked.no_pick(refusal, ty, range.min..=range.max))?
            }
            Query::Umpire(_, default) => default,
        };
        game.answer(&Value::Scalar(value));
        Ok(())
    }

    pub(super) fn nothing_left(&self, program: &Program) -> Checked {
        for (queue, what, verb) in [(&self.rolls, "roll", "rolls"), (&self.picks, "draw", "draws")]
        {
            let Some(first) = queue.left().first() else { continue };
            let left = list(queue.left().iter().map(|left| left.shown(program)), "and");
            let (what, are) = if queue.left().len() == 1 { (what, "is") } else { (verb, "are") };
            return Err(failure(first.span, format!("the {what} {left} {are} never used"))
                .label("this is left over")
                .help(format!(
                    "remove what is left over, or add the line that {verb} it after this one"
                )));
        }
        Ok(())
    }
}

/// A chance statement, and the line of the example that led to it.
struct Asked<'a> {
    program: &'a Program,
    line: Span,
    site: Span,
    in_setup: bool,
    /// The last line of this queue that the set-up has used.
    went_to_setup: Option<Span>,
}

impl Asked<'_> {
    fn no_roll(&self, refusal: Refusal<'_>, die: &Die, count: u32, thrown: u32) -> Diagnostic {
        let mut faces = die.faces.clone();
        faces.sort_unstable();
        faces.dedup();
        let name = &die.name;
        let Some(next) = refusal else {
            let missing = count.saturating_sub(thrown).max(1) as usize;
            let face = self.values(&die.ty, faces.last().copied());
            let example =
                vec![face; missing.min(12)].join(", ") + if missing > 12 { ", …" } else { "" };
            let message = match missing {
                1 => format!("a {name} is rolled, and the example does not say what it shows"),
                _ => format!("{missing} more dice ({name}) are rolled than the example gives"),
            };
            return self.lacking(message, "rolled here", &format!("next roll is {example}"));
        };
        let message = format!("a {name} cannot show {}", next.shown(self.program));
        let faces = self.values(&die.ty, faces);
        let help = format!(
            "give each die by itself, in the order they are rolled; this one shows {faces}"
        );
        self.at(next.span, message, "it is used for this roll", help)
    }

    fn no_pick(
        &self,
        refusal: Refusal<'_>,
        ty: &Type,
        values: impl IntoIterator<Item = i64> + Clone,
    ) -> Diagnostic {
        let (first, all) =
            (self.values(ty, values.clone().into_iter().take(1)), self.values(ty, values));
        match refusal {
            None => {
                let message = "something is drawn, and the example does not say what".into();
                self.lacking(message, "drawn here", &format!("next draw is {first}"))
                    .label(format!("it could be {all}"))
            }
            Some(next) => {
                let message = format!("{} cannot be drawn at this point", next.shown(self.program));
                let help =
                    format!("give the draws in the order they happen; this one can be {all}");
                self.at(next.span, message, "it is used for this draw", help)
            }
        }
    }

    /// The failure of an example that needs one more line.
    fn lacking(&self, message: String, note: &str, needed: &str) -> Diagnostic {
        let place = if self.in_setup { "after" } else { "before" };
        let help = format!("an example never guesses: {place} this line, add `{needed}`");
        self.at(self.line, message, note, help)
    }

    /// A failure that also points at the statement, unless that is in the same line, and says what
    /// part the set-up had in it.
    fn at(&self, span: Span, message: String, note: &str, help: String) -> Diagnostic {
        if self.in_setup {
            let failure = failure(span, format!("in `setup`, {message}"));
            return also(failure, self.site, note).help(format!(
                "{help}. If this line is not meant for `setup`, put a `given` or an `expect` above it"
            ));
        }
        let failure = also(failure(span, message), self.site, note).help(help);
        match self.went_to_setup {
            Some(queued) => also(failure, queued, "`setup` came first, and used this"),
            None => failure,
        }
    }

    fn values(&self, ty: &Type, values: impl IntoIterator<Item = i64>) -> String {
        // Only the first few are written, and a range may be long.
        let shown = |value| {
            fmt::from_fn(move |f| f.write_str(&show(self.program, ty, &Value::Scalar(value))))
        };
        list(values.into_iter().map(shown), "or")
    }
}
