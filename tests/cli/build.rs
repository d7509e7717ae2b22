//! What `playsheet build` promises about the folder that it writes to.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use crate::{CHASE, Desk};

const BUILD: &str = "build chase.rules --out out";

/// Everything in a folder, with each file's contents and the time when it was written.
type Listing = BTreeMap<PathBuf, Option<(Vec<u8>, SystemTime)>>;

fn listing(desk: &Desk, folder: &str) -> Listing {
    fn add(top: &Path, folder: &Path, listing: &mut Listing) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let (path, metadata) = (entry.path(), entry.metadata().unwrap());
            let file = || (fs::read(&path).unwrap(), metadata.modified().unwrap());
            listing.insert(path.strip_prefix(top).unwrap().into(), metadata.is_file().then(file));
            if metadata.is_dir() {
                add(top, &path, listing);
            }
        }
    }
    let mut listing = Listing::new();
    add(&desk.path(folder), &desk.path(folder), &mut listing);
    listing
}

/// Runs a command that should exit with `code` and change nothing at all, and gives its stderr.
#[track_caller]
fn changes_nothing(desk: &Desk, arguments: &str, code: i32) -> String {
    let before = listing(desk, ".");
    let run = desk.run(arguments, code);
    assert!(listing(desk, ".") == before, "`{arguments}` changed a file");
    run.stderr
}

#[test]
fn the_crate_is_the_same_wherever_it_is_built_from() {
    let desk = Desk::new();
    desk.write("far/away/chase.rules", CHASE);
    desk.run(BUILD, 0);
    desk.run("build far/away/chase.rules --out other/place", 0);
    let contents = |folder| {
        let files = listing(&desk, folder).into_iter();
        files.map(|(path, file)| (path, file.map(|(bytes, _)| bytes))).collect::<Vec<_>>()
    };
    assert!(contents("out") == contents("other/place"));
}

#[test]
fn only_what_changed_is_written() {
    let desk = Desk::new();
    desk.run(BUILD, 0);
    changes_nothing(&desk, BUILD, 0);
    assert_eq!(desk.json(BUILD, 0)["written"], json!([]));

    let before = listing(&desk, "out");
    desk.write("chase.rules", CHASE.replace("d6", "d8"));
    desk.run(BUILD, 0);
    let after = listing(&desk, "out");
    assert!(before != after && before.keys().eq(after.keys()));
    for (old, new) in before.values().flatten().zip(after.values().flatten()) {
        assert!(old.0 != new.0 || old.1 == new.1, "a file was written again unchanged");
    }
}

#[test]
fn a_bad_ruleset_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    changes_nothing(&desk, "build broken.rules --out out", 1);
    desk.run(BUILD, 0);
    changes_nothing(&desk, "build broken.rules --out out", 1);
    changes_nothing(&desk, "build absent.rules --out out", 2);
}

#[test]
fn nothing_is_written_if_any_file_is_someone_elses() {
    for name in ["out/Cargo.toml", "out/README.md", "out/src/lib.rs", "out/src", "out"] {
        let desk = Desk::new();
        desk.write(name, "mine");
        assert!(changes_nothing(&desk, BUILD, 2).contains("is in the way"), "{name}");
    }
}

#[test]
fn a_file_whose_mark_was_removed_is_the_owners() {
    let desk = Desk::new();
    desk.run(BUILD, 0);
    desk.write("out/Cargo.toml", desk.read("out/Cargo.toml").split_once('\n').unwrap().1);
    desk.write("chase.rules", CHASE.replace("d6", "d8"));
    assert!(changes_nothing(&desk, BUILD, 2).contains("Cargo.toml is in the way"));
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_or_replaced() {
    let links =
        [("Cargo.toml", "other/Cargo.toml"), ("src", "other/src"), ("README.md", "nowhere")];
    for (link, target) in links {
        let desk = Desk::new();
        desk.run("build chase.rules --out other --name other", 0);
        fs::create_dir(desk.path("out")).unwrap();
        std::os::unix::fs::symlink(desk.path(target), desk.path("out").join(link)).unwrap();
        assert!(changes_nothing(&desk, BUILD, 2).contains("is in the way"), "{link}");
    }
}

#[test]
fn stale_files_go_and_the_owners_stay() {
    let desk = Desk::new();
    desk.run("build chase.rules --out first", 0);
    desk.run(BUILD, 0);
    desk.write("out/notes.txt", "mine");
    desk.write("out/examples/mine.rs", desk.read("out/examples/play.rs"));

    let document = desk.json(&format!("{BUILD} --runtime first/runtime"), 0);
    assert!(document["removed"].as_array().unwrap().contains(&json!("runtime/Cargo.toml")));
    assert!(!desk.path("out/runtime").exists());
    assert!(desk.path("out/notes.txt").exists() && desk.path("out/examples/mine.rs").exists());
    assert!(desk.read("out/Cargo.toml").contains("\"../first/runtime\""));
}

#[test]
fn a_name_or_runtime_that_cannot_work_is_refused() {
    let desk = Desk::new();
    assert_eq!(desk.json(&format!("{BUILD} --name fox-hunt"), 0)["name"], "fox-hunt");
    assert!(desk.read("out/Cargo.toml").contains("name = \"fox-hunt\""));
    for flags in
        ["--name 1st", "--name self", "--name a\"b", "--runtime out", "--runtime out/runtime"]
    {
        changes_nothing(&desk, &format!("{BUILD} {flags}"), 2);
    }
}
