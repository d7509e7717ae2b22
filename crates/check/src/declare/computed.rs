//! Columns that are worked out when they are read, and columns of effects.
//!
//! Each is a function that takes the member, and then the column's own inputs.

use playsheet_ir::{Arm, DomainId, Expr, FunctionRole, Pattern, Range, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, EffectKind, Name, RosterCell};

use crate::body::{Binding, Body, Power, Results};
use crate::checker::{Checker, Lowered, Reported, all, made_up};
use crate::names::Column;
use crate::patterns::merged;
use crate::routine::{Callable, Definition, Parameter};

/// The text of such a column.
#[derive(Clone)]
pub(crate) struct Computed<'a> {
    pub domain: DomainId,
    pub column: &'a ast::Column,
    /// Each member's cell, if the table has this column.
    pub cells: Option<Vec<Option<&'a RosterCell>>>,
}

impl<'a> Checker<'a> {
    pub(super) fn add_computed(&mut self, computed: Computed<'a>) -> Column {
        let name = computed.column.name.name.clone();
        self.computed.push(computed);
        Column::Routine(self.routines.add(name, Definition::Column(self.computed.len() - 1)))
    }

    pub(crate) fn lower_column(&mut self, index: usize) -> Lowered<Callable> {
        let Computed { domain, column, cells } = self.computed[index].clone();
        let (ty, name) = (Type::Member(domain), &column.name.name);
        let result = column.ty.as_ref().map(|ty| self.resolve_type(ty)).transpose()?;
        let mut about = self.about(&column.name, &column.doc, column.span);
        about.name = format!("{} {}", self.type_name(&ty), name.text);
        let owner = Name { text: self.noun(&ty), span: name.span };
        let owner = Parameter {
            name: owner,
            label: None,
            declared: ty.clone().into(),
            default: None,
            revives: false,
        };

        let mut body = Body::new(self, &name.text, column.span);
        body.receive(&owner);
        let member = body.get(body.params[0].local);
        let inputs = body.parameters(column.params.as_deref().unwrap_or_default());
        match &result {
            Some(declared) => {
                (body.power, body.results) =
                    (Power::Reads("a column"), Results::Declared(declared.clone()))
            }
            None => {
                body.log_resolved(member.clone());
                body.pass_effect(&member, name.span, cells.as_deref().unwrap_or_default());
            }
        }
        let lowered = match cells {
            Some(cells) => body.cell_arms(&owner, domain, column, &cells),
            None => body.computed_cell(column, None),
        };
        let role = if result.is_some() { FunctionRole::Rule } else { FunctionRole::Action };
        let result = result.map(|declared| declared.ty);
        let function = body.finish(about, role, result.clone());
        let params = std::iter::once(owner).chain(lowered.and(inputs)?).collect();
        Ok(Callable::new(function, params, Ok(result.clone()), result.is_some()))
    }
}

impl Body<'_, '_> {
    /// Passes the landmark of a card's cell in a column of effects.
    fn pass_effect(&mut self, card: &Expr, column: Span, cells: &[Option<&RosterCell>]) {
        let Some(deck) = self.cx.deck_of(&card.ty).filter(|_| !cells.is_empty()) else { return };
        let landmark = |(cell, position): (&Option<&RosterCell>, u32)| {
            let Some(RosterCell::Effect(effect)) = cell else { return None };
            let name = self.cx.program.domains[deck].members[position as usize].about.span;
            let spans = [name, name.to(effect.span)];
            self.cx.effect_landmark((deck, position), (None, Some(column)), effect, spans)
        };
        let landmarks: Vec<_> = cells.iter().zip(0..).map(landmark).collect();
        self.pass_card(card, landmarks);
    }

