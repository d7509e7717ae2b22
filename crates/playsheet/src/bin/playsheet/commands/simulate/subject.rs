//! A ruleset that is ready to be played, with the options and bots that the command gave.

use std::path::Path;

use playsheet_check::{Purpose, Question};
use playsheet_interp::{Machine, show};
use playsheet_ir::{DomainRole, Value, VarId};
use playsheet_sim::BotKind;
use playsheet_source::Refusal;

use super::Simulate;
use super::record::Rules;
use crate::commands::member_names;
use crate::console::Console;
use crate::options;

pub(super) struct Subject {
    pub(super) machine: Machine,
    pub(super) rules: Rules,
    /// Who plays each side.
    pub(super) bots: Vec<BotKind>,
    /// One for each combination of the values that vary.
    pub(super) settings: Vec<Setting>,
}

pub(super) struct Setting {
    values: Vec<String>,
    /// The options that are set or vary.
    pub(super) options: Vec<(VarId, Value)>,
    /// The shortest command that plays these games.
    pub(super) command: String,
}

impl Subject {
    /// Gives nothing if the rules have errors, which have then been reported.
    pub(super) fn load(
        path: &Path,
        flags: &Simulate,
        console: &mut Console,
    ) -> Result<Option<Self>, Refusal> {
        let question = Question { text: None, varied: flags.vary.clone() };
        let ruleset = console.load_with(path, Purpose::Simulate(&question));
        let fingerprint = ruleset.program.as_ref().map(|_| ruleset.fingerprint());
        let Some((program, fingerprint)) = ruleset.program.zip(fingerprint) else {
            return Ok(None);
        };
        let (file, set) = (path.display().to_string(), flags.options.resolve(&program)?);
        let sides = member_names(&program, &DomainRole::Sides);
        let bots: Vec<_> =
            flags.bots.of_each(&sides)?.into_iter().map(Option::unwrap_or_default).collect();

        let mut command = format!("playsheet simulate {}", quoted(&file));
        if flags.seed != 0 {
            command += &format!(" --seed {}", flags.seed);
        }
        for (side, kind) in sides.iter().zip(&bots).filter(|it| *it.1 != BotKind::Random) {
            command += &format!(" --bot {side}={kind}");
        }
        let mut settings = Vec::new();
        for case in ruleset.cases {
            let options = options::with_varied(&program, &set, &case)?;
            let mut flags: Vec<_> = options
                .iter()
                .map(|(var, value)| {
                    let var = &program.vars[*var];
                    let setting = format!("{}={}", var.about.name, show(&program, &var.ty, value));
                    format!(" --set {}", quoted(&setting))
                })
                .collect();
            flags.sort();
            let command = format!("{command}{}", flags.concat());
            settings.push(Setting { values: case.values, options, command });
        }

        let rules = Rules {
            fingerprint,
            options: options::fixed(&program, &set, &flags.vary),
            title: program.about.name.clone(),
            has_sequence: program.sequence.is_some(),
            file,
        };
        Ok(Some(Self {
            machine: Machine::new(playsheet_optimise::optimise(program.watching_for_waste())),
            rules,
            bots,
            settings,
        }))
    }

    pub(super) fn sides(&self) -> Vec<&str> {
        member_names(self.machine.program(), &DomainRole::Sides)
    }

    /// The values that vary, for each setting.
    pub(super) fn values(&self) -> Vec<Vec<String>> {
        self.settings.iter().map(|setting| setting.values.clone()).collect()
    }
}

/// A word as it must be typed into a shell.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| {
        it.is_alphanumeric() || "_-+=.,:/".contains(it) || it == std::path::MAIN_SEPARATOR
    };
    if word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
