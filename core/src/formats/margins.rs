//! What stands above and below a picture in a file: a title, a caption, its size, the fence of a page of Markdown.

use rustc_hash::FxHashSet;

use super::Job;
use super::lines::{self, Line};
use super::symbols::fields::opens_list;
use super::symbols::survey;
use crate::base::diagnostic::{Code, Diagnostic};

/// How many such lines there may be on each side.
const MOST_LINES: usize = 12;

/// Whether it may point at a start or a goal.
pub(super) fn is_end_word(word: &str) -> bool {
    const END_WORDS: [&str; 8] = ["start", "end", "entrance", "entry", "exit", "goal", "finish", "target"];
    END_WORDS.iter().any(|end| word.eq_ignore_ascii_case(end))
}

#[derive(Default)]
pub(super) struct Margins<'a, 'b> {
    pub picture: &'a [Line<'b>],
    pub has_size: bool,
    pub has_words: bool,
    has_column_numbers: bool,
    /// A first row that may only give sizes, or number the columns.
    odd_row: Option<Line<'b>>,
    /// A line that is left out although it may say something about the maze.
    doubtful: Option<Line<'b>>,
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || ",;\"'[]{}()".contains(c)
}

/// The whole numbers that are all that a line holds.
fn numbers(line: &Line) -> Option<Vec<usize>> {
    let words = line.text.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.take(7).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    Some(numbers).filter(|numbers| (1..7).contains(&numbers.len()))
}

/// Whether it has three different letters in a row.
fn has_word(text: &str) -> bool {
    let letters: Vec<char> = text.chars().take(200).collect();
    letters
        .windows(3)
        .any(|run| run.iter().all(|c| c.is_alphabetic()) && run[0] != run[1] && run[1] != run[2] && run[0] != run[2])
}

/// What the rows in the middle of the text are like.
struct Rows {
    symbols: FxHashSet<char>,
    fewest_symbols: usize,
    have_words: bool,
    /// In characters, if they are all alike.
    width: Option<usize>,
}

impl Rows {
    fn of(lines: &[Line]) -> Rows {
        let is_written = |line: &&Line| !line.text.chars().all(is_padding);
        let some: Vec<&Line> = lines.iter().filter(is_written).take(2 * MOST_LINES + 8).collect();
        let plain: Vec<&str> = some.iter().filter(|line| !has_word(line.text)).map(|line| line.text).collect();
        let middle = &plain[plain.len() / 2..plain.len().min(plain.len() / 2 + 3)];
        let symbols = |text: &str| text.chars().take(1000).filter(|&c| !is_padding(c)).collect::<Vec<char>>();
        let width = |text: &&str| text.trim_end().chars().count();
        Rows {
            width: plain.first().map(width).filter(|&first| plain.iter().all(|text| width(text) == first)),
            symbols: middle.iter().flat_map(|text| symbols(text)).collect(),
            fewest_symbols: middle.iter().map(|text| symbols(text).len()).min().unwrap_or(0),
            have_words: plain.len() < 2 || 2 * plain.len() < some.len(),
        }
    }

    fn is_title(&self, line: &Line) -> bool {
        let is_data = opens_list(line.text)
            && line.text.rsplit(['[', '{', '(']).next().is_some_and(|rest| !rest.trim().is_empty());
        let text = line.text.trim_start().trim_start_matches(['#', '%']);
        let mut foreign =
            text.chars().filter(|c| c.is_alphabetic() && !self.symbols.contains(c) && !"SGEFsgef".contains(*c));
        // A row may have a comment after it, or a slip in it.
        let fields = text.split(is_padding).filter(|field| !has_word(field));
        let own = fields.flat_map(str::chars).filter(|c| self.symbols.contains(c)).count();
        let is_row =
            is_data || text.contains(['#', '█', '%', '|', '│']) || own > 2 && 5 * own >= 3 * self.fewest_symbols;
        line.text.starts_with("```") || !self.have_words && has_word(text) && foreign.next().is_some() && !is_row
    }

    /// Whether a line is as wide as a row, and made of what the text has elsewhere, as the letters of a Numberlink are.
    fn fit(&self, line: &Line, all: &[Line]) -> bool {
        const WIDEST: usize = 200;
        const FAMILIAR_SHARE: f64 = 0.75;
        let text = line.text.trim_end();
        let recurs = |&c: &char| all.iter().take(WIDEST).flat_map(|line| line.text.matches(c)).nth(1).is_some();
        let is_familiar = |width: usize| text.chars().filter(recurs).count() as f64 >= FAMILIAR_SHARE * width as f64;
        self.width.is_some_and(|width| width <= WIDEST && text.chars().count() == width && is_familiar(width))
    }

    /// How many columns of a matrix a line numbers from 0, as pandas does, if that is all it does.
    fn columns_numbered_by(&self, line: &Line) -> Option<usize> {
        const FEWEST_COLUMNS: usize = 4;
        let fields = || line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty());
        let counts = self.symbols.iter().all(|c| !matches!(c, '4'..='9'))
            && fields().zip(0_usize..).all(|(field, number)| field.parse() == Ok(number));
        counts.then(|| fields().count()).filter(|&columns| columns >= FEWEST_COLUMNS)
    }

    fn have_digits(&self) -> bool {
        self.symbols.iter().any(char::is_ascii_digit)
    }
}

