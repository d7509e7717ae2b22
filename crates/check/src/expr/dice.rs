//! Dice.

use playsheet_ir::{Audience, Die, Expr, Keep, Op, Range, Reading, Roll, StmtKind, Success, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, BinaryOp, Successes};

use super::Bound;
use super::arithmetic::bounds;
use super::compare::comparison_of;
use super::explode::{Counting, Test};
use super::geometry::LENGTH;
use crate::body::Body;
use crate::checker::{Lowered, Reported};
use crate::names::Symbol;

const MAX_DICE: u64 = 1000;
const MAX_FACES: u64 = 1000;
const MAX_EXPLOSIONS: i64 = 100;

fn numbered_die(sides: i64) -> Die {
    let is_thrown = |face: &i64| face.to_string().chars().all(|digit| ('1'..='6').contains(&digit));
    let faces: Vec<i64> = match sides {
        // A d6 for each digit.
        66 | 666 => (sides / 6..=sides).filter(is_thrown).collect(),
        _ => (1..=sides).collect(),
    };
    Die { name: format!("d{sides}"), ty: Type::whole(faces[0], sides), faces }
}

impl Body<'_, '_> {
    pub(super) fn roll(&mut self, written: &ast::Roll, span: Span) -> Lowered<Expr> {
        let acts = self.act("roll dice", span);
        let count = written.count.as_ref().map_or(Ok(Expr::whole(1)), |it| self.dice_count(it));
        let die = self.die(&written.die, span)?;
        let count = acts.and(count).map(|count| self.share("dice", count))?;
        let reroll = self.faces(written.reroll.as_ref(), &die)?;
        let explode = self.faces(written.explode.as_ref().map(|it| &it.faces), &die)?;
        let explosions = self.explosions(written.explode.as_ref(), &die, span)?;
        let keep = written.keep.as_ref().map(|keep| self.keep(keep)).transpose()?;

        let one = match die.ty.range() {
            Some(Range { min, max }) => {
                let extra = |face: i64| face * i64::from(explosions);
                Type::whole(min + extra(min.min(0)), max + extra(max.max(0)))
            }
            None => die.ty.clone(),
        };
        let kept = keep.as_ref().map_or(bounds(&count), |keep| {
            let (all, most) = (bounds(&count), bounds(&keep.count));
            Range::new(all.min.min(most.min), all.max.min(most.max))
        });
        let direct = written.successes.as_ref().filter(|it| it.test != BinaryOp::In);
        let named = one.range().is_none();
        let (reading, ty) = match direct {
            Some(successes) => (self.successes(successes, &die.ty)?, Type::whole(0, kept.max)),
            None if written.sorted
                || written.successes.is_some()
                || (named && kept != Range::only(1)) =>
            {
                (Reading::Pool, Type::List(Box::new(one), kept.max.max(1) as u32))
            }
            None => (Reading::Total, total_type(&one, kept)),
        };
        let into = self.local("rolled", ty);
        let audience = Audience::All;
        let open_ended = written.explode.as_ref().is_some_and(|it| it.times.is_none());
        let roll = Roll {
            into,
            count,
            die,
            reroll,
            explode,
            explosions,
            open_ended,
            keep,
            reading,
            audience,
        };
        if let Reading::Successes(it) = &roll.reading {
            let (test, naturals) =
                (Test::Compare(it.comparison, &it.target), (it.always, it.never));
            let counting = Counting { test, modifier: &it.modifier, naturals };
            self.refuse_idle_explosion((written, &roll), &counting, span)?;
        }
        self.emit(StmtKind::Roll(Box::new(roll.clone())));

        let mut value = self.get(into);
        if let Some(successes) = written.successes.as_ref().filter(|_| direct.is_none()) {
            value = self.count_successes(value, successes, Some((written, &roll)), span)?;
        }
        let Some(unit) = written.unit else { return Ok(value) };
        let (value, micrometres) = (self.numeric(value, span)?, self.use_unit(unit));
        self.compute(Op::Multiply, value, Expr::scalar(micrometres, &LENGTH), &LENGTH, span)
    }

    fn dice_count(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let count = self.how_many(written, "the number of dice")?;
        self.cx.within_limit(
            bounds(&count).max as u64,
            MAX_DICE,
            "dice in a throw",
            written.span,
        )?;
        Ok(count)
    }

    fn keep(&mut self, keep: &ast::Keep) -> Lowered<Keep> {
        let count = keep
            .count
            .as_ref()
            .map_or(Ok(Expr::whole(1)), |it| self.how_many(it, "how many are kept"))?;
        Ok(Keep { highest: keep.highest, count: self.share("kept", count) })
    }

    fn die(&mut self, written: &ast::Die, span: Span) -> Lowered<Die> {
        match written {
            ast::Die::Sides(0) => Err(self.cx.error(
                Code::InvalidDice,
                span,
                "a die needs at least one face",
                "write `d6`, say",
            )),
            ast::Die::Sides(sides) => {
                self.cx.within_limit(*sides, MAX_FACES, "faces on a die", span)?;
                Ok(numbered_die(*sides as i64))
            }
            ast::Die::Named(name) => self.named_die(name),
        }
    }

    fn named_die(&mut self, name: &ast::Name) -> Lowered<Die> {
        let name = &self.cx.declared_as(name, &[], |it| matches!(it, Symbol::Die(_)));
        match self.cx.names.symbol(&name.text) {
            Some(Symbol::Die(die)) => {
                self.cx.note_name(name);
                Ok(die.clone())
            }
            Some(Symbol::Broken) => Err(Reported),
            _ => {
                let help =
                    format!("write `d6`, say, or declare `die {} {{ Hit, Miss }}`", name.text);
                Err(self.cx.unknown(
                    "die",
                    name,
                    |cx| cx.declared(|it| matches!(it, Symbol::Die(_))),
                    help,
                ))
            }
        }
    }

