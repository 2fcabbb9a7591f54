//! Every route of the OpenAPI document, called by every kind of caller.

use std::collections::BTreeMap;

use crate::support::TestApp;

const CALLERS: [&str; 5] = ["guest", "player", "setter", "teacher", "admin"];

/// The least caller who gets in. A new route fails the test until it has a line here.
const ACCESS: &str = "
    guest   GET /words
    setter  POST /words
    guest   GET /words/{word}
    setter  PATCH /words/{word}
    setter  DELETE /words/{word}
    setter  POST /bank/import
    guest   GET /bank/random
    guest   GET /bank/export
    guest   GET /bank/credits
    guest   GET /lists
    setter  POST /lists
    guest   GET /lists/{name}
    setter  PATCH /lists/{name}
    setter  DELETE /lists/{name}
    guest   GET /lists/{name}/words/{word}
    setter  PUT /lists/{name}/words/{word}
    setter  PATCH /lists/{name}/words/{word}
    setter  DELETE /lists/{name}/words/{word}
    setter  PUT /lists/{name}/words/{word}/audio
    setter  DELETE /lists/{name}/words/{word}/audio
    setter  GET /lists/{name}/unrecorded
    guest   GET /audio/{name}
    guest   GET /pictures/{name}
    player  GET /progress
    setter  GET /lists/{name}/misses
    guest   POST /attempts
    guest   POST /decks
    guest   GET /attempts/{id}
    guest   POST /attempts/{id}/answers
    player  GET /reviews
    player  DELETE /reviews/{word}
    player  GET /me/rank
    guest   GET /live
    player  GET /live/rooms
    player  POST /live/rooms
    guest   GET /live/rooms/{code}
    player  PUT /live/rooms/{code}
    player  DELETE /live/rooms/{code}
    player  POST /live/rooms/{code}/round
    player  DELETE /live/rooms/{code}/round
    player  DELETE /live/rooms/{code}/host
    player  POST /live/rooms/{code}/seats
    player  PATCH /live/rooms/{code}/seats/{id}
    player  DELETE /live/rooms/{code}/seats/{id}
    player  GET /matches
    player  GET /matches/{id}
    player  GET /matches/{id}/results
    guest   GET /ratings/{game}
    player  GET /live/rooms/{code}/results
    admin   GET /live/overview
    admin   PUT /live/matchmaking
    admin   DELETE /live/players/{username}
    guest   GET /users/{username}/battles
    guest   POST /seeds
    player  POST /runs
    player  POST /saves
    guest   GET /runs/{id}
    admin   DELETE /runs/{id}
    guest   GET /users/{username}/stats
    guest   GET /leaderboards/{game}
    player  GET /leaderboards/{game}/me
    guest   GET /dailies
    guest   POST /dailies/{game}
    guest   POST /accounts
    guest   POST /setup
    guest   GET /session
    guest   POST /session
    guest   DELETE /session
    player  GET /me
    player  PATCH /me
    player  DELETE /me
    player  PUT /me/password
    player  GET /me/export
    player  GET /tokens
    player  POST /tokens
    player  DELETE /tokens/{id}
    guest   GET /users
    admin   POST /users
    guest   GET /users/{username}
    admin   PATCH /users/{username}
    admin   DELETE /users/{username}
    admin   POST /users/{username}/password
    admin   GET /users/{username}/words
    admin   DELETE /users/{username}/words
    admin   GET /slips
    admin   GET /slips/{id}
    admin   POST /slips/{id}
    admin   POST /invitations
    guest   POST /teachers
    teacher GET /classes
    teacher POST /classes
    teacher GET /classes/{id}
    teacher PATCH /classes/{id}
    teacher DELETE /classes/{id}
    teacher GET /classes/{id}/week
    teacher GET /classes/{id}/export
    teacher POST /classes/{id}/teachers
    teacher DELETE /classes/{id}/teachers/{username}
    teacher POST /classes/{id}/pupils
    teacher GET /classes/{id}/pupils/{username}
    teacher PATCH /classes/{id}/pupils/{username}
    teacher DELETE /classes/{id}/pupils/{username}
    teacher DELETE /classes/{id}/pupils/{username}/card
    teacher POST /classes/{id}/cards
    teacher POST /classes/{id}/devices
    teacher DELETE /classes/{id}/devices
    teacher GET /classes/{id}/assignments
    teacher POST /classes/{id}/assignments
    player  GET /assignments/{id}
    teacher PATCH /assignments/{id}
    teacher DELETE /assignments/{id}
    teacher GET /assignments/{id}/report
    teacher PUT /assignments/{id}/marks
    player  GET /assignments/{id}/test
    player  PUT /assignments/{id}/test
    player  GET /me/classes
    guest   POST /me/classes
    guest   POST /session/card
    guest   POST /session/child
    guest   GET /children
    guest   GET /allowance
    player  POST /allowance
    guest   POST /links
    admin   GET /static-site
    guest   GET /settings
    admin   PATCH /settings
    admin   GET /backups
    admin   GET /backups/now
    guest   GET /addresses
    admin   PATCH /addresses
    guest   GET /qr";

