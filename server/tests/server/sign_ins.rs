//! How long a sign-in lasts, and who can hold one up.

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, TestApp, eventually};

fn is_kept(app: &TestApp, username: &str, mut form: Value) -> bool {
    (form["username"], form["password"]) = (json!(username), json!(PASSWORD));
    let cookie = app.guest().post("/session", form).expect(200).header("set-cookie").to_owned();
    assert!(cookie.starts_with("recess_session="));
    cookie.contains("Max-Age=7776000")
}

/// How many sign-ins have more than an hour left.
fn fresh_sign_ins(app: &TestApp) -> usize {
    app.sandbox
        .query(&format!(
            "SELECT hash FROM tokens WHERE expires_at > {}",
            jiff::Timestamp::now().as_millisecond() + 3_600_000
        ))
        .len()
}

fn pass_ninety_minutes(app: &TestApp) {
    app.sandbox.query("UPDATE tokens SET expires_at = expires_at - 90 * 60000");
}

#[test]
fn a_sign_in_is_kept_if_asked_and_by_default_only_for_a_player_on_a_phone_or_in_a_family() {
    let app = TestApp::start();
    app.sign_up("mei", "player");
    app.sign_up("jun", "setter");
    let forms = [
        json!({}),
        json!({ "handheld": true }),
        json!({ "keep_signed_in": true }),
        json!({ "handheld": true, "keep_signed_in": false }),
    ];
    let kept = |username| forms.clone().map(|form| is_kept(&app, username, form));
    assert_eq!(
        [kept("mei"), kept("jun")],
        [[false, true, true, false], [false, false, true, false]]
    );
    app.admin.patch("/settings", json!({ "family": true })).expect(200);
    assert_eq!(kept("jun"), [true, true, true, false]);
}

#[test]
fn a_sign_in_that_is_not_kept_ends_after_two_idle_hours() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    for _ in 0..2 {
        pass_ninety_minutes(&app);
        mei.get("/me").expect(200);
        eventually(|| fresh_sign_ins(&app) == 1);
    }
    pass_ninety_minutes(&app);
    mei.with("recess-unattended", "true").get("/me").expect(200);
    mei.socket().until("idle");
    // This is written after whatever those two might have had written.
    app.admin.patch("/settings", json!({})).expect(200);
    pass_ninety_minutes(&app);
    mei.get("/me").refused(401, "sign_in_needed");
    app.admin.get("/me").expect(200);
}

#[test]
fn a_kept_sign_in_outlasts_idleness_until_its_account_becomes_an_admins() {
    let app = TestApp::start();
    app.sign_up("mei", "player");
    let reply = app.guest().post(
        "/session",
        json!({ "username": "mei", "password": PASSWORD, "keep_signed_in": true }),
    );
    let tablet = app.guest().with_cookies(&reply);
    (0..2).for_each(|_| pass_ninety_minutes(&app));
    app.admin.patch("/users/mei", json!({ "role": "admin" })).expect(200);
    assert_eq!(tablet.get("/me").string("role"), "admin");
    (0..2).for_each(|_| pass_ninety_minutes(&app));
    tablet.get("/me").expect(401);
}

#[test]
fn a_pupil_who_keeps_guessing_holds_up_no_classmate_at_the_same_address() {
    let app = TestApp::start_with(&["--limit", "passwords-per-minute=15"]);
    app.sign_up("mei", "player");
    let browser = || -> Client { app.guest().with_cookies(&app.guest().get("/session")) };
    for guesser in [browser(), app.guest()] {
        let statuses =
            Vec::from_iter((0..40).map(|_| guesser.sign_in("mei", "a wrong guess").status));
        assert!(statuses[..10] == [401; 10] && statuses.contains(&429));
        browser().sign_in("mei", PASSWORD).expect(200);
    }
}
