//! Everything that a menu, a button or a key can ask for, named once.

use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, Ui};

macro_rules! commands {
    ($($group:literal { $($name:ident $label:literal $([$modifiers:expr, $key:ident])*;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Command { $($($name,)*)* }

        impl Command {
            pub(super) const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$name),*])),*];

            pub(super) fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)* }
            }
        }
    };
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

commands! {
    "File" {
        New "New" [CTRL, N];
        Open "Open…" [CTRL, O];
        Save "Save" [CTRL, S];
        SaveAs "Save as…" [CTRL.plus(SHIFT), S];
        Include "Include a file…";
        OpenChild "Open the selected child" [CTRL, ArrowDown];
        CloseChild "Back to the parent" [CTRL, ArrowUp];
        Quit "Quit" [CTRL, Q];
    }
    "Edit" {
        Undo "Undo" [CTRL, Z];
        Redo "Redo" [CTRL.plus(SHIFT), Z] [CTRL, Y];
        Cut "Cut" [CTRL, X];
        Copy "Copy" [CTRL, C];
        Paste "Paste at playhead" [CTRL, V];
        Duplicate "Duplicate" [CTRL, D];
        Delete "Delete" [NONE, Delete] [NONE, Backspace];
        SelectAll "Select all" [CTRL, A];
        Deselect "Deselect, or cancel a drag" [NONE, Escape];
        NudgeLeft "Move a frame earlier" [ALT, ArrowLeft];
        NudgeRight "Move a frame later" [ALT, ArrowRight];
        InsertTime "Insert time…";
        DeleteTime "Delete time…";
        ScaleTime "Scale time…";
    }
    "Add" {
        AddItem "Key or cue at playhead" [NONE, Enter] [NONE, Insert];
        KeyCamera "Key camera from this view" [NONE, C];
        AddMarker "Marker" [NONE, M];
        AddHold "Hold" [NONE, H];
    }
    "Track" {
        Rename "Rename" [NONE, F2];
        Mute "Mute or unmute" [CTRL, M];
        Solo "Solo in the preview" [SHIFT, S];
        NewFolder "Put in a new folder" [CTRL, G];
        Search "Search tracks" [CTRL, F];
        MoveUp "Move up" [ALT, ArrowUp];
        MoveDown "Move down" [ALT, ArrowDown];
    }
    "Play" {
        PlayPause "Play or pause" [NONE, Space];
        PlayBackwards "Play backwards, or faster" [NONE, J];
        Stop "Stop" [NONE, K];
        PlayForwards "Play forwards, or faster" [NONE, L];
        RangeStart "Start the loop here" [NONE, I];
        RangeEnd "End the loop here" [NONE, O];
        ClearRange "Clear the loop" [ALT, X];
        Resume "Resume a hold" [SHIFT, Space];
        Skip "Skip as a player would" [SHIFT, End];
        ToStart "To the start" [NONE, Home];
        ToEnd "To the end" [NONE, End];
        StepBack "Back a frame" [NONE, ArrowLeft];
        StepOn "On a frame" [NONE, ArrowRight];
        PreviousItem "To the previous key" [SHIFT, ArrowLeft];
        NextItem "To the next key" [SHIFT, ArrowRight];
    }
    "View" {
        Fit "Fit the timeline" [NONE, F];
        ZoomIn "Zoom in" [NONE, Plus] [NONE, Equals];
        ZoomOut "Zoom out" [NONE, Minus];
        ToggleCurves "Dope sheet or curves" [NONE, G];
        ToggleView "Camera or free view" [NONE, V];
        FrameSelected "Go to the selected actor" [NONE, Period];
        MoveTool "Move tool" [NONE, W];
        RotateTool "Rotate tool" [NONE, E];
        ScaleTool "Scale tool" [NONE, R];
        Maximise "Large or usual viewport" [CTRL, Space];
        ToggleSnap "Snap to frames and keys" [NONE, S];
        Help "Shortcuts" [NONE, F1];
    }
}

impl Command {
    pub(super) fn keys(self, ctx: &Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    pub(super) fn hint(self, ctx: &Context) -> String {
        format!("{} ({})", self.label(), self.keys(ctx))
    }

    /// While text is typed, only the commands for files and help have their keys.
    pub(super) fn take_pressed(ctx: &Context, is_typing: bool) -> Vec<Self> {
        let all = || Self::GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied());
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = match event {
                    Event::Cut => Some(Self::Cut),
                    Event::Copy => Some(Self::Copy),
                    Event::Paste(_) => Some(Self::Paste),
                    Event::Key { key, pressed: true, modifiers, .. } => all().find(|command| {
                        // Many keyboards need Shift for a plus sign.
                        let modifiers = Modifiers { shift: modifiers.shift && *key != Key::Plus, ..*modifiers };
                        command
                            .shortcuts()
                            .iter()
                            .any(|own| own.logical_key == *key && modifiers.matches_exact(own.modifiers))
                    }),
                    _ => None,
                };
                let command = command.filter(|command| {
                    !is_typing
                        || matches!(
                            command,
                            Self::New | Self::Open | Self::Save | Self::SaveAs | Self::Quit | Self::Help
                        )
                });
                pressed.extend(command);
                command.is_none()
            });
        });
        pressed
    }

    /// An entry of a menu.
    pub(super) fn entry(self, ui: &mut Ui, label: &str, enabled: bool, commands: &mut Vec<Self>) {
        if ui.add_enabled(enabled, Button::new(label).shortcut_text(self.keys(ui.ctx()))).clicked() {
            commands.push(self);
        }
    }
}
