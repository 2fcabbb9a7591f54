//! Backing up and restoring, on either engine.

use std::fs;

use crate::support::{PASSWORD, Sandbox, TestApp, eventually, refusal};

pub fn accounts(sandbox: &Sandbox) -> Vec<String> {
    sandbox.query("SELECT username FROM users WHERE role = 'player' ORDER BY id")
}

pub fn with_database() -> Sandbox {
    let sandbox = Sandbox::seeded();
    sandbox.output(&["user", "create", "mei", "--role", "player"]);
    sandbox
}

#[test]
fn a_backup_from_the_command_or_the_api_restores_on_another_machine() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let made = app.sandbox.path(app.sandbox.output(&["backup"]).trim());
    let download = app.admin.get("/backups/now").expect(200);
    assert!(download.header("content-disposition").starts_with("attachment"));
    fs::write(app.sandbox.path("下载.db"), download.bytes).unwrap();
    app.sign_up("late", "player");

    for file in [made, app.sandbox.path("下载.db")] {
        let other = Sandbox::new();
        other.output(&["restore", file.to_str().unwrap()]);
        assert_eq!(accounts(&other), ["mei"]);
        mei.at(&other.start().address).get("/me").expect(200);
    }
}

#[test]
fn restoring_waits_for_the_server_to_close_and_can_be_undone() {
    let mut app = TestApp::start_on(Sandbox::new());
    eventually(|| app.admin.column("/backups", "name").len() == 1);
    let daily = app.admin.column("/backups", "name").remove(0);
    app.sign_up("mei", "player");
    assert!(refusal(&mut app.sandbox.recess(&["restore", &daily])).contains("already running"));

    // Killed, so that the account is only in the write-ahead log.
    app.server.kill();
    let sandbox = &app.sandbox;
    sandbox.end_leases();
    assert!(sandbox.output(&["restore"]).contains(&daily));
    let said = sandbox.output(&["restore", &daily]);
    assert!(accounts(sandbox).is_empty());
    sandbox.output(&["restore", said.split_once("is now ").unwrap().1.trim()]);
    sandbox.start().guest().sign_in("mei", PASSWORD).expect(200);
}

#[test]
fn a_backup_never_replaces_a_file_nor_invents_a_database() {
    let sandbox = with_database();
    sandbox.write("notes.txt", "mine");
    assert!(refusal(&mut sandbox.recess(&["backup", "notes.txt"])).contains("there already"));
    assert_eq!(fs::read_to_string(sandbox.path("notes.txt")).unwrap(), "mine");
    for missing in ["none/a.db", "none/"] {
        assert!(refusal(&mut sandbox.recess(&["backup", missing])).contains("no folder"));
    }
    assert_ne!(sandbox.output(&["backup"]), sandbox.output(&["backup"]));
    assert!(refusal(&mut Sandbox::new().recess(&["backup"])).contains("no Recess database"));
    if sandbox.database_url().is_none() {
        fs::write(sandbox.data().join("recess.db"), "").unwrap();
        assert!(refusal(&mut sandbox.recess(&["backup"])).contains("empty"));
    }
}
