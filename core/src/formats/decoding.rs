//! Bytes to the text that the readers take: in an encoding that is named, or from a workbook or a micromouse's `.maz`.

use super::{Options, contents, micromouse};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Contents;

pub fn decoded(name: &str, bytes: Vec<u8>, options: &Options) -> Result<Contents, Diagnostic> {
    if let Some(encoding) = options.encoding {
        let (text, _, is_malformed) = encoding.decode(&bytes);
        if is_malformed || text.contains('\0') {
            return Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is not text in {}", encoding.name()))
                .with_help("name the encoding that it was saved in, or leave `encoding:` out"));
        }
        return Ok(Contents::Text(text.into()));
    }
    #[cfg(feature = "workbooks")]
    if let Some(sheet) = super::workbook::sheet(name, &bytes, options.sheet.as_deref())? {
        return Ok(sheet);
    }
    if options.sheet.is_some() {
        return Err(Diagnostic::new(Code::WrongArguments, format!("`{name}` is no workbook, so it has no sheets"))
            .with_help("leave `sheet:` out"));
    }
    match micromouse::picture(name, &bytes)? {
        Some(picture) => Ok(Contents::Text(picture)),
        None => contents::contents(name, bytes),
    }
}
