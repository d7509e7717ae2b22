//! Marks the places that the lint gives verdicts on.
//!
//! Only a program that is checked for the lint has marks. They have no effect, so it plays exactly
//! the games that the unmarked program plays.

mod card_uses;
mod cards;

use playsheet_ir::{Expr, ExprKind, Landmark, LandmarkId, LandmarkKind, Stmt, StmtKind, Type};
use playsheet_source::Span;
use playsheet_syntax::ast;

use crate::body::Body;
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    /// The landmark of some text, if the program is being marked. Text that is lowered several
    /// times has one, and text in an example has none.
    pub(crate) fn landmark(
        &mut self,
        kind: LandmarkKind,
        name: impl Into<String>,
        [span, extent]: [Span; 2],
        within: Option<LandmarkId>,
    ) -> Option<LandmarkId> {
        if self.example.is_some_and(|example| example.contains(span)) {
            return None;
        }
        let (known, all) = (self.landmarks.as_mut()?, &mut self.program.landmarks);
        let landmark = Landmark { kind, name: name.into(), span, extent, within };
        Some(*known.entry(landmark).or_insert_with_key(|landmark| all.push(landmark.clone())))
    }

    /// The landmark of a row or a column, which is named by its keys.
    pub(crate) fn line_landmark(
        &mut self,
        kind: LandmarkKind,
        keys: &[ast::Pattern],
        extent: Span,
        table: Option<LandmarkId>,
    ) -> Option<LandmarkId> {
        table?;
        let written = keys.iter().filter(|key| !key.alternatives.is_empty());
        let span = written.map(|key| key.span).reduce(Span::to).unwrap_or(extent);
        let name = self.quote(span).split_whitespace().collect::<Vec<_>>().join(" ");
        self.landmark(kind, name, [span, extent], table)
    }

    pub(crate) fn phase_landmark(&self, position: u32) -> Option<LandmarkId> {
        self.clock.phase_landmarks.get(position as usize).copied().flatten()
    }
}

/// The statement that passes a landmark, if there is one.
pub(crate) fn mark(landmark: Option<LandmarkId>, span: Span) -> Option<Stmt> {
    Some(Stmt { kind: StmtKind::Mark(vec![landmark?], Expr::whole(0)), span })
}

impl Body<'_, '_> {
    pub(crate) fn pass(&mut self, landmark: Option<LandmarkId>) {
        self.append(mark(landmark, self.span).into_iter().collect());
    }

    /// Passes a landmark that is part of nothing else.
    pub(crate) fn pass_new(
        &mut self,
        kind: LandmarkKind,
        name: impl Into<String>,
        spans: [Span; 2],
    ) -> Option<LandmarkId> {
        let landmark = self.cx.landmark(kind, name, spans, None);
        self.pass(landmark);
        landmark
    }

    /// Passes a landmark if a flag holds, by a call, which may stand where statements may not.
    pub(crate) fn pass_if(&mut self, landmark: Option<LandmarkId>, holds: Expr) {
        let about = made_up("mark", "Passes a landmark if the flag holds.", self.span);
        let function = self.cx.function(about, |body| {
            let holds = body.param("holds", Type::Flag);
            body.when(holds.clone(), |body| body.pass(landmark));
            body.emit(StmtKind::Return(Some(holds)));
            Some(Type::Flag)
        });
        self.store("marked", Expr { kind: ExprKind::Call(function, vec![holds]), ty: Type::Flag });
    }
}
