//! The table of requests, from which come both their dispatch and the page's types.

use std::any::TypeId;
use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{
    Attempt, Banquet, Best, Check, Completions, Cursor, Declared, Film, Kind, Make, Mistake, Moves, News, Note,
    Opening, Position, Recall, Reply, Room, Run, Stage, Subject, Text, Typing, Verdict,
};
use super::{Outcome, Playground, needs_whole, problem, refused};

/// More would only repeat themselves.
const MOST_ERRORS: usize = 20;

macro_rules! requests {
    ($($kind:ident: $request:ty => $result:ty,)*) => {
        impl Playground {
            /// Takes a request as JSON, and gives its [`Reply`].
            pub fn request(&mut self, kind: &str, request: &str) -> String {
                match kind {
                    $(stringify!($kind) => self.reply::<$request, $result>(request, Playground::$kind),)*
                    _ => reply::<()>(Err(refused("there is no such request"))),
                }
            }
        }

        fn declare_requests(types: &mut Declarations) -> String {
            [$(types.request::<$request, $result>(stringify!($kind)),)*].concat()
        }
    };
}

requests! {
    run: Run => (),
    film: Recall => Film,
    picture: Recall => Stage,

    opening: Subject => Opening,
    position: Moves => Position,
    best: Subject => Best,
    tally: Subject => String,
    verdict: Attempt => Verdict,

    kinds: () => Vec<Kind>,
    script: Make => String,
    room: Banquet => Room,
    text: String => String,

    check: Check => Vec<Mistake>,
    colours: Text => Vec<(usize, usize, &'static str)>,
    complete: Typing => Completions,
    hover: Cursor => Option<Note>,
    format: Text => String,
    mazes: Text => Vec<Declared>,
}

impl Playground {
    fn reply<Request: DeserializeOwned, T: Serialize>(
        &mut self,
        request: &str,
        answer: fn(&mut Playground, Request) -> Outcome<T>,
    ) -> String {
        let request = serde_json::from_str(request).map_err(|error| refused(&error.to_string()));
        reply(request.and_then(|request| answer(self, request)))
    }
}

fn reply<T: Serialize>(outcome: Outcome<T>) -> String {
    json(&match outcome {
        Ok(result) => Reply::Done { result },
        Err(errors) if errors.iter().any(needs_whole) => Reply::NeedsWhole,
        Err(errors) => Reply::Failed { errors: errors.iter().take(MOST_ERRORS).map(problem).collect() },
    })
}

pub(super) fn json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("the protocol has no map, and no type that can fail")
}

struct Declarations {
    config: Config,
    seen: Vec<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    fn request<Request: TS + 'static, T: TS + 'static>(&mut self, kind: &str) -> String {
        self.visit::<Request>();
        self.visit::<T>();
        format!("  {kind}: {{ request: {}; result: {} }};\n", Request::name(&self.config), T::name(&self.config))
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.seen.contains(&TypeId::of::<T>()) {
            return;
        }
        self.seen.push(TypeId::of::<T>());
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

/// The protocol, as a module of TypeScript.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, seen: Vec::new(), by_name: BTreeMap::new() };
    types.visit::<News>();
    types.visit::<Reply<()>>();
    let requests = declare_requests(&mut types);
    format!("{}export interface Requests {{\n{requests}}}\n", String::from_iter(types.by_name.into_values()))
}
