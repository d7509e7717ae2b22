//! Makes the games on record short.
//!
//! Stretches of a game are left out, first long ones and then short, and the rest is played again.
//! That is slow for a long game, so its result is shared: every other reply is tried at the start
//! of its last step and of the next, which gives the neighbouring cards a game that is short already.

use playsheet_ir::LandmarkKind;

use super::options::Changes;
use super::player::Position;
use super::reply::{Fork, Reply};
use super::script::{Line, prompt, transcribe};
use super::{Goal, Search};

/// The work for a phase, for any other goal, and for sharing either.
const FOR_A_PHASE: u64 = 40_000_000;
const FOR_ONE: u64 = 12_000_000;
const FOR_SHARING: u64 = 2_000_000;
/// The work for all that one search has found, and more for each goal.
const FOR_ALL: u64 = 60_000_000;
const FOR_EACH: u64 = 150_000;
/// The most replies that are given to finish a step.
const LONGEST_STEP: usize = 32;
/// A game of more replies than this is worth racing, and too slow to shorten again for each sharer.
const QUICK_TO_SHORTEN: usize = 8;

/// A game that comes to a goal.
struct Draft<'m> {
    goal: Goal,
    changes: Changes,
    lines: Vec<Line<'m>>,
    /// When to stop.
    limit: u64,
}

impl<'m> Search<'m> {
    /// Shortens every record that is new. `tell` is as for the searches.
    pub(super) fn shorten(&mut self, effort: u64, tell: &mut dyn FnMut(usize)) {
        self.player.prune();
        let records = self.player.records.iter().filter(|(_, record)| !record.is_shortened);
        let mut goals: Vec<Goal> = records.map(|(&goal, _)| goal).collect();
        // Phases go first, since all of their cards gain by them.
        goals.sort_by_key(|&goal| (!self.is_phase(goal), self.length(goal)));
        let limit = self.limit(FOR_ALL + FOR_EACH * goals.len() as u64, effort);
        let phases = goals.partition_point(|&goal| self.is_phase(goal));
        self.player.is_curious = false;
        for (done, &goal) in goals.iter().enumerate() {
            let is_done = std::mem::replace(&mut self.player.records[&goal].is_shortened, true);
            let left = limit.saturating_sub(self.player.spent);
            let (most, share) = if self.is_phase(goal) {
                (FOR_A_PHASE, left / 2)
            } else {
                (FOR_ONE, left / (1 + (goals.len() - done) as u64 / 16))
            };
            if !is_done && share > 0 && goal != Goal::Trap && self.length(goal) > 1 {
                let work = most.saturating_mul(effort).min(share);
                if self.length(goal) as usize > QUICK_TO_SHORTEN {
                    // A game far longer than it takes to come to any phase has much to gain.
                    let phases = &goals[..done.min(phases)];
                    let longest = phases.iter().map(|&phase| self.length(phase)).max();
                    let is_slow = longest.is_some_and(|longest| self.length(goal) / 4 > longest);
                    self.race(goal, phases, self.limit(if is_slow { work } else { work / 3 }, 1));
                }
                self.shorten_one(goal, self.limit(work - work / 3, 1));
                tell(self.player.seen.len());
            }
        }
    }

    fn is_phase(&self, goal: Goal) -> bool {
        let Goal::Landmark(landmark) = goal else { return false };
        matches!(self.player.machine.program().landmarks[landmark].kind, LandmarkKind::Phase(_))
    }

    pub(super) fn length(&self, goal: Goal) -> u32 {
        self.player.trail.length(self.player.records[&goal].node)
    }

    fn shorten_one(&mut self, goal: Goal, limit: u64) {
        let (before, node) = (self.length(goal), self.player.records[&goal].node);
        let (changes, lines) = transcribe(&mut self.player, node);
        let mut draft = Draft { goal, changes, lines, limit };
        for option in (0..draft.changes.len()).rev() {
            let (mut changes, lines) = (draft.changes.clone(), draft.lines.clone());
            changes.remove(option);
            let (best, start) = (self.length(goal), self.player.start(changes.clone()));
            if self.length(goal) < best {
                return;
            } else if self.attempt(&mut draft, start, 0, &lines) {
                draft.changes = changes;
            }
        }
        loop {
            let length = draft.lines.len();
            self.cut(&mut draft, |line| line.opens_step);
            self.decline(&mut draft);
            self.cut(&mut draft, |_| true);
            if draft.lines.len() == length {
                break;
            }
        }
        if self.length(goal) < before || self.is_phase(goal) {
            self.share(&draft);
        }
    }

