//! The script of a maze, kept inside a saved PNG, SVG or JSON file so that loading the file gives exactly that maze.
//!
//! It goes with a checksum of the rest of the file. Once that has been edited, the script is no longer believed. A
//! saved `.maze` has such a checksum too, by which it is told from one that somebody has worked on.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::base::diagnostic::{Code, Diagnostic};

/// By the case of its letters: not needed to show the image, private, and to be dropped by an editor. A text chunk
/// would not do, since some libraries refuse an image that has a long one.
const PNG_CHUNK: &[u8; 4] = b"maZE";
/// The chunk that ends a PNG has so many bytes.
const PNG_END: usize = 12;
/// What stands before and after the script, at the very end of the file.
const SVG_FRAME: [&str; 2] = ["<metadata id=\"maze-script\">", "</metadata>\n</svg>"];
const JSON_FRAME: [&str; 2] = [",\"script\":\"", "\"}"];

const SCRIPT_SEAL: &str = "# checksum ";
/// What a saved script calls its maze.
pub const SAVED_NAME: &str = "saved";

pub fn with_seal(script: &str) -> String {
    format!("{script}{SCRIPT_SEAL}{}\n", sealed(script.as_bytes(), "of what `save` wrote above"))
}

/// Whether a script is as [`with_seal`] left it, but for its line ends.
pub fn has_seal(script: &[u8]) -> bool {
    let script = String::from_utf8_lossy(script).replace("\r\n", "\n");
    script.rsplit_once(SCRIPT_SEAL).is_some_and(|(before, _)| with_seal(before) == script)
}

/// Whether a script begins as one that `save` wrote, edited since or not.
pub fn is_saved(script: &str) -> bool {
    let mut words = script.split_whitespace();
    matches!(words.next(), Some("maze" | "bridges")) && words.next() == Some(SAVED_NAME)
}

fn sealed(before: &[u8], script: &str) -> String {
    format!("{:08x} {script}", crc32fast::hash(before))
}

fn unsealed<'a>(before: &[u8], sealed: &'a str) -> Option<&'a str> {
    let (checksum, script) = sealed.split_once(' ')?;
    (u32::from_str_radix(checksum, 16).ok()? == crc32fast::hash(before)).then_some(script)
}

#[cfg(feature = "images")]
pub fn put_in_png(png: &mut Vec<u8>, script: &str) {
    let end = png.split_off(png.len() - PNG_END);
    let data = miniz_oxide::deflate::compress_to_vec_zlib(sealed(png, script).as_bytes(), 1);
    let chunk = [PNG_CHUNK, &data[..]].concat();
    png.extend([&(data.len() as u32).to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes(), &end].concat());
}

/// `None` for a PNG that has none, or that has been edited: its pixels are then read like any other's.
#[cfg(feature = "images")]
pub(crate) fn in_png(png: &[u8]) -> Option<String> {
    let mut at = 8;
    let data = loop {
        let (length, rest) = png.get(at..)?.split_first_chunk()?;
        let length = u32::from_be_bytes(*length) as usize;
        match rest.strip_prefix(PNG_CHUNK) {
            Some(data) => break data.get(..length)?,
            None => at += 12 + length,
        }
    };
    let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data, crate::base::limits::TEXT_BYTES).ok()?;
    unsealed(&png[..at], std::str::from_utf8(&text).ok()?).map(String::from)
}

fn put_in_text(text: &str, ending: &str, [open, close]: [&str; 2], script: &str) -> String {
    let before = text.trim_end().strip_suffix(ending).unwrap_or(text);
    format!("{before}{open}{}{close}\n", sealed(before.as_bytes(), &BASE64_STANDARD.encode(script)))
}

pub fn put_in_svg(svg: &str, script: &str) -> String {
    put_in_text(svg, "</svg>", SVG_FRAME, script)
}

#[cfg(feature = "images")]
pub(super) fn is_in_svg(svg: &str) -> bool {
    svg.contains(SVG_FRAME[0])
}

pub fn put_in_json(object: &str, script: &str) -> String {
    put_in_text(object, "}", JSON_FRAME, script)
}

pub fn in_text(text: &str) -> Result<Option<String>, Diagnostic> {
    let [open, close] = match text.trim_start().as_bytes() {
        [b'<', ..] => SVG_FRAME,
        [b'{', ..] => JSON_FRAME,
        _ => return Ok(None),
    };
    let Some((before, rest)) = text.trim().rsplit_once(open) else { return Ok(None) };
    let encoded = rest.strip_suffix(close).and_then(|sealed| unsealed(before.as_bytes(), sealed));
    let script = encoded.and_then(|encoded| String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok());
    script.map(Some).ok_or_else(|| {
        Diagnostic::new(Code::BadMazeFile, "this file has been changed since it was saved, so it cannot be read back")
            .with_help(
                "to edit a maze by hand, save it as `.maze`, `.txt`, `.dot` or `.csv`; \
                 to read a drawing, export it as a PNG",
            )
    })
}
