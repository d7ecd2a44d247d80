// Native work cannot be interrupted, only asked to stop. So it runs on other threads, while the caller waits where an
// interrupt or a cancellation reaches it. Either way the caller goes on only when the work has stopped.

package stelp

import java.util.concurrent.CountDownLatch
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.withContext

/** A view of its own does not count against the 64 threads of `Dispatchers.IO`, which hung tools could use up. */
@OptIn(ExperimentalCoroutinesApi::class)
internal val workers: CoroutineDispatcher = Dispatchers.IO.limitedParallelism(Int.MAX_VALUE - 1)

/** An interrupt calls [stop], and is still set when the result is returned. */
@OptIn(ExperimentalCoroutinesApi::class)
internal fun <T> blockOn(stop: () -> Unit, work: suspend () -> T): T {
    var interrupted = Thread.interrupted()
    if (interrupted) stop()
    val over = CountDownLatch(1)
    val task = CoroutineScope(workers).async { work() }.apply { invokeOnCompletion { over.countDown() } }
    while (over.count > 0) {
        try {
            over.await()
        } catch (_: InterruptedException) {
            interrupted = true
            stop()
        }
    }
    if (interrupted) Thread.currentThread().interrupt()
    return task.getCompleted()
}

/** A cancellation calls [stop], and is thrown on. */
internal suspend fun <T> suspendOn(stop: () -> Unit, work: suspend () -> T): T {
    currentCoroutineContext().ensureActive()
    val task = CoroutineScope(workers).async { work() }
    try {
        return task.await()
    } finally {
        if (task.isActive) {
            stop()
            withContext(NonCancellable) { task.join() }
        }
    }
}
