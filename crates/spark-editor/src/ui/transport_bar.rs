//! The controls of the player.

use egui::{Button, ComboBox, RichText, Ui, WidgetType, vec2};
use spark_sequencer::{LoopMode, Time};

use super::command::Command;
use super::theme;
use super::widgets::{self, TimeEdit};
use crate::session::Session;
use crate::transport::Transport;

pub(super) fn show(ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
    let markers = session.outline().base.markers.clone();
    let (fps, transport) = (session.outline().base.fps, &mut session.transport);
    let play = if transport.is_playing() { "⏸" } else { "▶" };
    let buttons = [
        ("⏮", Command::ToStart),
        ("⏴", Command::StepBack),
        (play, Command::PlayPause),
        ("⏵", Command::StepOn),
        ("⏭", Command::ToEnd),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (icon, command) in buttons {
            let is_main = command == Command::PlayPause;
            let button = Button::new(icon)
                .selected(is_main && transport.is_playing())
                .min_size(vec2(if is_main { 38.0 } else { 24.0 }, 20.0));
            if widgets::named(ui.add(button), WidgetType::Button, command.label())
                .on_hover_text(command.hint(ui.ctx()))
                .clicked()
            {
                commands.push(command);
            }
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.x = 64.0;
        let (response, edit) = widgets::time(ui, transport.playhead(), None, fps);
        widgets::named(response, WidgetType::DragValue, "Playhead")
            .on_hover_text("Type a time: 1.5, 36f, 250ms, 1:02 or @marker");
        let time = edit.and_then(|edit| match edit {
            TimeEdit::Dragged(time) | TimeEdit::Typed(time) => Some(time),
            TimeEdit::Relative(text) => markers.resolve(&text, fps),
        });
        time.into_iter().for_each(|time| transport.seek(time.max(Time::ZERO)));
    });
    ui.label(RichText::new(format!("{:<5}", format!("{}f", transport.playhead().to_frames(fps)))).monospace().weak());
    settings(ui, transport);
    loop_switch(ui, transport, commands);
    sound_switch(ui, transport);
    if ui.button("Skip").on_hover_text(Command::Skip.hint(ui.ctx())).clicked() {
        commands.push(Command::Skip);
    }
    if let Some(sequence) =
        transport.player().filter(|player| player.hold().is_some()).map(|player| player.sequence().clone())
    {
        let resume = Button::new(RichText::new("Resume").color(theme::CANVAS)).fill(theme::WARNING);
        let choices = transport.player().map(|player| player.choices()).unwrap_or_default();
        let can_resume = choices.is_empty() || choices.iter().any(|choice| choice.is_default);
        let resume = ui.add_enabled(can_resume, resume).on_disabled_hover_text("There is no default: pick a choice");
        if resume.on_hover_text(Command::Resume.hint(ui.ctx())).clicked() {
            commands.push(Command::Resume);
        }
        ui.menu_button("at…", |ui| {
            for marker in sequence.markers().iter().filter(|marker| !marker.name.is_empty()) {
                if ui.button(&marker.name).clicked() {
                    transport.resume(Some(&marker.name));
                }
            }
        });
    }
}

fn loop_switch(ui: &mut Ui, transport: &Transport, commands: &mut Vec<Command>) {
    let is_on = transport.range.is_some();
    let keys = [Command::RangeStart, Command::RangeEnd].map(|command| command.keys(ui.ctx()));
    let hint = format!("Repeat a stretch. {} and {} put its ends at the playhead.", keys[0], keys[1]);
    let button = widgets::named(ui.add(Button::new("🔁").selected(is_on)), WidgetType::Button, "Loop range");
    if button.on_hover_text(hint).clicked() {
        commands.push(if is_on { Command::ClearRange } else { Command::RangeStart });
    }
}

fn sound_switch(ui: &mut Ui, transport: &mut Transport) {
    let Some(speaker) = transport.speaker() else {
        let why = "There is no sound device, so sounds are only drawn and listed.";
        widgets::named(ui.add_enabled(false, Button::new("🔇")), WidgetType::Button, "No sound")
            .on_disabled_hover_text(why);
        return;
    };
    let is_on = speaker.master_volume() > 0.0;
    let (icon, name) = if is_on { ("🔊", "Turn the sound off") } else { ("🔇", "Turn the sound on") };
    if widgets::named(ui.button(icon), WidgetType::Button, name).on_hover_text(name).clicked() {
        speaker.set_master_volume(if is_on { 0.0 } else { 1.0 });
    }
}

/// These are the preview's, and are not saved.
fn settings(ui: &mut Ui, transport: &mut Transport) {
    let speeds = [-1.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0].map(|speed| (speed, format!("{speed}×")));
    if let Some(speed) = choose(ui, "Speed", &format!("{}×", transport.speed()), transport.speed(), speeds) {
        transport.set_speed(speed);
    }
    let name = |mode| match mode {
        Some(LoopMode::Repeat) => "Repeat",
        Some(LoopMode::PingPong) => "Back and forth",
        _ => "Once",
    };
    let modes = [(None, "As the file says".into())]
        .into_iter()
        .chain(LoopMode::ALL.iter().map(|mode| (Some(*mode), name(Some(*mode)).into())));
    if let Some(mode) =
        choose(ui, "Looping", name(transport.player().map(|player| player.loop_mode())), transport.loop_mode(), modes)
    {
        transport.set_loop_mode(mode);
    }
    let language = transport.player().and_then(|player| {
        let current = player.language().or(player.sequence().languages().next())?;
        choose(
            ui,
            "Preview language",
            current,
            current,
            player.sequence().languages().map(|language| (language, language.into())),
        )
        .map(String::from)
    });
    if language.is_some() {
        transport.set_language(language);
    }
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    current: T,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let combo = ComboBox::from_id_salt(name).width(48.0).selected_text(shown).show_ui(ui, |ui| {
        options.into_iter().filter(|(option, label)| ui.selectable_label(*option == current, label).clicked()).last()
    });
    widgets::named(combo.response, WidgetType::ComboBox, name).on_hover_text(name);
    Some(combo.inner??.0)
}