#[test]
fn each_route_lets_in_exactly_those_whom_its_documentation_names() {
    let app = TestApp::start();
    let document = app.guest().get("/openapi.json").expect(200).json;
    let mut documented = BTreeMap::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let route =
                format!("{} {}", method.to_uppercase(), path.strip_prefix("/api/v1").unwrap());
            documented
                .insert(route, operation["security"][0]["token"][0].as_str().unwrap_or("guest"));
        }
    }
    let lines = ACCESS.lines().filter_map(|line| line.trim().split_once(' '));
    assert_eq!(documented, lines.map(|(least, route)| (route.trim().to_owned(), least)).collect());

    // Tokens, since one of the routes would sign a browser out.
    let token_of = |role| app.sign_up(role, role).by_token();
    let clients = [
        app.guest(),
        token_of("player"),
        token_of("setter"),
        app.teacher("teacher"),
        app.admin.clone(),
    ];
    for (route, least) in documented {
        // With nothing of these names, and no body, getting in changes nothing that matters.
        let route = route.replace("{id}", "999").replace(['{', '}'], "zz");
        let (method, path) = route.split_once(' ').unwrap();
        let least = CALLERS.iter().position(|&it| it == least).unwrap();
        for (rank, client) in clients.iter().enumerate() {
            let reply = client.send(method, path, "");
            let what = format!("{route} as {}: {}", CALLERS[rank], reply.text);
            match rank {
                _ if rank >= least => {
                    let is_built_in = reply.json["code"] == "built_in_account";
                    assert!(is_built_in || [200, 204, 404, 422].contains(&reply.status), "{what}");
                    assert_ne!(reply.json["code"], "not_found", "{what}");
                }
                0 => assert_eq!(reply.status, 401, "{what}"),
                _ => assert_eq!(reply.status, 403, "{what}"),
            }
        }
    }
}

#[test]
fn every_schema_that_the_document_mentions_is_in_it() {
    let document = TestApp::start().guest().get("/openapi.json");
    let mentions = document.text.split("\"$ref\":\"#").skip(1);
    let pointers: Vec<_> = mentions.filter_map(|rest| rest.split('"').next()).collect();
    assert!(pointers.len() > 50);
    for pointer in pointers {
        assert!(document.json.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn the_document_allows_what_the_server_sends_and_takes() {
    let document = TestApp::start().guest().get("/openapi.json").json;
    let at = |pointer: &str| document.pointer(pointer).unwrap().to_string();
    assert_eq!(at("/components/schemas/Ticket/properties/seed/format"), r#""uint32""#);
    let is_required = |path| at(&format!("/paths/~1api~1v1~1{path}/post/requestBody/required"));
    assert_eq!(["seeds", "accounts"].map(is_required), ["false", "true"]);
    assert_eq!(at("/paths/~1api~1v1~1words/get/parameters/0/allowEmptyValue"), "true");
}
