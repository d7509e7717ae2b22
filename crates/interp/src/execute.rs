//! The core loop. No caller's type reaches it, so it is compiled, and optimised, in this crate.

use playsheet_ir::{Comparison, FaultId, LandmarkId, Secrecy};
use playsheet_runtime::support::story::{self, Heard};
use playsheet_runtime::support::{self, BitString};
use playsheet_runtime::{Budget, Log, Outcome, Set};
use smallvec::{SmallVec, smallvec};

use crate::code::{Instr, Offer, Pc, Reach};
use crate::event::{Happening, Rules};
use crate::layout::{NONE, unpack};
use crate::legal::Legal;
use crate::memory::{Memory, Slot};
use crate::sink::Sink;
use crate::stamina::MAX_ACTIONS;
use crate::{Action, Side};

/// Why the loop stopped. The place in the code is left at an `Ask` or a `Chance`, and after
/// anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Ask(Side),
    Chance,
    Boundary,
    /// A function that was called from outside has returned.
    Returned,
    Over(Outcome<Side, FaultId>),
}

/// Looks on while the loop runs. What it does not listen for costs nothing.
pub(crate) trait Watch {
    /// Whether what is logged must be worked out even though nothing is being logged.
    const IS_THOROUGH: bool = false;

    /// Whether one more instruction may run. If not, the loop stops as unfinished.
    #[inline(always)]
    fn allows(&mut self) -> bool {
        true
    }

