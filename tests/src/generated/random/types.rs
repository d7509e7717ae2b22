//! The types that the generator knows, and their constants.

use super::Writer;

#[derive(Clone, PartialEq)]
pub(super) enum Ty {
    Flag,
    /// Any whole number.
    Int,
    /// One that has to fit: its ends, and whether it is capped.
    Range(i64, i64, bool),
    /// A number in halves.
    Half,
    Length,
    Point,
    /// These three have the number of a [`Domain`]. A record's first member holds nothing, its
    /// second a number, and its third a flag and a side.
    Member(usize),
    Set(usize),
    Record(usize),
    Maybe(Box<Ty>),
}

pub(super) const SIDE: Ty = Ty::Member(0);
pub(super) const SMALL: Ty = Ty::Range(0, 3, false);

/// Many end at or just past the end of one of Rust's integers.
const RANGES: [(i64, i64); 14] = [
    (0, 1),
    (0, 3),
    (1, 6),
    (0, 9),
    (-3, 3),
    (2, 12),
    (-9, -2),
    (0, 255),
    (0, 256),
    (250, 260),
    (-128, 127),
    (-129, 128),
    (0, 65_535),
    (-40_000, 70_000),
];

/// A list of members.
#[derive(Clone)]
pub(super) struct Domain {
    pub name: String,
    /// As a key has them.
    pub members: Vec<String>,
    /// Whether a member can be written after the name and a dot, and is a key by itself.
    pub is_named: bool,
}

impl Ty {
    pub(super) fn or_none(&self) -> Ty {
        if let Ty::Maybe(_) = self { self.clone() } else { Ty::Maybe(Box::new(self.clone())) }
    }

    /// What reading something of this type gives.
    pub(super) fn read(&self) -> Ty {
        match self {
            Ty::Range(..) => Ty::Int,
            Ty::Maybe(inner) => inner.read().or_none(),
            other => other.clone(),
        }
    }
}

impl Writer {
    /// The number by which a hole names a type.
    pub(super) fn number(&mut self, ty: &Ty) -> usize {
        self.types.iter().position(|known| known == ty).unwrap_or_else(|| {
            self.types.push(ty.clone());
            self.types.len() - 1
        })
    }

    pub(super) fn any_range(&mut self) -> Ty {
        let (low, high) = self.luck.pick(&RANGES);
        Ty::Range(low, high, self.luck.percent(70))
    }

    /// A type for state, an input or a result.
    pub(super) fn any_type(&mut self) -> Ty {
        let ty =
            if self.luck.percent(35) { self.any_range() } else { self.luck.pick(&self.storable) };
        if self.luck.percent(15) && !matches!(ty, Ty::Set(_)) { ty.or_none() } else { ty }
    }

    pub(super) fn any_index(&mut self) -> Ty {
        match self.luck.pick(&self.storable) {
            Ty::Member(domain) | Ty::Set(domain) => Ty::Member(domain),
            _ => self.luck.pick(&[Ty::Flag, SIDE, Ty::Range(1, 3, false), Ty::Range(-1, 1, false)]),
        }
    }

    /// How a type is declared.
    pub(super) fn spelt(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Flag => "Flag".into(),
            Ty::Int => "-99..99 capped".into(),
            Ty::Range(low, high, false) => format!("{low}..{high}"),
            Ty::Range(low, high, true) => format!("{low}..{high} capped"),
            Ty::Half => self.fill("‹0..4|-2..3|-70..70› by 0.5 capped"),
            Ty::Length => self.fill("‹Length|0cm..30cm capped|-5mm..3in capped›"),
            Ty::Point => "Point".into(),
            Ty::Member(domain) | Ty::Record(domain) => self.domains[*domain].name.clone(),
            Ty::Set(domain) => format!("set of {}", self.domains[*domain].name),
            Ty::Maybe(inner) => format!("{} or none", self.spelt(inner)),
        }
    }

    /// A value that is fixed before play, for a place whose type is declared.
    pub(super) fn constant(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Int => self.literal(&Ty::Range(-99, 99, true)),
            Ty::Set(_) => "[]".into(),
            Ty::Maybe(inner) if self.luck.percent(60) => self.constant(inner),
            Ty::Maybe(_) => "none".into(),
            _ => self.literal(ty),
        }
    }

    /// The simplest of values, which shows its type by itself.
    pub(super) fn literal(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Flag => self.fill("‹yes|no›"),
            Ty::Int => self.fill("‹0|1|1|2|2|3|5|7|(-1)|(-4)|100|255›"),
            &Ty::Range(low, high, _) => {
                let between = low + self.luck.between(0, (high - low) as usize) as i64;
                self.luck.pick(&[low, high, between, between]).to_string()
            }
            Ty::Half => self.fill("‹0.5|1.5|2.5›"),
            Ty::Length => self.fill("‹0cm|1cm|4.5cm|15mm|2in|7cm|0.1mm›"),
            Ty::Point => self.fill("(‹0cm|3cm|85mm|20cm›, ‹0cm|4cm|2in|12cm›)"),
            Ty::Member(domain) => {
                let Domain { name, members, is_named } = &self.domains[*domain];
                let member = self.luck.pick(members);
                // In a table's result, the square `D4` would be a die.
                let is_like_a_die =
                    member.strip_prefix('D').is_some_and(|it| it.parse::<u8>().is_ok());
                if is_like_a_die || (*is_named && self.luck.percent(20)) {
                    format!("{name}.{member}")
                } else {
                    member
                }
            }
            Ty::Set(domain) => {
                format!(
                    "[{}]",
                    self.several(1, 3, |it| it.literal(&Ty::Member(*domain))).join(", ")
                )
            }
            Ty::Record(domain) => {
                let members = self.domains[*domain].members.clone();
                match self.luck.between(0, 2) {
                    0 => members[0].clone(),
                    1 => format!("{}({})", members[1], self.literal(&SMALL)),
                    _ => format!("{}(yes, {})", members[2], self.literal(&SIDE)),
                }
            }
            Ty::Maybe(inner) => {
                let value = self.literal(inner);
                format!("(if {} then {value} else none)", self.switch)
            }
        }
    }
}
