//! How values lie in words. Each value has one form, so equal values have equal words.
//!
//! - A scalar is one word, and so is a point.
//! - An optional scalar or point is one word, with [`NONE`] for `none`. Any other optional is a
//!   flag and then the value.
//! - A set is the runtime's string of bits. A list is its length and then its items.
//! - A record is its case and then its fields.
//!
//! Words that a value does not use are 0.

use std::sync::Arc;

use playsheet_ir::{Arena, DomainId, Program, Range, RecordId, Type, Value};
use playsheet_runtime::Point;
use playsheet_runtime::support::{BitString, Copies};

/// `none`, in one word. It is below every scalar and is no point.
pub(crate) const NONE: i64 = i64::MIN;

#[inline]
pub(crate) fn pack(point: Point) -> i64 {
    let (x, y) = point.micrometres();
    x << 32 | y & 0xffff_ffff
}

#[inline]
pub(crate) fn unpack(word: i64) -> Point {
    Point::um(word >> 32, (word as i32).into())
}

/// Whether an optional of this type begins with a flag, or uses [`NONE`].
pub(crate) fn needs_flag(present: &Type) -> bool {
    matches!(present, Type::Set(_) | Type::List(..) | Type::Record(_))
}

/// Which bits of a set stand for which values.
#[derive(Clone, Debug)]
pub(crate) struct SetShape {
    bounds: Range,
    starts: Arc<[u32]>,
    pub(crate) width: u32,
}

impl SetShape {
    #[inline]
    fn copies(&self) -> Copies<'_> {
        Copies(&self.starts)
    }

    pub(crate) fn has_copies(&self) -> bool {
        !self.copies().are_single()
    }

    /// Whether the set is one word in which bit `n` is the value `n`.
    pub(crate) fn is_plain(&self) -> bool {
        self.width == 1 && self.bounds.min == 0 && !self.has_copies()
    }

    #[inline]
    fn position(&self, value: i64) -> Option<usize> {
        self.bounds.contains(value).then(|| (value - self.bounds.min) as usize)
    }

    #[inline]
    pub(crate) fn value_at(&self, bit: usize) -> i64 {
        self.bounds.min + self.copies().owner(bit) as i64
    }

    #[inline]
    pub(crate) fn contains(&self, set: &[u64], value: i64) -> bool {
        self.position(value).is_some_and(|position| self.copies().contains(set, position))
    }

    #[inline]
    pub(crate) fn insert(&self, set: &mut [u64], value: i64) -> bool {
        self.position(value).is_some_and(|position| self.copies().insert(set, position))
    }

    #[inline]
    pub(crate) fn remove(&self, set: &mut [u64], value: i64) -> bool {
        self.position(value).is_some_and(|position| self.copies().remove(set, position))
    }

    /// The values in rising order, once for each copy.
    pub(crate) fn values(&self, set: &[u64]) -> impl Iterator<Item = i64> {
        let bits = |(index, &(mut word)): (usize, &u64)| {
            std::iter::from_fn(move || Some(index * 64 + word.take_first()?))
        };
        set.iter().enumerate().flat_map(bits).map(|bit| self.value_at(bit))
    }
}

/// The sizes of a program's types.
#[derive(Debug)]
pub(crate) struct Layout {
    domains: Arena<DomainId, SetShape>,
    records: Arena<RecordId, Vec<Vec<Type>>>,
    record_widths: Arena<RecordId, Option<u32>>,
}

impl Layout {
    pub(crate) fn new(program: &Program) -> Self {
        let domains = program.domains.values().map(|domain| {
            let copies = domain.members.iter().map(|member| member.copies);
            let ends = copies.clone().scan(0, |end, copies| {
                *end += copies;
                Some(*end)
            });
            let single = copies.clone().all(|copies| copies == 1);
            SetShape {
                bounds: Range::new(0, domain.members.len() as i64 - 1),
                starts: if single { [].into() } else { [0].into_iter().chain(ends).collect() },
                width: copies.sum::<u32>().div_ceil(64).max(1),
            }
        });
        let records = program.records.values().map(|record| {
            let cases = record.cases.iter();
            cases.map(|case| case.fields.iter().map(|field| field.ty.clone()).collect()).collect()
        });
        let mut layout = Layout {
            domains: domains.collect(),
            records: records.collect(),
            record_widths: program.records.ids().map(|_| None).collect(),
        };
        for id in program.records.ids() {
            layout.record_widths[id] = Some(layout.width(&Type::Record(id)));
        }
        layout
    }

