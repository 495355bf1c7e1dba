use spark_curves::Curve;
use spark_timeline::*;

fn plain() -> Channel {
    Channel::builder().build().unwrap()
}

#[test]
fn a_curve_is_sampled_through_nested_channels() {
    let mut timeline = Timeline::new();
    let outer = timeline.add_channel(Channel::builder().delay(1.0).rate(2).build().unwrap());
    let inner = timeline.add_child(outer, Channel::builder().duration(4.0).repeat(2).build().unwrap()).unwrap();
    timeline.set_time(3.5);
    assert_eq!(timeline.sample(inner, &Curve::new([(0.0, 0.0), (4.0, 8.0)]).unwrap()), Ok(2.0));
    assert_eq!(timeline.is_finished(inner), Ok(false));
    timeline.set_time(5.0);
    assert_eq!(timeline.is_finished(inner), Ok(true));
}

#[test]
fn removing_a_channel_makes_its_handle_and_its_descendants_stale() {
    let mut timeline = Timeline::new();
    let parent = timeline.add_channel(plain());
    let child = timeline.add_child(parent, plain()).unwrap();
    let other = timeline.add_channel(plain());
    let grandchild = timeline.add_child(child, plain()).unwrap();
    timeline.remove_channel(parent).unwrap();
    timeline.add_channel(plain());
    for id in [parent, child, grandchild] {
        let errors =
            [timeline.channel_time(id).err(), timeline.add_child(id, plain()).err(), timeline.remove_channel(id).err()];
        assert_eq!(errors.map(|error| error.unwrap().kind()), [ErrorKind::StaleHandle; 3]);
    }
    assert_eq!(timeline.channel_time(other), Ok(Time::ZERO));
}

#[test]
fn nesting_stops_at_64() {
    let mut timeline = Timeline::new();
    let root = timeline.add_channel(plain());
    let deepest = (1..64).fold(root, |parent, _| timeline.add_child(parent, plain()).unwrap());
    assert_eq!(timeline.add_child(deepest, plain()).unwrap_err().kind(), ErrorKind::Depth);
}

#[test]
fn time_passes_only_while_playing_and_never_goes_below_zero() {
    let mut timeline = Timeline::new();
    timeline.advance(5.0);
    timeline.play();
    for step in [2.0, -1.0, f64::NAN] {
        timeline.advance(step);
    }
    timeline.set_time(f32::NAN);
    assert_eq!(timeline.time(), Time::from_secs(2));
    timeline.set_speed(Speed::from_f32(-3.0).unwrap());
    timeline.advance(1.0);
    assert_eq!(timeline.time(), Time::ZERO);
}
