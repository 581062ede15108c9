use serde_json::json;
use tungstenite::Message;

use crate::client::Server;

#[test]
fn pages_carry_a_policy_and_a_cookie_that_scripts_cannot_read() {
    let server = Server::start();
    let page = server.http("GET /g/anything", "", b"");
    for part in
        ["HTTP/1.1 200", "content-security-policy: default-src 'none'", "HttpOnly; SameSite=Lax", "<main"]
    {
        assert!(page.contains(part), "{part}: {page}");
    }
    let cookie = server.visitor().cookie;
    assert!(server.http("GET /", &format!("Cookie: other=é; {cookie}\r\n"), b"").contains(&cookie));
    assert!(!server.http("GET /favicon.ico", "Sec-Fetch-Dest: image\r\n", b"").contains("set-cookie"));
}

#[test]
fn other_hosts_origins_and_files_are_refused() {
    let server = Server::start();
    let own_origin = format!("Origin: http://{}\r\n", server.address);
    for (request, headers, status) in [
        ("GET /app/main.js", own_origin.as_str(), 200),
        ("GET /", "Host: other.example\r\n", 403),
        ("GET /ws", "Origin: http://other.example\r\n", 403),
        ("POST /api/import", "Origin: null\r\n", 403),
        ("GET /app/../playwright.config.js", "", 404),
        ("GET /nowhere", "", 404),
        ("GET /en/?pos=4453", "", 200),
        ("GET /fr?pos=4453", "", 200),
    ] {
        let response = server.http(request, headers, b"");
        assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{request}: {response}");
    }
}

#[test]
fn bad_requests_get_their_cause_and_the_socket_lives_on() {
    let server = Server::start();
    let mut client = server.visitor();
    let create = |seat| json!({ "game": "line", "seats": [{ "kind": "human" }, seat] });
    for (kind, fields, cause) in [
        ("dance", json!({}), "unknown variant `dance`"),
        ("position", json!({}), "missing field `game`"),
        ("position", json!({ "game": "connect4", "moves": "4444444" }), "move 7: column 4 is full"),
        ("position", json!({ "game": "129x128" }), "16512 cells, and the browser app's limit is 16384"),
        ("position", json!({ "game": "2^12" }), "lines, and the browser app's limit is 1000000"),
        ("lines", json!({ "game": "line", "cell": 12 }), "from 0 to 11"),
        ("create", json!({ "game": "line", "seats": [] }), "invalid"),
        ("create", create(json!({ "kind": "computer", "level": 9 })), "from 1 to 8"),
        ("create", create(json!({ "kind": "human", "name": "あ".repeat(41) })), "40 characters"),
        ("watch", json!({ "game_id": "' OR 1 --" }), "no such game"),
        ("resign", json!({}), "watch a game first"),
    ] {
        let refusal = client.refusal(kind, fields);
        assert!(refusal.contains(cause), "{refusal}");
    }
    for message in [Message::text("not json"), Message::text("[]"), Message::binary(vec![1])] {
        client.socket.send(message).unwrap();
        assert_eq!(client.receive().unwrap()["error"]["code"], "invalid");
    }
    assert!(
        server
            .connect("", "ja")
            .refusal("create", create(json!({ "kind": "open" })))
            .contains("Cookie を許可")
    );
}

#[test]
fn a_flood_and_an_overlong_message_are_refused_by_their_limits() {
    let server = Server::start();
    let mut client = server.visitor();
    let refusal = (0..100_000).find_map(|_| client.ask("hello", json!({})).unwrap().get("error").cloned());
    assert_eq!(refusal.unwrap()["message"], "too many requests: the limit is 50 a second");

    let mut client = server.visitor();
    client.send("position", json!({ "game": " ".repeat(512 << 10) }));
    assert_eq!(client.receive().unwrap()["error"]["code"], "limit");
    let Ok(Message::Close(Some(frame))) = client.socket.read() else { panic!("no close frame") };
    assert_eq!(
        (frame.code.into(), frame.reason.as_str()),
        (1009_u16, "the message is too long: the limit is 512 KiB")
    );
    assert_eq!(client.receive(), None);
    server.visitor().ok("hello", json!({}));
}

#[test]
fn a_file_is_not_sent_again_for_a_tag_that_is_weak_or_in_a_list() {
    let server = Server::start();
    for request in ["GET /app/main.js", "GET /app/messages.js"] {
        let response = server.http(request, "", b"");
        let tag = response.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
        for (known, status) in
            [("TAG", 304), ("W/TAG", 304), (r#""a", W/TAG"#, 304), ("*", 304), (r#"W/"a""#, 200)]
        {
            let response =
                server.http(request, &format!("If-None-Match: {}\r\n", known.replace("TAG", tag)), b"");
            assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{request}, {known}");
        }
    }
}

#[test]
fn a_bad_game_names_its_field_and_the_limit_that_applies() {
    let server = Server::start();
    for language in ["en", "ja"] {
        let mut client = server.connect("", language);
        for (game, moves, field, words) in [
            ("1000x1000x4", "", "size", "16384"),
            ("500x500x4", "", "size", "16384"),
            ("2^12", "", "size", "1000000"),
            ("1x1", "", "size", "2"),
            ("5x5,k=9", "", "k", "5"),
            ("5x5,players=17", "", "players", "16"),
            ("5x2,k=3,wrap=2", "", "wrap", "3"),
            ("5x5,gravity,wrap=2", "", "wrap", ""),
            ("5,gravity", "", "gravity", ""),
            ("5x5,players=3,misere", "", "misere", ""),
            ("15x15,k=4,renju", "", "renju", "5"),
            ("5x5,stones=2000000", "", "stones", "576"),
            ("3x3", "4,4", "moves", "4,4"),
        ] {
            let error = &client.ask("position", json!({ "game": game, "moves": moves })).unwrap()["error"];
            assert_eq!(error["field"]["name"], field, "{error}");
            for message in [&error["message"], &error["field"]["message"]] {
                assert!(message.as_str().unwrap().contains(words), "{error}");
            }
        }
    }
    let huge = br#"{"format":"nmoku","version":1,"game":"1000x1000x4","moves":[]}"#;
    assert!(server.http("POST /api/import", "", huge).contains("limit is 16384"));
}
