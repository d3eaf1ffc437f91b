//! The patterns that have names, and the cells that each of them takes on a card.

use super::shape::Shape;

/// More cells than this in all the pairs of lines would make each card slow to play.
const MAX_CELLS_IN_PAIRS: usize = 1 << 24;

/// A pattern that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedPattern {
    Rows,
    Columns,
    Diagonals,
    Line,
    TwoRows,
    TwoLines,
    Corners,
    X,
    Frame,
    Stamp,
    Blackout,
    FullHouse,
}

impl NamedPattern {
    /// In the order in which they are listed to the user.
    pub const ALL: [Self; 12] = [
        Self::Rows,
        Self::Columns,
        Self::Diagonals,
        Self::Line,
        Self::TwoRows,
        Self::TwoLines,
        Self::Corners,
        Self::X,
        Self::Frame,
        Self::Stamp,
        Self::Blackout,
        Self::FullHouse,
    ];

    /// The pattern with this name in lower case. A plural may be given as a singular, such as `row`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|pattern| pattern.name() == name || pattern.name().strip_suffix('s') == Some(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Diagonals => "diagonals",
            Self::Line => "line",
            Self::TwoRows => "two-rows",
            Self::TwoLines => "two-lines",
            Self::Corners => "corners",
            Self::X => "x",
            Self::Frame => "frame",
            Self::Stamp => "stamp",
            Self::Blackout => "blackout",
            Self::FullHouse => "full-house",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Rows => "any row",
            Self::Columns => "any column",
            Self::Diagonals => "either diagonal",
            Self::Line => "any row, column or diagonal; on a ticket, any row",
            Self::TwoRows => "any two rows",
            Self::TwoLines => "any two lines",
            Self::Corners => "the four corners; on a ticket, the first and last numbers of the top and bottom rows",
            Self::X => "both diagonals",
            Self::Frame => "the outer edge",
            Self::Stamp => "2x2 in any corner",
            Self::Blackout => "every number",
            Self::FullHouse => "every number, as 90-ball players say",
        }
    }

    /// Which of rows and columns count as lines. A ticket has only rows, and on a card of one row or one column a
    /// single cell is no line.
    pub fn straight_lines(shape: Shape) -> &'static [Self] {
        match shape {
            Shape::Grid { width: 1, .. } => &[Self::Columns],
            Shape::Grid { height: 2.., .. } => &[Self::Rows, Self::Columns],
            _ => &[Self::Rows],
        }
    }

    /// The pattern's winning sets. There are none if it does not fit the shape.
    pub fn sets(self, shape: Shape) -> Vec<Vec<u32>> {
        let width = shape.width();
        let height = shape.height();
        let is_outer_row = |row: usize| row == 0 || row == height - 1;
        let is_outer_column = |column: usize| column == 0 || column == width - 1;
        match self {
            Self::Rows => (0..height).map(|row| line(row * width, 1, width)).collect(),
            Self::Columns => (0..width).map(|column| line(column, width, height)).collect(),
            Self::Diagonals | Self::X if !shape.is_square() => Vec::new(),
            Self::Diagonals => vec![line(0, width + 1, width), line(width - 1, width - 1, width)],
            Self::X => vec![Self::Diagonals.sets(shape).concat()],
            Self::Line => {
                let kinds = Self::straight_lines(shape).iter().chain(&[Self::Diagonals]);
                kinds.flat_map(|kind| kind.sets(shape)).collect()
            }
            Self::TwoRows => pairs(&Self::Rows.sets(shape), shape),
            Self::TwoLines => pairs(&Self::Line.sets(shape), shape),
            Self::Corners => vec![cells_where(shape, |row, column| is_outer_row(row) && is_outer_column(column))],
            Self::Frame => vec![cells_where(shape, |row, column| is_outer_row(row) || is_outer_column(column))],
            Self::Stamp => stamps(shape),
            Self::Blackout | Self::FullHouse => vec![cells_where(shape, |_, _| true)],
        }
    }
}

/// The cells whose row and column pass a test.
pub fn cells_where(shape: Shape, test: impl Fn(usize, usize) -> bool) -> Vec<u32> {
    let cells = (0..shape.cell_count()).filter(|&cell| test(shape.row_of(cell), shape.column_of(cell)));
    cells.map(|cell| cell as u32).collect()
}

fn line(first_cell: usize, step: usize, length: usize) -> Vec<u32> {
    (0..length).map(|index| (first_cell + index * step) as u32).collect()
}

/// The cells of every two of these lines, or nothing if those would be too many.
fn pairs(lines: &[Vec<u32>], shape: Shape) -> Vec<Vec<u32>> {
    let longest_line = shape.width().max(shape.height());
    if lines.len().pow(2).saturating_mul(longest_line) >= MAX_CELLS_IN_PAIRS {
        return Vec::new();
    }
    let mut pairs = Vec::new();
    for (index, later) in lines.iter().enumerate() {
        for earlier in &lines[..index] {
            pairs.push([earlier.as_slice(), later].concat());
        }
    }
    pairs
}

/// The 2x2 block in each corner.
fn stamps(shape: Shape) -> Vec<Vec<u32>> {
    if shape.width() < 2 || shape.height() < 2 {
        return Vec::new();
    }
    let mut stamps = Vec::new();
    for top in [0, shape.height() - 2] {
        for left in [0, shape.width() - 2] {
            let is_inside = |row, column| (top..top + 2).contains(&row) && (left..left + 2).contains(&column);
            stamps.push(cells_where(shape, is_inside));
        }
    }
    stamps
}
