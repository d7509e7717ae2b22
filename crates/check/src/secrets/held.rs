//! Cards that a waiting rule has a name for.
//!
//! A rule may name a card in a hidden hand, wait for a decision, and then move the card. Resampling
//! must leave such a card where it is, and cannot see into locals. So while a card is named across
//! a decision it is also noted in a variable.

use std::collections::BTreeMap;

use playsheet_ir::{
    Block, Change, DomainId, Expr, ExprKind, Function, Local, LocalId, Place, Stmt, StmtKind,
    Summary, Type, Value, VarId, VarRole, expand_stmts, walk_stmts,
};

use crate::body::{is_none, single, unwrap};
use crate::checker::{Checker, made_up};

/// For each deck that has a hidden pile, the variable of its named cards.
pub(crate) type Held = BTreeMap<DomainId, VarId>;

struct Holding<'h> {
    held: &'h Held,
    summary: &'h Summary,
    function: &'h mut Function,
}

impl Checker<'_> {
    pub(crate) fn hold_named_cards(&mut self) -> Held {
        let hidden: Vec<_> = self
            .piles
            .iter()
            .filter(|(var, _)| self.is_secret(**var))
            .map(|(_, pile)| pile.deck)
            .collect();
        let mut held = Held::new();
        for deck in hidden {
            let about = &self.program.domains[deck].about;
            let about = made_up(
                format!("{}_held", about.name),
                "The cards that a waiting rule has named.",
                about.span,
            );
            held.entry(deck).or_insert_with(|| {
                self.add_var(about, VarRole::Internal, Vec::new(), Type::set_of(deck))
            });
        }
        if !held.is_empty() {
            let summary = Summary::new(&self.program);
            for function in self.program.functions.values_mut() {
                let mut body = std::mem::take(&mut function.body);
                Holding { held: &held, summary: &summary, function }.block(&mut body, &[]);
                function.body = body;
            }
        }
        held
    }
}

fn reads(block: &[Stmt], local: LocalId) -> bool {
    let mut found = false;
    walk_stmts(block, &mut |stmt| {
        stmt.exprs(&mut |expr| {
            expr.walk(&mut |part| found |= part.kind == ExprKind::Read(Place::Local(local)))
        });
    });
    found
}

impl Holding<'_> {
    /// Holds the locals that `block` begins with, and those that it introduces.
    fn block(&mut self, block: &mut Block, bound: &[LocalId]) {
        for stmt in block.iter_mut() {
            match &mut stmt.kind {
                StmtKind::For { binder, body, .. } => self.block(body, &[*binder]),
                StmtKind::Ask(ask) => {
                    for offer in &mut ask.offers {
                        let args: Vec<_> = offer.args.iter().map(|(local, _)| *local).collect();
                        self.block(&mut offer.body, &args);
                    }
                    self.block(&mut ask.otherwise, &[]);
                }
                _ => stmt.blocks_mut(&mut |inner| self.block(inner, &[])),
            }
        }
        for position in (0..block.len()).rev() {
            if let StmtKind::Let(local, _)
            | StmtKind::Pick(local, _)
            | StmtKind::Call { into: Some(local), .. } = block[position].kind
            {
                self.hold(block, position + 1, local);
            }
        }
        bound.iter().for_each(|&local| self.hold(block, 0, local));
    }

    /// Holds a local's cards from `start` to the last statement that reads it, if that may wait.
    fn hold(&mut self, block: &mut Block, start: usize, local: LocalId) {
        let value = Expr::read(Place::Local(local), self.function.locals[local].ty.clone());
        let &Type::Member(deck) = value.ty.element().unwrap_or(value.ty.required()) else { return };
        let Some(&var) = self.held.get(&deck) else { return };
        let Some(last) = (start..block.len()).rfind(|&at| reads(&block[at..=at], local)) else {
            return;
        };
        if matches!(value.ty, Type::List(..)) || !self.summary.of_block(&block[start..=last]).asks {
            return;
        }
        let (ty, place, span) =
            (Type::set_of(deck), Place::Cell(var, Vec::new()), block[start].span);
        let amount = match value.ty {
            Type::Member(_) => single(value),
            Type::Optional(_) => {
                let none = Expr::literal(Value::Set(Vec::new()), ty.clone());
                is_none(value.clone()).choose(none, single(unwrap(value)), ty.clone())
            }
            _ => value,
        };
        let add = Stmt {
            kind: StmtKind::Change(Change {
                place: place.clone(),
                subtract: false,
                amount,
                overflow: None,
            }),
            span,
        };
        let before = self.function.locals.push(Local { name: "held".into(), ty: ty.clone() });
        // Leaving early skips this, so the end of each step lets go of everything.
        let release = StmtKind::Assign(place.clone(), Expr::read(Place::Local(before), ty.clone()));
        block.insert(last + 1, Stmt { kind: release, span });
        block[start..=last]
            .iter_mut()
            .for_each(|stmt| stmt.blocks_mut(&mut |inner| after_writes(inner, local, &add)));
        block.splice(
            start..start,
            [Stmt { kind: StmtKind::Let(before, Expr::read(place, ty)), span }, add],
        );
    }
}

/// Puts a statement after each that writes a local.
fn after_writes(block: &mut Block, local: LocalId, extra: &Stmt) {
    expand_stmts(block, &|stmt| match &stmt.kind {
        StmtKind::Assign(place, _) | StmtKind::Change(Change { place, .. })
            if *place == Place::Local(local) =>
        {
            vec![stmt, extra.clone()]
        }
        _ => vec![stmt],
    });
}
