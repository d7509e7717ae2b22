//! Routines: whatever can be called by name.
//!
//! One is lowered when it is first needed, because its callers need the type of its result. That
//! also finds recursion: a routine that is needed while it is being lowered.

mod parameters;
mod rules;

use std::rc::Rc;

use playsheet_ir::{About, DomainId, Expr, FunctionId, Type};
use playsheet_source::{Code, Diagnostic, Span, list};
use playsheet_syntax::ast;
use rustc_hash::FxHashMap;

pub(crate) use parameters::Parameter;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, unlabelled};

/// How deep routines may call one another.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoutineId(usize);

/// The text that a routine is lowered from.
#[derive(Clone, Copy)]
pub(crate) enum Definition<'a> {
    Rule(&'a ast::Decl, &'a ast::Rule),
    Action(&'a ast::Decl, &'a ast::Action),
    Modifiers(&'a ast::Decl, &'a ast::Modifiers),
    Priorities(&'a ast::Decl, &'a ast::Priorities),
    Table(&'a ast::Decl, &'a ast::Table),
    /// Carries out a card of a deck, by whichever of its tables holds.
    Cards(DomainId),
    /// A column that is worked out, by its position among those.
    Column(usize),
}

/// A routine as its callers see it.
#[derive(Clone)]
pub(crate) struct Callable {
    pub function: FunctionId,
    pub params: Vec<Parameter>,
    pub result: Lowered<Option<Type>>,
    /// Whether it only reads, and so can stand in an expression.
    pub pure: bool,
    /// Logs the action's sentence, given the action's arguments.
    pub announce: Option<FunctionId>,
    /// Its value, if that is a constant.
    pub constant: Option<Expr>,
    /// How many calls deep it goes.
    depth: usize,
}

enum Progress {
    Waiting,
    Lowering,
    Done(Lowered<Rc<Callable>>),
}

struct Routine<'a> {
    name: ast::Name,
    definition: Definition<'a>,
    progress: Progress,
}

/// A routine that is being lowered.
struct Caller {
    routine: RoutineId,
    called_at: Span,
    depth: usize,
}

#[derive(Default)]
pub(crate) struct Routines<'a> {
    all: Vec<Routine<'a>>,
    callers: Vec<Caller>,
    /// The rules that have been tried as values before play, and how many are being tried now.
    named_values: FxHashMap<usize, Option<Expr>>,
    naming: usize,
}

impl<'a> Routines<'a> {
    pub(crate) fn add(&mut self, name: ast::Name, definition: Definition<'a>) -> RoutineId {
        self.all.push(Routine { name, definition, progress: Progress::Waiting });
        RoutineId(self.all.len() - 1)
    }

    /// Those that have been lowered without losing their inputs.
    pub(crate) fn lowered(&self) -> impl Iterator<Item = (&ast::Name, Definition<'a>, &Callable)> {
        self.all.iter().filter_map(|routine| match &routine.progress {
            Progress::Done(Ok(callable)) => Some((&routine.name, routine.definition, &**callable)),
            _ => None,
        })
    }

    pub(crate) fn definition(&self, id: RoutineId) -> Definition<'a> {
        self.all[id.0].definition
    }
}

impl Callable {
    pub(crate) fn new(
        function: FunctionId,
        params: Vec<Parameter>,
        result: Lowered<Option<Type>>,
        pure: bool,
    ) -> Self {
        Callable { function, params, result, pure, announce: None, constant: None, depth: 0 }
    }
}

impl<'a> Checker<'a> {
    /// Lowers every routine, used or not.
    pub(crate) fn lower_routines(&mut self) {
        for index in 0..self.routines.all.len() {
            let _ = self.callable(RoutineId(index), self.routines.all[index].name.span);
        }
    }

    /// A routine that is called at `span`.
    pub(crate) fn callable(&mut self, id: RoutineId, span: Span) -> Lowered<Rc<Callable>> {
        self.note_use(self.routines.all[id.0].name.span, span);
        let callable = match &self.routines.all[id.0].progress {
            Progress::Done(callable) => callable.clone()?,
            Progress::Lowering => return Err(self.recursion(id, span)),
            Progress::Waiting if self.routines.callers.len() >= MAX_DEPTH => {
                return Err(self.too_deep(span));
            }
            Progress::Waiting => self.lower_routine(id, span)?,
        };
        if let Some(caller) = self.routines.callers.last_mut() {
            caller.depth = caller.depth.max(callable.depth + 1);
            if caller.depth >= MAX_DEPTH {
                caller.depth = 0;
                return Err(self.too_deep(span));
            }
        }
        Ok(callable)
    }

