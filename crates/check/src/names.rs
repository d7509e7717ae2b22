//! The names that a whole ruleset shares.
//!
//! Declarations share one namespace. Members do not: `Light` may be in several kinds, and the type
//! that is expected tells them apart.

use playsheet_ir::{Die, DomainId, Expr, RecordId, Type, VarId};
use playsheet_source::{Code, Diagnostic, Span, folded, list, meant, nearest, spellings};
use playsheet_syntax::ast::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::{Checker, Lowered, Reported};
use crate::index::Index;
use crate::routine::RoutineId;
use crate::spelling::settled;

/// What a declared name stands for.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Domain(DomainId),
    Record(RecordId),
    Var(VarId),
    Routine(RoutineId),
    Constant(Expr),
    Die(Die),
    /// Its declaration has a mistake, or has not been reached yet.
    Broken,
}

/// A member of a domain or a case of a record: its type, and its position there.
#[derive(Clone, Debug)]
pub(crate) struct MemberRef {
    pub ty: Type,
    pub position: u32,
    /// Whether it gives way to any other member of its name, unless its type is expected.
    pub minor: bool,
}

/// What `thing.name` stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Var(VarId),
    /// Worked out when it is read, or a column of effects.
    Routine(RoutineId),
    /// Words that are only printed.
    Text,
    Broken,
}

#[derive(Default)]
pub(crate) struct Names {
    symbols: FxHashMap<String, (Symbol, Span)>,
    members: FxHashMap<String, Vec<MemberRef>>,
    /// For a name that several members share, where each but the first is among them.
    namesakes: FxHashMap<String, FxHashMap<Type, usize>>,
    columns: FxHashMap<DomainId, Vec<(Name, Column)>>,
    /// The names of symbols and members, by what they are without their capitals.
    spellings: FxHashMap<String, Vec<String>>,
    /// Words in declarations that did not parse. Any of them may have been declared there.
    pub doubtful: Doubtful,
    /// Whether so much is missing that an unknown name proves nothing.
    pub incomplete: bool,
    /// How many names have been read for suggestions. Each reads them all, so they are rationed.
    suggestions: usize,
}

/// Words in any letter case.
#[derive(Default)]
pub(crate) struct Doubtful(FxHashSet<String>);

impl Doubtful {
    pub(crate) fn insert(&mut self, word: String) {
        self.extend([word]);
    }

    pub(crate) fn extend(&mut self, words: impl IntoIterator<Item = String>) {
        self.0.extend(words.into_iter().map(|word| folded(&word)));
    }
}

impl Names {
    /// The symbols and members that differ from a name in letter case at most.
    pub(crate) fn alike(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.spellings.get(&folded(name)).into_iter().flatten().map(String::as_str)
    }

    /// Call it before a symbol or a member is added.
    fn add_spelling(&mut self, name: &str) {
        if !self.symbols.contains_key(name) && !self.members.contains_key(name) {
            self.spellings.entry(folded(name)).or_default().push(name.to_owned());
        }
    }

    /// Whether the writer declared a symbol of this name, and not the language.
    pub(crate) fn is_written(&self, name: &str) -> bool {
        self.declared_at(name).is_some_and(|span| span != Span::default())
    }

