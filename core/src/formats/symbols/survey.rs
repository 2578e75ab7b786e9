//! What the first lines of a text show: how its cells are parted, and whether it is a grid at all.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthChar;

use super::fields::{Field, Fields};
use super::grid::Grid;
use super::vocabulary::{
    Look, USUAL_WALLS, characters, end, is_among, is_digits, is_label, look, only_character, plain,
};
use crate::base::budget::Budget;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, Options};

pub(super) enum Shape {
    Characters,
    /// Each cell takes two columns, and floor may be blank.
    Spaced,
    Fields(Fields),
    /// Each field is a whole row.
    Strings(Fields),
}

pub(super) fn shape(lines: &[Line], options: &Options) -> Shape {
    let sample = lines::sample(lines.iter().copied());
    let fields = Fields::of(&sample);
    let mut rows: Vec<Vec<Field>> = Vec::new();
    let _ = fields.rows(&sample, |row| {
        let written: Vec<Field> = row.iter().filter(|field| !field.line.text.is_empty()).copied().collect();
        rows.extend((!written.is_empty()).then_some(written));
        Ok(())
    });
    let words = || rows.iter().flatten().map(|field| plain(field.line.text));
    let is_cell = |word: &&str| only_character(word).is_some() || word.parse::<f64>().is_ok();
    let is_told =
        |c: char| [&options.wall, &options.floor].into_iter().flatten().any(|symbols| symbols == &c.to_string());
    let are_rows = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
    if are_rows && words().next().is_some_and(|word| only_character(word).is_none()) {
        let bits = words().flat_map(|word| word.matches(['0', '1'])).count();
        let are_bits = 2 * bits >= words().map(str::len).sum() && !words().any(|word| word.contains(['#', '.']));
        if are_bits || rows.iter().flatten().all(|field| field.is_quoted) {
            return Shape::Strings(fields);
        }
    }
    let are_cells = 5 * words().filter(is_cell).count() >= 4 * words().count();
    let has_fields = match fields.separator {
        _ if rows.is_empty() => false,
        Some(separator) => (are_cells || options.has_legend() && words().all(is_label)) && !is_told(separator),
        None if fields.is_listed => are_cells || options.has_legend(),
        None => are_cells && is_parted_by_blanks(&rows),
    };
    match has_fields {
        true => Shape::Fields(fields),
        false if is_spaced(lines) => Shape::Spaced,
        false => Shape::Characters,
    }
}

/// Whether the blanks between these words part cells, and are no floor.
fn is_parted_by_blanks(rows: &[Vec<Field>]) -> bool {
    let symbols: FxHashSet<&str> = rows.iter().flatten().map(|field| plain(field.line.text)).collect();
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    if symbols.iter().all(|symbol| symbol.parse::<f64>().is_ok() || end(symbol, false).is_some()) {
        let is_run = |symbol: &&str| symbol.len() > 2 && symbol.bytes().all(|byte| byte == symbol.as_bytes()[0]);
        let has_both = symbols.contains("0") && symbols.contains("1");
        let has_number = symbols.iter().any(|symbol| end(symbol, false).is_none());
        return has_both || is_even && has_number && rows[0].len() > 1 && !symbols.iter().all(is_run);
    }
    let gap = |pair: &[Field]| pair[1].line.span().start - pair[0].line.span().end;
    let gaps: FxHashSet<u32> = rows.iter().flat_map(|row| row.windows(2).map(gap)).collect();
    let has_floor =
        symbols.iter().any(|symbol| look(symbol) != Look::Wall && *symbol != "*" && end(symbol, false).is_none());
    // Numbers of one digit and of two are set in columns by gaps of two widths.
    let has_long_number = symbols.iter().any(|symbol| symbol.len() == 2 && is_digits(symbol));
    is_even && (gaps.len() == 1 || has_long_number) && has_floor && rows.len() > 1 && rows[0].len() > 2
}

