//! The weakness rules, each on weak programs and on their mended twins.

use crate::harness::expect;

const OPEN: &str = "python = { imports.allow = ['*'], builtins.allow = ['open'] }\ntools.ask.parameters = { additionalProperties = true }";

#[test]
fn weak_hash() {
    expect(
        "",
        &[
            ("import hashlib\nhashlib.md5(given)", "2 weak-hash md5"),
            ("from hashlib import sha1 as h\ng = h\ng()", "3 weak-hash sha1"),
            ("from hashlib import *\nname = 'MD5'\nnew(name)", "3 weak-hash MD5"),
            ("import hashlib, hmac\nhmac.new(given, b'', hashlib.md5)", "2 weak-hash md5"),
            ("import hmac\nhmac.digest(given, b'', 'sha256')", ""),
            ("import hashlib\ndef f(make=getattr(hashlib, 'sha1')): make()", "2 weak-hash sha1"),
            ("import hashlib\nclass A:\n    make = hashlib.md5\n    def f(self): self.make()", "4 weak-hash md5"),
            ("import hashlib\nhashlib.md5(given, usedforsecurity=False)", ""),
            ("import hashlib\ndef md5(a): return hashlib.sha256(a)\nmd5(given)", ""),
        ],
    );
}

#[test]
fn weak_password_hash() {
    expect(
        "",
        &[
            (
                "import hashlib\ndef f(userPassword, salt):\n    a = salt + userPassword\n    hashlib.sha256(a.encode())",
                "4 weak-password-hash sha256",
            ),
            ("import hashlib\nh = hashlib.new('sha512')\nh.update(given['password'])", "3 weak-password-hash sha512"),
            (
                "import hashlib\nhashlib.pbkdf2_hmac('sha256', given.password, b's', 1000)",
                "2 weak-password-hash pbkdf2_hmac",
            ),
            ("import hashlib\nhashlib.pbkdf2_hmac('sha256', given.password, b's', 600_000)", ""),
            ("import hashlib\nhashlib.sha256(given.password_file)", ""),
            ("import hashlib\ndef hash_password(text): hashlib.sha256(text)", "2 weak-password-hash sha256"),
            ("import hashlib\ndef hash_password(text, salt): hashlib.sha256(salt)", ""),
        ],
    );
}

#[test]
fn weak_random() {
    expect(
        "",
        &[
            ("import random\napi_key = hex(random.getrandbits(128))", "2 weak-random api_key"),
            (
                "from random import choice\ndef make_token(): return ''.join(choice('ab') for _ in 'ab')",
                "2 weak-random make_token",
            ),
            (
                "import random\ndef f():\n    a = []\n    a.append(random.random())\n    return a\ngiven.otp = f()",
                "6 weak-random otp",
            ),
            ("import random\nr = random.Random()\n{'password': r.random()}", "3 weak-random password"),
            ("import random\nf'/reset?token={random.random()}'", "2 weak-random token"),
            ("import random\ntoken = random.choice(['a', 'the'])", ""),
            ("import random\ntoken = ''\ntoken += random.choice('ab')", "3 weak-random token"),
            ("import random\ntoken = []\ntoken.append(random.choice('ab'))", "3 weak-random token"),
            ("import random\notp = random.choice(range(10 ** 6))", "2 weak-random otp"),
            ("import random\npins = max_tokens = token_ttl = random.random()", ""),
            ("import random\ntoken = random.SystemRandom().random()", ""),
            ("import random\nroll = password_length = random.randint(1, 6)", ""),
        ],
    );
}

#[test]
fn sql_injection() {
    expect(
        OPEN,
        &[
            ("def f(c, a): c.execute(f'SELECT * FROM t WHERE a = {a}')", "1 sql-injection execute"),
            (
                "def f(c, a):\n    q = 'select * from t'\n    if a:\n        q += ' where a = ' + a\n    c.execute(q)",
                "5 sql-injection execute",
            ),
            (
                "def q(a): return 'DELETE FROM t WHERE a = {}'.format(a)\ngiven.execute(q(given))",
                "2 sql-injection execute",
            ),
            ("ask(sql='SELECT * FROM t WHERE a = %s' % ask()['a'])", "1 sql-injection ask"),
            ("def f(c, a): c.execute('SELECT * FROM t WHERE a = ?', (a,))", ""),
            ("def f(c, a, b: int): c.execute(f'SELECT * FROM t LIMIT {int(a)} OFFSET {b}')", ""),
            ("def f(c, a): c.execute('SELECT * FROM t WHERE a IN (%s)' % ','.join('?' * len(a)), a)", ""),
            ("def f(c, a): c.execute('SELECT * FROM t WHERE a IN (%s)' % ','.join('?' for _ in a), a)", ""),
            ("def f(c, a):\n    if a not in ('x', 'y'): return\n    c.execute('SELECT * FROM t ORDER BY ' + a)", ""),
            ("def f(c, a): c.execute('SELECT * FROM t ORDER BY ' + {'x': 'x'}[a])", ""),
            ("def f(c, q): c.execute(q)\nask(text=f'Select the best of {given}')", ""),
        ],
    );
}

#[test]
fn command_injection() {
    expect(
        OPEN,
        &[
            ("import os\nos.system('echo ' + given)", "2 command-injection os.system"),
            ("from subprocess import run\nrun(f'echo {input()}', shell=True)", "2 command-injection subprocess.run"),
            ("import subprocess as s\ns.call(['sh', '-c', given])", "2 command-injection subprocess.call"),
            ("import subprocess\nsubprocess.run(['echo', given])", ""),
            ("import os, shlex\ndef f(a):\n    a = shlex.quote(a)\n    os.system('echo ' + a)", ""),
            ("import os\nos.system('echo ' + 'a')", ""),
            ("ask(command='echo ' + given)", "1 command-injection ask"),
            ("ask(text='echo ' + given)", ""),
        ],
    );
}

#[test]
fn path_traversal() {
    expect(
        OPEN,
        &[
            ("open('notes/' + given)", "1 path-traversal open"),
            ("import os\ndef f(a):\n    with open(os.path.join('notes', a)): pass", "3 path-traversal open"),
            (
                "from pathlib import Path\nROOT = Path('notes')\ndef f(a): (ROOT / a).read_text()",
                "3 path-traversal read_text",
            ),
            ("ask(path='notes/' + given)", "1 path-traversal ask"),
            ("def f(path): open(path)", ""),
            ("import os\nopen('notes/' + os.path.basename(given))", ""),
            (
                "from pathlib import Path\np = (Path('a') / given).resolve()\nif p.is_relative_to('a'): p.read_text()",
                "",
            ),
        ],
    );
}

#[test]
fn input_sized_work() {
    expect(
        "rules.input-sized-work = 'warn'",
        &[
            ("def f(n): return [0] * n", "1 input-sized-work *"),
            ("def f(n):\n    if n < 0: return\n    for _ in range(int(n) + 1): pass", "3 input-sized-work range"),
            ("2 ** given", "1 input-sized-work **"),
            ("1 << given", "1 input-sized-work <<"),
            ("def f(text: str, n): return text * n", "1 input-sized-work *"),
            ("def f(n):\n    while n > 0:\n        n -= 1", "2 input-sized-work while"),
            ("def f(n):\n    while n > 0:\n        n //= 10", ""),
            ("def f(n):\n    if n > 1000: return\n    return [0] * n", ""),
            ("range(min(given, 100)), range(len(given)), given * 2, given ** 2", ""),
        ],
    );
    expect("extends = 'strict'", &[("[0] * given", "")]);
}
