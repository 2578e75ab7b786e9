//! What each symbol of a grid means.

use std::cmp::Reverse;

use super::grid::{Grid, NOTHING, SymbolId};
use super::vocabulary::{self, End, Look, USUAL_WALLS, is_among, is_digits, is_label, is_usual_floor, look};
use super::walls::Choice;
use crate::base::diagnostic::Diagnostic;
use crate::base::help::{Help, OptionValue, option};
use crate::base::wording::{abridged, as_string};
use crate::formats::ends::arrow;
use crate::formats::tiles::Tile;
use crate::formats::{Job, ambiguous, bad_file};

/// A sign that stands in more cells than this marks no end.
const MOST_SIGNS: usize = 4;
/// A letter or digit that stands in more cells than this is more likely to be wall or floor than an end.
const MOST_ENDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Nothing,
    Wall,
    Blank,
    Floor,
    Label,
    Start,
    Goal,
    /// Towards this side of its cell.
    Arrow(usize),
    Cost(u32),
}

impl Meaning {
    pub fn tile(self) -> Tile {
        match self {
            Meaning::Nothing => Tile::Outside,
            Meaning::Wall => Tile::Wall,
            Meaning::Blank => Tile::Blank,
            _ => Tile::Marked,
        }
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Meaning::Label | Meaning::Start | Meaning::Goal | Meaning::Arrow(_))
    }
}

/// The symbols that an option names: its characters, or its words if the grid has one of those as a field.
fn named(grid: &Grid, option: &Option<String>) -> Vec<SymbolId> {
    let Some(option) = option else { return Vec::new() };
    let words = || option.split([',', ' ']).filter_map(|word| grid.symbol(word));
    if words().any(|id| grid.text(id).chars().count() > 1) {
        return words().collect();
    }
    grid.used().filter(|&id| is_among(grid.text(id), option)).collect()
}

/// The labels that stand in just two cells each, if most of the labels do, as in a Numberlink. None of those is a wall.
fn paired_labels(grid: &Grid, is_matrix: bool, job: &mut Job) -> Vec<SymbolId> {
    let commonest = grid.used().max_by_key(|&id| grid.count(id));
    let labels = grid.used().filter(|&id| is_label(grid.text(id)) && Some(id) != commonest);
    let pairs: Vec<SymbolId> = labels.clone().filter(|&id| grid.count(id) == 2).collect();
    let has_walls_of_ones = is_matrix && grid.symbol("1").is_none_or(|one| !pairs.contains(&one));
    if job.options.cost.is_some() || pairs.len() < 2 || 2 * pairs.len() <= labels.clone().count() || has_walls_of_ones {
        return Vec::new();
    }
    // A small maze may well have two walls and two goals.
    let may_be_of_maze = |&id: &SymbolId| {
        let text = grid.text(id);
        look(text) == Look::Wall || vocabulary::end(text, is_matrix).is_some() && !is_among(text, "AB")
    };
    if !pairs.iter().all(may_be_of_maze) || job.options.wall.as_deref() == Some("") {
        return pairs;
    }
    let is_told = job.options.has_legend() || job.options.format.is_some() || job.is_inline;
    let wall = pairs.iter().find(|&&id| look(grid.text(id)) == Look::Wall);
    if let Some(&wall) = wall.filter(|_| pairs.len() == labels.count() && !is_told) {
        let text = grid.text(wall);
        let message = format!("`{text}` is read as wall, but each symbol stands twice, as in a Numberlink");
        let help = option("wall", text) + " says so, and " + option("wall", "") + " that there is no wall";
        job.doubt(message, help, Some(grid.symbols[wall as usize].first));
    }
    Vec::new()
}

