//! Rosters, and the counters that stand for their pieces.
//!
//! A counter has room for little, so its columns are picked by their types: the first kind, two
//! ratings (numbers that cannot be 0), one tally (a number that can), and the first flag.

use playsheet_interp::label;
use playsheet_ir::{Domain, DomainId, DomainRole, Type, Value, Var, VarId};
use playsheet_session::caption;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::look::{Cell, Look};
use crate::input::{key, measure};
use crate::rules::Home;

/// Something that stands on a board.
#[derive(Default, Serialize)]
pub(super) struct Counter {
    pub(super) key: Option<String>,
    pub(super) name: String,
    pub(super) side: Option<usize>,
    /// The number of its space, or its two coordinates.
    pub(super) at: Vec<f64>,
    /// Whether it marks a spot, and is no piece that moves or fights.
    pub(super) landmark: bool,
    pub(super) sort: String,
    pub(super) ratings: Vec<String>,
    pub(super) tally: Option<String>,
    pub(super) flagged: bool,
}

impl<'m> Look<'_, 'm> {
    fn roster_domains(&self) -> impl Iterator<Item = (DomainId, &'m Domain, VarId)> {
        self.program.domains.iter().filter_map(|(id, domain)| match domain.role {
            DomainRole::Pieces { in_play } => Some((id, domain, in_play)),
            _ => None,
        })
    }

    fn columns(&self, roster: DomainId) -> impl Iterator<Item = (VarId, &'m Var)> + Clone {
        let program = self.program;
        self.rules.vars_at(Home::With(roster)).iter().map(move |&id| (id, &program.vars[id]))
    }

    fn in_play(&self, in_play: VarId) -> Vec<i64> {
        if let Some(Value::Set(pieces)) = self.value(in_play) { pieces } else { Vec::new() }
    }

    pub(super) fn sides_of_pieces(&self, roster: DomainId) -> Vec<Option<usize>> {
        match self.columns(roster).find(|(_, var)| *var.ty.required() == self.side_type()) {
            Some((id, _)) => self.cells(id).iter().map(|cell| self.side_in(cell)).collect(),
            None => vec![None; self.program.domains[roster].members.len()],
        }
    }

    pub(super) fn rosters(&self) -> Vec<Json> {
        let roster = |(id, domain, in_play): (DomainId, &Domain, VarId)| {
            let mut columns: Vec<_> = self.columns(id).collect();
            columns.sort_by_key(|&(id, _)| !self.changes(id));
            let cells: Vec<_> = columns.iter().map(|&(id, _)| self.cells(id)).collect();
            let (in_play, sides) = (self.in_play(in_play), self.sides_of_pieces(id));
            let rows = domain.members.iter().enumerate().map(|(at, piece)| {
                let fact =
                    |cells: &Vec<Cell<'_>>| self.fact(caption(&cells[at].var.about), &cells[at]);
                json!({
                    "key": key(self.program, &Type::Member(id), &Value::Scalar(at as i64)),
                    "name": label(&piece.about),
                    "side": sides[at],
                    "out": in_play.binary_search(&(at as i64)).is_err(),
                    "cell": self.is_correcting().then(|| format!("{} in play", piece.about.name)),
                    "facts": cells.iter().map(fact).collect::<Vec<_>>(),
                })
            });
            json!({ "name": caption(&domain.about), "rows": rows.collect::<Vec<_>>() })
        };
        self.roster_domains().map(roster).collect()
    }

    /// Where a value is on a board whose places are of its type.
    pub(super) fn spot(&self, value: &Value) -> Option<Vec<f64>> {
        match *value {
            Value::Scalar(space) => Some(vec![space as f64]),
            Value::Point(x, y) => Some([x, y].map(|it| measure(self.program, it)).into()),
            _ => None,
        }
    }

    /// The pieces whose positions are of a type and are seen, with notes on how to read them.
    pub(super) fn counters(&self, place: &Type) -> (Vec<Counter>, Vec<String>) {
        let (mut counters, mut notes) = (Vec::new(), Vec::new());
        for (roster, domain, in_play) in self.roster_domains() {
            let positions = self.columns(roster).filter(|(_, var)| var.ty.required() == place);
            let Some((at, _)) = positions.min_by_key(|(_, var)| var.about.name != "at") else {
                continue;
            };
            let some = |most, test: &dyn Fn(VarId, &Type) -> bool| -> Vec<_> {
                let fit = self.columns(roster).filter(|(id, var)| test(*id, &var.ty));
                fit.take(most).map(|(id, var)| (caption(&var.about), self.cells(id))).collect()
            };
            let least = |ty: &Type| {
                ty.range().filter(|_| matches!(ty, Type::Number { .. })).map(|it| it.min)
            };
            let is_tally = |id, ty: &Type| self.changes(id) && least(ty).is_some_and(|it| it <= 0);
            let ratings = some(2, &|id, ty| least(ty).is_some() && !is_tally(id, ty));
            let tally = some(1, &is_tally);
            let flag = some(1, &|id, ty| self.changes(id) && *ty == Type::Flag);
            let is_kind = |ty: &Type| self.rules.role(ty) == Some(&DomainRole::Kind);
            let sort = some(1, &|id, ty| !self.changes(id) && is_kind(ty));

            let (spots, sides) = (self.cells(at), self.sides_of_pieces(roster));
            let is_fixed = !self.changes(at) && !self.changes(in_play);
            let before = counters.len();
            for piece in self.in_play(in_play) {
                let row = piece as usize;
                let Some(at) = spots[row].value().and_then(|it| self.spot(it)) else { continue };
                let words = |(_, cells): &(String, Vec<Cell<'_>>)| self.words(&cells[row]);
                counters.push(Counter {
                    key: key(self.program, &Type::Member(roster), &Value::Scalar(piece)),
                    name: label(&domain.members[row].about).into(),
                    side: sides[row],
                    at,
                    landmark: is_fixed && sides[row].is_none(),
                    sort: sort.first().map(words).unwrap_or_default(),
                    ratings: ratings.iter().map(words).collect(),
                    tally: tally.first().filter(|it| !it.1[row].is_blank()).map(words),
                    flagged: flag.first().is_some_and(|it| it.1[row].scalar() == Some(1)),
                });
            }
            let figures: Vec<_> = ratings.iter().map(|it| it.0.to_lowercase()).collect();
            let parts = [
                (!figures.is_empty()).then(|| format!("figures are {}", figures.join(" · "))),
                tally.first().map(|it| format!("the badge is {}", it.0.to_lowercase())),
                flag.first().map(|it| format!("a white corner is {}", it.0.to_lowercase())),
            ];
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            if !parts.is_empty() && counters.len() > before {
                notes.push(format!("{}: {}.", caption(&domain.about), parts.join("; ")));
            }
        }
        (counters, notes)
    }
}
