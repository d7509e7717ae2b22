//! Decisions: any legal action may be chosen.

use playsheet_ir::{Ask, Offer, Source};

use super::{Approximation, Flow, State};

/// The most combinations of arguments that are each put to a guard.
const MOST_ACTIONS: usize = 1024;

impl Approximation<'_> {
    pub(super) fn ask(&mut self, ask: &Ask, mut flow: Flow) -> Flow {
        flow.retain_mut(|state| !self.eval(&ask.side, state).is_never());
        flow.iter().for_each(|state| self.pause(state, self.phases(state)));
        let (mut after, mut unoffered) = (Flow::new(), flow.clone());
        for offer in &ask.offers {
            let mut chosen = Flow::new();
            flow.iter().for_each(|state| chosen.extend(self.legal(offer, state.clone())));
            let locals = &self.program.functions[self.frame.function].locals;
            for (state, (local, _)) in
                chosen.iter().flat_map(|it| offer.args.iter().map(move |arg| (it, arg)))
            {
                state
                    .local(*local)
                    .into_iter()
                    .for_each(|it| self.use_pieces(&locals[*local].ty, it));
            }
            let chosen = self.limit(chosen, self.precision.cases);
            after.extend(self.block(&offer.body, chosen));
            unoffered =
                unoffered.into_iter().flat_map(|state| self.illegal(offer, state)).collect();
        }
        after.extend(self.block(&ask.otherwise, unoffered));
        after
    }

    /// The states in which an offer is chosen, with its arguments.
    fn legal(&mut self, offer: &Offer, state: State) -> Flow {
        let mut flow = vec![state];
        for (local, source) in &offer.args {
            let before = std::mem::take(&mut flow);
            let room = MOST_ACTIONS / before.len().max(1);
            for mut state in before {
                let Some(items) = self.items(source, &mut state) else { continue };
                let is_told_apart = offer.guard.is_some()
                    || self.precision.cases > 1
                    || self.plan.resolved[self.frame.function].contains(local);
                let values = if is_told_apart && items.each.len() <= room {
                    items.each.into_iter().map(|(value, _)| value).collect()
                } else {
                    vec![items.any()]
                };
                self.charge(4 * values.len() as u64);
                flow.extend(values.into_iter().filter_map(|it| state.clone().with(*local, it)));
            }
        }
        match &offer.guard {
            Some(guard) => std::mem::take(&mut self.test_all(guard, flow)[1]),
            None => flow,
        }
    }

    /// The states in which an offer has no legal action.
    fn illegal(&mut self, offer: &Offer, mut state: State) -> Flow {
        match (&offer.args[..], &offer.guard) {
            ([], None) => Flow::new(),
            ([], Some(guard)) => std::mem::take(&mut self.test(guard, state)[0]),
            ([(_, Source::Items(set))], None) => {
                let empty = self.types.of(&set.ty, &self.program.blank(&set.ty));
                let can_be_empty = !self.eval(set, &mut state).meet(&empty).is_never();
                can_be_empty
                    .then(|| self.assume(set, &empty, state))
                    .flatten()
                    .into_iter()
                    .collect()
            }
            ([(local, source)], guard) => {
                let Some(items) = self.items(source, &mut state) else { return Flow::new() };
                let mut sure = items.each.into_iter().filter(|(_, times)| times.min > 0);
                let is_legal = sure.any(|(value, _)| {
                    state.bind(*local, value);
                    guard
                        .as_ref()
                        .is_none_or(|guard| self.eval(guard, &mut state).exact() == Some(1))
                });
                state.unbind(*local);
                if is_legal { Flow::new() } else { vec![state] }
            }
            _ => vec![state],
        }
    }
}
