//! Changing case, and asking what kind of characters a text is made of.

use stelp_python_unicode::{self as unicode, is_cased, is_lower, is_title, is_upper};

use super::subject::{Subject, View};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    method!("lower(self, /)", |vm: &mut Vm, this| convert(vm, this, Case::Lower)),
    method!("upper(self, /)", |vm: &mut Vm, this| convert(vm, this, Case::Upper)),
    method!("swapcase(self, /)", swap_case),
    method!("title(self, /)", title),
    method!("capitalize(self, /)", capitalize),
    method!("isalpha(self, /)", |vm: &mut Vm, this| consists_of(vm, this, unicode::is_alpha)),
    method!("isalnum(self, /)", |vm: &mut Vm, this| consists_of(vm, this, unicode::is_alnum)),
    method!("isdigit(self, /)", |vm: &mut Vm, this| consists_of(vm, this, |c| unicode::digit_value(c).is_some())),
    method!("islower(self, /)", |vm: &mut Vm, this| has_only_case(vm, this, is_lower)),
    method!("isupper(self, /)", |vm: &mut Vm, this| has_only_case(vm, this, is_upper)),
    method!("istitle(self, /)", is_title_case),
    method!("isspace(self, /)", is_space),
    method!("isascii(self, /)", is_ascii),
];

/// What only `str` has.
pub const UNICODE: &[Member] = &[
    method!("casefold(self, /)", |vm: &mut Vm, this| convert(vm, this, Case::Folded)),
    method!("isdecimal(self, /)", |vm: &mut Vm, this| consists_of(vm, this, |c| unicode::decimal_value(c).is_some())),
    method!("isnumeric(self, /)", |vm: &mut Vm, this| consists_of(vm, this, |c| unicode::numeric_value(c).is_some())),
    method!("isprintable(self, /)", |vm: &mut Vm, this: Subject| {
        this.view(&vm.heap).every(vm.meter(), unicode::is_printable)
    }),
    method!("isidentifier(self, /)", is_identifier),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Lower,
    Upper,
    Title,
    Folded,
    Unchanged,
}

impl Case {
    #[inline(always)]
    fn of_ascii(self, byte: u8) -> u8 {
        match self {
            Case::Upper | Case::Title => byte.to_ascii_uppercase(),
            Case::Lower | Case::Folded => byte.to_ascii_lowercase(),
            Case::Unchanged => byte,
        }
    }
}

#[inline]
fn convert(vm: &mut Vm, this: Subject, case: Case) -> Res<Value> {
    if let Subject::Str(string) = this
        && vm.heap.is_ascii(string)
    {
        let mut text = Text::copy_of(vm.meter(), vm.heap.str(string))?;
        match case {
            Case::Upper => text.as_mut_str().make_ascii_uppercase(),
            _ => text.as_mut_str().make_ascii_lowercase(),
        }
        return vm.heap.new_counted(text, vm.heap.str_len(string)).map(Value::Str);
    }
    convert_each(vm, this, |_, _| case)
}

/// `choose` is given each character, and the one before it.
fn convert_each(vm: &mut Vm, this: Subject, choose: impl Fn(char, Option<char>) -> Case) -> Res<Value> {
    let (view, meter) = (this.view(&vm.heap), vm.meter());
    if view.narrow {
        let known = |byte: u8| if byte.is_ascii() { char::from(byte) } else { ' ' };
        let converted =
            view.map_bytes(meter, |byte, previous| choose(known(byte), previous.map(known)).of_ascii(byte))?;
        return this.with(&mut vm.heap, converted);
    }
    let (mut converted, mut previous, mut mapped) = (this.builder(meter, view.len())?, None, String::new());
    view.for_each(meter, |offset, character| {
        let plain = match choose(character, previous.replace(character)) {
            case if character.is_ascii() => case.of_ascii(character as u8).into(),
            Case::Unchanged => character,
            Case::Lower if character == 'Σ' && ends_word(view, offset) => 'ς',
            case => {
                mapped.clear();
                match case {
                    Case::Upper => unicode::push_upper(character, &mut mapped),
                    Case::Title => unicode::push_title(character, &mut mapped),
                    Case::Folded => unicode::push_folded(character, &mut mapped),
                    Case::Lower | Case::Unchanged => unicode::push_lower(character, &mut mapped),
                }
                return converted.push(meter, mapped.as_bytes());
            }
        };
        converted.push_char(meter, plain)
    })?;
    this.with(&mut vm.heap, converted.bytes)
}

fn ends_word(view: View, sigma: usize) -> bool {
    view.text.is_some_and(|text| unicode::sigma_is_final(&text[..sigma], &text[sigma + 'Σ'.len_utf8()..]))
}

fn swap_case(vm: &mut Vm, this: Subject) -> Res<Value> {
    convert_each(vm, this, |character, _| match character {
        _ if is_upper(character) => Case::Lower,
        _ if is_lower(character) => Case::Upper,
        _ => Case::Unchanged,
    })
}

fn title(vm: &mut Vm, this: Subject) -> Res<Value> {
    convert_each(vm, this, |_, previous| if previous.is_some_and(is_cased) { Case::Lower } else { Case::Title })
}

fn capitalize(vm: &mut Vm, this: Subject) -> Res<Value> {
    convert_each(vm, this, |_, previous| if previous.is_some() { Case::Lower } else { Case::Title })
}

#[inline]
fn consists_of(vm: &mut Vm, this: Subject, test: impl Fn(char) -> bool) -> Res<bool> {
    let view = this.view(&vm.heap);
    Ok(view.len() > 0 && view.every(vm.meter(), |character| view.knows(character) && test(character))?)
}

fn is_space(vm: &mut Vm, this: Subject) -> Res<bool> {
    let view = this.view(&vm.heap);
    Ok(view.len() > 0 && view.every(vm.meter(), |character| view.is_space(character))?)
}

fn is_ascii(vm: &mut Vm, this: Subject) -> Res<bool> {
    let view = this.view(&vm.heap);
    if this.is_text() { Ok(view.narrow) } else { view.every(vm.meter(), |character| character.is_ascii()) }
}

/// Whether there are cased characters, and all pass the test, which is told if the one before was cased too.
#[inline]
fn cased_characters_are(vm: &mut Vm, this: Subject, test: impl Fn(char, bool) -> bool) -> Res<bool> {
    let (view, mut seen, mut follows_cased) = (this.view(&vm.heap), false, false);
    let all_pass = view.every(vm.meter(), |character| {
        let cased = view.knows(character) && is_cased(character);
        seen |= cased;
        let follows_cased = std::mem::replace(&mut follows_cased, cased);
        !cased || test(character, follows_cased)
    })?;
    Ok(all_pass && seen)
}

fn has_only_case(vm: &mut Vm, this: Subject, test: impl Fn(char) -> bool) -> Res<bool> {
    cased_characters_are(vm, this, |character, _| test(character))
}

fn is_title_case(vm: &mut Vm, this: Subject) -> Res<bool> {
    cased_characters_are(vm, this, |character, inside_word| inside_word != (is_upper(character) || is_title(character)))
}

fn is_identifier(vm: &mut Vm, this: Subject) -> Res<bool> {
    let starts_well = this.view(&vm.heap).char_at(0).is_some_and(|(first, _)| unicode::starts_identifier(first));
    Ok(starts_well && consists_of(vm, this, unicode::continues_identifier)?)
}
