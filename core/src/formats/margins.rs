//! What stands above and below a picture in a file: a title, a caption, its size, the fence of a page of Markdown.

use rustc_hash::FxHashSet;

use super::Job;
use super::lines::{self, Line};
use super::symbols::fields::opens_list;
use super::symbols::survey;
use crate::base::diagnostic::{Code, Diagnostic, Settler};

/// How many such lines there may be on each side.
const MOST_LINES: usize = 12;

/// Whether it may point at a start or a goal.
pub(super) fn is_end_word(word: &str) -> bool {
    const END_WORDS: [&str; 8] = ["start", "end", "entrance", "entry", "exit", "goal", "finish", "target"];
    END_WORDS.iter().any(|end| word.eq_ignore_ascii_case(end))
}

pub(super) struct Margins<'a, 'b> {
    pub picture: &'a [Line<'b>],
    pub has_size: bool,
    pub has_words: bool,
    has_column_numbers: bool,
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
        let text = line.text.trim_end();
        let recurs = |&c: &char| all.iter().take(WIDEST).flat_map(|line| line.text.matches(c)).nth(1).is_some();
        self.width.is_some_and(|width| {
            width <= WIDEST && text.chars().count() == width && 4 * text.chars().filter(recurs).count() >= 3 * width
        })
    }

    /// Whether a line only numbers the columns of a matrix from 0, as pandas does.
    fn are_numbered_by(&self, line: &Line) -> bool {
        const FEWEST_COLUMNS: usize = 4;
        let fields = || line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty());
        self.symbols.iter().all(|c| !matches!(c, '4'..='9'))
            && fields().zip(0_usize..).all(|(field, number)| field.parse() == Ok(number))
            && fields().count() >= FEWEST_COLUMNS
    }

    fn have_digits(&self) -> bool {
        self.symbols.iter().any(char::is_ascii_digit)
    }
}

impl<'a, 'b> Margins<'a, 'b> {
    pub fn of(lines: &'a [Line<'b>]) -> Margins<'a, 'b> {
        let whole = lines::without_blank_ends(lines);
        let mut margins =
            Margins { picture: whole, has_size: false, has_words: false, has_column_numbers: false, doubtful: None };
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
            margins.picture = lines::without_blank_ends(&margins.picture[size.unwrap_or(1)..]);
        }
        if let [first, rest @ ..] = margins.picture
            && rest.len() > 1
            && rows.are_numbered_by(first)
        {
            margins.picture = rest;
            margins.has_column_numbers = true;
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
        if let Some(line) = self.doubtful {
            let help = "if it gives the ends, write `S` and `G` in the picture, or `from` and `to` in the question; \
                        then remove the line";
            let warning =
                Diagnostic::new(Code::DoubtfulReading, "this line is no row of the picture, and is passed over");
            job.warnings.push(warning.with_help(help).at(line.span()).settled_by(Settler::Ends));
        }
    }
}

/// Whether the first `count` lines are one number or two, and the rest a grid of just that size, one way or the other.
fn is_size(lines: &[Line], count: usize, rows: &Rows) -> bool {
    /// A narrower grid of numbers could be a list of passages.
    const FEWEST_COLUMNS: usize = 4;
    let Some(sizes) = lines[..count].iter().map(numbers).collect::<Option<Vec<Vec<usize>>>>() else { return false };
    let (sizes, rest) = (sizes.concat(), lines::without_blank_ends(&lines[count..]));
    let height = || rest.iter().filter(|line| !line.text.chars().all(is_padding)).count();
    let Some(width) = (sizes.len() <= 2 && sizes.contains(&height())).then(|| survey::columns(rest)).flatten() else {
        return false;
    };
    let is_narrow =
        width < FEWEST_COLUMNS && !(width == 3 && rows.symbols.iter().all(|&c| !matches!(c, '2'..='9' | '.')));
    let is_a_row = survey::columns(lines) == Some(width) && lines[0].text.trim().len() == rest[0].text.trim().len();
    let fits = match sizes[..] {
        [one, other] => [one, other] == [height(), width] || [other, one] == [height(), width],
        _ => true,
    };
    fits && !(rows.have_digits() && (is_narrow || is_a_row))
}
