//! The ways to end a game.

use playsheet_ir::{Expr, StmtKind, Type};
use playsheet_syntax::ast;

use crate::body::Body;
use crate::checker::{Lowered, made_up};

impl Body<'_, '_> {
    /// `SIDES win`, or `nobody wins`.
    pub(super) fn end_with(&mut self, winners: Option<&ast::Expr>) -> Lowered<()> {
        self.act("end the game", self.span)?;
        let winners = match winners {
            Some(written) => {
                let side = Type::Member(self.cx.sides(written.span)?);
                self.set_or_one(written, Some(&side))?
            }
            None => self.nobody(),
        };
        self.emit(StmtKind::End(winners));
        Ok(())
    }

    /// The empty set of sides.
    pub(crate) fn nobody(&self) -> Expr {
        self.cx.blank(&Type::set_of(self.cx.program.sides))
    }

    /// `end game`: those with the highest score win, unless several sides play and all have it.
    pub(crate) fn end_by_score(&mut self) {
        let Some(score) = self.cx.program.score else {
            return self.emit(StmtKind::End(self.nobody()));
        };
        let ty = Type::set_of(self.cx.program.sides);
        let about = made_up(
            "leaders",
            "The sides with the highest score, unless all are level.",
            self.span,
        );
        let leaders = self.cx.helper(("leaders", 0), about, |body| {
            let everyone = body.every(&Type::Member(body.cx.program.sides));
            let best = body
                .best_of(everyone.clone(), true, &mut |body, side| Ok(body.cell(score, [side])));
            let best = body.store("best", best.unwrap_or(everyone.clone()));
            let several = Expr::flag(body.capacity_of(&ty) > 1);
            let level = several.and(best.clone().equals(everyone));
            body.emit(StmtKind::Return(Some(level.choose(body.nobody(), best, ty.clone()))));
            Some(ty.clone())
        });
        self.emit(StmtKind::End(Expr {
            kind: playsheet_ir::ExprKind::Call(leaders, Vec::new()),
            ty,
        }));
    }
}
