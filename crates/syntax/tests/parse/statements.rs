use playsheet_syntax::ast::DeclKind;

use crate::outline::outline;
use crate::sound;

#[track_caller]
fn tree(text: &str) -> String {
    let parsed = sound(&format!("setup {{\n  {text}\n}}"));
    let DeclKind::Setup(block) = &parsed.file.decls[0].kind else { panic!("not a setup") };
    block.stmts.iter().map(outline).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_statement() {
    for (text, expected) in [
        ("let x: Flag = a", "Let(name: x, ty: Flag, value: a)"),
        ("a.b -= 1; c", "Assign(target: Field(a, b), op: Subtract, value: 1); c"),
        (
            "a = b until end of next S for c",
            "Assign(target: a, op: Set, value: b, until: Moment(end_of: true, step: S, side: c))",
        ),
        (
            "if a { b } else if c { d } else { e }",
            "If(branches: [(a, [b]), (c, [d])], otherwise: [e])",
        ),
        ("if a then b else c", "If(a, b, c)"),
        ("for x in S { a }", "For(binders: [Binder(name: x, source: S)], body: [a])"),
        ("repeat { stop repeating }", "Repeat(how: Forever, body: [StopRepeating])"),
        ("repeat N times { stop }", "Repeat(how: Times(N), body: [Stop(None)])"),
        ("repeat until a { stop with b }", "Repeat(how: Until(a), body: [Stop(b)])"),
        ("repeat while a { nothing }", "Repeat(how: While(a), body: [Nothing])"),
        ("say \"a {b.c} \\{d\\}\"", "Say([Words(a ), Value(Field(b, c)), Words( {d})])"),
        ("\"Retire 6\\\" now\"", "Prose([Words(Retire 6\\\" now)])"),
        ("remove a; return (b); shuffle c", "Remove(a); Return(b); Shuffle(c)"),
        ("reveal a to b; resolve draw D", "Reveal(what: a, to: b); Resolve(Draw(D))"),
        ("move a from b to bottom of c", "Move(what: a, from: b, position: Bottom, to: c)"),
        ("move draw D to top", "Move(what: Draw(D), to: top)"),
        ("move a toward b by c", "Travel(Travel(piece: a, goal: b, by: c))"),
        (
            "move a away from b up to c stopping within d of e",
            "Travel(Travel(piece: a, away: true, goal: b, by: c, stopping: (d, e)))",
        ),
        (
            "step S together for x in T { a }",
            "Step(name: S, body: [Together(binders: [Binder(name: x, source: T)], body: [a])])",
        ),
        ("together { a; b }", "Together(body: [a, b])"),
        ("at next S { go to P }", "Delay(moment: Moment(step: S), body: [GoTo(P)])"),
        ("A wins; B win; nobody wins; end game", "Wins(A); Wins(B); NobodyWins; EndGame"),
        (
            "results a { | X | b }",
            "Results(value: a, rows: [EffectRow(keys: [[X]], effect: Run(body: [b]))])",
        ),
        ("ask First Move { a }", "Ask(Ask(side: First, offers: [Offer(name: Move, body: [a])]))"),
        (
            "may ask f(s) secretly { Stop { a }; Pass if b { c } } otherwise { d }",
            "Ask(Ask(may: true, side: Call(f, [s]), secretly: true, offers: [Offer(name: Stop, body: [a]), \
             Offer(name: Pass, guard: b, body: [c])], otherwise: [d]))",
        ),
        (
            "ask (s) Go(a from some of S, b from 2 of S, c from up to n of S) for each in any order { d }",
            "Ask(Ask(side: s, offers: [Offer(name: Go, args: [OfferArg(name: a, subset: Some, source: S), \
             OfferArg(name: b, subset: Exactly(2), source: S), OfferArg(name: c, subset: UpTo(n), source: S)], \
             in_any_order: true, body: [d])]))",
        ),
    ] {
        assert_eq!(tree(text), expected, "for {text}");
    }
}

#[test]
fn most_keywords_are_also_names() {
    let words = "first side line step result turn count at to from by score place state field hand \
                 top range size order dice cards deck end play next points results stop_x move_all \
                 d move say go may together set sum rule with ties where assumed allow";
    for w in words.split(' ') {
        assert_eq!(
            tree(&format!("a\n{w} = {w}\n{w}({w}, {w}: 3)\nlet {w} = r.{w}\n{w}")),
            format!(
                "a; Assign(target: {w}, op: Set, value: {w}); Call({w}, [{w}, Arg(name: {w}, value: 3)]); \
                 Let(name: {w}, value: Field(r, {w})); {w}"
            )
        );
        sound(&format!(
            "state {w}: Flag\naction {w}({w}: Flag) {{ for {w} in {w} {{ {w} += {w} }} }}\n\
             deck P {{\n  {w}: Flag\n  | name | {w}: Flag\n}}"
        ));
    }
}

#[test]
fn lines_that_continue() {
    for broken in [
        "f(a,~b # why\n~)~; [~a~]",
        "a =~b +~c *~d",
        "let a = any x in S where~b,~y in T:~c and~d",
        "a = if b~then~c~else~d",
        "if a~or b { c }~else~{ d }",
        "ask s Go { a }~otherwise { b }",
        "a = the x in S~where b~with least c~ties none",
        "move a toward b~stopping within c of d",
    ] {
        assert_eq!(tree(&broken.replace('~', "\n  ")), tree(&broken.replace('~', " ")));
    }
}

#[test]
fn lines_that_end() {
    for two in ["a = roll 2d6 count 4+~b", "a = 2in~b", "a = b.in~c", "a~-b", "a~(b)", "A~B"] {
        assert_eq!(tree(&two.replace('~', "\n  ")), tree(&two.replace('~', "; ")));
    }
}
