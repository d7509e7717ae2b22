//! The lint finds games that chance alone would not, and every game that it shows can be played.

use std::ops::RangeInclusive;
use std::slice;

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::Purpose;
use playsheet_interp::{Drawn, Event, Machine};
use playsheet_ir::{EventRole, LandmarkKind, Value};
use playsheet_lint::{Goal, Report, Settings, Step, Verdict, Witness, lint};
use playsheet_runtime::{Budget, Chance, Game, Outcome, Seeded, Turn};
use playsheet_source::Code;
use playsheet_tests::lint::{compile, on_all_cores, ruleset, verdicts_in};
use playsheet_tests::{root, rulesets_in};

use crate::assert_none;

/// Chance that follows a witness, and fails if the game could not have gone that way.
struct Following<'w> {
    steps: slice::Iter<'w, Step>,
    faces: slice::Iter<'w, i64>,
    /// Takes over when the witness has run out.
    afterwards: Seeded,
}

impl<'m> Chance<Drawn<'m>> for Following<'_> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> Drawn<'m>) -> u32 {
        let value = loop {
            match self.faces.next().ok_or_else(|| self.steps.next()) {
                Ok(value) | Err(Some(Step::Draw(_, value))) => break *value,
                Err(Some(Step::Roll(_, faces))) => self.faces = faces.iter(),
                Err(Some(other)) => panic!("chance is asked, but the witness has {other:?}"),
                Err(None) => return self.afterwards.below(tickets),
            }
        };
        (0..tickets).find(|&ticket| outcome(ticket).value == value).expect("it can come up")
    }

    fn umpire(
        &mut self,
        _: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        _: impl Fn(i64) -> Drawn<'m>,
    ) -> i64 {
        match self.steps.find(|step| !is_empty_throw(step)) {
            Some(Step::Answer(_, answer)) if answers.contains(answer) => *answer,
            Some(other) => panic!("the umpire is asked, but the witness has {other:?}"),
            None => default,
        }
    }
}

fn is_empty_throw(step: &Step) -> bool {
    matches!(step, Step::Roll(_, faces) if faces.is_empty())
}

/// Plays a witness as any user of an engine would, and then to the end of that step. Gives the
/// log, and the fault that it ends in, if any.
fn replay<'m>(machine: &'m Machine, witness: &Witness) -> (Vec<Event<'m>>, Option<Goal>) {
    let (mut game, mut log) = (machine.game(&witness.options), Vec::new());
    let (steps, afterwards) = (witness.steps.iter(), Seeded::new(0));
    let mut chance = Following { steps, faces: [].iter(), afterwards };
    let (mut budget, mut spare_steps) = (Budget::default(), 0..300);
    loop {
        match game.step(&mut budget, &mut chance, &mut log) {
            None if chance.steps.len() > 0 || spare_steps.next().is_some() => {}
            Some(Turn::Decide(decider)) => match chance.steps.find(|step| !is_empty_throw(step)) {
                Some(Step::Choose { side, action, .. }) => {
                    assert_eq!(game.side_name(decider), side);
                    let action = game.legal_actions().find(|it| it.to_string() == *action);
                    game.apply(action.expect("the action is legal")).unwrap();
                }
                Some(other) => panic!("a side is asked, but the witness has {other:?}"),
                None => return (log, None),
            },
            Some(Turn::Over(Outcome::Fault(fault))) => return (log, Some(Goal::Fault(fault.id))),
            None | Some(Turn::Over(_)) => {
                assert!(chance.steps.all(is_empty_throw), "the game ended before the witness");
                return (log, None);
            }
        }
    }
}

/// A ruleset, linted, whose every witness has been replayed on the program without marks.
struct Linted {
    machine: Machine,
    report: Report,
}

