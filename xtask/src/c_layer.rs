//! Writes the `extern "C"` entries from the uniffi definition of the interface. A type that C has no form for is an
//! error, so that no binding can fall behind the others.

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use syn::{Attribute, Expr, FnArg, GenericArgument, ImplItem, Item, Lit, Pat, PathArguments, ReturnType, Signature};

const OPENING: &str = "\
//! Generated from ../interface.rs by `cargo xtask generate`.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use super::answer::{StelpAnswer, ask, given};
use super::error::{StelpError, enter};
use super::pointers::{boxed, c_string, clear, free, required, utf8};
use crate::error::StelpError as Cause;
use crate::interface;
";

/// What may cross the edge.
enum Type {
    Nothing,
    Text,
    Number,
    Object(String),
    Callback(String),
}

struct Parameter {
    name: String,
    kind: Type,
    optional: bool,
}

/// The text of `entries.rs`.
pub fn entries(interface: &str) -> Result<String> {
    let mut code = OPENING.to_owned();
    for item in syn::parse_file(interface)?.items {
        match item {
            Item::Trait(item) if is_exported(&item.attrs) => code += &callback(&item)?,
            Item::Fn(item) if is_exported(&item.attrs) => code += &entry(None, &item.attrs, &item.sig)?,
            Item::Struct(item) if matches!(item.vis, syn::Visibility::Public(_)) => code += &handle(&item),
            Item::Impl(item) if is_exported(&item.attrs) => {
                let (owner, _) = split(&item.self_ty)?;
                for member in &item.items {
                    let ImplItem::Fn(method) = member else { bail!("`{owner}` exports more than methods") };
                    code += &entry(Some(&owner), &method.attrs, &method.sig)?;
                }
            }
            _ => {}
        }
    }
    Ok(code)
}

fn handle(item: &syn::ItemStruct) -> String {
    let (docs, name, snake) = (docs(&item.attrs, ""), &item.ident, item.ident.to_string().to_snake_case());
    format!(
        "
{docs}pub struct Stelp{name}(Arc<interface::{name}>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern \"C\" fn stelp_{snake}_free({snake}: *mut Stelp{name}) {{
    unsafe {{ free({snake}) }}
}}
"
    )
}

