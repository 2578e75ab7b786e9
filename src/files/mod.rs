//! The one door to the file system for scripts.

pub(crate) mod saving;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{self, Contents, Source, Sources};
use crate::{limits, raster};

/// Reads a regular file: an image, or text in any of the accepted encodings.
pub(crate) fn read(path: &Path) -> Result<Contents, Diagnostic> {
    let name = path.display().to_string();
    let metadata = std::fs::metadata(path).map_err(|error| missing(path, unreadable(&name, &error)))?;
    if metadata.is_dir() {
        return Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is a folder, not a file")));
    }
    // A device or a pipe may never end, or never begin.
    if !metadata.is_file() {
        return Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is not an ordinary file"))
            .with_help("to read from a pipe, give `-` as the file"));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(too_large(&name));
    }
    let file = std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?;
    read_stream(&name, file, metadata.len() as usize)
}

pub(crate) fn read_stream(name: &str, stream: impl Read, expected_bytes: usize) -> Result<Contents, Diagnostic> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_bytes).map_err(|error| unreadable(name, &error.into()))?;
    stream.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large(name));
    }
    if raster::is_image(&bytes) {
        return Ok(Contents::Image(bytes.into()));
    }
    let (kind, help) = match bytes[..] {
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", "export the page as a PNG"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ("a WebP image", "convert it to PNG"),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => ("a TIFF image", "convert it to PNG"),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            ("a workbook or an archive", "save the sheet as CSV, or unpack it")
        }
        [0x1f, 0x8b, ..] => ("compressed", "unpack it with `gunzip`"),
        _ => {
            let help =
                "text is UTF-8, UTF-16 with a byte order mark, or Windows-1252; images are PNG, JPEG, GIF or BMP";
            let unknown = || {
                Diagnostic::new(
                    Code::UnreadableFile,
                    format!("`{name}` is not a text file or an image, and its format is unknown"),
                )
            };
            return source::decode(bytes).map(Contents::Text).ok_or_else(|| unknown().with_help(help));
        }
    };
    Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is {kind}, which cannot be read")).with_help(help))
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::limit(&format!("`{name}` is too large"), limits::FILE_BYTES >> 20, "MB")
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        io::ErrorKind::NotFound => format!("there is no file called `{name}`"),
        kind => format!("cannot read `{name}`: {kind}"),
    };
    Diagnostic::new(Code::UnreadableFile, message)
}

/// Adds a neighbouring file with nearly the same name as the likely fix.
fn missing(path: &Path, error: Diagnostic) -> Diagnostic {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (Ok(entries), Some(wanted)) = (folder.read_dir(), path.file_name()) else { return error };
    let names: Vec<String> = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
    let elsewhere = "a path in a script is relative to the script's folder, and any other to the current one";
    (if path.exists() { error } else { error.with_help(elsewhere) })
        .suggesting(&wanted.to_string_lossy(), names.iter().map(String::as_str))
}

/// Adds a file's text to the sources. Paths in it are relative to its folder.
pub(crate) fn register(sources: &mut Sources, path: &Path, contents: Contents) -> Result<Arc<Source>, Diagnostic> {
    sources
        .add(&path.display().to_string(), path.parent().unwrap_or(Path::new("")), contents)
        .ok_or_else(|| Diagnostic::limit("too much text has been read", 4, "GB"))
}

/// The same for all the paths to one file.
pub(crate) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