/// A meaning for each symbol. `is_matrix` if the grid is of 0 and 1.
pub(super) fn choose(grid: &Grid, is_matrix: bool, job: &mut Job) -> Result<Vec<Meaning>, Diagnostic> {
    let options = job.options;
    let (told_walls, told_floors) = (named(grid, &options.wall), named(grid, &options.floor));
    if let Some(&both) = told_walls.iter().find(|id| told_floors.contains(id)) {
        return Err(ambiguous(format!("`{}` is given as both wall and floor", grid.text(both)), "leave it out of one"));
    }
    let pairs = paired_labels(grid, is_matrix, job);
    let is_matrix = is_matrix && pairs.is_empty();
    let cost = |id| grid.text(id).parse().ok().filter(|_| options.cost.is_some() && is_digits(grid.text(id)));
    let is_rare = |id| grid.count(id) <= MOST_SIGNS;
    let end = |id| {
        let most = match grid.symbol("1").filter(|_| is_matrix) {
            _ if is_matrix && options.wall.is_some() => grid.written(),
            Some(wall) => grid.count(wall),
            None if is_matrix => 0,
            None => grid.written() / 5,
        };
        let is_few = is_rare(id) || is_label(grid.text(id)) && grid.count(id) <= most;
        vocabulary::end(grid.text(id), is_matrix && options.cost.is_none()).filter(|_| is_few)
    };
    let arrow = |id| vocabulary::only_character(grid.text(id)).and_then(arrow).filter(|_| is_rare(id));
    let ends: Vec<Option<End>> = (0..grid.symbols.len()).map(|id| end(id as SymbolId)).collect();
    let mut main: Vec<SymbolId> =
        grid.used().filter(|&id| end(id).is_none() && arrow(id).is_none() && cost(id).is_none()).collect();
    main.retain(|id| !pairs.contains(id));
    main.sort_by_key(|&id| Reverse(grid.count(id)));
    // Between pairs of labels, one symbol alone is the floor, whatever it looks like.
    let between_pairs = match main[..] {
        [only] if !pairs.is_empty() && (!job.is_inline || grid.text(only) == "0") => Some(only),
        _ => None,
    };

    let walls = match (&options.wall, &options.floor) {
        (Some(_), _) => told_walls,
        _ if between_pairs.is_some() => Vec::new(),
        (None, Some(_)) if told_floors.iter().all(|id| pairs.contains(id)) && main.len() < 2 => Vec::new(),
        (None, Some(_)) => besides(grid, &main, &told_floors),
        (None, None) => {
            Choice { grid, ends: &ends, main: &main, is_matrix: is_matrix && options.cost.is_none() }.walls(job)?
        }
    };
    if let Some(&wall) = walls.first().filter(|&&id| !is_among(grid.text(id), "#█%1")) {
        job.remarks.push(format!("`{}` is wall", abridged(grid.text(wall))));
    }
    let floor = between_pairs.or_else(|| plain_floor(grid, &main, &walls, job.is_inline));
    let meaning = |id: SymbolId| {
        let text = grid.text(id);
        let is_floor = told_floors.contains(&id) || Some(id) == floor || is_matrix && text == "0";
        Some(match end(id) {
            _ if id == NOTHING || grid.count(id) == 0 => Meaning::Nothing,
            _ if walls.contains(&id) => Meaning::Wall,
            _ if let Some(cost) = cost(id) => Meaning::Cost(cost),
            _ if text == " " => Meaning::Blank,
            _ if pairs.contains(&id) => Meaning::Label,
            _ if is_floor || is_usual_floor(text) && !is_matrix => Meaning::Floor,
            // Whether letters are ends depends on which others are written.
            Some(_) if is_label(text) && (!is_matrix || is_among(text, "AB")) => Meaning::Label,
            Some(End::Start) => Meaning::Start,
            Some(End::Goal) => Meaning::Goal,
            None if let Some(side) = arrow(id) => Meaning::Arrow(side),
            None if is_label(text) && (!is_matrix || options.has_legend()) => Meaning::Label,
            None => return None,
        })
    };
    let meanings = (0..grid.symbols.len()).map(|id| meaning(id as SymbolId).ok_or(id as SymbolId));
    let meanings =
        meanings.collect::<Result<Vec<Meaning>, SymbolId>>().map_err(|id| strange(grid, id, &walls, is_matrix, job))?;
    let is_told = options.has_legend() || options.format.is_some() || job.is_inline;
    if !is_told {
        doubt_many(grid, &meanings, &ends, &walls, job);
    }
    let has_only_labels = walls.is_empty() && pairs.is_empty() && main.iter().all(|&id| is_label(grid.text(id)));
    let are_numbers = has_only_labels && (main.is_empty() || main.iter().any(|&id| is_digits(grid.text(id))));
    if grid.has_fields && !is_matrix && !is_told && are_numbers {
        let offers = job.offers(&[
            ("cost", "digits", "makes each the length of a step onto its cell"),
            ("format", "adjacency", "reads a table of which places are joined"),
        ]);
        let help = offers + "a list of passages with more than three columns needs a header such as `from,to,length`";
        return Err(ambiguous("it is not clear what these numbers mean", help));
    }
    Ok(meanings)
}

/// Warns of a symbol that stands in more cells than an end or a label would.
fn doubt_many(grid: &Grid, meanings: &[Meaning], ends: &[Option<End>], walls: &[SymbolId], job: &mut Job) {
    let is_many_ends = |&id: &SymbolId| ends[id as usize].is_some() && grid.count(id) > MOST_ENDS;
    if let Some(id) = grid.used().find(is_many_ends) {
        let text = grid.text(id);
        let message = format!("`{text}` is read as an end, but it stands in {} cells", grid.count(id));
        let offers = job.offers(&[("wall", text, "makes it the wall"), ("floor", text, "makes it floor")]);
        let help = offers + "`wall:` with the true wall says that they are ends";
        job.doubt(message, help, Some(grid.symbols[id as usize].first));
    }
    let is_second_wall = |&id: &SymbolId| {
        meanings[id as usize] == Meaning::Label && look(grid.text(id)) == Look::Wall && grid.count(id) > MOST_SIGNS
    };
    if let Some(id) = grid.used().find(is_second_wall).filter(|_| !walls.is_empty()) {
        let text = grid.text(id);
        let wall = String::from_iter(walls.iter().map(|&wall| grid.text(wall)));
        let message = format!("`{text}` is read as a label on the floor, but it may be wall too");
        let offers = job.offers(&[("wall", &format!("{wall}{text}"), "makes it wall")]);
        let help = offers + option("wall", wall.as_str()) + " says that it is not";
        job.doubt(message, help, Some(grid.symbols[id as usize].first));
    }
}

