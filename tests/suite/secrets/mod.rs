//! What each side hears of choices and dice that touch a secret.

mod bots;
#[path = "../../engines/src/tests/twins.rs"]
#[expect(dead_code, reason = "a random ruleset may never come to its secrets")]
mod engine_twins;
mod table;
#[path = "../../engines/src/tests/transcript.rs"]
mod transcript;
mod twins;
#[path = "../../engines/src/tests/walk.rs"]
#[expect(dead_code, reason = "no test here plays a whole game by it")]
mod walk;

use playsheet::internal::with_deep_stack;
use playsheet_check::{NoFiles, Purpose, check};
use playsheet_interp::{Machine, Side};
use playsheet_ir::{Type, Value};
use playsheet_runtime::{Budget, Element, Game as _, Outcome, Seeded, SideLog, Turn};
use playsheet_source::{Code, Sources};
use playsheet_tests::{compile, load_sound, root};

/// Cuts an endless game short.
const BUDGET: Budget = Budget::new(60, 200);

/// A scene, played by taking the first legal action each time.
struct Played {
    /// The legal actions at each decision.
    menus: Vec<String>,
    north: Vec<String>,
    south: Vec<String>,
}

fn play(scene: &str) -> Played {
    let program = load_sound(&root().join("tests/games/discretion.rules")).program.unwrap();
    let (option, var) = program.vars.iter().find(|(_, var)| var.about.name == "scene").unwrap();
    let Type::Member(scenes) = var.ty else { panic!("the scenes are a kind") };
    let scene = program.domains[scenes].members.iter().position(|it| it.about.name == scene);
    let machine = Machine::new(program);
    let mut game = machine.game(&[(option, Value::Scalar(scene.unwrap() as i64))]);
    let mut logs = [0, 1].map(|side| SideLog::new(Side::from_index(side).unwrap()));
    let (mut dice, mut menus) = (Seeded::new(0), Vec::new());
    while let Turn::Decide(_) = game.advance(&mut dice, &mut logs) {
        let actions: Vec<_> = game.legal_actions().collect();
        menus.push(actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
        game.apply(actions.into_iter().next().unwrap()).unwrap();
    }
    let [north, south] = logs.map(|log| log.events().iter().map(ToString::to_string).collect());
    Played { menus, north, south }
}

fn starting<'l>(log: &'l [String], start: &str) -> Vec<&'l str> {
    log.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

#[test]
fn pass_is_offered_exactly_when_a_secret_leaves_nothing_else() {
    let stuck = play("Stuck");
    assert_eq!(stuck.menus, ["Pass"]);
    assert_eq!(starting(&stuck.south, "Nothing"), ["Nothing fits."]);
    let free = play("Free");
    assert_eq!(free.menus, ["Play(2)"]);
    assert!(starting(&free.south, "Nothing").is_empty());
}

#[test]
fn a_whole_pile_needs_no_pass_because_its_size_is_seen() {
    let empty = play("EmptyHand");
    assert!(empty.menus.is_empty());
    assert_eq!(starting(&empty.north, "Nothing"), ["Nothing fits."]);
    assert_eq!(play("WholeHand").menus, ["Show(1) Show(2)", "Show(2)"]);
}

#[test]
fn pass_ends_a_series_of_picks() {
    assert_eq!(play("InOrder").menus, ["Show(2)", "Pass"]);
    let subset = play("Subset");
    assert_eq!(subset.menus, ["Pass"]);
    assert_eq!(starting(&subset.south, "North:"), ["North: Pass."]);
}

#[test]
fn arguments_that_end_up_in_the_open_are_heard() {
    let free = play("Free");
    assert_eq!(starting(&free.north, "North:"), ["North: Play(2)."]);
    assert_eq!(starting(&free.south, "North:"), ["North: Play(2)."]);
    assert_eq!(starting(&play("Market").south, "North:"), ["North: Buy(6)."]);
}

#[test]
fn a_choice_that_sets_a_secret_is_not_named() {
    let plan = play("Plan");
    assert_eq!(starting(&plan.north, "North:")[0], "North: Intend(3).");
    assert_eq!(starting(&plan.south, "North:"), ["North: a secret choice."]);
}

#[test]
fn dice_that_are_stored_in_a_secret_are_seen_by_its_seers() {
    // Each side's plan takes two throws, one of them made by another action.
    let Played { north, south, .. } = play("Dice");
    for (log, owner) in [(north, "North:"), (south, "South:")] {
        let number = |line: &str| -> u32 {
            line.trim_end_matches('.').rsplit(' ').next().unwrap().parse().unwrap()
        };
        let throws: Vec<u32> = starting(&log, "Rolled").into_iter().map(number).collect();
        assert_eq!(throws.len(), 2, "{log:?}");
        assert_eq!(throws[0] + throws[1], number(starting(&log, owner)[0]), "{log:?}");
    }
}

