//! Who sees what: `seen by` and `reveal`.
//!
//! Each secret variable has a function that gives the sides who see one of its cells. A variable
//! that some rule reveals also notes, per cell, whom it has been revealed to; that lasts until the
//! cell has something new to hide.

mod reveal;

use playsheet_ir::{
    Expr, ExprKind, FunctionId, Op, Place, StmtKind, Type, VarId, VarRole, Visibility,
};
use playsheet_source::Code;
use playsheet_syntax::ast::{SeenBy, Viewers};

use crate::body::{Body, combine, single};
use crate::checker::{Checker, Lowered, made_up};
use crate::names::Column;

#[derive(Clone)]
pub(crate) struct Secret {
    who: Who,
    seers: FunctionId,
    revealed: Option<VarId>,
}

/// Who sees a secret without its being revealed.
#[derive(Clone)]
enum Who {
    Sides(Expr),
    /// The side that is the index at this position.
    Index(usize),
    /// The side in this column of the member that is the first index.
    Column(VarId),
}

impl<'a> Checker<'a> {
    /// Notes a `seen by`, to be looked at when every column is declared.
    pub(crate) fn note_seen_by(&mut self, var: VarId, seen_by: Option<&'a SeenBy>) {
        self.seen_by.extend(seen_by.map(|it| (var, it)));
    }

    pub(crate) fn is_secret(&self, var: VarId) -> bool {
        self.secrets.contains_key(&var)
    }

    /// Whether a set reads a secret, other than by being a whole pile.
    pub(crate) fn has_secret_size(&self, set: &Expr) -> bool {
        let (mut reads, mut rules) = (false, Vec::new());
        let is_secret = |part: &Expr| match part.kind {
            ExprKind::Read(Place::Cell(var, _)) | ExprKind::Where(var, _) => self.is_secret(var),
            _ => false,
        };
        set.walk(&mut |part| {
            reads |= is_secret(part);
            if let ExprKind::Call(rule, _) = part.kind {
                rules.push(rule);
            }
        });
        self.walk_reached(&rules, &mut |stmt| {
            stmt.exprs(&mut |expr| expr.walk(&mut |part| reads |= is_secret(part)));
        });
        let is_pile = |var| self.piles.contains_key(var);
        reads && !matches!(&set.kind, ExprKind::Read(Place::Cell(var, _)) if is_pile(var))
    }

    pub(crate) fn declare_secrets(&mut self) {
        let written = std::mem::take(&mut self.seen_by);
        for &(var, seen_by) in &written {
            if let Ok(Some(who)) = self.who(var, seen_by) {
                self.add_secret(var, who);
            }
        }
        // What is left in a deck would give away what is in a hidden hand.
        let mut decks: Vec<_> =
            self.decks.iter().map(|(domain, deck)| (*domain, deck.stock, deck.drawn)).collect();
        decks.sort_unstable();
        for (deck, stock, drawn) in decks {
            if self.piles_of(deck).into_iter().any(|pile| self.is_secret(pile)) {
                let nobody = Who::Sides(self.blank(&Type::set_of(self.program.sides)));
                let unstated = written.iter().all(|(var, _)| *var != stock);
                for var in unstated.then_some(stock).into_iter().chain([drawn]) {
                    self.add_secret(var, nobody.clone());
                }
            }
        }
    }

    fn who(&mut self, var: VarId, seen_by: &SeenBy) -> Lowered<Option<Who>> {
        if matches!(seen_by.who, Viewers::All) {
            return Ok(None);
        }
        let side = Type::Member(self.sides(seen_by.span)?);
        let mut body = Body::fixed(self, "who sees something", seen_by.span);
        let sides = match &seen_by.who {
            Viewers::All => body.every(&side),
            Viewers::Owner => return self.owner(var, &side, seen_by).map(Some),
            Viewers::Nobody => body.nobody(),
            Viewers::Sides(written) => {
                let value = body.constant(written, Some(&side))?;
                let set = body.as_set(value, written.span)?;
                body.widen(set, &Type::Set(Box::new(side.clone())), written.span)?
            }
        };
        Ok((sides != body.every(&side)).then_some(Who::Sides(sides)))
    }

