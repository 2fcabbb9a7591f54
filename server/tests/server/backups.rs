//! Backing up, restoring, and refusing a database that is not fit to open.

use std::fs;

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use crate::support::{PASSWORD, Sandbox, TestApp, block_on, eventually, refusal};

fn accounts(sandbox: &Sandbox) -> Vec<String> {
    sandbox.query("SELECT username FROM users WHERE role = 'player' ORDER BY id")
}

fn with_database() -> Sandbox {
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
    let mut app = TestApp::start();
    eventually(|| app.admin.column("/backups", "name").len() == 1);
    let daily = app.admin.column("/backups", "name").remove(0);
    app.sign_up("mei", "player");
    assert!(refusal(&mut app.sandbox.recess(&["restore", &daily])).contains("already running"));

    // Killed, so that the account is only in the write-ahead log.
    app.server.kill();
    let sandbox = &app.sandbox;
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
    fs::write(sandbox.data().join("recess.db"), "").unwrap();
    assert!(refusal(&mut sandbox.recess(&["backup"])).contains("empty"));
}

#[test]
#[cfg(unix)]
fn the_days_backup_has_all_up_to_closing_and_a_lost_database_is_not_replaced_by_a_blank_one() {
    let mut app = TestApp::start();
    app.sign_up("mei", "player");
    app.server.signal("INT");
    app.server.child.wait().unwrap();
    let sandbox = &app.sandbox;
    fs::remove_file(sandbox.data().join("recess.db")).unwrap();
    assert!(refusal(&mut sandbox.serve()).contains("it is missing"));
    let list = sandbox.output(&["restore"]);
    sandbox
        .output(&["restore", list.split_whitespace().find(|it| it.starts_with("daily-")).unwrap()]);
    assert_eq!(accounts(sandbox), ["mei"]);
}

#[test]
fn an_unusable_database_is_refused_untouched_with_its_cause_and_cannot_be_restored_from() {
    let good = with_database();
    good.output(&["backup", "good.db"]);
    let whole = fs::read(good.path("good.db")).unwrap();
    let after = |sql| {
        let sandbox = with_database();
        sandbox.query(sql);
        fs::read(sandbox.data().join("recess.db")).unwrap()
    };
    let half = whole.len() / 2;
    for (content, cause) in [
        ("not a database ".repeat(100).into(), "file is not a database"),
        (whole[..half].to_vec(), "damaged"),
        ([&whole[..half], &[7; 9000], &whole[half + 9000..]].concat(), "damaged"),
        ([&whole[..47], &[0x7f], &whole[48..]].concat(), "damaged"),
        (Vec::new(), "empty"),
        (after("DROP TABLE _sqlx_migrations"), "another program's"),
        (
            after("INSERT INTO _sqlx_migrations VALUES (9999, '', 0, TRUE, x'00', 0)"),
            "newer release",
        ),
    ] {
        let sandbox = Sandbox::new();
        let (database, backups) =
            (sandbox.data().join("recess.db"), sandbox.data().join("backups"));
        fs::create_dir_all(&backups).unwrap();
        fs::write(backups.join("good.db"), &whole).unwrap();
        fs::write(&database, &content).unwrap();
        for mut command in [sandbox.serve(), sandbox.recess(&["token", "create", "x"])] {
            let message = refusal(&mut command);
            assert!(message.contains(cause) && message.contains("recess restore"), "{message}");
        }
        assert!(refusal(good.recess(&["restore"]).arg(&database)).contains(cause));
        assert!(fs::read(&database).unwrap() == content, "{cause}");

        sandbox.output(&["restore", "good.db"]);
        assert_eq!(sandbox.output(&["restore"]).matches(".db").count(), 1);
        assert_eq!([accounts(&sandbox), accounts(&good)], [["mei"]; 2]);
    }
}

#[test]
fn an_older_database_is_backed_up_as_it_was_before_it_is_upgraded() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.data()).unwrap();
    let file = SqliteConnectOptions::new().filename(sandbox.data().join("recess.db"));
    block_on(async {
        let mut connection = file.create_if_missing(true).connect().await.unwrap();
        sqlx::migrate!().run_to(2, &mut connection).await.unwrap();
    });
    for _ in 0..2 {
        sandbox.output(&["token", "create", "x"]);
    }
    let mut backups = fs::read_dir(sandbox.data().join("backups")).unwrap();
    let (backup, other) = (backups.next().unwrap().unwrap(), Sandbox::new());
    assert!(backup.file_name().to_str().unwrap().eq("before-upgrade-2.db"));
    assert!(backups.next().is_none());
    other.output(&["restore", backup.path().to_str().unwrap()]);
    assert_eq!(other.query("SELECT MAX(version) || '' FROM _sqlx_migrations"), ["2"]);
}

#[test]
#[cfg(unix)]
fn a_stopped_server_is_backed_up_with_its_log_when_nothing_can_be_made_beside_its_database() {
    let mut app = TestApp::start();
    app.sign_up("mei", "player");
    app.server.kill();
    // As on a full or read-only disk, SQLite cannot make the index of its log.
    let (sandbox, index) = (&app.sandbox, app.sandbox.data().join("recess.db-shm"));
    fs::remove_file(&index).unwrap();
    std::os::unix::fs::symlink("/nowhere/index", &index).unwrap();

    let refused = refusal(&mut sandbox.serve());
    assert!(refused.contains("has room") && !refused.contains("restore"), "{refused}");
    let (backup, other) = (sandbox.path(sandbox.output(&["backup"]).trim()), Sandbox::new());
    other.output(&["restore", backup.to_str().unwrap()]);
    assert_eq!(accounts(&other), ["mei"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_restore_that_fails_or_is_killed_changes_nothing_and_leaves_no_part_of_a_backup() {
    let sandbox = with_database();
    sandbox.output(&["backup", "small.db"]);
    sandbox.query("CREATE TABLE ballast AS SELECT RANDOMBLOB(9000000)");
    let files = || {
        let entries =
            [sandbox.data(), sandbox.data().join("backups")].map(|it| fs::read_dir(it).unwrap());
        let names =
            entries.into_iter().flatten().map(|it| it.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(
            names.filter(|it| it.starts_with(".partial") || it.starts_with("before-restore")),
        )
    };
    // The backup fits under this limit, and the database that it would replace does not.
    let restore_after =
        |script: &str| sandbox.after(&format!("{script} ulimit -f 16000"), "restore small.db");
    assert!(refusal(&mut restore_after("trap '' XFSZ &&")).contains("nothing was restored"));
    assert_eq!(files(), [""; 0]);
    assert_eq!(restore_after("").output().unwrap().status.code(), None);
    assert!(refusal(&mut sandbox.recess(&["restore"])).contains("no backups"));
    assert_eq!(sandbox.query("SELECT 'kept' FROM ballast"), ["kept"]);

    sandbox.output(&["restore", "small.db"]);
    assert!(matches!(&files()[..], [only] if only.starts_with("before-restore")), "{:?}", files());
}

#[test]
#[cfg(unix)]
fn the_restore_command_that_an_admin_is_shown_restores_into_that_servers_folder() {
    let mut app = TestApp::start();
    eventually(|| app.admin.column("/backups", "name").len() == 1);
    let backups = app.admin.get("/backups");
    app.sign_up("late", "player");
    app.server.kill();
    let options = backups.string("restore_command").strip_prefix("recess ").unwrap();
    let command = format!("{options} {}", backups.json["items"][0]["name"]);
    let said = Sandbox::new().after("true", &command).output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains(app.sandbox.data().to_str().unwrap()));
    assert!(accounts(&app.sandbox).is_empty());
}
