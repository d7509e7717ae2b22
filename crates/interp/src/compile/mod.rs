//! From the IR to bytecode.
//!
//! A game should be few words. Variables that nothing can change go among the constants. Functions
//! are compiled callees first, and each frame is placed just above the frames of its callees, so
//! functions that are never active together share their slots. Within a frame, slots are taken and
//! given back like a stack.

mod ask;
mod chance;
mod condition;
mod expr;
mod loops;
mod operator;
mod place;
mod sieve;
mod stmt;

use std::collections::BTreeSet;

use playsheet_ir::{
    Arena, Expr, FunctionId, Liveness, LocalId, LoopId, Place, Program, Stmt, Summary, Type, Value,
    VarId, VarRole, Visibility,
};
use playsheet_runtime::Length;
use playsheet_runtime::support::Field;
use rustc_hash::FxHashMap;

use crate::code::{Callable, Code, Frame, Instr, NO_FRAME, Pc};
use crate::layout::Layout;
use crate::machine::Entries;
use crate::memory::Slot;

/// The parts of a [`Machine`](crate::Machine) that compiling makes.
pub(crate) struct Compiled {
    pub(crate) code: Code,
    pub(crate) functions: Arena<FunctionId, Callable>,
    pub(crate) vars: Arena<VarId, Slot>,
    pub(crate) entries: Entries,
    pub(crate) template: Vec<u64>,
    pub(crate) frames: usize,
}

pub(crate) fn compile(program: &Program, summary: &Summary, layout: &Layout) -> Compiled {
    let mut compiler = Compiler {
        program,
        summary,
        layout,
        code: Code { instrs: vec![Instr::Halt], ..Code::default() },
        constants: FxHashMap::default(),
        labels: Vec::new(),
        vars: Arena::default(),
        functions: program.functions.ids().map(|_| Callable::default()).collect(),
        scope: Scope::default(),
    };
    let mut template = compiler.place_vars();
    let frames = template.len();
    let (end, entries) = compiler.all_functions(Slot(frames as u32));
    template.resize(end.index(), 0);

    let Compiler { mut code, labels, functions, vars, .. } = compiler;
    let targets = code.instrs.iter_mut().filter_map(Instr::target_mut).chain(&mut code.targets);
    targets.for_each(|target| *target = labels[target.0 as usize]);
    Compiled { code, functions, vars, entries, template, frames }
}

struct Compiler<'p> {
    program: &'p Program,
    summary: &'p Summary,
    layout: &'p Layout,
    code: Code,
    constants: FxHashMap<Vec<u64>, Slot>,
    /// Where each label was put.
    labels: Vec<Pc>,
    vars: Arena<VarId, Slot>,
    functions: Arena<FunctionId, Callable>,
    scope: Scope,
}

/// The function that is being compiled.
#[derive(Default)]
struct Scope {
    function: FunctionId,
    link: Slot,
    result: Slot,
    /// The first free slot, and the highest that it has been.
    free: Slot,
    end: Slot,
    homes: FxHashMap<LocalId, Slot>,
    /// The locals that are in scope, and the states of the enclosing loops.
    held: Vec<Held>,
    exits: FxHashMap<LoopId, Pc>,
    liveness: Liveness,
}

struct Held {
    slot: Slot,
    width: u32,
    local: Option<LocalId>,
}

/// Appends to a table of the code, and gives the index.
fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}

impl<'p> Compiler<'p> {
    /// Gives each variable its slots, and returns the first values of those that are in the game.
    fn place_vars(&mut self) -> Vec<u64> {
        let (program, mut template) = (self.program, Vec::new());
        let mut written = playsheet_ir::Vars::default();
        program
            .functions
            .ids()
            .for_each(|id| written.include(&self.summary.of_function(id).writes));
        written.extend(program.late_turns);
        for (id, var) in program.vars.iter() {
            let cells = var.initial.iter().cycle().take(program.cell_count(id) as usize);
            let encode = |first: &Expr| {
                self.layout.encode(&var.ty, first.as_literal().unwrap_or(&Value::None))
            };
            let words: Vec<u64> = cells.flat_map(encode).collect();
            let is_known = var.initial.iter().all(|first| first.as_literal().is_some());
            let slot = if is_known && var.role != VarRole::Option && !written.contains(id) {
                self.constant(words)
            } else {
                template.extend(&words);
                Slot((template.len() - words.len()) as u32)
            };
            self.vars.push(slot);
        }
        template
    }

    /// Compiles everything, with frames from `floor` upward. Gives the end of the highest.
    fn all_functions(&mut self, mut floor: Slot) -> (Slot, Entries) {
        let program = self.program;
        // Any store may ask who sees it, so these lie below all the rest.
        let seers = program.vars.values().filter_map(|var| match var.visibility {
            Visibility::All => None,
            Visibility::Some(seers) => Some(seers),
        });
        for roots in [seers.collect::<Vec<_>>(), program.functions.ids().collect()] {
            for id in program.callees_first(roots) {
                if self.functions[id].entry == Pc::HALT {
                    self.function(id, floor);
                }
            }
            floor = self.functions.values().map(|callee| callee.end).fold(floor, Slot::max);
        }

        self.scope = Scope { free: floor, end: floor, ..Scope::default() };
        let initialise = self.here();
        program.vars.ids().for_each(|var| self.initialise(var));
        self.emit(Instr::Halt);
        let [setup, sequence] = [program.setup, program.sequence].map(|function| {
            let start = self.here();
            if let Some(function) = function {
                self.jump_into(function, NO_FRAME);
            }
            start
        });
        self.emit(Instr::Unfinished);
        (self.scope.end, Entries { initialise, setup, sequence })
    }

