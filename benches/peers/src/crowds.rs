//! The workloads that write transforms into a world. Times are per entity and frame.

use spark_benches::{CopyFloor, Crowd, Hecs, Motion, Naive, Played, Playing, Pose, Shape};

use crate::Outcome;
use crate::bevy_player::BevyPlayer;
use crate::bevy_scene::BevyScene;
use crate::race::{Contender, race, timed};
use crate::table::{Table, Target};
use crate::whole_frame::{Animator, BevyApp};

type Spark = Played<Hecs>;

/// Room for `f32` times, and for glam's approximate slerp.
pub const TOLERANCE: f32 = 2e-4;
/// A blend of rotations is promised to be within a milliradian of slerp, which is half that in a quaternion.
const BLEND_TOLERANCE: f32 = 5e-4;

/// Plays some frames, and enters the race only if they are as `expected` says of each frame and entity.
pub fn checked<'a>(
    name: &str,
    mut playing: impl Playing + 'a,
    (count, tolerance): (usize, f32),
    expected: impl Fn(i64, usize) -> Pose,
) -> Result<Contender<'a>, String> {
    for frame in 1..=(200_000 / count as i64).max(5) {
        playing.prepare();
        playing.frame();
        let poses = playing.poses();
        let is_right =
            |index: &usize| poses.get(*index).is_some_and(|pose| pose.distance(&expected(frame, *index)) <= tolerance);
        if let Some(index) = (0..count).find(|index| !is_right(index)) {
            let (found, expected) = (poses.get(index), expected(frame, index));
            return Err(format!("{name} disagrees in frame {frame} on entity {index}: {found:?}, not {expected:?}"));
        }
    }
    Ok(Box::new(move || {
        playing.prepare();
        (timed(|| playing.frame()), count)
    }))
}

fn enter<'a>(name: &str, playing: impl Playing + 'a, crowd: &Crowd, motion: Motion) -> Result<Contender<'a>, String> {
    checked(name, playing, (crowd.actors.len(), TOLERANCE), |frame, index| {
        crowd.actors[index].sample(crowd.shape, motion.time(frame, index).as_secs_f32())
    })
}

fn spark(crowd: &Crowd, motion: Motion) -> Result<Contender<'static>, String> {
    enter("Spark", Spark::crowd(&crowd.sequence("crowd"), motion), crowd, motion)
}

fn naive(crowd: &Crowd, motion: Motion) -> Result<Contender<'static>, String> {
    enter("the naive loop", Naive::new(crowd, motion), crowd, motion)
}

fn bevy(crowd: &Crowd) -> Result<Contender<'static>, String> {
    enter("bevy_animation", BevyPlayer::new(crowd, 1, Motion::Forwards), crowd, Motion::Forwards)
}

fn floor(crowd: &Crowd) -> Result<Contender<'static>, String> {
    let first = |_, index: usize| crowd.actors[index].sample(crowd.shape, 0.0);
    checked("the copy floor", CopyFloor::new(crowd), (crowd.actors.len(), 0.0), first)
}

pub fn plain(table: &mut Table) -> Outcome {
    for (name, count, least) in [("Crowd of 1,000", 1000, 40.0), ("Crowd of 10,000", 10_000, 100.0)] {
        let (crowd, motion) = (&Crowd::new(count, Shape::Linear, 1), Motion::Forwards);
        let guest =
            enter("Spark in bevy_ecs", Played::<BevyScene>::crowd(&crowd.sequence("crowd"), motion), crowd, motion);
        let [naive, floor, ours, bevy, guest] =
            race([naive(crowd, motion)?, floor(crowd)?, spark(crowd, motion)?, bevy(crowd)?, guest?]);
        table.times(&format!("{name} into bevy_ecs"), &guest, "bevy_animation", &bevy, Target::None);
        table.times(name, &ours, "bevy_animation", &bevy, Target::Faster(least));
        table.times(name, &ours, "naive loop", &naive, Target::Faster(9.0));
        table.times(name, &ours, "copy floor", &floor, Target::AtMost(3.5));
    }
    let baked = &Crowd::new(1000, Shape::Baked, 1);
    let [ours, bevy] = race([spark(baked, Motion::Forwards)?, bevy(baked)?]);
    table.times("Baked crowd of 1,000", &ours, "bevy_animation", &bevy, Target::Faster(25.0));
    Ok(())
}

