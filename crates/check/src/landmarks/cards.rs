//! The landmarks of cards: one for coming into play, and within it one for each effect.

use playsheet_ir::{
    Arm, DomainId, Expr, FunctionId, Landmark, LandmarkId, LandmarkKind, Pattern, Range, Source,
    StmtKind, Type,
};
use playsheet_source::Span;
use playsheet_syntax::ast::{self, EffectKind};

use crate::body::{Body, is_none, unwrap};
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    /// The landmark of a card's coming into play. It points at the text that first asked for it.
    fn card_landmark(
        &mut self,
        (deck, card): (DomainId, u32),
        phase: Option<u32>,
        span: Span,
    ) -> Option<LandmarkId> {
        if let Some(&known) = self.decks.get(&deck)?.landmarks.get(&(phase, card)) {
            return Some(known);
        }
        let name = self.program.domains[deck].members[card as usize].about.name.clone();
        let within = phase.and_then(|phase| self.phase_landmark(phase));
        let kind = LandmarkKind::Card { deck, card, phase };
        let landmark = self.landmark(kind, name, [span; 2], within)?;
        self.decks.get_mut(&deck)?.landmarks.insert((phase, card), landmark);
        Some(landmark)
    }

    /// The landmark of a card's row, or of its cell in the column whose name stands at `column`.
    pub(crate) fn effect_landmark(
        &mut self,
        (deck, card): (DomainId, u32),
        (phase, column): (Option<u32>, Option<Span>),
        effect: &ast::Effect,
        spans: [Span; 2],
    ) -> Option<LandmarkId> {
        let stmts = match &effect.kind {
            EffectKind::Run { body, .. } => &body.stmts[..],
            EffectKind::AsIn(_) | EffectKind::Blank | EffectKind::Broken => &[],
        };
        let blank = stmts.iter().all(|stmt| matches!(stmt.kind, ast::StmtKind::Nothing));
        let nothing = blank && !stmts.is_empty();
        let within = self.card_landmark((deck, card), phase, spans[0])?;
        let name = self.program.landmarks[within].name.clone();
        let kind = LandmarkKind::Effect { deck, card, phase, column, blank, nothing };
        self.landmark(kind, name, spans, Some(within))
    }

    /// Whether the cards of a deck get verdicts. Plain playing cards have no text of their own that
    /// could go unused, and without a sequence it is the players who use cards that have no effect.
    pub(super) fn is_judged(&self, deck: DomainId) -> bool {
        self.decks.get(&deck).is_some_and(|it| {
            !it.landmarks.is_empty() || (it.is_named && self.program.sequence.is_some())
        })
    }

    /// Makes a function that brings into play the cards in a value: one, one or none, or several.
    /// It gives `yes`, so that it can stand in a condition.
    pub(super) fn use_function(&mut self, deck: DomainId, ty: &Type) -> FunctionId {
        let span = self.program.domains[deck].about.span;
        self.function(made_up("use", "Brings cards into play.", span), |body| {
            let cards = body.param("cards", ty.clone());
            body.pass_cards(deck, cards);
            body.emit(StmtKind::Return(Some(Expr::flag(true))));
            Some(Type::Flag)
        })
    }
}

impl Body<'_, '_> {
    fn pass_cards(&mut self, deck: DomainId, cards: Expr) {
        match cards.ty {
            Type::Optional(_) => self.when(is_none(cards.clone()).negated(), |body| {
                let present = body.store("present", unwrap(cards));
                body.pass_cards(deck, present);
            }),
            Type::Set(_) | Type::List(..) => {
                self.for_each("card", Type::Member(deck), Source::Items(cards), |body, card, _| {
                    body.pass_in_phase(deck, &card)
                });
            }
            _ => self.pass_in_phase(deck, &cards),
        }
    }

    /// Passes the landmark that a card has in the current phase, and the one that it has in all.
    fn pass_in_phase(&mut self, deck: DomainId, card: &Expr) {
        let members = self.cx.program.domains[deck].members.iter().map(|it| it.about.span);
        let spans: Vec<_> = members.collect();
        let is_column = |it: &Landmark| matches!(it.kind, LandmarkKind::Effect { deck: own, column: Some(_), .. } if own == deck);
        let by_phase = self.cx.decks[&deck].landmarks.clone();
        let has_phases = by_phase.keys().any(|(phase, _)| phase.is_some());
        if !has_phases || self.cx.program.landmarks.values().any(is_column) {
            let each = (0..).zip(&spans);
            let each = each.map(|(at, &span)| self.cx.card_landmark((deck, at), None, span));
            let landmarks: Vec<_> = each.collect();
            self.pass_card(card, landmarks);
        }
        let Some(phase) = self.cx.program.phase.filter(|_| has_phases) else { return };
        let phase = self.cell(phase, []);
        let arms = (0..self.cx.program.capacity(&phase.ty) as u32).map(|position| {
            let landmark = |at| by_phase.get(&(Some(position), at)).or(by_phase.get(&(None, at)));
            let landmarks = (0..spans.len() as u32).map(|at| landmark(at).copied());
            Arm {
                patterns: vec![Pattern::Among(vec![Range::only(position.into())])],
                body: self.nested(|body| body.pass_card(card, landmarks)),
            }
        });
        let arms = arms.collect();
        self.emit(StmtKind::Match(vec![phase], arms));
    }

    /// Passes the landmark of a card, given that of each.
    pub(crate) fn pass_card(
        &mut self,
        card: &Expr,
        landmarks: impl IntoIterator<Item = Option<LandmarkId>>,
    ) {
        if let Some(landmarks) = landmarks.into_iter().collect() {
            self.emit(StmtKind::Mark(landmarks, card.clone()));
        }
    }
}
