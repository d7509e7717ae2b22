//! Every ruleset in the manual and the README is compiled, and its examples are run.
//!
//! | A fenced block tagged | Must |
//! |---|---|
//! | `rules` | give no message, and pass its examples |
//! | `rules error` | give just the messages that its `# error: code` comments state |
//! | `rules file=NAME` | do the same as `rules`; later blocks on its page can `use "NAME"` |

use std::fs;
use std::path::Path;

use playsheet_source::{Colour, render};
use playsheet_tests::{below, files_in, root};

use crate::diagnostics::compare_with_stated;
use crate::{assert_none, check_and_test};

/// A fenced block of rules.
struct Block<'a> {
    /// The line of its opening fence, from 1.
    line: usize,
    /// The words after `rules`.
    tags: Vec<&'a str>,
    text: String,
}

#[test]
fn every_ruleset_in_the_manual_does_what_its_tag_says() {
    let mut pages = files_in(&root().join("docs"), "md");
    pages.push(root().join("README.md"));
    let (mut problems, mut count) = (Vec::new(), 0);
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        count += blocks(&text).len();
        let name = below(root(), &page);
        problems.extend(run_page(&text).iter().map(|problem| format!("---- {name}:{problem}")));
    }
    assert_none(&problems);
    assert!(count > 0, "no block is tagged `rules`");
}

#[test]
fn a_block_that_belies_its_tag_is_found() {
    let (good, bad) = ("state a: 1..3 = 1", "state a: 1..3 = b");
    let stated = format!("{bad}  # error: unknown-name");
    let block = |tag: &str, body: &str| format!("```{tag}\nformat 1\ngame \"G\"\n{body}\n```\n");
    let problems = |tag, body: &str| run_page(&block(tag, body)).len();

    assert_eq!([good, bad, &stated].map(|body| problems("rules", body)), [0, 1, 1]);
    assert_eq!([good, bad, &stated].map(|body| problems("rules error", body)), [1, 1, 0]);
    assert_eq!(problems("rules", &format!("{good}\nexample \"E\" {{ expect a is 2 }}")), 1);
    assert_eq!([problems("rules eror", good), problems("text", bad)], [1, 0]);

    let (core, user) =
        (block("rules file=core.rules", good), "```rules\nuse \"core.rules\"\n```\n");
    assert_eq!(
        [core.clone() + user, user.to_owned() + &core].map(|it| run_page(&it).len()),
        [0, 1]
    );
}

/// What is wrong with each block of a page, after its line number.
fn run_page(page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let problem = |block: &Block| Some(format!("{}\n{}", block.line, run(block, folder.path())?));
    blocks(page).iter().filter_map(problem).collect()
}

fn run(block: &Block, folder: &Path) -> Option<String> {
    let (mut name, mut fails) = (format!("line-{}.rules", block.line), false);
    for &tag in &block.tags {
        match tag.strip_prefix("file=") {
            Some(file) => name = format!("{}.rules", file.trim_end_matches(".rules")),
            None if tag == "error" => fails = true,
            None => return Some(format!("`{tag}` is neither `error` nor `file=NAME`")),
        }
    }
    let path = folder.join(name);
    fs::write(&path, &block.text).unwrap();
    let ruleset = check_and_test(&path);
    let mut problems = compare_with_stated(&path, &ruleset);
    if fails == ruleset.diagnostics.is_empty() {
        problems.push("a block is tagged `error` if, and only if, it gives a message".into());
    }
    let messages = render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);
    (!problems.is_empty()).then(|| format!("{}\n\n{messages}", problems.join("\n")))
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut blocks) = (page.lines().zip(1..), Vec::new());
    while let Some((opening, line)) = lines.next() {
        let opening = opening.trim_start();
        let (fence, info) = opening.split_at(opening.len() - opening.trim_start_matches('`').len());
        if fence.len() >= 3 {
            let inside = lines.by_ref().take_while(|(text, _)| text.trim() != fence);
            let text = inside.flat_map(|(text, _)| [text, "\n"]).collect();
            if let ["rules", tags @ ..] = &info.split_whitespace().collect::<Vec<_>>()[..] {
                blocks.push(Block { line, tags: tags.to_vec(), text });
            }
        }
    }
    blocks
}
