//! Random play, and play that follows leads.
//!
//! Neither proves anything, so both may stop when they like: at a budget, or when they have gone
//! long without finding anything.

use std::collections::VecDeque;

use playsheet_ir::LandmarkKind;

use super::leads::Lead;
use super::options::Changes;
use super::player::Position;
use super::reply::{Fork, Reply};
use super::script::{prompt, transcribe};
use super::style::{one_in, one_of};
use super::trail::Node;
use super::{Goal, Search, Wanted};

/// Sampling ends after so much work in all, or so much work or so many games that find nothing.
const SAMPLING: u64 = 200_000_000;
const SAMPLING_IN_VAIN: u64 = 12_000_000;
const GAMES_IN_VAIN: u64 = 60;
/// The most replies in one sampled stretch of play.
const LONGEST_SAMPLE: u32 = 400;

/// Steering ends after so much work in all, or so much that finds nothing wanted.
const STEERING: u64 = 900_000_000;
const STEERING_IN_VAIN: u64 = 200_000_000;
/// The latter is for each so many landmarks, since a larger game has more leads to get round.
const LANDMARKS_AT_A_TIME: u64 = 250;
/// The work that may find nothing, if all that is wanted is what the writer hopes never happens.
const HUNTING_IN_VAIN: u64 = 30_000_000;
/// It also ends when it has found no lead for most of its time, and for this part of those.
const WITHOUT_A_LEAD: u64 = 20;

/// The most replies that are tried one after another at a fork.
const WIDEST_FAN: usize = 1024;
/// The work of trying the ways to finish one step.
const FANNING: u64 = 150_000;
/// The most replies that are given again, and the most times in a row.
const LONGEST_STRIDE: u32 = 24;
const MOST_STRIDES: usize = 256;

impl<'m> Search<'m> {
    /// Plays cheaply, for as long as that keeps finding landmarks.
    pub(crate) fn sample(&mut self, effort: u64, tell: &mut dyn FnMut(usize)) {
        self.prepare(effort, false);
        let (limit, all) =
            (self.limit(SAMPLING, effort), self.player.machine.program().landmarks.len());
        let (mut patience, mut in_vain) = (self.limit(SAMPLING_IN_VAIN, effort), 0);
        while !self.is_complete
            && self.player.spent < limit.min(patience)
            && in_vain < GAMES_IN_VAIN.saturating_mul(effort)
        {
            self.player.prune();
            let found = self.player.records.len();
            let random = &mut self.improviser.random;
            // The later of two, since what was found last lies nearest to what has not been.
            let recent = random.below(found as u32).max(random.below(found as u32)) as usize;
            let position = match self.player.records.get_index(recent) {
                Some((_, record)) if !one_in(3, random) => self.near(record.node, 0),
                _ => self.fresh(in_vain > 8),
            };
            self.play_on(position, LONGEST_SAMPLE, limit);
            in_vain += 1;
            if self.player.records.len() > found {
                (patience, in_vain) = (self.limit(SAMPLING_IN_VAIN, effort), 0);
            }
            tell(self.player.seen.len());
            if self.player.seen.len() == all {
                break;
            }
        }
        self.shorten(effort, tell);
    }

