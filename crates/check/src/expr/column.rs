//! `thing.column`, `thing.column(inputs)` and `Kind.Member`.

use playsheet_ir::{Expr, Op, Type, Value};
use playsheet_source::{Code, Span, list, meant, same_letters};
use playsheet_syntax::ast::{self, Arg, ExprKind, Name};

use super::Reference;
use super::geometry::coordinate;
use crate::body::{Body, as_local};
use crate::checker::{Lowered, Reported};
use crate::declare::Computed;
use crate::index::Index;
use crate::names::{Column, MemberRef, Symbol};
use crate::routine::RoutineId;

impl Body<'_, '_> {
    /// The type of sides, in `Side.North`. It has no symbol, since `side` is so common a name.
    fn sides_before(&self, owner: &ast::Expr, name: &Name) -> Option<Type> {
        let ty = Type::Member(self.cx.program.sides);
        let is_type = matches!(&owner.kind, ExprKind::Name(text) if text == "Side");
        let is_side = self.cx.names.member_of(&name.text, &ty).is_some();
        let is_hidden = || self.lookup("Side").is_some() || self.cx.names.is_written("Side");
        (is_type && is_side && !is_hidden()).then_some(ty)
    }

    pub(super) fn field(
        &mut self,
        owner: &ast::Expr,
        name: &Name,
        span: Span,
    ) -> Lowered<Reference> {
        let kind = self.sides_before(owner, name).or_else(|| match self.symbol_of(owner) {
            Some(Symbol::Domain(domain)) => Some(Type::Member(domain)),
            Some(Symbol::Record(record)) => Some(Type::Record(record)),
            _ => None,
        });
        let is_column = self
            .shadowed_type(owner)
            .is_some_and(|ty| self.cx.member_meant(&name.text, &ty).is_none());
        if let Some(ty) = kind.filter(|_| !is_column) {
            if let (ExprKind::Name(text), Type::Member(domain)) = (&owner.kind, &ty)
                && self.spelling(text) != text
                && self.cx.member_meant(&name.text, &ty).is_none()
                && self.cx.names.column(*domain, &name.text).is_some()
            {
                return Err(self.not_in_scope(&Name { text: text.clone(), span: owner.span }));
            }
            let member = MemberRef { position: self.cx.member(name, &ty)?, ty, minor: false };
            return self.member_value(&member, name, &[], span).map(Reference::Value);
        }
        let value = self.expr_or_items(owner, self.hex_named(owner).as_ref())?;
        // What the writer did not declare, such as `top` or `rank`, has no capitals.
        self.cx.note_spelling(&name.text.to_lowercase(), name.span);
        if let Some(pile) = self.as_pile(&value) {
            self.cx.note_candidates(&name.text, || vec!["top".into()]);
            if name.text.eq_ignore_ascii_case("top") {
                return self.top_card(pile, span).map(Reference::Value);
            }
        }
        let keeps_rows = name.text.eq_ignore_ascii_case("total") || name.text == Index::CURSOR;
        let value = if keeps_rows { value } else { self.totalled(value) };
        let value = self.require(value, owner.span)?;
        self.column(value, name, span)
    }

