//! Rosters of pieces.

use playsheet_ir::{DomainRole, Expr, Id, Type, VarId, VarRole};
use playsheet_syntax::ast::{Decl, Labelled, Roster};

use crate::checker::{Checker, made_up};

impl Checker<'_> {
    pub(super) fn declare_pieces(&mut self, decl: &Decl, name: &Labelled, roster: &Roster) {
        let members = self.roster_members(roster);
        let about = self.about(name, &decl.doc, decl.span);
        // The domain and its variable name each other, so the variable's id is taken on trust.
        let in_play = VarId::new(self.program.vars.len());
        let role = DomainRole::Pieces { in_play };
        let Some(domain) = self.define_domain(about, role, members) else { return };
        let ty = Type::set_of(domain);
        let everyone = Expr::literal(self.program.every(&Type::Member(domain)), ty.clone());
        let name = &name.name;
        let about = made_up(&name.text, format!("Each {} that is in play.", name.text), name.span);
        self.add_var(about, VarRole::InPlay, Vec::new(), ty);
        self.program.vars[in_play].initial = vec![everyone];
    }

    /// The set of those in play, if a type is that of a piece.
    pub(crate) fn in_play(&self, ty: &Type) -> Option<VarId> {
        let Type::Member(domain) = ty else { return None };
        match self.program.domains[*domain].role {
            DomainRole::Pieces { in_play } => Some(in_play),
            _ => None,
        }
    }
}
