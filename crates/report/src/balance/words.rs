//! The sentences and labels of a study.

use playsheet_source::list;

use super::{Case, Ending, Run, Study};
use crate::numbers::{games, grouped, percent, range};

impl Study {
    /// What was played: `1,000 games of random choices, seed 0`.
    pub fn summary(&self) -> String {
        let played = games(self.cases[0].run.games());
        let each = match &self.varied[..] {
            [] => String::new(),
            [name] => format!(" for each value of {name}"),
            names => format!(" for each combination of {}", list(names, "and")),
        };
        let both = if self.against.is_some() { " under each ruleset" } else { "" };
        let how = if self.bots.is_empty() { " of random choices" } else { "" };
        format!("{played}{how}{both}{each}, seed {}", self.seed)
    }

    /// How each side chose, unless all did so at random.
    pub fn players(&self) -> Option<String> {
        let sides = self.cases[0].run.wins().map(|(side, _)| {
            let bot = self.bots.iter().find(|it| it.0 == side).map_or("random", |it| &it.1);
            format!("{side} plays {bot}")
        });
        (!self.bots.is_empty()).then(|| sides.collect::<Vec<_>>().join(", "))
    }

    /// That the run was interrupted, if it was.
    pub fn caveat(&self) -> Option<String> {
        let played = self.cases.iter().map(|case| case.run.games()).sum();
        let (each, asked) =
            (if self.varied.is_empty() { "" } else { " a case" }, grouped(self.games));
        let caveat = format!("Partial results: stopped after {}, of {asked}{each}.", games(played));
        self.partial.then_some(caveat)
    }

    /// Each option that does not vary, with what it was in the other rules if that differs.
    pub fn settings(&self) -> Vec<String> {
        let settings = self.options.iter().map(|(name, value)| {
            let before = self.options_before.iter().find(|it| it.0 == *name && it.1 != *value);
            let before = before.map(|(_, value)| format!(" (was {value})")).unwrap_or_default();
            format!("{name} = {value}{before}")
        });
        settings.collect()
    }

    /// The values of a case: `goal = 20`.
    pub fn setting(&self, case: &Case) -> String {
        let values = self.varied.iter().zip(&case.values);
        values.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    /// An ending, to head a row.
    pub fn label(&self, ending: &Ending) -> String {
        match ending {
            Ending::Won(side) => format!("Won by {side}"),
            Ending::Shared => "Shared wins".into(),
            Ending::Drawn => "Drawn".into(),
            Ending::Unfinished => "Unfinished".into(),
            Ending::Fault => "Ended by a fault".into(),
        }
    }

    /// An ending, to head a column.
    pub(super) fn short_label(&self, ending: &Ending) -> String {
        match ending {
            Ending::Won(side) => side.clone(),
            Ending::Fault => "Faults".into(),
            Ending::Shared | Ending::Drawn | Ending::Unfinished => self.label(ending),
        }
    }

    /// The answer to the question that was asked, with the heart of it in the first sentence.
    pub fn findings(&self) -> Vec<String> {
        let play = match self.players() {
            Some(players) => format!("this play ({players})"),
            None => "random play".into(),
        };
        let mut sentences = if self.against.is_some() {
            self.comparison()
        } else if self.varied.is_empty() {
            self.shares().into_iter().collect()
        } else {
            self.most_even().into_iter().collect()
        };
        // Where nobody ever chooses, there is no other way to play.
        if self.runs().any(|(.., run)| run.tally.decisions > 0) {
            sentences.push(format!("These figures hold for {play} only: players who choose otherwise may get very different ones."));
        }
        sentences
    }

    /// What each side won. Whether that is as it should be depends on how people play.
    fn shares(&self) -> Option<String> {
        let run = &self.cases[0].run;
        let shares =
            run.wins().enumerate().map(|(at, (side, wins))| match percent(run.per_game(wins)) {
                share if at == 0 => format!("{side} won {share} of the games"),
                share => format!("{side} {share}"),
            });
        let how = if self.bots.is_empty() { "Under random play" } else { "With these bots" };
        run.wins().any(|(_, wins)| wins > 0).then(|| format!("{how}, {}.", list(shares, "and")))
    }

    fn most_even(&self) -> Option<String> {
        let gap = |case: &Case| {
            let wins = || case.run.wins().map(|(_, wins)| wins);
            let (most, least) = (wins().max()?, wins().min()?);
            (most > 0 && wins().count() > 1).then(|| case.run.per_game(most - least))
        };
        let gaps = self.cases.iter().filter_map(|case| Some((case, gap(case)?)));
        let (case, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (setting, gap) = (self.setting(case), gap * 100.0);
        let sentence =
            format!("The sides came closest with {setting}: {gap:.1} percentage points apart.");
        (self.cases.len() > 1).then_some(sentence)
    }

    /// What a reader must know before trusting the figures.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.has_sequence {
            notes.push("The rules have no `sequence`, so no game gets past its set-up.".into());
        }
        let with_prose = self.runs().map(|(.., run)| run.tally.with_prose).sum();
        if with_prose > 0 {
            let games = games(with_prose);
            notes.push(format!("{games} came to a prose row, which changes nothing here."));
        }
        notes
    }

