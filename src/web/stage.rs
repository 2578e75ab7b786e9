//! A maze or a walk in enough detail for the page to play it.

use serde_json::{Value as Json, json};

use super::{Playground, refused};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::model::maze::positions::Positions;
use crate::model::maze::{Maze, PlaceId, Walk};
use crate::output::drawing::{self, Brief, Destination};
use crate::output::figure::Figure;
use crate::output::play::{Frame, Play};
use crate::output::save::svg;
use crate::output::{self, harmless};
use crate::runtime::puzzle::values_at;
use crate::runtime::value::Value;

const MOST_PLACES: usize = 20_000;
const MOST_FRAMES: usize = 2000;

impl Playground {
    /// Of the `answer` with some number, or of an `expression`. With `isBare`, the walk or the shading is left for the
    /// page to draw.
    pub(super) fn stage(&mut self, text: &str, request: &Json) -> Result<Json, Vec<Diagnostic>> {
        let (session, shown) = self.resumed(text);
        let value = match request["expression"].as_str() {
            Some(expression) => session.copy().run("prompt", expression)?.pop().map(|answer| answer.0.value),
            None => request["answer"].as_u64().and_then(|number| shown.get(number as usize)).cloned(),
        };
        let (value, budget) = (
            value.ok_or_else(|| vec![refused("that answer is gone; ask for it again")])?,
            Budget::new(session.allowance.clone()),
        );
        let stage = match value.subject() {
            Some(maze) if let Some(puzzle) = maze.positions() => {
                puzzle_stage(&value, maze, puzzle, request["place"].as_u64(), &budget)
            }
            Some(maze) => maze_stage(&value, maze, request["isBare"] == true, &budget),
            None => Err(value.is_not("a maze or a walk")),
        };
        stage.map_err(|error| vec![error])
    }
}

fn puzzle_stage(
    value: &Value,
    maze: &Maze,
    puzzle: &Positions,
    place: Option<u64>,
    budget: &Budget,
) -> Result<Json, Diagnostic> {
    let svg = |frame: Frame| {
        let drawing = drawing::board::strip(std::iter::once(frame), Brief::new(Destination::Screen, budget));
        svg::text(&drawing.map_err(Halt::into_diagnostic)?, budget)
    };
    if let Some(play) = Play::of(value) {
        let frames =
            play.frames().take(MOST_FRAMES).map(|frame| Ok(json!({ "caption": frame.caption, "svg": svg(frame)? })));
        return Ok(json!({ "frames": frames.collect::<Result<Json, Diagnostic>>()? }));
    }
    let first = place
        .map(|place| place as PlaceId)
        .or(maze.starts.first().copied())
        .filter(|place| maze.graph.places().contains(place));
    let walk = Walk { first: first.ok_or_else(|| refused("there is no such position"))?, passages: Vec::new() };
    let frame = Play { puzzle, maze, walk: &walk }
        .frames()
        .next()
        .map(|frame| svg(Frame { caption: String::new(), ..frame }))
        .transpose()?;
    let name = |id, next| {
        maze.caption(id).map_or_else(
            || values_at(puzzle, next).next().map_or(String::new(), |piece| piece.abridged()),
            String::from,
        )
    };
    let moves = maze
        .graph
        .exits(walk.first)
        .take(200)
        .map(|link| json!({ "name": harmless(&name(link.passage, link.other)), "to": link.other }));
    Ok(json!({ "position": {
        "svg": frame,
        "place": walk.first,
        "moves": Json::from_iter(moves),
        "isGoal": maze.goals.contains(&walk.first),
    } }))
}

fn maze_stage(value: &Value, maze: &Maze, is_bare: bool, budget: &Budget) -> Result<Json, Diagnostic> {
    let whole = Figure::of(value).unwrap_or_else(|| Figure::bare(maze));
    let maze = whole.maze;
    let graph = &whole.maze.graph;
    let walk = whole.walk;
    let has_handles = graph.place_count() + graph.passage_count() <= 4 * MOST_PLACES;
    if !has_handles && (is_bare || maze.scan().is_none() && graph.place_count() > super::answers::LARGEST_DRAWN) {
        return Err(refused("this maze is too large to be walked here"));
    }
    let shaded: Json = graph.places().filter(|&place| has_handles && whole.is_shaded(place)).collect();
    let figure = if is_bare { Figure::bare(maze) } else { whole };
    let brief = Brief::new(if has_handles { Destination::Stage } else { Destination::Screen }, budget);
    let drawing = drawing::figure(&figure, brief.with_style(&maze.style)).map_err(Halt::into_diagnostic)?;
    let drawing = drawing.coloured(&maze.style);
    let svg = svg::text(&drawing, budget)?;
    let is_traced = maze.tracing().is_some();
    let Some(handles) = drawing.handles else {
        return Ok(json!({ "maze": { "svg": svg, "isTraced": is_traced, "places": [], "passages": [] } }));
    };
    let ids: Vec<u32> = graph.passage_ids().collect();
    let passages = graph.passages().zip(&handles.passages).map(|((id, passage), way)| {
        json!({
            "from": passage.from,
            "to": passage.to,
            "isOneWay": passage.one_way,
            "name": maze.caption(id).map(harmless),
            "way": way.to_string(),
        })
    });
    let cells = maze.cells().filter(|_| maze.geometry.is_posts() || maze.geometry.is_shaped());
    let beside = |place| {
        cells.into_iter().flat_map(move |cells| {
            cells
                .cell(place)
                .into_iter()
                .flat_map(|cell| cells.shape().onward(cell))
                .filter_map(move |next| Some(json!([place, cells.place(next)?])))
        })
    };
    let told = match (value, walk) {
        (Value::Walk(value), Some(walk)) => value
            .guided
            .iter()
            .flat_map(|guided| &guided.choices)
            .map(|choice| {
                (
                    choice.steps.to_string(),
                    Json::from(harmless(&format!(
                        "Rule {}: {}.",
                        choice.rule.number(),
                        output::walk::in_words_of_a_guide(maze, walk, choice)
                    ))),
                )
            })
            .collect(),
        _ => json!({}),
    };
    Ok(json!({ "maze": {
        "svg": svg,
        "isTraced": is_traced,
        "isBridges": maze.kind == crate::model::maze::MazeKind::Bridges,
        "isBlocks": maze.geometry.is_blocks(),
        "places": Json::from_iter(graph.places().map(|place| harmless(&maze.place_name(place)).into_owned())),
        "passages": Json::from_iter(passages),
        "spots": Json::from_iter(handles.places.iter().map(|spot| json!({ "x": spot.x, "y": spot.y }))),
        "pitch": handles.pitch,
        "starts": maze.starts,
        "goals": maze.goals,
        "neighbours": Json::from_iter(graph.places().flat_map(beside)),
        "shaded": shaded,
        "told": told,
        "walk": walk.map(|walk| {
            let passages = Json::from_iter(walk.passages.iter().flat_map(|id| ids.binary_search(id)));
            json!({ "first": walk.first, "passages": passages })
        }),
    } }))
}
