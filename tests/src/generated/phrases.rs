//! What a small game has, and random tests and effects that use it.
//!
//! Nothing here is meant to be possible or impossible. Counters tend to move one way, and tests
//! pick their thresholds blindly, so some tests can never hold.

use super::Luck;

/// A capped number from 0 to `top`.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub name: &'static str,
    pub top: usize,
    pub start: usize,
    /// The chance in a hundred that a change is upward.
    pub rising: usize,
}

/// The one bulky thing that a game may have. Several would make it too large to search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    Weather,
    Roster,
    Map,
    Field,
}

pub(super) const WEATHER: [&str; 3] = ["Fair", "Rain", "Storm"];
pub(super) const TOWNS: [&str; 4] = ["Gate", "Mill", "Ford", "Keep"];
const BANDS: [&str; 2] = ["Scouts", "Guards"];

/// The names that a game declares.
pub(super) struct Vocabulary {
    pub luck: Luck,
    pub sides: &'static [&'static str],
    pub phases: &'static [&'static str],
    pub counters: Vec<Counter>,
    pub flags: &'static [&'static str],
    pub extra: Extra,
    /// Whether there is an option `hard`.
    pub hard: bool,
    /// Whether there is an option `level`.
    pub level: bool,
    /// Without one, reading `turn` would make the positions endless.
    pub last_turn: Option<usize>,
    /// How many ranks the deck `Orders` has, or 0 if there is no such deck.
    pub ranks: usize,
    /// The cards of the deck `Plots`.
    pub plots: &'static [&'static str],
    /// Those that start in the pile `waiting`.
    pub late: Vec<&'static str>,
    /// The actions so far. One can call only those before it, so none calls itself.
    pub actions: Vec<&'static str>,
}

impl Vocabulary {
    pub(super) fn counter(&mut self) -> Counter {
        self.luck.pick(&self.counters)
    }