#[test]
fn dice_whose_number_is_a_secret_are_seen_by_its_seers() {
    let Played { north, south, .. } = play("OpenDice");
    assert_eq!([north, south].map(|log| starting(&log, "Rolled").len()), [2, 1]);
}

/// A game whose first step is `body`, in which North holds two of twelve cards.
fn rules_with(body: &str) -> String {
    format!(
        "sides North, South\ndeck Cards {{ ranks 1-12 }}\npile hand[Side] of Cards seen by owner\n\
         pile table of Cards\nstate plan[Side]: 0..6 seen by owner\n\
         state active: Side = North\n\
         setup {{ repeat 2 times {{ move draw Cards to hand[North] }} }}\n\
         sequence once {{ step Play {{\n{body}\n}}\nstep Later {{ }} }}"
    )
}

fn game_of(body: &str) -> Machine {
    with_deep_stack(|| compile(&rules_with(body), Purpose::Play))
}

#[test]
fn resampling_leaves_a_card_that_a_waiting_rule_has_named() {
    let outlives_an_earlier_name = "let a = the c in hand[North] with least c.rank
        let b = the c in hand[North] with most c.rank
        ask South Wait { }
        move a from hand[North] to table
        ask South Wait { }
        move b from hand[North] to table";
    let is_named_again = "let a: Cards = the c in hand[North] with least c.rank
        a = the c in hand[North] with most c.rank
        ask South Wait { }
        move a from hand[North] to table";
    for body in [outlives_an_earlier_name, is_named_again] {
        let machine = game_of(body);
        for seed in 0..20 {
            let (mut game, mut dice) = (machine.game(&[]), Seeded::new(seed));
            while let Turn::Decide(side) = game.advance(&mut dice, &mut ()) {
                game.resample(side, &mut dice);
                let action = game.legal_actions().next().unwrap();
                game.apply(action).unwrap();
            }
            let end = game.advance(&mut dice, &mut ());
            assert!(matches!(end, Turn::Over(Outcome::Draw)), "{seed}: {body}");
        }
    }
}

#[test]
fn what_a_delay_will_store_in_a_secret_is_not_heard() {
    let machine = game_of(
        "let n = roll d6
        at next Later { plan[North] = n }
        ask North Aim(m from 1..3) { at next Later { plan[North] = m } }",
    );
    let mut logs = [0, 1].map(|side| SideLog::new(Side::from_index(side).unwrap()));
    let (mut game, mut dice) = (machine.game(&[]), Seeded::new(0));
    while let Turn::Decide(_) = game.advance(&mut dice, &mut logs) {
        let action = game.legal_actions().next().unwrap();
        game.apply(action).unwrap();
    }
    let [north, south]: [Vec<String>; 2] =
        logs.map(|log| log.events().iter().map(ToString::to_string).collect());
    assert_eq!([&north, &south].map(|log| starting(log, "Rolled").len()), [1, 0]);
    assert_eq!(starting(&south, "North:"), ["North: Aim, in secret."]);
}

fn mistakes_in(body: &str) -> Vec<Code> {
    let mut sources = Sources::default();
    let root = sources.add("game.rules", rules_with(body));
    let checked = with_deep_stack(|| check(&mut sources, root, &mut NoFiles));
    checked.diagnostics.iter().map(|it| it.code).collect()
}

#[test]
fn what_a_side_was_shown_is_remembered_along_a_long_body() {
    let asks = "ask North Play(c from hand[North]) { move c to table }\n".repeat(100);
    let shown = |how| format!("let n = plan[North]\n{how}\n{asks}ask South Raise if n < 3 {{ }}");
    assert_eq!(mistakes_in(&shown("reveal n")), []);
    assert_eq!(mistakes_in(&shown("reveal n to North")), [Code::LeakedSecret]);
}

#[test]
fn whose_turn_it_is_is_followed_along_a_long_body() {
    let turn = |number: usize, holder: &str| {
        format!(
            "let s{number} = active\nactive = other(active)\n\
             ask active Play(c from hand[{holder}(s{number})]) {{ }}\n"
        )
    };
    let turns: String = (0..150).map(|number| turn(number, "other")).collect();
    assert_eq!(mistakes_in(&turns), []);
    assert_eq!(mistakes_in(&(turns + &turn(150, ""))), [Code::LeakedSecret]);
}
