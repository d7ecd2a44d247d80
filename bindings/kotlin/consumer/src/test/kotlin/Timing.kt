// What a check and a tool call cost: the best of five batches, once the JIT compiler has had as many.

import java.io.File
import kotlin.system.measureNanoTime
import stelp.Policy
import stelp.Request
import stelp.Status

private fun microseconds(calls: Int, batch: () -> Unit): Double =
    List(25) { measureNanoTime(batch) }.takeLast(5).min() / 1000.0 / calls

fun main(arguments: Array<String>) {
    val (standard, line) = Policy.standard() to Request("x = 1 + 2")
    val check = microseconds(2000) { repeat(2000) { check(standard.check(line).status == Status.ALLOWED) } }
    val (policy, loop) = Policy.parse(ECHO) to Request("for i in range(1000): echo(i)")
    val call = microseconds(1000) { check(policy.run(loop) { it.arguments["x"] }.status == Status.COMPLETED) }
    File(arguments.single()).writeText("{\"check_us\": $check, \"tool_call_us\": $call}\n")
}
