//! Turns whatever sound this browser can play into a small WAV file, which every browser can.

use std::io::Cursor;

use api::{ApiResult, Failure};
use js_sys::Uint8Array;
use platform::i18n::{AdminStrings, T};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioBuffer, Blob, OfflineAudioContext};

/// This long at this rate is just within what the server takes.
pub const LONGEST_SECONDS: u32 = 12;
const RATE: u32 = 16_000;
/// A larger file cannot be as short as that, and would take long to decode.
const LARGEST_FILE: f64 = 10_000_000.0;
/// A recording that is never louder than this has nobody speaking in it.
const SILENT: f32 = 0.005;

pub async fn convert(sound: &Blob) -> ApiResult<Uint8Array> {
    if sound.size() > LARGEST_FILE {
        return Err(Failure::Local(T::RecordingTooLong));
    }
    let samples = decode(sound).await.map_err(|_| Failure::Local(T::NotASound))?;
    Ok(encode(&samples).map_err(Failure::Local)?.as_slice().into())
}

/// Its channels mixed into one, at [`RATE`].
async fn decode(sound: &Blob) -> Result<Vec<f32>, JsValue> {
    let bytes = JsFuture::from(sound.array_buffer()).await?;
    let context = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
        1,
        1,
        RATE as f32,
    )?;
    let buffer: AudioBuffer =
        JsFuture::from(context.decode_audio_data(&bytes.into())?).await?.into();
    let mut mixed = vec![0.0; buffer.length() as usize];
    for channel in 0..buffer.number_of_channels() {
        mixed
            .iter_mut()
            .zip(buffer.get_channel_data(channel)?)
            .for_each(|(sum, sample)| *sum += sample);
    }
    Ok(mixed)
}

/// Cuts off the silence at each end, and makes it as loud as the built-in recordings.
fn encode(samples: &[f32]) -> Result<Vec<u8>, T> {
    let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    let is_speech = |sample: &f32| peak > SILENT && sample.abs() > peak / 25.0;
    let (first, last) = samples
        .iter()
        .position(is_speech)
        .zip(samples.iter().rposition(is_speech))
        .ok_or(T::RecordingSilent)?;
    if last - first > (LONGEST_SECONDS * RATE) as usize {
        return Err(T::RecordingTooLong);
    }
    let margin = RATE as usize / 8;
    let spoken = &samples[first.saturating_sub(margin)..samples.len().min(last + margin)];
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, format).and_then(|mut writer| {
        spoken.iter().try_for_each(|sample| {
            writer.write_sample((sample / peak * 0.85 * f32::from(i16::MAX)) as i16)
        })?;
        writer.finalize()
    });
    written.or(Err(T::NotASound)).map(|()| file.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spoken(seconds: u32) -> Vec<f32> {
        [vec![0.0; 50_000], vec![0.1; (seconds * RATE) as usize], vec![0.0; 50_000]].concat()
    }

    #[test]
    fn the_longest_recording_fits_the_servers_limit_without_its_silence() {
        assert!(
            encode(&spoken(LONGEST_SECONDS))
                .is_ok_and(|file| file.len() <= shared::api::MAX_CLIP_BYTES)
        );
        assert!(encode(&spoken(LONGEST_SECONDS + 1)) == Err(T::RecordingTooLong));
        assert!(encode(&spoken(0)) == Err(T::RecordingSilent));
    }
}
