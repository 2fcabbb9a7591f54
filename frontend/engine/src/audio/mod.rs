//! Sound effects and music, synthesised from the notes in a bank's `sounds.json`.
//!
//! Each sound is rendered once, off the main thread. Playing it then costs one node, and music
//! loops without a gap and without a scheduler. Any failure here means silence, never an error.

mod score;
mod synth;

use std::cell::RefCell;

use platform::{assets, dom, json, settings};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    AudioBufferSourceNode, AudioContext, AudioContextState, AudioScheduledSourceNode, GainNode,
};

use score::Sound;
use synth::Clip;

/// How many effects share a buffer. Each one's nodes run for the whole of it, so more would cost more.
const BATCH: usize = 8;
/// Rendering a batch gives way to the player and to drawing, for up to this long.
const LONGEST_WAIT_MS: u32 = 300;

#[derive(Default)]
struct Mixer {
    is_on: bool,
    output: Option<Output>,
    /// Banks that are loaded or on their way.
    banks: Vec<&'static str>,
    /// Rendered sounds, named `bank.sound`.
    sounds: Vec<(String, Clip)>,
    /// The bank whose music should be heard.
    wanted_music: Option<&'static str>,
    /// The music that is playing, and the context's time at its first note.
    music: Option<(AudioBufferSourceNode, f64)>,
    /// How far into the music to start next time, in seconds.
    music_position: f64,
}

struct Output {
    context: AudioContext,
    music: GainNode,
    effects: GainNode,
}

thread_local! {
    /// A page has one audio output.
    static MIXER: RefCell<Mixer> = RefCell::default();
}

/// No action calls another, so the mixer is found borrowed only after a crash.
fn with(action: impl FnOnce(&mut Mixer) -> Result<(), JsValue>) {
    MIXER.with(|mixer| _ = mixer.try_borrow_mut().map(|mut mixer| action(&mut mixer)));
}

/// Takes up the sound settings.
pub fn configure() {
    with(|mixer| {
        mixer.is_on = settings::SOUND.is_on();
        set_session(mixer.is_on);
        mixer.set_volumes();
        mixer.cue_music()
    });
}

/// An iPhone's silent switch mutes every kind of session but `playback`. That kind stops other
/// apps' music, so it is given up while the sound is off.
fn set_session(is_on: bool) {
    let session = json::get(&gloo::utils::window().navigator(), "audioSession");
    if session.is_object() {
        json::set(&session, "type", &if is_on { "playback" } else { "ambient" }.into());
    }
}

/// Starts or restarts the output. Browsers allow that only in answer to the player, and may stop
/// it whenever the tab is hidden, so every key, tap and button calls this.
pub fn wake() {
    let mut is_new = false;
    with(|mixer| match &mixer.output {
        _ if !mixer.is_on => Ok(()),
        Some(Output { context, .. }) if context.state() == AudioContextState::Running => Ok(()),
        Some(Output { context, .. }) => context.resume().map(drop),
        None => {
            mixer.output = Some(Output::new()?);
            is_new = true;
            mixer.set_volumes();
            mixer.cue_music()
        }
    });
    if is_new {
        load("shell");
    }
}

/// Fetches and renders a bank, unless that has been done or the sound is off. A bank in a
/// subfolder, such as `garden/pond`, has music of its own and adds its effects to its parent's.
pub fn load(bank: &'static str) {
    with(|mixer| {
        if mixer.is_on && !mixer.banks.contains(&bank) {
            mixer.banks.push(bank);
            spawn_local(async move {
                if render_bank(bank).await.is_err() {
                    MIXER.with_borrow_mut(|mixer| mixer.banks.retain(|&other| other != bank));
                }
            });
        }
        Ok(())
    });
}

