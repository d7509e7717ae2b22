//! `cargo xtask fuzz`: a search for input that breaks one of the readers in `tests/fuzz`.
//!
//! It needs `cargo install cargo-fuzz`. The readers have no `unsafe`, so there is no sanitiser, and
//! stable Rust will do. Tracing comparisons makes the parser several times slower, so the words of the
//! grammar are given as a dictionary instead. What each search has learnt is kept in `target/fuzz` for the next.

use std::collections::BTreeSet;

use xshell::cmd;

use crate::Result;
use crate::project::Project;

pub(crate) const READERS: [&str; 4] = ["check", "fmt", "import", "saves"];

/// Longer rulesets slow the search, and reach little that shorter ones do not.
const LONGEST: usize = 2048;

pub(crate) fn run(project: &Project, readers: &[&str], seconds: &str) -> Result {
    let (shell, folder) = (&project.shell, project.target().join("fuzz"));
    for reader in readers {
        let corpus = shell.create_dir(folder.join("corpus").join(reader))?;
        let mut dictionary = None;
        if ["check", "fmt"].contains(reader) {
            shell.write_file(folder.join("words"), words(project)?)?;
            dictionary = Some(format!("-dict={}", folder.join("words").display()));
            for (number, text) in rulesets(project)?.iter().enumerate() {
                shell.write_file(corpus.join(format!("start-{number}")), text)?;
            }
        }
        let found = format!("-artifact_prefix=tests/fuzz/inputs/{reader}/");
        cmd!(shell, "cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --codegen-units 16")
            .args(["--no-trace-compares".as_ref(), "--target-dir".as_ref(), folder.as_os_str()])
            .args([
                reader.as_ref(),
                corpus.as_os_str(),
                format!("tests/fuzz/inputs/{reader}").as_ref(),
            ])
            .args(["--", "-timeout=10", "-rss_limit_mb=1024", "-print_final_stats=1", &found])
            .args([format!("-max_len={LONGEST}"), format!("-max_total_time={seconds}")])
            .args(dictionary)
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .run()?;
    }
    Ok(())
}

/// Each word that the grammar quotes, as a line of libFuzzer's dictionary.
fn words(project: &Project) -> Result<String> {
    let mut words = BTreeSet::new();
    for path in glob::glob("grammar/src/*.pest")? {
        let grammar = project.shell.read_file(path?)?;
        let is_word = |it: &&str| it.len() > 1 && it.bytes().all(|byte| byte.is_ascii_lowercase());
        words.extend(grammar.split('"').filter(is_word).map(|word| format!("\" {word} \"\n")));
    }
    Ok(words.into_iter().collect())
}

/// The short rulesets of the tests, and those in the manual.
fn rulesets(project: &Project) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for path in glob::glob("tests/**/*.rules")?.chain(glob::glob("rules/**/*.rules")?) {
        texts.extend(project.shell.read_file(path?).ok());
    }
    for path in glob::glob("docs/**/*.md")? {
        let page = project.shell.read_file(path?)?;
        let blocks = page.split("```").filter(|block| block.starts_with("rules"));
        texts.extend(blocks.filter_map(|block| Some(block.split_once('\n')?.1.to_owned())));
    }
    texts.retain(|text| text.len() <= LONGEST);
    Ok(texts)
}
