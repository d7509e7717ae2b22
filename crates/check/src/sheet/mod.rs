//! Writes the [`Sheet`]: the checked declarations in a player's words.
//!
//! This runs only on a ruleset without errors, and reads the tree with the types that lowering
//! noted. The writer's labels, sentences and comments are used wherever there are any. Elsewhere the
//! words are made from names, and a plain form that is right is preferred to a graceful guess.

mod builtins;
mod calls;
mod cards;
mod charts;
mod choices;
mod conditions;
mod dice;
mod english;
mod glossary;
mod outline;
mod rosters;
mod sentences;
mod sets;
mod setup;
mod statements;
mod values;
mod writer;

use std::collections::BTreeSet;

use playsheet_ir::sheet::{Content, Line, Panel, Part, Phase, Sheet};
use playsheet_ir::{Assumption, Type};
use playsheet_source::Span;
use playsheet_syntax::ast::{self, Decl, DeclKind, ExprKind, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};

use self::english::{capital, paragraph, sentence, spaced, words};
use self::outline::{Point, lines};
use self::writer::Writer;
use crate::checker::Checker;
use crate::declare::name_of;
use crate::load::Ruleset;

/// What lowering notes for the sheet, and would otherwise forget.
#[derive(Default)]
pub(crate) struct Printing {
    /// The options that were set, as they were typed.
    settings: FxHashMap<String, String>,
    /// Whether an option is called by its name, since its value is not known yet.
    names_options: bool,
    types: FxHashMap<Span, Type>,
    /// The expressions that may give something else if they are worked out again.
    unrepeatable: BTreeSet<Span>,
    /// The cards of each row, for each card table by the span of its rows.
    pub cards: FxHashMap<Span, Vec<Vec<u32>>>,
}

impl Printing {
    pub(crate) fn new(settings: &[(String, String)]) -> Self {
        Printing { settings: settings.iter().cloned().collect(), ..Printing::default() }
    }

    /// Whether any part of an expression rolls, picks, draws or asks.
    fn is_unrepeatable(&self, whole: Span) -> bool {
        let at = |start| Span { start, end: start, ..whole };
        self.unrepeatable.range(at(whole.start)..at(whole.end)).next().is_some()
    }

    pub(crate) fn for_any_options() -> Self {
        Printing { names_options: true, ..Printing::default() }
    }
}

fn panel(
    part: Part,
    title: impl Into<String>,
    content: Content,
    notes: impl IntoIterator<Item = String>,
) -> Panel {
    Panel {
        part,
        title: title.into(),
        content,
        notes: notes.into_iter().filter(|it| !it.is_empty()).collect(),
    }
}

impl<'a> Checker<'a> {
    /// Remembers the type of an expression, if a sheet will be written.
    pub(crate) fn note_type(&mut self, span: Span, ty: &Type) {
        if let Some(printing) = &mut self.printing {
            printing.types.insert(span, ty.clone());
        }
    }

    /// Remembers that a sentence must not show an expression twice.
    pub(crate) fn note_unrepeatable(&mut self, span: Span) {
        if let Some(printing) = &mut self.printing {
            printing.unrepeatable.insert(span);
        }
    }

    /// The same, if the form of the expression says so.
    pub(crate) fn note_form(&mut self, expr: &ast::Expr) {
        let varies = match &expr.kind {
            ExprKind::The(the) => matches!(the.ties, ast::Ties::Random | ast::Ties::ChosenBy(_)),
            ExprKind::Roll(_) | ExprKind::Random { .. } | ExprKind::Draw(_) => true,
            kind => matches!(kind, ExprKind::Umpire { .. } | ExprKind::UmpireCall(_)),
        };
        if varies {
            self.note_unrepeatable(expr.span);
        }
    }

