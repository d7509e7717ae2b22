//! Steps, phases, delays, triggers and endings.

use super::types::{SIDE, Ty};
use super::{Power, Role, Scope, Writer};

/// The names that statements need before the sequence is written.
pub(super) struct Clock {
    pub steps: Vec<String>,
    pub phases: Vec<String>,
}

impl Writer {
    pub(super) fn clock(&mut self) -> Clock {
        let steps = self.several(1, 2, Self::member_name);
        let phases =
            if self.luck.percent(30) { self.several(2, 3, Self::member_name) } else { Vec::new() };
        let step = format!("‹{}›", steps.join("|"));
        self.add_values(&Ty::Flag, 1, &format!("(step is {step})"));
        if !phases.is_empty() {
            let phase = format!("‹{}›", phases.join("|"));
            self.add(Role::Leaf(Ty::Flag), Power::Reads, 3, &format!("(phase is {phase})"));
            self.add(Role::Line, Power::Asks, 2, &format!("go to {phase}"));
        }
        if self.luck.percent(30) {
            let (name, moment) = (self.name(), format!("‹|end of ›next {step}‹|| for $pure$side›"));
            self.put(&format!("state {name}[Side]: 0..5 capped = 2"));
            self.cell(&format!("{name}[$side]"), &Ty::Range(0, 5, true));
            self.add(Role::Statement, Power::Acts, 8, &format!("at {moment} $later"));
            self.add(
                Role::Line,
                Power::Acts,
                6,
                &format!("{name}[$side] ‹=|+=|-=› $small until {moment}"),
            );
        }
        Clock { steps, phases }
    }

    pub(super) fn time(&mut self, clock: &Clock, tables: &[String]) {
        self.scope = Scope { nesting: 1, ..Scope::new(Power::Asks) };
        for (position, phase) in clock.phases.iter().enumerate() {
            let begins = if position > 0 { "begins when $pure$flag\n" } else { "" };
            let head = self.fill(&format!("phase {phase}$tag {{\n{begins}"));
            self.put(&format!("{head}{}}}", tables.get(position).map_or("", String::as_str)));
        }
        for _ in 0..self.luck.pick(&[0, 0, 0, 1, 1, 2]) {
            let form = self.trigger("when", "$flag");
            self.put(&form);
        }
        if self.luck.percent(30) {
            let form = self.trigger("end when", "(turn > 2 and $flag)");
            self.put(&form);
        }
        if self.luck.percent(15) {
            self.declare("always $label: $pure(turn < 3 or $flag or $flag)");
        }

        self.scope = Scope { nesting: 1, ..Scope::new(Power::Hides) };
        if self.luck.percent(30) {
            let setup = self.block(1, 2, None);
            self.put(&format!("setup {setup}"));
        }
        let steps: Vec<_> = clock.steps.iter().map(|name| self.step(name)).collect();
        let (once, end) = match self.luck.percent(10) {
            true => (" once", String::new()),
            false => ("", self.fill("if turn >= ‹3|4|6|9› { ‹end game|($side) wins› }\n")),
        };
        self.put(&format!("sequence{once} {{\n{}\n{end}}}", steps.join("\n")));
    }

    /// The test is written before the set that it may use.
    fn trigger(&mut self, word: &str, test: &str) -> String {
        let (mut scope, mut sets) = (self.scope.clone(), String::new());
        if let Ty::Member(domain) = self.any_index()
            && self.luck.percent(50)
        {
            let (name, many) = (self.local_name(), self.number(&Ty::Set(domain)));
            sets = format!(" for {name} in {}", self.fill(&format!("$pure${many}")));
            scope.bind(&name, &Ty::Member(domain));
        }
        self.within(scope, |it| {
            let test = it.fill(&format!("$pure{test}"));
            format!("{word} {test}{sets} {}", it.block(1, 2, None))
        })
    }

    fn step(&mut self, name: &str) -> String {
        let (mut scope, head) = (Scope::new(Power::Hides), self.fill(&format!("step {name}$tag")));
        let side = self.local_name();
        let (before, after) = match self.luck.between(0, 9) {
            0 | 1 => (format!("for {side} in sides {{\n{head}"), "\n}"),
            2 => (format!("{head} for {side} in sides"), ""),
            3 => (format!("{}\n{head}", self.fill("‹if $flag|repeat 2 times› {")), "\n}"),
            _ => (head, ""),
        };
        if before.contains(&format!("for {side} in sides")) {
            scope.bind(&side, &SIDE);
        }
        format!("{before} {}{after}", self.within(scope, |it| it.block(1, 2, None)))
    }
}
