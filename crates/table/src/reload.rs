//! Taking a game from one edition of its rules to the next, by its record.

use playsheet_runtime::Save;
use playsheet_session::{Seats, Session};

use crate::seating::Seating;
use crate::table::{Controls, Mode};
use crate::{Rules, Table};

/// All of a [`Table`] that does not depend on its rules.
pub struct Carried {
    save: Save,
    /// How many of its steps had been played, if it was wound back.
    place: Option<usize>,
    has_umpire: bool,
    is_umpired: bool,
    mode: Mode,
    seating: Seating,
    controls: Controls,
}

impl<'m> Table<'m> {
    /// Clears the table, for new rules.
    pub fn pack(self) -> Carried {
        let (played, ahead) = self.session.progress();
        let is_wound_back = self.mode != Mode::Play && ahead > 0 && self.halt.is_none();
        Carried {
            save: self.session.save(),
            place: is_wound_back.then_some(played),
            has_umpire: self.has_umpire,
            is_umpired: self.session.seats.umpire && self.has_umpire,
            mode: self.mode,
            seating: self.seating,
            controls: self.controls,
        }
    }

    /// Sets a game out again, as far as its record is legal. The rest of the record is kept until
    /// someone plays on, so mending the rules brings it back.
    pub fn unpack(rules: &'m Rules, carried: Carried) -> Self {
        let Carried { mut save, place, has_umpire, is_umpired, mode, seating, mut controls } =
            carried;
        let (program, book) = (&rules.program, rules.book(has_umpire));
        let sides = program.domains[program.sides].members.iter();
        let bots = sides.map(|side| save.bots.get(&side.about.name)?.parse().ok()).collect();
        let seats = Seats { bots, umpire: is_umpired || program.only_draws };
        let seed = controls.seeds.next_u64();
        // It is the same file, whatever it is called now.
        save.game.clone_from(&program.about.name);
        let (session, refusal) = match Session::open(book, &save, seats.clone(), seed) {
            Ok(session) => (session, None),
            Err(refusal) => (Session::new(book, Vec::new(), seats, seed), Some(refusal.message)),
        };
        controls.edition += 1;
        controls.records += u64::from(refusal.is_some());

        let mut table = Table::new(rules, has_umpire, session, false, seed);
        (table.seating, table.controls) = (seating, controls);
        table.mode = match mode {
            Mode::Bots => table.live_mode(),
            // Rules that had nothing to play may have gained a game of their own.
            Mode::Play if save.steps.is_empty() => table.live_mode(),
            mode => mode,
        };
        table.seek(place.unwrap_or(usize::MAX));
        table.cover_hands();
        table.announce(match (refusal, &table.halt) {
            (Some(why), _) => format!("The rules were reloaded, and this is a new game: {why}."),
            (None, Some(_)) => "The rules were reloaded, and the game no longer fits them.".into(),
            (None, None) => "The rules were reloaded.".into(),
        });
        table
    }
}
