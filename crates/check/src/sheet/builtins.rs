//! Calls of the functions that every ruleset has.

use playsheet_syntax::ast::Arg;

use super::english::{listed, possession};
use super::writer::Writer;

impl Writer<'_, '_> {
    /// The words for a built-in that gives anything but a flag.
    pub(super) fn builtin(&mut self, name: &str, args: &[Arg]) -> Option<String> {
        let args: Vec<_> = args.iter().map(|it| &it.value).collect();
        let wording = match (name, &args[..]) {
            ("count", [set]) => return Some(format!("the number of {}", self.several_of(set))),
            ("removed", [set]) => return Some(format!("the {} out of play", self.several_of(set))),
            ("adjacent", [space]) => {
                return Some(format!("the neighbours of {}", self.spot(space)));
            }
            ("distance" | "edge", [a, b]) => {
                let noun = if name == "edge" { "border" } else { name };
                return Some(format!("the {noun} between {} and {}", self.spot(a), self.spot(b)));
            }
            ("min" | "max", [_, _, ..]) => {
                let values: Vec<_> = args.iter().map(|it| self.operand(it)).collect();
                let word = if name == "min" { "lowest" } else { "highest" };
                let word = if args.len() == 2 { word.replace("est", "er") } else { word.into() };
                return Some(format!("the {word} of {}", listed(&values, "and")));
            }
            ("other", [side]) => {
                return Some(match self.operand(side).as_str() {
                    "the player" => "the opponent".into(),
                    "the side" => "the other side".into(),
                    side => possession(side, "opponent"),
                });
            }
            ("min", [_]) => "the lowest of {}",
            ("max", [_]) => "the highest of {}",
            ("sum", [_]) => "the total of {}",
            ("abs", [_]) => "{} without its sign",
            ("next", [_]) => "the one after {}",
            ("previous", [_]) => "the one before {}",
            ("position", [_]) => "the place of {} in its list",
            ("sides_from", [_]) => "the sides in playing order from {}",
            ("bearing", [_, _]) => "the bearing from {} to {}",
            ("reach", [_, _, _]) => "the spaces within reach of {} for {} points (a step costs {})",
            ("lowest_empty", [_, _]) => {
                "the lowest square that is empty in {}, in the column given by {}"
            }
            ("best", [_, _]) => "the best of {} by {}",
            (map, [_, _]) if self.cx.names.symbol(map).is_some() => {
                "the space in column {}, row {}"
            }
            _ => return None,
        };
        let mut values = args.iter().map(|it| self.operand(it));
        Some(
            wording
                .split("{}")
                .flat_map(|it| [Some(it.to_owned()), values.next()])
                .flatten()
                .collect(),
        )
    }
}
