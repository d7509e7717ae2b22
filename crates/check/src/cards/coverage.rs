//! Which cards each row of a card table is for, and that every card has exactly one.

use playsheet_ir::Range;
use playsheet_source::{Code, Diagnostic, Span, list, meant};
use playsheet_syntax::ast::{Alternative, EffectKind, EffectRow, Pattern};

use super::{CardTable, Deck};
use crate::checker::{Checker, Lowered, Reported};
use crate::fixes::say_nothing;
use crate::patterns::{key_name, merged};
use crate::totals::Total;

/// The cards of each row of one table.
pub(super) struct Coverage {
    /// By row, in rising order. Empty for a row whose keys have a mistake.
    pub rows: Vec<Vec<u32>>,
    /// The row of each card.
    pub owners: Vec<Option<usize>>,
    /// Whether every key was understood, so that a card without a row really has none.
    pub certain: bool,
}

impl Deck<'_> {
    pub(super) fn size(&self) -> usize {
        self.suits.len().max(1) * self.ranks.len()
    }

    /// Some cards as a sentence names them: `Hearts 2-5, Q and K; Spades 1`.
    pub(super) fn describe(&self, cards: &[u32]) -> String {
        let per_suit = self.ranks.len() as u32;
        let suits = cards.chunk_by(|a, b| a / per_suit == b / per_suit).map(|cards| {
            let suit = self.suits.get((cards[0] / per_suit) as usize);
            match suit {
                Some(suit) if cards.len() == self.ranks.len() => format!("all of {suit}"),
                Some(suit) => format!("{suit} {}", list(self.rank_runs(cards), "and")),
                None => {
                    let noun = if cards.len() == 1 { "card" } else { "cards" };
                    format!("{noun} {}", list(self.rank_runs(cards), "and"))
                }
            }
        });
        suits.take(8).collect::<Vec<_>>().join("; ")
    }

    /// The ranks of some cards of one suit, as a key cell would give them.
    fn rank_runs(&self, cards: &[u32]) -> Vec<String> {
        let rank = |card: &u32| self.ranks[*card as usize % self.ranks.len()].clone();
        let runs = cards.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{}-{}", rank(first), rank(last))],
            _ => run.iter().map(rank).collect(),
        });
        runs.collect()
    }

    /// Rows in which some cards do nothing, one for each suit.
    pub(super) fn rows_for(&self, cards: &[u32]) -> Vec<String> {
        let per_suit = self.ranks.len() as u32;
        let suits = cards.chunk_by(|a, b| a / per_suit == b / per_suit);
        suits.map(|cards| format!("{} nothing", self.keys_for(cards))).collect()
    }

    /// The key cells of a row for some cards, as far as they share the first one's suit.
    pub(super) fn keys_for(&self, cards: &[u32]) -> String {
        let suit = |card: &u32| *card as usize / self.ranks.len();
        let same: Vec<u32> =
            cards.iter().copied().filter(|it| suit(it) == suit(&cards[0])).collect();
        let suit =
            self.suits.get(suit(&cards[0])).map(|suit| format!("| {suit} ")).unwrap_or_default();
        format!("{suit}| {} |", self.rank_runs(&same).join(", "))
    }
}

fn is_else(pattern: &Pattern) -> bool {
    matches!(pattern.alternatives.as_slice(), [Alternative::Else])
}

fn keys_span(row: &EffectRow) -> Span {
    let written = row.keys.iter().filter(|key| !key.alternatives.is_empty());
    written.map(|key| key.span).reduce(Span::to).unwrap_or(row.span)
}

/// "in phase Finale", or nothing.
pub(super) fn in_phase(table: &CardTable<'_>) -> String {
    table.phase.map(|(_, name)| format!(" in phase {}", name.text)).unwrap_or_default()
}

