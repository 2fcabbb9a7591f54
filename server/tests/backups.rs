//! Backing up, restoring, and refusing a database that is not fit to open.

mod support;

use std::fs;

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use support::{Machine, PASSWORD, School, block_on, eventually, refusal};

fn accounts(machine: &Machine) -> Vec<String> {
    machine.query("SELECT username FROM users WHERE role = 'player' ORDER BY id")
}

fn with_database() -> Machine {
    let machine = Machine::new();
    machine.output(&["user", "create", "mei", "--role", "player"]);
    machine
}

#[test]
fn a_backup_from_the_command_or_the_api_restores_on_another_machine() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let made = school.machine.path(school.machine.output(&["backup"]).trim());
    let download = school.admin.get("/backups/now").expect(200);
    assert!(download.header("content-disposition").starts_with("attachment"));
    fs::write(school.machine.path("下载.db"), download.bytes).unwrap();
    school.join("late", "player");

    for file in [made, school.machine.path("下载.db")] {
        let other = Machine::new();
        other.output(&["restore", file.to_str().unwrap()]);
        assert_eq!(accounts(&other), ["mei"]);
        mei.at(&other.start().address).get("/me").expect(200);
    }
}

#[test]
fn restoring_waits_for_the_server_to_close_and_can_be_undone() {
    let mut school = School::open();
    eventually(|| school.admin.column("/backups", "name").len() == 1);
    let daily = school.admin.column("/backups", "name").remove(0);
    school.join("mei", "player");
    assert!(refusal(&mut school.machine.recess(&["restore", &daily])).contains("already running"));

    // Killed, so that the account is only in the write-ahead log.
    school.server.kill();
    let machine = &school.machine;
    assert!(machine.output(&["restore"]).contains(&daily));
    let said = machine.output(&["restore", &daily]);
    assert!(accounts(machine).is_empty());
    machine.output(&["restore", said.split_once("is now ").unwrap().1.trim()]);
    machine.start().guest().sign_in("mei", PASSWORD).expect(200);
}

#[test]
fn a_backup_never_replaces_a_file_nor_invents_a_database() {
    let machine = with_database();
    machine.write("notes.txt", "mine");
    assert!(refusal(&mut machine.recess(&["backup", "notes.txt"])).contains("there already"));
    assert_eq!(fs::read_to_string(machine.path("notes.txt")).unwrap(), "mine");
    for missing in ["none/a.db", "none/"] {
        assert!(refusal(&mut machine.recess(&["backup", missing])).contains("no folder"));
    }
    assert_ne!(machine.output(&["backup"]), machine.output(&["backup"]));
    assert!(refusal(&mut Machine::new().recess(&["backup"])).contains("no Recess database"));
    fs::write(machine.data().join("recess.db"), "").unwrap();
    assert!(refusal(&mut machine.recess(&["backup"])).contains("empty"));
}

#[test]
#[cfg(unix)]
fn the_days_backup_has_all_up_to_closing_and_a_lost_database_is_not_replaced_by_a_blank_one() {
    let mut school = School::open();
    school.join("mei", "player");
    school.server.signal("INT");
    school.server.child.wait().unwrap();
    let machine = &school.machine;
    fs::remove_file(machine.data().join("recess.db")).unwrap();
    assert!(refusal(&mut machine.serve()).contains("it is missing"));
    let list = machine.output(&["restore"]);
    machine
        .output(&["restore", list.split_whitespace().find(|it| it.starts_with("daily-")).unwrap()]);
    assert_eq!(accounts(machine), ["mei"]);
}

#[test]
fn an_unfit_database_is_refused_untouched_with_its_cause_and_is_no_backup_either() {
    let good = with_database();
    good.output(&["backup", "good.db"]);
    let whole = fs::read(good.path("good.db")).unwrap();
    let after = |sql| {
        let machine = with_database();
        machine.query(sql);
        fs::read(machine.data().join("recess.db")).unwrap()
    };
    let half = whole.len() / 2;
    for (content, cause) in [
        ("not a database ".repeat(100).into(), "file is not a database"),
        (whole[..half].to_vec(), "damaged"),
        ([&whole[..half], &[7; 9000], &whole[half + 9000..]].concat(), "damaged"),
        (Vec::new(), "empty"),
        (after("DROP TABLE _sqlx_migrations"), "another program's"),
        (
            after("INSERT INTO _sqlx_migrations VALUES (9999, '', 0, TRUE, x'00', 0)"),
            "newer release",
        ),
    ] {
        let machine = Machine::new();
        let (database, backups) =
            (machine.data().join("recess.db"), machine.data().join("backups"));
        fs::create_dir_all(&backups).unwrap();
        fs::write(backups.join("good.db"), &whole).unwrap();
        fs::write(&database, &content).unwrap();
        for mut command in [machine.serve(), machine.recess(&["token", "create", "x"])] {
            let message = refusal(&mut command);
            assert!(message.contains(cause) && message.contains("recess restore"), "{message}");
        }
        assert!(refusal(good.recess(&["restore"]).arg(&database)).contains(cause));
        assert!(fs::read(&database).unwrap() == content, "{cause}");

        machine.output(&["restore", "good.db"]);
        assert_eq!(machine.output(&["restore"]).matches(".db").count(), 1);
        assert_eq!([accounts(&machine), accounts(&good)], [["mei"]; 2]);
    }
}

#[test]
fn an_older_database_is_backed_up_as_it_was_before_it_is_upgraded() {
    let machine = Machine::new();
    fs::create_dir(machine.data()).unwrap();
    let file = SqliteConnectOptions::new().filename(machine.data().join("recess.db"));
    block_on(async {
        let mut connection = file.create_if_missing(true).connect().await.unwrap();
        sqlx::migrate!().run_to(2, &mut connection).await.unwrap();
    });
    for _ in 0..2 {
        machine.output(&["token", "create", "x"]);
    }
    let mut backups = fs::read_dir(machine.data().join("backups")).unwrap();
    let (backup, other) = (backups.next().unwrap().unwrap(), Machine::new());
    assert!(backup.file_name().to_str().unwrap().eq("before-upgrade-2.db"));
    assert!(backups.next().is_none());
    other.output(&["restore", backup.path().to_str().unwrap()]);
    assert_eq!(other.query("SELECT MAX(version) || '' FROM _sqlx_migrations"), ["2"]);
}
