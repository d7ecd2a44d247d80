use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use stelp::json;

use crate::{Folder, Outcome};

fn completion(content: Option<&str>) -> (u16, String) {
    (200, json!({"choices": [{"message": {"role": "assistant", "content": content}}]}).to_string())
}

/// Repairs `import os` against a local endpoint that gives `responses` in turn. Also gives the requests that it got.
fn repair(folder: &Folder, responses: Vec<(u16, String)>) -> (Outcome, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (heard, requests)) = (listener.local_addr().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        for ((status, body), stream) in responses.into_iter().zip(listener.incoming()) {
            let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut request).unwrap() > "\r\n".len() {}
            let length =
                request.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap();
            stream.by_ref().take(length).read_to_string(&mut request).unwrap();
            heard.send(request).unwrap();
            let head =
                format!("HTTP/1.1 {status} X\r\nretry-after: 0\r\nconnection: close\r\ncontent-length: {}", body.len());
            write!(stream.get_mut(), "{head}\r\n\r\n{body}").unwrap();
        }
    });
    folder.write("a.py", "import os\n");
    let outcome = folder.stelp(&format!("repair a.py --model-url http://{address}/v1/ --model m --output b.py"));
    (outcome, requests.try_iter().collect())
}

#[test]
fn busy_empty_and_chatty_replies_end_in_a_diff() {
    let folder = Folder::with(&[]);
    let chatty = completion(Some("Of course!\n```python\nprint(1)\n```\nAnything else?"));
    let (outcome, requests) =
        repair(&folder, vec![(429, "slow down".into()), (503, String::new()), completion(None), chatty]);
    outcome.expect(0, "-import os\n+print(1)\n", "repaired");
    assert_eq!((folder.read("a.py"), folder.read("b.py")), ("import os\n".into(), "print(1)\n".into()));
    assert_eq!(requests.len(), 4);
    for part in
        ["POST /v1/chat/completions ", "authorization: Bearer test-key", r#""model":"m""#, "`os` is not allowed"]
    {
        assert!(requests[0].contains(part), "{}", requests[0]);
    }
}

#[test]
fn a_refusing_endpoint_is_reported_without_the_key() {
    let refusal = (401, json!({"error": {"message": "bad key test-key"}}).to_string());
    for (responses, words) in [
        (vec![refusal], "bad key [redacted]"),
        (vec![(500, "oops".into()); 5], "(500"),
        (vec![(200, "<html>".into())], "<html>"),
    ] {
        let (folder, count) = (Folder::with(&[]), responses.len());
        let (outcome, requests) = repair(&folder, responses);
        outcome.expect(1, "", words);
        assert!(requests.len() == count && !folder.0.path().join("b.py").exists());
    }
}

#[test]
fn there_is_no_default_endpoint() {
    Folder::with(&[]).stelp("repair a.py --model m").expect(2, "", "--model-url");
}
