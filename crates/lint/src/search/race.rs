//! Looks for a shorter game to a goal among games that are unlike the one on record.
//!
//! Some long games can lose nothing: one that needs a card twice must go through the whole deck.
//! So rivals are played, each like the short game to some phase, but keeping back the goal's last
//! reply until it can do its work.

use super::options::Changes;
use super::reply::Reply;
use super::script::{Line, prompt, transcribe};
use super::style::one_of;
use super::{Goal, Search};

/// The most rivals of one game.
const RIVALS: usize = 200;

/// The last reply of the game on record, and where it is given.
struct Finish {
    site: u32,
    phase: u32,
    reply: Reply,
}

impl<'m> Search<'m> {
    /// `phases` are goals whose games are short already.
    pub(super) fn race(&mut self, goal: Goal, phases: &[Goal], limit: u64) {
        let node = self.player.records[&goal].node;
        let Some(reply) = self.player.trail.last(node, 1).pop() else { return };
        let fork = self.player.go_to(self.player.trail.back(node, 1)).game;
        let finish = Finish { site: fork.site(), phase: fork.phase(), reply };
        let mut openings = vec![(Changes::new(), Vec::new())];
        for phase in phases.iter().rev() {
            if self.length(*phase) < self.length(goal) && self.player.spent < limit {
                let node = self.player.records[phase].node;
                openings.push(transcribe(&mut self.player, node));
            }
        }
        for _ in 0..RIVALS {
            let opening = one_of(&openings, &mut self.improviser.random);
            let Some((changes, lines)) = opening.filter(|_| self.player.spent < limit) else {
                return;
            };
            self.run_rival(goal, changes.clone(), lines, &finish, limit);
            self.player.trail.prune();
        }
    }

    fn run_rival(
        &mut self,
        goal: Goal,
        changes: Changes,
        mut lines: &[Line<'m>],
        finish: &Finish,
        limit: u64,
    ) {
        self.improviser.change_style();
        let (mut position, mut has_tried) = (self.player.start(changes), false);
        while position.is_fork()
            && position.game.phase() <= finish.phase
            && self.player.trail.length(position.node) + 1 < self.length(goal)
            && self.player.spent < limit
        {
            let game = &position.game;
            let mut reply = prompt(&mut lines, &position);
            if game.site() == finish.site && !has_tried {
                let is_card = matches!(finish.reply, Reply::Value(_));
                match (game.phase() == finish.phase, finish.reply.fits(game)) {
                    (_, false) if is_card => return,
                    (true, true) if reply.is_none() => {
                        (reply, has_tried) = (Some(finish.reply.clone()), true);
                    }
                    _ => reply = reply.filter(|reply| !is_card || *reply != finish.reply),
                }
            }
            let reply = reply.unwrap_or_else(|| self.improviser.reply(game));
            self.player.reply(&mut position, reply);
        }
    }
}
