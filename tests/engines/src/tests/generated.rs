//! What only a generated engine promises.

use std::hint::black_box;

use playsheet_runtime::support::{Census, Counts};
use playsheet_runtime::{Game, Seeded};

use super::BUDGET;
use super::transcript::Transcript;
use super::walk::walk;

const GAMES: u64 = 10;

/// Events are compiled away when nobody listens, which must take no effect away with them.
pub(super) fn ignores_its_log<G: Game + Copy>(start: G) {
    for seed in 0..GAMES {
        let silent = walk(start, seed, &mut (), |_| {});
        let logged = walk(start, seed, &mut Transcript::default(), |_| {});
        assert!(silent == logged, "seed {seed}, without a log:\n{silent}\nwith one:\n{logged}");
    }
}

/// The cards, and the pieces as one game leaves them.
pub(super) fn census<G: Census>(start: G) -> Vec<String> {
    let (end, mut lines) = (walk(start, 0, &mut (), |_| {}), Vec::new());
    end.cards(&mut |number, deck, card| lines.push(format!("{number} {deck} {card}")));
    end.pieces(&mut |roster, piece, in_play| lines.push(format!("{roster} {piece} {in_play}")));
    lines
}

pub(super) fn never_allocates<G: Game + Copy>(start: G) {
    let allocations = |work: &dyn Fn()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&|| drop(black_box(Box::new(1)))), 1, "the counter must count");

    let look = |game: &G| {
        game.legal_actions().for_each(|action| drop(black_box(action)));
        game.sides().iter().for_each(|side| drop(black_box(game.view(side))));
    };
    assert_eq!(
        allocations(&|| (0..GAMES).for_each(|seed| _ = walk(start, seed, &mut (), look))),
        0
    );
}

/// A new game is played out by other code than that which pauses.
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
