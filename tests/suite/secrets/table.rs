//! What each viewer reads at a table, and what can be taken back there.

use std::fs;

use playsheet::internal::with_deep_stack;
use playsheet_check::Purpose;
use playsheet_interp::{Side, Sight, Viewer};
use playsheet_runtime::{Element, Game as _};
use playsheet_session::{LineKind, Rulebook, Seats, Session};
use playsheet_tests::{compile, root};

const OPENING: &str = "sides Fox, Hound
    deck Card {
      | name | copies | event()
      | Trap | 4      | den = 2
    }
    pile hand[Side] of Card seen by owner
    pile table of Card
    pile down of Card seen by nobody
    state den: 1..6 = 3 seen by Fox
    state noise: 0..9 = 0
    action mutter \"The den is at {den}.\" { den = 4 }
    setup { repeat 2 times { move draw Card to hand[Fox] } }";

fn book(text: &str) -> Rulebook {
    let program = with_deep_stack(|| compile(text, Purpose::Table).program().clone());
    Rulebook::new(program, String::new(), false)
}

fn file(name: &str) -> Rulebook {
    book(&fs::read_to_string(root().join(format!("tests/secrets/{name}.rules"))).unwrap())
}

/// A game in which this is all that happens before the Hound must go on.
fn scene(body: &str) -> Rulebook {
    book(&format!("{OPENING}\nsequence once {{ step Act {{\n{body}\nask Hound GoOn {{ }} }} }}"))
}

fn side(number: usize) -> Side {
    Side::from_index(number).unwrap()
}

/// Plays to the first decision, and then makes the first legal choice so many times.
fn played(book: &Rulebook, choices: usize) -> Session<'_> {
    let mut session = Session::new(book, Vec::new(), Seats::default(), 1);
    for made in 0..=choices {
        while session.proceed(|| true).unwrap() {}
        if made < choices {
            session.choose(&session.game().nth_action(0).unwrap()).unwrap();
        }
    }
    session
}

/// A viewer's lines, apart from those of steps and of the deal.
fn lines(session: &Session<'_>, viewer: Viewer) -> Vec<String> {
    let log = session.log(viewer, &mut 0).into_iter().filter(|line| line.kind != LineKind::Step);
    log.map(|line| line.text).filter(|text| !text.contains("from Card to hand")).collect()
}

#[track_caller]
fn assert_hound_reads(book: &Rulebook, choices: usize, expected: &[&str]) {
    let session = played(book, choices);
    assert_eq!(lines(&session, Viewer::Side(side(1))), expected);
    assert_eq!(lines(&session, Viewer::Onlooker), expected, "an onlooker");
}

#[test]
fn several_picks_that_set_a_secret_are_one_secret_choice() {
    assert_hound_reads(&file("several_picks"), 2, &["Fox: a secret choice."]);
    let some = scene("ask Fox Lay(ns from some of 1..3) { den = count(ns) + 1 }");
    assert_hound_reads(&some, 3, &["Fox: a secret choice."]);
}

#[test]
fn a_throw_or_a_chart_that_reads_a_secret_is_kept_from_the_others() {
    assert_hound_reads(&file("roll_line"), 0, &[]);
    for body in ["let n = roll 2d6 count >= den", "let n = roll (den)d6"] {
        assert_hound_reads(&scene(body), 0, &[]);
        assert_eq!(lines(&played(&scene(body), 0), Viewer::Side(side(0))).len(), 1, "{body}");
    }
    let chart = file("chart_line");
    let names_the_force = |number| {
        let read = lines(&played(&chart, 1), Viewer::Side(side(number)));
        read.iter().any(|line| line.contains("Size of the force"))
    };
    assert_eq!([0, 1].map(names_the_force), [true, false]);
}

