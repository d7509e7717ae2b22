use std::collections::HashSet;

use playsheet_interp::{Game, Machine, Pause, Query};
use playsheet_ir::*;
use playsheet_runtime::{Budget, Game as _, IllegalAction, Outcome, Seeded, Turn};

use crate::builder::*;

fn started(machine: &Machine) -> Game<'_> {
    let mut game = machine.game(&[]);
    game.advance(&mut Seeded::new(0), &mut ());
    game
}

/// The different positions that each legal action leads to.
fn successors<'m>(game: &Game<'m>) -> HashSet<Game<'m>> {
    let after = |action| {
        let mut game = game.clone();
        game.apply(action).unwrap();
        game.advance(&mut Seeded::new(0), &mut ());
        game
    };
    game.legal_actions().map(after).collect()
}

#[test]
fn actions_come_in_order_with_each_card_once() {
    let mut b = Builder::new();
    let card = Type::Member(b.cards());
    let [(played, _), (low, least), (high, _), (guarded, value), (to, _)] =
        [&card, &DIGIT, &DIGIT, &DIGIT, &Type::Point].map(|ty| b.local(ty));
    let (centre, length) =
        (Expr::literal(Value::Point(0, 0), Type::Point), Type::Length(Range::LENGTH));
    let odd = Offer {
        guard: Some(set(&DIGIT, &[1, 3]).contains(value)),
        ..b.offer("Odd", vec![(guarded, span(0, 9))], [])
    };
    let offers = vec![
        b.offer("Play", vec![(played, Source::Items(set(&card, &[1, 1, 2])))], []),
        b.offer(
            "Pair",
            vec![(low, span(1, 4)), (high, Source::Range(least, Expr::whole(3), 2))],
            [],
        ),
        odd,
        b.offer(
            "Go",
            vec![(
                to,
                Source::Points { centre, within: Expr::scalar(10_000, &length), every: 10_000 },
            )],
            [],
        ),
        b.offer("Pass", Vec::new(), []),
    ];
    let ask = b.ask(1, offers);
    let machine = b.sequence([ask]);
    let game = started(&machine);
    let expected = "Play(2); Play(J); Pair(1, 1); Pair(1, 3); Pair(2, 2); Pair(3, 3); Odd(1); Odd(3); \
        Go((0cm, 0cm)); Go((1cm, 0cm)); Go((0cm, 1cm)); Pass";
    assert_eq!(legal(&game).join("; "), expected);
    assert_eq!(game.count_actions(), 12);
    assert!((0..).map_while(|n| game.nth_action(n)).eq(game.legal_actions()));
    assert_eq!(successors(&game).len(), 1);
}

#[test]
fn an_action_that_is_not_on_offer_changes_nothing() {
    let mut b = Builder::new();
    let (last, (bid, amount)) = (b.digit("last"), b.local(&DIGIT));
    let offer = b.offer(
        "Bid",
        vec![(bid, Source::Range(last.clone(), Expr::whole(9), 2))],
        [assign(&last, amount)],
    );
    let (ask, mut log) = (b.ask(0, vec![offer]), Vec::new());
    let machine = b.sequence([StmtKind::Loop(LoopId::new(0), block([ask]))]);
    let mut game = started(&machine);
    let (two, four) = (game.nth_action(1).unwrap(), game.nth_action(2).unwrap());
    game.apply(four.clone()).unwrap();
    assert_eq!((game.apply(four), game.to_string().as_str()), (Err(IllegalAction), "last = 0\n"));
    game.advance(&mut Seeded::new(0), &mut log);
    let before = game.clone();
    assert_eq!((game.apply(two), &game), (Err(IllegalAction), &before));
    assert_eq!(format!("{log:?} {game}"), "[North: Bid(4).] last = 4\n");
}

#[test]
fn with_nothing_legal_the_game_does_not_pause() {
    let mut b = Builder::new();
    let (mark, (arg, _)) = (b.digit("mark"), b.local(&DIGIT));
    let offers = vec![b.offer("Take", vec![(arg, span(3, 2))], [])];
    let ask = Ask { side: b.side(0), offers, otherwise: block([assign(&mark, Expr::whole(7))]) };
    let machine = b.sequence([StmtKind::Ask(Box::new(ask))]);
    let game = started(&machine);
    assert_eq!(
        (game.turn(), game.to_string().as_str()),
        (Some(Turn::Over(Outcome::Draw)), "mark = 7\n")
    );
}

