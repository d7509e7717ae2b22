//! A game in a few bytes, for a search that keeps millions of them.

use crate::Game;
use crate::code::{Instr, Pc};

impl Game<'_> {
    /// Writes a game that is at a fork as its differences from another, usually in a few bytes.
    /// Equal games give equal bytes.
    pub fn pack(&self, origin: &Self, bytes: &mut Vec<u8>) {
        write(bytes, self.pc.0.into());
        for (index, (word, first)) in self.words.iter().zip(&origin.words).enumerate() {
            if word != first {
                write(bytes, index as u64);
                write(bytes, word ^ first);
            }
        }
    }

    /// Becomes a game that was [packed](Self::pack). Exploring it finds its fork again.
    pub fn unpack(&mut self, origin: &Self, mut bytes: &[u8]) {
        self.words.copy_from_slice(&origin.words);
        let (code, pc) = (&self.rules.0.code, Pc(read(&mut bytes) as u32));
        while !bytes.is_empty() {
            let index = read(&mut bytes) as usize;
            self.words[index] ^= read(&mut bytes);
        }
        self.jump(match code.instrs[pc.0 as usize] {
            Instr::Ask { ask, .. } => code.asks[ask as usize].listing,
            _ => pc,
        });
    }
}

/// Seven bits to a byte, lowest first. The top bit says that more follow.
fn write(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read(bytes: &mut &[u8]) -> u64 {
    let length = 1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count();
    let (digits, rest) = bytes.split_at(length);
    *bytes = rest;
    digits.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f))
}
