//! The functions that compiled code calls for the rarer parts of the language; see [`Intrinsic`].

mod class;
mod display;
mod flow;
mod pattern;

use stelp_python_compiler::Intrinsic;

use crate::builtins::inspect;
use crate::prelude::*;

pub const MEMBERS: Members = &[OTHERS, class::MEMBERS, display::MEMBERS, flow::MEMBERS, pattern::MEMBERS];

const OTHERS: &[Member] = &[
    function!("import_star(module, /)", Vm::import_star),
    function!("getattr(object, name, default=, /)", inspect::get_or),
    function!("hasattr(obj, name, /)", inspect::has),
];

impl Vm {
    pub(crate) fn intrinsic(&mut self, intrinsic: Intrinsic) -> Res<Value> {
        let name = match intrinsic {
            Intrinsic::AssertionError => return Ok(Ty::AssertionError.into()),
            Intrinsic::StopAsyncIteration => return Ok(Ty::StopAsyncIteration.into()),
            Intrinsic::SplitGroup => return self.library_member("_groups", "split_for_handler"),
            Intrinsic::CombineGroups => return self.library_member("_groups", "combine"),
            Intrinsic::TypeParameter => return self.library_member("_generics", "type_parameter"),
            Intrinsic::TypeAlias => return self.library_member("_generics", "type_alias"),
            Intrinsic::GenericBase => return self.library_member("_generics", "generic_base"),
            Intrinsic::BuildClass => name!("__build_class__"),
            Intrinsic::DeleteName => name!("delete_name"),
            Intrinsic::ImportStar => name!("import_star"),
            Intrinsic::ExtendList => name!("extend_list"),
            Intrinsic::ExtendSet => name!("extend_set"),
            Intrinsic::ExtendDict => name!("extend_dict"),
            Intrinsic::ExtendKeywords => name!("extend_keywords"),
            Intrinsic::ListToTuple => name!("list_to_tuple"),
            Intrinsic::BindExit => name!("bind_exit"),
            Intrinsic::Enter => name!("enter"),
            Intrinsic::ExitWithException => name!("exit_with_exception"),
            Intrinsic::YieldSource => name!("yield_source"),
            Intrinsic::AwaitSource => name!("await_source"),
            Intrinsic::AsyncIter => name!("async_iter"),
            Intrinsic::AsyncNext => name!("async_next"),
            Intrinsic::AsyncYield => name!("async_yield"),
            Intrinsic::MatchSequence => name!("match_sequence"),
            Intrinsic::MatchMapping => name!("match_mapping"),
            Intrinsic::MatchClass => name!("match_class"),
            Intrinsic::TrustedGetattr => name!("getattr"),
            Intrinsic::TrustedHasattr => name!("hasattr"),
        };
        crate::modules::intrinsics().own(name).ok_or_else(|| error!(SystemError, "no intrinsic '{name}'"))
    }
}
