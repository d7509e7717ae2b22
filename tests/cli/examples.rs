//! `playsheet test`.

use crate::{CHASE, Desk};

fn example(burrow: u8) -> String {
    format!("example \"Burrow {burrow}\" {{\n  expect burrow is {burrow}\n}}\n")
}

#[test]
fn examples_are_counted_over_all_files() {
    let desk = Desk::new();
    desk.write("a.rules", format!("{CHASE}{}", example(0)));
    desk.write("b.rules", format!("{CHASE}{}{}", example(1), example(0)));
    assert_eq!(desk.run("test a.rules", 0).stdout, "a.rules: 1 passed, 0 failed\n");
    desk.run("test b.rules", 1).complains("[b.rules:17:");

    let document = desk.json("test a.rules b.rules", 1);
    assert_eq!([&document["passed"], &document["failed"]], [2, 1]);
    assert_eq!(document["diagnostics"][0]["code"], "example-failed");
}

#[test]
fn no_examples_is_fine_and_a_broken_ruleset_is_not() {
    let desk = Desk::new();
    assert_eq!(desk.run("test chase.rules", 0).stdout, "chase.rules: no examples\n");
    let document = desk.json("test broken.rules", 1);
    assert_eq!([&document["passed"], &document["failed"]], [0, 0]);
}
