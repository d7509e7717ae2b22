//! Internal to Playsheet: what an editor is told about a ruleset.
//!
//! The [`Server`] turns messages into messages. It has no threads, reads files only through
//! [`Files`], and hands the slow lint back to its caller. A ruleset is small, so each change is
//! checked afresh, and every answer is read from that check's index: one file for each request.

mod actions;
mod complete;
mod diagnose;
mod format;
mod hover;
mod lint;
mod mend;
mod navigate;
mod odds;
mod rename;
mod server;
mod snapshot;
mod text;
mod view;
mod words;
mod workspace;

pub use lint::{LintJob, Linted};
use playsheet_source::Refusal;
pub use server::Server;

/// The files that the editor does not have open. Each is named by a URI.
pub trait Files {
    /// The file that `use "path"` names in the file `from`.
    ///
    /// # Errors
    /// Says why there can be none.
    fn locate(&self, from: &str, path: &str) -> Result<String, Refusal>;

    /// One URI for a file, however it is reached.
    fn identity(&self, uri: &str) -> String;

    /// The text of a ruleset.
    ///
    /// # Errors
    /// Says why it cannot be read.
    fn read(&self, uri: &str) -> Result<String, Refusal>;

    /// The rulesets that might use a file: those beside it, and those under the editor's folders.
    fn around(&self, uri: &str, folders: &[String]) -> Vec<String>;
}
