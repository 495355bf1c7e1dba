use anyhow::Result;
use clap::Args;
use spark_sequencer::Easing;

use crate::json::{Json, Object};
use crate::output::Output;
use crate::pictures::{Still, parse_scale};
use crate::text;

/// One of each easing that takes arguments.
const FUNCTIONS: [&str; 2] = ["steps(4)", "cubic-bezier(.2,.9,.8,.1)"];

#[derive(Args)]
pub(crate) struct Easings {
    /// Easings to show, such as easeOutBack or "cubic-bezier(0.3, 0, 0, 1)" [default: all]
    #[arg(value_name = "EASING", value_parser = named)]
    easings: Vec<(String, Easing)>,
    /// Draw them to an .svg or .png file, instead of listing their values at each quarter
    #[arg(short, long, value_name = "OUT", value_parser = Still::parse)]
    output: Option<Still>,
    /// Pixels of a PNG for each of the picture's own
    #[arg(long, default_value = "1", value_parser = parse_scale)]
    scale: f32,
}

impl Easings {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let easings = if self.easings.is_empty() { all()? } else { self.easings };
        if let Some(file) = self.output {
            file.check_writable()?;
            return file.write(&spark_preview::easing_gallery(&easings), self.scale, out);
        }
        for (name, easing) in easings {
            let values = [0.0, 0.25, 0.5, 0.75, 1.0].map(|input| easing.apply(input));
            let words = values.map(|value| format!("{:7.3}", value + 0.0)).concat();
            let json = Object::of_kind("easing").with("name", &*name).with("values", Json::from(values));
            out.result(json, format_args!("{:<26}{words}", text::escape(&name)));
        }
        Ok(())
    }
}

fn named(name: &str) -> Result<(String, Easing)> {
    Ok((name.into(), name.parse()?))
}

/// Those that come in threes are first, so that each three shares a row of the gallery.
fn all() -> Result<Vec<(String, Easing)>> {
    let mut names: Vec<_> = Easing::names().chain(FUNCTIONS).collect();
    names.sort_by_key(|name| match *name {
        _ if name.starts_with("easeIn") || name.starts_with("easeOut") => {
            u8::from(name.ends_with("In") || name.ends_with("Out"))
        }
        _ if name.starts_with("ease-") => 2,
        _ if name.starts_with("step") => 3,
        _ => 4,
    });
    names.into_iter().map(named).collect()
}
