//! Renders [`Sound`]s to samples with Web Audio: a source, a filter and an envelope for each track.

use shared::rng::Rng;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AudioBuffer, AudioParam, AudioScheduledSourceNode, BiquadFilterType, OfflineAudioContext,
    OscillatorType,
};

use super::score::{Sound, Track};

const SAMPLE_RATE: u32 = 32_000;
/// Takes the edge off square and sawtooth waves.
const TONE_CUTOFF_HZ: f32 = 3600.0;
/// In seconds. A note rises and dies over a moment, or it would click.
const ATTACK: f64 = 0.004;
const RELEASE: f64 = 0.02;

/// Where a sound is in a buffer, in seconds.
pub struct Clip {
    pub buffer: AudioBuffer,
    pub start: f64,
    pub length: f64,
}

/// Renders sounds end to end in one buffer, since each new context computes its waveforms afresh.
pub async fn render(sounds: &[Sound]) -> Result<Vec<Clip>, JsValue> {
    let context = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
        1,
        sounds.iter().map(Sound::ms).sum::<u32>() * (SAMPLE_RATE / 1000),
        SAMPLE_RATE as f32,
    )?;
    let (noise, mut spans, mut ms) = (noise(&context)?, Vec::new(), 0);
    for sound in sounds {
        let span = [ms, ms + sound.ms()].map(|it| f64::from(it) / 1000.0);
        schedule(&context, &noise, sound, span)?;
        spans.push(span);
        ms += sound.ms();
    }
    let buffer: AudioBuffer = JsFuture::from(context.start_rendering()?).await?.into();
    let clip = |[start, end]: [f64; 2]| Clip { buffer: buffer.clone(), start, length: end - start };
    Ok(spans.into_iter().map(clip).collect())
}

fn schedule(
    context: &OfflineAudioContext,
    noise: &AudioBuffer,
    sound: &Sound,
    [from, to]: [f64; 2],
) -> Result<(), JsValue> {
    let time = |step: u32| from + f64::from(step * sound.step) / 1000.0;
    for track in &sound.tracks {
        let (source, cents, loudness) = instrument(context, noise, track)?;
        source.start_with_when(from)?;
        source.stop_with_when(to)?;
        for note in track.notes(sound.steps()).ok_or(JsValue::NULL)? {
            let (start, end) = (time(note.start), time(note.end) - RELEASE);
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
    Ok(())
}

/// Wires up a silent instrument. Returns its source, its pitch in cents above 440 Hz, and its loudness.
fn instrument(
    context: &OfflineAudioContext,
    noise: &AudioBuffer,
    track: &Track,
) -> Result<(AudioScheduledSourceNode, AudioParam, AudioParam), JsValue> {
    let (filter, envelope) = (context.create_biquad_filter()?, context.create_gain()?);
    envelope.gain().set_value(0.0);
    filter.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;

    let (source, cents): (AudioScheduledSourceNode, _) =
        if let Some(wave) = OscillatorType::from_js_value(&track.wave.as_str().into()) {
            let tone = context.create_oscillator()?;
            tone.set_type(wave);
            filter.frequency().set_value(TONE_CUTOFF_HZ);
            let cents = tone.detune();
            (tone.into(), cents)
        } else {
            let hiss = context.create_buffer_source()?;
            hiss.set_buffer(Some(noise));
            hiss.set_loop(true);
            filter.set_type(BiquadFilterType::Bandpass);
            filter.frequency().set_value(440.0);
            (hiss.into(), filter.detune())
        };
    source.connect_with_audio_node(&filter)?;
    Ok((source, cents, envelope.gain()))
}

fn noise(context: &OfflineAudioContext) -> Result<AudioBuffer, JsValue> {
    let (length, mut rng) = (SAMPLE_RATE / 4, Rng::new(0));
    let samples: Vec<f32> = (0..length).map(|_| rng.below(2001) as f32 / 1000.0 - 1.0).collect();
    let buffer = context.create_buffer(1, length, SAMPLE_RATE as f32)?;
    buffer.copy_to_channel(&samples, 0)?;
    Ok(buffer)
}
