//! Tables, modifiers and priorities.

use std::collections::BTreeMap;

use playsheet_ir::Type;
use playsheet_ir::sheet::{Content, Panel, Part, Table, Text};
use playsheet_syntax::ast::{
    self, BinaryOp, Decl, DeclKind, Expr, ExprKind, Literal, ModifierKind, PriorityKind, Results,
    Signature,
};

use super::calls::heading;
use super::conditions::joined;
use super::english::{capital, indefinite, listed, paragraph, plural, sentence, words};
use super::panel;
use super::writer::{Writer, called};

/// The short names that cells use, with the labels that they stand for.
#[derive(Default)]
pub(super) struct Legend(BTreeMap<String, String>);

impl Legend {
    pub(super) fn note(self) -> String {
        let entries: Vec<_> =
            self.0.iter().map(|(name, label)| format!("{name}: {label}")).collect();
        sentence(&entries.join("; "))
    }
}

fn is_figure(text: &str) -> bool {
    text.trim_start_matches(['−', '+']).starts_with(|it: char| it.is_ascii_digit())
        && !text.contains(' ')
}

/// Whether a label names what a test looks for, as "Muddy field" does for `ground is Mud`.
fn is_named(test: &Expr, label: &str) -> bool {
    match &test.kind {
        ExprKind::Binary(BinaryOp::Or, a, b) => is_named(a, label) && is_named(b, label),
        ExprKind::Binary(BinaryOp::Is, _, sought) | ExprKind::Index(sought, _) => {
            is_named(sought, label)
        }
        ExprKind::Name(name) => {
            let (name, label) = (words(name).to_lowercase(), label.to_lowercase());
            let said: Vec<_> = label.split(|mark: char| !mark.is_alphanumeric()).collect();
            let are_akin = |a: &str, b: &str| b.len() > 2 && a.starts_with(b);
            name.split(' ')
                .any(|word| said.iter().any(|it| are_akin(it, word) || are_akin(word, it)))
        }
        _ => false,
    }
}

