//! Exact odds, against published figures and sums done by hand.

use playsheet_interp::Machine;
use playsheet_ir::{Value, VarId};
use playsheet_odds::{
    BigRational, Crossed, Distribution, Limits, Outcome, Subject, TooLarge, exact, sample,
};
use playsheet_tests::{function, load_sound, root};

struct Rules(Machine);

impl Rules {
    fn load(name: &str) -> Self {
        let path = root().join(format!("tests/odds/{name}.rules"));
        Rules(Machine::new(load_sound(&path).program.unwrap()))
    }

    fn within(&self, limits: Limits, name: &str) -> Result<Distribution, TooLarge> {
        exact(&self.0, &[], Subject::Function(function(self.0.program(), name)), &limits)
    }

    fn odds(&self, name: &str) -> Distribution {
        let odds = self.within(Limits::default(), name).unwrap();
        let total: BigRational = odds.outcomes.iter().map(|(_, chance)| chance).sum();
        assert_eq!(total.to_string(), "1", "{name}");
        odds
    }

    /// Compared as text, so that a fraction that is not in its lowest terms is wrong.
    #[track_caller]
    fn expect(&self, name: &str, expected: &[(Outcome, &str)]) {
        let odds = self.odds(name).outcomes;
        let found: Vec<_> = odds.iter().map(|(it, chance)| (it, chance.to_string())).collect();
        let expected: Vec<_> =
            expected.iter().map(|(it, chance)| (it, chance.to_string())).collect();
        assert_eq!(found, expected, "{name}");
    }

    fn chance(&self, name: &str, outcome: Outcome) -> String {
        self.odds(name).outcomes.iter().find(|it| it.0 == outcome).unwrap().1.to_string()
    }

    fn mean(&self, name: &str) -> BigRational {
        let term = |(outcome, chance): (Outcome, BigRational)| match outcome {
            Outcome::Value(Value::Scalar(n)) => chance * BigRational::from_integer(n.into()),
            other => panic!("{name} gave {other:?}"),
        };
        self.odds(name).outcomes.into_iter().map(term).sum()
    }

    fn var(&self, name: &str) -> VarId {
        self.0.program().vars.iter().find(|(_, var)| var.about.name == name).unwrap().0
    }
}

const fn value(number: i64) -> Outcome {
    Outcome::Value(Value::Scalar(number))
}

const NO: Outcome = value(0);
const YES: Outcome = value(1);

#[test]
fn known_dice_questions_have_their_answers() {
    let dice = Rules::load("dice");
    let losses = [(value(0), "2275/7776"), (value(1), "2611/7776"), (value(2), "1445/3888")];
    dice.expect("risk_throw", &losses);
    assert_eq!(dice.chance("risk_battle", YES), "1599054692224736155/3158920892214411264");
    assert_eq!(dice.chance("craps", YES), "244/495");
    assert_eq!(dice.chance("open_d8_reaches_10", YES), "7/64");
    assert_eq!(dice.chance("wounds", value(0)), "9765625/60466176");
    assert_eq!(dice.mean("wounds").to_string(), "5/3");
    assert_eq!(dice.chance("d66_in_row", YES), "1/18");
    assert_eq!(dice.chance("opposed_pools", YES), "62306843256889/140737488355328");
    assert_eq!(dice.mean("exploding_3d6").to_string(), "84652645/6718464");
    let digits =
        |name, scale: i64| (dice.mean(name) * BigRational::from_integer(scale.into())).round();
    assert_eq!(digits("best_3_of_10", 100_000_000).to_string(), "2596209171");
    assert_eq!(digits("best_10_of_100", 1_000_000).to_string(), "98809644");
}

#[test]
fn equal_states_are_merged() {
    let flow = Rules::load("flow");
    let odds = flow.odds("one_at_a_time");
    assert_eq!(odds.outcomes, flow.odds("all_at_once").outcomes);
    // After `n` dice there are `5n + 1` totals.
    assert_eq!(odds.states, (0..30).map(|n| 5 * n + 1).sum::<usize>());
}