    /// How many words a value takes.
    pub(crate) fn width(&self, ty: &Type) -> u32 {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Point | Type::Member(_) => 1,
            Type::Optional(inner) => u32::from(needs_flag(inner)) + self.width(inner),
            Type::Set(element) => self.shape(element).width,
            Type::List(_, capacity) => 1 + capacity,
            Type::Record(id) => self.record_widths[*id].unwrap_or_else(|| {
                1 + self.records[*id].iter().map(|case| self.total_width(case)).max().unwrap_or(0)
            }),
        }
    }

    pub(crate) fn total_width<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> u32 {
        types.into_iter().map(|ty| self.width(ty)).sum()
    }

    /// How far into a record a field of one of its cases lies.
    pub(crate) fn field_offset(&self, record: RecordId, case: u32, field: usize) -> u32 {
        1 + self.total_width(&self.records[record][case as usize][..field])
    }

    /// The shape of sets of an index type.
    pub(crate) fn shape(&self, element: &Type) -> SetShape {
        if let Type::Member(domain) = element {
            return self.domains[*domain].clone();
        }
        let bounds = element.range().unwrap_or(Range::new(0, 1));
        SetShape {
            bounds,
            starts: Arc::default(),
            width: bounds.count().div_ceil(64).max(1) as u32,
        }
    }

    /// The words of a value.
    pub(crate) fn encode(&self, ty: &Type, value: &Value) -> Vec<u64> {
        let mut words = Vec::new();
        if let Type::Optional(inner) = ty
            && needs_flag(inner)
        {
            words.push(u64::from(*value != Value::None));
        }
        match (ty.required(), value) {
            (inner, Value::None) if !needs_flag(inner) => words.push(NONE as u64),
            (_, Value::Scalar(scalar)) => words.push(*scalar as u64),
            (_, Value::Point(x, y)) => words.push(pack(Point::um(*x, *y)) as u64),
            (Type::Set(element), Value::Set(values)) => {
                let (shape, start) = (self.shape(element), words.len());
                words.resize(start + shape.width as usize, 0);
                for &value in values {
                    shape.insert(&mut words[start..], value);
                }
            }
            (Type::List(item, _), Value::List(items)) => {
                words.push(items.len() as u64);
                words.extend(items.iter().flat_map(|value| self.encode(item, value)));
            }
            (Type::Record(id), Value::Record(case, fields)) => {
                words.push(u64::from(*case));
                let fields = self.records[*id][*case as usize].iter().zip(fields);
                words.extend(fields.flat_map(|(ty, value)| self.encode(ty, value)));
            }
            (_, Value::None | Value::Set(_) | Value::List(_) | Value::Record(..)) => {}
        }
        words.resize(self.width(ty) as usize, 0);
        words
    }

    /// The value at the start of some words.
    pub(crate) fn decode(&self, ty: &Type, words: &[u64]) -> Value {
        let first = words[0] as i64;
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                Value::Scalar(first)
            }
            Type::Point => {
                let (x, y) = unpack(first).micrometres();
                Value::Point(x, y)
            }
            Type::Optional(inner) => match (needs_flag(inner), first) {
                (true, 0) | (false, NONE) => Value::None,
                (flag, _) => self.decode(inner, &words[usize::from(flag)..]),
            },
            Type::Set(element) => {
                let shape = self.shape(element);
                Value::Set(shape.values(&words[..shape.width as usize]).collect())
            }
            Type::List(item, _) => {
                let items = std::iter::repeat_n(&**item, first as usize);
                Value::List(self.decode_each(items, &words[1..]))
            }
            Type::Record(id) => {
                let fields = &self.records[*id][first as usize];
                Value::Record(first as u32, self.decode_each(fields, &words[1..]))
            }
        }
    }

    /// Values that lie one after another.
    pub(crate) fn decode_each<'t>(
        &self,
        types: impl IntoIterator<Item = &'t Type>,
        mut words: &[u64],
    ) -> Vec<Value> {
        let decode = |ty| {
            let value = self.decode(ty, words);
            words = &words[self.width(ty) as usize..];
            value
        };
        types.into_iter().map(decode).collect()
    }
}
