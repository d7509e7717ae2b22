//! What the language has so that a sheet can be written down whole.

use crate::Desk;

#[test]
fn a_card_that_is_switched_off_or_blank_changes_no_other_verdict() {
    let desk = Desk::new();
    desk.write(
        "game.rules",
        "sides Ann\nscore 0..9 capped\ndeck Kit {\n| name | copies | effect() | flavour\n\
         | Sword | 1 | Ann.score += 1 | \"Sharp.\"\n| Shield | 0 | Ann.score += 2 |\n| Rock | 1 | - |\n}\n\
         sequence once { step Use { resolve (draw Kit).effect() } }\n",
    );
    let run = desk.run("lint game.rules --deny-warnings", 0);
    let counts = run.stdout.lines().find_map(|it| it.trim().strip_prefix("Cards")).unwrap();
    assert_eq!(counts.split_whitespace().collect::<Vec<_>>(), ["2", "1", "0"]);
}

#[test]
fn text_cannot_be_read_and_a_deck_needs_a_card() {
    let desk = Desk::new();
    for (rules, words) in [
        (
            "deck Kit {\n| name | lore\n| Axe | \"Old.\"\n}\nrule r = Axe.lore\n",
            "`lore` holds text",
        ),
        ("deck Kit {\n| name | copies\n| Axe | 0\n}\n", "this deck has no cards"),
    ] {
        desk.write("game.rules", rules);
        desk.run("check game.rules", 1).complains(words);
    }
}
