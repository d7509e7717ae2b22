//! What a delayed block remembers is as secret as it was when the block was scheduled.
//!
//! The block runs on values that it reads back from its counts, which look public. So each of its
//! needs is judged twice: where it runs, for the secrets that it reads then, and where it is
//! scheduled, for those that it is handed.

use playsheet_ir::{Change, FunctionId};

use super::asks::Need;
use super::calls::Call;
use super::terms::{Kind, Renaming, Terms};
use super::trace::Tracer;

impl Tracer<'_> {
    /// Outlines some functions, callees first.
    ///
    /// A delayed block cannot always come before those that schedule it: it may ask, and so settle
    /// the trigger that does. So they are traced again, once for each level at which delays nest.
    pub(super) fn outline_all(&mut self, functions: &[FunctionId]) {
        let mut known = 0;
        loop {
            functions.iter().for_each(|&function| self.outline(function));
            let schedules = self.schedules;
            self.handed = schedules.effects().map(|it| (it, self.handed_needs(it))).collect();
            let count = self.handed.values().map(Vec::len).sum();
            if count <= known {
                return;
            }
            known = count;
        }
    }

    /// The needs of a delayed block, as they would be if its arguments were the only secrets.
    fn handed_needs(&mut self, effect: FunctionId) -> Vec<Need> {
        let mut needs = self.outlines.get(&effect).map(|it| it.needs.clone()).unwrap_or_default();
        let (summary, mut done) = (self.summary, Renaming::default());
        let mut remake = |terms: &mut Terms, kind, mut operands: Vec<_>| match kind {
            Kind::Hidden { .. } => {
                operands.remove(1);
                terms.make(Kind::Shown, operands)
            }
            Kind::Secret(_) => terms.unknown([]),
            // It may have changed by the time that the block runs.
            Kind::Entry(var) if !summary.is_constant(var) => terms.unknown([]),
            kind => terms.make(kind, operands),
        };
        for term in needs.iter_mut().flat_map(Need::terms) {
            *term = self.terms.rewrite(*term, None, &mut done, &mut remake);
        }
        needs.retain(|need| self.terms.may_be_secret(need.value));
        needs
    }

    /// Notes the needs of the block that a change schedules, if it does.
    pub(super) fn schedule(&mut self, change: &Change) {
        let Some((effect, args)) = self.schedules.call(change) else { return };
        let mut needs = self.handed.get(&effect).cloned().unwrap_or_default();
        let args = self.values(args);
        let mut call = Call::new(&args, &self.state);
        for term in needs.iter_mut().flat_map(Need::terms) {
            *term = call.apply(&mut self.terms, *term);
        }
        needs.into_iter().for_each(|need| self.need(need));
    }
}
