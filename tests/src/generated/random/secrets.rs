//! Secrets, and all the ways in which one can be held, logged and acted on.
//!
//! No choice that is open to a side depends on another's secret. Where a secret picks a branch that
//! does something open, that is to turn the switch over, so that a test can see the change.

use super::time::Clock;
use super::{Power, Role, Writer};

impl Writer {
    /// How much likelier the forms with secrets are.
    pub(super) fn secrecy(&self) -> usize {
        if self.is_secretive { 12 } else { 1 }
    }

    pub(super) fn secrets(&mut self, clock: &Clock) {
        if !(self.is_secretive || self.luck.percent(20)) {
            return;
        }
        let [name, tell, chart] = [(); 3].map(|()| self.name());
        let [side, other] = [(); 2].map(|()| self.luck.pick(&self.domains[0].members));
        let wait = self.member_name();
        let is_owned = self.luck.percent(70);
        let seers = if is_owned { "owner".into() } else { format!("‹nobody|{side}|[{side}]›") };
        self.declare(&format!("state {name}[Side]: ‹1..6|0..9› capped = 1 seen by {seers}"));
        let (own, step) = (format!("{name}[{side}]"), self.luck.pick(&clock.steps));
        let (switch, flip) = (self.switch.clone(), format!("{0} = not {0}", self.switch));
        self.declare(&format!(
            "action {tell}($name: 0..9) {{ ask {other} $choice($name from 1..3) {{ if $it is $first {{ {flip} }} }}; \
             say \"$words {{$first}}\" }}"
        ));
        self.declare(&format!("modifiers {chart} {{\n| +1 | if {own} > 2 | $label\n}}"));
        if self.luck.percent(25) {
            self.declare(&format!("when {own} > 3 {{ say $label‹|; {flip}› }}"));
        }
        let mut forms = format!(
            "{name}[$pure$side] ‹=|+=› roll d6
             {own} ‹=|+=› roll d6 until ‹|end of ›next {step}
             if roll d6 > 3 {{ {own} = ‹2|5› }}
             reveal {name}[$pure$side]‹| to {other}›
             {switch} = {own} > 3
             say \"$words {{{own}‹| + 1| > 2›}}\"
             if {own} > 3 {{ say $label‹|; {flip}› }}‹| else {{ {own} += roll d3 }}›
             if (roll ‹2d6 count >= {own}|({own})d6 count >= 4›) > 0 {{ say $label }}
             if roll d4 + {chart} > 3 {{ ‹{flip}|{own} -= 1› }}
             for $name in 1..{own} {{ say \"{{$it}}\" }}
             if yes {{ let $name = {own}; ask {other} $choice {{ }}; ‹{own} = $first + 1|say \"{{$first}}\"› }}
             {tell}({own})
             ask {side} secretly $choice($name from 1..3) {{ ‹{tell}($it)|{own} = $it; say \"{{$it}}\"› }}
             ask {side} secretly {{ $choice {{ {tell}(1) }}; $choice {{ {tell}(2) }} }}
             ask {side} secretly $choice($name from 1..3) {{ at next {step} {{ ‹{own} = $it|say \"{{$it}}\"|if $it > 1 {{ {flip} }}› }} }}
             ask {side} secretly {{ $choice {{ at next {step} {{ {flip} }} }}; $choice {{ say $label }} }}
             ask {side} $choice($name from ‹some|2› of sides) {{ for $name in $first {{ {name}[$it] += 1 }} }}
             if {own} > 3 {{ ask {other} {wait} {{ {flip} }} }} else {{ ask {other} {wait} {{ say $label }} }}
             if {own} > 4 {{ ask {other} {wait} {{ {flip} }} }} else if {own} > 2 {{ ask {other} {wait} {{ }} }}‹| else {{ ask {other} {wait} {{ say $label }} }}›
             if {own} > 3 {{ ask {other} {wait} {{ {flip} }} }}; if {own} < 5 {{ ask {other} {wait} {{ say $label }} }}
             for $name in 1..6 {{ if $it is {own} {{ ask {other} {wait} {{ say \"{{$first}}\" }} }} }}
             ask {side} $choice($name from 1..3) {{ {own} = $it }}
             together for $name in sides {{ ask $it $choice($name from 1..3) {{ {name}[$first] = $it }} }}"
        );
        if is_owned {
            forms += &format!("\nask {side} $choice($name from 2..4) if $it < {own} $quiet");
        }
        self.add(Role::Statement, Power::Hides, 2 * self.secrecy(), &forms);
    }

    /// Forms that pass cards among the hands, a deck and a pile that nobody sees.
    pub(super) fn hidden_cards(&mut self, deck: &str, hand: &str, played: &str) {
        let [side, other] = [(); 2].map(|()| self.luck.pick(&self.domains[0].members));
        let (down, wait) = (self.name(), format!("ask {other} $choice {{ }}"));
        self.declare(&format!("pile {down} of {deck} seen by nobody"));
        let (own, target) = (
            format!("{hand}[{side}]"),
            format!("‹{down}|top of {down}|top of {deck}|bottom of {deck}›"),
        );
        let forms = format!(
            "for $name in sides {{ if count({deck}) > 0 and count({hand}[$it]) < 3 {{ move draw {deck} to {hand}[$it] }} }}
             ask {side} $choice($name from {own}) {{ move $it to {target}‹|; {wait}; say \"{{$first}}\"› }}
             ask {side} $choice($name from {own}) {{ {wait}; move $first to ‹{down}|{played}› }}
             ask {side} $choice($name from up to 2 of {own}) {{ move $it to ‹{down}|{played}› }}
             if count({deck}) > 0 {{ let $name = draw {deck}; {wait}; move $first to {target} }}
             if count({down}) > 0 and count({own}) < 3 {{ move draw {down} to {own} }}
             for $name in {own} {{ {wait}; say \"{{$first}}\" }}
             reveal {own} to {other}
             ‹move {played} to {down}|move {down} to {deck}|move {own} to {down}|shuffle {down}›"
        );
        self.add(Role::Statement, Power::Hides, 3 * self.secrecy(), &forms);
    }
}
