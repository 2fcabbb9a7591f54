//! A dictation as one MP3 file. The built-in recordings share one format, so their frames can simply follow one another.

use alloc::vec::Vec;

/// A frame of that format, 22,050 Hz mono, at its lowest rate: this header and then zeros.
const SILENT_HEADER: [u8; 4] = [0xff, 0xf3, 0x10, 0xc4];
const SILENT_BYTES: usize = 26;
const FRAMES_A_SECOND: usize = 38;
const SECONDS_BEFORE_REPEAT: usize = 2;
const SECONDS_TO_WRITE: usize = 6;

/// Says each entry twice, and leaves time to write it.
pub fn mp3(entries: &[Vec<u8>]) -> Vec<u8> {
    let mut file = silence(1);
    for said in entries {
        file.extend(
            [&said[..], &silence(SECONDS_BEFORE_REPEAT), said, &silence(SECONDS_TO_WRITE)].concat(),
        );
    }
    file
}

fn silence(seconds: usize) -> Vec<u8> {
    let mut frame = SILENT_HEADER.to_vec();
    frame.resize(SILENT_BYTES, 0);
    frame.repeat(seconds * FRAMES_A_SECOND)
}
