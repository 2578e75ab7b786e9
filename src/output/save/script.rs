//! A maze as a script that declares it.

use compact_str::CompactString;

use super::rules::Unknowns;
use crate::base::budget::Budget;
use crate::base::number::Length;
use crate::base::wording::{as_place, as_string};
use crate::engine::layout::river;
use crate::formats::embedded::SAVED_NAME;
use crate::formats::walled;
use crate::model::clues::Pencil;
use crate::model::maze::marks::{Mark, Sign};
use crate::model::maze::style::Look;
use crate::model::maze::{Maze, MazeKind, PlaceId};
use crate::runtime::clue_text;

/// Lists of places are broken into lines of so many.
const PLACES_A_LINE: usize = 8;

pub(super) fn text(maze: &Maze) -> String {
    let word = if maze.kind == MazeKind::Bridges { "bridges" } else { "maze" };
    let (declared, keeps_cells) = maze.pencil.as_deref().map_or_else(|| in_full(maze), |pencil| (call(pencil), true));
    let mut text = format!("{word} {SAVED_NAME} {declared}");
    // Marks make sense only in the look that they were meant for. But a body may have changed the maze since.
    let still_suits = |look: &Look| match look {
        Look::Walls | Look::Squares => keeps_cells,
        Look::Map => river::objection(&maze.graph, &Budget::default()) == Ok(None),
        Look::Dots | Look::Bare | Look::Diagram => true,
    };
    if let Some(look) = maze.style.look.filter(still_suits) {
        text += &format!("{word} {SAVED_NAME} = styled({SAVED_NAME}, look: \"{}\")\n", look.name());
    }
    text
}

/// A puzzle of the library is its clues.
fn call(Pencil { kind, clues, options }: &Pencil) -> String {
    let rows = clues.to_string();
    let is_plain = rows.chars().all(|c| c.is_alphanumeric() || " \n.?○●↑→↓←".contains(c));
    if is_plain && clue_text::read(&rows).is_ok_and(|again| again == **clues) {
        return format!("= {kind}(\"\"\"\n{rows}\n\"\"\"{options})\n");
    }
    let row = |words: &[CompactString]| Vec::from_iter(words.iter().map(|word| as_string(word))).join(", ");
    let rows = String::from_iter(clues.words.chunks(clues.columns).map(|words| format!("  [{}],\n", row(words))));
    format!("= {kind}([\n{rows}]{options})\n")
}

/// All that follows the name, and whether the maze that it declares has the same cells.
fn in_full(maze: &Maze) -> (String, bool) {
    let graph = &maze.graph;
    let name = |place: PlaceId| as_place(&maze.place_name(place));
    let listed = |head: &str, places: &[PlaceId]| {
        let line = |some: &[PlaceId]| {
            format!("  {head} {}\n", some.iter().map(|&place| name(place)).collect::<Vec<String>>().join(", "))
        };
        places.chunks(PLACES_A_LINE).map(line).collect::<String>()
    };
    let mut text = String::new();
    let shape = maze.cells().filter(|_| maze.geometry.is_shaped());
    let picture = shape.is_none().then(|| as_picture(maze)).flatten();
    let mut places_held = 0;
    let mut passages_held = 0;
    if let Some(cells) = shape {
        let walls;
        (places_held, (walls, passages_held)) = (cells.len(), walled::write(maze, cells));
        text += &format!("= walled({}, \"\"\"\n{walls}\"\"\") ", cells.shape().written());
    }
    if let Some(picture) = &picture {
        text += &format!("= picture \"\"\"\n{picture}\"\"\" {{\n");
    } else {
        text += &format!("{{\n{}", listed("places", &graph.places().skip(places_held).collect::<Vec<PlaceId>>()));
        for (id, passage) in graph
            .passages()
            .take(if passages_held < graph.passage_count() { usize::MAX } else { 0 })
            .skip(passages_held)
        {
            let given = maze.given_name(id).map_or(String::new(), |given| format!("{}: ", as_place(given)));
            let line = maze.lines.get(&id).map_or(String::new(), |line| format!(" on {}", as_string(line)));
            let length =
                if passage.length == Length::ONE { String::new() } else { format!(" length {}", passage.length) };
            text += &format!(
                "  {given}{} {} {}{length}{line}\n",
                name(passage.from),
                if passage.one_way { "->" } else { "--" },
                name(passage.to)
            );
        }
    }
    for place in graph.places() {
        let of_cell =
            || maze.cells().filter(|_| picture.is_none() && shape.is_none())?.cell(place).map(|cell| cell.to_string());
        let position = maze.coordinates.get(&place).map(|[row, column]| format!("({row}, {column})")).or_else(of_cell);
        text.extend(position.map(|position| format!("  {} at {position}\n", name(place))));
    }
    text.extend(maze.labels.iter().map(|(label, places)| listed(&format!("label {}:", as_string(label)), places)));
    let mut unknowns = Unknowns::new(maze);
    text += &(listed("start", &maze.starts) + &listed("goal", &maze.goals));
    text += &(marks(maze, &mut unknowns) + &unknowns.rules() + &unknowns.ask() + "}\n");
    (text, (shape.is_some() || picture.is_some()) && maze.places.written.is_empty())
}

/// A picture is written once, however often it is marked.
fn marks(maze: &Maze, unknowns: &mut Unknowns) -> String {
    let mut marks = Vec::from_iter(maze.placed_marks().into_iter().map(|(mark, _)| mark));
    marks.dedup_by(|a, b| std::ptr::eq(*a, *b));
    let mut pictures = indexmap::IndexSet::new();
    let mut text = String::new();
    for Mark { sign, spot, condition } in marks {
        let condition = condition.as_ref().map(|condition| format!(" if {}", unknowns.written(condition, &mut text)));
        let condition = condition.unwrap_or_default();
        let Sign::Image(image) = sign else {
            text += &format!("  mark {sign} at {spot}{condition}\n");
            continue;
        };
        let (number, is_new) = pictures.insert_full(image);
        if is_new {
            text += &format!("  let _picture_{number} = {sign}\n");
        }
        text += &format!("  mark _picture_{number} at {spot}{condition}\n");
    }
    text
}

/// A picture keeps the walls too. It would choose ends of its own where the maze has none, and has no room for names of
/// passages, or for a missing cell between posts.
fn as_picture(maze: &Maze) -> Option<String> {
    let has_every_cell =
        maze.geometry.is_blocks() || maze.cells().is_some_and(|cells| cells.len() == cells.extent.area());
    let fits = has_every_cell
        && !maze.starts.is_empty()
        && !maze.goals.is_empty()
        && maze.passage_names.is_empty()
        && maze.geometry.outside().is_clear();
    super::picture::text(maze).ok().filter(|_| fits)
}