/// Whether a space stands between each cell and the next, as when a program prints a list, or two spaces stand for a
/// wide emoji. Read as it stands, such a picture would have a gap beside every block of wall.
fn is_spaced(lines: &[Line]) -> bool {
    const FEWEST_COLUMNS: usize = 4;
    let [first, _, .., last] = lines else { return false };
    let Some(wall) =
        first.text.split_whitespace().nth(1).or(Some(first.text.trim())).and_then(|word| word.chars().next())
    else {
        return false;
    };
    if wall.width() == Some(2) {
        let is_paired = |line: &Line| line.text.trim_end().replace("  ", "").chars().all(|c| !c.is_ascii());
        let length = |line: &Line| characters(line.text).count();
        return lines.iter().all(is_paired) && lines.iter().any(|line| length(line) > length(first).min(length(last)));
    }
    let is_wall = |c: char| USUAL_WALLS.contains(c) || c == wall && !first.text.contains(|c| USUAL_WALLS.contains(c));
    let is_outer_wall = |line: &Line| {
        let columns = line.text.trim_end().chars().count().div_ceil(2);
        columns >= FEWEST_COLUMNS && 2 * line.text.matches(is_wall).count() > columns
    };
    let has_spaces = |line: &Line| line.text.trim_end().chars().skip(1).step_by(2).all(|c| c == ' ');
    let is_walled =
        || is_outer_wall(first) && is_outer_wall(last) && lines.iter().all(|line| line.text.contains(is_wall));
    let has_floor = |line: &Line| !line.text.trim_end().chars().step_by(2).all(is_wall);
    let has_dots = || {
        lines.iter().all(|line| line.text.starts_with(|c| c != ' '))
            && lines.iter().any(|line| line.text.contains(". ."))
    };
    lines.iter().all(has_spaces) && lines.iter().any(has_floor) && (is_walled() || has_dots())
}

fn cut(lines: &[Line]) -> Option<Grid> {
    Grid::cut(lines, &mut Job::new(&Options::default(), &Budget::default())).ok().filter(|grid| grid.extent.rows > 1)
}

/// The cells in a row, going by the first few.
pub(in crate::formats) fn columns(lines: &[Line]) -> Option<usize> {
    let trimmed = lines::sample(lines.iter().copied());
    let longest = trimmed.iter().map(|line| line.text.trim_end().len()).max()?;
    let sample: Vec<Line> =
        trimmed.iter().map(|line| line.part(line.text.get(..longest).unwrap_or(line.text))).collect();
    cut(&sample).map(|grid| grid.extent.columns as usize)
}

/// Whether it has two rows or more, and few entries near its top that a matrix of 0 and 1 cannot have.
pub(in crate::formats) fn is_matrix<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let sample = lines::sample(lines);
    let has_bits =
        sample.iter().take(50).any(|line| line.text.contains(['0', '1']) || line.text.to_lowercase().contains("true"));
    let is_parted = || matches!(shape(&sample, &Options::default()), Shape::Fields(_) | Shape::Strings(_));
    let Some(grid) = (has_bits && is_parted()).then(|| cut(&sample)).flatten() else { return false };
    let total = |counts: &dyn Fn(&str) -> bool| -> usize {
        grid.used().filter(|&id| counts(grid.text(id))).map(|id| grid.count(id)).sum()
    };
    let (rows, all, blanks) = (grid.extent.rows as usize, grid.written(), total(&|symbol| symbol == " "));
    let bits = total(&|symbol| is_among(symbol, "01"));
    let strange = all - bits - blanks - total(&|symbol| end(symbol, true).is_some());
    if blanks > 0 {
        return strange == 0 && 5 * bits >= all && grid.extent.columns > 3;
    }
    all >= 2 * rows && 2 * bits >= all && (strange == 0 || all > 3 * rows && 10 * bits >= 8 * all)
}

/// Whether it is a table or a list of a few symbols that recur, as no table of passages is.
pub(in crate::formats) fn is_table_of_symbols<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let sample = lines::sample(lines);
    let is_parted = matches!(shape(&sample, &Options::default()), Shape::Fields(_) | Shape::Strings(_));
    let Some(grid) = is_parted.then(|| cut(&sample)).flatten() else { return false };
    let mut counts: Vec<usize> = grid.used().map(|id| grid.count(id)).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let has_two_symbols = 10 * counts.iter().take(2).sum::<usize>() >= 7 * grid.written();
    let recurs = |id| grid.count(id) > 1 && grid.text(id) != " " && 10 * grid.count(id) >= grid.written();
    let has_signs =
        grid.used().any(|id| recurs(id) && only_character(grid.text(id)).is_some() && !is_label(grid.text(id)));
    has_signs && grid.extent.columns > 2 || has_two_symbols && grid.extent.columns > 3 && grid.used().any(recurs)
}

