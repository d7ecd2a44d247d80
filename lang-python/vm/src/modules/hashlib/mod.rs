//! `hashlib`. Data is hashed a piece at a time, and each piece is charged first.

mod algorithm;

use stelp_core::{Level, Rule};

use crate::prelude::*;
use algorithm::{ALGORITHMS, Algorithm, BLAKE2B, BLAKE2S, HASHER_SIZE, Hasher};

const BYTES_PER_STEP: usize = 8;
const PIECE: usize = 1 << 16;
/// The longest digest of a SHAKE, which cannot be interrupted while it is made.
const MAX_DIGEST: usize = 1 << 22;

struct Hash {
    algorithm: Algorithm,
    hasher: Box<dyn Hasher>,
}

impl Payload for Hash {
    fn ty(&self) -> Ty {
        Ty::Hash
    }

    fn trace(&self, _: &mut Tracer) {}

    fn size(&self) -> usize {
        HASHER_SIZE
    }
}

macro_rules! constructor {
    ($name:literal) => {
        function!(concat!($name, "(string=, *, usedforsecurity=)"), |vm: &mut Vm, data, secure| start(
            vm, $name, data, secure
        ))
    };
}

/// BLAKE2 takes parameters, through one crate for each of its two sizes.
macro_rules! blake2 {
    ($name:literal, $algorithm:expr, $library:ident) => {
        function!(
            concat!($name, "(data=, /, *, digest_size=, key=, salt=, person=, usedforsecurity=)"),
            |vm: &mut Vm, data, size: Option<i64>, key, salt, person| {
                let most = $algorithm.digest_size;
                let Ok(digest_size @ 1..=$library::OUTBYTES) = size.map_or(Ok(most), usize::try_from) else {
                    raise!(ValueError, "digest_size must be between 1 and {most} bytes");
                };
                let hasher = $library::Params::new()
                    .hash_length(digest_size)
                    .salt(parameter(&vm.heap, "salt", salt, $library::SALTBYTES)?)
                    .personal(parameter(&vm.heap, "person", person, $library::PERSONALBYTES)?)
                    .key(parameter(&vm.heap, "key", key, $library::KEYBYTES)?)
                    .to_state();
                store(vm, Hash { algorithm: Algorithm { digest_size, ..$algorithm }, hasher: Box::new(hasher) }, data)
            }
        )
    };
}

pub const MODULE: &[Member] = &[
    function!("new(name, data=, *, usedforsecurity=)", |vm: &mut Vm, name: Str, data, secure| {
        let algorithm = find(vm.heap.str(name))?;
        start(vm, algorithm.name, data, secure)
    }),
    constructor!("md5"),
    constructor!("sha1"),
    constructor!("sha224"),
    constructor!("sha256"),
    constructor!("sha384"),
    constructor!("sha512"),
    constructor!("sha3_224"),
    constructor!("sha3_256"),
    constructor!("sha3_384"),
    constructor!("sha3_512"),
    constructor!("shake_128"),
    constructor!("shake_256"),
    blake2!("blake2b", BLAKE2B, blake2b_simd),
    blake2!("blake2s", BLAKE2S, blake2s_simd),
    function!("pbkdf2_hmac(hash_name, password, salt, iterations, dklen=)", pbkdf2),
    getter!("algorithms_guaranteed", names),
    getter!("algorithms_available", names),
];

pub const MEMBERS: &[Member] = &[
    getter!("name", |vm: &mut Vm, this: Handle<Hash>| Ok(vm.heap.object(this).algorithm.name)),
    getter!("digest_size", |vm: &mut Vm, this: Handle<Hash>| Ok(vm.heap.object(this).algorithm.digest_size)),
    getter!("block_size", |vm: &mut Vm, this: Handle<Hash>| Ok(vm.heap.object(this).algorithm.block_size)),
    method!("update(self, obj, /)", update),
    method!("copy(self, /)", |vm: &mut Vm, this: Handle<Hash>| {
        let Hash { algorithm, hasher } = vm.heap.object(this);
        store(vm, Hash { algorithm: *algorithm, hasher: hasher.fork() }, None)
    }),
    method!("digest(self, /, length=)", |vm: &mut Vm, this, length| digest(vm, this, "digest", length)),
    method!("hexdigest(self, /, length=)", |vm: &mut Vm, this, length| {
        let digest = digest(vm, this, "hexdigest", length)?;
        vm.call_method(digest.into(), "hex", &[])
    }),
];

fn find(name: &str) -> Res<Algorithm> {
    Algorithm::named(name).ok_or_else(|| error!(ValueError, "unsupported hash type {name:.200}"))
}

fn names(vm: &mut Vm) -> Res<Value> {
    let names = ALGORITHMS.iter().map(|algorithm| vm.heap.new_str(algorithm.name).map(Value::Str));
    let names = names.collect::<Res<Vec<_>>>()?;
    let names = vm.heap.tuple_of(&names)?;
    vm.call(Ty::Set.into(), &[names.into()])
}

fn parameter<'a>(heap: &'a Heap, name: &str, bytes: Option<Bytes>, most: usize) -> Res<&'a [u8]> {
    let bytes = bytes.map(|bytes| heap.bytes(bytes)).unwrap_or_default();
    if bytes.len() <= most { Ok(bytes) } else { raise!(ValueError, "maximum {name} length is {most} bytes") }
}

