//! `playsheet fmt`.

use crate::console::{Console, Refusal};

#[derive(clap::Args)]
pub(crate) struct Fmt {}

impl Fmt {
    pub(crate) fn run(&self, _: &mut Console) -> Result<(), Refusal> {
        Err(Refusal { message: "`fmt` is not built yet".into(), help: "see `--help`".into() })
    }
}
