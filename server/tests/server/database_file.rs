//! SQLite's file: one that is lost, damaged, older, or on a full disk.

#![cfg(unix)]

use std::fs;
use std::time::Duration;

use sha2::{Digest, Sha384};

use crate::backups::{accounts, with_database};
use crate::support::{Sandbox, TestApp, eventually, refusal};

fn health(app: &TestApp) -> u16 {
    // The server repeats its last verdict for a second.
    app.server.skip(Duration::from_secs(1));
    app.server.get("/healthz").status().into()
}

/// A limit on the size of files fails writes as a full disk does, and needs no privileges.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_writes_clearly_while_reads_go_on_and_needs_no_restart() {
    let app = TestApp::start_by(|it| it.serve_after("trap '' XFSZ && export RECESS_LOG=off"));
    let (mei, pid) = (app.sign_up("mei", "setter"), app.server.child.id() as i32);
    let allow = |bytes| {
        rlimit::prlimit(pid, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
            .unwrap()
    };
    eventually(|| app.admin.column("/backups", "name").len() == 1);
    allow(0);
    for _ in 0..3 {
        mei.add("quokka").refused(507, "disk_full");
        mei.import("list=a", "zebu\nokapi").refused(507, "disk_full");
        app.guest().sign_up("jun", "player").refused(507, "disk_full");
        app.admin.get("/backups/now").refused(507, "disk_full");
        mei.get("/words/cat").expect(200);
        mei.get("/words/quokka").expect(404);
    }
    eventually(|| health(&app) == 507);

    allow(rlimit::INFINITY);
    mei.add("quokka").expect(201);
    assert_eq!(mei.import("list=a", "zebu\nokapi").expect(200).json["added"], 2);
    eventually(|| health(&app) == 200);
    assert_eq!(fs::read_dir(app.sandbox.data().join("backups")).unwrap().count(), 1);
}

#[test]
fn healthz_notices_a_database_that_is_deleted_or_overwritten() {
    let harms: [fn(_); 2] =
        [|it| fs::remove_file(it).unwrap(), |it| fs::write(it, [7; 9000]).unwrap()];
    for harm in harms {
        let app = TestApp::start_by(|it| it.serve_after("export RECESS_LOG=off"));
        assert_eq!(health(&app), 200);
        harm(app.sandbox.data().join("recess.db"));
        eventually(|| health(&app) == 503);
    }
}

#[test]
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
    sandbox.query(
        "CREATE TABLE _sqlx_migrations (version, description, success, checksum, execution_time)",
    );
    let scripts = [
        include_str!("../../migrations/0001_instance.sql"),
        include_str!("../../migrations/0002_accounts.sql"),
    ];
    for (version, script) in (1..).zip(scripts) {
        sandbox.query(script);
        let note = "INSERT INTO _sqlx_migrations (version, checksum) VALUES (?, ?)";
        sandbox.sqlite().execute(note, (version, &Sha384::digest(script)[..])).unwrap();
    }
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