fn start(vm: &mut Vm, name: &str, data: Option<Value>, for_security: Option<bool>) -> Res<Handle<Hash>> {
    // The check cannot see a name that is computed, or a function that is passed around.
    if vm.policy.rules.of(Rule::WeakHash) == Level::Block && for_security != Some(false) {
        stelp_python_front::weak_hash_violation(name).map_or(Ok(()), Err)?;
    }
    let algorithm = find(name)?;
    store(vm, Hash { algorithm, hasher: (algorithm.start)() }, data)
}

fn store(vm: &mut Vm, hash: Hash, data: Option<Value>) -> Res<Handle<Hash>> {
    vm.meter().reserve(HASHER_SIZE)?;
    let hash = vm.heap.new_object(hash)?;
    data.map_or(Ok(()), |data| update(vm, hash, data)).map(|()| hash)
}

fn absorb(meter: &Meter, hasher: &mut dyn Hasher, bytes: &[u8]) -> Res<()> {
    bytes.chunks(PIECE).try_for_each(|piece| meter.charge(piece.len() / BYTES_PER_STEP).map(|()| hasher.absorb(piece)))
}

fn update(vm: &mut Vm, this: Handle<Hash>, data: Value) -> Res<()> {
    if matches!(vm.heap.payload(data), Value::Str(_)) {
        raise!(TypeError, "Strings must be encoded before hashing");
    }
    let Some(bytes) = vm.try_bytes_like(data)? else { raise!(TypeError, "object supporting the buffer API required") };
    let mut hasher = vm.heap.object(this).hasher.fork();
    absorb(vm.meter(), &mut *hasher, vm.heap.bytes(bytes))?;
    vm.heap.object_mut(this).0.hasher = hasher;
    Ok(())
}

fn digest(vm: &mut Vm, this: Handle<Hash>, method: &str, length: Option<i64>) -> Res<Bytes> {
    let Hash { algorithm, hasher } = vm.heap.object(this);
    let length = match (algorithm.digest_size, length.map(usize::try_from)) {
        (0, None) => raise!(TypeError, "{method}() missing required argument 'length' (pos 1)"),
        (0, Some(Ok(length @ ..=MAX_DIGEST))) => length,
        (0, Some(_)) => raise!(ValueError, "length must be between 0 and {MAX_DIGEST}"),
        (_, Some(_)) => raise!(TypeError, "HASH.{method}() takes no arguments (1 given)"),
        (size, None) => size,
    };
    vm.charge((algorithm.block_size + length) / BYTES_PER_STEP)?;
    let mut out = Buf::filled(vm.meter(), 0, length)?;
    hasher.finish(&mut out);
    vm.heap.new_bytes(out)
}

/// The two hashers of an HMAC (RFC 2104), once they have absorbed its key.
fn keyed(meter: &Meter, algorithm: Algorithm, key: &[u8]) -> Res<[Box<dyn Hasher>; 2]> {
    let mut block = vec![0; algorithm.block_size];
    if key.len() <= block.len() {
        block[..key.len()].copy_from_slice(key);
    } else {
        let mut hasher = (algorithm.start)();
        absorb(meter, &mut *hasher, key)?;
        hasher.finish(&mut block[..algorithm.digest_size]);
    }
    Ok([0x36, 0x5c].map(|pad: u8| {
        let mut hasher = (algorithm.start)();
        hasher.absorb(&block.iter().map(|byte| byte ^ pad).collect::<Vec<_>>());
        hasher
    }))
}

/// RFC 8018, section 5.2.
fn pbkdf2(vm: &mut Vm, name: Str, password: Bytes, salt: Bytes, rounds: i64, length: Nullable<i64>) -> Res<Bytes> {
    let (algorithm, meter) = (find(vm.heap.str(name))?, vm.meter());
    let size @ 1.. = algorithm.digest_size else { raise!(ValueError, "unsupported hash type {}", algorithm.name) };
    if rounds < 1 {
        raise!(ValueError, "iteration value must be greater than 0.");
    }
    let Ok(length @ 1..) = length.0.map_or(Ok(size), usize::try_from) else {
        raise!(ValueError, "key length must be greater than 0.");
    };
    let [inner, outer] = keyed(meter, algorithm, vm.heap.bytes(password))?;
    let (mut key, mut digest) = (Buf::filled(meter, 0, length)?, vec![0; size]);
    for (block, number) in key.chunks_mut(size).zip(1..=u32::MAX) {
        let mut hasher = inner.fork();
        absorb(meter, &mut *hasher, vm.heap.bytes(salt))?;
        hasher.absorb(&number.to_be_bytes());
        for _ in 0..rounds {
            meter.charge(2 * algorithm.block_size / BYTES_PER_STEP)?;
            hasher.finish(&mut digest);
            hasher = outer.fork();
            hasher.absorb(&digest);
            hasher.finish(&mut digest);
            block.iter_mut().zip(&digest).for_each(|(byte, more)| *byte ^= more);
            hasher = inner.fork();
            hasher.absorb(&digest);
        }
    }
    vm.heap.new_bytes(key)
}