    /// Hears of an instruction that is slow, or that logs or leaves out an event.
    #[inline(always)]
    fn note(&mut self, _: Rules<'_>, _: &Instr) {}

    /// Hears that a decision is being carried out.
    #[inline(always)]
    fn decided(&mut self) {}

    /// Hears of a landmark.
    #[inline(always)]
    fn pass(&mut self, _: LandmarkId) {}

    /// Hears of an instruction that is about to test its operands, and of the place after it.
    #[inline(always)]
    fn test(&mut self, _: Pc, _: &Instr, _: &Memory<'_>) {}
}

impl Watch for () {}

/// Runs from a place in the code until something stops it, and gives the place where it did.
pub(crate) fn execute<'m, W: Watch>(
    rules: Rules<'m>,
    start: Pc,
    words: &mut [u64],
    legal: &mut Legal,
    budget: &mut Budget,
    sink: &mut Sink<'_, 'm>,
    watch: &mut W,
) -> (Pc, Stop) {
    let code = &rules.0.code;
    let instrs = &code.instrs[..];
    let mut m = Memory { words, constants: &code.constants };
    let mut pc = start.0;
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                // Without this hint the jump becomes a conditional move, and every instruction
                // after it waits for the comparison.
                std::hint::cold_path();
                pc = $target.0;
            }
        };
    }
    let stop = loop {
        let instr = &instrs[pc as usize];
        macro_rules! test {
            ($condition:expr, $target:expr) => {{
                watch.test(Pc(pc), instr, &m);
                jump_if!($condition, $target)
            }};
        }
        if !watch.allows() {
            break Stop::Over(Outcome::Unfinished);
        }
        pc += 1;
        match *instr {
            Instr::Move(to, from) => m.set(to, m.get(from)),
            Instr::Copy { to, from, width } => m.copy(to, from, width),
            Instr::Load { to, base, offset } => m.set(to, m.get(base.offset(m.get(offset)))),
            Instr::LoadWide { to, base, offset, width } => {
                m.copy(to, base.offset(m.get(offset)), width);
            }
            Instr::Store { base, offset, from, width } => {
                m.copy(base.offset(m.get(offset)), from, width);
            }

            Instr::Add(to, a, b) => m.set(to, m.get(a).wrapping_add(m.get(b))),
            Instr::Subtract(to, a, b) => m.set(to, m.get(a).wrapping_sub(m.get(b))),
            Instr::Multiply(to, a, b) => m.set(to, m.get(a).wrapping_mul(m.get(b))),
            Instr::Min(to, a, b) => m.set(to, m.get(a).min(m.get(b))),
            Instr::Max(to, a, b) => m.set(to, m.get(a).max(m.get(b))),
            Instr::And(to, a, b) => m.set(to, m.get(a) & m.get(b)),
            Instr::Or(to, a, b) => m.set(to, m.get(a) | m.get(b)),
            Instr::AndNot(to, a, b) => m.set(to, m.get(a) & !m.get(b)),
            Instr::Insert(to, value) => m.set(to, m.get(to) | 1 << m.get(value)),
            Instr::Count(to, set) => m.set(to, m.get(set).count_ones().into()),
            Instr::Sieve { set, column, comparison, value } => {
                watch.note(rules, instr);
                watch.test(Pc(pc), instr, &m);
                sieve_by(m.reborrow(), set, column, comparison, value);
            }
            Instr::SieveWithin { set, column, centre, range } => {
                watch.note(rules, instr);
                watch.test(Pc(pc), instr, &m);
                let (centre, range) = (m.point(centre), m.length(range));
                sieve(m.reborrow(), set, column, |cell| centre.is_within(range, unpack(cell)));
            }
            Instr::Operate(index) => {
                watch.note(rules, instr);
                code.operations[index as usize].run(rules.0, &mut m.reborrow());
            }
            Instr::Reach(index) => {
                watch.note(rules, instr);
                let site = &code.reaches[index as usize];
                if let Err(stop) = reach(rules, site, m.reborrow(), watch) {
                    break stop;
                }
            }
            Instr::Check { value, min, max, fault } => {
                watch.test(Pc(pc), instr, &m);
                if !(m.get(min)..=m.get(max)).contains(&m.get(value)) {
                    break Stop::Over(Outcome::Fault(fault));
                }
            }

            Instr::Jump(target) => pc = target.0,
            Instr::JumpEqual(a, b, target) => test!(m.get(a) == m.get(b), target),
            Instr::JumpNotEqual(a, b, target) => test!(m.get(a) != m.get(b), target),
            Instr::JumpLess(a, b, target) => test!(m.get(a) < m.get(b), target),
            Instr::JumpAtMost(a, b, target) => test!(m.get(a) <= m.get(b), target),
            Instr::JumpHolds { set, value, when, target } => {
                let (set, value) = (m.get(set), m.get(value) as u64);
                test!((value < 64 && set >> value & 1 == 1) == when, target);
            }
            Instr::JumpWithin { a, b, range, when, target } => {
                test!(m.point(a).is_within(m.length(range), m.point(b)) == when, target);
            }
            Instr::JumpQuiet(_) if W::IS_THOROUGH => {}
            Instr::JumpQuiet(target) => {
                watch.note(rules, instr);
                jump_if!(sink.is_quiet(), target);
            }
            Instr::Switch { value, base } => {
                watch.test(Pc(pc), instr, &m);
                pc = code.targets[base.wrapping_add(m.get(value) as u32) as usize].0;
            }
            Instr::NextPlain { to, rest, target } => {
                if let Some(value) = m.words[rest.index()].take_first() {
                    m.set(to, value as i64);
                    pc = target.0;
                }
            }
            Instr::Next { to, state, walk, target } => {
                let walk = &code.walks[walk as usize];
                if let Some(value) = walk.next(m.slice_mut(state, walk.width())) {
                    m.set(to, value);
                    pc = target.0;
                }
            }
            Instr::Call { entry, link, .. } => {
                m.set(link, pc.into());
                pc = entry.0;
            }
            Instr::Return { link } => pc = m.get(link) as u32,
            Instr::Halt => break Stop::Returned,

            Instr::List { offer, state } => {
                legal.add(code, offer, m.words, state);
                if legal.count() > MAX_ACTIONS {
                    break Stop::Over(Outcome::Unfinished);
                }
            }
            Instr::Ask { target, .. } if legal.count() == 0 => pc = target.0,
            Instr::Ask { ask, .. } => {
                pc -= 1;
                break Stop::Ask(Side::new(m.get(code.asks[ask as usize].side)));
            }
            Instr::Chosen { offer } => {
                budget.decided();
                watch.decided();
                if !sink.is_quiet() {
                    log_choice(rules, &code.offers[offer as usize], m.words, sink);
                }
            }
            Instr::Chance(_) => {
                pc -= 1;
                break Stop::Chance;
            }
            Instr::Boundary { .. } => break Stop::Boundary,

            Instr::Emit { .. } if W::IS_THOROUGH && sink.is_quiet() => watch.note(rules, instr),
            Instr::Emit { event, args, width, hearers, sides } => {
                watch.note(rules, instr);
                let told = Happening::Told(event, m.slice(args, width).into());
                sink.record(rules.event(told), hearers.among(m.get(sides)));
            }
            Instr::Branch(owner) => {
                let owner = m.get(owner);
                sink.branch((owner != NONE).then_some(owner as usize));
            }
            Instr::Merge => sink.merge(),
            Instr::Mark { first, which } => {
                watch.pass(code.landmarks[first as usize + m.get(which) as usize]);
            }
            Instr::Tick if budget.tick() => {}
            Instr::Tick | Instr::Unfinished => break Stop::Over(Outcome::Unfinished),
            Instr::End(winners) => {
                break Stop::Over(Outcome::won_by(Set::from_bits(m.get(winners) as u32)));
            }
            Instr::Fault(fault) => break Stop::Over(Outcome::Fault(fault)),
        }
    };
    (Pc(pc), stop)
}

