//! `--with NAME=VALUE`: the options of `load`, on the command line.

use crate::base::diagnostic::Diagnostic;
use crate::base::help::{OptionValue, Suggestion};
use crate::base::wording::as_string;
use crate::formats::{OPTIONS, Options, Setter};
use crate::runtime::load::set_option;

#[derive(Clone)]
pub(super) struct With {
    name: String,
    value: String,
}

impl With {
    pub fn parse(text: &str) -> Result<With, String> {
        let (name, value) = text.split_once('=').ok_or("write a name and a value, as in `--with wall=X`")?;
        let said = |error: Diagnostic| format!("{}; {}", error.message(), error.help().unwrap_or_default());
        set_option(&mut Options::default(), name, value).map_err(said)?;
        Ok(With { name: name.into(), value: value.into() })
    }

    /// As it would follow the path in a call of `load`.
    pub fn as_argument(&self) -> String {
        let is_text = OPTIONS.iter().any(|option| option.name == self.name && matches!(option.setter, Setter::Text(_)));
        format!(", {}: {}", self.name, if is_text { as_string(&self.value) } else { self.value.clone() })
    }
}

pub(super) fn options(given: &[With]) -> Options {
    let mut options = Options::default();
    // Each was tried when it was parsed.
    given.iter().for_each(|with| drop(set_option(&mut options, &with.name, &with.value)));
    options
}

/// The flag for an option, in quotes if a shell would change it.
pub(super) fn flag(name: &str, value: &str) -> String {
    let is_safe = value.chars().all(|c| c.is_alphanumeric() || "_-.+@%".contains(c));
    match is_safe {
        true => format!("--with {name}={value}"),
        false => format!("--with '{name}={}'", value.replace('\'', r"'\''")),
    }
}

/// A diagnostic about a file that is named on the command line, with `--with` for the options that its help offers.
pub(super) fn in_flags(diagnostic: Diagnostic, file: &str) -> Diagnostic {
    if diagnostic.file().is_some_and(|own| own != file && own != super::COMMAND_LINE) {
        return diagnostic;
    }
    diagnostic.reworded(|suggestion| match suggestion {
        Suggestion::LoadOption { name, value: OptionValue::Text(text) } => Some(format!("`{}`", flag(name, text))),
        Suggestion::LoadOption { name, value } => Some(format!("`{}`", flag(name, &value.to_string()))),
        _ => None,
    })
}

pub(super) fn all_in_flags(diagnostics: Vec<Diagnostic>, file: &str) -> Vec<Diagnostic> {
    diagnostics.into_iter().map(|diagnostic| in_flags(diagnostic, file)).collect()
}
