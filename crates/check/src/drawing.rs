//! A turn sequence for a ruleset that has decks and none of its own, so that it can be drawn from.
//!
//! The sequence is written as text and checked like any other, so it means what a writer's would.

use playsheet_source::Sources;
use playsheet_syntax::ast::{Cards, DeclKind, Reshuffle};

use crate::load::Ruleset;

/// Gives whether it added one.
pub(crate) fn add_sequence(sources: &mut Sources, ruleset: &mut Ruleset) -> bool {
    let mut tables: Vec<&Cards> = Vec::new();
    for decl in &ruleset.decls {
        match &decl.kind {
            DeclKind::Sequence { .. } => return false,
            DeclKind::Cards(cards) => tables.push(cards),
            DeclKind::Phase(phase) => tables.extend(&phase.cards),
            _ => {}
        }
    }
    let with_table: Vec<_> = tables.iter().map(|cards| cards.deck.text.to_lowercase()).collect();
    let mut draws = Vec::new();
    for decl in &mut ruleset.decls {
        let DeclKind::Deck(deck) = &mut decl.kind else { continue };
        deck.reshuffle.get_or_insert(Reshuffle { pile: None, span: decl.span });
        let name = deck.name.name.text.clone();
        let draw = if with_table.contains(&name.to_lowercase()) {
            format!("resolve draw {name}")
        } else {
            format!("let card = draw {name}; say \"Card: {{card}}.\"")
        };
        draws.push((name, draw));
    }
    let step = match &draws[..] {
        [] => return false,
        [(_, draw)] => draw.clone(),
        several => {
            let numbered = || several.iter().zip(1..);
            let menu: Vec<_> =
                numbered().map(|((name, _), at)| format!("{at} for {name}")).collect();
            let rows: String =
                numbered().map(|((_, draw), at)| format!("| {at} | {draw}\n")).collect();
            let (menu, count) = (menu.join(", "), several.len());
            format!(
                "let deck = ask umpire \"Which deck? {menu}\": 1..{count} = 1\nresults deck {{\n{rows}}}"
            )
        }
    };
    let file = sources.add("drawing", format!("sequence {{ step Draw {{\n{step}\n}} }}\n"));
    ruleset.decls.extend(playsheet_syntax::parse(sources, file).0.decls);
    true
}
