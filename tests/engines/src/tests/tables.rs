//! A generated engine's tables, used as plain functions with no game.

use std::collections::BTreeSet;

use playsheet_runtime::{Fixed, Length};

use crate::games_tables::{self as tables, March, Seeded, Weapon};

#[test]
fn a_table_is_a_typed_function() {
    assert_eq!(tables::march(8, 0), Ok(March::Safe { mp: Fixed::from_units(5) }));
    assert_eq!(tables::small_arms(Weapon::Bow).long, Some(Length::inches(8)));
    assert_eq!(tables::small_arms(Weapon::Thrown).long, None);
    assert_eq!(tables::dice_at(Length::inches(8)), 4);
    assert_eq!(tables::dice_at(Length::cm(21)), 2);
}

#[test]
fn a_key_outside_its_range_is_capped_or_refused() {
    assert_eq!(tables::march(30, 9), Ok(March::Halt));
    assert!(tables::march(31, 0).is_err());
}

#[test]
fn a_table_with_dice_takes_a_source_of_chance() {
    let mut dice = Seeded::new(1);
    let seen: BTreeSet<_> = (0..1000).map(|_| tables::retire(false, &mut dice, &mut ())).collect();
    assert_eq!(seen, (2..=12).map(Length::inches).collect());
}
