// The host's tools, and how one attempt at a call is made: in time, and whatever the tool throws.

package stelp

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.async
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.runInterruptible
import kotlinx.coroutines.withTimeoutOrNull

/** Tools that block. Up to 64 calls are out at once, each on a daemon thread that is interrupted when it is late. */
public fun interface Tools {
    /** Gives the result or a [Reply]. The message of whatever it throws reaches the program as a `ToolError`. */
    @Throws(Exception::class)
    public fun call(attempt: Attempt): Any?
}

/** An answer to an attempt other than a result. */
public class Reply private constructor(internal val json: Any) {
    public companion object {
        /** The tool did not answer in time. Unless it is retried, the program gets a `ToolTimeout`. */
        @JvmField public val TIMEOUT: Reply = Reply("timeout")

        /** The tool failed. Unless it is retried, the program gets a `ToolError`. */
        @JvmStatic
        @JvmOverloads
        public fun error(message: String, retryable: Boolean = false): Reply =
            Reply(mapOf("error" to mapOf("message" to message, "retryable" to retryable)))

        /** The host or its user said no. The program gets a `ToolDenied`. */
        @JvmStatic public fun denied(reason: String): Reply = Reply(mapOf("denied" to reason))

        /** The tool went away, so the call may have taken effect. It is retried as a time-out is. */
        @JvmStatic public fun lost(message: String): Reply = Reply(mapOf("lost" to message))
    }
}

internal fun replyText(answer: Any?): String = writeJson(if (answer is Reply) answer.json else mapOf("value" to answer))

internal fun missing(attempt: Attempt): Reply = Reply.error("the host does not provide the tool `${attempt.tool}`")

internal fun Tools?.interruptible(): suspend (Attempt) -> Any? =
    { attempt -> if (this == null) missing(attempt) else runInterruptible { call(attempt) } }

/** Runs the host's [code] in [context], but as nobody's child: code that ignores cancellation holds up nothing. */
internal suspend fun <T> detached(context: CoroutineContext, code: suspend () -> T): Result<T> {
    val call = CoroutineScope(context.minusKey(Job)).async { runCatching { code() } }
    try {
        return call.await()
    } catch (fault: CancellationException) {
        // Unless it is ours, the code has cancelled itself, and somebody still waits for its answer.
        currentCoroutineContext().ensureActive()
        return Result.failure(fault)
    } finally {
        call.cancel()
    }
}

internal suspend fun answer(attempt: Attempt, context: CoroutineContext, tools: suspend (Attempt) -> Any?): Any? {
    val outcome = withTimeoutOrNull(attempt.timeoutMs) { detached(context) { tools(attempt) } } ?: return Reply.TIMEOUT
    return outcome.getOrElse { Reply.error(reasonOf(it)) }
}
