//! The field, a map, and the pieces that stand on them.

use super::types::{SMALL, Ty};
use super::{Power, Role, Scope, Writer};

impl Writer {
    pub(super) fn field(&mut self) {
        let has_field = self.luck.percent(25);
        if has_field || self.luck.percent(10) {
            self.lengths();
        }
        if !has_field {
            return;
        }
        let (place, area) = (self.name(), self.name());
        self.declare("field ‹20cm|90cm|48in› by ‹12cm|60cm›");
        self.declare(&format!("place {place}$tag = (5cm, 6cm)"));
        self.declare(&format!("area {area}$tag = (0cm, 1cm) to (9cm, 8cm)"));
        self.admit(&Ty::Point);
        self.add(Role::Leaf(Ty::Point), Power::Reads, 2, &place);
        self.add_values(&Ty::Point, 6, "($length, $length)\n($point ‹+|-› $point)");
        self.add_values(&Ty::Length, 8, "distance($point, $point)\n($point).‹x|y›");
        self.add_values(&Ty::Int, 6, "bearing($point, $point)");
        self.add_values(&Ty::Flag, 5, &format!("inside($point, {area})"));
        let lattice = "(points within ‹2cm|3cm› of $point every 2cm)";
        self.add(Role::Source(Ty::Point), Power::Reads, 15, lattice);
    }

    pub(super) fn map(&mut self) {
        if !self.luck.percent(30) {
            return;
        }
        let (name, wall, column, ty) =
            (self.type_name(), self.name(), self.name(), self.any_type());
        let (columns, rows) = self.luck.pick(&[(2, 2), (3, 3), (4, 3), (2, 5), (9, 8)]);
        let grid = |space: fn(u8, u8) -> String| {
            (1..=rows).flat_map(|row| (1..=columns).map(move |it| space(it, row))).collect()
        };
        let shape = self.luck.pick(&["hexes", "squares", "areas"]);
        let spaces: Vec<String> = match shape {
            "hexes" => grid(|column, row| format!("{column:02}{row:02}")),
            "squares" => grid(|column, row| format!("{}{row}", char::from(b'@' + column))),
            _ => self.several(4, 5, Self::member_name),
        };
        let (start, other) = (self.with_start(&column, &ty), self.constant(&ty));
        let [a, b, c] = [0, 1, 2].map(|it| spaces[it].clone());
        let (size, table) = if shape == "areas" {
            let rest: String = spaces[2..].iter().map(|it| format!("| {it} | |\n")).collect();
            let first = format!("| {a} | {b}, {c} | {other}\n| {b} | {} |", spaces[3]);
            (String::new(), format!("| name | links | {column}\n{first}\n{rest}"))
        } else {
            let diagonals =
                if shape == "squares" { self.fill("‹| with diagonals›") } else { "".into() };
            (
                format!("{columns} by {rows}{diagonals}"),
                format!("| space | {column}\n| {b}, {c} | {other}\n"),
            )
        };
        let edges = format!("edges {{\n| from | to | {wall}: Flag = no\n| {a} | {b} | yes\n}}");
        self.put(&format!("map {name} {shape} {size} {{\n{start}\n{table}{edges}\n}}"));

        let (_, space, set) = self.domain(&name, spaces, false, &name);
        let one = self.number(&space);
        let place = format!("(${one}).{column}");
        match self.luck.percent(50) {
            true => self.cell(&place, &ty),
            false => self.add(Role::Leaf(ty.read()), Power::Reads, 10, &place),
        }
        self.add_values(&set, 10, &format!("adjacent(${one})"));
        self.add_values(&Ty::Int, 6, &format!("distance(${one}, ${one})"));
        // The checker refuses two spaces that it knows are apart.
        let near = format!("(if {} then {a} else ${one})", self.switch);
        let crossing =
            format!("(if let $name = edge({near}, ‹{b}|${one}›) then $it.{wall} else $flag)");
        self.add_values(&Ty::Flag, 5, &crossing);
        if shape != "areas" {
            self.grid(&name, &space, shape == "squares");
        }
        self.reach(&name, &space, &set);
    }

    fn grid(&mut self, map: &str, space: &Ty, has_squares: bool) {
        let (one, board) = (self.number(space), self.name());
        self.add_values(&Ty::Int, 4, &format!("(${one}).‹column|row›"));
        self.add_values(&space.or_none(), 6, &format!("{map}(‹$small|$int›, $small)"));
        self.put(&format!("state {board}[{map}]: Side or none"));
        self.cell(&format!("{board}[${one}]"), &super::types::SIDE.or_none());
        self.add_values(&Ty::Flag, 8, &format!("in_a_row({board}, $side, ‹2|3›)"));
        if has_squares {
            self.add_values(&space.or_none(), 8, &format!("lowest_empty({board}, $int mod 2 + 1)"));
        }
    }

    fn reach(&mut self, map: &str, space: &Ty, set: &Ty) {
        let (cost, mut scope) = (self.name(), Scope::new(Power::Reads));
        let [flag, from, to] = [&Ty::Flag, space, space].map(|ty| {
            let name = self.local_name();
            scope.bind(&name, ty);
            name
        });
        let price = self.within(scope, |it| it.typed(&SMALL.or_none()));
        self.put(&format!(
            "rule {cost}({flag}: Flag, {from}: {map}, {to}: {map}): 0..3 or none = {price}"
        ));
        let one = self.number(space);
        let reach = format!("reach(${one}, $small, {cost}($flag))");
        self.add_values(set, 12, &reach);
        self.add(Role::Source(space.clone()), Power::Reads, 5, &reach);
    }

    pub(super) fn roster(&mut self) {
        let has_field = self.storable.contains(&Ty::Point);
        if !self.luck.percent(if has_field { 80 } else { 30 }) {
            return;
        }
        let (name, pieces) = (self.type_name(), self.several(1, 4, Self::member_name));
        let mut columns = self.several(1, 2, |it| (it.name(), it.any_type()));
        columns.extend(has_field.then(|| ("at".to_owned(), Ty::Point)));
        let mut rows = vec!["| name".to_owned()];
        rows.extend(pieces.iter().map(|piece| self.fill(&format!("| {piece}$tag"))));
        for (column, ty) in &columns {
            rows[0] += &format!(" | {}", self.with_start(column, ty));
            for row in &mut rows[1..] {
                let cell = if self.luck.percent(70) { self.constant(ty) } else { String::new() };
                *row += &format!(" | {cell}");
            }
        }
        self.put(&format!("pieces {name} {{\n{}\n}}", rows.join("\n")));

        let (_, piece, set) = self.domain(&name, pieces, true, &name);
        let (one, many) = (self.number(&piece), self.number(&set));
        for (column, ty) in &columns {
            let place = format!("(${one}).{column}");
            match self.luck.percent(70) {
                true => self.cell(&place, ty),
                false => self.add(Role::Leaf(ty.read()), Power::Reads, 8, &place),
            }
        }
        self.add(Role::Leaf(set), Power::Reads, 2, &format!("removed({name})"));
        let forms = format!("remove ‹${one}|${one}|${many}›\nreturn ‹${one}|removed({name})›");
        self.add(Role::Line, Power::Acts, 4, &forms);
        if has_field {
            let travel = format!(
                "move ${one} ‹toward|away from› ‹$point|${one}› by $length
                 move ${one} toward $point‹| up to $length› stopping within 2cm of ‹$point|${many}›"
            );
            self.add(Role::Line, Power::Acts, 8, &travel);
            self.add_values(&Ty::Length, 6, &format!("distance(${one}, ‹${one}|$point›)"));
        }
    }
}
