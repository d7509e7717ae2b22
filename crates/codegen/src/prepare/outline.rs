//! Gives a function of its own to a loop that is written many times, as `order(each …)` is.
//!
//! A card table is then a line or two for each card. If the loop can pause, it is also cut only
//! once, and two cards that have the same left to do leave equal games.

use std::collections::HashMap;

use playsheet_ir::{
    About, Arena, Expr, Function, FunctionId, FunctionRole, Id, Local, LocalId, LoopId, Param,
    Place, Program, Source, Span, Stmt, StmtKind, Type, walk_stmts, walk_stmts_mut,
};

use super::is_atom;

/// A loop that only makes calls, with its operands taken out.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    /// The binder, the values, and then each other argument.
    locals: Vec<(String, Type)>,
    calls: Vec<(FunctionId, Vec<LocalId>)>,
}

pub(super) fn outline(program: &mut Program) {
    let mut uses: HashMap<Shape, usize> = HashMap::new();
    for function in program.functions.values().filter(|it| it.role != FunctionRole::Script) {
        walk_stmts(&function.body, &mut |stmt| {
            if let Some((shape, _)) = shape(program, &function.locals, stmt) {
                *uses.entry(shape).or_default() += 1;
            }
        });
    }
    let mut outlined: HashMap<Shape, FunctionId> = HashMap::new();
    for id in program.functions.ids() {
        let mut body = std::mem::take(&mut program.functions[id].body);
        walk_stmts_mut(&mut body, &mut |stmt| {
            let found = shape(program, &program.functions[id].locals, stmt);
            if let Some((shape, args)) = found.filter(|(shape, _)| uses.get(shape) > Some(&1)) {
                let function = *outlined.entry(shape).or_insert_with_key(|shape| {
                    let function = shape.function(program);
                    program.functions.push(function)
                });
                stmt.kind = StmtKind::Call { into: None, function, args };
            }
        });
        program.functions[id].body = body;
    }
}

/// The shape of a statement that is such a loop, and its operands.
fn shape(
    program: &Program,
    locals: &Arena<LocalId, Local>,
    stmt: &Stmt,
) -> Option<(Shape, Vec<Expr>)> {
    let StmtKind::For { binder, source: Source::Items(items), body, .. } = &stmt.kind else {
        return None;
    };
    let own = vec![(locals[*binder].name.clone(), locals[*binder].ty.clone())];
    let mut shape = Shape { locals: own, calls: Vec::new() };
    shape.locals.push(("each".into(), items.ty.clone()));
    let mut operands = vec![items.clone()];
    for stmt in body {
        let StmtKind::Call { into: None, function, args } = &stmt.kind else { return None };
        let callee = &program.functions[*function];
        let mut passed = Vec::new();
        for (arg, param) in args.iter().zip(&callee.params) {
            let Local { name, ty } = &callee.locals[param.local];
            let local = (name.clone(), ty.clone());
            let known = (2..shape.locals.len())
                .find(|&at| shape.locals[at] == local && operands[at - 1] == *arg);
            passed.push(LocalId::new(match known {
                _ if !is_atom(arg) => return None,
                _ if arg.as_local() == Some(*binder) => 0,
                Some(at) => at,
                None => {
                    operands.push(arg.clone());
                    shape.locals.push(local);
                    operands.len()
                }
            }));
        }
        shape.calls.push((*function, passed));
    }
    (!body.is_empty()).then_some((shape, operands))
}

impl Shape {
    fn function(&self, program: &Program) -> Function {
        let locals = self.locals.iter().cloned().map(|(name, ty)| Local { name, ty });
        let locals: Arena<LocalId, Local> = locals.collect();
        let read = |local: LocalId| Expr::read(Place::Local(local), locals[local].ty.clone());
        let stmt = |kind| Stmt { kind, span: Span::default() };
        let calls = self.calls.iter().map(|(function, args)| {
            let args = args.iter().copied().map(read).collect();
            stmt(StmtKind::Call { into: None, function: *function, args })
        });
        let (binder, source) = (LocalId::new(0), Source::Items(read(LocalId::new(1))));
        let each = StmtKind::For { label: LoopId::new(0), binder, source, body: calls.collect() };

        let callee = &program.functions[self.calls[self.calls.len() - 1].0].about;
        let (name, doc) =
            (format!("{} each", callee.name), format!("Runs `{}` for each in turn.", callee.name));
        let params =
            locals.ids().skip(1).map(|local| Param { local, default: None, capped: false });
        Function {
            about: About { name, label: None, doc, span: callee.span },
            role: FunctionRole::Internal,
            params: params.collect(),
            result: None,
            body: vec![stmt(each)],
            locals,
        }
    }
}
