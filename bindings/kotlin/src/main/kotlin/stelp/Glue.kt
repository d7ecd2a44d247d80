// The two borders with the generated glue, at which errors are translated.

package stelp

import java.nio.charset.CharacterCodingException
import java.util.function.Consumer
import stelp.ffi.StelpException as GlueException

/** Calls into the native library. */
internal fun <T> crossing(call: () -> T): T =
    try {
        call()
    } catch (fault: GlueException) {
        throw when (fault) {
            is GlueException.Policy -> PolicyException(fault.reason, fault.line?.toInt())
            is GlueException.Request -> RequestException(fault.reason)
            is GlueException.Host -> StelpException(fault.reason)
            is GlueException.Internal -> StelpException(fault.reason)
        }
    } catch (_: CharacterCodingException) {
        throw RequestException("a text holds half of a surrogate pair, which is not Unicode")
    }

/** Is called by the native library. JNA would print an `Error` and report success, so those are caught too. */
internal fun <T> calledBack(call: () -> T): T =
    try {
        call()
    } catch (fault: Throwable) {
        throw GlueException.Host(reasonOf(fault))
    }

internal fun writerTo(sink: Consumer<String>): stelp.ffi.Writer = object : stelp.ffi.Writer {
    override fun write(text: String) = calledBack { sink.accept(text) }
}

/** The message, made valid Unicode so that it can always cross. */
internal fun reasonOf(fault: Throwable): String = String((fault.message ?: fault.javaClass.name).toByteArray())
