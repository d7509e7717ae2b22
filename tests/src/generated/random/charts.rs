//! Tables, `results`, modifiers and priorities.

use super::types::{SIDE, Ty};
use super::{Power, Scope, Writer};

/// A key, and the values that it names for its row.
type Key = (String, Vec<(String, Ty)>);

impl Writer {
    fn key_type(&mut self) -> Ty {
        let ty = match self.luck.pick(&self.storable) {
            ty @ (Ty::Flag | Ty::Record(_)) => ty,
            Ty::Member(domain) if self.domains[domain].is_named => Ty::Member(domain),
            Ty::Length => return Ty::Length,
            _ => self.luck.pick(&[
                Ty::Range(1, 6, false),
                Ty::Range(-2, 9, true),
                Ty::Range(0, 255, true),
            ]),
        };
        if self.luck.percent(15) { ty.or_none() } else { ty }
    }

    /// Keys that between them cover a type once.
    fn keys(&mut self, ty: &Ty) -> Vec<Key> {
        let plain = match ty {
            Ty::Flag => self.fill("‹yes;no|no;else›"),
            Ty::Length => "up to 2cm;up to 3in;else".into(),
            &Ty::Range(low, high, _) => {
                let [a, b, c] = [1, 2, 3].map(|step| low + step);
                self.fill(&format!(
                    "‹{low}..{a};{b};{c}+|{a} or less;{b} or more|else;{a}, {c}..{high}|up to {a};up to {c};else›"
                ))
            }
            Ty::Member(domain) => match &self.domains[*domain].members[..] {
                [only] => only.clone(),
                [a, b] => format!("{b};{a}"),
                [a, b, .., z] => self.fill(&format!("‹{a}-{b};else|{a}, {z};else|else;{b}›")),
                [] => unreachable!("a domain has a member"),
            },
            Ty::Record(domain) => {
                let members = self.domains[*domain].members.clone();
                let [count, flag, side] = [(); 3].map(|()| self.local_name());
                return vec![
                    (members[0].clone(), Vec::new()),
                    (format!("{}({count})", members[1]), vec![(count, Ty::Int)]),
                    (
                        format!("{}({flag}, {side})", members[2]),
                        vec![(flag, Ty::Flag), (side, SIDE)],
                    ),
                ];
            }
            Ty::Maybe(inner) => {
                return [self.keys(inner), vec![("none".into(), Vec::new())]].concat();
            }
            Ty::Int | Ty::Half | Ty::Point | Ty::Set(_) => "any".into(),
        };
        plain.split(';').map(|key| (key.to_owned(), Vec::new())).collect()
    }

    /// The scope of a row's cells.
    fn row(&self, keys: &[&Key]) -> Scope {
        let mut scope =
            Scope { locals: self.scope.locals.clone(), ..Scope::cell(self.scope.power) };
        keys.iter().flat_map(|key| &key.1).for_each(|(name, ty)| scope.bind(name, ty));
        scope
    }

    /// What a card or a row of `results` does.
    pub(super) fn effect(&mut self, scope: Scope) -> String {
        self.within(scope, |it| match it.luck.between(0, 39) {
            0 => it.fill("$label"),
            1..5 => it.fill("nothing‹| $label›"),
            5..12 => format!("{} {}", it.fill("$label"), it.block(1, 1, None)),
            _ => it.statement(),
        })
    }

    /// Lines that consult a `results`.
    pub(super) fn results(&mut self) -> String {
        let (head, ty) = if self.luck.percent(40) {
            ("results roll d6".to_owned(), Ty::Range(1, 6, false))
        } else {
            let (name, ty) = (self.local_name(), self.key_type());
            let (spelt, value) = (self.spelt(&ty), self.typed(&ty));
            (format!("let {name}: {spelt} = {value}\nresults {name}"), ty)
        };
        let mut rows = String::new();
        for key in self.keys(&ty) {
            let scope = Scope { power: self.scope.power.min(Power::Asks), ..self.row(&[&key]) };
            rows += &format!("| {} | {}\n", key.0, self.effect(scope));
        }
        format!("{head} {{\n{rows}}}")
    }

