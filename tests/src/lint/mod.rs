//! Trials of the lint on games whose dead cards are known. The tests hold their results to
//! targets, and `cargo xtask bench lint` prints them.

mod hosts;
pub mod plants;
pub mod random;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, panic, thread};

use playsheet::internal::with_deep_stack;
use playsheet_check::{NoFiles, Purpose, check_with};
use playsheet_interp::Machine;
use playsheet_lint::{Report, Settings, Verdict};
use playsheet_source::{Colour, Sources, render};

/// Checks and compiles a ruleset that is one text. Call it under a deep stack.
///
/// # Panics
/// If it has errors.
pub fn compile(text: &str, purpose: Purpose<'_>) -> Machine {
    let mut sources = Sources::default();
    let root = sources.add("game.rules", text);
    let checked = check_with(&mut sources, root, &mut NoFiles, purpose);
    let errors: Vec<_> = checked.diagnostics.into_iter().filter(|it| it.is_error()).collect();
    let errors = || render(&sources, &errors, Colour::Off);
    Machine::new(checked.program.unwrap_or_else(|| panic!("\n{}", errors())))
}

/// Lints a ruleset as the command does.
pub fn lint_text(text: &str) -> Report {
    let machine = compile(text, Purpose::Lint);
    playsheet_lint::lint(&machine, &Settings::default(), &mut |_| {})
}

/// The verdicts on the cards that have a row in a phase's own table.
pub fn verdicts_in<'r>(report: &'r Report, phase: &str) -> Vec<&'r Verdict> {
    let cards = report.cards.iter().filter(|card| card.phase.as_deref() == Some(phase));
    cards.map(|card| &report.verdicts[card.landmark]).collect()
}

/// The text of `rules/NAME.rules`.
pub fn ruleset(name: &str) -> String {
    let path = crate::root().join(format!("rules/{name}.rules"));
    fs::read_to_string(path).expect("the ruleset can be read")
}

/// Replaces a passage that stands exactly once, so that a changed ruleset cannot spoil an edit
/// unnoticed.
pub fn edit(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` must stand once in the ruleset");
    text.replace(old, new)
}

/// Does some work for each item, on every core and under deep stacks, and keeps the order.
pub fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let position = next.fetch_add(1, Ordering::Relaxed);
        Some((position, work(items.get(position)?)))
    };
    let worker = || with_deep_stack(|| std::iter::from_fn(take).collect::<Vec<_>>());
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results.flat_map(|done| done.unwrap_or_else(|why| panic::resume_unwind(why))).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
