//! Two games that differ only in a secret look the same to a side, until a rule reveals the secret
//! or acts on it.
//!
//! Twins are made in each way that a secret can arise: by a new deal, by other dice, and by another
//! side's other choice. They then get the same dice and the same choices. To stop at their first
//! difference and blame it on a rule would pass any leak, so the side's view and its log must
//! vouch for each other:
//!
//! - While its events are the same, so are its views and its legal actions.
//! - If the engine's own report of a move or of a hidden cell is the first event to differ, the
//!   views differ too. Only the writer's sentences, dice and `reveal` tell what no view shows.
//!   So does a move to or from an open pile, which the card may have left again by the next pause.
//! - A choice whose only effect is to set a cell out of the side's sight is not named to it.

use std::iter;

use playsheet_ir::{Event, EventRole, Phrase, Program, Visibility};
use playsheet_runtime::{Game, Seeded, Turn};

use super::BUDGET;
use super::transcript::Transcript;
use super::walk::{Position, any, positions};

/// How many pauses a pair is followed for.
const HORIZON: usize = 30;

pub(super) fn keeps_secrets<G: Game>(start: &G, program: &Program) {
    let kept = follow_many(start, program, |log, side| log.heard_by(side));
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
    hear: Hearing<G::Side>,
) -> Result<usize, String> {
    let (dice, mut kept) = (&mut Seeded::new(5), 0);
    for Position { game, log } in positions(start, 150) {
        for side in game.sides() {
            let twins =
                |games| Twins { games, logs: [log.clone(), log.clone()], side, hear, program };
            let mut dealt = game.clone();
            dealt.resample(side, dice);
            kept += twins([game.clone(), dealt]).follow(dice)?;
            kept += twins([game.clone(), game.clone()]).part(dice)?;
        }
    }
    Ok(kept)
}

struct Twins<'a, G: Game> {
    games: [G; 2],
    logs: [Transcript; 2],
    side: G::Side,
    hear: Hearing<G::Side>,
    program: &'a Program,
}

impl<G: Game> Twins<'_, G> {
    /// Gives equal games different dice or different choices, and follows them.
    fn part(mut self, dice: &mut Seeded) -> Result<usize, String> {
        let seed = dice.next_u64();
        match self.games[0].turn() {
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
        self.follow(dice)
    }

    /// Plays both alike for as long as the side cannot tell them apart.
    fn follow(mut self, dice: &mut Seeded) -> Result<usize, String> {
        let mut kept = 0;
        while kept < HORIZON && self.games[0] != self.games[1] && self.look_alike()? {
            kept += 1;
            match self.games[0].turn() {
                None => self.step([dice.next_u64(); 2]),
                Some(Turn::Decide(_)) => {
                    let [mut shared, other] = self.actions();
                    shared.retain(|action| other.contains(action));
                    let Some(action) = any(&shared, dice) else { break };
                    self.games.iter_mut().for_each(|game| game.apply(action.clone()).unwrap());
                }
                Some(Turn::Over(_)) => break,
            }
        }
        Ok(kept)
    }

    /// Whether the side still cannot tell them apart. It is an error if it can and should not.
    fn look_alike(&self) -> Result<bool, String> {
        let [one, other] = self.heard();
        if let Some((one, other)) = iter::zip(&one, &other).find(|(one, other)| one != other) {
            let is_report = reports(self.program).any(|it| reads(it, one) && reads(it, other));
            if is_report && self.views_agree() {
                return Err(self.leak("is told what it cannot see"));
            }
        }
        let turn = self.games[0].turn();
        if one != other || turn != self.games[1].turn() {
            return Ok(false);
        }
        if !self.views_agree() {
            return Err(self.leak("sees what it was not told"));
        }
        let [one, other] = self.actions();
        if turn == Some(Turn::Decide(self.side)) && one != other {
            return Err(self.leak("can tell from its legal actions"));
        }
        Ok(true)
    }

    fn step(&mut self, seeds: [u64; 2]) {
        for ((game, log), seed) in iter::zip(&mut self.games, &mut self.logs).zip(seeds) {
            game.step(&mut { BUDGET }, &mut Seeded::new(seed), log);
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

/// The events by which the engine reports a move between hidden piles, or a change to a cell that is hidden.
fn reports(program: &Program) -> impl Iterator<Item = &Event> {
    let hidden = program.vars.values().filter(|var| var.visibility != Visibility::All);
    let changes = hidden.filter_map(|var| Some(&program.events[var.announce?]));
    let is_move = |event: &&Event| event.role == EventRole::Story && event.about.label.is_none();
    let is_reveal = |event: &&Event| event.about.name.contains("reveal");
    let is_open = |name: &str| {
        let mut piles = program.piles.iter().map(|pile| &program.vars[pile.cards]);
        piles.any(|pile| pile.about.name == name && pile.visibility == Visibility::All)
    };
    let in_the_open = move |event: &&Event| event.about.name.split(" to ").any(is_open);
    changes.chain(
        program
            .events
            .values()
            .filter(is_move)
            .filter(move |it| !is_reveal(it) && !in_the_open(it)),
    )
}

/// Whether a text has all the words of an event's sentence, in order.
fn reads(event: &Event, text: &str) -> bool {
    let rest = event.sentence.iter().try_fold(text, |rest, phrase| match phrase {
        Phrase::Text(words) => Some(rest.split_once(words.as_str())?.1),
        Phrase::Field(_) => Some(rest),
    });
    rest.is_some()
}
