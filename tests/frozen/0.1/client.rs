//! A program written against the runtime and the generated API of release 0.1.

/// Hexes, a table and a die.
pub mod alder_ford {
    include!(concat!(env!("OUT_DIR"), "/0.1/alder_ford.rs"));
}

/// An umpire and prose.
pub mod ferry {
    include!(concat!(env!("OUT_DIR"), "/0.1/ferry.rs"));
}

/// Secret cards and a score.
pub mod kuhn_poker {
    include!(concat!(env!("OUT_DIR"), "/0.1/kuhn_poker.rs"));
}

/// A field, rosters, phases and options.
pub mod poltava {
    include!(concat!(env!("OUT_DIR"), "/0.1/poltava.rs"));
}

/// Charts.
pub mod rank_and_file {
    include!(concat!(env!("OUT_DIR"), "/0.1/rank_and_file.rs"));
}

#[cfg(all(test, feature = "serde"))]
mod tests {
    use std::collections::HashSet;
    use std::error::Error;
    use std::ops::RangeInclusive;

    use playsheet_runtime::{
        Audience, Bot, Budget, Chance, Element, Entry, Explicit, Fixed, IllegalAction,
        ImpossibleOutcome, Length, List, Log, MctsBot, Member, Node, OpenError, Outcome, PileView,
        Playout, Point, RandomBot, Recordable, Recording, Rolled, Save, Secret, Seeded, Set,
        SetIter, SideLog, Turn, Unit, Weighted,
    };

    use super::{alder_ford, ferry, kuhn_poker, poltava, rank_and_file};

    /// Gives the highest ticket, and the highest answer.
    struct Highest;

    impl<O> Chance<O> for Highest {
        fn pick(&mut self, tickets: u32, _: impl Fn(u32) -> O) -> u32 {
            tickets - 1
        }

        fn umpire(
            &mut self,
            _: &str,
            answers: RangeInclusive<i64>,
            _: i64,
            _: impl Fn(i64) -> O,
        ) -> i64 {
            *answers.end()
        }
    }

    /// Counts the events of the whole story, and those that the first side hears.
    #[derive(Default)]
    struct Counter(usize, usize);

    impl<E> Log<E> for Counter {
        const ENABLED: bool = true;

        fn record(&mut self, _: E, audience: Audience) {
            assert_eq!(audience.in_full_log(), !matches!(audience, Audience::Others(_)));
            self.0 += usize::from(matches!(audience, Audience::All | Audience::Only(_)));
            self.1 += usize::from(audience.includes(kuhn_poker::Side::First));
        }

        fn branch(&mut self, _: Option<usize>) {}

        fn merge(&mut self) {}
    }

    struct FirstChoice;

    impl<G: playsheet_runtime::Game> Bot<G> for FirstChoice {
        fn choose(&mut self, game: &G) -> Option<G::Action> {
            game.nth_action(0)
        }
    }

