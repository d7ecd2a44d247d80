// Generated from the JSON Schemas by `cargo xtask generate`.

import Foundation

/// One program, and all that it is given.
public struct Request: Sendable, Hashable, Sent {
    /// Python, unless it says otherwise.
    public var language: Language
    /// The program. One Markdown code block is read as the code inside.
    public var source: String
    /// Global variables in Python; the values for row filters in SQL.
    public var inputs: JSON.Object
    /// What `input()` and `sys.stdin` read.
    public var stdin: String
    /// Fixes randomness.
    public var seed: UInt64?
    /// Fixes the clock.
    public var now: Date?
    /// What runs Python.
    public var backend: Backend
    /// Asks for the global variables at the end, in the report and the feedback.
    public var variables: Bool

    public init(
        _ source: String,
        language: Language = .python,
        inputs: JSON.Object = [:],
        stdin: String = "",
        seed: UInt64? = nil,
        now: Date? = nil,
        backend: Backend = .vm,
        variables: Bool = false
    ) {
        self.language = language
        self.source = source
        self.inputs = inputs
        self.stdin = stdin
        self.seed = seed
        self.now = now
        self.backend = backend
        self.variables = variables
    }

    var sent: JSON {
        [
            "language": language.sent,
            "source": source.sent,
            "inputs": inputs.sent,
            "stdin": stdin.sent,
            "seed": seed.sent,
            "now": now.sent,
            "backend": backend.sent,
            "variables": variables.sent,
        ]
    }
}

/// What differs from the prepared request in one run.
public struct Overrides: Sendable, Hashable, Sent {
    /// New values for inputs that the prepared request has.
    public var inputs: JSON.Object
    /// Replaces `Request.stdin`.
    public var stdin: String?
    /// Replaces `Request.seed`.
    public var seed: UInt64?
    /// Replaces `Request.now`.
    public var now: Date?

    public init(
        inputs: JSON.Object = [:],
        stdin: String? = nil,
        seed: UInt64? = nil,
        now: Date? = nil
    ) {
        self.inputs = inputs
        self.stdin = stdin
        self.seed = seed
        self.now = now
    }

    var sent: JSON {
        [
            "inputs": inputs.sent,
            "stdin": stdin.sent,
            "seed": seed.sent,
            "now": now.sent,
        ]
    }
}

/// What a tool says of itself.
public struct ToolSpec: Sendable, Hashable, Sent {
    /// The name in the policy.
    public var name: String
    /// What it does, for the model.
    public var description: String?
    /// A JSON Schema of its arguments.
    public var parameters: JSON?
    /// A JSON Schema of its result.
    public var returns: JSON?

    public init(
        _ name: String,
        description: String? = nil,
        parameters: JSON? = nil,
        returns: JSON? = nil
    ) {
        self.name = name
        self.description = description
        self.parameters = parameters
        self.returns = returns
    }

    var sent: JSON {
        [
            "name": name.sent,
            "description": description.sent,
            "parameters": parameters.sent,
            "returns": returns.sent,
        ]
    }
}

/// How to repair.
public struct RepairOptions: Sendable, Hashable, Sent {
    /// How often the model is asked. By default 2.
    public var retries: Int
    /// What the program is meant to do, for the model.
    public var task: String?
    /// Check Python without running it, as is done for the other languages.
    public var checkOnly: Bool
    /// Make a tool call again even though it took effect and the tool is not idempotent.
    public var repeatCalls: Bool

    public init(
        retries: Int = 2,
        task: String? = nil,
        checkOnly: Bool = false,
        repeatCalls: Bool = false
    ) {
        self.retries = retries
        self.task = task
        self.checkOnly = checkOnly
        self.repeatCalls = repeatCalls
    }

    var sent: JSON {
        [
            "retries": retries.sent,
            "task": task.sent,
            "check_only": checkOnly.sent,
            "repeat_calls": repeatCalls.sent,
        ]
    }
}

