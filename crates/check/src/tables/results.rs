//! `results VALUE { rows }`: a `Match` whose rows are effects.

use playsheet_ir::{Arm, Block, Expr, LandmarkKind};
use playsheet_source::{Code, Diagnostic};
use playsheet_syntax::ast::{self, EffectKind, EffectRow};

use super::MAX_CELLS;
use super::axis::{Axis, key_type};
use super::coverage::Subject;
use crate::body::Body;
use crate::checker::{Lowered, Reported, all};
use crate::fixes::{last_row, say_nothing};
use crate::landmarks::mark;

impl Body<'_, '_> {
    /// If it is `last` in its function, the values of its rows are the function's result.
    pub(crate) fn results(
        &mut self,
        written: &ast::Expr,
        rows: &ast::Rows,
        last: bool,
    ) -> Lowered<()> {
        self.cx.within_limit(
            rows.rows.len() as u64,
            MAX_CELLS,
            "cells in a table",
            written.span,
        )?;
        let Ok((value, axis)) = self.selector(written) else {
            for row in &rows.rows {
                self.without_keys(row.keys.iter(), |body| body.row_effect(row, last));
            }
            return Err(Reported);
        };
        let axes = [axis];
        let sound: Vec<_> = rows.rows.iter().filter(|row| self.has_one_key(row)).collect();
        let broken = rows.broken || sound.len() < rows.rows.len();
        let mut keyed = self.cx.read_keys(&axes, sound.iter().map(|row| (&row.keys[..], row.span)));
        let new_row = Some((last_row(rows), " nothing"));
        let subject = Subject { span: written.span, line: "row", broken, new_row };
        let order = self.cx.prove(subject, &axes, &mut keyed);
        let name = format!("results {}", self.cx.quote(written.span));
        let table = self.pass_new(LandmarkKind::Table, name, [written.span, self.span]);
        let mut arms = all(sound.iter().zip(&keyed).map(|(row, keyed)| {
            let landmark = self.cx.line_landmark(LandmarkKind::Row, &row.keys, row.span, table);
            let lower = |body: &mut Self| -> Lowered<Block> {
                Ok(mark(landmark, row.span)
                    .into_iter()
                    .chain(body.row_effect(row, last)?)
                    .collect())
            };
            match &keyed.keys {
                Ok(keys) => self.arms_for(&axes, &[&keys[0]], row.effect.span, lower),
                Err(Reported) => Err(self.without_keys(row.keys.iter(), lower)),
            }
        }))?;
        let arms = order?.into_iter().flat_map(|row| std::mem::take(&mut arms[row]));
        let arms = arms.map(|(patterns, body)| Arm { patterns, body }).collect();
        self.emit_match(&axes, vec![value], arms);
        Ok(())
    }

    /// The value that selects a row, and the values that it can have.
    fn selector(&mut self, written: &ast::Expr) -> Lowered<(Expr, Axis)> {
        let value = self.expr(written, None)?;
        let declared = key_type(value.ty.clone().into());
        let value = self.convert(value, &declared, written.span, "this")?;
        let mut axis = self.cx.axis(None, &value.ty, written.span)?;
        if value.ty.range().is_some() {
            axis.needed = self.possible(&value);
        }
        Ok((value, axis))
    }

    fn has_one_key(&mut self, row: &EffectRow) -> bool {
        if row.keys.len() != 1 {
            let message = "a row of `results` needs one cell for its key, and then the effect";
            let help = "write it as in `| 2-5 | nothing`; for several keys, use a `table`";
            self.cx.error(Code::WrongCellCount, row.span, message, help);
        }
        row.keys.len() == 1
    }

    fn row_effect(&mut self, row: &EffectRow, last: bool) -> Lowered<Block> {
        match &row.effect.kind {
            EffectKind::Run { sentence, body: block } => {
                let outer = std::mem::replace(&mut self.span, row.span);
                let (block, lowered) =
                    self.capture(|body| body.row(sentence.as_ref(), block, last));
                self.span = outer;
                lowered.map(|()| block)
            }
            EffectKind::AsIn(_) => {
                let (message, help) = ("`as in` belongs in a card table", "write the effect out");
                Err(self.cx.error(Code::Misplaced, row.effect.span, message, help))
            }
            EffectKind::Blank => {
                let help =
                    "write what happens after the last `|`; if nothing does, write `nothing`";
                let mistake = Diagnostic::error(Code::BlankRow, row.span, "this row has no effect");
                Err(self.cx.report(say_nothing(mistake.help(help), row)))
            }
            EffectKind::Broken => Err(Reported),
        }
    }
}
