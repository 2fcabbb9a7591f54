/// A file's path within the site, and its content.
pub type File = (String, Vec<u8>);