impl Linted {
    fn new(text: &str, settings: &Settings) -> Self {
        with_deep_stack(|| {
            let (machine, plain) = (compile(text, Purpose::Lint), compile(text, Purpose::Play));
            let report = lint(&machine, settings, &mut |_| {});
            let of_warnings = report.witnesses.iter().map(|(_, witness)| witness);
            for witness in report.verdicts.values().filter_map(Verdict::witness).chain(of_warnings)
            {
                check_witness(&machine, &plain, witness);
            }
            Linted { machine, report }
        })
    }

    fn verdict(&self, name: &str) -> &Verdict {
        let mut landmarks = self.machine.program().landmarks.iter();
        let found = landmarks.find(|(_, landmark)| landmark.name == name);
        &self.report.verdicts[found.unwrap_or_else(|| panic!("nothing is called {name}")).0]
    }

    fn witness(&self, name: &str) -> &Witness {
        let verdict = self.verdict(name);
        verdict.witness().unwrap_or_else(|| panic!("{name} is {verdict:?}"))
    }

    fn summary(&self, name: &str) -> String {
        self.witness(name).summary(&self.machine)
    }

    fn warnings(&self, code: Code) -> Vec<String> {
        let shown = self.report.witnesses.iter();
        let shown = shown.filter(|(position, _)| self.report.diagnostics[*position].code == code);
        shown.map(|(_, witness)| witness.summary(&self.machine)).collect()
    }
}

fn check_witness(marked: &Machine, plain: &Machine, witness: &Witness) {
    let (log, fault) = replay(plain, witness);
    let mut story = witness.story(marked);
    story.drain(..usize::from(!witness.options.is_empty()));
    let told: Vec<_> = log.iter().take(story.len()).map(Event::to_string).collect();
    assert_eq!(story, told, "the story is how the game begins");

    let events = log[..story.len()].iter().filter_map(Event::told);
    let events: Vec<_> =
        events.map(|(id, fields)| (plain.program().events[id].role, fields)).collect();
    assert!(events.iter().all(|(role, _)| *role != EventRole::Prose), "{story:?} has prose");
    let last = |role| events.iter().rfind(|it| it.0 == role).map(|(_, fields)| fields[0].clone());
    let number = |position: u32| Some(Value::Scalar(position.into()));
    match witness.goal {
        Goal::Fault(_) => assert_eq!(fault, Some(witness.goal)),
        Goal::Landmark(landmark) => match marked.program().landmarks[landmark].kind {
            LandmarkKind::Phase(phase) => assert_eq!(last(EventRole::Phase), number(phase)),
            LandmarkKind::Card { card, phase, .. } => {
                assert_eq!(last(EventRole::Card), number(card), "{story:?}");
                assert!(phase.is_none_or(|phase| last(EventRole::Phase) == number(phase)));
            }
            _ => {}
        },
        Goal::Loop | Goal::Trap => assert_eq!(fault, None),
    }
}

/// A game whose card `Prize` is resolved by the action `reward`, and that is too large to exhaust.
fn steered(rules: &str) -> Linted {
    let text = format!(
        "sides Solo
        deck Chest {{
          | name  | effect(side: Side)
          | Prize | side wins
        }}
        action reward {{ resolve Prize.effect(Solo) }}
        {rules}"
    );
    Linted::new(&text, &Settings { exhaustive: false, ..Settings::default() })
}

fn linted(text: &str) -> Linted {
    Linted::new(text, &Settings::default())
}

#[test]
fn a_card_behind_ten_sixes_is_found_however_they_are_counted() {
    let streak = steered(
        "state streak: 0..10 capped = 0
        sequence { step Throw {
          if roll d6 is 6 { streak += 1 } else { streak = 0 }
          if streak is 10 { reward }
        } }",
    );
    assert_eq!(streak.summary("Prize"), ["roll 6"; 10].join(", "));

    let handful = steered("sequence once { if roll 10d6 is 60 { reward } }");
    assert_eq!(handful.summary("Prize"), "roll 6 6 6 6 6 6 6 6 6 6");

    let nested = format!("{}reward{}", "if roll d6 is 6 { ".repeat(10), " }".repeat(10));
    let nested = steered(&format!("sequence once {{ {nested} }}"));
    assert_eq!(nested.summary("Prize"), ["roll 6"; 10].join(", "));
}