impl<'a, 'b> Margins<'a, 'b> {
    pub fn of(lines: &'a [Line<'b>]) -> Margins<'a, 'b> {
        let whole = lines::without_blank_ends(lines);
        let mut margins = Margins { picture: whole, ..Margins::default() };
        let rows = Rows::of(whole);
        for _ in 0..MOST_LINES {
            let [_, .., last] = margins.picture else { break };
            if !margins.leaves_out(last, &rows, whole) {
                break;
            }
            margins.picture = lines::without_blank_ends(&margins.picture[..margins.picture.len() - 1]);
        }
        for _ in 0..MOST_LINES {
            let [first, _, ..] = margins.picture else { break };
            let size = [2, 1].into_iter().find(|&count| !margins.has_size && is_size(margins.picture, count, &rows));
            if size.is_none() && !margins.leaves_out(first, &rows, whole) {
                break;
            }
            margins.has_size |= size.is_some();
            let given = &margins.picture[..size.unwrap_or(0)];
            let bare_numbers: Option<usize> = given.iter().map(|line| Some(numbers(line)?.len())).sum();
            if bare_numbers.is_none_or(|count| count > 2) {
                margins.doubtful = Some(*first);
            }
            margins.picture = lines::without_blank_ends(&margins.picture[size.unwrap_or(1)..]);
        }
        if let [first, second, third, ..] = margins.picture {
            // The row 0, 1, 2, 3 is also floor, wall, start and goal, unless the ends are below.
            let has_ends_below = || margins.picture[1..].iter().any(|line| line.text.contains(['2', '3']));
            let is_short = first.text.len() < second.text.len() && second.text.len() == third.text.len();
            match rows.columns_numbered_by(first) {
                Some(columns) if columns > 4 || has_ends_below() => {
                    margins.picture = &margins.picture[1..];
                    margins.has_column_numbers = true;
                }
                Some(_) => margins.odd_row = Some(*first),
                None if is_short && !first.text.starts_with(' ') && numbers(first).is_some() => {
                    margins.odd_row = Some(*first);
                }
                None => {}
            }
        }
        margins
    }

    fn leaves_out(&mut self, line: &Line<'b>, rows: &Rows, all: &[Line]) -> bool {
        // A digit that is set in from the margin may label the gate that it stands by.
        let is_numbers = !rows.have_digits() && !line.text.starts_with(' ') && numbers(line).is_some();
        let is_title = rows.is_title(line) && !rows.fit(line, all);
        let mut words = line.text.split(|c: char| !c.is_alphabetic());
        if is_numbers || is_title && words.any(is_end_word) {
            self.doubtful = Some(*line);
        }
        self.has_words |= is_title;
        is_title || is_numbers
    }

    pub fn tell(&self, job: &mut Job) {
        job.remarks.extend(self.has_size.then(|| "its size stands above it".into()));
        job.remarks.extend(self.has_words.then(|| "less the words around it".into()));
        job.remarks.extend(self.has_column_numbers.then(|| "less the numbers of its columns".into()));
        if let Some(line) = self.odd_row.filter(|_| job.options.format.is_none()) {
            let help = "if it is no row, remove it; `format:` says that it is one";
            job.doubt("these numbers are read as the first row, but they may be a heading", help, Some(line.span()));
        }
        if let Some(line) = self.doubtful {
            let help = "if it gives the ends, write `S` and `G` in the picture, or `from` and `to` in the question; \
                        then remove the line";
            let warning =
                Diagnostic::new(Code::DoubtfulReading, "this line is no row of the picture, and is passed over");
            job.warnings.push(warning.with_help(help).at(line.span()).doubting_ends());
        }
    }
}

/// Whether the first `count` lines give the size of the grid below them: its height, or its height and its width in
/// either order. Short lines that give both may say more, as `50x120 * 2` does.
fn is_size(lines: &[Line], count: usize, rows: &Rows) -> bool {
    /// A narrower grid of numbers could be a list of passages.
    const FEWEST_COLUMNS: usize = 4;
    let (above, rest) = (&lines[..count], lines::without_blank_ends(&lines[count..]));
    let Some(top) = rest.first() else { return false };
    let are_short = above.iter().all(|line| line.text.starts_with(|c: char| c.is_ascii_digit()))
        && 2 * above.iter().map(|line| line.text.len()).sum::<usize>() <= top.text.len();
    let is_bare = above.iter().all(|line| numbers(line).is_some());
    if !is_bare && !are_short {
        return false;
    }
    let runs = above.iter().flat_map(|line| line.text.split(|c: char| !c.is_ascii_digit()));
    let sizes: Vec<usize> = runs.filter_map(|run| run.parse().ok()).collect();
    // A row of floor alone is blank, and so are the ends of the others.
    let heights = [rest.iter().filter(|line| !line.text.chars().all(is_padding)).count(), rest.len()];
    let Some(height) = heights.into_iter().find(|height| sizes.contains(height)) else { return false };
    let Some(width) = survey::columns(rest) else { return false };
    let is_narrow =
        width < FEWEST_COLUMNS && !(width == 3 && rows.symbols.iter().all(|&c| !matches!(c, '2'..='9' | '.')));
    let is_a_row = survey::columns(lines) == Some(width) && lines[0].text.trim().len() == top.text.trim().len();
    let gives = |width: usize| sizes.windows(2).any(|pair| pair == [height, width] || pair == [width, height]);
    let gives_both = gives(width) || gives(top.text.chars().count());
    let fits = match sizes.len() {
        1 => is_bare,
        2 => gives_both,
        _ => gives_both && are_short,
    };
    fits && !(rows.have_digits() && (is_narrow || is_a_row))
}