#[test]
fn loops_are_solved_and_may_be_endless() {
    let flow = Rules::load("flow");
    // The gambler's ruin: (1 - r^3) / (1 - r^10), where r is 1/2.
    flow.expect("ruin", &[(NO, "127/1023"), (YES, "896/1023")]);
    flow.expect("spins_on_a_six", &[(YES, "5/6"), (Outcome::Endless, "1/6")]);
    flow.expect("rolls_for_ever_on_a_one", &[(YES, "2/3"), (Outcome::Endless, "1/3")]);
    flow.expect("counts_without_dice", &[(value(5000), "1")]);
}

#[test]
fn faults_and_endings_are_outcomes() {
    let flow = Rules::load("flow");
    let odds = flow.odds("overflows").outcomes;
    assert!(matches!(odds[..], [(YES, _), (Outcome::Fault(_), _)]), "{odds:?}");
    assert_eq!(odds[1].1.to_string(), "1/4");
    let [draw, south] = [vec![], vec![1]].map(|winners| Outcome::Ended { winners, scores: vec![] });
    flow.expect("may_win", &[(NO, "1/2"), (draw, "1/4"), (south, "1/4")]);
}

#[test]
fn decisions_are_uniform_and_are_reported_as_prose_is() {
    let (flow, nothing) = (Rules::load("flow"), Crossed::default());
    flow.expect("chooses", &[(value(0), "1/3"), (value(1), "1/3"), (value(3), "1/3")]);
    assert_eq!(flow.odds("chooses").crossed, Crossed { decision: true, ..nothing });
    assert_eq!(flow.odds("has_prose").crossed, Crossed { prose: true, ..nothing });
    assert_eq!(flow.odds("ruin").crossed, nothing);
}

#[test]
fn an_action_without_a_value_gives_its_changes_since_the_setup() {
    let flow = Rules::load("flow");
    let set = |name, indices: &[i64], new| {
        Outcome::Changes(vec![(flow.var(name), indices.to_vec(), Value::Scalar(new))])
    };
    let (same, marks) = (Outcome::Changes(vec![]), |new| set("marks", &[1], new));
    flow.expect("marks_south", &[(same.clone(), "1/4"), (marks(1), "1/2"), (marks(2), "1/4")]);
    flow.expect("raises_bonus", &[(same, "1/2"), (set("bonus", &[], 5), "1/2")]);
}

#[test]
fn options_apply_and_the_setup_runs_only_if_it_matters() {
    let flow = Rules::load("flow");
    flow.expect("with_bonus", &[(value(2), "1/2"), (value(3), "1/2")]);
    let (hits, options) =
        (function(flow.0.program(), "hits"), [(flow.var("target"), Value::Scalar(6))]);
    let odds = exact(&flow.0, &options, Subject::Function(hits), &Limits::default()).unwrap();
    assert_eq!((odds.states, odds.outcomes[1].1.to_string()), (1, "1/6".into()));
}

#[test]
fn each_limit_refuses_by_its_name() {
    let (flow, limits) = (Rules::load("flow"), Limits::default());
    let refusal = |limits, name| flow.within(limits, name).unwrap_err();
    assert_eq!(refusal(Limits { states: 99, ..limits }, "one_at_a_time"), TooLarge::States(99));
    assert_eq!(refusal(Limits { work: 99_999, ..limits }, "long_count"), TooLarge::Work(99_999));
    assert_eq!(refusal(Limits { bits: 64, ..limits }, "all_at_once"), TooLarge::Bits(64));
    assert_eq!(
        refusal(Limits { memory: 1 << 20, ..limits }, "huge_pool"),
        TooLarge::Memory(1 << 20)
    );
}

#[test]
fn samples_have_the_exact_outcomes_within_their_error() {
    let flow = Rules::load("flow");
    for name in ["ruin", "spins_on_a_six", "chooses", "overflows", "may_win", "raises_bonus"] {
        let estimate =
            sample(&flow.0, &[], Subject::Function(function(flow.0.program(), name)), 4000, 1);
        let odds = flow.odds(name);
        assert_eq!((estimate.samples, estimate.crossed), (4000, odds.crossed), "{name}");
        assert_eq!(estimate.counts.len(), odds.outcomes.len(), "{name}");
        for ((seen, count), (outcome, chance)) in estimate.counts.iter().zip(&odds.outcomes) {
            assert_eq!(seen, outcome, "{name}");
            assert!(playsheet_tests::is_within_error(*count, 4000, chance), "{name}: {seen:?}");
        }
    }
}
