//! The patterns of `match` that look inside their subject. Each gives a list of the parts to match further, or `None`.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("match_sequence(subject, length, has_star, /)", match_sequence),
    function!("match_mapping(subject, keys, has_rest, /)", match_mapping),
    function!("match_class(subject, cls, count, names, /)", match_class),
];

/// Whether the subject is of one of these types, or its class says `__match_kind__ = kind`, as `collections.abc` does.
fn is_kind(heap: &Heap, subject: Value, types: &[Ty], kind: &str) -> bool {
    types.iter().any(|&ty| heap.is_instance(subject, ty))
        || matches!(heap.special(subject, name!("__match_kind__")), Some(Value::Str(said)) if heap.str(said) == kind)
}

fn match_sequence(vm: &mut Vm, subject: Value, length: i64, has_star: bool) -> Res<Option<List>> {
    if !is_kind(&vm.heap, subject, &[Ty::List, Ty::Tuple, Ty::Range, Ty::Deque], "sequence") {
        return Ok(None);
    }
    let fits = |actual: usize| if has_star { actual as i64 >= length } else { actual as i64 == length };
    if !fits(vm.len(subject)?) {
        return Ok(None);
    }
    let items = vm.collect(subject)?;
    Ok(fits(vm.heap.list(items).len()).then_some(items))
}

fn match_mapping(vm: &mut Vm, subject: Value, keys: Tuple, has_rest: bool) -> Res<Option<List>> {
    if !is_kind(&vm.heap, subject, &[Ty::Dict, Ty::MappingProxy], "mapping") {
        return Ok(None);
    }
    let (values, absent) =
        vm.once(|vm| Ok((vm.heap.new_list(Buf::new())?, vm.heap.new_instance(Ty::Object.class())?)))?;
    let lacks_key = vm.any(keys.into(), |vm, key| {
        let value = match subject {
            Value::Dict(dict) => vm.dict_get(dict, key)?,
            _ => Some(vm.call_method(subject, "get", &[key, absent.into()])?).filter(|&value| value != absent.into()),
        };
        value.map_or(Ok(true), |value| vm.heap.push(values, value).map(|()| false))
    })?;
    if has_rest && !lacks_key {
        let rest = vm.once(|vm| vm.heap.new_dict())?;
        vm.once(|vm| vm.update_dict(rest, subject))?;
        vm.for_each(keys.into(), |vm, key| vm.dict_remove(rest, key).map(drop))?;
        vm.heap.push(values, rest.into())?;
    }
    Ok((!lacks_key).then_some(values))
}

/// Their one positional pattern matches the subject itself.
const SELF_MATCHING: &[Ty] =
    &[Ty::Int, Ty::Float, Ty::Str, Ty::Bytes, Ty::ByteArray, Ty::List, Ty::Tuple, Ty::Dict, Ty::Set, Ty::FrozenSet];

fn match_class(vm: &mut Vm, subject: Value, class: Value, count: i64, keywords: Tuple) -> Res<Option<List>> {
    let Value::Class(class) = class else { raise!(TypeError, "called match pattern must be a class") };
    if !vm.isinstance(subject, class.into())? {
        return Ok(None);
    }
    let declared = if count > 0 { vm.optional_attribute(class.into(), "__match_args__")? } else { None };
    let (values, names) = vm.once(|vm| parts_of(vm, subject, class, declared, count as usize, keywords))?;
    let lacks_attribute = vm.any(names.into(), |vm, name| {
        let name = vm.attribute_name(name)?;
        let value = vm.catch(Ty::AttributeError, |vm| vm.get_attribute(subject, name))?;
        value.map_or(Ok(true), |value| vm.heap.push(values, value).map(|()| false))
    })?;
    Ok((!lacks_attribute).then_some(values))
}

/// The parts that are known already, and the names of the attributes that are the others.
fn parts_of(
    vm: &mut Vm,
    subject: Value,
    class: Class,
    declared: Option<Value>,
    count: usize,
    keywords: Tuple,
) -> Res<(List, List)> {
    let (heap, title) = (&vm.heap, vm.heap.class_name(class));
    let (own, declared) = match declared {
        Some(Value::Tuple(names)) => (None, heap.tuple(names)),
        Some(other) => raise!(TypeError, "{title}.__match_args__ must be a tuple (got {})", heap.type_name(other)),
        None => {
            ((count > 0 && SELF_MATCHING.iter().any(|&ty| heap.is_subclass(class, ty))).then_some(subject), &[][..])
        }
    };
    let most = declared.len() + own.iter().len();
    if count > most {
        let plural = if most == 1 { "" } else { "s" };
        raise!(TypeError, "{title}() accepts {most} positional sub-pattern{plural} ({count} given)");
    }
    let mut names = Buf::new();
    for &name in declared.iter().take(count).chain(heap.tuple(keywords)) {
        let Value::Str(text) = name else {
            raise!(TypeError, "__match_args__ elements must be strings (got {})", heap.type_name(name));
        };
        heap.meter.charge(1 + names.len())?;
        if names.iter().any(|other| matches!(other, Value::Str(other) if heap.name(*other) == heap.name(text))) {
            raise!(TypeError, "{title}() got multiple sub-patterns for attribute '{}'", heap.str(text));
        }
        names.push(&heap.meter, name)?;
    }
    Ok((vm.heap.list_of(own.as_slice())?, vm.heap.new_list(names)?))
}
