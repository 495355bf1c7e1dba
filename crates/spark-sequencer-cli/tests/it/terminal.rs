use crate::support::Folder;

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    let lines = ["", "dance", "check", "sample intro.json", "sample intro.json --at soon", "play intro.json --fps 0"];
    for line in lines.into_iter().chain(["play intro.json --for=-1", "completions dos"]) {
        assert_eq!(folder.run(line).fails(2, "").stdout, "", "{line}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let scene = r#"{ "name": "NAME", "markers": [{ "time": 1, "name": "NAME", "hold": true }], "tracks": [
        { "type": "property", "name": "NAME", "target": "NAME", "property": "NAME", "valueType": "text", "keys": [{ "time": 0, "value": "NAME" }] },
        { "type": "event", "language": "NAME", "cues": [{ "time": 0, "name": "NAME", "params": "NAME" }] },
        { "type": "subtitle", "cues": [{ "start": 0, "end": 5, "text": "NAME", "speaker": "NAME" }] }] }"#;
    let name = "a\u{1b}[2J\u{9b}\u{202e}\u{7}";
    let folder = Folder::new().with("s.json", scene.replace("NAME", r"a\u001b[2J\u009b\u202e\u0007"));
    let script = format!("seq_list\nseq_play {name}\ntick 2\npose\nseq_info {name}\n{name}\nload {name}");
    for command in ["info s.json", "play s.json", "sample s.json --at 0", "console s.json intro.json"] {
        for form in ["", "--json"] {
            let run = folder.feed(&format!("{command} {form}"), &script);
            let all = run.stdout + &run.stderr;
            assert!(all.contains("[2J") && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7}']), "{all:?}");
        }
    }
    assert_eq!(folder.run("info s.json --json").ok().json()[0]["name"], name);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly_and_hides_no_failure() {
    let folder = Folder::new().with("s.json", r#"{ "duration": 0.01, "loop": "repeat", "tracks": [] }"#);
    let cases = [("play s.json --for 100000000 --fps 60", 0), ("schema", 0), ("completions bash", 0)];
    for (line, status) in cases.into_iter().chain([("check intro.json missing.json", 1)]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = folder.command(line).stdout(writer).output().unwrap();
        assert_eq!((done.status.code(), done.stderr.is_empty()), (Some(status), status == 0), "{line}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().run(&format!("completions {shell}")).ok().stdout.contains("deny-warnings"), "{shell}");
    }
}

#[test]
fn json_keeps_its_order_its_digits_and_its_escapes() {
    let scene = r#"{ "duration": 1e10, "tracks": [
        { "type": "transform", "target": "a", "position": [1, 0.1, 1e-7] },
        { "type": "property", "target": "a", "property": "p", "keys": "\"\\/\b\f\n\t\u007f\u2028é" }] }"#;
    let folder = Folder::new().with("s.json", scene);
    let text = r#""\"\\/\u0008\u000c\n\t\u007f\u2028é""#;
    let entity = format!(r#"{{"position":[1,0.1,1e-7],"jump":false,"properties":{{"p":{text}}}}}"#);
    let line = format!(r#"{{"kind":"pose","time":9000000000.000000001,"entities":{{"a":{entity}}}}}"#);
    assert_eq!(folder.run("sample s.json --at 9000000000.000000001 --json").ok().stdout.trim_end(), line);
    let words = folder.run("sample s.json --at 0").ok().stdout;
    assert!(words.contains(&format!("position [1, 0.1, 1e-7], p {text}")), "{words}");
}
