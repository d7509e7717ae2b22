use playsheet_runtime::Seeded;
use playsheet_runtime::support::{self, BitString, Grid};

#[test]
fn odd_columns_of_hexes_lie_lower() {
    let around = |space| Grid::hexes(4, 3).adjacent(space).collect::<Vec<_>>();
    assert_eq!(around(5), [1, 4, 6, 8, 9, 10]);
    assert_eq!(around(6), [1, 2, 3, 5, 7, 10]);
    assert_eq!(around(0), [1, 4]);
}

#[test]
fn links_on_a_grid_are_its_shortest_paths() {
    for grid in [Grid::squares(5, 4, false), Grid::squares(5, 4, true), Grid::hexes(5, 4)] {
        for from in 0..20 {
            let mut links = [0; 20];
            support::links(from, &mut links, |space| grid.adjacent(space));
            assert_eq!(links, std::array::from_fn(|to| grid.links(from, to)));
        }
    }
    assert_eq!([false, true].map(|diagonals| Grid::squares(5, 4, diagonals).links(0, 19)), [7, 4]);
}

#[test]
fn reach_takes_the_cheap_way_round_and_stops_at_a_bar() {
    let roads = [(0, 1, Some(5)), (0, 2, Some(1)), (2, 1, Some(1)), (1, 3, Some(2)), (0, 4, None)];
    let reach = |budget| {
        let ends = |from| roads.iter().filter(move |road| road.0 == from).map(|road| road.1);
        let cost = |from, to| {
            roads.iter().find(|road| (road.0, road.1) == (from, to)).map(|road| road.2).ok_or(())
        };
        support::reach(0, budget, &mut [0; 5], ends, cost).unwrap().collect::<Vec<_>>()
    };
    assert_eq!([-1, 3, 4].map(reach), [vec![0], vec![0, 1, 2], vec![0, 1, 2, 3]]);
}

#[test]
fn a_row_of_squares_is_straight_and_does_not_wrap() {
    let mut dice = Seeded::new(3);
    for (columns, rows) in [(3, 3), (7, 6), (8, 8), (1, 9), (64, 1), (11, 10)] {
        let grid = Grid::squares(columns as u32, rows as u32, false);
        for length in (0..6).cycle().take(300) {
            let mut set = [0_u64; 2];
            (0..columns * rows).for_each(|space| set.put(space as usize, dice.below(3) == 0));
            let holds = |x, y| {
                (0..columns).contains(&x)
                    && (0..rows).contains(&y)
                    && set.bit((y * columns + x) as usize)
            };
            let expected = (0..columns * rows).any(|start| {
                [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| {
                    (0..length).all(|n| holds(start % columns + dx * n, start / columns + dy * n))
                })
            });
            assert_eq!(grid.in_a_row(set, length), expected, "{columns} by {rows}: {set:x?}");
        }
    }
}

#[test]
fn a_row_of_hexes_follows_the_slant() {
    let in_a_row = |spaces: [u16; 3]| {
        Grid::hexes(4, 3).in_a_row(spaces.iter().map(|space| 1 << space).sum::<u16>(), 3)
    };
    assert_eq!(
        [[0, 1, 6], [4, 1, 2], [1, 5, 9], [0, 1, 2]].map(in_a_row),
        [true, true, true, false]
    );
}
