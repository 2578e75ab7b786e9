//! What kind of file some bytes are: text, an image, or something that is refused by name.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{self, Contents};

pub fn contents(name: &str, bytes: Vec<u8>) -> Result<Contents, Diagnostic> {
    #[cfg(feature = "images")]
    if super::raster::is_image(&bytes) {
        return Ok(Contents::Image(bytes.into()));
    }
    let (kind, help) = match bytes[..] {
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", "export the page as a PNG"),
        [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', ..]
        | [_, _, _, _, b'f', b't', b'y', b'p', b'm', b'i', b'f', ..] => ("a HEIC photograph", "export it as a JPEG"),
        [b'P', b'K', 3, 4, ..] => ("an archive", "unpack it; or if it is a workbook, save the sheet as CSV"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an old or locked workbook", "save the sheet as `.xlsx` or CSV"),
        #[cfg(not(feature = "images"))]
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => ("an image", "build with the feature `images`"),
        [0x1f, 0x8b, ..] => ("compressed", "unpack it with `gunzip`"),
        _ => {
            let help = "text is UTF-8, UTF-16 with a byte order mark, or Windows-1252; \
                 images are PNG, JPEG, GIF, BMP, WebP, TIFF, PNM or SVG";
            let unknown = || {
                Diagnostic::new(
                    Code::UnreadableFile,
                    format!("`{name}` is not a text file or an image, and its format is unknown"),
                )
            };
            return source::decode(bytes).ok_or_else(|| unknown().with_help(help));
        }
    };
    Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is {kind}, which cannot be read")).with_help(help))
}
