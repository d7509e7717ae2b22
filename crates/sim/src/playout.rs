//! One game, and where its dice come from.

use playsheet_runtime::support::Counts;
use playsheet_runtime::support::naming::Noting;
use playsheet_runtime::{
    Bot, Budget, Element, Entry, Game, Log, MctsBot, Outcome, Playout, RandomBot, Seeded, Turn,
};

use crate::BotKind;

/// A game in which bots have searched this often is left unfinished. The rules' own budget would
/// let an endless one go on for days.
const MOST_SEARCHES: u32 = 10_000;

/// The seed of one game of a run. It depends on no other game, so a run can be split up, and any
/// game of it played again alone.
#[inline]
pub fn game_seed(run_seed: u64, number: u64) -> u64 {
    // Scrambled first, so that runs with neighbouring seeds share no games.
    Seeded::new(run_seed).next_u64().wrapping_add(number)
}

/// Plays a game to its end, or until the budget for a whole game is spent. Dice and choices come
/// from one stream.
#[inline]
pub fn play_at_random<G: Game>(
    game: &mut G,
    seed: u64,
    log: &mut impl Log<G::Event>,
) -> Playout<G::Side, G::Fault> {
    game.play_out(&mut Budget::default(), &mut Seeded::new(seed), log)
}

/// Plays the game of a run that has this seed and these bots, as [`Plan`](crate::Plan) lists them.
pub fn play_with_bots<G: Game>(
    game: &mut G,
    seed: u64,
    bots: &[BotKind],
    log: &mut impl Log<G::Event>,
) -> Playout<G::Side, G::Fault> {
    let playout = play_watched(game, seed, bots, log, |_, _| {}, || true);
    playout.expect("a game that is never stopped has an end")
}

/// The steps of the game that [`play_with_bots`] plays, for a save.
pub fn record_with_bots<G: Game>(mut game: G, seed: u64, bots: &[BotKind]) -> Vec<Entry> {
    let (mut dice, mut budget, mut steps) = (Seeded::new(seed), Budget::default(), Vec::new());
    let mut players = Players::new(seed, bots, game.sides().len());
    while let Turn::Decide(side) =
        game.advance_within(&mut budget, &mut Noting(&mut dice, &mut steps), &mut ())
        && !players.are_spent()
        && let Some(action) = players.choose(&game, side, &mut dice, || true)
    {
        steps.push(Entry::Choice { side: game.side_name(side).into(), action: action.to_string() });
        game.apply(action).expect("a bot's action is legal");
    }
    steps
}

enum Player {
    Random(RandomBot),
    Searching(MctsBot),
}

struct Players {
    /// One for each side, or none if all play at random. The game is then that of
    /// [`play_at_random`], whose one stream is what makes it fast.
    seated: Vec<Player>,
    searches: u32,
}

impl Players {
    fn new(seed: u64, bots: &[BotKind], sides: usize) -> Self {
        let mut seeds = Seeded::new(!seed);
        let player = |side| match bots.get(side).copied().unwrap_or_default() {
            BotKind::Random => Player::Random(RandomBot::new(seeds.next_u64())),
            BotKind::Mcts(trials) => Player::Searching(MctsBot::new(seeds.next_u64(), trials)),
        };
        let seated = if any_searches(bots) { (0..sides).map(player).collect() } else { Vec::new() };
        Self { seated, searches: 0 }
    }

    fn are_spent(&self) -> bool {
        self.searches == MOST_SEARCHES
    }

    /// Gives nothing if a search ran out of time.
    #[inline]
    fn choose<G: Game>(
        &mut self,
        game: &G,
        side: G::Side,
        dice: &mut Seeded,
        has_time: impl Fn() -> bool,
    ) -> Option<G::Action> {
        match self.seated.get_mut(side.index()) {
            None => game.random_action(dice),
            Some(Player::Random(bot)) => bot.choose(game),
            Some(Player::Searching(bot)) => {
                self.searches += u32::from(game.count_actions() > 1);
                bot.choose_while(game, &has_time).filter(|_| has_time())
            }
        }
    }
}

pub(crate) fn any_searches(bots: &[BotKind]) -> bool {
    bots.iter().any(|bot| *bot != BotKind::Random)
}

/// As [`play_with_bots`], telling the log of each decision and step through `moved`. The game is
/// given up if a search finds that it no longer `has_time`.
pub(crate) fn play_watched<G: Game, L: Log<G::Event>>(
    game: &mut G,
    seed: u64,
    bots: &[BotKind],
    log: &mut L,
    moved: impl Fn(&mut L, Counts),
    has_time: impl Fn() -> bool,
) -> Option<Playout<G::Side, G::Fault>> {
    let (mut dice, mut budget) = (Seeded::new(seed), Budget::default());
    let (mut players, mut now) = (Players::new(seed, bots, game.sides().len()), Counts::default());
    let outcome = loop {
        match game.step(&mut budget, &mut dice, log) {
            None => now.steps += 1,
            Some(Turn::Over(outcome)) => break outcome,
            Some(Turn::Decide(_)) if players.are_spent() => break Outcome::Unfinished,
            Some(Turn::Decide(side)) => {
                let action = players.choose(game, side, &mut dice, &has_time)?;
                game.apply(action).expect("a bot's action is legal");
                now.decisions += 1;
            }
        }
        moved(log, now);
    };
    Some(now.ending(outcome))
}
