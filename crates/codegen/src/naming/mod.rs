//! The Rust name of everything in a program.
//!
//! Names are given in one pass, so that none collides. The interface that every engine has comes
//! first, then the writer's names, and last those that the compiler made up.
//!
//! Public names are kept from release to release. So the lists of reserved words here never grow:
//! whatever a release adds is named after all of the writer's, and gives way to them.

mod scope;

use std::collections::{BTreeMap, HashMap};

use playsheet_ir::{
    Arena, ChoiceId, DomainId, DomainRole, EventId, Field, FunctionId, FunctionRole, Program,
    RecordId, RecordRole, Type, VarId, VarRole,
};
use proc_macro2::{Ident, Span};
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::scope::Scope;
use crate::engine::{Access, Plan};
use crate::prepare::Prepared;

/// The types of every engine, and those of Rust's prelude.
const TYPES: &str = "Action Drawn Event Fault Game Options Outcome Seeded Turn View \
    AsMut AsRef Box Clone Copy Debug Default DoubleEndedIterator Drop Eq Err ExactSizeIterator \
    Extend Fn FnMut FnOnce From FromIterator Future Hash Into IntoIterator Iterator None Ok Option \
    Ord PartialEq PartialOrd Result Send Sized Some String Sync ToString TryFrom TryInto Unpin Vec";

/// Methods of the standard traits, which a call could find before one of ours.
const METHODS: &str = "borrow borrow_mut clamp clone clone_from clone_into cmp default eq fmt from \
    ge gt hash into le lt max min ne partial_cmp to_owned to_string try_from try_into";

/// Methods whose calls bring in one of the runtime's traits.
const EXTENSIONS: &str = "paused tell tell_some";

const MEMBER_METHODS: &str = "adjacent copies in_a_row from_index from_name index label links name";

const GAME_METHODS: &str = "advance advance_within apply count_actions legal_actions new \
    nth_action options play_out random_action resample step turn view";

/// A variant of an enum, and its fields.
pub(crate) struct Variant {
    pub(crate) name: Ident,
    pub(crate) fields: Vec<Ident>,
}

pub(crate) struct DomainNames {
    pub(crate) ty: Ident,
    pub(crate) members: Vec<Ident>,
    /// The accessor that gives all the columns of one member.
    pub(crate) accessor: Ident,
    /// What that gives on a game, and on a view that hides some of them.
    pub(crate) row: Ident,
    pub(crate) seen_row: Ident,
}

pub(crate) struct RecordNames {
    pub(crate) ty: Ident,
    pub(crate) cases: Vec<Variant>,
}

pub(crate) struct VarNames {
    /// Its field in the options or the state, or the function that gives a constant.
    pub(crate) storage: Ident,
    /// Its accessor; or for a column, its field in a row and its method on a member.
    pub(crate) public: Ident,
    /// The method that stores into it and logs the change.
    pub(crate) setter: Ident,
}

pub(crate) struct FunctionNames {
    pub(crate) name: Ident,
    /// For a function that pauses, the method that carries on, and the enum that says where.
    pub(crate) pausing: Option<(Ident, Ident)>,
    /// For a chart, the struct of its arguments.
    pub(crate) arguments: Option<Ident>,
}

/// Types that only some engines have or that none exports. They give way to the writer's.
pub(crate) struct OwnNames {
    pub(crate) state: Ident,
    pub(crate) stop: Ident,
    pub(crate) question: Ident,
    pub(crate) actions: Ident,
    pub(crate) saved: Ident,
    pub(crate) die: Ident,
    pub(crate) choice: Ident,
    pub(crate) cause: Ident,
}

pub(crate) struct Names {
    pub(crate) domains: Arena<DomainId, DomainNames>,
    pub(crate) records: Arena<RecordId, RecordNames>,
    pub(crate) vars: Arena<VarId, VarNames>,
    pub(crate) functions: HashMap<FunctionId, FunctionNames>,
    pub(crate) choices: Arena<ChoiceId, Variant>,
    pub(crate) events: Arena<EventId, Variant>,
    pub(crate) own: OwnNames,
    /// The private methods of a game.
    pub(crate) menu: Ident,
    pub(crate) is_valid: Ident,
    /// The methods of the state so far.
    pub(crate) methods: Scope,
}

/// The namespaces that several kinds of thing share.
struct Namer<'a> {
    program: &'a Program,
    types: Scope,
    methods: Scope,
    accessors: Scope,
}

