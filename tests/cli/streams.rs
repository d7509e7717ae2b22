//! What every command does with its arguments, its output and its exit code.

use std::io;
#[cfg(unix)]
use std::{collections::BTreeMap, fs, path::Path, path::PathBuf, process::Command};

use crate::{CHASE, Desk, Run};

#[test]
fn wrong_usage_exits_with_2_and_prints_no_result() {
    let desk = Desk::new();
    for arguments in ["", "chek a", "check", "build chase.rules", "check a --format xml"] {
        let run = desk.run(arguments, 2);
        assert!(run.stdout.is_empty() && !run.stderr.is_empty(), "{run:?}");
    }
    assert!(desk.run("--help", 0).stdout.contains("simulate"));
}

/// Commands that print a result, to be run in this order, and how each ends.
const PRINTING: [(&str, i32); 19] = [
    ("check chase.rules", 0),
    ("check broken.rules --format json", 1),
    ("test chase.rules", 0),
    ("lint chase.rules", 0),
    ("odds chase.rules d6", 0),
    ("odds chase.rules --format csv", 0),
    ("simulate chase.rules --games 9 --format json", 0),
    ("simulate chase.rules --games 9 --shard 1/1", 0),
    ("merge shard.json", 0),
    ("play chase.rules --bot Fox=random --save game.json", 0),
    ("replay chase.rules game.json", 0),
    ("fmt --check chase.rules", 0),
    ("new fresh.rules", 0),
    ("import table.csv", 0),
    ("build chase.rules --out engine", 0),
    ("print chase.rules --out sheet.html", 0),
    ("explain limit", 0),
    ("completions bash", 0),
    ("--help", 0),
];

/// Commands that write a file, in a folder that holds only what [`stocked`] put there.
#[cfg(unix)]
const WRITING: [&str; 10] = [
    "new fresh.rules",
    "import table.csv --out table.rules",
    "fmt untidy.rules",
    "build chase.rules --out engine",
    "print chase.rules --out sheet.html",
    "simulate chase.rules --games 9 --report report.html",
    "merge shard.json --report report.html",
    "simulate chase.rules --game 1 --save game.json",
    "lint chase.rules --why Left --save game.json",
    "play chase.rules --bot Fox=random --save game.json",
];

fn stocked() -> Desk {
    let desk = Desk::new();
    desk.write("table.csv", "Die,Hits\n1-3,0\n4-6,1\n");
    desk.write("untidy.rules", "rule   pace=1");
    desk.write("shard.json", desk.run("simulate chase.rules --games 9 --shard 1/1", 0).stdout);
    desk
}

/// Every file and folder on a desk, with what each file holds.
#[cfg(unix)]
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

/// Runs a command that cannot write its file. It must say why, and leave all as it was.
#[cfg(unix)]
#[track_caller]
fn fails_cleanly(desk: &Desk, command: &mut Command, why: &str) {
    let before = contents(&desk.path(""));
    Run::of(command.current_dir(desk.path("")), 2).complains(why);
    assert!(contents(&desk.path("")) == before, "{command:?} left something behind");
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let desk = stocked();
    for (arguments, code) in PRINTING.into_iter().chain([("check broken.rules", 1)]) {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        Run::of(desk.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer), code);
    }
    assert!(desk.read("sheet.html").contains("</html>"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    let (desk, full) = (stocked(), || fs::File::options().write(true).open("/dev/full").unwrap());
    for (arguments, _) in PRINTING {
        let run = Run::of(desk.command(arguments).stdout(full()), 2);
        assert_eq!(run.stderr.matches("cannot write the result").count(), 1, "{run:?}");
    }
    Run::of(desk.command("check broken.rules").stderr(full()), 1);
}

/// A limit on the size of files makes a write fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_nothing_half_written() {
    let desk = stocked();
    let within = |blocks: u32, arguments: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -f {blocks}; exec \"$0\" {arguments}")]);
        command.arg(env!("CARGO_BIN_EXE_playsheet"));
        command
    };
    for arguments in WRITING {
        fails_cleanly(&desk, &mut within(0, arguments), "too large");
    }
    // With room for the start of a file, and an earlier one that must be kept.
    for arguments in ["build chase.rules --out engine", "print chase.rules --out sheet.html"] {
        desk.write("chase.rules", CHASE);
        desk.run(arguments, 0);
        desk.write("chase.rules", CHASE.replace("Fox", "Hare"));
        fails_cleanly(&desk, &mut within(2, arguments), "too large");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_left_as_it_was() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let (desk, tools) = (stocked(), Desk::new());
    let permit = |desk: &Desk, mode| {
        fs::set_permissions(desk.path(""), fs::Permissions::from_mode(mode)).unwrap();
    };
    // Permissions do not bind root, so it runs a copy that anyone can reach, as somebody else.
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    let binary = env!("CARGO_BIN_EXE_playsheet");
    Run::of(Command::new("cp").arg(binary).arg(tools.path("playsheet")), 0);
    permit(&tools, 0o755);
    permit(&desk, 0o555);
    for arguments in WRITING {
        let mut command = Command::new(tools.path("playsheet"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        fails_cleanly(&desk, command.args(arguments.split(' ')), "Permission denied");
    }
    permit(&desk, 0o755);
}

#[test]
fn a_page_is_not_written_under_the_name_of_another_kind_of_file() {
    let desk = Desk::new();
    desk.run("print chase.rules --out sheet.PDF", 2).complains("ends in `.html`");
    desk.run("simulate chase.rules --report report.xlsx", 2).complains("`--report`");
    assert!(!desk.path("sheet.PDF").exists() && !desk.path("report.xlsx").exists());
}

#[test]
fn a_warning_fails_only_when_it_is_denied() {
    let desk = Desk::new();
    desk.write("a.rules", format!("{CHASE}phase Dawn {{ begins when burrow is 1 }}\n"));
    assert_eq!(desk.json("check a.rules", 0)["diagnostics"][0]["severity"], "warning");
    for command in ["check", "test", "simulate", "build --out out"] {
        desk.run(&format!("{command} a.rules --deny-warnings"), 1).complains("warning[");
        assert!(!desk.path("out").exists());
        desk.run(&format!("{command} a.rules"), 0).complains("warning[");
    }
}
