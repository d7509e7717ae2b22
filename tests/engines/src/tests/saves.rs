//! Saves that are written out by hand, opened through a generated engine's own names.

use serde_json::{Value, json};

use super::transcript::Transcript;
use crate::games_saves::runtime::{Entry, OpenError, Recording, Save};
use crate::games_saves::{self as saves, Action, Fixed, Game, Length, Options, Outcome, Point};
use crate::games_saves::{Seeded, Set, Side, Turn};

fn save(options: &Value, steps: &Value) -> Save {
    let save = json!({
        "playsheet_save": 1, "game": "Saves", "rules": "older", "options": options, "steps": steps
    });
    serde_json::from_value(save).unwrap()
}

fn open(save: &Save) -> Result<Recording<Game>, OpenError<Game>> {
    Recording::open(save, &mut Transcript::default())
}

fn choice(side: &str, action: &str) -> Value {
    json!({ "choice": { "side": side, "action": action } })
}

#[test]
fn options_are_written_as_in_the_rules_and_read_back_exactly() {
    let options = Options {
        need: 200,
        range: Length::cm(1),
        share: Fixed::from_units(3),
        post: Some(Point::new(Length::inches(2), Length::um(12_700))),
        faces: Set::from([-2, 3]),
        halves: Set::from([Fixed::from_units(3)]),
        parse: saves::Recording::Both {
            first: saves::Entry::Gone { hour: 9, by_way: None },
            second: Some(saves::Entry::Go),
            place: Point::new(Length::mm(1), Length::inches(1)),
            marks: Set::full(),
        },
        ..Options::default()
    };
    let recording = Recording::<Game>::new(options);
    let expected = json!({
        "need": "12", "range": "10mm", "share": "0.0938", "post": "(2\", 0.5\")",
        "faces": "[-2, 3]", "halves": "[1.5]", "written": "Gone(3, Late)", "fields": "Parse",
        "parse": "Both(Gone(9, none), Go, (1mm, 25.4mm), [Early, Late])",
    });
    assert_eq!(json!(recording.save().options), expected);
    assert_eq!(open(recording.save()).unwrap().game(), recording.game());
}

#[test]
fn a_missing_option_has_its_default_and_an_unknown_one_is_ignored() {
    let options = json!({ "need": " 3 ", "range": "0.3937\"", "gone": "?" });
    let opened = open(&save(&options, &json!([]))).unwrap();
    assert_eq!(opened.game(), &Game::new(Options { need: 3, ..Options::default() }));
    assert_eq!(opened.save().rules, Game::FINGERPRINT);
}

#[test]
fn a_value_that_the_rules_do_not_allow_is_refused() {
    let huge = "9".repeat(38);
    let cases: [(&str, &[&str]); 7] = [
        ("need", &["0", "13", "263", "2.5", "", "-", "1.", "٣", &huge]),
        ("range", &["13\"", "-1mm", "3", "0.0001mm", "99999999999999999mm"]),
        ("share", &["0.1", "0.094", "2.0313"]),
        ("post", &["(1cm)", "(1cm, 1cm, 1cm)", "(1cm, 100001cm)", "(1cm, 1cm"]),
        ("faces", &["[1, 1]", "[4]", "[,]", "1"]),
        ("written", &["Gone", "Go(1)", "Gone(13, none)", "Gone(1, Soon)", "Goner"]),
        ("parse", &["Both(Gone(0, none), none, (0mm, 0mm), [])", "Both(((("]),
    ];
    for (name, value) in cases.iter().flat_map(|(name, all)| all.iter().map(move |it| (*name, it)))
    {
        let error = open(&save(&json!({ name: value }), &json!([]))).unwrap_err();
        let message = format!("the save has `{name}` = `{value}`, which these rules do not allow");
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn another_game_is_refused_but_not_this_one_under_another_title() {
    let mut other = save(&json!({}), &json!([]));
    other.game = "Chess".into();
    assert!(matches!(open(&other), Err(OpenError::OtherGame { title, .. }) if title == "Chess"));
    other.rules = Game::FINGERPRINT.into();
    assert_eq!(open(&other).unwrap().save().game, "Saves");
}

#[test]
fn answers_are_played_and_prose_is_skipped() {
    let steps = json!([
        { "prose": "Once." }, { "chance": "3" }, { "chance": "4" }, choice("Red", "Measure"),
        { "answer": "5.5\"" }, { "prose": "Twice." },
    ]);
    let save = save(&json!({}), &steps);
    let opened = open(&save).unwrap();
    assert_eq!(opened.game().turn(), Some(Turn::Over(Outcome::Won(Side::Red))));
    assert_eq!(opened.game().gap(), Length::um(139_700));
    assert_eq!(opened.save().steps, save.steps);
}

#[test]
fn a_record_that_ends_between_two_dice_goes_on_with_the_callers() {
    let (save, mut log) = (save(&json!({}), &json!([{ "chance": "6" }])), Transcript::default());
    let mut recording = Recording::<Game>::open(&save, &mut log).unwrap();
    assert_eq!(log.heard_by(Side::Red), ["The dice are shaken."]);
    assert!(recording.apply(Action::Stand).is_err());

    let second = 1 + Seeded::new(2).below(6);
    assert_eq!(recording.advance(&mut Seeded::new(2), &mut log), Turn::Decide(Side::Red));
    let rolled = format!("Rolled 2d6: 6, {second} (total {}).", 6 + second);
    assert_eq!(log.heard_by(Side::Red)[..2], ["The dice are shaken.", &rolled]);
    assert_eq!(recording.save().steps, [6, second].map(|face| Entry::Chance(face.to_string())));
}

#[test]
fn the_first_step_that_cannot_be_played_is_named_with_the_reason() {
    let legal = [json!({ "chance": "3" }), json!({ "chance": "4" }), choice("Red", "Stand")];
    let correction = json!({ "correction": { "cell": "total", "value": "2" } });
    let waits = "the rules wait for a roll, draw or answer that cannot give it";
    let cannot = "an engine cannot make corrections; `playsheet replay` can";
    let cases = [
        (1, json!({ "chance": "7" }), "chance gives `7`", waits),
        (1, json!({ "answer": "4" }), "the umpire answers `4`", waits),
        (2, json!({ "chance": "1" }), "chance gives `1`", "Red must choose here"),
        (2, choice("Blue", "Stand"), "Blue chooses `Stand`", "Red must choose here"),
        (2, choice("Red", "Run"), "Red chooses `Run`", "that is not among the choices"),
        (2, correction, "the umpire makes `total` `2`", cannot),
        (3, json!({ "chance": "1" }), "chance gives `1`", "the game has ended"),
    ];
    for (index, step, clause, why) in cases {
        let steps = json!([&legal[..index], &[step], &legal].concat());
        let error = open(&save(&json!({}), &steps)).unwrap_err();
        let message = format!("step {}, in which {clause}, cannot be played: {why}", index + 1);
        assert_eq!(error.to_string(), message);
    }
}
