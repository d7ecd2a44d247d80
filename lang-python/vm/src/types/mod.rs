//! The built-in types. A new one is a file of members and a line in the table below.

mod index;

pub(crate) mod containers;
mod mapping_proxy;
pub(crate) mod model;
pub(crate) mod number;

pub(crate) use index::Index;
pub use index::{Class, TypeSpec};
pub(crate) use model::parent::find_through_super;

use crate::text;
use containers::{GENERIC, UNHASHABLE, deque, dict, dict_view, list, range, set, slice, tuple};
use index::types;
use model::{class, descriptor, exception, function, generator, iterator, object, parent, singleton};

use crate::modules::itertools::combinatoric::{self, SELECTIONS};
use crate::modules::itertools::{ITERATOR, endless, filtering, joining, splitting};
use crate::modules::operator::getters;
use crate::modules::packed::array;
use crate::modules::{hashlib, re};

// Variant, "qualified.name", base, whether a program may subclass it, and its tables of members.
types! {
    Object "object" < Object, open, [object::MEMBERS];
    Type "type" < Object, open, [class::MEMBERS];
    NoneType "NoneType" < Object, sealed, [singleton::NONE];
    NotImplementedType "NotImplementedType" < Object, sealed, [singleton::NOT_IMPLEMENTED];
    EllipsisType "ellipsis" < Object, sealed, [singleton::ELLIPSIS];
    Module "module" < Object, sealed, [singleton::MODULE];
    Function "function" < Object, sealed, [function::FUNCTION];
    Method "method" < Object, sealed, [function::BOUND, function::METHOD];
    BuiltinFunction "builtin_function_or_method" < Object, sealed, [function::BOUND, function::NATIVE];
    MethodDescriptor "method_descriptor" < Object, sealed, [function::DESCRIPTOR, function::NATIVE];
    AttributeDescriptor "getset_descriptor" < Object, sealed, [function::DESCRIPTOR, function::NATIVE];
    Cell "cell" < Object, sealed, [];
    Generator "generator" < Object, sealed, [generator::SHARED, generator::RESUMABLE, generator::GENERATOR];
    Coroutine "coroutine" < Object, sealed, [generator::SHARED, generator::RESUMABLE, generator::COROUTINE];
    AsyncGenerator "async_generator" < Object, sealed, [generator::SHARED, generator::ASYNC_GENERATOR];
    Super "super" < Object, sealed, [parent::MEMBERS];
    Property "property" < Object, open, [descriptor::PROPERTY];
    ClassMethod "classmethod" < Object, open, [descriptor::DECORATED];
    StaticMethod "staticmethod" < Object, open, [descriptor::DECORATED, descriptor::STATIC_METHOD];
    Slot "member_descriptor" < Object, sealed, [descriptor::SLOT];
    MappingProxy "mappingproxy" < Object, sealed, [mapping_proxy::MEMBERS, GENERIC];
    Traceback "traceback" < Object, sealed, [exception::TRACEBACK];
    Code "code" < Object, sealed, [];
    Stream "_io.TextIOWrapper" < Object, sealed, [crate::host::STREAM];
    Tool "tool" < Object, sealed, [crate::host::tool::TOOL];
    ToolCall "tool_call" < Object, sealed, [crate::host::tool::CALL];

    ListIterator "list_iterator" < Object, sealed, [iterator::MEMBERS];
    ListReverseIterator "list_reverseiterator" < Object, sealed, [iterator::MEMBERS];
    TupleIterator "tuple_iterator" < Object, sealed, [iterator::MEMBERS];
    StrIterator "str_ascii_iterator" < Object, sealed, [iterator::MEMBERS];
    BytesIterator "bytes_iterator" < Object, sealed, [iterator::MEMBERS];
    RangeIterator "range_iterator" < Object, sealed, [iterator::MEMBERS];
    DictKeyIterator "dict_keyiterator" < Object, sealed, [iterator::MEMBERS];
    DictValueIterator "dict_valueiterator" < Object, sealed, [iterator::MEMBERS];
    DictItemIterator "dict_itemiterator" < Object, sealed, [iterator::MEMBERS];
    SetIterator "set_iterator" < Object, sealed, [iterator::MEMBERS];
    Reversed "reversed" < Object, open, [crate::builtins::containers::REVERSED, iterator::MEMBERS];
    Enumerate "enumerate" < Object, open, [iterator::ENUMERATE, iterator::MEMBERS, GENERIC];
    Zip "zip" < Object, open, [iterator::ZIP, iterator::MEMBERS];

    // Numbers.
    Int "int" < Object, open, number::int::MEMBERS;
    Bool "bool" < Int, sealed, number::int::BOOL_MEMBERS;
    Float "float" < Object, open, number::float::MEMBERS;
    Complex "complex" < Object, open, number::complex::MEMBERS;
    Twister "_random.Twister" < Object, sealed, crate::modules::random::TWISTER;
    #[cfg(feature = "time-zones")]
    TimeZone "_time_zones.Zone" < Object, sealed, crate::modules::time_zones::ZONE;

    // Text and bytes.
    Str "str" < Object, open, text::STR;
    Bytes "bytes" < Object, open, text::BYTES;
    ByteArray "bytearray" < Object, open, text::BYTEARRAY;
    BinasciiError "binascii.Error" < ValueError, open, [];
    BinasciiIncomplete "binascii.Incomplete" < Exception, open, [];

    // Containers.
    List "list" < Object, open,
        [list::MEMBERS, list::Shared::SEARCHES, list::Shared::COMPARISONS, GENERIC, UNHASHABLE];
    Tuple "tuple" < Object, open, [tuple::MEMBERS, tuple::Shared::SEARCHES, tuple::Shared::COMPARISONS, GENERIC];
    Dict "dict" < Object, open, [dict::MEMBERS, dict::EQUALITY, GENERIC, UNHASHABLE];
    CountingDict "_collections.Counting" < Dict, open, [crate::modules::collections::COUNTING];
    DefaultingDict "_collections.Defaulting" < Dict, open, [crate::modules::collections::DEFAULTING];
    ReorderableDict "_collections.Reorderable" < Dict, open, [crate::modules::collections::REORDERABLE];
    DictKeys "dict_keys" < Object, sealed,
        [dict_view::MEMBERS, dict_view::SET_MEMBERS, dict_view::OPERATORS, dict_view::COMPARISONS, UNHASHABLE];
    DictItems "dict_items" < Object, sealed,
        [dict_view::MEMBERS, dict_view::SET_MEMBERS, dict_view::OPERATORS, dict_view::COMPARISONS, UNHASHABLE];
    DictValues "dict_values" < Object, sealed, [dict_view::MEMBERS];
    OrderedKeys "odict_keys" < DictKeys, sealed, [];
    OrderedItems "odict_items" < DictItems, sealed, [];
    OrderedValues "odict_values" < DictValues, sealed, [];
    Set "set" < Object, open,
        [set::SHARED, set::OPERATORS, set::MUTABLE, set::COMPARISONS, GENERIC, UNHASHABLE];
    FrozenSet "frozenset" < Object, open,
        [set::SHARED, set::OPERATORS, set::FROZEN, set::COMPARISONS, GENERIC];
    Range "range" < Object, sealed, [range::MEMBERS, range::EQUALITY];
    Slice "slice" < Object, sealed, [slice::MEMBERS, slice::COMPARISONS];
    Map "map" < Object, open, [crate::builtins::containers::MAP];
    Filter "filter" < Object, open, [crate::builtins::containers::FILTER];
    Deque "collections.deque" < Object, open,
        [deque::MEMBERS, deque::Shared::SEARCHES, deque::Shared::COMPARISONS, GENERIC, UNHASHABLE];
    DequeIterator "_collections._deque_iterator" < Object, sealed, [deque::ITERATOR_MEMBERS];
    Memo "_memo.Memo" < Object, open, [crate::modules::memo::MEMBERS];
    TupleField "_collections._tuplegetter" < Object, sealed, [tuple::FIELD_MEMBERS];

    // The types of native modules.
    Accumulate "itertools.accumulate" < Object, open, [joining::ACCUMULATE, ITERATOR];
    Batched "itertools.batched" < Object, open, [splitting::BATCHED, ITERATOR];
    Chain "itertools.chain" < Object, open, [joining::CHAIN, GENERIC, ITERATOR];
    Combinations "itertools.combinations" < Object, open, [combinatoric::COMBINATIONS, SELECTIONS, ITERATOR];
    CombinationsWithReplacement "itertools.combinations_with_replacement" < Object, open,
        [combinatoric::COMBINATIONS, SELECTIONS, ITERATOR];
    Compress "itertools.compress" < Object, open, [filtering::COMPRESS, ITERATOR];
    Count "itertools.count" < Object, open, [endless::COUNT, ITERATOR];
    Cycle "itertools.cycle" < Object, open, [endless::CYCLE, ITERATOR];
    DropWhile "itertools.dropwhile" < Object, open, [filtering::DROP_WHILE, ITERATOR];
    FilterFalse "itertools.filterfalse" < Object, open, [filtering::FILTER_FALSE, ITERATOR];
    GroupBy "itertools.groupby" < Object, open, [splitting::GROUP_BY, ITERATOR];
    Grouper "itertools._grouper" < Object, sealed, [splitting::GROUPER, ITERATOR];
    Islice "itertools.islice" < Object, open, [filtering::ISLICE, ITERATOR];
    Pairwise "itertools.pairwise" < Object, open, [joining::PAIRWISE, ITERATOR];
    Permutations "itertools.permutations" < Object, open, [combinatoric::PERMUTATIONS, SELECTIONS, ITERATOR];
    Product "itertools.product" < Object, open, [combinatoric::PRODUCT, SELECTIONS, ITERATOR];
    Repeat "itertools.repeat" < Object, open, [endless::REPEAT, ITERATOR];
    StarMap "itertools.starmap" < Object, open, [joining::STAR_MAP, ITERATOR];
    TakeWhile "itertools.takewhile" < Object, open, [filtering::TAKE_WHILE, ITERATOR];
    Tee "itertools._tee" < Object, sealed, [splitting::TEE, ITERATOR];
    ZipLongest "itertools.zip_longest" < Object, open, [joining::ZIP_LONGEST, ITERATOR];
    AttrGetter "operator.attrgetter" < Object, sealed, [getters::ATTR_GETTER, getters::SHARED];
    ItemGetter "operator.itemgetter" < Object, sealed, [getters::ITEM_GETTER, getters::SHARED];
    MethodCaller "operator.methodcaller" < Object, sealed, [getters::METHOD_CALLER, getters::SHARED];
    RegexPattern "re.Pattern" < Object, sealed, [re::pattern::MEMBERS, re::pattern::IMMUTABLE, GENERIC];
    RegexMatch "re.Match" < Object, sealed, [re::found::MEMBERS, re::pattern::IMMUTABLE, GENERIC];
    RegexScanner "callable_iterator" < Object, sealed, [re::scan::MEMBERS, ITERATOR];
    Hash "_hashlib.HASH" < Object, sealed, [hashlib::MEMBERS];
    Array "array.array" < Object, open, [array::MEMBERS, array::COMPARISONS, GENERIC, UNHASHABLE];
    ArrayIterator "array.arrayiterator" < Object, sealed, [array::ITERATOR_MEMBERS, ITERATOR];

    // Exceptions.
    BaseException "BaseException" < Object, open, [exception::BASE];
    GeneratorExit "GeneratorExit" < BaseException, open, [];
    KeyboardInterrupt "KeyboardInterrupt" < BaseException, open, [];
    SystemExit "SystemExit" < BaseException, open, [exception::SYSTEM_EXIT];
    Exception "Exception" < BaseException, open, [];
    ArithmeticError "ArithmeticError" < Exception, open, [];
    FloatingPointError "FloatingPointError" < ArithmeticError, open, [];
    OverflowError "OverflowError" < ArithmeticError, open, [];
    ZeroDivisionError "ZeroDivisionError" < ArithmeticError, open, [];
    AssertionError "AssertionError" < Exception, open, [];
    AttributeError "AttributeError" < Exception, open, [exception::WITH_KEYWORDS, exception::NAMED, exception::ATTRIBUTE_ERROR];
    BufferError "BufferError" < Exception, open, [];
    EOFError "EOFError" < Exception, open, [];
    ImportError "ImportError" < Exception, open, [exception::WITH_KEYWORDS, exception::NAMED, exception::IMPORT_ERROR];
    ModuleNotFoundError "ModuleNotFoundError" < ImportError, open, [];
    LookupError "LookupError" < Exception, open, [];
    IndexError "IndexError" < LookupError, open, [];
    KeyError "KeyError" < LookupError, open, [exception::KEY_ERROR_TEXT];
    MemoryError "MemoryError" < Exception, open, [];
    NameError "NameError" < Exception, open, [exception::WITH_KEYWORDS, exception::NAMED];
    UnboundLocalError "UnboundLocalError" < NameError, open, [];
    OSError "OSError" < Exception, open, [exception::OS_ERROR, exception::OS_ERROR_TEXT];
    BlockingIOError "BlockingIOError" < OSError, open, [];
    ChildProcessError "ChildProcessError" < OSError, open, [];
    ConnectionError "ConnectionError" < OSError, open, [];
    BrokenPipeError "BrokenPipeError" < ConnectionError, open, [];
    ConnectionAbortedError "ConnectionAbortedError" < ConnectionError, open, [];
    ConnectionRefusedError "ConnectionRefusedError" < ConnectionError, open, [];
    ConnectionResetError "ConnectionResetError" < ConnectionError, open, [];
    FileExistsError "FileExistsError" < OSError, open, [];
    FileNotFoundError "FileNotFoundError" < OSError, open, [];
    InterruptedError "InterruptedError" < OSError, open, [];
    IsADirectoryError "IsADirectoryError" < OSError, open, [];
    NotADirectoryError "NotADirectoryError" < OSError, open, [];
    PermissionError "PermissionError" < OSError, open, [];
    ProcessLookupError "ProcessLookupError" < OSError, open, [];
    TimeoutError "TimeoutError" < OSError, open, [];
    ReferenceError "ReferenceError" < Exception, open, [];
    RuntimeError "RuntimeError" < Exception, open, [];
    NotImplementedError "NotImplementedError" < RuntimeError, open, [];
    RecursionError "RecursionError" < RuntimeError, open, [];
    StopAsyncIteration "StopAsyncIteration" < Exception, open, [];
    StopIteration "StopIteration" < Exception, open, [exception::STOP_ITERATION];
    SyntaxError "SyntaxError" < Exception, open, [exception::SYNTAX_ERROR];
    IndentationError "IndentationError" < SyntaxError, open, [];
    TabError "TabError" < IndentationError, open, [];
    SystemError "SystemError" < Exception, open, [];
    TypeError "TypeError" < Exception, open, [];
    ValueError "ValueError" < Exception, open, [];
    UnicodeError "UnicodeError" < ValueError, open, [];
    UnicodeDecodeError "UnicodeDecodeError" < UnicodeError, open, [text::codec::error::MEMBERS];
    UnicodeEncodeError "UnicodeEncodeError" < UnicodeError, open, [text::codec::error::MEMBERS];
    UnicodeTranslateError "UnicodeTranslateError" < UnicodeError, open, [text::codec::error::MEMBERS];
    Warning "Warning" < Exception, open, [];
    BytesWarning "BytesWarning" < Warning, open, [];
    DeprecationWarning "DeprecationWarning" < Warning, open, [];
    EncodingWarning "EncodingWarning" < Warning, open, [];
    FutureWarning "FutureWarning" < Warning, open, [];
    ImportWarning "ImportWarning" < Warning, open, [];
    PendingDeprecationWarning "PendingDeprecationWarning" < Warning, open, [];
    ResourceWarning "ResourceWarning" < Warning, open, [];
    RuntimeWarning "RuntimeWarning" < Warning, open, [];
    SyntaxWarning "SyntaxWarning" < Warning, open, [];
    UnicodeWarning "UnicodeWarning" < Warning, open, [];
    UserWarning "UserWarning" < Warning, open, [];
    ToolError "ToolError" < Exception, open, [];
    ToolTimeout "ToolTimeout" < ToolError, open, [];
    ToolDenied "ToolDenied" < ToolError, open, [];
}
