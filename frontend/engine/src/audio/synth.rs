//! Renders a [`Sound`] to samples with Web Audio: a source, a filter and an envelope for each track.

use shared::rng::Rng;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioBuffer, AudioParam, BiquadFilterType, OfflineAudioContext, OscillatorType};

use super::score::{Sound, Track};

const SAMPLE_RATE: u32 = 32_000;
/// Takes the edge off square and sawtooth waves.
const TONE_CUTOFF_HZ: f32 = 3600.0;
/// In seconds. A note rises and dies over a moment, or it would click.
const ATTACK: f64 = 0.004;
const RELEASE: f64 = 0.02;

pub async fn render(sound: &Sound) -> Result<AudioBuffer, JsValue> {
    let (steps, step) = (sound.steps(), f64::from(sound.step) / 1000.0);
    let samples = steps * sound.step * (SAMPLE_RATE / 1000);
    let context = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
        1,
        samples,
        SAMPLE_RATE as f32,
    )?;
    for track in &sound.tracks {
        let (cents, loudness) = instrument(&context, track)?;
        for note in track.notes(steps).ok_or(JsValue::NULL)? {
            let (start, end) = (f64::from(note.start) * step, f64::from(note.end) * step - RELEASE);
            cents.set_value_at_time(note.pitch as f32 * 100.0, start)?;
            if track.slide != 0 {
                cents
                    .linear_ramp_to_value_at_time((note.pitch + track.slide) as f32 * 100.0, end)?;
            }
            loudness.set_target_at_time(track.gain as f32 / 100.0, start, ATTACK / 4.0)?;
            loudness.set_target_at_time(0.0, start + ATTACK, f64::from(track.decay) / 1000.0)?;
            loudness.set_target_at_time(0.0, end, RELEASE / 5.0)?;
        }
    }
    Ok(JsFuture::from(context.start_rendering()?).await?.into())
}

/// Wires up a silent instrument. Returns its pitch, in cents above 440 Hz, and its loudness.
fn instrument(
    context: &OfflineAudioContext,
    track: &Track,
) -> Result<(AudioParam, AudioParam), JsValue> {
    let (filter, envelope) = (context.create_biquad_filter()?, context.create_gain()?);
    envelope.gain().set_value(0.0);
    filter.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;

    let cents = if let Some(wave) = OscillatorType::from_js_value(&track.wave.as_str().into()) {
        let tone = context.create_oscillator()?;
        tone.set_type(wave);
        tone.connect_with_audio_node(&filter)?;
        tone.start()?;
        filter.frequency().set_value(TONE_CUTOFF_HZ);
        tone.detune()
    } else {
        let hiss = context.create_buffer_source()?;
        hiss.set_buffer(Some(&noise(context)?));
        hiss.set_loop(true);
        hiss.connect_with_audio_node(&filter)?;
        hiss.start()?;
        filter.set_type(BiquadFilterType::Bandpass);
        filter.frequency().set_value(440.0);
        filter.detune()
    };
    Ok((cents, envelope.gain()))
}

fn noise(context: &OfflineAudioContext) -> Result<AudioBuffer, JsValue> {
    let (length, mut rng) = (SAMPLE_RATE / 4, Rng::new(0));
    let samples: Vec<f32> = (0..length).map(|_| rng.below(2001) as f32 / 1000.0 - 1.0).collect();
    let buffer = context.create_buffer(1, length, SAMPLE_RATE as f32)?;
    buffer.copy_to_channel(&samples, 0)?;
    Ok(buffer)
}
