// What becomes of values on their way to a program and back.

import java.math.BigInteger
import java.time.LocalDate
import java.util.Date
import java.util.Optional
import java.util.OptionalInt
import java.util.UUID
import java.util.concurrent.CompletableFuture
import java.util.concurrent.atomic.AtomicLong
import kotlin.random.Random
import org.junit.jupiter.api.Assertions.*
import org.junit.jupiter.api.Test
import stelp.*

class ValuesTest {
    private val policy = Policy.parse(ECHO)

    data class Flight(val number: String, val seats: Int, val gate: String?)

    sealed interface Fare

    data class Saver(val euros: Int) : Fare

    data class Offer<T>(val item: T, val fare: Fare, val tags: List<Number>, val legs: IntArray, val note: Any?)

    @JvmRecord data class Order(val total: Int, val isPaid: Boolean, val at: Date)

    class Closed(private val secret: Int)

    private fun seen(result: Any?) = policy.run(Request("repr(echo(1))")) { result }.value

    private fun Random.text() =
        List(nextInt(6)) { listOf("a", "\"", "\\", "\n", "\u0000", "é", "\u2028", "😀").random(this) }.joinToString("")

    private fun Random.value(depth: Int): Any? = when (nextInt(if (depth == 0) 6 else 8)) {
        0 -> null
        1 -> nextBoolean()
        2 -> nextLong() shr nextInt(64)
        3 -> nextInt(100).toDouble()
        4 -> Double.fromBits(nextLong()).takeIf { it.isFinite() }
        5 -> text()
        6 -> List(nextInt(4)) { value(depth - 1) }
        else -> List(nextInt(4)) { text() to value(depth - 1) }.toMap()
    }

    @Test fun `random values come back as they went`() {
        val random = Random(1)
        repeat(300) {
            val value = random.value(3)
            val report = policy.run(Request("[echo(x)]").withInputs(mapOf("x" to value))) { it.arguments["x"] }
            assertEquals(listOf(value), report.value)
        }
    }

    @Test fun `everyday classes have a JSON form`() {
        assertEquals("{'gate': None, 'number': 'SK1', 'seats': 3}", seen(Flight("SK1", 3, null)))
        val id = UUID(0, 1)
        val values = listOf(Unit, LocalDate.of(2024, 5, 1), id, intArrayOf(1), setOf(2), Optional.of(3), Rule.CANCELLED)
        assertEquals("[None, '2024-05-01', '$id', [1], [2], 3, 'cancelled']", seen(values))
    }

    @Test fun `records and the JDK's classes are not taken for beans`() {
        assertEquals("{'total': 3, 'isPaid': True, 'at': '1970-01-01T00:00:01.500Z'}", seen(Order(3, true, Date(1500))))
        assertEquals("[4, '2024-05-01']", seen(listOf(AtomicLong(4), java.sql.Date.valueOf("2024-05-01"))))
    }

    @Test fun `a property is written as what it holds, and not as its declared type`() {
        assertEquals("{'first': 1, 'second': ['a', 5]}", seen(1 to listOf("a", 5uL)))
        assertEquals(
            "{'fare': {'euros': 9}, 'item': 'tea', 'legs': [2], 'note': None, 'tags': [1.5]}",
            seen(Offer("tea", Saver(9), listOf(1.5), intArrayOf(2), null)),
        )
    }

    @Test fun `a result without a JSON form is a ToolError, and its call is in doubt`() {
        val circle = mutableListOf<Any>().apply { add(this) }
        val broken = object : Iterable<Int> {
            override fun iterator() = error("the cursor is closed")
        }
        val opaque = listOf(Any(), sequenceOf(1), listOf(1).stream(), CompletableFuture.completedFuture(1)) +
            listOf(Closed(1), Runnable {}, OptionalInt.of(1), object : Exception() {}, listOf(Reply.TIMEOUT))
        for (result in listOf(Double.NaN, circle, "\uD800", broken, 1 to BigInteger.TEN.pow(30)) + opaque) {
            val report = policy.run(Request("echo(1)")) { result }
            assertEquals("ToolError" to true, report.error?.type to report.toolCalls[0].inDoubt)
        }
    }

    @Test fun `a repair does not repeat a call whose result had no JSON form`() {
        var calls = 0
        val tools = Tools { BigInteger.TEN.pow(30).also { calls++ } }
        val repair = policy.repair(Request("echo(1)"), { "x = echo(1)" }, tools)
        assertEquals("ToolDenied" to 1, repair.last.report.error?.type to calls)
    }

    @Test fun `an integer is exact or refused`() {
        val (least, most) = Long.MIN_VALUE.toBigInteger() to BigInteger.TWO.pow(64) - BigInteger.ONE
        assertEquals("[$least, $most]", seen(listOf(least, most)))
        for (beyond in listOf(least - BigInteger.ONE, most + BigInteger.ONE)) {
            assertThrows(RequestException::class.java) { policy.run(Request("x").withInputs(mapOf("x" to beyond))) }
        }
    }

    @Test fun `a request without a JSON form is refused`() {
        assertThrows(RequestException::class.java) { policy.check(Request("'\uD800'")) }
        assertThrows(RequestException::class.java) { policy.run(Request("x").withInputs(mapOf("x" to Double.NaN))) }
    }

    @Test fun `a program cannot make its report unreadable`() {
        assertEquals(mapOf("k".repeat(60_000) to 1L), policy.run(Request("{'k' * 60_000: 1}")).value)
        assertEquals(BigInteger.TWO.pow(63), policy.run(Request("2 ** 63")).value)
    }
}
