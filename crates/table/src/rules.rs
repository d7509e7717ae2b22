//! One edition of a ruleset, with what a table needs of it whatever the game.

use std::collections::HashMap;
use std::sync::OnceLock;

use playsheet_ir::sheet::{Content, Face, Sheet};
use playsheet_ir::{DomainId, DomainRole, Program, Summary, Type, VarId, VarRole};
use playsheet_session::{Rulebook, shown_vars};

/// Rules that were checked for a table.
pub struct Rules {
    /// As it was checked. A rulebook's program has the same ids, but is rewritten for play.
    pub(crate) program: Program,
    pub(crate) summary: Summary,
    pub(crate) sheet: Sheet,
    pub(crate) fingerprint: String,
    /// The faces of each deck, in the order of its cards.
    pub(crate) faces: HashMap<DomainId, Vec<Face>>,
    homes: HashMap<Home, Vec<VarId>>,
    /// Without an umpire and with one, each made when it is first needed.
    books: [OnceLock<Rulebook>; 2],
}

/// Where on the table a variable is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    /// With the pieces, spaces or edges of this domain.
    With(DomainId),
    /// Before each side, which is its first index.
    Sides,
    Middle,
}

impl Rules {
    /// Takes a program that was checked for a table, and so has its sheet.
    pub fn new(mut program: Program, fingerprint: String) -> Self {
        let mut sheet = program.sheet.take().unwrap_or_default();
        let mut all = std::mem::take(&mut sheet.faces).into_iter();
        let decks = program.domains.iter().filter(|(_, it)| it.role == DomainRole::Cards);
        let faces = decks.map(|(id, deck)| (id, all.by_ref().take(deck.members.len()).collect()));
        let faces = faces.collect();
        let summary = Summary::new(&program);
        let (homes, books) = Default::default();
        let mut rules = Self { program, summary, sheet, fingerprint, faces, homes, books };
        let mut homes: HashMap<_, Vec<_>> = HashMap::new();
        for (id, home) in
            shown_vars(&rules.program).filter_map(|it| Some((it.0, rules.home(it.0)?)))
        {
            homes.entry(home).or_default().push(id);
        }
        rules.homes = homes;
        rules
    }

    /// The rules made ready for play.
    pub fn book(&self, has_umpire: bool) -> &Rulebook {
        let new = || Rulebook::new(self.program.clone(), self.fingerprint.clone(), has_umpire);
        self.books[usize::from(has_umpire)].get_or_init(new)
    }

    pub(crate) fn vars_at(&self, home: Home) -> &[VarId] {
        self.homes.get(&home).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &Content> {
        self.sheet.panels.iter().map(|panel| &panel.content)
    }

    /// The role of the domain that a type is a member of, whether or not it may be `none`.
    pub(crate) fn role(&self, ty: &Type) -> Option<&DomainRole> {
        let Type::Member(domain) = ty.required() else { return None };
        Some(&self.program.domains[*domain].role)
    }

    fn home(&self, id: VarId) -> Option<Home> {
        let (program, var) = (&self.program, &self.program.vars[id]);
        let has_own_place = [program.step, program.phase, program.turn, program.score];
        if var.role == VarRole::InPlay || has_own_place.contains(&Some(id)) {
            return None;
        }
        let is_edge = |of| {
            self.contents().any(|it| matches!(it, Content::Map(_, Some(edges)) if edges.0 == of))
        };
        let owner = var.indices.iter().find_map(|index| {
            let &Type::Member(of) = index else { return None };
            let is_owner = match program.domains[of].role {
                DomainRole::Spaces(_) => true,
                DomainRole::Pieces { .. } => var.indices.len() == 1,
                _ => var.role == VarRole::Column && is_edge(of),
            };
            is_owner.then_some(of)
        });
        match owner {
            Some(owner) => Some(Home::With(owner)),
            // What is printed on a card is on its face.
            None if var.role == VarRole::Column && self.summary.is_constant(id) => None,
            None if var.indices.first() == Some(&Type::Member(program.sides)) => Some(Home::Sides),
            None => Some(Home::Middle),
        }
    }
}
