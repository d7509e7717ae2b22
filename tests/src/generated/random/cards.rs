//! A deck and its piles. The piles come early, so that any action can use them, and the cards'
//! effects late, so that they can call any action.

use super::types::{SIDE, Ty};
use super::{Power, Role, Scope, Writer};

/// A deck that has yet to be declared.
pub(super) struct Deck {
    name: String,
    /// None if its cards are named.
    suits: Vec<String>,
    cards: Vec<String>,
    card: Ty,
    hand: String,
    /// The pile that is never drawn from, and whose top can be read.
    played: String,
}

impl Writer {
    pub(super) fn piles(&mut self) -> Option<Deck> {
        if !self.luck.percent(if self.is_secretive { 70 } else { 40 }) {
            return None;
        }
        let (name, [hand, played, stack]) = (self.type_name(), [(); 3].map(|()| self.name()));
        let is_ranked = self.luck.percent(50);
        let suit = |it: &mut Self| format!("Of{}", it.type_name());
        let suits = if is_ranked { self.several(1, 2, suit) } else { Vec::new() };
        let cards = match is_ranked {
            true => {
                suits.iter().flat_map(|it| [1, 2, 3].map(|rank| format!("{it} {rank}"))).collect()
            }
            false => self.several(2, 4, Self::member_name),
        };
        let seers =
            self.fill(if self.is_secretive { " seen by owner" } else { "‹| seen by owner›" });
        self.declare(&format!("pile {hand}[Side]$tag of {name}‹|| holds 4›{seers}"));
        self.declare(&format!("pile {played}$tag of {name}"));
        self.declare(&format!("pile {stack} of {name}"));

        let (_, card, set) = self.domain(&name, cards.clone(), false, &played);
        let one = self.number(&card);
        self.add(Role::Leaf(set), Power::Reads, 6, &stack);
        self.add(Role::Leaf(card.or_none()), Power::Reads, 8, &format!("{played}.top"));
        self.add(Role::Leaf(Ty::Int), Power::Reads, 4, &format!("count(‹{name}|{hand}[$side]›)"));
        if is_ranked {
            self.add_values(&Ty::Int, 5, &format!("(${one}).rank"));
            self.add_values(&Ty::Flag, 4, &format!("((${one}).suit is {})", suits[0]));
        }
        let target = format!("‹{played}|{played}|{stack}|top of {stack}|bottom of {stack}›");
        let moves = format!(
            "if count({name}) > 0 {{ move draw {name} to {target} }}
             if count({name}) > 1 {{ repeat 2 times {{ move draw {name} to {target} }} }}
             if {stack} is not empty {{ move draw {stack} to ‹{played}|top of {name}|bottom of {name}› }}
             move (those $new{one} in {played} where $pure$flag) from {played} to {stack}
             ‹shuffle {stack}|shuffle {name}|move {played} + {stack} to {name}›"
        );
        self.add(Role::Line, Power::Asks, 4, &moves);
        let side = self.luck.pick(&self.domains[0].members);
        let hands = format!(
            "for $name in sides {{ if count({name}) > 0 {{ move draw {name} to {hand}[$it] }} }}
             ‹reveal {hand}[$pure$side]|move {hand}[$pure$side] to {name}›
             ask {side} $choice($name from {hand}[{side}]) {{ move $it to {target} }}"
        );
        self.add(Role::Statement, Power::Hides, 10, &hands);
        if !seers.is_empty() {
            self.hidden_cards(&name, &hand, &played);
        }
        Some(Deck { name, suits, cards, card, hand, played })
    }

    /// Declares the deck, and gives the text of each phase's card table.
    pub(super) fn deck(&mut self, deck: &Deck, phases: &[String]) -> Vec<String> {
        let Deck { name, suits, .. } = deck;
        let reshuffle = self.fill("‹|reshuffle when empty\n›");
        if suits.is_empty() {
            self.named_cards(deck, &reshuffle);
            return Vec::new();
        }
        let listed = self.labelled(suits);
        self.put(&format!("deck {name} {{\nsuits {listed}\nranks 1-3\n{reshuffle}}}"));
        let mut tables = Vec::new();
        for position in 0..phases.len().max(1) {
            let mut rows = String::new();
            for keys in self.luck.pick(&[&["any | 1-2", "any | 3"][..], &["any | 2", "any | else"]])
            {
                let is_repeat = position > 0 && self.luck.percent(30);
                let effect = if is_repeat {
                    format!("as in {}", phases[0])
                } else {
                    self.effect(Scope::cell(Power::Asks))
                };
                rows += &format!("| {keys} | {effect}\n");
            }
            tables.push(format!("cards {name} {{\n{rows}}}\n"));
        }
        if phases.is_empty() {
            self.text += &tables.remove(0);
        }
        let one = self.number(&deck.card);
        let forms = format!("if count({name}) > 0 {{ resolve draw {name} }}");
        self.add(Role::Line, Power::Asks, 30, &forms);
        self.add(Role::Line, Power::Asks, 4, &format!("resolve ‹${one}|${one}|draw {name}›"));
        tables
    }

    fn named_cards(&mut self, deck: &Deck, reshuffle: &str) {
        let Deck { name, hand, played, .. } = deck;
        let ([cost, test, event], side) = ([(); 3].map(|()| self.name()), self.local_name());
        let mut rows = format!(
            "| name | copies | {cost}: 0..3 | {test}({side}: Side): Flag | {event}({side}: Side)\n"
        );
        for (at, card) in deck.cards.iter().enumerate() {
            let copies = if at == 1 { "‹0|1|2|3›" } else { "‹1|1|2|3›" };
            let mut scope = Scope::cell(Power::Reads);
            scope.bind(&side, &SIDE);
            scope.bind("card", &deck.card);
            let start = format!("| {card}$tag | {copies} | ‹0|1|3› | $flag");
            let start = self.within(scope.clone(), |it| it.fill(&start));
            rows += &format!("{start} | {}\n", self.effect(Scope { power: Power::Asks, ..scope }));
        }
        self.put(&format!("deck {name} {{\n{rows}{reshuffle}}}"));

        let one = self.number(&deck.card);
        self.add_values(&Ty::Int, 5, &format!("(${one}).{cost}"));
        self.add_values(&Ty::Flag, 5, &format!("(${one}).{test}($side)"));
        self.add(Role::Line, Power::Asks, 10, &format!("resolve (${one}).{event}($side)"));
        let play = format!(
            "for $name in sides {{ if count({name}) > 0 {{ move draw {name} to {hand}[$it] }}; \
             ‹|may ›ask $it $choice($name from {hand}[$first]) if $it.{test}($first) \
             {{ move $it to {played}; resolve $it.{event}($first) }} }}"
        );
        self.add(Role::Statement, Power::Hides, 40, &play);
    }
}