/// A digit is chosen. Then a function waits on each of two passes of a loop, and the digit is read
/// before each wait.
#[test]
fn positions_differ_only_while_a_local_can_still_be_read() {
    let mut b = Builder::new();
    let (mark, wait) = (b.digit("mark"), b.wait(1));
    let pause = b.function(&[], None, [assign(&mark, Expr::whole(0)), wait]);
    let call = StmtKind::Call { into: None, function: pause, args: Vec::new() };
    let ((chosen, digit), (binder, _)) = (b.local(&DIGIT), b.local(&DIGIT));
    let body = block([assign(&mark, digit), call.clone()]);
    let twice = StmtKind::For { label: LoopId::new(0), binder, source: span(1, 2), body };
    let offer = b.offer("Say", vec![(chosen, span(1, 3))], [twice, call]);
    let ask = b.ask(0, vec![offer]);
    let machine = b.sequence([ask]);
    let mut positions = HashSet::from([started(&machine)]);
    let counts = [(); 4].map(|()| {
        positions = positions.iter().flat_map(successors).collect();
        positions.len()
    });
    assert_eq!(counts, [3, 3, 1, 1]);
}

/// The guard reads the argument on the next pass too, but that is another value.
#[test]
fn an_argument_that_only_its_guard_reads_is_not_kept() {
    let mut b = Builder::new();
    let ((chosen, digit), wait) = (b.local(&DIGIT), b.wait(1));
    let offer = b.offer("Say", vec![(chosen, span(1, 3))], [wait]);
    let guard = Some(digit.compare(Comparison::Greater, Expr::whole(1)));
    let ask = b.ask(0, vec![Offer { guard, ..offer }]);
    let machine = b.sequence([StmtKind::Loop(LoopId::new(0), block([ask]))]);
    let game = started(&machine);
    assert_eq!((game.count_actions(), successors(&game).len()), (2, 1));
}

#[test]
fn a_step_pauses_and_an_endless_game_is_left_unfinished() {
    let endless = StmtKind::Loop(LoopId::new(0), block([StmtKind::Tick, StmtKind::Boundary]));
    let machine = Builder::new().sequence([endless]);
    let (mut game, mut budget, mut log) = (machine.game(&[]), Budget::new(2, 9), Vec::new());
    let turns = [(); 4].map(|()| game.step(&mut budget, &mut Seeded::new(0), &mut log));
    let over = Some(Turn::Over(Outcome::Unfinished));
    assert_eq!(turns, [None, None, over, over]);
    assert_eq!(format!("{log:?}"), "[The game is left unfinished.]");
}

#[test]
fn a_caller_can_answer_chance_itself() {
    let mut b = Builder::new();
    let (card, pool) = (Type::Member(b.cards()), Type::List(Box::new(Type::whole(1, 6)), 2));
    let kept = b.var("kept", &[], &pool, Value::List(Vec::new()));
    let ((drawn, _), (dice, best)) = (b.local(&card), b.local(&pool));
    let keep = Some(Keep { highest: true, count: Expr::whole(2) });
    let body = [
        StmtKind::Pick(drawn, set(&card, &[0, 1, 1])),
        StmtKind::Roll(Box::new(Roll { keep, ..roll(dice, 3, Reading::Pool) })),
        assign(&b.cell(kept, &[]), best),
    ];
    let machine = b.sequence(body);
    let run = |game: &mut Game<'_>| game.run(&mut Budget::default(), &mut ()) == Pause::Chance;
    let mut game = machine.game(&[]);
    assert!(
        run(&mut game)
            && matches!(game.query(), Some((Query::Pick(cards), _)) if cards == [0, 1, 1])
    );
    let mut other = game.clone();
    game.answer(&Value::Scalar(0));
    other.answer(&Value::Scalar(1));
    assert!(run(&mut game) && run(&mut other) && game == other, "the card is never read");
    assert!(matches!(game.query(), Some((Query::Roll(throw, _), _)) if throw.count == 3));
    game.answer(&Value::List(vec![Value::Scalar(5), Value::Scalar(2)]));
    assert!(!run(&mut game));
    assert_eq!(game.to_string(), "kept = [5, 2]\n");

    other.advance(&mut Seeded::new(4), &mut ());
    let mut same = Seeded::new(4);
    let mut faces = [(); 3].map(|()| same.below(6) + 1);
    faces.sort_unstable();
    assert_eq!(other.to_string(), format!("kept = [{}, {}]\n", faces[2], faces[1]));
}

#[test]
fn first_values_follow_the_options() {
    let mut b = Builder::new();
    let size = b.var("size", &[], &DIGIT, Value::Scalar(4));
    let stands = b.var("stands", &[Type::Flag], &DIGIT, Value::Scalar(0));
    b.program.vars[size].role = VarRole::Option;
    b.program.vars[stands].initial = vec![Expr::whole(1), b.cell(size, &[])];
    let machine = b.sequence([]);
    assert_eq!(machine.game(&[]).cells(stands), [1, 4].map(Value::Scalar));
    assert_eq!(machine.game(&[(size, Value::Scalar(6))]).cells(stands), [1, 6].map(Value::Scalar));
}
