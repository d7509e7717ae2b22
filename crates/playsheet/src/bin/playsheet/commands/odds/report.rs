//! Everything that was found, and what a reader must know before trusting it.

use playsheet_source::counted;

use super::answer::{Answer, Sampling};
use super::words::Kind;
use super::{chart, grid};

/// The answers under one ruleset.
pub(super) struct Findings {
    pub(super) file: String,
    /// Every option that does not vary, with its value.
    pub(super) options: Vec<(String, String)>,
    /// The names of those that were set.
    pub(super) set: Vec<String>,
    /// The values of the names that vary, and the answer for them.
    pub(super) cases: Vec<(Vec<String>, Answer)>,
}

pub(super) struct Report {
    /// There is none for the whole game.
    pub(super) question: Option<String>,
    /// The names that vary.
    pub(super) names: Vec<String>,
    pub(super) sampling: Option<Sampling>,
    pub(super) findings: Findings,
    pub(super) against: Option<Findings>,
}

impl Findings {
    pub(super) fn answer(&self, values: &[String]) -> Option<&Answer> {
        self.cases.iter().find(|(case, _)| case == values).map(|(_, answer)| answer)
    }
}

impl Report {
    pub(super) fn answers(&self) -> impl Iterator<Item = &Answer> + Clone {
        let findings = std::iter::once(&self.findings).chain(&self.against);
        findings.flat_map(|findings| &findings.cases).map(|(_, answer)| answer)
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let Findings { options, set, cases, .. } = &self.findings;
        let estimate = if self.sampling.is_some() { "Estimated odds" } else { "Odds" };
        let subject = self.question.as_deref().unwrap_or("the whole game, with random choices");
        let mut lines = vec![format!("{estimate} of {subject}")];
        let set = options.iter().filter(|(name, _)| set.contains(name));
        lines.extend(set.map(|(name, value)| format!("  with {name} = {value}")));
        lines.push(String::new());
        lines.extend(match cases.as_slice() {
            [(_, answer)] if self.names.is_empty() && self.against.is_none() => chart::bars(answer),
            _ => grid::table(self),
        });
        let notes = self.notes();
        lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
        lines
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(Sampling { samples, seed }) = self.sampling {
            let fewest = self.answers().filter_map(|it| it.samples).min().unwrap_or(samples);
            let tries = counted(fewest as usize, "sample");
            notes.push(format!(
                "This is an estimate from {tries}, seed {seed}; ± is one standard error."
            ));
        }
        if let Some(against) = &self.against {
            notes.push(format!("A change is from {} to {}.", against.file, self.findings.file));
        }
        let endless = match self.sampling {
            Some(_) => "It may never end: a sample that runs very long is counted so.",
            None => "It may never end.",
        };
        let partial = match self.question {
            Some(_) => "The mean leaves out the outcomes that are not amounts.",
            None => "The mean scores leave out the games that fault or never end.",
        };
        let mut note = |applies: fn(&Answer) -> bool, words: &str| {
            notes.extend(self.answers().any(applies).then(|| words.to_owned()));
        };
        note(
            |it| it.has(Kind::Fault),
            "The rules can fault: something happens that they do not allow for.",
        );
        note(|it| it.has(Kind::Endless), endless);
        note(|it| it.means.iter().any(|mean| mean.partial), partial);
        if self.question.is_some() {
            note(
                |it| it.crossed.decision,
                "A side had to decide, and each legal choice counts as equally likely.",
            );
        }
        note(|it| it.crossed.prose, "It came to prose, which changes nothing here.");
        note(|it| it.crossed.umpire, "The umpire was asked, and the default answer was taken.");
        note(|it| it.crossed.open_ended, &playsheet_odds::explosions_note());
        notes
    }
}
