//! Card tables: each becomes a function that matches on the card.

use heck::ToSnakeCase;
use playsheet_ir::{Arm, DomainId, Expr, FunctionId, Pattern, Range, StmtKind, Type};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind, EffectKind, Name};

use super::coverage::{Coverage, in_phase};
use super::{CardTable, Deck};
use crate::body::{Binding, Body, as_local};
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::fixes::last_row;
use crate::patterns::merged;
use crate::routine::Callable;
use crate::totals::Total;

/// A table that has been lowered.
struct Lowering<'a> {
    table: CardTable<'a>,
    coverage: Coverage,
    function: FunctionId,
}

fn among(values: impl IntoIterator<Item = u32>) -> Vec<Pattern> {
    vec![Pattern::Among(merged(values.into_iter().map(|it| Range::only(it.into()))))]
}

impl<'a> Checker<'a> {
    /// Hands each `cards` table to its deck.
    pub(crate) fn collect_card_tables(&mut self, decls: &'a [Decl]) {
        let mut phases = 0..;
        for decl in decls {
            match &decl.kind {
                DeclKind::Cards(written) => self.add_card_table(CardTable { phase: None, written }),
                DeclKind::Phase(phase) => {
                    let within = phases.next().map(|position| (position, &phase.name.name));
                    phase.cards.iter().for_each(|written| {
                        self.add_card_table(CardTable { phase: within, written })
                    });
                    self.names.doubtful.extend(phase.broken.then(|| "cards".to_owned()));
                }
                _ => {}
            }
        }
    }

    fn add_card_table(&mut self, table: CardTable<'a>) {
        let name = &table.written.deck;
        let Some(deck) = self.deck_called(name).ok().and_then(|it| self.decks.get_mut(&it)) else {
            self.names.doubtful.insert("cards".into());
            return;
        };
        let position = |table: &CardTable<'_>| table.phase.map(|(position, _)| position);
        let Some(first) = deck.tables.iter().find(|other| position(other) == position(&table))
        else {
            // The table for every phase comes first, since the others fall back on it.
            let at = if table.phase.is_none() { 0 } else { deck.tables.len() };
            return deck.tables.insert(at, table);
        };
        let message = format!("{} has two tables{}", name.text, in_phase(&table));
        let diagnostic = Diagnostic::error(Code::DoubledName, name.span, message)
            .also(first.written.deck.span, "the first")
            .help("put all the rows in one");
        self.report(diagnostic);
    }

    /// Makes the function that carries out a card of a deck, by the table of the current phase.
    pub(crate) fn lower_cards(&mut self, domain: DomainId) -> Lowered<Callable> {
        let deck =
            self.decks.get(&domain).filter(|deck| !deck.tables.is_empty()).ok_or(Reported)?.clone();
        let mut tables = Vec::new();
        for &table in &deck.tables {
            self.tally(Total::Cards, deck.size() as u64, table.written.deck.span)?;
            let coverage = self.coverage(&deck, &table);
            if let Some(printing) = &mut self.printing {
                printing.cards.insert(table.written.rows.span, coverage.rows.clone());
            }
            let function = self.table_function(domain, &table, &coverage, &tables);
            tables.push(Lowering { table, coverage, function });
        }
        self.report_gaps(&deck, &tables);

        let (ty, name) = (Type::Member(domain), self.program.domains[domain].about.name.clone());
        let span = deck.tables[0].written.deck.span;
        let doc = format!("Carries out a card of `{name}`.");
        let function = self.function(
            made_up(format!("resolve_{}", name.to_snake_case()), doc, span),
            |body| {
                let card = body.param("card", ty.clone());
                body.log_resolved(card.clone());
                body.dispatch(&tables, &card, &name);
                None
            },
        );
        Ok(Callable::new(function, Vec::new(), Ok(None), false))
    }

