//! Finding the cell of a place, and the place of a cell.

use maze_core::base::random::Random;
use maze_core::model::maze::floor::Floor;

#[test]
fn the_search_and_the_table_agree_with_counting() {
    let mut random = Random::new(1);
    for odds in [1, 2, 30, 500] {
        let cells: Vec<u32> = (0..64 * 300).filter(|_| random.below(odds) == 0).collect();
        let mut bits = vec![0; 300];
        cells.iter().for_each(|&cell| bits[cell as usize / 64] |= 1 << (cell % 64));
        let floor = Floor::new(&bits);
        for (&cell, place) in cells.iter().zip(0..) {
            assert_eq!((floor.search(place), floor.index(place), floor.before(cell)), (cell, cell, place));
        }
        assert_eq!((floor.len(), floor.table.get()), (cells.len(), Some(&cells)));
    }
}
