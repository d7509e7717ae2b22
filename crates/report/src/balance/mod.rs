//! How a ruleset balances: what a simulation found, what it means, and its page.
//!
//! A terminal, a spreadsheet and a page must never disagree, so each figure and each sentence is
//! worked out here, once.

mod comparison;
mod details;
mod page;
mod run;
mod words;

pub use comparison::Change;
pub use page::render;
pub use run::{Card, Ending, Run};

use crate::statistics::Paired;

/// All that one command played.
#[derive(Clone, Debug)]
pub struct Study {
    /// The game's title.
    pub title: String,
    /// The ruleset's file, as it was named.
    pub file: String,
    /// The file of the rules that it is compared with.
    pub against: Option<String>,
    /// The seed of the run.
    pub seed: String,
    /// The games asked for in each case.
    pub games: u64,
    /// Whether it was stopped before they were all played.
    pub partial: bool,
    /// Whether the rules have a `sequence`, and the other rules too.
    pub has_sequence: bool,
    /// Each side that does not choose at random, with its bot.
    pub bots: Vec<(String, String)>,
    /// The options that do not vary, with their values.
    pub options: Vec<(String, String)>,
    /// The same for the rules that it is compared with.
    pub options_before: Vec<(String, String)>,
    /// The names of the options that vary.
    pub varied: Vec<String>,
    /// One for each combination of their values, the last name's changing fastest. Never empty.
    pub cases: Vec<Case>,
}

/// The games played with one value of each option.
#[derive(Clone, Debug)]
pub struct Case {
    /// The values of the options that vary.
    pub values: Vec<String>,
    /// Under the ruleset.
    pub run: Run,
    /// Under the other, with the same seeds.
    pub against: Option<Run>,
    /// For each ending that both can have, the pairs of games that differ in it.
    pub pairs: Vec<(Ending, Paired)>,
}

impl Case {
    /// Its run, and then the one that it is compared with.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.run).chain(&self.against)
    }
}

impl Study {
    /// Every run, with its case and its file.
    pub fn runs(&self) -> impl Iterator<Item = (&Case, &str, &Run)> {
        self.cases.iter().flat_map(|case| {
            let files = std::iter::once(&self.file).chain(&self.against);
            files.zip(case.runs()).map(move |(file, run)| (case, file.as_str(), run))
        })
    }

    /// The endings worth a row: a win for each side, and any other that some game had.
    pub fn endings(&self) -> Vec<Ending> {
        let mut endings = Vec::new();
        for side in self.cases[0].runs().flat_map(|run| &run.tally.sides) {
            let won = Ending::Won(side.name.clone());
            endings.extend((!endings.contains(&won)).then_some(won));
        }
        let happened = |ending: &Ending| self.runs().any(|(.., run)| run.count(ending) > Some(0));
        endings.extend(Ending::UNWON.into_iter().filter(happened));
        endings
    }
}