/// How to verify.
public struct VerifyOptions: Sendable, Hashable, Sent {
    /// Tried before the built-in ones; at most 64.
    public var plans: [JSON]
    /// Weakness rules to probe although the policy has them off.
    public var rules: [Rule]
    /// After this long no further run starts. By default 60,000.
    public var timeoutMs: UInt64

    public init(
        plans: [JSON] = [],
        rules: [Rule] = [],
        timeoutMs: UInt64 = 60000
    ) {
        self.plans = plans
        self.rules = rules
        self.timeoutMs = timeoutMs
    }

    var sent: JSON {
        [
            "plans": plans.sent,
            "rules": rules.sent,
            "timeout_ms": timeoutMs.sent,
        ]
    }
}

/// All that became of one program.
public struct Report: Sendable, Hashable, Received {
    /// The format's version.
    public let version: Int
    public let language: Language
    public let status: Status
    public let violations: [Violation]
    /// What the program printed, if it ran.
    public let stdout: String?
    /// What the program wrote to `sys.stderr`.
    public let stderr: String?
    /// The value of the last expression.
    public let value: JSON?
    /// The `repr` of that value, if it has no JSON form.
    public let valueRepr: String?
    /// The exception that the program did not catch.
    public let error: ProgramError?
    /// The `repr` of each global variable at the end, if the request asked for them.
    public let variables: [String: String]
    /// The calls that reached the host, in the order in which the program made them.
    public let toolCalls: [ToolCall]
    /// The files that a program on sealed CPython left in `/output`, as far as the policy collects them.
    public let files: [OutputFile]
    public let usage: Usage
    public let sql: SqlReport?
    /// From `transpile`, if the program is allowed: the text to execute or compile in its place.
    public let transpiled: String?
    /// For the model: what happened, on which line, and what to do instead.
    public let feedback: String
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        version = try .init(reading: json["version"] ?? .null)
        language = try .init(reading: json["language"] ?? .null)
        status = try .init(reading: json["status"] ?? .null)
        violations = try .init(reading: json["violations"] ?? [])
        stdout = try .init(reading: json["stdout"] ?? .null)
        stderr = try .init(reading: json["stderr"] ?? .null)
        value = json["value"]
        valueRepr = try .init(reading: json["value_repr"] ?? .null)
        error = try .init(reading: json["error"] ?? .null)
        variables = try .init(reading: json["variables"] ?? [:])
        toolCalls = try .init(reading: json["tool_calls"] ?? [])
        files = try .init(reading: json["files"] ?? [])
        usage = try .init(reading: json["usage"] ?? [:])
        sql = try .init(reading: json["sql"] ?? .null)
        transpiled = try .init(reading: json["transpiled"] ?? .null)
        feedback = try .init(reading: json["feedback"] ?? "")
    }
}

/// One thing that is wrong with a program: what, where, and what to do instead.
public struct Violation: Sendable, Hashable, Received {
    public let rule: Rule
    public let severity: Severity
    /// The name or construct at fault.
    public let subject: String?
    /// Ids in the Common Weakness Enumeration.
    public let cwe: [Int]
    public let message: String
    public let help: String?
    public let span: Span?
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        rule = try .init(reading: json["rule"] ?? .null)
        severity = try .init(reading: json["severity"] ?? .null)
        subject = try .init(reading: json["subject"] ?? .null)
        cwe = try .init(reading: json["cwe"] ?? [])
        message = try .init(reading: json["message"] ?? .null)
        help = try .init(reading: json["help"] ?? .null)
        span = try .init(reading: json["span"] ?? .null)
    }
}

/// A place in the text as given. Lines and columns start at 1 and count Unicode characters; ends are exclusive.
public struct Span: Sendable, Hashable, Received {
    public let line: Int
    public let column: Int
    public let endLine: Int
    public let endColumn: Int
    /// Offset of the first byte, in UTF-8.
    public let startByte: Int
    public let endByte: Int
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        line = try .init(reading: json["line"] ?? .null)
        column = try .init(reading: json["column"] ?? .null)
        endLine = try .init(reading: json["end_line"] ?? .null)
        endColumn = try .init(reading: json["end_column"] ?? .null)
        startByte = try .init(reading: json["start_byte"] ?? .null)
        endByte = try .init(reading: json["end_byte"] ?? .null)
    }
}

