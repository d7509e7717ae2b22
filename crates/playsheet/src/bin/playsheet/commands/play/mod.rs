//! `playsheet play`.

mod look;
mod menu;
pub(super) mod story;
mod terminal;

use playsheet_source::Refusal;

use crate::console::Console;
use crate::sitting::Sitting;

#[derive(clap::Args)]
pub(crate) struct Play {
    #[command(flatten)]
    sitting: Sitting,
}

impl Play {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let (opened, file) = self.sitting.opened(console)?;
        let opened = opened.as_ref();
        let Some(book) = self.sitting.rulebook(opened, console) else { return Ok(()) };
        if book.program().sequence.is_none() {
            return Err(Refusal {
                message: "the rules have no `sequence` to play, and no deck to draw from".into(),
                help: "add one; `playsheet odds` and `playsheet serve` can use their charts as they are".into(),
            });
        }
        let mut session = self.sitting.session(&book, opened, console)?;
        self.sitting.resume(&mut session, opened)?;
        if let (Err(misfit), Some(opened)) = (session.catch_up(), opened) {
            let path = opened.path.display();
            console.warn(&format!("{path}: {}; play goes on from the step before", misfit.message));
            session.drop_record();
        }
        terminal::play(session, &book, file, console)
    }
}
