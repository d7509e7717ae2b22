//! The operations on maps.

use playsheet_ir::{DomainId, Range, Reach, Type};
use playsheet_runtime::support::{self, BitString};

use super::domain::{Ints, Values};
use super::{Approximation, State};

/// The most pairs of spaces whose links are counted one by one.
const MOST_PAIRS: u64 = 256;

impl Approximation<'_> {
    /// The sets of spaces that lie between two.
    fn spaces(&self, map: DomainId, certain: &Ints, possible: &Ints) -> Values {
        let each =
            possible.iter().map(|it| (Ints::only(it), Range::new(certain.contains(it).into(), 1)));
        self.types.set(&Type::Member(map), each, Range::new(0, i64::MAX))
    }

    pub(super) fn adjacent(&mut self, map: DomainId, spaces: &Ints) -> Values {
        let links = self.machine.links(map);
        self.charge(spaces.count() + links.spaces() as u64);
        let around = spaces.iter().flat_map(|it| links.neighbours(it as usize)).map(|it| it as i64);
        let possible: Ints = around.collect();
        let certain = if spaces.exact().is_some() { possible.clone() } else { Ints::default() };
        self.spaces(map, &certain, &possible)
    }

    pub(super) fn links(&mut self, map: DomainId, from: &Ints, to: &Ints, ty: &Type) -> Values {
        let (links, pairs) = (self.machine.links(map), from.count() * to.count());
        if pairs > MOST_PAIRS.min(self.precision.listed) {
            return self.types.any(ty);
        }
        self.charge(pairs);
        let each =
            from.iter().flat_map(|a| to.iter().map(move |b| links.links(a as usize, b as usize)));
        each.collect::<Ints>().into()
    }

    /// More spaces and a shorter line can only help.
    pub(super) fn in_a_row(&self, map: DomainId, spaces: &Values, length: Range) -> Values {
        let (links, Some(bag)) = (self.machine.links(map), spaces.bag()) else {
            return Values::Never;
        };
        let holds = |spaces: Ints, length| {
            let mut words = vec![0_u64; links.spaces().div_ceil(64)];
            spaces.iter().for_each(|space| words[..].put(space as usize, true));
            links.in_a_row(&words, length)
        };
        if length.min < 1 {
            return Values::flag(true, true);
        }
        Values::flag(holds(bag.possible(), length.min), !holds(bag.certain(), length.max))
    }

    /// All that can be reached if each space costs the least that it ever does.
    pub(super) fn reach(&mut self, reach: &Reach, state: &mut State) -> Values {
        let (start, budget) =
            (self.eval(&reach.start, state).ints(), self.eval(&reach.budget, state));
        let Some(args) = self.operands(&reach.args, state) else { return Values::Never };
        let links = self.machine.links(reach.map);
        let everywhere = Ints::between(0, links.spaces() as i64 - 1);
        let cheapest = |this: &mut Self, from: Ints, to: Ints| {
            let args = args.iter().cloned().chain([from.into(), to.into()]).collect();
            let Values::Optional(_, cost) = this.result(reach.cost, args, state) else {
                return None;
            };
            cost.ints().iter().next()
        };
        let certain = if start.exact().is_some() { start.clone() } else { Ints::default() };
        if start.is_empty() || budget.is_never() {
            return Values::Never;
        } else if start.count() > self.precision.paths
            || links.spaces() as u64 > self.precision.listed
        {
            cheapest(self, everywhere.clone(), everywhere.clone());
            return self.spaces(reach.map, &certain, &everywhere);
        }
        let mut costs: Vec<Option<Option<i64>>> = vec![None; links.spaces()];
        let (mut spent, mut reached) = (vec![0; links.spaces()], Vec::new());
        for first in start.iter() {
            self.charge(links.spaces() as u64);
            let cost = |_, to: usize| {
                let from = || links.neighbours(to).map(|it| it as i64).collect();
                let cost =
                    costs[to].get_or_insert_with(|| cheapest(self, from(), Ints::only(to as i64)));
                Ok::<_, std::convert::Infallible>(*cost)
            };
            let most = budget.ints().hull().max;
            let Ok(spaces) =
                support::reach(first as usize, most, &mut spent, |it| links.neighbours(it), cost);
            reached.extend(spaces.map(|space| space as i64));
        }
        self.spaces(reach.map, &certain, &reached.into_iter().collect())
    }
}
