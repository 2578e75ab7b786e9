//! `booklet` and `page`.

use std::sync::Arc;

use super::styling::{as_page_text, as_title, font};
use super::{Arguments, paper};
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::wording::counted;
use crate::model::maze::marks::{Mark, Sign, Spot};
use crate::model::maze::{Maze, Walk};
use crate::runtime::value::booklet::{Booklet, Entry, GRIDS, Grid, Page};
use crate::runtime::value::{MazeValue, RoutesValue, Value, WalkValue};
use crate::runtime::{Mode, Outcome, Placed, Stop, World, question};

pub(super) const INKS: [&str; 2] = ["colour", "black"];

fn as_printable(value: &Value) -> Result<Value, Diagnostic> {
    let is_whole = |value: &Value| matches!(value, Value::Booklet(_) | Value::Page(_));
    let items = value.as_list().map_or(&[][..], |list| &list.items);
    if is_whole(value)
        || items.iter().any(is_whole)
        || items.len() > 1 && items.iter().any(|item| matches!(item, Value::Maze(_)))
    {
        return Err(value
            .is_not("one thing to print")
            .with_help("a booklet takes one flat list of its items; join lists with `+`, as in `[a] + mazes`"));
    }
    Ok(value.clone())
}

pub(super) fn page(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let mut page = if given.count() == 0 { Page::default() } else { Page::of(given.read(0, as_printable)?) };
    page.title = given.option("title", as_title)?.unwrap_or(page.title);
    page.text = given.option("text", as_page_text)?.unwrap_or_default();
    page.answer = given.option("answer", as_printable)?;
    Ok(Value::Page(Arc::new(page)))
}

fn as_grid(value: &Value) -> Result<Grid, Diagnostic> {
    let count = value.as_size(0, "the number to a page")?;
    GRIDS.into_iter().find(|[columns, rows]| columns * rows == count).ok_or_else(|| {
        Diagnostic::bad_value(format!("{} mazes do not fill a page", value.abridged()), "write 1, 2, 4 or 6")
    })
}

/// One item may stand for a list of it. So does a list that is one thing, such as a chart.
fn as_items(value: &Value) -> Result<&[Value], Diagnostic> {
    let items = match value {
        Value::List(list) if list.items.is_empty() || list.records().is_none() => &list.items,
        _ => std::slice::from_ref(value),
    };
    if items.is_empty() {
        let help = "write `booklet([carve(grid(20, 20))])`";
        return Err(Diagnostic::bad_value("a booklet needs at least one maze", help));
    }
    if items.len() > limits::BOOKLET_MAZES {
        return Err(Diagnostic::limit("this booklet is too long", limits::BOOKLET_MAZES, "mazes"));
    }
    Ok(items)
}

pub(super) fn booklet(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let items = given.read(0, as_items)?;
    let as_names = |names: &Value| match &names.as_list()?.items {
        names if names.len() > items.len() => Err(Diagnostic::bad_value(
            format!("there are {} for {}", counted(names.len(), "name"), counted(items.len(), "maze")),
            "give each maze at most one",
        )),
        names => names.iter().map(as_title).collect::<Result<Vec<String>, _>>(),
    };
    let mut names = given.option("names", as_names)?.unwrap_or_default().into_iter();
    let has_answers = given.setting("answers", Value::as_boolean)?;
    let mut booklet = Booklet {
        title: given.option("title", as_title)?.unwrap_or_default(),
        entries: Vec::new(),
        grid: given.setting("per_page", as_grid)?,
        answers_grid: given.option("answers_per_page", as_grid)?,
        paper: paper::given(given)?,
        is_black: INKS[given.choice("ink")?] == "black",
        footer: given.option("footer", as_title)?.unwrap_or_default(),
        font: font(world, given)?,
    };
    let mut questions = 0;
    for (item, position) in items.iter().zip(1..) {
        let mut page = as_page(item).at(given.span(0))?;
        let asks = asks_a_question(&page);
        if !has_answers || matches!(&page.answer, Some(Value::Text(text)) if text.trim().is_empty()) {
            page.answer = None;
        } else if let (Some(Value::Maze(subject)), None, Mode::Run) = (&page.value, &page.answer, world.mode) {
            page.answer = match question::plain_solution(subject, world.budget) {
                // On a page of its own making, a maze with no ends is only a picture.
                Err(stop) if lacks_ends(&stop) && matches!(item, Value::Page(_)) => None,
                Err(stop) if lacks_ends(&stop) => return Err(without_ends(position)).at(given.span(0)),
                answer => Some(answer.at(given.span(0))?),
            };
        }
        page.title = names.next().filter(|name| !name.is_empty()).unwrap_or(page.title);
        let is_numbered = asks && (page.answer.is_some() || !has_answers);
        questions += usize::from(is_numbered);
        booklet.entries.push(Entry { number: is_numbered.then_some(questions), page });
    }
    Ok(Value::Booklet(Arc::new(booklet)))
}

