//! `expect chance(CONDITION) is 16/81`.
//!
//! A probability is a fraction of any size, which no type of the language can hold. So it is never
//! a value: it stands only on one side of the comparison that an `expect` makes.

use playsheet_ir::{ChanceClaim, ExampleLine, FunctionRole, Probability, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, BinaryOp, ExprKind, Literal};

use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::example::Script;
use crate::expr::comparison_of;

const MAX_DIGITS: usize = 10_000;

impl Checker<'_> {
    pub(crate) fn misplaced_chance(&mut self, span: Span) -> Reported {
        let message = "`chance` can only be compared, alone, in an example's `expect`";
        let help = "write `expect chance(…) is 1/6` on a line of its own; \
                    `playsheet odds` takes the condition without `chance`";
        self.error(Code::Misplaced, span, message, help)
    }
}

impl Script<'_, '_> {
    /// Lowers what is expected, if it is a comparison with a `chance(…)` on either side.
    pub(crate) fn chance_claim(&mut self, written: &ast::Expr) -> Option<Lowered<ExampleLine>> {
        use BinaryOp::{AtLeast, AtMost, Greater, Is, IsNot, Less};
        let ExprKind::Binary(op @ (Is | IsNot | Less | AtMost | Greater | AtLeast), a, b) =
            &written.kind
        else {
            return None;
        };
        self.condition_of(a).or(self.condition_of(b))?;
        let [left, right] = [a, b].map(|side| Ok((self.probability(side)?, side.span)));
        let claim =
            |left| Ok(ChanceClaim { sides: [left, right?], comparison: comparison_of(*op) });
        Some(left.and_then(claim).map(ExampleLine::ExpectChance))
    }

    fn condition_of<'e>(&self, written: &'e ast::Expr) -> Option<&'e ast::Expr> {
        let ExprKind::Call(callee, args) = &written.kind else { return None };
        let [ast::Arg { name: None, each: None, value }] = args.as_slice() else { return None };
        let is_chance = matches!(&callee.kind, ExprKind::Name(name) if self.cx.callee_spelling(name) == "chance");
        (is_chance && self.cx.names.symbol("chance").is_none()).then_some(value)
    }

    fn probability(&mut self, written: &ast::Expr) -> Lowered<Probability> {
        let span = written.span;
        if let Some(condition) = self.condition_of(written) {
            let mut body = self.body(span);
            let holds = body.flag(condition)?;
            body.emit(StmtKind::Return(Some(holds)));
            let about = made_up("chance", "", span);
            return Ok(Probability::Of(body.finish(about, FunctionRole::Script, Some(Type::Flag))));
        }
        if matches!(written.kind, ExprKind::Broken) {
            return Err(Reported);
        }
        let help = "write a fraction such as `16/81`, a decimal such as `0.25`, or a `chance(…)`";
        let (code, message) = match fraction(written) {
            None => (Code::TypeMismatch, "a chance cannot be compared with this".into()),
            Some((above, below)) if above.len().max(below.len()) > MAX_DIGITS => {
                (Code::Limit, format!("a chance may have at most {MAX_DIGITS} digits"))
            }
            Some((above, below)) if !is_probability(&above, &below) => {
                let text = self.cx.quote(span);
                (Code::OutOfRange, format!("a chance is from 0 to 1, and `{text}` is not"))
            }
            Some((above, below)) => return Ok(Probability::Written(above, below)),
        };
        Err(self.cx.error(code, span, message, help))
    }
}

/// The digits above and below the line of a number, or of one number over another.
fn fraction(written: &ast::Expr) -> Option<(String, String)> {
    fn number(written: &ast::Expr) -> Option<(&str, &str)> {
        let ExprKind::Literal(Literal::Number(digits)) = &written.kind else { return None };
        Some(digits.split_once('.').unwrap_or((digits, "")))
    }
    let (above, below) = match &written.kind {
        ExprKind::Binary(BinaryOp::Divide, above, below) => (number(above)?, number(below)?),
        _ => (number(written)?, ("1", "")),
    };
    let places = above.1.len().max(below.1.len());
    let whole = |(units, decimals): (&str, &str)| {
        format!("{units}{decimals}{}", "0".repeat(places - decimals.len()))
    };
    Some((whole(above), whole(below)))
}

fn is_probability(above: &str, below: &str) -> bool {
    let [above, below] = [above, below].map(|digits| digits.trim_start_matches('0'));
    !below.is_empty() && (above.len(), above) <= (below.len(), below)
}