/// The rows, if they are lines of single digits with a comma or blanks between and nothing else.
pub(in crate::formats) fn plain_numbers(lines: &[Line]) -> Option<Vec<Vec<u8>>> {
    let (fields, mut rows) = (Fields::of(&lines::sample(lines.iter().copied())), Some(Vec::new()));
    let digit = |field: &Field| field.line.text.parse::<u8>().ok().filter(|_| field.line.text.len() == 1);
    let _ = fields.rows(if fields.is_listed { return None } else { lines }, |row| {
        let row: Option<Vec<u8>> = row.iter().filter(|field| !field.line.text.is_empty()).map(digit).collect();
        match (row, &mut rows) {
            (Some(row), Some(rows)) => rows.extend((!row.is_empty()).then_some(row)),
            _ => rows = None,
        }
        Ok(())
    });
    rows
}

fn walls_in(line: &Line) -> usize {
    line.text.chars().filter(|&c| USUAL_WALLS.contains(c)).count()
}

/// Whether the text is surely a picture of blocks, whatever its file is called.
pub(in crate::formats) fn is_blocks<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let belongs = |c: char| matches!(c, '#' | ' ' | '.' | '█' | '%' | '*' | 'S' | 'G' | 'E' | 'A' | 'B');
    lines.clone().nth(2).is_some() && lines.all(|line| walls_in(&line) > 1 && line.text.trim_end().chars().all(belongs))
}

/// Whether it has more walls than comments would explain, or one character draws its first and last lines.
pub(in crate::formats) fn resembles_blocks(lines: &[Line]) -> bool {
    let is_walled = |line: &&Line| {
        let (_, comment) = line.text.split_once(['#', '%']).unwrap_or_default();
        let is_comment = comment.chars().filter(|c| c.is_lowercase()).count() > 2 && walls_in(line) < 3;
        walls_in(line) > 0 && !is_comment && !line.text.contains([',', ';'])
    };
    let written = || lines.iter().filter(|line| !line.is_blank()).take(1000);
    let fills = |line: &Line, wall: char| {
        let (walls, written) = (line.text.matches(wall).count(), line.text.matches(|c| c != ' ').count());
        walls > 2 && 2 * walls > written
    };
    let is_drawn = |[first, last]: [&Line; 2]| {
        let mut candidates = first.text.trim().chars().take(3).filter(|&c| c == '*' || c.is_alphabetic());
        candidates.any(|wall| fills(first, wall) && fills(last, wall) && written().all(|line| line.text.contains(wall)))
    };
    2 * written().filter(is_walled).count() > written().count()
        || matches!(lines, [first, _, .., last] if is_drawn([first, last]))
}

/// Whether it could be a picture whose walls are other characters, or that has none: it is not prose.
pub(in crate::formats) fn may_be_blocks(lines: &[Line]) -> bool {
    let is_word = |word: &&str| word.chars().filter(|c| c.is_lowercase()).collect::<FxHashSet<char>>().len() > 1;
    !lines.iter().take(100).any(|line| line.text.split_whitespace().filter(is_word).nth(1).is_some())
}

pub(in crate::formats) fn is_pacman<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    lines.clone().all(|line| line.text.contains('%') && line.text.trim_end().chars().all(|c| "% .oPG1234".contains(c)))
        && lines.by_ref().flat_map(|line| line.text.matches('P')).count() == 1
}

/// Whether it is drawn with so few characters that its words can be no names.
pub(in crate::formats) fn is_drawn(lines: &[Line]) -> bool {
    let sample = lines::sample(lines.iter().copied());
    let is_run = |word: &str| word.len() > 3 && word.chars().all(|c| word.starts_with(c));
    let mut used: FxHashSet<char> = sample.iter().flat_map(|line| line.text.chars()).collect();
    used.retain(|&c| c != ' ' && end(c.encode_utf8(&mut [0; 4]), false).is_none());
    used.len() <= 2 && sample.iter().flat_map(|line| line.text.split(' ')).any(is_run)
}
