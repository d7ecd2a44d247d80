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

const PASSWORDS: [&str; 6] = [" password ", " passwords ", " passwd ", " passphrase ", " pwd ", " pw "];

const SECRETS: [&str; 17] = [
    " access key ",
    " api key ",
    " apikey ",
    " auth code ",
    " csrf ",
    " encryption key ",
    " iv ",
    " nonce ",
    " otp ",
    " pin ",
    " private key ",
    " reset code ",
    " salt ",
    " secret ",
    " session id ",
    " token ",
    " verification code ",
];

/// Words that make a name mean something about a secret, and not the secret.
const ABOUT: [&str; 12] = [
    " count ", " file ", " hash ", " hashed ", " index ", " len ", " length ", " number ", " path ", " size ",
    " type ", " word ",
];

fn has_any(words: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|word| words.contains(word))
}

pub(super) fn names_password(name: &str) -> bool {
    // Every variable is asked about, and few get past this.
    name.bytes().take(LONGEST_NAME).any(|byte| matches!(byte, b'p' | b'P')) && {
        let words = words(name);
        has_any(&words, &PASSWORDS) && !has_any(&words, &ABOUT)
    }
}

pub(super) fn names_password_hashing(name: &str) -> bool {
    let words = words(name);
    has_any(&words, &PASSWORDS) && words.contains(" hash ") && !has_any(&words, &[" file ", " path "])
}

pub(super) fn names_secret(name: &str) -> bool {
    let words = words(name);
    (has_any(&words, &SECRETS) || has_any(&words, &PASSWORDS)) && !has_any(&words, &ABOUT)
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
