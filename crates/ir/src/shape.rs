//! How many values a type has, and in what order.

use crate::{Program, Range, Type, Value, VarId};

impl Program {
    /// The raw values of a scalar type.
    pub fn bounds(&self, ty: &Type) -> Option<Range> {
        match ty {
            Type::Flag => Some(Range::new(0, 1)),
            Type::Number { range, .. } | Type::Length(range) => Some(*range),
            Type::Member(domain) => {
                Some(Range::new(0, self.domains[*domain].members.len() as i64 - 1))
            }
            Type::Point | Type::Optional(_) | Type::Set(_) | Type::List(..) | Type::Record(_) => {
                None
            }
        }
    }

    /// The plainest value of a type: `none`, `no`, empty, the first member, or the nearest to zero.
    pub fn blank(&self, ty: &Type) -> Value {
        match ty {
            Type::Flag | Type::Member(_) => Value::Scalar(0),
            Type::Number { range, .. } | Type::Length(range) => {
                Value::Scalar(0.max(range.min).min(range.max))
            }
            Type::Point => Value::Point(0, 0),
            Type::Optional(_) => Value::None,
            Type::Set(_) => Value::Set(Vec::new()),
            Type::List(..) => Value::List(Vec::new()),
            Type::Record(record) => {
                let fields = &self.records[*record].cases[0].fields;
                Value::Record(0, fields.iter().map(|field| self.blank(&field.ty)).collect())
            }
        }
    }

    /// How many times a set of `element`s can hold a value.
    pub fn copies(&self, element: &Type, value: i64) -> u32 {
        if let Type::Member(domain) = element {
            self.domains[*domain].members[value as usize].copies
        } else {
            1
        }
    }

    /// The fullest set of an index type.
    pub fn every(&self, element: &Type) -> Value {
        let bounds = self.bounds(element).unwrap_or(Range::new(0, -1));
        let copies = |value| std::iter::repeat_n(value, self.copies(element, value) as usize);
        Value::Set((bounds.min..=bounds.max).flat_map(copies).collect())
    }

    /// The most elements that a set of an index type can hold.
    pub fn capacity(&self, element: &Type) -> u64 {
        if let Type::Member(domain) = element {
            self.domains[*domain].members.iter().map(|member| u64::from(member.copies)).sum()
        } else {
            self.bounds(element).map_or(0, Range::count)
        }
    }

    /// How many cells a variable has.
    pub fn cell_count(&self, var: VarId) -> u64 {
        let counts = self.vars[var].indices.iter().filter_map(|index| self.bounds(index));
        counts.fold(1, |cells, bounds| cells.saturating_mul(bounds.count()))
    }

    /// The indices of each cell of a variable, in order.
    pub fn cells(&self, var: VarId) -> impl Iterator<Item = Vec<i64>> + use<> {
        let indices = &self.vars[var].indices;
        let bounds: Vec<Range> = indices.iter().filter_map(|index| self.bounds(index)).collect();
        (0..self.cell_count(var)).map(move |mut cell| {
            let mut indices = vec![0; bounds.len()];
            for (index, bounds) in indices.iter_mut().zip(&bounds).rev() {
                *index = bounds.min + (cell % bounds.count()) as i64;
                cell /= bounds.count();
            }
            indices
        })
    }
}