#[test]
fn dice_that_are_neither_high_nor_low_are_found() {
    let faces = [3, 17, 8, 1, 12, 20, 5, 9, 14, 2];
    let tests: String = faces.iter().map(|face| format!("if roll d20 is {face} {{ ")).collect();
    let lock = steered(&format!("sequence once {{ {tests}reward{} }}", " }".repeat(10)));
    assert_eq!(lock.summary("Prize"), faces.map(|face| format!("roll {face}")).join(", "));

    let nearly = steered("sequence once { if roll 12d6 is 70 { reward } }");
    assert_eq!(nearly.witness("Prize").steps.len(), 1);
}

#[test]
fn a_counter_is_driven_up_against_its_drift() {
    let climb = steered(
        "state height: 0..200 capped = 0
        phase Foot { }
        phase Summit { begins when height >= 200 }
        sequence { step Climb {
          ask Solo {
            Rest { height -= 3 }
            Push { if roll d6 is 3 and roll d8 is 5 { height += 1 } else { height -= 2 } }
          }
          if phase is Summit { reward }
        } }",
    );
    assert!(climb.witness("Summit").steps.len() >= 600);
    climb.witness("Prize");
}

#[test]
fn a_total_that_is_tested_only_at_the_end_is_found() {
    let tally = steered(
        "state total: 0..999 capped = 0
        sequence once {
          repeat 12 times { step Throw { if roll d6 is 2 { total += roll d10 } else { total -= 1 } } }
          if total is 117 { reward }
        }",
    );
    assert_eq!(tally.witness("Prize").steps.len(), 24);
}

#[test]
fn a_sequence_of_cards_is_found() {
    let run = steered(
        "deck Pack { suits Hearts, Spades, Clubs, Diamonds; ranks 1-13; reshuffle when empty }
        state run: 0..5 capped = 0
        cards Pack {
          | Clubs    | 7  | run = 1
          | Hearts   | 12 | run = if run is 1 then 2 else 0
          | Spades   | 3  | run = if run is 2 then 3 else 0
          | Diamonds | 9  | run = if run is 3 then 4 else 0
          | Clubs    | 2  | if run is 4 { reward } else { run = 0 }
          | else          | run = 0
        }
        sequence { step Turn { resolve draw Pack } }",
    );
    let cards = "draw Clubs 7, draw Hearts 12, draw Spades 3, draw Diamonds 9, draw Clubs 2";
    assert_eq!(run.summary("Prize"), cards);
}

#[test]
fn a_far_place_is_found_on_a_field_and_on_a_map() {
    let field = steered(
        "field 300cm by 200cm
        state at: Point = (5cm, 5cm)
        sequence { step Walk {
          ask Solo Go(spot from points within 4cm of at every 2cm) { at = spot }
          if distance(at, (271cm, 133cm)) <= 2cm { reward }
        } }",
    );
    field.witness("Prize");

    let map = steered(
        "map Hex hexes 30 by 30 { | space | town: Flag = no\n | 2719 | yes\n }
        state at: Hex = 0101
        sequence { step Walk {
          ask Solo Go(to from adjacent(at)) { at = to }
          if at.town { reward }
        } }",
    );
    map.witness("Prize");
}

