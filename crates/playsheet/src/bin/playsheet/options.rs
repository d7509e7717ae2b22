//! Arguments that commands share, above all `--set NAME=VALUE` for the ruleset's options.

use playsheet_check::Case;
use playsheet_interp::show;
use playsheet_ir::{Program, Type, Value, Var, VarId, VarRole};
use playsheet_session::describe;
use playsheet_source::{Refusal, ambiguity, list, nearest, spellings};

/// The options that were set.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Set an option of the ruleset; may be given several times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = split)]
    settings: Vec<(String, String)>,
}

pub(crate) fn split(setting: &str) -> Result<(String, String), &'static str> {
    let (name, value) = setting.split_once('=').ok_or("write the name, `=` and the value")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl Options {
    /// Each name and value, before the ruleset has been read.
    pub(crate) fn as_typed(&self) -> &[(String, String)] {
        &self.settings
    }

    /// The value of each option that was set.
    pub(crate) fn resolve(&self, program: &Program) -> Result<Vec<(VarId, Value)>, Refusal> {
        let mut values: Vec<(VarId, Value)> = Vec::new();
        for (name, text) in &self.settings {
            let name = spelling(name, names(program))?;
            let found = declared(program).find(|(_, option)| option.about.name == name);
            let (id, option) = found.ok_or_else(|| unknown(program, name))?;
            if values.iter().any(|(earlier, _)| *earlier == id) {
                let message = format!("the option `{name}` is set twice");
                return Err(Refusal { message, help: "keep one `--set` for it".into() });
            }
            if let Type::Member(domain) = *option.ty.required() {
                spelling(text, program.domains[domain].members.iter().map(|it| &*it.about.name))?;
            }
            let value =
                playsheet_interp::parse(program, &option.ty, text).ok_or_else(|| Refusal {
                    message: format!("the option `{name}` cannot be `{text}`"),
                    help: format!("it takes {}", describe(program, &option.ty)),
                })?;
            values.push((id, value));
        }
        Ok(values)
    }
}

/// The one of some names that is meant, whatever its capitals; or else what was written.
pub(crate) fn spelling<'a>(
    written: &'a str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str, Refusal> {
    match spellings(written, names)[..] {
        [] => Ok(written),
        [only] => Ok(only),
        ref several => {
            let (message, help) = ambiguity(written, several);
            Err(Refusal { message, help })
        }
    }
}

/// The names that vary, with those of options as they are declared.
pub(crate) fn as_declared(program: &Program, vary: &[(String, String)]) -> Vec<String> {
    vary.iter().map(|(name, _)| spelling(name, names(program)).unwrap_or(name).into()).collect()
}

/// The names that `--vary` gives, each of which must stand once.
pub(crate) fn varied_names(vary: &[(String, String)]) -> Result<Vec<String>, Refusal> {
    let names: Vec<_> = vary.iter().map(|(name, _)| name.clone()).collect();
    if let Some(at) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
        let message = format!("`{}` is varied twice", names[at]);
        return Err(Refusal { message, help: "list all its values in one `--vary`".into() });
    }
    Ok(names)
}

/// The options that are set, and those that vary.
pub(crate) fn with_varied(
    program: &Program,
    set: &[(VarId, Value)],
    case: &Case,
) -> Result<Vec<(VarId, Value)>, Refusal> {
    if let Some((var, _)) = set.iter().find(|(var, _)| case.options.iter().any(|it| it.0 == *var)) {
        let message =
            format!("the option `{}` is both set and varied", program.vars[*var].about.name);
        return Err(Refusal { message, help: "leave out its `--set` or its `--vary`".into() });
    }
    Ok([set, &case.options].concat())
}

/// The name and value of every option that does not vary, whether it is set or not.
pub(crate) fn fixed(
    program: &Program,
    set: &[(VarId, Value)],
    vary: &[(String, String)],
) -> Vec<(String, String)> {
    let varied = as_declared(program, vary);
    let fixed = declared(program).filter(|(_, option)| !varied.contains(&option.about.name));
    let shown = fixed.filter_map(|(id, option)| {
        let value = set.iter().find(|(other, _)| *other == id).map(|(_, value)| value);
        let value = value.or_else(|| option.initial.first()?.as_literal())?;
        Some((option.about.name.clone(), show(program, &option.ty, value)))
    });
    shown.collect()
}

fn declared(program: &Program) -> impl Iterator<Item = (VarId, &Var)> {
    program.vars.iter().filter(|(_, var)| var.role == VarRole::Option)
}

fn names(program: &Program) -> impl Iterator<Item = &str> {
    declared(program).map(|(_, option)| option.about.name.as_str())
}

fn unknown(program: &Program, name: &str) -> Refusal {
    let names = || names(program);
    let help = match (nearest(name, names()), names().next()) {
        (Some(nearest), _) => format!("did you mean `{nearest}`?"),
        (None, Some(_)) => format!("it has {}", list(names().map(quoted), "and")),
        (None, None) => "it has no options, so leave `--set` out".into(),
    };
    Refusal { message: format!("the ruleset has no option `{name}`"), help }
}

fn quoted(name: &str) -> String {
    format!("`{name}`")
}

/// Reads a count of games or of tries.
pub(crate) fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&games| games > 0).ok_or("write a whole number, 1 or more")
}
