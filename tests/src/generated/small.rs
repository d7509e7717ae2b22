//! Random games that are small enough to search in full.
//!
//! Each has a ranked deck with tables by phase, or a deck of named cards with costs and
//! conditions, or both. Nothing is dead by design, so only a search can say what is.

use std::fmt::Write;

use super::phrases::{Counter, Extra, TOWNS, Vocabulary, WEATHER, fetch};
use super::{Entry, Luck};

/// The one sentence of prose that a small game may have.
pub const PROSE: &str = "The players settle this between them.";

/// A game from [`small_game`].
pub struct SmallGame {
    /// The ruleset.
    pub text: String,
    /// The rows and effects that it gives to cards, but for rows that every phase overrides.
    pub entries: Vec<Entry>,
    /// The named cards that start outside their deck.
    pub late: Vec<&'static str>,
    /// If it has prose, the same game with each of several things that the prose might mean.
    pub twins: Vec<String>,
}

/// The game for a seed.
pub fn small_game(seed: u64) -> SmallGame {
    let mut words = vocabulary(Luck::new(seed));
    let prose_to_come = words.luck.percent(8);
    let mut writer = Writer { words, text: String::new(), entries: Vec::new(), prose_to_come };
    writer.state();
    writer.extra();
    writer.actions();
    writer.phases();
    writer.plots();
    writer.time();

    let Writer { mut words, text, entries, .. } = writer;
    let quoted = format!("\"{PROSE}\"");
    let meanings = if text.contains(&quoted) { meanings(&mut words) } else { Vec::new() };
    let twins = meanings.iter().map(|meaning| text.replace(&quoted, meaning)).collect();
    SmallGame { text, entries, late: words.late, twins }
}

fn vocabulary(mut luck: Luck) -> Vocabulary {
    let (ranks, plots) = match luck.between(0, 9) {
        0..=3 => (luck.between(2, 4), 0),
        4..=8 => (0, luck.between(3, 5)),
        _ => (2, 2),
    };
    let plots = &["Tithe", "Bribe", "Feast", "Raid", "Oath"][..plots];
    let late = plots.iter().skip(1).copied().filter(|_| luck.percent(35)).collect();
    let counters = ["gold", "heat"][..luck.pick(&[1, 2, 2])].iter().map(|&name| {
        let (top, rising) = (luck.between(2, 4), luck.pick(&[100, 100, 70, 0]));
        let start = if rising == 0 { luck.between(top - 1, top) } else { luck.between(0, 1) };
        Counter { name, top, start, rising }
    });
    let counters = counters.collect();
    let phases = if ranks > 0 { luck.pick(&[1, 2, 2, 2, 3, 3, 4]) } else { luck.between(1, 2) };
    let extras = [Extra::Weather, Extra::Weather, Extra::Roster, Extra::Map, Extra::Field];
    Vocabulary {
        sides: &["North", "South", "West"][..luck.pick(&[1, 1, 1, 2, 2, 2, 2, 3])],
        phases: &["Dawn", "Noon", "Dusk", "Night"][..phases],
        flags: &["alarm", "truce"][..luck.pick(&[1, 1, 2])],
        extra: if luck.percent(45) { luck.pick(&extras) } else { Extra::Nothing },
        hard: luck.percent(15),
        level: luck.percent(10),
        last_turn: luck.percent(45).then(|| luck.between(2, 5)),
        actions: Vec::new(),
        counters,
        ranks,
        plots,
        late,
        luck,
    }
}

/// Some of what players might do on reading prose: set a state, or move cards.
fn meanings(words: &mut Vocabulary) -> Vec<String> {
    let Counter { name, top, .. } = words.counter();
    let mut meanings = vec![
        "nothing".to_owned(),
        format!("{name} = {}", words.luck.pick(&[0, top, top])),
        format!("{} = yes", words.luck.pick(words.flags)),
    ];
    if words.ranks > 0 {
        meanings.push("move boxed + played to Orders".to_owned());
    }
    if !words.plots.is_empty() {
        meanings.push("move waiting + spent to Plots".to_owned());
    }
    meanings
}

struct Writer {
    words: Vocabulary,
    text: String,
    entries: Vec<Entry>,
    prose_to_come: bool,
}

/// Adds a line to a writer's text.
macro_rules! put {
    ($writer:ident, $($format:tt)*) => {
        writeln!($writer.text, $($format)*).expect("a string takes any text")
    };
}

impl Writer {
    fn percent(&mut self, chance: usize) -> bool {
        self.words.luck.percent(chance)
    }

    fn state(&mut self) {
        put!(self, "format 1\ngame \"Small\"\nsides {}", self.words.sides.join(", "));
        if self.words.hard {
            put!(self, "option hard: Flag = no");
        }
        if self.words.level {
            put!(self, "option level: 0..2 = 2");
        }
        for Counter { name, top, start, .. } in &self.words.counters {
            put!(self, "state {name}: 0..{top} capped = {start}");
        }
        for flag in self.words.flags {
            put!(self, "state {flag}: Flag = no");
        }
    }

