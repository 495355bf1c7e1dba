//! Forty doors play one sequence, each at its own origin. One closes again by playing backwards.
//!
//! `cargo run --example doors`

use hecs::World;
use spark_examples::{Result, STEP};
use spark_hecs_adapter::{Adapter, hecs_entity};
use spark_sequencer::{
    Direction, Director, Draft, EulerOrder, EventCue, EventTrack, PlayerId, Rotation, Start, Transform, TransformTrack,
};

struct Door {
    number: u16,
    is_open: bool,
}

struct Hall {
    world: World,
    director: Director,
    adapter: Adapter,
    log: Vec<String>,
}

impl Hall {
    fn new() -> Result<Self> {
        let cues = EventTrack::new()
            .cue(EventCue::new(0.0, "closed").target("door").direction(Direction::Backward))
            .cue(EventCue::new(1.0, "opened").target("door").direction(Direction::Forward));
        let slide = TransformTrack::new("door").position([(0.0, [0.0, 0.0, 0.0]), (1.0, [2.0, 0.0, 0.0])]);
        let mut director = Director::new();
        director.add(Draft::new("door").cutscene(false).track("Slide", slide).track("Cues", cues).build()?);
        Ok(Self { world: World::new(), director, adapter: Adapter::default(), log: Vec::new() })
    }

    /// The doors stand in a ring and face its middle, so each slides its own way.
    fn open_door(&mut self, number: u16) -> Result<PlayerId> {
        let facing = Rotation::from_euler([0.0, 9.0 * f32::from(number), 0.0], EulerOrder::Yxz);
        let doorway = Transform::at(facing.rotate([0.0, 0.0, 30.0])).with_rotation(facing);
        let door = self.world.spawn((doorway, Door { number, is_open: false }));
        Ok(self.director.start(Start::new("door").bind("door", door).origin(doorway))?)
    }

    fn close_door(&mut self, player: PlayerId) {
        if let Some(player) = self.director.player_mut(player) {
            player.set_speed(-1.0).play();
        }
    }

    fn settle(&mut self) {
        while self.director.is_playing() {
            assert!(!self.director.is_cutscene_active(), "doors never lock input");
            let mut stage = self.adapter.stage(&mut self.world).on_event(|world, event| {
                let target = event.target().and_then(hecs_entity);
                if let Some(door) = target.and_then(|entity| world.query_one_mut::<&mut Door>(entity).ok()) {
                    door.is_open = event.name() == "opened";
                    self.log.push(format!("door {} {}", door.number, event.name()));
                }
            });
            self.director.update(STEP, &mut stage);
        }
    }
}

fn run() -> Result<Hall> {
    let mut hall = Hall::new()?;
    let players = (0..40).map(|number| hall.open_door(number)).collect::<Result<Vec<_>>>()?;
    hall.settle();
    hall.close_door(players[7]);
    hall.settle();
    Ok(hall)
}

fn main() -> Result {
    let mut hall = run()?;
    println!("{}", hall.log.join("\n"));
    println!("{} are open", hall.world.query_mut::<&Door>().into_iter().filter(|door| door.is_open).count());
    Ok(())
}

#[test]
fn each_door_slides_its_own_way_and_one_closes() -> Result {
    let mut hall = run()?;
    let expected = (0..40).map(|number| format!("door {number} opened")).chain(["door 7 closed".into()]);
    assert_eq!(hall.log, Vec::from_iter(expected));
    for (door, transform) in hall.world.query_mut::<(&Door, &Transform)>() {
        let (sin, cos) = (9.0 * f32::from(door.number)).to_radians().sin_cos();
        let (slid, [x, y, z]) = (if door.number == 7 { 0.0 } else { 2.0 }, transform.position);
        assert!((x - 30.0 * sin - slid * cos).hypot(z - 30.0 * cos + slid * sin) < 1e-4 && y == 0.0);
        assert_eq!(door.is_open, door.number != 7);
    }
    Ok(())
}
