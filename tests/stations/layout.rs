use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use minislots::common::multiplier::format_multiplier;
use minislots::common::position::{Facing, Pos, Pose, compute_distance};
use minislots::games::lever_slots::{LeverPosition, LeverSlotsShape};
use minislots::games::mines::MinesShape;
use minislots::games::roulette::RouletteShape;
use minislots::placement::Part;
use minislots::placement::station::Layout;
use minislots::placement::station::frame_lights::is_lit;

const FACINGS: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

fn create_pose(facing: Facing) -> Pose {
    Pose { origin: Pos::from([-3, 7, 100]), facing }
}

fn find_part_pos(layout: &Layout, part: Part) -> Pos {
    layout.parts.iter().find(|(_, candidate)| *candidate == part).unwrap().0
}

#[test]
fn every_shape_uses_each_node_once_and_its_frame_is_a_closed_ring() {
    for pose in FACINGS.map(create_pose) {
        let mines = iproduct!(2..=9, [1, 12], [false, true])
            .map(|(size, wall_distance, is_raised)| MinesShape { size, wall_distance, is_raised }.create_layout(pose));
        let slots = iproduct!(3..=8, 1..=2, [LeverPosition::Right, LeverPosition::Middle, LeverPosition::Side])
            .map(|(reels, rows, lever)| LeverSlotsShape { reels, rows, lever }.create_layout(pose));
        let roulette = [3, 4, 13, 41].map(|size| RouletteShape { size }.create_layout(pose));
        for layout in mines.chain(slots).chain(roulette) {
            assert_eq!(layout.parts.iter().map(|(pos, _)| pos).collect::<HashSet<_>>().len(), layout.parts.len());
            let frame = layout.parts.iter().filter(|(_, part)| matches!(part, Part::Frame(_)));
            let frame: Vec<_> = frame.map(|(pos, _)| pos.to_point()).collect();
            assert!(frame.iter().circular_tuple_windows().all(|(a, b)| compute_distance(*a, *b) == 1.0), "{layout:?}");
        }
    }
}

#[test]
fn the_first_reel_is_on_the_builders_left_for_every_facing() {
    let shape = LeverSlotsShape { reels: 3, rows: 1, lever: LeverPosition::Right };
    let poses = [0.0, -90.0, 181.0, 100.0f64].map(|yaw| create_pose(Facing::from_yaw(yaw.to_radians())));
    let positions = poses.map(|pose| find_part_pos(&shape.create_layout(pose), Part::Cell(0)));
    assert_eq!(positions, [[-4, 10, 103], [0, 10, 101], [-2, 10, 97], [-6, 10, 99]].map(Pos::from));
}

#[test]
fn the_mines_frame_stands_on_the_floor_or_is_sunk_into_it() {
    let positions = [true, false].map(|is_raised| {
        let layout = MinesShape { size: 5, wall_distance: 4, is_raised }.create_layout(create_pose(Facing::North));
        find_part_pos(&layout, Part::Cell(22))
    });
    assert_eq!(positions, [Pos::from([-3, 9, 104]), Pos::from([-3, 8, 104])]);
}

#[test]
fn each_frame_pattern_lights_the_documented_lamps() {
    let render_frame =
        |pattern, step| (0..8).map(|index| if is_lit(pattern, 8, step, index) { '#' } else { '.' }).join("");
    let expected = [
        "...#.... ....#... .#......",
        ".#.#.... ..#.#... .#.....#",
        ".#.#.#.# #.#.#.#. .#.#.#.#",
        "...#.... ....#... .....#..",
        "...#...# #...#... .#...#..",
        ".###.... ..###... ##.....#",
        "#..#..#. .#..#..# #..#..#.",
        "...#...# #...#... .#...#..",
        "........ ######## ########",
        "####.... #####... ..######",
    ];
    for (pattern, expected) in (1..).zip(expected) {
        assert_eq!([3, 4, 9].map(|step| render_frame(pattern, step)).join(" "), expected, "pattern {pattern}");
    }
}

#[test]
fn a_multiplier_is_never_shown_higher_than_it_is() {
    assert_eq!([1.0, 1.92, 1.0999, 4_992_288.0].map(format_multiplier), ["x1.00", "x1.92", "x1.09", "x4,992,288.00"]);
}
