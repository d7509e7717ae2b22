//! `playsheet simulate`.
//!
//! Playing gives a [`record`] of whole numbers, and everything that is shown is made from that
//! alone. `merge` adds up the records of shards and shows the sum in the same way, which is why it
//! cannot differ from a single run.

mod csv;
mod json;
mod one_game;
mod output;
mod play;
mod record;
mod shard;
mod subject;
mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use playsheet::internal::Engine;
use playsheet_sim::BotKind;
use playsheet_source::Refusal;

pub(super) use self::output::Output;
use self::record::Identity;
use self::shard::Part;
pub(super) use self::shard::Shard;
use self::subject::Subject;
use crate::bots::Bots;
use crate::console::Console;
use crate::options::{self, Options, at_least_one};

#[derive(clap::Args)]
pub(crate) struct Simulate {
    /// The ruleset
    file: PathBuf,
    /// How many games to play, for each value that varies
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    games: u64,
    /// The same rules, options, bots and seed always give the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    options: Options,
    /// Play with each value of an option: `1..8`, `10..50 by 10`, `A,B`, `Flag` or a kind; may be
    /// given several times
    #[arg(long, value_name = "OPTION=RANGE", value_parser = options::split)]
    vary: Vec<(String, String)>,
    /// Play other rules from the same seeds, and show the change from those to these
    #[arg(long, value_name = "OTHER")]
    against: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// Play only the game with this number, such as a fault gives, and print its log
    #[arg(long, value_name = "N", conflicts_with_all = ["vary", "against", "shard", "report"])]
    game: Option<u64>,
    /// Also write that game to this new file, for `replay` or `serve --open`
    #[arg(long, value_name = "SAVE", requires = "game")]
    save: Option<PathBuf>,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "T", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// What plays the games; the results are the same
    #[arg(long, value_enum, default_value_t = EngineName::Interpreted)]
    engine: EngineName,
    /// Play only part I of N, counting from 1, and print it for `playsheet merge`
    #[arg(long, value_name = "I/N", conflicts_with = "report")]
    shard: Option<Part>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum EngineName {
    /// Needs nothing else installed
    Interpreted,
    /// Faster, once it has been compiled; needs Rust
    Native,
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= 1024);
    count.ok_or("write a whole number from 1 to 1024")
}

impl Simulate {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let varied = options::varied_names(&self.vary)?;
        if console.wants_csv() && (self.shard.is_some() || self.game.is_some()) {
            let message = "a shard, or the log of one game, cannot be CSV".into();
            return Err(Refusal { message, help: "leave out `--format csv`".into() });
        }
        let page = self.output.claim_page()?;
        let Some(subjects) = self.load(console)? else { return Ok(()) };
        if let Some(number) = self.game {
            if let Some(path) = &self.save {
                one_game::save(&subjects[0], self.seed, number, path)?;
            }
            one_game::tell(&subjects[0], self.seed, number, console);
            return Ok(());
        }

        // A terminal has room for the details of one run alone, and nobody knows yet in what form a
        // shard will be wanted.
        let is_one_run = varied.is_empty() && self.against.is_none();
        let has_use =
            self.shard.is_some() || console.wants_csv() || (is_one_run && !console.wants_json());
        let sides: Vec<_> = subjects.iter().flat_map(Subject::sides).collect();
        let bots =
            self.bots.named(&sides)?.into_iter().filter(|(_, kind)| *kind != BotKind::Random);
        let identity = Identity {
            version: env!("CARGO_PKG_VERSION").into(),
            rules: subjects.iter().map(|subject| subject.rules.clone()).collect(),
            seed: self.seed.to_string(),
            games: self.games,
            bots: bots.map(|(side, kind)| (side.to_owned(), kind.to_string())).collect(),
            varied: options::as_declared(subjects[0].machine.program(), &self.vary),
            values: subjects[0].values(),
            detailed: self.output.wants_details(has_use),
        };
        let job = play::Job {
            engine: match self.engine {
                EngineName::Interpreted => Engine::Interpreted,
                EngineName::Native => Engine::Native,
            },
            threads: self.threads,
            seed: self.seed,
            games: self.shard.map_or(0..self.games, |part| part.games(self.games)),
        };
        let record = job.play(&subjects, identity, console)?;
        if record.partial {
            console.interrupted();
        }
        match self.shard {
            Some(part) => Shard::new(part, record).print(console),
            None => self.output.show(record, page, console)?,
        }
        Ok(())
    }

    /// The ruleset and the one that it is compared with, unless either has errors.
    fn load(&self, console: &mut Console) -> Result<Option<Vec<Subject>>, Refusal> {
        let Some(subject) = Subject::load(&self.file, self, console)? else { return Ok(None) };
        let mut subjects = vec![subject];
        if let Some(path) = &self.against {
            let other =
                Subject::load(path, self, console).map_err(|it| it.about(path.display()))?;
            let Some(other) = other else { return Ok(None) };
            if other.values() != subjects[0].values() {
                let message = "`--vary` gives other values here, so the games cannot be paired";
                let help = "list the values that both rulesets have, with commas between them";
                return Err(Refusal::new(message, help).about(path.display()));
            }
            subjects.push(other);
        }
        self.bots.check(&subjects.iter().flat_map(Subject::sides).collect::<Vec<_>>())?;
        Ok(Some(subjects))
    }
}
