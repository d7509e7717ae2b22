//! What a side sees of a game, and the text of a state.

use std::fmt::{self, Display};

use playsheet_ir::{Value, VarId, VarRole, Visibility};
use playsheet_runtime::support::text::{Show, Style};
use playsheet_runtime::{Cards, Element, Secret, Turn};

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

#[derive(Clone, PartialEq, Eq, Hash)]
enum Sight {
    Seen(Value),
    Hidden,
    Backs(usize),
}

/// The variables that are in a view.
fn listed(rules: Rules<'_>) -> impl Iterator<Item = VarId> {
    let vars = &rules.0.program.vars;
    vars.ids()
        .filter(move |&id| vars[id].role != VarRole::Internal && !rules.0.summary.is_constant(id))
}

impl<'m> View<'m> {
    /// The view of a side, or with no side, everything.
    pub(crate) fn new(game: &Game<'m>, viewer: Option<Side>) -> Self {
        let (rules, program) = (game.rules, &game.rules.0.program);
        let in_branch =
            program.in_branch.is_some_and(|flag| game.cells(flag) == [Value::Scalar(1)]);
        let kept_out =
            in_branch && viewer.is_some_and(|side| game.turn != Some(Turn::Decide(side)));
        let (mut scratch, mut cells) = (game.words.clone(), Vec::new());
        for id in listed(rules) {
            let var = &program.vars[id];
            let values = game.cells(var.before_branch.filter(|_| kept_out).unwrap_or(id));
            let (Some(side), Visibility::Some(seers)) = (viewer, var.visibility) else {
                cells.extend(values.into_iter().map(Sight::Seen));
                continue;
            };
            let is_pile = program.piles.iter().any(|pile| pile.cards == id);
            cells.extend(program.cells(id).zip(values).map(|(indices, value)| {
                if consult(rules, &mut scratch, seers, &indices) >> side.index() & 1 == 1 {
                    Sight::Seen(value)
                } else if let (true, Value::Set(cards)) = (is_pile, value) {
                    Sight::Backs(cards.len())
                } else {
                    Sight::Hidden
                }
            }));
        }
        View { rules, cells }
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
                    Sight::Backs(count) => &Cards::<bool>::Hidden(*count),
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
        View::new(self, None).fmt(f)
    }
}
