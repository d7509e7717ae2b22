//! Rolls, and the keys of tables.

use playsheet_ir::Type;
use playsheet_syntax::ast::{
    Alternative, BinaryOp, Die, ExprKind, Key, KeyKind, Literal, Pattern, Roll, Successes,
};

use super::conditions::comparison;
use super::english::{spaced, words};
use super::values::{literal, unit};
use super::writer::Writer;

impl Writer<'_, '_> {
    pub(super) fn roll(&mut self, roll: &Roll) -> String {
        let die = match &roll.die {
            Die::Sides(sides) => format!("d{sides}"),
            Die::Named(name) => format!("{} die", spaced(&name.text)),
        };
        let count = roll.count.as_ref().map(|it| self.value(it));
        let mut text = match (count, &roll.die) {
            (None, Die::Sides(_)) => die,
            (None, Die::Named(_)) => format!("one {die}"),
            (Some(count), _) if count.parse::<u32>().is_err() => {
                format!("as many {} as {count}", die.replace(" die", " dice"))
            }
            (Some(count), Die::Sides(_)) => format!("{count}{die}"),
            (Some(count), Die::Named(name)) => format!("{count} {} dice", spaced(&name.text)),
        };
        text += roll.unit.map_or("", |it| if unit(it).is_ascii() { " " } else { "" });
        text += roll.unit.map_or("", unit);

        let mut asides = Vec::new();
        if let Some(faces) = &roll.reroll {
            asides.push(format!("reroll each {} once", self.pattern(faces, None)));
        }
        if let Some(explode) = &roll.explode {
            let limit = explode
                .times
                .as_ref()
                .map(|it| format!("; extra rolls: at most {}", self.operand(it)));
            let faces = self.pattern(&explode.faces, None);
            asides.push(format!("on {faces}, roll again and add{}", limit.unwrap_or_default()));
        }
        if let Some(keep) = &roll.keep {
            let count = keep.count.as_ref().map(|it| format!(" {}", self.operand(it)));
            let end = if keep.highest { "highest" } else { "lowest" };
            asides.push(format!("keep the {end}{}", count.unwrap_or_default()));
        }
        asides.extend(roll.sorted.then(|| "keep the dice apart, highest first".to_owned()));
        if !asides.is_empty() {
            text = format!("{text} ({})", asides.join("; "));
        }
        match &roll.successes {
            Some(test) => format!("the number of dice, out of {text}, {}", self.passing(test)),
            None => text,
        }
    }

    /// Which dice count, as `that show at least 5`.
    pub(super) fn passing(&mut self, test: &Successes) -> String {
        let relation = match test.test {
            BinaryOp::IsNot => "anything but",
            BinaryOp::In => "any of",
            op => comparison(op, true).unwrap_or_default(),
        };
        let mut text = format!("that show {relation} {}", self.term(&test.target, 1))
            .replace("show  ", "show ");
        match test.modifier.as_ref().map(|it| (it, &it.kind)) {
            Some((_, ExprKind::Negate(loss))) => {
                text += &format!(" after taking {} from each", self.operand(loss));
            }
            Some((gain, _)) => text += &format!(" after adding {} to each", self.operand(gain)),
            None => {}
        }
        let naturals = [(&test.always, "always"), (&test.never, "never")].into_iter();
        let naturals: Vec<_> = naturals
            .filter_map(|(face, how)| {
                Some(format!("a natural {} {how} counts", self.operand(face.as_ref()?)))
            })
            .collect();
        if naturals.is_empty() { text } else { format!("{text} ({})", naturals.join("; ")) }
    }

    /// A key cell. It binds the names that the cell gives to a member's values.
    pub(super) fn pattern(&mut self, pattern: &Pattern, ty: Option<&Type>) -> String {
        let alternative = |alternative: &Alternative| match alternative {
            Alternative::One(key) => self.key(key, ty),
            Alternative::Between(low, high) => {
                let (low, high) = (self.key(low, ty), self.key(high, ty));
                let is_figure = |it: &str| it.starts_with(|it: char| it.is_ascii_digit());
                format!(
                    "{low}{}{high}",
                    if is_figure(&low) && is_figure(&high) { "–" } else { " to " }
                )
            }
            Alternative::AtLeast(key) => match self.key(key, ty) {
                figure if figure.parse::<u32>().is_ok() && !figure.starts_with('+') => figure + "+",
                other => other + " or more",
            },
            Alternative::AtMost(key) => format!("{} or less", self.key(key, ty)),
            Alternative::UpTo(key) => format!("up to {}", self.key(key, ty)),
            Alternative::Case(name, values) => {
                values
                    .iter()
                    .for_each(|it| self.scope.bind(&it.text, format!("its “{}”", words(&it.text))));
                let values: Vec<_> = values.iter().map(|it| words(&it.text)).collect();
                format!("{} ({})", self.member(&name.text, ty), values.join(", "))
            }
            Alternative::Any => "any".into(),
            Alternative::Else if matches!(ty, Some(Type::Length(_))) => "any other".into(),
            Alternative::Else | Alternative::Broken => "other".into(),
        };
        pattern.alternatives.iter().map(alternative).collect::<Vec<_>>().join(", ")
    }

    fn key(&self, key: &Key, ty: Option<&Type>) -> String {
        match &key.kind {
            KeyKind::Name(name) => self.member(name, ty),
            KeyKind::Literal(Literal::Odds(name), _) => self.member(name, ty),
            KeyKind::Literal(value, true) => format!("−{}", literal(value)),
            KeyKind::Literal(value, false) if self.source(key.span).starts_with('+') => {
                format!("+{}", literal(value))
            }
            KeyKind::Literal(value, false) => literal(value),
        }
    }
}
