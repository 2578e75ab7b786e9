//! Seatings in dictionary order of their guests. A whole seating is kept at every turn, so no choice is a dead end.

use super::matching::Matching;
use super::{Board, seating};
use crate::base::budget::{Budget, Halt};
use crate::engine::seating::keep;
use crate::engine::seating::links::Links;
use crate::model::seating::Seating;

impl Board {
    pub fn list(&self, quantity: usize, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let (mut found, mut meter) = (Vec::new(), budget.meter());
        let Some(mut matching) = Matching::perfect(self, budget)? else { return Ok(found) };
        let head = self.size() as u32;
        let mut waiting = Links::new(self.size() + 1, budget)?;
        waiting.add_ring(head, 0..head);
        // The chair to fill, and the last guest who was tried in it.
        let (mut chair, mut tried) = (0, head);
        while found.len() < quantity {
            // One search that fails has reached all the guests for whom it would not.
            let mut has_failed = false;
            tried = waiting.after(tried);
            while tried != head {
                meter.tick(1)?;
                let is_there = tried == matching.guest_in(chair);
                if self.allows(tried, chair) && (!has_failed || is_there || matching.has_reached(tried)) {
                    if matching.bring(tried, chair, &mut meter)? {
                        break;
                    }
                    has_failed = true;
                }
                tried = waiting.after(tried);
            }
            if tried != head {
                waiting.take_out(tried);
                (chair, tried) = (chair + 1, head);
                continue;
            }
            if chair == head {
                meter.tick(self.size())?;
                keep(&mut found, seating(matching.guests()), budget)?;
            }
            let Some(before) = chair.checked_sub(1) else { break };
            (chair, tried) = (before, matching.guest_in(before));
            waiting.put_back(tried);
        }
        Ok(found)
    }
}
