//! What every command does with its arguments, its output and its exit code.

use std::io;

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

#[test]
fn a_closed_pipe_changes_nothing() {
    let desk = Desk::new();
    for (arguments, code) in [
        ("check chase.rules", 0),
        ("check broken.rules", 1),
        ("simulate chase.rules --format json", 0),
        ("--help", 0),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        Run::of(desk.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer), code);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Run::of(Desk::new().command("check chase.rules").stdout(full), 2).complains("cannot write");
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
