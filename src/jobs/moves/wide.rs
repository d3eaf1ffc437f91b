//! Fills a kernel's slot from a table with a column per move. Such a table has few different cells,
//! so the general parser reads each of them once.

use crate::game::kernel::{NO_MOVE, Slot, slot_byte};
use crate::game::moves::MoveList;
use crate::game::reading::Reader;
use crate::input::Span;

/// Neither a move nor padding. No other byte of a slot has the top bit.
const NOT_A_MOVE: u8 = 0x80;
/// The part of four bytes that belongs to a cell, by its length. Longer cells are for the general path.
const OWN_BYTES: [u32; 4] = [0, 0xFF, 0xFFFF, 0xFF_FFFF];

pub struct WideCells {
    reader: Reader,
    by_byte: [u8; 256],
    /// Short cells, each with its text and length as a key.
    recent: [(u32, u8); 256],
    list: MoveList,
}

impl WideCells {
    pub fn new(reader: Reader) -> Self {
        let mut cells = Self {
            reader,
            by_byte: [NOT_A_MOVE; 256],
            recent: [(u32::MAX, NOT_A_MOVE); 256],
            list: MoveList::default(),
        };
        for byte in 0..128_u8 {
            cells.by_byte[usize::from(byte)] = cells.parse(char::from(byte).encode_utf8(&mut [0; 4]));
        }
        cells
    }

    /// Reads the fields of `columns`, each at least four bytes from the end of `text`. False unless
    /// they are one or more moves and then only padding.
    #[inline(always)]
    pub fn read(&mut self, text: &str, spans: &[Span], columns: &[usize], slot: &mut Slot) -> bool {
        *slot = [NO_MOVE; 16];
        let mut lengths = 0;
        for (cell, &column) in slot.iter_mut().zip(columns) {
            let Span { start, end, .. } = spans[column];
            lengths |= end - start;
            let byte = self.by_byte[usize::from(text.as_bytes()[start as usize])];
            *cell = std::hint::select_unpredictable(start == end, NO_MOVE, byte);
        }
        if lengths > 1 {
            slot.iter_mut().zip(columns).for_each(|(cell, &column)| *cell = self.look_up(text, spans[column]));
        }
        let cells = u128::from_le_bytes(*slot);
        let each_byte = |byte: u8| u128::from_le_bytes([byte; 16]);
        // Only `NO_MOVE` carries into bit 4.
        let padding = (cells + each_byte(1)) & each_byte(0x10);
        cells & each_byte(NOT_A_MOVE) == 0 && slot[0] != NO_MOVE && (padding << 8) & !padding == 0
    }

    #[inline(always)]
    fn look_up(&mut self, text: &str, span: Span) -> u8 {
        let (start, length) = (span.start as usize, (span.end - span.start) as usize);
        let Some(own_bytes) = OWN_BYTES.get(length) else { return NOT_A_MOVE };
        let key = text.as_bytes()[start..start + 4].try_into().map_or(0, u32::from_le_bytes) & own_bytes
            | (length as u32) << 24;
        let place = (key.wrapping_mul(0x9E37_79B1) >> 24) as usize;
        if self.recent[place].0 != key {
            self.recent[place] = (key, self.parse(&text[start..start + length]));
        }
        self.recent[place].1
    }

    #[cold]
    fn parse(&mut self, text: &str) -> u8 {
        self.list.clear();
        self.reader.read_one(text, &mut self.list);
        // Only the general path checks who moved.
        if !self.list.movers().is_empty() {
            return NOT_A_MOVE;
        }
        self.list.moves.first().map_or(NO_MOVE, |&attempt| slot_byte(attempt).unwrap_or(NOT_A_MOVE))
    }
}
