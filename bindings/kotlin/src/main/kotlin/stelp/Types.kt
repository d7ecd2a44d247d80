// Generated from the JSON Schemas by `cargo xtask generate`.

package stelp

import java.time.Instant

/** One program, and all that it is given. */
public class Request internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Python, unless it says otherwise. */
    public val language: Language = Language.of(asText(json["language"] ?: "python"))

    /** The program. One Markdown code block is read as the code inside. */
    public val source: String = asText(json["source"])

    /** Global variables in Python; the values for row filters in SQL. */
    public val inputs: Map<String, Any?> = asMap(json["inputs"] ?: emptyMap<String, Any?>())

    /** What `input()` and `sys.stdin` read. */
    public val stdin: String = asText(json["stdin"] ?: "")

    /** Fixes randomness. */
    public val seed: Long? = json["seed"]?.let { asLong(it) }

    /** Fixes the clock. */
    public val now: Instant? = json["now"]?.let { Instant.parse(asText(it)) }

    /** What runs Python. */
    public val backend: Backend = Backend.of(asText(json["backend"] ?: "vm"))

    /** Asks for the global variables at the end, in the report and the feedback. */
    public val variables: Boolean = asFlag(json["variables"] ?: false)

    public constructor(source: String) : this(mapOf("source" to source))

    public fun withLanguage(language: Language): Request = Request(json + ("language" to language.toString()))

    public fun withInputs(inputs: Map<String, Any?>): Request = Request(json + ("inputs" to inputs.toMap()))

    public fun withStdin(stdin: String): Request = Request(json + ("stdin" to stdin))

    public fun withSeed(seed: Long): Request = Request(json + ("seed" to seed))

    public fun withNow(now: Instant): Request = Request(json + ("now" to now.toString()))

    public fun withBackend(backend: Backend): Request = Request(json + ("backend" to backend.toString()))

    public fun withVariables(variables: Boolean): Request = Request(json + ("variables" to variables))
}

/** What differs from the prepared request in one run. */
public class Overrides internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** New values for inputs that the prepared request has. */
    public val inputs: Map<String, Any?> = asMap(json["inputs"] ?: emptyMap<String, Any?>())

    /** Replaces `Request.stdin`. */
    public val stdin: String? = json["stdin"]?.let { asText(it) }

    /** Replaces `Request.seed`. */
    public val seed: Long? = json["seed"]?.let { asLong(it) }

    /** Replaces `Request.now`. */
    public val now: Instant? = json["now"]?.let { Instant.parse(asText(it)) }

    public constructor() : this(mapOf())

    public fun withInputs(inputs: Map<String, Any?>): Overrides = Overrides(json + ("inputs" to inputs.toMap()))

    public fun withStdin(stdin: String): Overrides = Overrides(json + ("stdin" to stdin))

    public fun withSeed(seed: Long): Overrides = Overrides(json + ("seed" to seed))

    public fun withNow(now: Instant): Overrides = Overrides(json + ("now" to now.toString()))
}

/** What a tool says of itself. */
public class ToolSpec internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The name in the policy. */
    public val name: String = asText(json["name"])

    /** What it does, for the model. */
    public val description: String? = json["description"]?.let { asText(it) }

    /** A JSON Schema of its arguments. */
    public val parameters: Any? = json["parameters"]

    /** A JSON Schema of its result. */
    public val returns: Any? = json["returns"]

    public constructor(name: String) : this(mapOf("name" to name))

    public fun withDescription(description: String): ToolSpec = ToolSpec(json + ("description" to description))

    public fun withParameters(parameters: Any?): ToolSpec = ToolSpec(json + ("parameters" to parameters))

    public fun withReturns(returns: Any?): ToolSpec = ToolSpec(json + ("returns" to returns))
}