    /// Leaves out ever shorter runs of the parts that begin at some lines.
    fn cut(&mut self, draft: &mut Draft<'m>, begins_part: impl Fn(&Line<'m>) -> bool) {
        let parts = |draft: &Draft<'m>| draft.lines.iter().filter(|line| begins_part(line)).count();
        let mut run = parts(draft) / 2;
        while run > 0 {
            self.revise(draft, |lines, _| {
                let mut starts = (1..lines.len()).filter(|&line| begins_part(&lines[line]));
                let end = starts.nth(run - 1).unwrap_or(lines.len());
                (Some(lines[end..].to_vec()), end)
            });
            run = (run / 2).min(parts(draft) / 2);
        }
    }

    /// Tries the plainest action in place of each, which often saves the throws that follow.
    fn decline(&mut self, draft: &mut Draft<'m>) {
        self.revise(draft, |lines, position| {
            let plainest = Fork::of(&position.game).plainest();
            let differs = matches!(plainest, Reply::Action(_)) && plainest != lines[0].reply;
            (differs.then(|| [&[Line::new(position, plainest)], &lines[1..]].concat()), 1)
        });
    }

    /// Goes through a draft. `edit` is given the lines that are left and the position before them.
    /// It gives lines to try instead, and how many to pass over if those are no better.
    fn revise(
        &mut self,
        draft: &mut Draft<'m>,
        edit: impl Fn(&[Line<'m>], &Position<'m>) -> (Option<Vec<Line<'m>>>, usize),
    ) {
        if self.player.spent >= draft.limit {
            return;
        }
        self.player.trail.prune();
        let (mut position, mut done) = (self.player.start(draft.changes.clone()), 0);
        while done < draft.lines.len() && self.player.spent < draft.limit {
            let (instead, passed) = edit(&draft.lines[done..], &position);
            if !instead.is_some_and(|lines| self.attempt(draft, position.clone(), done, &lines)) {
                for line in &draft.lines[done..done + passed] {
                    self.player.reply(&mut position, line.reply.clone());
                }
                done += passed;
            }
        }
    }

    /// Plays some lines from the position after the first `done` of a draft, and makes that game the
    /// draft if it comes to the goal sooner.
    fn attempt(
        &mut self,
        draft: &mut Draft<'m>,
        mut position: Position<'m>,
        done: usize,
        mut lines: &[Line<'m>],
    ) -> bool {
        let (best, mut played) = (self.length(draft.goal), Vec::new());
        while self.length(draft.goal) == best {
            if !position.is_fork() || lines.is_empty() || done + played.len() >= draft.lines.len() {
                return false;
            }
            let reply = prompt(&mut lines, &position);
            let reply = reply.unwrap_or_else(|| Fork::of(&position.game).plainest());
            played.push(Line::new(&position, reply.clone()));
            self.player.reply(&mut position, reply);
        }
        draft.lines.splice(done.., played);
        true
    }

    /// Tries every reply at a draft's last fork, and where its last step and the next begin.
    fn share(&mut self, draft: &Draft<'m>) {
        let node = self.player.records[&draft.goal].node;
        let before: Vec<_> = self.player.records.values().map(|record| record.node).collect();
        let last_step = draft.lines.iter().rev().take_while(|line| !line.opens_step).count();
        for back in std::iter::once(1).chain((last_step > 0).then_some(last_step + 1)) {
            let fork = self.player.go_to(self.player.trail.back(node, back));
            self.fan_out(&fork, self.limit(FOR_SHARING, 1));
        }
        let mut position = self.player.go_to(self.player.trail.back(node, 1));
        let mut last = draft.lines.last().map(|line| line.reply.clone());
        for _ in 0..LONGEST_STEP {
            if position.is_fork() && (last.is_some() || !position.opens_step) {
                let reply = last.take().unwrap_or_else(|| Fork::of(&position.game).plainest());
                self.player.reply(&mut position, reply);
            }
        }
        self.player.trail.keep(position.node);
        self.fan_out(&position, self.limit(FOR_SHARING, 1));
        if draft.lines.len() > QUICK_TO_SHORTEN {
            for (record, before) in self.player.records.values_mut().zip(before) {
                record.is_shortened |= record.node != before;
            }
        }
    }
}
