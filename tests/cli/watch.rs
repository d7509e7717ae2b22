//! `playsheet check --watch`.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::Desk;
use crate::simulate::interrupt::Endless;

#[test]
fn each_way_of_saving_checks_again() {
    let desk = Desk::new();
    desk.write("main.rules", "use \"core.rules\"\nrule b = a\n");
    let mut command = desk.command("check --watch main.rules");
    let mut run = Endless(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (sender, results) = mpsc::channel();
    let lines = BufReader::new(run.0.stdout.take().unwrap()).lines();
    thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    // The limit only keeps a failure from hanging the tests.
    let reports = |errors: &str| {
        let line = results.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(line.starts_with(&format!("main.rules: {errors}")), "{line}");
    };
    reports("1 error");

    desk.write("core.rules", "rule a = 1\n");
    reports("no errors");

    desk.write("core.new", "rule a = x\nrule c = y\n");
    fs::rename(desk.path("core.new"), desk.path("core.rules")).unwrap();
    reports("2 errors");

    fs::remove_file(desk.path("main.rules")).unwrap();
    reports("1 error");
    desk.write("main.rules", "rule b = 2\n");
    reports("no errors");

    run.signal();
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
    assert_eq!(results.iter().count(), 0);
}

#[test]
fn json_is_refused() {
    Desk::new().run("check --watch chase.rules --format json", 2).complains("never ends");
}