    pub(crate) fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.get(name).map(|(symbol, _)| symbol)
    }

    /// The type that the language supplies under a name, such as `Step`, if a member has it too.
    pub(crate) fn shadowed_type(&self, name: &str) -> Option<Type> {
        let &Symbol::Domain(domain) = self.symbol(name)? else { return None };
        (!self.is_written(name) && !self.members(name).is_empty()).then_some(Type::Member(domain))
    }

    pub(crate) fn declared_at(&self, name: &str) -> Option<Span> {
        self.symbols.get(name).map(|&(_, span)| span)
    }

    /// Gives a name its meaning, if this is the declaration that claimed it.
    pub(crate) fn define(&mut self, name: &Name, symbol: Symbol) {
        if let Some(entry) = self.symbols.get_mut(&name.text).filter(|it| it.1 == name.span) {
            entry.0 = symbol;
        }
    }

    /// Adds a name that the writer's own declarations win over.
    pub(crate) fn supply(&mut self, name: impl Into<String>, symbol: Symbol) {
        let name = name.into();
        self.add_spelling(&name);
        self.symbols.entry(name).or_insert((symbol, Span::default()));
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, &Symbol)> {
        self.symbols.iter().map(|(name, (symbol, _))| (name.as_str(), symbol))
    }

    pub(crate) fn add_member(&mut self, name: &str, member: MemberRef) {
        self.add_spelling(name);
        let members = self.members.entry(name.to_owned()).or_default();
        if !members.is_empty() {
            self.namesakes
                .entry(name.to_owned())
                .or_default()
                .entry(member.ty.clone())
                .or_insert(members.len());
        }
        members.push(member);
    }

    pub(crate) fn members(&self, name: &str) -> &[MemberRef] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    /// The member of one domain or record that has a name.
    pub(crate) fn member_in(&self, name: &str, ty: &Type) -> Option<&MemberRef> {
        let members = self.members(name);
        let later = || members.get(*self.namesakes.get(name)?.get(ty)?);
        members.first().filter(|member| member.ty == *ty).or_else(later)
    }

    /// The position of that member.
    pub(crate) fn member_of(&self, name: &str, ty: &Type) -> Option<u32> {
        self.member_in(name, ty).map(|member| member.position)
    }

    pub(crate) fn member_names(&self) -> impl Iterator<Item = &str> {
        self.members.keys().map(String::as_str)
    }

    pub(crate) fn columns(&self, domain: DomainId) -> &[(Name, Column)] {
        self.columns.get(&domain).map_or(&[], Vec::as_slice)
    }

    /// The column that a name means, and its name as it is declared.
    pub(crate) fn column(&self, domain: DomainId, name: &str) -> Option<&(Name, Column)> {
        let columns = self.columns(domain);
        meant(name, columns.iter().map(|(it, _)| it.text.as_str())).map(|at| &columns[at])
    }

    /// Where the name of each column is declared.
    pub(crate) fn column_spans(&self, wanted: fn(&Column) -> bool) -> FxHashSet<Span> {
        self.columns
            .values()
            .flatten()
            .filter(|(_, it)| wanted(it))
            .map(|(name, _)| name.span)
            .collect()
    }

    pub(crate) fn add_column(&mut self, domain: DomainId, name: Name, column: Column) {
        let columns = self.columns.entry(domain).or_default();
        columns.retain(|(known, _)| *known != name);
        columns.push((name, column));
    }

    /// Whether a name's absence could be the fault of a mistake already reported.
    pub(crate) fn excuses(&self, name: &str) -> bool {
        self.incomplete || name.split(' ').any(|word| self.doubtful.0.contains(&folded(word)))
    }
}