    /// The different faces of a die that a pattern matches.
    fn faces(&mut self, pattern: Option<&ast::Pattern>, die: &Die) -> Lowered<Vec<i64>> {
        let Some(pattern) = pattern else { return Ok(Vec::new()) };
        let all = self.cx.program.bounds(&die.ty).ok_or(Reported)?;
        let subject = format!("a face of `{}`", die.name);
        let ranges =
            self.cx.matched(pattern, all, &mut |cx, key| cx.key_value(key, &die.ty, &subject))?;
        let mut faces = die.faces.clone();
        faces.retain(|face| ranges.iter().any(|range| range.contains(*face)));
        faces.sort_unstable();
        faces.dedup();
        Ok(faces)
    }

    fn explosions(
        &mut self,
        explode: Option<&ast::Explode>,
        die: &Die,
        span: Span,
    ) -> Lowered<u32> {
        let Some(explode) = explode else { return Ok(0) };
        if die.ty.range().is_none() {
            let message = "only a die with numbers on it can explode";
            return Err(self.cx.error(
                Code::InvalidDice,
                span,
                message,
                "roll again in a `repeat` instead",
            ));
        }
        let ty = Type::whole(1, MAX_EXPLOSIONS);
        let times = explode
            .times
            .as_ref()
            .map(|it| self.constant_scalar(it, &ty, "how often a die explodes"));
        Ok(times.unwrap_or(Ok(Roll::USUAL_EXPLOSIONS.into()))? as u32)
    }

    fn successes(&mut self, written: &Successes, face: &Type) -> Lowered<Reading> {
        let (modifier, target) = self.both(
            |body| body.die_modifier(written, face),
            |body| match face {
                Type::Number { .. } => body.whole_number(&written.target, "the number to beat"),
                _ => body.typed(&written.target, face.clone()),
            },
        )?;
        let (always, never) = self.naturals(written, face)?;
        let comparison = comparison_of(written.test);
        Ok(Reading::Successes(Box::new(Success { modifier, comparison, target, always, never })))
    }

    fn die_modifier(&mut self, written: &Successes, face: &Type) -> Lowered<Expr> {
        let Some(modifier) = &written.modifier else { return Ok(Expr::whole(0)) };
        if face.range().is_none() {
            let message = "nothing can be added to a die with named faces";
            return Err(self.cx.error(
                Code::InvalidDice,
                modifier.span,
                message,
                "leave out the `each`",
            ));
        }
        self.whole_number(modifier, "what is added to each die")
    }

    /// The faces that always and never succeed.
    fn naturals(
        &mut self,
        written: &Successes,
        face: &Type,
    ) -> Lowered<(Option<i64>, Option<i64>)> {
        let [always, never] = [&written.always, &written.never].map(|it| {
            it.as_ref().map(|it| self.constant_scalar(it, face, "a natural roll")).transpose()
        });
        let (always, never) = (always?, never?);
        if let Some(at) = written.never.as_ref().filter(|_| always == never) {
            let message = "one face cannot both always and never succeed";
            return Err(self.cx.error(
                Code::InvalidDice,
                at.span,
                message,
                "write `6 always, 1 never`, say",
            ));
        }
        Ok((always, never))
    }

    /// `pool count >= 4`, on dice that were rolled earlier.
    pub(super) fn count_pool(&mut self, pool: &ast::Expr, written: &Successes) -> Lowered<Expr> {
        let dice = self.items(pool, None)?;
        self.count_successes(dice, written, None, pool.span)
    }

    /// `thrown` is the roll, if these dice are thrown only to be counted.
    fn count_successes(
        &mut self,
        dice: Expr,
        written: &Successes,
        thrown: Option<(&ast::Roll, &Roll)>,
        span: Span,
    ) -> Lowered<Expr> {
        let dice = self.share("dice", dice);
        let values = self.values_of(dice);
        let face = values.element.clone();
        let modifier = self.die_modifier(written, &face).map(|it| self.share("modifier", it))?;
        let target = match written.test {
            BinaryOp::In => self.listed(&written.target, Some(&face))?,
            _ => self.expr(&written.target, Some(&face))?,
        };
        let target = (self.share("target", target), written.target.span);
        let (always, never) = self.naturals(written, &face)?;
        if let Some(thrown) = thrown {
            let (test, naturals) = (Test::In(&target.0), (always, never));
            self.refuse_idle_explosion(
                thrown,
                &Counting { test, modifier: &modifier, naturals },
                span,
            )?;
        }
        let local = self.local("die", face.clone());
        let natural = self.get(local);
        let shows = |it: Option<i64>| {
            it.map_or(Expr::flag(false), |it| natural.clone().equals(Expr::scalar(it, &face)))
        };
        let succeeds = self.sealed("a count", |body| {
            let mut die = natural.clone();
            if written.modifier.is_some() {
                die = body.on_alike(Op::Add, (die, span), (modifier, span))?;
            }
            match written.test {
                BinaryOp::In => body.holds(target, (die, span)),
                test => body.compare_values((die, span), comparison_of(test), target),
            }
        })?;
        let filter = Some(shows(never).negated().and(shows(always).or(succeeds)));
        self.total(Bound { local, values, filter }, Expr::whole(1), span)
    }
}

/// The type of the sum of so many dice.
fn total_type(one: &Type, dice: Range) -> Type {
    let Some(Range { min, max }) = one.range() else { return one.clone() };
    Type::whole((min * dice.min).min(min * dice.max), (max * dice.min).max(max * dice.max))
}
