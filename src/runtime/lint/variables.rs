//! Variables that are never used.

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::runtime::resolve::{Mention, Resolution, Usage};
use crate::syntax::ast::Statement;

/// A name counts as used if any variable that has it is read, so that no true use is missed.
pub(crate) fn unused(script: &[Statement]) -> Vec<Diagnostic> {
    let names = Resolution::of_script(script, &mut |_| None);
    let name = |mention: &Mention| names.symbols[mention.symbol].name.as_str();
    let with = |usage| names.mentions.iter().filter(move |mention| mention.usage == usage);
    let mut settled: FxHashSet<&str> = with(Usage::Read).map(name).collect();
    let unused =
        with(Usage::Assigned).filter(|mention| !name(mention).starts_with('_') && settled.insert(name(mention)));
    let warning = |mention: &Mention| {
        Diagnostic::new(Code::UnusedVariable, format!("the variable `{}` is never used", name(mention)))
            .with_help(format!("use it, remove it, or call it `_{}`", name(mention)))
            .at(mention.span)
    };
    unused.map(warning).collect()
}
