//! A dictation as one MP3 file. The built-in recordings share one format, so their frames can simply follow one another.

use axum::response::IntoResponse;
use serde::Deserialize;
use shared::api::{MAX_ASSIGNED, check_range};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::replies::{File, download};
use crate::builtin::media;
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::extract::Query;
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::privacy::Viewer;

/// A frame of that format, 22,050 Hz mono, at its lowest rate: this header and then zeros.
const SILENT_HEADER: [u8; 4] = [0xff, 0xf3, 0x10, 0xc4];
const SILENT_BYTES: usize = 26;
const FRAMES_A_SECOND: u32 = 38;
const SECONDS_BEFORE_REPEAT: u32 = 2;
const MOST_RECORDINGS: usize = 500;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_dictation))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Dictation {
    /// The names of built-in recordings, without `.mp3`. Commas separate up to 100 entries, and full stops the words of one.
    sounds: String,
    /// How long there is to write each, from 1 to 30. By default 6.
    seconds: Option<u32>,
    /// The file's name.
    title: Option<String>,
}

/// Download a dictation, in which each word is said twice
#[utoipa::path(get, path = "/dictation", tag = "Words", params(Dictation),
    responses((status = 200, description = "The recording", body = File, content_type = "audio/mpeg")))]
async fn get_dictation(
    app: App,
    viewer: Viewer,
    address: Address,
    Query(Dictation { sounds, seconds, title }): Query<Dictation>,
) -> Reply<impl IntoResponse> {
    app.limiters.check_rate(Limit::ExportsPerHour, RateKey::of(viewer, address))?;
    let (seconds, mut file) = (seconds.unwrap_or(6), silence(1));
    check_range("seconds", seconds, 1..=30)?;
    if sounds.split(',').count() > MAX_ASSIGNED as usize
        || sounds.split([',', '.']).count() > MOST_RECORDINGS
    {
        return Err(Code::Invalid
            .with(format!("sounds has at most {MAX_ASSIGNED} entries"))
            .into());
    }
    for entry in sounds.split(',') {
        let parts = entry.split('.').map(|name| media::recording_file(&format!("{name}.mp3")));
        let said = parts.collect::<Option<Vec<_>>>().ok_or(Code::MediaNotFound)?.concat();
        file.extend(
            [&said[..], &silence(SECONDS_BEFORE_REPEAT), &said, &silence(seconds)].concat(),
        );
    }
    Ok((download(title.as_deref().unwrap_or("dictation"), "mp3", "audio/mpeg"), file))
}

fn silence(seconds: u32) -> Vec<u8> {
    let mut frame = SILENT_HEADER.to_vec();
    frame.resize(SILENT_BYTES, 0);
    frame.repeat((seconds * FRAMES_A_SECOND) as usize)
}