impl Names {
    pub(crate) fn new(prepared: &Prepared, plan: &Plan) -> Self {
        let program = &prepared.program;
        let mut namer = Namer {
            program,
            types: Scope::reserving(TYPES),
            methods: Scope::reserving(&format!(
                "{METHODS} {EXTENSIONS} actions allows is_valid new"
            )),
            accessors: Scope::reserving(&format!("{METHODS} {GAME_METHODS}")),
        };
        let domain_types = namer.domain_types();
        let kinds = namer.record_types(|role| role == RecordRole::Kind);
        let mut functions = namer.functions(plan);
        let mut record_types = namer.record_types(|role| role != RecordRole::Kind);
        record_types.extend(kinds);
        let own = namer.own();
        let vars = namer.vars();
        for &id in plan.functions.iter().filter(|&&id| prepared.can_pause(id)) {
            let names = functions.get_mut(&id).expect("every function to write has a name");
            let resume = namer.methods.snake(&format!("resume {}", names.name), "rule");
            names.pausing =
                Some((resume, namer.types.camel(&format!("{} at", names.name), "Line")));
        }
        let records = program.records.iter().map(|(id, record)| {
            let cases = record.cases.iter().map(|case| (&case.about.name, &case.fields));
            RecordNames { ty: record_types[&id].clone(), cases: variants(cases, "Case") }
        });
        let choices = program.choices.values().map(|choice| (&choice.about.name, &choice.fields));
        Names {
            domains: program.domains.ids().map(|id| namer.domain(id, &domain_types[&id])).collect(),
            records: records.collect(),
            vars,
            functions,
            choices: variants(choices, "Choice"),
            events: events(program),
            own,
            menu: namer.accessors.snake("menu", "value"),
            is_valid: namer.accessors.snake("is valid", "value"),
            methods: namer.methods,
        }
    }
}

impl Namer<'_> {
    fn domain_types(&mut self) -> HashMap<DomainId, Ident> {
        let mut domains: Vec<_> = self.program.domains.iter().collect();
        domains.sort_by_key(|(_, domain)| domain.members.is_empty());
        let name = |(id, domain): (DomainId, &playsheet_ir::Domain)| {
            let noun = match domain.role {
                DomainRole::Sides | DomainRole::Phases | DomainRole::Steps => "Name",
                DomainRole::Kind => "Kind",
                DomainRole::Pieces { .. } => "Piece",
                DomainRole::Cards => "Card",
                DomainRole::Spaces(_) => "Space",
            };
            (id, self.types.camel(&domain.about.name, noun))
        };
        domains.into_iter().map(name).collect()
    }

    fn domain(&mut self, id: DomainId, ty: &Ident) -> DomainNames {
        let noun = ty.to_string();
        let mut scope = Scope::reserving("ALL Bits COUNT GRID STARTS");
        let members = self.program.domains[id].members.iter();
        DomainNames {
            ty: ty.clone(),
            members: members.map(|member| scope.camel(&member.about.name, &noun)).collect(),
            accessor: self.accessors.snake_or(&noun, &format!("{noun} state")),
            row: self.types.camel(&format!("{noun} state"), "Row"),
            seen_row: self.types.camel(&format!("{noun} view"), "Row"),
        }
    }

    fn record_types(&mut self, wanted: impl Fn(RecordRole) -> bool) -> HashMap<RecordId, Ident> {
        let records = self.program.records.iter().filter(|(_, record)| wanted(record.role));
        let name = |(id, record): (RecordId, &playsheet_ir::Record)| {
            let noun = match record.role {
                RecordRole::Kind => "Kind",
                RecordRole::Fields => "Row",
                RecordRole::Itemised => "Items",
            };
            (id, self.types.camel(&record.about.name, noun))
        };
        records.map(name).collect()
    }

    fn functions(&mut self, plan: &Plan) -> HashMap<FunctionId, FunctionNames> {
        let mut ids = plan.functions.clone();
        ids.sort_by_key(|&id| self.program.functions[id].role == FunctionRole::Internal);
        // Three are modules, whose `use` would bring in a function of that name too.
        let mut free = Scope::reserving("constants drop event main rules");
        let name = |id| {
            let (function, signature) = (&self.program.functions[id], plan.signatures[id]);
            let is_free = signature.access <= Access::Options;
            let scope = if is_free { &mut free } else { &mut self.methods };
            let name = scope.snake(&function.about.name, "rule");
            let is_chart = signature.is_public && function.role == FunctionRole::Chart;
            let arguments = (is_chart && !function.params.is_empty())
                .then(|| self.types.camel(&function.about.name, "Arguments"));
            (id, FunctionNames { name, pausing: None, arguments })
        };
        ids.into_iter().map(name).collect()
    }

    fn own(&mut self) -> OwnNames {
        let mut name = |text| self.types.camel(text, "Of Game");
        OwnNames {
            state: name("State"),
            stop: name("Stop"),
            question: name("Question"),
            actions: name("Actions"),
            saved: name("Saved"),
            die: name("Die"),
            choice: name("Choice"),
            cause: name("Cause"),
        }
    }

    fn vars(&mut self) -> Arena<VarId, VarNames> {
        let program = self.program;
        let mut ids: Vec<VarId> = program.vars.ids().collect();
        ids.sort_by_key(|&id| matches!(program.vars[id].role, VarRole::Internal | VarRole::InPlay));
        let (mut options, mut stored) = (Scope::default(), Scope::reserving("options"));
        let mut columns: HashMap<&Type, Scope> = HashMap::new();
        let mut named = HashMap::new();
        for id in ids {
            let var = &program.vars[id];
            let text = match var.role {
                VarRole::InPlay => format!("{} in play", var.about.name),
                VarRole::Option
                | VarRole::State
                | VarRole::Column
                | VarRole::Pile
                | VarRole::Internal => var.about.name.clone(),
            };
            let owner = column_of(program, id).map(|domain| &program.domains[domain].about.name);
            let storage = match owner {
                _ if var.role == VarRole::Option => options.snake(&text, "option"),
                Some(owner) => stored.snake(&format!("{owner} {text}"), "column"),
                None => stored.snake(&text, "value"),
            };
            let public = match var.role {
                VarRole::Option | VarRole::Internal => storage.clone(),
                VarRole::Column => {
                    let reserved = format!("{METHODS} {EXTENSIONS} {MEMBER_METHODS} in_play");
                    let scope = columns.entry(&var.indices[0]);
                    let scope = scope.or_insert_with(|| Scope::reserving(&reserved));
                    scope.snake_or(&text, &storage.to_string())
                }
                VarRole::State | VarRole::InPlay | VarRole::Pile => {
                    self.accessors.snake_or(&text, &format!("current {text}"))
                }
            };
            let setter = self.methods.snake(&format!("set {storage}"), "value");
            named.insert(id, VarNames { storage, public, setter });
        }
        program.vars.ids().filter_map(|id| named.remove(&id)).collect()
    }
}