    fn extra(&mut self) {
        match self.words.extra {
            Extra::Nothing => {}
            Extra::Weather => {
                put!(self, "kind Sky {{ {} }}\nstate sky: Sky = Fair", WEATHER.join(", "));
            }
            Extra::Roster => {
                put!(self, "pieces Band {{\n  hits: 0..2 capped = 0\n  | name | nerve: 1..3");
                put!(self, "  | Scouts | 1\n  | Guards | {}\n}}", self.words.luck.between(1, 3));
                put!(self, "action wound(b: Band) {{ b.hits += 1 }}");
                put!(self, "when b.hits >= b.nerve for b in Band {{ remove b }}");
            }
            Extra::Map => {
                put!(self, "map Road areas {{\n  | name | links");
                for pair in TOWNS.windows(2) {
                    let link = if pair[0] == "Gate" || self.percent(75) { pair[1] } else { "" };
                    put!(self, "  | {} | {link}", pair[0]);
                }
                put!(self, "  | Keep |\n}}\nstate camp: Road = Gate");
                let ask = format!("ask {} March(town from adjacent(camp))", self.words.side());
                put!(self, "action march {{ {ask} {{ camp = town }} }}");
            }
            Extra::Field => {
                put!(self, "field 20cm by 30cm\npieces Troop {{\n  | name | at: Point");
                put!(self, "  | Van | (10cm, 0cm)\n  | Foe | (10cm, 30cm)\n}}");
            }
        }
    }

    fn actions(&mut self) {
        if self.percent(20) {
            let (test, other) = (self.words.test(), self.words.test());
            put!(self, "modifiers edge_of_luck {{\n  | +1 | if {test}\n  | -1 | if {other}\n}}");
            put!(self, "action gamble {{\n  results roll d3 + edge_of_luck {{");
            for key in ["1 or less", "2-3", "4+"] {
                put!(self, "    | {key} | {}", self.words.change());
            }
            put!(self, "  }}\n}}");
            self.words.actions.push("gamble");
        }
        if self.percent(15) {
            let (from, to) = (self.words.counter(), self.words.counter());
            put!(self, "table tariff(n: 0..{}): 0..{} {{", from.top, to.top);
            for key in 0..=from.top {
                put!(self, "  | {key} | {}", self.words.luck.between(0, to.top));
            }
            put!(self, "}}\naction assess {{ {} = tariff({}) }}", to.name, from.name);
            self.words.actions.push("assess");
        }
        if self.percent(30) {
            let may = self.words.luck.pick(&["", "may "]);
            put!(self, "action council {{\n  {may}ask {} {{", self.words.side());
            put!(self, "    Press if {} {{ {} }}", self.words.test(), self.words.change());
            put!(self, "    Wait {{ {} }}\n  }}\n}}", self.words.change());
            self.words.actions.push("council");
        }
    }

    fn card_effect(&mut self) -> String {
        if self.prose_to_come && self.percent(30) {
            self.prose_to_come = false;
            return format!("\"{PROSE}\"");
        }
        if self.percent(6) { "nothing".to_owned() } else { self.words.effect() }
    }

    fn phases(&mut self) {
        let (ranks, phases) = (self.words.ranks, self.words.phases);
        let suits: &[&str] =
            if ranks == 2 && self.percent(50) { &["Red ", "Blue "] } else { &[""] };
        let of_suit = |suit| (1..=ranks).map(move |rank| format!("{suit}{rank}"));
        let cards: Vec<_> = suits.iter().flat_map(of_suit).collect();
        let general = ranks > 0 && self.percent(25);
        if ranks > 0 {
            let suits = if suits.len() > 1 { "  suits Red, Blue\n" } else { "" };
            let reshuffle = if self.percent(70) { "  reshuffle played when empty\n" } else { "" };
            put!(self, "deck Orders {{\n{suits}  ranks 1-{ranks}\n{reshuffle}}}");
            put!(self, "pile played of Orders\npile boxed of Orders");
        }
        // Phases that watch the same counter can overtake one another.
        let clock = self.words.counter();
        for (position, &phase) in phases.iter().enumerate() {
            put!(self, "phase {phase} {{");
            if position > 0 {
                let watches = self.percent(40);
                let test = if watches { self.words.threshold(clock) } else { self.words.test() };
                put!(self, "  begins when {test}");
            }
            let own: Vec<_> = cards.iter().filter(|_| !general || self.percent(60)).collect();
            if !own.is_empty() {
                put!(self, "  cards Orders {{");
                own.iter().for_each(|card| self.row(Some(phase), card));
                put!(self, "  }}");
            }
            put!(self, "}}");
        }
        if general {
            put!(self, "cards Orders {{");
            cards.iter().for_each(|card| self.row(None, card));
            put!(self, "}}");
        }
    }

