// A run: step by step, or driven to its end with the delays and time-outs that its attempts ask for.

package stelp

import java.util.concurrent.atomic.AtomicBoolean
import java.util.concurrent.atomic.AtomicInteger
import java.util.function.Consumer
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.sync.Semaphore
import kotlinx.coroutines.sync.withPermit

private const val CALLS_AT_ONCE = 64

/** Where a run has got to. The set is closed. */
public sealed class Step {
    /** The program is over. */
    public class Done internal constructor(public val report: Report) : Step()

    /** The program waits for tools. These are the attempts not handed out before, so there may be none. */
    public class Calls internal constructor(public val attempts: List<Attempt>) : Step()
}

/** A program that works inside [next] or [finish]. Any thread may use it. Closing it cancels it. */
public class Run internal constructor(private val native: stelp.ffi.Run) : AutoCloseable {
    /** Wakes [drive] for a reply. It is closed once there is nothing to wait for. */
    private val news = Channel<Unit>(Channel.CONFLATED)

    private val closed = AtomicBoolean()

    /** The owner, and each [drive] under way: one that [close] cancels must still get its report. */
    private val holders = AtomicInteger(1)

    /** Has [sink] called with the output as it is printed. Set it before the run begins. What it throws is ignored. */
    public fun onOutput(sink: Consumer<String>): Run = apply { crossing { native.onOutput(writerTo(sink)) } }

    /** Works on this thread until the program is over or waits. The host keeps each attempt's delay and time-out. */
    public fun next(): Step {
        val step = readObject(crossing { native.next() })
        val report = step["done"] ?: return Step.Calls(asList(step["calls"]).map { Attempt(asMap(it)) })
        news.close()
        return Step.Done(Report(asMap(report)))
    }

    /** Answers an attempt with a result or a [Reply]. It never waits. */
    public fun reply(attempt: Attempt, answer: Any?) {
        crossing { native.reply(attempt.callId.toULong(), replyText(answer)) }
        news.trySend(Unit)
    }

    /** Runs the program to its end. An interrupt cancels it: the report says so, and the interrupt stays set. */
    @JvmOverloads
    public fun finish(tools: Tools? = null): Report =
        held { blockOn(::cancel) { drive(workers, tools.interruptible()) } }

    /** Runs the program to its end, with [tools] in the caller's context. Cancelling the caller cancels both. */
    @JvmSynthetic
    public suspend fun finishSuspending(tools: suspend (Attempt) -> Any? = ::missing): Report {
        val context = currentCoroutineContext()
        return held { suspendOn(::cancel) { drive(context, tools) } }
    }

    /** Stops the program, whether it works or waits. It never waits, and does nothing once the run is over. */
    public fun cancel() {
        try {
            native.cancel()
        } catch (_: IllegalStateException) {
            // It is closed. A watchdog cannot know that, so it is no fault.
        }
        news.close()
    }

    override fun close() {
        cancel()
        if (!closed.getAndSet(true)) release()
    }

    private fun release() {
        if (holders.decrementAndGet() == 0) native.close()
    }

    private inline fun held(work: () -> Report): Report {
        holders.incrementAndGet()
        try {
            return work()
        } finally {
            release()
        }
    }

    private suspend fun drive(context: CoroutineContext, tools: suspend (Attempt) -> Any?): Report = coroutineScope {
        val room = Semaphore(CALLS_AT_ONCE)
        var step = next()
        while (step is Step.Calls) {
            for (attempt in step.attempts) {
                // This only keeps the time and passes the answer on, which is not worth a change of thread.
                launch(Dispatchers.Unconfined) {
                    delay(attempt.delayMs)
                    deliver(attempt, room.withPermit { answer(attempt, context, tools) })
                }
            }
            news.receiveCatching()
            step = next()
        }
        coroutineContext.cancelChildren()
        (step as Step.Done).report
    }

    private fun deliver(attempt: Attempt, answer: Any?) {
        try {
            reply(attempt, answer)
        } catch (fault: RequestException) {
            // Either the answer cannot cross, though the call has been made, or the run has ended without it.
            runCatching { reply(attempt, Reply.lost(reasonOf(fault))) }
        }
    }
}
