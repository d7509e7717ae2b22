//! Chance statements, which the core loop leaves to its caller.

use std::fmt::{self, Display};

use playsheet_ir::{self as ir, Range, Type, Value};
use playsheet_runtime::support::{self, BitString, Comparison, Keep, Reading, Success, Throw};
use playsheet_runtime::{Chance, Log};
use smallvec::SmallVec;

use crate::code::{ChanceKind, ChanceSite, Instr, RollSite};
use crate::event::{Happening, Rules};
use crate::sink::Sink;
use crate::stamina::{DIE_COST, EVENT_COST, dice_thrown};
use crate::{Event, Game, show};

/// What a game that has [paused for chance](crate::Pause::Chance) needs to know.
#[derive(Clone, Debug)]
pub enum Query<'m> {
    /// The reading of a whole throw of this die.
    Roll(Throw<'m>, &'m ir::Die),
    /// One of these values, each a ticket, in rising order.
    Pick(Vec<i64>),
    /// Any value in this range.
    Uniform(Range),
    /// The answer to a question, and what it is when nobody is there to ask.
    Umpire(&'m str, i64),
}

/// One outcome of chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Drawn<'m> {
    rules: Rules<'m>,
    /// Its type.
    pub ty: &'m Type,
    /// Its raw value.
    pub value: i64,
}

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&show(&self.rules.0.program, self.ty, &Value::Scalar(self.value)))
    }
}

impl<'m> Game<'m> {
    /// What chance must answer, and the type of the answer, if that is where the game is paused.
    pub fn query(&self) -> Option<(Query<'m>, &'m Type)> {
        let (site, memory) = (self.chance_site()?, self.memory());
        let query = match &site.kind {
            ChanceKind::Roll(roll) => Query::Roll(self.throw(roll), &roll.roll.die),
            ChanceKind::Pick(set, shape) => {
                Query::Pick(shape.values(memory.slice(*set, shape.width)).collect())
            }
            ChanceKind::Uniform(range) => Query::Uniform(*range),
            ChanceKind::Umpire { question, default, .. } => {
                Query::Umpire(question, memory.get(*default))
            }
        };
        Some((query, &site.ty))
    }

    /// Whether it waits for dice that the rules would let explode for ever.
    pub fn awaits_open_ended_roll(&self) -> bool {
        matches!(self.chance_site().map(|site| &site.kind),
            Some(ChanceKind::Roll(site)) if site.roll.open_ended && self.throw(site).count > 0)
    }

    /// Answers the [query](Self::query) with a value that it allows. Nothing is logged.
    pub fn answer(&mut self, value: &Value) {
        let Some(site) = self.chance_site() else { return };
        // Chance gives only scalars and lists of them, and a search cannot wait for `encode`.
        let word = |value: &Value| if let Value::Scalar(raw) = value { *raw as u64 } else { 0 };
        let words = &mut self.words[site.into.index()..];
        if let (Value::List(dice), &Type::List(_, capacity)) = (value, &site.ty) {
            let mut items = dice.iter();
            words[0] = dice.len() as u64;
            words[1..][..capacity as usize].fill_with(|| items.next().map_or(0, word));
        } else {
            words[0] = word(value);
        }
        self.pc.0 += 1;
    }

    /// Answers the [query](Self::query) from a source of chance, and logs a throw.
    pub fn settle(&mut self, chance: &mut impl Chance<Drawn<'m>>, log: &mut impl Log<Event<'m>>) {
        Sink::with(log, |sink| self.sample(chance, sink));
    }

    /// As [`settle`](Self::settle), without a log.
    pub fn draw(&mut self, chance: &mut impl Chance<Drawn<'m>>) {
        self.sample(chance, &mut Sink::quiet());
    }

