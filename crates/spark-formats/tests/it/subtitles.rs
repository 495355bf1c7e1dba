//! SRT and WebVTT.

use spark_formats::Format;
use spark_sequencer::{Color, SubtitleCue};

use crate::support::{check, content, draft, load, ms};

fn cues(text: &str) -> Vec<SubtitleCue> {
    content!(draft(text), 0, Subtitle).cues
}

fn texts(text: &str) -> Vec<String> {
    cues(text).into_iter().map(|cue| cue.text).collect()
}

#[test]
fn times_are_read_however_they_are_punctuated() {
    let forms = [
        "00:01:02,500 --> 00:01:04,000",
        "0:01:02.5-->0:01:04",
        "01:02,500 --> 01:04,000  X1:10 X2:20",
        "00:01:02:500 -> 00:01:04:000",
        "  00:01:02,500000 —> 00:01:04,000\t",
    ];
    for times in forms {
        assert_eq!(cues(&format!("1\n{times}\nHi")), [SubtitleCue::new(ms(62_500), ms(64_000), "Hi")], "{times}");
    }
}

#[test]
fn cues_are_found_without_numbers_or_blank_lines_and_sorted() {
    let text = "00:09,0 --> 00:10,0\nLast\n7\n00:01,0 --> 00:08,0\n1984\n\n\n\n7\n\n00:02,0 --> 00:03,0\n\n42\n00:04,0 --> 00:05,0\nx";
    check(text, &[(11, "warning...no text")]);
    assert_eq!(texts(text), ["1984", "x", "Last"]);
    assert_eq!(texts("1\n00:01,0 --> 00:02,0\n1984\n00:03,0 --> 00:04,0\nx"), ["1984", "x"]);
}

#[test]
fn dialogue_may_look_like_markup_or_times() {
    let dialogue = "<laughs> 3 < 5 &amp; {so}\nGo --> there\nOpen 9:00 -> 17:00\nNOTE this";
    assert_eq!(texts(&format!("1\n00:00:01,000 --> 00:00:09,000\n{dialogue}\n")), [dialogue]);
}

#[test]
fn srt_markup_is_removed_and_a_colour_of_the_whole_cue_is_kept() {
    let read = cues(
        "00:01,0 --> 00:05,0\n{\\an8}<FONT color='#ff0000'><i>Stop</i><br/>now</font>\n\n00:06,0 --> 00:09,0\n<font color=red>Half</font> red",
    );
    assert_eq!(read[0], SubtitleCue::new(1.0, 5.0, "Stop\nnow").color(Color::srgb(1.0, 0.0, 0.0)));
    assert_eq!(read[1], SubtitleCue::new(6.0, 9.0, "Half red"));
}

#[test]
fn webvtt_has_speakers_identifiers_references_and_asides() {
    let text = "WEBVTT - Act 1\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE two\nlines\n\nintro\n\
        00:01.000 --> 00:05.000 align:start\n<v.loud Q &amp; A>Row <00:02.000><c.x>row</c> &lt;&#233;&amp;lt;</v>\n\nNOTE end\n";
    check(text, &[]);
    assert_eq!(load(text).unwrap().format(), Format::WebVtt);
    assert_eq!(cues(text), [SubtitleCue::new(1.0, 5.0, "Row row <é&lt;").speaker("Q & A").id("intro")]);
}

#[test]
fn every_cue_that_cannot_be_read_is_reported_with_its_line() {
    let text = "1\n00:00:01,000 --> 00:00:0x,000\nA\n\n2\n00:00:05,000 --> 00:00:04,000\nB\n\n3\nC\n\n\
        4\n00:00:06,000 00:00:07,000\nD\n\n5\n00:00:61,000 --> 00:01:02,000\nE\n\n6\n00:00:08:12 --> 00:00:09:00\nF\n\n7";
    let expected = [
        (2, "not a time"),
        (6, "ends before"),
        (9, "no times"),
        (13, "no `-->`"),
        (17, "not a time"),
        (21, "not a time"),
        (24, "no times"),
    ];
    check(text, &expected);
    assert!(load(text).is_err());
    check("WEBVTT\n\n00:01.000 --> 00:02.000\nA\n\nlost words\n", &[(6, "warning...no times")]);
}

