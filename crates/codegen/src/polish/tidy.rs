//! Turns the plain code that the other modules emit into what a person would write.
//!
//! They put every operand in parentheses and leave every function by `return`, which is always
//! right. Here the parentheses go (the printer puts back those that are needed), the last `return`
//! becomes a value, and nested `if`s collapse. Nothing here changes what the code does.

use std::mem::replace;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, ExprIf, Pat, Stmt, Token, parse_quote};

/// Visits the arguments of a `write!`, which to syn are only tokens.
pub(super) fn visit_arguments(visitor: &mut impl VisitMut, call: &mut syn::Macro) {
    if let Ok(mut args) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
        args.iter_mut().for_each(|arg| visitor.visit_expr_mut(arg));
        call.tokens = args.into_token_stream();
    }
}

/// The `a` of `-a`.
fn negated(expr: &mut Expr) -> Option<&mut Expr> {
    let Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) = expr else { return None };
    Some(expr)
}

/// Visits one file.
pub(super) struct Tidy;

impl VisitMut for Tidy {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Paren(paren) = expr {
            *expr = take(&mut paren.expr);
        }
        visit_mut::visit_expr_mut(self, expr);
        operands(expr).into_iter().for_each(unblock);
        if let Expr::If(branch) = expr {
            collapse(branch);
        } else if let Expr::Match(choice) = expr {
            choice.arms.iter_mut().for_each(|arm| unbrace(&mut arm.body));
            if let Some(block) = destructuring(choice) {
                *expr = block;
            }
        } else if let Expr::Loop(looping) = expr {
            drop_last_continue(&mut looping.body);
        } else if let Expr::Binary(common @ syn::ExprBinary { op: BinOp::BitAnd(_), .. }) = expr {
            [&mut *common.left, &mut *common.right].into_iter().for_each(enclose_sum);
        } else if let Some(beyond) = not_at_most(expr) {
            *expr = beyond;
        } else if let Some(value) = negated(expr).and_then(negated) {
            // rustc warns that `--a` looks like a decrement.
            *expr = take(value);
        } else if let Some(function) = forwarded(expr) {
            *expr = take(function);
        }
    }

    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        visit_mut::visit_local_init_mut(self, init);
        unblock(&mut init.expr);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        unblock(&mut field.expr);
        if matches!(&field.member, syn::Member::Named(name) if is_name(&field.expr, name)) {
            field.colon_token = None;
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        visit_mut::visit_field_pat_mut(self, field);
        if let (syn::Member::Named(name), Pat::Ident(binding)) = (&field.member, &*field.pat)
            && binding.ident == *name
        {
            field.colon_token = None;
        }
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        visit_mut::visit_pat_struct_mut(self, pattern);
        let is_wanted = |field: &syn::FieldPat| !matches!(*field.pat, Pat::Wild(_));
        if !pattern.fields.iter().all(is_wanted) {
            pattern.fields =
                std::mem::take(&mut pattern.fields).into_iter().filter(is_wanted).collect();
            pattern.rest = Some(syn::PatRest { attrs: Vec::new(), dot2_token: parse_quote!(..) });
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        end_with_value(&mut function.block);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        end_with_value(&mut function.block);
        visit_mut::visit_impl_item_fn_mut(self, function);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        if let Some(Stmt::Expr(Expr::Block(inner), None)) = block.stmts.last_mut()
            && inner.label.is_none()
        {
            let stmts = std::mem::take(&mut inner.block.stmts);
            block.stmts.pop();
            block.stmts.extend(stmts);
        }
        if let Some(last) = last_two_as_one(&mut block.stmts) {
            block.stmts.truncate(block.stmts.len() - 2);
            block.stmts.push(last);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_arguments(self, call);
    }
}

fn take(expr: &mut Expr) -> Expr {
    replace(expr, Expr::Verbatim(TokenStream::new()))
}

/// `(a - b) & c` means the same without its parentheses, but few readers know that, and clippy warns.
fn enclose_sum(expr: &mut Expr) {
    if let Expr::Binary(syn::ExprBinary { op: BinOp::Add(_) | BinOp::Sub(_), .. }) = expr {
        let (attrs, paren_token) = Default::default();
        *expr = Expr::Paren(syn::ExprParen { attrs, paren_token, expr: Box::new(take(expr)) });
    }
}

/// The parts of a call or an operation.
fn operands(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr {
        Expr::Call(call) => call.args.iter_mut().collect(),
        Expr::MethodCall(call) => call.args.iter_mut().chain([&mut *call.receiver]).collect(),
        Expr::Binary(binary) => vec![&mut binary.left, &mut binary.right],
        Expr::Unary(unary) => vec![&mut unary.expr],
        _ => Vec::new(),
    }
}

/// `{ value }` as `value`. It is what is left of `{ let x = value; x }`.
fn unblock(expr: &mut Expr) {
    if let Expr::Block(syn::ExprBlock { label: None, block, .. }) = expr
        && let [Stmt::Expr(only, None)] = &mut block.stmts[..]
    {
        *expr = take(only);
    }
}

fn is_name(expr: &Expr, name: &syn::Ident) -> bool {
    matches!(expr, Expr::Path(path) if path.path.is_ident(name))
}

/// `let x = e; x` as `e`, and `f().paused(..)?; Ok(())` as the call.
fn last_two_as_one(stmts: &mut [Stmt]) -> Option<Stmt> {
    let [.., before, Stmt::Expr(last, semicolon)] = stmts else { return None };
    let value =
        if let Expr::Return(leave) = last { leave.expr.as_deref_mut()? } else { &mut *last };
    match before {
        Stmt::Local(syn::Local { pat: Pat::Ident(binding), init: Some(init), .. })
            if is_name(value, &binding.ident) =>
        {
            *value = take(&mut init.expr)
        }
        Stmt::Expr(Expr::Try(tried), _)
            if matches!(&*tried.expr, Expr::MethodCall(call) if call.method == "paused")
                && is_ok_unit(value) =>
        {
            *value = take(&mut tried.expr);
        }
        _ => return None,
    }
    Some(Stmt::Expr(take(last), *semicolon))
}

fn is_ok_unit(expr: &Expr) -> bool {
    let Expr::Call(call) = expr else { return false };
    matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Ok"))
        && matches!(call.args.first(), Some(Expr::Tuple(tuple)) if tuple.elems.is_empty())
}

/// A `match` whose one arm only takes its subject apart, as a block with a `let`.
fn destructuring(choice: &mut syn::ExprMatch) -> Option<Expr> {
    let [arm] = &mut choice.arms[..] else { return None };
    let is_plain = match &arm.pat {
        Pat::Struct(pattern) => pattern.path.segments.len() == 1,
        pattern => matches!(pattern, Pat::Ident(_) | Pat::Tuple(_) | Pat::Wild(_)),
    };
    let (pattern, subject, body) = (&arm.pat, &choice.expr, &arm.body);
    is_plain.then(|| parse_quote!({ let #pattern = #subject; #body }))
}

/// `!(a <= b)` as `a > b`.
fn not_at_most(expr: &mut Expr) -> Option<Expr> {
    let Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_), expr: test, .. }) = expr else {
        return None;
    };
    let Expr::Binary(syn::ExprBinary { op: op @ BinOp::Le(_), .. }) = &mut **test else {
        return None;
    };
    *op = parse_quote!(>);
    Some(take(test))
}

/// The function that a closure does nothing but hand its argument to.
fn forwarded(expr: &mut Expr) -> Option<&mut Expr> {
    let Expr::Closure(closure) = expr else { return None };
    let (Some(Pat::Ident(input)), Expr::Call(call)) = (closure.inputs.first(), &mut *closure.body)
    else {
        return None;
    };
    let is_handed = call.args.len() == 1 && is_name(&call.args[0], &input.ident);
    (is_handed && closure.inputs.len() == 1).then_some(&mut *call.func)
}

/// Visits the blocks in which a statement ends, if it is an `if` or a `match`.
fn endings(expr: &mut Expr, visit: &mut impl FnMut(&mut Block)) {
    if let Expr::If(branch) = expr {
        visit(&mut branch.then_branch);
        branch.else_branch.iter_mut().for_each(|(_, otherwise)| endings(otherwise, visit));
    } else if let Expr::Match(choice) = expr {
        choice.arms.iter_mut().for_each(|arm| endings(&mut arm.body, visit));
    } else if let Expr::Block(block) = expr {
        visit(&mut block.block);
    }
}

fn end_with_value(block: &mut Block) {
    let Some(Stmt::Expr(last, semicolon)) = block.stmts.last_mut() else { return };
    match last {
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
            (*last, *semicolon) = (take(value), None);
        }
        Expr::Return(_) => {
            block.stmts.pop();
            end_with_value(block);
        }
        _ => endings(last, &mut end_with_value),
    }
}

