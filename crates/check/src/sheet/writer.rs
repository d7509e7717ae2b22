//! What the writer of sentences knows: the declarations, the types, and the names in scope.

use playsheet_ir::{DomainId, DomainRole, Map, Type, Var, VarRole};
use playsheet_source::{Span, spellings};
use playsheet_syntax::ast::{self, Decl, DeclKind, Expr, ExprKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Printing;
use super::english::{definite, is_clause, is_noun, plural, spaced, words};
use crate::checker::Checker;
use crate::declare::name_of;
use crate::names::{Column, Symbol};

/// The words for each local name.
#[derive(Default)]
pub(super) struct Scope {
    words: FxHashMap<String, String>,
    /// The words in use, since no two things may be called the same.
    taken: FxHashSet<String>,
    /// Each name in the order that it was bound, with the words that it hides.
    order: Vec<(String, Option<String>)>,
}

impl Scope {
    pub(super) fn get(&self, name: &str) -> Option<&String> {
        self.words.get(name)
    }

    pub(super) fn bind(&mut self, name: &str, words: impl Into<String>) {
        let words = words.into();
        self.taken.insert(words.clone());
        self.order.push((name.to_owned(), self.words.insert(name.to_owned(), words)));
    }

    fn unwind(&mut self, depth: usize) {
        for (name, hidden) in self.order.drain(depth..).rev() {
            let gone = match hidden {
                Some(words) => self.words.insert(name, words),
                None => self.words.remove(&name),
            };
            if let Some(words) = gone {
                self.taken.remove(&words);
            }
        }
    }
}

pub(super) struct Writer<'w, 'a> {
    pub cx: &'w mut Checker<'a>,
    pub printing: Printing,
    pub decls: FxHashMap<&'a str, &'a Decl>,
    pub scope: Scope,
    /// How many more sentences of rules may be spelt out inside the one that is being written.
    pub expansions: Option<usize>,
    /// Whether a call in a card's row may be replaced by what it does.
    pub unfolds: bool,
    /// The phases that a `go to` has named so far.
    pub jumps: Vec<usize>,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub(super) fn new(cx: &'w mut Checker<'a>, printing: Printing, decls: &'a [Decl]) -> Self {
        let decls = decls.iter().filter_map(|it| Some((name_of(it)?.text.as_str(), it))).collect();
        let (scope, jumps) = Default::default();
        Writer { cx, printing, decls, scope, expansions: None, unfolds: false, jumps }
    }

    /// Forgets the names that `write` binds.
    pub(super) fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.scope.order.len();
        let written = write(self);
        self.scope.unwind(depth);
        written
    }

    /// Writes with only the names of another scope.
    pub(super) fn within<T>(&mut self, scope: Scope, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let written = write(self);
        self.scope = outer;
        written
    }

    /// The type of an expression, whether or not it may be `none`. A chart's total is a number.
    pub(super) fn ty(&self, expr: &Expr) -> Option<Type> {
        Some(self.cx.total_type(self.printing.types.get(&expr.span)?.required()))
    }

    pub(super) fn declared_type(&mut self, ty: &ast::Type) -> Option<Type> {
        self.cx.resolve_type(ty).ok().map(|it| it.ty.required().clone())
    }

    /// The declaration that an expression names, unless a local or a member is meant.
    pub(super) fn decl(&self, expr: &Expr) -> Option<&'a Decl> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let is_member =
            self.ty(expr).is_some_and(|ty| self.cx.names.member_of(name, &ty).is_some());
        self.decls
            .get(name.as_str())
            .copied()
            .filter(|_| !is_member && self.scope.get(name).is_none())
    }

    /// The domain that an expression names as a whole.
    pub(super) fn domain(&self, expr: &Expr) -> Option<DomainId> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        if self.scope.get(name).is_some() || matches!(self.ty(expr), Some(Type::Member(_))) {
            return None;
        }
        match self.cx.names.symbol(name) {
            Some(&Symbol::Domain(domain)) => Some(domain),
            None if name == "sides" || name == "Side" => Some(self.cx.program.sides),
            _ => None,
        }
    }

    pub(super) fn domain_called(&self, name: &ast::Labelled) -> Option<DomainId> {
        let &Symbol::Domain(domain) = self.cx.names.symbol(&name.name.text)? else { return None };
        Some(domain)
    }

    /// The type of the members of a set.
    pub(super) fn element(&self, set: &Expr) -> Option<Type> {
        let written = || match &set.kind {
            ExprKind::Points { .. } => Some(Type::Point),
            ExprKind::Range { low, .. } => self.ty(low).or(Some(Type::whole(0, 0))),
            ExprKind::Those(binder) => self.element(&binder.source),
            _ => self.domain(set).map(Type::Member),
        };
        self.ty(set).and_then(|ty| ty.element().cloned()).or_else(written)
    }

    /// What one value of a type is called.
    pub(super) fn noun(&self, ty: Option<&Type>) -> String {
        let noun = match ty {
            Some(Type::Member(domain)) => match &self.cx.program.domains[*domain] {
                domain if domain.role == DomainRole::Cards => "card",
                domain => match (&domain.role, domain.about.name.as_str()) {
                    (DomainRole::Spaces(Map::Hexes { .. }), _) => "hex",
                    (DomainRole::Spaces(Map::Squares { .. }), _) => "square",
                    (_, name) => return words(name),
                },
            },
            Some(Type::Record(record)) => {
                return words(&self.cx.program.records[*record].about.name);
            }
            Some(Type::Number { .. }) => "number",
            Some(Type::Length(_)) => "distance",
            Some(Type::Point) => "point",
            Some(Type::Set(_) | Type::List(..)) => "group",
            Some(Type::Flag | Type::Optional(_)) | None => "item",
        };
        noun.into()
    }

    /// Gives a local name its words, and returns them without their article.
    pub(super) fn introduce(&mut self, name: &str, ty: Option<&Type>) -> String {
        let (noun, is_letter) = (self.noun(ty), name.chars().count() == 1);
        let is_thing = matches!(ty, Some(Type::Member(_) | Type::Point));
        let own = match name {
            _ if ty == Some(&Type::Flag) => None,
            "to" if is_thing => Some("destination".into()),
            "from" | "here" if is_thing => Some("origin".into()),
            _ if is_noun(name) => Some(words(name)),
            _ if let Some(element) = ty.and_then(Type::element) => {
                Some(format!("given {}", plural(&self.noun(Some(element)))))
            }
            _ if name.ends_with("ed") => None,
            _ if is_letter || is_thing || matches!(ty, Some(Type::Length(_))) => Some(noun.clone()),
            _ => None,
        };
        let second = is_letter.then(|| format!("second {noun}"));
        let is_free = |it: &String| !self.scope.taken.contains(&format!("the {it}"));
        let Some(own) = own else {
            let quoted = format!("“{}”", words(name));
            self.scope.bind(name, &quoted);
            return quoted;
        };
        let chosen = [own].into_iter().chain(second).find(is_free);
        let chosen = chosen.unwrap_or_else(|| format!("{noun} “{}”", words(name)));
        self.scope.bind(name, format!("the {chosen}"));
        chosen
    }

    /// Calls a number by a letter, which reads as a figure would in `{n} hits`.
    pub(super) fn letter(&mut self, name: &str) {
        match ["N", "X", "Y", "Z"].into_iter().find(|it| !self.scope.taken.contains(*it)) {
            Some(letter) => self.scope.bind(name, letter),
            None => self.scope.bind(name, format!("“{}”", words(name))),
        }
    }

    /// Binds the inputs of a rule, and gives the words and the type of each.
    pub(super) fn receive(&mut self, params: &[ast::Param]) -> Vec<(String, Option<Type>)> {
        let receive = |param: &ast::Param| {
            let (name, ty) = (&param.name.text, self.declared_type(&param.ty));
            match (&param.label, &ty) {
                (Some(label), Some(Type::Flag)) if is_clause(label) => self.scope.bind(name, label),
                (Some(label), Some(Type::Flag)) => self.scope.bind(name, format!("“{label}”")),
                (Some(label), _) if !label.contains('?') => self.scope.bind(name, definite(label)),
                _ => drop(self.introduce(name, ty.as_ref())),
            }
            (self.scope.get(name).cloned().unwrap_or_default(), ty)
        };
        params.iter().map(receive).collect()
    }

    /// A member's label, or else its name. The type tells apart members that share a name.
    pub(super) fn member(&self, name: &str, ty: Option<&Type>) -> String {
        let members = self.cx.names.members(name);
        let wanted = ty.map(|ty| ty.required().element().unwrap_or(ty.required()));
        let found = members.iter().find(|it| Some(&it.ty) == wanted);
        let found = found.or(members.first().filter(|_| members.len() == 1));
        let label = found.and_then(|member| match member.ty {
            Type::Member(domain) => self.cx.program.domains[domain].members
                [member.position as usize]
                .about
                .label
                .clone(),
            Type::Record(record) => {
                self.cx.program.records[record].cases[member.position as usize].about.label.clone()
            }
            _ => None,
        });
        label.unwrap_or_else(|| spaced(name))
    }

    /// The variable behind `owner.name`, if it is a plain column.
    pub(super) fn column(&self, owner: &Expr, name: &str) -> Option<&Var> {
        let Type::Member(domain) = self.ty(owner)? else { return None };
        let &(_, Column::Var(var)) = self.cx.names.column(domain, name)? else { return None };
        Some(&self.cx.program.vars[var])
    }

    /// The value that an option has on this sheet.
    pub(super) fn setting(&mut self, option: &ast::Param) -> String {
        if self.printing.names_options {
            let name = option.label.clone().unwrap_or_else(|| words(&option.name.text));
            return format!("“{name}”");
        }
        let ty = self.declared_type(&option.ty);
        let is_option = |it: &Symbol| matches!(it, Symbol::Var(var) if self.cx.program.vars[*var].role == VarRole::Option);
        let set = self.printing.settings.iter().find(|(text, _)| {
            let name = ast::Name { text: (*text).clone(), ..option.name };
            self.cx.declared_as(&name, &[], is_option) == option.name
        });
        match (set, &option.default) {
            (Some((_, text)), _) => {
                let values = ty.as_ref().map(|ty| self.cx.member_names(ty)).unwrap_or_default();
                let values = values.iter().map(String::as_str).chain(["yes", "no", "none"]);
                self.member(spellings(text, values).first().unwrap_or(&text.as_str()), ty.as_ref())
            }
            (None, Some(default)) => self.within(Scope::default(), |it| it.value(default)),
            (None, None) => match self.cx.names.symbol(&option.name.text) {
                Some(&Symbol::Var(var)) if self.cx.program.vars[var].role == VarRole::Option => {
                    self.default_start(&self.cx.program.vars[var].ty).into()
                }
                _ => String::new(),
            },
        }
    }

    /// What a cell holds if it is given no start.
    pub(super) fn default_start(&self, ty: &Type) -> &'static str {
        match ty {
            Type::Flag => "no",
            Type::Number { .. } | Type::Length(_) => "0",
            _ => "none",
        }
    }

    /// Whether a test passes, if the options decide it.
    pub(super) fn settled(&mut self, test: &Expr) -> Option<bool> {
        if let ExprKind::Not(inner) = &test.kind {
            return self.settled(inner).map(|it| !it);
        }
        let DeclKind::Option(option) = &self.decl(test)?.kind else { return None };
        match self.setting(option).as_str() {
            "yes" => Some(true),
            "no" => Some(false),
            _ => None,
        }
    }

    pub(super) fn source(&self, span: Span) -> &str {
        self.cx.program.sources.text(span)
    }
}

/// What a named thing is called in a heading or a sentence.
pub(super) fn called(name: &ast::Labelled) -> String {
    name.label.clone().unwrap_or_else(|| words(&name.name.text))
}
