//! Makes and uses [memos](Program::memos).

use playsheet_ir::{
    About, Expr, Op, Place, Program, StmtKind, Type, Value, Var, VarId, VarRole, Visibility,
};

/// One memo of a program.
pub(crate) struct Memo {
    var: VarId,
    ty: Type,
}

impl Memo {
    /// Adds an empty memo for values of a type, named after the function that keeps it.
    pub(crate) fn add(program: &mut Program, owner: &About, doc: String, ty: &Type) -> Self {
        let ty = ty.clone().or_none();
        let var = program.vars.push(Var {
            about: About {
                name: format!("{} memo", owner.name),
                label: None,
                doc,
                span: owner.span,
            },
            role: VarRole::Internal,
            indices: Vec::new(),
            ty: ty.clone(),
            initial: vec![Expr::literal(Value::None, ty.clone())],
            visibility: Visibility::All,
            announce: None,
            before_branch: None,
        });
        program.memos.push(var);
        Memo { var, ty }
    }

    pub(crate) fn is_empty(&self) -> Expr {
        self.read().equals(Expr::literal(Value::None, self.ty.clone()))
    }

    /// What it holds, where it is not empty.
    pub(crate) fn value(&self) -> Expr {
        Expr::apply(Op::Unwrap(None), [self.read()], self.ty.required().clone())
    }

    pub(crate) fn fill(&self, value: Expr) -> StmtKind {
        StmtKind::Assign(self.place(), Expr::apply(Op::Present, [value], self.ty.clone()))
    }

    pub(crate) fn forget(&self) -> StmtKind {
        StmtKind::Assign(self.place(), Expr::literal(Value::None, self.ty.clone()))
    }

    fn read(&self) -> Expr {
        Expr::read(self.place(), self.ty.clone())
    }

    fn place(&self) -> Place {
        Place::Cell(self.var, Vec::new())
    }
}
