// The things that start runs.

package stelp

/** What programs are run by: a [Policy] or a [Session] from a [Request], and a [Prepared] from [Overrides]. */
public abstract class Runner<in T> internal constructor() : AutoCloseable {
    /** A run that has done nothing yet: to stream its output, to cancel it or to step through it. */
    public abstract fun start(request: T): Run

    /** Checks a program and, if it is allowed, runs it as [Run.finish] does. */
    @JvmOverloads
    public fun run(request: T, tools: Tools? = null): Report = start(request).use { it.finish(tools) }

    /** Checks a program and, if it is allowed, runs it as [Run.finishSuspending] does. */
    @JvmSynthetic
    public suspend fun runSuspending(request: T, tools: suspend (Attempt) -> Any? = ::missing): Report =
        start(request).use { it.finishSuspending(tools) }

    /** Releases the native memory. Runs that are under way go on; any other use is an `IllegalStateException`. */
    abstract override fun close()
}

/** Keeps variables, functions and classes from one program to the next. It runs one program at a time. */
public class Session internal constructor(private val native: stelp.ffi.Session) : Runner<Request>() {
    override fun start(request: Request): Run = Run(crossing { native.start(request.toJson()) })

    override fun close(): Unit = native.close()
}

/** A checked and compiled program, which any number of threads may run at once. */
public class Prepared internal constructor(private val native: stelp.ffi.Prepared) : Runner<Overrides>() {
    /** The report of the check. If the program was refused, every run of it gives that report. */
    public val report: Report = Report(readObject(crossing { native.report() }))

    override fun start(request: Overrides): Run = Run(crossing { native.start(request.toJson()) })

    override fun close(): Unit = native.close()
}
