//! A QR code that a terminal can show.

use std::env;
use std::path::Path;
use std::process::Command;

use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, EcLevel, QrCode};

/// White on black whatever the terminal's theme, since some scanners refuse an inverted code.
pub const QR_COLOURS: &str = "\x1b[97;40m";
pub const PLAIN: &str = "\x1b[0m";
const ON_BLACK: &str = "\x1b[40m";
const ON_WHITE: &str = "\x1b[107m";
/// Half of the standard's margin, so that the large code fits a console's 30 rows.
const MARGIN: usize = 2;
/// Under these code pages a Windows console draws block characters twice as wide as spaces. The
/// last is UTF-8, which keeps the font of the system's language and so may do the same.
const WIDE_CODE_PAGES: [u32; 6] = [932, 936, 949, 950, 54936, 65001];

pub fn qr_code(url: &str) -> String {
    if cfg!(windows) && !has_narrow_blocks(&code_page_report()) {
        in_spaces(url) + "\nIf the code is cut off, scroll up or enlarge this window.\n"
    } else {
        in_half_blocks(url)
    }
}

/// What `chcp` prints. Asking Windows directly would take unsafe code.
fn code_page_report() -> String {
    let chcp = env::var_os("SystemRoot").map(|root| Path::new(&root).join(r"System32\chcp.com"));
    let output = chcp.and_then(|chcp| Command::new(chcp).output().ok());
    output.map(|it| String::from_utf8_lossy(&it.stdout).into()).unwrap_or_default()
}

/// The report is in the user's language, and its last number is the code page.
fn has_narrow_blocks(report: &str) -> bool {
    let page = report.rsplit(|it: char| !it.is_ascii_digit()).find_map(|it| it.parse().ok());
    page.is_some_and(|page| !WIDE_CODE_PAGES.contains(&page))
}

fn encode(url: &str, level: EcLevel) -> QrCode {
    QrCode::with_error_correction_level(url, level)
        .expect("an address is far shorter than a QR code's limit")
}

fn in_half_blocks(url: &str) -> String {
    let code = encode(url, EcLevel::M);
    let ink_is_light =
        code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    ink_is_light.lines().map(|line| format!("  {QR_COLOURS}{line}{PLAIN}\n")).collect()
}

/// Twice as large, but in ASCII, which is the same width in every font.
fn in_spaces(url: &str) -> String {
    let code = encode(url, EcLevel::L);
    let (inside, whole) = (MARGIN..MARGIN + code.width(), 0..code.width() + 2 * MARGIN);
    let square = |x, y| {
        let is_dark = inside.contains(&x)
            && inside.contains(&y)
            && code[(x - MARGIN, y - MARGIN)] == Color::Dark;
        format!("{}  ", if is_dark { ON_BLACK } else { ON_WHITE })
    };
    let row = |y| format!("  {}{PLAIN}\n", String::from_iter(whole.clone().map(|x| square(x, y))));
    whole.clone().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn block_characters_are_used_only_under_a_code_page_known_to_keep_them_narrow() {
        for report in ["Active code page: 437\r\n", "Aktive Codepage: 850.\r\n"] {
            assert!(has_narrow_blocks(report), "{report}");
        }
        let (chinese, ..) = encoding_rs::GBK.encode("活动代码页: 936\r\n");
        for report in [&String::from_utf8_lossy(&chinese), "Active code page: 65001\r\n", ""] {
            assert!(!has_narrow_blocks(report), "{report}");
        }
    }

    #[test]
    fn the_code_in_spaces_is_ascii_and_fits_a_console_and_scans() {
        let url = "http://192.168.100.200:8080/";
        let text = in_spaces(url);
        assert!(text.is_ascii());
        let squares = |line: &str| {
            let squares = line.trim_start().strip_suffix(PLAIN).unwrap().split_terminator("  ");
            Vec::from_iter(squares.map(|colour| colour == ON_BLACK))
        };
        let rows = Vec::from_iter(text.lines().map(squares));
        assert!(rows.len() < 30);
        let side = rows.len() * 4;
        let mut image =
            rqrr::PreparedImage::prepare_from_bitmap(side, side, |x, y| rows[y / 4][x / 4]);
        assert_eq!(image.detect_grids()[0].decode().unwrap().1, url);
    }
}
