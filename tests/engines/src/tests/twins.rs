//! Two games that differ only in what a side cannot know look the same to it, until a rule reveals
//! the secret or lets it change something open.
//!
//! Twins are made in each way that a secret can arise: by other dice, by another side's other choice,
//! and by a new deal. They then get the same dice and the same choices. What counts as open is the
//! side's view, whose turn it is, and the engine's own reports of changes, moves and reveals. For as
//! long as those agree, so must:
//!
//! - the rest of its log, which is sentences, charts, dice and choices;
//! - its legal actions;
//! - the games that resampling makes for it, which are all that a bot plays on.

use std::iter;

use playsheet_ir::{Event, EventRole, Phrase, Program, Visibility};
use playsheet_runtime::{Budget, Chance, Game, Seeded, Turn};

use super::transcript::Transcript;
use super::walk::{Position, any, play, positions};

/// How many pauses a pair is followed for.
const HORIZON: usize = 30;
const BUDGET: Budget = Budget::new(200, 200);

pub(super) fn keeps_secrets<G: Game>(start: &G, program: &Program) {
    let kept = follow_many(start, program, 150, |log, side| log.heard_by(side));
    let kept = kept.unwrap_or_else(|leak| panic!("{leak}"));
    let has_secrets = program.vars.values().any(|var| var.visibility != Visibility::All);
    assert!(kept > 0 || !has_secrets, "no twins differed in a secret, so nothing was tested");
}

/// What a side learns from a log.
type Hearing<S> = fn(&Transcript, S) -> Vec<String>;

/// At how many pauses twins that differed looked the same, or the first leak.
pub(super) fn follow_many<G: Game>(
    start: &G,
    program: &Program,
    count: usize,
    hear: Hearing<G::Side>,
) -> Result<usize, String> {
    let (dice, mut kept) = (&mut Seeded::new(5), 0);
    for Position { game, log } in positions(start, count) {
        for side in game.sides() {
            let twins =
                |games| Twins { games, logs: [log.clone(), log.clone()], side, hear, program };
            if !log.is_in_branch() || game.turn() == Some(Turn::Decide(side)) {
                let mut dealt = game.clone();
                dealt.resample(side, dice);
                kept += twins([game.clone(), dealt]).follow(dice)?;
            }
            kept += twins([game.clone(), game.clone()]).part(dice)?;
        }
    }
    Ok(kept)
}

/// Gives every die of one size the same face, so that a throw that only one twin makes does not
/// change those after it.
struct Level(u64);

impl<O> Chance<O> for Level {
    fn pick(&mut self, tickets: u32, _: impl Fn(u32) -> O) -> u32 {
        Seeded::new(self.0 ^ u64::from(tickets)).below(tickets)
    }
}

struct Twins<'a, G: Game> {
    games: [G; 2],
    logs: [Transcript; 2],
    side: G::Side,
    hear: Hearing<G::Side>,
    program: &'a Program,
}

