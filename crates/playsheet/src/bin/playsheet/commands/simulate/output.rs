//! The forms in which `simulate` and `merge` show a result.

use std::path::PathBuf;

use playsheet_report::balance;
use playsheet_source::Refusal;
use serde_json::json;

use super::record::Record;
use super::{csv, json, text};
use crate::console::Console;
use crate::writing::{PageFile, WriteError};

#[derive(clap::Args)]
pub(crate) struct Output {
    /// Also write a page with plots, as one HTML file
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Give lengths, phase timings, cards and pieces in JSON too, as the other formats do
    #[arg(long)]
    pub(crate) details: bool,
    /// Leave those out of every format, which is faster
    #[arg(long, conflicts_with = "details")]
    no_details: bool,
}

fn refusal(error: WriteError) -> Refusal {
    error.for_flag("--report")
}

impl Output {
    pub(crate) fn claim_page(&self) -> Result<Option<PageFile>, Refusal> {
        self.report.as_deref().map(PageFile::claim).transpose().map_err(refusal)
    }

    /// Whether details are wanted, given whether the standard output has a use for them.
    pub(super) fn wants_details(&self, has_use: bool) -> bool {
        !self.no_details && (self.details || self.report.is_some() || has_use)
    }

    pub(crate) fn show(
        &self,
        mut record: Record,
        page: Option<PageFile>,
        console: &mut Console,
    ) -> Result<(), Refusal> {
        if !self.wants_details(!console.wants_json()) {
            record.drop_details();
        }
        let seconds = record.seconds;
        let Some(study) = record.into_study() else {
            console.remark("Stopped before any game had finished.");
            console.record(json!({ "partial": true, "games": 0 }));
            return Ok(());
        };
        console.say(&text::lines(&study, page.is_some()).join("\n"));
        let faults =
            study.faults().into_iter().map(|(fault, command)| format!("{fault}\n  {command}"));
        let notes: Vec<_> = study.caveat().into_iter().chain(study.notes()).chain(faults).collect();
        console.tabulate(&csv::rows(&study), &notes);
        console.record(json::document(&study, seconds));
        if let Some((page, path)) = page.zip(self.report.as_ref()) {
            page.write(&balance::render(&study)).map_err(refusal)?;
            console.remark(&format!("Wrote {}", path.display()));
        }
        Ok(())
    }
}