/** How to repair. */
public class RepairOptions internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** How often the model is asked. By default 2. */
    public val retries: Int = asInt(json["retries"] ?: 2L)

    /** What the program is meant to do, for the model. */
    public val task: String? = json["task"]?.let { asText(it) }

    /** Check Python without running it, as is done for the other languages. */
    public val checkOnly: Boolean = asFlag(json["check_only"] ?: false)

    /** Make a tool call again even though it took effect and the tool is not idempotent. */
    public val repeatCalls: Boolean = asFlag(json["repeat_calls"] ?: false)

    public constructor() : this(mapOf())

    public fun withRetries(retries: Int): RepairOptions = RepairOptions(json + ("retries" to retries.toLong()))

    public fun withTask(task: String): RepairOptions = RepairOptions(json + ("task" to task))

    public fun withCheckOnly(checkOnly: Boolean): RepairOptions = RepairOptions(json + ("check_only" to checkOnly))

    public fun withRepeatCalls(repeatCalls: Boolean): RepairOptions = RepairOptions(json + ("repeat_calls" to repeatCalls))
}

/** How to verify. */
public class VerifyOptions internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Tried before the built-in ones; at most 64. */
    public val plans: List<Any?> = asList(json["plans"] ?: emptyList<Any?>()).map { it }

    /** Weakness rules to probe although the policy has them off. */
    public val rules: List<Rule> = asList(json["rules"] ?: emptyList<Any?>()).map { Rule.of(asText(it)) }

    /** After this long no further run starts. By default 60,000. */
    public val timeoutMs: Long = asLong(json["timeout_ms"] ?: 60000L)

    public constructor() : this(mapOf())

    public fun withPlans(plans: List<Any?>): VerifyOptions = VerifyOptions(json + ("plans" to plans.toList()))

    public fun withRules(rules: List<Rule>): VerifyOptions = VerifyOptions(json + ("rules" to rules.map { it.toString() }))

    public fun withTimeoutMs(timeoutMs: Long): VerifyOptions = VerifyOptions(json + ("timeout_ms" to timeoutMs))
}

/** All that became of one program. */
public class Report internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The format's version. */
    public val version: Int = asInt(json["version"])

    public val language: Language = Language.of(asText(json["language"]))

    public val status: Status = Status.of(asText(json["status"]))

    public val violations: List<Violation> = asList(json["violations"] ?: emptyList<Any?>()).map { Violation(asMap(it)) }

    /** What the program printed, if it ran. */
    public val stdout: String? = json["stdout"]?.let { asText(it) }

    /** What the program wrote to `sys.stderr`. */
    public val stderr: String? = json["stderr"]?.let { asText(it) }

    /** The value of the last expression. */
    public val value: Any? = json["value"]

    /** The `repr` of that value, if it has no JSON form. */
    public val valueRepr: String? = json["value_repr"]?.let { asText(it) }

    /** The exception that the program did not catch. */
    public val error: ProgramError? = json["error"]?.let { ProgramError(asMap(it)) }

    /** The `repr` of each global variable at the end, if the request asked for them. */
    public val variables: Map<String, String> = asMap(json["variables"] ?: emptyMap<String, Any?>()).mapValues { asText(it.value) }

    /** The calls that reached the host, in the order in which the program made them. */
    public val toolCalls: List<ToolCall> = asList(json["tool_calls"] ?: emptyList<Any?>()).map { ToolCall(asMap(it)) }

    /** The files that a program on sealed CPython left in `/output`, as far as the policy collects them. */
    public val files: List<OutputFile> = asList(json["files"] ?: emptyList<Any?>()).map { OutputFile(asMap(it)) }

    public val usage: Usage = Usage(asMap(json["usage"] ?: emptyMap<String, Any?>()))

    public val sql: SqlReport? = json["sql"]?.let { SqlReport(asMap(it)) }

    /** From `transpile`, if the program is allowed: the text to execute or compile in its place. */
    public val transpiled: String? = json["transpiled"]?.let { asText(it) }

    /** For the model: what happened, on which line, and what to do instead. */
    public val feedback: String = asText(json["feedback"] ?: "")
}

