//! The built-in recordings and pictures, and a list's own recordings.

use serde_json::{Value, json};

use crate::support::{Client, Reply, TestApp};

const PHRASE: &str = "/lists/Unit 1/words/do kung fu";

/// A WAV file of this many bytes.
fn wav(length: usize) -> Vec<u8> {
    let mut file = b"RIFF\0\0\0\0WAVEfmt ".to_vec();
    file.resize(length, 1);
    file
}

fn fetch(client: &Client, url: &Value) -> Reply {
    client.try_send("GET", url.as_str().unwrap(), "").unwrap()
}

fn record(client: &Client, file: Vec<u8>) -> Reply {
    client.send("PUT", &format!("{PHRASE}/audio"), file)
}

#[test]
fn a_word_is_served_alone_and_for_good_under_a_name_that_does_not_give_it_away() {
    let app = TestApp::start();
    let dog = app.guest().get("/words/dog").json;
    let (sound, picture) =
        (fetch(&app.guest(), &dog["audio"]), fetch(&app.guest(), &dog["picture"]));
    assert_eq!(
        [&sound, &picture].map(|it| it.header("content-type")),
        ["audio/mpeg", "image/svg+xml"]
    );
    assert!([&sound, &picture].iter().all(|it| it.header("cache-control").ends_with("immutable")));
    assert!(sound.bytes[..2] == [0xff, 0xf3]);
    assert!(sound.bytes.len() < 5000 && !dog["audio"].as_str().unwrap().contains("dog"));

    let part = fetch(&app.guest().with("range", "bytes=2-5"), &dog["audio"]).expect(206);
    assert_eq!(part.bytes, sound.bytes[2..=5]);
    app.guest().get("/audio/0000.mp3").refused(404, "media_not_found");
}

#[test]
fn a_word_gets_no_sound_or_picture_of_another_sense() {
    let app = TestApp::start();
    app.admin.import("list=One", "mouse 老鼠\nwind 风").expect(200);
    app.admin.import("list=Two", "mouse 鼠标\nwind 缠绕").expect(200);
    let media = |list: &str| {
        let word = |word: &str| app.guest().get(&format!("/lists/{list}/words/{word}")).json;
        (
            word("mouse")["picture"].clone(),
            word("wind")["audio"].is_string(),
            word("wind")["audio_parts"].clone(),
        )
    };
    let (one, two) = (media("One"), media("Two"));
    assert!(one.0.is_string() && one.0 != two.0);
    assert_eq!((one.1, two.1, two.2), (true, false, json!([])));
}

#[test]
fn a_phrase_is_said_word_by_word_until_its_lists_owner_records_it() {
    let app = TestApp::start();
    let (teacher, guest) = (app.setter("teacher"), app.guest());
    teacher.import("list=Unit 1", "dog\ndo kung fu\nquokka").expect(200);
    let unrecorded = || teacher.column("/lists/Unit 1/unrecorded", "word");
    let parts = ["/words/do", "/words/kung fu"].map(|it| guest.get(it).json["audio"].clone());
    assert_eq!(guest.get(PHRASE).json["audio_parts"], json!(parts));
    assert_eq!(unrecorded(), ["do kung fu", "quokka"]);

    let url = record(&teacher, wav(100)).expect(200).json["audio"].clone();
    assert_eq!((fetch(&guest, &url).bytes, unrecorded()), (wav(100), vec!["quokka".into()]));
    teacher.import("list=Unit 1&replace=true", "do kung fu 练武术").expect(200);
    let attempt = guest.attempt(json!({ "list": "Unit 1", "way": "ear" }));
    assert_eq!(attempt["question"]["prompt"]["sounds"], json!([url]));
    assert_eq!(teacher.get("/me/export").json["recordings"][0]["word"], "do kung fu");

    teacher.delete(&format!("{PHRASE}/audio")).expect(204);
    fetch(&guest, &url).refused(404, "media_not_found");
}

#[test]
fn a_recording_follows_its_word_through_a_correction() {
    let app = TestApp::start();
    app.admin.import("list=Unit 1", "do kung fu").expect(200);
    let url = record(&app.admin, wav(100)).expect(200).json["audio"].clone();
    assert_eq!(
        app.admin.patch(PHRASE, json!({ "word": "do kungfu" })).expect(200).json["audio"],
        url
    );
}

#[test]
fn a_recording_that_is_refused_leaves_the_one_before() {
    let app = TestApp::start_with(&["--limit", "clip-kilobytes=300"]);
    let teacher = app.setter("teacher");
    teacher.import("list=Unit 1", "do kung fu").expect(200);
    let url = record(&teacher, wav(100)).expect(200).json["audio"].clone();
    record(&teacher, b"<script>alert(1)</script>".into()).refused(422, "clip_unplayable");
    record(&teacher, Vec::new()).refused(422, "clip_unplayable");
    record(&teacher, wav(300_001)).refused(409, "too_many_clips");
    record(&app.setter("other"), wav(200)).refused(403, "list_not_yours");
    assert_eq!(teacher.get(PHRASE).json["audio"], url);
}

#[test]
fn a_recording_reaches_nobody_while_its_owner_is_not_approved() {
    let app = TestApp::start();
    let setter = app.sign_up("jun", "setter");
    setter.import("list=Unit 1", "do kung fu").expect(200);
    let url = record(&setter, wav(100)).expect(200).json["audio"].clone();
    assert!(fetch(&setter, &url).expect(200).header("cache-control").starts_with("private"));
    fetch(&app.guest(), &url).refused(404, "media_not_found");
    app.admin.patch("/users/jun", json!({ "approved": true })).expect(200);
    fetch(&app.guest(), &url).expect(200);
    assert_eq!(app.guest().get("/words/do kung fu").json["audio"], Value::Null);
}
