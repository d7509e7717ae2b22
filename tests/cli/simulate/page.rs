//! `playsheet simulate --report`.

use std::fs;

use crate::Desk;
use crate::simulate::SIEGE;

#[test]
fn the_page_stands_alone_and_has_every_part() {
    let desk = Desk::new();
    desk.write("siege.rules", SIEGE);
    for (flags, parts) in [
        ("", &["Who wins", "Faults", "How long", "each phase", "each card", "pieces survive"][..]),
        ("--vary guard=1..6", &["<polyline", "<polygon", "guard = 6"]),
        ("--against siege.rules", &["What changed", "no difference"]),
    ] {
        desk.run(&format!("simulate siege.rules --games 60 --report a.html {flags}"), 0);
        let page = desk.read("a.html");
        for part in parts {
            assert!(page.contains(part), "no {part:?} with {flags:?}");
        }
        for foreign in ["<script", "src=", "href=", "url(", "@import", "NaN", "inf%"] {
            assert!(!page.contains(foreign), "{foreign:?} with {flags:?}");
        }
    }
}

#[test]
fn a_writers_text_stays_text() {
    let desk = Desk::new();
    let rules = SIEGE.replace("Siege", "<script>") + "always \"</p><script>\": n is 0\n";
    desk.write("=CMD().rules", rules);
    let command = "simulate =CMD().rules --against chase.rules --report a.html --format csv";
    let csv = desk.run(command, 0).stdout;
    assert!(csv.contains("\n'=CMD().rules,games,") && !csv.contains("\n="), "{csv}");
    let page = desk.read("a.html");
    assert!(page.contains("&lt;/p&gt;&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn only_a_page_of_ours_is_replaced() {
    let desk = Desk::new();
    desk.write("mine.html", "<p>My notes</p>");
    desk.write("folder/a", "");
    for name in ["mine.html", "chase.rules", "folder"] {
        let run = desk.run(&format!("simulate chase.rules --report {name}"), 2);
        run.complains("Playsheet did not write it");
        assert_eq!(run.stdout, "");
    }
    assert_eq!(desk.read("mine.html"), "<p>My notes</p>");
    desk.run("simulate chase.rules --report absent/a.html", 2).complains("cannot write");

    desk.run("simulate chase.rules --games 7 --report folder/a.html", 0);
    desk.run("simulate chase.rules --games 8 --report folder/a.html", 0);
    assert!(desk.read("folder/a.html").contains("8 games"));
    assert_eq!(fs::read_dir(desk.path("folder")).unwrap().count(), 2);
}