const VARIANTS: &str = "option year: 1000..2000 = 1200
    option fog: Flag = no
    option rain: Flag = no
    sequence once { if rain { say \"It rains.\" }; if fog and year is 1709 and roll d6 is 4 { reward } }";

#[test]
fn options_are_changed_only_as_far_as_needed() {
    assert_eq!(steered(VARIANTS).summary("Prize"), "with year = 1709 and fog = yes: roll 4");
}

#[test]
fn a_pinned_option_is_left_alone() {
    let text = "sides Solo
        option fog: Flag = no
        sequence once { if fog { step Lost { } } else { step Found { } } }";
    let machine = with_deep_stack(|| compile(text, Purpose::Lint));
    let fog = machine.program().vars.iter().find(|(_, var)| var.about.name == "fog").unwrap().0;
    let pinned = Linted::new(
        text,
        &Settings { pinned: vec![(fog, Value::Scalar(1))], ..Settings::default() },
    );
    assert_eq!(pinned.summary("Lost"), "with fog = yes: start a game");
    assert_eq!(pinned.verdict("Found").name(), "unreachable");
}

/// Each throw is paired with a reading that it can have, and one between that it cannot.
#[test]
fn every_form_of_throw_is_given_only_dice_that_can_fall() {
    let throws = [
        ("d6 explode 6 up to 2 times", 18, 12),
        ("2d6 reroll 1 explode 6 up to 1 times keep highest", 1, 6),
        ("3d6 explode 6 up to 1 times keep lowest 1", 12, 6),
        ("2d66", 132, 28 + 100 + 5),
        ("3d66 keep highest 1", 66, 17),
    ];
    for (throw, possible, impossible) in throws {
        let game = linted(&format!(
            "sides Solo
            state seen: 0..999 capped = 0
            sequence once {{
              seen = roll {throw}
              if seen is {possible} {{ step Possible {{ }} }}
              if seen is {impossible} {{ step Impossible {{ }} }}
            }}"
        ));
        game.witness("Possible");
        assert_eq!(game.verdict("Impossible").name(), "unreachable", "{throw}");
    }
}

#[test]
fn the_umpire_may_give_any_answer() {
    let game =
        steered("sequence once { if (ask umpire \"How far?\": 0..5000 = 0) is 4321 { reward } }");
    assert_eq!(game.summary("Prize"), "answer 4321");
}

#[test]
fn a_witness_may_end_at_prose_but_never_goes_past_it() {
    let game = linted(
        "sides Solo
        state read: Flag = no
        deck Post { ranks 1-2; reshuffle when empty }
        cards Post {
          | 1 | \"Do as the letter says.\"
          | 2 | nothing
        }
        sequence { step Open {
          let card = draw Post
          resolve card
          if card.rank is 1 { read = yes }
        }
        if read { step Obey { } } }",
    );
    assert_eq!(game.summary("1"), "draw 1");
    assert_eq!(game.verdict("Obey").name(), "unknown");
    assert!(game.warnings(Code::EndlessGame).is_empty());
}

/// A table is consulted only in a path's cost, or only in a sentence.
#[test]
fn landmarks_are_heard_wherever_the_rules_run() {
    let uses = [
        "map Hex hexes 3 by 3 { }
        rule cost(here: Hex, to: Hex): 1..2 or none = toll(n)
        sequence once { ask Solo Go(to from reach(0101, 2, cost)) { } }",
        "sequence once { say \"The toll is {toll(n)}.\" }",
    ];
    for rules in uses {
        let table = "table toll(n: 1..9): 1..2 {\n| 1-3 | 1\n| 4+ | 2\n}";
        let game = linted(&format!("sides Solo\noption n: 1..9 = 1\n{table}\n{rules}"));
        assert_eq!(game.summary("1-3"), "start a game", "{rules}");
        assert_eq!(game.witness("4+").options.len(), 1, "{rules}");
    }
}

#[test]
fn rare_faults_and_broken_claims_are_found() {
    let game = steered(
        "state streak: 0..7 = 0
        state other: 0..99 capped = 0
        always \"It stays low\": other < 40
        sequence { step Throw {
          if roll d6 is 6 { streak += 1 } else { streak = 0 }
          if roll d8 is 3 { other += 1 } else { other -= 5 }
          if roll d20 is 1 { reward }
        } }",
    );
    assert_eq!((game.warnings(Code::Fault).len(), game.warnings(Code::BrokenAlways).len()), (1, 1));
}

#[test]
fn a_game_is_endless_only_if_it_cannot_end() {
    let endless = |rules: &str| linted(&format!("sides Solo\n{rules}")).warnings(Code::EndlessGame);
    let stuck = "state n: 0..3 capped = 0
        sequence once { n = roll d3; repeat while n is 2 { n = 2 } }";
    assert_eq!(endless(stuck), ["roll 2"]);
    let overshot = "state n: 0..9 capped = 0
        end when n is 1 { Solo wins }
        sequence { step Row { n += roll d2 } }";
    assert_eq!(endless(overshot), ["roll 2"]);
    assert!(endless("sequence { step Try { if roll d6 is 6 { Solo wins } } }").is_empty());
    assert!(endless("state n: 0..9 = 0\nsetup { n = roll d6 }").is_empty());
}

#[test]
fn the_same_rules_give_the_same_witnesses() {
    let [first, second] = [(); 2].map(|()| linted(&ruleset("salt_crown")).report);
    assert_eq!(format!("{first:?}"), format!("{second:?}"));
    assert!(first.cards.iter().all(|card| first.verdicts[card.landmark].witness().is_some()));
}

#[test]
fn the_witnesses_of_poltava_can_be_played_and_most_are_short() {
    let Linted { report, .. } = linted(&ruleset("poltava"));
    let lengths = |phase| {
        let verdicts = verdicts_in(&report, phase).into_iter();
        verdicts.map(|verdict| verdict.witness().expect("it is reached").steps.len())
    };
    assert!(lengths("Advance").eq([1; 52]));
    // A card that is spent on the short way to its phase may be left waiting for a reshuffle.
    for phase in ["Firefights", "Finale"] {
        assert!(lengths(phase).filter(|&steps| steps < 52).count() > 52 / 2, "{phase}");
    }
}

#[test]
fn what_only_an_example_does_gets_no_verdict() {
    let game = linted(
        "sides Solo
        sequence once { ask Solo Stay { } }
        example \"A question of its own\" {
          ask Solo Leave { }
          choose Leave
        }",
    );
    let landmarks = game.machine.program().landmarks.values();
    assert_eq!(landmarks.map(|landmark| &landmark.name).collect::<Vec<_>>(), ["Stay"]);
}

/// The log of a game in which every side plays at random.
fn seeded_log(machine: &Machine, seed: u64) -> Vec<String> {
    let (mut game, mut log) = (machine.game(&[]), Vec::new());
    let (mut chance, mut budget) = (Seeded::new(seed), Budget::new(2000, 2000));
    for _ in 0..2000 {
        let Turn::Decide(_) = game.advance_within(&mut budget, &mut chance, &mut log) else {
            break;
        };
        let action = game.nth_action(chance.below(game.count_actions() as u32) as usize);
        game.apply(action.expect("there is one")).unwrap();
    }
    log.iter().map(Event::to_string).chain([game.to_string()]).collect()
}

#[test]
fn marks_change_neither_the_messages_nor_the_games() {
    let paths = ["rules", "tests/games"].map(|folder| rulesets_in(&root().join(folder))).concat();
    let problems = on_all_cores(&paths, |path| {
        let [plain, marked] = [Purpose::Play, Purpose::Lint].map(|it| Ruleset::load_with(path, it));
        if plain.diagnostics != marked.diagnostics {
            return Some(format!("{}: {:?}", path.display(), marked.diagnostics));
        }
        let (plain, marked) = (Machine::new(plain.program?), Machine::new(marked.program?));
        let seed = (0..5).find(|&seed| seeded_log(&plain, seed) != seeded_log(&marked, seed))?;
        Some(format!("{} differs with seed {seed}", path.display()))
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}
