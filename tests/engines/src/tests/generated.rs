//! What only a generated engine promises.

use std::hint::black_box;

use playsheet_runtime::Game;
use playsheet_runtime::support::Census;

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
