//! A chunk's rows while they wait for their ordinals, which depend on the chunks before.
//!
//! Most records fall into a few classes that share a row's text, so a row is only a number until
//! it is rendered: then it is an ordinal and one short copy.

/// Short rows are copied at this fixed length, which is quicker than copying them exactly.
const BLOCK: usize = 48;
/// Room for an ordinal and the JSON key before it.
const HEAD: usize = 32;

/// `000` to `999`, each padded to four bytes.
static THREE_DIGITS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8, 0];
        number += 1;
    }
    table
};

#[derive(Clone, Copy, Default)]
struct Piece {
    start: u32,
    length: u32,
}

#[derive(Default)]
pub struct Rows {
    class_text: Vec<u8>,
    own_text: Vec<u8>,
    classes: Vec<Piece>,
    longest_class: usize,
    /// Where each of the own rows ends, and whether an ordinal goes before it.
    own_ends: Vec<(usize, bool)>,
    /// A class for each row, or `OWN` for the next of the own rows.
    order: Vec<u16>,
    rendered: Vec<u8>,
    rendered_length: usize,
}

impl Rows {
    const OWN: u16 = u16::MAX;

    pub fn clear(&mut self) {
        self.own_text.clear();
        self.own_ends.clear();
        self.order.clear();
        self.rendered_length = 0;
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn truncate(&mut self, rows: usize) {
        self.order.truncate(rows);
    }

    pub fn define_class(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.classes.last().map_or(0, |last| (last.start + last.length) as usize);
        self.class_text.truncate(start);
        write(&mut self.class_text);
        let length = self.class_text.len() - start;
        self.class_text.extend([0; BLOCK]);
        self.classes.push(Piece { start: start as u32, length: length as u32 });
        self.longest_class = self.longest_class.max(length);
    }

    #[inline]
    pub fn push_classes(&mut self, classes: &[u16]) {
        self.order.extend_from_slice(classes);
    }

    #[inline]
    pub fn push(&mut self, needs_ordinal: bool, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.own_text);
        self.own_ends.push((self.own_text.len(), needs_ordinal));
        self.order.push(Self::OWN);
    }

    /// Writes the rows out, numbered from `first`. `opening` goes before each ordinal.
    pub fn render(&mut self, first: u64, opening: &[u8]) {
        let room = self.order.len() * (opening.len() + 20 + self.longest_class) + self.own_text.len() + 2 * BLOCK;
        if self.rendered.len() < room {
            self.rendered.resize(room, 0);
        }
        self.own_text.extend([0; BLOCK]);
        let out = &mut self.rendered[..];
        let (mut at, mut ordinal, mut own_start) = (0, first, 0);
        let (mut own_ends, mut order) = (self.own_ends.iter(), &self.order[..]);
        while !order.is_empty() {
            // All but the last three digits are the same for a thousand rows.
            let (high, low) = (ordinal / 1000, (ordinal % 1000) as usize);
            let run = order.len().min(if high == 0 { 1 } else { 1000 - low });
            let mut head = [0; HEAD];
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(if high == 0 { ordinal } else { high }).as_bytes();
            let head_length = opening.len() + digits.len();
            head[..opening.len()].copy_from_slice(opening);
            head[opening.len()..head_length].copy_from_slice(digits);
            let number_length = head_length + if high == 0 { 0 } else { 3 };
            for (&row, last_digits) in order[..run].iter().zip(&THREE_DIGITS[low..]) {
                out[at..at + HEAD].copy_from_slice(&head);
                out[at + head_length..at + head_length + 4].copy_from_slice(last_digits);
                if let Some(class) = self.classes.get(usize::from(row)) {
                    at = copy(&self.class_text, class.start as usize, class.length as usize, out, at + number_length);
                } else if let Some(&(end, needs_ordinal)) = own_ends.next() {
                    at = copy(
                        &self.own_text,
                        own_start,
                        end - own_start,
                        out,
                        at + if needs_ordinal { number_length } else { 0 },
                    );
                    own_start = end;
                }
            }
            ordinal += run as u64;
            order = &order[run..];
        }
        self.rendered_length = at;
    }

    pub fn rendered(&self) -> &[u8] {
        &self.rendered[..self.rendered_length]
    }
}

#[inline(always)]
fn copy(text: &[u8], start: usize, length: usize, out: &mut [u8], at: usize) -> usize {
    if length <= BLOCK {
        out[at..at + BLOCK].copy_from_slice(&text[start..start + BLOCK]);
    } else {
        out[at..at + length].copy_from_slice(&text[start..start + length]);
    }
    at + length
}
