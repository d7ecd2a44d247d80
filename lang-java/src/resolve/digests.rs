//! Finds a call that asks for a broken hash function.

use stelp_core::Rule;

use super::Resolver;
use crate::syntax::ast::Call;
use crate::types::{Constant, Found};

const WEAK_DIGESTS: [&str; 6] = ["MD2", "MD4", "MD5", "SHA", "SHA1", "SHA-1"];

impl<'a> Resolver<'a, '_> {
    pub(super) fn check_digest(&mut self, method: &Found, call: &Call<'a>) {
        if &*method.member.name == "getInstance"
            && self.world.class(method.member.owner).name == "java.security.MessageDigest"
            && let Some(argument) = call.arguments.first()
            && let Some(Constant::Text(algorithm)) = self.constant(argument)
            && WEAK_DIGESTS.iter().any(|weak| weak.eq_ignore_ascii_case(&algorithm))
        {
            let message = format!("{algorithm} is broken: inputs with the same hash can be found");
            self.report(Rule::WeakHash, argument.range, &algorithm, &message, "use SHA-256");
        }
    }
}