    pub(crate) fn sample(&mut self, chance: &mut impl Chance<Drawn<'m>>, sink: &mut Sink<'_, 'm>) {
        let Some(site) = self.chance_site() else { return };
        let (rules, memory) = (self.rules, self.memory());
        let drawn = |value| Drawn { rules, ty: &site.ty, value };
        let value = match &site.kind {
            ChanceKind::Roll(roll) => self.roll(site, roll, chance, sink),
            ChanceKind::Pick(set, shape) => {
                let set = memory.slice(*set, shape.width);
                let value = |ticket| shape.value_at(set.nth(ticket).expect("a ticket is a bit"));
                value(support::pick(chance, set.count(), |ticket| drawn(value(ticket))))
            }
            ChanceKind::Uniform(range) => support::uniform(chance, range.min, range.max, drawn),
            ChanceKind::Umpire { question, answers, default } => {
                let answers = (answers.min, answers.max);
                support::umpire(chance, question, answers, memory.get(*default), drawn)
            }
        };
        self.words[site.into.index()] = value as u64;
        self.pc.0 += 1;
    }

    /// Throws and logs some dice, and gives the first word of the reading. It stores the rest.
    fn roll(
        &mut self,
        site: &ChanceSite,
        roll: &'m RollSite,
        chance: &mut impl Chance<Drawn<'m>>,
        sink: &mut Sink<'_, 'm>,
    ) -> i64 {
        let (rules, die, throw) = (self.rules, &roll.roll.die, self.throw(roll));
        let mut pool = SmallVec::<[i64; 32]>::new();
        if throw.sorts() {
            pool.resize(throw.count as usize, 0);
        }
        let rolled = throw.roll(chance, |value| Drawn { rules, ty: &die.ty, value }, &mut pool);
        self.stamina.spend(dice_thrown(&throw) * DIE_COST);
        if !sink.is_quiet() {
            self.stamina.spend(EVENT_COST);
            let audience = roll.hearers.among(self.memory().get(roll.sides));
            sink.record(rules.event(Happening::Rolled(die, rolled)), audience);
        }
        if let Type::List(_, capacity) = site.ty {
            let mut kept = pool[..rolled.value as usize].iter();
            let items = &mut self.words[site.into.index() + 1..][..capacity as usize];
            items.fill_with(|| kept.next().map_or(0, |&die| die as u64));
        }
        rolled.value
    }

    #[inline]
    pub(crate) fn chance_site(&self) -> Option<&'m ChanceSite> {
        let code = &self.rules.0.code;
        let Instr::Chance(site) = code.instrs[self.pc.0 as usize] else { return None };
        Some(&code.chances[site as usize])
    }

    fn throw(&self, site: &'m RollSite) -> Throw<'m> {
        let (roll, memory) = (&site.roll, self.memory());
        let count = |slot| u32::try_from(memory.get(slot)).unwrap_or(u32::MAX);
        Throw {
            count: count(site.count),
            faces: &roll.die.faces,
            reroll: &roll.reroll,
            explode: &roll.explode,
            explosions: roll.explosions,
            keep: match &roll.keep {
                None => Keep::All,
                Some(keep) if keep.highest => Keep::Highest(count(site.keep)),
                Some(_) => Keep::Lowest(count(site.keep)),
            },
            reading: match &roll.reading {
                ir::Reading::Total => Reading::Total,
                ir::Reading::Pool => Reading::Pool,
                ir::Reading::Successes(success) => Reading::Successes(Success {
                    modifier: memory.get(site.modifier),
                    comparison: comparison(success.comparison),
                    target: memory.get(site.target),
                    always: success.always,
                    never: success.never,
                }),
            },
        }
    }
}

/// A comparison as the runtime has it.
pub fn comparison(comparison: ir::Comparison) -> Comparison {
    match comparison {
        ir::Comparison::Equal => Comparison::Equal,
        ir::Comparison::NotEqual => Comparison::NotEqual,
        ir::Comparison::Less => Comparison::Less,
        ir::Comparison::AtMost => Comparison::AtMost,
        ir::Comparison::Greater => Comparison::Greater,
        ir::Comparison::AtLeast => Comparison::AtLeast,
    }
}
