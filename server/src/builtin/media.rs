//! The built-in recordings and pictures.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use shared::words::media::{self, Library, MediaFile};
use zip::ZipArchive;

use super::{fingerprint, rows};

pub(super) static RECORDINGS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data/recordings");
pub(super) static PICTURE_ARCHIVE: &[u8] = include_bytes!("../../data/pictures.zip");

struct Recordings {
    /// A name comes from hashes, so that it changes with the sound and does not give the word away.
    names_by_key: HashMap<String, String>,
    files_by_name: HashMap<String, &'static [u8]>,
}

static SOUNDS: LazyLock<Recordings> = LazyLock::new(|| {
    let mut all = Recordings { names_by_key: HashMap::new(), files_by_name: HashMap::new() };
    for (file, checksum, content) in
        RECORDINGS.files().flat_map(|archive| unpack(archive.contents()))
    {
        let name = format!("{}{checksum:08x}.mp3", fingerprint(&[&file]));
        all.names_by_key.insert(file.trim_end_matches(".mp3").into(), name.clone());
        all.files_by_name.insert(name, content);
    }
    all
});

/// The words that are said in two ways, each with the senses that its recording is right for.
static TWO_SOUNDS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    rows(include_str!("../../data/two-sounds.tsv")).map(|[key, senses]| (key, senses)).collect()
});

/// Each row is a key, a picture and the senses that it shows. They are in the order of their keys.
static PICTURES: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| rows(include_str!("../../data/pictures.tsv")).collect());

static PICTURE_FILES: LazyLock<HashMap<String, &[u8]>> = LazyLock::new(|| {
    unpack(PICTURE_ARCHIVE).into_iter().map(|(name, _, content)| (name, content)).collect()
});

/// The name, checksum and content of each file of an archive that is not compressed.
///
/// A file ends where the next begins. Asking where it starts would read its header, and so bring the whole archive into memory.
pub(super) fn unpack(bytes: &'static [u8]) -> Vec<(String, u32, &'static [u8])> {
    let archive = ZipArchive::new(Cursor::new(bytes)).expect("the built-in archives are valid");
    let file = |index| {
        let (file, next) = (archive.by_index_data(index).ok()?, archive.by_index_data(index + 1));
        let end = next.map_or(archive.central_directory_start(), |it| it.header_start());
        let content = bytes.get(end.checked_sub(file.size())? as usize..end as usize)?;
        Some((file.name().ok()?.into(), file.crc32(), content))
    };
    (0..).map_while(file).collect()
}

/// The files inside this program.
pub struct BuiltIn;

impl Library for BuiltIn {
    fn recording_of(&self, key: &str) -> Option<MediaFile<'_>> {
        Some(MediaFile {
            name: SOUNDS.names_by_key.get(key)?,
            senses: TWO_SOUNDS.get(key).unwrap_or(&""),
        })
    }

    fn pictures_of(&self, key: &str) -> Vec<MediaFile<'_>> {
        let from = PICTURES.partition_point(|[word, ..]| *word < key);
        let own = PICTURES[from..].iter().take_while(|[word, ..]| *word == key);
        own.map(|[_, name, senses]| MediaFile { name, senses }).collect()
    }
}

pub fn recording_file(name: &str) -> Option<&'static [u8]> {
    SOUNDS.files_by_name.get(name).copied()
}

pub fn picture_file(name: &str) -> Option<&'static [u8]> {
    PICTURE_FILES.get(name).copied()
}

/// Every file, by its address below a site's.
pub fn all_files() -> impl Iterator<Item = (String, &'static [u8])> {
    let folders = [(media::AUDIO, &SOUNDS.files_by_name), (media::PICTURES, &*PICTURE_FILES)];
    folders.into_iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, &content)| (format!("{}{name}", &folder[1..]), content))
    })
}
