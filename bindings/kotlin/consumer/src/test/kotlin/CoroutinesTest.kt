// Suspending tools and models, and what a cancellation does to them.

import java.util.concurrent.CountDownLatch
import java.util.concurrent.atomic.AtomicInteger
import kotlinx.coroutines.*
import org.junit.jupiter.api.Assertions.*
import org.junit.jupiter.api.Test
import stelp.*

class CoroutinesTest {
    /** Suspends until it is cancelled, and tells of both. */
    private class Hang {
        val began = CompletableDeferred<Unit>()
        val ended = CompletableDeferred<Unit>()

        suspend fun forever(): Nothing = try {
            began.complete(Unit)
            awaitCancellation()
        } finally {
            ended.complete(Unit)
        }
    }

    private fun test(body: suspend CoroutineScope.() -> Unit) = runBlocking(CoroutineName("host"), body)

    @Test fun `tools run in the caller's context`() = test {
        val thread = Thread.currentThread()
        val report = Policy.parse(ECHO).runSuspending(Request("echo(1)")) {
            yield()
            listOf(currentCoroutineContext()[CoroutineName]?.name, Thread.currentThread() === thread)
        }
        assertEquals(listOf("host", true), report.value)
    }

    @Test fun `gathered calls are out at once`() = test {
        val (arrived, all) = AtomicInteger() to CompletableDeferred<Unit>()
        val program = Request("import asyncio\nawait asyncio.gather(*[echo(i) for i in range(200)])")
        val report = Policy.parse(PATIENT + "async = true").runSuspending(program) {
            if (arrived.incrementAndGet() == 64) all.complete(Unit)
            all.await()
            it.arguments["x"]
        }
        assertEquals(List(200) { it.toLong() }, report.value)
    }

    @Test fun `whatever a tool throws is a ToolError`() = test {
        for (fault in listOf(IllegalStateException("no"), NotImplementedError("no"), CancellationException("no"))) {
            assertEquals("ToolError: no", Policy.parse(ECHO).runSuspending(Request(CATCH)) { throw fault }.value)
        }
    }

    @Test fun `a tool that cancels itself is a ToolError`() = test {
        val report = Policy.parse(PATIENT).runSuspending(Request("echo(1)")) { currentCoroutineContext().cancel() }
        assertEquals("ToolError", report.error?.type)
    }

    @Test fun `a late tool is cancelled`() = test {
        val tool = Hang()
        val report = Policy.parse(ECHO + "timeout_ms = 200").runSuspending(Request("echo(1)")) { tool.forever() }
        assertEquals("ToolTimeout", report.error?.type)
        assertEquals(Outcome.TIMEOUT, report.toolCalls.single().outcome)
        if (tool.began.isCompleted) tool.ended.await()
    }

    @Test fun `a tool that ignores its cancellation holds nothing up`() = test {
        val release = CountDownLatch(1)
        val report = Policy.parse(ECHO + "timeout_ms = 20").runSuspending(Request("echo(1)")) {
            withContext(Dispatchers.IO) { release.await() }
        }
        release.countDown()
        assertEquals("ToolTimeout", report.error?.type)
    }

    @Test fun `a retry waits for its back-off`() = test {
        val times = mutableListOf<Long>()
        val report = Policy.parse(ECHO + "retries = 1\nbackoff_ms = 50").runSuspending(Request("echo(1)")) {
            times += System.nanoTime()
            if (it.attempt == 1) Reply.error("busy", retryable = true) else "done"
        }
        assertEquals("done", report.value)
        assertTrue(times[1] - times[0] >= 50_000_000)
    }

    @Test fun `cancelling the caller cancels the tool and frees the session`() = test {
        val (session, tool) = Policy.parse(PATIENT).session() to Hang()
        val caller = launch { session.runSuspending(Request("kept = 7\necho(1)")) { tool.forever() } }
        tool.began.await()
        caller.cancelAndJoin()
        tool.ended.await()
        assertEquals(7L, session.runSuspending(Request("kept")).value)
    }

    @Test fun `cancelling the caller stops a program that works`() = test {
        val started = CompletableDeferred<Unit>()
        val run = Policy.parse(PATIENT).start(Request(SPIN)).onOutput { started.complete(Unit) }
        val caller = async { run.finishSuspending() }
        started.await()
        caller.cancelAndJoin()
        assertTrue(caller.isCancelled)
        assertEquals(listOf(Rule.CANCELLED), (run.next() as Step.Done).report.rules)
    }

    @Test fun `a call that is cut short is in doubt`() = test {
        val (run, tool) = Policy.parse(PATIENT).start(Request("echo(1)")) to Hang()
        val report = async { run.finishSuspending { tool.forever() } }
        tool.began.await()
        run.cancel()
        assertEquals(Outcome.UNKNOWN to true, report.await().toolCalls.single().run { outcome to inDoubt })
        tool.ended.await()
    }

    @Test fun `a repair does not repeat a call`() = test {
        var calls = 0
        val (policy, request) = Policy.parse(ECHO) to Request("echo(1) / 0")
        val repair = policy.repairSuspending(request, { ++calls }, critic = { "Divide by one." }) { chat ->
            yield()
            assertEquals(listOf(Role.SYSTEM, Role.USER), chat.map { it.role })
            assertTrue("ZeroDivisionError" in chat[1].content && "Divide by one." in chat[1].content)
            "```python\necho(1) / 1\n```"
        }
        assertNull(repair.modelError)
        assertEquals(Status.FAILED, repair.earlier.single().report.status)
        assertEquals(1.0 to 1, repair.last.report.value to calls)
    }

    @Test fun `cancelling a verification cancels its model`() = test {
        val model = Hang()
        val caller = launch { Policy.standard().verifySuspending(Request(GATED)) { model.forever() } }
        model.began.await()
        caller.cancelAndJoin()
        model.ended.await()
        assertTrue(caller.isCancelled)
    }

    @Test fun `cancelling a repair cancels its model or its tool`() = test {
        for (source in listOf("import os", "echo(1)")) {
            val (policy, hang) = Policy.parse(PATIENT) to Hang()
            val caller = launch { policy.repairSuspending(Request(source), { hang.forever() }) { hang.forever() } }
            hang.began.await()
            caller.cancelAndJoin()
            hang.ended.await()
            assertTrue(caller.isCancelled)
        }
    }
}
