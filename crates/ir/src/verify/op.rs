//! The operands and the result of each strict operation.

use super::types::{alike, is_length, is_quantity, is_scalar, is_whole};
use super::{Verdict, Verifier};
use crate::{Comparison, DomainId, DomainRole, Expr, Field, Map, Op, Range, Type};

impl Verifier<'_> {
    pub(super) fn op(&self, op: Op, operands: &[Expr], result: &Type) -> Verdict {
        let types: Vec<_> = operands.iter().map(|operand| &operand.ty).collect();
        if self.suits(op, &types, result)? {
            return Ok(());
        }
        let names: Vec<_> = types.iter().map(|ty| self.program.type_name(ty)).collect();
        let result = self.program.type_name(result);
        Err(format!("{op:?} does not take ({}) to {result}", names.join(", ")))
    }

    fn suits(&self, op: Op, types: &[&Type], result: &Type) -> Verdict<bool> {
        use Type::{Flag, List, Optional, Point, Set};
        let quantities = is_quantity(result) && types.iter().all(|ty| is_quantity(ty));
        let same = types.iter().all(|ty| *ty == result);
        let element = |of: &Type, test: &dyn Fn(&Type) -> bool| of.element().is_some_and(test);
        let gives_one = |of: &Type| element(of, &|one| result.accepts(&one.clone().or_none()));
        Ok(match op {
            Op::Not => matches!((types, result), ([Flag], Flag)),
            Op::Compare(how) => matches!((types, result), ([a, b], Flag) if comparable(how, a, b)),
            Op::Add | Op::Subtract => {
                types.len() == 2 && (quantities || (same && matches!(result, Point | Set(_))))
            }
            Op::Multiply | Op::Min | Op::Max => types.len() == 2 && quantities,
            Op::Divide(_) => {
                quantities && matches!(types, [_, by] if by.range() != Some(Range::only(0)))
            }
            Op::Remainder => {
                quantities && matches!(types, [_, by] if by.range().is_some_and(|by| by.max > 0))
            }
            Op::Abs => types.len() == 1 && quantities,
            Op::Fit(_) => {
                let fits = quantities || (*result == Point && self.program.field.is_some());
                fits && matches!(types, [a] if alike(a, result))
            }
            Op::Cast => is_scalar(result) && matches!(types, [a] if is_scalar(a)),

            Op::Present => matches!((types, result), ([a], Optional(inner)) if inner.accepts(a)),
            Op::Unwrap(_) => matches!(types, [Optional(inner)] if result.accepts(inner)),

            Op::Collect => {
                !matches!(result, List(_, capacity) if types.len() > *capacity as usize)
                    && element(result, &|one| types.iter().all(|ty| one.accepts(ty)))
            }
            Op::Intersect => types.len() == 2 && same && matches!(result, Set(_)),
            Op::Contains => {
                matches!((types, result), ([all, a], Flag) if element(all, &|one| alike(one, a)))
            }
            Op::Count => is_whole(result) && matches!(types, [Set(_) | List(..)]),
            Op::First => matches!(types, [set @ Set(_)] if gives_one(set)),
            Op::Item => matches!(types, [list @ List(..), at] if is_whole(at) && gives_one(list)),
            Op::Push | Op::Without => {
                matches!(types, [list @ List(one, _), a] if *list == result && one.accepts(a))
            }

            Op::Build(case) => {
                let fields = self.case_fields(result, case)?;
                self.accepts_each(fields.iter().map(|field| &field.ty), types.iter().copied())?;
                true
            }
            Op::Field(field) => matches!(types, [Type::Record(record)]
                if matches!(&self.program.records[*record].cases[..], [case]
                    if case.fields.get(field as usize).is_some_and(|f| result.accepts(&f.ty)))),

            Op::Point => matches!((types, result), ([x, y], Point) if is_length(x) && is_length(y)),
            Op::X | Op::Y => is_length(result) && matches!(types, [Point]),
            Op::Distance => is_length(result) && matches!(types, [Point, Point]),
            Op::Bearing => result.accepts(&Type::whole(0, 359)) && matches!(types, [Point, Point]),
            Op::Toward => matches!((types, result), ([Point, Point, Type::Length(_)], Point)),
            Op::StopShort => {
                matches!((types, result), ([Point, Point, Point, Type::Length(_)], Point))
            }

            Op::Adjacent(map) => types == [&self.space(map)?] && *result == Type::set_of(map),
            Op::Links(map) => types == [&self.space(map)?; 2] && is_whole(result),
            Op::InARow(map) => {
                let role = &self.program.domains[map].role;
                matches!(role, DomainRole::Spaces(Map::Squares { .. } | Map::Hexes { .. }))
                    && matches!((types, result), ([set, length], Flag)
                        if **set == Type::set_of(map) && is_whole(length))
            }
        })
    }

    /// The type of a map's spaces.
    pub(super) fn space(&self, map: DomainId) -> Verdict<Type> {
        let domain = &self.program.domains[map];
        ensure!(matches!(domain.role, DomainRole::Spaces(_)), "{} is not a map", domain.about.name);
        Ok(Type::Member(map))
    }

    /// The fields of one case of a record type.
    pub(super) fn case_fields(&self, ty: &Type, case: u32) -> Verdict<&[Field]> {
        if let Type::Record(record) = ty
            && let Some(case) = self.program.records[*record].cases.get(case as usize)
        {
            return Ok(&case.fields);
        }
        Err(format!("{} has no case {case}", self.program.type_name(ty)))
    }
}

pub(super) fn comparable(how: Comparison, a: &Type, b: &Type) -> bool {
    alike(a, b) && (is_scalar(a) || matches!(how, Comparison::Equal | Comparison::NotEqual))
}