impl<G: Game> Twins<'_, G> {
    /// Gives equal games different dice or different choices, and follows them if the side hears
    /// nothing of that.
    fn part(mut self, dice: &mut Seeded) -> Result<usize, String> {
        let seed = dice.next_u64();
        match self.games[0].turn() {
            // A `random` pick counts as open once a rule has used it, though it is not logged.
            None if !self.program.has_secrets() => return Ok(0),
            None => self.step([seed, dice.next_u64()]),
            Some(Turn::Decide(chooser)) if chooser != self.side => {
                for game in &mut self.games {
                    game.apply(game.random_action(dice).unwrap()).unwrap();
                }
                self.step([seed; 2]);
                let ([one, other], [first, second]) = (self.heard(), &self.games);
                let only_named = one.first() != other.first() && one.get(1..) == other.get(1..);
                if only_named && self.views_agree() && self.cells(first) != self.cells(second) {
                    return Err(self.leak("is told of a choice that sets a secret"));
                }
            }
            Some(Turn::Decide(_) | Turn::Over(_)) => return Ok(0),
        }
        let [one, other] = self.heard();
        if one == other { self.follow(dice) } else { Ok(0) }
    }

    /// Plays both alike for as long as nothing open differs.
    fn follow(mut self, dice: &mut Seeded) -> Result<usize, String> {
        let mut kept = 0;
        while kept < HORIZON && self.games[0] != self.games[1] && self.look_alike(dice)? {
            kept += 1;
            match self.games[0].turn() {
                None => self.step([dice.next_u64(); 2]),
                Some(Turn::Decide(_)) => {
                    let [mut shared, other] = self.actions();
                    shared.retain(|action| other.contains(action));
                    let Some(action) = any(&shared, dice) else { break };
                    self.games.iter_mut().for_each(|game| game.apply(action.clone()).unwrap());
                    self.step([dice.next_u64(); 2]);
                }
                Some(Turn::Over(_)) => break,
            }
        }
        Ok(kept)
    }

    /// Whether nothing open differs. It is an error if the side can tell them apart all the same.
    fn look_alike(&self, dice: &mut Seeded) -> Result<bool, String> {
        let (heard, turn) = (self.heard(), self.games[0].turn());
        let is_report = |line: &&String| reports(self.program).any(|event| reads(event, line));
        let [one, other] = heard.each_ref().map(|it| Vec::from_iter(it.iter().filter(is_report)));
        if let Some((one, other)) = iter::zip(&one, &other).find(|(one, other)| one != other) {
            let is_hidden = hidden(self.program).any(|it| reads(it, one) && reads(it, other));
            if is_hidden && self.views_agree() {
                return Err(self.leak("is told what it cannot see"));
            }
        }
        if one != other || turn != self.games[1].turn() {
            return Ok(false);
        }
        if !self.views_agree() {
            return Err(self.leak("sees what it was not told"));
        }
        if heard[0] != heard[1] {
            // A secret may have made the same open change in both, but sooner in one.
            let [mut one, mut other] = heard;
            [&mut one, &mut other].into_iter().for_each(|lines| lines.sort_unstable());
            return if one == other { Ok(false) } else { Err(self.leak("can tell from its log")) };
        }
        if turn == Some(Turn::Decide(self.side)) {
            let [one, other] = self.actions();
            if one != other {
                return Err(self.leak("can tell from its legal actions"));
            }
            let seed = dice.next_u64();
            let [one, other] = self.games.each_ref().map(|game| self.imagine(game, seed));
            if one != other {
                return Err(self.leak(&format!("can tell by resampling, into\n{one}\nor\n{other}")));
            }
        }
        Ok(true)
    }

    /// A new deal for the side, and all that then happens for a while.
    fn imagine(&self, game: &G, seed: u64) -> String {
        let (mut game, mut log, mut budget) = (game.clone(), Transcript::default(), BUDGET);
        let dice = &mut Seeded::new(seed);
        game.resample(self.side, dice);
        let start = game.to_string();
        (0..20).all(|_| play(&mut game, &mut budget, dice, &mut log));
        format!("{start}-- and then:\n{}", log.whole().join("\n"))
    }

    fn step(&mut self, seeds: [u64; 2]) {
        for ((game, log), seed) in iter::zip(&mut self.games, &mut self.logs).zip(seeds) {
            game.step(&mut { BUDGET }, &mut Level(seed), log);
        }
    }

    fn heard(&self) -> [Vec<String>; 2] {
        self.logs.each_ref().map(|log| (self.hear)(log, self.side))
    }

    fn actions(&self) -> [Vec<G::Action>; 2] {
        self.games.each_ref().map(|game| game.legal_actions().collect())
    }

    /// The lines of a game's state, without its piles.
    fn cells(&self, game: &G) -> Vec<String> {
        let piles =
            || self.program.piles.iter().map(|pile| &self.program.vars[pile.cards].about.name);
        let is_pile = |line: &str| piles().any(|name| line.split([' ', '[']).next() == Some(name));
        game.to_string().lines().filter(|line| !is_pile(line)).map(String::from).collect()
    }

    fn views_agree(&self) -> bool {
        self.games[0].view(self.side) == self.games[1].view(self.side)
    }

    fn leak(&self, how: &str) -> String {
        let twins = iter::zip(&self.games, &self.logs).map(|(game, log)| {
            format!("\n-- after:\n{log}-- in:\n{game}-- it sees:\n{}", game.view(self.side))
        });
        format!("{} {how}\n{}", self.games[0].side_name(self.side), twins.collect::<String>())
    }
}

/// The events by which the engine reports what has happened, and not the writer's words for it.
fn reports(program: &Program) -> impl Iterator<Item = &Event> {
    let is_words = |it: &Event| it.about.label.is_some() || it.about.name.ends_with(" in part");
    program.events.values().filter(move |it| !is_words(it) && it.role != EventRole::Chart)
}

/// Those that report a change to a hidden cell. Whoever hears one sees the cell.
fn hidden(program: &Program) -> impl Iterator<Item = &Event> {
    let hidden = program.vars.values().filter(|var| var.visibility != Visibility::All);
    hidden.filter_map(|var| Some(&program.events[var.announce?]))
}

/// Whether a text has all the words of an event's sentence, in order.
fn reads(event: &Event, text: &str) -> bool {
    let rest = event.sentence.iter().try_fold(text, |rest, phrase| match phrase {
        Phrase::Text(words) => Some(rest.split_once(words.as_str())?.1),
        Phrase::Field(_) => Some(rest),
    });
    rest.is_some()
}
