//! The declaration of a deck.

use playsheet_ir::{About, DomainId, DomainRole, Expr, Member, Type, VarRole};
use playsheet_source::Code;
use playsheet_syntax::ast::{self, Decl, Labelled, Name, Ranks};

use super::Deck;
use crate::checker::{Checker, Lowered, Reported, all, made_up, unlabelled};
use crate::names::{Column, Symbol};
use crate::routine::Definition;
use crate::types::MAX_MEMBERS;

/// The most letters in the name and the label of a suit or a rank.
const MAX_LETTERS: u64 = 1000;

fn names(members: &[Member]) -> Vec<String> {
    members.iter().map(|member| member.about.name.clone()).collect()
}

/// The card of a suit and a rank, documented by their labels.
fn card(suit: &Member, rank: &Member) -> Member {
    let (suit, rank) = (&suit.about, &rank.about);
    let name = format!("{} {}", suit.name, rank.name);
    let labels: Vec<&str> =
        [&suit.label, &rank.label].into_iter().flatten().map(String::as_str).collect();
    let doc = labels.join(", ");
    Member { about: made_up(name, doc, rank.span), copies: 1 }
}

impl Checker<'_> {
    pub(crate) fn declare_deck(&mut self, decl: &Decl, deck: &ast::Deck) {
        if self.try_declare_deck(decl, deck).is_err() {
            let suits = deck.suits.iter().map(|suit| suit.name.text.clone());
            self.names.doubtful.extend(suits);
        }
    }

    fn try_declare_deck(&mut self, decl: &Decl, deck: &ast::Deck) -> Lowered<()> {
        let name = &deck.name.name;
        let about = self.about(&deck.name, &decl.doc, decl.span);
        let (domain, suits, ranks) = match deck.roster.rows.first() {
            None => self.suited_deck(about, deck)?,
            Some(row) if !deck.suits.is_empty() || !deck.ranks.is_empty() => {
                self.names.incomplete = true;
                let message = "a deck has either suits and ranks, or a table of named cards";
                let help =
                    "name every card in the table, and give it columns for its suit and its rank";
                return Err(self.error(Code::Misplaced, row.span, message, help));
            }
            Some(_) => {
                let cards = self.named_cards(&deck.roster);
                let names = names(&cards);
                (
                    self.define_domain(about, DomainRole::Cards, cards).ok_or(Reported)?,
                    Vec::new(),
                    names,
                )
            }
        };
        let mut pile = |suffix: &str, doc: &str| {
            self.add_pile(
                made_up(format!("{}{suffix}", name.text), doc, name.span),
                domain,
                Vec::new(),
                None,
            )
        };
        let stock = pile("", "The cards left to draw.")?;
        let drawn = pile("_drawn", "The cards that have been drawn, and have gone nowhere yet.")?;
        let discards = pile("_discards", "The cards played.")?;
        let everything = self.program.every(&Type::Member(domain));
        self.program.vars[stock].initial = vec![Expr::literal(everything, Type::set_of(domain))];
        let table = Name { text: format!("cards {}", name.text), span: name.span };
        let routine = self.routines.add(table, Definition::Cards(domain));
        let (reshuffles, tables) = (deck.reshuffle.is_some(), Vec::new());
        let cards = self.program.domains[domain].members.iter().take(ranks.len());
        let declared = [
            deck.suits.iter().map(|suit| suit.name.span).collect(),
            cards.map(|card| card.about.span).collect(),
        ];
        let positions = [&suits, &ranks].map(|names| names.iter().cloned().zip(0..).collect());
        let deck = Deck {
            is_named: !deck.roster.rows.is_empty(),
            landmarks: Default::default(),
            positions,
            declared,
            stock,
            drawn,
            discards,
            own_piles: [drawn, discards],
            reshuffles,
            lingers: false,
            again: None,
            suits,
            ranks,
            tables,
            routine,
        };
        self.decks.insert(domain, deck);
        Ok(())
    }

    /// A deck with a card of each rank in each suit, and the names of those.
    fn suited_deck(
        &mut self,
        about: About,
        deck: &ast::Deck,
    ) -> Lowered<(DomainId, Vec<String>, Vec<String>)> {
        let name = &deck.name.name;
        let count = deck.ranks.iter().map(|ranks| match *ranks {
            Ranks::One(_) => 1,
            Ranks::Run { first, last, .. } => u64::from(last.saturating_sub(first)) + 1,
        });
        let count = count.sum::<u64>().saturating_mul(deck.suits.len().max(1) as u64);
        self.within_limit(count, MAX_MEMBERS, "cards in a deck", name.span)?;
        let ranks: Vec<Labelled> =
            all(deck.ranks.iter().map(|it| self.ranks(it)))?.into_iter().flatten().collect();
        let [suits, ranks] = [&deck.suits, &ranks].map(|written| {
            let distinct = self.distinct(written.iter().map(|it| &it.name));
            distinct.map(|()| self.members_of(written.iter().map(|it| (it, "", it.name.span))))
        });
        let (suits, ranks) = (suits?, ranks?);
        if deck.roster.broken {
            self.names.incomplete = true;
            return Err(Reported);
        }
        if ranks.is_empty() {
            let message = format!("the deck `{}` has no cards", name.text);
            return Err(self.error(
                Code::EmptyDeclaration,
                name.span,
                message,
                "add a line such as `ranks A, 2-10, J, Q, K`",
            ));
        }
        // Each card has a copy of the words of its suit and of its rank.
        for Member { about, .. } in suits.iter().chain(&ranks) {
            let letters = about.name.chars().chain(about.label.iter().flat_map(|it| it.chars()));
            self.within_limit(
                letters.count() as u64,
                MAX_LETTERS,
                "letters for a suit or a rank",
                about.span,
            )?;
        }
        let cards = match suits.as_slice() {
            [] => ranks.clone(),
            _ => suits
                .iter()
                .flat_map(|suit| ranks.iter().map(move |rank| card(suit, rank)))
                .collect(),
        };
        let domain = self.define_domain(about, DomainRole::Cards, cards).ok_or(Reported)?;

        let (suit_names, rank_names) = (names(&suits), names(&ranks));
        let per_suit = ranks.len();
        if !suits.is_empty() {
            self.card_column(domain, name, "Suit", suits, |card| card / per_suit);
        }
        self.card_column(domain, name, "Rank", ranks, |card| card % per_suit);
        Ok((domain, suit_names, rank_names))
    }

    fn ranks(&mut self, ranks: &Ranks) -> Lowered<Vec<Labelled>> {
        match *ranks {
            Ranks::One(ref rank) => Ok(vec![rank.clone()]),
            Ranks::Run { first, last, span } if first > last => {
                let message = format!("the range `{}` runs backward", self.quote(span));
                Err(self.error(
                    Code::BackwardRange,
                    span,
                    message,
                    format!("write `{last}-{first}`"),
                ))
            }
            Ranks::Run { first, last, span } => Ok((first..=last)
                .map(|rank| unlabelled(&Name { text: rank.to_string(), span }))
                .collect()),
        }
    }

    /// Adds `card.suit` or `card.rank`. Ranks that are all numbers are numbers; anything else is a
    /// kind, which is named after the deck, and also plainly `Suit` or `Rank` for the first deck.
    fn card_column(
        &mut self,
        deck: DomainId,
        name: &Name,
        word: &str,
        values: Vec<Member>,
        of: impl Fn(usize) -> usize,
    ) {
        let numbers: Option<Vec<i64>> =
            values.iter().map(|it| it.about.name.parse::<u32>().ok().map(i64::from)).collect();
        let (ty, raw) = match numbers.filter(|_| word == "Rank") {
            Some(numbers) => {
                let (min, max) = (numbers.iter().min(), numbers.iter().max());
                (Type::whole(min.copied().unwrap_or(0), max.copied().unwrap_or(0)), numbers)
            }
            None => {
                let full = format!("{}{word}", name.text);
                let plain = self.names.symbol(word).is_none();
                let about = made_up(
                    if plain { word } else { &full },
                    format!("Of a card in `{}`.", name.text),
                    name.span,
                );
                let positions = (0..values.len() as i64).collect();
                let domain = self.add_domain(about, DomainRole::Kind, values, true);
                self.names.supply(full, Symbol::Domain(domain));
                self.names.supply(word, Symbol::Domain(domain));
                (Type::Member(domain), positions)
            }
        };
        let column = Name { text: word.to_lowercase(), span: name.span };
        let var = self.add_var(
            made_up(&column.text, "", name.span),
            VarRole::Column,
            vec![Type::Member(deck)],
            ty.clone(),
        );
        let cards = 0..self.program.domains[deck].members.len();
        self.program.vars[var].initial =
            cards.map(|card| Expr::scalar(raw[of(card)], &ty)).collect();
        self.names.add_column(deck, column, Column::Var(var));
    }
}
