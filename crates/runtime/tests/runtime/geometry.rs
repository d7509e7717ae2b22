use playsheet_runtime::support::{
    Field, Lattice, Separation, divide_down, divide_nearest, divide_up, remainder,
};
use playsheet_runtime::{Length, Point, Seeded};

use crate::between;

/// Runs a check on three points and a length, at sizes from a few micrometres to the limit.
fn for_random(mut check: impl FnMut([Point; 3], Length)) {
    let mut dice = Seeded::new(7);
    for size in [4, 50, 1_000_000, 1_000_000_000] {
        for _ in 0..4_000 {
            let mut coordinate = || between(&mut dice, -size, size);
            let points = [(); 3].map(|()| Point::um(coordinate(), coordinate()));
            check(points, Length::um(between(&mut dice, 0, size)));
        }
    }
}

fn offset(from: Point, to: Point) -> (f64, f64) {
    ((to.x() - from.x()).micrometres() as f64, (to.y() - from.y()).micrometres() as f64)
}

fn gap(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[test]
fn quotients_round_as_they_are_told() {
    for a in -30..=30 {
        for b in (-7..=7).filter(|&b| b != 0) {
            let exact = a as f64 / b as f64;
            let expected = [exact.floor(), exact.ceil(), (exact + 0.5).floor()].map(|q| q as i64);
            assert_eq!(
                [divide_down(a, b), divide_up(a, b), divide_nearest(a, b)],
                expected,
                "{a}/{b}"
            );
            assert!(b < 0 || remainder(a, b) == a - b * expected[0]);
        }
    }
}

#[test]
fn a_distance_is_the_least_range_that_holds() {
    let corner = Point::new(Length::cm(3), Length::cm(4));
    assert_eq!(Point::default().distance(corner), Length::cm(5));
    for_random(|[a, b, _], _| {
        let distance = a.distance(b);
        assert!(a.is_within(distance, b) && !a.is_within(distance - Length::um(1), b));
        assert!((distance.micrometres() as f64 - gap(offset(a, b), (0.0, 0.0))).abs() <= 1.0);
    });
}

#[test]
fn a_bearing_is_the_nearest_degree() {
    for_random(|[a, b, _], _| {
        let (x, y) = offset(a, b);
        assert_eq!(a.bearing(b), (x.atan2(y).to_degrees().round() as i64).rem_euclid(360));
    });
}

#[test]
fn a_move_never_overshoots_and_falls_short_by_a_hair_at_most() {
    for_random(|[from, to, _], length| {
        let end = from.toward(to, length);
        let wanted = length.min(from.distance(to));
        assert!(from.distance(end) <= wanted && from.distance(end) >= wanted - Length::um(3));
        assert!(end.distance(to) <= from.distance(to) - wanted + Length::um(3));
    });
    let to = Point::um(300, 400);
    assert_eq!(Point::default().toward(to, Length::um(-50)), Point::um(-30, -40));
    assert_eq!(to.toward(to, Length::um(-50)), to);
}

#[test]
fn a_stopped_move_ends_in_range_where_it_first_came_in_range() {
    let mut stopped = 0;
    for_random(|[from, to, obstacle], range| {
        let end = from.stop_short(to, obstacle, range);
        let (path, sight) = (offset(from, to), offset(from, obstacle));
        let along = path.0 * sight.0 + path.1 * sight.1;
        if from.is_within(range, obstacle) {
            return assert_eq!(end, if along > 0.0 { from } else { to });
        }
        let nearest = (along / gap(path, (0.0, 0.0)).powi(2)).clamp(0.0, 1.0);
        let clearance =
            |part: f64| gap((path.0 * part, path.1 * part), sight) - range.micrometres() as f64;
        if from == to || clearance(nearest) > 1e-3 {
            assert_eq!(end, to);
        } else if clearance(nearest) < -1e-3 {
            let halve = |(outside, inside): (f64, f64), _| match outside.midpoint(inside) {
                middle if clearance(middle) > 0.0 => (middle, inside),
                middle => (outside, middle),
            };
            let (entry, _) = (0..60).fold((0.0, nearest), halve);
            assert!(end.distance(obstacle) <= range && from.distance(end) <= from.distance(to));
            assert!(gap(offset(from, end), (path.0 * entry, path.1 * entry)) < 2.5);
            stopped += 1;
        }
    });
    assert!(stopped > 2_000, "only {stopped} moves were stopped");
}

#[test]
fn a_lattice_is_the_points_in_range_and_on_the_field() {
    let (mut dice, field) = (Seeded::new(11), Field::new(Length::um(30), Length::um(20)));
    for _ in 0..300 {
        let (x, y) = (between(&mut dice, -5, 35), between(&mut dice, -5, 25));
        let (within, every) = (between(&mut dice, -2, 25), between(&mut dice, 1, 7));
        let lattice = Lattice::new(Point::um(x, y), Length::um(within), Length::um(every), field);
        let mut expected = Vec::new();
        for (px, py) in (-1..=21).flat_map(|py| (-1..=31).map(move |px| (px, py))) {
            let is_on = (0..=30).contains(&px) && (0..=20).contains(&py);
            let is_near = within >= 0 && (px - x).pow(2) + (py - y).pow(2) <= within.pow(2);
            let belongs = is_on && is_near && (px - x) % every == 0 && (py - y) % every == 0;
            assert_eq!(lattice.contains(Point::um(px, py)), belongs);
            expected.extend(belongs.then_some(Point::um(px, py)));
        }
        let stepped = std::iter::successors(lattice.after(None), |&last| lattice.after(Some(last)));
        assert_eq!(stepped.collect::<Vec<_>>(), expected);
        assert_eq!(lattice.iter().collect::<Vec<_>>(), expected);
        assert_eq!((0..).map_while(|n| lattice.nth(n)).collect::<Vec<_>>(), expected);
        assert_eq!(lattice.count(), expected.len());
    }
}

#[test]
fn separations_order_and_tie_as_distances_do() {
    let mut ties = 0;
    for_random(|[from, to, other], _| {
        for other in [other, to + Point::um(1, 0), to + Point::um(1, -1), to + Point::um(0, 3)] {
            let order = from.distance(to).cmp(&from.distance(other));
            assert_eq!(Separation::of(from, to).cmp(&Separation::of(from, other)), order);
            ties += u32::from(
                order.is_eq() && from.distance_squared(to) != from.distance_squared(other),
            );
        }
    });
    assert!(ties > 1000, "only {ties} ties were tried");
}