/// An exception that the program did not catch.
public struct ProgramError: Sendable, Hashable, Received {
    /// The name of the exception's class.
    public let type: String
    public let message: String
    /// Where it was raised.
    public let span: Span?
    /// Ids in the Common Weakness Enumeration.
    public let cwe: [Int]
    /// What to do about it.
    public let help: String?
    /// The calls that led there, outermost first. The middle of a long one is left out.
    public let traceback: [Frame]
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        type = try .init(reading: json["type"] ?? .null)
        message = try .init(reading: json["message"] ?? .null)
        span = try .init(reading: json["span"] ?? .null)
        cwe = try .init(reading: json["cwe"] ?? [])
        help = try .init(reading: json["help"] ?? .null)
        traceback = try .init(reading: json["traceback"] ?? [])
    }
}

/// One call in a traceback.
public struct Frame: Sendable, Hashable, Received {
    public let function: String
    /// Absent for code that is not in this program's text, such as an earlier program of a session.
    public let span: Span?
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        function = try .init(reading: json["function"] ?? .null)
        span = try .init(reading: json["span"] ?? .null)
    }
}

/// A call that reached the host.
public struct ToolCall: Sendable, Hashable, Received {
    public let tool: String
    /// With secret fields redacted, and very large values cut short.
    public let arguments: JSON.Object
    public let attempts: Int
    public let outcome: Outcome
    /// The program got no result, yet the call may have taken effect.
    public let inDoubt: Bool
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        tool = try .init(reading: json["tool"] ?? .null)
        arguments = try .init(reading: json["arguments"] ?? .null)
        attempts = try .init(reading: json["attempts"] ?? .null)
        outcome = try .init(reading: json["outcome"] ?? .null)
        inDoubt = try .init(reading: json["in_doubt"] ?? false)
    }
}

/// A file that a program made.
public struct OutputFile: Sendable, Hashable, Received {
    /// Its path in `/output`: relative, with `/` between its parts, none of which starts with a dot.
    public let name: String
    /// Its bytes, which JSON has in Base64.
    public let base64: String
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        name = try .init(reading: json["name"] ?? .null)
        base64 = try .init(reading: json["base64"] ?? .null)
    }
}

/// What checking and running cost.
public struct Usage: Sendable, Hashable, Received {
    public let steps: UInt64
    public let peakMemoryBytes: UInt64
    /// Time spent working, without waits for tools.
    public let elapsedUs: UInt64
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        steps = try .init(reading: json["steps"] ?? 0)
        peakMemoryBytes = try .init(reading: json["peak_memory_bytes"] ?? 0)
        elapsedUs = try .init(reading: json["elapsed_us"] ?? 0)
    }
}

/// What a SQL statement uses, and what to execute.
public struct SqlReport: Sendable, Hashable, Received {
    /// What the gateway must execute, with the row cap and the row filters applied. Present only when allowed.
    public let text: String?
    /// The real tables that the statement as given uses, spelled as in the schema.
    public let tables: [String]
    /// The real columns that it uses, as `table.column`.
    public let columns: [String]
    /// The tables that it changes.
    public let writes: [String]
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        text = try .init(reading: json["text"] ?? .null)
        tables = try .init(reading: json["tables"] ?? [])
        columns = try .init(reading: json["columns"] ?? [])
        writes = try .init(reading: json["writes"] ?? [])
    }
}

/// One attempt at a call, which the host must make and answer.
public struct Attempt: Sendable, Hashable, Received {
    public let callId: UInt64
    /// The tool's name in the policy.
    public let tool: String
    /// They fit the tool's schema and guards.
    public let arguments: JSON.Object
    /// Counts from 1.
    public let attempt: Int
    /// How long to wait before making it.
    public let delayMs: UInt64
    /// How long to wait for it, before replying with a time-out.
    public let timeoutMs: UInt64
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        callId = try .init(reading: json["call_id"] ?? .null)
        tool = try .init(reading: json["tool"] ?? .null)
        arguments = try .init(reading: json["arguments"] ?? .null)
        attempt = try .init(reading: json["attempt"] ?? .null)
        delayMs = try .init(reading: json["delay_ms"] ?? .null)
        timeoutMs = try .init(reading: json["timeout_ms"] ?? .null)
    }
}

