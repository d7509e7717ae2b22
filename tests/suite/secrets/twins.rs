//! Twins of the random rulesets, on the interpreter. `tests/soak` follows those of their engines.

use playsheet_check::Purpose;
use playsheet_interp::{Side, Viewer};
use playsheet_runtime::{Bot, Entry, Game as _, MctsBot, Save, Turn};
use playsheet_session::{Line, Rulebook, Seats, Session, blank_save};
use playsheet_sim::{BotKind, record_with_bots};
use playsheet_tests::compile;
use playsheet_tests::generated::random_game;
use playsheet_tests::seeds::{chosen_seeds, for_each_seed};

use super::engine_twins::follow_many;

/// Every third ruleset makes much of its secrets.
fn for_each_with_secrets(work: impl Fn(&str) -> usize + Sync) {
    let counts = for_each_seed(chosen_seeds().unwrap_or(0..90), |seed| {
        if seed % 3 == 2 { work(&random_game(seed)) } else { 0 }
    });
    let total: usize = counts.iter().sum();
    println!("{total} pairs looked alike");
    assert!(total > 100 || chosen_seeds().is_some(), "only {total} pairs were tried");
}

#[test]
fn twins_give_a_side_the_same_view_log_actions_and_deals() {
    for_each_with_secrets(|text| {
        let machine = compile(text, Purpose::Play);
        let kept =
            follow_many(&machine.game(&[]), machine.program(), 40, |log, it| log.heard_by(it));
        kept.unwrap_or_else(|leak| panic!("{leak}"))
    });
}

#[test]
fn twins_give_a_side_the_same_bot_choices_and_undo_answers() {
    for_each_with_secrets(|text| {
        let program = compile(text, Purpose::Table).program().clone();
        let book = Rulebook::new(program, String::new(), false);
        let record = |seed| record_with_bots(book.machine().game(&[]), seed, &[]);
        (0..3)
            .map(record)
            .map(|it| (0..it.len().min(12)).map(|at| compare(&book, &it, at)).sum::<usize>())
            .sum()
    });
}

/// A game that has played some entries, if they are legal.
fn opened<'b>(book: &'b Rulebook, steps: &[Entry], seats: Seats) -> Option<Session<'b>> {
    let mut save: Save = blank_save(book.program(), "", &[]);
    save.steps = steps.to_vec();
    let mut session = Session::open(book, &save, seats, 9).unwrap();
    session.catch_up().ok().map(|()| session)
}

/// All that a side has been shown.
fn look(session: &Session<'_>, side: Side) -> (String, Vec<Line>, bool) {
    let is_asked = session.game().turn() == Some(Turn::Decide(side));
    (session.game().view(side).to_string(), session.log(Viewer::Side(side), &mut 0), is_asked)
}

/// Changes one entry of a record, and counts the later decisions whose side cannot tell.
fn compare(book: &Rulebook, record: &[Entry], changed: usize) -> usize {
    let bots = Seats { bots: vec![Some(BotKind::Random); 32], umpire: false };
    let mut other = opened(book, &record[..changed], bots).unwrap();
    while other.progress().0 <= changed && other.proceed(|| true).unwrap() {}
    let mut twin = record.to_vec();
    twin[changed] = other.save().steps.swap_remove(changed);
    let is_choice = |&at: &usize| matches!(record[at], Entry::Choice { .. }) && twin != record;
    let alike = (changed + 1..record.len()).filter(is_choice).take(4).filter_map(|end| {
        let [one, other] = [record, &twin].map(|it| opened(book, &it[..end], Seats::default()));
        let mut pair = [one?, other?];
        let Some(Turn::Decide(side)) = pair[0].game().turn() else { return None };
        (look(&pair[0], side) == look(&pair[1], side)).then(|| decide(&mut pair, side))
    });
    alike.count()
}

fn decide(pair: &mut [Session<'_>; 2], side: Side) {
    let [action, other] = pair.each_ref().map(|it| MctsBot::new(3, 6).choose(it.game()).unwrap());
    let story = |it: &Session<'_>| it.save().steps;
    assert_eq!(action, other, "after {:?} or {:?}", story(&pair[0]), story(&pair[1]));
    for session in pair.iter_mut() {
        session.choose(&action).unwrap();
        while session.proceed(|| true).unwrap() {}
    }
    let stories = pair.each_ref().map(story);
    let is_alike = look(&pair[0], side) == look(&pair[1], side);
    let [one, other] = pair.each_mut().map(|session| session.undo(&[side]).is_ok());
    assert!(
        if is_alike { one == other } else { !one && !other },
        "undo gives {one} and {other}: {stories:?}"
    );
}
