//! Cuts off a game that works too long without coming to a decision.
//!
//! The budget counts steps, and passes of loops that might never end. Calls and loops that do end
//! can still take years, and `check` refuses only those that are sure to. A generated engine has the
//! same limit, but counts only where its rules could come near it.

pub(crate) use playsheet_ir::MAX_ACTIONS;
use playsheet_ir::MAX_OPERATIONS;
use playsheet_runtime::support::Throw;

use crate::code::Instr;
use crate::event::Rules;
use crate::execute::Watch;

/// What the slow instructions cost, where the others cost 1.
pub(crate) const OPERATION_COST: u64 = 8;
/// A log keeps its events, so this bounds memory.
pub(crate) const EVENT_COST: u64 = 200;
pub(crate) const DIE_COST: u64 = 4;

/// About how many dice a throw comes to, with those that explode.
pub fn dice_thrown(throw: &Throw<'_>) -> u64 {
    let extra = match throw.explode.len() {
        0 => 0,
        faces if 2 * faces <= throw.faces.len() => 1,
        _ => throw.explosions,
    };
    u64::from(throw.count) * (1 + u64::from(extra))
}

/// How many more operations may run before the next decision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamina(u64);

impl Stamina {
    pub(crate) const FULL: Self = Stamina(MAX_OPERATIONS);

    #[inline(always)]
    pub(crate) fn spend(&mut self, cost: u64) {
        self.0 = self.0.saturating_sub(cost);
    }

    #[inline(always)]
    pub(crate) fn is_spent(self) -> bool {
        self.0 == 0
    }
}

impl Watch for Stamina {
    #[inline(always)]
    fn allows(&mut self) -> bool {
        if self.is_spent() {
            return false;
        }
        self.0 -= 1;
        true
    }

    #[inline(always)]
    fn note(&mut self, _: Rules<'_>, instr: &Instr) {
        match instr {
            Instr::JumpQuiet(_) => {}
            Instr::Emit { .. } => self.spend(EVENT_COST),
            _ => self.spend(OPERATION_COST),
        }
    }

    #[inline(always)]
    fn decided(&mut self) {
        *self = Self::FULL;
    }
}
