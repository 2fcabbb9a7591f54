//! The notation of `sounds.json`, which serves for a click and for a whole tune alike.

use serde::Deserialize;

/// An effect or a piece of music.
#[derive(Deserialize)]
pub struct Sound {
    pub name: String,
    /// Milliseconds for each step of the notes.
    pub step: u32,
    /// They sound together. A short one repeats for as long as the longest lasts.
    pub tracks: Vec<Track>,
}

/// One instrument, playing one note at a time.
#[derive(Deserialize)]
pub struct Track {
    /// `sine`, `triangle`, `square`, `sawtooth`, or `noise` around the note's pitch.
    pub wave: String,
    /// Loudness in per cent.
    pub gain: u32,
    /// Milliseconds in which a note fades to about a third.
    pub decay: u32,
    /// Semitones that each note bends by over its length.
    #[serde(default)]
    pub slide: i32,
    /// Steps with spaces between them: a note such as `C#4`, `-` to hold it, or `.` to rest.
    pub bars: Vec<String>,
}

/// A note, timed in steps.
#[derive(Debug, PartialEq, Eq)]
pub struct Note {
    pub start: u32,
    pub end: u32,
    /// Semitones above the A at 440 Hz.
    pub pitch: i32,
}

impl Sound {
    pub fn steps(&self) -> u32 {
        self.tracks.iter().map(|track| track.steps().count() as u32).max().unwrap_or_default()
    }

    pub fn ms(&self) -> u32 {
        self.steps() * self.step
    }
}

impl Track {
    fn steps(&self) -> impl Iterator<Item = &str> + Clone {
        self.bars.iter().flat_map(|bar| bar.split_ascii_whitespace())
    }

    /// The notes of the first `steps` steps, or `None` if one is misspelt.
    pub fn notes(&self, steps: u32) -> Option<Vec<Note>> {
        let mut notes: Vec<Note> = Vec::new();
        for (start, step) in (0..steps).zip(self.steps().cycle()) {
            match step {
                "." => {}
                "-" => notes.last_mut().filter(|note| note.end == start)?.end += 1,
                name => notes.push(Note { start, end: start + 1, pitch: pitch(name)? }),
            }
        }
        Some(notes)
    }
}

fn pitch(name: &str) -> Option<i32> {
    let (letter, sharp, octave) = match *name.as_bytes() {
        [letter, octave @ b'0'..=b'9'] => (letter, 0, octave),
        [letter, b'#', octave @ b'0'..=b'9'] => (letter, 1, octave),
        _ => return None,
    };
    let above_c = b"C D EF G A B".iter().position(|&other| other == letter)? as i32;
    Some(above_c + sharp - 9 + (i32::from(octave - b'0') - 4) * 12)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    fn notes(bar: &str, steps: u32) -> Option<Vec<(u32, u32, i32)>> {
        let track =
            Track { wave: "sine".into(), gain: 1, decay: 1, slide: 0, bars: vec![bar.into()] };
        Some(track.notes(steps)?.iter().map(|note| (note.start, note.end, note.pitch)).collect())
    }

    #[test]
    fn notes_hold_rest_and_repeat() {
        assert_eq!(notes("A4 - . C#5", 5).unwrap(), [(0, 2, 0), (3, 4, 4), (4, 5, 0)]);
        assert_eq!(["H4", "A", ". -"].map(|bar| notes(bar, 2)), [None, None, None]);
    }

    #[test]
    fn every_bank_is_well_written_and_its_tracks_stay_in_time() {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/assets");
        let banks = fs::read_dir(&assets).unwrap().map(|it| it.unwrap().file_name());
        let banks = banks.map(|it| it.into_string().unwrap());
        let banks =
            banks.chain(["lawn", "pond", "orchard", "crags"].map(|it| format!("garden/{it}")));
        let banks = Vec::from_iter(banks.filter(|it| assets.join(it).join("sounds.json").exists()));
        assert!(banks.len() > 1);
        for bank in banks {
            let file = fs::read(assets.join(&bank).join("sounds.json")).unwrap();
            let sounds: Vec<Sound> = serde_json::from_slice(&file).unwrap();
            let is_game = !["shell", "quiz", "room", "garden/lawn"].contains(&&*bank);
            assert_eq!(sounds.iter().any(|sound| sound.name == "music"), is_game);
            for sound in &sounds {
                for track in &sound.tracks {
                    assert!(track.notes(sound.steps()).is_some(), "{bank}.{}", sound.name);
                    assert_eq!(sound.steps() % track.steps().count() as u32, 0, "{}", sound.name);
                }
            }
        }
    }
}
