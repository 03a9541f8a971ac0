//! A casino with every kind of game in it.

use minislots::common::Pos;
use minislots::common::position::{Facing, Pose};
use minislots::host::Event;

use crate::machines::*;
use crate::simulation::{CABINET_POS, Simulation};

pub const OWNER: &str = "owner";
/// The first two are [`OWNER`]'s.
pub const CABINETS: [Pos; 4] =
    [CABINET_POS, Pos { x: 1, ..CABINET_POS }, Pos { x: 2, ..CABINET_POS }, Pos { x: 3, ..CABINET_POS }];
pub const MINES: Pos = Pos { x: 12, y: 0, z: 0 };
pub const ROULETTE: Pos = Pos { x: 0, y: 0, z: -12 };
pub const LEVER: Pos = Pos { x: -10, y: 3, z: 2 };

pub fn create_casino(seed: u64) -> Simulation {
    let mut simulation = Simulation::new(seed);
    for phase in ["roulette.betting", "roulette.spin", "roulette.result", "slots.spin"] {
        simulation.world.settings.borrow_mut().insert(format!("minislots.{phase}-seconds"), "2".into());
    }
    simulation.world.bonus.set(Some(45.67));
    simulation.crash();
    simulation.join_with_notes(OWNER, 100);
    for (index, features) in [FREE_SPINS, CALLBACK, WHEEL, PICK].into_iter().enumerate() {
        let game = create_high_hit_rate_machine(&format!("frequent{index}"), &format!("{features}\n{POOL}"));
        simulation.install_machine(game, CABINETS[index], (index < 2).then_some(OWNER));
    }
    simulation.run_command(OWNER, "/casino deposit 100");
    simulation.transfer_house_funds(OWNER, CABINET_POS, "fund", "30");
    for (game, origin) in [("mines", MINES), ("roulette", ROULETTE), ("slots", Pos { x: -12, y: 0, z: 0 })] {
        assert!(simulation.send_event(Event::BuildStation {
            game: game.into(),
            pose: Pose { origin, facing: Facing::North },
            grid_size: (3, 1)
        }));
    }
    simulation
}
