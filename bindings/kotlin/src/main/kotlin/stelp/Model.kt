// The host's chat model.

package stelp

import kotlinx.coroutines.runInterruptible

/** A chat model. */
public fun interface Model {
    /** The next message of the chat. The message of whatever it throws becomes the result's `modelError`. */
    @Throws(Exception::class)
    public fun complete(messages: List<Message>): String
}

internal typealias Completion = suspend (List<Message>) -> String

internal fun Model.interruptible(): Completion = { messages -> runInterruptible { complete(messages) } }
