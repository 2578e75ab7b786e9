//! The labels of a maze. Finding the centre of a picture takes a pass over all of it, so that waits until it is needed.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use compact_str::CompactString;

use super::{NameMap, PlaceId};

pub type Labelled = NameMap<Vec<PlaceId>>;
type Deferred = LazyLock<Labelled, Box<dyn FnOnce() -> Labelled + Send>>;

/// It dereferences to all the labels, the centre among them.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    at_hand: Labelled,
    with_centre: Option<Arc<Deferred>>,
}

impl Labels {
    pub fn with_centre(at_hand: Labelled, find: impl FnOnce() -> Option<PlaceId> + Send + 'static) -> Labels {
        let mut all = at_hand.clone();
        let complete = move || {
            all.extend(find().map(|centre| ("centre".into(), vec![centre])));
            all
        };
        Labels { at_hand, with_centre: Some(Arc::new(LazyLock::new(Box::new(complete)))) }
    }

    /// For a use to which it makes no difference whether the centre is among them.
    pub fn at_hand(&self) -> &Labelled {
        &self.at_hand
    }

    pub fn get(&self, name: &str) -> Option<&Vec<PlaceId>> {
        if name == "centre" { self.deref() } else { &self.at_hand }.get(name)
    }
}

impl FromIterator<(CompactString, Vec<PlaceId>)> for Labels {
    fn from_iter<I: IntoIterator<Item = (CompactString, Vec<PlaceId>)>>(labels: I) -> Labels {
        Labels { at_hand: labels.into_iter().collect(), with_centre: None }
    }
}

impl Deref for Labels {
    type Target = Labelled;

    fn deref(&self) -> &Labelled {
        self.with_centre.as_ref().map_or(&self.at_hand, |all| all)
    }
}

impl DerefMut for Labels {
    fn deref_mut(&mut self) -> &mut Labelled {
        if let Some(all) = self.with_centre.take() {
            self.at_hand = Labelled::clone(&all);
        }
        &mut self.at_hand
    }
}
