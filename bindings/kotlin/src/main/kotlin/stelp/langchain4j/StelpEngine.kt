// stelp in LangChain4j, which is an optional dependency.

package stelp.langchain4j

import dev.langchain4j.code.CodeExecutionEngine
import stelp.Request
import stelp.Runner
import stelp.Tools
import stelp.writeJson

/**
 * Runs a model's Python. With a [stelp.Policy] as [runner] each program starts afresh; with a [stelp.Session] the
 * variables are kept. The engine does not close its runner.
 */
public class StelpEngine @JvmOverloads constructor(
    private val runner: Runner<Request>,
    private val tools: Tools? = null,
) : CodeExecutionEngine {
    /** Gives the output, the last value and the feedback. The rest of a report names what the policy hides. */
    override fun execute(code: String): String {
        val report = runner.run(Request(code), tools)
        val value = report.value?.let(::writeJson) ?: report.valueRepr
        return listOf("Output:\n" to report.stdout, "Errors:\n" to report.stderr, "Value: " to value)
            .plus("" to report.feedback)
            .mapNotNull { (label, text) -> if (text.isNullOrEmpty()) null else label + text.trimEnd() }
            .joinToString("\n\n")
    }
}