    pub(super) fn side(&mut self) -> &'static str {
        self.luck.pick(self.sides)
    }

    pub(super) fn test(&mut self) -> String {
        match self.luck.between(0, 9) {
            0 => format!("{} and {}", self.simple_test(), self.simple_test()),
            1 => format!("{} or {}", self.simple_test(), self.simple_test()),
            _ => self.simple_test(),
        }
    }

    /// A counter has gone some way from its start, in the direction that it tends to go.
    pub(super) fn threshold(&mut self, Counter { name, top, start, rising }: Counter) -> String {
        let beyond = usize::from(self.luck.percent(12));
        if rising >= 50 {
            format!("{name} >= {}", self.luck.between((start + 1).min(top), top + beyond))
        } else {
            format!("{name} < {}", self.luck.between(1 - beyond, start.max(1)))
        }
    }

    fn simple_test(&mut self) -> String {
        loop {
            let counter @ Counter { name, top, .. } = self.counter();
            let (flag, luck) = (self.luck.pick(self.flags), &mut self.luck);
            return match (luck.between(0, 19), self.last_turn) {
                (0..=4, _) => self.threshold(counter),
                (5, _) => {
                    let comparison = luck.pick(&["is", "is not", "<=", ">"]);
                    format!("{name} {comparison} {}", luck.between(0, top))
                }
                (6, _) if self.counters.len() > 1 => {
                    let (first, second) = (self.counters[0].name, self.counters[1].name);
                    match luck.between(0, 1) {
                        0 => format!("{first} > {second}"),
                        _ => format!("{first} + {second} >= {}", luck.between(2, 5)),
                    }
                }
                (7 | 8, _) => flag.to_owned(),
                (9, _) => format!("not {flag}"),
                (10, _) if self.hard => luck.pick(&["hard", "not hard"]).to_owned(),
                (10, _) if self.level => format!("{name} > level"),
                (11 | 12, Some(last)) => format!("turn >= {}", luck.between(2, last + 1)),
                (13, _) if self.phases.len() > 1 => format!("phase is {}", luck.pick(self.phases)),
                (14, _) if self.ranks > 0 => format!("count(Orders) <= {}", luck.between(0, 2)),
                (15, _) if !self.plots.is_empty() => {
                    format!("{} in {}", luck.pick(self.plots), luck.pick(&["spent", "discards"]))
                }
                (16..=19, _) => match self.extra {
                    Extra::Nothing => continue,
                    Extra::Weather => {
                        format!("sky {} {}", luck.pick(&["is", ">="]), luck.pick(&WEATHER[1..]))
                    }
                    Extra::Roster => match luck.between(0, 2) {
                        0 => format!("{} not in Band", luck.pick(&BANDS)),
                        1 => format!("count(Band) <= {}", luck.between(0, 1)),
                        _ => format!("(any b in Band: b.hits >= {})", luck.between(1, 2)),
                    },
                    Extra::Map => match luck.between(0, 1) {
                        0 => format!("camp is {}", luck.pick(&TOWNS[1..])),
                        _ => "distance(camp, Keep) <= 1".to_owned(),
                    },
                    Extra::Field => format!("distance(Van, Foe) <= {}0cm", luck.between(0, 2)),
                },
                _ => continue,
            };
        }
    }

    /// One or two statements, on one line.
    pub(super) fn effect(&mut self) -> String {
        match self.luck.between(0, 19) {
            0..=2 => format!("{}; {}", self.change(), self.change()),
            3 | 4 => format!("if {} {{ {} }}", self.test(), self.change()),
            5 => {
                format!("if {} {{ {} }} else {{ {} }}", self.test(), self.change(), self.change())
            }
            6 => format!("if roll d3 >= {} {{ {} }}", self.luck.between(2, 4), self.change()),
            7..=9 if !self.actions.is_empty() => self.luck.pick(&self.actions).to_owned(),
            10 if self.luck.percent(50) => match self.luck.between(0, 2) {
                0 => format!("at next Rest {{ {} }}", self.nudge()),
                1 => format!("{} = yes until end of next Act", self.luck.pick(self.flags)),
                _ => format!("{} += 1 until next Rest", self.counter().name),
            },
            11 if self.luck.percent(40) => match self.luck.between(0, 1) {
                0 => format!("together for s in sides {{ {} }}", self.nudge()),
                _ => format!("together {{ {}; {} }}", self.nudge(), self.nudge()),
            },
            _ => self.change(),
        }
    }

    fn nudge(&mut self) -> String {
        let Counter { name, rising, .. } = self.counter();
        let sign = if self.luck.percent(rising) { '+' } else { '-' };
        format!("{name} {sign}= {}", self.luck.pick(&[1, 1, 1, 2]))
    }

    /// One plain statement.
    pub(super) fn change(&mut self) -> String {
        loop {
            let (Counter { name, top, .. }, luck) = (self.counter(), &mut self.luck);
            return match luck.between(0, 21) {
                0..=7 => self.nudge(),
                8 => format!("{name} = {}", luck.between(0, top)),
                9..=11 => {
                    format!("{} = {}", luck.pick(self.flags), luck.pick(&["yes", "yes", "no"]))
                }
                12 if self.phases.len() > 1 && luck.percent(50) => {
                    format!("go to {}", luck.pick(self.phases))
                }
                13 if self.ranks > 0 => {
                    let (from, to) = luck.pick(&[
                        ("Orders", "boxed"),
                        ("played", "boxed"),
                        ("boxed", "Orders"),
                        ("played", "Orders"),
                    ]);
                    let rank = luck.between(1, self.ranks);
                    format!("move (those o in {from} where o.rank is {rank}) to {to}")
                }
                14 | 15 if !self.late.is_empty() => {
                    let card = luck.pick(&self.late);
                    fetch(card)
                }
                16 if !self.plots.is_empty() => {
                    let card = luck.pick(self.plots);
                    let (from, to) = luck.pick(&[("Plots", "spent"), ("discards", "Plots")]);
                    format!("if {card} in {from} {{ move {card} from {from} to {to} }}")
                }
                17..=21 => match self.extra {
                    Extra::Nothing => continue,
                    Extra::Weather => match luck.between(0, 1) {
                        0 => format!("sky = {}", luck.pick(&WEATHER)),
                        _ => format!("sky = sky shifted {}", luck.pick(&["1", "1", "-1"])),
                    },
                    Extra::Roster => {
                        let (verb, band) = (luck.between(0, 4), luck.pick(&BANDS));
                        match verb {
                            0 => format!("remove {band}"),
                            1 => "wound(each Band)".to_owned(),
                            _ => format!("wound({band})"),
                        }
                    }
                    Extra::Map => "march".to_owned(),
                    Extra::Field => match luck.between(0, 3) {
                        0 => "Van.at -= (0cm, 10cm)".to_owned(),
                        1 => "move Van toward Foe by 10cm stopping within 20cm of Foe".to_owned(),
                        _ => "move Van toward Foe by 10cm".to_owned(),
                    },
                },
                _ => continue,
            };
        }
    }
}

/// Brings one late card into the deck.
pub(super) fn fetch(card: &str) -> String {
    format!("if {card} in waiting {{ move {card} from waiting to Plots }}")
}
