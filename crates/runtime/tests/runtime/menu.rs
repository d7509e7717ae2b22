use playsheet_runtime::support::{Field, Lattice, choose, either, offer, only_if, sieve};
use playsheet_runtime::{Length, Numbers, Point, Set};

/// Skipping and counting agree with stepping, from every position.
fn assert_consistent<T: PartialEq>(menu: impl Iterator<Item = T> + Clone, len: usize) {
    let mut stepped = menu.clone();
    for position in 0..=len {
        let mut skipped = menu.clone();
        assert_eq!(stepped.clone().count(), len - position);
        assert!(skipped.nth(position) == stepped.next());
        assert!(skipped.eq(stepped.clone()));
    }
    assert!(stepped.next().is_none());
}

#[test]
fn offers_follow_each_other() {
    let set = Set::<Numbers<u8, u16, 0, 15>>::from([2, 3, 11]);
    let menu = either(offer(set.iter(), |n| n * 2), offer(100..102, |n| n));
    assert!(menu.clone().eq([4, 6, 22, 100, 101]));
    assert_consistent(menu, 5);
}

#[test]
fn a_lattice_of_radius_two_has_thirteen_points() {
    let origin = Point::um(0, 0);
    let lattice = Lattice::new(origin, Length::cm(2), Length::cm(1), Field::BOUNDLESS);
    assert_consistent(lattice.menu(), 13);
}

#[test]
fn a_guard_is_put_to_each_value_once() {
    let (set, tests) =
        (Set::<Numbers<u8, u16, 0, 15>>::from([2, 3, 11, 12]), std::cell::Cell::new(0));
    let is_odd = |n: u8| tests.replace(tests.get() + 1) < u32::MAX && n % 2 == 1;
    let menu = either(only_if(false, 0), either(sieve(set, is_odd, |n| n), only_if(true, 99)));
    let chosen = choose(menu.clone(), &mut playsheet_runtime::Seeded::new(0));
    assert!(matches!(chosen, Some(3 | 11 | 99)));
    assert_eq!(tests.get(), 4);
    assert!(menu.clone().eq([3, 11, 99]));
    assert_consistent(menu, 3);
}
