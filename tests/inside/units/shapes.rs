//! The cells of each shape, and their sides.

use maze_core::model::maze::cells::Extent;
use maze_core::model::maze::shape::{Shape, Tiling};

#[test]
fn neighbours_share_an_edge_and_head_opposite_ways() {
    let shapes = [
        (Tiling::Squares, 3, 4),
        (Tiling::Hexagons, 4, 5),
        (Tiling::Honeycomb, 5, 5),
        (Tiling::Triangles, 4, 7),
        (Tiling::Pyramid, 4, 7),
        (Tiling::Circles, 7, 48),
        (Tiling::Floors { rows: 2 }, 10, 3),
    ];
    for shape in shapes.map(|(tiling, rows, columns)| Shape { tiling, extent: Extent { rows, columns } }) {
        for cell in shape.cells() {
            assert_eq!(shape.cell_named(&shape.name(cell)), Some(cell));
            for (side, edge) in shape.sides(cell).into_iter().zip(shape.edges(cell)) {
                assert!(edge.normal().dot(edge.middle() - shape.centre(cell)) > 0.2, "{shape:?} {cell}");
                let Some(next) = side.beyond else { continue };
                let back = shape.side_towards(next, cell).unwrap();
                let shared = shape.edges(next)[back];
                assert!((shared.to - edge.from).length() + (shared.from - edge.to).length() < 1e-9, "{shape:?} {cell}");
                assert_eq!(shape.sides(next)[back].heading, side.heading.map(|part| -part));
            }
        }
    }
}
