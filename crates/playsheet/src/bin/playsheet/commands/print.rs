//! `playsheet print`.

use std::path::PathBuf;

use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_source::{Refusal, counted, list};
use serde_json::json;

use crate::console::Console;
use crate::options::Options;
use crate::writing::{PageFile, WriteError};

#[derive(clap::Args)]
pub(crate) struct Print {
    /// The ruleset
    file: PathBuf,
    /// The HTML file to write, for a browser to print
    #[arg(long, value_name = "PAGE")]
    out: PathBuf,
    /// Lay out the cards, at poker size with cut marks, instead of the play sheet
    #[arg(long)]
    cards: bool,
    #[command(flatten)]
    options: Options,
}

impl Print {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let purpose = Purpose::Print(self.options.as_typed());
        let Some(mut program) = console.load_with(&self.file, purpose).program else {
            return Ok(());
        };
        let options = self.options.resolve(&program)?;
        let sheet = program.sheet.take().unwrap_or_default();
        if self.cards && sheet.faces.is_empty() {
            return Err(Refusal {
                message: format!("{} has no deck, so there are no cards", self.file.display()),
                help: "leave out `--cards` to print its play sheet".into(),
            });
        }
        let (page, out) = (PageFile::claim(&self.out).map_err(refusal)?, self.out.display());
        if self.cards {
            let cards = playsheet_sheet::cards(&sheet, &program.about.name);
            page.write(&cards.html).map_err(refusal)?;
            let count = counted(cards.count, "card");
            console
                .say(&format!("Wrote {count} to {out}. Print it from a browser, at 100% scale."));
            if !cards.cut.is_empty() {
                let names = list(&cards.cut, "and");
                console.say(&format!(
                    "Too long to fit, and cut short: {names}. The play sheet has the whole text."
                ));
            }
            console.record(
                json!({ "out": out.to_string(), "cards": cards.count, "cut_short": cards.cut }),
            );
        } else {
            let machine = Machine::new(program);
            page.write(&playsheet_sheet::sheet(&sheet, machine.game(&options))).map_err(refusal)?;
            console.say(&format!("Wrote the play sheet to {out}. Print it from a browser."));
            console.record(json!({ "out": out.to_string() }));
        }
        Ok(())
    }
}

fn refusal(error: WriteError) -> Refusal {
    error.for_flag("--out")
}
