//! Options and state, and the statements that change them.

use super::types::{SIDE, Ty};
use super::{Power, Role, Writer};

impl Writer {
    /// Adds the forms that read and write a place.
    pub(super) fn cell(&mut self, place: &str, ty: &Ty) {
        self.add(Role::Leaf(ty.read()), Power::Reads, 8, place);
        if let Ty::Maybe(inner) = ty
            && !place.contains('$')
            && self.luck.percent(30)
        {
            // This faults when there is none.
            match **inner {
                Ty::Range(..) | Ty::Int => self.add_values(&Ty::Int, 1, &format!("({place} + 1)")),
                Ty::Length => self.add_values(inner, 1, &format!("abs({place})")),
                _ => {}
            }
        }
        let changes = self.changes(place, ty);
        self.add(Role::Line, Power::Acts, 6, &changes);
    }

    /// The statements that write to a place, one to a line.
    pub(super) fn changes(&mut self, place: &str, ty: &Ty) -> String {
        let it = self.number(ty);
        let amount = match ty {
            Ty::Range(_, _, false) if self.luck.percent(25) => "($int mod 2)".to_owned(),
            Ty::Int | Ty::Range(_, _, true) | Ty::Half | Ty::Length | Ty::Point => format!("${it}"),
            Ty::Set(domain) => format!("‹${it}|${}›", self.number(&Ty::Member(*domain))),
            _ => return format!("{place} = $typed{it}"),
        };
        format!("{place} = $typed{it}\n{place} ‹+=|-=› {amount}")
    }

    /// `NAME: TYPE = START`, with whatever goes between the name and the colon.
    pub(super) fn with_start(&mut self, head: &str, ty: &Ty) -> String {
        let head = self.fill(&format!("{head}$tag"));
        format!("{head}: {} = {}", self.spelt(ty), self.constant(ty))
    }

    pub(super) fn state(&mut self) {
        if self.luck.percent(40) {
            let (name, range) = (self.name(), self.any_range());
            let ty = self.luck.pick(&[Ty::Flag, SIDE, range]);
            let option = self.with_start(&name, &ty);
            self.put(&format!("option {option}"));
            self.add(Role::Leaf(ty.read()), Power::Reads, 5, &name);
        }
        let counter = self.any_range();
        for ty in [vec![counter], self.several(1, 3, Self::any_type)].concat() {
            let (name, count) = (self.name(), self.luck.pick(&[0, 0, 0, 1, 1, 2]));
            let indices = self.several(count, count, Self::any_index);
            let (mut head, mut place) = (name.clone(), name);
            if count > 0 {
                let spelt: Vec<_> = indices.iter().map(|it| self.spelt(it)).collect();
                let holes: Vec<_> =
                    indices.iter().map(|it| format!("${}", self.number(it))).collect();
                head += &format!("[{}]", spelt.join(", "));
                place += &format!("[{}]", holes.join(", "));
            }
            let state = self.with_start(&head, &ty);
            self.put(&format!("state {state}"));
            self.cell(&place, &ty);
        }
        if self.luck.percent(15) {
            let name = self.name();
            self.declare(&format!("state {name}: set of ‹0..3|-2..9|0..70› = [1, 3]"));
            self.add(Role::Line, Power::Acts, 8, &format!("{name} ‹+=|-=› $small"));
            self.add(Role::Source(Ty::Int), Power::Reads, 6, &name);
            self.add_values(&Ty::Int, 5, &format!("‹count|sum›({name})"));
            self.add_values(&Ty::Flag, 5, &format!("($int in {name})"));
        }
        if self.luck.percent(35) {
            self.declare("score ‹0..20|-5..5|0..300› capped‹| = 2›");
            self.cell("($side).score", &Ty::Range(0, 5, true));
        }
    }
}
