//! `docs/tutorial.md`, followed to the letter.
//!
//! | A fenced block tagged | Is |
//! |---|---|
//! | `csv file=NAME` | Saved |
//! | `text append=NAME` | Added to the end of the file |
//! | `diff file=NAME` | An edit, which must fit in just one place |
//! | `console` | Run, a `$` line at a time. Each other line must begin a line of the output |

use std::fs::File;

use crate::{Desk, Run};

#[test]
fn the_tutorial_does_what_it_says() {
    let (desk, mut commands) = (Desk::new(), 0);
    let page = include_str!("../../docs/tutorial.md").replace('\r', "");
    for block in page.split("```").skip(1).step_by(2) {
        let (tag, text) = block.split_once('\n').unwrap();
        match tag.split_once('=') {
            Some(("csv file", name)) => desk.write(name, text),
            Some(("text append", name)) => desk.write(name, desk.read(name) + "\n" + text),
            Some(("diff file", name)) => desk.write(name, edited(&desk.read(name), text)),
            None if tag == "console" => {
                for exchange in format!("\n{text}").split("\n$ playsheet ").skip(1) {
                    follow(&desk, exchange);
                    commands += 1;
                }
            }
            _ => panic!("a block is tagged `{tag}`"),
        }
    }
    assert!(commands > 10 && desk.read("sheet.html").contains("Fog: the convoy lies to."));
    assert!(desk.path("convoy/Cargo.toml").exists());
}

fn edited(text: &str, diff: &str) -> String {
    let without = |mark| {
        let kept = diff.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("{}\n", &line[1..])).collect::<String>()
    };
    assert_eq!(text.matches(&without('+')).count(), 1, "{diff}\ndoes not fit\n{text}");
    text.replace(&without('+'), &without('-'))
}

fn follow(desk: &Desk, exchange: &str) {
    let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
    let (line, appended) = line.split_once(" >> ").map_or((line, None), |it| (it.0, Some(it.1)));
    let mut command = desk.command("");
    for (part, is_quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
        command.args(if is_quoted { vec![part] } else { part.split_whitespace().collect() });
    }
    if let Some(name) = appended {
        command.stdout(File::options().append(true).open(desk.path(name)).unwrap());
    }
    let run = Run::of(&mut command, expected.starts_with("error").into());
    let output = run.stderr + &run.stdout;
    for wanted in expected.lines() {
        let is_there = output.lines().any(|line| line.starts_with(wanted));
        assert!(is_there, "`{line}` does not print {wanted:?}:\n{output}");
    }
}
