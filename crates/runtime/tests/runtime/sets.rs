use playsheet_runtime::support::Bits;
use playsheet_runtime::{List, Numbers, Point, Seeded, Set};

use crate::Card::{self, Ace, Jack, Two};

fn agrees_with_a_vector<B: Bits, const MAX: i64>() {
    let mut dice = Seeded::new(MAX as u64);
    for density in (0..=4).cycle().take(100) {
        let mut some = || (-2..=MAX).filter(|_| dice.below(4) < density).collect::<Vec<_>>();
        let (a, b) = (some(), some());
        let set =
            |values: &[i64]| Set::<Numbers<i64, B, -2, MAX>>::from_iter(values.iter().copied());
        let those = |test: &dyn Fn(&i64) -> bool| set(&(-2..=MAX).filter(test).collect::<Vec<_>>());
        assert_eq!(set(&a).iter().collect::<Vec<_>>(), a);
        assert_eq!((0..).map_while(|n| set(&a).nth(n)).collect::<Vec<_>>(), a);
        assert_eq!(set(&a).len(), a.len());
        assert!((-4..MAX + 3).all(|value| set(&a).contains(value) == a.contains(&value)));
        assert_eq!(set(&a) + set(&b), those(&|value| a.contains(value) || b.contains(value)));
        assert_eq!(set(&a) - set(&b), those(&|value| a.contains(value) && !b.contains(value)));
        assert_eq!(set(&a) & set(&b), those(&|value| a.contains(value) && b.contains(value)));
        assert_eq!(Set::full(), those(&|_| true));
    }
}

#[test]
fn sets_of_every_width_agree_with_a_vector() {
    agrees_with_a_vector::<u8, 5>();
    agrees_with_a_vector::<u16, 6>();
    agrees_with_a_vector::<u32, 29>();
    agrees_with_a_vector::<u64, 61>();
    agrees_with_a_vector::<u128, 100>();
    agrees_with_a_vector::<[u64; 3], 140>();
}

#[test]
fn copies_add_up_as_far_as_there_are_any() {
    let (a, b) = (Set::<Card>::from([Two, Ace, Two]), Set::from([Two, Jack, Two]));
    assert_eq!((a + b).iter().collect::<Vec<_>>(), [Ace, Two, Two, Two, Jack]);
    assert_eq!(Set::full() - b, Set::from([Ace, Two, Jack]));
    assert_eq!(a & b.without(Two), Set::from([Two]));
    assert_eq!(b.distinct(), Set::from([Two, Jack]));
    let mut rest = b;
    assert_eq!((rest.pop_first(), rest), (Some(Two), Set::from([Two, Jack])));
}

#[test]
fn a_list_stops_at_its_capacity_and_drops_the_last_match() {
    let list: List<u8, 4> = [1, 2, 1, 3, 9].into_iter().collect();
    assert_eq!(*list.without(1), [1, 2, 3]);
    assert_eq!(list.without(3), [1, 2, 1].into_iter().collect());
    assert_eq!([-1, 3, 4].map(|position| list.item(position)), [None, Some(3), None]);
}

#[test]
fn loading_refuses_what_no_game_could_hold() {
    use serde_json::{from_str, to_string};
    let hand = Set::<Card>::from([Jack, Jack]);
    assert_eq!(to_string(&hand).unwrap(), r#"["Jack","Jack"]"#);
    assert_eq!(from_str(r#"["Jack","Jack"]"#).ok(), Some(hand));
    assert!(from_str::<Set<Card>>(r#"["Ace","Ace"]"#).is_err());
    assert!(from_str::<Set<Numbers<u8, u8, 1, 6>>>("[7]").is_err());
    assert!(
        from_str::<List<u8, 2>>("[1,2]").is_ok() && from_str::<List<u8, 2>>("[1,2,3]").is_err()
    );
    assert_eq!(from_str("[1,-2]").ok(), Some(Point::um(1, -2)));
    assert!(from_str::<Point>("[0,1000000001]").is_err());
}