    /// Steers games toward what is wanted and has not been seen.
    pub(crate) fn steer(&mut self, wanted: &Wanted, effort: u64, tell: &mut dyn FnMut(usize)) {
        self.prepare(effort, true);
        let landmarks = wanted.landmarks.iter().map(|&landmark| Goal::Landmark(landmark));
        let mut goals: Vec<_> =
            landmarks.chain(wanted.faults.iter().copied().map(Goal::Fault)).collect();
        let (began, limit) = (self.player.spent, self.limit(STEERING, effort));
        let landmarks = self.player.machine.program().landmarks.len() as u64;
        let hoping = STEERING_IN_VAIN * (landmarks / LANDMARKS_AT_A_TIME).max(1);
        let (mut in_vain, mut patience, mut last_lead, mut found) = (0, 0, began, None);
        while !self.is_complete {
            if found.replace(self.player.records.len()) != Some(self.player.records.len()) {
                let before = goals.len();
                goals.retain(|&goal| !self.player.has_found(goal));
                if goals.len() < before || patience == 0 {
                    let is_hoped_for = goals.iter().any(|&goal| self.is_hoped_for(goal));
                    in_vain = if is_hoped_for { hoping } else { HUNTING_IN_VAIN };
                    patience = self.limit(in_vain, effort);
                }
            }
            let stale =
                (in_vain / WITHOUT_A_LEAD).saturating_mul(effort).max(2 * (last_lead - began));
            let limit = limit.min(patience).min(last_lead.saturating_add(stale));
            if goals.is_empty() || self.player.spent >= limit {
                break;
            }
            let advances = self.player.leads.advances;
            match self.player.leads.next(&mut self.improviser.random) {
                Some(lead) if !one_in(16, &mut self.improviser.random) => self.follow(lead, limit),
                _ => {
                    let position = self.fresh(true);
                    self.play_on(position, 32, limit);
                }
            }
            if self.player.leads.advances > advances {
                last_lead = self.player.spent;
            }
            tell(self.player.seen.len());
        }
        self.shorten(effort, tell);
    }

    fn is_hoped_for(&self, goal: Goal) -> bool {
        let Goal::Landmark(landmark) = goal else { return false };
        self.player.machine.program().landmarks[landmark].kind != LandmarkKind::Tie
    }

    fn follow(&mut self, lead: Lead, limit: u64) {
        let random = &mut self.improviser.random;
        if lead.tries > 1 && one_in(if lead.gap > 0 { 4 } else { 16 }, random) {
            return self.mutate(lead, limit);
        }
        // A lead that keeps failing may be doomed, so play goes on from further and further back.
        let back = match lead.tries {
            0 | 1 => 0,
            _ if one_in(2, random) => 0,
            tries => 1 + random.below(1 << (tries / 2).min(6)) as usize,
        };
        let replies = 2 << random.below(4 + lead.tries.min(4));
        let position = self.near(lead.node, back);
        match (lead.tries, lead.before) {
            (0, before) => {
                self.fan_out(&position, limit);
                before.into_iter().for_each(|before| self.repeat(before, lead.node, limit));
            }
            (1, Some(_)) if lead.gap > 0 => self.fan_through_step(&position, limit),
            _ => {}
        }
        self.play_on(position, replies, limit);
    }

