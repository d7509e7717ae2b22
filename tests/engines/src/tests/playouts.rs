//! A new game is played out by other code than that which pauses, and must come out the same.

use playsheet_runtime::support::Counts;
use playsheet_runtime::{Game, Seeded};

use super::BUDGET;
use super::transcript::Transcript;

pub(super) fn plays_out_alike<G: Game>(start: G) {
    for seed in 0..20 {
        let [direct, stepped] = [true, false].map(|is_direct| {
            let (mut game, mut dice, mut budget) = (start.clone(), Seeded::new(seed), BUDGET);
            let mut log = Transcript::default();
            let playout = match is_direct {
                true => game.play_out(&mut budget, &mut dice, &mut log),
                false => Counts::default().play_on(&mut game, &mut budget, &mut dice, &mut log),
            };
            (game, (playout, dice, budget, log))
        });
        assert_eq!(direct.1, stepped.1, "seed {seed}");
        assert!(direct.0 == stepped.0, "seed {seed} ends in another state");
    }
}
