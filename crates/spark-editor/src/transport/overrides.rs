//! The values that variables have in the preview, where those are not the file's. They outlast every rebuild.

use std::collections::BTreeMap;

use spark_sequencer::{Player, VariableValue};

#[derive(Debug, Default)]
pub(crate) struct Overrides {
    /// What the user is trying out.
    tried: BTreeMap<String, VariableValue>,
    /// What choices have set since.
    chosen: BTreeMap<String, VariableValue>,
}

impl Overrides {
    pub(crate) fn is_empty(&self) -> bool {
        self.tried.is_empty() && self.chosen.is_empty()
    }

    pub(crate) fn try_out(&mut self, name: &str, value: VariableValue) {
        self.chosen.remove(name);
        self.tried.insert(name.into(), value);
    }

    pub(crate) fn forget_choices(&mut self) {
        self.chosen.clear();
    }

    fn value<'a>(&'a self, name: &str, default: &'a VariableValue) -> &'a VariableValue {
        // An edit may have given the variable another type.
        let fits = |value: &&VariableValue| std::mem::discriminant(*value) == std::mem::discriminant(default);
        self.chosen.get(name).filter(fits).or(self.tried.get(name).filter(fits)).unwrap_or(default)
    }

    /// Gives each of the player's variables its value.
    pub(crate) fn apply(&self, player: &mut Player) {
        for (name, default) in player.sequence().clone().variables() {
            // It is declared and of the right type, and the editor offers no number that is not finite.
            _ = player.set_variable(name, self.value(name, default).clone());
        }
    }

    /// Takes in what choices have set. True if that is anything.
    pub(crate) fn observe(&mut self, player: &Player) -> bool {
        let mut has_changed = false;
        for (name, default) in player.sequence().variables() {
            if let Some(value) = player.variable(name).filter(|value| *value != self.value(name, default)) {
                self.chosen.insert(name.into(), value.clone());
                has_changed = true;
            }
        }
        has_changed
    }
}
