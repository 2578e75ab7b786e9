//! The thinned lines as a graph of pixels, less the stubs that thinning leaves, and with one junction for each
//! crossing.

use smallvec::SmallVec;

use super::ground::Sheet;
use crate::base::diagnostic::Diagnostic;
use crate::base::union_find::UnionFind;
use crate::formats::Job;

pub(super) struct Point {
    /// Its number on the sheet.
    pub pixel: usize,
    /// The radius of the largest disc about it that is all floor.
    pub room: f64,
    pub links: SmallVec<[usize; 4]>,
    pub is_gate: bool,
    pub is_dropped: bool,
}

pub(super) struct Lines {
    /// In reading order.
    pub points: Vec<Point>,
    width: usize,
    /// Half the width of a usual corridor.
    usual_room: f64,
}

impl Lines {
    pub fn new(pixels: &[usize], sheet: &Sheet) -> Lines {
        let point = |&pixel: &usize| {
            let room = f64::from(sheet.clearance[pixel]).sqrt();
            Point { pixel, room, links: SmallVec::new(), is_gate: false, is_dropped: false }
        };
        let width = sheet.ground.width();
        let mut lines = Lines { points: pixels.iter().map(point).collect(), width, usual_room: sheet.corridor / 2.0 };
        let find = |pixel: usize| pixels.binary_search(&pixel).ok();
        sheet.gates.iter().filter_map(|&gate| find(gate)).for_each(|gate| lines.points[gate].is_gate = true);
        for (own, &pixel) in pixels.iter().enumerate() {
            let [up, up_right, right, down_right, down, down_left, left, _] = sheet.ground.around(pixel).map(find);
            // A step that only cuts a corner, or closes a square, would make a loop with no wall in it.
            let right_step = right.filter(|_| up.is_none() || up_right.is_none());
            let diagonals =
                [down_right.filter(|_| right.or(down).is_none()), down_left.filter(|_| left.or(down).is_none())];
            [right_step, down].into_iter().chain(diagonals).flatten().for_each(|other| lines.join(own, other));
        }
        lines
    }

    fn join(&mut self, a: usize, b: usize) {
        self.points[a].links.push(b);
        self.points[b].links.push(a);
    }

    fn drop_point(&mut self, point: usize) {
        self.points[point].is_dropped = true;
        for other in std::mem::take(&mut self.points[point].links) {
            self.points[other].links.retain(|link| *link != point);
        }
    }

