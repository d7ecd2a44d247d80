//! The functions that compiled code calls for the rarer parts of the language; see [`Helper`].

mod class;
mod display;
mod flow;
mod pattern;

use stelp_python_compiler::Helper;

use crate::builtins::inspect;
use crate::prelude::*;

pub const MEMBERS: Members = &[OTHERS, class::MEMBERS, display::MEMBERS, flow::MEMBERS, pattern::MEMBERS];

const OTHERS: &[Member] = &[
    function!("import_star(module, /)", Vm::import_star),
    function!("getattr(object, name, default=, /)", inspect::get_or),
    function!("hasattr(obj, name, /)", inspect::has),
];

impl Vm {
    pub(crate) fn helper(&mut self, helper: Helper) -> Res<Value> {
        let name = match helper {
            Helper::AssertionError => return Ok(Ty::AssertionError.into()),
            Helper::StopAsyncIteration => return Ok(Ty::StopAsyncIteration.into()),
            Helper::SplitGroup => return self.library_member("_groups", "split_for_handler"),
            Helper::CombineGroups => return self.library_member("_groups", "combine"),
            Helper::TypeParameter => return self.library_member("_generics", "type_parameter"),
            Helper::TypeAlias => return self.library_member("_generics", "type_alias"),
            Helper::GenericBase => return self.library_member("_generics", "generic_base"),
            Helper::BuildClass => name!("__build_class__"),
            Helper::DeleteName => name!("delete_name"),
            Helper::ImportStar => name!("import_star"),
            Helper::ExtendList => name!("extend_list"),
            Helper::ExtendSet => name!("extend_set"),
            Helper::ExtendDict => name!("extend_dict"),
            Helper::ExtendKeywords => name!("extend_keywords"),
            Helper::ListToTuple => name!("list_to_tuple"),
            Helper::BindExit => name!("bind_exit"),
            Helper::Enter => name!("enter"),
            Helper::ExitWithException => name!("exit_with_exception"),
            Helper::YieldSource => name!("yield_source"),
            Helper::AwaitSource => name!("await_source"),
            Helper::AsyncIter => name!("async_iter"),
            Helper::AsyncNext => name!("async_next"),
            Helper::AsyncYield => name!("async_yield"),
            Helper::MatchSequence => name!("match_sequence"),
            Helper::MatchMapping => name!("match_mapping"),
            Helper::MatchClass => name!("match_class"),
            Helper::TrustedGetattr => name!("getattr"),
            Helper::TrustedHasattr => name!("hasattr"),
        };
        crate::modules::helpers().own(name).ok_or_else(|| error!(SystemError, "no helper '{name}'"))
    }
}
