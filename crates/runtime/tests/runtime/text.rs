use std::fmt::from_fn;

use playsheet_runtime::support::text::{Decimal, Style};
use playsheet_runtime::support::{Comparison, Keep, Reading, Success, Throw, parse, story};
use playsheet_runtime::{Fixed, Length, Point, Set, Unit};

use crate::Card;
use crate::chance::{d6, thrown};

#[test]
fn numbers_have_four_decimals_at_most_and_no_trailing_zeros() {
    let inches = |um| Length::um(um).display(Unit::Inches).to_string();
    assert_eq!([114_300, -25_400, 10_000, -1].map(inches), ["4.5\"", "-1\"", "0.3937\"", "0\""]);
    let point = Point::new(Length::cm(12), Length::um(-500));
    assert_eq!(point.display(Unit::Centimetres).to_string(), "(12cm, -0.05cm)");
    assert_eq!(Fixed::<3>::from_units(2).to_string(), "0.6667");
}

#[test]
fn a_number_reads_back_even_if_it_is_shown_rounded() {
    for scale in [1, 2, 3, 7, 32, 10_000] {
        for units in -100..=100 {
            assert_eq!(parse::number(&Decimal { units, scale }.to_string(), scale), Some(units));
        }
    }
    for text in ["0.333", "0.3334", "0.33333", "0.5"] {
        assert_eq!(parse::number(text, 3), None, "{text}");
    }
}

#[test]
fn a_set_reads_as_words_in_a_sentence() {
    let both = |set: Set<Card>| {
        [Style::code, Style::prose].map(|style| style(Unit::Inches).of(set).to_string())
    };
    assert_eq!(both(Set::EMPTY), ["[]", "nothing"]);
    assert_eq!(both(Set::full().distinct()), ["[A, 2, J]", "the ace, a two and a jack"]);
}

#[test]
fn a_throw_says_what_was_needed_and_what_came() {
    let told = |throw, faces: &[u32]| {
        let rolled = thrown(throw, faces, &mut [0; 30]);
        from_fn(|f| story::rolled(f, "d6", &rolled, |_| None)).to_string()
    };
    assert_eq!(told(d6(1), &[4]), "Rolled d6: 4.");
    let best = Throw { keep: Keep::Highest(2), ..d6(3) };
    assert_eq!(told(best, &[4, 1, 2]), "Rolled 3d6, keeping the highest 2: 4, 1, 2 (total 6).");
    let success = Success { modifier: -1, ..Success::new(Comparison::AtLeast, 4) };
    let volley = Throw { reading: Reading::Successes(success), ..d6(3) };
    assert_eq!(told(volley, &[2, 5, 6]), "Rolled 3d6, needing 5 or more: 2, 5, 6 (2 successes).");
    assert!(told(d6(30), &[1; 30]).ends_with("1, 1 and 6 more (total 30)."));
}
