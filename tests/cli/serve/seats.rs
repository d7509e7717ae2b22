//! Who sees what at the table, over plain HTTP.

use serde_json::json;

use crate::Desk;
use crate::serve::client::Visitor;

pub(super) fn reads(visitor: &Visitor<'_>, card: &str) -> bool {
    ["/scene", "/log", "/save"].iter().any(|path| visitor.send("GET", path, "").1.contains(card))
}

#[test]
fn every_reply_is_the_same_whatever_the_other_side_holds() {
    let replies = |held| {
        let desk = Desk::new();
        desk.deal("game.json", "Albatross", held);
        let server = desk.serve("spies.rules --save game.json --bot Mark=random");
        let (spy, watcher) = (server.visitor(1), server.visitor(2));
        let mut replies = Vec::new();
        for kind in ["choose", "choose", "over"] {
            replies.extend([spy.asked(kind), spy.get("/log"), spy.get("/charts"), watcher.scene()]);
            replies.push(spy.consult("Loaded", &["Mark"]).1);
            assert!(reads(&spy, "Albatross") && !reads(&watcher, "Albatross"));
            assert_eq!(spy.send("GET", "/save", "").0, 403);
            spy.act(json!({ "do": "choose", "action": 0 }));
        }
        replies
    };
    assert_eq!(replies("Barnacle"), replies("Cormorant"));
}

#[test]
fn no_request_gets_at_a_bots_hand() {
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json --bot Mark=random");
    let (spy, other) = (server.visitor(1), server.visitor(2));
    spy.asked("choose");
    for visitor in [&spy, &other] {
        assert_eq!(visitor.act(json!({ "do": "sit", "sides": [1] })), 422);
        assert_eq!(visitor.act(json!({ "do": "players", "bots": [null, null] })), 422);
        assert_eq!(visitor.act(json!({ "do": "players", "bots": ["random", null] })), 422);
        assert_eq!(visitor.act(json!({ "do": "stand", "side": 0 })), 422);
    }
    // Handing over one's own side does not make it a game of bots, which would be open to all.
    spy.does(json!({ "do": "players", "bots": ["random", "random"] }));
    spy.asked("over");
    assert_eq!(spy.act(json!({ "do": "back" })), 422);
    assert!(!reads(&spy, "Barnacle") && !reads(&other, "Barnacle"));
}

#[test]
fn two_browsers_keep_a_seat_each() {
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json");
    let (spy, mark) = (server.visitor(1), server.visitor(2));
    assert!(!reads(&spy, "Albatross"));
    spy.does(json!({ "do": "sit", "sides": [0] }));
    assert_eq!(spy.act(json!({ "do": "sit", "sides": [1] })), 422);
    assert_eq!(mark.act(json!({ "do": "sit", "sides": [0, 1] })), 422);
    mark.does(json!({ "do": "sit", "sides": [1] }));
    assert_eq!(spy.act(json!({ "do": "players", "bots": [null, "random"] })), 422);
    spy.choose(0);
    mark.choose(0);
    assert!(reads(&spy, "Albatross") && !reads(&spy, "Barnacle"));
    assert!(reads(&mark, "Barnacle") && !reads(&mark, "Albatross"));
}

#[test]
fn a_shared_screen_shows_a_hand_only_once_it_has_been_passed() {
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json");
    let both = server.visitor(1);
    both.does(json!({ "do": "sit", "sides": [0, 1] }));
    for (own, other) in [("Albatross", "Barnacle"), ("Barnacle", "Albatross")] {
        both.asked("hand_over");
        assert!(!reads(&both, own) && !reads(&both, other));
        assert_eq!(both.act(json!({ "do": "choose", "action": 0 })), 422);
        both.does(json!({ "do": "hand_over" }));
        assert!(reads(&both, own) && !reads(&both, other));
        both.choose(0);
    }
}

#[test]
fn sealed_orders_leave_no_trace_in_another_scene() {
    let desk = Desk::new();
    desk.write(
        "sealed.rules",
        "sides Fox, Hound\nstate paces[Side]: 0..9 capped\nsequence once {\n\
         step Plan together for side in sides { repeat 3 times { may ask side Pace { paces[side] += 1 } } }\n}\n",
    );
    let server = desk.serve("sealed.rules");
    let (fox, hound) = (server.visitor(1), server.visitor(2));
    fox.does(json!({ "do": "sit", "sides": [0] }));
    hound.does(json!({ "do": "sit", "sides": [1] }));
    let before = hound.asked("together");
    fox.choose(0);
    fox.choose(0);
    assert_eq!(hound.scene(), before);
}
