use playsheet_runtime::support::{self, Comparison, Keep, Reading, Success, Throw};
use playsheet_runtime::{Budget, Chance, Rolled, Seeded, Set};

use crate::Card;

const D6: [i64; 6] = [1, 2, 3, 4, 5, 6];

/// Gives these tickets, in order.
struct Tickets<'a>(std::slice::Iter<'a, u32>);

impl<O> Chance<O> for Tickets<'_> {
    fn pick(&mut self, _: u32, _: impl Fn(u32) -> O) -> u32 {
        *self.0.next().expect("too many dice were thrown")
    }
}

/// Throws d6s that show these faces, all of which must be used.
pub(crate) fn thrown(throw: Throw<'_>, faces: &[u32], pool: &mut [i64]) -> Rolled {
    let tickets: Vec<_> = faces.iter().map(|face| face - 1).collect();
    let mut tickets = Tickets(tickets.iter());
    let rolled = throw.roll(&mut tickets, |face| face, pool);
    assert_eq!(tickets.0.len(), 0, "too few dice were thrown");
    rolled
}

pub(crate) const fn d6(count: u32) -> Throw<'static> {
    Throw::new(count, &D6)
}

/// The figures are from the published SplitMix64 and xoshiro256++, written again in Python.
#[test]
fn the_stream_never_changes() {
    let mut dice = Seeded::new(1);
    assert_eq!([dice.next_u64(), dice.next_u64()], [14971601782005023387, 13781649495232077965]);
    let rolls = [6, 6, 6, 52, 1, 1000, u32::MAX].map(|bound| dice.below(bound));
    assert_eq!(rolls, [0, 4, 1, 30, 0, 523, 414901682]);
}

#[test]
fn a_die_is_thrown_again_once_and_explodes_up_to_its_limit() {
    let rerolling = Throw { reroll: &[1], ..d6(2) };
    assert_eq!(thrown(rerolling, &[1, 1, 4], &mut []).value, 5);
    let exploding = Throw { explode: &[6], explosions: 2, ..rerolling };
    let rolled = thrown(exploding, &[1, 6, 6, 6, 6, 1], &mut []);
    assert_eq!((&*rolled.dice, rolled.value), (&[18, 7][..], 25));
}

#[test]
fn only_the_dice_that_are_kept_are_read() {
    let mut pool = [0; 4];
    let mut keeping = |keep, reading| {
        let value = thrown(Throw { keep, reading, ..d6(4) }, &[3, 6, 1, 5], &mut pool).value;
        (value, pool)
    };
    assert_eq!(keeping(Keep::Highest(3), Reading::Total).0, 14);
    assert_eq!(keeping(Keep::Lowest(9), Reading::Total).0, 15);
    assert_eq!(keeping(Keep::Highest(0), Reading::Total).0, 0);
    assert_eq!(keeping(Keep::All, Reading::Pool), (4, [6, 5, 3, 1]));
    assert!(matches!(keeping(Keep::Lowest(2), Reading::Pool), (2, [3, 1, ..])));
}

#[test]
fn natural_values_overrule_the_modifier() {
    let hits = |modifier| {
        let plain = Success::new(Comparison::AtLeast, 4);
        let reading =
            Reading::Successes(Success { modifier, always: Some(6), never: Some(1), ..plain });
        thrown(Throw { reading, ..d6(6) }, &[1, 2, 3, 4, 5, 6], &mut []).value
    };
    assert_eq!([-9, 0, 1, 9].map(hits), [1, 3, 4, 5]);
}

#[test]
fn each_copy_is_a_ticket_and_a_wild_answer_is_the_last() {
    let pick = |ticket| {
        support::pick_from(&mut Tickets([ticket].iter()), Set::<Card>::full(), |card| card)
    };
    assert_eq!(
        [0, 1, 3, 4, 99].map(pick),
        [Card::Ace, Card::Two, Card::Two, Card::Jack, Card::Jack]
    );
    assert_eq!(support::uniform(&mut Tickets([99].iter()), -3, 3, |value| value), 3);
}

#[test]
fn a_decision_refills_only_its_own_part_of_the_budget() {
    let mut budget = Budget::new(2, 3);
    assert_eq!([budget.tick(), budget.tick(), budget.tick()], [true, true, false]);
    budget.decided();
    assert_eq!([budget.tick(), budget.tick()], [true, false]);
}