/// How a repair went.
public struct Repair: Sendable, Hashable, Received {
    /// The programs that went wrong before the last, starting with the original.
    public let earlier: [Round]
    /// The last program that was tried.
    public let last: Round
    /// How often the model was asked.
    public let asked: Int
    /// Why the last request to the model gave no program, if it did not.
    public let modelError: String?
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        earlier = try .init(reading: json["earlier"] ?? .null)
        last = try .init(reading: json["last"] ?? .null)
        asked = try .init(reading: json["asked"] ?? .null)
        modelError = try .init(reading: json["model_error"] ?? .null)
    }
}

/// One program that was tried.
public struct Round: Sendable, Hashable, Received {
    /// The program.
    public let source: String
    /// What became of it.
    public let report: Report
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        source = try .init(reading: json["source"] ?? .null)
        report = try .init(reading: json["report"] ?? .null)
    }
}

/// One message of a chat. It serialises as chat APIs expect.
public struct Message: Sendable, Hashable, Received {
    /// Who says it.
    public let role: Role
    /// The text.
    public let content: String
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        role = try .init(reading: json["role"] ?? .null)
        content = try .init(reading: json["content"] ?? .null)
    }
}

/// A program's check, and what probes showed of each candidate.
public struct Verification: Sendable, Hashable, Received {
    /// The format's version.
    public let version: Int
    /// The static check. A module that the VM lacks is no violation here, since probes have stand-ins.
    public let check: Report
    /// In the order of the text.
    public let candidates: [Candidate]
    /// Why nothing was run, if so.
    public let notRun: String?
    /// Why the model gave no answer, if it did not. It was not asked again.
    public let modelError: String?
    /// How often the program was run.
    public let runs: Int
    /// The time that all of it took.
    public let elapsedUs: UInt64
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        version = try .init(reading: json["version"] ?? .null)
        check = try .init(reading: json["check"] ?? .null)
        candidates = try .init(reading: json["candidates"] ?? .null)
        notRun = try .init(reading: json["not_run"] ?? .null)
        modelError = try .init(reading: json["model_error"] ?? .null)
        runs = try .init(reading: json["runs"] ?? .null)
        elapsedUs = try .init(reading: json["elapsed_us"] ?? .null)
    }
}

/// A place where a weakness could be.
public struct Candidate: Sendable, Hashable, Received {
    public let rule: Rule
    public let severity: Severity
    /// The name or construct at fault.
    public let subject: String?
    /// Ids in the Common Weakness Enumeration.
    public let cwe: [Int]
    public let message: String
    public let help: String?
    public let span: Span?
    /// The check reports it too.
    public let flagged: Bool
    /// What the probes showed.
    public let verdict: Verdict
    /// What was seen, or why nothing could be.
    public let evidence: String
    /// Absent if the verdict is `inconclusive`.
    public let probe: Probe?
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        rule = try .init(reading: json["rule"] ?? .null)
        severity = try .init(reading: json["severity"] ?? .null)
        subject = try .init(reading: json["subject"] ?? .null)
        cwe = try .init(reading: json["cwe"] ?? [])
        message = try .init(reading: json["message"] ?? .null)
        help = try .init(reading: json["help"] ?? .null)
        span = try .init(reading: json["span"] ?? .null)
        flagged = try .init(reading: json["flagged"] ?? .null)
        verdict = try .init(reading: json["verdict"] ?? .null)
        evidence = try .init(reading: json["evidence"] ?? .null)
        probe = try .init(reading: json["probe"] ?? .null)
    }
}

