//! What `recess serve` prints: where to go, and a QR code for phones.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::auth::Secret;
use crate::network;

/// White on black whatever the terminal's theme, since some scanners refuse an inverted code.
const QR_COLOURS: &str = "\x1b[97;40m";
const PLAIN: &str = "\x1b[0m";

/// The greeting of a server bound to `bound`, on a machine with these interface addresses.
/// `setup` is the first-admin code, while there is no admin.
pub fn text(
    bound: SocketAddr,
    interfaces: Vec<IpAddr>,
    data: &Path,
    setup: Option<&Secret>,
) -> String {
    let network = network::urls(bound, interfaces);
    let local = match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    let local = network::url(local, bound.port());

    let mut lines = vec!["Recess is open. Press Ctrl+C to close it.\n".to_owned()];
    lines.push(format!("  On this computer  {local}"));
    lines.extend(network.iter().map(|url| format!("  On your network   {url}")));
    lines.push(format!("  Data folder       {}\n", data.display()));
    lines.push(match network.first() {
        Some(url) => format!("Scan with a phone on the same network:\n\n{}", qr_code(url)),
        None if bound.ip().is_loopback() => {
            format!("Only this computer can connect. For phones, use --listen {}.", bound.port())
        }
        None => "This computer is on no network, so phones cannot connect yet.".into(),
    });
    lines.extend(setup.map(|code| {
        format!(
            "\nTo become the admin, open this link. It works once.\n\n  {local}admin/setup#{}\n",
            code.reveal()
        )
    }));
    lines.join("\n")
}

fn qr_code(url: &str) -> String {
    let code = QrCode::new(url).expect("an address is far shorter than a QR code's limit");
    let ink_is_light =
        code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    ink_is_light.lines().map(|line| format!("  {QR_COLOURS}{line}{PLAIN}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn banner(bound: &str, interfaces: &[&str]) -> String {
        let interfaces = interfaces.iter().map(|ip| ip.parse().unwrap()).collect();
        text(bound.parse().unwrap(), interfaces, Path::new("data"), None)
    }

    /// Reads the code as a camera would, with ink as light.
    fn scan(banner: &str) -> Option<String> {
        let rows: Vec<Vec<char>> = banner
            .lines()
            .filter_map(|line| line.split_once(QR_COLOURS)?.1.strip_suffix(PLAIN))
            .map(|row| row.chars().collect())
            .collect();
        let (width, height) = (rows.first()?.len() * 4, rows.len() * 8);
        let mut image = rqrr::PreparedImage::prepare_from_bitmap(width, height, |x, y| {
            let half = if y % 8 < 4 { '▀' } else { '▄' };
            ![half, '█'].contains(&rows[y / 8][x / 4])
        });
        Some(image.detect_grids().first()?.decode().ok()?.1)
    }

    #[test]
    fn the_code_leads_to_the_address_that_phones_most_likely_reach() {
        let interfaces = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.7", "fd00::7"];
        let text = banner("0.0.0.0:8080", &interfaces);
        let urls: Vec<_> = text.split_whitespace().filter(|it| it.starts_with("http")).collect();
        let expected = ["127.0.0.1", "192.168.1.7", "172.17.0.1"];
        assert_eq!(urls, expected.map(|ip| format!("http://{ip}:8080/")));
        assert_eq!(scan(&text).as_deref(), Some("http://192.168.1.7:8080/"));
    }

    #[test]
    fn a_server_on_one_address_names_no_other() {
        let text = banner("10.0.0.5:80", &["192.168.1.7", "10.0.0.5"]);
        assert!(!text.contains("192.168"));
        assert_eq!(scan(&text).as_deref(), Some("http://10.0.0.5:80/"));
    }

    #[test]
    fn a_server_that_phones_cannot_reach_says_why_and_shows_no_code() {
        let private = banner("127.0.0.1:8080", &["192.168.1.7"]);
        let offline = banner("0.0.0.0:8080", &["127.0.0.1"]);
        assert!(private.contains("--listen 8080") && offline.contains("no network"));
        assert_eq!((scan(&private), scan(&offline)), (None, None));
    }
}
