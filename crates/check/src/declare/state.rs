//! Options, state and scores, and the values that variables start with.

use playsheet_ir::{
    About, DomainId, Expr, ExprKind, Op, Overflow, Range, Type, Value, Var, VarId, VarRole,
    Visibility,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind, RosterCell};

use super::Computed;
use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, all, unlabelled};
use crate::events::may_fault;
use crate::names::{Column, Symbol};
use crate::totals::{Total, width};
use crate::types::{Declared, has_obvious_start};

/// The most cells that one variable may have.
const MAX_CELLS: u64 = 65_536;

/// A variable whose first value is yet to be lowered.
pub(crate) struct Start<'a> {
    pub var: VarId,
    pub default: Option<&'a ast::Expr>,
    /// Each member's cell, if a roster's table has this column. A space or an edge may have none.
    pub cells: Option<Vec<Option<&'a RosterCell>>>,
    /// The deck and the column, if it is one of cards. Those may read the game instead.
    pub card_column: Option<(DomainId, &'a ast::Column)>,
}

impl<'a> Checker<'a> {
    /// Adds a variable that starts blank and that everyone sees.
    pub(crate) fn add_var(
        &mut self,
        about: About,
        role: VarRole,
        indices: Vec<Type>,
        ty: Type,
    ) -> VarId {
        let (initial, visibility) = (vec![self.blank(&ty)], Visibility::All);
        let var = Var {
            about,
            role,
            indices,
            ty,
            initial,
            visibility,
            announce: None,
            before_branch: None,
        };
        let (span, width) = (var.about.span, width(&self.program, &var.ty));
        let var = self.program.vars.push(var);
        // One that is too large by itself has a message of its own.
        let cells = Some(self.program.cell_count(var)).filter(|&cells| cells <= MAX_CELLS);
        let _ = self.tally(Total::State, cells.unwrap_or(0) * width, span);
        var
    }

    /// Adds a variable whose size the writer chose.
    pub(crate) fn add_declared(
        &mut self,
        about: About,
        role: VarRole,
        indices: Vec<Type>,
        declared: Declared,
    ) -> Lowered<VarId> {
        let span = about.span;
        let var = self.add_var(about, role, indices, declared.ty);
        self.capped.extend(declared.capped.then_some(var));
        self.within_limit(self.program.cell_count(var), MAX_CELLS, "cells of one state", span)?;
        self.has_room().map(|()| var)
    }

    /// The type of a variable's cells, as it was declared.
    pub(crate) fn declared_type(&self, var: VarId) -> Declared {
        Declared { ty: self.program.vars[var].ty.clone(), capped: self.capped.contains(&var) }
    }

    pub(super) fn declare_option(&mut self, decl: &Decl) {
        let DeclKind::Option(option) = &decl.kind else { return };
        let Ok(declared) = self.resolve_type(&option.ty) else { return };
        let name = ast::Labelled { name: option.name.clone(), label: option.label.clone() };
        let about = self.about(&name, &decl.doc, decl.span);
        let Ok(var) = self.add_declared(about, VarRole::Option, Vec::new(), declared) else {
            return;
        };
        let default = match &option.default {
            Some(default) => self.option_value(var, default),
            None => self.unstated_start(var),
        };
        self.program.vars[var].initial = default.into_iter().collect();
        self.names.define(&option.name, Symbol::Var(var));
    }

    /// A value for an option, which must be written out.
    pub(crate) fn option_value(&mut self, option: VarId, value: &ast::Expr) -> Lowered<Expr> {
        let declared = self.declared_type(option);
        let subject = format!("`{}`", self.program.vars[option].about.name);
        let mut body = Body::fixed(self, "the value of an option", value.span);
        let constant = body.constant(value, Some(&declared.ty))?;
        body.convert(constant, &Declared { capped: false, ..declared }, value.span, &subject)
    }