    fn table_function(
        &mut self,
        domain: DomainId,
        table: &CardTable<'_>,
        coverage: &Coverage,
        earlier: &[Lowering<'_>],
    ) -> FunctionId {
        let deck = &table.written.deck;
        let prefix = table.phase.map_or(&deck.text, |(_, phase)| &phase.text);
        let name = match table.phase {
            Some(_) => format!("{prefix} {}", deck.text).to_snake_case(),
            None => format!("{prefix} table").to_snake_case(),
        };
        let doc = format!("What each card of `{}` does{}.", deck.text, in_phase(table));
        self.function(made_up(name, doc, deck.span), |body| {
            let card = body.param("card", Type::Member(domain));
            body.table_of = Some(domain);
            let mut arms = Vec::new();
            for (row, cards) in table.written.rows.rows.iter().zip(&coverage.rows) {
                let first =
                    cards.first().map(|&it| body.cx.show(&card.ty, it.into())).unwrap_or_default();
                (body.name, body.span) = (format!("{prefix} {first}"), row.span);
                let block = body.nested(|body| {
                    let _ = body.card_effect(&row.effect, &card, earlier);
                });
                arms.extend(
                    (!cards.is_empty())
                        .then(|| Arm { patterns: among(cards.iter().copied()), body: block }),
                );
            }
            body.span = deck.span;
            if coverage.owners.contains(&None) {
                let general = earlier.first().filter(|it| it.table.phase.is_none());
                let rest = body.nested(|body| body.use_table(general, &card, &deck.text));
                arms.push(Arm { patterns: vec![Pattern::Any], body: rest });
            }
            body.emit(StmtKind::Match(vec![card], arms));
            None
        })
    }

    /// Reports the cards that have no row, in each phase where that is so.
    fn report_gaps(&mut self, deck: &Deck<'_>, tables: &[Lowering<'_>]) {
        let general = tables.first().filter(|it| it.table.phase.is_none());
        let phases = self.clock.phases.map_or(&[][..], |it| &self.program.domains[it].members);
        let bare = (0..)
            .zip(phases)
            .find(|(at, _)| tables.iter().all(|it| it.table.phase.is_none_or(|it| it.0 != *at)));
        let bare = bare.map(|(_, phase)| phase.about.clone());
        let general_matters = phases.is_empty() || bare.is_some();
        for Lowering { table, coverage, .. } in
            tables.iter().filter(|it| it.table.phase.is_some() || general_matters)
        {
            let both = || std::iter::once(coverage).chain(general.map(|it| &it.coverage));
            let missing: Vec<u32> = (0..deck.size() as u32)
                .filter(|&card| both().all(|it| it.owners[card as usize].is_none()))
                .collect();
            if !missing.is_empty() && both().all(|it| it.certain) {
                let verb = if missing.len() == 1 { "has" } else { "have" };
                let message = format!(
                    "{} can be drawn{}, but {verb} no row",
                    deck.describe(&missing),
                    in_phase(table)
                );
                let help = format!("add a row, as in `{} nothing`", deck.keys_for(&missing));
                let ast::Cards { deck: name, rows } = table.written;
                let mistake = Diagnostic::error(Code::CardWithoutRow, name.span, message);
                let after = last_row(rows);
                self.report(self.add_rows(mistake.help(help), after, &deck.rows_for(&missing)));
            }
        }
        if let Some(phase) = bare.filter(|_| general.is_none() && !self.names.excuses("cards")) {
            let name = &deck.tables[0].written.deck.text;
            let message = format!(
                "phase {} has no table for {name}, so resolving its cards there is a fault",
                phase.name
            );
            let help = format!("give the phase one, such as `cards {name} {{ | else | nothing }}`");
            self.report(Diagnostic::warning(Code::CardWithoutRow, phase.span, message).help(help));
        }
    }
}

