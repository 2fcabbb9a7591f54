//! `recess serve` from the outside. The browser tests cover the packed site of a release build.

use std::fs;

use serde_json::Value;

use crate::support::{PAGE, SCRIPT, Sandbox, refusal};

#[test]
fn a_new_database_is_migrated_and_opens_again() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        assert_eq!(sandbox.start().get("/healthz").body(), r#"{"status":"ok"}"#);
    }
    assert_eq!(sandbox.data().join("recess.db").exists(), sandbox.database_url().is_none());
}

#[test]
fn deep_links_get_the_page_and_missing_files_do_not() {
    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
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
    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
    let caching = |path| server.get(path).headers()["cache-control"].clone();
    assert_eq!(caching(SCRIPT), "public, max-age=31536000, immutable");
    assert_eq!(caching("/"), "no-cache");
    assert_eq!(caching("/page-0123456789abcdef"), "no-cache");
}

#[test]
fn an_unknown_api_route_is_a_problem_document() {
    let sandbox = Sandbox::seeded();
    let response = sandbox.start().get("/api/v1/nothing");
    assert_eq!(response.status(), 404);
    assert_eq!(response.headers()["content-type"], "application/problem+json");
    assert_eq!(serde_json::from_str::<Value>(response.body()).unwrap()["code"], "not_found");
}

#[test]
fn only_browsers_that_need_it_for_wasm_are_allowed_eval() {
    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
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
    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
    let message = refusal(&mut Sandbox::seeded().recess(&["--listen", &server.address]));
    assert!(message.contains("already in use") && message.contains("--listen"), "{message}");
}

#[test]
fn a_folder_that_cannot_be_used_gets_one_clear_line() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.data(), "a file in the way").unwrap();
    let message = refusal(&mut sandbox.serve());
    assert!(message.contains("课间 data: it is a file") && message.contains("--data"), "{message}");
    let message = refusal(sandbox.serve().arg("--data").arg(sandbox.data().join("below")));
    assert!(message.contains("cannot keep data in"), "{message}");
}

#[test]
fn a_second_server_on_the_same_folder_is_refused_until_the_first_is_gone() {
    let sandbox = Sandbox::seeded();
    let first = sandbox.start();
    assert!(refusal(&mut sandbox.serve()).contains("already running"));
    drop(first);
    assert_eq!(sandbox.start().get("/healthz").status(), 200);
}

#[test]
fn commands_and_a_server_can_all_start_on_a_new_folder_at_once() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        let tokens =
            [(); 3].map(|()| scope.spawn(|| sandbox.output(&["token", "create", "early"])));
        let server = sandbox.start();
        for token in tokens {
            server.guest().with_token(token.join().unwrap().trim()).get("/me").expect(200);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_arguments_it_serves_on_a_free_port_and_opens_the_first_admins_page() {
    let (sandbox, other) = (Sandbox::seeded(), Sandbox::seeded());
    let (in_the_way, opener) = (other.start(), sandbox.path("xdg-open"));
    sandbox.write("opener", "#!/bin/sh\necho \"$1\" > opened");
    // Copied by another process, since a file that this one has had open for writing may not run.
    assert!(
        std::process::Command::new("install")
            .arg(sandbox.path("opener"))
            .arg(opener)
            .status()
            .unwrap()
            .success()
    );
    let mut click = sandbox.recess(&[]);
    let mut server = crate::support::Server::start(
        click.env("PATH", sandbox.path("")).env("RECESS_LISTEN", &in_the_way.address),
    );
    assert_ne!(server.address, in_the_way.address);
    let code = server.setup_code();
    let link = format!("http://{}/admin/setup#{code}\n", server.address);
    let has_opened =
        |link: &str| fs::read_to_string(sandbox.path("opened")).is_ok_and(|it| it == link);
    crate::support::eventually(|| has_opened(&link));

    // A second double click finds the first.
    assert!(click.output().unwrap().status.success());
    crate::support::eventually(|| has_opened(&format!("http://{}/\n", server.address)));
}
