//! Sides, kinds and dice, and the forms that give values in any ruleset.

use super::types::{Domain, SIDE, Ty};
use super::{Power, Role, Writer};

const ROUND: &str = "round ‹down|up|nearest›";
const COMPARE: &str = "‹is|is not|<|<=|>|>=›";

impl Writer {
    pub(super) fn opening(&mut self) {
        self.text = self.fill("# $words\n\nformat 1\ngame $label\n");
        let count = self.luck.pick(&[1, 2, 2, 2, 3]);
        let sides = self.several(count, count, Self::member_name);
        let listed = self.labelled(&sides);
        self.put(&format!("sides {listed}"));
        self.switch = self.name();
        self.declare(&format!("state {}: Flag = ‹yes|no›", self.switch));
        self.cell(&self.switch.clone(), &Ty::Flag);

        self.numbers();
        self.domain("Side", sides, true, "sides");
        self.add_values(&SIDE, 3, "‹next|previous›($side)");
        if count == 2 {
            self.add_values(&SIDE, 6, "other($side)");
        }
        self.add(Role::Source(SIDE), Power::Reads, 3, "sides_from($side)");
    }

    /// Lets values of a type be stored, chosen between and missing.
    pub(super) fn admit(&mut self, ty: &Ty) {
        let (it, maybe) = (self.number(ty), self.number(&ty.or_none()));
        self.storable.push(ty.clone());
        self.add_values(ty, 3, &format!("(if $flag then ${it} else ${it})"));
        self.add_values(&Ty::Flag, 1, &format!("(${it} ‹is|is not› ${it})"));
        if let Ty::Set(_) = ty {
            return;
        }
        let forms = format!(
            "(${maybe} else ${it})
             (if let $some{it} then ${it}$done else ${it})"
        );
        self.add_values(ty, 3, &forms);
        self.add_values(&ty.or_none(), 2, &format!("(if $flag then ${it} else none)"));
        self.add_values(&Ty::Flag, 1, &format!("(${maybe} ‹is|is not› ‹none|${it}|${maybe}›)"));
        self.add(Role::Statement, Power::Reads, 1, &format!("if let $some{it} $block"));
    }

    fn numbers(&mut self) {
        [Ty::Flag, Ty::Int].iter().for_each(|ty| self.admit(ty));
        // The last is 0 now and then, and the checker cannot know when.
        let (int, switch) = (self.number(&Ty::Int), &self.switch);
        let divisor = format!(
            "‹2|3|(-2)|(abs($int) + 1)|(-1 - $small)|(if $flag then -3 else 2)|(if {switch} then $int else 4)›"
        );
        let whole = format!(
            "($int + $int)
             ($int - $int)
             ($int * ‹$small|-3|10|($int mod 300)›)
             (-($int))
             ($int / {divisor} {ROUND})
             ($int mod ‹2|7|($small + 1)›)
             abs($int)
             ‹min|max›($int, $int‹|, $int›)
             count($each‹|, $each›: $flag)
             sum($each‹| where $flag›: $int)
             ‹sum|min|max›([$int, $int])
             ‹min|max›($new{int} in 1..3: $pure$int)"
        );
        self.add_values(&Ty::Int, 4, &whole);
        // It is an error to supply a default for what is never none.
        let extreme = format!("‹min|max›($each where {} or $flag: $int)", self.switch);
        self.add_values(&Ty::Int.or_none(), 8, &extreme);
        self.add(Role::Leaf(Ty::Int), Power::Reads, 3, "turn");
        self.add_values(&Ty::Flag, 16, &format!("($int {COMPARE} $int)"));
        let flags = format!(
            "($flag and $flag)
             ($flag or $flag)
             (not $flag)
             (‹any|all› $each‹|| where $flag|, $each›: $flag)
             ($int ‹in|not in› ‹1..4|[1, 2, 7]|[$int, $int]|0..$small›)
             ($int / {divisor} {COMPARE} $int)"
        );
        self.add_values(&Ty::Flag, 4, &flags);
        self.add(Role::Source(Ty::Int), Power::Reads, 3, "‹1..3|0..$small|$small..4|-2..4 by 2›");
        self.add(Role::Value(Ty::Flag), Power::Asks, 1, "(ask umpire $label: Flag = ‹yes|no›)");
        self.add(Role::Value(Ty::Int), Power::Asks, 1, "(ask umpire $label: -1..5 = 2)");

        if self.luck.percent(30) {
            self.admit(&Ty::Half);
            let halves =
                "($half ‹+|-› ‹$half|$int›)\n($int / 2)\n($half * $small)\nmax($half, $half)";
            self.add_values(&Ty::Half, 4, halves);
            self.add_values(&Ty::Int, 8, &format!("($half‹| * $half| / 1.5› {ROUND})"));
            self.add_values(&Ty::Flag, 5, &format!("($half {COMPARE} ‹$half|$int›)"));
        }
    }

