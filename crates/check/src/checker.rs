//! What the checker knows while it works, and how it reports.

use std::cell::RefCell;
use std::collections::BTreeMap;

use playsheet_ir::{
    About, Assumption, ChoiceId, DomainId, EventId, Fault, FaultId, FaultKind, FunctionId,
    Landmark, LandmarkId, Program, RecordId, VarId,
};
use playsheet_source::{Code, Diagnostic, FileId, Sources, Span};
use playsheet_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cards::Deck;
use crate::declare::Computed;
use crate::index::Notes;
use crate::knowledge::Knowledge;
use crate::maps::Edges;
use crate::names::Names;
use crate::piles::Pile;
use crate::question::StandIn;
use crate::routine::Routines;
use crate::secrets::Secret;
use crate::sheet::Printing;
use crate::tables::Tables;
use crate::time::Clock;
use crate::totals::Totals;
use crate::{Case, Checked};

/// Proof that a mistake has been reported, here or in something that this depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reported;

pub(crate) type Lowered<T> = Result<T, Reported>;

/// Like collecting into a `Result`, but goes on past a mistake so that every one is reported.
pub(crate) fn all<T>(items: impl IntoIterator<Item = Lowered<T>>) -> Lowered<Vec<T>> {
    items.into_iter().collect::<Vec<_>>().into_iter().collect()
}

/// Names something that the compiler makes at most once: what it is, and the id that it is for.
pub(crate) type Made = (&'static str, usize);

#[derive(Default)]
pub(crate) struct Checker<'a> {
    pub program: Program,
    pub names: Names,
    pub routines: Routines<'a>,
    pub decks: FxHashMap<DomainId, Deck<'a>>,
    /// The edges of each map that has columns for them.
    pub edges: FxHashMap<DomainId, Edges>,
    pub piles: BTreeMap<VarId, Pile>,
    /// The piles of each deck, as far as they have been declared.
    pub piles_by_deck: FxHashMap<DomainId, Vec<VarId>>,
    pub secrets: BTreeMap<VarId, Secret>,
    /// Each `seen by` that has yet to be looked at.
    pub seen_by: Vec<(VarId, &'a ast::SeenBy)>,
    pub computed: Vec<Computed<'a>>,
    pub clock: Clock,
    pub tables: Tables,
    pub totals: Totals,
    /// The variables whose values stop at their bounds.
    pub capped: FxHashSet<VarId>,
    pub choices: FxHashMap<String, ChoiceId>,
    /// The offers that pick one member of a subset, which are made only if there is one. With each,
    /// whether the picks are all that their `ask` offers.
    pub subsets: FxHashMap<Span, bool>,
    pub knowledge: Knowledge,
    /// The type of an area, once one is needed.
    pub area: Option<RecordId>,
    pub helpers: FxHashMap<Made, FunctionId>,
    pub shared_events: FxHashMap<Made, EventId>,
    /// Whether a length has been seen, whose unit then stands for the ruleset.
    pub unit_known: bool,
    /// The text of the question, if one is put.
    pub question: Option<FileId>,
    /// What the names that vary stand for, in the case of a question that is being lowered.
    pub stand_ins: Vec<StandIn>,
    /// The landmarks so far, if the program is being marked.
    pub landmarks: Option<FxHashMap<Landmark, LandmarkId>>,
    /// What the sheet will need, if one is to be written.
    pub printing: Option<Printing>,
    /// The text of the example that is being lowered, which is no part of the game.
    pub example: Option<Span>,
    /// Where something is declared, and where it is used. Looking a name up adds to them.
    pub uses: RefCell<FxHashSet<(Span, Span)>>,
    /// What an editor is to be told, if one is asking.
    pub notes: Option<RefCell<Notes>>,
    faults: FxHashMap<(Span, String), FaultId>,
    diagnostics: Vec<Diagnostic>,
}

impl Checker<'_> {
    pub(crate) fn new(sources: Sources, diagnostics: Vec<Diagnostic>) -> Self {
        let program = Program { sources, ..Program::default() };
        Checker { program, diagnostics, ..Checker::default() }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic);
        Reported
    }

    /// Reports an error that points at one place.
    pub(crate) fn error(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Reported {
        self.report(Diagnostic::error(code, span, message).help(help))
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.has_room().is_err() || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// How much has been reported so far.
    pub(crate) fn checkpoint(&self) -> usize {
        self.diagnostics.len()
    }

    /// Takes back what was reported since a checkpoint, by a lowering that was only an attempt.
    pub(crate) fn retract(&mut self, checkpoint: usize) {
        self.diagnostics.truncate(checkpoint);
    }

    pub(crate) fn quote(&self, span: Span) -> String {
        self.program.sources.quote(span)
    }

    /// A name for something that is known by its line.
    pub(crate) fn at_line(&self, word: &str, span: Span) -> String {
        format!("{word}_at_line_{}", self.program.sources.line(span))
    }

    /// Something that can go wrong in play.
    pub(crate) fn fault(&mut self, span: Span, message: impl Into<String>) -> FaultId {
        self.fault_of(FaultKind::Other, span, message)
    }

    pub(crate) fn fault_of(
        &mut self,
        kind: FaultKind,
        span: Span,
        message: impl Into<String>,
    ) -> FaultId {
        let faults = &mut self.program.faults;
        let entry = self.faults.entry((span, message.into()));
        *entry.or_insert_with_key(|(_, text)| {
            faults.push(Fault { kind, message: text.clone(), span })
        })
    }

    /// Records what is `assumed`, in file order.
    pub(crate) fn assume(&mut self, assumptions: &[ast::Assumed]) {
        let record = |it: &ast::Assumed| Assumption { reason: it.reason.clone(), span: it.subject };
        self.program.assumptions = assumptions.iter().map(record).collect();
        self.program.assumptions.sort_by_key(|assumption| assumption.span);
    }

    /// Describes something that the writer named. `whole` is all of its declaration.
    pub(crate) fn about(&self, name: &ast::Labelled, doc: &str, whole: Span) -> About {
        let assumptions = &self.program.assumptions;
        let place = |span: Span| (span.file, span.start);
        let first = assumptions.partition_point(|it| place(it.span) < place(whole));
        let mut doc = doc.to_owned();
        for assumption in
            assumptions[first..].iter().take_while(|it| place(it.span) == place(whole))
        {
            let gap = if doc.is_empty() { "" } else { "\n\n" };
            doc = format!("{doc}{gap}Assumed: {}", assumption.reason);
        }
        About { name: name.name.text.clone(), label: name.label.clone(), doc, span: name.name.span }
    }

    pub(crate) fn finish(mut self, cases: Vec<Case>) -> Checked {
        let failed = self.has_errors();
        self.diagnostics.extend(self.totals.passed);
        // Some text is lowered twice, and so reports its mistakes twice.
        let mut seen = FxHashSet::default();
        self.diagnostics.retain(|it| seen.insert((it.span(), it.code, it.message.clone())));
        self.diagnostics.sort_by_key(Diagnostic::span);
        Checked {
            program: (!failed).then_some(self.program),
            diagnostics: self.diagnostics,
            cases,
            index: None,
        }
    }
}

/// Describes something that the compiler makes up.
pub(crate) fn made_up(name: impl Into<String>, doc: impl Into<String>, span: Span) -> About {
    About { name: name.into(), label: None, doc: doc.into(), span }
}

/// A name that has no label.
pub(crate) fn unlabelled(name: &ast::Name) -> ast::Labelled {
    ast::Labelled { name: name.clone(), label: None }
}