async fn render_bank(bank: &str) -> Result<(), JsValue> {
    let file = assets::json(&format!("{bank}/sounds.json")).await?;
    let sounds: Vec<Sound> = json::to_rust(file).ok_or(JsValue::NULL)?;
    let is_music = |sound: &Sound| sound.name == "music";
    // Music loops, so it needs a buffer to itself.
    let runs = sounds.chunk_by(|one, next| !is_music(one) && !is_music(next));
    for batch in runs.flat_map(|it| it.chunks(BATCH)) {
        dom::idle(LONGEST_WAIT_MS).await;
        let clips = synth::render(batch).await?;
        let parent = bank.split_once('/').filter(|_| !is_music(&batch[0]));
        let bank = parent.map_or(bank, |it| it.0);
        with(|mixer| {
            for (sound, clip) in batch.iter().zip(clips) {
                mixer.sounds.push((format!("{bank}.{}", sound.name), clip));
            }
            mixer.cue_music()
        });
    }
    Ok(())
}

/// Plays the effect `bank.sound`.
pub fn play(name: &str) {
    play_at(name, 1.0);
}

/// Plays an effect faster and higher, or slower and lower.
pub fn play_at(name: &str, rate: f32) {
    with(|mixer| match mixer.source(name) {
        // A stopped context would save effects up, and play them all at once later.
        Some((source, clip, output)) if output.context.state() == AudioContextState::Running => {
            source.playback_rate().set_value(rate);
            source.connect_with_audio_node(&output.effects)?;
            source.start_with_when_and_grain_offset_and_grain_duration(0.0, clip.start, clip.length)
        }
        _ => Ok(()),
    });
}

/// Plays a bank's `music` from where it stopped, or with `None` stops it.
pub fn set_music(bank: Option<&'static str>) {
    with(|mixer| {
        mixer.wanted_music = bank;
        mixer.cue_music()
    });
}

/// Stops the music, so that it starts next from its first note.
pub fn rewind_music() {
    set_music(None);
    MIXER.with_borrow_mut(|mixer| mixer.music_position = 0.0);
}

/// Silences everything for good.
pub fn shut_down() {
    with(|mixer| {
        mixer.is_on = false;
        mixer.cue_music()
    });
}

impl Output {
    fn new() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let (music, effects) = (context.create_gain()?, context.create_gain()?);
        music.connect_with_audio_node(&context.destination())?;
        effects.connect_with_audio_node(&context.destination())?;
        Ok(Self { context, music, effects })
    }
}

impl Mixer {
    fn set_volumes(&self) {
        let Some(Output { music, effects, .. }) = &self.output else { return };
        for (bus, setting) in
            [(music, &settings::MUSIC_VOLUME), (effects, &settings::EFFECTS_VOLUME)]
        {
            // Squared, the slider's travel is closer to what the ear hears.
            let level = if self.is_on { setting.number() as f32 / 100.0 } else { 0.0 };
            bus.gain().set_value(level * level);
        }
    }

    fn source(&self, name: &str) -> Option<(AudioBufferSourceNode, &Clip, &Output)> {
        let output = self.output.as_ref().filter(|_| self.is_on)?;
        let (_, clip) = self.sounds.iter().find(|(other, _)| other == name)?;
        let source = output.context.create_buffer_source().ok()?;
        source.set_buffer(Some(&clip.buffer));
        Some((source, clip, output))
    }

    /// Starts or stops the music so that it matches what is wanted and what is ready.
    fn cue_music(&mut self) -> Result<(), JsValue> {
        let Some(now) = self.output.as_ref().map(|it| it.context.current_time()) else {
            return Ok(());
        };
        match (self.wanted_music.filter(|_| self.is_on), &self.music) {
            (Some(bank), None) => {
                let Some((source, &Clip { length, .. }, output)) =
                    self.source(&format!("{bank}.music"))
                else {
                    return Ok(());
                };
                let position =
                    self.music_position - (self.music_position / length).floor() * length;
                source.set_loop(true);
                source.connect_with_audio_node(&output.music)?;
                source.start_with_when_and_grain_offset(0.0, position)?;
                self.music = Some((source, now - position));
            }
            (None, Some((source, began))) => {
                AudioScheduledSourceNode::stop(source)?;
                (self.music_position, self.music) = (now - began, None);
            }
            (Some(_), Some(_)) | (None, None) => {}
        }
        Ok(())
    }
}
