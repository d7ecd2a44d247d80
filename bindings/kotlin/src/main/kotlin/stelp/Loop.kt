// The bridge from the native loops, which block, to callbacks that suspend.

package stelp

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.Job
import kotlinx.coroutines.runBlocking

/** A native repair or verification. Its callbacks run in [context], and are cancelled with it. */
internal class Loop(
    private val native: AutoCloseable,
    private val stop: () -> Unit,
    private val context: CoroutineContext,
    private val work: Loop.() -> String,
) : AutoCloseable {
    private val callbacks = Job()

    fun finish(): Map<String, Any?> = use { blockOn(::cancel) { readObject(crossing { work() }) } }

    suspend fun finishSuspending(): Map<String, Any?> = use { suspendOn(::cancel) { readObject(crossing { work() }) } }

    private fun cancel() {
        stop()
        callbacks.cancel(CancellationException("the host cancelled"))
    }

    override fun close() {
        cancel()
        native.close()
    }

    fun modelOf(model: Completion): stelp.ffi.Model = object : stelp.ffi.Model {
        override fun complete(messages: String): String = calledBack {
            val chat = asList(readJson(messages)).map { Message(asMap(it)) }
            runBlocking(callbacks) { detached(context) { model(chat) } }.getOrThrow()
        }
    }

    fun toolsOf(tools: suspend (Attempt) -> Any?): stelp.ffi.Tools = object : stelp.ffi.Tools {
        override fun call(attempt: String): String = calledBack {
            runCatching { replyText(runBlocking(callbacks) { answer(Attempt(readObject(attempt)), context, tools) }) }
                // A cancellation or a result that cannot cross: the call may have taken effect.
                .getOrElse { replyText(Reply.lost(reasonOf(it))) }
        }
    }
}
