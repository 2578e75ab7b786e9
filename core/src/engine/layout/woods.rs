//! A drawing with no crossing, by Schnyder's method. Its points lie on a grid as fine as they are many, so nothing in
//! it is very small.
//!
//! Three trees lead from each point to the three outer corners, and its paths in them cut the mesh in three. The point
//! is nearer to a corner the more points lie in the part opposite that.

use rustc_hash::FxHashMap;

use super::mesh::Mesh;
use crate::base::point::Point;

struct Woods {
    /// For each tree, the next point on the way to its root.
    parents: [Vec<usize>; 3],
    /// The inner points. Each comes after its parent in the first tree, and before those in the other two.
    order: Vec<usize>,
}

/// In a triangle whose corners are 1 from its middle.
pub(super) fn points(mut mesh: Mesh) -> Vec<Point> {
    let rim = std::mem::take(&mut mesh.rim);
    let roots = [mesh.fan(&rim), rim[0], rim[1]];
    let woods = Woods::of(&mesh, roots);
    let sizes = [0, 1, 2].map(|tree| woods.subtree_sizes(tree));
    let mut points = vec![Point::default(); mesh.count];
    for tree in 0..3 {
        let [next, last] = [1, 2].map(|step| (tree + step) % 3);
        let [along_next, along_last] = [next, last].map(|path| woods.sums_to_root(path, &sizes[tree]));
        let depths = woods.sums_to_root(last, &vec![1; mesh.count]);
        let corner = Point::round_the_clock(tree as f64 / 3.0) * ((mesh.count - 1) as f64).recip();
        let inner =
            |&point: &usize| (point, along_next[point] + along_last[point] - sizes[tree][point] - depths[point]);
        for (point, weight) in woods.order.iter().map(inner).chain([(roots[tree], mesh.count - 2), (roots[last], 1)]) {
            points[point] = points[point] + corner * weight as f64;
        }
    }
    points
}

impl Woods {
    /// Peels the points off the mesh one at a time, from the first root down to the side between the other two.
    fn of(mesh: &Mesh, roots @ [top, left, right]: [usize; 3]) -> Woods {
        let mut third = FxHashMap::default();
        let mut neighbours = vec![Vec::new(); mesh.count];
        for &[a, b, c] in &mesh.triangles {
            for [from, to, other] in [[a, b, c], [b, c, a], [c, a, b]] {
                third.insert([from, to], other);
                neighbours[from].push(to);
            }
        }
        // Those on the edge of what is left have their neighbours there as their parents in the last two trees.
        let [mut above, mut before, mut after] = [(); 3].map(|()| vec![usize::MAX; mesh.count]);
        before[top] = left;
        after[top] = right;
        let mut is_on_edge = vec![false; mesh.count];
        let mut neighbours_on_edge = vec![0; mesh.count];
        let mut fresh = roots.to_vec();
        let mut candidates = Vec::new();
        let mut order = Vec::new();
        loop {
            for point in fresh.drain(..) {
                is_on_edge[point] = true;
                candidates.push(point);
                for &other in &neighbours[point] {
                    neighbours_on_edge[other] += 1;
                }
            }
            // Taking one that is joined to a third point of the edge would pinch it.
            let is_free =
                |&point: &usize| is_on_edge[point] && neighbours_on_edge[point] == 2 && point != left && point != right;
            let Some(point) = std::iter::from_fn(|| candidates.pop()).find(is_free) else { break };
            is_on_edge[point] = false;
            order.extend((point != top).then_some(point));
            for &other in &neighbours[point] {
                neighbours_on_edge[other] -= 1;
            }
            candidates.extend([before[point], after[point]]);
            let mut last = before[point];
            while last != after[point] {
                let next = third[&[last, point]];
                after[last] = next;
                before[next] = last;
                if next != after[point] {
                    above[next] = point;
                    fresh.push(next);
                }
                last = next;
            }
        }
        Woods { parents: [above, before, after], order }
    }

    fn parents_first(&self, tree: usize) -> Vec<usize> {
        if tree == 0 { self.order.clone() } else { self.order.iter().rev().copied().collect() }
    }

    /// Each point counts itself. So does the root of another tree.
    fn subtree_sizes(&self, tree: usize) -> Vec<usize> {
        let mut sizes = vec![1; self.parents[tree].len()];
        for point in self.parents_first(tree).into_iter().rev() {
            sizes[self.parents[tree][point]] += sizes[point];
        }
        sizes
    }

    /// For each point, the sum of some numbers over its path in a tree, with both ends.
    fn sums_to_root(&self, tree: usize, numbers: &[usize]) -> Vec<usize> {
        let mut sums = numbers.to_vec();
        for point in self.parents_first(tree) {
            sums[point] += sums[self.parents[tree][point]];
        }
        sums
    }
}
