//! The table from end to end, in headless Chromium.

use serde_json::{Value, json};

use crate::serve::chromium::Chromium;
use crate::serve::reloads::RACE;
use crate::{CHASE, Desk};

/// WebDriver's name for the Enter key.
const ENTER: &str = "\u{e007}";

fn steps(desk: &Desk) -> Vec<Value> {
    let mut save: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    serde_json::from_value(save["steps"].take()).unwrap()
}

#[test]
fn a_whole_game_of_poltava_against_a_bot() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    desk.write("poltava.rules", include_str!("../../../rules/poltava.rules"));
    let server = desk.serve("poltava.rules --seed 1 --bot Russians=random --save game.json");
    browser.open(&server);
    // 29 regiments and 4 guns.
    assert_eq!(browser.eval("document.querySelectorAll('.field .counter').length"), 33);
    browser.eval("Object.assign(pace, { value: 0 }).dispatchEvent(new Event('change'))");
    browser.shows("#pace [selected]", "Instant");
    let (mut choices, mut clicks) = (0, 0);
    loop {
        browser.wait_for("#prompt:is([data-kind=choose], [data-kind=over])");
        let now = browser.eval("[document.body.dataset.stamp, document.querySelector('#prompt').dataset.kind, !!document.querySelector('.counter.lit')]");
        if now[1] == "over" {
            break;
        } else if now[2] == true && clicks < 10 {
            browser.click(".counter.lit .body");
            clicks += 1;
        } else {
            browser.press("1");
        }
        choices += 1;
        browser.wait_for(&format!("body:not([data-stamp={}])", now[0]));
    }
    assert_eq!(steps(&desk).iter().filter(|it| it["choice"]["side"] == "Swedes").count(), choices);
    assert!(clicks > 0);
    let replayed = desk.json("replay poltava.rules game.json", 0);
    browser.shows("#prompt h2", replayed["winners"][0].as_str().unwrap());
    assert_eq!(browser.eval("faults"), json!([]));
}

#[test]
fn a_piece_is_moved_by_clicking_on_it_and_then_on_a_hex() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    let rules = "sides Blue\nmap hexes 3 by 3\n\
        pieces Unit {\n| name | side: Side | at: Space\n| Scout | Blue | 0101\n}\n\
        sequence { step March { ask Blue Move(u from Unit, to from adjacent(u.at)) { u.at = to } } }\n";
    desk.write("march.rules", rules);
    let server = desk.serve("march.rules --save game.json");
    browser.open(&server);
    browser.click(".counter.lit .body");
    browser.wait_for(".space.lit");
    assert_eq!(
        browser.eval("[...document.querySelectorAll('.space.lit')].map(it => it.textContent)"),
        json!(["0201", "0102"])
    );
    // The spaces are in order row by row.
    browser.click(".space:nth-of-type(9)");
    browser.click(".counter.lit .body");
    browser.click(".space.lit:nth-of-type(4)");
    browser.shows("#log", "Move Scout, 0102");
    assert_eq!(
        steps(&desk),
        [json!({ "choice": { "side": "Blue", "action": "Move(Scout, 0102)" } })]
    );
    browser.wait_for(".counter.lit");
    browser.press("u");
    browser.shows("#log", "Nothing has happened");
    assert_eq!(steps(&desk).len(), 0);
}

#[test]
fn a_hidden_hand_is_in_no_response() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json --bot Mark=random");
    browser.open(&server);
    browser.shows("[aria-label=Spy] .card", "Albatross");
    browser.wait_for("[aria-label=Mark] .card.back");
    browser.click("[aria-controls=charts]");
    browser.shows(".answer", "something that you cannot see");
    for waited in ["0", "2"] {
        browser.shows(".middle .cell", waited);
        browser.click("#prompt .choice");
    }
    browser.wait_for("#prompt[data-kind=over]");
    let heard = browser.eval("heard.join() + document.documentElement.outerHTML").to_string();
    assert!(heard.contains("Albatross") && !heard.contains("Barnacle"), "{heard}");
}

#[test]
fn saving_the_rules_reloads_them_or_shows_why_not() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    let server = desk.serve("chase.rules --bot Hound=random");
    browser.open(&server);
    browser.shows("#prompt", "Left");
    desk.write("chase.rules", CHASE.replace("burrow = 1", "burow = 1"));
    browser.shows("#diagnostics", "burow");
    desk.write("chase.rules", CHASE.replace("Left ", "Left \"<img src=x>\""));
    browser.shows("#prompt", "<img src=x>");
    browser.shows("#notice", "reloaded");
    assert_eq!(browser.eval("document.querySelectorAll('img, #diagnostics').length"), 0);
    // Loading the page again keeps the seat.
    browser.open(&server);
    browser.click("#prompt .choice");
    browser.wait_for("#prompt[data-kind=over]");
}

#[test]
fn a_deck_of_prose_is_drawn_from_by_an_umpire() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    let rules = "deck Omens { ranks 1-2 }\nstate dread: 0..9\n\
        cards Omens {\n| 1 | \"A comet.\"\n| 2 | \"Two moons.\"\n}\n";
    desk.write("omens.rules", rules);
    let server = desk.serve("omens.rules");
    browser.open(&server);
    browser.click("#entry");
    browser.press(&format!("2{ENTER}"));
    browser.shows("#prompt .prose", "Two moons.");
    browser.shows("#lately", "Two moons.");
    browser.click(".fixable");
    browser.click("#prompt input");
    browser.press(&format!("3{ENTER}"));
    browser.shows("#log", "corrects dread from 0 to 3");
}

#[test]
fn a_page_that_only_watched_does_not_become_the_umpire_of_the_next_server() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("chase.rules --umpire");
    server.visitor(1);
    browser.open(&server);
    let server = desk.restart(server, "spies.rules --umpire --save game.json");
    browser.shows("h1", "Spies");
    assert!(!browser.eval("heard.join()").to_string().contains("Albatross"));
    assert_eq!(server.visitor(1).scene()["you"]["umpire"], true);
}

#[test]
fn a_new_game_is_asked_for_and_offers_the_edited_default() {
    let Some(browser) = Chromium::start() else { return };
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --save game.json");
    browser.open(&server);
    let tortoise = server.visitor(1);
    tortoise.does(json!({ "do": "sit", "sides": [1] }));
    browser.shows("#tabletop", "Another player");
    browser.click("#prompt .choice");
    tortoise.asked("choose");
    desk.write("race.rules", RACE.replace("1..50 = 30", "1..20 = 12"));
    browser.shows("#prompt", "The game is set aside");

    tortoise
        .does(json!({ "do": "new_game", "bots": [null, null], "options": {}, "umpire": false }));
    browser.shows("#proposal", "A request from Tortoise");
    browser.click("#decline");
    browser.shows("#notice", "The game goes on");
    browser.click("#new");
    browser.click("dialog .primary");
    browser.shows("#proposal", "Waiting for Tortoise");
    let number = tortoise.scene()["proposal"]["number"].take();
    tortoise.does(json!({ "do": "answer", "proposal": number, "agrees": true }));
    browser.shows("#notice", "game-2.json");
    assert!(desk.read("game-2.json").contains(r#""goal":"12""#));
    assert_eq!(steps(&desk).len(), 1);
}
