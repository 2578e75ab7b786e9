//! The maps of the Moving AI benchmarks: a header of four lines, then a character for each cell.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::counted;
use crate::formats::lines::Line;
use crate::formats::{Job, bad_file};
use crate::model::maze::cells::{Cells, Extent};
use crate::model::maze::{Geometry, Maze};

pub(in crate::formats) fn recognises<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.next().is_some_and(|first| first.text.to_lowercase().split_whitespace().eq(["type", "octile"]))
}

pub(in crate::formats) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let lines: Vec<&Line> = lines.iter().filter(|line| !line.is_blank()).collect();
    let wrong_header = |what: &str| {
        bad_file(
            format!("the header of this map has no `{what}` line"),
            "it is `type octile`, `height N`, `width N` and `map`",
        )
    };
    let top = lines.iter().take(4).position(|line| line.text.trim().eq_ignore_ascii_case("map"));
    let (header, rows) = lines.split_at(top.ok_or_else(|| wrong_header("map"))? + 1);
    let size = |name: &str| {
        let number = |line: &Line| line.text.trim().to_lowercase().strip_prefix(name)?.trim().parse::<usize>().ok();
        header.iter().find_map(|line| Some((number(line)?, line.span()))).ok_or_else(|| wrong_header(name))
    };
    let ((height, height_span), (width, width_span)) = (size("height")?, size("width")?);
    if rows.len() < height.max(1) {
        let message = format!("the header announces {}, and there are {}", counted(height, "row"), rows.len());
        return Err(bad_file(message, "the file may have been cut off").at(height_span));
    }
    let extent = Extent::new(rows.len(), rows[0].text.trim().len())?;
    for (announced, found, noun, span) in
        [(height, extent.rows, "row", height_span), (width, extent.columns, "column", width_span)]
    {
        if announced != found as usize {
            let message = format!("the header announces {}, and there are {found}", counted(announced, noun));
            job.warnings
                .push(Diagnostic::new(Code::WrongHeader, message).with_help("check that the file is whole").at(span));
        }
    }
    let mut floor = Vec::new();
    for line in rows {
        let text = line.text.trim();
        job.tick(text.len())?;
        if let Some(strange) = text.matches(|c| !".GS@OTW".contains(c)).next() {
            let help = "`.`, `G` and `S` are floor; `@`, `O`, `T` and `W` are wall";
            return Err(bad_file(format!("`{strange}` is neither wall nor floor"), help).at(line.span_of(strange)));
        }
        if text.len() != extent.columns as usize {
            let message = format!("this row has {}, and the first has {}", counted(text.len(), "cell"), extent.columns);
            return Err(bad_file(message, "every row of a map is as long as the others").at(line.span()));
        }
        floor.extend(text.bytes().map(|byte| b".GS".contains(&byte)));
    }
    job.reserve(5 * floor.len())?;
    Ok(Maze::of_cells(
        Cells::picked(extent, &floor, |is_floor| is_floor),
        Geometry::blocks(Default::default()),
        |_, _| true,
    ))
}
