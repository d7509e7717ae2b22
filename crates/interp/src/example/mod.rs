//! Runs the writer's examples.
//!
//! An example never guesses: every die, draw and decision is scripted, and all that is scripted
//! must be used. The first thing that goes otherwise is the one failure that it reports.

mod expect;
mod script;
mod words;

use std::collections::VecDeque;

use playsheet_ir::{ChanceClaim, Example, ExampleLine, FunctionId, ScriptedChoice, Span, Value};
use playsheet_runtime::{Budget, Game as _, Outcome, Seeded};
use playsheet_source::{Code, Diagnostic};

use self::script::Script;
use crate::execute::Stop;
use crate::game::Suspended;
use crate::sink::Sink;
use crate::{Action, Game, Machine};

type Checked<T = ()> = Result<T, Diagnostic>;

/// Tests a claim about chances, from the game as it stands, for the line at a span.
type Judge = fn(&Game<'_>, &ChanceClaim, Span) -> Checked;

impl Machine {
    /// Plays an example. The interpreter works out no odds, so `judge` tests each `chance(…)`.
    ///
    /// # Errors
    /// If it does not go as it says.
    pub fn run_example(&self, example: &Example, judge: Judge) -> Result<(), Diagnostic> {
        let mut game = self.game(&example.options);
        game.pc = self.entries.sequence;
        let mut runner = Runner {
            machine: self,
            judge,
            game,
            budget: Budget::default(),
            script: Script::default(),
            choices: VecDeque::new(),
            setup: self.program.setup,
            any_deal: Seeded::new(0),
            title: example.span,
            interrupted: None,
            line: example.span,
            fault_expected: false,
        };
        let expects_fault = |(line, _): &(_, _)| matches!(line, ExampleLine::ExpectFault);
        let last_fault = example.lines.iter().rposition(expects_fault);
        for (position, (line, span)) in example.lines.iter().enumerate() {
            (runner.line, runner.fault_expected) = (*span, Some(position) <= last_fault);
            runner.line(line)?;
        }
        runner.set_up()?;
        runner.nothing_left()
    }
}

/// What a line has set going.
enum Task {
    /// A function, and what the game goes back to after it.
    Run(Suspended),
    /// The same, for the set-up.
    SetUp(Suspended),
    /// So many more steps.
    Play(u32),
}

struct Runner<'m, 'e> {
    machine: &'m Machine,
    judge: Judge,
    game: Game<'m>,
    budget: Budget,
    script: Script<'e>,
    choices: VecDeque<(&'e ScriptedChoice, Span)>,
    /// The set-up, until it has begun.
    setup: Option<FunctionId>,
    /// Settles the set-up's chance, where the example scripts none of that sort.
    any_deal: Seeded,
    title: Span,
    /// What carries on when the decision that is waiting is made.
    interrupted: Option<Task>,
    line: Span,
    /// Whether this line or a later one expects a fault.
    fault_expected: bool,
}

fn failure(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::ExampleFailed, span, message)
}

impl<'m, 'e> Runner<'m, 'e> {
    fn line(&mut self, line: &'e ExampleLine) -> Checked {
        if !matches!(
            line,
            ExampleLine::NextRoll(_) | ExampleLine::NextPick(..) | ExampleLine::Choose(_)
        ) {
            self.set_up()?;
        }
        match line {
            ExampleLine::NextRoll(face) => self.script.queue_roll(&face.ty, face.value, self.line),
            ExampleLine::NextPick(ty, value) => self.script.queue_pick(ty, *value, self.line),
            ExampleLine::Choose(choice) => {
                self.choices.push_back((choice, self.line));
                self.carry_on()?;
            }
            ExampleLine::Run(function) => self.run(*function)?,
            ExampleLine::Play(steps) => {
                self.ready_to_act(true)?;
                self.drive(Task::Play(*steps))?;
            }
            ExampleLine::Expect { condition, shown } => self.expect(*condition, shown)?,
            ExampleLine::ExpectChance(claim) => (self.judge)(&self.game, claim, self.line)?,
            ExampleLine::ExpectLegal(choice, legal) => self.expect_legal(choice, *legal)?,
            ExampleLine::ExpectAsked(side) => self.expect_asked(*side)?,
            ExampleLine::ExpectWinners(sides) => self.expect_winners(sides)?,
            ExampleLine::ExpectFault => self.expect_fault()?,
        }
        Ok(())
    }

    fn set_up(&mut self) -> Checked {
        let Some(setup) = self.setup.take() else { return Ok(()) };
        let suspended = self.game.enter(setup, &[]);
        self.drive(Task::SetUp(suspended))
    }

    fn run(&mut self, function: FunctionId) -> Checked {
        self.ready_to_act(self.machine.summary.of_function(function).asks)?;
        let earlier = self.interrupted.take();
        let suspended = self.game.enter(function, &[]);
        self.drive(Task::Run(suspended))?;
        // What is legal in a decision that was waiting may have changed.
        if earlier.is_some() && self.game.reopen() {
            self.interrupted = earlier;
            self.carry_on()?;
        }
        Ok(())
    }

    fn ready_to_act(&self, asks: bool) -> Checked {
        if self.game.outcome().is_some() {
            let failure =
                failure(self.line, format!("this line cannot be played: {}", self.situation()));
            Err(failure
                .help("only `expect` lines can follow the end; move this line up, or remove it"))
        } else if asks && self.interrupted.is_some() {
            Err(self.unanswered())
        } else {
            Ok(())
        }
    }

    fn carry_on(&mut self) -> Checked {
        self.interrupted.take().map_or(Ok(()), |task| self.drive(task))
    }

    /// Goes on with a task until it is done, a decision has no answer, or the game ends.
    fn drive(&mut self, mut task: Task) -> Checked {
        while !matches!(task, Task::Play(0)) {
            let in_setup = matches!(task, Task::SetUp(_));
            match (self.scripted_stop(in_setup)?, task) {
                (Stop::Boundary, Task::Play(steps)) => task = Task::Play(steps - 1),
                (Stop::Returned, Task::Run(suspended) | Task::SetUp(suspended)) => {
                    self.game.leave(suspended);
                    break;
                }
                (Stop::Ask(_), waiting) => {
                    self.interrupted = Some(waiting);
                    break;
                }
                (Stop::Over(Outcome::Fault(fault)), Task::SetUp(_)) if !self.fault_expected => {
                    return Err(self.setup_faulted(fault));
                }
                (Stop::Over(Outcome::Unfinished), Task::SetUp(_)) => {
                    return Err(self.setup_unfinished());
                }
                (Stop::Over(Outcome::Fault(fault)), _) if !self.fault_expected => {
                    let help =
                        "mend the rule; or, if this is meant, follow it with `expect a fault`";
                    return Err(self.faulted(fault).help(help));
                }
                (Stop::Over(Outcome::Unfinished), _) => return Err(self.unfinished()),
                (Stop::Over(_), _) => break,
                (Stop::Boundary | Stop::Returned | Stop::Chance, same) => task = same,
            }
        }
        Ok(())
    }

    /// Plays through all that the queues answer.
    fn scripted_stop(&mut self, in_setup: bool) -> Checked<Stop> {
        loop {
            let stop = self.game.proceed(&mut self.budget, &mut Sink::quiet());
            if stop == Stop::Chance {
                if in_setup && !self.script.covers(&self.game) {
                    self.game.sample(&mut self.any_deal, &mut Sink::quiet());
                } else {
                    self.script.answer(&mut self.game, self.line, in_setup)?;
                }
            } else if let Stop::Ask(_) = stop
                && let Some((choice, span)) = self.choices.pop_front()
            {
                let action = self.action(choice)?;
                if self.game.apply(action.clone()).is_err() {
                    return Err(self.illegal(span, &action));
                }
            } else {
                return Ok(stop);
            }
        }
    }

    fn action(&mut self, choice: &ScriptedChoice) -> Checked<Action<'m>> {
        let mut action =
            Action { rules: self.game.rules, choice: choice.choice, args: [][..].into() };
        for (&arg, field) in
            choice.args.iter().zip(&self.machine.program.choices[choice.choice].fields)
        {
            let value = self.evaluate(arg)?;
            action.args.extend(self.machine.layout.encode(&field.ty, &value));
        }
        Ok(action)
    }

    /// What a function gives, whatever the game is in the middle of.
    fn evaluate(&mut self, function: FunctionId) -> Checked<Value> {
        let suspended = self.game.enter(function, &[]);
        let result = match self.scripted_stop(false)? {
            Stop::Returned => Ok(self.game.result(function).unwrap_or(Value::None)),
            Stop::Ask(_) => Err(self.unanswered()),
            Stop::Over(Outcome::Fault(fault)) => {
                Err(self.faulted(fault).help("change the line, or the state that it reads"))
            }
            Stop::Over(Outcome::Unfinished) => Err(self.unfinished()),
            Stop::Over(_) | Stop::Chance | Stop::Boundary => {
                let failure =
                    failure(self.line, format!("this has no value: {}", self.situation()));
                Err(failure
                    .help("run the action on a line of its own, and then expect what it did"))
            }
        };
        self.game.leave(suspended);
        result
    }

    fn nothing_left(&self) -> Checked {
        self.script.nothing_left(&self.machine.program)?;
        let Some(&(choice, span)) = self.choices.front() else { return Ok(()) };
        let name = &self.machine.program.choices[choice.choice].about.name;
        Err(failure(span, format!("`{name}` is never chosen, because no decision comes up for it"))
            .label("this is left over")
            .help("remove it, or add the `play 1 step` or the action that leads to the decision"))
    }
}
