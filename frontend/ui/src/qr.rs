//! QR codes of long links, drawn in the browser so that no host is sent them.

use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;
/// A code with more modules a side than this gives up error correction for larger modules.
const COMFORTABLE_WIDTH: usize = 69;

pub struct Qr(QrCode);

impl Qr {
    /// `None` if no code can hold so much.
    pub fn of(link: &str) -> Option<Self> {
        let code = |level| QrCode::with_error_correction_level(link, level).ok();
        code(EcLevel::M)
            .filter(|it| it.width() <= COMFORTABLE_WIDTH)
            .or_else(|| code(EcLevel::L))
            .map(Self)
    }

    /// How many modules it has a side, with its border.
    pub fn side(&self) -> usize {
        self.0.width() + 2 * QUIET_ZONE
    }

    /// The column and the row of each dark module.
    pub fn dark_modules(&self) -> impl Iterator<Item = [usize; 2]> {
        let places = (0..self.0.width()).flat_map(|y| (0..self.0.width()).map(move |x| (x, y)));
        places
            .filter(|&place| self.0[place].select(true, false))
            .map(|(x, y)| [x + QUIET_ZONE, y + QUIET_ZONE])
    }

    /// A `data:` address for an image.
    pub fn address(&self) -> String {
        format!(
            "data:image/svg+xml,{}",
            platform::url::encode(&self.0.render::<svg::Color>().build())
        )
    }
}