/// Runs code that can only return or fault.
pub(crate) fn execute_pure(
    rules: Rules<'_>,
    start: Pc,
    words: &mut [u64],
    watch: &mut impl Watch,
) -> Result<(), Stop> {
    let (mut legal, mut budget) = (Legal::default(), Budget::UNLIMITED);
    match execute(rules, start, words, &mut legal, &mut budget, &mut Sink::quiet(), watch) {
        (_, Stop::Returned) => Ok(()),
        (_, stop) => Err(stop),
    }
}

/// Keeps the values of a plain set whose cells pass a test.
#[inline(never)]
fn sieve(mut memory: Memory<'_>, set: Slot, column: Slot, test: impl Fn(i64) -> bool) {
    let (mut rest, mut kept) = (memory.get(set) as u64, 0);
    while let Some(value) = rest.take_first() {
        kept |= i64::from(test(memory.get(column + value as u32))) << value;
    }
    memory.set(set, kept);
}

/// Chooses the comparison once, and not for each cell.
fn sieve_by(memory: Memory<'_>, set: Slot, column: Slot, comparison: Comparison, value: Slot) {
    let value = memory.get(value);
    match comparison {
        Comparison::Equal => sieve(memory, set, column, |cell| cell == value),
        Comparison::NotEqual => sieve(memory, set, column, |cell| cell != value),
        Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast => {
            sieve(memory, set, column, |cell| comparison.holds(cell, value));
        }
    }
}

#[inline(never)]
fn reach(
    rules: Rules<'_>,
    site: &Reach,
    mut memory: Memory<'_>,
    watch: &mut impl Watch,
) -> Result<(), Stop> {
    let (map, callee) = (&rules.0.maps[site.map], &rules.0.functions[site.cost]);
    let (start, budget) = (memory.get(site.start) as usize, memory.get(site.budget));
    let cost = |from: usize, to: usize| {
        for (&param, &(arg, width)) in callee.params.iter().zip(&site.args) {
            memory.copy(param, arg, width);
        }
        memory.set(callee.params[site.args.len()], from as i64);
        memory.set(callee.params[site.args.len() + 1], to as i64);
        memory.set(callee.link, Pc::HALT.0.into());
        execute_pure(rules, callee.entry, memory.words, watch)?;
        Ok(Some(memory.get(callee.result)).filter(|&cost| cost != NONE))
    };
    let mut spent: SmallVec<[i64; 512]> = smallvec![0; map.spaces()];
    let mut set: SmallVec<[u64; 8]> = smallvec![0; site.width as usize];
    for space in support::reach(start, budget, &mut spent, |space| map.neighbours(space), cost)? {
        set[..].put(space, true);
    }
    memory.slice_mut(site.to, site.width).copy_from_slice(&set);
    Ok(())
}

#[inline(never)]
fn log_choice<'m>(rules: Rules<'m>, offer: &Offer, words: &[u64], sink: &mut Sink<'_, 'm>) {
    let number = words[offer.side.index()];
    let side = Side::new(number as i64);
    let args = words[offer.args.index()..][..offer.arity as usize].into();
    let chosen = Happening::Chose(side, Action { rules, choice: offer.choice, args });
    let instead = |choice| Heard::As(rules.event(Happening::ChoseInSecret(side, choice)));
    let heard = match offer.secrecy {
        Secrecy::Open => Heard::Openly,
        Secrecy::Arguments => instead(Some(offer.choice)),
        Secrecy::Whole => instead(None),
        Secrecy::Silent => Heard::Not,
    };
    story::log_choice(sink, number as usize, rules.event(chosen), heard);
}
