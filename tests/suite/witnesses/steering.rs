//! The lint finds games that chance alone would not.

use playsheet_lint::Settings;
use playsheet_source::Code;

use super::Linted;

/// A game whose card `Prize` is resolved by the action `reward`, and that is too large to exhaust.
fn steered(rules: &str) -> Linted {
    let text = format!(
        "sides Solo
        deck Chest {{
          | name  | effect(side: Side)
          | Prize | side wins
        }}
        action reward {{ resolve Prize.effect(Solo) }}
        {rules}"
    );
    Linted::new(&text, &Settings { exhaustive: false, ..Settings::default() })
}

#[test]
fn a_card_behind_ten_sixes_is_found_however_they_are_counted() {
    let streak = steered(
        "state streak: 0..10 capped = 0
        sequence { step Throw {
          if roll d6 is 6 { streak += 1 } else { streak = 0 }
          if streak is 10 { reward }
        } }",
    );
    assert_eq!(streak.summary("Prize"), ["roll 6"; 10].join(", "));

    let handful = steered("sequence once { if roll 10d6 is 60 { reward } }");
    assert_eq!(handful.summary("Prize"), "roll 6 6 6 6 6 6 6 6 6 6");

    let nested = format!("{}reward{}", "if roll d6 is 6 { ".repeat(10), " }".repeat(10));
    let nested = steered(&format!("sequence once {{ {nested} }}"));
    assert_eq!(nested.summary("Prize"), ["roll 6"; 10].join(", "));
}

#[test]
fn dice_that_are_neither_high_nor_low_are_found() {
    let faces = [3, 17, 8, 1, 12, 20, 5, 9, 14, 2];
    let tests: String = faces.iter().map(|face| format!("if roll d20 is {face} {{ ")).collect();
    let lock = steered(&format!("sequence once {{ {tests}reward{} }}", " }".repeat(10)));
    assert_eq!(lock.summary("Prize"), faces.map(|face| format!("roll {face}")).join(", "));

    let nearly = steered("sequence once { if roll 12d6 is 70 { reward } }");
    assert_eq!(nearly.witness("Prize").steps.len(), 1);
}

#[test]
fn a_counter_is_driven_up_against_its_drift() {
    let climb = steered(
        "state height: 0..200 capped = 0
        phase Foot { }
        phase Summit { begins when height >= 200 }
        sequence { step Climb {
          ask Solo {
            Rest { height -= 3 }
            Push { if roll d6 is 3 and roll d8 is 5 { height += 1 } else { height -= 2 } }
          }
          if phase is Summit { reward }
        } }",
    );
    assert!(climb.witness("Summit").steps.len() >= 600);
    climb.witness("Prize");
}

#[test]
fn a_total_that_is_tested_only_at_the_end_is_found() {
    let tally = steered(
        "state total: 0..999 capped = 0
        sequence once {
          repeat 12 times { step Throw { if roll d6 is 2 { total += roll d10 } else { total -= 1 } } }
          if total is 117 { reward }
        }",
    );
    assert_eq!(tally.witness("Prize").steps.len(), 24);
}

#[test]
fn a_sequence_of_cards_is_found() {
    let run = steered(
        "deck Pack { suits Hearts, Spades, Clubs, Diamonds; ranks 1-13; reshuffle when empty }
        state run: 0..5 capped = 0
        cards Pack {
          | Clubs    | 7  | run = 1
          | Hearts   | 12 | run = if run is 1 then 2 else 0
          | Spades   | 3  | run = if run is 2 then 3 else 0
          | Diamonds | 9  | run = if run is 3 then 4 else 0
          | Clubs    | 2  | if run is 4 { reward } else { run = 0 }
          | else          | run = 0
        }
        sequence { step Turn { resolve draw Pack } }",
    );
    let cards = "draw Clubs 7, draw Hearts 12, draw Spades 3, draw Diamonds 9, draw Clubs 2";
    assert_eq!(run.summary("Prize"), cards);
}

#[test]
fn a_far_place_is_found_on_a_field_and_on_a_map() {
    let field = steered(
        "field 300cm by 200cm
        state at: Point = (5cm, 5cm)
        sequence { step Walk {
          ask Solo Go(spot from points within 4cm of at every 2cm) { at = spot }
          if distance(at, (271cm, 133cm)) <= 2cm { reward }
        } }",
    );
    field.witness("Prize");

    let map = steered(
        "map Hex hexes 30 by 30 { | space | town: Flag = no\n | 2719 | yes\n }
        state at: Hex = 0101
        sequence { step Walk {
          ask Solo Go(to from adjacent(at)) { at = to }
          if at.town { reward }
        } }",
    );
    map.witness("Prize");
}

const VARIANTS: &str = "option year: 1000..2000 = 1200
    option fog: Flag = no
    option rain: Flag = no
    sequence once { if rain { say \"It rains.\" }; if fog and year is 1709 and roll d6 is 4 { reward } }";

#[test]
fn options_are_changed_only_as_far_as_needed() {
    assert_eq!(steered(VARIANTS).summary("Prize"), "with year = 1709 and fog = yes: roll 4");
}

#[test]
fn the_umpire_may_give_any_answer() {
    let game =
        steered("sequence once { if (ask umpire \"How far?\": 0..5000 = 0) is 4321 { reward } }");
    assert_eq!(game.summary("Prize"), "answer 4321");
}

#[test]
fn rare_faults_and_broken_claims_are_found() {
    let game = steered(
        "state streak: 0..7 = 0
        state other: 0..99 capped = 0
        always \"It stays low\": other < 40
        sequence { step Throw {
          if roll d6 is 6 { streak += 1 } else { streak = 0 }
          if roll d8 is 3 { other += 1 } else { other -= 5 }
          if roll d20 is 1 { reward }
        } }",
    );
    assert_eq!((game.warnings(Code::Fault).len(), game.warnings(Code::BrokenAlways).len()), (1, 1));
}
