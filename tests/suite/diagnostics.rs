//! Each `diagnostics/**/NAME.rules` must give the messages in `NAME.stderr`.
//!
//! A snapshot is easy to accept unread, so a case also states what it expects where it expects it:
//!
//! ```text
//! state a: 1..3 = b  # error: unknown-name
//! state c: 3..1 = d  # error: backward-range, unknown-name
//! say "a line that a comment cannot follow
//! #^ error: syntax
//! ```
//!
//! `# warning:` works the same way. The examples of a case without errors are run. A case that
//! expects nothing is a near miss, and has no snapshot. `PLAYSHEET_BLESS=1` writes the snapshots.

use std::path::{Path, PathBuf};
use std::{env, fs};

use playsheet::internal::Ruleset;
use playsheet_source::{Code, Colour, render};
use playsheet_tests::{files_in, rulesets_in};

use crate::{assert_none, check_and_test};

/// Relative, so that the snapshots are the same in any checkout.
const FOLDER: &str = "diagnostics";
/// The cases that `lints.rs` runs.
pub(crate) const LINT_FOLDER: &str = "lints";
const BLESS: &str = "PLAYSHEET_BLESS";

#[derive(Debug, PartialEq, Eq)]
struct Message {
    file: PathBuf,
    line: usize,
    severity: String,
    code: String,
}

#[test]
fn cases_give_the_messages_that_they_state() {
    let cases = rulesets_in(Path::new(FOLDER));
    let problems = cases.iter().filter_map(|case| compare(case, &check_and_test(case)));
    assert_none(&problems.collect::<Vec<_>>());
}

#[test]
fn every_code_has_a_case() {
    let cases = in_both_folders("rules");
    let stated: Vec<Message> = cases.iter().flat_map(|case| stated_in(case)).collect();
    let names = Code::ALL.iter().map(|code| code.name());
    let missing: Vec<_> = names.filter(|name| stated.iter().all(|one| one.code != *name)).collect();
    assert!(
        missing.is_empty(),
        "no case in tests/{FOLDER} or tests/{LINT_FOLDER} states {missing:?}"
    );
}

#[test]
fn every_snapshot_has_a_case() {
    let mut orphans = in_both_folders("stderr");
    orphans.retain(|snapshot| !snapshot.with_extension("rules").exists());
    assert!(orphans.is_empty(), "delete {orphans:?}");
}

fn in_both_folders(extension: &str) -> Vec<PathBuf> {
    [FOLDER, LINT_FOLDER].iter().flat_map(|it| files_in(Path::new(it), extension)).collect()
}

/// What is wrong with the messages of a case, if anything.
pub(crate) fn compare(case: &Path, ruleset: &Ruleset) -> Option<String> {
    let rendered = render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);

    let mut problems = compare_with_stated(case, ruleset);
    problems.extend(compare_with_snapshot(&case.with_extension("stderr"), &rendered));
    let heading = format!("---- {}", case.display());
    (!problems.is_empty()).then(|| format!("{heading}\n{}\n\n{rendered}", problems.join("\n")))
}

/// Where the messages differ from those that the comments of a ruleset state.
pub(crate) fn compare_with_stated(case: &Path, ruleset: &Ruleset) -> Vec<String> {
    let used = ruleset.paths.iter().skip(1).flat_map(|path| stated_in(path));
    let mut stated: Vec<Message> = stated_in(case).into_iter().chain(used).collect();
    let mut problems = Vec::new();
    let mut note = |what: &str, Message { file, line, severity, code }: &Message| {
        problems.push(format!("{}:{line}: {what}: {severity}: {code}", file.display()));
    };
    for diagnostic in &ruleset.diagnostics {
        let given = Message {
            file: ruleset.sources.file(diagnostic.span().file).name.as_str().into(),
            line: ruleset.sources.line(diagnostic.span()) as usize,
            severity: diagnostic.severity.name().into(),
            code: diagnostic.code.name().into(),
        };
        match stated.iter().position(|message| *message == given) {
            Some(index) => drop(stated.remove(index)),
            None => note("given but not stated", &given),
        }
        if diagnostic.help.is_empty() {
            note("has no help", &given);
        }
    }
    stated.iter().for_each(|message| note("stated but not given", message));
    problems
}

fn stated_in(file: &Path) -> Vec<Message> {
    // Read leniently, since a case may be about a file that is not text.
    let bytes = fs::read(file).unwrap();
    let mut stated = Vec::new();
    let mut line = 0;
    for (index, text) in String::from_utf8_lossy(&bytes).lines().enumerate() {
        if !text.trim_start().starts_with("#^") {
            line = index + 1;
        }
        for comment in text.split('#').skip(1) {
            let comment = comment.trim_start_matches(['^', ' ']);
            if let Some((severity @ ("error" | "warning"), codes)) = comment.split_once(':') {
                stated.extend(codes.split(',').map(|code| Message {
                    file: file.to_owned(),
                    line,
                    severity: severity.into(),
                    code: code.trim().into(),
                }));
            }
        }
    }
    stated
}

fn compare_with_snapshot(path: &Path, rendered: &str) -> Option<String> {
    let snapshot = fs::read_to_string(path).unwrap_or_default();
    if snapshot.trim_end() == rendered.trim_end() {
        return None;
    }
    if env::var_os(BLESS).is_some() {
        match rendered.trim_end() {
            "" => fs::remove_file(path).unwrap(),
            text => fs::write(path, format!("{text}\n")).unwrap(),
        }
        return None;
    }
    let same = snapshot.lines().zip(rendered.lines()).take_while(|(old, new)| old == new).count();
    let place = format!("{}:{}", path.display(), same + 1);
    Some(format!("{place}: differs from the messages below; if they are right, set {BLESS}=1"))
}
