//! Lists in links, and the static site that they lead to.

use serde_json::json;
use shared::words::PortableList;

use crate::support::{Sandbox, TestApp, refusal};

fn opened(link: &str, site: &str) -> String {
    let fragment = link.trim_end().strip_prefix(&format!("{site}list/#")).unwrap();
    PortableList::from_fragment(fragment).unwrap().text()
}

#[test]
fn a_link_leads_to_the_site_that_an_admin_has_named_however_it_was_typed() {
    let app = TestApp::start();
    let words = json!({ "name": "Pets", "words": [{ "word": "cat", "meaning_zh": "喵星人" }, { "word": "dog" }] });
    app.guest().post("/links", words.clone()).refused(422, "site_not_named");
    let name = |typed| app.admin.patch("/addresses", json!({ "static_site": typed }));
    for typed in ["https://pages.example/recess", " Pages.example/recess/index.html "] {
        name(typed).expect(200);
        let link = app.guest().post("/links", words.clone()).expect(200);
        assert_eq!(
            opened(link.string("url"), "https://pages.example/recess/"),
            "Pets\ncat\t喵星人\ndog"
        );
    }
    for typed in
        ["javascript:alert(1)", "recess", "https://pages.example/?a", "ftp://pages.example"]
    {
        name(typed).refused(422, "site_invalid");
    }
    assert!(name("").expect(200).json["static_site"].is_null());
}

#[test]
fn the_server_is_public_only_to_one_who_has_come_by_a_public_name_from_a_public_address() {
    let app = TestApp::start_with(&["--trusted-proxy", "127.0.0.1"]);
    let is_public = |(host, from)| {
        app.guest().with("host", host).with("x-forwarded-for", from).get("/addresses").json["public"]
            == true
    };
    let visits = [
        ("room12.local", "203.0.113.9"),
        ("school.example", "10.0.0.5"),
        ("school.example", "203.0.113.9"),
    ];
    assert_eq!(visits.map(is_public), [false, false, true]);
}

#[test]
fn the_command_carries_a_list_or_some_of_its_units() {
    let (sandbox, site) = (Sandbox::seeded(), "https://pages.example/");
    let link = ["words", "link", "--list", "小学", "--site", site];
    let units =
        opened(&sandbox.output(&[&link[..], &["--unit", "2", "--units", "2"]].concat()), site);
    assert_eq!((units.lines().next(), units.lines().count()), (Some("小学 (11–30)"), 21));
    assert!(refusal(&mut sandbox.recess(&link)).contains("at most 300 words"));
    assert!(refusal(&mut sandbox.recess(&link[..4])).contains("--site"));
}

#[test]
fn the_site_is_never_written_over_other_files() {
    let sandbox = Sandbox::new();
    sandbox.write("index.html", "mine");
    assert!(refusal(&mut sandbox.recess(&["site", "."])).contains("not empty"));
}
