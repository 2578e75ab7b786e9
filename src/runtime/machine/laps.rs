//! When to give up a loop that would go on for far longer than any real script's.
//!
//! A check takes what such a loop changes as unknown, and goes on. A run that only prints ends there once nobody reads
//! it, as after `| head`.

use std::ops::RangeInclusive;

use super::{Flow, Frame, Machine, Reach};
use crate::base::budget::Halt;
use crate::base::limits;
use crate::runtime::code::Address;
use crate::runtime::{Mode, Outcome, Stop, World};

/// Outside a check, the meter hears of rounds this many at a time.
pub(super) const UNSEEN_ROUNDS: usize = 256;
const STEPS_A_ROUND: usize = 4;
/// A check looks at each round, which takes longer.
const CHECKED_STEPS_A_ROUND: usize = 20;

// In steps of the meter: a fair sample of a loop, a long wait for one whose end cannot be foreseen, and about ten
// seconds.
const SAMPLE: u64 = 1_000_000;
const LONG: u64 = 30 * SAMPLE;
const TOO_LONG: f64 = 1e9;

#[derive(Default)]
pub(in crate::runtime) struct Patience {
    /// In a check, the loops and calls under way, outermost first.
    laps: Vec<Lap>,
    /// Whether the script only prints.
    pub ends_if_unheard: bool,
    /// Whether it has been ended for that reason, which is no failure.
    pub has_ended: bool,
}

/// How far a loop or a call has come.
struct Lap {
    /// The instructions of a loop, after the one that begins it.
    inside: RangeInclusive<usize>,
    /// What the meter showed, and how many failures there had been, when it began.
    began_at: u64,
    failures: usize,
    done: usize,
    /// `None` for a `while` or a call.
    total: Option<usize>,
}

impl Lap {
    fn new(inside: RangeInclusive<usize>, total: Option<usize>, world: &World) -> Lap {
        Lap { inside, began_at: world.meter.spent(), failures: world.mistakes.failures, done: 0, total }
    }

    fn endless(world: &World) -> Lap {
        Lap::new(0..=usize::MAX, None, world)
    }

    fn is_too_long(&self, now: u64) -> bool {
        let spent = now - self.began_at;
        match self.total {
            Some(total) => spent > SAMPLE && spent as f64 / self.done.max(1) as f64 * total as f64 > TOO_LONG,
            None => spent > LONG,
        }
    }
}

/// An inner loop also answers for those around it, since it may be they that never end.
pub(in crate::runtime) fn is_out_of_patience(world: &World) -> bool {
    let mut outermost = world.patience.laps.iter().take(limits::NESTING);
    world.mode == Mode::Check && outermost.any(|lap| lap.is_too_long(world.meter.spent()))
}

/// For work in a check that may go on as long as any loop.
pub(in crate::runtime) fn as_endless_loop<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
    world.patience.laps.push(Lap::endless(world));
    let result = work(world);
    world.patience.laps.pop();
    result
}

impl<'w> Machine<'_, 'w> {
    #[inline]
    fn checked_world(&mut self) -> Option<&mut World<'w>> {
        self.world().ok().filter(|world| world.mode == Mode::Check)
    }

    #[inline]
    pub(super) fn laps(&self) -> usize {
        if let Reach::World(world) = &self.reach { world.patience.laps.len() } else { 0 }
    }

    #[inline]
    pub(super) fn keep_laps(&mut self, count: usize) {
        if let Reach::World(world) = &mut self.reach {
            world.patience.laps.truncate(count);
        }
    }

    /// A loop can be left by any jump, so its lap is taken away when that is noticed.
    #[inline]
    pub(super) fn leave_finished_loops(&mut self, address: usize, frame: &Frame) {
        if let Some(World { patience: Patience { laps, .. }, .. }) = self.checked_world() {
            while laps.len() > frame.outer_laps && laps.pop_if(|lap| !lap.inside.contains(&address)).is_some() {}
        }
    }

    /// `last` is the loop's last instruction, to which it jumps.
    pub(super) fn begin_loop(&mut self, address: usize, last: Address, total: Option<usize>, frame: &Frame) -> Flow {
        self.leave_finished_loops(address, frame);
        if let Some(world) = self.checked_world() {
            world.patience.laps.push(Lap::new(address + 1..=last as usize, total, world));
        }
        Flow::Jump(last as usize)
    }

    /// Before each round of the loop that ends at `address`. A check gives up after a mistake, which it would only meet
    /// again.
    pub(super) fn go_round(&mut self, address: usize, frame: &Frame) -> Outcome<()> {
        self.count_round(address, frame)?;
        if let Some(world) = self.checked_world()
            && let Some(lap) = world.patience.laps.last_mut()
        {
            lap.done += 1;
            if world.mistakes.failures > lap.failures {
                return Err(Stop::Unknown);
            }
            world.meter.tick(lap.inside.end() - lap.inside.start())?;
        }
        Ok(())
    }

    /// Gives how many laps to keep once the call is over.
    #[inline]
    pub(super) fn begin_call(&mut self, address: usize, frame: &Frame) -> Outcome<usize> {
        self.count_round(address, frame)?;
        let laps = self.laps();
        if let Some(world) = self.checked_world() {
            world.patience.laps.push(Lap::endless(world));
        }
        Ok(laps)
    }

    #[inline]
    fn count_round(&mut self, address: usize, frame: &Frame) -> Outcome<()> {
        if let Some(left) = self.unseen_rounds.checked_sub(1) {
            self.unseen_rounds = left;
            return Ok(());
        }
        self.leave_finished_loops(address, frame);
        if let Some(world) = self.checked_world() {
            world.meter.tick(CHECKED_STEPS_A_ROUND)?;
            return if is_out_of_patience(world) { Err(Stop::Unknown) } else { Ok(()) };
        }
        self.unseen_rounds = UNSEEN_ROUNDS;
        self.meter().tick(STEPS_A_ROUND * UNSEEN_ROUNDS)?;
        match self.world() {
            Ok(world)
                if world.patience.ends_if_unheard && world.meter.spent() > LONG && !world.surroundings.is_heard() =>
            {
                world.patience.has_ended = true;
                Err(Halt::Interrupted.into())
            }
            _ => Ok(()),
        }
    }
}
