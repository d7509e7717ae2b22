//! The program as text, for those who work on the compiler. Nothing reads it back.
//!
//! It must show a malformed program too, since the verifier quotes it. Names need not be unique,
//! so each carries its id: `f@2` is a function, `v$2` a variable and `x#2` a local. Lengths are in
//! micrometres.

mod code;
mod value;

use std::fmt::{self, Display, Formatter};

pub(crate) use code::Printer;

use crate::{Arena, Event, Field, FunctionId, Id, Phrase, Program, VarId, Visibility};

/// Writes each item, with commas between them.
fn commas<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(", ")
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "game {:?}", self.about.name)?;
        if let Some((width, depth)) = self.field {
            writeln!(f, "field {width} by {depth}")?;
        }
        self.write_declarations(f)?;
        self.write_entries(f)?;
        self.functions.ids().try_for_each(|id| write!(f, "\n{}", self.dump_function(id)))
    }
}

impl Program {
    /// One function, as the dump of the whole program shows it.
    pub fn dump_function(&self, id: FunctionId) -> String {
        let function = &self.functions[id];
        let printer = Printer { program: self, locals: &function.locals };
        let params = commas(&function.params, |param| printer.declared(param.local));
        let result = function.result.as_ref().map(|ty| format!(": {}", self.type_name(ty)));
        let (name, result) = (self.function_name(id), result.unwrap_or_default());
        let mut text = format!("{:?} {name}({params}){result}\n", function.role);
        printer.block(&function.body, 1, &mut text);
        text
    }

    pub(crate) fn function_name(&self, id: FunctionId) -> String {
        format!("{}@{}", self.functions[id].about.name, id.index())
    }

    pub(crate) fn var_name(&self, id: VarId) -> String {
        format!("{}${}", self.vars[id].about.name, id.index())
    }

    fn write_declarations(&self, f: &mut Formatter) -> fmt::Result {
        for domain in self.domains.values() {
            let members = commas(&domain.members, |member| match member.copies {
                1 => member.about.name.clone(),
                copies => format!("{} x{copies}", member.about.name),
            });
            writeln!(f, "domain {} ({:?}): {members}", domain.about.name, domain.role)?;
        }
        for record in self.records.values() {
            let cases = commas(&record.cases, |one| self.signature(&one.about.name, &one.fields));
            writeln!(f, "record {} ({:?}): {cases}", record.about.name, record.role)?;
        }
        self.vars.ids().try_for_each(|id| self.write_var(id, f))?;
        for pile in &self.piles {
            let ends = [("top", pile.top), ("bottom", pile.bottom)].into_iter();
            let known =
                ends.filter_map(|(end, var)| Some(format!(", {end} {}", self.var_name(var?))));
            writeln!(f, "pile {}{}", self.var_name(pile.cards), known.collect::<String>())?;
        }
        for choice in self.choices.values() {
            writeln!(f, "choice {}", self.signature(&choice.about.name, &choice.fields))?;
        }
        for (id, event) in self.events.iter() {
            let signature = self.signature(&event.about.name, &event.fields);
            writeln!(f, "event {} {signature} ({:?}) {:?}", id.index(), event.role, words(event))?;
        }
        for (id, fault) in self.faults.iter() {
            writeln!(f, "fault {} {:?}", id.index(), fault.message)?;
        }
        Ok(())
    }

    fn write_var(&self, id: VarId, f: &mut Formatter) -> fmt::Result {
        let var = &self.vars[id];
        write!(f, "{:?} {}", var.role, self.var_name(id))?;
        if !var.indices.is_empty() {
            write!(f, "[{}]", commas(&var.indices, |index| self.type_name(index)))?;
        }
        let printer = Printer { program: self, locals: &Arena::default() };
        write!(f, ": {} = {}", self.type_name(&var.ty), printer.exprs(&var.initial))?;
        if let Visibility::Some(function) = var.visibility {
            write!(f, "; seen by {}", self.function_name(function))?;
        }
        if let Some(event) = var.announce {
            write!(f, "; announced by event {}", event.index())?;
        }
        if let Some(before) = var.before_branch {
            write!(f, "; {} before a branch", self.var_name(before))?;
        }
        writeln!(f)
    }

    fn write_entries(&self, f: &mut Formatter) -> fmt::Result {
        let entries = [
            ("setup", self.setup),
            ("sequence", self.sequence),
            ("resample", self.resample),
            ("validate", self.validate),
        ];
        for (entry, function) in entries {
            if let Some(function) = function {
                writeln!(f, "{entry} {}", self.function_name(function))?;
            }
        }
        Ok(())
    }

    fn signature(&self, name: &str, fields: &[Field]) -> String {
        let field = |field: &Field| format!("{}: {}", field.about.name, self.type_name(&field.ty));
        format!("{name}({})", commas(fields, field))
    }
}

fn words(event: &Event) -> String {
    let part = |phrase: &Phrase| match phrase {
        Phrase::Text(text) => text.clone(),
        Phrase::Field(field) => format!("{{{field}}}"),
    };
    event.sentence.iter().map(part).collect()
}