impl Checker<'_> {
    /// Reserves a name for a declaration. It means nothing until it is defined.
    pub(crate) fn claim(&mut self, name: &Name) {
        if let Some((_, first)) = self.names.symbols.get_mut(&name.text) {
            // Neither declaration defines it, since its uses may mean either.
            let first = std::mem::replace(first, Span { end: first.start, ..*first });
            self.doubled(name, Span { end: first.start + name.text.len() as u32, ..first });
        } else {
            self.names.add_spelling(&name.text);
            self.names.symbols.insert(name.text.clone(), (Symbol::Broken, name.span));
        }
    }

    pub(crate) fn doubled(&mut self, name: &Name, first: Span) -> Reported {
        let help = if first.file == name.span.file {
            format!("remove one, or give it another name, such as `{}2`", name.text)
        } else {
            "to override the first, write `replace` before the second; or else rename one".into()
        };
        let message = format!("`{}` is declared twice", name.text);
        let diagnostic = Diagnostic::error(Code::DoubledName, name.span, message);
        self.report(diagnostic.label("and again here").also(first, "first here").help(help))
    }

    /// Reports each name that repeats an earlier one.
    pub(crate) fn distinct<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n Name>,
    ) -> Lowered<()> {
        let mut seen = FxHashMap::default();
        let mut result = Ok(());
        for name in names {
            if let Some(&first) = seen.get(&name.text) {
                result = Err(self.doubled(name, first));
            }
            seen.entry(&name.text).or_insert(name.span);
        }
        result
    }

    /// Reports that there is no `what` of this name, with the nearest of some candidates as help.
    pub(crate) fn unknown(
        &mut self,
        what: &str,
        name: &Name,
        candidates: impl FnOnce(&Self) -> Vec<String>,
        otherwise: impl Into<String>,
    ) -> Reported {
        if self.names.excuses(&name.text) && name.text != Index::CURSOR {
            return Reported;
        }
        let message = format!("there is no {what} called `{}`", name.text);
        let mistake = Diagnostic::error(Code::UnknownName, name.span, message).help(otherwise);
        self.not_among(name, candidates, mistake)
    }

    /// Reports a name that means none of some candidates, or could mean several.
    pub(crate) fn not_among(
        &mut self,
        name: &Name,
        candidates: impl FnOnce(&Self) -> Vec<String>,
        mistake: Diagnostic,
    ) -> Reported {
        const MOST_READ: usize = 400_000;
        const LEAST_READ: usize = 1_000;
        let rationed = self.names.suggestions > MOST_READ && name.text != Index::CURSOR;
        let candidates = if rationed { Vec::new() } else { candidates(self) };
        self.names.suggestions += LEAST_READ + candidates.len();
        if name.text == Index::CURSOR {
            self.note_candidates(&name.text, || candidates.clone());
        }
        let names = candidates.iter().map(String::as_str);
        if let Err(ambiguous) =
            settled(&spellings(&name.text, names.clone()), &name.text, name.span)
        {
            return self.report(ambiguous);
        }
        self.report(match nearest(&name.text, names) {
            Some(near) => {
                let mistake = mistake.help(format!("did you mean `{near}`?"));
                mistake.fix(format!("Write `{near}`"), self.bare(name.span), near)
            }
            None => mistake,
        })
    }

    /// The column that is named here.
    pub(crate) fn column_named(&self, domain: DomainId, name: &Name) -> Option<Column> {
        let (declared, column) = self.names.column(domain, &name.text)?;
        self.note_reference(name, declared.span);
        Some(*column)
    }

    /// The declared names whose meaning passes a test.
    pub(crate) fn declared(&self, test: impl Fn(&Symbol) -> bool) -> Vec<String> {
        self.names.symbols().filter(|(_, it)| test(it)).map(|(name, _)| name.to_owned()).collect()
    }

    /// The names of a domain's members, or of a record's cases.
    pub(crate) fn member_names(&self, ty: &Type) -> Vec<String> {
        self.each_member_name(ty).map(str::to_owned).collect()
    }

    fn each_member_name(&self, ty: &Type) -> impl DoubleEndedIterator<Item = &str> + use<'_> {
        let (members, cases) = match ty {
            Type::Member(domain) => (&self.program.domains[*domain].members[..], &[][..]),
            Type::Record(record) => (&[][..], &self.program.records[*record].cases[..]),
            _ => (&[][..], &[][..]),
        };
        members.iter().map(|it| &*it.about.name).chain(cases.iter().map(|it| &*it.about.name))
    }

    /// The position of the member that must be meant here.
    pub(crate) fn member(&mut self, name: &Name, ty: &Type) -> Lowered<u32> {
        self.note_member(ty, name.span);
        let position = self.member_meant(&name.text, ty);
        position.inspect(|&it| self.note_position(ty, it, name.span)).ok_or_else(|| {
            let what = self.type_name(ty);
            let ends = self.each_member_name(ty).next().zip(self.each_member_name(ty).next_back());
            if let Some((first, last)) = ends.filter(|_| self.grid_size(ty).is_some()) {
                // A space with a like name is no likelier to be the one that was meant.
                let help = format!("the map runs from `{first}` to `{last}`");
                return self.unknown(&what, name, |_| Vec::new(), help);
            }
            let help = match ends {
                None => "declare it first".to_owned(),
                _ => format!("write one of {}", list(self.each_member_name(ty), "or")),
            };
            self.unknown(&what, name, |cx| cx.member_names(ty), help)
        })
    }
}