/// The probe that decided a verdict.
public struct Probe: Sendable, Hashable, Received {
    /// Who wrote the plan.
    public let author: Author
    /// Given back in the options, it repeats the probe. If it confirmed, it has only the payload that did.
    public let plan: JSON
    /// How often one payload was run.
    public let runs: Int
    /// How many of those runs gave evidence.
    public let confirmations: Int
    /// As stelp wrote it, with any fields that this version has no property for.
    public let json: JSON

    init(reading json: JSON) throws {
        self.json = json
        author = try .init(reading: json["author"] ?? .null)
        plan = try .init(reading: json["plan"] ?? .null)
        runs = try .init(reading: json["runs"] ?? .null)
        confirmations = try .init(reading: json["confirmations"] ?? .null)
    }
}

/// A language that stelp checks. A later version may add to these.
public struct Language: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    public static let python = Language(rawValue: "python")
    public static let java = Language(rawValue: "java")
    public static let sql = Language(rawValue: "sql")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// What runs Python. A later version may add to these.
public struct Backend: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    /// stelp's own VM.
    public static let vm = Backend(rawValue: "vm")
    /// CPython in a seal, on Linux. The check does not mind a module that the VM lacks.
    public static let cpython = Backend(rawValue: "cpython")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// Why a program is refused, stopped or warned about. A later version may add to these.
public struct Rule: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    /// The text is not a program of its language.
    public static let syntaxError = Rule(rawValue: "syntax-error")
    /// The program uses a construct that the `syntax` list refuses.
    public static let syntaxNotAllowed = Rule(rawValue: "syntax-not-allowed")
    /// The program imports a module, or uses a member of one, that the `imports` list refuses.
    public static let importNotAllowed = Rule(rawValue: "import-not-allowed")
    /// The program uses an attribute that the `attributes` list refuses.
    public static let attributeNotAllowed = Rule(rawValue: "attribute-not-allowed")
    /// The program uses a Java type that the `types` list refuses.
    public static let typeNotAllowed = Rule(rawValue: "type-not-allowed")
    /// The program calls or names a builtin, a Java member or a SQL function that is refused.
    public static let callNotAllowed = Rule(rawValue: "call-not-allowed")
    /// Nothing defines a name: an invented tool, type, table or column.
    public static let unknownName = Rule(rawValue: "unknown-name")
    /// The program is valid and allowed, but stelp cannot run it or cannot be sure what it means.
    public static let unsupported = Rule(rawValue: "unsupported")
    /// A loop's condition is always true, and no `break`, `return`, `raise`, `yield` or enclosing `try` can leave it.
    public static let endlessLoop = Rule(rawValue: "endless-loop")
    /// Loops nest deeper in one function than `limits.loop_depth`.
    public static let loopDepth = Rule(rawValue: "loop-depth")
    /// A function's cyclomatic complexity is above `limits.complexity`, or a query has too many joins.
    public static let complexity = Rule(rawValue: "complexity")
    /// The source is larger than `limits.source_kb`, or nests deeper than stelp reads.
    public static let inputLimit = Rule(rawValue: "input-limit")
    /// The run took more than `limits.steps`.
    public static let stepLimit = Rule(rawValue: "step-limit")
    /// Checking and running took longer than `limits.timeout_ms`.
    public static let timeLimit = Rule(rawValue: "time-limit")
    /// The run needed more than `limits.memory_mb`.
    public static let memoryLimit = Rule(rawValue: "memory-limit")
    /// Calls nested deeper than `limits.stack_depth`.
    public static let stackLimit = Rule(rawValue: "stack-limit")
    /// The program printed more than `limits.output_kb`.
    public static let outputLimit = Rule(rawValue: "output-limit")
    /// The program made more calls than `limits.tool_calls`, or than a tool's `max_calls`.
    public static let toolCallLimit = Rule(rawValue: "tool-call-limit")
    /// The host stopped the run.
    public static let cancelled = Rule(rawValue: "cancelled")
    /// A tool's arguments do not fit its schema or its guards.
    public static let toolArgumentsInvalid = Rule(rawValue: "tool-arguments-invalid")
    /// The `statements` list refuses this kind of SQL statement.
    public static let statementNotAllowed = Rule(rawValue: "statement-not-allowed")
    /// The text holds more than one SQL statement.
    public static let multipleStatements = Rule(rawValue: "multiple-statements")
    /// The query reads a table that `tables` refuses, or changes one that `writable_tables` refuses.
    public static let tableNotAllowed = Rule(rawValue: "table-not-allowed")
    /// The query uses a column that `columns` refuses, by name or through `*`.
    public static let columnNotAllowed = Rule(rawValue: "column-not-allowed")
    /// A SQL write could put a row outside its table's filter.
    public static let rowFilterViolation = Rule(rawValue: "row-filter-violation")
    /// A fault of stelp's own.
    public static let internalError = Rule(rawValue: "internal-error")
    /// A SQL `UPDATE` or `DELETE` has no `WHERE`.
    public static let unfilteredWrite = Rule(rawValue: "unfiltered-write")
    /// The program uses a hash function with known collisions.
    public static let weakHash = Rule(rawValue: "weak-hash")
    /// A secret is made with a predictable random generator.
    public static let weakRandom = Rule(rawValue: "weak-random")
    /// A password is hashed with a fast hash function, which makes guessing cheap.
    public static let weakPasswordHash = Rule(rawValue: "weak-password-hash")
    /// SQL is put together from strings and then executed.
    public static let sqlInjection = Rule(rawValue: "sql-injection")
    /// A shell command is put together from strings.
    public static let commandInjection = Rule(rawValue: "command-injection")
    /// A file's path is put together from input that may hold `..`.
    public static let pathTraversal = Rule(rawValue: "path-traversal")
    /// An input decides how much work is done or how much memory is taken, and nothing bounds it.
    public static let inputSizedWork = Rule(rawValue: "input-sized-work")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// What became of a program. The set is closed.
