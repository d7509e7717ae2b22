//! `playsheet print`.

use crate::console::{Console, Refusal};

#[derive(clap::Args)]
pub(crate) struct Print {}

impl Print {
    pub(crate) fn run(&self, _: &mut Console) -> Result<(), Refusal> {
        Err(Refusal { message: "`print` is not built yet".into(), help: "see `--help`".into() })
    }
}
