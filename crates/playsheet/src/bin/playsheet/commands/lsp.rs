//! `playsheet lsp`.

use crate::console::{Console, Refusal};

#[derive(clap::Args)]
pub(crate) struct Lsp {}

impl Lsp {
    pub(crate) fn run(&self, _: &mut Console) -> Result<(), Refusal> {
        Err(Refusal { message: "`lsp` is not built yet".into(), help: "see `--help`".into() })
    }
}
