//! `cargo xtask fuzz`: a search for input that breaks one of the readers in `tests/fuzz`.
//!
//! It needs `cargo install cargo-fuzz`. The readers have no `unsafe`, so there is no sanitiser, and
//! stable Rust will do. What each search has learnt is kept in `target/fuzz` for the next.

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
        if ["check", "fmt"].contains(reader) {
            for (number, text) in rulesets(project)?.iter().enumerate() {
                shell.write_file(corpus.join(format!("start-{number}")), text)?;
            }
        }
        let found = format!("-artifact_prefix=tests/fuzz/inputs/{reader}/");
        cmd!(shell, "cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --codegen-units 16")
            .args(["--target-dir".as_ref(), folder.as_os_str()])
            .args([
                reader.as_ref(),
                corpus.as_os_str(),
                format!("tests/fuzz/inputs/{reader}").as_ref(),
            ])
            .args(["--", "-timeout=10", "-rss_limit_mb=1024", "-print_final_stats=1", &found])
            .args([format!("-max_len={LONGEST}"), format!("-max_total_time={seconds}")])
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .run()?;
    }
    Ok(())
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