/** One thing that is wrong with a program: what, where, and what to do instead. */
public class Violation internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val rule: Rule = Rule.of(asText(json["rule"]))

    public val severity: Severity = Severity.of(asText(json["severity"]))

    /** The name or construct at fault. */
    public val subject: String? = json["subject"]?.let { asText(it) }

    /** Ids in the Common Weakness Enumeration. */
    public val cwe: List<Int> = asList(json["cwe"] ?: emptyList<Any?>()).map { asInt(it) }

    public val message: String = asText(json["message"])

    public val help: String? = json["help"]?.let { asText(it) }

    public val span: Span? = json["span"]?.let { Span(asMap(it)) }
}

/** A place in the text as given. Lines and columns start at 1 and count Unicode characters; ends are exclusive. */
public class Span internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val line: Int = asInt(json["line"])

    public val column: Int = asInt(json["column"])

    public val endLine: Int = asInt(json["end_line"])

    public val endColumn: Int = asInt(json["end_column"])

    /** Offset of the first byte, in UTF-8. */
    public val startByte: Int = asInt(json["start_byte"])

    public val endByte: Int = asInt(json["end_byte"])
}

/** An exception that the program did not catch. */
public class ProgramError internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The name of the exception's class. */
    public val type: String = asText(json["type"])

    public val message: String = asText(json["message"])

    /** Where it was raised. */
    public val span: Span? = json["span"]?.let { Span(asMap(it)) }

    /** Ids in the Common Weakness Enumeration. */
    public val cwe: List<Int> = asList(json["cwe"] ?: emptyList<Any?>()).map { asInt(it) }

    /** What to do about it. */
    public val help: String? = json["help"]?.let { asText(it) }

    /** The calls that led there, outermost first. The middle of a long one is left out. */
    public val traceback: List<Frame> = asList(json["traceback"] ?: emptyList<Any?>()).map { Frame(asMap(it)) }
}

/** One call in a traceback. */
public class Frame internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val function: String = asText(json["function"])

    /** Absent for code that is not in this program's text, such as an earlier program of a session. */
    public val span: Span? = json["span"]?.let { Span(asMap(it)) }
}

/** A call that reached the host. */
public class ToolCall internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val tool: String = asText(json["tool"])

    /** With secret fields redacted, and very large values cut short. */
    public val arguments: Map<String, Any?> = asMap(json["arguments"])

    public val attempts: Int = asInt(json["attempts"])

    public val outcome: Outcome = Outcome.of(asText(json["outcome"]))

    /** The program got no result, yet the call may have taken effect. */
    public val inDoubt: Boolean = asFlag(json["in_doubt"] ?: false)
}

/** A file that a program made. */
public class OutputFile internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Its path in `/output`: relative, with `/` between its parts, none of which starts with a dot. */
    public val name: String = asText(json["name"])

    /** Its bytes, which JSON has in Base64. */
    public val base64: String = asText(json["base64"])
}

/** What checking and running cost. */
public class Usage internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val steps: Long = asLong(json["steps"] ?: 0L)

    public val peakMemoryBytes: Long = asLong(json["peak_memory_bytes"] ?: 0L)

    /** Time spent working, without waits for tools. */
    public val elapsedUs: Long = asLong(json["elapsed_us"] ?: 0L)
}

/** What a SQL statement uses, and what to execute. */
public class SqlReport internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** What the gateway must execute, with the row cap and the row filters applied. Present only when allowed. */
    public val text: String? = json["text"]?.let { asText(it) }

    /** The real tables that the statement as given uses, spelled as in the schema. */
    public val tables: List<String> = asList(json["tables"] ?: emptyList<Any?>()).map { asText(it) }

    /** The real columns that it uses, as `table.column`. */
    public val columns: List<String> = asList(json["columns"] ?: emptyList<Any?>()).map { asText(it) }

    /** The tables that it changes. */
    public val writes: List<String> = asList(json["writes"] ?: emptyList<Any?>()).map { asText(it) }
}