    fn lower_routine(&mut self, id: RoutineId, called_at: Span) -> Lowered<Rc<Callable>> {
        self.routines.all[id.0].progress = Progress::Lowering;
        self.routines.callers.push(Caller { routine: id, called_at, depth: 0 });
        let callable = match self.routines.all[id.0].definition {
            Definition::Rule(decl, rule) => self.lower_rule(decl, rule),
            Definition::Action(decl, action) => self.lower_action(decl, action),
            Definition::Modifiers(decl, chart) => self.lower_modifiers(decl, chart),
            Definition::Priorities(decl, list) => self.lower_priorities(decl, list),
            Definition::Table(decl, table) => self.lower_table(decl, table),
            Definition::Cards(deck) => self.lower_cards(deck),
            Definition::Column(index) => self.lower_column(index),
        };
        let depth = self.routines.callers.pop().map_or(0, |caller| caller.depth);
        let callable = callable.map(|callable| Rc::new(Callable { depth, ..callable }));
        self.routines.all[id.0].progress = Progress::Done(callable.clone());
        callable
    }

    /// The constant that a rule such as `rule pace = 6cm` stands for, if it is such a rule.
    pub(crate) fn named_value(&mut self, id: RoutineId) -> Option<Expr> {
        let Definition::Rule(_, rule) = self.routines.all[id.0].definition else { return None };
        let ([], [ast::Stmt { kind: ast::StmtKind::Expr(written), .. }]) =
            (rule.signature.params.as_slice(), rule.body.stmts.as_slice())
        else {
            return None;
        };
        if let Some(known) = self.routines.named_values.get(&id.0) {
            return known.clone();
        }
        if self.routines.naming >= MAX_DEPTH {
            return None;
        }
        self.routines.named_values.insert(id.0, None);
        self.routines.naming += 1;
        // Its own mistakes are reported when it is lowered as a rule.
        let before = self.checkpoint();
        let hint = rule.signature.result.as_ref().and_then(|ty| self.resolve_type(ty).ok());
        let mut body = Body::fixed(self, "a rule", written.span);
        let mut value = body.constant(written, hint.as_ref().map(|it| &it.ty));
        if let Some(declared) = &hint {
            value = value.and_then(|value| body.convert(value, declared, written.span, "this"));
        }
        self.retract(before);
        self.routines.naming -= 1;
        self.routines.named_values.insert(id.0, value.clone().ok());
        value.ok()
    }

    fn too_deep(&mut self, span: Span) -> Reported {
        let message = format!("rules and actions use one another more than {MAX_DEPTH} deep");
        self.error(Code::Limit, span, message, "merge some of the rules in the chain")
    }

    fn recursion(&mut self, id: RoutineId, span: Span) -> Reported {
        let name = |routine: RoutineId| &self.routines.all[routine.0].name.text;
        let cycle = self.routines.callers.iter().skip_while(|caller| caller.routine != id).skip(1);
        let through = list(cycle.clone().map(|it| format!("`{}`", name(it.routine))), "and");
        let through = if through.is_empty() { through } else { format!(", through {through}") };
        let message = format!("`{}` uses itself{through}", name(id));
        let diagnostic = Diagnostic::error(Code::Recursion, span, message)
            .label(format!("this leads back to `{}`", name(id)))
            .help("nothing may use itself; to do something again, write `repeat until … { … }`");
        let diagnostic = cycle.take(4).fold(diagnostic, |diagnostic, caller| {
            diagnostic.also(caller.called_at, format!("this leads to `{}`", name(caller.routine)))
        });
        self.report(diagnostic)
    }

    /// Describes a routine, with its sentence as the writer typed it for a label.
    pub(crate) fn about_routine(&self, decl: &ast::Decl, signature: &ast::Signature) -> About {
        let label = signature.sentence.as_ref().map(|sentence| self.wording(sentence));
        self.about(&ast::Labelled { label, ..unlabelled(&signature.name) }, &decl.doc, decl.span)
    }
}
