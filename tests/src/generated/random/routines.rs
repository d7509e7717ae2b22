//! Statements, and the rules and actions that are made of them.

use super::types::Ty;
use super::{Local, Power, Role, Scope, Writer};

impl Writer {
    /// Adds the statements that any ruleset can have.
    pub(super) fn statements(&mut self) {
        let reading = "if $flag $block
            if $flag $block‹| else if $flag $block› else $block
            for $each‹|| where $flag|, $each› $block";
        self.add(Role::Statement, Power::Reads, 6, reading);
        self.add(Role::Statement, Power::Reads, 3, "repeat ($small) times $loop");
        let loops = "repeat ‹until $flag or|while $flag and› roll d2 is 1 $loop
            repeat { if roll d2 is 1 { stop repeating }; if $flag $loop }";
        self.add(Role::Statement, Power::Acts, 2, loops);
        self.add(Role::Line, Power::Acts, 4, "say \"$words {$shown}‹| and {$shown} $words›\"");

        let offer = "$choice‹|($from)|($from)|($from, $from)›$tag‹| if $pure$flag› $block$done";
        let asks = format!(
            "‹|may ›ask ($side) {offer}‹|| otherwise $block›
             ‹|may ›ask ($side) {{ {offer}; {offer} }}‹|| otherwise $block›"
        );
        self.add(Role::Statement, Power::Asks, 12, &asks);
        self.add(
            Role::Statement,
            Power::Asks,
            2,
            &format!("ask ($side) secretly {}", offer.replace("$block", "$quiet")),
        );
        let side = self.number(&super::types::SIDE);
        let together = format!(
            "together for $new{side} in sides ‹$quiet|{{ ask $it $choice($from) $quiet }}›
             together {{ if $pure$flag $quiet; if $flag $quiet }}"
        );
        self.add(Role::Statement, Power::Hides, 3, &together);
        let sides = self.number(&Ty::Set(0));
        let ending = format!(
            "if turn > 2 and $flag {{ ‹($side) wins|(${sides}) win|nobody wins|end game› }}"
        );
        self.add(Role::Line, Power::Asks, 2, &ending);
    }

    /// One statement. A `let` in it stays in scope.
    pub(super) fn statement(&mut self) -> String {
        let Scope { power, nesting, is_inline, .. } = self.scope;
        let changeable: Vec<_> =
            self.scope.locals.iter().filter(|it| it.can_change).cloned().collect();
        let form = match self.luck.between(0, 99) {
            0..20 if !changeable.is_empty() => {
                let Local { name, ty, .. } = self.luck.pick(&changeable);
                let changes = self.changes(&name, &ty);
                self.luck.pick(&changes.lines().collect::<Vec<_>>()).to_owned()
            }
            20..30 if !self.scope.exits.is_empty() => {
                format!("if $flag {{ {} }}", self.luck.pick(&self.scope.exits))
            }
            30..35 if power > Power::Reads && nesting > 0 && !is_inline => return self.results(),
            _ => {
                let is_wanted =
                    |it: &Role| *it == Role::Line || (*it == Role::Statement && nesting > 0);
                self.form(is_wanted).map_or("nothing".into(), |(_, form)| form)
            }
        };
        self.fill(&form)
    }

    fn binding(&mut self) -> String {
        let (name, ty) = (self.local_name(), self.any_type());
        let can_change = self.scope.power == Power::Reads || self.luck.percent(40);
        let line = match can_change {
            true => format!("let {name}: {} = {}", self.spelt(&ty), self.typed(&ty)),
            false => format!("let {name} = {}", self.value(&ty.read())),
        };
        self.scope.locals.push(Local { name, ty, can_change });
        line
    }

