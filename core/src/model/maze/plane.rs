//! Something for each pixel of an image.

use std::ops::{Index, IndexMut};

use super::cells::{Cell, Extent};

#[derive(Clone, Debug)]
pub struct Plane<T> {
    pub extent: Extent,
    /// In reading order.
    pub items: Vec<T>,
}

impl<T: Copy> Plane<T> {
    pub fn new(extent: Extent, items: Vec<T>) -> Plane<T> {
        assert_eq!(extent.area(), items.len());
        Plane { extent, items }
    }

    pub fn width(&self) -> usize {
        self.extent.columns as usize
    }

    pub fn height(&self) -> usize {
        self.extent.rows as usize
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.items[row * self.width()..][..self.width()]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let width = self.width();
        &mut self.items[row * width..][..width]
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.extent.index(cell).map(|index| self.items[index])
    }

    pub fn map<U: Copy>(&self, convert: impl Fn(T) -> U) -> Plane<U> {
        Plane::new(self.extent, self.items.iter().map(|&item| convert(item)).collect())
    }

    /// The eight pixels around one that is not on the border, clockwise from the one above.
    #[inline]
    pub fn around(&self, index: usize) -> [usize; 8] {
        let (above, below) = (index - self.width(), index + self.width());
        [above, above + 1, index + 1, below + 1, below, below - 1, index - 1, above - 1]
    }
}

impl<T> Index<usize> for Plane<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Plane<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.items[index]
    }
}
