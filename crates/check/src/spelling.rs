//! Which name is meant by one that is written with other capitals.
//!
//! Each place gathers the names that could stand there, and [`spellings`] picks among them: the
//! exact one, or else all that differ from it only in case. The rest of the checker then works
//! with the name as it was declared, and looks it up exactly.

use playsheet_ir::Type;
use playsheet_source::{Code, Diagnostic, Span, ambiguity, same_letters, spellings};
use playsheet_syntax::ast::{self, ExprKind, Name};

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported};
use crate::expr::{BUILTIN_NAMES, builtin_functions};
use crate::names::Symbol;

/// The only one of some spellings; or else what was written, which will then not be found.
fn only<'n>(found: &[&'n str], written: &'n str) -> &'n str {
    if let [only] = found { only } else { written }
}

/// Whether a header cell is one that the language reads, such as `copies`. With other capitals
/// and a type, it is the writer's own column.
pub(crate) fn is_heading(cell: &ast::Column, word: &str) -> bool {
    let text = &cell.name.name.text;
    text == word || (cell.ty.is_none() && same_letters(text, word))
}

impl Checker<'_> {
    /// The name as it is declared, where only a built-in or what passes a test can stand.
    pub(crate) fn declared_as(
        &self,
        name: &Name,
        builtins: &[&str],
        test: impl Fn(&Symbol) -> bool,
    ) -> Name {
        let among = |test: &dyn Fn(&Symbol) -> bool| {
            let alike = self.names.alike(&name.text);
            let fitting = alike.filter(|it| self.names.symbol(it).is_some_and(test));
            spellings(&name.text, fitting.chain(builtins.iter().copied()))
        };
        let mut found = among(&test);
        if found.is_empty() {
            found = among(&|it| matches!(it, Symbol::Broken));
        }
        Name { text: only(&found, &name.text).to_owned(), span: name.span }
    }

    /// The position of the member of one domain or record that a name means.
    pub(crate) fn member_meant(&self, name: &str, ty: &Type) -> Option<u32> {
        self.names.member_of(name, ty).or_else(|| {
            let mut found = self.names.alike(name).filter_map(|it| self.names.member_of(it, ty));
            found.next().filter(|_| found.next().is_none())
        })
    }

    /// What a name could mean before parentheses.
    fn callees<'n>(&'n self, text: &str) -> Vec<&'n str> {
        let takes_inputs = |name: &&str| match self.names.symbol(name) {
            Some(Symbol::Routine(_) | Symbol::Broken) => true,
            Some(&Symbol::Domain(map)) if self.grid_size(&Type::Member(map)).is_some() => true,
            _ => self.names.members(name).iter().any(|it| matches!(it.ty, Type::Record(_))),
        };
        spellings(text, self.names.alike(text).filter(takes_inputs).chain(builtin_functions()))
    }

    /// A name before parentheses, as it is declared.
    pub(crate) fn callee_spelling<'n>(&'n self, text: &'n str) -> &'n str {
        only(&self.callees(text), text)
    }

    /// As [`Self::callee_spelling`], but it is a mistake if several could be meant.
    pub(crate) fn callee(&mut self, text: &str, span: Span) -> Lowered<Name> {
        settled(&self.callees(text), text, span).map_err(|mistake| self.report(mistake))
    }
}

/// The name that some spellings leave, unless they are several.
pub(crate) fn settled(found: &[&str], written: &str, span: Span) -> Result<Name, Diagnostic> {
    if found.len() < 2 {
        return Ok(Name { text: only(found, written).to_owned(), span });
    }
    let (message, help) = ambiguity(written, found);
    let diagnostic = Diagnostic::error(Code::AmbiguousName, span, message).help(help);
    Err(found.iter().fold(diagnostic, |diagnostic, name| diagnostic.write(*name)))
}

impl Body<'_, '_> {
    /// What a name could mean as a value. As with exact names, a member of the type that is wanted
    /// wins over other members, and what the language supplies gives way to what is declared.
    pub(crate) fn values_spelt<'n>(&'n self, text: &'n str, wanted: Option<&Type>) -> Vec<&'n str> {
        let names = &self.cx.names;
        let alike = self.locals_alike(text).chain(names.alike(text)).chain(BUILTIN_NAMES);
        let mut found = spellings(text, alike.chain(self.is_lone_die(text).then_some(text)));
        let is_own = |name: &&str| {
            self.lookup(name).is_some() || names.is_written(name) || BUILTIN_NAMES.contains(name)
        };
        let is_wanted = |name: &&str| wanted.is_some_and(|ty| names.member_of(name, ty).is_some());
        let is_major = |name: &&str| names.members(name).iter().any(|it| !it.minor);
        if found.iter().any(is_wanted) {
            found.retain(|name| is_wanted(name) || is_own(name));
        } else if found.iter().any(|name| is_own(name) || is_major(name)) {
            found.retain(|name| is_own(name) || is_major(name));
        }
        found
    }

    /// The name of a value, as it is declared.
    pub(crate) fn spelling<'n>(&'n self, text: &'n str) -> &'n str {
        only(&self.values_spelt(text, None), text)
    }

    /// As [`Self::spelling`], but it is a mistake if several could be meant.
    pub(crate) fn value_name(&mut self, name: &Name, wanted: Option<&Type>) -> Lowered<Name> {
        let found = self.values_spelt(&name.text, wanted);
        let span = if found.len() > 1 { self.cx.bare(name.span) } else { name.span };
        settled(&found, &name.text, span).map_err(|mistake| self.cx.report(mistake))
    }

    /// Refuses `unit` for all of `Unit`, in a place that would as gladly take one of them.
    pub(crate) fn not_one_for_all(&mut self, written: &ast::Expr) -> Lowered<()> {
        let ExprKind::Name(text) = &written.kind else { return Ok(()) };
        let all = self.spelling(text).to_owned();
        let is_all = matches!(self.symbol_of(written), Some(Symbol::Domain(_)))
            && self.cx.names.members(&all).is_empty();
        if !is_all || *text == all || !text.starts_with(char::is_lowercase) {
            return Ok(());
        }
        if self.cx.names.excuses(text) {
            return Err(Reported);
        }
        let message = format!("`{text}` could be all of `{all}`, or one that has not been named");
        let help = format!("write `{all}`; or name one first, as in `for {text} in {all} {{ … }}`");
        Err(self.cx.error(Code::AmbiguousName, written.span, message, help))
    }
}