impl Body<'_, '_> {
    /// Runs the table of the current phase, or else the one for every phase.
    fn dispatch(&mut self, tables: &[Lowering<'_>], card: &Expr, deck: &str) {
        let general = tables.first().filter(|it| it.table.phase.is_none());
        let mut arms = Vec::new();
        for lowering in tables {
            if let Some((phase, _)) = lowering.table.phase {
                let body = self.nested(|body| {
                    body.pass_row(card, &[Some(lowering), general]);
                    body.use_table(Some(lowering), card, deck);
                });
                arms.push(Arm { patterns: among([phase]), body });
            }
        }
        let Some(phase) = self.cx.program.phase.filter(|_| !arms.is_empty()) else {
            self.pass_row(card, &[general]);
            return self.use_table(general, card, deck);
        };
        let phase = self.cell(phase, []);
        if (arms.len() as u64) < self.cx.program.capacity(&phase.ty) {
            let body = self.nested(|body| {
                body.pass_row(card, &[general]);
                body.use_table(general, card, deck);
            });
            arms.push(Arm { patterns: vec![Pattern::Any], body });
        }
        self.emit(StmtKind::Match(vec![phase], arms));
    }

    /// Passes the landmark of a card's row in the first of some tables that has one.
    fn pass_row(&mut self, card: &Expr, tables: &[Option<&Lowering<'_>>]) {
        let (Type::Member(deck), Some(_)) = (&card.ty, &self.cx.landmarks) else { return };
        let landmark = |position: usize| {
            let (table, row) = tables.iter().flatten().find_map(|it| {
                Some((it.table, &it.table.written.rows.rows[it.coverage.owners[position]?]))
            })?;
            let phase = table.phase.map(|(phase, _)| phase);
            let card = (*deck, position as u32);
            self.cx.effect_landmark(card, (phase, None), &row.effect, [row.span; 2])
        };
        let cards = tables.iter().flatten().map(|it| it.coverage.owners.len()).next();
        if let Some(landmarks) = cards.map(|cards| (0..cards).map(landmark).collect::<Vec<_>>()) {
            self.pass_card(card, landmarks);
        }
    }

    fn use_table(&mut self, table: Option<&Lowering<'_>>, card: &Expr, deck: &str) {
        match table {
            Some(table) => self.run(table.function, [card.clone()]),
            None => self.fault_if(
                Expr::flag(true),
                format!("this card of {deck} has no row in this phase"),
            ),
        }
    }

    fn card_effect(
        &mut self,
        effect: &ast::Effect,
        card: &Expr,
        earlier: &[Lowering<'_>],
    ) -> Lowered<()> {
        match &effect.kind {
            EffectKind::Run { sentence, body } => {
                self.bind_card(card, effect.span);
                self.row(sentence.as_ref(), body, true)
            }
            EffectKind::AsIn(phase) => {
                let function = self.earlier_table(phase, earlier)?;
                self.run(function, [card.clone()]);
                Ok(())
            }
            EffectKind::Blank | EffectKind::Broken => Err(Reported),
        }
    }

    /// Lets a row speak of its own `card`, unless the writer has declared that name.
    fn bind_card(&mut self, card: &Expr, span: Span) {
        if let Some(local) = as_local(card)
            && self.cx.names.symbol("card").is_none()
        {
            self.bind(&Name { text: "card".into(), span }, Binding::Fixed(local));
        }
    }

    fn earlier_table(&mut self, phase: &Name, earlier: &[Lowering<'_>]) -> Lowered<FunctionId> {
        let position = self.cx.phase_named(phase)?;
        let table = earlier.iter().find(|it| it.table.phase.is_some_and(|(at, _)| at == position));
        table.map(|it| it.function).ok_or_else(|| {
            let message = format!("`as in` needs an earlier phase with a table for this deck, and {} is not one", phase.text);
            let help = "write the effect out in the earliest phase, and `as in` that one in the later ones";
            self.cx.error(Code::Misplaced, phase.span, message, help)
        })
    }
}