    /// Each fault once, with the games that it ended in all, and the command that shows the first.
    pub fn faults(&self) -> Vec<(String, String)> {
        let mut found: Vec<(&str, &str, u64, String)> = Vec::new();
        for (_, file, run) in self.runs() {
            for fault in &run.tally.faults {
                match found.iter_mut().find(|it| it.0 == file && it.1 == fault.message) {
                    Some((_, _, games, _)) => *games += fault.games,
                    None => found.push((file, &fault.message, fault.games, run.replay(fault))),
                }
            }
        }
        let faults = found.into_iter().map(|(file, message, count, command)| {
            let of = if self.against.is_some() { format!(" of {file}") } else { String::new() };
            (format!("A fault ended {}{of}: {message}", games(count)), command)
        });
        faults.collect()
    }

    /// A row for each run, under a row of headings: the values that vary, the share of each ending
    /// with its interval, and the averages.
    pub fn grid(&self) -> Vec<Vec<String>> {
        let (endings, first) = (self.endings(), &self.cases[0].run);
        let mut headings = self.varied.clone();
        headings.extend(self.against.as_ref().map(|_| "Rules".into()));
        headings.extend(self.partial.then(|| "Games".into()));
        headings.extend(endings.iter().map(|ending| self.short_label(ending)));
        headings.push("Decisions".into());
        headings.extend(first.mean_scores().map(|(side, _)| format!("Score of {side}")));
        let rows = self.runs().map(|(case, file, run)| {
            let mut row = case.values.clone();
            row.extend(self.against.as_ref().map(|_| file.to_owned()));
            row.extend(self.partial.then(|| grouped(run.games())));
            let shares = endings.iter().map(|ending| run.share(ending));
            row.extend(shares.map(|share| {
                share.map_or("–".into(), |it| format!("{} ({})", percent(it.value), range(it)))
            }));
            row.push(format!("{:.1}", run.tally.mean_decisions()));
            row.extend(first.mean_scores().map(|(side, _)| run.score(side)));
            row
        });
        std::iter::once(headings).chain(rows).collect()
    }

    /// The averages of the first case under each ruleset, below a row of headings.
    pub fn averages(&self) -> Vec<Vec<String>> {
        let case = &self.cases[0];
        let runs: Vec<_> = case.against.iter().chain([&case.run]).collect();
        let row = |name: String, figure: &dyn Fn(&Run) -> String| {
            std::iter::once(name).chain(runs.iter().map(|run| figure(run))).collect()
        };
        let headings: &[&str] = if case.against.is_some() { &["Before", "After"] } else { &[""] };
        let mut rows = vec![
            ["An average game"].iter().chain(headings).map(|&it| it.to_owned()).collect(),
            row("Decisions".into(), &|run| format!("{:.1}", run.tally.mean_decisions())),
            row("Steps".into(), &|run| format!("{:.1}", run.tally.mean_steps())),
        ];
        let sides = case.run.mean_scores().map(|(side, _)| side);
        rows.extend(sides.map(|side| row(format!("Score of {side}"), &|run| run.score(side))));
        rows
    }
}

impl Run {
    fn score(&self, side: &str) -> String {
        let score = self.mean_scores().find(|it| it.0 == side);
        score.map_or("–".into(), |(_, mean)| format!("{mean:.2}"))
    }
}