/** One attempt at a call, which the host must make and answer. */
public class Attempt internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val callId: Long = asLong(json["call_id"])

    /** The tool's name in the policy. */
    public val tool: String = asText(json["tool"])

    /** They fit the tool's schema and guards. */
    public val arguments: Map<String, Any?> = asMap(json["arguments"])

    /** Counts from 1. */
    public val attempt: Int = asInt(json["attempt"])

    /** How long to wait before making it. */
    public val delayMs: Long = asLong(json["delay_ms"])

    /** How long to wait for it, before replying with a time-out. */
    public val timeoutMs: Long = asLong(json["timeout_ms"])
}

/** How a repair went. */
public class Repair internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The programs that went wrong before the last, starting with the original. */
    public val earlier: List<Round> = asList(json["earlier"]).map { Round(asMap(it)) }

    /** The last program that was tried. */
    public val last: Round = Round(asMap(json["last"]))

    /** How often the model was asked. */
    public val asked: Int = asInt(json["asked"])

    /** Why the last request to the model gave no program, if it did not. */
    public val modelError: String? = json["model_error"]?.let { asText(it) }
}

/** One program that was tried. */
public class Round internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The program. */
    public val source: String = asText(json["source"])

    /** What became of it. */
    public val report: Report = Report(asMap(json["report"]))
}

/** One message of a chat. It serialises as chat APIs expect. */
public class Message internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Who says it. */
    public val role: Role = Role.of(asText(json["role"]))

    /** The text. */
    public val content: String = asText(json["content"])
}

/** A program's check, and what probes showed of each candidate. */
public class Verification internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** The format's version. */
    public val version: Int = asInt(json["version"])

    /** The static check. A module that the VM lacks is no violation here, since probes have stand-ins. */
    public val check: Report = Report(asMap(json["check"]))

    /** In the order of the text. */
    public val candidates: List<Candidate> = asList(json["candidates"]).map { Candidate(asMap(it)) }

    /** Why nothing was run, if so. */
    public val notRun: String? = json["not_run"]?.let { asText(it) }

    /** Why the model gave no answer, if it did not. It was not asked again. */
    public val modelError: String? = json["model_error"]?.let { asText(it) }

    /** How often the program was run. */
    public val runs: Int = asInt(json["runs"])

    /** The time that all of it took. */
    public val elapsedUs: Long = asLong(json["elapsed_us"])
}

/** A place where a weakness could be. */
public class Candidate internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val rule: Rule = Rule.of(asText(json["rule"]))

    public val severity: Severity = Severity.of(asText(json["severity"]))

    /** The name or construct at fault. */
    public val subject: String? = json["subject"]?.let { asText(it) }

    /** Ids in the Common Weakness Enumeration. */
    public val cwe: List<Int> = asList(json["cwe"] ?: emptyList<Any?>()).map { asInt(it) }

    public val message: String = asText(json["message"])

    public val help: String? = json["help"]?.let { asText(it) }

    public val span: Span? = json["span"]?.let { Span(asMap(it)) }

    /** The check reports it too. */
    public val flagged: Boolean = asFlag(json["flagged"])

    /** What the probes showed. */
    public val verdict: Verdict = Verdict.of(asText(json["verdict"]))

    /** What was seen, or why nothing could be. */
    public val evidence: String = asText(json["evidence"])

    /** Absent if the verdict is `inconclusive`. */
    public val probe: Probe? = json["probe"]?.let { Probe(asMap(it)) }
}

/** The probe that decided a verdict. */
public class Probe internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Who wrote the plan. */
    public val author: Author = Author.of(asText(json["author"]))

    /** Given back in the options, it repeats the probe. If it confirmed, it has only the payload that did. */
    public val plan: Any? = json["plan"]

    /** How often one payload was run. */
    public val runs: Int = asInt(json["runs"])

    /** How many of those runs gave evidence. */
    public val confirmations: Int = asInt(json["confirmations"])
}

