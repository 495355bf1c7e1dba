//! The standard shots of people. Each camera rides one virtual role and looks at another, and both follow the people.

use alloc::format;
use alloc::string::String;

use spark_curves::{IntoTime, Keys};

use crate::draft::{Aim, CameraTrack, Draft, FollowSource, FollowTrack, Framing, Role, TransformTrack};

const EYES: [f32; 3] = [0.0, 1.6, 0.0];
const CHEST: [f32; 3] = [0.0, 1.3, 0.0];
/// The damping of an operator who keeps up with a speaker, but not with each nod.
const STEADY: f64 = 0.4;
/// A third of the way from the picture's middle to its edge, which is on a line of the rule of thirds.
const THIRD: f32 = 1.0 / 3.0;

/// A draft as it gains its virtual roles.
struct Setup {
    draft: Draft,
    /// Begins each virtual role's name, so that those of several presets in one sequence stay apart.
    prefix: String,
}

impl Setup {
    fn new(preset: &str, people: &[&str], duration: impl IntoTime) -> Self {
        Self { draft: Draft::new(preset).duration(duration), prefix: format!("{preset}({})", people.join(", ")) }
    }

    /// Adds a virtual role that follows the middle of the point `offset` on each of `people`, and gives its name.
    fn follower(&mut self, part: &str, people: &[&str], offset: [f32; 3], damping: f64) -> String {
        let name = format!("{}.{part}", self.prefix);
        let mut track = FollowTrack::new(&name).damping(damping);
        track.of.extend(people.iter().map(|role| FollowSource::new(*role).offset(offset)));
        self.draft.roles.push(Role::new(&name).virtual_only());
        self.draft.tracks.push(track.into());
        name
    }

    /// Turns `role` about Y to face `target`. A camera on it keeps to one side of their line, however the people turn.
    fn face(&mut self, role: &str, target: &str) {
        self.draft.tracks.push(TransformTrack::new(role).look_at(Aim::new(target).upright()).into());
    }
}

fn lens(focal_length: f32, f_stop: f32) -> CameraTrack {
    CameraTrack::new().focal_length(Keys::constant(focal_length)).f_stop(Keys::constant(f_stop))
}

/// Head and shoulders, from ahead and to the role's right, at 85 mm and f/2. The eyes are sharp and on the upper third,
/// with room on the right to look into.
pub fn close_up(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let role = &*role.into();
    let mut setup = Setup::new("close_up", &[role], duration);
    let eyes = setup.follower("eyes", &[role], EYES, STEADY);
    let rig = setup.follower("rig", &[role], [0.9, 1.6, -2.1], 2.0 * STEADY);
    let camera = lens(85.0, 2.0).attach(rig).look_at(&*eyes).focus_on(eyes).screen(Keys::constant([-0.2, THIRD]));
    setup.draft.track("Close-up", camera)
}

/// `second`, seen over the right shoulder of `first`, at 65 mm and f/2.8. It suits people from 1 to 4 units apart.
pub fn over_the_shoulder(first: impl Into<String>, second: impl Into<String>, duration: impl IntoTime) -> Draft {
    let first = &*first.into();
    let second = &*second.into();
    let mut setup = Setup::new("over_the_shoulder", &[first, second], duration);
    let camera = shoulder_camera(&mut setup, first, second, 1.0);
    setup.draft.track("Over the shoulder", camera)
}

/// The answer to [`over_the_shoulder`] with the same arguments: `first`, seen over the left shoulder of `second`.
pub fn reverse_shot(first: impl Into<String>, second: impl Into<String>, duration: impl IntoTime) -> Draft {
    let first = &*first.into();
    let second = &*second.into();
    let mut setup = Setup::new("reverse_shot", &[first, second], duration);
    let camera = shoulder_camera(&mut setup, second, first, -1.0);
    setup.draft.track("Reverse shot", camera)
}

/// `side` is 1 for the listener's right shoulder, and -1 for the left.
fn shoulder_camera(setup: &mut Setup, listener: &str, speaker: &str, side: f32) -> CameraTrack {
    let eyes = setup.follower("eyes", &[speaker], EYES, STEADY);
    let rig = setup.follower("rig", &[listener], EYES, STEADY);
    setup.face(&rig, &eyes);
    let camera = lens(65.0, 2.8).attach(rig).at([0.85 * side, 0.0, 1.6]);
    camera.look_at(&*eyes).focus_on(eyes).screen(Keys::constant([THIRD * side, THIRD]))
}

/// Both in profile, level with their chests, at 40 mm and f/4. The camera backs away as they part, to keep them in the picture.
pub fn two_shot(first: impl Into<String>, second: impl Into<String>, duration: impl IntoTime) -> Draft {
    let first = &*first.into();
    let second = &*second.into();
    let mut setup = Setup::new("two_shot", &[first, second], duration);
    let left = setup.follower("left", &[first], CHEST, STEADY);
    let right = setup.follower("right", &[second], CHEST, STEADY);
    let middle = setup.follower("middle", &[first, second], CHEST, STEADY);
    setup.face(&middle, &right);
    let both = Framing::new().role(left, 0.45).role(right, 0.45);
    // The position gives only the direction, since framing sets the distance.
    let camera = lens(40.0, 4.0).attach(&middle).at([4.0, 0.0, 0.0]).look_at(&*middle).focus_on(middle).frame(both);
    setup.draft.track("Two-shot", camera)
}

/// Trails the role from behind and above, at 28 mm, and [keeps out of walls](CameraTrack::avoid). The camera lags more
/// than its aim does, so it swings wide on a corner while the role stays in the picture. A sudden about-turn
/// whips it past the role, so cut away for one.
pub fn follow(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let role = &*role.into();
    let mut setup = Setup::new("follow", &[role], duration);
    let aim = setup.follower("aim", &[role], CHEST, 0.3);
    let rig = setup.follower("rig", &[role], [0.8, 2.2, 4.5], 1.2);
    let camera = CameraTrack::new().focal_length(Keys::constant(28.0)).attach(rig).look_at(aim).avoid(0.3);
    setup.draft.track("Follow", camera)
}