    /// A named part of a value that is not `none`.
    fn column(&mut self, owner: Expr, name: &Name, span: Span) -> Lowered<Reference> {
        let known: Vec<String> = match (&owner.ty, name.text.as_str()) {
            (Type::Point, "x" | "X") => {
                return Ok(Reference::Value(coordinate(owner, Op::X)));
            }
            (Type::Point, "y" | "Y") => {
                return Ok(Reference::Value(coordinate(owner, Op::Y)));
            }
            (Type::Point, _) => vec!["x".into(), "y".into()],
            (Type::Member(domain), text) => match self.cx.column_named(*domain, name) {
                Some(Column::Var(var)) => return self.variable(var, vec![owner], span),
                Some(Column::Routine(routine)) => {
                    let value = self.call_column(routine, owner, name, &[], span)?;
                    return self.column_value(value, span).map(Reference::Value);
                }
                Some(Column::Text) => {
                    let message = format!("`{}` holds text, which is only printed", name.text);
                    let help = "to read it in a rule, give the column a type, such as a `kind`";
                    return Err(self.cx.error(Code::TypeMismatch, name.span, message, help));
                }
                Some(Column::Broken) => return Err(Reported),
                None => {
                    let grid = self.cx.grid_size(&owner.ty);
                    if let (Some((width, _)), "column" | "row") = (grid, &*text.to_lowercase()) {
                        return self.grid_coordinate(owner, width, name).map(Reference::Value);
                    }
                    let columns = self.cx.names.columns(*domain).iter().map(|(it, _)| &*it.text);
                    columns
                        .chain(grid.iter().flat_map(|_| ["column", "row"]))
                        .map(String::from)
                        .collect()
                }
            },
            (Type::Record(record), text) => match self.cx.program.records[*record].cases.as_slice()
            {
                [case] => match meant(text, case.fields.iter().map(|it| it.about.name.as_str())) {
                    Some(at) => {
                        self.cx.note_reference(name, case.fields[at].about.span);
                        return Ok(Reference::Value(field_of(
                            owner,
                            at,
                            case.fields[at].ty.clone(),
                        )));
                    }
                    None => case.fields.iter().map(|field| field.about.name.clone()).collect(),
                },
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        self.read_game(span)?;
        let what = format!("column of {}", self.cx.describe(&owner.ty));
        let help = match (known.as_slice(), &owner.ty) {
            ([], Type::Set(_)) => {
                format!("take one at a time, as in `sum(x in …: x.{})`", name.text)
            }
            ([], Type::Record(_)) => {
                "name what a member holds in a row of `results`, as in `| Member(x) | …`".to_owned()
            }
            ([], _) => "it has no columns: check what stands before the dot".to_owned(),
            _ => format!("it has {}", list(known.iter().map(|it| format!("`{it}`")), "and")),
        };
        Err(self.cx.unknown(&what, name, |_| known, help))
    }

    /// `thing.column` or `thing.column(inputs)`, if some roster has such a column of this kind.
    pub(crate) fn column_call(&mut self, written: &ast::Expr) -> Option<Lowered<Option<Expr>>> {
        let (callee, args) = match &written.kind {
            ExprKind::Call(callee, args) => (&**callee, args.as_slice()),
            _ => (written, [].as_slice()),
        };
        let ExprKind::Field(owner, name) = &callee.kind else { return None };
        let is_plain = |it: &Computed<'_>| it.column.ty.is_some() && std::ptr::eq(callee, written);
        self.cx
            .computed
            .iter()
            .find(|it| same_letters(&it.column.name.name.text, &name.text) && !is_plain(it))?;
        Some(self.required(owner, None).and_then(|member| {
            let column = if let Type::Member(domain) = member.ty {
                self.cx.column_named(domain, name)
            } else {
                None
            };
            match column {
                Some(Column::Routine(routine)) => {
                    self.call_column(routine, member, name, args, written.span)
                }
                _ if args.is_empty() => {
                    self.column(member, name, written.span).map(|it| Some(self.read(it)))
                }
                _ => self
                    .column(member, name, callee.span)
                    .and_then(|_| Err(self.not_callable(callee.span))),
            }
        }))
    }

    fn call_column(
        &mut self,
        routine: RoutineId,
        member: Expr,
        name: &Name,
        args: &[Arg],
        span: Span,
    ) -> Lowered<Option<Expr>> {
        self.read_game(span)?;
        let callable = self.cx.callable(routine, name.span)?;
        let mark = self.mark();
        let inputs = self.single_arguments(name, &callable.params[1..], args, span)?;
        let member = self.hold(member, mark);
        // A card stays where it was, as far as the text shows, while its own effect runs.
        let origin = as_local(&member).and_then(|it| self.origins.get(it).cloned());
        let value = self.invoke(
            &callable,
            name,
            [std::slice::from_ref(&member), inputs.as_slice()].concat(),
            span,
        )?;
        self.origins.moved(&member, origin);
        Ok(value)
    }

    /// The value of a column that was called, which must not be one of effects.
    pub(super) fn column_value(&mut self, value: Option<Expr>, span: Span) -> Lowered<Expr> {
        value.ok_or_else(|| {
            let help = format!("write `resolve {}` on a line of its own", self.cx.quote(span));
            self.cx.error(Code::MissingValue, span, "this is an effect, and gives no value", help)
        })
    }
}

/// One field of a record that has one case.
pub(crate) fn field_of(record: Expr, position: usize, ty: Type) -> Expr {
    match record.as_literal() {
        Some(Value::Record(_, fields)) => match fields[position] {
            Value::Scalar(value) if !matches!(ty, Type::Optional(_)) => Expr::scalar(value, &ty),
            ref other => Expr::literal(other.clone(), ty),
        },
        _ => Expr::apply(Op::Field(position as u32), [record], ty),
    }
}
