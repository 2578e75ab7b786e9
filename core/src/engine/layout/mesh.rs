//! The embedding of a planar sketch, with each face cut into triangles. Any drawing of those has no crossing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::sketch::Sketch;
use crate::base::budget::{Budget, Halt};
use crate::base::random::Random;
use crate::engine::network::planarity;
use crate::model::maze::{Graph, Passage};

/// The points of the sketch come first.
pub(super) struct Mesh {
    pub count: usize,
    /// The corners of each go round it in the same sense.
    pub triangles: Vec<[usize; 3]>,
    /// The points round the outer face, which has no triangles.
    pub rim: Vec<usize>,
}

/// The points round each face.
fn faces(embedding: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut onward = FxHashMap::default();
    for (point, others) in embedding.iter().enumerate() {
        for (index, &other) in others.iter().enumerate() {
            onward.insert((other, point), others[(index + 1) % others.len()]);
        }
    }
    let mut faces = Vec::new();
    for (point, others) in embedding.iter().enumerate() {
        for &other in others {
            let mut face = Vec::new();
            let mut step = (point, other);
            while let Some(next) = onward.remove(&step) {
                face.push(step.0);
                step = (step.1, next);
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
    }
    faces
}

impl Mesh {
    /// `None` if the sketch, which is in one piece, cannot be drawn with no crossing. Each `attempt` after the first
    /// numbers its points otherwise, which may give another embedding. Every other one has a smaller face outside.
    pub fn of(sketch: &Sketch, attempt: usize, budget: &Budget) -> Result<Option<Mesh>, Halt> {
        let count = sketch.points.len();
        let mut numbers = Vec::from_iter(0..count);
        if attempt > 0 {
            Random::new(attempt as u64).shuffle(&mut numbers);
        }
        let passages = sketch.lines.iter().map(|&[a, b]| Passage::plain(numbers[a] as u32, numbers[b] as u32));
        let Some(embedding) = planarity::embedding(&Graph::new(count, passages.collect()), budget)? else {
            return Ok(None);
        };
        let mut points = vec![0; count];
        for (point, &number) in numbers.iter().enumerate() {
            points[number] = point;
        }
        let mut faces = faces(&embedding);
        for corner in faces.iter_mut().flatten() {
            *corner = points[*corner];
        }
        faces.sort_by_key(|face| Reverse(face.len()));
        let outer = attempt / 2 % faces.len();
        let mut mesh = Mesh { count, triangles: Vec::new(), rim: Vec::new() };
        for (index, face) in faces.into_iter().enumerate() {
            let face = mesh.without_repeats(face);
            match face[..] {
                _ if index == outer => mesh.rim = face,
                [a, b, c] => mesh.triangles.push([a, b, c]),
                _ => drop(mesh.fan(&face)),
            }
        }
        Ok(Some(mesh))
    }

    fn new_point(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }

    /// Fills a face with triangles round a new point, and gives that.
    pub fn fan(&mut self, face: &[usize]) -> usize {
        let middle = self.new_point();
        for (side, &corner) in face.iter().enumerate() {
            self.triangles.push([corner, face[(side + 1) % face.len()], middle]);
        }
        middle
    }

    /// A face that comes to some point twice is lined with triangles. Gives the face that is left inside them.
    fn without_repeats(&mut self, face: Vec<usize>) -> Vec<usize> {
        let mut sorted = face.clone();
        sorted.sort_unstable();
        if face.len() > 2 && sorted.windows(2).all(|pair| pair[0] != pair[1]) {
            return face;
        }
        let lining = Vec::from_iter(face.iter().map(|_| self.new_point()));
        for side in 0..face.len() {
            let next = (side + 1) % face.len();
            self.triangles.push([face[side], face[next], lining[side]]);
            self.triangles.push([lining[side], face[next], lining[next]]);
        }
        lining
    }
}
