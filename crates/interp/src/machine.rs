//! A program, compiled and ready to play.

use playsheet_ir::{
    Arena, DomainId, DomainRole, FunctionId, Program, Summary, Value, VarId, VarRole,
};

use crate::Game;
use crate::code::{Callable, Code, Pc};
use crate::compile::{Compiled, compile};
use crate::event::Rules;
use crate::execute::{Watch, execute_pure};
use crate::layout::Layout;
use crate::links::Links;
use crate::memory::Slot;

/// The code and the constants of a ruleset, which all of its games share.
#[derive(Debug)]
pub struct Machine {
    pub(crate) program: Program,
    pub(crate) summary: Summary,
    pub(crate) layout: Layout,
    pub(crate) code: Code,
    pub(crate) maps: Arena<DomainId, Links>,
    pub(crate) functions: Arena<FunctionId, Callable>,
    pub(crate) vars: Arena<VarId, Slot>,
    pub(crate) entries: Entries,
    /// The words of a new game, but for what depends on the options.
    template: Vec<u64>,
    /// Where the variables end and the frames begin.
    pub(crate) frames: usize,
}

/// The ways into the code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entries {
    /// Works out the first values that are not literals, and halts.
    pub(crate) initialise: Pc,
    /// Runs the set-up, and goes on to the sequence.
    pub(crate) setup: Pc,
    pub(crate) sequence: Pc,
}

impl Machine {
    /// Compiles a program that has passed the IR's verifier.
    pub fn new(program: Program) -> Self {
        let (summary, layout) = (Summary::new(&program), Layout::new(&program));
        let Compiled { code, functions, vars, entries, template, frames } =
            compile(&program, &summary, &layout);
        let maps = program.domains.values().map(|domain| {
            let DomainRole::Spaces(map) = &domain.role else { return Links::default() };
            Links::new(map)
        });
        let maps = maps.collect();
        Machine { program, summary, layout, code, maps, functions, vars, entries, template, frames }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What each of its functions can do.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The links of a map.
    pub fn links(&self, map: DomainId) -> &Links {
        &self.maps[map]
    }

    /// A new game. Each value is of its option's type; the other options have their defaults.
    ///
    /// # Panics
    /// If a variable is neither an option nor [`Program::late_turns`].
    pub fn game(&self, options: &[(VarId, Value)]) -> Game<'_> {
        self.watched_game(options, &mut ())
    }

    pub(crate) fn watched_game(
        &self,
        options: &[(VarId, Value)],
        watch: &mut impl Watch,
    ) -> Game<'_> {
        let mut words = self.template.clone();
        for (id, value) in options {
            let var = &self.program.vars[*id];
            let is_option = var.role == VarRole::Option || self.program.late_turns == Some(*id);
            assert!(is_option, "`{}` is not an option", var.about.name);
            let value = self.layout.encode(&var.ty, value);
            words[self.vars[*id].index()..][..value.len()].copy_from_slice(&value);
        }
        execute_pure(Rules(self), self.entries.initialise, &mut words, watch)
            .expect("a first value cannot fault");
        words[self.frames..].fill(0);
        Game::new(Rules(self), words)
    }
}