fn callback(item: &syn::ItemTrait) -> Result<String> {
    let name = &item.ident;
    // A second method would change the layout of the struct, which compiled programs rely on.
    let [syn::TraitItem::Fn(method)] = &item.items[..] else { bail!("`{name}` must have one method") };
    let [Parameter { name: argument, kind: Type::Text, optional: false }] = &parameters(&method.sig)?[..] else {
        bail!("the method of `{name}` must take one string");
    };
    let (returns, conversion) = match result(&method.sig, None)?.0 {
        Type::Text => ("String", "and_then(given)"),
        Type::Nothing => ("()", "map(drop)"),
        _ => bail!("the method of `{name}` must give a string or nothing"),
    };
    let (function, method_docs, docs) = (&method.sig.ident, docs(&method.attrs, "    "), docs(&item.attrs, ""));
    Ok(format!(
        "
{docs}#[repr(C)]
pub struct Stelp{name} {{
    /// Passed to both functions.
    context: *mut c_void,
{method_docs}    /// `{argument}` ends in NUL, which `length` does not count, and is valid until the function returns.
    {function}: Option<unsafe extern \"C\" fn(context: *mut c_void, {argument}: *const c_char, length: usize, answer: *mut StelpAnswer)>,
    /// Called when stelp has no more use for `context`. May be NULL.
    release: Option<unsafe extern \"C\" fn(context: *mut c_void)>,
}}

// SAFETY: the header tells the host on which threads it is called.
unsafe impl Send for Stelp{name} {{}}
unsafe impl Sync for Stelp{name} {{}}

impl Stelp{name} {{
    fn usable(self, name: &str) -> Result<Box<dyn interface::{name}>, Cause> {{
        required(self.{function}, &format!(\"{{name}}->{function}\"))?;
        Ok(Box::new(self))
    }}
}}

impl interface::{name} for Stelp{name} {{
    fn {function}(&self, {argument}: String) -> Result<{returns}, Cause> {{
        let function = required(self.{function}, \"{function}\")?;
        ask({argument}, |text, length, answer| unsafe {{ function(self.context, text, length, answer) }}).{conversion}
    }}
}}

impl Drop for Stelp{name} {{
    fn drop(&mut self) {{
        if let Some(release) = self.release {{
            unsafe {{ release(self.context) }}
        }}
    }}
}}
"
    ))
}

fn entry(owner: Option<&str>, attributes: &[Attribute], signature: &Signature) -> Result<String> {
    let function = &signature.ident;
    let (returned, fallible) = result(signature, owner)?;
    let (mut docs, mut declared, mut passed) = (docs(attributes, ""), Vec::new(), Vec::new());
    // Callbacks are taken over before anything can fail, so that each is released whatever happens.
    let (mut taken, mut checked) = (Vec::new(), Vec::new());
    let mut parameters = parameters(signature)?;
    let callee = match (owner, signature.receiver()) {
        (Some(owner), Some(_)) => {
            let name = owner.to_snake_case();
            parameters.insert(0, Parameter { name: name.clone(), kind: Type::Object(owner.into()), optional: false });
            format!("{name}.{function}")
        }
        (Some(owner), None) => format!("interface::{owner}::{function}"),
        (None, _) => format!("interface::{function}"),
    };
    for Parameter { name, kind, optional } in &parameters {
        let (c_type, value) = match kind {
            Type::Text => ("*const c_char".into(), format!("utf8({name}, \"{name}\")?")),
            // The call has a count of its own, so a callback may free the handle.
            Type::Object(of) => {
                (format!("*const Stelp{of}"), format!("{name}.as_ref().map(|handle| Arc::clone(&handle.0))"))
            }
            Type::Callback(of) => {
                taken.push(format!("let {name} = (!{name}.is_null()).then(|| {name}.read());"));
                (
                    format!("*const Stelp{of}"),
                    format!("{name}.map(|callback| callback.usable(\"{name}\")).transpose()?"),
                )
            }
            Type::Number if !optional => ("u64".into(), String::new()),
            Type::Number | Type::Nothing => bail!("`{name}` of `{function}` has no form in C"),
        };
        match (kind, optional) {
            (Type::Number, _) => {}
            (_, false) => checked.push(format!("let {name} = required({value}, \"{name}\")?;")),
            (_, true) => {
                checked.push(format!("let {name} = {value};"));
                docs += &format!("/// `{name}` may be NULL.\n");
            }
        }
        declared.push(format!("{name}: {c_type}"));
        passed.push(name.as_str());
    }
    let arguments = passed[usize::from(signature.receiver().is_some())..].join(", ");
    let call = format!("{callee}({arguments}){}", if fallible { "?" } else { "" });
    let out = match returned {
        Type::Nothing => None,
        Type::Text => Some(("c_char".into(), format!("c_string({call}).into_raw()"))),
        Type::Object(of) => Some((format!("Stelp{of}"), format!("boxed(Stelp{of}({call}))"))),
        Type::Number | Type::Callback(_) => bail!("the result of `{function}` has no form in C"),
    };
    let ending = match (out, fallible) {
        (Some((c_type, value)), _) => {
            declared.push(format!("out: *mut *mut {c_type}"));
            taken.push("clear(out)?;".into());
            vec![format!("out.write({value});"), "Ok(())".into()]
        }
        (None, true) => vec![format!("{callee}({arguments})")],
        (None, false) => vec![format!("{call};"), "Ok(())".into()],
    };
    let prefix = owner.map(|owner| owner.to_snake_case() + "_").unwrap_or_default();
    let (declared, body) = (declared.join(", "), [taken, checked, ending].concat().join("\n        "));
    Ok(format!(
        "
{docs}#[unsafe(no_mangle)]
pub unsafe extern \"C\" fn stelp_{prefix}{function}({declared}) -> *mut StelpError {{
    enter(|| unsafe {{
        {body}
    }})
}}
"
    ))
}

fn parameters(signature: &Signature) -> Result<Vec<Parameter>> {
    let typed = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    let parameter = |typed: &syn::PatType| {
        let Pat::Ident(name) = &*typed.pat else { bail!("a parameter has no name") };
        let (inner, optional) = unwrapped(&typed.ty, "Option")?;
        Ok(Parameter { name: name.ident.to_string(), kind: classify(inner, None)?, optional })
    };
    typed.map(parameter).collect::<Result<_>>().with_context(|| format!("in `{}`", signature.ident))
}

/// What a function gives, and whether it can fail.
fn result(signature: &Signature, owner: Option<&str>) -> Result<(Type, bool)> {
    let ReturnType::Type(_, returned) = &signature.output else { return Ok((Type::Nothing, false)) };
    let kind = unwrapped(returned, "Result").and_then(|(inner, fallible)| Ok((classify(inner, owner)?, fallible)));
    kind.with_context(|| format!("in the result of `{}`", signature.ident))
}

fn classify(written: &syn::Type, owner: Option<&str>) -> Result<Type> {
    let (name, inner) = split(written)?;
    let inner = inner.map(split).transpose()?.map(|(name, _)| name);
    Ok(match (name.as_str(), inner) {
        ("()", _) => Type::Nothing,
        ("String", _) => Type::Text,
        ("u64", _) => Type::Number,
        ("Arc", Some(object)) => Type::Object(owner.filter(|_| object == "Self").map_or(object, str::to_owned)),
        ("Box", Some(callback)) => Type::Callback(callback),
        _ => bail!("`{name}` has no form in C"),
    })
}

/// The type inside `wrapper<...>` and `true`, or else the type itself.
fn unwrapped<'t>(written: &'t syn::Type, wrapper: &str) -> Result<(&'t syn::Type, bool)> {
    Ok(match split(written)? {
        (name, Some(inner)) if name == wrapper => (inner, true),
        _ => (written, false),
    })
}

