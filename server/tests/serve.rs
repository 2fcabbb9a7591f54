//! `recess serve` from the outside. The browser tests cover the packed site of a release build.

mod support;

use std::fs;

use serde_json::Value;
use support::{Machine, PAGE, SCRIPT, refusal};

#[test]
fn a_new_database_is_migrated_and_opens_again() {
    let machine = Machine::new();
    for _ in 0..2 {
        assert_eq!(machine.start().get("/healthz").body(), r#"{"status":"ok"}"#);
    }
    assert!(machine.data().join("recess.db").exists());
}

#[test]
fn deep_links_get_the_page_and_missing_files_do_not() {
    let machine = Machine::new();
    let server = machine.start();
    for path in ["/", "/blocks", "/blocks?seed=1.5", "/any/deep/link"] {
        assert_eq!(server.get(path).body(), PAGE, "{path}");
    }
    for path in ["/app-ffffffffffffffff.js", "/favicon.ico", "/assets/none", "/%2e%2e/recess.db"] {
        let response = server.get(path);
        assert_eq!(response.status(), 404, "{path}");
        assert_eq!(response.headers()["cache-control"], "no-cache", "{path}");
    }
}

#[test]
fn only_hashed_files_are_immutable() {
    let machine = Machine::new();
    let server = machine.start();
    let caching = |path| server.get(path).headers()["cache-control"].clone();
    assert_eq!(caching(SCRIPT), "public, max-age=31536000, immutable");
    assert_eq!(caching("/"), "no-cache");
    assert_eq!(caching("/page-0123456789abcdef"), "no-cache");
}

#[test]
fn an_unknown_api_route_is_a_problem_document() {
    let machine = Machine::new();
    let response = machine.start().get("/api/v1/nothing");
    assert_eq!(response.status(), 404);
    assert_eq!(response.headers()["content-type"], "application/problem+json");
    assert_eq!(serde_json::from_str::<Value>(response.body()).unwrap()["code"], "not_found");
}

#[test]
fn only_browsers_that_need_it_for_wasm_are_allowed_eval() {
    let machine = Machine::new();
    let server = machine.start();
    for (agent, eval) in [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) MicroMessenger/8.0",
            "unsafe-eval",
        ),
        ("Mozilla/5.0 (Linux; Android 10) Chrome/96.0.4664.45", "unsafe-eval"),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.0", "wasm-unsafe-eval"),
    ] {
        let response = server.get_as(agent, "/");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';"));
        assert!(policy.contains(&format!("script-src 'self' '{eval}' 'sha256-")), "{policy}");
    }
}

#[test]
fn a_taken_port_gets_one_clear_line() {
    let machine = Machine::new();
    let server = machine.start();
    let message = refusal(&mut Machine::new().recess(&["--listen", &server.address]));
    assert!(message.contains("already in use") && message.contains("--listen"), "{message}");
}

#[test]
fn a_folder_that_cannot_be_used_gets_one_clear_line() {
    let machine = Machine::new();
    fs::write(machine.data(), "a file in the way").unwrap();
    let message = refusal(&mut machine.serve());
    assert!(message.contains("课间 data: it is a file") && message.contains("--data"), "{message}");
    let message = refusal(machine.serve().arg("--data").arg(machine.data().join("below")));
    assert!(message.contains("cannot keep data in"), "{message}");
}

#[test]
fn a_second_server_on_the_same_folder_is_refused_until_the_first_is_gone() {
    let machine = Machine::new();
    let first = machine.start();
    assert!(refusal(&mut machine.serve()).contains("already running"));
    drop(first);
    assert_eq!(machine.start().get("/healthz").status(), 200);
}

#[test]
fn commands_and_a_server_can_all_start_on_a_new_folder_at_once() {
    let machine = Machine::new();
    std::thread::scope(|scope| {
        let tokens =
            [(); 3].map(|()| scope.spawn(|| machine.output(&["token", "create", "early"])));
        let server = machine.start();
        for token in tokens {
            server.guest().with_token(token.join().unwrap().trim()).get("/me").expect(200);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_arguments_it_serves_on_a_free_port_and_opens_the_first_admins_page() {
    let (machine, other) = (Machine::new(), Machine::new());
    let (in_the_way, opener) = (other.start(), machine.path("xdg-open"));
    machine.write("opener", "#!/bin/sh\necho \"$1\" > opened");
    // Copied by another process, since a file that this one has had open for writing may not run.
    assert!(
        std::process::Command::new("install")
            .arg(machine.path("opener"))
            .arg(opener)
            .status()
            .unwrap()
            .success()
    );
    let mut click = machine.recess(&[]);
    let mut server = support::Server::start(
        click.env("PATH", machine.path("")).env("RECESS_LISTEN", &in_the_way.address),
    );
    assert_ne!(server.address, in_the_way.address);
    let code = server.setup_code();
    let link = format!("http://{}/admin/setup#{code}\n", server.address);
    support::eventually(|| fs::read_to_string(machine.path("opened")).is_ok_and(|it| it == link));
}
