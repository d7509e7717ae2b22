//! One part of a simulation, as a document that `merge` reads.
//!
//! A cluster loses jobs, runs some twice and leaves old files about, and none of that may pass for
//! a result. So a shard says which run and which part it is, and carries a checksum. Once that
//! holds, its counts are known to be as `simulate` wrote them.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use playsheet::internal::digest;
use playsheet_source::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::record::{Identity, Record, Rules};
use crate::console::Console;

const LARGEST_FILE: u64 = 256 << 20;

/// The `I/N` of `--shard`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Part {
    /// Its games, out of so many in all.
    pub(super) fn games(self, games: u64) -> Range<u64> {
        let end = |number| (u128::from(games) * u128::from(number) / u128::from(self.of)) as u64;
        end(self.number - 1)..end(self.number)
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(0), Ok(of @ 1..))) => Err(format!(
                "shards count from 1/{of} to {of}/{of}; if your jobs count from 0, add one, as in \
                 `--shard $((JOB + 1))/{of}`"
            )),
            Some((Ok(number), Ok(of @ 1..))) if number <= of => Ok(Self { number, of }),
            Some((Ok(_), Ok(of @ 1..))) => Err(format!("the last shard is {of}/{of}")),
            _ => Err("write the shard's number, `/` and how many there are, as in `2/8`".into()),
        }
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shard {
    #[serde(rename = "shard")]
    pub(crate) part: Part,
    #[serde(rename = "run")]
    pub(crate) record: Record,
    checksum: String,
}

fn checksum(part: Part, record: &Record) -> String {
    // The time is left out, since a fraction may not be read back to its last digit.
    let whole = (part, &record.identity, record.partial, &record.cases);
    digest([serde_json::to_string(&whole).expect("its keys are strings")])
}

impl Shard {
    pub(super) fn new(part: Part, record: Record) -> Self {
        Self { checksum: checksum(part, &record), part, record }
    }

    pub(super) fn print(&self, console: &mut Console) {
        if self.record.partial {
            console.remark(&format!("Shard {} was interrupted, and cannot be merged.", self.part));
        }
        console.deliver(self);
    }

    /// Reads a shard that is whole. A refusal does not name the file.
    pub(crate) fn read(path: &Path) -> Result<Self, Refusal> {
        const AGAIN: &str = "play that shard again, and let it finish";
        const WANTED: &str = "give the files that hold the standard output of `simulate --shard`";
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(|error| Refusal::new(format!("it cannot be read: {error}"), WANTED))?;
        // Some shells on Windows save a command's output as UTF-16.
        if !bytes.starts_with(b"{")
            && let Ok(text) = playsheet_source::decode(&bytes)
        {
            bytes = text.into_bytes();
        }
        let shard: Self =
            serde_json::from_slice(&bytes).map_err(|error| match error.classify() {
                Category::Eof if bytes.is_empty() => Refusal::new("it is empty", AGAIN),
                Category::Eof => Refusal::new("it is cut off before its end", AGAIN),
                Category::Syntax | Category::Io => {
                    Refusal::new("it is not one JSON document", WANTED)
                }
                Category::Data => {
                    Refusal::new("it is not a shard of this version of Playsheet", WANTED)
                }
            })?;
        if shard.record.partial {
            return Err(Refusal::new(format!("shard {} was interrupted", shard.part), AGAIN));
        }
        if shard.checksum != checksum(shard.part, &shard.record) {
            return Err(Refusal::new("it was changed after it was written", AGAIN));
        }
        Ok(shard)
    }

    /// The first thing that shows the two to be of different runs.
    pub(crate) fn difference_from(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.traits(), other.traits());
        let ((what, ours), (_, theirs)) = ours.into_iter().zip(theirs).find(|(a, b)| a != b)?;
        Some(format!("{what} is {ours}, not {theirs}"))
    }

    /// What all the shards of a run have in common. Earlier entries settle which ones follow.
    fn traits(&self) -> Vec<(String, String)> {
        let Identity { version, rules, seed, games, bots, varied, values, detailed } =
            &self.record.identity;
        let or_none =
            |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
        let given = |is_given: bool| if is_given { "given" } else { "left out" }.to_owned();
        let bots = bots.iter().map(|(side, bot)| format!("{side}={bot}"));
        let values = values.iter().map(|values| values.join("/"));
        let mut traits: Vec<_> = [
            ("its version of Playsheet", version.clone()),
            ("its number of shards", self.part.of.to_string()),
            ("its `--seed`", seed.clone()),
            ("its `--games`", games.to_string()),
            ("its `--bot`", or_none(bots.collect())),
            ("its `--no-details`", given(!detailed)),
            ("its `--against`", given(rules.len() > 1)),
            ("the option that it varies", or_none(varied.clone())),
            ("its list of values", or_none(values.collect())),
        ]
        .map(|(what, value)| (what.to_owned(), value))
        .into();
        for (Rules { fingerprint, options, .. }, which) in rules.iter().zip(["", "other "]) {
            traits.push((format!("the fingerprint of its {which}rules"), fingerprint.clone()));
            traits.extend(
                options.iter().map(|(name, it)| (format!("its option `{name}`"), it.clone())),
            );
        }
        traits
    }
}
