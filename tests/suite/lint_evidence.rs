//! The lint's verdicts on cards, against what is known by other means.

use std::env;

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_ir::{EventRole, Landmark, LandmarkKind};
use playsheet_lint::{Settings, Verdict, lint};
use playsheet_source::Code;
use playsheet_tests::generated::{large_game, small_game};
use playsheet_tests::lint::plants::{try_near_misses, try_plants};
use playsheet_tests::lint::random::{SEEDS, try_seeds};
use playsheet_tests::lint::{edit, lint_text, ruleset, verdicts_in};
use playsheet_tests::seeds::chosen_seeds;
use playsheet_tests::truth::truth;
use playsheet_tests::{compile, on_all_cores, root, rulesets_in};

use crate::assert_none;

#[test]
fn random_games_get_no_wrong_verdict_and_most_dead_cards_are_proved() {
    let trials = try_seeds(chosen_seeds().unwrap_or(SEEDS));
    if env::var_os("PLAYSHEET_UNPROVED").is_some() {
        let unproved = trials.0.iter().filter(|trial| !trial.unproved.is_empty());
        unproved.for_each(|trial| println!("Not proved in {}", trial.show(&trial.unproved)));
    }
    println!("{trials}");

    let wrong = trials.0.iter().filter(|trial| !trial.wrong.is_empty());
    let seeds: Vec<_> = wrong.clone().map(|trial| trial.seed).collect();
    let shortest = wrong.map(|trial| trial.show(&trial.wrong)).min_by_key(String::len);
    assert!(
        seeds.is_empty(),
        "seeds {seeds:?} fail. The shortest is {}",
        shortest.unwrap_or_default()
    );

    let (proved, dead) = trials.proved();
    if chosen_seeds().is_none() {
        assert!(trials.judged() >= 2000, "too many games are too large");
        let places = trials.places();
        let is_fair_share = |&count: &usize| (dead / 10..=dead / 2).contains(&count);
        assert!(places.len() == 4 && places.values().all(is_fair_share), "the games lack variety");
    }
    assert!(proved * 10 >= dead * 9, "only {proved} of {dead} dead cards were proved");
}

/// A cause is at work in a game if taking it away lets something new come up.
#[test]
fn cards_die_of_many_causes_in_the_small_games() {
    let causes = [
        ("a cost", "c.cost <= gold and", ""),
        ("a condition", "and c.playable(side)", ""),
        ("a late deck", "where c.late", "where no"),
        ("an ending", "\nend when ", "\nend when no and "),
        ("a later phase", "phase Dusk {\n  begins when ", "phase Dusk {\n  begins when no and "),
        (
            "being spent or removed",
            "step Act {\n    if count(Orders)",
            "step Act {\n move played + boxed to Orders\n if count(Orders)",
        ),
    ];
    let search = |text: &str| Some(truth(&compile(text, Purpose::Play), 2000)?.resolved);
    let missing = on_all_cores(&causes, |&(cause, old, new)| {
        let games = SEEDS.map(|seed| small_game(seed).text).filter(|text| text.contains(old));
        let matters = |text: &String| {
            search(text)
                .zip(search(&text.replace(old, new)))
                .is_some_and(|(with, without)| !without.is_subset(&with))
        };
        let found = games.filter(matters).take(20).count();
        (found < 20).then(|| format!("{cause} kills a card in only {found} games"))
    });
    assert_none(&missing.into_iter().flatten().collect::<Vec<_>>());
}

/// The 2 is the only way to noon, and is then in the discards for good. The 3 needs the option.
#[test]
fn the_truth_is_right_about_a_game_worked_out_on_paper() {
    let text = "format 1
        game \"Paper\"
        sides Solo
        option long: Flag = no
        state bell: Flag = no
        deck Day { ranks 1-3 }
        pile boxed of Day
        setup { if not long { move (those c in Day where c.rank is 3) to boxed } }
        phase Dawn { cards Day {
          | 1, 3 | nothing
          | 2    | bell = yes
        } }
        phase Noon { begins when bell; cards Day {
          | 1-3 | nothing
        } }
        sequence { step Turn { if Day is empty { end game } else { resolve draw Day } } }";
    let found = with_deep_stack(|| truth(&compile(text, Purpose::Play), 100)).expect("it is small");
    let resolved: Vec<_> =
        found.resolved.iter().map(|(phase, card)| format!("{phase} {card}")).collect();
    assert_eq!(resolved, ["Dawn 1", "Dawn 2", "Dawn 3", "Noon 1", "Noon 3"]);
}

#[test]
fn every_card_of_poltava_is_reached() {
    let report = with_deep_stack(|| lint_text(&ruleset("poltava")));
    assert_eq!(report.cards.len(), 156);
    let missed = report.cards.iter().filter(|it| report.verdicts[it.landmark].witness().is_none());
    assert_none(&missed.map(|card| format!("{card:?}")).collect::<Vec<_>>());
}