/// The domain that a variable is a column of.
pub(crate) fn column_of(program: &Program, var: VarId) -> Option<DomainId> {
    let var = &program.vars[var];
    if let (VarRole::Column, [Type::Member(domain)]) = (var.role, &var.indices[..]) {
        Some(*domain)
    } else {
        None
    }
}

/// Any text as a name that Cargo takes for a package, and whose library clashes with no other.
pub fn package_name(text: &str) -> String {
    const TAKEN: &str = "alloc build core deps examples incremental play playsheet_runtime \
        proc_macro rand rand_core serde std test";
    let ascii: String = text.nfkd().filter(char::is_ascii).collect();
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
    let library = Scope::reserving(TAKEN).snake(&ascii, "game").to_string();
    let is_fine = text.chars().all(is_plain) && library == text.replace('-', "_");
    if is_fine { text.into() } else { library }
}

/// A name that the generator chose itself.
pub(crate) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn variants<'a, C: FromIterator<Variant>>(
    variants: impl Iterator<Item = (&'a String, &'a Vec<Field>)>,
    noun: &str,
) -> C {
    let mut names = Scope::default();
    variants.map(|(name, fields)| Variant::new(names.camel(name, noun), fields)).collect()
}

/// The writer's sentences come first, and namesakes are numbered in the order of the text.
fn events(program: &Program) -> Arena<EventId, Variant> {
    let mut events: Vec<_> = program.events.iter().collect();
    events.sort_by_key(|(_, event)| (event.about.label.is_none(), event.about.span));
    let mut names = Scope::reserving("Chose ChoseInSecret Ended Rolled");
    let named = events.into_iter().map(|(id, event)| {
        // A trigger is named after its line, which a new comment above it would change.
        let name = &event.about.name;
        let name = name.split_once("_at_line_").map_or(name.as_str(), |(word, _)| word);
        (id, Variant::new(names.camel_numbered(name, "Event"), &event.fields))
    });
    named.collect::<BTreeMap<_, _>>().into_values().collect()
}

impl Variant {
    fn new(name: Ident, fields: &[Field]) -> Self {
        let mut scope = Scope::default();
        let fields = fields.iter().map(|field| scope.snake_or(&field.about.name, "value"));
        Variant { name, fields: fields.collect() }
    }
}