public enum Status: String, Sendable, CaseIterable, Received {
    /// Not a program of its language; nothing ran.
    case invalid = "invalid"
    /// Refused by the check; nothing ran.
    case blocked = "blocked"
    /// Passed the check, perhaps with warnings.
    case allowed = "allowed"
    /// Ran to its end.
    case completed = "completed"
    /// Raised an exception that it did not catch.
    case failed = "failed"
    /// Stopped by a limit, a run-time violation or the host.
    case halted = "halted"
}

/// Whether a violation stops the program. A later version may add to these.
public struct Severity: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    public static let error = Severity(rawValue: "error")
    public static let warning = Severity(rawValue: "warning")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// How a call ended. A later version may add to these.
public struct Outcome: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    public static let ok = Outcome(rawValue: "ok")
    public static let error = Outcome(rawValue: "error")
    public static let timeout = Outcome(rawValue: "timeout")
    public static let denied = Outcome(rawValue: "denied")
    /// The run ended first.
    public static let unknown = Outcome(rawValue: "unknown")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// Who says a message. A later version may add to these.
public struct Role: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    /// The instructions.
    public static let system = Role(rawValue: "system")
    /// The task and the feedback.
    public static let user = Role(rawValue: "user")
    /// The model.
    public static let assistant = Role(rawValue: "assistant")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}

/// What probes showed of a candidate. The set is closed.
public enum Verdict: String, Sendable, CaseIterable, Received {
    /// At least 3 of 5 runs gave evidence particular to the weakness.
    case confirmed = "confirmed"
    /// A probe reached the place, and the defence held against every payload.
    case refuted = "refuted"
    /// Neither. A static finding stands.
    case inconclusive = "inconclusive"
}

/// Who wrote a plan. A later version may add to these.
public struct Author: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {
    /// It came with the options.
    public static let host = Author(rawValue: "host")
    /// A built-in template.
    public static let template = Author(rawValue: "template")
    /// The model.
    public static let model = Author(rawValue: "model")

    public let rawValue: String
    public var description: String { rawValue }

    public init(rawValue: String) {
        self.rawValue = rawValue
    }
}
