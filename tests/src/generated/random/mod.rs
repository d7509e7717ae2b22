//! Random rulesets that use the whole language, for holding one part of Playsheet against another.
//!
//! Each must check without an error, and nothing is tried and thrown away. So the text is grown
//! from *forms*: phrases with typed holes, such as `abs($int)`. A declaration adds the forms that
//! use it only once its own text is written, which keeps out recursion. Each ruleset takes a random
//! few of the language's parts, so that it is small and those parts meet often.

mod cards;
mod charts;
mod holes;
mod names;
mod places;
mod routines;
mod secrets;
mod state;
mod time;
mod types;
mod values;

use self::names::Names;
use self::types::{Domain, Ty};
use super::Luck;

/// The ruleset for a seed.
pub fn random_game(seed: u64) -> String {
    let mut writer = Writer {
        luck: Luck::new(seed),
        text: String::new(),
        names: Names::default(),
        domains: Vec::new(),
        types: Vec::new(),
        storable: Vec::new(),
        forms: Vec::new(),
        scope: Scope::new(Power::Reads),
        switch: String::new(),
        is_secretive: seed % 3 == 2,
    };
    writer.opening();
    writer.kinds();
    writer.dice();
    writer.field();
    writer.map();
    writer.roster();
    let deck = writer.piles();
    let clock = writer.clock();
    writer.state();
    writer.secrets(&clock);
    writer.statements();
    writer.routines();
    let tables = deck.map(|deck| writer.deck(&deck, &clock.phases)).unwrap_or_default();
    writer.time(&clock, &tables);
    writer.text
}

/// What some text may do. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    Reads,
    /// Roll and change things, as a branch of `together` may.
    Acts,
    /// Ask, draw and end the game.
    Asks,
    /// Touch secrets. No choice that is open then can come to depend on one.
    Hides,
}

/// Where a form can stand.
#[derive(Clone, PartialEq)]
enum Role {
    /// As a value, even at the greatest depth.
    Leaf(Ty),
    Value(Ty),
    /// As what a loop or an argument of a choice goes through.
    Source(Ty),
    /// As a statement that holds no others.
    Line,
    Statement,
}

struct Form {
    role: Role,
    needs: Power,
    weight: usize,
    text: String,
}

#[derive(Clone)]
struct Local {
    name: String,
    ty: Ty,
    can_change: bool,
}

/// What holds at one place in the text.
#[derive(Clone)]
struct Scope {
    power: Power,
    locals: Vec<Local>,
    /// The statements that leave something early from here.
    exits: Vec<String>,
    /// How much deeper values and blocks may go.
    depth: i32,
    nesting: u32,
    /// Whether it must stay on one line, as in a table's cell.
    is_inline: bool,
}

impl Scope {
    fn new(power: Power) -> Self {
        let (locals, exits) = (Vec::new(), Vec::new());
        Scope { power, locals, exits, depth: 2, nesting: 2, is_inline: false }
    }

    fn cell(power: Power) -> Self {
        Scope { depth: 1, nesting: 1, is_inline: true, ..Scope::new(power) }
    }

    fn bind(&mut self, name: &str, ty: &Ty) {
        self.locals.push(Local { name: name.to_owned(), ty: ty.clone(), can_change: false });
    }
}

struct Writer {
    luck: Luck,
    text: String,
    names: Names,
    domains: Vec<Domain>,
    /// The types that holes name by number.
    types: Vec<Ty>,
    /// The types that state, inputs and results can have, besides whole numbers.
    storable: Vec<Ty>,
    forms: Vec<Form>,
    scope: Scope,
    /// A flag in state, whose value the checker cannot know.
    switch: String,
    /// Whether it is sure to have secrets, and to make much of them.
    is_secretive: bool,
}

impl Writer {
    /// Adds a form for each line.
    fn add(&mut self, role: Role, needs: Power, weight: usize, lines: &str) {
        for text in lines.lines().map(|line| line.trim().to_owned()) {
            self.forms.push(Form { role: role.clone(), needs, weight, text });
        }
    }

    /// Adds forms that only read.
    fn add_values(&mut self, ty: &Ty, weight: usize, lines: &str) {
        self.add(Role::Value(ty.clone()), Power::Reads, weight, lines);
    }

    /// One of the forms that can stand here and have a wanted role, by their weights.
    fn form(&mut self, is_wanted: impl Fn(&Role) -> bool) -> Option<(Role, String)> {
        let power = self.scope.power;
        let forms = || self.forms.iter().filter(|it| it.needs <= power && is_wanted(&it.role));
        let total = forms().map(|form| form.weight).sum::<usize>().checked_sub(1)?;
        let (ticket, mut passed) = (self.luck.between(0, total), 0);
        let found = forms().find(|form| {
            passed += form.weight;
            passed > ticket
        });
        found.map(|form| (form.role.clone(), form.text.clone()))
    }

    /// Writes in another scope, and comes back.
    fn within<T>(&mut self, scope: Scope, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let written = write(self);
        self.scope = outer;
        written
    }

    /// From `low` to `high` of something.
    fn several<T>(
        &mut self,
        low: usize,
        high: usize,
        mut write: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.luck.between(low, high)).map(|_| write(self)).collect()
    }

    /// Fills in a declaration and adds it, now and then with a comment or an assumption.
    fn declare(&mut self, form: &str) {
        let text = self.fill(form);
        self.put(&text);
    }

    fn put(&mut self, declaration: &str) {
        let (above, after) = match self.luck.between(0, 9) {
            0 | 1 => (self.fill("# $words\n"), String::new()),
            2 => (String::new(), self.fill(" assumed $label")),
            _ => Default::default(),
        };
        self.text += &format!("{above}{declaration}{after}\n");
        self.names.forget_locals();
    }
}
