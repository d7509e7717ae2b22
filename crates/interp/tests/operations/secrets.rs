use std::collections::BTreeSet;

use playsheet_interp::{Machine, Side};
use playsheet_ir::*;
use playsheet_runtime::{Element, Game as _, Seeded, SideLog};

use crate::builder::*;

fn sides() -> [Side; 2] {
    [0, 1].map(|number| Side::from_index(number).unwrap())
}

/// South gets a secret number, 3, and a secret hand, and then bids up to that number in secret.
fn machine() -> Machine {
    let mut b = Builder::new();
    let (side, deck) = (Type::Member(b.program.sides), b.cards());
    let (param, owner) = b.local(&side);
    let owner = b.rule(&[param], Expr::apply(Op::Collect, [owner], Type::set_of(b.program.sides)));
    let indices = std::slice::from_ref(&side);
    let plan = b.var("plan", indices, &DIGIT, Value::Scalar(0));
    let hand = b.var("hand", indices, &Type::set_of(deck), Value::Set(Vec::new()));
    let sentence = vec![Phrase::Field(0), Phrase::Text(" plans ".into()), Phrase::Field(1)];
    let event = Event {
        about: about("Planned"),
        role: EventRole::Change,
        fields: fields(&[side, DIGIT]),
        sentence,
    };
    b.program.vars[plan].announce = Some(b.program.events.push(event));
    b.program.vars[plan].visibility = Visibility::Some(owner);
    b.program.vars[hand].visibility = Visibility::Some(owner);
    b.program.vars[hand].role = VarRole::Pile;
    b.program.piles.push(Pile { deck, cards: hand, top: None, bottom: None });

    let south = [b.side(1)];
    let (plan, hand) = (b.cell(plan, &south), b.cell(hand, &south));
    let ((viewer, _), (drawn, any)) = (b.local(&south[0].ty), b.local(&Type::whole(1, 3)));
    b.program.resample =
        Some(b.function(&[viewer], None, [StmtKind::Uniform(drawn), assign(&plan, any)]));

    let bid = b.local(&DIGIT).0;
    let offer = b.offer("Bid", vec![(bid, Source::Range(Expr::whole(1), plan.clone(), 1))], []);
    let ask = b.ask(1, vec![Offer { secrecy: playsheet_ir::Secrecy::Arguments, ..offer }]);
    let three = assign(&plan, Expr::whole(3));
    b.sequence([three.clone(), three, assign(&hand, set(&Type::Member(deck), &[1, 1])), ask])
}

#[test]
fn a_side_sees_and_hears_only_its_own_secrets() {
    let (machine, mut logs) = (machine(), sides().map(SideLog::new));
    let mut game = machine.game(&[]);
    game.advance(&mut Seeded::new(0), &mut logs);
    let views = sides().map(|side| game.view(side).to_string());
    assert_eq!(
        views[0],
        "plan[North] = 0\nplan[South] = ?\nhand[North] = []\nhand[South] = 2 cards\n"
    );
    assert_eq!(
        views[1],
        "plan[North] = ?\nplan[South] = 3\nhand[North] = 0 cards\nhand[South] = [2, 2]\n"
    );
    choose(&mut game, "Bid(2)");
    game.advance(&mut Seeded::new(0), &mut logs);
    let heard = logs.map(|log| format!("{:?}", log.events()));
    assert_eq!(heard[0], "[South: Bid, in secret., The game is a draw.]");
    assert_eq!(heard[1], "[South plans 3, South: Bid(2)., The game is a draw.]");
}

#[test]
fn resampling_keeps_the_view_and_lists_the_actions_again() {
    let (machine, mut dice, [north, _]) = (machine(), Seeded::new(0), sides());
    let mut game = machine.game(&[]);
    let (turn, view) = (game.advance(&mut dice, &mut ()), game.view(north));
    let counts = (0..40).map(|_| {
        game.resample(north, &mut dice);
        assert_eq!((game.turn(), &game.view(north)), (Some(turn), &view));
        assert!(game.to_string().contains(&format!("plan[South] = {}", game.count_actions())));
        game.count_actions()
    });
    assert_eq!(counts.collect::<BTreeSet<_>>(), [1, 2, 3].into());
}

#[test]
fn only_the_side_that_decides_sees_into_a_branch() {
    let mut b = Builder::new();
    let [hits, before] = ["hits", "before"].map(|name| b.var(name, &[], &DIGIT, Value::Scalar(0)));
    let flag = b.var("in_branch", &[], &Type::Flag, Value::Scalar(1));
    (b.program.vars[before].role, b.program.vars[flag].role) =
        (VarRole::Internal, VarRole::Internal);
    (b.program.vars[hits].before_branch, b.program.in_branch) = (Some(before), Some(flag));
    let body = [assign(&b.cell(hits, &[]), Expr::whole(2)), b.wait(1)];
    let machine = b.sequence(body);
    let mut game = machine.game(&[]);
    game.advance(&mut Seeded::new(0), &mut ());
    assert_eq!(sides().map(|side| game.view(side).to_string()), ["hits = 0\n", "hits = 2\n"]);
}
