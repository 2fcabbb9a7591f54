//! The packed site inside the binary, offered to `ServeDir` as a file system.

use std::future::{Ready, ready};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::SystemTime;

use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata};

use crate::bundle;

/// The files that the build script packed.
#[derive(Clone)]
pub struct Embedded;

/// One embedded file.
#[derive(Clone)]
pub struct Entry(&'static include_dir::File<'static>);

impl Entry {
    fn find(path: &Path) -> io::Result<Self> {
        let file = bundle::FILES.get_file(path.strip_prefix(".").unwrap_or(path));
        file.map(Self).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl AsRef<[u8]> for Entry {
    fn as_ref(&self) -> &[u8] {
        self.0.contents()
    }
}

impl Metadata for Entry {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        self.0.metadata().map(|it| it.modified()).ok_or(io::ErrorKind::Unsupported.into())
    }

    fn len(&self) -> u64 {
        self.0.contents().len() as u64
    }
}

impl Backend for Embedded {
    type File = Opened;
    type Metadata = Entry;
    type OpenFuture = Ready<io::Result<Opened>>;
    type MetadataFuture = Ready<io::Result<Entry>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(Entry::find(&path).map(|entry| Opened(Cursor::new(entry))))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        ready(Entry::find(&path))
    }
}

/// An [`Entry`] being read.
pub struct Opened(Cursor<Entry>);

impl File for Opened {
    type Metadata = Entry;
    type MetadataFuture<'a> = Ready<io::Result<Entry>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.0.get_ref().clone()))
    }
}

impl AsyncRead for Opened {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncSeek for Opened {
    fn start_seek(mut self: Pin<&mut Self>, to: io::SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(to)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