    /// Statements in braces, and then a value if there is a result.
    pub(super) fn block(&mut self, least: usize, most: usize, result: Option<&Ty>) -> String {
        self.within(self.scope.clone(), |it| {
            let chance = if result.is_some() { 80 } else { 10 + 10 * it.scope.nesting as usize };
            let mut lines: Vec<_> =
                it.luck.percent(chance).then(|| it.binding()).into_iter().collect();
            lines.extend(it.several(least, most, Self::statement));
            lines.extend(result.map(|ty| format!("({})", it.typed(ty))));
            match it.scope.is_inline {
                true => format!("{{ {} }}", lines.join("; ")),
                false => format!("{{\n{}\n}}", lines.join("\n")),
            }
        })
    }

    /// Brings inputs into scope. Gives their declarations, and the form of a call's arguments.
    pub(super) fn inputs(&mut self, types: &[Ty], may_default: bool) -> (String, String) {
        let (mut inputs, mut args) = (Vec::new(), Vec::new());
        for (position, ty) in types.iter().enumerate() {
            let (name, hole) = (self.local_name(), format!("$typed{}", self.number(ty)));
            self.scope.bind(&name, ty);
            if may_default && position == 1 && self.luck.percent(50) {
                inputs.push(self.with_start(&name, ty));
                args.push(format!("‹|, {name}: {hole}›"));
            } else {
                inputs.push(format!("{name}: {}", self.spelt(ty)));
                args.push(if position == 0 { hole } else { format!(", {hole}") });
            }
        }
        (inputs.join(", "), args.concat())
    }

    /// Adds a call that gives a value, and a statement that is sure to use it.
    pub(super) fn routine(&mut self, call: &str, result: &Ty, needs: Power) {
        self.add(Role::Value(result.read()), needs, 20, call);
        let shown = format!("if $flag {{ let $name = {call}; say \"{{$first}}\" }}");
        self.add(Role::Line, needs.max(Power::Acts), 6, &shown);
    }

    pub(super) fn routines(&mut self) {
        let mut chart = None;
        for _ in 0..self.luck.between(1, 3) {
            match self.luck.between(0, 11) {
                0..3 => self.table(),
                3..5 => chart = Some(self.modifiers(chart.as_deref())),
                5 => self.priorities(),
                6..8 => self.callable(Power::Reads),
                8..10 => self.callable(Power::Acts),
                _ => self.callable(Power::Asks),
            }
        }
        // One that takes nothing, so that its odds can be asked for.
        let name = self.name();
        let body = self.within(Scope { nesting: 1, ..Scope::new(Power::Asks) }, |it| {
            let statement = it.statement();
            format!("{statement}\n{}", it.fill("(roll d3 + $int)"))
        });
        self.put(&format!("action {name}: -300..300 capped {{\n{body}\n}}"));
        self.routine(&name, &Ty::Int, Power::Asks);
    }

    /// A rule or an action.
    fn callable(&mut self, power: Power) {
        let (name, types) = (self.name(), self.several(0, 2, Self::any_type));
        let result = (power == Power::Reads || self.luck.percent(35)).then(|| self.any_type());
        self.scope = Scope::new(power);
        let (inputs, args) = self.inputs(&types, true);
        let exit = result.as_ref().map(|ty| format!("stop with $typed{}", self.number(ty)));
        self.scope.exits.push(exit.unwrap_or("stop".into()));
        let spelt = result.as_ref().map(|ty| format!(": {}", self.spelt(ty))).unwrap_or_default();
        let sentence = self.fill("‹|| \"$words {$shown}\"›");
        let word = if power == Power::Reads { "rule" } else { "action" };
        let body = match &result {
            Some(ty) if power == Power::Reads && self.luck.percent(50) => {
                format!("= {}", self.typed(ty))
            }
            _ => self.block(1, 2, result.as_ref()),
        };
        self.put(&format!("{word} {name}({inputs}){spelt}{sentence} {body}"));

        let call = format!("{name}({args})");
        match (&result, &types[..]) {
            (Some(ty), _) => self.routine(&call, ty, power),
            (None, [Ty::Member(domain)]) => {
                let many = self.number(&Ty::Set(*domain));
                self.add(Role::Line, power, 12, &format!("{call}\n{name}(each ${many})"));
            }
            (None, _) => self.add(Role::Line, power, 24, &call),
        }
    }
}
