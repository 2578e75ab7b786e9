//! `import`: the names that another script declares.

use std::path::Path;

use super::code::Import;
use super::value::Value;
use super::{Audience, Lints, Mode, Outcome, Placed, Scope, Stop, World, load, script, warnings, with_stack};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::formats::Options;
use crate::syntax;

/// Takes into a scope all that the file called `name` declares.
pub(super) fn file(world: &mut World, scope: &mut Scope, name: &Value, span: Span) -> Outcome<()> {
    let outcome = declared_in(world, name, span);
    scope.lacks_a_name |= match &outcome {
        Ok(_) => false,
        Err(Stop::Unknown) => true,
        Err(Stop::Error(_)) => world.mode != Mode::Run,
    };
    scope.absorb(outcome?);
    Ok(())
}

/// The file sees nothing of the script that imports it.
fn declared_in(world: &mut World, name: &Value, span: Span) -> Outcome<Scope> {
    if matches!(name, Value::Unknown) {
        return Err(Stop::Unknown);
    }
    let source = match load::text_file(world, name.as_text().at(span)?, &Options::default(), span) {
        // The script may yet save the file.
        Err(_) if world.mode == Mode::Preview => return Err(Stop::Unknown),
        outcome => outcome?,
    };
    let identity = world.surroundings.identity(Path::new(&source.name));
    let importer = world.surroundings.identity(Path::new(&world.sources.holding(span).name));
    if world.loading.contains(&identity) || identity == importer {
        let message = format!("`{}` imports itself, directly or by way of other files", source.name);
        let error = Diagnostic::new(Code::BadMazeFile, message);
        return Err(error.with_help("move what the files share into one that imports neither")).at(span);
    }
    if world.loading.len() >= 2 * limits::CALL_DEPTH {
        return Err(Diagnostic::limit("too many files import one another", limits::CALL_DEPTH, "")).at(span);
    }
    let (script, errors) = syntax::parse(&source, world.budget);
    if let Some(error) = errors.into_iter().next() {
        return Err(error.into());
    }
    if world.mode != Mode::Preview {
        warnings::warn_of_guess(world, &source, false, &[span]);
    }
    // An import is read once for each pass, and each reading has spans of its own.
    let lints = if world.mode == Mode::Run { load::lints_for(&source) } else { Lints::None };
    let mut scope = Scope::default();
    load::within_files(world, &[importer, identity], Audience::Importer, lints, |world| {
        with_stack(|| script::statements(world, &mut scope, &script))
    })?;
    Ok(scope)
}

/// Runs an `import` in a block and the rest of that block, as statements of a scope with the names that are visible
/// there. Gives the jump, if any, by which they were left.
pub(super) fn rest_of_block(world: &mut World, import: &Import, registers: &mut [Value]) -> Outcome<Value> {
    let mut scope = Scope::default();
    scope.lacks_a_name = import.lacks_a_name;
    for link in import.links.iter().rev() {
        scope.bind(&link.name, link.read(registers));
    }
    // What is shown in a block is not the last value.
    let audience = world.audience;
    if audience == Audience::Prompt {
        world.audience = Audience::Script;
    }
    let mut jump = Ok(None);
    for line in import.block[import.first..].chunks(1) {
        jump = with_stack(|| script::statements(world, &mut scope, line));
        // Now, since a later line may declare a function that hides the name.
        for link in &import.links {
            if let Some(binding) = scope.binding(&link.name, link.kind.is_callable()) {
                link.write(binding, registers);
            }
        }
        if !matches!(jump, Ok(None)) {
            break;
        }
    }
    world.audience = audience;
    Ok(jump?.unwrap_or(Value::small(0)))
}
