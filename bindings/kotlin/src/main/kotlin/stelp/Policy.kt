// The policy: the door to everything else.

package stelp

import java.nio.file.Path
import java.util.function.Consumer
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.runInterruptible

/** Which part of each language a program may use, with which tools and limits. It never changes. */
public class Policy private constructor(private val native: stelp.ffi.Policy) : Runner<Request>() {
    private val summary by lazy { readObject(crossing { native.summary() }) }

    /** The hash by which an audit log knows the policy. */
    public val sha256: String get() = asText(summary["sha256"])

    /** The names of the tools that programs may call. */
    public val toolNames: List<String> get() = asList(summary["tools"]).map(::asText)

    /** The limits in force, by their keys in a policy. */
    public val limits: Map<String, Long> get() = asMap(summary["limits"]).mapValues { asLong(it.value) }

    /** The policy that [text] makes when it extends this one. It may allow more, but lifts no `deny`. */
    public fun extend(text: String): Policy = Policy(crossing { native.extend(text) })

    /** What both this policy and [overlay] allow. An overlay can only take away, so a tenant may write it. */
    public fun narrow(overlay: String): Policy = Policy(crossing { native.narrow(overlay) })

    /** Fills in the descriptions and schemas that the policy leaves out. Tools that it does not name are ignored. */
    public fun completeTools(offered: List<ToolSpec>): Policy =
        Policy(crossing { native.completeTools(writeJson(offered)) })

    /** The same policy, with every check and run appended to a file. What cannot be logged does not happen. */
    public fun withAudit(file: Path): Policy = Policy(crossing { native.withAuditFile(file.toString()) })

    /** The same policy, with each line of its audit log given to [log], which must not use the policy itself. */
    public fun withAudit(log: Consumer<String>): Policy = Policy(crossing { native.withAudit(writerTo(log)) })

    /** The policy as a text for [restore], which needs no file. Its audit log is left out. */
    public fun save(): String = crossing { native.save() }

    /** The policy with all that it inherits, as JSON for people to read. The shape is not promised. */
    public fun resolved(): String = crossing { native.resolved() }

    /** What is allowed, with the tools' signatures, for a system prompt. */
    @JvmOverloads
    public fun describe(language: Language = Language.PYTHON): String =
        crossing { native.describe(language.toString()) }

    /** Judges a program without running it. */
    public fun check(request: Request): Report = Report(readObject(crossing { native.check(request.toJson()) }))

    /** A check that gives [Report.transpiled] if the program is allowed: SQL with filters, or Java with guards. */
    public fun transpile(request: Request): Report = Report(readObject(crossing { native.transpile(request.toJson()) }))

    /** Checks and compiles a program once, to run it often. */
    public fun prepare(request: Request): Prepared = Prepared(crossing { native.prepare(request.toJson()) })

    /** A new session, with no variables. */
    public fun session(): Session = Session(crossing { native.session() })

    override fun start(request: Request): Run = Run(crossing { native.start(request.toJson()) })

    /**
     * Tries a program, and has [model] mend it until it succeeds or the retries are spent. A [critic] first rewrites
     * each feedback as advice. An interrupt ends the repair, and stays set.
     */
    @JvmOverloads
    public fun repair(
        request: Request,
        model: Model,
        tools: Tools? = null,
        options: RepairOptions = RepairOptions(),
        critic: Model? = null,
    ): Repair {
        fun interruptible(model: Model): Completion = { messages -> runInterruptible { model.complete(messages) } }
        return RepairLoop(native, request, options, workers).use {
            blockOn(it::cancel) { it.finish(interruptible(model), critic?.let(::interruptible), tools.interruptible()) }
        }
    }

    /** [repair], with the tools and the models in the caller's context. Cancelling the caller cancels them all. */
    @JvmSynthetic
    public suspend fun repairSuspending(
        request: Request,
        tools: suspend (Attempt) -> Any? = ::missing,
        options: RepairOptions = RepairOptions(),
        critic: (suspend (List<Message>) -> String)? = null,
        model: suspend (List<Message>) -> String,
    ): Repair = RepairLoop(native, request, options, currentCoroutineContext()).use {
        suspendOn(it::cancel) { it.finish(model, critic, tools) }
    }

    override fun close(): Unit = native.close()

    public companion object {
        /** The `standard` preset: all ordinary pure computation, and nothing else. */
        @JvmStatic public fun standard(): Policy = parse("")

        /** Reads TOML or JSON. The text may extend a preset, but no file. */
        @JvmStatic public fun parse(text: String): Policy = Policy(crossing { stelp.ffi.Policy.parse(text) })

        /** Reads a file, which may extend another. */
        @JvmStatic public fun load(file: Path): Policy = Policy(crossing { stelp.ffi.Policy.load(file.toString()) })

        /** Makes a policy again from what [save] gave. */
        @JvmStatic public fun restore(saved: String): Policy = Policy(crossing { stelp.ffi.Policy.restore(saved) })
    }
}
