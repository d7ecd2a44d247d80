//! What names and texts say about their purpose.

/// A key may be any text, and only its start is read.
const LONGEST_NAME: usize = 80;

/// The words of `apiKey`, `API_KEY` or `api-key`, in lower case, with a space around each.
fn words(name: &str) -> String {
    let (mut spaced, mut previous) = (String::from(" "), ' ');
    for c in name.chars().take(LONGEST_NAME) {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced + " "
}

const PASSWORDS: &[&str] = &["passcode", "passphrase", "passwd", "password", "pw", "pwd"];

const SECRETS: &[&str] = &[
    "access code",
    "access key",
    "activation code",
    "api key",
    "apikey",
    "auth code",
    "backup code",
    "confirmation code",
    "create key",
    "credential",
    "csrf",
    "encryption key",
    "generate key",
    "invite code",
    "gen key",
    "make key",
    "new key",
    "new session",
    "iv",
    "license key",
    "login code",
    "mfa",
    "nonce",
    "otp",
    "pin",
    "private key",
    "recovery code",
    "reset code",
    "salt",
    "secret",
    "security code",
    "session id",
    "session key",
    "signing key",
    "token",
    "verification code",
];

/// Words that make a name mean something about a secret, and not the secret.
const ABOUT: &[&str] = &[
    "count", "delay", "expire", "expiry", "file", "hash", "hashed", "index", "len", "length", "lifetime", "number",
    "path", "size", "ttl", "type", "word",
];

/// Whether one of the wanted words is there, or the plural of a long one: `pins` and `tokens` are seldom secrets.
fn has_any(words: &str, wanted: &[&str]) -> bool {
    let is_whole = |at: usize, word: &str| {
        let rest = &words[at + word.len()..];
        words[..at].ends_with(' ') && (rest.starts_with(' ') || word.len() > 6 && rest.starts_with("s "))
    };
    wanted.iter().any(|word| words.match_indices(word).any(|(at, word)| is_whole(at, word)))
}

pub(crate) fn names_password(name: &str) -> bool {
    // Every variable is asked about, and few get past this.
    name.bytes().take(LONGEST_NAME).any(|byte| matches!(byte, b'p' | b'P')) && {
        let words = words(name);
        // Other secrets go with a password, and need no slow hash.
        has_any(&words, PASSWORDS) && !has_any(&words, ABOUT) && !has_any(&words, &["salt", "token"])
    }
}

pub(crate) fn names_password_hashing(name: &str) -> bool {
    let words = words(name);
    has_any(&words, PASSWORDS) && has_any(&words, &["hash", "digest", "encrypt"]) && !has_any(&words, &["file", "path"])
}

pub(super) fn names_secret(name: &str) -> bool {
    let words = words(name);
    (has_any(&words, SECRETS) || has_any(&words, PASSWORDS)) && !has_any(&words, ABOUT)
}

pub(crate) fn names_any(name: &str, wanted: &[&str]) -> bool {
    has_any(&words(name), wanted)
}

/// Of a tool or its parameter.
pub(super) fn names_command(name: &str) -> bool {
    names_any(name, &["bash", "cmd", "command", "sh", "shell", "terminal"])
}

/// Of a tool or its parameter.
pub(super) fn names_path(name: &str) -> bool {
    names_any(name, &["dir", "directory", "file", "filename", "filepath", "folder", "path"])
}

/// Whether a text starts as SQL does. A verb alone is too often English, unless it is in capitals.
pub(super) fn is_sql(text: &str) -> bool {
    let text = text.trim_start();
    let verb = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let partner = match verb.to_ascii_lowercase().as_str() {
        "select" | "delete" => "from",
        "insert" | "replace" => "into",
        "update" => "set",
        "create" | "drop" | "alter" => "table",
        _ => return false,
    };
    verb.bytes().all(|letter| letter.is_ascii_uppercase())
        || text.split_whitespace().any(|word| word.eq_ignore_ascii_case(partner))
}
