//! `playsheet odds`.
//!
//! Each case of the question is answered on its own, and put into words at once, so that answers
//! from two rulesets can be compared by what they say.

mod answer;
mod chart;
mod figures;
mod game;
mod grid;
mod json;
mod report;
mod words;

use std::path::{Path, PathBuf};

use playsheet_check::{Case, Question};
use playsheet_interp::Machine;
use playsheet_ir::Program;
use playsheet_odds::Subject;
use playsheet_source::{Code, Diagnostic, Refusal};

use self::answer::{Answer, Sampling};
use self::report::{Findings, Report};
use crate::console::Console;
use crate::options::{self, Options, at_least_one};

#[derive(clap::Args)]
pub(crate) struct Odds {
    /// The ruleset
    file: PathBuf,
    /// An expression, such as '2d6 + 1 >= 8'; or statements with `;` between them. Without it, the
    /// question is how the whole game ends under random play
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    question: Option<String>,
    /// Ask for each value of an option, or of a name in EXPR: `1..6`, `2"..20" by 2"`, `A,B` or a
    /// kind; may be given several times
    #[arg(long, value_name = "NAME=RANGE", value_parser = options::split)]
    vary: Vec<(String, String)>,
    /// Show how the odds differ from those under other rules
    #[arg(long, value_name = "OTHER")]
    against: Option<PathBuf>,
    /// Estimate the odds from N tries, or else from 100000 tries of EXPR or 10000 whole games
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    sample: Option<Option<u64>>,
    /// The same rules, question and seed always give the same estimate
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    #[command(flatten)]
    options: Options,
}

impl Odds {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let names = options::varied_names(&self.vary)?;
        let Some(findings) = self.ask(&self.file, self.seed, console)? else { return Ok(()) };
        let against = match &self.against {
            Some(path) => {
                // With dice of its own, so that the two errors are independent.
                let findings =
                    self.ask(path, !self.seed, console).map_err(|it| it.about(path.display()))?;
                let Some(findings) = findings else { return Ok(()) };
                Some(findings)
            }
            None => None,
        };
        let question = self.question.as_ref().map(|question| question.trim().to_owned());
        let report =
            Report { question, names, sampling: self.sampling(self.seed), findings, against };
        console.say(&report.lines().join("\n"));
        console.tabulate(&grid::spreadsheet(&report), &report.notes());
        console.record(json::document(&report));
        Ok(())
    }

    fn sampling(&self, seed: u64) -> Option<Sampling> {
        let usual = if self.question.is_some() { 100_000 } else { 10_000 };
        self.sample.map(|samples| Sampling { samples: samples.unwrap_or(usual), seed })
    }

    /// Answers every case under one ruleset, or else reports why not.
    fn ask(
        &self,
        path: &Path,
        seed: u64,
        console: &mut Console,
    ) -> Result<Option<Findings>, Refusal> {
        let question = Question { text: self.question.clone(), varied: self.vary.clone() };
        let ruleset = console.load_with(path, playsheet_check::Purpose::Answer(&question));
        let Some(program) = ruleset.program else { return Ok(None) };
        if self.question.is_none() && program.sequence.is_none() {
            return Err(Refusal {
                message: "the rules have no `sequence`, so there is no game to play".into(),
                help: "say what you want the odds of after the file's name, such as '2d6 >= 8'"
                    .into(),
            });
        }
        let set = self.options.resolve(&program)?;
        let machine = Machine::new(program);
        let program = machine.program();
        let mut cases = Vec::new();
        for case in ruleset.cases {
            let options = options::with_varied(program, &set, &case)?;
            let subject = case.function.map_or(Subject::Game, Subject::Function);
            match Answer::find(&machine, &options, subject, self.sampling(seed)) {
                Ok(answer) => cases.push((case.values, answer)),
                Err(why) => {
                    let diagnostic = self.too_large(program, &case, &why.to_string());
                    console.diagnose(&ruleset.sources, &[diagnostic]);
                    return Ok(None);
                }
            }
        }
        let options = options::fixed(program, &set, &self.vary);
        let set = set.iter().map(|(var, _)| program.vars[*var].about.name.clone()).collect();
        Ok(Some(Findings { file: path.display().to_string(), options, set, cases }))
    }

    fn too_large(&self, program: &Program, case: &Case, why: &str) -> Diagnostic {
        let values = self.vary.iter().zip(&case.values);
        let values: String =
            values.map(|((name, _), value)| format!(", {name} = {value}")).collect();
        let (what, span) = match case.function {
            Some(function) => ("this", program.functions[function].about.span),
            None => ("the whole game", program.about.span),
        };
        let message = format!("{what} is too large to work out exactly{values}: {why}");
        Diagnostic::error(Code::Limit, span, message)
            .help("add `--sample` for an estimate, or ask about a smaller part of it")
    }
}
