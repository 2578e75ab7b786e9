//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// Bytes in one script or maze file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Brackets, blocks or operators inside one another; also lists inside lists.
pub const NESTING: usize = 100;
/// Families that use one another, and files that load one another.
pub const CALL_DEPTH: usize = 32;
/// Places in a maze, and cells in a grid.
pub const PLACES: usize = 200_000_000;
/// Passages in a maze.
pub(crate) const PASSAGES: usize = 400_000_000;
/// The length of one passage.
pub(crate) const PASSAGE_LENGTH: u128 = 1_000_000_000_000_000_000;
/// Decimal digits in a number.
pub(crate) const NUMBER_DIGITS: usize = 100_000_000;
/// Items in a list.
pub const LIST_ITEMS: usize = 100_000_000;
/// Bytes in a text.
pub const TEXT_BYTES: usize = 256 << 20;
/// Diagnostics drawn in full at one time. The short and JSON formats give them all.
pub const DIAGNOSTICS_SHOWN: usize = 100;
/// Pixels in an image.
pub const IMAGE_PIXELS: usize = 300_000_000;
/// Bytes in a workbook once it is unpacked.
#[cfg(feature = "workbooks")]
pub(crate) const WORKBOOK_BYTES: usize = 256 << 20;
/// Cells in a sheet, from the first that is filled to the last.
#[cfg(feature = "workbooks")]
pub(crate) const WORKBOOK_CELLS: usize = 4_000_000;
/// Bytes in an SVG that is to be drawn, with each copy of a part written out.
#[cfg(feature = "images")]
pub(crate) const SVG_BYTES: usize = 64_000_000;
/// Pixels in the bounds of all the shapes of an SVG.
#[cfg(feature = "images")]
pub(crate) const SVG_PAINT: usize = 4_000_000_000;

/// Calls of functions under way, one inside another.
pub const RECURSION: usize = 2000;

/// Functions that are each declared in terms of the one before.
pub const FUNCTION_CHAIN: usize = 250;

/// Positions of a puzzle.
pub const POSITIONS: usize = 50_000_000;

/// Bytes in all the positions of a puzzle.
pub const POSITION_BYTES: usize = 2 << 30;
/// Letters that a shape is cut to.
#[cfg(feature = "images")]
pub(crate) const CUT_LETTERS: usize = 60;
/// Characters in a title or a name on a page.
pub const TITLE_LETTERS: usize = 200;
/// Characters in a caption, or in the text of a page.
pub const PAGE_LETTERS: usize = 100_000;
/// Places in a maze that is drawn with no crossing, if it can be.
pub const UNTANGLED_PLACES: usize = 3000;
/// Places in a maze that is drawn as a map.
pub const MAP_PLACES: usize = 60;
/// Bridges on a map.
pub const MAP_PASSAGES: usize = 120;
/// Mazes in a booklet.
pub const BOOKLET_MAZES: usize = 10_000;
/// The width that a drawing is given, in pixels.
pub const DRAWING_WIDTH: usize = 100_000;
/// Operators inside one another in an unknown.
pub const FORMULA_DEPTH: usize = 200;
/// In what an unknown is multiplied by, once its rule is in whole numbers.
pub const WEIGHT_BITS: usize = 90;
/// Squares in a board of clues.
pub const CLUE_SQUARES: usize = 1_000_000;
/// Rows or columns of a puzzle that is composed.
pub const LEAST_COMPOSED_SIDE: usize = 4;
pub const COMPOSED_SIDE: usize = 30;
/// At a party.
pub const GUESTS: usize = 10_000;
pub const CHAIRS: usize = 20_000;
pub const CHAIRS_AT_A_TABLE: usize = 1000;
pub const SITTINGS: usize = 1000;
/// Chairs, times sittings.
pub const SEATS: usize = 1_000_000;
/// Those that the rules of a party name or mix, times its sittings.
pub const PAIRS_OF_GUESTS: usize = 10_000_000;
pub const WEIGHT_OF_A_WISH: u64 = 1_000_000;
pub const EFFORT: usize = 1_000_000;