#[test]
fn nothing_is_left_out_in_silence() {
    let text = "A title\n\n1\n00:01,0 --> 00:09,0\nOne\n\nand more\n\n2\n00:10,0 --> 00:10,0\nBlink\n\n3\n00:11,0 --> 00:11,1\nMuch too fast";
    check(
        text,
        &[(1, "before the first cue"), (7, "added to the cue before"), (10, "ends when it starts"), (14, "too fast")],
    );
    assert_eq!(texts(text), ["One\nand more", "Much too fast"]);
    check("WEBVTT\n", &[(0, "warning...no subtitles")]);
}

#[test]
fn a_letter_in_angle_brackets_is_a_button_unless_it_is_used_as_a_tag() {
    let text = |marked| texts(&format!("00:01,0 --> 00:09,0\n{marked}")).remove(0);
    for words in
        ["Press <A> to jump, <B> to roll", "<S>, <C>, <U> or <V>", "<I think so>", "a<b and c>d", "hit <b> now"]
    {
        assert_eq!(text(words), words);
    }
    for marked in ["<I>Go</I> <B>", "<i>Go <B>", "<b>Go</b> <B>", "<v Ann>Go <B>", "<c.loud>Go <B>", "Go</i> <B>"] {
        assert_eq!(text(marked), "Go <B>", "{marked}");
    }
}