    #[test]
    fn a_hand_of_poker() -> Result<(), Box<dyn Error>> {
        use kuhn_poker::{Action, Cards, Event, Game, Options, Rank, Side, Step, Turn, View};

        let mut game = Game::new(Options::default());
        let mut logs = Side::ALL.map(SideLog::new);
        assert_eq!((game.turn(), game), (None, Game::default()));
        assert_eq!(game.advance(&mut Highest, &mut logs), Turn::Decide(Side::First));
        assert_eq!(game.current_step(), Some(Step::Betting));
        assert_eq!(game.legal_actions().collect::<Vec<_>>(), [Action::Check, Action::Bet]);
        assert_eq!((game.count_actions(), game.nth_action(1)), (2, Some(Action::Bet)));
        assert_eq!(game.apply(Action::Fold), Err(IllegalAction));

        let view: View = game.view(Side::First);
        assert_eq!(view.hand(Side::First), PileView::Seen(Set::from([Cards::K])));
        assert_eq!(view.hand(Side::Second), PileView::Hidden(1));
        assert_eq!((view.cards().len(), view.cards().is_empty()), (1, false));
        assert_eq!((view.cards().seen(), view.stake(Side::First)), (None, 1_u8));
        assert!(logs[0].events().contains(&Event::CardsToHandUnseen { side: Side::Second }));
        assert!(
            logs[1].take().contains(&Event::CardsToHand { card: Cards::Q, side: Side::Second })
        );
        let mut imagined = game;
        imagined.resample(Side::First, &mut Seeded::new(1));
        assert_eq!(HashSet::from([imagined.view(Side::First), view]).len(), 1);

        let (mut log, mut budget) = (Vec::new(), Budget::new(10, 100));
        game.apply(Action::Bet)?;
        game.advance_within(&mut budget, &mut Highest, &mut log);
        game.apply(Action::Call)?;
        assert_eq!(game.step(&mut budget, &mut Highest, &mut log), None);
        let outcome: kuhn_poker::Outcome = Outcome::Won(Side::First);
        assert_eq!(game.advance(&mut Highest, &mut log), Turn::Over(outcome));
        assert!(log.contains(&Event::Chose { side: Side::First, action: Action::Bet }));
        assert!(log.contains(&Event::ScoreChanged { side: Side::Second, value: -2 }));
        assert_eq!(log.last(), Some(&Event::Ended { outcome }));
        assert_eq!((game.score(Side::First), Cards::K.rank()), (2_i8, Rank::K));
        assert_eq!(Outcome::won_by(outcome.winners()), outcome);
        assert!(game.to_string().contains("stake[First] = 2"));

        assert_eq!(serde_json::to_string(&Action::Bet)?, r#""Bet""#);
        assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game)?)?, game);
        Ok(())
    }

    #[test]
    fn explicit_chance_gives_the_value_of_poker() {
        use kuhn_poker::{Cards, Drawn, Game, Side};

        fn value(at: &Explicit<Game>) -> f64 {
            let after = |play: &dyn Fn(&mut Explicit<Game>)| {
                let mut next = at.clone();
                play(&mut next);
                value(&next)
            };
            let chance = |Weighted { outcome, weight, total }| {
                after(&|next| next.supply(outcome, &mut ()).unwrap()) * f64::from(weight)
                    / f64::from(total)
            };
            let choice = |action| after(&|next| next.apply(action, &mut ()).unwrap());
            match at.node() {
                Node::Chance => at.outcomes().into_iter().map(chance).sum(),
                Node::Decide(_) => at.game().legal_actions().map(choice).sum::<f64>() / 2.0,
                Node::Over(_) => at.game().score(Side::First).into(),
            }
        }

        let mut start = Explicit::within(Game::default(), Budget::UNLIMITED, &mut ());
        assert_eq!(start, Explicit::new(Game::default(), &mut ()));
        assert!((value(&start) - 0.125).abs() < 1e-9);
        assert!(matches!(start.random_outcome(&mut Seeded::new(0)), Some(Drawn::Cards(_))));
        assert_eq!(start.supply(Drawn::Cards(Cards::J), &mut ()), Ok(()));
        assert_eq!(start.supply(Drawn::Cards(Cards::J), &mut ()), Err(ImpossibleOutcome));
    }

    /// Code for any game: plays one with a bot, and gives the names of its winners.
    fn winners<G: playsheet_runtime::Game>(mut game: G, bot: &mut impl Bot<G>) -> Vec<String> {
        assert_eq!((game.score_scale(), game.phase_names().count()), (1, 0));
        let (mut log, mut budget) = (Vec::<G::Event>::new(), Budget::default());
        let outcome: Outcome<G::Side, G::Fault> = loop {
            match game.advance_within(&mut budget, &mut Highest, &mut log) {
                Turn::Decide(side) => {
                    let _: G::View = game.view(side);
                    game.apply(bot.choose(&game).unwrap()).unwrap();
                }
                Turn::Over(outcome) => break outcome,
            }
        };
        assert_eq!(log.iter().find_map(G::phase_begun), None);
        assert_eq!(game.sides().iter().filter_map(|side| game.score(side)).sum::<i64>(), 0);
        match outcome {
            Outcome::Won(_) | Outcome::Shared(_) => {
                outcome.winners().iter().map(|side| game.side_name(side).into()).collect()
            }
            Outcome::Draw | Outcome::Unfinished => Vec::new(),
            Outcome::Fault(fault) => panic!("{fault}"),
        }
    }

    #[test]
    fn bots_and_playouts() {
        use kuhn_poker::Game;

        // The first player has the king, and so wins unless it folds.
        assert_eq!(winners(Game::default(), &mut FirstChoice), ["First"]);
        assert_eq!(winners(Game::default(), &mut MctsBot::new(1, 200).for_score()), ["First"]);
        assert_eq!(winners(Game::default(), &mut RandomBot::new(2)).len(), 1);
        assert_eq!(MctsBot::new(1, 9).choose_while(&Game::default(), || false), None);

        let (mut budget, mut heard) = (Budget::default(), Counter::default());
        let Playout { outcome, decisions, steps, .. } =
            Game::default().play_out(&mut budget, &mut Seeded::new(3), &mut heard);
        assert!(outcome.winners().len() == 1 && (2..=3).contains(&decisions) && steps <= 2);
        assert!(heard.0 > 0 && heard.1 > 0);
    }

    #[test]
    fn a_field_with_pieces_on_it() {
        use poltava::{Action, Arm, Game, Options, Phase, Regiment, RegimentState, Side, pace};

        let options = Options { battalion_stands: 6, redoubts: 99, late_wavering: true };
        let mut game = Game::new(options);
        assert_eq!((game.options().redoubts, options.clamped().redoubts), (8, 8));
        let RegimentState { hits, replaces, side, arm, stands, at, in_play, .. } =
            game.regiment(Regiment::Västmanlands);
        assert_eq!((hits, replaces, side, arm), (0_u8, None, Side::Swedes, Arm::Infantry));
        assert_eq!((stands, at, in_play), (6, Point::new(Length::cm(40), Length::cm(20)), true));
        assert_eq!((game.phase(), pace(Regiment::Västmanlands)), (Phase::Advance, Length::cm(6)));
        assert!(game.regiment_in_play().contains(Regiment::Västmanlands));
        assert_eq!(Regiment::Västmanlands.side(), Side::Swedes);
        assert_eq!(Regiment::NärkeVärmlands.label(), "Närke Värmlands");
        assert_eq!(Action::March { spot: at }.to_string(), "March((40cm, 20cm))");

        let (mut dice, mut log) = (poltava::Seeded::new(1709), Vec::new());
        while let poltava::Turn::Decide(_) = game.advance(&mut dice, &mut log) {
            game.apply(game.random_action(&mut dice).unwrap()).unwrap();
        }
        let rolls = log.iter().filter_map(|event| match *event {
            poltava::Event::Rolled { die: poltava::Die::D6, rolled } => Some(rolled),
            _ => None,
        });
        let is_sound = |Rolled { count, dice, value, .. }| {
            let dice: List<i32, 24> = dice;
            dice.len() == count as usize && value <= dice.iter().map(|&it| i64::from(it)).sum()
        };
        assert!(rolls.clone().count() > 0 && rolls.clone().all(is_sound));
    }

    #[test]
    fn charts_and_maps_without_a_game() {
        use alder_ford::{Fault, Odds, Space, combat};
        use rank_and_file::{MoraleModifier, artillery_needs, morale_modifier};

        let morale = morale_modifier(MoraleModifier { stands_lost: 2, ..Default::default() });
        assert_eq!(morale.total(), -2_i8);
        assert_eq!(morale.items().collect::<Vec<_>>(), [("Stand lost", -2)]);
        assert_eq!([2, 3].map(|range| artillery_needs(Length::inches(range))), [3, 4]);

        assert!(combat(6, Odds::ALL[0]).is_ok());
        let fault: Fault = combat(99, Odds::ALL[0]).unwrap_err();
        assert_eq!(fault.to_string(), format!("{} (line {})", fault.message(), fault.line()));
        let [corner, far] = ["0101", "0401"].map(|name| Space::from_name(name).unwrap());
        let around: SetIter<Space> = corner.adjacent().iter();
        assert_eq!(around.map(Space::name).collect::<Vec<_>>(), ["0201", "0102"]);
        assert_eq!(corner.links(far), 3);
    }

    #[test]
    fn values() {
        use kuhn_poker::Cards::{self, J, K, Q};

        assert_eq!((Cards::COUNT, <Cards as Member>::ALL), (3, &[J, Q, K][..]));
        assert_eq!((Q.index(), Cards::from_index(2), J.copies()), (1, Some(K), 1));
        let mut set = Set::<Cards>::EMPTY.with(K);
        assert!(set.insert(J) && !set.remove(Q) && !set.is_empty());
        assert_eq!((set.first(), set.nth(1), set.distinct().len()), (Some(J), Some(K), 2));
        assert_eq!((Set::full() - set) + (set & set.without(J)), [Q, K].into_iter().collect());
        assert_eq!([Secret::Seen(1), Secret::Hidden].map(Secret::seen), [Some(1), None]);

        let span = Length::inches(1) * 2 - Length::mm(1) + Length::um(200) + Length::ZERO;
        assert_eq!(((-span).abs().micrometres(), Unit::Centimetres.symbol()), (50_000, "cm"));
        assert_eq!(Unit::Inches.length().display(Unit::Millimetres).to_string(), "25.4mm");
        let (origin, spot) = (Point::default(), Point::um(30_000, 40_000));
        assert_eq!((origin.distance(spot), origin.bearing(spot)), (span, 37));
        assert!(origin.is_within(span, spot) && spot.x() < spot.y() && spot.y() < Point::LIMIT);
        assert_eq!((origin.toward(spot, Length::mm(5)) + spot).micrometres(), (33_000, 44_000));
        assert_eq!((spot - origin).display(Unit::Centimetres).to_string(), "(3cm, 4cm)");
        assert_eq!(Fixed::<2>::from_units(Fixed::<2>::whole(2).units() + 1).to_string(), "2.5");

        // From the published SplitMix64 and xoshiro256++.
        let mut dice = Seeded::new(1);
        assert_eq!(
            [dice.next_u64(), dice.next_u64()],
            [14971601782005023387, 13781649495232077965]
        );
        assert_eq!([dice.below(6), dice.below(6)], [0, 4]);
    }

    fn opens_whole<G: Recordable>(text: &str) {
        let save: Save = serde_json::from_str(text).unwrap();
        assert_eq!((save.game.as_str(), save.rules.as_str()), (G::TITLE, G::FINGERPRINT));
        let recording = Recording::<G>::open(&save, &mut ()).unwrap();
        assert_eq!(recording.save(), &save);
        assert!(matches!(recording.game().turn(), Some(Turn::Over(_))));
    }

    #[test]
    fn saved_games() {
        opens_whole::<alder_ford::Game>(include_str!("saves/alder_ford.json"));
        opens_whole::<kuhn_poker::Game>(include_str!("saves/kuhn_poker.bots.json"));
        opens_whole::<poltava::Game>(include_str!("saves/poltava.json"));
        opens_whole::<rank_and_file::Game>(include_str!("saves/rank_and_file.json"));

        let mut played = Recording::<ferry::Game>::new(ferry::Options { reach: Length::cm(3) });
        played.advance(&mut Highest, &mut ());
        played.apply(ferry::Action::Row { boat: ferry::Boat::Otter }).unwrap();
        played.advance(&mut Highest, &mut ());
        let (save, fares) = (played.save(), played.game().fares());
        let row = Entry::Choice { side: "Crew".into(), action: "Row(Otter)".into() };
        assert_eq!(save.steps, [Entry::Answer("5".into()), row, Entry::Chance("3".into())]);
        assert_eq!((fares, save.options["reach"].as_str(), save.bots.len()), (8, "3cm", 0));

        let open = |save: &Save| Recording::<ferry::Game>::open(save, &mut ()).map(drop);
        assert!(matches!(open(&Save::default()), Err(OpenError::OtherGame { .. })));
        let mut odd = save.clone();
        odd.options.insert("reach".into(), "far".into());
        assert!(matches!(open(&odd), Err(OpenError::BadOption { name, .. }) if name == "reach"));

        let umpired: Save = serde_json::from_str(include_str!("saves/ferry.umpire.json")).unwrap();
        assert!(umpired.steps.iter().any(|step| matches!(step, Entry::Prose(_))));
        let correction = Entry::Correction { cell: "Heron.leaks".into(), value: "1".into() };
        assert!(umpired.steps.contains(&correction));
    }
}
