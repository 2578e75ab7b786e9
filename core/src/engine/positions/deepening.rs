//! Iterative deepening, from where A* has had to stop. It keeps only the way that it is on.

use super::front::Front;
use super::{Aim, Breach, Found, Moves, Space, Store};
use crate::base::number::Length;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::hash_of;

/// A position on the way, and the moves from it that are still to be tried.
#[derive(Default)]
struct Frame {
    position: Vec<u8>,
    hash: u32,
    so_far: Length,
    estimate: Length,
    moves: Moves,
    tried: usize,
}

struct Deepening<'a, 't> {
    front: &'a Front<'t>,
    aim: Aim,
    /// Of this round; and the least that has been passed over.
    bound: Length,
    next_bound: Length,
    /// Those past the end of the way are kept for their memory.
    frames: Vec<Frame>,
    found: Store,
}

pub(super) fn go_on<S: Space>(space: &mut S, front: &Front, aim: Aim) -> Result<Found, S::Error> {
    front.budget.announce("iterative deepening, since memory has run short\na better `estimate` would help".into());
    let next_bound = front.level().unwrap_or(Length::ENDLESS);
    let mut search =
        Deepening { front, aim, bound: Length::ZERO, next_bound, frames: Vec::new(), found: Store::default() };
    let mut ends = front.goals.clone();
    loop {
        search.bound = std::mem::replace(&mut search.next_bound, Length::ENDLESS);
        if search.bound == Length::ENDLESS || search.bound > front.task.most {
            let is_cut = front.is_cut || search.bound != Length::ENDLESS;
            return Ok(if is_cut { Found::TooFar } else { Found::NoWay });
        }
        for root in front.waiting() {
            if !search.admits(front.so_far(root) + front.estimate(root)) || aim != Aim::BestWays && !ends.is_empty() {
                break;
            }
            ends.extend(search.leads_to_a_goal(space, root)?.then_some(root));
        }
        if !ends.is_empty() {
            search.found.copy(&front.store, front.ways_to(&ends)?.into_iter(), front.budget)?;
            return Ok(Found::Ways { positions: search.found, has_all: aim == Aim::BestWays });
        }
    }
}

impl Deepening<'_, '_> {
    fn admits(&mut self, level: Length) -> bool {
        if level > self.bound {
            self.next_bound = self.next_bound.min(level);
        }
        level <= self.bound
    }

    fn leads_to_a_goal<S: Space>(&mut self, space: &mut S, root: PlaceId) -> Result<bool, S::Error> {
        let front = self.front;
        let mut next = front.store.position(root);
        let mut measures = Some([front.so_far(root), front.estimate(root)]);
        let (mut depth, mut has_found) = (0, false);
        loop {
            if let Some([so_far, estimate]) = measures {
                self.frames.resize_with(self.frames.len().max(depth + 1), Frame::default);
                let frame = &mut self.frames[depth];
                std::mem::swap(&mut frame.position, &mut next);
                (frame.hash, frame.so_far, frame.estimate) = (hash_of(&frame.position), so_far, estimate);
                frame.tried = 0;
                space.moves(&frame.position, &mut frame.moves)?;
                depth += 1;
                if !frame.moves.goals.is_empty() {
                    has_found = true;
                    for frame in &self.frames[..depth] {
                        self.found.insert(&frame.position, front.budget)?;
                    }
                }
            }
            while depth > 0 && self.frames[depth - 1].tried == self.frames[depth - 1].moves.len() {
                depth -= 1;
            }
            if depth == 0 || has_found && self.aim != Aim::BestWays {
                return Ok(has_found);
            }
            measures = self.try_next_move(space, depth, &mut next)?;
        }
    }

    /// If the move is worth following, gives the way so far and the estimate, and puts where it leads in `next`.
    fn try_next_move<S: Space>(
        &mut self,
        space: &mut S,
        depth: usize,
        next: &mut Vec<u8>,
    ) -> Result<Option<[Length; 2]>, S::Error> {
        let front = self.front;
        self.frames[depth - 1].tried += 1;
        let frame = &self.frames[depth - 1];
        let (made, position) = frame.moves.get(frame.tried - 1);
        let length = front.task.length(made);
        let so_far = frame.so_far + length;
        let is_as_good = |known: Length| known < so_far || known == so_far && self.aim != Aim::BestWays;
        if self.frames[..depth].iter().rev().any(|earlier| earlier.hash == made.hash && earlier.position == position)
            || front.task.is_avoided(made.hash, position)
            || front.store.find_hashed(made.hash, position).is_some_and(|known| is_as_good(front.so_far(known)))
        {
            return Ok(None);
        }
        let estimate = space.estimate(position)?;
        if frame.estimate > length + estimate {
            let (positions, estimates) = ([frame.position.clone(), position.into()], [frame.estimate, estimate]);
            return Err(space.refusal(Breach::Falls { positions, estimates, length }));
        }
        next.clear();
        next.extend_from_slice(position);
        Ok(self.admits(so_far + estimate).then_some([so_far, estimate]))
    }
}
