//! The problem's nouns: square, piece, pair.

use std::fmt;

/// Always on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    file: i8,
    rank: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    King,
    Queen,
    Rook,
    Bishop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub start: Square,
    pub target: Square,
}

impl Square {
    /// File and rank count from 0.
    pub fn new(file: i8, rank: i8) -> Option<Self> {
        ((0..8).contains(&file) && (0..8).contains(&rank)).then_some(Self { file, rank })
    }

    /// From `a1` to `h8`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a') as i8, rank.wrapping_sub(b'1') as i8)
    }

    /// From `a1` to `h8`, rank by rank.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).flat_map(|rank| (0..8).map(move |file| Self { file, rank }))
    }

    pub fn file(self) -> i8 {
        self.file
    }

    pub fn rank(self) -> i8 {
        self.rank
    }

    pub fn is_dark(self) -> bool {
        (self.file() + self.rank()) % 2 == 0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank() + 1)
    }
}

impl Piece {
    /// In the answer's order.
    pub const ALL: [Self; 4] = [Self::King, Self::Queen, Self::Rook, Self::Bishop];

    pub fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
        }
    }
}

impl Pair {
    /// All 4,096.
    pub fn all() -> impl Iterator<Item = Self> {
        Square::all().flat_map(|start| Square::all().map(move |target| Self { start, target }))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.start, self.target)
    }
}