    /// One arm for each member, shared by neighbours whose cells come to the same.
    fn cell_arms(
        &mut self,
        owner: &Parameter,
        domain: DomainId,
        column: &ast::Column,
        cells: &[Option<&RosterCell>],
    ) -> Lowered<()> {
        let member = self.get(self.params[0].local);
        let blocks = all(cells.iter().zip(0..).map(|(cell, position)| {
            self.name = self.cx.show(&member.ty, position);
            let (block, lowered) = self.capture(|body| {
                body.scoped(|body| {
                    // A default stays the same for every member, so that their arms can be one.
                    if let Some(RosterCell::Value(..) | RosterCell::Effect(_)) = cell {
                        body.bind(&owner.name, Binding::Member(domain, position));
                    }
                    body.computed_cell(column, *cell)
                })
            });
            lowered.map(|()| block)
        }))?;
        let mut arms: Vec<Arm> = Vec::new();
        for (body, position) in blocks.into_iter().zip(0..) {
            let same = |arm: &&mut Arm| {
                arm.body.iter().map(|it| &it.kind).eq(body.iter().map(|it| &it.kind))
            };
            match arms.iter_mut().rev().take(8).find(same).map(|arm| &mut arm.patterns[0]) {
                Some(Pattern::Among(ranges)) => {
                    *ranges = merged(ranges.iter().copied().chain([Range::only(position)]))
                }
                _ => arms.push(Arm {
                    patterns: vec![Pattern::Among(vec![Range::only(position)])],
                    body,
                }),
            }
        }
        self.span = column.span;
        self.emit(StmtKind::Match(vec![member], arms));
        Ok(())
    }

    fn computed_cell(&mut self, column: &ast::Column, cell: Option<&RosterCell>) -> Lowered<()> {
        let name = &column.name.name;
        let written = match (cell, &column.default) {
            (Some(RosterCell::Effect(effect)), _) => return self.effect_cell(effect, name),

            (Some(RosterCell::Value(value, _)), _) => value,
            (Some(RosterCell::Blank(_)) | None, Some(default)) if column.ty.is_some() => default,
            (Some(RosterCell::Blank(span)), _) => return Err(self.blank_cell(column, *span)),
            (None, _) => return Err(self.blank_cell(column, name.span)),
            (Some(RosterCell::Words(_, span)), _) => {
                let message = format!("the column `{}` cannot hold words", name.text);
                return Err(self.cx.error(
                    Code::TypeMismatch,
                    *span,
                    message,
                    "write a value, or a way to work one out",
                ));
            }
            (Some(_), _) => return Err(Reported),
        };
        self.span = written.span;
        let value = self.expr(written, self.result_hint().as_ref())?;
        self.name.clone_from(&name.text);
        self.give(value, written.span, true)
    }

    fn blank_cell(&mut self, column: &ast::Column, span: Span) -> Reported {
        let help = if column.ty.is_some() {
            "write a value, or give the column a default with `=`"
        } else {
            "write what happens; if nothing does, write `nothing`"
        };
        self.cx.error(
            Code::BlankCell,
            span,
            format!("this has no `{}`", column.name.name.text),
            help,
        )
    }

    /// Each effect is a function of its own, so that a large deck makes no huge one.
    fn effect_cell(&mut self, effect: &ast::Effect, column: &Name) -> Lowered<()> {
        self.span = effect.span;
        match &effect.kind {
            EffectKind::Run { sentence: None, body }
                if body.stmts.iter().all(|it| matches!(it.kind, ast::StmtKind::Nothing)) =>
            {
                Ok(())
            }
            EffectKind::Run { sentence, body } => {
                let doc = sentence.as_ref().map(|it| self.cx.wording(it)).unwrap_or_default();
                let about = made_up(format!("{} {}", self.name, column.text), doc, effect.span);
                let outlined = self.outline(about, |it| it.row(sentence.as_ref(), body, false))?;
                self.run(outlined.function, outlined.args());
                Ok(())
            }
            EffectKind::AsIn(name) => {
                let help = "put the shared effect in an action, and call it from both rows";
                Err(self.cx.error(
                    Code::Misplaced,
                    name.span,
                    "`as in` belongs in a phase's card table",
                    help,
                ))
            }
            EffectKind::Blank => {
                let help = "write what happens; if nothing does, write `nothing`";
                Err(self.cx.error(
                    Code::BlankCell,
                    effect.span,
                    format!("this has no `{}`", column.text),
                    help,
                ))
            }
            EffectKind::Broken => Err(Reported),
        }
    }
}