    pub(super) fn lengths(&mut self) {
        self.admit(&Ty::Length);
        let lengths = format!(
            "($length ‹+|-› $length)
             ($length ‹* $small|* 1.5|/ 3|/ ($small + 1)›)
             ‹min|max›($length, $length)
             abs($length)
             ($length {ROUND})
             sum($each: $length)"
        );
        self.add_values(&Ty::Length, 3, &lengths);
        self.add(Role::Value(Ty::Length), Power::Acts, 3, "(roll ‹d6cm|2d4in›)");
        self.add_values(&Ty::Int, 5, &format!("($length / ‹1cm|(abs($length) + 1in)› {ROUND})"));
        self.add_values(&Ty::Flag, 6, &format!("($length {COMPARE} $length)"));
        self.add(Role::Source(Ty::Length), Power::Reads, 2, "0cm..3cm by 15mm");
    }

    /// Adds a list of members, with the forms for one and for a set. `all` is a set of them.
    pub(super) fn domain(
        &mut self,
        name: &str,
        members: Vec<String>,
        is_named: bool,
        all: &str,
    ) -> (usize, Ty, Ty) {
        let domain = self.domains.len();
        self.domains.push(Domain { name: name.to_owned(), members, is_named });
        let (member, set) = (Ty::Member(domain), Ty::Set(domain));
        [&member, &set].into_iter().for_each(|ty| self.admit(ty));
        let (one, many, maybe) = (self.number(&member), self.number(&set), member.or_none());

        self.add(Role::Leaf(set.clone()), Power::Reads, 8, all);
        self.add(Role::Source(member.clone()), Power::Reads, 4, &format!("{all}\n${many}"));
        let sets = format!(
            "(${many} ‹+|-› ‹${one}|${many}›)
             (those $each{one} where ‹$flag|$flag|$it in ${many}›)
             [${one}, ${one}]"
        );
        self.add_values(&set, 4, &sets);
        self.add(
            Role::Value(set.clone()),
            Power::Acts,
            3,
            &format!("(random ‹2|($small)› of ${many})"),
        );

        let best = format!("(the $each{one} with ‹least|most› $int)");
        self.add_values(&Ty::Flag, 2, &format!("({best}$done is ${one})"));
        let the = format!(
            "the $each{one} where {} or $flag‹| with least $int| with most $int›",
            self.switch
        );
        self.add_values(&maybe, 8, &format!("({the}‹|| ties first| ties none›)"));
        let extreme = format!("‹min|max›(those $each{one} where {} or $flag)", self.switch);
        self.add_values(&maybe, 1, &extreme);
        let random = format!(
            "(random (those $each{one} where {} or $flag))\n({the} ties random)",
            self.switch
        );
        self.add(Role::Value(maybe.clone()), Power::Acts, 3, &random);
        self.add(
            Role::Value(member.clone()),
            Power::Acts,
            3,
            &format!("(random [${one}, ${one}])"),
        );
        self.add(Role::Value(maybe), Power::Asks, 2, &format!("({the} ties chosen by $done$side)"));

        self.add_values(&Ty::Int, 2, &format!("‹count(${many})|count(${many})|position(${one})›"));
        let tests = format!("(${one} ‹in|not in› ${many})\n(${many} ‹is|is not› empty)");
        self.add_values(&Ty::Flag, 2, &tests);

        let pick = format!(
            "‹|may ›ask ($side) $choice($from{one})‹| if $flag› for each in any order $block
             ask ($side) $choice($pure$name from ‹some|up to 2|2|up to ($small)› of ${many}) \
                 {{ for $new{one} in $first $block }}$done‹| otherwise $block›"
        );
        self.add(Role::Statement, Power::Asks, 1, &pick);
        (domain, member, set)
    }

