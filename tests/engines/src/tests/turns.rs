//! An engine opens a save that was made before a game settled as each turn began.

use playsheet_session::read_save;

use crate::games_calendar::runtime::Recording;
use crate::games_calendar::{Game, Outcome, Side, Turn};

#[test]
fn a_save_of_the_first_release_opens_whole() {
    let save = read_save(include_str!("../../../games/calendar.released.json")).unwrap();
    let opened = Recording::<Game>::open(&save, &mut ()).unwrap();
    assert_eq!(opened.save(), &save);
    assert_eq!(opened.game().moves(Side::Red), 6);
    assert_eq!(opened.game().turn(), Some(Turn::Over(Outcome::Won(Side::Blue))));
}