/// Poltava, with the firefights made impossible in each of several ways.
fn without_firefights() -> Vec<(&'static str, String)> {
    let closing = "any r in line(Swedes), e in line(Russians): distance(r.at, e.at)";
    let (poltava, trigger) = (ruleset("poltava"), format!("begins when {closing} <= 18cm"));

    // The lines start 45cm apart. In the advance, only the Hearts and two free orders move them.
    // The wings can still bring on the finale, but the game never goes back from there.
    let hearts = poltava.find("| Hearts   | 1-2 | advance").expect("the advance has Hearts");
    let diamonds = hearts + poltava[hearts..].find("| Diamonds").expect("and then Diamonds");
    let halted = ["Swedes", "Russians"].iter().fold(
        edit(&poltava, &poltava[hearts..diamonds], "| Hearts | 1-K | nothing\n"),
        |text, side| {
            let order = format!("free_order({side}, foot({side})");
            edit(&text, &order, &format!("{order} - line({side})"))
        },
    );
    let parting = edit(&halted, "| 1-K | nothing", "| 1-K | withdraw(each line(Swedes))");
    let parting = edit(&parting, "nothing \"The gunners reload.\"", "retreat(each line(Russians))");
    let flagged = edit(&poltava, &trigger, "begins when firing");
    let flagged = edit(&flagged, "| K   | fill_gap", "| K   | firing = yes");

    vec![
        ("out of range", edit(&poltava, &trigger, "begins when any r in Regiment: r.hits > 4")),
        ("its own flag", flagged + "state firing: Flag = no\n"),
        ("overtaken", edit(&poltava, "begins when melee_joined", &trigger)),
        ("the lines stand still", halted),
        ("the lines part", parting + "action withdraw(r: Regiment) { r.at -= (0cm, 3cm) }\n"),
        ("the game ends first", format!("{poltava}end when {closing} <= 20cm {{ nobody wins }}\n")),
    ]
}

#[test]
fn impossible_firefights_are_proved_dead_and_reported_once() {
    let problems = on_all_cores(&without_firefights(), |(way, text)| {
        let report = lint_text(text);
        let verdicts = verdicts_in(&report, "Firefights");
        let proved = verdicts.iter().filter(|verdict| verdict.proof().is_some()).count();

        let start = text.find("\nphase Firefights").expect("the phase is there");
        let phase = start..start + text[start..].find("\n}").expect("the phase ends");
        let inside =
            report.diagnostics.iter().filter(|it| phase.contains(&(it.span().start as usize)));
        let codes: Vec<_> = inside.map(|warning| warning.code).collect();
        (proved != 52 || codes != [Code::UnreachablePhase]).then(|| {
            format!("{way}: {proved} of 52 cards are proved dead, with warnings {codes:?}")
        })
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}

#[test]
fn no_card_is_unknown_in_a_ruleset_without_prose() {
    let unknown = on_all_cores(&rulesets_in(&root().join("rules")), |path| {
        let program = Ruleset::load_with(path, Purpose::Lint).program.expect("it has no errors");
        let is_card = |it: &Landmark| matches!(it.kind, LandmarkKind::Card { .. });
        let has_prose = program.events.values().any(|event| event.role == EventRole::Prose);
        if has_prose || !program.landmarks.values().any(is_card) {
            return Vec::new();
        }
        let report = lint(&Machine::new(program), &Settings::default(), &mut |_| {});
        let cards = report.cards.iter();
        let unknown =
            cards.filter(|it| matches!(report.verdicts[it.landmark], Verdict::Unknown(_)));
        unknown.map(|card| format!("{}: {card:?}", path.display())).collect()
    });
    assert_none(&unknown.concat());
}

#[test]
fn most_planted_dead_cards_are_proved() {
    let findings = try_plants();
    println!("{findings}");
    let reached = findings.0.iter().filter(|finding| finding.reached);
    assert_none(&reached.map(|it| format!("called reached: {}", it.plant)).collect::<Vec<_>>());
    let unproved = findings.0.iter().filter(|finding| !finding.proved);
    let unproved: Vec<_> = unproved.map(|finding| finding.plant.to_string()).collect();
    println!("Not proved:\n{}", unproved.join("\n"));
    assert!(unproved.len() * 10 <= findings.0.len(), "{} plants were not proved", unproved.len());
}

#[test]
fn near_misses_are_not_called_unreachable() {
    assert_none(&try_near_misses());
}

#[test]
fn every_card_of_a_large_game_gets_its_verdict() {
    let game = large_game(0);
    let mut progress = Vec::new();
    let report = with_deep_stack(|| {
        let machine = compile(&game.text, Purpose::Lint);
        lint(&machine, &Settings::default(), &mut |told| progress.push(told.decided))
    });
    assert_eq!((game.cards.len(), report.cards.len()), (500, 500));
    let wrong = game.cards.iter().zip(&report.cards).filter_map(|((name, alive), card)| {
        assert_eq!(*name, card.card);
        let expected = if *alive { "reached" } else { "unreachable" };
        // Any card that comes to a hand can be sold, and only these never do.
        let is_kept_out = ["Comet", "Lock", "Key"].iter().any(|role| name.starts_with(role));
        let own = if is_kept_out { "unreachable" } else { "reached" };
        assert_eq!(report.verdicts[card.landmark].name(), own, "{name}");
        let found = report.verdicts[card.effects[0]].name();
        (found != expected).then(|| format!("{name} is {found}, and should be {expected}"))
    });
    assert_none(&wrong.collect::<Vec<_>>());
    assert!(progress.first() < progress.last(), "no progress was shown");
}
