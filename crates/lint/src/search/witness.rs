//! A game that shows that something can happen.
//!
//! A witness is made only by playing its replies on a new game, checking each, and seeing the goal
//! come about. So a mistake in a search can lose a witness, but cannot make a false one.

use playsheet_interp::{Event, Halt, Machine, Query, Scout, show};
use playsheet_ir::{
    EventRole, FaultId, LandmarkId, LandmarkKind, Program, Span, Type, Value, VarId,
};
use playsheet_runtime::{Entry, Game as _, Outcome};

use super::reply::Reply;

/// A summary has no more steps once it has so many characters.
const SUMMARY_WIDTH: usize = 90;
/// The most dice of one throw that it shows.
const DICE_SHOWN: usize = 12;

/// What a game can come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// It passes a landmark.
    Landmark(LandmarkId),
    /// It ends in a fault.
    Fault(FaultId),
    /// It goes round a loop for ever, with nothing to roll, draw or choose.
    Loop,
    /// It waits for chance or a choice, but nothing from there on can end it.
    Trap,
}

/// A game, from its start to something that happens in it. It never goes past prose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The options that differ from their defaults.
    pub options: Vec<(VarId, Value)>,
    /// Every outcome of chance and every choice, in order, even where there was only one.
    pub steps: Vec<Step>,
    /// What happens after the last of them, before another is needed.
    pub goal: Goal,
    /// For a loop or a trap, the statement that the game is in.
    pub stuck_at: Option<Span>,
}

/// One thing that the rules leave open, and how it went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A card is drawn, or something else is picked at random: its type, and its raw value.
    Draw(Type, i64),
    /// Dice are thrown: the type of a face, and each face in turn, with rerolls and explosions.
    Roll(Type, Vec<i64>),
    /// The umpire answers a question: the type of the answer, and its raw value.
    Answer(Type, i64),
    /// A side decides.
    Choose {
        /// Its name.
        side: String,
        /// Where the action stands among the legal ones.
        position: usize,
        /// The action, as the rules write it.
        action: String,
    },
}

impl Witness {
    /// Plays some replies on a new game, and gives that game if it comes to the goal. `fuel` is for
    /// each run between forks.
    pub(super) fn replay<'m>(
        machine: &'m Machine,
        (options, replies): (Vec<(VarId, Value)>, Vec<Reply>),
        goal: Goal,
        fuel: u64,
        mut log: Option<&mut Vec<Event<'m>>>,
    ) -> Option<Self> {
        let (mut scout, mut steps) = (Scout::new(machine), Vec::new());
        let (mut game, mut replies) = (scout.start(machine, &options), replies.into_iter());
        let landmark = if let Goal::Landmark(landmark) = goal { Some(landmark) } else { None };
        let is_passed = |scout: &mut Scout| scout.passed().any(|it| Some(it) == landmark);
        scout.goal = landmark;
        let mut stuck_at = None;
        while !is_passed(&mut scout) {
            scout.trace.fuel = fuel;
            let halt = scout.explore(&mut game, log.as_deref_mut());
            if is_passed(&mut scout) {
                if let (Some(log), Some(role)) = (log, announcement(machine.program(), goal)) {
                    let mut next = Vec::new();
                    scout.explore(&mut game, Some(&mut next));
                    log.extend(next.into_iter().take(1).filter(|it| has_role(machine, it, role)));
                }
                break;
            }
            let reply = match (halt, goal, replies.next()) {
                (Halt::Chance | Halt::Decision, _, Some(reply)) if reply.fits(&game) => reply,
                (Halt::Over(Outcome::Fault(met)), Goal::Fault(fault), _) if met == fault => break,
                (Halt::Endless, Goal::Loop, _)
                | (Halt::Chance | Halt::Decision, Goal::Trap, None) => {
                    stuck_at = game.span(halt);
                    break;
                }
                _ => return None,
            };
            let query = game.query();
            if let Reply::Action(position) = reply {
                let side = game.side_name(game.decider()?).to_owned();
                let action = game.nth_action(position)?.to_string();
                steps.push(Step::Choose { side, position, action });
            }
            let thrown = reply.give(&mut game, log.as_deref_mut());
            steps.extend(match (query, reply) {
                (Some((Query::Roll(_, die), _)), _) => {
                    Some(Step::Roll(die.ty.clone(), thrown.to_vec()))
                }
                (Some((Query::Umpire(..), ty)), Reply::Value(it)) => {
                    Some(Step::Answer(ty.clone(), it))
                }
                (Some((_, ty)), Reply::Value(it)) => Some(Step::Draw(ty.clone(), it)),
                _ => None,
            });
        }
        Some(Witness { options, steps, goal, stuck_at })
    }

    /// Its options, draws, rolls and choices, on one line.
    pub fn summary(&self, machine: &Machine) -> String {
        let program = machine.program();
        let mut steps = String::new();
        for step in &self.steps {
            if steps.chars().count() >= SUMMARY_WIDTH {
                steps += &format!(", … ({} in all)", self.steps.len());
                break;
            }
            steps += if steps.is_empty() { "" } else { ", " };
            steps += &step.describe(program);
        }
        if steps.is_empty() {
            steps += "start a game";
        }
        match self.settings(program) {
            Some(settings) => format!("with {settings}: {steps}"),
            None => steps,
        }
    }

    /// What happens in it, a sentence to a line.
    pub fn story(&self, machine: &Machine) -> Vec<String> {
        let (mut log, replies) = (Vec::new(), self.steps.iter().map(Step::reply).collect());
        Self::replay(
            machine,
            (self.options.clone(), replies),
            self.goal,
            u64::MAX / 2,
            Some(&mut log),
        );
        let settings = self.settings(machine.program());
        let settings = settings.map(|settings| format!("The game is played with {settings}."));
        settings.into_iter().chain(log.iter().map(Event::to_string)).collect()
    }

    /// Its steps, as a save holds them.
    pub fn entries(&self, program: &Program) -> Vec<Entry> {
        self.steps.iter().flat_map(|step| step.entries(program)).collect()
    }

    fn settings(&self, program: &Program) -> Option<String> {
        let setting = |(var, value): &(VarId, Value)| {
            let var = &program.vars[*var];
            format!("{} = {}", var.about.name, show(program, &var.ty, value))
        };
        self.options.iter().map(setting).reduce(|all, next| format!("{all} and {next}"))
    }
}