    pub(super) fn declare_state(
        &mut self,
        decl: &Decl,
        state: &'a ast::State,
    ) -> Lowered<Start<'a>> {
        let indices = all(state.indices.iter().map(|index| self.index_type(index)));
        let declared = self.resolve_type(&state.ty)?;
        let about = self.about(&state.name, &decl.doc, decl.span);
        let var = self.add_declared(about, VarRole::State, indices?, declared)?;
        self.names.define(&state.name.name, Symbol::Var(var));
        self.note_seen_by(var, state.seen_by.as_ref());
        Ok(Start { var, default: state.initial.as_ref(), cells: None, card_column: None })
    }

    pub(super) fn declare_score(
        &mut self,
        decl: &Decl,
        ty: &ast::Type,
        default: Option<&'a ast::Expr>,
    ) -> Lowered<Start<'a>> {
        let name = ast::Name { text: "score".into(), span: ty.span };
        self.names.doubtful.insert(name.text.clone());
        let sides = self.sides(decl.span)?;
        let declared = self.resolve_type(ty)?;
        if !matches!(declared.ty, Type::Number { scale: 1, .. }) {
            let help = "give it a range of whole numbers, as in `score 0..100`";
            return Err(self.error(Code::InvalidType, ty.span, "a score is a whole number", help));
        }
        let about = self.about(&unlabelled(&name), &decl.doc, decl.span);
        let var = self.add_declared(about, VarRole::State, vec![Type::Member(sides)], declared)?;
        self.program.score = Some(var);
        self.names.supply("score", Symbol::Var(var));
        self.names.add_column(sides, name, Column::Var(var));
        Ok(Start { var, default, cells: None, card_column: None })
    }

    pub(super) fn lower_start(&mut self, Start { var, default, cells, card_column }: Start<'a>) {
        if self.has_room().is_err() {
            return;
        }
        let before = self.checkpoint();
        let default = default.map(|value| self.start_value(var, value));
        let initial = all(cells.clone().unwrap_or(vec![None]).into_iter().map(|cell| match cell {
            Some(cell) => self.cell_value(var, cell, &default),
            None => default.clone().unwrap_or_else(|| self.unstated_start(var)),
        }));
        match (initial, card_column.filter(|(_, it)| it.seen_by.is_none())) {
            // Whatever is really wrong with it is reported when it is lowered as a function.
            (Err(Reported), Some((domain, column))) => {
                self.retract(before);
                self.program.vars[var].role = VarRole::Internal;
                let meaning = self.add_computed(Computed { domain, column, cells });
                self.names.add_column(domain, column.name.name.clone(), meaning);
            }
            (initial, _) => self.program.vars[var].initial = initial.unwrap_or_default(),
        }
    }

    fn cell_value(
        &mut self,
        var: VarId,
        cell: &RosterCell,
        default: &Option<Lowered<Expr>>,
    ) -> Lowered<Expr> {
        let column = &self.program.vars[var];
        let (name, sample) = (column.about.name.clone(), self.sample(&column.ty));
        match cell {
            RosterCell::Value(value, _) => self.start_value(var, value),
            RosterCell::Blank(span) => default.clone().unwrap_or_else(|| {
                let help = format!("write {sample}; or give the column a default with `=`");
                Err(self.error(Code::BlankCell, *span, format!("this row has no `{name}`"), help))
            }),
            RosterCell::Words(_, span) => {
                let message = format!("the column `{name}` cannot hold words");
                Err(self.error(Code::TypeMismatch, *span, message, format!("write {sample}")))
            }
            _ => Err(Reported),
        }
    }

    fn start_value(&mut self, var: VarId, value: &ast::Expr) -> Lowered<Expr> {
        let subject = format!("`{}`", self.program.vars[var].about.name);
        let start = self.fixed_value(value, &self.declared_type(var), &subject)?;
        if self.program.field.is_some() && start.ty == Type::Point && start.as_literal().is_none() {
            return Ok(Expr::apply(Op::Fit(Overflow::Cap), [start], Type::Point));
        }
        self.on_field(&start, value.span)?;
        Ok(start)
    }

    fn unstated_start(&mut self, var: VarId) -> Lowered<Expr> {
        let Var { about, ty, .. } = &self.program.vars[var];
        if has_obvious_start(ty) {
            return Ok(self.blank(ty));
        }
        let message = format!("`{}` does not say what it starts as", about.name);
        let help = format!("add `=` and {}; or add `or none` to its type", self.sample(ty));
        Err(self.error(Code::MissingValue, about.span, message, help))
    }

    /// A value that is worked out before play, from constants and options. It can be copied
    /// anywhere: it has no locals and cannot fault.
    pub(crate) fn fixed_value(
        &mut self,
        written: &ast::Expr,
        to: &Declared,
        subject: &str,
    ) -> Lowered<Expr> {
        let mut body = Body::fixed(self, "a starting value", written.span);
        let value = body.sealed("", |body| {
            let value = body.expr(written, Some(&to.ty))?;
            let capped = to.capped && value.as_literal().is_none();
            body.convert(value, &Declared { ty: to.ty.clone(), capped }, written.span, subject)
        })?;
        let mut plain = !may_fault(&value);
        value
            .walk(&mut |part| plain &= !matches!(part.kind, ExprKind::Let(..) | ExprKind::Fold(_)));
        if plain {
            return Ok(value);
        }
        let message =
            format!("this may not fit {subject}, which holds `{}`", self.type_name(&to.ty));
        let help = "widen the range or mark it `capped`, or work the value out in `setup`";
        Err(self.error(Code::NotConstant, written.span, message, help))
    }

    /// Refuses a constant point that is off the field.
    pub(crate) fn on_field(&mut self, point: &Expr, span: Span) -> Lowered<()> {
        let (Some(&Value::Point(x, y)), Some((width, depth))) =
            (point.as_literal(), self.program.field)
        else {
            return Ok(());
        };
        if (0..=width).contains(&x) && (0..=depth).contains(&y) {
            return Ok(());
        }
        let length = Type::Length(Range::LENGTH);
        let [zero, width, depth] = [0, width, depth].map(|it| self.show(&length, it));
        let help = format!("write a point from `({zero}, {zero})` to `({width}, {depth})`");
        Err(self.error(Code::OutOfRange, span, "this point is off the field", help))
    }
}
