//! Short ways to make expressions, for the lowering and for passes.

use crate::{Change, Comparison, Expr, ExprKind, Op, Place, Range, Type, Value};

impl Expr {
    /// A constant.
    pub fn literal(value: Value, ty: Type) -> Expr {
        Expr { kind: ExprKind::Literal(value), ty }
    }

    /// A constant scalar. A number or length gets the bounds of that one value.
    pub fn scalar(value: i64, ty: &Type) -> Expr {
        Expr::literal(Value::Scalar(value), ty.with_range(Range::only(value)))
    }

    /// A constant whole number.
    pub fn whole(value: i64) -> Expr {
        Expr::scalar(value, &Type::whole(0, 0))
    }

    /// `yes` or `no`.
    pub fn flag(value: bool) -> Expr {
        Expr::scalar(value.into(), &Type::Flag)
    }

    /// The value in a place.
    pub fn read(place: Place, ty: Type) -> Expr {
        Expr { kind: ExprKind::Read(place), ty }
    }

    /// An operation.
    pub fn apply(op: Op, operands: impl Into<Vec<Expr>>, ty: Type) -> Expr {
        Expr { kind: ExprKind::Apply(op, operands.into()), ty }
    }

    /// The value, if this is a constant.
    pub fn as_literal(&self) -> Option<&Value> {
        if let ExprKind::Literal(value) = &self.kind { Some(value) } else { None }
    }

    /// The raw value, if this is a constant scalar.
    pub fn as_scalar(&self) -> Option<i64> {
        if let Some(Value::Scalar(value)) = self.as_literal() { Some(*value) } else { None }
    }

    /// Compares two values.
    #[must_use]
    pub fn compare(self, comparison: Comparison, other: Expr) -> Expr {
        Expr::apply(Op::Compare(comparison), [self, other], Type::Flag)
    }

    /// Whether two values are equal.
    #[must_use]
    pub fn equals(self, other: Expr) -> Expr {
        self.compare(Comparison::Equal, other)
    }

    /// Whether this set or list holds an element.
    #[must_use]
    pub fn contains(self, element: Expr) -> Expr {
        Expr::apply(Op::Contains, [self, element], Type::Flag)
    }

    /// The opposite of a flag.
    #[must_use]
    pub fn negated(self) -> Expr {
        match self.kind {
            ExprKind::Literal(value) => Expr::flag(value == Value::Scalar(0)),
            ExprKind::Apply(Op::Not, mut operands) => operands.remove(0),
            ExprKind::Apply(Op::Compare(comparison), operands) => {
                Expr::apply(Op::Compare(comparison.opposite()), operands, Type::Flag)
            }
            kind => Expr::apply(Op::Not, [Expr { kind, ty: self.ty }], Type::Flag),
        }
    }

    /// Whether both flags hold.
    #[must_use]
    pub fn and(self, other: Expr) -> Expr {
        match (self.as_scalar(), other.as_scalar()) {
            (Some(0), _) | (_, Some(1)) => self,
            (Some(_), _) => other,
            _ => Expr { kind: ExprKind::And(Box::new(self), Box::new(other)), ty: Type::Flag },
        }
    }

    /// Whether either flag holds.
    #[must_use]
    pub fn or(self, other: Expr) -> Expr {
        match (self.as_scalar(), other.as_scalar()) {
            (Some(1), _) | (_, Some(0)) => self,
            (Some(_), _) => other,
            _ => Expr { kind: ExprKind::Or(Box::new(self), Box::new(other)), ty: Type::Flag },
        }
    }

    /// One of two values, by this flag. `ty` accepts both.
    #[must_use]
    pub fn choose(self, then: Expr, otherwise: Expr, ty: Type) -> Expr {
        match self.as_scalar() {
            Some(0) => otherwise,
            Some(_) => then,
            None => {
                let kind = ExprKind::If(Box::new(self), Box::new(then), Box::new(otherwise));
                Expr { kind, ty }
            }
        }
    }
}

impl Comparison {
    /// The comparison with its operands changed round.
    #[must_use]
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Equal | Comparison::NotEqual => self,
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
        }
    }

    /// The comparison that holds exactly when this one does not.
    #[must_use]
    pub fn opposite(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Greater => Comparison::AtMost,
            Comparison::AtLeast => Comparison::Less,
        }
    }

    /// Whether it holds between two scalars.
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::AtMost => a <= b,
            Comparison::Greater => a > b,
            Comparison::AtLeast => a >= b,
        }
    }
}

impl Change {
    /// The value that is stored, given the type of the place.
    pub fn value(&self, ty: &Type) -> Expr {
        let (op, amount) = match (self.subtract, self.amount.ty.range()) {
            (false, amount) => (Op::Add, amount),
            (true, amount) => (Op::Subtract, amount.map(|by| Range::new(-by.max, -by.min))),
        };
        let wide = ty.range().zip(amount).map_or_else(
            || ty.clone(),
            |(held, by)| ty.with_range(Range::new(held.min + by.min, held.max + by.max)),
        );
        let held = Expr::read(self.place.clone(), ty.clone());
        let sum = Expr::apply(op, [held, self.amount.clone()], wide);
        match self.overflow {
            Some(overflow) => Expr::apply(Op::Fit(overflow), [sum], ty.clone()),
            None => sum,
        }
    }
}
