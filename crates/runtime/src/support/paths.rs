//! Cheapest paths on a map, without the heap: the caller lends one number for each space.

use core::convert::Infallible;

const UNREACHED: i64 = i64::MAX;

/// Finds the spaces that some path from `start` reaches within a budget, `start` included, and
/// gives them in rising order.
///
/// `spent` has one entry for each space. `neighbours` must give them in rising order, so that
/// every engine asks for the same costs in the same order, and meets the same fault first. `cost`
/// takes the space left and the space entered; `None` bars the way.
///
/// # Errors
/// The first error of `cost`.
#[inline]
pub fn reach<N: IntoIterator<Item = usize>, E>(
    start: usize,
    budget: i64,
    spent: &mut [i64],
    neighbours: impl Fn(usize) -> N,
    mut cost: impl FnMut(usize, usize) -> Result<Option<i64>, E>,
) -> Result<impl Iterator<Item = usize>, E> {
    // Dijkstra's method. A settled space holds the complement of its price, which is negative, and
    // only the stretch of spaces that have been touched is searched for the next.
    spent.fill(UNREACHED);
    spent[start] = 0;
    let mut touched = start..start + 1;
    loop {
        let open = touched.clone().filter(|&space| (0..UNREACHED).contains(&spent[space]));
        let Some(from) = open.min_by_key(|&space| spent[space]) else { break };
        let so_far = spent[from];
        spent[from] = !so_far;
        for to in neighbours(from) {
            if spent[to] > so_far
                && let Some(price) = cost(from, to)?.map(|step| so_far.saturating_add(step))
                && price <= budget
            {
                spent[to] = spent[to].min(price);
                touched = touched.start.min(to)..touched.end.max(to + 1);
            }
        }
    }
    Ok(touched.filter(move |&space| spent[space] < 0))
}

/// Fills `links`, which has one entry for each space, with the fewest links from `start`, or with
/// the number of spaces where no path leads.
pub fn links<N: IntoIterator<Item = usize>>(
    start: usize,
    links: &mut [i64],
    neighbours: impl Fn(usize) -> N,
) {
    let spaces = links.len() as i64;
    let Ok(_) = reach(start, spaces, links, neighbours, |_, _| Ok::<_, Infallible>(Some(1)));
    for entry in links {
        *entry = if *entry == UNREACHED { spaces } else { !*entry };
    }
}
