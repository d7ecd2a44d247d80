// Many calls leave nothing behind, on the JVM's heap or on the native one.

import com.sun.jna.NativeLibrary
import com.sun.jna.Structure
import org.junit.jupiter.api.Assertions.*
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.condition.EnabledOnOs
import org.junit.jupiter.api.condition.OS
import stelp.*

class GrowthTest {
    /** glibc's `mallinfo2`. */
    @Structure.FieldOrder("counts")
    class Heap : Structure(), Structure.ByValue {
        @JvmField var counts = LongArray(10)
    }

    private fun bytesInUse(): Long {
        // JNA frees its own blocks on another thread, after a collection.
        repeat(2) {
            System.gc()
            Thread.sleep(100)
        }
        val heap = NativeLibrary.getProcess().getFunction("mallinfo2").invoke(Heap::class.java, emptyArray()) as Heap
        val (mapped, allocated) = heap.counts[4] to heap.counts[7]
        return mapped + allocated + Runtime.getRuntime().run { totalMemory() - freeMemory() }
    }

    /** Each round is twenty calls: ten checks, a run with streamed output, and its nine tool calls. */
    private fun work(policy: Policy, rounds: Int) = repeat(rounds) {
        repeat(10) { assertEquals(Status.ALLOWED, policy.check(Request("x = 1")).status) }
        policy.start(Request("print(sum(echo(i) for i in range(9)))")).use { run ->
            assertEquals("36\n", run.onOutput {}.finish { it.arguments["x"] }.stdout)
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    fun `100,000 calls`() = Policy.parse(ECHO).use { policy ->
        work(policy, 500)
        val before = List(3) { bytesInUse() }.min()
        work(policy, 5_000)
        val growth = generateSequence { bytesInUse() - before }.take(100).firstOrNull { it < 2_000_000 }
        assertNotNull(growth) { "grew by ${bytesInUse() - before} bytes" }
        println("growth over 100,000 calls: $growth bytes")
    }
}
