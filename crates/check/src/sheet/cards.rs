//! What the cards do: a table for each phase, and the face of each card.
//!
//! A player should not have to turn back, so `as in` and the rows that a phase leaves to the general
//! table are spelt out again. Each row is put into words once, and its cards share them.

use std::rc::Rc;

use playsheet_ir::sheet::{Content, Face, Part, Sheet, Suit, Text};
use playsheet_ir::{DomainId, Member, Type};
use playsheet_syntax::ast::{self, Decl, EffectKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::english::{capital, listed, paragraph, proper, sentence, spaced};
use super::outline::run_on;
use super::panel;
use super::writer::{Writer, called};
use crate::cards::{CardTable, Deck};

/// What each card of a deck does under one table.
type Effects = Vec<Option<Rc<Text>>>;

/// Some ranks in rising order, as `1, 3–5`.
fn runs(ranks: &[usize], names: &[String]) -> String {
    let is_short = ranks.iter().all(|&it| names[it].chars().count() <= 3);
    let run = |run: &[usize]| match run {
        [first, .., last] if is_short => format!("{}–{}", names[*first], names[*last]),
        _ => run.iter().map(|&it| names[it].as_str()).collect::<Vec<_>>().join(", "),
    };
    ranks.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
}

/// The ranks of one suit that share a row, or that are neighbours and read the same.
fn grouped(effects: &[Option<Rc<Text>>], names: &[String]) -> Vec<(String, Text)> {
    let (mut groups, mut rows) = (Vec::<(Vec<usize>, &Rc<Text>)>::new(), FxHashMap::default());
    for (rank, effect) in effects.iter().enumerate() {
        let Some(effect) = effect else { continue };
        let group = *rows.entry(Rc::as_ptr(effect)).or_insert_with(|| {
            let follows = |(ranks, last): &(Vec<usize>, &Rc<Text>)| {
                ranks.last().is_some_and(|it| it + 1 == rank) && *last == effect
            };
            if !groups.last().is_some_and(follows) {
                groups.push((Vec::new(), effect));
            }
            groups.len() - 1
        });
        groups[group].0.push(rank);
    }
    groups.into_iter().map(|(ranks, text)| (runs(&ranks, names), Text::clone(text))).collect()
}

impl<'a> Writer<'_, 'a> {
    /// The cell of a card, in sentences.
    pub(super) fn effect(&mut self, effect: &ast::Effect) -> Text {
        let EffectKind::Run { sentence: story, body } = &effect.kind else {
            return Text::default();
        };
        let lead = story.as_ref().map(|it| capital(&self.spell(it))).unwrap_or_default();
        self.unfolds = true;
        let main = run_on(&self.block_after(body, &lead));
        self.unfolds = false;
        Text {
            lead,
            main: if main.is_empty() { "No effect.".into() } else { main },
            ..Text::default()
        }
    }

    /// Adds a deck's tables and faces. `jumps` gains the phases that each phase's cards can go to.
    pub(super) fn deck(
        &mut self,
        decl: &Decl,
        written: &ast::Deck,
        sheet: &mut Sheet,
        jumps: &mut [Vec<usize>],
    ) {
        let Some(domain) = self.domain_called(&written.name) else { return };
        let Some(deck) = self.cx.decks.get(&domain).cloned() else { return };
        let mut faces = self.blank_faces(domain, &deck, written);
        let mut notes = vec![paragraph(&decl.doc)];
        if !written.roster.rows.is_empty() {
            let (table, legend) = self.named_cards(&written.roster, &mut faces, sheet);
            let notes = std::mem::take(&mut notes).into_iter().chain(legend);
            sheet.panels.push(panel(
                Part::Cards,
                capital(&called(&written.name)),
                Content::Table(table),
                notes,
            ));
        }

        let ranks =
            faces.iter().take(deck.ranks.len()).map(|it| it.name.clone()).collect::<Vec<_>>();
        let mut tables: Vec<(CardTable<'_>, Effects)> = Vec::new();
        for &table in &deck.tables {
            let before = self.jumps.len();
            let effects = self.card_table(table, &tables, &faces, sheet);
            if let Some(jumps) = table.phase.and_then(|(at, _)| jumps.get_mut(at as usize)) {
                jumps.extend(&self.jumps[before..]);
            }
            tables.push((table, effects));
        }
        // The general table is in every other already, so it is printed only if some phase has none.
        let phases = tables.iter().filter(|it| it.0.phase.is_some()).count();
        tables.retain(|it| it.0.phase.is_some() || phases == 0 || phases < jumps.len());
        tables.sort_by_key(|it| it.0.phase.is_none());
        let phase_type = self.cx.clock.phases.map(Type::Member);
        for (table, effects) in &tables {
            let phase = match table.phase {
                Some((_, name)) => capital(&self.member(&name.text, phase_type.as_ref())),
                None if phases > 0 => "Other phases".into(),
                None => String::new(),
            };
            let suits = effects.chunks(ranks.len()).enumerate().map(|(at, effects)| {
                let suit = written.suits.get(at);
                let name = suit.map(|it| spaced(&it.name.text)).unwrap_or_default();
                let label = suit.and_then(|it| it.label.clone()).unwrap_or_default();
                Suit { name, label, rows: grouped(effects, &ranks) }
            });
            let name = capital(&called(&written.name));
            let title = match table.phase {
                Some((at, _)) => format!("{name} · Phase {}: {phase}", at + 1),
                None if phase.is_empty() => name,
                None => format!("{name} · {phase}"),
            };
            let content = Content::Suits(suits.collect());
            sheet.panels.push(panel(Part::Cards, title, content, std::mem::take(&mut notes)));
            for (face, effect) in faces.iter_mut().zip(effects) {
                match (face.effects.last_mut(), effect) {
                    (Some((when, last)), Some(effect)) if *last == **effect => {
                        *when += &format!(" · {phase}")
                    }
                    (_, effect) => face
                        .effects
                        .extend(effect.as_ref().map(|it| (phase.clone(), Text::clone(it)))),
                }
            }
        }
        if written.roster.rows.is_empty() && tables.is_empty() {
            let suits: Vec<_> = written.suits.iter().map(|it| spaced(&it.name.text)).collect();
            let suits = if suits.is_empty() {
                String::new()
            } else {
                format!(" in each of {}", listed(&suits, "and"))
            };
            let all: Vec<_> = (0..ranks.len()).collect();
            let words = sentence(&format!("{} cards: {}{suits}", faces.len(), runs(&all, &ranks)));
            let content = Content::Lines(super::outline::lines(vec![words.into()]));
            sheet.panels.push(panel(Part::SetUp, capital(&called(&written.name)), content, notes));
        }
        sheet.faces.extend(faces);
    }

    fn blank_faces(&self, domain: DomainId, deck: &Deck<'_>, written: &ast::Deck) -> Vec<Face> {
        let members = &self.cx.program.domains[domain].members;
        let face = |(at, card): (usize, &Member)| {
            let (rank, suit) =
                (spaced(&deck.ranks[at % deck.ranks.len()]), deck.suits.get(at / deck.ranks.len()));
            let (name, label) = match (suit, card.about.label.clone()) {
                (Some(_), _) => (rank, card.about.doc.clone()),
                (None, Some(label)) if !written.roster.rows.is_empty() => {
                    (proper(&label), String::new())
                }
                (None, label) => (rank, label.unwrap_or_default()),
            };
            let (deck, suit) =
                (capital(&called(&written.name)), suit.map(|it| spaced(it)).unwrap_or_default());
            Face { deck, suit, name, label, copies: card.copies, ..Face::default() }
        };
        members.iter().enumerate().map(face).collect()
    }

    fn card_table(
        &mut self,
        table: CardTable<'_>,
        earlier: &[(CardTable<'_>, Effects)],
        faces: &[Face],
        sheet: &mut Sheet,
    ) -> Effects {
        let rows = &table.written.rows;
        let general = earlier.first().filter(|it| it.0.phase.is_none());
        let mut effects = general.map_or_else(|| vec![None; faces.len()], |it| it.1.clone());
        let cards = self.printing.cards.remove(&rows.span).unwrap_or_default();
        for (row, cards) in rows.rows.iter().zip(cards) {
            let mut printed = Vec::new();
            if let EffectKind::AsIn(phase) = &row.effect.kind {
                let is_named = |it: &ast::Name| it.text.to_lowercase() == phase.text.to_lowercase();
                let source = earlier.iter().find(|it| it.0.phase.is_some_and(|it| is_named(it.1)));
                let mut seen = FxHashSet::default();
                for card in cards.iter().map(|&it| it as usize) {
                    effects[card] = source.and_then(|it| it.1[card].clone());
                    let new = effects[card].as_ref().filter(|it| seen.insert(Rc::as_ptr(it)));
                    printed.extend(new.map(|it| (faces[card].name.as_str(), it.plain())));
                }
            } else {
                let text = Rc::new(self.scoped(|it| {
                    if it.cx.names.symbol("card").is_none() {
                        it.scope.bind("card", "this card");
                    }
                    it.effect(&row.effect)
                }));
                cards.iter().for_each(|&card| effects[card as usize] = Some(text.clone()));
                printed.push(("", text.plain()));
            }
            let words = match &printed[..] {
                [(_, only)] => only.clone(),
                _ => printed
                    .iter()
                    .map(|(rank, it)| format!("{rank}: {it}"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            };
            sheet.card_rows.push((row.span, words));
        }
        effects
    }
}