impl Checker<'_> {
    pub(super) fn coverage(&mut self, deck: &Deck<'_>, table: &CardTable<'_>) -> Coverage {
        let rows = &table.written.rows.rows;
        let certain = !table.written.rows.broken;
        let mut coverage = Coverage { rows: Vec::new(), owners: vec![None; deck.size()], certain };
        let mut above = None;
        let keyed: Vec<_> = rows
            .iter()
            .map(|row| {
                self.has_room()?;
                let cards = self.row_cards(deck, table, row, &mut above)?;
                self.tally(Total::Listed, cards.len() as u64, row.span).map(|()| cards)
            })
            .collect();
        coverage.certain &= keyed.iter().all(Result::is_ok);
        coverage.rows = keyed.into_iter().map(Result::unwrap_or_default).collect();
        // A row with `else` takes what the others leave, wherever it stands.
        let (fallbacks, plain): (Vec<_>, Vec<_>) =
            (0..rows.len()).partition(|&at| rows[at].keys.iter().any(is_else));
        for at in plain {
            self.report_overlap(deck, rows, at, &coverage);
            coverage.claim(at);
        }
        fallbacks.into_iter().for_each(|at| coverage.claim(at));
        self.report_blanks(deck, table, &coverage);
        coverage
    }

    /// The cards of one row. `above` is the suits of the row before, which a blank cell repeats.
    fn row_cards(
        &mut self,
        deck: &Deck<'_>,
        table: &CardTable<'_>,
        row: &EffectRow,
        above: &mut Option<Lowered<Vec<Range>>>,
    ) -> Lowered<Vec<u32>> {
        let name = &table.written.deck.text;
        let (suits, ranks) = match (row.keys.as_slice(), deck.suits.is_empty()) {
            ([only], _) if is_else(only) => return Ok((0..deck.size() as u32).collect()),
            ([ranks], true) => (Ok(vec![Range::only(0)]), ranks),
            ([suits, ranks], false) => {
                if suits.alternatives.is_empty() && table.written.rows.broken {
                    // The suit that it repeats may be that of a row which was lost.
                    *above = Some(Err(Reported));
                } else if !suits.alternatives.is_empty() || above.is_none() {
                    *above = Some(self.card_keys(suits, name, deck, 0));
                }
                (above.clone().unwrap_or(Err(Reported)), ranks)
            }
            (_, plain) => {
                // The rows below may mean to repeat this one's suit.
                *above = Some(Err(Reported));
                let needs = if plain {
                    "one cell for its card"
                } else {
                    "a cell for its suit and one for its rank"
                };
                let message = format!("a row of {name} needs {needs}, and then the effect");
                let help = format!("write it as in `{} nothing`", deck.keys_for(&[0]));
                return Err(self.error(Code::WrongCellCount, row.span, message, help));
            }
        };
        let ranks = self.card_keys(ranks, name, deck, 1)?;
        let each = |ranges: &[Range]| {
            ranges.iter().flat_map(|it| it.min as u32..=it.max as u32).collect::<Vec<_>>()
        };
        let (per_suit, ranks) = (deck.ranks.len() as u32, each(&ranks));
        Ok(each(&suits?)
            .into_iter()
            .flat_map(|suit| ranks.iter().map(move |rank| suit * per_suit + rank))
            .collect())
    }

    fn card_keys(
        &mut self,
        pattern: &Pattern,
        deck_name: &str,
        deck: &Deck<'_>,
        column: usize,
    ) -> Lowered<Vec<Range>> {
        let (word, names) = [("suit", &deck.suits), ("rank", &deck.ranks)][column];
        let all = Range::new(0, names.len() as i64 - 1);
        if is_else(pattern) {
            return Ok(merged([all]));
        }
        if pattern.alternatives.is_empty() {
            let help = format!("write one, such as `{}`, or `any`", names[0]);
            return Err(self.error(
                Code::BlankCell,
                pattern.span,
                format!("this row has no {word}"),
                help,
            ));
        }
        self.matched(pattern, all, &mut |cx, key| {
            let name = key_name(cx, key);
            let exact = deck.positions[column].get(&name.text).copied();
            if let Some(at) = exact.or_else(|| meant(&name.text, names.iter().map(String::as_str)))
            {
                cx.note_reference(&name, deck.declared[column][at]);
                return Ok(at as i64);
            }
            let code = if word == "suit" { Code::UnknownSuit } else { Code::UnknownRank };
            let message = format!("the deck {deck_name} has no {word} `{}`", name.text);
            let help = format!("write one of {}", list(names, "or"));
            let mistake = Diagnostic::error(code, name.span, message).help(help);
            Err(cx.not_among(&name, |_| names.to_vec(), mistake))
        })
    }

    fn report_overlap(
        &mut self,
        deck: &Deck<'_>,
        rows: &[EffectRow],
        at: usize,
        coverage: &Coverage,
    ) {
        let owner = |card: &u32| coverage.owners[*card as usize];
        let Some(earlier) = coverage.rows[at].iter().find_map(owner) else { return };
        let shared: Vec<u32> =
            coverage.rows[at].iter().copied().filter(|it| owner(it) == Some(earlier)).collect();
        let (cards, verb) =
            (deck.describe(&shared), if shared.len() == 1 { "has" } else { "have" });
        let diagnostic = Diagnostic::error(
            Code::DoubledRow,
            keys_span(&rows[at]),
            format!("{cards} {verb} two rows"),
        )
        .label("and this one")
        .also(keys_span(&rows[earlier]), "this one")
        .help(format!(
            "take {cards} out of one; to do both things, write them in one row with `;` between"
        ));
        self.report(diagnostic);
    }

    /// Reports each run of blank rows once: on a sheet they are usually one merged cell.
    fn report_blanks(&mut self, deck: &Deck<'_>, table: &CardTable<'_>, coverage: &Coverage) {
        let rows = &table.written.rows.rows;
        let is_blank = |at: &usize| matches!(rows[*at].effect.kind, EffectKind::Blank);
        let blanks: Vec<usize> =
            (0..rows.len()).filter(|at| is_blank(at) && !coverage.rows[*at].is_empty()).collect();
        for run in blanks.chunk_by(|a, b| a + 1 == *b) {
            let cards_from = |first: usize| {
                let mut cards: Vec<u32> = coverage.rows[first..=run[run.len() - 1]].concat();
                cards.sort_unstable();
                cards
            };
            let cards = cards_from(run[0]);
            let (verb, them) = if cards.len() == 1 { ("has", "it") } else { ("have", "them") };
            let message = format!(
                "{} can be drawn{}, but {verb} no effect",
                deck.describe(&cards),
                in_phase(table)
            );
            let rank = |card: u32| &deck.ranks[card as usize % deck.ranks.len()];
            let spanned = run[0].checked_sub(1).map(cards_from).filter(|all| {
                let suit = |card: &u32| *card as usize / deck.ranks.len();
                all.len() > cards.len()
                    && all.windows(2).all(|it| it[0] + 1 == it[1] && suit(&it[0]) == suit(&it[1]))
            });
            let help = match spanned {
                Some(all) => format!(
                    "if the cell above was meant to span {them}, write `{}-{}`; if nothing happens, write `nothing`",
                    rank(all[0]),
                    rank(all[all.len() - 1])
                ),
                None => {
                    "write what happens after the last `|`; if nothing does, write `nothing`".into()
                }
            };
            let first = Diagnostic::error(Code::BlankRow, keys_span(&rows[run[0]]), message)
                .label("this row is blank");
            let diagnostic = run[1..]
                .iter()
                .take(8)
                .fold(first, |it, at| it.also(keys_span(&rows[*at]), "so is this"));
            let blank = &rows[run[0]];
            self.report(say_nothing(diagnostic.help(help), blank));
        }
    }
}

impl Coverage {
    /// Gives a row those of its cards that no row has yet.
    fn claim(&mut self, row: usize) {
        let owners = &mut self.owners;
        self.rows[row].retain(|card| *owners[*card as usize].get_or_insert(row) == row);
    }
}
