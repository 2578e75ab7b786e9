//! An SVG from another program, drawn as pixels. Nothing is fetched from outside the file, and text is not drawn.

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, roxmltree};
use rustc_hash::FxHashMap;

use super::{admit, css};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::formats::{bad_file, embedded};

/// A small drawing is enlarged by a whole factor until its longer side has so many pixels, and a vast one is reduced.
const LEAST_SIDE: f32 = 1000.0;
const MOST_SIDE: f32 = 8192.0;
const EXPORT: &str = "export it as a PNG";

/// Whether this is an SVG with no saved maze in it.
pub(super) fn is_foreign(bytes: &[u8]) -> bool {
    let mut rest = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    while rest.starts_with(b"<?") || rest.starts_with(b"<!") && !rest.starts_with(b"<!DOCTYPE svg") {
        let close: &[u8] = if rest.starts_with(b"<!--") { b"-->" } else { b">" };
        let end = rest.windows(close.len()).position(|some| some == close).map_or(rest.len(), |at| at + close.len());
        rest = rest[end..].trim_ascii_start();
    }
    (rest.starts_with(b"<svg") || rest.starts_with(b"<!DOCTYPE svg"))
        && !embedded::is_in_svg(&String::from_utf8_lossy(bytes))
}

fn unreadable(why: impl std::fmt::Display) -> Diagnostic {
    bad_file(format!("this SVG cannot be drawn: {why}"), EXPORT)
}

fn too_much(what: &str, limit: usize, unit: &str) -> Diagnostic {
    Diagnostic::limit(&format!("this SVG {what}"), limit, unit).with_help(EXPORT)
}

fn too_large() -> Diagnostic {
    too_much("is too large, with all its copies written out", limits::SVG_BYTES, "bytes")
}

/// Also gives what is not drawn as it should be.
pub(super) fn draw(bytes: &[u8], budget: &Budget) -> Result<(DynamicImage, Vec<&'static str>), Diagnostic> {
    if bytes.len() > limits::SVG_BYTES {
        return Err(too_large());
    }
    let text = String::from_utf8_lossy(bytes);
    if text.contains("<!ENTITY") {
        return Err(bad_file(
            "this SVG declares XML entities, which are not read",
            "save it as plain SVG, or as a PNG",
        ));
    }
    let text = css::resolved(&text);
    budget.reserve(16 * text.len()).map_err(Halt::into_diagnostic)?;
    let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, parsing).map_err(unreadable)?;
    let named = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut written = 0;
    write_out(document.root_element(), &named, 1, 0, &mut written)?;
    budget.reserve(32 * written).map_err(Halt::into_diagnostic)?;

    // A filter can take any time at all, and makes no wall.
    let options = usvg::Options { style_sheet: Some("* { filter: none !important }".into()), ..Default::default() };
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = usvg::Resolvers { image_href };
    let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(unreadable)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    admit(width.ceil() as u32, height.ceil() as u32)?;
    let scale = (LEAST_SIDE / width.max(height)).ceil().min(MOST_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| (side * scale).ceil().max(1.0) as u32);
    let area = admit(width, height)?.area();
    let (painted, layers) = work(tree.root(), f64::from(scale * scale), area as f64);
    if painted > limits::SVG_PAINT as f64 {
        return Err(too_much("has too much to paint", limits::SVG_PAINT, "pixels"));
    }
    budget.reserve((12.0 * area as f64 + 4.0 * layers) as usize).map_err(Halt::into_diagnostic)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| unreadable("it is too wide"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let image =
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or_else(|| unreadable("it is too wide"))?;
    let flaws = [
        (
            document.descendants().any(|node| node.has_tag_name("image")),
            "the images that this SVG holds or links to are not drawn",
        ),
        (
            text.contains("non-scaling-stroke"),
            "this SVG has lines with `non-scaling-stroke`, which may be drawn too wide",
        ),
        (text.contains("var(--"), "this SVG uses a `var()` that it does not define, so some of it may not be drawn"),
    ];
    Ok((image.into(), flaws.into_iter().filter_map(|(is_so, flaw)| is_so.then_some(flaw)).collect()))
}

/// Adds up the bytes of so many copies of an element, with all that it uses.
fn write_out(
    node: roxmltree::Node,
    named: &FxHashMap<&str, roxmltree::Node>,
    copies: usize,
    depth: usize,
    written: &mut usize,
) -> Result<(), Diagnostic> {
    const TAG: usize = 32;
    let own = TAG + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
    *written = written.saturating_add(own.saturating_mul(copies));
    if *written > limits::SVG_BYTES {
        return Err(too_large());
    }
    if depth > limits::NESTING {
        return Err(too_much("is nested too deeply", limits::NESTING, "levels"));
    }
    for attribute in node.attributes() {
        let value = attribute.value();
        let link = value.strip_prefix('#').filter(|_| attribute.name() == "href");
        let urls = value.split("url(#").skip(1).filter_map(|rest| rest.split(')').next());
        for &used in link.into_iter().chain(urls).filter_map(|id| named.get(id)) {
            // A marker may stand on each corner of a path.
            let corners = if used.has_tag_name("marker") { own / 8 } else { 1 };
            write_out(used, named, copies * corners, depth + 1, written)?;
        }
    }
    node.children()
        .filter(roxmltree::Node::is_element)
        .try_for_each(|child| write_out(child, named, copies, depth + 1, written))
}

/// The pixels that are filled, and the most that are held in layers and tiles at one time. `scale` is that of areas.
fn work(group: &usvg::Group, scale: f64, canvas: f64) -> (f64, f64) {
    let area = |bounds: Option<usvg::Rect>, most: f64| {
        bounds.map_or(0.0, |bounds| (f64::from(bounds.width()) * f64::from(bounds.height()) * scale).min(most))
    };
    // The renderer lets a layer reach two canvases beyond each edge.
    let layer = if group.should_isolate() { area(group.abs_stroke_bounding_box(), 25.0 * canvas) } else { 0.0 };
    let (mut painted, mut held) = (4.0 * layer, 0.0);
    let mut add = |(more, layers): (f64, f64)| (painted, held) = (painted + more, layers.max(held));
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => {
                add(work(inner, scale, canvas));
                node.subroots(|mask| add(work(mask, scale, canvas)));
            }
            usvg::Node::Path(path) => {
                add((area(node.abs_stroke_bounding_box(), canvas), 0.0));
                // A pattern's tile is drawn whole, however little of it shows.
                for paint in
                    path.fill().map(usvg::Fill::paint).into_iter().chain(path.stroke().map(usvg::Stroke::paint))
                {
                    let usvg::Paint::Pattern(pattern) = paint else { continue };
                    let (along, down) = path.abs_transform().pre_concat(pattern.transform()).get_scale();
                    let scale = scale * f64::from(along) * f64::from(down);
                    let tile = scale * f64::from(pattern.rect().width()) * f64::from(pattern.rect().height());
                    let (more, layers) = work(pattern.root(), scale, tile);
                    add((tile + more, tile + layers));
                }
            }
            _ => {}
        }
    }
    (painted, layer + held)
}
