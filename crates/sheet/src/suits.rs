//! Card tables: a short table of ranks for each suit.

use maud::{Markup, html};
use playsheet_ir::sheet::Suit;

use crate::lines::text;

/// The pip of a suit of the common pack, in its colour. Any other suit has none.
pub(crate) fn pip(suit: &str) -> Markup {
    let (pip, is_red) = match suit.to_lowercase().trim_end_matches('s') {
        "heart" => ("♥\u{fe0e}", true),
        "diamond" => ("♦\u{fe0e}", true),
        "spade" => ("♠\u{fe0e}", false),
        "club" => ("♣\u{fe0e}", false),
        _ => return html! {},
    };
    html! { span.pip.red[is_red] { (pip) } " " }
}

pub(crate) fn suits(suits: &[Suit]) -> Markup {
    html! { div.suits.several[suits.len() > 1] { @for suit in suits {
        table.ranks.whole[suits.len() > 1 && suit.rows.len() <= 26] {
            @if !suit.name.is_empty() {
                thead { tr { th.text colspan="2" scope="colgroup" {
                    (pip(&suit.name)) (suit.name) @if !suit.label.is_empty() { " " i { (suit.label) } }
                } } }
            }
            tbody { @for (ranks, effect) in &suit.rows {
                tr { th.run[ranks.chars().count() <= 7] scope="row" { (ranks) } td.text { (text(effect)) } }
            } }
        }
    } } }
}
