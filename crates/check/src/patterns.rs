//! What the key cells of tables match.

use playsheet_ir::{Range, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Alternative, Key, KeyKind, Literal};

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::types::Declared;

/// Sorts ranges, and merges those that overlap or touch.
pub(crate) fn merged(ranges: impl IntoIterator<Item = Range>) -> Vec<Range> {
    let mut sorted: Vec<Range> = ranges.into_iter().filter(|range| range.count() > 0).collect();
    sorted.sort_by_key(|range| range.min);
    sorted.dedup_by(|next, kept| {
        let touches = next.min <= kept.max + 1;
        kept.max = if touches { kept.max.max(next.max) } else { kept.max };
        touches
    });
    sorted
}

/// What two sorted lists of ranges share.
pub(crate) fn shared(mut a: &[Range], mut b: &[Range]) -> Vec<Range> {
    let mut both = Vec::new();
    while let (Some(x), Some(y)) = (a.first(), b.first()) {
        both.push(Range::new(x.min.max(y.min), x.max.min(y.max)));
        if x.max < y.max { a = &a[1..] } else { b = &b[1..] }
    }
    merged(both)
}

/// A key as it is written, which is the name of a member such as `10` or `3:2`.
pub(crate) fn key_name(cx: &Checker<'_>, key: &Key) -> ast::Name {
    let text = match &key.kind {
        KeyKind::Name(name) => name.clone(),
        KeyKind::Literal(Literal::Number(digits), true) => format!("-{digits}"),
        KeyKind::Literal(..) => cx.program.sources.text(key.span).to_owned(),
    };
    ast::Name { text, span: key.span }
}

impl Checker<'_> {
    /// The values within `bounds` that a pattern of plain keys matches. `value` reads one key.
    pub(crate) fn matched(
        &mut self,
        pattern: &ast::Pattern,
        bounds: Range,
        value: &mut dyn FnMut(&mut Self, &Key) -> Lowered<i64>,
    ) -> Lowered<Vec<Range>> {
        let alternatives = pattern.alternatives.iter();
        all(alternatives.map(|it| self.alternative(it, pattern.span, bounds, value))).map(merged)
    }

    pub(crate) fn alternative(
        &mut self,
        alternative: &Alternative,
        span: Span,
        bounds: Range,
        value: &mut dyn FnMut(&mut Self, &Key) -> Lowered<i64>,
    ) -> Lowered<Range> {
        match alternative {
            Alternative::One(key) => value(self, key).map(Range::only),
            Alternative::Between(low, high) => {
                let (min, max) = (value(self, low), value(self, high));
                match Range::new(min?, max?) {
                    range if range.count() == 0 => Err(self.backward(low.span, high.span)),
                    range => Ok(range),
                }
            }
            Alternative::AtLeast(key) => Ok(Range::new(value(self, key)?, bounds.max)),
            Alternative::AtMost(key) => Ok(Range::new(bounds.min, value(self, key)?)),
            Alternative::Any => Ok(bounds),
            Alternative::UpTo(_) | Alternative::Case(..) | Alternative::Else => {
                let message = format!("`{}` cannot stand here", self.quote(span));
                let help = "write a value, a range such as `2-5`, a list such as `1, 3`, or `any`";
                Err(self.error(Code::InvalidKey, span, message, help))
            }
            Alternative::Broken => Err(Reported),
        }
    }

    /// The raw value of a key of a scalar type. It must lie within the type.
    pub(crate) fn key_value(&mut self, key: &Key, ty: &Type, subject: &str) -> Lowered<i64> {
        let (Type::Flag | Type::Number { .. } | Type::Length(_), KeyKind::Literal(literal, minus)) =
            (ty, &key.kind)
        else {
            let name = key_name(self, key);
            if matches!(ty, Type::Member(_) | Type::Record(_)) {
                return self.member(&name, ty).map(i64::from);
            }
            let message = format!("`{}` is not {}", name.text, self.describe(ty));
            let help = format!("write {}", self.sample(ty));
            return Err(self.error(Code::InvalidKey, key.span, message, help));
        };
        let mut body = Body::fixed(self, "a key", key.span);
        let mut value = body.literal(literal, key.span, Some(ty))?;
        if *minus && !matches!(literal, Literal::Flag(_) | Literal::None) {
            value = body.negate(value, key.span)?;
        }
        let declared = Declared { ty: ty.clone(), capped: false };
        body.convert(value, &declared, key.span, subject)?.as_scalar().ok_or(Reported)
    }
}