    fn initialise(&mut self, id: VarId) {
        let var = &self.program.vars[id];
        let width = self.layout.width(&var.ty);
        for (first, cell) in var.initial.iter().cycle().zip(0..self.program.cell_count(id) as u32) {
            if first.as_literal().is_none() {
                self.compute(self.vars[id] + cell * width, first);
            }
        }
    }

    fn function(&mut self, id: FunctionId, floor: Slot) {
        let function = &self.program.functions[id];
        let calls = function.calls().into_iter();
        let base = calls.map(|(callee, _)| self.functions[callee].end).fold(floor, Slot::max);
        let liveness =
            if self.can_pause(id) { Liveness::new(&function.body) } else { Liveness::default() };
        self.scope = Scope { function: id, free: base, end: base, liveness, ..Scope::default() };
        self.scope.link = self.reserve(1);
        self.scope.result = self.reserve(self.layout.total_width(&function.result));
        let params = function.params.iter().map(|param| self.introduce(param.local)).collect();
        let (entry, Scope { link, result, .. }) = (self.here(), &self.scope);
        let (link, result) = (*link, *result);
        self.block(&function.body);
        self.emit(Instr::Return { link });
        self.functions[id] = Callable { entry, link, result, params, end: self.scope.end };
    }

    fn can_pause(&self, function: FunctionId) -> bool {
        let effects = self.summary.of_function(function);
        effects.asks || effects.steps || effects.chance
    }

    /// Records what the function needs while it is paused in a statement: the live locals, the
    /// states of its loops, and some operands with their widths.
    fn frame(&mut self, stmt: &Stmt, operands: &[(Slot, u32)]) -> u32 {
        let Scope { link, end, held, liveness, .. } = &self.scope;
        let held =
            held.iter().filter(|held| held.local.is_none_or(|local| liveness.keeps(stmt, local)));
        let operands = operands.iter().copied().filter(|(slot, _)| (link..end).contains(&slot));
        let spans = held.map(|held| (held.slot, held.width)).chain(operands).chain([(*link, 1)]);
        let slots: BTreeSet<usize> =
            spans.flat_map(|(slot, width)| slot.index()..(slot + width).index()).collect();
        let slots = Vec::from_iter(slots);
        let live = slots.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len());
        add(&mut self.code.frames, Frame { link: *link, live: live.collect() })
    }

    fn emit(&mut self, instr: Instr) {
        self.code.instrs.push(instr);
    }

    fn here(&self) -> Pc {
        Pc(self.code.instrs.len() as u32)
    }

    fn label(&mut self) -> Pc {
        Pc(add(&mut self.labels, Pc::HALT))
    }

    fn put(&mut self, label: Pc) {
        self.labels[label.0 as usize] = self.here();
    }

    /// Compiles something that may jump to its own end.
    fn skippable(&mut self, body: impl FnOnce(&mut Self, Pc)) {
        let end = self.label();
        body(self, end);
        self.put(end);
    }

    /// Compiles something, and then gives back the slots that it took.
    fn scoped(&mut self, body: impl FnOnce(&mut Self)) {
        let (free, held) = (self.scope.free, self.scope.held.len());
        body(self);
        self.scope.free = free;
        self.scope.held.truncate(held);
    }

    fn reserve(&mut self, width: u32) -> Slot {
        let slot = self.scope.free;
        self.scope.free = slot + width;
        self.scope.end = self.scope.end.max(self.scope.free);
        slot
    }

    fn introduce(&mut self, local: LocalId) -> Slot {
        let slot = self.reserve(self.layout.width(self.local_type(local)));
        self.house(local, slot);
        slot
    }

    fn house(&mut self, local: LocalId, slot: Slot) {
        let width = self.layout.width(self.local_type(local));
        self.scope.homes.insert(local, slot);
        self.scope.held.push(Held { slot, width, local: Some(local) });
    }

    fn local_type(&self, local: LocalId) -> &'p Type {
        &self.program.functions[self.scope.function].locals[local].ty
    }

    fn place_type(&self, place: &Place) -> &'p Type {
        match place {
            Place::Local(local) => self.local_type(*local),
            Place::Cell(var, _) => &self.program.vars[*var].ty,
        }
    }

    fn constant(&mut self, words: Vec<u64>) -> Slot {
        let pool = &mut self.code.constants;
        *self.constants.entry(words).or_insert_with_key(|words| {
            pool.extend(words);
            Slot::FIRST_CONSTANT + (pool.len() - words.len()) as u32
        })
    }

    fn number(&mut self, value: i64) -> Slot {
        self.constant(vec![value as u64])
    }

    fn field(&self) -> Field {
        let field = |(width, depth)| Field::new(Length::um(width), Length::um(depth));
        self.program.field.map_or(Field::BOUNDLESS, field)
    }

    fn copy(&mut self, to: Slot, from: Slot, width: u32) {
        if to != from {
            self.emit(if width == 1 {
                Instr::Move(to, from)
            } else {
                Instr::Copy { to, from, width }
            });
        }
    }

    fn set(&mut self, to: Slot, value: i64) {
        let from = self.number(value);
        self.copy(to, from, 1);
    }

    fn clear(&mut self, to: Slot, width: u32) {
        if width > 0 {
            let zeros = self.constant(vec![0; width as usize]);
            self.copy(to, zeros, width);
        }
    }
}