    fn owner(&mut self, var: VarId, side: &Type, seen_by: &SeenBy) -> Lowered<Who> {
        let indices = &self.program.vars[var].indices;
        if let Some(position) = indices.iter().position(|index| index == side) {
            return Ok(Who::Index(position));
        }
        let columns = if let Some(Type::Member(domain)) = indices.first() {
            self.names.columns(*domain)
        } else {
            &[]
        };
        let public = |column: VarId| {
            column != var && !self.is_secret(column) && self.program.vars[column].ty == *side
        };
        let owners: Vec<_> =
            (columns.iter())
                .filter_map(|(name, column)| {
                    if let Column::Var(column) = column { Some((name, *column)) } else { None }
                })
                .filter(|(_, column)| public(*column))
                .collect();
        let is_owner = |name: &str| ["side", "owner"].contains(&name.to_lowercase().as_str());
        let named = owners.iter().find(|(name, _)| owners.len() == 1 || is_owner(&name.text));
        named.inspect(|(name, _)| self.note_implied(name.span));
        named.map(|(_, column)| Who::Column(*column)).ok_or_else(|| {
            let message = format!("`{}` has no owner", self.program.vars[var].about.name);
            let help = "index it by `[Side]`, or give its roster a column `side: Side`; or name the side that sees it";
            self.error(Code::NoOwner, seen_by.span, message, help)
        })
    }

    fn add_secret(&mut self, var: VarId, who: Who) {
        let about = &self.program.vars[var].about;
        let about = made_up(
            format!("who sees {}", about.name),
            format!("The sides that see `{}`.", about.name),
            about.span,
        );
        let sides = Type::set_of(self.program.sides);
        let seers = self.function(about, |_| Some(sides));
        self.program.vars[var].visibility = Visibility::Some(seers);
        self.secrets.insert(var, Secret { who, seers, revealed: None });
    }

    /// The sides that see a cell, or `None` if all do.
    pub(crate) fn seers_of(&self, var: VarId, indices: &[Expr]) -> Option<Expr> {
        let kind = ExprKind::Call(self.secrets.get(&var)?.seers, indices.to_vec());
        Some(Expr { kind, ty: Type::set_of(self.program.sides) })
    }

    /// Those of them who see it without its being revealed.
    pub(crate) fn owners_of(&self, var: VarId, indices: &[Expr]) -> Option<Expr> {
        Some(self.owners(&self.secrets.get(&var)?.who, indices))
    }

    fn owners(&self, who: &Who, at: &[Expr]) -> Expr {
        match *who {
            Who::Sides(ref sides) => sides.clone(),
            Who::Index(position) => single(at[position].clone()),
            Who::Column(column) => {
                let ty = self.program.vars[column].ty.clone();
                single(Expr::read(Place::Cell(column, at[..1].to_vec()), ty))
            }
        }
    }

    /// Whether no side ever sees a secret.
    pub(crate) fn is_seen_by_nobody(&self, var: VarId) -> bool {
        let nobody = self.blank(&Type::set_of(self.program.sides));
        self.secrets.get(&var).is_some_and(|secret| {
            secret.revealed.is_none() && matches!(&secret.who, Who::Sides(it) if *it == nobody)
        })
    }

    /// The secrets whose owner a column names.
    pub(crate) fn owned_through(&self, column: VarId) -> Vec<VarId> {
        let owned =
            self.secrets.iter().filter(|(_, it)| matches!(it.who, Who::Column(it) if it == column));
        owned.map(|(secret, _)| *secret).collect()
    }

    /// The variable that says whom a secret has been revealed to.
    pub(crate) fn revealed_to(&self, var: VarId) -> Option<VarId> {
        self.secrets.get(&var)?.revealed
    }

    /// Whether a variable is a secret, other than a pile, that some rule reveals.
    pub(crate) fn is_ever_revealed(&self, var: VarId) -> bool {
        self.revealed_to(var).is_some() && !self.piles.contains_key(&var)
    }

    /// The secret of which a variable says whom it has been revealed to.
    pub(crate) fn revealed_in(&self, var: VarId) -> Option<VarId> {
        self.secrets.iter().find(|(_, it)| it.revealed == Some(var)).map(|(secret, _)| *secret)
    }

    /// Gives each secret's function its body, once it is known what is ever revealed.
    pub(crate) fn assemble_secrets(&mut self) {
        for (var, secret) in self.secrets.clone() {
            self.fill(secret.seers, |body| {
                let at = body.index_params(var);
                let always = body.cx.owners(&secret.who, &at);
                if let Who::Column(column) = secret.who {
                    body.cx.note_use(body.cx.program.vars[column].about.span, body.span);
                }
                let sides = match secret.revealed.map(|revealed| body.cell(revealed, at)) {
                    Some(told) if always == body.nobody() => told,
                    Some(told) => combine(Op::Add, always, told),
                    None => always,
                };
                body.emit(StmtKind::Return(Some(sides)));
            });
            for revealed in
                secret.revealed.into_iter().chain(self.program.shown_to_all.get(&var).copied())
            {
                let is_pile = self.program.vars[var].role == VarRole::Pile;
                self.conceal_after_writes(var, revealed, is_pile);
            }
        }
    }
}

impl Body<'_, '_> {
    /// The sides that see a cell, or `None` if all do. The indices must be free to copy.
    pub(crate) fn seers(&self, var: VarId, indices: &[Expr]) -> Option<Expr> {
        self.cx.seers_of(var, indices)
    }
}
