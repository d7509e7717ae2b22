//! New games, and stopping the server and starting it again.

use serde_json::{Value, json};

use crate::Desk;
use crate::serve::client::Visitor;
use crate::serve::reloads::RACE;
use crate::serve::seats::reads;

fn new_game() -> Value {
    json!({ "do": "new_game", "bots": [null, null], "options": {}, "umpire": false })
}

fn answer(visitor: &Visitor<'_>, number: &Value, agrees: bool) -> u16 {
    visitor.act(json!({ "do": "answer", "proposal": number, "agrees": agrees }))
}

#[test]
fn a_seat_stays_with_its_holder() {
    for flags in ["--bot Mark=random", "--umpire"] {
        let desk = Desk::new();
        desk.deal("game.json", "Albatross", "Barnacle");
        assert!(reads(
            &desk.serve(&format!("spies.rules --save game.json {flags}")).visitor(1),
            "Albatross"
        ));

        let server = desk.serve("spies.rules --save game.json");
        let onlooker = server.visitor(2);
        assert_eq!(onlooker.act(json!({ "do": "sit", "sides": [0] })), 422, "{flags}");
        assert_eq!(onlooker.act(json!({ "do": "take_over" })), 422, "{flags}");
        assert_eq!(onlooker.act(new_game()), 422, "{flags}");
        assert!(!reads(&onlooker, "Albatross") && !reads(&onlooker, "Barnacle"), "{flags}");
        assert!(reads(&server.visitor(1), "Albatross"), "{flags}");
        drop(server);

        let server = desk.serve("spies.rules --save game.json --new-seats");
        assert!(reads(&server.visitor(3), "Albatross") && !reads(&server.visitor(1), "Albatross"));
    }
}

#[test]
fn two_seats_are_kept_and_so_is_one_that_was_lent_to_a_bot() {
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json");
    let (spy, mark) = (server.visitor(1), server.visitor(2));
    spy.does(json!({ "do": "sit", "sides": [0] }));
    mark.does(json!({ "do": "sit", "sides": [1] }));
    drop(server);
    for flags in ["", "--bot Spy=random --bot Mark=random"] {
        let server = desk.serve(&format!("spies.rules --save game.json {flags}"));
        let seen = [3, 2, 1].map(|it| server.visitor(it));
        let seen = seen.map(|it| [reads(&it, "Albatross"), reads(&it, "Barnacle")]);
        assert_eq!(seen, [[false, false], [false, true], [true, false]], "{flags}");
    }
    // Another game of the same name owes them nothing.
    std::fs::remove_file(desk.path("game.json")).unwrap();
    let server = desk.serve("spies.rules --save game.json");
    server.visitor(3).does(json!({ "do": "sit", "sides": [0] }));
}

#[test]
fn the_same_command_resumes_the_game_that_was_last_played() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let command = "race.rules --set goal=9 --umpire --save game.json";
    let server = desk.serve(command);
    let both = server.visitor(1);
    both.choose(0);
    let first = desk.read("game.json");
    for _ in 0..2 {
        both.does(new_game());
        both.choose(0);
        both.choose(0);
    }
    let last = both.asked("choose");
    drop(server);

    let server = desk.serve(command);
    let scene = server.visitor(1).asked("choose");
    assert_eq!([&scene["log"], &scene["you"]], [&last["log"], &last["you"]]);
    assert!(scene["notice"]["text"].as_str().unwrap().contains("game-3.json"));
    drop(server);
    desk.typing("play race.rules --save game.json", "1", 0).complains("Resuming game-3.json");
    assert_eq!(desk.json("replay race.rules game-3.json", 0)["steps"], 3);
    assert_eq!(desk.read("game.json"), first);

    // A game that is put in the first file is what is meant.
    desk.write("game.json", desk.read("game-2.json"));
    assert_eq!(desk.typing("play race.rules --save game.json", "quit", 0).stderr, "");
}

#[test]
fn a_game_is_ended_only_when_its_other_players_agree() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules");
    let (hare, tortoise, onlooker) = (server.visitor(1), server.visitor(2), server.visitor(3));
    tortoise.does(json!({ "do": "sit", "sides": [1] }));
    hare.choose(0);
    let log = tortoise.asked("choose")["log"].take();

    hare.does(new_game());
    let first = tortoise.scene()["proposal"].take();
    assert_eq!([&first["by"], &first["asks_you"]], [&json!("Hare"), &json!(true)]);
    assert_eq!(answer(&onlooker, &first["number"], true), 422);
    answer(&hare, &first["number"], true);
    assert_eq!(answer(&tortoise, &first["number"], false), 204);
    assert_eq!([&hare.scene()["proposal"], &hare.scene()["log"]], [&Value::Null, &log]);

    hare.does(new_game());
    assert_eq!(answer(&tortoise, &first["number"], true), 422);
    assert_eq!(answer(&tortoise, &tortoise.scene()["proposal"]["number"], true), 204);
    assert_eq!(hare.get("/save")["steps"], json!([]));
}

/// It waits out the ten seconds after which a browser is away.
#[test]
fn only_a_player_can_go_on_without_one_who_is_away() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let servers =
        ["", "--bot Tortoise=random", "--umpire"].map(|it| desk.serve(&format!("race.rules {it}")));
    let [tortoise, onlooker, watcher] = servers.each_ref().map(|server| {
        server.visitor(1).choose(0);
        server.visitor(2)
    });
    tortoise.does(json!({ "do": "sit", "sides": [1] }));
    tortoise.does(new_game());
    let proposal =
        tortoise.until(|scene| scene["proposal"]["may_insist"] == true)["proposal"].take();
    answer(&tortoise, &proposal["number"], true);
    assert_eq!(tortoise.get("/save")["steps"], json!([]));

    onlooker.until(|scene| scene["you"]["restarts"] == true);
    onlooker.does(new_game());
    answer(&onlooker, &onlooker.scene()["proposal"]["number"], true);
    assert_ne!(onlooker.get("/save")["steps"], json!([]));

    assert_eq!(watcher.until(|scene| scene["you"]["takes_over"] == true)["you"]["umpire"], false);
    watcher.does(json!({ "do": "take_over" }));
    assert_eq!(watcher.scene()["you"]["umpire"], true);
}