    pub(super) fn kinds(&mut self) {
        if self.luck.percent(55) {
            // Some have more members than a byte or a word has bits.
            let count = self.luck.pick(&[1, 2, 3, 3, 3, 4, 4, 5, 9, 9, 17, 66]);
            let members = self.several(count, count, Self::member_name);
            self.kind(members, true);
        }
        if self.luck.percent(15) {
            let (name, member) =
                self.kind(["1:2", "1:1", "3:2", "4:1"].map(Into::into).into(), false);
            let odds = format!("(abs($int) : $small as {name} {ROUND})");
            self.add_values(&member, 12, &odds);
        }
        if self.luck.percent(25) {
            self.record();
        }
    }

    fn kind(&mut self, members: Vec<String>, is_named: bool) -> (String, Ty) {
        let (name, listed) = (self.type_name(), self.labelled(&members));
        self.put(&format!("kind {name} {{ {listed} }}"));
        let (_, member, _) = self.domain(&name, members, is_named, &name);
        let one = self.number(&member);
        self.add_values(&member, 4, &format!("(${one} shifted $int)\n‹next|previous›(${one})"));
        self.add_values(&Ty::Flag, 3, &format!("(${one} {COMPARE} ${one})"));
        (name, member)
    }

    fn record(&mut self) {
        let (name, members) = (self.type_name(), self.several(3, 3, Self::member_name));
        let [bare, one, two] = &members.clone()[..] else { unreachable!() };
        self.declare(&format!(
            "kind {name} {{ {bare}$tag, {one}($name: 0..3‹| = 1›)$tag, {two}($name: Flag, $name: Side) }}"
        ));
        let ty = Ty::Record(self.domains.len());
        self.domains.push(Domain { name, members, is_named: false });
        self.admit(&ty);
        self.add_values(&ty, 6, &format!("{one}($small)\n{two}($flag, $side)"));
        let it = self.number(&ty);
        self.add_values(&Ty::Flag, 4, &format!("(${it} ‹is|is not› ‹{bare}|{one}|{two}›)"));
    }

    pub(super) fn dice(&mut self) {
        let dice = "‹d6|2d6|3d4|($small)d6›‹||| reroll 1| reroll 1-2›\
                    ‹|||| explode 4 up to 2 times| explode 4›‹||| keep highest 2| keep lowest ($small)›";
        let count = "count ‹>=|>=|>|<|<=|is|is not› ‹3|4|($small + 1)›";
        let rolls = format!(
            "(roll ‹d2|d3|d6|d6|2d6|d66›)
             (roll {dice})
             (roll {dice}‹|| each + $small| each - 1› {count}‹||, 4 always|, 1 never|, 4 always, 1 never›)"
        );
        self.add(Role::Value(Ty::Int), Power::Acts, 8, &rolls);
        self.add(Role::Leaf(Ty::Int), Power::Acts, 4, "(roll d‹2|3|6›)");
        let pool = "if $flag { let $name = roll ‹3d6|2d4 reroll 1|($small + 1)d4› sorted; \
            if ‹$it[1]|$it[2]|sum($it)|count($it)|($it count >= 3)› > 2 $block }";
        self.add(Role::Statement, Power::Acts, 3, pool);

        if self.luck.percent(20) {
            let name = self.type_name();
            self.declare(&format!("die {name} {{ -1, 0, 0, ‹1|2, 7|300› }}"));
            let roll = format!("(roll ‹|2 |($small) ›{name}‹|| reroll 0| keep lowest| count > 0›)");
            self.add(Role::Value(Ty::Int), Power::Acts, 10, &roll);
        }
        if self.luck.percent(20) {
            let [name, hit, miss] = [(); 3].map(|()| self.type_name());
            self.declare(&format!("die {name} {{ {hit}$tag, {miss}, {miss} }}"));
            let roll = format!("(roll ‹2|($small)› {name}‹| reroll {miss}› count {hit})");
            self.add(Role::Value(Ty::Int), Power::Acts, 10, &roll);
            self.add(Role::Value(Ty::Flag), Power::Acts, 6, &format!("((roll {name}) is {hit})"));
        }
    }
}