/// The sentence that follows a goal's mark and says that it has happened, if one does.
fn announcement(program: &Program, goal: Goal) -> Option<EventRole> {
    let Goal::Landmark(landmark) = goal else { return None };
    match program.landmarks[landmark].kind {
        LandmarkKind::Phase(_) => Some(EventRole::Phase),
        LandmarkKind::Step => Some(EventRole::Step),
        LandmarkKind::Effect { .. } => Some(EventRole::Card),
        _ => None,
    }
}

fn has_role(machine: &Machine, event: &Event<'_>, role: EventRole) -> bool {
    event.told().is_some_and(|(event, _)| machine.program().events[event].role == role)
}

impl Step {
    fn reply(&self) -> Reply {
        match self {
            Step::Draw(_, value) | Step::Answer(_, value) => Reply::Value(*value),
            Step::Roll(_, faces) => Reply::Dice(faces[..].into()),
            Step::Choose { position, .. } => Reply::Action(*position),
        }
    }

    fn describe(&self, program: &Program) -> String {
        let scalar = |ty, value: &i64| show(program, ty, &Value::Scalar(*value));
        match self {
            Step::Draw(ty, value) => {
                let is_card = program.piles.iter().any(|pile| *ty == Type::Member(pile.deck));
                format!("{} {}", if is_card { "draw" } else { "pick" }, scalar(ty, value))
            }
            Step::Roll(_, faces) if faces.is_empty() => "roll no dice".into(),
            Step::Roll(ty, faces) => {
                let shown: Vec<_> =
                    faces.iter().take(DICE_SHOWN).map(|it| scalar(ty, it)).collect();
                format!(
                    "roll {}{}",
                    shown.join(" "),
                    if faces.len() > DICE_SHOWN { " …" } else { "" }
                )
            }
            Step::Answer(ty, value) => format!("answer {}", scalar(ty, value)),
            Step::Choose { side, action, .. } => format!("choose {action} for {side}"),
        }
    }

    fn entries(&self, program: &Program) -> Vec<Entry> {
        let scalar = |ty, value: &i64| show(program, ty, &Value::Scalar(*value));
        match self {
            Step::Draw(ty, value) => vec![Entry::Chance(scalar(ty, value))],
            Step::Roll(ty, faces) => faces.iter().map(|it| Entry::Chance(scalar(ty, it))).collect(),
            Step::Answer(ty, value) => vec![Entry::Answer(scalar(ty, value))],
            Step::Choose { side, action, .. } => {
                vec![Entry::Choice { side: side.clone(), action: action.clone() }]
            }
        }
    }
}