#[test]
fn a_throw_that_only_decides_a_secret_is_seen_by_its_seers() {
    for body in ["if roll d6 > 3 { den = 1 }", "if roll d6 > 3 { mutter }"] {
        assert_hound_reads(&scene(body), 0, &[]);
    }
    let open = scene("if roll d6 > 3 { den = 1; noise += 1 }");
    assert!(lines(&played(&open, 0), Viewer::Side(side(1)))[0].starts_with("Rolled d6"));
}

#[test]
fn a_sentence_goes_without_the_values_that_are_hidden() {
    let spy = ["Spy: a secret choice.", "The spy hides in [hidden]."];
    assert_hound_reads(&file("say_line"), 1, &spy);
    assert_eq!(
        lines(&played(&file("say_line"), 1), Viewer::Side(side(0)))[1],
        "The spy hides in Aldby."
    );
    assert_hound_reads(&scene("say \"{noise} and {den + 1}\""), 0, &["0 and [hidden]"]);
    assert_hound_reads(&scene("results 1 { | any | mutter }"), 0, &["The den is at [hidden]."]);
    assert_hound_reads(&scene("say \"{count(hand[Fox])} cards\""), 0, &["2 cards"]);
    let told = scene("reveal den; say \"At {den + 1}\"");
    assert_hound_reads(&told, 0, &["Revealed, den: 3.", "At 4"]);
}

#[test]
fn a_sentence_behind_a_secret_test_is_told_only_beside_something_open() {
    assert_hound_reads(&scene("if den > 2 { say \"Warm\" } else { say \"Cold\" }"), 0, &[]);
    let alike = scene("if den > 2 { say \"Warm\"; noise += 1 } else { say \"Cold\"; noise += 1 }");
    assert_hound_reads(&alike, 0, &["Now noise: 1."]);
    let open = scene("if den > 2 { say \"Warm\"; noise += 1 } else { say \"Cold\" }");
    assert_hound_reads(&open, 0, &["Warm", "Now noise: 1."]);
    let quiet = scene("if den > 5 { say \"Warm\"; noise += 1 } else { say \"Cold\" }");
    assert_hound_reads(&quiet, 0, &["Cold"]);
}

#[test]
fn a_card_that_is_played_face_up_is_no_secret() {
    let up = ["Fox: Play Trap.", "Trap goes from hand of Fox to table."];
    for body in ["move c to table", "move c to table; den = 1"] {
        assert_hound_reads(&scene(&format!("ask Fox Play(c from hand[Fox]) {{ {body} }}")), 1, &up);
    }
    assert_hound_reads(&scene("ask Fox Play(cs from 1 of hand[Fox]) { move cs to table }"), 1, &up);
    let down = ["Fox: Play, in secret.", "A card goes from hand of Fox to down."];
    assert_hound_reads(&scene("ask Fox Play(c from hand[Fox]) { move c to down }"), 1, &down);
    let used = scene("ask Fox secretly Use(c from hand[Fox]) { resolve c.event() }");
    assert_hound_reads(&used, 1, &["Fox: a secret choice."]);
}

#[test]
fn an_onlooker_sees_a_hand_only_if_it_is_shown_to_all() {
    for (to, is_seen) in [(" to Hound", false), ("", true)] {
        let book = scene(&format!("reveal hand[Fox]{to}"));
        let session = played(&book, 0);
        let (hand, _) = book.program().vars.iter().find(|it| it.1.about.name == "hand").unwrap();
        let sees = |viewer| matches!(session.game().sights(viewer, hand)[0], Sight::Seen(_));
        assert_eq!([sees(Viewer::Side(side(1))), sees(Viewer::Onlooker)], [true, is_seen]);
        assert_eq!(lines(&session, Viewer::Onlooker).len(), usize::from(is_seen));
    }
}

