// The chat model of a repair, and the bridge from the native loop, which blocks, to callbacks that suspend.

package stelp

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.Job
import kotlinx.coroutines.runBlocking

/** A chat model. */
public fun interface Model {
    /** The next message of the chat. The message of whatever it throws ends the repair as [Repair.modelError]. */
    @Throws(Exception::class)
    public fun complete(messages: List<Message>): String
}

internal typealias Completion = suspend (List<Message>) -> String

/** The callbacks run in [context], and are cancelled with the loop. */
internal class RepairLoop(
    policy: stelp.ffi.Policy,
    request: Request,
    options: RepairOptions,
    private val context: CoroutineContext,
) : AutoCloseable {
    private val native = crossing { policy.repair(request.toJson(), options.toJson()) }
    private val callbacks = Job()

    fun finish(model: Completion, critic: Completion?, tools: suspend (Attempt) -> Any?): Repair =
        Repair(readObject(crossing { native.finish(modelOf(model), critic?.let(::modelOf), toolsOf(tools)) }))

    fun cancel() {
        native.cancel()
        callbacks.cancel(CancellationException("the repair was cancelled"))
    }

    override fun close() {
        cancel()
        native.close()
    }

    private fun modelOf(model: Completion) = object : stelp.ffi.Model {
        override fun complete(messages: String): String = calledBack {
            val chat = asList(readJson(messages)).map { Message(asMap(it)) }
            runBlocking(callbacks) { detached(context) { model(chat) } }.getOrThrow()
        }
    }

    private fun toolsOf(tools: suspend (Attempt) -> Any?) = object : stelp.ffi.Tools {
        override fun call(attempt: String): String = calledBack {
            val reply = runCatching { runBlocking(callbacks) { answer(Attempt(readObject(attempt)), context, tools) } }
            // Only a cancellation fails here, and the call may have taken effect by then.
            replyText(reply.getOrElse { Reply.lost(reasonOf(it)) })
        }
    }
}