fn crossfade(from: &Crowd, to: &Crowd) -> Result<Contender<'static>, String> {
    let playing = Spark::crossfade(&from.sequence("from"), &to.sequence("to"));
    checked("Spark's crossfade", playing, (from.actors.len(), BLEND_TOLERANCE), |frame, index| {
        let time = Motion::Forwards.time(frame, index).as_secs_f32();
        let [under, over] = [from, to].map(|crowd| crowd.actors[index].sample(crowd.shape, time));
        let share = Spark::share(frame);
        let rotation = under.rotation.slerp(over.rotation, share);
        Pose {
            position: under.position.lerp(over.position, share),
            rotation,
            scale: under.scale.lerp(over.scale, share),
        }
    })
}

pub fn variants(table: &mut Table) -> Outcome {
    let [crowd, eased, cubic] = &[Shape::Linear, Shape::Eased, Shape::Cubic].map(|shape| Crowd::new(1000, shape, 1));
    let [eased, backwards, plain, crossfade, random, naive_random, cubic, naive_cubic] = race([
        spark(eased, Motion::Forwards)?,
        spark(crowd, Motion::Backwards)?,
        spark(crowd, Motion::Forwards)?,
        crossfade(crowd, &Crowd::new(1000, Shape::Linear, 2))?,
        spark(crowd, Motion::Random)?,
        naive(crowd, Motion::Random)?,
        spark(cubic, Motion::Forwards)?,
        naive(cubic, Motion::Forwards)?,
    ]);
    table.times("Crowd with an easing on every key", &eased, "plain crowd", &plain, Target::AtMost(2.5));
    table.times("Crowd played backwards", &backwards, "plain crowd", &plain, Target::AtMost(2.5));
    table.times("Two crowds crossfading", &crossfade, "plain crowd", &plain, Target::AtMost(3.0));
    table.times("Crowd at random times", &random, "naive loop", &naive_random, Target::Faster(1.0));
    table.times("Crowd of Catmull-Rom keys", &cubic, "naive loop", &naive_cubic, Target::None);
    Ok(())
}

pub fn players(table: &mut Table) -> Outcome {
    let (single, size) = (Crowd::new(1, Shape::Linear, 1), (1000, TOLERANCE));
    let sequence = single.sequence("single");
    let at = |frame, index| single.actors[0].sample(single.shape, Motion::Staggered.time(frame, index).as_secs_f32());
    let [bevy, ours, stopped] = race([
        checked("bevy_animation", BevyPlayer::new(&single, 1000, Motion::Staggered), size, at)?,
        checked("Spark", Spark::players(&sequence, 1000), size, at)?,
        checked("stopped players", Spark::players(&sequence, 1000).stopped(), size, |_, index| at(1, index))?,
    ]);
    table.times("1,000 players of one entity", &ours, "bevy_animation", &bevy, Target::Faster(3.0));
    table.times("1,000 stopped players", &stopped, "playing ones", &ours, Target::AtMost(0.1));
    Ok(())
}

/// Whole frames of one Bevy app, in which the plugin or bevy_animation moves the entities.
pub fn plugin(table: &mut Table) -> Outcome {
    let workloads =
        [("Crowd of 1,000", 1000, 1), ("Crowd of 10,000", 10_000, 1), ("1,000 players of one entity", 1, 1000)];
    for (name, size, players) in workloads {
        let crowd = Crowd::new(size, Shape::Linear, 1);
        let motion = if players == 1 { Motion::Forwards } else { Motion::Staggered };
        let at = |frame, index: usize| {
            crowd.actors[index % size].sample(crowd.shape, motion.time(frame, index / size).as_secs_f32())
        };
        let entry = |name, animator| {
            checked(name, BevyApp::new(animator, &crowd, players, motion), (size * players, TOLERANCE), at)
        };
        let [ours, bevy] =
            race([entry("the plugin", Animator::Spark)?, entry("bevy_animation's schedule", Animator::Bevy)?]);
        table.times(&format!("{name}, a whole Bevy frame"), &ours, "bevy_animation", &bevy, Target::Faster(1.0));
    }
    Ok(())
}

pub fn scale(table: &mut Table) -> Outcome {
    let [small, large] = &[10_000, 100_000].map(|count| Crowd::new(count, Shape::Linear, 1));
    let [small, large, small_floor, large_floor] =
        race([spark(small, Motion::Forwards)?, spark(large, Motion::Forwards)?, floor(small)?, floor(large)?]);
    table.times("Crowd of 100,000", &large, "crowd of 10,000", &small, Target::None);
    let growths = [large.over(&small).median(), large_floor.over(&small_floor).median().max(1.0)];
    table.amounts("Growth from 10,000 to 100,000", "copy floor's, or 1", growths, "×", Target::AtMost(2.0));
    Ok(())
}