/** A language that stelp checks. A later version may add to these. */
public class Language private constructor(id: String) : Choice(id) {
    public companion object {
        @JvmField public val PYTHON: Language = Language("python")
        @JvmField public val JAVA: Language = Language("java")
        @JvmField public val SQL: Language = Language("sql")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Language = when (id) {
            "python" -> PYTHON
            "java" -> JAVA
            "sql" -> SQL
            else -> Language(id)
        }
    }
}

/** What runs Python. A later version may add to these. */
public class Backend private constructor(id: String) : Choice(id) {
    public companion object {
        /** stelp's own VM. */
        @JvmField public val VM: Backend = Backend("vm")
        /** CPython in a seal, on Linux. The check does not mind a module that the VM lacks. */
        @JvmField public val CPYTHON: Backend = Backend("cpython")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Backend = when (id) {
            "vm" -> VM
            "cpython" -> CPYTHON
            else -> Backend(id)
        }
    }
}

/** Why a program is refused, stopped or warned about. A later version may add to these. */
public class Rule private constructor(id: String) : Choice(id) {
    public companion object {
        /** The text is not a program of its language. */
        @JvmField public val SYNTAX_ERROR: Rule = Rule("syntax-error")
        /** The program uses a construct that the `syntax` list refuses. */
        @JvmField public val SYNTAX_NOT_ALLOWED: Rule = Rule("syntax-not-allowed")
        /** The program imports a module, or uses a member of one, that the `imports` list refuses. */
        @JvmField public val IMPORT_NOT_ALLOWED: Rule = Rule("import-not-allowed")
        /** The program uses an attribute that the `attributes` list refuses. */
        @JvmField public val ATTRIBUTE_NOT_ALLOWED: Rule = Rule("attribute-not-allowed")
        /** The program uses a Java type that the `types` list refuses. */
        @JvmField public val TYPE_NOT_ALLOWED: Rule = Rule("type-not-allowed")
        /** The program calls or names a builtin, a Java member or a SQL function that is refused. */
        @JvmField public val CALL_NOT_ALLOWED: Rule = Rule("call-not-allowed")
        /** Nothing defines a name: an invented tool, type, table or column. */
        @JvmField public val UNKNOWN_NAME: Rule = Rule("unknown-name")
        /** The program is valid and allowed, but stelp cannot run it or cannot be sure what it means. */
        @JvmField public val UNSUPPORTED: Rule = Rule("unsupported")
        /** A loop's condition is always true, and no `break`, `return`, `raise`, `yield` or enclosing `try` can leave it. */
        @JvmField public val ENDLESS_LOOP: Rule = Rule("endless-loop")
        /** Loops nest deeper in one function than `limits.loop_depth`. */
        @JvmField public val LOOP_DEPTH: Rule = Rule("loop-depth")
        /** A function's cyclomatic complexity is above `limits.complexity`, or a query has too many joins. */
        @JvmField public val COMPLEXITY: Rule = Rule("complexity")
        /** The source is larger than `limits.source_kb`, or nests deeper than stelp reads. */
        @JvmField public val INPUT_LIMIT: Rule = Rule("input-limit")
        /** The run took more than `limits.steps`. */
        @JvmField public val STEP_LIMIT: Rule = Rule("step-limit")
        /** Checking and running took longer than `limits.timeout_ms`. */
        @JvmField public val TIME_LIMIT: Rule = Rule("time-limit")
        /** The run needed more than `limits.memory_mb`. */
        @JvmField public val MEMORY_LIMIT: Rule = Rule("memory-limit")
        /** Calls nested deeper than `limits.stack_depth`. */
        @JvmField public val STACK_LIMIT: Rule = Rule("stack-limit")
        /** The program printed more than `limits.output_kb`. */
        @JvmField public val OUTPUT_LIMIT: Rule = Rule("output-limit")
        /** The program made more calls than `limits.tool_calls`, or than a tool's `max_calls`. */
        @JvmField public val TOOL_CALL_LIMIT: Rule = Rule("tool-call-limit")
        /** The host stopped the run. */
        @JvmField public val CANCELLED: Rule = Rule("cancelled")
        /** A tool's arguments do not fit its schema or its guards. */
        @JvmField public val TOOL_ARGUMENTS_INVALID: Rule = Rule("tool-arguments-invalid")
        /** The `statements` list refuses this kind of SQL statement. */
        @JvmField public val STATEMENT_NOT_ALLOWED: Rule = Rule("statement-not-allowed")
        /** The text holds more than one SQL statement. */
        @JvmField public val MULTIPLE_STATEMENTS: Rule = Rule("multiple-statements")
        /** The query reads a table that `tables` refuses, or changes one that `writable_tables` refuses. */
        @JvmField public val TABLE_NOT_ALLOWED: Rule = Rule("table-not-allowed")
        /** The query uses a column that `columns` refuses, by name or through `*`. */
        @JvmField public val COLUMN_NOT_ALLOWED: Rule = Rule("column-not-allowed")
        /** A SQL write could put a row outside its table's filter. */
        @JvmField public val ROW_FILTER_VIOLATION: Rule = Rule("row-filter-violation")
        /** A fault of stelp's own. */
        @JvmField public val INTERNAL_ERROR: Rule = Rule("internal-error")
        /** A SQL `UPDATE` or `DELETE` has no `WHERE`. */
        @JvmField public val UNFILTERED_WRITE: Rule = Rule("unfiltered-write")
        /** The program uses a hash function with known collisions. */
        @JvmField public val WEAK_HASH: Rule = Rule("weak-hash")
        /** A secret is made with a predictable random generator. */
        @JvmField public val WEAK_RANDOM: Rule = Rule("weak-random")
        /** A password is hashed with a fast hash function, which makes guessing cheap. */
        @JvmField public val WEAK_PASSWORD_HASH: Rule = Rule("weak-password-hash")
        /** SQL is put together from strings and then executed. */
        @JvmField public val SQL_INJECTION: Rule = Rule("sql-injection")
        /** A shell command is put together from strings. */
        @JvmField public val COMMAND_INJECTION: Rule = Rule("command-injection")
        /** A file's path is put together from input that may hold `..`. */
        @JvmField public val PATH_TRAVERSAL: Rule = Rule("path-traversal")
        /** An input decides how much work is done or how much memory is taken, and nothing bounds it. */
        @JvmField public val INPUT_SIZED_WORK: Rule = Rule("input-sized-work")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Rule = when (id) {
            "syntax-error" -> SYNTAX_ERROR
            "syntax-not-allowed" -> SYNTAX_NOT_ALLOWED
            "import-not-allowed" -> IMPORT_NOT_ALLOWED
            "attribute-not-allowed" -> ATTRIBUTE_NOT_ALLOWED
            "type-not-allowed" -> TYPE_NOT_ALLOWED
            "call-not-allowed" -> CALL_NOT_ALLOWED
            "unknown-name" -> UNKNOWN_NAME
            "unsupported" -> UNSUPPORTED
            "endless-loop" -> ENDLESS_LOOP
            "loop-depth" -> LOOP_DEPTH
            "complexity" -> COMPLEXITY
            "input-limit" -> INPUT_LIMIT
            "step-limit" -> STEP_LIMIT
            "time-limit" -> TIME_LIMIT
            "memory-limit" -> MEMORY_LIMIT
            "stack-limit" -> STACK_LIMIT
            "output-limit" -> OUTPUT_LIMIT
            "tool-call-limit" -> TOOL_CALL_LIMIT
            "cancelled" -> CANCELLED
            "tool-arguments-invalid" -> TOOL_ARGUMENTS_INVALID
            "statement-not-allowed" -> STATEMENT_NOT_ALLOWED
            "multiple-statements" -> MULTIPLE_STATEMENTS
            "table-not-allowed" -> TABLE_NOT_ALLOWED
            "column-not-allowed" -> COLUMN_NOT_ALLOWED
            "row-filter-violation" -> ROW_FILTER_VIOLATION
            "internal-error" -> INTERNAL_ERROR
            "unfiltered-write" -> UNFILTERED_WRITE
            "weak-hash" -> WEAK_HASH
            "weak-random" -> WEAK_RANDOM
            "weak-password-hash" -> WEAK_PASSWORD_HASH
            "sql-injection" -> SQL_INJECTION
            "command-injection" -> COMMAND_INJECTION
            "path-traversal" -> PATH_TRAVERSAL
            "input-sized-work" -> INPUT_SIZED_WORK
            else -> Rule(id)
        }
    }
}

