//! The call graph.

use crate::{
    Arena, Expr, ExprKind, Function, FunctionId, Program, Span, Stmt, StmtKind, walk_stmts,
};

impl Expr {
    /// The function that it calls itself, if it does.
    pub fn callee(&self) -> Option<FunctionId> {
        if let ExprKind::Reach(reach) = &self.kind {
            return Some(reach.cost);
        }
        if let ExprKind::Call(function, _) = self.kind { Some(function) } else { None }
    }
}

impl Stmt {
    /// Visits the functions that it calls, and not those that its blocks call.
    pub fn callees(&self, visit: &mut impl FnMut(FunctionId)) {
        self.exprs(&mut |expr| {
            expr.walk(&mut |part| part.callee().into_iter().for_each(&mut *visit))
        });
        if let StmtKind::Call { function, .. } = self.kind {
            visit(function);
        }
    }
}

impl Function {
    /// The functions that it calls directly, each with the statement that calls it.
    pub fn calls(&self) -> Vec<(FunctionId, Span)> {
        let mut calls = Vec::new();
        walk_stmts(&self.body, &mut |stmt| stmt.callees(&mut |it| calls.push((it, stmt.span))));
        calls
    }
}

impl Program {
    /// The roots and all that they can call, each function after those that it calls.
    pub fn callees_first(&self, roots: impl IntoIterator<Item = FunctionId>) -> Vec<FunctionId> {
        let mut seen: Arena<FunctionId, bool> = self.functions.values().map(|_| false).collect();
        let mut order = Vec::new();
        let mut stack: Vec<_> = roots.into_iter().map(|root| (root, false)).collect();
        stack.reverse();
        while let Some((function, expanded)) = stack.pop() {
            if expanded {
                order.push(function);
            } else if !std::mem::replace(&mut seen[function], true) {
                stack.push((function, true));
                let calls = self.functions[function].calls();
                stack.extend(calls.into_iter().rev().map(|(callee, _)| (callee, false)));
            }
        }
        order
    }
}