#[test]
fn a_font_inherits_its_colour_and_may_give_it_as_a_function() {
    let red = Some(Color::srgb(1.0, 0.0, 0.0));
    let color = |marked| cues(&format!("00:01,0 --> 00:09,0\n{marked}"))[0].color;
    assert_eq!(color(r#"<font color="red">A <font size="20">big</font> one</font>"#), red);
    assert_eq!(color(r#"<font color="rgb(255, 0, 0)" size=2>Hi</font>"#), red);
    assert_eq!(color(r#"<font color="red">A <font color="blue">blue</font> one</font>"#), None);
}

#[test]
fn a_line_that_could_be_read_two_ways_is_pointed_out() {
    let first = "1\n00:00:01,000 --> 00:00:04,000";
    check(format!("{first} Hello there\nsecond line"), &[(2, "warning...follows the times")]);
    check("1\n00:00:01 --> 00:00:04 500\nHi", &[(2, "warning...follows the times")]);
    check(format!("{first} X1:1 X2:2\nHi"), &[]);
    check(format!("{first}\nThe code is\n4711\n00:00:05,000 --> 00:00:06,000\nOh"), &[(4, "number of the next cue")]);
    check(format!("{first}\nHi\n2\n00:00:05,000 --> 00:00:06,000\nOh"), &[]);
    check(format!("{first}\nOpen\n10:30 --> 11:45\nevery day"), &[(4, "warning...start a new cue")]);
    check(format!("{first}\nHi\n2\n00:00:04 00:00:06\nYo"), &[(5, "warning...no `-->`")]);
    check("WEBVTT\n\n00:01.000 --> 00:05.000\n<ruby>東京<rt>とうきょう</rt></ruby>へ", &[(3, "warning...ruby")]);
}

#[test]
fn a_bad_cue_is_a_warning_while_another_is_good() {
    let text = "1\n00:00:05,000 --> 00:00:04,000\nA\n\n2\n00:00:06,000 --> 00:00:08,000\nB\n\n3\nC\n";
    check(text, &[(2, "warning...left out...ends before"), (9, "warning...no times")]);
    assert_eq!(texts(text), ["B"]);
    check("WEBVTT\n\nlost words\n", &[(3, "error...no times")]);
    let many = "00:05,000 --> 00:04,000\nA\n\n".repeat(500) + "00:06,000 --> 00:08,000\nB";
    assert_eq!(texts(&many), ["B"]);
}

/// The expected text is what ffmpeg 5.1 makes of each, with its ASS escapes worked out.
#[test]
fn srt_escapes_and_loose_tags_are_read_as_ffmpeg_reads_them() {
    let cases = [
        (r"a \N b", "a\nb"),
        (r"\ha\hb", "\u{a0}a\u{a0}b"),
        (r"{y:i}a{Y:b,i}{c:$0000ff}{f:Arial}{s:12}{o:1,2}{P:1}", "a"),
        (r"{x:1}{O:1}{so}{y:i", "{x:1}{O:1}{so}{y:i"),
        (r"{\fn<x>}a", "a"),
        ("< i>a</ i>", "a"),
        ("<i >a<i/>", "a"),
        ("<I>a</i>", "a"),
        ("<>a</>", "a"),
        (r#"< font color="red">a</font >"#, "a"),
        (r#"<p>a</p> <a href="x">b</a>"#, "a b"),
        ("<<i>a</i>> 3 < 5 > 4", "<a> 3 < 5 > 4"),
    ];
    for (marked, plain) in cases {
        assert_eq!(texts(&format!("00:01,000 --> 00:09,000\n{marked}")), [plain]);
    }
}

#[test]
fn a_fraction_is_milliseconds_or_decimals_by_the_habit_of_its_file() {
    let cases = [
        ("00:01,97 --> 00:03,431", 1097, 3431, true),
        ("00:01,000 --> 00:02,1000", 1000, 3000, true),
        ("00:01,0 --> 00:02,500", 1000, 2500, false),
        ("00:01,5 --> 00:03,25", 1500, 3250, false),
        ("00:01,1000 --> 00:03,2500", 1100, 3250, false),
    ];
    for (times, start, end, is_pointed_out) in cases {
        let text = format!("{times}\nHi");
        assert_eq!(cues(&text), [SubtitleCue::new(ms(start), ms(end), "Hi")], "{times}");
        check(text, if is_pointed_out { &[(1, "warning...whole milliseconds")] } else { &[] });
    }
}

#[test]
fn what_the_webvtt_standard_accepts_loads_as_it_says() {
    let cases = [
        ("A\n \t\nB", "A\nB"),
        (" \nA", "A"),
        ("Lap:\n1:02.5 - 1:03.1\n00:04.000 -> 00:05.000", "Lap:\n1:02.5 - 1:03.1\n00:04.000 -> 00:05.000"),
        ("NOTE this\n2", "NOTE this\n2"),
        (r"{\an8}{y:i}a\Nb\h", r"{\an8}{y:i}a\Nb\h"),
        ("&amp &#150; &#x41; &notin; &am<i>p;", "& \u{2013} A \u{2209} &amp;"),
        ("<lang en-GB><c.a.b>x</c></lang><unknown>y", "xy"),
    ];
    for (written, plain) in cases {
        let text = format!("WEBVTT\n\n1\n00:01.000 --> 00:09.000\n{written}\n\n100:00:10.000 --> 100:00:12.000\nNext");
        check(&text, &[]);
        assert_eq!(texts(&text), [plain, "Next"]);
    }
    let asides =
        ["NOTE\n00:03.000 - 00:04.000", "NOTE 00:03.000 --> 00:04.000\nold", "NOTE a\n \nb --> c", "STYLE\na\n \nb"];
    for aside in asides {
        let text = format!("WEBVTT 1 --> 2\n\n{aside}\n\n0:01.5 - 0:02.5\n00:01.000 --> 00:09.000\nHi");
        check(&text, &[]);
        assert_eq!(cues(&text), [SubtitleCue::new(1.0, 9.0, "Hi").id("0:01.5 - 0:02.5")]);
    }
}

#[test]
fn webvtt_that_the_standard_refuses_loads_where_its_meaning_is_plain() {
    let text =
        "WEBVTT\n1\n00:01,000 --> 00:02,000\nA\n \n2\n00:03.000 --> 00:04.000\nB\n\nlast\n00:05.000 -> 00:06.000\n\nC";
    check(text, &[(13, "warning...added to the empty cue")]);
    assert_eq!(texts(text), ["A", "B", "C"]);
}

#[test]
fn each_voice_of_a_cue_is_a_subtitle() {
    let voices = |marked: &str| {
        let read = cues(&format!("WEBVTT\n\n00:01.000 --> 00:09.000\n{marked}"));
        read.into_iter().map(|cue| format!("{}: {}", cue.speaker.unwrap_or_default(), cue.text)).collect::<Vec<_>>()
    };
    assert_eq!(voices("<v A>Hi\n<v B>Ho"), ["A: Hi", "B: Ho"]);
    assert_eq!(voices("<v A>Hi</v> <v B>Ho</v> <v A>Hum</v>"), ["A: Hi", "B: Ho", "A: Hum"]);
    assert_eq!(voices("- <v A>Hi</v>!\n(thunder)\n- <v B>Ho</v>"), ["A: - Hi!", ": (thunder)", "B: - Ho"]);
    assert_eq!(voices("(softly)\n<v A>Hi</v>\n<v A>there</v>"), ["A: (softly)\nHi\nthere"]);
    assert_eq!(voices("<v A <3>Hi"), ["A <3: Hi"]);
    let read = cues("WEBVTT\n\nduel\n00:01.000 --> 00:09.000\n<v A>Hi\n<v B>Ho");
    assert_eq!(read[1], SubtitleCue::new(1.0, 9.0, "Ho").speaker("B").id("duel#2"));
}