/** What became of a program. The set is closed. */
public enum class Status(private val id: String) {
    /** Not a program of its language; nothing ran. */
    INVALID("invalid"),
    /** Refused by the check; nothing ran. */
    BLOCKED("blocked"),
    /** Passed the check, perhaps with warnings. */
    ALLOWED("allowed"),
    /** Ran to its end. */
    COMPLETED("completed"),
    /** Raised an exception that it did not catch. */
    FAILED("failed"),
    /** Stopped by a limit, a run-time violation or the host. */
    HALTED("halted"),
    ;

    override fun toString(): String = id

    internal companion object {
        fun of(id: String): Status = entries.first { it.id == id }
    }
}

/** Whether a violation stops the program. A later version may add to these. */
public class Severity private constructor(id: String) : Choice(id) {
    public companion object {
        @JvmField public val ERROR: Severity = Severity("error")
        @JvmField public val WARNING: Severity = Severity("warning")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Severity = when (id) {
            "error" -> ERROR
            "warning" -> WARNING
            else -> Severity(id)
        }
    }
}

/** How a call ended. A later version may add to these. */
public class Outcome private constructor(id: String) : Choice(id) {
    public companion object {
        @JvmField public val OK: Outcome = Outcome("ok")
        @JvmField public val ERROR: Outcome = Outcome("error")
        @JvmField public val TIMEOUT: Outcome = Outcome("timeout")
        @JvmField public val DENIED: Outcome = Outcome("denied")
        /** The run ended first. */
        @JvmField public val UNKNOWN: Outcome = Outcome("unknown")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Outcome = when (id) {
            "ok" -> OK
            "error" -> ERROR
            "timeout" -> TIMEOUT
            "denied" -> DENIED
            "unknown" -> UNKNOWN
            else -> Outcome(id)
        }
    }
}

