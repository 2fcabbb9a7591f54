//! `recess copy`, from SQLite to PostgreSQL and back.

use std::fs::{self, File};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Client, Sandbox, Server, TestApp, refusal};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/released/0.1.0");

fn copy(file: &Sandbox, postgres: &Sandbox, to: &str) -> std::process::Command {
    file.recess(&["copy", "--to", to, "--database-url", &postgres.database_url().unwrap()])
}

/// Every row of every table, and the ids that have been used.
fn contents(sandbox: &Sandbox) -> Vec<String> {
    let mut all = sandbox.query("SELECT name || seq FROM sqlite_sequence WHERE seq > 0 AND name <> 'former_list_names' ORDER BY 1");
    for table in sandbox.query(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%sql%' ORDER BY 1",
    ) {
        let columns = sandbox.query(&format!(
            "SELECT 'QUOTE(' || name || ')' FROM pragma_table_info('{table}') ORDER BY name"
        ));
        all.extend(sandbox.query(&format!(
            "SELECT '{table} ' || CONCAT_WS(', ', {}) FROM {table} ORDER BY 1",
            columns.join(", ")
        )));
    }
    all
}

fn pages(admin: &Client) -> Vec<Value> {
    let paths = [
        "/users",
        "/words?q=ca",
        "/lists",
        "/classes",
        "/leaderboards/blocks?mode=marathon",
        "/users/mei/stats",
    ];
    paths.map(|it| admin.get(it).expect(200).json).into()
}

#[test]
fn a_released_site_goes_to_postgresql_and_back_with_every_row_and_no_id_is_used_twice() {
    let (file, postgres) = (Sandbox::on_sqlite(), Sandbox::new());
    fs::create_dir(file.data()).unwrap();
    let mut released = GzDecoder::new(File::open(format!("{RELEASED}/recess.db.gz")).unwrap());
    std::io::copy(&mut released, &mut File::create(file.data().join("recess.db")).unwrap())
        .unwrap();
    let mut app = TestApp::start_on(file);
    let class = app.class("wang");
    class.pupils[0].do_round(class.set(json!({})), "flash", &[("duck", "duk")]);
    app.sign_up("gone", "player");
    let gone =
        app.sandbox.query("SELECT CAST(MAX(id) AS TEXT) FROM users")[0].parse::<u32>().unwrap();
    app.admin.delete("/users/gone").expect(204);
    let before = pages(&app.admin);
    assert!(refusal(&mut copy(&app.sandbox, &postgres, "postgres")).contains("already running"));
    app.server.kill();
    let (file, rows) = (&app.sandbox, contents(&app.sandbox));

    let url = postgres.database_url().unwrap();
    assert!(
        refusal(file.serve().args(["--database-url", &url])).contains("recess copy --to postgres")
    );
    assert!(copy(file, &postgres, "postgres").output().unwrap().status.success());
    assert!(refusal(&mut copy(file, &postgres, "postgres")).contains("has a site already"));
    for mut forgetful in [file.serve(), file.recess(&["backup"])] {
        assert!(refusal(&mut forgetful).contains("pass --database-url"));
    }
    let back = Sandbox::on_sqlite();
    assert!(copy(&back, &postgres, "sqlite").output().unwrap().status.success());
    assert!(contents(&back) == rows);

    let mut node = postgres.start();
    assert_eq!(pages(&app.admin.at(&node.address)), before);
    node.guest().sign_up("new", "player").expect(201);
    assert_eq!(postgres.query("SELECT id FROM users WHERE key = 'new'"), [(gone + 1).to_string()]);
    assert!(refusal(&mut copy(file, &postgres, "sqlite")).contains("still running"));
    node.kill();
    postgres.end_leases();
    let said = String::from_utf8(copy(file, &postgres, "SQLite").output().unwrap().stdout).unwrap();
    assert!(said.contains("before-restore"), "{said}");
    Server::start(&mut file.serve()).guest().get("/users/new").expect(200);
}

#[test]
fn both_engines_have_the_same_tables_columns_and_indexes() {
    let (file, postgres) = (Sandbox::on_sqlite(), Sandbox::seeded());
    file.output(&["token", "create", "x"]);
    let in_file = file.query(
        "SELECT tables.name || '.' || columns.name FROM sqlite_schema AS tables, pragma_table_xinfo(tables.name) AS columns
        WHERE tables.type IN ('table', 'view') AND tables.name <> 'sqlite_sequence'
        UNION ALL SELECT name FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL ORDER BY 1",
    );
    let in_postgres = postgres.query(
        "SELECT name FROM (
            SELECT table_name, table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'public'
            UNION ALL SELECT tablename, indexname FROM pg_indexes
            WHERE schemaname = 'public' AND indexname NOT IN (SELECT conname FROM pg_constraint)) AS parts (owner, name)
        WHERE owner NOT IN ('nodes', 'rooms', 'notices', 'guesses') ORDER BY 1",
    );
    assert_eq!(in_file, in_postgres);
}

#[test]
fn a_backup_does_not_depend_on_the_order_in_which_a_dump_made_the_tables() {
    let sandbox = Sandbox::seeded();
    sandbox.output(&["token", "create", "x"]);
    sandbox.query(
        "CREATE TABLE newer (LIKE users INCLUDING ALL); INSERT INTO newer (id, key, username, nickname_key, nickname, approved, created_at)
            SELECT id, key, username, nickname_key, nickname, approved, created_at FROM users;
        ALTER TABLE users RENAME TO older; ALTER TABLE newer RENAME TO users",
    );
    assert!(sandbox.output(&["backup"]).contains(".db"));
}