/// A type's name and its first argument.
fn split(written: &syn::Type) -> Result<(String, Option<&syn::Type>)> {
    let path = match written {
        syn::Type::Tuple(tuple) if tuple.elems.is_empty() => return Ok(("()".into(), None)),
        syn::Type::Path(named) => Some(&named.path),
        syn::Type::TraitObject(object) => object.bounds.iter().find_map(|bound| match bound {
            syn::TypeParamBound::Trait(bound) => Some(&bound.path),
            _ => None,
        }),
        _ => None,
    };
    let last = path.and_then(|path| path.segments.last()).context("only named types have a form in C")?;
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    };
    Ok((last.ident.to_string(), if let Some(GenericArgument::Type(inner)) = inner { Some(inner) } else { None }))
}

fn is_exported(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().segments.iter().map(|part| &part.ident).eq(["uniffi", "export"]))
}

fn docs(attributes: &[Attribute], indent: &str) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(format!("{indent}///{}\n", text.value())),
        _ => None,
    };
    attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(line).collect()
}

#[test]
fn a_new_method_becomes_an_entry() {
    let code =
        entries("#[uniffi::export] impl Policy { pub fn size(&self, unit: Option<String>) -> String {} }").unwrap();
    let declared = "stelp_policy_size(policy: *const StelpPolicy, unit: *const c_char, out: *mut *mut c_char)";
    assert!(code.contains(declared) && code.contains("`unit` may be NULL"), "{code}");
}

#[test]
fn a_type_without_a_form_in_c_is_refused() {
    let error = entries("#[uniffi::export] pub fn sizes(of: Vec<String>) {}").unwrap_err();
    assert_eq!(format!("{error:#}"), "in `sizes`: `Vec` has no form in C");
}