#[test]
fn a_guess_at_a_secret_cannot_be_taken_back() {
    assert!(played(&file("face_down_card"), 2).undo(&[side(1)]).is_err());
    assert!(played(&file("unseen_pick"), 1).undo(&[side(1)]).is_err());
    // However unlikely it was to be right, a wrong guess rules something out.
    let wide = book(
        "sides Fox, Hound\nstate code: 1..9999 = 1 seen by Fox\nsetup { code = roll d100 + 9000 }
         sequence { step Try { ask Hound Guess(n from 1..9999) { if n is code { Hound wins } } } }",
    );
    assert!(played(&wide, 1).undo(&[side(1)]).is_err());
    let watched = book(
        "sides Fox, Hound\nstate code: 1..9 = 5 seen by Fox\nstate guess: 0..9\nend when guess is code { Hound wins }
         sequence { step Try { ask Hound Guess(n from 1..9) { guess = n } } }",
    );
    assert!(played(&watched, 1).undo(&[side(1)]).is_err());
}

#[test]
fn a_guess_that_sets_a_number_of_dice_stands_though_it_throws_none() {
    let dice =
        scene("ask Hound Guess(n from 1..6) { den = 1 + roll (if n is den then 1 else 0)d4 }");
    assert!(played(&dice, 1).undo(&[side(1)]).is_err());
}

#[test]
fn which_revealed_cell_is_set_does_not_show() {
    let bodies = ["marks[den] = yes", "if den > 2 { marks[1] = yes } else { marks[2] = yes }"];
    for (body, in_view) in bodies.into_iter().zip([0, 4]) {
        let book = book(&format!(
            "{OPENING}\nstate marks[1..6]: Flag seen by Fox
             sequence once {{ step Act {{ reveal marks; {body}; ask Hound GoOn {{ }} }} }}"
        ));
        let (marks, _) = book.program().vars.iter().find(|it| it.1.about.name == "marks").unwrap();
        for viewer in [Viewer::Side(side(1)), Viewer::Onlooker] {
            let sights = played(&book, 0).game().sights(viewer, marks);
            let seen = sights.iter().filter(|it| matches!(it, Sight::Seen(_)));
            assert_eq!(seen.count(), in_view, "{body}");
        }
    }
}

#[test]
fn picking_nothing_sounds_like_having_nothing_to_pick() {
    let picks = |least| {
        format!("ask Fox Use(ns from up to 1 of those n in 1..2 where den > {least}) {{ }}")
    };
    assert_hound_reads(&scene(&picks(5)), 1, &["Fox: Done."]);
    let book = scene(&picks(0));
    let mut session = played(&book, 0);
    session.choose(&session.game().legal_actions().last().unwrap()).unwrap();
    while session.proceed(|| true).unwrap() {}
    assert_eq!(lines(&session, Viewer::Side(side(1))), ["Fox: Done."]);
}

#[test]
fn an_attack_on_a_hidden_piece_is_told_to_its_owner_and_to_all_if_it_is_revealed() {
    let attack = |first: &str| {
        book(&format!(
            "sides Fox, Hound
             pieces Dog {{\n| name | side: Side | steps: 0..4 capped = 3 seen by owner\n| Rex | Hound\n| Tip | Hound\n}}
             sequence once {{ step Act {{
               ask Fox Bite(d from Dog) {{ {first}say \"At {{d}}\"; d.steps -= 1 }}; ask Hound GoOn {{ }} }} }}"
        ))
    };
    let read = |first, viewer| lines(&played(&attack(first), 1), viewer);
    assert_eq!(read("", Viewer::Side(side(1)))[1], "At Rex");
    assert_eq!(read("", Viewer::Onlooker), ["Fox: a secret choice.", "At [hidden]"]);
    assert_eq!(
        read("reveal d; ", Viewer::Onlooker),
        ["Fox: Bite Rex.", "Revealed: Rex.", "At Rex"]
    );
}

#[test]
fn a_choice_that_tells_its_maker_nothing_can_be_taken_back() {
    let own =
        scene("ask Fox Play(c from hand[Fox]) { move c to table; if den > 2 { noise += 1 } }");
    assert_eq!(played(&own, 1).undo(&[side(0)]), Ok(()));
    let open = scene("ask Hound Bark { noise += count(hand[Fox]) }");
    assert_eq!(played(&open, 1).undo(&[side(1)]), Ok(()));
}
