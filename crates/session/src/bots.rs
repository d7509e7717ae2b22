//! A bot's decisions: made at once, or on another thread by a front end that must stay awake.

use playsheet_interp::{Action, Game};
use playsheet_runtime::{Bot, Game as _, MctsBot, RandomBot};
use playsheet_sim::BotKind;

use crate::Session;

/// A decision that a bot has to make. It has its own copy of the game, so it can go to another
/// thread, and dropping it changes nothing.
pub struct Thought<'m> {
    game: Game<'m>,
    bot: BotKind,
    seed: u64,
}

impl Thought<'_> {
    /// The position among the legal actions of the one that the bot picks.
    pub fn decide(&self, has_time: impl Fn() -> bool) -> usize {
        let action = pick(self.bot, self.seed, &self.game, has_time);
        self.game.legal_actions().position(|legal| Some(legal) == action).unwrap_or(0)
    }
}

fn pick<'m>(
    bot: BotKind,
    seed: u64,
    game: &Game<'m>,
    has_time: impl Fn() -> bool,
) -> Option<Action<'m>> {
    match bot {
        BotKind::Random => RandomBot::new(seed).choose(game),
        BotKind::Mcts(trials) => MctsBot::new(seed, trials).choose_while(game, has_time),
    }
}

impl<'m> Session<'m> {
    /// The decision that [`proceed`](Self::proceed) would have a bot make next, if any.
    pub fn thought(&self) -> Option<Thought<'m>> {
        let bot = self.seats.bot(self.at.decider().filter(|_| self.ahead.is_empty())?)?;
        Some(Thought { game: self.game().clone(), bot, seed: self.dice.clone().next_u64() })
    }

    /// Makes the choice that a [`Thought`] came to. The game then goes just as if
    /// [`proceed`](Self::proceed) had made it. Gives whether there was such a choice.
    pub fn act_on(&mut self, position: usize) -> bool {
        self.dice.next_u64();
        self.game().nth_action(position).is_some_and(|action| self.choose(&action).is_ok())
    }

    /// Has a bot decide here and now.
    pub(crate) fn think(
        &mut self,
        bot: BotKind,
        has_time: impl Fn() -> bool,
    ) -> Option<Action<'m>> {
        pick(bot, self.dice.next_u64(), self.game(), has_time)
    }
}