    fn row(&mut self, phase: Option<&str>, card: &str) {
        let with_row = self.entries.iter().filter(|entry| entry.1 == card);
        let earlier: Vec<_> = with_row.filter_map(|entry| entry.0.clone()).collect();
        let effect = match earlier.last() {
            Some(earlier) if phase.is_some() && self.percent(25) => format!("as in {earlier}"),
            _ => self.card_effect(),
        };
        put!(self, "    | {} | {effect}", card.replace(' ', " | "));
        if phase.is_some() || earlier.len() < self.words.phases.len() {
            self.entries.push((phase.map(str::to_owned), card.to_owned()));
        }
    }

    fn plots(&mut self) {
        if self.words.plots.is_empty() {
            return;
        }
        put!(
            self,
            "deck Plots {{\n  | name | copies | late: Flag | once: Flag | cost: 0..5 |\
            \x20playable(side: Side): Flag | event(side: Side)"
        );
        for (position, &card) in self.words.plots.iter().enumerate() {
            let word = |flag| if flag { "yes" } else { "no" };
            let is_late = self.words.late.contains(&card);
            let copies = if position == 0 && self.percent(25) { 2 } else { 1 };
            let (late, once) = (word(is_late), word(self.percent(30)));
            let dearest = self.words.counters[0].top + 1;
            let cost = if self.percent(35) { self.words.luck.between(1, dearest) } else { 0 };
            let playable = match self.words.luck.between(0, 19) {
                0..=6 => self.words.test(),
                7 => format!("side is {}", self.words.side()),
                _ => "yes".to_owned(),
            };
            let event = if is_late && self.percent(40) {
                fetch(self.words.luck.pick(&self.words.late))
            } else {
                self.card_effect()
            };
            put!(self, "  | {card} | {copies} | {late} | {once} | {cost} | {playable} | {event}");
            self.entries.push((None, card.to_owned()));
        }
        let reshuffles = self.percent(65);
        put!(self, "{}}}", if reshuffles { "  reshuffle discards when empty\n" } else { "" });
        put!(self, "pile discards of Plots\npile spent of Plots\npile waiting of Plots");

        let stocked = if reshuffles { "count(Plots) + count(discards)" } else { "count(Plots)" };
        let allowed = "c.cost <= gold and c.playable(side)";
        let play = "gold -= c.cost; if c.once { move c to spent } else { move c to discards }; \
            resolve c.event(side)";
        if self.words.sides.len() < 3 && self.percent(50) {
            let secret = if self.percent(30) { " seen by owner" } else { "" };
            let size = if self.words.sides.len() == 1 { 2 } else { 1 };
            put!(self, "pile hand[Side] of Plots{secret}\naction scheme(side: Side) {{");
            put!(self, "  if count(hand[side]) < {size} and {stocked} > 0 {{");
            put!(self, "    move draw Plots to hand[side]\n  }}\n  ask side {{");
            put!(self, "    Play(c from hand[side]) if {allowed} {{ {play} }}");
            put!(self, "    Drop(c from hand[side]) {{ move c to discards }}\n  }}\n}}");
        } else {
            put!(self, "action scheme(side: Side) {{\n  if {stocked} is 0 {{ stop }}");
            put!(self, "  let c = draw Plots");
            put!(self, "  if {allowed} {{ {play} }} else {{ move c to discards }}\n}}");
        }
    }

    fn time(&mut self) {
        let (ranks, has_plots) = (self.words.ranks, !self.words.plots.is_empty());
        put!(self, "setup {{");
        if has_plots {
            put!(self, "  move (those c in Plots where c.late) to waiting");
        }
        if ranks > 0 && self.percent(20) {
            put!(self, "  move (those o in Orders where o.rank is {ranks}) to boxed");
        }
        put!(self, "}}\nsequence {{\n  step Act {{");
        if ranks > 0 {
            let reshuffles = self.text.contains("reshuffle played");
            let also = if reshuffles { " + count(played)" } else { "" };
            put!(self, "    if count(Orders){also} > 0 {{ resolve draw Orders }}");
        }
        if has_plots {
            put!(self, "    for side in sides {{ scheme(side) }}");
        }
        put!(self, "  }}\n  step Rest {{");
        if self.percent(45) {
            put!(self, "    {}", self.words.effect());
        }
        if !self.words.late.is_empty() && self.percent(65) {
            put!(self, "    if {} {{ move waiting to Plots }}", self.words.test());
        }
        if ranks > 0 && self.percent(15) {
            put!(self, "    if {} {{ move boxed to Orders }}", self.words.test());
        }
        put!(self, "  }}");
        if let Some(last) = self.words.last_turn {
            put!(self, "  if turn is {last} {{ end game }}");
        }
        put!(self, "}}");
        if self.percent(25) {
            put!(self, "when {} {{ {} }}", self.words.test(), self.words.change());
        }
        if self.percent(30) {
            let counter = self.words.counter();
            let test =
                if self.percent(70) { self.words.threshold(counter) } else { self.words.test() };
            put!(self, "end when {test} {{ {} wins }}", self.words.side());
        }
    }
}
