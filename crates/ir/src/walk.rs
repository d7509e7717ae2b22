//! The direct children of each node, for passes that treat most nodes alike.

use crate::{Audience, Block, Expr, ExprKind, Place, Reading, Reduce, Source, Stmt, StmtKind};

/// Writes each walk twice, for shared and for mutable references.
macro_rules! walks {
    ($exprs:ident, $blocks:ident, $walk:ident, $walk_stmts:ident, $($mut:ident)?) => {
        impl Place {
            /// Visits the indices.
            pub fn $exprs<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match self {
                    Place::Local(_) => {}
                    Place::Cell(_, indices) => IntoIterator::into_iter(indices).for_each(visit),
                }
            }
        }

        impl Source {
            /// Visits the operands.
            pub fn $exprs<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match self {
                    Source::Items(items) => visit(items),
                    Source::Range(a, b, _) | Source::Points { centre: a, within: b, .. } => {
                        visit(a);
                        visit(b);
                    }
                }
            }
        }

        impl Audience {
            /// Visits the set of sides, if there is one.
            pub fn $exprs<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match self {
                    Audience::All => {}
                    Audience::Only(sides) | Audience::Others(sides) => visit(sides),
                }
            }
        }

        impl Expr {
            /// Visits the direct operands, in order.
            pub fn $exprs<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match &$($mut)? self.kind {
                    ExprKind::Literal(_) => {}
                    ExprKind::Read(place) => place.$exprs(visit),
                    ExprKind::Call(_, args) | ExprKind::Apply(_, args) => {
                        IntoIterator::into_iter(args).for_each(visit);
                    }
                    ExprKind::And(a, b) | ExprKind::Or(a, b) | ExprKind::Let(_, a, b) => {
                        visit(a);
                        visit(b);
                    }
                    ExprKind::If(condition, a, b) => {
                        visit(condition);
                        visit(a);
                        visit(b);
                    }
                    ExprKind::Fold(fold) => {
                        let fold = &$($mut)? **fold;
                        fold.source.$exprs(visit);
                        if let Some(filter) = &$($mut)? fold.filter {
                            visit(filter);
                        }
                        match &$($mut)? fold.reduce {
                            Reduce::Any => {}
                            Reduce::Collect(each)
                            | Reduce::Sum(each)
                            | Reduce::Least(each)
                            | Reduce::Most(each) => visit(each),
                        }
                    }
                    ExprKind::Where(_, value) => visit(value),
                    ExprKind::Reach(reach) => {
                        let reach = &$($mut)? **reach;
                        visit(&$($mut)? reach.start);
                        visit(&$($mut)? reach.budget);
                        IntoIterator::into_iter(&$($mut)? reach.args).for_each(visit);
                    }
                }
            }

            /// Visits this expression and all inside it, operands first.
            pub fn $walk(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Expr)) {
                self.$exprs(&mut |operand| operand.$walk(visit));
                visit(self);
            }
        }

        impl Stmt {
            /// Visits the statement's own expressions, and not those of its blocks.
            pub fn $exprs<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match &$($mut)? self.kind {
                    StmtKind::Let(_, value)
                    | StmtKind::If(value, ..)
                    | StmtKind::Pick(_, value)
                    | StmtKind::End(value)
                    | StmtKind::Mark(_, value)
                    | StmtKind::Return(Some(value))
                    | StmtKind::Branch(Some(value))
                    | StmtKind::Umpire { default: value, .. } => visit(value),
                    StmtKind::Assign(place, value) => {
                        place.$exprs(visit);
                        visit(value);
                    }
                    StmtKind::Change(change) => {
                        change.place.$exprs(visit);
                        visit(&$($mut)? change.amount);
                    }
                    StmtKind::Call { args, .. } | StmtKind::Match(args, _) => {
                        IntoIterator::into_iter(args).for_each(visit);
                    }
                    StmtKind::For { source, .. } => source.$exprs(visit),
                    StmtKind::Roll(roll) => {
                        let roll = &$($mut)? **roll;
                        visit(&$($mut)? roll.count);
                        if let Some(keep) = &$($mut)? roll.keep {
                            visit(&$($mut)? keep.count);
                        }
                        if let Reading::Successes(success) = &$($mut)? roll.reading {
                            let success = &$($mut)? **success;
                            visit(&$($mut)? success.modifier);
                            visit(&$($mut)? success.target);
                        }
                        roll.audience.$exprs(visit);
                    }
                    StmtKind::Ask(ask) => {
                        let ask = &$($mut)? **ask;
                        visit(&$($mut)? ask.side);
                        for offer in &$($mut)? ask.offers {
                            for (_, source) in &$($mut)? offer.args {
                                source.$exprs(visit);
                            }
                            if let Some(guard) = &$($mut)? offer.guard {
                                visit(guard);
                            }
                        }
                    }
                    StmtKind::Emit(_, args, audience) => {
                        IntoIterator::into_iter(args).for_each(&mut *visit);
                        audience.$exprs(visit);
                    }
                    StmtKind::Loop(..)
                    | StmtKind::Break(_)
                    | StmtKind::Return(None)
                    | StmtKind::Uniform(_)
                    | StmtKind::Branch(None)
                    | StmtKind::Merge
                    | StmtKind::Tick
                    | StmtKind::Boundary
                    | StmtKind::Fault(_) => {}
                }
            }

            /// Visits the blocks directly inside the statement.
            pub fn $blocks<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Block)) {
                match &$($mut)? self.kind {
                    StmtKind::If(_, then, otherwise) => {
                        visit(then);
                        visit(otherwise);
                    }
                    StmtKind::Match(_, arms) => {
                        IntoIterator::into_iter(arms).for_each(|arm| visit(&$($mut)? arm.body));
                    }
                    StmtKind::For { body, .. } | StmtKind::Loop(_, body) => visit(body),
                    StmtKind::Ask(ask) => {
                        let ask = &$($mut)? **ask;
                        for offer in &$($mut)? ask.offers {
                            visit(&$($mut)? offer.body);
                        }
                        visit(&$($mut)? ask.otherwise);
                    }
                    StmtKind::Let(..)
                    | StmtKind::Assign(..)
                    | StmtKind::Change(_)
                    | StmtKind::Call { .. }
                    | StmtKind::Break(_)
                    | StmtKind::Return(_)
                    | StmtKind::Roll(_)
                    | StmtKind::Pick(..)
                    | StmtKind::Uniform(_)
                    | StmtKind::Umpire { .. }
                    | StmtKind::Emit(..)
                    | StmtKind::Branch(_)
                    | StmtKind::Mark(..)
                    | StmtKind::Merge
                    | StmtKind::Tick
                    | StmtKind::Boundary
                    | StmtKind::End(_)
                    | StmtKind::Fault(_) => {}
                }
            }
        }

        /// Visits every statement of a block at any depth, each before those inside it.
        pub fn $walk_stmts(block: &$($mut)? [Stmt], visit: &mut impl FnMut(&$($mut)? Stmt)) {
            for stmt in block {
                visit(stmt);
                stmt.$blocks(&mut |inner| $walk_stmts(inner, visit));
            }
        }
    };
}

walks!(exprs, blocks, walk, walk_stmts,);
walks!(exprs_mut, blocks_mut, walk_mut, walk_stmts_mut, mut);

/// Replaces each statement of a block, at any depth, with those that a function makes of it.
pub fn expand_stmts(block: &mut Block, rewrite: &impl Fn(Stmt) -> Vec<Stmt>) {
    for mut stmt in std::mem::take(block) {
        stmt.blocks_mut(&mut |inner| expand_stmts(inner, rewrite));
        block.extend(rewrite(stmt));
    }
}
