//! Settles a chance statement from a record.

use playsheet_interp::{Drawn, Event, Game};
use playsheet_runtime::support::naming::Noting;
use playsheet_runtime::support::query::{Query, Source};
use playsheet_runtime::{Entry, Log, Seeded};

use crate::Dice;

/// Why a record did not settle a chance statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    /// It ended first.
    Short,
    /// The entry at this position cannot come there.
    Misfit(usize),
}

/// Gives a game that waits for chance what some entries say, and then what the dice do, if there
/// are any. Returns all that it gave. After an error, the game and the log are of no use.
pub(crate) fn feed<'m>(
    game: &mut Game<'m>,
    given: &[Entry],
    mut dice: Option<&mut Dice>,
    log: &mut impl Log<Event<'m>>,
) -> Result<Vec<Entry>, Lack> {
    let (mut given, mut made, mut lack) = (given.iter().enumerate(), Vec::new(), None);
    let mut answer = |query: Query<'_, Drawn<'m>>| {
        let why = match (given.next(), dice.as_deref_mut()) {
            (Some((at, entry)), _) => match query.read(entry) {
                Some(answer) => return answer,
                None => Lack::Misfit(at),
            },
            (None, Some(dice)) if lack.is_none() => return query.put_to(dice),
            (None, _) => Lack::Short,
        };
        lack.get_or_insert(why);
        // A statement cannot stop half way, so anything will do to let it finish.
        query.put_to(&mut Seeded::new(0))
    };
    game.settle(&mut Noting(&mut Source(&mut answer), &mut made), log);
    lack.map_or(Ok(made), Err)
}
