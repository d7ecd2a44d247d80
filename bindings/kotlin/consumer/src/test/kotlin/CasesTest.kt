// The requests that every binding answers alike.

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.ObjectMapper
import com.fasterxml.jackson.databind.node.ObjectNode
import java.io.File
import java.time.Instant
import java.util.concurrent.ConcurrentHashMap
import kotlinx.coroutines.runBlocking
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertThrows
import org.junit.jupiter.api.DynamicTest.dynamicTest
import org.junit.jupiter.api.TestFactory
import stelp.*

class CasesTest {
    private val mapper = ObjectMapper()
    private val shared = File("cases.jsonl").readLines().map(mapper::readTree).also { check(it.isNotEmpty()) }

    @TestFactory fun blocking() = cases { request, tools -> run(request, tools) }

    @TestFactory fun suspending() = cases { request, tools -> runBlocking { runSuspending(request, tools::call) } }

    private fun cases(run: Policy.(Request, Tools) -> Report) = shared.map { case ->
        fun report() = Policy.parse(case["policy"].asText()).use { policy ->
            val request = request(case["request"])
            when (case["action"].asText()) {
                "check" -> policy.check(request)
                "transpile" -> policy.transpile(request)
                else -> policy.run(request, scripted(case.path("replies")))
            }
        }
        dynamicTest(case["name"].asText()) {
            when (case["error"]?.asText()) {
                "policy" -> assertThrows(PolicyException::class.java) { report() }
                // Some bad requests cannot even be written with these types.
                "request" -> if (runCatching { request(case["request"]) }.isSuccess) {
                    assertThrows(RequestException::class.java) { report() }
                }
                else -> assertEquals(case["report"], tree(report()).without("usage"))
            }
        }
    }

    private fun tree(report: Report) = mapper.readTree(report.toJson()) as ObjectNode

    private fun plain(node: JsonNode): Any? = mapper.treeToValue(node, Any::class.java)

    private fun request(at: JsonNode) = at.properties().fold(Request(at["source"].asText())) { request, (key, value) ->
        when (key) {
            "source" -> request
            "language" -> request.withLanguage(Language.of(value.asText()))
            "inputs" -> request.withInputs(value.properties().associate { it.key to plain(it.value) })
            "stdin" -> request.withStdin(value.asText())
            "seed" -> request.withSeed(value.asLong())
            "now" -> request.withNow(Instant.parse(value.asText()))
            "backend" -> request.withBackend(Backend.of(value.asText()))
            "variables" -> request.withVariables(value.asBoolean())
            else -> error("a request has no `$key`")
        }
    }

    private fun scripted(replies: JsonNode): Tools {
        val made = ConcurrentHashMap<String, Int>()
        return Tools { attempt ->
            val script = replies[attempt.tool]
            val reply = script[minOf(made.merge(attempt.tool, 1, Int::plus)!!, script.size()) - 1]
            when {
                reply.has("value") -> plain(reply["value"])
                reply.has("error") ->
                    Reply.error(reply.at("/error/message").asText(), reply.at("/error/retryable").asBoolean())
                reply.has("denied") -> Reply.denied(reply["denied"].asText())
                reply.has("lost") -> Reply.lost(reply["lost"].asText())
                else -> Reply.TIMEOUT
            }
        }
    }
}
