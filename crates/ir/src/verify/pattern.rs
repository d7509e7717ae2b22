//! Matches: each pattern suits its subject, and some arm always matches.
//!
//! Coverage is decided one subject at a time. Values that no pattern tells apart behave alike, so
//! it is enough to try the first of each such stretch.

use std::collections::BTreeSet;

use super::scope::Scope;
use super::{Verdict, Verifier};
use crate::{Arm, Expr, Pattern, Range, Type};

/// A value that stands for all that match the same patterns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sample {
    None,
    Scalar(i64),
    Case(u32),
    /// A value that only `Any` matches.
    Opaque,
}

impl Scope<'_> {
    pub(super) fn arms(&mut self, subjects: &[Expr], arms: &[Arm]) -> Verdict {
        subjects.iter().try_for_each(|subject| self.expr(subject))?;
        for arm in arms {
            ensure!(
                arm.patterns.len() == subjects.len(),
                "an arm needs a pattern for each subject"
            );
            self.nested(|scope| {
                for (pattern, subject) in arm.patterns.iter().zip(subjects) {
                    scope.pattern(pattern, &subject.ty)?;
                }
                scope.block(&arm.body)
            })?;
        }
        let rows: Vec<_> = arms.iter().map(|arm| &arm.patterns[..]).collect();
        ensure!(self.verifier.covered(subjects, &rows), "some values match no arm");
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern, ty: &Type) -> Verdict {
        let verifier = self.verifier;
        match pattern {
            Pattern::Any => {}
            Pattern::None => ensure!(matches!(ty, Type::Optional(_)), "the subject is never none"),
            Pattern::Among(ranges) => {
                let bounds =
                    verifier.program.bounds(ty.required()).ok_or("not a scalar subject")?;
                let inside = |range: &Range| range.min <= range.max && bounds.covers(*range);
                ensure!(ranges.iter().all(inside), "{ranges:?} are not all within {bounds:?}");
                let apart = ranges.is_sorted_by(|a, b| a.max.saturating_add(1) < b.min);
                ensure!(apart, "{ranges:?} touch, or do not rise");
            }
            Pattern::Case(case, locals) => {
                let fields = verifier.case_fields(ty.required(), *case)?;
                ensure!(locals.len() == fields.len(), "case {case} has {} fields", fields.len());
                for (local, field) in locals.iter().zip(fields) {
                    local.iter().try_for_each(|local| self.bind(*local, &field.ty))?;
                }
            }
        }
        Ok(())
    }
}

impl Verifier<'_> {
    fn covered(&self, subjects: &[Expr], rows: &[&[Pattern]]) -> bool {
        if rows.iter().any(|row| row.iter().all(|pattern| *pattern == Pattern::Any)) {
            return true;
        }
        let Some((subject, later)) = subjects.split_first() else { return false };
        self.samples(&subject.ty, rows).into_iter().all(|sample| {
            let matching = rows.iter().filter(|row| sample.matches(&row[0]));
            self.covered(later, &matching.map(|row| &row[1..]).collect::<Vec<_>>())
        })
    }

    fn samples(&self, ty: &Type, rows: &[&[Pattern]]) -> BTreeSet<Sample> {
        let mut samples = BTreeSet::new();
        if let Type::Optional(_) = ty {
            samples.insert(Sample::None);
        }
        if let Some(bounds) = self.program.bounds(ty.required()) {
            let ranges = rows.iter().flat_map(|row| match &row[0] {
                Pattern::Among(ranges) => &ranges[..],
                Pattern::Any | Pattern::None | Pattern::Case(..) => &[],
            });
            let starts = ranges.map(|range| range.max.saturating_add(1)).chain([bounds.min]);
            samples.extend(starts.filter(|raw| bounds.contains(*raw)).map(Sample::Scalar));
        } else if let Type::Record(record) = ty.required() {
            samples.extend((0..self.program.records[*record].cases.len() as u32).map(Sample::Case));
        } else {
            samples.insert(Sample::Opaque);
        }
        samples
    }
}

impl Sample {
    fn matches(self, pattern: &Pattern) -> bool {
        match pattern {
            Pattern::Any => true,
            Pattern::None => self == Sample::None,
            Pattern::Among(ranges) => {
                matches!(self, Sample::Scalar(raw) if ranges.iter().any(|range| range.contains(raw)))
            }
            Pattern::Case(case, _) => self == Sample::Case(*case),
        }
    }
}
