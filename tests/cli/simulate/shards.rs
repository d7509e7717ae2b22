//! `playsheet simulate --shard` and `playsheet merge`.

use crate::simulate::SIEGE;
use crate::{CHASE, Desk};

/// Plays a shard into a file.
fn shard(desk: &Desk, file: &str, arguments: &str) {
    desk.write(file, desk.run(&format!("simulate {arguments}"), 0).stdout);
}

#[test]
fn merged_shards_are_the_single_run_in_every_format() {
    let desk = Desk::new();
    desk.write("siege.rules", SIEGE);
    desk.write("other.rules", SIEGE.replace("Fox.score = die", "Fox.score = 6 - die"));
    for run in [
        "siege.rules --games 101 --seed 18446744073709551615",
        "siege.rules --games 50 --vary guard=2..4 --against other.rules",
        "siege.rules --games 2 --against other.rules",
    ] {
        for part in 1..=3 {
            shard(
                &desk,
                &format!("{part}.json"),
                &format!("{run} --shard {part}/3 --threads {part}"),
            );
        }
        let commands = [format!("simulate {run}"), "merge 3.json 1.json 2.json".into()];
        for flags in ["--report a.html", "--format csv", "--format json", "--format json --details"]
        {
            let [single, merged] = commands.each_ref().map(|command| {
                let stdout = desk.run(&format!("{command} {flags}"), 0).stdout;
                let lines = stdout.lines().filter(|line| !line.contains("\"seconds\""));
                (lines.collect::<Vec<_>>().join("\n"), desk.read("a.html"))
            });
            assert_eq!(single, merged, "{run} {flags}");
        }
    }
}

#[test]
fn comments_layout_and_the_name_of_the_file_do_not_matter() {
    let desk = Desk::new();
    desk.write(
        "copy/c.rules",
        format!("# A copy.\r\n{}", CHASE.replace("  ", "\t").replace('\n', "\r\n")),
    );
    shard(&desk, "1.json", "chase.rules --shard 1/2");
    shard(&desk, "2.json", "copy/c.rules --shard 2/2 --set need=5 --bot Fox=random --format json");
    assert_eq!(desk.json("merge 1.json 2.json", 0)["games"], 1000);
}

#[test]
fn a_foreign_shard_is_named_with_what_differs() {
    let desk = Desk::new();
    desk.write("a.rules", "format 1\nuse \"chase.rules\"\n");
    shard(&desk, "1.json", "a.rules --shard 1/2");
    let refuses = |flags: &str, words: &str| {
        shard(&desk, "odd.json", &format!("a.rules {flags}"));
        let run = desk.run("merge 1.json odd.json", 2);
        run.complains("odd.json: it is not from the same run as 1.json");
        run.complains(words);
    };
    refuses("--shard 2/3", "number of shards is 3, not 2");
    refuses("--shard 2/2 --seed 1", "`--seed` is 1, not 0");
    refuses("--shard 2/2 --games 10", "`--games` is 10, not 1000");
    refuses("--shard 2/2 --set need=2", "option `need` is 2, not 5");
    refuses("--shard 2/2 --bot Fox=mcts:2", "`--bot` is Fox=mcts:2, not none");
    refuses("--shard 2/2 --no-details", "`--no-details` is given");
    refuses("--shard 2/2 --against a.rules", "`--against` is given");
    refuses("--shard 2/2 --vary need=5", "varies is need, not none");
    desk.write("chase.rules", CHASE.replace("d6", "d8"));
    refuses("--shard 2/2", "fingerprint of its rules");
}

#[test]
fn a_missing_doubled_or_damaged_shard_is_an_error() {
    let desk = Desk::new();
    shard(&desk, "1.json", "chase.rules --shard 1/3");
    shard(&desk, "2.json", "chase.rules --shard 2/3");
    shard(&desk, "whole.json", "chase.rules --format json");
    let text = desk.read("2.json");
    desk.write("copy.json", &text);
    desk.write("cut.json", &text[..text.len() / 2]);
    desk.write("edited.json", text.replace("\"draws\":0", "\"draws\":1"));
    desk.write("empty.json", "");
    for (files, words) in [
        ("", "shards 2 and 3 of 3 are missing"),
        ("2.json", "shard 3 of 3 is missing"),
        ("2.json copy.json", "copy.json: it is shard 2/3, and so is 2.json"),
        ("cut.json", "cut.json: it is cut off"),
        ("edited.json", "edited.json: it was changed"),
        ("empty.json", "empty.json: it is empty"),
        ("chase.rules", "chase.rules: it is not one JSON document"),
        ("whole.json", "whole.json: it is not a shard"),
        ("absent.json", "absent.json: it cannot be read"),
    ] {
        let run = desk.run(&format!("merge 1.json {files}"), 2);
        run.complains(words);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn shards_count_from_one() {
    let desk = Desk::new();
    for (part, words) in [("0/4", "add one"), ("5/4", "4/4"), ("1/0", "`2/8`"), ("3", "`2/8`")] {
        desk.run(&format!("simulate chase.rules --shard {part}"), 2).complains(words);
    }
}
