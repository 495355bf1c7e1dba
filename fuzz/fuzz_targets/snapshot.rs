//! Snapshots behind their checksum, restored into a director and played on.

#![no_main]

use std::sync::LazyLock;

use spark_sequencer::{Director, Recorder, Sequence, Snapshot, Start, Time};

static SEQUENCE: LazyLock<Sequence> = LazyLock::new(|| Sequence::from_bytes(spark_fuzz::EVERYTHING).unwrap());

/// Real snapshots, since random bytes would take long to find one.
static REAL: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let (mut director, mut stage) = (director(), Recorder::new());
    stage.entity_mut("hero").transform.position = Some([1.0; 3]);
    stage.entity_mut("lamp").properties.insert("light.intensity".into(), 2.0.into());
    director.start(Start::new("Everything").language("fr")).unwrap();
    let steps = [0.1, 2.5, 1.0, 0.5].map(|step: f64| {
        director.update(step, &mut stage);
        director.players_mut().for_each(|player| if step < 2.0 { player.skip() } else { player.resume() });
        director.snapshot().to_bytes()
    });
    steps.into()
});

fn director() -> Director {
    let mut director = Director::new();
    director.add(SEQUENCE.clone());
    director
}

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let real = &REAL[seed as usize % REAL.len()];
    if size < 32 && real.len() <= most {
        data[..real.len()].copy_from_slice(real);
        return real.len();
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(snapshot) = Snapshot::from_bytes(&spark_fuzz::sealed(b"\x89SPSNP\r\n", bytes)) else { return };
    let (mut director, mut stage) = (director(), Recorder::new());
    if director.restore(&snapshot, |_| {}).is_err() {
        return;
    }
    for step in [0, 16, 1500, 70_000] {
        director.update(Time::from_millis(step), &mut stage);
        spark_fuzz::check_stage(&mut stage);
        director.players_mut().for_each(|player| player.resume());
    }
    Snapshot::from_bytes(&director.snapshot().to_bytes()).expect("a snapshot must read back");
    director.players_mut().for_each(|player| player.skip());
    _ = director.start(Start::new("Everything"));
    director.stop_all();
    director.update(Time::ZERO, &mut stage);
    assert!(stage.subtitles().is_empty() && stage.live_camera().is_none(), "something outlived the stop");
});