impl<'a> Writer<'_, 'a> {
    /// A value as a cell shows it: a dash for none, and a code such as `DR` for a long label.
    pub(super) fn entry(&mut self, value: &Expr, legend: &mut Legend) -> String {
        let words = self.value(value);
        match &value.kind {
            ExprKind::Literal(Literal::None) => "–".into(),
            ExprKind::Literal(_) if self.is_signed(value) => format!("+{words}"),
            ExprKind::Name(name)
                if name.len() <= 3
                    && *name == name.to_uppercase()
                    && words.len() > 5
                    && self.decl(value).is_none() =>
            {
                legend.0.insert(name.clone(), words);
                name.clone()
            }
            _ => words,
        }
    }

    /// A leading `+` leaves nothing in the tree, but a chart reads better with it.
    fn is_signed(&self, value: &Expr) -> bool {
        let text = &self.cx.program.sources.file(value.span.file).text;
        let (before, after) = text.split_at(value.span.start as usize);
        before.ends_with('+') || after.starts_with('+')
    }

    pub(super) fn table(&mut self, decl: &Decl, table: &ast::Table) -> Panel {
        let params = &table.signature.params;
        let types: Vec<_> = self.receive(params).into_iter().map(|(_, ty)| ty).collect();
        let position = |name: &ast::Name| params.iter().position(|it| it.name.text == name.text);
        let title = |at: usize| {
            let param = params.get(at)?;
            Some(capital(&param.label.clone().unwrap_or_else(|| words(&param.name.text))))
        };
        let keys: Vec<usize> = match &table.header {
            Some(header) => {
                header.keys.iter().enumerate().map(|(at, it)| position(it).unwrap_or(at)).collect()
            }
            None => vec![0],
        };
        let ty = |at: usize| types.get(at).and_then(Option::as_ref);
        let head = keys.iter().map(|&at| title(at).unwrap_or_default()).collect();
        let mut chart = Table { keys: keys.len(), head, ..Table::default() };
        match table.header.as_ref().map(|it| &it.results) {
            Some(Results::Grid(name, columns)) => {
                let at = position(name).unwrap_or(keys.len());
                chart.over = title(at).unwrap_or_default();
                chart.head.extend(columns.iter().map(|it| capital(&self.pattern(it, ty(at)))));
            }
            Some(Results::Named(names)) => {
                chart.head.extend(names.iter().map(|(name, _)| capital(&called(name))));
            }
            None => chart.head.push(String::new()),
        }
        let mut legend = Legend::default();
        for row in &table.rows {
            chart.rows.push(self.scoped(|it| {
                let key = |(key, &at)| Text::from(capital(&it.pattern(key, ty(at))));
                let mut cells: Vec<_> = row.keys.iter().zip(&keys).map(key).collect();
                let values =
                    row.cells.iter().filter_map(|it| Some((it.value.as_ref()?, &it.printed)));
                // A lone result has room for its whole label.
                let is_alone =
                    |value: &Expr| row.cells.len() == 1 && matches!(value.kind, ExprKind::Name(_));
                let entry = |(value, printed): (_, &Option<String>)| match printed {
                    Some(printed) => printed.clone(),
                    None if is_alone(value) => it.value(value),
                    None => it.entry(value, &mut legend),
                };
                cells.extend(values.map(entry).map(Text::from));
                cells
            }));
        }
        let capped =
            params.iter().filter(|it| it.ty.capped).map(|it| format!("“{}”", words(&it.name.text)));
        let capped = match listed(&capped.collect::<Vec<_>>(), "or") {
            none if none.is_empty() => none,
            keys => format!("If {keys} runs off the chart, use the nearest end."),
        };
        let notes =
            [paragraph(&decl.doc), self.about_result(&table.signature), legend.note(), capped];
        panel(Part::Charts, heading(&table.signature), Content::Table(chart), notes)
    }

    /// The comment on a kind whose members hold values, without which its cells mean little.
    fn about_result(&mut self, signature: &Signature) -> String {
        let ty = signature.result.as_ref().and_then(|it| self.declared_type(it));
        let Some(Type::Record(record)) = ty else { return String::new() };
        let name = self.cx.program.records[record].about.name.as_str();
        self.decls.get(name).map(|it| paragraph(&it.doc)).unwrap_or_default()
    }

    pub(super) fn modifiers(&mut self, decl: &Decl, chart: &ast::Modifiers) -> Panel {
        let params = &chart.signature.params;
        self.receive(params);
        let mut table = Table { keys: 1, ..Table::default() };
        for row in &chart.rows {
            let (amount, per, test, label) = match &row.kind {
                ModifierKind::Amount { amount, per, condition, label } => {
                    (amount, per.as_ref(), condition.as_ref(), label.as_ref())
                }
                ModifierKind::Include { call, condition } => (call, None, condition.as_ref(), None),
                ModifierKind::Broken => continue,
            };
            let (mut amount, mut terms) = (self.value(amount), Vec::new());
            if !is_figure(&amount) {
                let words = std::mem::replace(&mut amount, "±".into());
                let taken = words.strip_prefix("minus ").map(|it| format!("subtract {it}"));
                terms.push(taken.unwrap_or_else(|| format!("add {words}")));
            } else if !amount.starts_with(['−', '0']) || amount.starts_with("0.") {
                amount.insert(0, '+');
            }
            terms.extend(per.map(|count| match self.element(count) {
                Some(_) => format!("for each {}", self.one_of(count)),
                None => format!("× {}", self.term(count, 2)),
            }));
            let is_explained = |test: &Expr| {
                let name = self.source(test.span);
                params.iter().any(|it| it.label.is_some() && it.name.text == name)
            };
            let mut tests = Vec::new();
            test.inspect(|test| joined(test, true, true, &mut tests));
            // The label of a row that tests one flag is that flag in the writer's words.
            let is_said = |&(test, truth): &(&Expr, bool)| {
                let is_lone_flag = tests.len() == 1 && matches!(test.kind, ExprKind::Name(_));
                let says = |label: &String| is_lone_flag || is_named(test, label);
                truth && label.is_some_and(says) && !is_explained(test)
            };
            let is_rest = per.is_none() && tests.first().is_some_and(is_said);
            let tests = self.subclauses(&tests[usize::from(is_rest)..]).join(" and ");
            let word = if is_rest { "only if" } else { "if" };
            terms.extend((!tests.is_empty()).then(|| format!("{word} {tests}")));
            let terms = terms.join(", ");
            let reason = match label {
                Some(label) => Text { main: capital(label), detail: terms, ..Text::default() },
                None if terms.is_empty() => "Always".into(),
                None => capital(&terms).into(),
            };
            table.rows.push(vec![amount.into(), reason]);
        }
        let limit = match chart.signature.result.as_ref().filter(|it| it.capped) {
            Some(ty) => {
                format!("The total stops at the ends of the range {}.", self.type_words(ty))
            }
            None => String::new(),
        };
        let notes = [paragraph(&decl.doc), limit];
        panel(Part::Charts, heading(&chart.signature), Content::Table(table), notes)
    }

    pub(super) fn priorities(&mut self, decl: &Decl, list: &ast::Priorities) -> Panel {
        self.receive(&list.signature.params);
        let (musts, rest): (Vec<_>, Vec<_>) =
            list.rows.iter().partition(|it| it.kind == PriorityKind::Must);
        let mut table = Table { keys: 1, ..Table::default() };
        for row in musts.into_iter().chain(rest) {
            let (word, words) = match row.kind {
                PriorityKind::Must => ("Must", self.clause(&row.value, true)),
                PriorityKind::Prefer => ("Prefer", self.clause(&row.value, true)),
                PriorityKind::Most => ("Most", self.value(&row.value)),
                PriorityKind::Least => ("Least", self.value(&row.value)),
            };
            // A label has its own direction, as in "away from the enemy".
            let row = match (&row.label, row.kind) {
                (Some(label), PriorityKind::Must) => ["Must", label],
                (Some(label), _) => ["Prefer", label],
                (None, _) => [word, &words],
            };
            table.rows.push(row.map(|it| Text::from(capital(it))).into());
        }
        let guide = "Work down the list until one candidate is left; a preference that none meets is skipped.";
        let notes = [paragraph(&decl.doc), guide.to_owned()];
        panel(Part::Charts, heading(&list.signature), Content::Table(table), notes)
    }

    /// The values that a type allows.
    pub(super) fn type_words(&mut self, ty: &ast::Type) -> String {
        let words = match &ty.kind {
            ast::TypeKind::Range { low, high, .. } => {
                format!("{} to {}", self.value(low), self.value(high))
            }
            ast::TypeKind::Set(element) => {
                let element = self.declared_type(element);
                format!("any {}", plural(&self.noun(element.as_ref())))
            }
            ast::TypeKind::Named(_) => match self.declared_type(ty) {
                Some(Type::Flag) => "yes or no".into(),
                ty => indefinite(&self.noun(ty.as_ref())),
            },
        };
        if ty.optional { words + ", or none" } else { words }
    }

    pub(super) fn chart(&mut self, decl: &'a Decl) -> Option<Panel> {
        self.scoped(|it| match &decl.kind {
            DeclKind::Table(table) => Some(it.table(decl, table)),
            DeclKind::Modifiers(chart) => Some(it.modifiers(decl, chart)),
            DeclKind::Priorities(list) => Some(it.priorities(decl, list)),
            _ => None,
        })
    }
}