    /// The fork so many replies before a node, or the one before that if the game is over there.
    fn near(&mut self, node: Node, back: usize) -> Position<'m> {
        let position = self.player.go_to(self.player.trail.back(node, back));
        if position.is_fork() {
            return position;
        }
        self.player.go_to(self.player.trail.back(node, back + 1))
    }

    /// A new game, perhaps with other options.
    fn fresh(&mut self, may_vary: bool) -> Position<'m> {
        let (random, mut changes) = (&mut self.improviser.random, Changes::new());
        while may_vary && self.player.options.are_free() && !one_in(3, random) {
            self.player.options.vary(&mut changes, None, random);
        }
        self.player.start(changes)
    }

    /// Plays in one style until so many replies in a row have led to nothing new.
    fn play_on(&mut self, mut position: Position<'m>, replies: u32, limit: u64) {
        self.improviser.change_style();
        self.games += 1;
        let (mut left, mut most) = (replies, 8 * replies);
        while left > 0 && most > 0 && position.is_fork() && self.player.spent < limit {
            let advances = self.player.leads.advances;
            let reply = self.improviser.reply(&position.game);
            self.player.reply(&mut position, reply);
            let is_new = self.player.is_curious && self.player.leads.advances > advances;
            (left, most) = (if is_new { replies } else { left - 1 }, most - 1);
        }
        self.player.trail.prune();
    }

    /// Tries each reply at a fork whose node has been kept, or an even spread of them.
    pub(super) fn fan_out(&mut self, fork: &Position<'m>, limit: u64) {
        if !fork.is_fork() {
            return;
        }
        let Some(replies) = self.outcomes.at(&fork.game, &mut self.player.spent) else { return };
        for reply in replies.iter().rev().step_by(replies.len().div_ceil(WIDEST_FAN).max(1)) {
            if self.player.spent < limit {
                self.player.reply(&mut fork.clone(), reply.clone());
                self.player.trail.prune();
            }
        }
    }

    /// Tries all the ways to finish a step, breadth first, for a little while.
    fn fan_through_step(&mut self, fork: &Position<'m>, limit: u64) {
        let limit = limit.min(self.limit(FANNING, 1));
        let mut pending = VecDeque::from_iter(fork.is_fork().then(|| fork.clone()));
        while let Some(fork) = pending.pop_front() {
            let replies = self.outcomes.at(&fork.game, &mut self.player.spent);
            for reply in replies.iter().flat_map(|replies| replies.iter()) {
                if self.player.spent >= limit {
                    return;
                }
                let mut position = fork.clone();
                self.player.reply(&mut position, reply.clone());
                pending.extend((position.is_fork() && !position.opens_step).then_some(position));
            }
        }
    }

    /// Gives again the replies by which one game bettered another, for as long as that does good.
    fn repeat(&mut self, before: Node, after: Node, limit: u64) {
        let stride =
            self.player.trail.length(after).saturating_sub(self.player.trail.length(before));
        let replies = self.player.trail.last(after, stride.min(LONGEST_STRIDE) as usize);
        let (mut position, mut advances) = (self.player.go_to(after), 0);
        for _ in 0..MOST_STRIDES {
            if std::mem::replace(&mut advances, self.player.leads.advances) == advances {
                return;
            }
            for reply in &replies {
                if !position.is_fork() || !reply.fits(&position.game) || self.player.spent >= limit
                {
                    return;
                }
                self.player.reply(&mut position, reply.clone());
            }
        }
    }

    /// Plays a lead's game again with one option or reply changed, often by just the gap. This finds
    /// what is settled early and tested late.
    fn mutate(&mut self, lead: Lead, limit: u64) {
        let (mut changes, lines) = transcribe(&mut self.player, lead.node);
        self.player.trail.prune();
        self.improviser.change_style();
        let random = &mut self.improviser.random;
        let size =
            i64::try_from(lead.gap >> (random.below(2) * random.below(8))).unwrap_or(1).max(1);
        let step = *one_of(&[None, Some(size), Some(-size)], random).unwrap_or(&None);
        let mut changed = Some(random.below(lines.len() as u32) as usize);
        if self.player.options.are_free() && (lines.is_empty() || one_in(3, random)) {
            self.player.options.vary(&mut changes, step, random);
            changed = None;
        }
        let (mut position, mut rest) = (self.player.start(changes), &lines[..]);
        for line in 0..2 * lines.len() {
            if !position.is_fork() || rest.is_empty() || self.player.spent >= limit {
                break;
            }
            let mut reply = prompt(&mut rest, &position);
            if changed == Some(line) {
                reply = reply.zip(step).and_then(|(reply, step)| shifted(reply, step, &position));
            }
            let reply = reply.unwrap_or_else(|| self.improviser.reply(&position.game));
            self.player.reply(&mut position, reply);
        }
        self.play_on(position, 8, limit);
    }
}

/// The reply so far from another, or as near to that as the fork allows.
fn shifted(reply: Reply, mut step: i64, position: &Position<'_>) -> Option<Reply> {
    // Moves one position among so many, and leaves what remains of the step for the next.
    let mut along = |from: usize, count: usize| {
        let to = (from as i64).saturating_add(step).clamp(0, count as i64 - 1);
        step -= to - from as i64;
        to as usize
    };
    let place = |value: i64, all: &[i64]| all.iter().position(|&other| other == value);
    Some(match (reply, Fork::of(&position.game)) {
        (Reply::Value(value), Fork::Within(range)) => {
            Reply::Value(value.saturating_add(step).clamp(range.min, range.max))
        }
        (Reply::Value(value), Fork::Among(all)) => {
            Reply::Value(all[along(place(value, &all)?, all.len())])
        }
        (Reply::Action(action), Fork::Actions(count)) => Reply::Action(along(action, count)),
        (Reply::Dice(mut faces), Fork::Dice(throw)) => {
            faces.resize(faces.len().max(throw.count as usize), *faces.last()?);
            for face in &mut faces {
                *face = throw.faces[along(place(*face, throw.faces)?, throw.faces.len())];
            }
            Reply::Dice(faces)
        }
        _ => return None,
    })
}
