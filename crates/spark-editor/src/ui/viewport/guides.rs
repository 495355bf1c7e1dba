//! Lines over the picture that help to compose it.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::edit::{self, Change, Subject};
use crate::json::Json;
use crate::session::Session;

/// The shares of the picture that EBU R 95 and SMPTE ST 2046-1 keep for action and for titles.
const SAFE_AREAS: [f32; 2] = [0.93, 0.9];

/// Each with how a file spells it.
const ASPECTS: [(&str, &str); 6] =
    [("16:9", "16/9"), ("1.85:1", "1.85"), ("2.39:1", "2.39"), ("4:3", "4/3"), ("1:1", "1"), ("9:16", "9/16")];

#[derive(Debug, Default)]
pub(super) struct Guides {
    thirds: bool,
    safe_areas: bool,
}

impl Guides {
    pub(super) fn menu(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.checkbox(&mut self.thirds, "Thirds");
        ui.checkbox(&mut self.safe_areas, "Safe areas").on_hover_text("For action, and inside that for titles");
        ui.separator();
        ui.weak("The film's aspect, which is saved");
        let current = session.document().tree().root().get("aspect").and_then(Json::spelling).map(String::from);
        for (name, spelling) in ASPECTS {
            if ui.radio(current.as_deref() == Some(spelling), name).clicked() {
                let change = Change::Set(Json::literal(spelling));
                session.edit("Change aspect", |tree, _| {
                    edit::change(tree, &Subject::Sequence, &["aspect".into()], &change)
                });
            }
        }
    }

    pub(super) fn paint(&self, painter: &Painter, rect: Rect) {
        // Dark under light, so that they show on any picture.
        for stroke in
            [Stroke::new(3.0, Color32::from_black_alpha(40)), Stroke::new(1.0, Color32::from_white_alpha(130))]
        {
            for share in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| self.thirds) {
                let at = rect.lerp_inside(vec2(share, share));
                painter.vline(at.x, rect.y_range(), stroke);
                painter.hline(rect.x_range(), at.y, stroke);
            }
            for share in SAFE_AREAS.into_iter().filter(|_| self.safe_areas) {
                painter.rect_stroke(rect.scale_from_center(share), 0.0, stroke, StrokeKind::Middle);
            }
        }
    }
}
