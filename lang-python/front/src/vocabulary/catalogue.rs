//! The standard modules and their members in CPython 3.12. Written by `generate.py`; do not edit.

use super::Members;

#[rustfmt::skip]
pub(super) const MODULES: &str =
    "__future__ abc array asyncio base64 binascii bisect builtins calendar cmath collections \
                collections.abc contextlib copy csv dataclasses datetime decimal difflib enum fractions \
                functools hashlib heapq hmac html html.entities html.parser io itertools json json.decoder \
                json.encoder keyword math numbers operator pprint queue random re secrets statistics string \
                struct sys textwrap time types typing unicodedata urllib urllib.parse uuid zoneinfo";

#[rustfmt::skip]
pub(super) fn members(module: &str) -> Option<Members> {
    Some(match module {
        "__future__" => Members {
            offered: "CO_FUTURE_ABSOLUTE_IMPORT CO_FUTURE_ANNOTATIONS CO_FUTURE_BARRY_AS_BDFL CO_FUTURE_DIVISION \
                CO_FUTURE_GENERATOR_STOP CO_FUTURE_PRINT_FUNCTION CO_FUTURE_UNICODE_LITERALS \
                CO_FUTURE_WITH_STATEMENT CO_GENERATOR_ALLOWED CO_NESTED absolute_import all_feature_names \
                annotations barry_as_FLUFL division generator_stop generators nested_scopes print_function \
                unicode_literals with_statement",
            withheld: "",
        },
        "abc" => Members {
            offered: "ABC ABCMeta abstractclassmethod abstractmethod abstractproperty abstractstaticmethod \
                get_cache_token update_abstractmethods",
            withheld: "",
        },
        "array" => Members {
            offered: "ArrayType array typecodes",
            withheld: "",
        },
        "asyncio" => Members {
            offered: "ALL_COMPLETED AbstractEventLoop AbstractEventLoopPolicy AbstractServer Barrier BaseEventLoop \
                BaseProtocol BaseTransport BoundedSemaphore BrokenBarrierError BufferedProtocol CancelledError \
                Condition DatagramProtocol DatagramTransport DefaultEventLoopPolicy Event FIRST_COMPLETED \
                FIRST_EXCEPTION Future Handle IncompleteReadError InvalidStateError LifoQueue LimitOverrunError \
                Lock PriorityQueue Protocol Queue QueueEmpty QueueFull ReadTransport Runner SelectorEventLoop \
                Semaphore SendfileNotAvailableError Server StreamReader StreamReaderProtocol StreamWriter \
                SubprocessProtocol SubprocessTransport Task TaskGroup Timeout TimeoutError TimerHandle Transport \
                WriteTransport all_tasks as_completed create_eager_task_factory create_task current_task \
                eager_task_factory ensure_future gather get_event_loop get_event_loop_policy get_running_loop \
                iscoroutine iscoroutinefunction isfuture new_event_loop run run_coroutine_threadsafe \
                set_event_loop set_event_loop_policy shield sleep timeout timeout_at to_thread wait wait_for \
                wrap_future",
            withheld: "AbstractChildWatcher FastChildWatcher MultiLoopChildWatcher PidfdChildWatcher SafeChildWatcher \
                ThreadedChildWatcher base_events base_futures base_subprocess base_tasks constants coroutines \
                create_subprocess_exec create_subprocess_shell events exceptions format_helpers futures \
                get_child_watcher locks log mixins open_connection open_unix_connection proactor_events \
                protocols queues runners selector_events set_child_watcher sslproto staggered start_server \
                start_unix_server streams subprocess sys taskgroups tasks threads timeouts transports trsock \
                unix_events windows_events windows_utils",
        },
        "base64" => Members {
            offered: "MAXBINSIZE MAXLINESIZE a85decode a85encode b16decode b16encode b32decode b32encode b32hexdecode \
                b32hexencode b64decode b64encode b85decode b85encode bytes_types decode decodebytes encode \
                encodebytes standard_b64decode standard_b64encode urlsafe_b64decode urlsafe_b64encode",
            withheld: "binascii main re struct",
        },
        "binascii" => Members {
            offered: "Error Incomplete a2b_base64 a2b_hex a2b_qp a2b_uu b2a_base64 b2a_hex b2a_qp b2a_uu crc32 crc_hqx \
                hexlify unhexlify",
            withheld: "",
        },
        "bisect" => Members {
            offered: "bisect bisect_left bisect_right insort insort_left insort_right",
            withheld: "",
        },
        "builtins" => Members {
            offered: "ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError \
                BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError \
                ConnectionError ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis \
                EncodingWarning EnvironmentError Exception ExceptionGroup False FileExistsError \
                FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError \
                ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError \
                KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None NotADirectoryError \
                NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning \
                PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError \
                RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit \
                TabError TimeoutError True TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError \
                UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning \
                ZeroDivisionError abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr \
                classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec exit \
                filter float format frozenset getattr globals hasattr hash help hex id input int isinstance \
                issubclass iter len license list locals map max memoryview min next object oct open ord pow \
                print property quit range repr reversed round set setattr slice sorted staticmethod str sum \
                super tuple type vars zip",
            withheld: "",
        },
        "calendar" => Members {
            offered: "APRIL AUGUST Calendar DECEMBER Day EPOCH FEBRUARY FRIDAY HTMLCalendar IllegalMonthError \
                IllegalWeekdayError JANUARY JULY JUNE LocaleHTMLCalendar LocaleTextCalendar MARCH MAY MONDAY \
                Month NOVEMBER OCTOBER SATURDAY SEPTEMBER SUNDAY THURSDAY TUESDAY TextCalendar WEDNESDAY c \
                calendar day_abbr day_name different_locale firstweekday format formatstring isleap leapdays \
                mdays month month_abbr month_name monthcalendar monthrange prcal prmonth prweek setfirstweekday \
                timegm week weekday weekheader",
            withheld: "IntEnum datetime error global_enum main repeat sys warnings",
        },
        "cmath" => Members {
            offered: "acos acosh asin asinh atan atanh cos cosh e exp inf infj isclose isfinite isinf isnan log log10 \
                nan nanj phase pi polar rect sin sinh sqrt tan tanh tau",
            withheld: "",
        },
        "collections" => Members {
            offered: "ChainMap Counter OrderedDict UserDict UserList UserString abc defaultdict deque namedtuple",
            withheld: "",
        },
        "collections.abc" => Members {
            offered: "AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer ByteString Callable Collection \
                Container Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView \
                MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView",
            withheld: "",
        },
        "contextlib" => Members {
            offered: "AbstractAsyncContextManager AbstractContextManager AsyncContextDecorator AsyncExitStack \
                ContextDecorator ExitStack aclosing asynccontextmanager closing contextmanager nullcontext \
                redirect_stderr redirect_stdout suppress",
            withheld: "GenericAlias MethodType abc chdir deque os sys wraps",
        },
        "copy" => Members {
            offered: "Error copy deepcopy dispatch_table error",
            withheld: "",
        },
        "csv" => Members {
            offered: "Dialect DictReader DictWriter Error QUOTE_ALL QUOTE_MINIMAL QUOTE_NONE QUOTE_NONNUMERIC \
                QUOTE_NOTNULL QUOTE_STRINGS Sniffer excel excel_tab field_size_limit get_dialect list_dialects \
                reader register_dialect unix_dialect unregister_dialect writer",
            withheld: "StringIO re types",
        },
        "dataclasses" => Members {
            offered: "Field FrozenInstanceError InitVar KW_ONLY MISSING asdict astuple dataclass field fields \
                is_dataclass make_dataclass replace",
            withheld: "FunctionType GenericAlias abc copy functools inspect itertools keyword re sys types",
        },
        "datetime" => Members {
            offered: "MAXYEAR MINYEAR UTC date datetime datetime_CAPI time timedelta timezone tzinfo",
            withheld: "",
        },
        "decimal" => Members {
            offered: "BasicContext Clamped Context ConversionSyntax Decimal DecimalException DecimalTuple \
                DefaultContext DivisionByZero DivisionImpossible DivisionUndefined ExtendedContext \
                FloatOperation HAVE_CONTEXTVAR HAVE_THREADS Inexact InvalidContext InvalidOperation MAX_EMAX \
                MAX_PREC MIN_EMIN MIN_ETINY Overflow ROUND_05UP ROUND_CEILING ROUND_DOWN ROUND_FLOOR \
                ROUND_HALF_DOWN ROUND_HALF_EVEN ROUND_HALF_UP ROUND_UP Rounded Subnormal Underflow getcontext \
                localcontext setcontext",
            withheld: "",
        },
        "difflib" => Members {
            offered: "Differ HtmlDiff IS_CHARACTER_JUNK IS_LINE_JUNK Match SequenceMatcher context_diff diff_bytes \
                get_close_matches ndiff restore unified_diff",
            withheld: "GenericAlias",
        },
        "enum" => Members {
            offered: "CONFORM CONTINUOUS EJECT Enum EnumCheck EnumMeta EnumType Flag FlagBoundary IntEnum IntFlag KEEP \
                NAMED_FLAGS ReprEnum STRICT StrEnum UNIQUE auto bin global_enum global_enum_repr \
                global_flag_repr global_str member nonmember pickle_by_enum_name pickle_by_global_name property \
                show_flag_values unique verify",
            withheld: "DynamicClassAttribute MappingProxyType bltns reduce sys",
        },
        "fractions" => Members {
            offered: "Fraction",
            withheld: "Decimal functools math numbers operator re sys",
        },
        "functools" => Members {
            offered: "WRAPPER_ASSIGNMENTS WRAPPER_UPDATES cache cached_property cmp_to_key lru_cache partial \
                partialmethod reduce singledispatch singledispatchmethod total_ordering update_wrapper wraps",
            withheld: "GenericAlias RLock get_cache_token namedtuple recursive_repr",
        },
        "hashlib" => Members {
            offered: "algorithms_available algorithms_guaranteed blake2b blake2s file_digest md5 new pbkdf2_hmac \
                scrypt sha1 sha224 sha256 sha384 sha3_224 sha3_256 sha3_384 sha3_512 sha512 shake_128 shake_256",
            withheld: "",
        },
        "heapq" => Members {
            offered: "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
            withheld: "",
        },
        "hmac" => Members {
            offered: "HMAC compare_digest digest digest_size new trans_36 trans_5C",
            withheld: "",
        },
        "html" => Members {
            offered: "entities escape parser unescape",
            withheld: "",
        },
        "html.entities" => Members {
            offered: "codepoint2name entitydefs html5 name2codepoint",
            withheld: "",
        },
        "html.parser" => Members {
            offered: "HTMLParser attrfind_tolerant charref commentclose endendtag endtagfind entityref incomplete \
                interesting_normal locatestarttagend_tolerant piclose starttagopen tagfind_tolerant unescape",
            withheld: "re",
        },
        "io" => Members {
            offered: "BlockingIOError BufferedIOBase BufferedRWPair BufferedRandom BufferedReader BufferedWriter \
                BytesIO DEFAULT_BUFFER_SIZE IOBase IncrementalNewlineDecoder RawIOBase SEEK_CUR SEEK_END \
                SEEK_SET StringIO TextIOBase TextIOWrapper UnsupportedOperation text_encoding",
            withheld: "FileIO abc open open_code",
        },
        "itertools" => Members {
            offered: "accumulate batched chain combinations combinations_with_replacement compress count cycle \
                dropwhile filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee \
                zip_longest",
            withheld: "",
        },
        "json" => Members {
            offered: "JSONDecodeError JSONDecoder JSONEncoder decoder detect_encoding dump dumps encoder load loads",
            withheld: "codecs scanner tool",
        },
        "json.decoder" => Members {
            offered: "BACKSLASH FLAGS JSONArray JSONDecodeError JSONDecoder JSONObject NaN NegInf PosInf STRINGCHUNK \
                WHITESPACE WHITESPACE_STR c_scanstring py_scanstring scanstring",
            withheld: "re scanner",
        },
        "json.encoder" => Members {
            offered: "ESCAPE ESCAPE_ASCII ESCAPE_DCT HAS_UTF8 INFINITY JSONEncoder c_encode_basestring \
                c_encode_basestring_ascii c_make_encoder encode_basestring encode_basestring_ascii \
                py_encode_basestring py_encode_basestring_ascii",
            withheld: "re",
        },
        "keyword" => Members {
            offered: "iskeyword issoftkeyword kwlist softkwlist",
            withheld: "",
        },
        "math" => Members {
            offered: "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc \
                exp exp2 expm1 fabs factorial floor fmod frexp fsum gamma gcd hypot inf isclose isfinite isinf \
                isnan isqrt lcm ldexp lgamma log log10 log1p log2 modf nan nextafter perm pi pow prod radians \
                remainder sin sinh sqrt sumprod tan tanh tau trunc ulp",
            withheld: "",
        },
        "numbers" => Members {
            offered: "Complex Integral Number Rational Real",
            withheld: "ABCMeta abstractmethod",
        },
        "operator" => Members {
            offered: "abs add and_ attrgetter call concat contains countOf delitem eq floordiv ge getitem gt iadd iand \
                iconcat ifloordiv ilshift imatmul imod imul index indexOf inv invert ior ipow irshift is_ is_not \
                isub itemgetter itruediv ixor le length_hint lshift lt matmul methodcaller mod mul ne neg not_ \
                or_ pos pow rshift setitem sub truediv truth xor",
            withheld: "",
        },
        "pprint" => Members {
            offered: "PrettyPrinter isreadable isrecursive pformat pp pprint saferepr",
            withheld: "re",
        },
        "queue" => Members {
            offered: "Empty Full LifoQueue PriorityQueue Queue SimpleQueue",
            withheld: "deque heappop heappush threading time types",
        },
        "random" => Members {
            offered: "BPF LOG4 NV_MAGICCONST RECIP_BPF Random SG_MAGICCONST SystemRandom TWOPI betavariate \
                binomialvariate choice choices expovariate gammavariate gauss getrandbits getstate \
                lognormvariate normalvariate paretovariate randbytes randint random randrange sample seed \
                setstate shuffle triangular uniform vonmisesvariate weibullvariate",
            withheld: "",
        },
        "re" => Members {
            offered: "A ASCII DEBUG DOTALL I IGNORECASE L LOCALE M MULTILINE Match NOFLAG Pattern RegexFlag S Scanner \
                T TEMPLATE U UNICODE VERBOSE X compile error escape findall finditer fullmatch match purge \
                search split sub subn template",
            withheld: "copyreg enum functools",
        },
        "secrets" => Members {
            offered: "DEFAULT_ENTROPY SystemRandom choice compare_digest randbelow randbits token_bytes token_hex \
                token_urlsafe",
            withheld: "base64",
        },
        "statistics" => Members {
            offered: "LinearRegression NormalDist StatisticsError correlation covariance fmean geometric_mean \
                harmonic_mean linear_regression mean median median_grouped median_high median_low mode multimode \
                pstdev pvariance quantiles stdev tau variance",
            withheld: "Counter Decimal Fraction bisect_left bisect_right count defaultdict erf exp fabs fsum groupby \
                hypot itemgetter log math namedtuple numbers random reduce repeat sqrt sumprod sys",
        },
        "string" => Members {
            offered: "Formatter Template ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits \
                octdigits printable punctuation whitespace",
            withheld: "",
        },
        "struct" => Members {
            offered: "Struct calcsize error iter_unpack pack pack_into unpack unpack_from",
            withheld: "",
        },
        "sys" => Members {
            offered: "argv byteorder exc_info exception exit float_info float_repr_style get_int_max_str_digits \
                getdefaultencoding getrecursionlimit getsizeof hash_info hexversion implementation int_info \
                intern maxsize maxunicode platform set_int_max_str_digits setrecursionlimit stderr stdin stdout \
                version version_info",
            withheld: "abiflags activate_stack_trampoline addaudithook api_version audit base_exec_prefix base_prefix \
                breakpointhook builtin_module_names call_tracing copyright deactivate_stack_trampoline \
                displayhook dont_write_bytecode excepthook exec_prefix executable flags get_asyncgen_hooks \
                get_coroutine_origin_tracking_depth getallocatedblocks getdlopenflags getfilesystemencodeerrors \
                getfilesystemencoding getprofile getrefcount getswitchinterval gettrace getunicodeinternedsize \
                is_finalizing is_stack_trampoline_active meta_path modules monitoring orig_argv path path_hooks \
                path_importer_cache platlibdir prefix pycache_prefix set_asyncgen_hooks \
                set_coroutine_origin_tracking_depth setdlopenflags setprofile setswitchinterval settrace \
                stdlib_module_names thread_info unraisablehook warnoptions",
        },
        "textwrap" => Members {
            offered: "TextWrapper dedent fill indent shorten wrap",
            withheld: "re",
        },
        "time" => Members {
            offered: "CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME \
                CLOCK_TAI CLOCK_THREAD_CPUTIME_ID altzone asctime clock_getres clock_gettime clock_gettime_ns \
                ctime daylight get_clock_info gmtime localtime mktime monotonic monotonic_ns perf_counter \
                perf_counter_ns process_time process_time_ns pthread_getcpuclockid sleep strftime strptime \
                struct_time thread_time thread_time_ns time time_ns timezone tzname",
            withheld: "clock_settime clock_settime_ns tzset",
        },
        "types" => Members {
            offered: "AsyncGeneratorType BuiltinFunctionType BuiltinMethodType CellType ClassMethodDescriptorType \
                CoroutineType DynamicClassAttribute EllipsisType FunctionType GeneratorType GenericAlias \
                GetSetDescriptorType LambdaType MappingProxyType MemberDescriptorType MethodDescriptorType \
                MethodType MethodWrapperType ModuleType NoneType NotImplementedType SimpleNamespace \
                TracebackType UnionType WrapperDescriptorType coroutine get_original_bases new_class \
                prepare_class resolve_bases",
            withheld: "CodeType FrameType",
        },
        "typing" => Members {
            offered: "AbstractSet Annotated Any AnyStr AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator \
                Awaitable BinaryIO ByteString CT_co Callable ChainMap ClassVar Collection Concatenate Container \
                ContextManager Coroutine Counter DefaultDict Deque Dict EXCLUDED_ATTRIBUTES Final ForwardRef \
                FrozenSet Generator Generic Hashable IO ItemsView Iterable Iterator KT KeysView List Literal \
                LiteralString Mapping MappingView Match MutableMapping MutableSequence MutableSet NamedTuple \
                NamedTupleMeta Never NewType NoReturn NotRequired Optional OrderedDict ParamSpec ParamSpecArgs \
                ParamSpecKwargs Pattern Protocol Required Reversible Self Sequence Set Sized SupportsAbs \
                SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound T \
                TYPE_CHECKING T_co T_contra Text TextIO Tuple Type TypeAlias TypeAliasType TypeGuard TypeVar \
                TypeVarTuple TypedDict Union Unpack VT VT_co V_co ValuesView assert_never assert_type cast \
                clear_overloads dataclass_transform final get_args get_origin get_overloads get_type_hints io \
                is_typeddict no_type_check no_type_check_decorator overload override re reveal_type \
                runtime_checkable",
            withheld: "ABCMeta GenericAlias MethodDescriptorType MethodWrapperType WrapperDescriptorType abstractmethod \
                collections contextlib copyreg defaultdict functools operator stdlib_re sys types warnings",
        },
        "unicodedata" => Members {
            offered: "UCD bidirectional category combining decimal decomposition digit east_asian_width is_normalized \
                lookup mirrored name normalize numeric ucd_3_2_0 unidata_version",
            withheld: "",
        },
        "urllib" => Members {
            offered: "parse",
            withheld: "error request response robotparser",
        },
        "urllib.parse" => Members {
            offered: "DefragResult DefragResultBytes ParseResult ParseResultBytes ResultBase SplitResult \
                SplitResultBytes clear_cache non_hierarchical parse_qs parse_qsl quote quote_from_bytes \
                quote_plus scheme_chars splitattr splithost splitnport splitpasswd splitport splitquery splittag \
                splittype splituser splitvalue to_bytes unquote unquote_plus unquote_to_bytes unwrap urldefrag \
                urlencode urljoin urlparse urlsplit urlunparse urlunsplit uses_fragment uses_netloc uses_params \
                uses_query uses_relative",
            withheld: "functools ipaddress math namedtuple re types warnings",
        },
        "uuid" => Members {
            offered: "Enum NAMESPACE_DNS NAMESPACE_OID NAMESPACE_URL NAMESPACE_X500 RESERVED_FUTURE RESERVED_MICROSOFT \
                RESERVED_NCS RFC_4122 SafeUUID UUID bytes_ getnode int_ uuid1 uuid3 uuid4 uuid5",
            withheld: "main os platform sys",
        },
        "zoneinfo" => Members {
            offered: "InvalidTZPathWarning TZPATH ZoneInfo ZoneInfoNotFoundError available_timezones",
            withheld: "reset_tzpath",
        },
        _ => return None,
    })
}
