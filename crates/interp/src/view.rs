//! What a side sees of a game, and the text of a state.

use std::fmt::{self, Display};

use playsheet_ir::{Program, Value, VarId, VarRole, Visibility};
use playsheet_runtime::support::text::{Show, Style};
use playsheet_runtime::{Element, PileView, Secret, Turn};

use crate::event::Rules;
use crate::game::consult;
use crate::show::{Shown, erased, unit};
use crate::{Game, Side};

/// What one side sees of the variables that can change. It holds nothing else.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct View<'m> {
    rules: Rules<'m>,
    cells: Vec<Sight>,
}

/// Who is looking at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// One of the sides.
    Side(Side),
    /// Someone who sees only what is open, or has been revealed to all.
    Onlooker,
    /// Someone who sees every secret.
    Umpire,
}

/// What is seen of one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sight {
    /// Its value.
    Seen(Value),
    /// Nothing.
    Hidden,
    /// That it is a pile of so many cards.
    Backs(usize),
}

impl Viewer {
    /// Whether it is among some sides, given as bits. The bit after the last side's is the onlookers'.
    pub fn is_among(self, program: &Program, bits: u64) -> bool {
        match self {
            Viewer::Side(side) => bits >> side.index() & 1 == 1,
            Viewer::Onlooker => bits >> program.domains[program.sides].members.len() & 1 == 1,
            Viewer::Umpire => true,
        }
    }
}

/// The variables that are in a view.
fn listed(rules: Rules<'_>) -> impl Iterator<Item = VarId> {
    let vars = &rules.0.program.vars;
    vars.ids()
        .filter(move |&id| vars[id].role != VarRole::Internal && !rules.0.summary.is_constant(id))
}

impl Game<'_> {
    /// Whether a private branch of `together` is running.
    pub fn in_branch(&self) -> bool {
        self.rules.0.program.in_branch.is_some_and(|flag| self.cells(flag) == [Value::Scalar(1)])
    }

    /// What someone sees of each cell of a variable.
    pub fn sights(&self, viewer: Viewer, id: VarId) -> Vec<Sight> {
        let (program, var) = (&self.rules.0.program, &self.rules.0.program.vars[id]);
        let is_outside = match viewer {
            Viewer::Side(side) => self.turn != Some(Turn::Decide(side)),
            Viewer::Onlooker => true,
            Viewer::Umpire => false,
        };
        let shown = var.before_branch.filter(|_| is_outside && self.in_branch());
        let values = self.cells(shown.unwrap_or(id));
        let Visibility::Some(seers) = var.visibility else {
            return values.into_iter().map(Sight::Seen).collect();
        };
        let shown = program.shown_to_all.get(&program.pile_behind(id).unwrap_or(id));
        let (mut scratch, shown) = (self.words.clone(), shown.map(|&var| self.cells(var)));
        let is_pile = program.piles.iter().any(|pile| pile.cards == id);
        let sight = |(cell, (indices, value)): (usize, (Vec<i64>, Value))| {
            let is_open = shown.as_ref().is_some_and(|it| it[cell] != Value::Set(Vec::new()));
            let seers = consult(self.rules, &mut scratch, seers, &indices);
            if is_open || viewer.is_among(program, seers) {
                Sight::Seen(value)
            } else if let (true, Value::Set(cards)) = (is_pile, value) {
                Sight::Backs(cards.len())
            } else {
                Sight::Hidden
            }
        };
        program.cells(id).zip(values).enumerate().map(sight).collect()
    }
}

impl<'m> View<'m> {
    pub(crate) fn new(game: &Game<'m>, viewer: Viewer) -> Self {
        let cells = listed(game.rules).flat_map(|id| game.sights(viewer, id)).collect();
        View { rules: game.rules, cells }
    }
}

impl Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = &self.rules.0.program;
        let (style, mut cells) = (Style::code(unit(program)), self.cells.iter());
        for id in listed(self.rules) {
            let var = &program.vars[id];
            for (indices, sight) in program.cells(id).zip(&mut cells) {
                let indices: Vec<_> = indices.into_iter().map(Value::Scalar).collect();
                let indices = var.indices.iter().zip(&indices);
                let indices: Vec<_> =
                    indices.map(|(ty, index)| Shown(program, ty, index)).collect();
                let value: &dyn Show = match sight {
                    Sight::Seen(value) => &Shown(program, &var.ty, value),
                    Sight::Hidden => &Secret::<bool>::Hidden,
                    Sight::Backs(count) => &PileView::<bool>::Hidden(*count),
                };
                if var.role == VarRole::Column {
                    style.column(f, &indices[0], &var.about.name, value)?;
                } else {
                    style.cell(f, &var.about.name, &erased(&indices), value)?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        View::new(self, Viewer::Umpire).fmt(f)
    }
}
