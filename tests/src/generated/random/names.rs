//! Names and words that Rust, rustdoc, HTML or the generated API could trip on.

use std::collections::HashSet;

use super::Writer;

/// For types, members, steps and choices.
const CAPITALISED: &str = "Game Option Options Some None Ok Err Result Action Event View State \
    Self Default Clone Copy Debug Display Eq Ord Hash Iterator Into From Vec Box String Set List \
    Cells Outcome Turn Fault Chance Log Budget Seeded Element Member Rolled Chose Ended Stop Menu \
    Progress Question Drawn Audience Secret Rules Pause Error Item Sized Send Fn Drop T C L ALL \
    A_L_L All MainLine Main_Line MAIN_LINE Mainline Main_line X X_ X__ X1 X_1 Åbö Straße STRASSE \
    Полк ПОЛК А Ο O Ωμέγα 東軍 西 방패 İz Ǆ Ünit Serialize Formatter Range Playout Counts";

/// These would hide a built-in type, so they name only members.
const BUILT_IN: &str = "Side Length Point Flag Area";

/// For everything else.
const PLAIN: &str = "self super crate gen type fn match loop impl trait struct enum const static \
    async await dyn ref mut pub unsafe extern break continue try yield box macro true false move \
    use new clone default fmt eq cmp hash from into iter drop main apply view advance log chance \
    budget options state game rt core std u8 i64 usize bool str value index name label side piece \
    resume play_out legal_actions resample to_string is_valid in_play settle found rolled each_ \
    result action event chosen f x x_ x__ _x x1 x_1 mainLine main_line mainline main__line set_x \
    полк а ο o größe 東 方角 ñ µ ﬁn len get contains this held total_ pause offer args dice_ it";

/// As they are typed between quotes.
const WORDS: [&str; 21] = [
    r"two\n    lines\n```",
    r#"the \"Old\" Guard"#,
    r"\{braces\} and \{\{0\}\}",
    r"\} \{",
    r"back\\slash \\n \\u\{41\}",
    r"ends in \\",
    "*/ closes /* opens",
    "`tick` and ``` fence",
    "<script>alert(1)</script>",
    "]]> --> <!-- &amp;",
    "[link](nowhere) [Game] https://example.invalid/a_b",
    "# not a heading",
    "- 1. * not a list",
    "    indented",
    "a | bar",
    "100% of %s; it's $1",
    r##"r#\"raw\"#"##,
    "=CMD()",
    "東軍 Полк عربى 🎲",
    "plain words",
    "?!",
];

/// The names that are in use.
#[derive(Default)]
pub(super) struct Names {
    declared: HashSet<String>,
    locals: HashSet<String>,
}

impl Names {
    pub(super) fn forget_locals(&mut self) {
        self.locals.clear();
    }
}

impl Writer {
    fn unused(&mut self, lists: &[&str]) -> String {
        let words: Vec<_> = lists.iter().flat_map(|list| list.split_whitespace()).collect();
        let mut name = self.luck.pick(&words).to_owned();
        while self.names.declared.contains(&name) || self.names.locals.contains(&name) {
            name += self.luck.pick(&["_", "2", "_2"]);
        }
        name
    }

    fn claim(&mut self, lists: &[&str]) -> String {
        let name = self.unused(lists);
        self.names.declared.insert(name.clone());
        name
    }

    pub(super) fn type_name(&mut self) -> String {
        self.claim(&[CAPITALISED])
    }

    pub(super) fn member_name(&mut self) -> String {
        let lists: &[_] = if self.luck.percent(10) { &[PLAIN] } else { &[CAPITALISED, BUILT_IN] };
        self.claim(lists)
    }

    pub(super) fn name(&mut self) -> String {
        let list = if self.luck.percent(10) { CAPITALISED } else { PLAIN };
        self.claim(&[list])
    }

    /// A name that lasts until the end of the declaration.
    pub(super) fn local_name(&mut self) -> String {
        let name = self.unused(&[PLAIN]);
        self.names.locals.insert(name.clone());
        name
    }

    pub(super) fn words(&mut self) -> &'static str {
        self.luck.pick(&WORDS)
    }

    /// Names with commas between them, and labels on some.
    pub(super) fn labelled(&mut self, names: &[String]) -> String {
        self.fill(&names.iter().map(|it| format!("{it}$tag")).collect::<Vec<_>>().join(", "))
    }
}
