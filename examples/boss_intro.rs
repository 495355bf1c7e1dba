//! A boss intro: a trigger starts it, it blends from the gameplay camera, cuts among three cameras, follows the hero,
//! holds for a choice, and blends back. The game is in `src/lib.rs` and the cutscene in `scenes/boss_intro.json`.
//!
//! `cargo run --example boss_intro [-- fight] [skip]`

use hecs::World;
use spark_examples::{Arena, Input, Result};

/// Holds "forward" all the time, unless there is something to answer or to skip, until the cutscene is over.
fn play(branch: &'static str, skips: bool, mut watch: impl FnMut(&Arena)) -> Result<Arena> {
    let mut arena = Arena::new(World::new())?;
    while !arena.director.is_cutscene_active() {
        arena.frame(Input::Forward)?;
    }
    for frame in 1.. {
        let input = match frame % 100 {
            0 if arena.is_asking() => Input::Choose(branch),
            75 if skips => Input::Skip,
            _ => Input::Forward,
        };
        arena.frame(input)?;
        watch(&arena);
        if !arena.director.is_cutscene_active() {
            break;
        }
    }
    Ok(arena)
}

fn main() -> Result {
    let has = |word| std::env::args().any(|argument| argument == word);
    let mut shown = String::new();
    let arena = play(if has("fight") { "fight" } else { "spare" }, has("skip"), |arena| {
        let camera = arena.director.camera().and_then(|camera| camera.name.as_deref()).unwrap_or("the game's");
        let mut line = format!("camera: {camera:10}");
        line.extend(arena.director.subtitles().map(|subtitle| format!(" {:?}", subtitle.text())));
        line.extend(arena.is_asking().then_some(" (waiting for an answer)"));
        if line != shown {
            println!("{}", line.trim_end());
            shown = line;
        }
    })?;
    println!("the hero carries {:?}", arena.items()?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use spark_hecs_adapter::Letterbox;

    use super::*;

    fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
    }

    #[test]
    fn each_branch_gives_its_own_reward_once_watched_or_skipped() -> Result {
        for (branch, reward) in [("spare", "blessing"), ("fight", "sword")] {
            for skips in [false, true] {
                let mut was_asked = false;
                let mut arena = play(branch, skips, |arena| was_asked |= arena.is_asking())?;
                assert!(was_asked);
                (0..120).try_for_each(|_| arena.frame(Input::Forward))?;
                assert!(!arena.director.is_cutscene_active(), "the trigger fired again");
                assert_eq!(arena.items()?, ["map", reward]);
                assert_eq!(arena.transform(arena.boss)?.position, [0.0, 2.0, -12.0]);
                assert!(arena.world.query_mut::<&Letterbox>().into_iter().eq([&Letterbox(0.0)]));
            }
        }
        Ok(())
    }

    #[test]
    fn it_cuts_among_three_cameras_and_one_follows_the_hero() -> Result {
        let (mut shots, mut followed) = (Vec::new(), Vec::new());
        play("spare", false, |arena| {
            let Some(camera) = arena.director.camera() else { return };
            shots.push(camera.name.as_deref().unwrap().to_owned());
            if camera.name.as_deref() == Some("Hero") {
                assert_eq!(camera.look_at, arena.transform(arena.hero).unwrap().position);
                followed.push(camera.look_at);
            }
        })?;
        shots.dedup();
        assert_eq!(shots, ["Wide", "Boss", "Hero", "Boss", "Wide"]);
        assert!(distance(followed[0], followed[followed.len() - 1]) > 1.0);
        Ok(())
    }

    #[test]
    fn it_glides_from_the_gameplay_camera_and_back_with_input_locked() -> Result {
        for skips in [false, true] {
            let mut frames = Vec::new();
            play("fight", skips, |arena| {
                let view = arena.adapter.camera(&arena.world).unwrap();
                let [x, y, z] = arena.transform(arena.hero).unwrap().position;
                frames.push((z, distance(view.position, [x, y + 2.0, z + 6.0]), view));
            })?;
            let (first, last) = (&frames[0], &frames[frames.len() - 1]);
            assert!(first.1 < 0.3 && !first.2.jump && last.1 < 1e-5 && !last.2.jump);
            assert!(frames[frames.len() - 30].1 > 3.0, "the blend back takes a second");
            for pair in frames.windows(2) {
                assert!(pair[1].0 >= pair[0].0, "the hero walked");
                assert!(pair[1].2.jump || distance(pair[0].2.position, pair[1].2.position) < 0.3, "{pair:?}");
            }
        }
        Ok(())
    }
}
