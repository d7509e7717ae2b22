//! Cards that a waiting rule has a name for.
//!
//! A rule may name a card in a hidden hand, wait for a decision, and then move the card. Resampling
//! must leave such a card where it is, and cannot see into locals. So while a card is named across
//! a decision it is also noted in a variable.

use std::collections::BTreeMap;

use playsheet_ir::{
    Block, Change, DomainId, Expr, Function, Local, LocalId, Place, Stmt, StmtKind, Summary, Type,
    Value, VarId, VarRole, expand_stmts,
};

use crate::body::{is_none, last_uses, single, unwrap};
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

impl Holding<'_> {
    /// Holds the locals that `block` begins with, and those that it introduces, each up to its
    /// last use if a decision comes before that.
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
        let introduced = block.iter().enumerate().rev().filter_map(|(at, stmt)| match stmt.kind {
            StmtKind::Let(local, _)
            | StmtKind::Pick(local, _)
            | StmtKind::Call { into: Some(local), .. } => Some((at + 1, local)),
            _ => None,
        });
        let named = introduced.chain(bound.iter().map(|&local| (0, local)));
        let named: Vec<_> =
            named.filter_map(|(at, it)| Some((at, it, self.note_for(it)?))).collect();
        if named.is_empty() {
            return;
        }
        let last_uses = last_uses(block);
        let asks = |at: &usize| self.summary.of_block(&block[*at..=*at]).asks;
        let waits: Vec<usize> = (0..block.len()).filter(asks).collect();
        // Each statement, with those that are put around it.
        let mut groups: Vec<Block> = block.drain(..).map(|stmt| vec![stmt]).collect();
        // The first and last statements of the holds so far, the earliest on top.
        let mut later: Vec<(usize, usize)> = Vec::new();
        for (start, local, var) in named {
            let Some(mut last) = last_uses.get(&local).copied() else { continue };
            if waits.get(waits.partition_point(|&at| at < start)).is_none_or(|&at| at > last) {
                continue;
            }
            // Letting go puts back what was held before, so one hold must outlast any inside it.
            while let Some((_, end)) = later.pop_if(|(first, _)| *first <= last) {
                last = last.max(end);
            }
            later.push((start, last));
            self.hold(&mut groups[start..=last], local, var);
        }
        block.extend(groups.into_iter().flatten());
    }

    /// The variable in which a local is noted, if it names cards that may be hidden.
    fn note_for(&self, local: LocalId) -> Option<VarId> {
        let ty = &self.function.locals[local].ty;
        let &Type::Member(deck) = ty.element().unwrap_or(ty.required()) else { return None };
        self.held.get(&deck).copied().filter(|_| !matches!(ty, Type::List(..)))
    }

    /// Notes a local's cards in a variable for as long as some statements run.
    fn hold(&mut self, groups: &mut [Block], local: LocalId, var: VarId) {
        let value = Expr::read(Place::Local(local), self.function.locals[local].ty.clone());
        let ty = Type::Set(Box::new(value.ty.element().unwrap_or(value.ty.required()).clone()));
        let (place, span) = (Place::Cell(var, Vec::new()), groups[0][0].span);
        let amount = match value.ty {
            Type::Member(_) => single(value),
            Type::Optional(_) => {
                let none = Expr::literal(Value::Set(Vec::new()), ty.clone());
                is_none(value.clone()).choose(none, single(unwrap(value)), ty.clone())
            }
            _ => value,
        };
        let add = Change { place: place.clone(), subtract: false, amount, overflow: None };
        let add = Stmt { kind: StmtKind::Change(add), span };
        let before = self.function.locals.push(Local { name: "held".into(), ty: ty.clone() });
        groups.iter_mut().for_each(|group| after_writes(group, local, &add));
        let keep = StmtKind::Let(before, Expr::read(place.clone(), ty.clone()));
        groups[0].splice(..0, [Stmt { kind: keep, span }, add]);
        // Leaving early skips this, so the end of each step lets go of everything.
        let release = StmtKind::Assign(place, Expr::read(Place::Local(before), ty));
        groups[groups.len() - 1].push(Stmt { kind: release, span });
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
