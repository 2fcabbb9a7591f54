//! How the caller wants a file to be read.

use super::columns::Choices;
use super::lines::Separator;
use super::position::Position;

/// What the caller knows about a file. Everything left out is worked out.
#[derive(Clone, Default)]
#[cfg_attr(feature = "server", derive(clap::Args))]
#[cfg_attr(feature = "server", group(id = "reading"))]
pub struct Options {
    /// The file's encoding, such as utf-8 or gbk
    #[cfg_attr(feature = "server", arg(long))]
    pub charset: Option<String>,
    /// What stands between columns: any text, or tab, comma, semicolon, space or none. With `any`
    /// there are no columns or titles, only entries with commas or the like between them
    #[cfg_attr(feature = "server", arg(long, allow_hyphen_values = true))]
    pub separator: Option<Separator>,
    #[cfg_attr(feature = "server", command(flatten))]
    pub columns: Choices,
    /// Read only these sheets of a workbook, given by number or name with commas between
    #[cfg_attr(feature = "server", arg(long, value_delimiter = ','))]
    pub sheets: Vec<String>,
    /// File each sheet in a list named after it. With --list, that name goes in front
    #[cfg_attr(feature = "server", arg(long))]
    pub sheet_lists: bool,
    /// Leave out these rows, with commas between: 5 is line 5, 2:5 is that line of sheet 2, and
    /// 5.3 is the third entry on line 5
    #[cfg_attr(feature = "server", arg(long, value_name = "ROWS", value_delimiter = ','))]
    pub omit: Vec<Position>,
}
