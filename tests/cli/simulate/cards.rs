//! What `simulate` says of cards.

use serde_json::{Value, json};

use crate::Desk;

/// Each game plays every card once, in order. The Ghost is never in play, and the Foe only at first.
const SKIRMISH: &str = "sides A
pieces Unit {
  | name
  | Foe
  | Ghost
  | Guard
}
state pushed: 0..9 capped
action push(u: Unit) { pushed += 1 }
deck D {
  | name   | event()
  | Kill   | remove Foe; push(Foe)
  | Late   | push(Foe)
  | Sweep  | push(Ghost); remove Guard
  | Rest   | nothing
  | Hoard  | nothing
}
setup { remove Ghost }
sequence once {
  step Play {
    for c in [Kill, Late, Sweep, Rest] { resolve c.event() }
    push(Ghost)
    repeat 2 times { ask A Keep(c from D) if c is Hoard { } }
    pushed += 1
  }
}
";

#[test]
fn a_card_is_wasted_only_if_it_skips_an_action_and_removes_no_piece() {
    let desk = Desk::new();
    desk.write("a.rules", SKIRMISH);
    let cards = desk.json("simulate a.rules --games 10 --details", 0)["details"]["cards"].take();
    let counts = |it: &Value| json!([it["card"], it["chosen"], it["resolved"], it["wasted"]]);
    assert_eq!(
        cards.as_array().unwrap().iter().map(counts).collect::<Value>(),
        json!([
            ["Kill", 0, 10, 0],
            ["Late", 0, 10, 10],
            ["Sweep", 0, 10, 0],
            ["Rest", 0, 10, 0],
            ["Hoard", 20, 0, 0],
        ])
    );
    let log = desk.json("simulate a.rules --game 0", 0)["log"].take();
    assert!(!log.as_array().unwrap().contains(&json!("")), "{log}");
}

#[test]
fn a_card_that_is_bought_is_not_said_never_to_come_up() {
    let desk = Desk::new();
    desk.write("a.rules", include_str!("../../lints/unreachable-card.bought.rules"));
    let cards = desk.json("simulate a.rules --games 50 --details", 0)["details"]["cards"].take();
    let [shire, dud, forge] = [0, 1, 2].map(|at| cards[at]["chosen"].as_u64().unwrap());
    // Two cards are bought in each game.
    assert!(shire > 0 && dud == 0 && shire + forge == 100, "{cards}");
    let text = desk.run("simulate a.rules --games 50 --report a.html", 0).stdout;
    let row = text.lines().find(|line| line.starts_with("  Shire")).unwrap();
    let chosen = format!("{:.2}", shire as f64 / 50.0);
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["Shire", &chosen, "0"]);
    assert!(desk.read("a.html").contains(&format!("<span>{chosen}</span>")));
}
