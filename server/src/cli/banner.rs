//! What `recess serve` prints: where to go, and a QR code for phones.

mod qr;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

use crate::auth::Secret;
use crate::http::PublicUrl;
use crate::network;
use crate::store::PostgresUrl;
use qr::qr_code;

const FIREWALL: &str = if cfg!(windows) {
    "open “Allow an app through Windows Firewall” from the Start menu, and tick both Private and Public for recess"
} else if cfg!(target_os = "macos") {
    "allow recess under System Settings > Network > Firewall > Options"
} else {
    "open the port in the firewall, as with `sudo ufw allow PORT/tcp`"
};

pub const FIREWALL_PROMPT: &str = "\
The first time, Windows asks whether to allow Recess on networks. Tick both Private and Public, and
choose Allow: that is how phones reach it. If you cancel, it still works on this computer alone.
Leave this window open. Closing it closes Recess.

第一次运行时，Windows 会询问是否允许“课间”访问网络。请勾选“专用”和“公用”，再点“允许”，手机才能连上。
如果点了“取消”，就只能在这台电脑上使用。请不要关闭这个窗口，关闭后“课间”就停止了。
";

pub struct Banner<'a> {
    pub bound: SocketAddr,
    /// The addresses of this machine.
    pub interfaces: Vec<IpAddr>,
    pub public_url: Option<&'a PublicUrl>,
    pub data: &'a Path,
    pub postgres: Option<&'a PostgresUrl>,
    /// The first-admin code, while there is no admin.
    pub setup: Option<&'a Secret>,
}

impl Banner<'_> {
    pub fn text(&self) -> String {
        let (port, mut lines) =
            (self.bound.port(), vec!["Recess is open. Press Ctrl+C to close it.\n".into()]);
        let (label, others) = match self.public_url {
            Some(url) => ("For everyone    ", vec![url.to_string()]),
            None => ("On your network ", network::urls(self.bound, self.interfaces.clone())),
        };
        lines.push(format!("  On this computer  {}", self.local()));
        lines.extend(others.iter().map(|url| format!("  {label}  {url}")));
        lines.extend(self.postgres.map(|url| format!("  Database          {url}")));
        lines.push(format!("  Data folder       {}\n", self.data.display()));
        lines.push(match others.first() {
            Some(url) if self.public_url.is_some() => format!("Scan with a phone:\n\n{}", qr_code(url)),
            Some(url) => format!(
                "Scan with a phone on the same network:\n\n{}\nIf phones cannot connect, {}.\n\
                Some school and guest Wi-Fi keeps devices apart; then use a phone's hotspot for all of them.",
                qr_code(url),
                FIREWALL.replace("PORT", &port.to_string())
            ),
            None if self.bound.ip().is_loopback() => {
                format!("Only this computer can connect. For phones, use --listen {port}.")
            }
            None => "This computer is on no network, so phones cannot connect yet.".into(),
        });
        let invite =
            |link| format!("\nTo become the admin, open this link. It works once.\n\n  {link}\n");
        lines.extend(self.setup_link().map(invite));
        lines.join("\n")
    }

    pub fn setup_link(&self) -> Option<String> {
        let home = self.public_url.map_or_else(|| self.local(), PublicUrl::to_string);
        Some(format!("{home}admin/setup#{}", self.setup?.reveal()))
    }

    pub fn local(&self) -> String {
        let ip = match self.bound.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        network::url(ip, self.bound.port()) + self.public_url.map_or("", |it| &it.path()[1..])
    }
}

#[cfg(test)]
mod tests {
    use super::qr::{PLAIN, QR_COLOURS};
    use super::*;

    fn banner(bound: &str, interfaces: &[&str]) -> String {
        let interfaces = interfaces.iter().map(|ip| ip.parse().unwrap()).collect();
        let (bound, data) = (bound.parse().unwrap(), Path::new("data"));
        Banner { bound, interfaces, public_url: None, data, postgres: None, setup: None }.text()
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
    fn the_code_leads_to_the_first_address_that_phones_can_reach() {
        let interfaces = ["127.0.0.1", "169.254.3.3", "192.168.1.7", "172.17.0.1", "fd00::7"];
        let text = banner("0.0.0.0:8080", &interfaces);
        let urls: Vec<_> = text.split_whitespace().filter(|it| it.starts_with("http")).collect();
        let expected = ["127.0.0.1", "192.168.1.7", "172.17.0.1"];
        assert_eq!(urls, expected.map(|ip| format!("http://{ip}:8080/")));
        assert_eq!(scan(&text).as_deref(), Some("http://192.168.1.7:8080/"));
        assert!(text.to_lowercase().contains("firewall"));
    }

    #[test]
    fn a_public_url_is_in_the_code_and_the_first_admins_link() {
        let (url, code) = ("https://school.example/play".parse().unwrap(), Secret::from("x"));
        let (bound, data) = ("127.0.0.1:80".parse().unwrap(), Path::new("data"));
        let banner = Banner {
            bound,
            interfaces: Vec::new(),
            public_url: Some(&url),
            data,
            postgres: None,
            setup: Some(&code),
        };
        assert_eq!(scan(&banner.text()).as_deref(), Some("https://school.example/play/"));
        assert!(banner.text().contains("https://school.example/play/admin/setup#x"));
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