/** Who says a message. A later version may add to these. */
public class Role private constructor(id: String) : Choice(id) {
    public companion object {
        /** The instructions. */
        @JvmField public val SYSTEM: Role = Role("system")
        /** The task and the feedback. */
        @JvmField public val USER: Role = Role("user")
        /** The model. */
        @JvmField public val ASSISTANT: Role = Role("assistant")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Role = when (id) {
            "system" -> SYSTEM
            "user" -> USER
            "assistant" -> ASSISTANT
            else -> Role(id)
        }
    }
}

/** What probes showed of a candidate. The set is closed. */
public enum class Verdict(private val id: String) {
    /** At least 3 of 5 runs gave evidence particular to the weakness. */
    CONFIRMED("confirmed"),
    /** A probe reached the place, and the defence held against every payload. */
    REFUTED("refuted"),
    /** Neither. A static finding stands. */
    INCONCLUSIVE("inconclusive"),
    ;

    override fun toString(): String = id

    internal companion object {
        fun of(id: String): Verdict = entries.first { it.id == id }
    }
}

/** Who wrote a plan. A later version may add to these. */
public class Author private constructor(id: String) : Choice(id) {
    public companion object {
        /** It came with the options. */
        @JvmField public val HOST: Author = Author("host")
        /** A built-in template. */
        @JvmField public val TEMPLATE: Author = Author("template")
        /** The model. */
        @JvmField public val MODEL: Author = Author("model")

        /** The one that is written [id] in JSON. */
        @JvmStatic public fun of(id: String): Author = when (id) {
            "host" -> HOST
            "template" -> TEMPLATE
            "model" -> MODEL
            else -> Author(id)
        }
    }
}
