// Doing the checks and runs of an audit log again.

package stelp

/** What came of doing an audit log again, on its recorded replies. No tool is called. */
public class Replay private constructor(json: Map<String, Any?>) : JsonRecord(json) {
    public val runs: List<ReplayedRun> = asList(json["runs"]).map { ReplayedRun(asMap(it)) }

    /** The numbers of the lines that are no records. */
    public val damagedLines: List<Int> = asList(json["damaged_lines"]).map(::asInt)

    public companion object {
        /** Replays the text of a log. Where it withholds a program, that is found by its hash in [withheld]. */
        @JvmStatic
        @JvmOverloads
        public fun of(log: String, withheld: List<Request> = emptyList()): Replay =
            Replay(readObject(crossing { stelp.ffi.replay(log, writeJson(withheld)) }))
    }
}

/** One check or run of a log. It has a [report] or an [error]. */
public class ReplayedRun internal constructor(json: Map<String, Any?>) : JsonRecord(json) {
    /** Its id in the log. */
    public val run: String = asText(json["run"])

    public val report: Report? = json["report"]?.let { Report(asMap(it)) }

    /** The log has its end, so there was a verdict to compare with. */
    public val complete: Boolean = json["complete"] == true

    /** How it differs from the log, if it does. */
    public val difference: String? = json["difference"]?.let(::asText)

    /** Why it cannot be replayed. */
    public val error: String? = json["error"]?.let(::asText)
}
