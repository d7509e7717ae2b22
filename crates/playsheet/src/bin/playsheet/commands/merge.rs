//! `playsheet merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use playsheet_source::{Refusal, list};

use super::simulate::{Output, Shard};
use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// What each `simulate --shard I/N` printed, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let page = self.output.claim_page()?;
        // Each shard is added as it is read, so that memory does not grow with their number.
        let first = &self.files[0];
        let mut whole = Shard::read(first).map_err(|refusal| refusal.about(first.display()))?;
        let mut seen = BTreeMap::from([(whole.part.number, first.as_path())]);
        for path in &self.files[1..] {
            add(&mut whole, path, first, &mut seen)
                .map_err(|refusal| refusal.about(path.display()))?;
        }
        complete(&seen, whole.part.of)?;
        if self.output.details && !whole.record.identity.detailed {
            let message = "the shards were played with `--no-details`".into();
            return Err(Refusal { message, help: "leave out `--details`".into() });
        }
        self.output.show(whole.record, page, console)
    }
}

fn add<'a>(
    whole: &mut Shard,
    path: &'a Path,
    first: &Path,
    seen: &mut BTreeMap<u64, &'a Path>,
) -> Result<(), Refusal> {
    let shard = Shard::read(path)?;
    let foreign = |difference: &str| Refusal {
        message: format!("it is not from the same run as {}: {difference}", first.display()),
        help: "every shard must come from one command, with only the I of `--shard I/N` changed"
            .into(),
    };
    if let Some(difference) = shard.difference_from(whole) {
        return Err(foreign(&difference));
    }
    if let Some(earlier) = seen.insert(shard.part.number, path) {
        return Err(Refusal {
            message: format!("it is shard {}, and so is {}", shard.part, earlier.display()),
            help: "give each shard once".into(),
        });
    }
    whole.record.merge(&shard.record).map_err(|_| foreign("it counts other things"))
}

fn complete(seen: &BTreeMap<u64, &Path>, of: u64) -> Result<(), Refusal> {
    const NAMED: usize = 10;
    let missing = (1..=of).filter(|number| !seen.contains_key(number));
    let mut named: Vec<_> = missing.take(NAMED).map(|number| number.to_string()).collect();
    let Some(first) = named.first().cloned() else { return Ok(()) };
    let more = of - (seen.len() + named.len()) as u64;
    named.extend((more > 0).then(|| format!("{more} more")));
    let given = list(seen.values().map(|path| path.display()), "and");
    let message = match &named[..] {
        [one] => format!("shard {one} of {of} is missing: it is not among {given}"),
        _ => {
            format!("shards {} of {of} are missing: they are not among {given}", list(named, "and"))
        }
    };
    Err(Refusal { message, help: format!("add the file that `--shard {first}/{of}` printed") })
}
