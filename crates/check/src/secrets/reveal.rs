//! `reveal`, and the end of what it shows.

use playsheet_ir::{
    Audience, Block, EventRole, Expr, ExprKind, Id, Op, Place, Stmt, StmtKind, Type, VarId,
    expand_stmts,
};
use playsheet_syntax::ast;

use crate::body::{Body, combine, single};
use crate::checker::{Checker, Lowered, all, made_up};
use crate::expr::Reference;
use crate::names::Symbol;
use crate::piles::PileRef;

impl Checker<'_> {
    /// Has a cell hidden again when it is written. A pile that only loses cards has nothing new to
    /// hide, until it is empty.
    pub(super) fn conceal_after_writes(&mut self, var: VarId, revealed: VarId, is_pile: bool) {
        let [nobody, empty] = [revealed, var].map(|var| self.blank(&self.program.vars[var].ty));
        let conceal = |at: &[Expr], span| Stmt {
            kind: StmtKind::Assign(Place::Cell(revealed, at.to_vec()), nobody.clone()),
            span,
        };
        let rewrite = |stmt: Stmt| {
            let (place, loses) = match &stmt.kind {
                StmtKind::Assign(place, _) => (place, false),
                StmtKind::Change(change) => (&change.place, is_pile && change.subtract),
                _ => return vec![stmt],
            };
            match place {
                Place::Cell(written, at) if *written == var && loses => {
                    let is_empty =
                        Expr::read(place.clone(), empty.ty.clone()).equals(empty.clone());
                    let kind = StmtKind::If(is_empty, vec![conceal(at, stmt.span)], Block::new());
                    let span = stmt.span;
                    vec![stmt, Stmt { kind, span }]
                }
                // First, so that the change is not announced to those who saw the old value.
                Place::Cell(written, at) if *written == var => vec![conceal(at, stmt.span), stmt],
                Place::Cell(..) | Place::Local(_) => vec![stmt],
            }
        };
        self.program
            .functions
            .values_mut()
            .for_each(|function| expand_stmts(&mut function.body, &rewrite));
    }
}

impl Body<'_, '_> {
    pub(crate) fn reveal(&mut self, what: &ast::Expr, to: Option<&ast::Expr>) -> Lowered<()> {
        self.act("reveal anything", self.span)?;
        let side = Type::Member(self.cx.sides(self.span)?);
        let told = to
            .map(|to| self.set_or_one(to, Some(&side)).map(|it| self.share("told", it)))
            .transpose();
        if let Some((var, given)) = self.row_of_cells(what) {
            let types = self.cx.program.vars[var].indices.clone();
            let at = all(given.iter().zip(&types).map(|(index, ty)| {
                self.typed(index, ty.clone()).map(|it| self.share("index", it))
            }))?;
            let told = told?;
            self.for_indices(&types[given.len()..], at, &mut |body, at| {
                body.reveal_cell(var, &at, told.clone())
            });
            return Ok(());
        }
        let value = self.reference(what, None).map(|reference| match reference {
            Reference::Place(place, declared) => Expr::read(place, declared.ty),
            Reference::Value(value) => value,
        });
        let (value, told) = (value?, told?);
        if let ExprKind::Read(Place::Cell(var, indices)) = value.kind {
            let at: Vec<Expr> = indices.into_iter().map(|it| self.share("index", it)).collect();
            self.reveal_cell(var, &at, told);
            return Ok(());
        }

        let value = self.share("shown", value);
        let mut audience = told.clone();
        if let Some(pile) = self.origin(what).map(|it| self.recall(it)) {
            let holders = self.seers(pile.var, &pile.indices);
            audience = audience.zip(holders).map(|(told, holders)| combine(Op::Add, told, holders));
            self.show_cards(&pile, value.clone(), told);
        }
        let about = made_up(
            format!("{} revealed", self.cx.noun(&value.ty)),
            "A secret was shown.",
            self.span,
        );
        let key = ("revealed here", self.cx.program.events.len());
        let event = self.cx.shared_event(
            key,
            about,
            EventRole::Story,
            "Revealed: {}.",
            std::slice::from_ref(&value.ty),
        );
        self.emit(StmtKind::Emit(
            event,
            vec![value],
            audience.map_or(Audience::All, Audience::Only),
        ));
        Ok(())
    }

    /// A variable that is named with fewer indices than it has, and those that are given.
    fn row_of_cells<'e>(&self, written: &'e ast::Expr) -> Option<(VarId, &'e [ast::Expr])> {
        let (owner, given) = match &written.kind {
            ast::ExprKind::Index(owner, given) => (&**owner, given.as_slice()),
            _ => (written, [].as_slice()),
        };
        let Symbol::Var(var) = self.symbol_of(owner)? else { return None };
        (given.len() < self.cx.program.vars[var].indices.len()).then_some((var, given))
    }

    /// Shows one cell to some sides, or else to all.
    fn reveal_cell(&mut self, var: VarId, at: &[Expr], told: Option<Expr>) {
        self.show_cell(var, at, told.clone());
        let declared = &self.cx.program.vars[var];
        let name = &declared.about.name;
        let about = made_up(format!("{name} revealed"), format!("`{name}` was shown."), self.span);
        let fields = [declared.indices.as_slice(), std::slice::from_ref(&declared.ty)].concat();
        let wording = format!("Revealed, {}: {{}}.", self.cx.cell_wording(var));
        let event = self.cx.shared_event(
            ("revealed", var.index()),
            about,
            EventRole::Story,
            &wording,
            &fields,
        );
        let audience = told.and(self.seers(var, at)).map_or(Audience::All, Audience::Only);
        self.emit(StmtKind::Emit(event, [at, &[self.cell(var, at)]].concat(), audience));
    }

    /// Puts a pile in the views of some sides, or else of all, if it holds nothing but these cards.
    pub(crate) fn show_cards(&mut self, pile: &PileRef, cards: Expr, told: Option<Expr>) {
        let whole = match cards.ty {
            _ if !self.cx.is_secret(pile.var) => return,
            Type::Member(_) => self.cards_in(pile).equals(single(cards)),
            Type::Set(_) => self.cards_in(pile).equals(cards),
            _ => self
                .count_of(self.cards_in(pile))
                .equals(Expr::whole(1))
                .and(crate::body::first(self.cards_in(pile)).equals(cards)),
        };
        self.when(whole, |body| body.show_cell(pile.var, &pile.indices, told));
    }

    fn show_cell(&mut self, var: VarId, at: &[Expr], told: Option<Expr>) {
        let Some(known) = self.cx.secrets.get(&var).map(|secret| secret.revealed) else { return };
        let is_open = told.is_none() && self.cx.is_for_table();
        let sides = told.unwrap_or_else(|| self.every(&Type::Member(self.cx.program.sides)));
        let doc = "The sides that this has been revealed to.";
        let revealed =
            known.unwrap_or_else(|| self.cx.shadow(var, "revealed", doc, Some(sides.ty.clone())));
        self.cx.secrets.entry(var).and_modify(|secret| secret.revealed = Some(revealed));
        self.change_set(Place::Cell(revealed, at.to_vec()), false, sides.clone());
        if is_open {
            let doc = "Every side, if this has been revealed to the onlookers too.";
            let shown = self.cx.program.shown_to_all.get(&var).copied();
            let shown =
                shown.unwrap_or_else(|| self.cx.shadow(var, "shown", doc, Some(sides.ty.clone())));
            self.cx.program.shown_to_all.insert(var, shown);
            self.change_set(Place::Cell(shown, at.to_vec()), false, sides);
        }
    }
}
