//! Internal to Playsheet: checks names and types, and lowers the tree to the IR.
//!
//! Checking and lowering are one walk, split by construct. A mistake is reported where it is found
//! and then travels as [`Reported`](checker::Reported), so whatever depends on it stays silent.

mod assemble;
mod body;
mod cards;
mod chance;
mod checker;
mod declare;
mod describe;
mod drawing;
mod events;
mod example;
mod expr;
mod fixes;
mod index;
mod knowledge;
mod landmarks;
mod leaks;
mod load;
mod maps;
mod modifiers;
mod names;
mod patterns;
mod piles;
mod priorities;
mod question;
mod routine;
mod secrets;
mod sheet;
mod spelling;
mod stmt;
mod tables;
mod time;
mod together;
mod totals;
mod types;
mod uses;
mod work;

use playsheet_ir::Program;
use playsheet_source::{Diagnostic, FileId, Sources};

use checker::Checker;
pub use index::{Definition, Index, Operand, Role};
pub use load::{Loader, NoFiles};
pub use question::{Case, Question};

/// What checking a ruleset gives.
#[derive(Debug)]
pub struct Checked {
    /// The program, unless there are errors.
    pub program: Option<Program>,
    /// Every error and warning, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The question, if one was put, once for each combination of the values that vary.
    pub cases: Vec<Case>,
    /// The names and their uses, if it was checked for an editor. Errors only leave gaps in it.
    pub index: Option<Index>,
}

/// What a program is wanted for.
#[derive(Clone, Copy)]
pub enum Purpose<'q> {
    /// Playing it, or building its engine.
    Play,
    /// Answering a question, which is checked too.
    Answer(&'q Question),
    /// Playing it many times, with the options that a question gives.
    Simulate(&'q Question),
    /// Playing it at a table. If it has no sequence, it gets one that draws from its decks. The
    /// program gets a `sheet` that holds whatever the options are.
    Table,
    /// The lint, which needs its landmarks.
    Lint,
    /// Printing, with these options set by name. The program gets its `sheet`.
    Print(&'q [(String, String)]),
    /// An editor, which needs the [`Index`].
    Edit,
}

/// Checks the ruleset in the file `root`, and the files that it uses.
pub fn check(sources: &mut Sources, root: FileId, loader: &mut dyn Loader) -> Checked {
    check_with(sources, root, loader, Purpose::Play)
}

/// As [`check`], for any purpose.
pub fn check_with(
    sources: &mut Sources,
    root: FileId,
    loader: &mut dyn Loader,
    purpose: Purpose<'_>,
) -> Checked {
    let mut checked = lower(sources, root, loader, purpose);
    // A sheet is worded from the tree, so it is made from a text in which each name has one spelling.
    if let (Purpose::Print(_) | Purpose::Table, Some(_)) = (purpose, &checked.program)
        && let Some(mut respelt) = checked.index.take().and_then(|index| index.respelt(sources))
    {
        checked.program = lower(&mut respelt, root, loader, purpose).program.or(checked.program);
    }
    checked
}

fn lower(
    sources: &mut Sources,
    root: FileId,
    loader: &mut dyn Loader,
    purpose: Purpose<'_>,
) -> Checked {
    let (mut ruleset, diagnostics) = load::load(sources, root, loader);
    let only_draws =
        matches!(purpose, Purpose::Table) && drawing::add_sequence(sources, &mut ruleset);
    let question = match purpose {
        Purpose::Answer(it) | Purpose::Simulate(it) => Some(it.add_to(sources)),
        _ => None,
    };
    let mut checker = Checker::new(sources.clone(), diagnostics);
    checker.landmarks = matches!(purpose, Purpose::Lint).then(Default::default);
    checker.printing = match purpose {
        Purpose::Print(settings) => Some(sheet::Printing::new(settings)),
        Purpose::Table => Some(sheet::Printing::for_any_options()),
        _ => None,
    };
    let needs_index = matches!(purpose, Purpose::Edit) || checker.printing.is_some();
    checker.notes = needs_index.then(Default::default);
    checker.knowledge.viewers = match purpose {
        Purpose::Play | Purpose::Simulate(_) => knowledge::Viewers::Sides,
        Purpose::Table => knowledge::Viewers::Table,
        _ => knowledge::Viewers::Nobody,
    };
    checker.program.only_draws = only_draws;
    checker.declare(&ruleset);
    checker.lower_routines();
    let timeline = checker.lower_timeline(&ruleset.decls);
    checker.lower_examples(&ruleset.decls);
    let cases = question.and_then(|it| checker.lower_question(&it).ok()).unwrap_or_default();
    checker.check_orders();
    let index = checker.index(&ruleset);
    if !checker.has_errors() {
        checker.assemble(timeline);
        checker.limit_work();
        checker.keep_secrets();
        checker.follow_knowledge();
        checker.announce_changes();
        checker.mark_card_uses();
        checker.list_declarations(&ruleset.decls);
        checker.write_sheet(&ruleset);
    }
    Checked { index, ..checker.finish(cases) }
}