    pub(crate) fn write_sheet(&mut self, ruleset: &'a Ruleset) {
        let Some(printing) = self.printing.take() else { return };
        // Types are resolved again, and what that has to say has been said.
        let reported = self.checkpoint();
        let sheet = Writer::new(self, printing, &ruleset.decls).sheet(ruleset);
        self.retract(reported);
        self.program.sheet = Some(sheet);
    }
}

impl<'a> Writer<'_, 'a> {
    fn sheet(&mut self, ruleset: &'a Ruleset) -> Sheet {
        let decls = &ruleset.decls[..];
        let opening = paragraph(ruleset.doc.split("\n\n").next().unwrap_or_default());
        let rest = opening
            .strip_prefix(&self.cx.program.about.name)
            .and_then(|it| it.strip_prefix([':', ',']));
        let subtitle = capital(rest.unwrap_or(&opening).trim());
        let mut sheet = Sheet { subtitle, ..Sheet::default() };
        let phases: Vec<_> = decls
            .iter()
            .filter_map(|it| {
                if let DeclKind::Phase(phase) = &it.kind { Some((it, phase)) } else { None }
            })
            .collect();
        let mut jumps = vec![Vec::new(); phases.len()];

        sheet.panels = self.set_up(decls);
        for decl in decls {
            match &decl.kind {
                DeclKind::Deck(deck) => self.deck(decl, deck, &mut sheet, &mut jumps),
                DeclKind::Sequence { once, body } => {
                    sheet.panels.push(self.sequence(decl, *once, body))
                }
                _ => {}
            }
        }
        sheet.panels.extend(charts::merge(decls.iter().filter_map(|it| self.chart(it)).collect()));
        let lists = [
            (
                Part::Turn,
                "Whenever it happens",
                decls.iter().filter_map(|it| self.trigger(it, false)).collect::<Vec<_>>(),
            ),
            (
                Part::Turn,
                "The end of the game",
                decls.iter().filter_map(|it| self.trigger(it, true)).collect(),
            ),
            (Part::Rules, "Procedures", decls.iter().filter_map(|it| self.procedure(it)).collect()),
            (Part::Rules, "Terms", decls.iter().filter_map(|it| self.term_defined(it)).collect()),
            (Part::Rules, "Always true", decls.iter().filter_map(claim).collect()),
            (Part::Assumptions, "", self.assumptions(decls)),
        ];
        // Only now has every `go to` been seen.
        let phases = (!phases.is_empty()).then(|| self.phases(&phases, jumps));
        let lists = lists.map(|(part, title, lines)| {
            (!lines.is_empty()).then(|| panel(part, title, Content::Lines(lines), []))
        });
        let [triggers, rest @ ..] = lists;
        sheet.panels.extend([triggers, phases].into_iter().chain(rest).flatten());
        sheet.panels.sort_by_key(|it| it.part);
        sheet
    }

    fn sequence(&mut self, decl: &Decl, once: bool, body: &ast::Block) -> Panel {
        let mut points = self.block(body);
        if once && !ends_game(body) {
            points.push(format!("if nobody has won by now, {}", self.game_over()).into());
        }
        let title = if once { "Sequence of play" } else { "Each turn" };
        panel(Part::Turn, title, Content::Sequence(lines(points)), [paragraph(&decl.doc)])
    }

    fn phases(&mut self, phases: &[(&Decl, &ast::Phase)], jumps: Vec<Vec<usize>>) -> Panel {
        let targets: FxHashSet<usize> = self.jumps.iter().copied().collect();
        let mut all = Vec::new();
        for (at, ((decl, phase), mut jumps)) in phases.iter().zip(jumps).enumerate() {
            let mut ways = Vec::from_iter((at == 0).then(|| "at the start of the game".to_owned()));
            let test = phase.begins.as_ref().filter(|_| at > 0);
            ways.extend(test.map(|test| format!("when {}", self.clause(test, true))));
            ways.extend(targets.contains(&at).then(|| "when a card or a rule says so".to_owned()));
            let ways = if ways.is_empty() {
                "Never begins.".into()
            } else {
                format!("Begins {}.", ways.join(", or "))
            };
            let name =
                capital(&phase.name.label.clone().unwrap_or_else(|| spaced(&phase.name.name.text)));
            jumps.sort_unstable();
            jumps.dedup();
            jumps.retain(|&to| to != at);
            let begins = [ways, paragraph(&decl.doc)].join(" ").trim().to_owned();
            all.push(Phase { name, begins, has_test: test.is_some(), jumps });
        }
        let guide = "Check after each step. If several later phases could begin, go to the last.";
        let guide = all.iter().any(|it| it.has_test).then(|| guide.to_owned());
        panel(Part::Turn, "Phases of the game", Content::Phases(all), guide)
    }

    /// A `when` or a deck's `reshuffle`; or else an `end when`.
    fn trigger(&mut self, decl: &Decl, ends: bool) -> Option<Line> {
        if let (DeclKind::Deck(deck @ ast::Deck { reshuffle: Some(_), .. }), false) =
            (&decl.kind, ends)
        {
            let deck = self.draw_pile(self.domain_called(&deck.name)?);
            let words = format!(
                "when a card must be drawn and {deck} is empty, shuffle its discards back in"
            );
            return Some(Point::from(words).into_line());
        }
        let ((DeclKind::When(when), false) | (DeclKind::EndWhen(when), true)) = (&decl.kind, ends)
        else {
            return None;
        };
        let mut line = self.scoped(|it| {
            let each = if when.binders.is_empty() {
                String::new()
            } else {
                format!("for {}, ", it.each(&when.binders))
            };
            let head = format!("{each}when {}", it.clause(&when.condition, true));
            let mut points = it.block(&when.body);
            if ends && !ends_game(&when.body) {
                let unless = if points.is_empty() { "" } else { "if nobody has won, " };
                points.push(format!("{unless}{}", it.game_over()).into());
            }
            Point::governing(head, points).into_line()
        });
        line.text.detail = paragraph(&decl.doc);
        Some(line)
    }

    /// Each `assumed`, under the name of the declaration that it is in.
    fn assumptions(&self, decls: &[Decl]) -> Vec<Line> {
        let mut decls: Vec<_> = decls.iter().collect();
        decls.sort_by_key(|it| it.span);
        let line = |assumption: &Assumption| {
            let at = (assumption.span.file, assumption.span.start);
            let before = decls.partition_point(|it| (it.span.file, it.span.start) <= at);
            let name = before.checked_sub(1).map(|it| subject(decls[it])).unwrap_or_default();
            Line {
                name: capital(&name),
                text: sentence(&assumption.reason).into(),
                ..Line::default()
            }
        };
        let mut lines: Vec<_> = self.cx.program.assumptions.iter().map(line).collect();
        for at in (1..lines.len()).rev() {
            if lines[at].name == lines[at - 1].name {
                lines[at].name.clear();
            }
        }
        lines
    }
}

fn ends_game(block: &ast::Block) -> bool {
    let last = block.stmts.last().map(|it| &it.kind);
    matches!(last, Some(StmtKind::Wins(_) | StmtKind::NobodyWins | StmtKind::EndGame))
}

fn claim(decl: &Decl) -> Option<Line> {
    let DeclKind::Always { claim, .. } = &decl.kind else { return None };
    Some(Point::from(claim.clone()).into_line())
}

fn subject(decl: &Decl) -> String {
    let name = match &decl.kind {
        DeclKind::Phase(phase) => &phase.name.name.text,
        DeclKind::Cards(cards) => &cards.deck.text,
        DeclKind::Map(_) => "map",
        DeclKind::Field { .. } => "field",
        DeclKind::Sequence { .. } => "sequence",
        DeclKind::Setup(_) => "setting_up",
        DeclKind::Score { .. } => "score",
        DeclKind::EndWhen(_) => "victory",
        DeclKind::When(_) => "trigger",
        _ => name_of(decl).map_or("", |it| &it.text),
    };
    words(name)
}
