//! The names that random drafts use, and their values and curves.

use spark_sequencer::*;

use super::dice::Dice;

/// The roles that the game has entities for, and may bind by hand.
pub(crate) const ROLES: [&str; 4] = ["a", "b", "c", "d"];
/// A role that no track drives.
pub(crate) const POST: &str = "post";
/// Roles that the game has no entity for. Only a spawn gives them one, so no other player can move them.
pub(super) const CART: &str = "cart";
pub(super) const PROP: &str = "prop";
/// Another such role, which only children know.
pub(super) const EXTRA: &str = "extra";
/// A child's role that its clip gives to one of [`ROLES`].
pub(super) const GUEST: &str = "guest";
/// A role may hang from, look at or be attached to only those before it, so there is no cycle.
pub(crate) const ALL_ROLES: [&str; 8] = [POST, CART, "a", "b", "c", "d", PROP, EXTRA];

pub(crate) const SOUNDS: [&str; 3] = ["short", "long", "unknown"];
pub(crate) const PROPERTIES: [&str; 8] = ["color", "flag", "number", "text", "turn", "vec2", "vec3", "weights"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Ordinary,
    /// Values reach the ends of `f32`.
    Extreme,
    /// For players that share entities. Most tracks meet on a few values, and only [`POST`] and [`CART`] are looked at,
    /// ridden or hung from: a role that another player moves is read from the sink and may be a frame old, as
    /// `docs/limits.md` says.
    Shared,
    /// Little but cues, children, conditions and choices, so that those meet often.
    Story,
}

/// What a draft and its tracks have in common.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) style: Style,
    pub(super) depth: usize,
    /// Whether it may have layers, spawns, attachments, spans, trims and time scales. Those that have none take
    /// shorter paths through the player, which must be tested too.
    pub(super) is_staged: bool,
    /// Whether it may have composed cameras, follows and shakes.
    pub(super) is_filmed: bool,
    /// Whether it has variables, and may have conditions, choices and mixed sound.
    pub(super) is_story: bool,
    /// Whether it plays under a rate curve, at any depth.
    pub(super) is_warped: bool,
}

pub(super) struct Maker {
    pub(super) dice: Dice,
    pub(super) setting: Setting,
}

impl Maker {
    pub(super) fn is_shared(&self) -> bool {
        self.setting.style == Style::Shared
    }

    /// True one time in `odds`, and only in a staged draft.
    pub(super) fn stages(&mut self, odds: usize) -> bool {
        self.setting.is_staged && self.dice.one_in(odds)
    }

    pub(super) fn list<T: Into<Track>>(&mut self, empty: T, mut add: impl FnMut(&mut Self, T, usize) -> T) -> Track {
        (0..1 + self.dice.below(3)).fold(empty, |track, index| add(self, track, index)).into()
    }

    /// A role for a track to drive.
    pub(super) fn role(&mut self) -> &'static str {
        let is_child = self.setting.depth > 0;
        if self.stages(3) {
            self.dice.pick(if is_child { &[CART, PROP, EXTRA, EXTRA] } else { &[CART, PROP] })
        } else if is_child && self.dice.one_in(3) {
            GUEST
        } else {
            self.favour_first(&ROLES)
        }
    }

    /// A role that `role` may depend on.
    pub(super) fn anchor(&mut self, role: &str) -> &'static str {
        // A guest may turn out to be the first of `ROLES`.
        let role = if role == GUEST { ROLES[0] } else { role };
        let earlier = ALL_ROLES.into_iter().take_while(|earlier| *earlier != role);
        let earlier = earlier.filter(|earlier| self.setting.is_staged || ![CART, PROP].contains(earlier));
        let anchors: Vec<_> = earlier.filter(|earlier| !self.is_shared() || [POST, CART].contains(earlier)).collect();
        self.dice.pick(&anchors)
    }

    /// A role for a camera to look at or ride. Nothing depends on a camera, so it comes last.
    pub(super) fn subject(&mut self) -> &'static str {
        if self.is_shared() { self.anchor(EXTRA) } else { self.role() }
    }

    /// Any of `names`; for shared players mostly the first, so that their tracks meet.
    pub(super) fn favour_first(&mut self, names: &[&'static str]) -> &'static str {
        if self.is_shared() && !self.dice.one_in(3) { names[0] } else { self.dice.pick(names) }
    }

    /// A value for one of [`PROPERTIES`].
    pub(super) fn value(&mut self, path: &str) -> Value {
        match path {
            "number" => self.number().into(),
            "vec2" => [self.number(), self.number()].into(),
            "vec3" => self.vector().into(),
            "turn" => Value::Quaternion(self.rotation()),
            "color" => Color::srgb(self.number(), 0.5, self.number()).into(),
            "flag" => self.dice.one_in(2).into(),
            "text" => self.dice.pick(&["x", "y"]).into(),
            _ => self.vector().to_vec().into(),
        }
    }

    pub(super) fn vector_keys(&mut self) -> VectorKeys {
        if self.dice.one_in(3) {
            VectorKeys::axes(self.sometimes(Self::number), self.keys(Self::number), self.sometimes(Self::number))
        } else {
            self.keys(Self::vector).into()
        }
    }

    pub(super) fn sometimes<T>(&mut self, value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        if self.dice.one_in(3) { self.keys(value) } else { Keys::new() }
    }

    pub(super) fn keys<T>(&mut self, mut value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        let interps =
            [Interp::Linear, Interp::Linear, Interp::Step, Interp::Smooth, Interp::CatmullRom, Interp::Hermite];
        let count = 1 + self.dice.below(4);
        let keys: Keys<T> = (0..count)
            .map(|_| Key::new(self.dice.time(12), value(self)).interp(self.dice.pick(&interps)).easing(self.easing()))
            .collect();
        if self.dice.one_in(4) {
            keys.before(self.dice.pick(Extend::ALL)).after(self.dice.pick(Extend::ALL)).count(self.dice.below(3) as u32)
        } else {
            keys
        }
    }

    pub(super) fn easing(&mut self) -> Easing {
        if self.dice.one_in(4) {
            self.dice.pick(&["ease", "easeOutBack", "easeInElastic", "steps(3)"]).parse().unwrap()
        } else {
            Easing::LINEAR
        }
    }

    pub(super) fn number(&mut self) -> f32 {
        match self.setting.style {
            Style::Extreme if self.dice.one_in(2) => {
                self.dice.pick(&[f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-44, 1e20, -0.0])
            }
            _ => self.dice.pick(&[0.0, 0.0, 1.0, -2.5, 0.1, 7.0]),
        }
    }

    pub(super) fn vector(&mut self) -> [f32; 3] {
        [self.number(), self.number(), self.number()]
    }

    pub(super) fn rotation(&mut self) -> [f32; 4] {
        let [x, y, z] = self.vector();
        [x, y, z, self.dice.pick(&[1.0, -0.5, 0.001])]
    }
}
