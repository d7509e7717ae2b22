use playsheet_runtime::support::story;
use playsheet_runtime::{Audience, Log, SideLog};

/// What the full log and the two sides get.
macro_rules! heard {
    (|$log:ident| $tell:block) => {{
        let (mut full, mut sides) = (Vec::new(), [false, true].map(SideLog::new));
        let $log = &mut full;
        $tell
        let $log = &mut sides;
        $tell
        [full.concat(), sides[0].events().concat(), sides[1].take().concat()]
    }};
}

#[test]
fn a_secret_choice_reaches_only_its_side() {
    let heard = heard!(|log| {
        story::log_choice(log, 1, "bid", story::Heard::As("something"));
    });
    assert_eq!(heard, ["bid", "something", "bid"]);
}

#[test]
fn a_branch_is_withheld_until_the_merge_or_the_end() {
    let heard = heard!(|log| {
        for (owner, event) in [(Some(0), "a"), (Some(1), "b"), (None, "c")] {
            Log::<&str>::branch(log, owner);
            log.record(event, Audience::All);
        }
        story::log_end(log, "!");
    });
    assert_eq!(heard, ["abc!", "abc!", "bac!"]);
}