/// Makes one chart of neighbours that have the same keys and one result each.
pub(super) fn merge(charts: Vec<Panel>) -> Vec<Panel> {
    const MOST_COLUMNS: usize = 4;
    let keys = |table: &Table| table.rows.iter().map(|row| row[0].clone()).collect::<Vec<_>>();
    let is_single = |table: &Table| matches!(&table.head[..], [_, result] if result.is_empty());
    let mut groups: Vec<Vec<Panel>> = Vec::new();
    for chart in charts {
        let first = groups.last().filter(|it| it.len() < MOST_COLUMNS).map(|it| &it[0].content);
        let fits = matches!((first, &chart.content), (Some(Content::Table(a)), Content::Table(b))
            if is_single(a) && a.head == b.head && keys(a) == keys(b));
        match groups.last_mut() {
            Some(group) if fits => group.push(chart),
            _ => groups.push(vec![chart]),
        }
    }
    groups.into_iter().map(side_by_side).collect()
}

fn side_by_side(mut charts: Vec<Panel>) -> Panel {
    if charts.len() == 1 {
        return charts.remove(0);
    }
    let (mut whole, mut notes) = (Table { keys: 1, ..Table::default() }, Vec::new());
    for chart in charts {
        let Content::Table(table) = chart.content else { continue };
        if whole.head.is_empty() {
            whole.head.push(table.head[0].clone());
            whole.rows = table.rows.iter().map(|row| row[..1].to_vec()).collect();
        }
        whole
            .rows
            .iter_mut()
            .zip(table.rows)
            .for_each(|(all, row)| all.extend(row.into_iter().skip(1)));
        notes.extend(chart.notes.iter().map(|note| format!("{}: {note}", chart.title)));
        whole.head.push(chart.title);
    }
    let title = whole.head[1..].join(" · ");
    panel(Part::Charts, title, Content::Table(whole), [notes.join(" ")])
}
