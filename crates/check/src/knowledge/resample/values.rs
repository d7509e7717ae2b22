//! Any value of a type, each as likely as the others.

use playsheet_ir::{Expr, Op, Place, Range, Source, StmtKind, Type};

use crate::body::{Body, combine, present};

impl Body<'_, '_> {
    pub(super) fn uniform(&mut self, ty: Type) -> Expr {
        let local = self.local("any", ty);
        self.emit(StmtKind::Uniform(local));
        self.get(local)
    }

    /// Any value of a type. Each case of a record, and `none`, counts as one value.
    pub(super) fn any_value(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                self.uniform(ty.clone())
            }
            Type::Point => {
                let (width, depth) =
                    self.cx.program.field.unwrap_or((Range::LENGTH.max, Range::LENGTH.max));
                let halves =
                    [width, depth].map(|edge| self.uniform(Type::Length(Range::new(0, edge))));
                Expr::apply(Op::Point, halves, Type::Point)
            }
            Type::Optional(inner) => {
                let values = self.cx.program.bounds(inner).map_or(1, |it| it.count().min(1 << 31));
                let absent = self.uniform(Type::whole(0, values as i64)).equals(Expr::whole(0));
                absent.choose(self.cx.blank(ty), present(self.any_value(inner)), ty.clone())
            }
            Type::Set(element) => {
                let set = self.store_mutable("some", ty.clone(), self.cx.blank(ty));
                let all = Source::Items(self.every(element));
                self.for_each("each", (**element).clone(), all, |body, one, _| {
                    let included = body.uniform(Type::Flag);
                    body.when(included, |body| body.insert(Place::Local(set), one));
                });
                self.get(set)
            }
            Type::Record(record) => {
                let cases = self.cx.program.records[*record].cases.clone();
                let which = self.uniform(Type::whole(0, cases.len() as i64 - 1));
                let value = self.store_mutable("value", ty.clone(), self.cx.blank(ty));
                for (case, number) in cases.iter().zip(0..) {
                    self.when(which.clone().equals(Expr::whole(number.into())), |body| {
                        let fields: Vec<Expr> =
                            case.fields.iter().map(|field| body.any_value(&field.ty)).collect();
                        body.emit(StmtKind::Assign(
                            Place::Local(value),
                            Expr::apply(Op::Build(number), fields, ty.clone()),
                        ));
                    });
                }
                self.get(value)
            }
            Type::List(item, most) => {
                let list = self.store_mutable("some", ty.clone(), self.cx.blank(ty));
                self.times(Expr::whole((*most).into()), |body, _| {
                    let longer = combine(Op::Push, body.get(list), body.any_value(item));
                    body.emit(StmtKind::Assign(Place::Local(list), longer));
                });
                self.get(list)
            }
        }
    }
}
