//! What a ruleset says once: its format, title, sides and field.

use playsheet_ir::{DomainId, DomainRole, Range, Type};
use playsheet_source::{Code, Diagnostic, FileId, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::load::Ruleset;

/// The only format so far. A file that names none is in this one.
const FORMAT: u32 = 1;
const MAX_SIDES: u64 = 32;

impl Checker<'_> {
    pub(super) fn declare_header(&mut self, ruleset: &Ruleset) {
        let path = &self.program.sources.file(ruleset.root).name;
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let stem = file.strip_suffix(".rules").unwrap_or(file);
        let start = Span { file: ruleset.root, start: 0, end: 0 };
        self.program.about = made_up(stem, &ruleset.doc, start);
        let about = made_up("Side", "Those who make the decisions.", start);
        self.program.sides = self.add_domain(about, DomainRole::Sides, Vec::new(), false);

        let mut seen = FxHashMap::default();
        for decl in &ruleset.decls {
            if self.is_first_of_its_kind(decl, &mut seen) {
                let _ = self.header_line(decl, ruleset);
            }
        }
    }

    fn is_first_of_its_kind(
        &mut self,
        decl: &Decl,
        seen: &mut FxHashMap<(&'static str, Option<FileId>), Span>,
    ) -> bool {
        let (word, per_file) = match decl.kind {
            DeclKind::Format(_) => ("format", true),
            DeclKind::Game(_) => ("game", true),
            DeclKind::Sides(_) => ("sides", false),
            DeclKind::Field { .. } => ("field", false),
            DeclKind::Score { .. } => ("score", false),
            DeclKind::Setup(_) => ("setup", true),
            DeclKind::Sequence { .. } => ("sequence", false),
            _ => return true,
        };
        let span = Span { end: decl.span.start + word.len() as u32, ..decl.span };
        let first = *seen.entry((word, per_file.then_some(span.file))).or_insert(span);
        if first != span {
            let help = if first.file == span.file {
                "merge the two into one".to_owned()
            } else {
                format!("to override the first, write `replace {word}`")
            };
            let message = format!("`{word}` is declared twice");
            let diagnostic = Diagnostic::error(Code::DoubledName, span, message);
            self.report(diagnostic.label("and again here").also(first, "first here").help(help));
            if let DeclKind::Sides(sides) = &decl.kind {
                self.names.doubtful.extend(sides.iter().map(|side| side.name.text.clone()));
            }
        }
        first == span
    }

    fn header_line(&mut self, decl: &Decl, ruleset: &Ruleset) -> Lowered<()> {
        match &decl.kind {
            DeclKind::Format(format) if *format != FORMAT => {
                let message = format!("this Playsheet reads format {FORMAT}, not format {format}");
                let help = format!("get a newer Playsheet, or write `format {FORMAT}`");
                return Err(self.error(Code::UnknownFormat, decl.span, message, help));
            }
            // The main file's title wins over that of a file which it uses.
            DeclKind::Game(title)
                if self.program.about.span.end == 0 || decl.span.file == ruleset.root =>
            {
                self.program.about.name.clone_from(title);
                self.program.about.span = decl.span;
            }
            DeclKind::Sides(sides) => {
                let members = self.members_of(sides.iter().map(|side| (side, "", side.name.span)));
                self.add_members(self.program.sides, members, false);
                self.within_limit(sides.len() as u64, MAX_SIDES, "sides", decl.span)?;
            }
            DeclKind::Field { width, depth } => {
                let (width, depth) = (self.field_edge(width), self.field_edge(depth));
                self.names.doubtful.extend((width.and(depth).is_err()).then(|| "field".into()));
                self.program.field = Some((width?, depth?));
            }
            _ => {}
        }
        Ok(())
    }

    fn field_edge(&mut self, edge: &ast::Expr) -> Lowered<i64> {
        let ty = Type::Length(Range::new(1, Range::LENGTH.max));
        let mut body = Body::fixed(self, "the size of the field", edge.span);
        body.constant_scalar(edge, &ty, "a side of the field")
    }

    /// The sides, which something at `span` needs.
    pub(crate) fn sides(&mut self, span: Span) -> Lowered<DomainId> {
        if self.program.domains[self.program.sides].members.is_empty() {
            return Err(self.undeclared("sides", "sides North, South", span));
        }
        Ok(self.program.sides)
    }

    /// Reports, once, that something at `span` needs a declaration such as `example`.
    pub(crate) fn undeclared(&mut self, word: &str, example: &str, span: Span) -> Reported {
        if self.names.excuses(word) {
            return Reported;
        }
        self.names.doubtful.insert(word.to_owned());
        let message = format!("this needs `{word}` to be declared");
        self.error(
            Code::MissingDeclaration,
            span,
            message,
            format!("add a line such as `{example}`"),
        )
    }
}
