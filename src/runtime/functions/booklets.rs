//! `booklet` and `page`.

use std::sync::Arc;

use super::styling::{as_page_text, as_title, font};
use super::{Arguments, paper};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::wording::counted;
use crate::model::maze::marks::{Mark, Sign, Spot};
use crate::model::maze::style::{Look, Style};
use crate::model::maze::{Maze, MazeKind, PlaceId};
use crate::model::query::Kind;
use crate::runtime::value::booklet::{Booklet, Entry, GRIDS, Grid, Page};
use crate::runtime::value::{MazeValue, RoutesValue, Value, WalkValue};
use crate::runtime::{Mode, Outcome, Placed, Stop, World, question, verdict};

pub(super) const INKS: [&str; 2] = ["colour", "black"];

fn as_printable(value: &Value) -> Result<Value, Diagnostic> {
    let is_whole = |value: &Value| matches!(value, Value::Booklet(_) | Value::Page(_));
    let items = value.as_list().map_or(&[][..], |list| &list.items);
    if is_whole(value) || items.iter().any(is_whole) || items.len() > 1 && items.iter().any(Value::may_be_maze) {
        return Err(value
            .is_not("one thing to print")
            .with_help("a booklet takes one flat list of its items; join lists with `+`, as in `[a] + mazes`"));
    }
    Ok(value.clone())
}

/// That of a puzzle shows its start.
fn page_of(value: Value, world: &mut World) -> Outcome<Page> {
    let Value::Puzzle(puzzle) = value else { return Ok(Page::of(value)) };
    Ok(Page { puzzle: Some(puzzle.clone()), ..Page::of(puzzle.at_its_start(world)?) })
}

pub(super) fn page(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let mut page = if given.count() == 0 { Page::default() } else { page_of(given.read(0, as_printable)?, world)? };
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
        let mut page = as_page(item, world).at(given.span(0))?;
        if let (None, Some(Value::Maze(subject)), Mode::Run) = (&page.answer, &page.value, world.mode) {
            verdict::demand_one_answer(world, subject, given.span(0)).map_err(|stop| in_item(stop, position))?;
        }
        let is_question = match (&page.answer, page.value.clone()) {
            (Some(answer), _) => !matches!(answer, Value::Text(text) if text.trim().is_empty()),
            (None, Some(Value::Maze(subject))) if !has_answers || world.mode != Mode::Run => {
                shows_question(&subject.maze)
            }
            (None, Some(Value::Maze(subject))) => {
                let may_be_picture = matches!(item, Value::Page(_));
                let subject = match &page.puzzle {
                    Some(puzzle) => puzzle.best_way(world).at(given.span(0))?.as_maze()?.clone(),
                    None => subject,
                };
                page.answer = own_answer(&subject, may_be_picture, position, world).at(given.span(0))?;
                page.answer.is_some()
            }
            _ => false,
        };
        page.answer = page.answer.filter(|_| is_question && has_answers);
        if is_question || page.value.is_some() {
            page.title = names.next().filter(|name| !name.is_empty()).unwrap_or(page.title);
        }
        questions += usize::from(is_question);
        booklet.entries.push(Entry { number: is_question.then_some(questions), page });
    }
    Ok(Value::Booklet(Arc::new(booklet)))
}

fn in_item(mut stop: Stop, position: usize) -> Stop {
    if let Stop::Error(error) = &mut stop {
        error.0.message = format!("item {position} of this booklet cannot be printed: {}", error.0.message);
    }
    stop
}

/// A maze that is drawn with no ends does not ask for the way between them.
fn shows_question(maze: &Maze) -> bool {
    let is_marked = |spot: fn(&Spot) -> bool| maze.marks.iter().any(|mark| spot(&mark.spot));
    !matches!(maze.style.look, Some(Look::Dots | Look::Bare))
        || maze.asked.is_some()
        || maze.is_numberlink()
        || is_marked(|spot| matches!(spot, Spot::Start)) && is_marked(|spot| matches!(spot, Spot::Goal))
}

