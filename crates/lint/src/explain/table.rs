//! Why a row, a column or a modifier is never used.

use playsheet_ir::{Landmark, LandmarkKind, StmtKind};

use super::Explainer;
use super::words::range_of;
use crate::approximate::matching;

impl Explainer<'_, '_> {
    /// Says what the keys of its table can be. The table's mark stands just before its match.
    pub(super) fn row_or_column(&mut self, landmark: &Landmark) -> Option<String> {
        let (outline, table) = (&self.plan.outline, landmark.within?);
        let matches = outline.marks[table].iter().filter_map(|&mark| outline.sites[mark].next);
        let site = matches.into_iter().find(|&site| self.is_visited(site))?;
        let StmtKind::Match(keys, arms) = &outline.sites[site].stmt.kind else { return None };
        let (flow, table) = (self.arrivals(site), &self.program.landmarks[table]);
        if let (Some(written), [key]) = (table.name.strip_prefix("results "), &keys[..]) {
            let values = self.values(key, &flow);
            self.point(table.span, "this selects the row");
            let (ints, never) = (values.ints(), format!("is never {}", landmark.name));
            let has_gaps = ints.count() < ints.hull().count() && landmark.name != "else";
            let what = if has_gaps { never } else { range_of(self.program, &key.ty, &values)? };
            return Some(format!("{written} {what}"));
        }
        let callers = outline.callers[outline.sites[site].function].iter();
        let callers: Vec<_> = callers.filter(|&&it| self.is_visited(it)).collect();
        callers
            .iter()
            .take(2)
            .for_each(|&&it| self.point(outline.sites[it].stmt.span, "it is looked up here"));
        // The keys that rule it out by themselves. An arm is missing if the types do that.
        let arm = outline.marks[self.target].iter().find_map(|&mark| outline.sites[mark].parent);
        let mut culprits = keys.clone();
        if let Some((_, arm)) = arm.filter(|(parent, _)| *parent == site && keys.len() > 1) {
            let own = match (landmark.kind, self.has_columns(landmark)) {
                (LandmarkKind::Column, _) => keys.len() - 1..keys.len(),
                (_, has_columns) => 0..keys.len() - usize::from(has_columns),
            };
            let patterns = keys.iter().zip(&arms[arm].patterns).take(own.end).skip(own.start);
            let missed = patterns
                .filter(|(key, pattern)| matching(pattern, &self.values(key, &flow)).is_none());
            culprits = missed.map(|(key, _)| key.clone()).collect();
        }
        Some(match self.ranges(&culprits, &flow) {
            Some(clause) => format!("wherever {} is looked up, {}", table.name, clause.text),
            None => format!("{} is never looked up with these keys together", table.name),
        })
    }

    fn has_columns(&self, row: &Landmark) -> bool {
        self.program
            .landmarks
            .values()
            .any(|it| it.kind == LandmarkKind::Column && it.within == row.within)
    }

    /// A modifier's mark is in an `if` on its amount, which the `let` before that works out.
    pub(super) fn modifier(&mut self) -> Option<String> {
        let outline = &self.plan.outline;
        let (test, _) = outline.sites[*outline.marks[self.target].first()?].parent?;
        let site = outline.sites[test].previous.filter(|&it| self.is_visited(it))?;
        let StmtKind::Let(_, amount) = &outline.sites[site].stmt.kind else { return None };
        let flow = self.arrivals(site);
        let clause = self.why_nothing(amount, &flow);
        let chart = &self.program.functions[outline.sites[site].function].about.name;
        Some(self.because(format!("it adds nothing wherever {chart} is used"), clause))
    }
}