    pub fn distance(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.points[a].pixel, self.points[b].pixel);
        ((a / self.width).abs_diff(b / self.width) as f64).hypot((a % self.width).abs_diff(b % self.width) as f64)
    }

    /// The points from a tip up to the first that is a junction, a gate or another tip; and that one.
    fn branch(&self, tip: usize) -> (Vec<usize>, usize) {
        let (mut branch, mut at) = (Vec::new(), tip);
        while at == tip || self.points[at].links.len() == 2 && !self.points[at].is_gate {
            let Some(&next) = self.points[at].links.iter().find(|&next| Some(next) != branch.last()) else { break };
            branch.push(at);
            at = next;
        }
        (branch, at)
    }

    /// A dead end has a point, with room to stand in, whose disc reaches well beyond that of the junction. The discs
    /// along a stub into a corner shrink as fast as they move away.
    fn is_dead_end(&self, branch: &[usize], junction: usize, reach: f64) -> bool {
        let room = self.points[junction].room;
        let (mut walked, mut last) = (0.0, junction);
        branch.iter().rev().any(|&point| {
            (walked, last) = (walked + self.distance(last, point), point);
            let own = self.points[point].room;
            own >= 0.35 * self.usual_room && walked + own - room >= reach * room + reach * self.usual_room
        })
    }

    /// Whether a point is in a gap in a wall: on each side of it the floor soon opens out to more than twice its width.
    fn is_neck(&self, point: usize) -> bool {
        let Point { room, ref links, .. } = self.points[point];
        let opens_out = |&first: &usize| {
            let onward = |&(last, at): &(usize, usize)| match self.points[at].links[..] {
                [a, b] => Some((at, if a == last { b } else { a })),
                _ => None,
            };
            let way = std::iter::successors(Some((point, first)), onward).take(2 * self.usual_room as usize);
            way.map(|(_, at)| self.points[at].room).take_while(|&other| other >= room).any(|other| other > 1.9 * room)
        };
        links.len() == 2 && links.iter().all(opens_out)
    }

    /// The pixels in narrow gaps that lead only where there is a way already: the cracks in walls.
    pub fn cracks(&self, may_be_crack: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_narrow =
            |point: usize| self.points[point].room <= 0.55 * self.usual_room && may_be_crack(self.points[point].pixel);
        let is_neck: Vec<bool> = (0..self.points.len()).map(|point| is_narrow(point) && self.is_neck(point)).collect();
        let mut necks: Vec<usize> = (0..self.points.len()).filter(|&point| is_neck[point]).collect();
        necks.sort_by(|&a, &b| self.points[b].room.total_cmp(&self.points[a].room));
        let mut joined = UnionFind::with_capacity(self.points.len());
        self.points.iter().for_each(|_| _ = joined.push());
        let mut is_open: Vec<bool> = is_neck.iter().map(|&is_neck| !is_neck).collect();
        for (own, point) in self.points.iter().enumerate().filter(|&(own, _)| is_open[own]) {
            point
                .links
                .iter()
                .filter(|&&other| is_open[other])
                .for_each(|&other| _ = joined.merge(own as u32, other as u32));
        }
        necks.retain(|&neck| {
            let sides: Vec<u32> =
                self.points[neck].links.iter().filter(|&&side| is_open[side]).map(|&side| side as u32).collect();
            is_open[neck] = !matches!(sides[..], [a, b] if joined.group(a) == joined.group(b));
            sides.iter().filter(|_| is_open[neck]).for_each(|&side| _ = joined.merge(neck as u32, side));
            !is_open[neck]
        });
        necks.into_iter().map(|neck| self.points[neck].pixel).collect()
    }

    pub fn drop_stubs(&mut self, is_photograph: bool, job: &mut Job) -> Result<(), Diagnostic> {
        // At a slant, the far corridors are shorter than the usual one.
        let reach = if is_photograph { 0.4 } else { 0.6 };
        let mut suspects: Vec<usize> = (0..self.points.len()).collect();
        while !suspects.is_empty() {
            let mut stubs = Vec::new();
            suspects.retain(|&point| {
                !self.points[point].is_dropped && self.points[point].links.len() < 2 && !self.points[point].is_gate
            });
            for &tip in &suspects {
                let (mut branch, end) = self.branch(tip);
                job.tick(4 * branch.len() + 1)?;
                if self.points[end].links.len() > 2 || self.points[end].is_gate && self.points[end].links.len() > 1 {
                    stubs.extend((!self.is_dead_end(&branch, end, reach)).then_some((branch, Some(end))));
                } else if !self.points[end].is_gate {
                    // A line by itself, in a hollow too small for anyone.
                    branch.push(end);
                    stubs.extend(
                        branch
                            .iter()
                            .all(|&point| self.points[point].room < 0.5 * self.usual_room)
                            .then_some((branch, None)),
                    );
                }
            }
            if stubs.is_empty() {
                break;
            }
            for (branch, junction) in stubs {
                branch.into_iter().for_each(|point| self.drop_point(point));
                suspects.extend(junction);
            }
            suspects.sort_unstable();
            suspects.dedup();
        }
        Ok(())
    }

    /// Takes off the end of a line where it veers into a corner of its dead end.
    pub fn trim_tips(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        for tip in 0..self.points.len() {
            if self.points[tip].links.len() != 1 || self.points[tip].is_gate {
                continue;
            }
            let (branch, _) = self.branch(tip);
            job.tick(4 * branch.len())?;
            let widening =
                |&point: &usize| self.points[point].room - self.points[tip].room - 0.4 * self.distance(tip, point);
            let near = branch.iter().take_while(|point| widening(point) > -self.usual_room).enumerate();
            let widest = near.max_by(|a, b| widening(a.1).total_cmp(&widening(b.1))).map_or(0, |(index, _)| index);
            branch[..widest].iter().for_each(|&point| self.drop_point(point));
        }
        Ok(())
    }

    /// Junctions that stand in one disc of open floor become one, with a straight step to each line that leaves the
    /// disc.
    pub fn merge_junctions(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        let mut junctions: Vec<usize> =
            (0..self.points.len()).filter(|&point| self.points[point].links.len() > 2).collect();
        junctions.sort_by(|&a, &b| self.points[b].room.total_cmp(&self.points[a].room));
        let mut is_hub = vec![false; self.points.len()];
        for hub in junctions {
            // Each point in reach, how far it is along the lines, and whether a way leads on from it.
            let mut reached: Vec<(usize, f64, bool)> = vec![(hub, 0.0, true)];
            let (mut visited, mut farthest_junction) = (0, None::<f64>);
            while let Some(&(point, walked, leads_on)) = reached.get(visited) {
                job.tick(reached.len())?;
                visited += 1;
                for &next in self.points[point].links.iter().filter(|_| leads_on) {
                    let (further, Point { links, is_gate, .. }) =
                        (walked + self.distance(point, next), &self.points[next]);
                    if reached.iter().all(|&(other, ..)| other != next) {
                        let is_inside =
                            further < 0.85 * self.points[hub].room && links.len() > 1 && !is_gate && !is_hub[next];
                        farthest_junction = farthest_junction
                            .into_iter()
                            .chain((is_inside && links.len() > 2).then_some(further))
                            .reduce(f64::max);
                        reached.push((next, further, is_inside));
                    }
                }
            }
            let Some(farthest) = farthest_junction else { continue };
            is_hub[hub] = true;
            let inside: Vec<usize> = reached[1..]
                .iter()
                .filter(|&&(_, walked, is_inside)| is_inside && walked <= farthest + 3.0)
                .map(|&(point, ..)| point)
                .collect();
            let links = inside.iter().flat_map(|&point| &self.points[point].links);
            let spokes: Vec<usize> = links.copied().filter(|other| *other != hub && !inside.contains(other)).collect();
            inside.into_iter().for_each(|point| self.drop_point(point));
            spokes.into_iter().for_each(|other| self.join(hub, other));
        }
        Ok(())
    }
}