fn own_answer(
    subject: &Arc<MazeValue>,
    may_be_picture: bool,
    position: usize,
    world: &World,
) -> Outcome<Option<Value>> {
    if !shows_question(&subject.maze) {
        return Ok(None);
    }
    match question::plain_solution(subject, world.budget) {
        Err(stop) if lacks_ends(&stop) && may_be_picture => Ok(None),
        Err(stop) if lacks_ends(&stop) => Err(without_ends(position).into()),
        answer => answer.map(Some),
    }
}

/// A walk or some routes stand for their maze, with them as its answer.
fn as_page(item: &Value, world: &mut World) -> Outcome<Page> {
    let (question, answer) = match item {
        Value::Page(page) => return Ok(Page::clone(page)),
        Value::Walk(walk) => asked_for(walk).unwrap_or_else(|| (Value::Maze(walk.of.clone()), item.clone())),
        Value::Network(network) => (Value::Maze(network.of.clone()), item.clone()),
        Value::Routes(routes) => {
            let without_ends = routes.of.with_ends(Default::default());
            let routes = RoutesValue { of: without_ends, routes: routes.routes.clone(), reason: routes.reason.clone() };
            (Value::maze(lettered(&routes)), Value::Routes(Arc::new(routes)))
        }
        _ => return page_of(as_printable(item)?, world),
    };
    Ok(Page { answer: Some(answer), ..Page::of(question) })
}

/// Their maze. If its clues do not show which places are to be joined, marks do.
fn lettered(routes: &RoutesValue) -> Maze {
    let maze = &routes.of.maze;
    let mut marks = Vec::clone(&maze.marks);
    let letters = if routes.clues().is_none() { routes.spare_letters() } else { Vec::new() };
    for (way, letter) in routes.ways().zip(letters) {
        let sign = Sign::Disc { text: letter.into(), fill: None };
        let mark = |end| Mark { sign: sign.clone(), spot: Spot::Named(maze.place_name(end)), condition: None };
        marks.extend([way.first, way.last(&maze.graph)].map(mark));
    }
    Maze { marks: Arc::new(marks), ..maze.clone() }
}

/// A question that shows the ends of a walk, and the walk as its answer. `None` for one that does not arrive.
fn asked_for(value: &WalkValue) -> Option<(Value, Value)> {
    let walk = value.outcome.as_ref().ok().filter(|_| value.is_found())?;
    let mut subject = value.of.clone();
    if subject.maze.is_numberlink() && subject.maze.has_walls() && subject.maze.style.look.is_none() {
        subject = subject.styled(Style { look: Some(Look::Walls), ..Style::clone(&subject.maze.style) });
    }
    let maze = &subject.maze;
    // Bridges are crossed from anywhere, unless they say otherwise; and a cycle has no ends.
    let is_free = maze.kind == MazeKind::Bridges || value.kind == Kind::Cycles;
    let ends = |own: &[PlaceId], end: PlaceId| match own {
        [] if is_free => Vec::new(),
        _ if own.contains(&end) => own.into(),
        _ => vec![end],
    };
    let mut goals = ends(&maze.goals, walk.last(&maze.graph));
    goals.retain(|&goal| goal != walk.first || maze.goals.contains(&goal));
    let subject = subject.with_ends([ends(&maze.starts, walk.first), goals]);
    Some((Value::Maze(subject.clone()), Value::walk(subject, value.kind, Ok(walk.clone()))))
}

fn lacks_ends(stop: &Stop) -> bool {
    matches!(stop, Stop::Error(error) if error.0.code == Code::NoEnd)
}

fn without_ends(position: usize) -> Diagnostic {
    let message = format!("maze {position} of the booklet needs a start and a goal to have an answer");
    Diagnostic::new(Code::NoEnd, message)
        .with_help("give it both, or write `answers: false`; or for this maze alone, `page(m)` or `page(m, answer: …)`")
}