fn drop_last_continue(block: &mut Block) {
    let Some(Stmt::Expr(last, _)) = block.stmts.last_mut() else { return };
    if matches!(last, Expr::Continue(jump) if jump.label.is_none()) {
        block.stmts.pop();
    } else {
        endings(last, &mut drop_last_continue);
    }
}

/// The `if` that is all of a block.
fn lone_if(block: &mut Block) -> Option<&mut ExprIf> {
    if let [Stmt::Expr(Expr::If(inner), _)] = &mut block.stmts[..] { Some(inner) } else { None }
}

fn collapse(branch: &mut ExprIf) {
    if let Some((_, otherwise)) = &mut branch.else_branch
        && let Expr::Block(block) = &mut **otherwise
    {
        if let Some(inner) = lone_if(&mut block.block) {
            **otherwise = Expr::If(replace(inner, parse_quote!(if _ {})));
        } else if block.block.stmts.is_empty() {
            branch.else_branch = None;
        }
    }
    if branch.else_branch.is_none()
        && let Some(inner) = lone_if(&mut branch.then_branch)
        && inner.else_branch.is_none()
        && !matches!((&*branch.cond, &*inner.cond), (Expr::Let(_), _) | (_, Expr::Let(_)))
    {
        *branch.cond = both(take(&mut branch.cond), take(&mut inner.cond));
        branch.then_branch.stmts = std::mem::take(&mut inner.then_branch.stmts);
    }
}

/// `left && right`, leaning left so that it needs no parentheses.
fn both(left: Expr, right: Expr) -> Expr {
    let (left, right) = match right {
        Expr::Binary(and) if matches!(and.op, BinOp::And(_)) => (both(left, *and.left), *and.right),
        right => (left, right),
    };
    let mut and: syn::ExprBinary = parse_quote!(_ && _);
    (*and.left, *and.right) = (left, right);
    Expr::Binary(and)
}

fn is_set_change(call: &syn::ExprMethodCall) -> bool {
    call.method == "insert" || call.method == "remove"
}

/// Writes an arm of one expression without braces. Only a set's methods give a value to drop.
fn unbrace(body: &mut Expr) {
    if let Expr::Block(block) = body
        && let [Stmt::Expr(only, _)] = &mut block.block.stmts[..]
        && !matches!(only, Expr::MethodCall(call) if is_set_change(call))
        && !matches!(only, Expr::If(_) | Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_))
    {
        *body = take(only);
    }
}
