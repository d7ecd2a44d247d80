// The policy: the door to everything else.

package stelp

import java.nio.file.Path
import java.util.function.Consumer
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.currentCoroutineContext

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

    /** The same policy, with [folder] readable as `/input/NAME` on sealed CPython. */
    public fun mount(name: String, folder: Path): Policy = Policy(crossing { native.mount(name, folder.toString()) })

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
        val loop =
            repairing(request, options, workers, model.interruptible(), critic?.interruptible(), tools.interruptible())
        return Repair(loop.finish())
    }

    /** [repair], with the tools and the models in the caller's context. Cancelling the caller cancels them all. */
    @JvmSynthetic
    public suspend fun repairSuspending(
        request: Request,
        tools: suspend (Attempt) -> Any? = ::missing,
        options: RepairOptions = RepairOptions(),
        critic: (suspend (List<Message>) -> String)? = null,
        model: suspend (List<Message>) -> String,
    ): Repair = Repair(repairing(request, options, currentCoroutineContext(), model, critic, tools).finishSuspending())

    /**
     * Checks a Python program, and probes each place where a weakness could be. [model] is asked for plans where the
     * built-in ones confirm nothing. An interrupt leaves the other candidates inconclusive, and stays set.
     */
    @JvmOverloads
    public fun verify(request: Request, options: VerifyOptions = VerifyOptions(), model: Model? = null): Verification =
        Verification(verifying(request, options, workers, model?.interruptible()).finish())

    /** [verify], with the model in the caller's context. Cancelling the caller cancels both. */
    @JvmSynthetic
    public suspend fun verifySuspending(
        request: Request,
        options: VerifyOptions = VerifyOptions(),
        model: (suspend (List<Message>) -> String)? = null,
    ): Verification = Verification(verifying(request, options, currentCoroutineContext(), model).finishSuspending())

    override fun close(): Unit = native.close()

    private fun repairing(
        request: Request,
        options: RepairOptions,
        context: CoroutineContext,
        model: Completion,
        critic: Completion?,
        tools: suspend (Attempt) -> Any?,
    ): Loop {
        val job = crossing { native.repair(request.toJson(), options.toJson()) }
        return Loop(job, job::cancel, context) { job.finish(modelOf(model), critic?.let(::modelOf), toolsOf(tools)) }
    }

    private fun verifying(
        request: Request,
        options: VerifyOptions,
        context: CoroutineContext,
        model: Completion?,
    ): Loop {
        val job = crossing { native.verify(request.toJson(), options.toJson()) }
        return Loop(job, job::cancel, context) { job.finish(model?.let(::modelOf)) }
    }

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
