//! Sets, and the forms that go through them.

use playsheet_ir::{DomainRole, Type};
use playsheet_syntax::ast::{self, BinaryOp, Binder, Expr, ExprKind, Ties};

use super::conditions::joined;
use super::english::{listed, plural};
use super::writer::Writer;

/// Takes `second` off the front of a phrase that never refers back to it.
fn unranked(phrase: String) -> String {
    match phrase.strip_prefix("second ") {
        Some(rest) if !rest.contains("the second ") => rest.to_owned(),
        _ => phrase,
    }
}

impl Writer<'_, '_> {
    /// One member of a set, without an article: `regiment in the main line`.
    pub(super) fn one_of(&mut self, set: &Expr) -> String {
        self.members(set, false)
    }

    pub(super) fn several_of(&mut self, set: &Expr) -> String {
        self.members(set, true)
    }

    fn members(&mut self, set: &Expr, many: bool) -> String {
        if let ExprKind::Those(binder) = &set.kind {
            return unranked(self.scoped(|it| it.binder(binder, many)));
        }
        let noun = self.noun(self.element(set).as_ref());
        self.among(&noun, set, many)
    }

    /// A noun, and the set that it is taken from unless that is all there are.
    pub(super) fn among(&mut self, noun: &str, set: &Expr, many: bool) -> String {
        let usual = self.noun(self.element(set).as_ref());
        let is_usual = noun == usual || noun.strip_prefix("second ") == Some(&usual);
        let noun = if many && !noun.ends_with('”') { plural(noun) } else { noun.to_owned() };
        let is_deck = |it| self.cx.program.domains[it].role == DomainRole::Cards;
        match (&set.kind, self.domain(set)) {
            (_, Some(domain)) if !is_deck(domain) && is_usual => noun,
            (ExprKind::Range { .. }, _) => format!("{noun} from {}", self.value(set)),
            (ExprKind::Points { within, centre, every }, _) => {
                let (within, centre) = (self.operand(within), self.spot(centre));
                format!("{noun} within {within} of {centre} (on a {} grid)", self.operand(every))
            }
            _ => {
                let set = self.operand(set);
                // A set such as `the hexes next to it` has the noun in it already.
                if many
                    && let Some(rest) =
                        set.strip_prefix("the ").filter(|it| it.starts_with(&format!("{noun} ")))
                {
                    return rest.to_owned();
                }
                if is_usual
                    && let Some(rest) = set.strip_prefix(&format!("the {} ", plural(&usual)))
                    && !rest.starts_with("that are")
                {
                    return format!("{noun} {rest}");
                }
                let head = set.split([' ', '”']).nth(1).unwrap_or_default();
                let is_group = set.starts_with("the ") && !head.ends_with('s');
                let word = if is_group || usual == "card" { "in" } else { "among" };
                format!("{noun} {word} {set}")
            }
        }
    }

    /// Binds `x in S where C`, and gives it without an article.
    pub(super) fn binder(&mut self, binder: &Binder, many: bool) -> String {
        let (name, ty) = (&binder.name.text, self.element(&binder.source));
        // The set is no part of the name's scope, but its words need the noun.
        let noun = self.scoped(|it| it.introduce(name, ty.as_ref()));
        let members = self.among(&noun, &binder.source, many);
        self.introduce(name, ty.as_ref());
        let Some(filter) = &binder.filter else { return members };
        format!("{members} {}", self.relative(&format!("the {noun}"), filter, true, many))
    }

    /// A test on the thing that was just named, as `that is …` or `whose …` if all of it allows.
    pub(super) fn relative(&mut self, thing: &str, test: &Expr, truth: bool, many: bool) -> String {
        let mut parts = Vec::new();
        joined(test, truth, true, &mut parts);
        let clauses = self.subclauses(&parts);
        let relative = |clause: &String| {
            let rest = clause.strip_prefix(thing).filter(|_| !thing.is_empty())?;
            let is = if many { "are" } else { "is" };
            let owned = rest.strip_prefix("’s ").map(|it| format!("whose {it}"));
            owned.or_else(|| rest.strip_prefix(" is ").map(|it| format!("that {is} {it}")))
        };
        let is_compound = |(part, _): &(&Expr, bool)| {
            matches!(part.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..))
        };
        let relatives = clauses.iter().map(relative).collect::<Option<Vec<_>>>();
        match relatives.filter(|_| !parts.iter().any(is_compound)) {
            Some(relatives) => relatives.join(" and "),
            None => format!("for which {}", clauses.join(" and ")),
        }
    }

    /// `each regiment in … and each gun`, with the names bound.
    pub(super) fn each(&mut self, binders: &[Binder]) -> String {
        let each = binders.iter().map(|it| format!("each {}", self.binder(it, false)));
        listed(&each.collect::<Vec<_>>(), "and")
    }

    pub(super) fn aggregate(
        &mut self,
        name: &str,
        binders: &[Binder],
        value: Option<&Expr>,
    ) -> String {
        if name == "count" {
            let members: Vec<_> = binders.iter().map(|it| self.binder(it, true)).collect();
            let pairs = if binders.len() > 1 { "combinations of " } else { "" };
            let test = value.map(|it| format!(" for which {}", self.clause(it, true)));
            let members = listed(&members, "and");
            return format!("the number of {pairs}{members}{}", test.unwrap_or_default());
        }
        let word = match name {
            "min" => "least",
            "max" => "greatest",
            _ => "total",
        };
        let each = self.each(binders);
        match value {
            Some(value) => format!("the {word}, over {each}, of {}", self.term(value, 1)),
            None => format!("the {word} over {each}"),
        }
    }

    pub(super) fn superlative(&mut self, the: &ast::The) -> String {
        let member = self.binder(&the.binder, false);
        let is_first = matches!(the.ties, Ties::Unsaid | Ties::First);
        let ties = match &the.ties {
            Ties::Unsaid | Ties::First => "the first listed, on a tie".into(),
            Ties::ChosenBy(side) => format!("a tie is settled by {}", self.operand(side)),
            Ties::Random => "a tie is settled at random".into(),
            Ties::None => "none, on a tie".to_owned(),
        };
        let Some((key, most)) = &the.key else {
            return if is_first {
                format!("the first {}", unranked(member))
            } else {
                format!("the {member} ({ties})")
            };
        };
        if let Some(other) = self.measured_from(key, &the.binder.name.text) {
            let word = if *most { "farthest from" } else { "nearest to" };
            return format!(
                "the {} that is {word} {} ({ties})",
                unranked(member),
                self.spot(other)
            );
        }
        let word = if *most { "greatest" } else { "least" };
        format!("the {member} for which {} is {word} ({ties})", self.term(key, 1))
    }

    /// The other end, if a key is the distance to a name.
    fn measured_from<'e>(&self, key: &'e Expr, name: &str) -> Option<&'e Expr> {
        let ExprKind::Call(callee, args) = &key.kind else { return None };
        let is = |expr: &Expr, name: &str| matches!(&expr.kind, ExprKind::Name(it) if it == name);
        let is_end = |end: &Expr| match &end.kind {
            ExprKind::Field(owner, column) => column.text == "at" && is(owner, name),
            _ => is(end, name),
        };
        let is_number = matches!(self.ty(key), Some(Type::Length(_) | Type::Number { .. }));
        match &args[..] {
            _ if !is(callee, "distance") || self.decl(callee).is_some() || !is_number => None,
            [a, b] if is_end(&a.value) => Some(&b.value),
            [a, b] if is_end(&b.value) => Some(&a.value),
            _ => None,
        }
    }
}
