//! The state as people see it and name it, and the umpire's corrections to it.

use playsheet_interp::{label, parse, show, tell};
use playsheet_ir::{DomainRole, Member, Program, Type, Value, Var, VarId, VarRole, Visibility};
use playsheet_source::{Refusal, nearest};

use crate::words::{describe, gist};

/// What follows a piece's name in the cell that says whether it is in play.
const IN_PLAY: &str = " in play";

/// The variables that belong on a table: the writer's state, columns and piles. The lists that keep
/// a pile's order are left out.
pub fn shown_vars(program: &Program) -> impl Iterator<Item = (VarId, &Var)> {
    program.vars.iter().filter(|(id, var)| match var.role {
        VarRole::State | VarRole::Column | VarRole::InPlay => true,
        VarRole::Pile => program.piles.iter().any(|pile| pile.cards == *id),
        VarRole::Option | VarRole::Internal => false,
    })
}

/// Whether some state is kept from a side even outside a `together`.
pub fn hides_state(program: &Program) -> bool {
    program.vars.values().any(|var| var.visibility != Visibility::All)
}

/// The variables that an umpire may change. Piles are not among them, since every card must be in
/// just one; nor is what is printed on a card, or the place in the sequence.
pub fn correctable(program: &Program) -> impl Iterator<Item = VarId> {
    let is_card = |ty: &Type| matches!(ty, Type::Member(of) if program.domains[*of].role == DomainRole::Cards);
    let is_open = move |(id, var): &(VarId, &Var)| match var.role {
        VarRole::State => ![program.step, program.turn].contains(&Some(*id)),
        VarRole::Column => !var.indices.iter().any(is_card),
        VarRole::InPlay => true,
        VarRole::Pile | VarRole::Option | VarRole::Internal => false,
    };
    program.vars.iter().filter(is_open).map(|(id, _)| id)
}

/// A cell as the rules write it: `weather`, `gold[Duke]` or `Guards.hits`.
pub fn cell_name(program: &Program, var: VarId, indices: &[i64]) -> String {
    let var = &program.vars[var];
    let indices = var.indices.iter().zip(indices);
    let indices: Vec<_> = indices.map(|(ty, &at)| show(program, ty, &Value::Scalar(at))).collect();
    match (var.role, indices.join(", "), &var.about.name) {
        (_, indices, name) if indices.is_empty() => name.clone(),
        (VarRole::Column, owner, name) => format!("{owner}.{name}"),
        (_, indices, name) => format!("{name}[{indices}]"),
    }
}

/// One thing that can be corrected.
pub(crate) struct Cell {
    pub(crate) name: String,
    /// The same, with labels for names.
    labelled: String,
    pub(crate) var: VarId,
    /// Its position in the variable.
    pub(crate) position: usize,
    /// The piece, if the cell is its place in the set of those in play.
    piece: Option<i64>,
}

fn cells_of(program: &Program, var: VarId) -> Vec<Cell> {
    let declared = &program.vars[var];
    if let (VarRole::InPlay, Some(Type::Member(roster))) = (declared.role, declared.ty.element()) {
        let pieces = program.domains[*roster].members.iter().zip(0..);
        let cell = |(piece, at): (&Member, i64)| {
            let [name, labelled] =
                [&piece.about.name, label(&piece.about)].map(|it| format!("{it}{IN_PLAY}"));
            Cell { name, labelled, var, position: 0, piece: Some(at) }
        };
        return pieces.map(cell).collect();
    }
    let cell = |(position, indices): (usize, Vec<i64>)| {
        let owners = declared.indices.iter().zip(&indices);
        let owners = owners.map(|(ty, &at)| tell(program, ty, &Value::Scalar(at)));
        let labelled = owners.fold(label(&declared.about).to_owned(), |all, it| all + " " + &it);
        Cell { name: cell_name(program, var, &indices), labelled, var, position, piece: None }
    };
    program.cells(var).enumerate().map(cell).collect()
}

impl Cell {
    /// The cell that is named exactly, or else the only one whose names or labels are those words.
    pub(crate) fn find(program: &Program, name: &str) -> Result<Self, Refusal> {
        let all = correctable(program).flat_map(|var| cells_of(program, var));
        let wanted = gist(name);
        let is_alike = |it: &Cell| gist(&it.name) == wanted || gist(&it.labelled) == wanted;
        let (mut alike, others): (Vec<_>, Vec<_>) = all.partition(is_alike);
        if alike.len() > 1 && alike.iter().any(|cell| cell.name == name) {
            alike.retain(|cell| cell.name == name);
        }
        let names = || others.iter().map(|cell| cell.name.as_str());
        match (alike.pop(), alike.pop()) {
            (Some(cell), None) => Ok(cell),
            (Some(cell), Some(_)) => {
                let help = format!("type its name exactly, as in `{}`", cell.name);
                Err(Refusal::new(format!("`{name}` could mean several things"), help))
            }
            (None, _) => {
                let help = match (nearest(name, names()), names().next()) {
                    (Some(near), _) => format!("did you mean `{near}`?"),
                    (None, Some(any)) => {
                        format!("name a piece of state or a column, such as `{any}`")
                    }
                    (None, None) => "these rules keep no state".into(),
                };
                Err(Refusal::new(format!("there is no `{name}` to correct"), help))
            }
        }
    }

    /// What the variable's cell holds after `text` is put in this, and a sentence that says so.
    pub(crate) fn change(
        &self,
        program: &Program,
        old: &Value,
        text: &str,
    ) -> Result<(Value, String), Refusal> {
        let declared = &program.vars[self.var].ty;
        let ty = if self.piece.is_some() { &Type::Flag } else { declared };
        let refusal = |help| Refusal::new(format!("`{}` cannot be `{text}`", self.name), help);
        let new = parse(program, ty, text)
            .ok_or_else(|| refusal(format!("it takes {}", describe(program, ty))))?;
        if let (&Value::Point(x, y), Some((width, depth))) = (&new, program.field)
            && !((0..=width).contains(&x) && (0..=depth).contains(&y))
        {
            return Err(refusal("that is off the field".into()));
        }
        if let (Some(piece), Value::Set(pieces), Some(Type::Member(roster))) =
            (self.piece, old, declared.element())
        {
            let is_in = new == Value::Scalar(1);
            let mut pieces: Vec<_> = pieces.iter().copied().filter(|&it| it != piece).collect();
            pieces.extend(is_in.then_some(piece));
            pieces.sort_unstable();
            let piece = label(&program.domains[*roster].members[piece as usize].about);
            let sentence = match is_in {
                true => format!("The umpire returns {piece} to play."),
                false => format!("The umpire takes {piece} out of play."),
            };
            return Ok((Value::Set(pieces), sentence));
        }
        let [from, to] = [old, &new].map(|value| tell(program, ty, value));
        Ok((new, format!("The umpire corrects {} from {from} to {to}.", self.name)))
    }
}
