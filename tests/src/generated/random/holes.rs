//! Fills in forms.
//!
//! `‹a|b›` is one of its parts. A hole is `$`, a word, and for some the number of a type:
//!
//! | Hole | Becomes |
//! |---|---|
//! | `$7`, `$int`, `$small`, `$flag`, `$half`, `$length`, `$point`, `$side` | A value |
//! | `$typed7` | The same where the type is declared, so that `none` and `[]` can stand |
//! | `$each`, `$each7`, `$from`, `$from7` | `x in SET` or `x from SET`; what follows may only read |
//! | `$some7` | `x = VALUE`, for an `if let` |
//! | `$new7`, `$name` | A new name, which other holes may use, or may not |
//! | `$first`, `$it` | The first and the latest name that this form has made |
//! | `$pure`, `$done` | Nothing. What follows may only read, or is as it was before the form |
//! | `$block`, `$loop`, `$quiet`, `$later` | Statements in braces: any, in a `repeat`, that ask nothing, or delayed |
//! | `$choice`, `$label`, `$tag`, `$words`, `$shown` | A choice's name; words in quotes, perhaps, or bare; any value |

use super::types::{SIDE, SMALL, Ty};
use super::{Power, Role, Scope, Writer};

/// A form that is being filled.
struct Filling {
    outer: Scope,
    names: Vec<String>,
}

