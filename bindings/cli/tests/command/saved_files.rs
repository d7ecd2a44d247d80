//! Files as people and Windows save them. Each gives the result of a clean one, or a message that names the cause.

use crate::Folder;

const FOLDER: &str = "règles_(copie)";
const POLICY: &str = "# Café\nextends = 'base.json'\n\n[sql]\ndialect = 'sqlite'\nddl_file = 'schema.sql'\n";
const BASE: &str = "{\n  \"python\": {\"syntax\": {\"deny\": [\"while\"]}},\n  \"tools\": {\"price\": {}}\n}\n";
const DDL: &str = "-- Café\nCREATE TABLE users (\n  id INTEGER, -- the key\n  name TEXT\n);\n";
const PROGRAM: &str = "if int(input()):\n  print('''thé\nvert''', \\\n    price())\n";
const QUERY: &str = "-- Café\nSELECT name\nFROM users\n";
const BATCH: &str = "{\"action\": \"run\", \"source\": \"print('thé')\"}\n{\"source\": \"while 0: pass\"}\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_bom_line_ends_tabs_and_blank_lines_change_nothing() {
    let ways: [fn(&str) -> String; 5] = [
        str::to_owned,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().into(),
        |text| format!("{text}\n \r\n\n"),
        |text| text.replace("  ", "\t"),
    ];
    for save in ways {
        let folder = Folder::with(&[]);
        for (name, text) in [("policy.toml", POLICY), ("base.json", BASE), ("schema.sql", DDL)] {
            folder.write(&format!("{FOLDER}/{name}"), save(text));
        }
        let replies = "{\n  \"price\": [{\"value\": 3}]\n}\n";
        for (name, text) in [("a.py", PROGRAM), ("a.sql", QUERY), ("in.txt", "1\n"), ("replies.json", replies)] {
            folder.write(name, save(text));
        }
        let policy = format!("--policy {FOLDER}/policy.toml");
        let run = format!("run a.py {policy} --tool-replies replies.json");
        folder.stelp(&format!("{run} --stdin in.txt")).expect(0, "thé\nvert 3\n", "");
        folder.pipe(&run, save("1\n")).expect(0, "thé\nvert 3\n", "");
        folder.stelp(&format!("check a.sql {policy} --format json")).expect(0, r#""columns":["users.name"]"#, "");
        let answers = folder.pipe(&format!("batch {policy}"), save(BATCH)).lines();
        assert_eq!(answers.iter().map(|answer| &answer["status"]).collect::<Vec<_>>(), ["completed", "blocked"]);
    }
}

#[test]
fn another_encoding_is_named() {
    let folder = Folder::with(&[("a.py", "1"), ("ddl.toml", "sql.ddl_file = 'text'")]);
    for bytes in [utf16(BATCH), b"{\"source\": \"'th\xe9'\"}".to_vec()] {
        folder.write("text", &bytes);
        for command in ["check text -l python", "policy show text", "policy show ddl.toml", "run a.py --stdin text"] {
            folder.stelp(command).expect(2, "", "not UTF-8 text; save it as UTF-8");
        }
        let answers = folder.pipe("batch", bytes).lines();
        assert!(!answers.is_empty());
        assert!(answers.iter().all(|answer| answer["message"].as_str().unwrap().contains("not UTF-8")), "{answers:?}");
    }
}

#[test]
fn a_slip_in_a_policy_is_named() {
    let guard = |root| format!("[tools.save]\nparameters.required = ['to']\nguards.to.path_under = \"{root}\"");
    for (policy, cause) in [
        ("```toml\nversion = 1\n```", "Markdown fence"),
        ("// Ours\n{}", "no comments"),
        ("{\n  // Ours\n}", "no comments"),
        ("extends\u{a0}= 'strict'", "U+00A0"),
        ("extends = “strict”", "U+201C"),
        ("limits:\n  steps: 5", "not YAML"),
        ("v\0e\0r\0", "UTF-16"),
        (&guard(r"C:\Users\me"), "backslash twice"),
        (&guard(r"C:\temp\new"), "backslash twice"),
        ("sql.ddl = 'CREATE TABLE a (id INT); CREATE\u{a0}TABLE b (id INT)'", "U+00A0"),
    ] {
        Folder::with(&[("policy.toml", policy)]).stelp("policy show policy.toml").expect(2, "", cause);
    }
    // The line parses, so its quotes are not at fault.
    let outcome = Folder::with(&[("policy.toml", "limits.steps = '“many”'")]).stelp("policy show policy.toml");
    assert!(outcome.code == 2 && !outcome.stderr.contains("U+"), "{outcome:?}");
}

#[test]
fn a_script_from_sql_server_is_read() {
    let script = "USE [shop]\r\nGO\r\nSET ANSI_NULLS ON\r\nGO\r\nCREATE TABLE [dbo].[users](\r\n\
        \t[id] [int] IDENTITY(1,1) NOT NULL,\r\n CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([id] ASC) ON [PRIMARY]\r\n\
        ) ON [PRIMARY]\r\nGO\r\nCREATE TABLE [dbo].[later]([name] [nvarchar](max) NULL)\r\ngo\r\n";
    let policy = "sql = { dialect = 'mssql', default_schema = 'dbo', ddl_file = 'schema.sql' }";
    let folder = Folder::with(&[("policy.toml", policy), ("schema.sql", script)]);
    folder.stelp("prompt --language sql --policy policy.toml").expect(0, "users(id)\n- later(name)", "");
}

#[test]
fn a_slip_in_a_program_is_named() {
    for (name, source, cause) in [
        ("a.py", "Here it is:\n```python\nprint(1)\n```\n", "one Markdown code block"),
        ("a.py", "```python\nprint(1)\n", "one Markdown code block"),
        ("A.java", "```java\nclass A {}\n```\nThat should do.", "one Markdown code block"),
        ("a.sql", "SELECT 1 AS a -- only\rWHERE 0\r", "carriage return"),
    ] {
        let folder = Folder::with(&[(name, source), ("policy.toml", "sql.dialect = 'sqlite'")]);
        folder.stelp(&format!("check {name} --policy policy.toml --format feedback")).expect(1, cause, "");
    }
}

#[test]
fn requests_in_an_array_are_told_from_lines() {
    Folder::with(&[]).pipe("batch", "[{\"source\": \"1\"}]").expect(0, "one JSON object", "");
}
