//! `playsheet replay`.

use std::path::PathBuf;

use playsheet_check::Purpose;
use playsheet_interp::Viewer;
use playsheet_session::Seats;
use playsheet_source::Refusal;
use serde_json::json;

use super::play::story;
use crate::console::Console;
use crate::sitting::{Opened, rulebook};

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The ruleset
    file: PathBuf,
    /// The saved game
    save: PathBuf,
}

impl Replay {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let opened = Opened::read(&self.save)?;
        let ruleset = console.load_with(&self.file, Purpose::Table);
        let Some(book) = rulebook(ruleset, opened.needs_umpire()) else { return Ok(()) };
        let mut session = opened.session(&book, (Seats::WATCHING, 0.into()), console)?;
        let played = session.catch_up();

        story::open(&session, console);
        story::tell(&session.log(Viewer::Umpire, &mut 0), console);
        story::close(&session, Viewer::Umpire, console);
        let steps = opened.save.steps.len();
        console.record(json!({
            "steps": steps,
            "played": steps - session.progress().1,
            "rules_changed": opened.save.rules != book.fingerprint(),
        }));
        if let Err(misfit) = played {
            console.fail_with(&misfit.about(self.save.display()));
        }
        Ok(())
    }
}