impl Writer {
    pub(super) fn fill(&mut self, form: &str) -> String {
        let form = self.choose_parts(form);
        let mut filling = Filling { outer: self.scope.clone(), names: Vec::new() };
        let mut parts = form.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let after_word = part.trim_start_matches(|c: char| c.is_ascii_lowercase());
            let rest = after_word.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = after_word[..after_word.len() - rest.len()].parse::<usize>().ok();
            let ty = number.map(|number| self.types[number].clone());
            text += &self.hole(&part[..part.len() - after_word.len()], ty, &mut filling);
            text += rest;
        }
        self.scope = filling.outer;
        text
    }

    fn choose_parts(&mut self, form: &str) -> String {
        let Some((before, rest)) = form.split_once('‹') else { return form.to_owned() };
        let (parts, after) = rest.split_once('›').expect("the parts are closed");
        let part = self.luck.pick(&parts.split('|').collect::<Vec<_>>());
        format!("{before}{part}{}", self.choose_parts(after))
    }

    fn hole(&mut self, word: &str, ty: Option<Ty>, filling: &mut Filling) -> String {
        match (word, ty) {
            ("", Some(ty)) => self.value(&ty),
            ("typed", Some(ty)) => self.typed(&ty),
            ("int", _) => self.value(&Ty::Int),
            ("small", _) => self.value(&SMALL),
            ("flag", _) => self.value(&Ty::Flag),
            ("half", _) => self.value(&Ty::Half),
            ("length", _) => self.value(&Ty::Length),
            ("point", _) => self.value(&Ty::Point),
            ("side", _) => self.value(&SIDE),
            ("shown", _) => {
                let ty = self.any_type().read();
                self.within(Scope { power: Power::Reads, ..self.scope.clone() }, |it| it.value(&ty))
            }
            ("each" | "from", wanted) => {
                self.scope.power = Power::Reads;
                let (ty, source) = self.source(wanted.as_ref());
                let link = if word == "each" { "in" } else { "from" };
                format!("{} {link} {source}", self.new_name(Some(&ty), filling))
            }
            ("some", Some(ty)) => {
                let value = self.value(&ty.or_none());
                format!("{} = {value}", self.new_name(Some(&ty), filling))
            }
            ("new" | "name", ty) => self.new_name(ty.as_ref(), filling),
            ("first", _) => filling.names[0].clone(),
            ("it", _) => filling.names[filling.names.len() - 1].clone(),
            ("pure", _) => {
                self.scope.power = Power::Reads;
                String::new()
            }
            ("done", _) => {
                self.scope = filling.outer.clone();
                String::new()
            }
            ("block" | "loop" | "quiet" | "later", _) => {
                let inner = self.inner_scope(word, filling.outer.power);
                self.within(inner, |it| it.block(1, 1, None))
            }
            ("choice", _) => self.member_name(),
            ("words", _) => self.words().into(),
            ("label", _) => format!("\"{}\"", self.words()),
            ("tag", _) if self.luck.percent(30) => format!(" \"{}\"", self.words()),
            ("tag", _) => String::new(),
            _ => panic!("there is no hole called `{word}`"),
        }
    }

    fn new_name(&mut self, ty: Option<&Ty>, filling: &mut Filling) -> String {
        let name = self.local_name();
        ty.inspect(|ty| self.scope.bind(&name, ty));
        filling.names.push(name.clone());
        name
    }

    fn inner_scope(&self, hole: &str, power: Power) -> Scope {
        let mut scope = self.scope.clone();
        (scope.power, scope.nesting) = (power.min(Power::Asks), scope.nesting.saturating_sub(1));
        if hole == "loop" && power > Power::Reads {
            scope.exits.push("stop repeating".into());
        }
        if hole == "quiet" || hole == "later" {
            scope.power = Power::Acts;
            scope.exits.clear();
            scope.locals.retain(|local| !local.can_change);
        }
        if hole == "later" {
            // A delay has a cell for each combination of the values that it remembers.
            scope.locals.retain(|local| matches!(local.ty, Ty::Flag | Ty::Member(_)));
            scope.locals.truncate(2);
        }
        scope
    }

    /// Something to go through, and the type of what it holds.
    fn source(&mut self, wanted: Option<&Ty>) -> (Ty, String) {
        let suits =
            |role: &Role| matches!(role, Role::Source(ty) if wanted.is_none_or(|it| it == ty));
        let Some((Role::Source(ty), form)) = self.form(suits) else { panic!("there is no source") };
        (ty, self.fill(&form))
    }

    /// A value that shows its type by itself.
    pub(super) fn value(&mut self, ty: &Ty) -> String {
        if let &Ty::Range(low, high, is_capped) = ty {
            return if is_capped { self.value(&Ty::Int) } else { self.fitted(low, high) };
        }
        let depth = self.scope.depth;
        let is_leaf = depth <= 0 || self.luck.percent(25);
        let locals = self.scope.locals.iter().filter(|local| local.ty.read() == *ty);
        let locals: Vec<_> = locals.map(|local| local.name.clone()).collect();
        if is_leaf && !locals.is_empty() && self.luck.percent(65) {
            return self.luck.pick(&locals);
        }
        if depth < 0 || (is_leaf && self.luck.percent(25)) {
            return self.literal(ty);
        }
        let form = self.form(|role| match role {
            Role::Leaf(gives) => gives == ty,
            Role::Value(gives) => gives == ty && !is_leaf,
            Role::Source(_) | Role::Line | Role::Statement => false,
        });
        let Some((_, form)) = form else { return self.literal(ty) };
        self.within(Scope { depth: depth - 1, ..self.scope.clone() }, |it| it.fill(&form))
    }

    /// A number that the checker cannot rule out of a range. A few do leave it, and fault.
    fn fitted(&mut self, low: i64, high: i64) -> String {
        let form = match self.luck.between(0, 99) {
            0..25 => return self.literal(&Ty::Range(low, high, false)),
            25..55 => format!("min(max($int, {low}), {high})"),
            55..98 if low == 0 => format!("($int mod {})", high + 1),
            55..98 => format!("($int mod {} + {low})", high - low + 1),
            _ => format!("(if {} then min(max($int, {low}), {high} + 1) else {low})", self.switch),
        };
        self.fill(&form)
    }

    /// A value for a place whose type is declared.
    pub(super) fn typed(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Set(_) | Ty::Maybe(_) if self.luck.percent(12) => self.constant(ty),
            Ty::Maybe(inner) if matches!(**inner, Ty::Range(_, _, false)) => {
                let (test, value) = (self.value(&Ty::Flag), self.value(inner));
                format!("(if {test} then {value} else none)")
            }
            Ty::Maybe(inner) if self.luck.percent(50) => self.value(inner),
            Ty::Maybe(_) => self.value(&ty.read()),
            _ => self.value(ty),
        }
    }
}
