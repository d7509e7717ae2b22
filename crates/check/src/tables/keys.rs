//! Reads key cells: the values that each stands for, given the rows above it.

use playsheet_ir::{Range, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Alternative, KeyKind, Literal, Name};
use rustc_hash::FxHashMap;

use super::axis::Axis;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::patterns::{key_name, merged, shared};

/// Wide enough for any key that can be written, so that one may reach past its type.
const WIDE: Range = Range::new(-(1 << 61), 1 << 61);

/// The most separate ranges in one key, which every row below it may repeat.
const MAX_RUNS: u64 = 256;

/// What one key cell stands for.
#[derive(Clone)]
pub(super) struct Key<'k> {
    /// Sorted, and within the axis.
    pub values: Vec<Range>,
    /// Whether it is `else`, and so yields to other rows.
    pub yields: bool,
    /// The names in `Safe(limit)`.
    pub binders: &'k [Name],
}

/// The key cells of one row, or the heading of one column of a grid.
pub(super) struct Keyed<'k> {
    pub keys: Lowered<Vec<Key<'k>>>,
    pub span: Span,
}

/// The last values in each column, for each combination of the keys to its left.
type Bands = FxHashMap<Vec<(i64, i64)>, Range>;

impl Checker<'_> {
    /// Reads rows that have a cell for each axis.
    pub(super) fn read_keys<'k>(
        &mut self,
        axes: &[Axis],
        rows: impl Iterator<Item = (&'k [ast::Pattern], Span)>,
    ) -> Vec<Keyed<'k>> {
        let mut bands = Bands::default();
        let mut above: Vec<Lowered<Key<'k>>> = Vec::new();
        let read = |(cells, whole): (&'k [ast::Pattern], Span)| {
            let blanks = cells.iter().take_while(|cell| cell.alternatives.is_empty()).count();
            above.truncate(blanks.min(axes.len() - 1));
            for (axis, cell) in axes.iter().zip(cells).skip(above.len()) {
                let left = group(&above);
                let key = self.key(axis, cell, bands.get(&left).copied());
                match &key {
                    Ok(key) if key.yields => drop(bands.remove(&left)),
                    Ok(key) => {
                        let last = shared(&key.values, &[axis.bounds]).pop();
                        bands.extend(last.map(|last| (left, last)));
                    }
                    Err(Reported) => {}
                }
                above.push(key);
            }
            let written = cells.iter().filter(|cell| !cell.alternatives.is_empty());
            let span = written.map(|cell| cell.span).reduce(Span::to).unwrap_or(whole);
            Keyed { keys: above.iter().cloned().collect(), span }
        };
        rows.map(read).collect()
    }

    fn key<'k>(
        &mut self,
        axis: &Axis,
        cell: &'k ast::Pattern,
        before: Option<Range>,
    ) -> Lowered<Key<'k>> {
        let plain = |values| Key { values, yields: false, binders: &[] };
        match cell.alternatives.as_slice() {
            [] => {
                let help = "write a key, or `any`; only the first of several keys may be left \
                            blank, to repeat the row above";
                Err(self.error(Code::BlankCell, cell.span, "this key is blank", help))
            }
            [Alternative::Else] => Ok(Key { yields: true, ..plain(vec![axis.whole()]) }),
            [Alternative::Case(member, binders)] => {
                let position = self.member_with_binders(axis, member, binders)?;
                Ok(Key { binders, ..plain(vec![Range::only(position.into())]) })
            }
            several => {
                self.refuse_decimal_comma(axis, cell.span)?;
                let each = several.iter().map(|it| match it {
                    Alternative::Between(a, b) if self.grid_size(axis.ty.required()).is_some() => {
                        self.rectangle(axis.ty.required(), a, b)
                    }
                    _ => self.key_range(axis, it, cell.span, before).map(|range| vec![range]),
                });
                let values = merged(all(each)?.concat());
                self.within_limit(values.len() as u64, MAX_RUNS, "ranges in a key", cell.span)?;
                Ok(plain(values))
            }
        }
    }

    /// `2,5` is a list. Where the keys have fractions, it could as well be two and a half.
    fn refuse_decimal_comma(&mut self, axis: &Axis, span: Span) -> Lowered<()> {
        let has_fractions =
            matches!(axis.ty.required(), Type::Length(_) | Type::Number { scale: 2.., .. });
        let text = self.program.sources.text(span).as_bytes();
        let is_tight = |it: &[u8]| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']);
        if !has_fractions || !text.windows(3).any(is_tight) {
            return Ok(());
        }
        let message = format!("the comma in `{}` could mark decimals or a list", self.quote(span));
        let help = "in a key, write `2.5` for two and a half, or `2, 5` for the two keys";
        Err(self.error(Code::AmbiguousComma, span, message, help))
    }

    fn key_range(
        &mut self,
        axis: &Axis,
        alternative: &Alternative,
        span: Span,
        before: Option<Range>,
    ) -> Lowered<Range> {
        let range = match alternative {
            Alternative::Any => return Ok(axis.whole()),
            Alternative::One(key) if self.is_none_key(axis, key) => {
                return axis.none().map(Range::only).ok_or_else(|| {
                    let help = "remove this key, or add `or none` to the type";
                    self.error(Code::InvalidKey, key.span, "this key is never none", help)
                });
            }
            Alternative::UpTo(key) => {
                let max = self.key_on(axis, key, None)?;
                // A bound that does not rise is the same band again, or starts a new run of them.
                match before {
                    Some(before) if before.max == max.min(axis.bounds.max) => before,
                    Some(before) if before.max < max => Range::new(before.max + 1, max),
                    _ => Range::new(axis.bounds.min, max),
                }
            }
            _ => {
                let high =
                    if let Alternative::Between(_, it) = alternative { Some(it) } else { None };
                let value = &mut |cx: &mut Self, key: &ast::Key| cx.key_on(axis, key, high);
                self.alternative(alternative, span, WIDE, value)?
            }
        };
        let within = Range::new(range.min.max(axis.bounds.min), range.max.min(axis.bounds.max));
        // The bounds of a `results` are worked out, not declared, so a row may lie beyond them.
        if let Some(name) = axis.name.as_ref().filter(|_| within.count() == 0) {
            let bounds = self.show_range(&axis.ty, axis.bounds);
            let message = format!("`{name}` is within {bounds}, and this key goes outside that");
            let help = format!("correct the key, or widen the range of `{name}`");
            return Err(self.error(Code::OutOfRange, span, message, help));
        }
        Ok(within)
    }

    fn is_none_key(&self, axis: &Axis, key: &ast::Key) -> bool {
        match &key.kind {
            KeyKind::Literal(literal, _) => *literal == Literal::None,
            KeyKind::Name(name) => {
                name == "NA" && self.names.member_of(name, axis.ty.required()).is_none()
            }
        }
    }

    /// Where one key lies. In `4-8"` the 4 takes the unit of the `high` end.
    fn key_on(&mut self, axis: &Axis, key: &ast::Key, high: Option<&ast::Key>) -> Lowered<i64> {
        let mut key = key.clone();
        if let (KeyKind::Literal(literal, _), true) = (&mut key.kind, axis.is_length())
            && let Literal::Number(digits) = literal
            && let Some(KeyKind::Literal(Literal::Length(_, unit), _)) = high.map(|it| &it.kind)
        {
            *literal = Literal::Length(digits.clone(), *unit);
        }
        let ty = axis.ty.required().with_range(WIDE);
        if let (Type::Number { scale, .. }, KeyKind::Literal(Literal::Number(_), _)) =
            (&ty, &key.kind)
        {
            let checkpoint = self.checkpoint();
            let value = self.key_value(&key, &ty, "a key");
            // The usual advice is to round, which a key cannot do.
            if value.is_err() && key_name(self, &key).text.contains('.') {
                self.retract(checkpoint);
                let (text, step) = (self.quote(key.span), self.show(&ty, 1));
                let message = format!("the keys go in steps of {step}, so `{text}` is not one");
                let finer = self.show(&Type::Number { range: WIDE, scale: scale * 2 }, 1);
                let help = format!("correct it, or give the type finer steps, as in `by {finer}`");
                return Err(self.error(Code::InvalidKey, key.span, message, help));
            }
            return value;
        }
        self.key_value(&key, &ty, "a key")
    }

    /// The position of the member in `Safe(limit)`, which must hold a value for each name.
    fn member_with_binders(&mut self, axis: &Axis, member: &Name, names: &[Name]) -> Lowered<u32> {
        let &Type::Record(record) = axis.ty.required() else {
            let message = format!("{} holds no values to name", self.describe(&axis.ty));
            let help = "leave out the parentheses";
            return Err(self.error(Code::InvalidKey, member.span, message, help));
        };
        let position = self.member(member, axis.ty.required())?;
        let held = self.held_by(record, position, member.span)?;
        if names.len() > held.len() {
            let held: Vec<_> = held.iter().map(|field| field.name.text.as_str()).collect();
            let help = match held.as_slice() {
                [] => format!("write `{}` alone", member.text),
                _ => format!("write `{}({})`", member.text, held.join(", ")),
            };
            let message = format!("this is more than `{}` holds", member.text);
            return Err(self.error(Code::WrongArguments, names[held.len()].span, message, help));
        }
        self.distinct(names).map(|()| position)
    }
}

/// Tells apart the combinations of keys. An empty range closes each key.
fn group(keys: &[Lowered<Key<'_>>]) -> Vec<(i64, i64)> {
    let ends = |key: &Key<'_>| key.values.iter().map(|it| (it.min, it.max)).collect::<Vec<_>>();
    keys.iter().flatten().flat_map(|key| ends(key).into_iter().chain([(1, 0)])).collect()
}
