//! The state of a game as one viewer sees it, in a terminal.

use playsheet_interp::{Game, Sight, Viewer, label, tell};
use playsheet_ir::{Domain, DomainId, DomainRole, Map, Program, Type, Value, Var, VarId, VarRole};
use playsheet_session::{caption, shown_vars};
use playsheet_source::counted;

use crate::columns::{aligned, titled};

/// A variable with more cells than this shows only those that hold something.
const FEW_CELLS: usize = 8;
/// A pile with more cards than this is only counted.
const FEW_CARDS: usize = 24;

pub(super) struct Look<'a, 'm> {
    pub(super) game: &'a Game<'m>,
    pub(super) viewer: Viewer,
}

impl Look<'_, '_> {
    fn program(&self) -> &Program {
        self.game.machine().program()
    }

    /// What can change. The step is left to the log.
    fn vars(&self) -> impl Iterator<Item = (VarId, &Var)> {
        let (summary, step) = (self.game.machine().summary(), self.program().step);
        shown_vars(self.program())
            .filter(move |(id, _)| !summary.is_constant(*id) && Some(*id) != step)
    }

    pub(super) fn everything(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, domain) in self.program().domains.iter() {
            if let DomainRole::Pieces { in_play } = domain.role {
                lines.extend(self.roster(id, domain, in_play));
            }
        }
        let is_rosters = |var: &Var| match (var.role, self.index(var)) {
            (VarRole::Column, Some(domain)) => matches!(domain.role, DomainRole::Pieces { .. }),
            (role, _) => role == VarRole::InPlay,
        };
        for (id, var) in self.vars().filter(|(_, var)| !is_rosters(var)) {
            match self.index(var).map(|domain| &domain.role) {
                Some(&DomainRole::Spaces(Map::Squares { columns, .. })) => {
                    lines.extend(self.board(id, columns as usize));
                }
                _ => lines.extend(self.cells(id)),
            }
        }
        lines
    }

    /// The secrets that the viewer knows, such as its hand.
    pub(super) fn secrets(&self) -> Vec<String> {
        let is_known =
            |id| self.game.sights(self.viewer, id) != self.game.sights(Viewer::Onlooker, id);
        self.vars().filter(|(id, _)| is_known(*id)).flat_map(|(id, _)| self.cells(id)).collect()
    }

    fn index(&self, var: &Var) -> Option<&Domain> {
        let [Type::Member(domain)] = var.indices[..] else { return None };
        Some(&self.program().domains[domain])
    }

    fn words(&self, var: &Var, sight: &Sight) -> String {
        match sight {
            Sight::Seen(Value::Set(cards))
                if var.role == VarRole::Pile && cards.len() > FEW_CARDS =>
            {
                counted(cards.len(), "card")
            }
            Sight::Seen(value) => tell(self.program(), &var.ty, value),
            Sight::Backs(count) => counted(*count, "card"),
            Sight::Hidden => "?".into(),
        }
    }

    fn is_blank(&self, var: &Var, sight: &Sight) -> bool {
        let is_name = matches!(var.ty, Type::Member(_));
        !is_name && *sight == Sight::Seen(self.program().blank(&var.ty))
    }

    /// `Gold: Duke 5, Bishop 3`, or a line for each cell if they hold lists.
    fn cells(&self, id: VarId) -> Vec<String> {
        let (program, sights) = (self.program(), self.game.sights(self.viewer, id));
        let (var, heading) = (&program.vars[id], caption(&program.vars[id].about));
        let cells = program.cells(id).zip(&sights);
        let cells =
            cells.filter(|(_, sight)| sights.len() <= FEW_CELLS || !self.is_blank(var, sight));
        let cells = cells.map(|(indices, sight)| {
            let indices = var.indices.iter().zip(indices);
            let indices = indices.map(|(ty, at)| tell(program, ty, &Value::Scalar(at)));
            (indices.collect::<Vec<_>>().join("/"), self.words(var, sight))
        });
        if var.role == VarRole::Pile && matches!(&sights[..], [Sight::Backs(0)]) {
            Vec::new()
        } else if var.indices.is_empty() {
            cells.map(|(_, value)| format!("{heading}: {value}")).collect()
        } else if var.ty.element().is_some() {
            cells.map(|(owner, value)| format!("{heading} ({owner}): {value}")).collect()
        } else {
            let all = cells.map(|(owner, value)| format!("{owner} {value}"));
            let all = all.reduce(|all, next| format!("{all}, {next}"));
            all.map(|all| format!("{heading}: {all}")).into_iter().collect()
        }
    }

    fn board(&self, id: VarId, columns: usize) -> Vec<String> {
        let (var, sights) = (&self.program().vars[id], self.game.sights(self.viewer, id));
        let mark = |sight| match self.words(var, sight) {
            _ if self.is_blank(var, sight) => "·".into(),
            words if self.has_initials(var) => words.chars().take(1).collect(),
            words => words,
        };
        let rows = sights.chunks(columns).enumerate().rev();
        let mut rows: Vec<Vec<_>> = rows
            .map(|(row, cells)| {
                [(row + 1).to_string()].into_iter().chain(cells.iter().map(mark)).collect()
            })
            .collect();
        let spaces = self.index(var).into_iter().flat_map(|map| &map.members[..columns]);
        let letters = spaces.map(|space| space.about.name.trim_end_matches('1').to_owned());
        rows.push([String::new()].into_iter().chain(letters).collect());
        aligned(&rows)
    }

    /// Whether a variable holds members that their first letters tell apart.
    fn has_initials(&self, var: &Var) -> bool {
        let Type::Member(domain) = var.ty.required() else { return false };
        let mut initials = std::collections::HashSet::new();
        let mut members = self.program().domains[*domain].members.iter();
        members.all(|member| initials.insert(label(&member.about).chars().next()))
    }

    fn roster(&self, id: DomainId, roster: &Domain, in_play: VarId) -> Vec<String> {
        let is_column =
            |var: &Var| var.role == VarRole::Column && var.indices == [Type::Member(id)];
        let columns = self.vars().filter(|(_, var)| is_column(var));
        let columns: Vec<_> =
            columns.map(|(id, var)| (var, self.game.sights(self.viewer, id))).collect();
        let [Sight::Seen(Value::Set(pieces))] = &self.game.sights(self.viewer, in_play)[..] else {
            return Vec::new();
        };
        if columns.is_empty() && pieces.len() == roster.members.len() {
            return Vec::new();
        }
        let headings = columns.iter().map(|(var, _)| caption(&var.about));
        let mut rows = vec![[caption(&roster.about)].into_iter().chain(headings).collect()];
        for &piece in pieces {
            let name = label(&roster.members[piece as usize].about).to_owned();
            let cells =
                columns.iter().map(|(var, sights)| self.words(var, &sights[piece as usize]));
            rows.push([name].into_iter().chain(cells).collect());
        }
        titled(rows)
    }
}
