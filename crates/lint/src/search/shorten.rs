//! Makes the games on record short.
//!
//! Stretches of a game are left out, first long ones and then short, and the rest is played again.
//! That is slow for a long game, so its result is shared: every other reply is tried at its last
//! forks, which gives the neighbouring cards a game that is short already.

use super::options::Changes;
use super::reply::Fork;
use super::script::{Line, prompt, transcribe};
use super::{Goal, Search};

/// The work for one goal, for all that one search has found, and more for each of those.
const FOR_ONE: u64 = 12_000_000;
const FOR_ALL: u64 = 40_000_000;
const FOR_EACH: u64 = 150_000;
/// At how many of its last forks a game is varied.
const SHARED_FORKS: usize = 2;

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
        let records = self.player.records.iter().filter(|(_, record)| !record.is_shortened);
        let mut goals: Vec<Goal> = records.map(|(&goal, _)| goal).collect();
        goals.sort_by_key(|&goal| self.length(goal));
        let limit = self.limit(FOR_ALL + FOR_EACH * goals.len() as u64, effort);
        self.player.is_curious = false;
        for (done, &goal) in goals.iter().enumerate() {
            self.player.records[&goal].is_shortened = true;
            // The first few get more than an even share, since the rest gain by them.
            let left = limit.saturating_sub(self.player.spent);
            let share = left / (1 + (goals.len() - done) as u64 / 16);
            if share > 0 && goal != Goal::Trap && self.length(goal) > 1 {
                self.shorten_one(goal, self.limit(FOR_ONE, effort).min(self.player.spent + share));
                tell(self.player.landmarks_seen);
            }
        }
    }

    fn length(&self, goal: Goal) -> u32 {
        self.player.trail.length(self.player.records[&goal].node)
    }

    fn shorten_one(&mut self, goal: Goal, limit: u64) {
        let (before, node) = (self.length(goal), self.player.records[&goal].node);
        let (changes, lines) = transcribe(&mut self.player, node);
        let mut draft = Draft { goal, changes, lines, limit };
        for option in (0..draft.changes.len()).rev() {
            let mut changes = draft.changes.clone();
            changes.remove(option);
            let lines = draft.lines.clone();
            self.attempt(&mut draft, changes, &lines);
        }
        self.cut(&mut draft, |line| line.opens_step);
        self.cut(&mut draft, |_| true);
        if self.length(goal) < before {
            let node = self.player.records[&goal].node;
            for back in 1..=SHARED_FORKS {
                let fork = self.player.go_to(self.player.trail.back(node, back));
                self.fan_out(&fork, self.limit(FOR_ONE / 8, 1));
            }
        }
    }

    /// Leaves out ever shorter runs of the parts that begin at some lines, the latest first.
    fn cut(&mut self, draft: &mut Draft<'m>, begins_part: impl Fn(&Line<'m>) -> bool) {
        let bounds = |lines: &[Line<'m>]| -> Vec<usize> {
            (0..=lines.len()).filter(|&n| lines.get(n).is_none_or(&begins_part)).collect()
        };
        let mut parts = bounds(&draft.lines);
        let mut run = parts.len() / 2;
        while run > 0 {
            let mut end = parts.len() - 1;
            while end > 0 && self.player.spent < draft.limit {
                let start = end.saturating_sub(run);
                let lines = [&draft.lines[..parts[start]], &draft.lines[parts[end]..]].concat();
                if self.attempt(draft, draft.changes.clone(), &lines) {
                    parts = bounds(&draft.lines);
                }
                end = start.min(parts.len() - 1);
            }
            run = (run / 2).min(parts.len() / 2);
        }
    }

    /// Plays some lines, and makes that game the draft if it comes to the goal sooner.
    fn attempt(&mut self, draft: &mut Draft<'m>, changes: Changes, mut lines: &[Line<'m>]) -> bool {
        self.player.trail.prune();
        let (best, most) = (self.length(draft.goal), draft.lines.len());
        let (mut position, mut played) = (self.player.start(changes.clone()), Vec::new());
        while self.length(draft.goal) == best {
            if !position.is_fork() || lines.is_empty() || played.len() >= most {
                return false;
            }
            let reply = prompt(&mut lines, &position);
            let reply = reply.unwrap_or_else(|| Fork::of(&position.game).plainest());
            played.push(Line::new(&position, reply.clone()));
            self.player.reply(&mut position, reply);
        }
        (draft.changes, draft.lines) = (changes, played);
        true
    }
}