/// A walk or some routes stand for their maze, with them as its answer.
fn as_page(item: &Value) -> Result<Page, Diagnostic> {
    let answered = |of, answer| Page { answer: Some(answer), ..Page::of(Value::Maze(of)) };
    Ok(match item {
        Value::Page(page) => Page::clone(page),
        Value::Walk(walk) => match (with_ends_of(walk), &walk.outcome) {
            (Some(moved), Ok(way)) => answered(moved.clone(), Value::walk(moved, walk.kind, Ok(way.clone()))),
            _ => answered(walk.of.clone(), item.clone()),
        },
        Value::Routes(routes) => {
            let without_ends = Maze { starts: Vec::new(), goals: Vec::new(), ..lettered(routes) };
            answered(Value::maze(without_ends).as_maze()?.clone(), item.clone())
        }
        _ => Page::of(as_printable(item)?),
    })
}

/// Their maze. If its labels do not show which places are to be joined, marks do.
fn lettered(routes: &RoutesValue) -> Maze {
    let mut maze = routes.of.maze.clone();
    let is_labelled = |way: &Walk| maze.written_labels().any(|(_, places)| places.contains(&way.first));
    if !routes.ways().all(is_labelled) {
        let mut marks = Vec::clone(&maze.marks);
        for (way, letter) in routes.ways().zip(RoutesValue::spare_letters()) {
            let sign = Sign::Disc { text: letter.to_string().into(), fill: None };
            let mark = |end| Mark { sign: sign.clone(), spot: Spot::Named(maze.place_name(end)) };
            marks.extend([way.first, way.last(&maze.graph)].map(mark));
        }
        maze.marks = Arc::new(marks);
    }
    maze
}

/// Its maze, if that has other ends than the walk: a question must show the ends that its answer joins.
fn with_ends_of(value: &WalkValue) -> Option<Arc<MazeValue>> {
    let old = value.maze();
    let walk = value.outcome.as_ref().ok().filter(|_| value.is_found() && old.positions().is_none())?;
    let last = walk.last(&old.graph);
    let mut maze = old.clone();
    if !old.starts.is_empty() && !old.starts.contains(&walk.first) {
        maze.starts = vec![walk.first];
    }
    if !old.goals.is_empty() && !old.goals.contains(&last) {
        maze.goals = Vec::from_iter(Some(last).filter(|&last| last != walk.first));
    }
    let has_moved = maze.starts != old.starts || maze.goals != old.goals;
    Value::maze(maze).as_maze().ok().cloned().filter(|_| has_moved)
}

fn asks_a_question(page: &Page) -> bool {
    match &page.answer {
        Some(Value::Text(text)) => !text.trim().is_empty(),
        Some(_) => true,
        None => matches!(page.value, Some(Value::Maze(_))),
    }
}

fn lacks_ends(stop: &Stop) -> bool {
    matches!(stop, Stop::Error(error) if error.0.code == Code::NoEnd)
}

fn without_ends(position: usize) -> Diagnostic {
    let message = format!("maze {position} of the booklet needs a start and a goal to have an answer");
    Diagnostic::new(Code::NoEnd, message)
        .with_help("give it both, or write `answers: false`; or for this maze alone, `page(m)` or `page(m, answer: …)`")
}
