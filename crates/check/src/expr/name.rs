//! What a name means as a value.
//!
//! A local comes first, then a member of the type that is expected, then a declaration, and then
//! any other member. A type that the language supplies, such as `Step`, gives way to any member,
//! except where a set of that type is needed.

use playsheet_ir::{DomainId, DomainRole, Expr, Place, Type};
use playsheet_source::{Code, Diagnostic, Span, list};
use playsheet_syntax::ast::{self, ExprKind, Name};

use super::{BUILTIN_NAMES, Reference, builtin_functions};
use crate::body::{Binding, Body};
use crate::checker::{Checker, Lowered, Reported};
use crate::index::Index;
use crate::names::{MemberRef, Symbol};
use crate::types::Declared;

impl Body<'_, '_> {
    /// The declaration that an expression names, if it is a name that no local hides.
    pub(crate) fn symbol_of(&self, expr: &ast::Expr) -> Option<Symbol> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let name = self.spelling(name);
        let symbol = self.cx.names.symbol(name).filter(|_| self.lookup(name).is_none())?;
        self.cx.note_glance(name, expr.span);
        Some(symbol.clone())
    }

    /// The type that an expression would name, if a member did not have the same name.
    pub(super) fn shadowed_type(&self, expr: &ast::Expr) -> Option<Type> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        self.cx.names.shadowed_type(self.spelling(name))
    }

    /// Whether what an expression means depends on the type that is expected of it.
    pub(crate) fn needs_hint(&self, expr: &ast::Expr) -> bool {
        match &expr.kind {
            ExprKind::Literal(_) => self.evident_hex(expr).is_none(),
            ExprKind::Name(name) if name.ends_with(Index::CURSOR) => true,
            ExprKind::Name(name) => {
                self.values_spelt(name, None).into_iter().any(|name| match self.lookup(name) {
                    Some((binding, _)) => matches!(binding, Binding::Varied(_)),
                    None => !self.cx.names.members(name).is_empty(),
                })
            }
            ExprKind::List(items) => items.iter().all(|item| self.needs_hint(item)),
            _ => false,
        }
    }

    pub(super) fn name(&mut self, written: &Name, hint: Option<&Type>) -> Lowered<Reference> {
        let wanted = hint.map(|ty| ty.required().element().unwrap_or(ty.required()));
        self.cx.note_candidates(&written.text, || self.values_at_cursor(written, wanted));
        self.cx.note_value_wanted(&written.text);
        let name = &self.value_name(written, wanted)?;
        self.cx.note_spelling(&name.text, name.span);
        if let Some((binding, declared)) = self.lookup(&name.text) {
            self.cx.note_reference(name, declared);
            return match binding {
                Binding::Fixed(local) => Ok(Reference::Value(self.get(local))),
                Binding::Mutable { local, capped } => {
                    let declared = Declared { ty: self.locals[local].ty.clone(), capped };
                    Ok(Reference::Place(Place::Local(local), declared))
                }
                Binding::Kept(var) => self.variable(var, Vec::new(), name.span),
                Binding::Varied(at) => self.cx.stand_in(at, hint).map(Reference::Value),
                Binding::Member(domain, position) => {
                    Ok(Reference::Value(Expr::scalar(position, &Type::Member(domain))))
                }
                Binding::Broken => Err(Reported),
            };
        }
        let expected = wanted.is_some_and(|ty| self.cx.names.member_of(&name.text, ty).is_some());
        let symbol = self.cx.names.symbol(&name.text).cloned();
        let shadowed = self.cx.names.shadowed_type(&name.text);
        // Where a set is wanted, a roster's own name wins over a piece that shares it.
        let whole = matches!((&symbol, hint), (Some(Symbol::Domain(_)), Some(Type::Set(_))))
            && shadowed.as_ref().is_none_or(|ty| wanted == Some(ty));
        if let Some(symbol) = symbol.filter(|_| whole || (!expected && shadowed.is_none())) {
            // Where one `Unit` is wanted, `unit` is a name that is missing, and not all of them.
            if let (Symbol::Domain(all), Some(Type::Member(one))) =
                (&symbol, hint.map(Type::required))
                && all == one
                && name != written
            {
                return Err(self.not_in_scope(written));
            }
            return self.declared(symbol, name);
        }
        if self.cx.names.members(&name.text).is_empty()
            && let Some(value) = self.builtin_name(name).or_else(|| self.lone_die(name))
        {
            return value.map(Reference::Value);
        }
        self.named_member(&name.text, name.span, wanted).map(Reference::Value)
    }

    /// The likeliest values for the cursor: those of the type wanted, and the nearest locals.
    fn values_at_cursor(&self, cursor: &Name, wanted: Option<&Type>) -> Vec<String> {
        let before = cursor.text.trim_end_matches(Index::CURSOR);
        if !before.is_empty() {
            let ranks = self.cx.names.member_names().filter_map(|it| it.strip_prefix(before));
            return ranks.map(String::from).collect();
        }
        let mut names = wanted.map(|ty| self.cx.member_names(ty)).unwrap_or_default();
        names.extend(self.names_in_scope().iter().rev().cloned());
        names.extend(self.cx.declared(|_| true));
        names.extend(BUILTIN_NAMES.into_iter().chain(builtin_functions()).map(String::from));
        names
    }

    /// Reports a name such as `unit`, which is no local here, and cannot mean its whole roster.
    pub(super) fn not_in_scope(&mut self, name: &Name) -> Reported {
        let (text, all) = (&name.text, self.spelling(&name.text));
        let help =
            format!("say which one, as in `for {text} in {all} {{ … }}`, or make it an input");
        self.cx.unknown("value", name, |_| Vec::new(), help)
    }

    fn declared(&mut self, symbol: Symbol, name: &Name) -> Lowered<Reference> {
        self.cx.note_name(name);
        match symbol {
            Symbol::Var(var) => self.variable(var, Vec::new(), name.span),
            Symbol::Constant(value) => Ok(Reference::Value(value)),
            Symbol::Routine(routine) => {
                self.routine_value(routine, name, &[], name.span).map(Reference::Value)
            }
            Symbol::Domain(domain) => self.whole_domain(domain, name.span).map(Reference::Value),
            Symbol::Die(_) => {
                let (message, help) =
                    ("a die is not a value", format!("write `roll {}`", name.text));
                let mistake = Diagnostic::error(Code::NotAValue, name.span, message);
                Err(self.cx.report(mistake.help(help).add_roll(name.span)))
            }
            Symbol::Record(record) => {
                let message =
                    format!("the members of `{}` hold values, so they cannot be listed", name.text);
                let help = format!("write {}", self.cx.sample(&Type::Record(record)));
                Err(self.cx.error(Code::NotAValue, name.span, message, help))
            }
            Symbol::Broken => {
                // Before play it may be something that is declared in a later round.
                if !self.cx.has_errors() {
                    self.read_game(name.span)?;
                    let message = format!("`{}` cannot be used here", name.text);
                    self.cx.error(Code::NotConstant, name.span, message, "write the value out");
                }
                Err(Reported)
            }
        }
    }

    /// What a domain's name means as a value: the pieces in play, the draw pile, or every member.
    fn whole_domain(&mut self, domain: DomainId, span: Span) -> Lowered<Expr> {
        let var = match self.cx.program.domains[domain].role {
            DomainRole::Pieces { in_play } => in_play,
            DomainRole::Cards => self.cx.decks.get(&domain).ok_or(Reported)?.stock,
            _ => {
                let ty = Type::Member(domain);
                return self.cx.listable(&ty, span).map(|()| self.every(&ty));
            }
        };
        self.read_game(span)?;
        Ok(self.cell(var, []))
    }

    /// A member that is named without any values.
    pub(super) fn named_member(
        &mut self,
        name: &str,
        span: Span,
        wanted: Option<&Type>,
    ) -> Lowered<Expr> {
        let name = Name { text: name.to_owned(), span };
        let member = self.find_member(&name, wanted)?;
        self.member_value(&member, &name, &[], span)
    }

    /// The member of that name: the one of the type wanted, or else the only one.
    pub(crate) fn find_member(&mut self, name: &Name, wanted: Option<&Type>) -> Lowered<MemberRef> {
        let all = self.cx.names.members(&name.text);
        let pick = |test: &dyn Fn(&MemberRef) -> bool| {
            Some(all.iter().filter(|it| test(it)).cloned().collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        let candidates = wanted
            .and_then(|ty| Some(vec![self.cx.names.member_in(&name.text, ty)?.clone()]))
            .or_else(|| pick(&|it| !it.minor))
            .or_else(|| pick(&|_| true))
            .unwrap_or_default();
        match candidates.as_slice() {
            [] => Err(self.unknown_value(name, wanted)),
            [only, rest @ ..] if rest.iter().all(|it| it.ty == only.ty) => {
                self.cx.note_member(&only.ty, name.span);
                self.cx.note_position(&only.ty, only.position, name.span);
                Ok(only.clone())
            }
            several => {
                let owners = several.iter().map(|it| self.cx.describe(&it.ty));
                let message = format!("`{}` could be {}", name.text, list(owners, "or"));
                let forms =
                    several.iter().map(|it| format!("{}.{}", self.cx.type_name(&it.ty), name.text));
                let help =
                    format!("write {}", list(forms.clone().map(|it| format!("`{it}`")), "or"));
                let mistake = Diagnostic::error(Code::AmbiguousName, name.span, message);
                let mistake = forms.fold(mistake.help(help), Diagnostic::write);
                Err(self.cx.report(mistake))
            }
        }
    }

    fn unknown_value(&mut self, name: &Name, wanted: Option<&Type>) -> Reported {
        const MOST_LOCALS_SUGGESTED: usize = 100;
        if let Some(ty @ (Type::Member(_) | Type::Record(_))) = wanted
            && !name.text.starts_with(char::is_lowercase)
        {
            return self.cx.member(name, ty).err().unwrap_or(Reported);
        }
        let help = match name.text.to_lowercase().as_str() {
            // The parser leaves `d6` as a name, since a writer may declare it as one.
            die if die.strip_prefix('d').is_some_and(|sides| sides.parse::<u8>().is_ok()) => {
                let (message, help) =
                    ("dice need `roll` before them", format!("write `roll {die}`"));
                let mistake = Diagnostic::error(Code::MissingRoll, name.span, message);
                return self.cx.report(mistake.help(help).add_roll(name.span));
            }
            word @ ("true" | "false") => {
                let right = if word == "true" { "yes" } else { "no" };
                let message = format!("there is no value called `{}`", name.text);
                let mistake = Diagnostic::error(Code::UnknownName, name.span, message);
                return self.cx.report(mistake.help(format!("write `{right}`")).write(right));
            }
            _ if name.text.starts_with(char::is_uppercase) => {
                format!("add `{}` to the kind, roster or deck that it belongs in", name.text)
            }
            _ => format!("declare it, as in `state {0}: 0..9` or `let {0} = …`", name.text),
        };
        let latest = self.names_in_scope().iter().rev().take(MOST_LOCALS_SUGGESTED);
        let mut near: Vec<_> = latest.cloned().collect();
        let candidates = |cx: &Checker<'_>| {
            near.extend(cx.declared(|_| true));
            near.extend(cx.names.member_names().map(String::from));
            near.extend(BUILTIN_NAMES.map(String::from));
            near
        };
        self.cx.unknown("value", name, candidates, help)
    }
}