/// The walls, when only the floor is given.
fn besides(grid: &Grid, main: &[SymbolId], floors: &[SymbolId]) -> Vec<SymbolId> {
    let others = |picks: &dyn Fn(SymbolId, &str) -> bool| -> Vec<SymbolId> {
        main.iter().copied().filter(|&id| !floors.contains(&id) && picks(id, grid.text(id))).collect()
    };
    let is_inverted = floors.iter().any(|&id| look(grid.text(id)) == Look::Wall);
    let has_dots = floors.iter().any(|&id| look(grid.text(id)) == Look::Floor);
    let choices = [
        others(&|_, text| is_among(text, USUAL_WALLS)),
        others(&|_, text| look(text) >= Look::Sign && text != "*"),
        others(&|id, text| look(text) != Look::Floor && (grid.count(id) > 1 || text == "0"))
            .into_iter()
            .take(1)
            .collect(),
        others(&|_, text| is_inverted || has_dots && text == " "),
    ];
    choices.into_iter().find(|walls| !walls.is_empty()).unwrap_or_default()
}

/// The symbol that most of the floor is drawn with, whatever it is. A letter must be nearly all of it, or it is a
/// label.
fn plain_floor(grid: &Grid, main: &[SymbolId], walls: &[SymbolId], is_inline: bool) -> Option<SymbolId> {
    let mut floors = main.iter().copied().filter(|id| !walls.contains(id));
    let floor = floors.next()?;
    let (text, count, rest) = (grid.text(floor), grid.count(floor), floors.map(|id| grid.count(id)).sum::<usize>());
    let has_usual_walls = walls.iter().any(|&id| is_among(grid.text(id), USUAL_WALLS));
    let is_floor = match look(text) {
        Look::Floor => count > 1,
        _ if walls.is_empty() => false,
        _ if !has_usual_walls => count > rest && (!is_label(text) || count > 4 * rest),
        Look::Sign => count > 2 && count > rest,
        // Among `#`, other letters may spell something or be asked for by name.
        _ => !is_inline && is_among(text, "0oO") && count > 2 && rest == 0,
    };
    is_floor.then_some(floor)
}

fn strange(grid: &Grid, id: SymbolId, walls: &[SymbolId], is_matrix: bool, job: &Job) -> Diagnostic {
    let text = grid.text(id);
    let message = format!("`{}` is neither wall nor floor", abridged(text));
    let place = grid.symbols[id as usize].first;
    if ["@", "$"].iter().all(|sign| grid.symbol(sign).is_some()) && "@$*+".contains(text) {
        let help =
            Help::from("if this is Sokoban, ") + option("level", OptionValue::Number(1)) + " reads its first level";
        return bad_file(message, help).at(place);
    }
    let parted = if grid.used().all(|id| grid.text(id).chars().count() == 1) { "" } else { " " };
    let more_walls = walls.iter().map(|&id| grid.text(id)).chain([text]).collect::<Vec<&str>>().join(parted);
    let more_floors = job.options.floor.as_deref().into_iter().chain([text]).collect::<Vec<&str>>().join(parted);
    let mut choices = vec![("wall", &*more_walls, "makes it wall"), ("floor", &*more_floors, "makes it floor")];
    let is_commonest = walls.iter().all(|&wall| grid.count(wall) < grid.count(id));
    choices.extend((is_commonest && more_walls != text).then_some(("wall", text, "makes it the only wall")));
    choices.extend(is_digits(text).then_some(("cost", "digits", "makes each digit a length")));
    // A slip of the spreadsheet, such as `#REF!`, is to be mended and not explained.
    let offers = if text.chars().count() > 1 && !is_label(text) { Help::default() } else { job.offers(&choices) };
    let rule = match walls.first().map(|&wall| grid.text(wall)) {
        _ if is_matrix => "1 is wall and 0 floor; the start is `S` or 2, and the goal `G`, `E`, `F` or 3".into(),
        Some("#") => "wall is `#`, and floor is a space, `.` or a letter".into(),
        Some(wall) => format!("the wall here is {}, and floor is a space, `.` or a letter", as_string(wall)),
        None => "the format is unknown, so it was read as a picture of blocks, whose walls are `#`".to_owned(),
    };
    bad_file(message, offers + rule).at(place)
}