    pub(super) fn table(&mut self) {
        let (name, result) = (self.name(), self.any_type());
        let power = self.luck.pick(&[Power::Reads, Power::Reads, Power::Acts]);
        self.scope = Scope::new(power);
        let types = self.several(1, 2, Self::key_type);
        let (inputs, args) = self.inputs(&types, false);
        let names: Vec<_> = self.scope.locals.iter().map(|local| local.name.clone()).collect();
        let (down, spelt) = (self.keys(&types[0]), self.spelt(&result));
        let across = types.get(1).map(|ty| self.keys(ty)).unwrap_or_default();
        let (mut rows, mut column, mut declared) =
            (String::new(), String::new(), format!(": {spelt}"));
        let is_grid = self.luck.percent(50) && across.iter().all(|key| key.1.is_empty());
        let has_columns = across.is_empty() && self.luck.percent(40);
        if has_columns {
            (column, declared) = (format!(".{}", self.local_name()), String::new());
            rows = format!(
                "| {} | {}: {spelt} | {}: Flag\n",
                names[0],
                &column[1..],
                self.local_name()
            );
        } else if let [first, second] = &names[..] {
            let tops: Vec<_> = across.iter().map(|key| key.0.as_str()).collect();
            rows = match is_grid {
                true => format!("| {first} \\ {second} | {}\n", tops.join(" | ")),
                false => format!("| {first} | {second} | {}\n", self.local_name()),
            };
        }
        for key in &down {
            let mut cell = |keys: &[&Key]| self.within(self.row(keys), |it| it.typed(&result));
            let cells: Vec<_> = across.iter().map(|top| (&top.0, cell(&[key, top]))).collect();
            rows += &format!("| {}", key.0);
            if across.is_empty() {
                rows +=
                    &format!(" | {}{}\n", cell(&[key]), if has_columns { " | yes" } else { "" });
            } else if is_grid {
                rows.extend(
                    cells.iter().map(|(_, cell)| format!(" | {cell}")).chain(["\n".into()]),
                );
            } else {
                let lines: Vec<_> =
                    cells.iter().map(|(top, cell)| format!(" | {top} | {cell}\n")).collect();
                rows += &lines.join("|");
            }
        }
        self.put(&format!("table {name}({inputs}){declared} {{\n{rows}}}"));
        self.routine(&format!("{name}({args}){column}"), &result, power);
    }

    pub(super) fn modifiers(&mut self, earlier: Option<&str>) -> String {
        let (name, types) = (self.name(), self.several(1, 2, Self::any_type));
        self.scope = Scope::cell(Power::Reads);
        let (inputs, args) = self.inputs(&types, true);
        let row =
            "| ‹+1|-2|$int› | ‹if $flag|if $flag|per $small|per $small if $flag|always› | $label";
        let mut rows = self.several(1, 3, |it| it.fill(row));
        rows.extend(earlier.map(|chart| self.fill(&format!("include {chart}‹| if $flag›"))));
        let cap = self.fill("‹|: -3..3 capped›");
        self.put(&format!("modifiers {name}({inputs}){cap} {{\n{}\n}}", rows.join("\n")));
        let call = format!("{name}({args})");
        self.routine(&format!("{call}‹|.total›"), &Ty::Int, Power::Reads);
        call
    }

    pub(super) fn priorities(&mut self) {
        let Ty::Member(domain) = self.any_index() else { return };
        let (name, set) = (self.name(), Ty::Set(domain));
        self.scope = Scope::cell(Power::Reads);
        let (inputs, _) = self.inputs(&[Ty::Flag, Ty::Member(domain)], false);
        let rows = self.several(1, 3, |it| {
            let row = it.luck.pick(&["| ‹must|prefer› | $flag", "| ‹most|least› | $int | $label"]);
            it.fill(row)
        });
        self.put(&format!("priorities {name}({inputs}) {{\n{}\n}}", rows.join("\n")));
        let many = self.number(&set);
        self.routine(&format!("best(${many}, {name}($flag))"), &set, Power::Reads);
    }
}
