//! What happens to pieces: they move, leave play, come back, and miss their orders.

use playsheet_ir::{EventRole, Expr, Id, Op, Place, Source, StmtKind, Type, VarId};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, ExprKind, Travel};

use crate::body::{Body, single};
use crate::checker::{Lowered, made_up};
use crate::expr::LENGTH;
use crate::routine::Parameter;

impl Body<'_, '_> {
    /// The set of those in play, for a type that must be that of a piece.
    pub(crate) fn piece(&mut self, ty: &Type, span: Span) -> Lowered<VarId> {
        self.cx.in_play(ty).ok_or_else(|| {
            let message = format!("{} is not a piece", self.cx.describe(ty));
            let help =
                "pieces are the rows of a `pieces` roster; a card goes to a pile with `move`";
            self.cx.error(Code::TypeMismatch, span, message, help)
        })
    }

    /// `remove` or `return`, of one piece or of a set.
    pub(super) fn set_in_play(&mut self, written: &ast::Expr, present: bool) -> Lowered<()> {
        self.act("change anything", self.span)?;
        self.not_one_for_all(written)?;
        let pieces = match written.kind {
            ExprKind::List(_) => self.listed(written, None)?,
            _ => self.required(written, None)?,
        };
        let ty = pieces.ty.element().unwrap_or(&pieces.ty).clone();
        let in_play = self.piece(&ty, written.span)?;
        let (verb, past, wording) = if present {
            self.revive(&pieces);
            ("return", "returned", "{} returns to play.")
        } else {
            ("remove", "removed", "{} leaves play.")
        };
        let (noun, key) = (self.cx.noun(&ty), (verb, in_play.index()));
        let about = made_up(format!("{verb}_{noun}"), format!("What `{verb}` does."), self.span);
        let function = self.cx.helper(key, about, |body| {
            let piece = body.param(&noun, ty.clone());
            let about =
                made_up(format!("{noun} {past}"), format!("A piece was {past}."), body.span);
            let event = body.cx.shared_event(
                key,
                about,
                EventRole::Story,
                wording,
                std::slice::from_ref(&ty),
            );
            let here = body.cell(in_play, []).contains(piece.clone());
            body.when(if present { here.negated() } else { here }, |body| {
                body.change_set(Place::Cell(in_play, Vec::new()), !present, single(piece.clone()));
                body.log(event, [piece]);
            });
            None
        });
        match pieces.ty {
            Type::Set(_) => self.for_each(&noun, ty, Source::Items(pieces), |body, one, _| {
                body.run(function, [one])
            }),
            _ => self.run(function, [pieces]),
        }
        Ok(())
    }

    /// Leaves the function at once if one of its arguments is a piece that is out of play.
    pub(crate) fn skip_if_removed(&mut self, params: &[Parameter], log: bool) {
        let locals: Vec<_> = self.params.iter().map(|param| param.local).collect();
        for (param, local) in params.iter().zip(locals).filter(|(param, _)| !param.revives) {
            let ty = &param.declared.ty;
            let Some(in_play) = self.cx.in_play(ty) else { continue };
            let piece = self.get(local);
            self.when(self.cell(in_play, []).contains(piece.clone()).negated(), |body| {
                if log {
                    let name = format!("{} wasted", body.cx.noun(ty));
                    let about = made_up(
                        name,
                        "An action was skipped: its piece is out of play.",
                        body.span,
                    );
                    let (key, wording) =
                        (("wasted", in_play.index()), "Wasted: {} is out of play.");
                    let event = body.cx.shared_event(
                        key,
                        about,
                        EventRole::Wasted,
                        wording,
                        std::slice::from_ref(ty),
                    );
                    body.log(event, [piece]);
                }
                body.emit(StmtKind::Return(None));
            });
        }
    }

    /// `move PIECE toward GOAL by LENGTH stopping within LENGTH of OBSTACLES`
    pub(super) fn travel(&mut self, travel: &Travel) -> Lowered<()> {
        self.act("change anything", self.span)?;
        let piece = self.required(&travel.piece, None).map(|it| self.share("piece", it));
        let goal = self.position(&travel.goal).map(|it| self.share("goal", it));
        let by = travel.by.as_ref().map(|by| self.value(by, &LENGTH.into(), "how far it moves"));
        let piece = piece?;
        let Some(column) = self.position_column(&piece.ty) else {
            let message = format!("{} has no place on the field", self.cx.describe(&piece.ty));
            let help = "give its roster a column `at: Point`";
            return Err(self.cx.error(Code::TypeMismatch, travel.piece.span, message, help));
        };
        let from = self.position_of(piece.clone(), travel.piece.span)?;
        let from = self.store("from", from);
        let to = match (by.transpose()?, travel.away) {
            (Some(by), away) => {
                let by = if away { self.negate(by, self.span)? } else { by };
                Expr::apply(Op::Toward, [from.clone(), goal?, by], Type::Point)
            }
            (None, false) => goal?,
            (None, true) => {
                let help = format!("add `by` and a length, as in `by 6{}`", self.cx.unit_mark());
                return Err(self.cx.error(
                    Code::MissingValue,
                    self.span,
                    "this does not say how far",
                    help,
                ));
            }
        };
        let mut to = self.kept_on_field(to);
        if let Some((within, obstacles)) = &travel.stopping {
            to = self.stop_short(&piece, from, to, within, obstacles)?;
        }
        let to = self.widen(to, &self.cx.declared_type(column).ty, self.span)?;
        self.set(column, [piece], to);
        Ok(())
    }

    /// Where a move ends, once every obstacle but the mover itself has cut it short.
    fn stop_short(
        &mut self,
        mover: &Expr,
        from: Expr,
        to: Expr,
        within: &ast::Expr,
        written: &ast::Expr,
    ) -> Lowered<Expr> {
        let end = self.store_mutable("to", Type::Point, to);
        let gap = self.value(within, &LENGTH.into(), "the gap").map(|it| self.share("gap", it));
        let (obstacles, gap) = (self.required(written, None)?, gap?);
        let cut = |body: &mut Self, obstacle: Expr| {
            let obstacle = body.share("obstacle", obstacle);
            let itself = (obstacle.ty == mover.ty).then(|| obstacle.clone().equals(mover.clone()));
            let at = body.position_of(obstacle, written.span)?;
            let shorter = Expr::apply(Op::StopShort, [from, body.get(end), at, gap], Type::Point);
            let another = itself.map_or(Expr::flag(true), Expr::negated);
            body.when(another, |body| body.emit(StmtKind::Assign(Place::Local(end), shorter)));
            Ok(())
        };
        let mut result = Ok(());
        match obstacles.ty.element().cloned() {
            Some(element) => {
                self.for_each("obstacle", element, Source::Items(obstacles), |body, one, _| {
                    result = cut(body, one)
                });
            }
            None => result = cut(self, obstacles),
        }
        result.map(|()| self.get(end))
    }
}
