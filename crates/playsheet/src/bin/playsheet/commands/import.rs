//! `playsheet import`.

use crate::console::{Console, Refusal};

#[derive(clap::Args)]
pub(crate) struct Import {}

impl Import {
    pub(crate) fn run(&self, _: &mut Console) -> Result<(), Refusal> {
        Err(Refusal { message: "`import` is not built yet".into(), help: "see `--help`".into() })
    }
}
