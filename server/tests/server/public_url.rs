//! What `--public-url` decides. `tests/proxy.spec.ts` plays through a real proxy.

use serde_json::json;

use crate::support::{SCRIPT, TestApp};

fn start() -> TestApp {
    TestApp::start_with(&["--public-url", "https://school.example/play"])
}

#[test]
fn everything_is_served_below_its_path_whether_or_not_a_proxy_takes_that_off() {
    let app = start();
    let get = |path: &str| app.guest().try_send("GET", path, "").unwrap();
    for below in ["/play", ""] {
        let page = get(&format!("{below}/blocks?seed=1")).expect(200);
        assert!(page.text.starts_with(
            r#"<base href="/play/"><meta name="public-url" content="https://school.example/play/">"#
        ));
        assert!(page.header("content-security-policy").contains("sha256-"));
        assert_eq!(get(&format!("{below}{SCRIPT}")).text, "play()");
        assert_eq!(get(&format!("{below}/api/v1/docs")).header("location"), "/play/api/v1/docs/");
        assert_eq!(get(&format!("{below}/api/v1/openapi.json")).json["servers"][0]["url"], "/play");
    }
    assert_eq!(get("/play?a=b").header("location"), "/play/?a=b");
    get(&format!("/playground{SCRIPT}")).expect(404);
}

#[test]
fn it_sets_the_cookie_the_allowed_origin_and_the_address_for_phones() {
    let app = start();
    let joined = app.guest().sign_up("mei", "player");
    let cookie = Vec::from_iter(joined.header("set-cookie").split("; "));
    assert!(cookie.contains(&"Secure") && cookie.contains(&"Path=/play/"), "{cookie:?}");
    let mei = app.guest().with_cookies(&joined);
    assert_eq!(mei.get("/addresses").json["items"], json!(["https://school.example/play/"]));
    for (origin, status) in [
        ("https://school.example", 200),
        ("http://school.example", 403),
        ("https://other.example", 403),
    ] {
        let page = mei.with("origin", origin);
        page.patch("/me", json!({ "nickname": "Mei" })).expect(status);
        assert_eq!(page.try_socket("").err().unwrap_or(200), status);
    }
}

#[test]
fn an_admin_is_told_when_the_address_is_no_longer_the_one_on_the_slips() {
    let [old, new] = ["http://10.0.0.9:8080/", "http://10.0.0.5:8080/"];
    let mut app = TestApp::start_with(&["--public-url", old]);
    let on_old_slips = |app: &TestApp| app.admin.get("/addresses").json["on_old_slips"].take();
    let add = |app: &TestApp, name| app.admin.post("/users", json!({ "names": name })).expect(200);
    add(&app, "Ann");
    assert_eq!(on_old_slips(&app), json!(null));

    app.restart(&["--public-url", new]);
    // New slips do not put the old ones right.
    add(&app, "Bob");
    assert_eq!(on_old_slips(&app), old);
    app.admin.patch("/addresses", json!({ "forget_old_slips": true })).expect(200);
    assert_eq!(on_old_slips(&app), json!(null));
    app.restart(&["--public-url", old]);
    assert_eq!(on_old_slips(&app), new);
}
