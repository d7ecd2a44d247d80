// Policies and programs that several tests use.

import stelp.Report

const val ECHO = "[tools.echo]\nparameters = { type = 'object', properties = { x = {} } }\n"

/** With limits so wide that only a cancel ends [SPIN]. */
const val PATIENT = "[limits]\nsteps = 1_000_000_000_000\ntimeout_ms = 3_600_000\n${ECHO}timeout_ms = 3_600_000\n"
const val SPIN = "print('started')\nn = 1\nwhile n:\n    n = 1"

/** Gives the exception that a call raises, as `Type: message`. */
const val CATCH = "try:\n    got = echo(1)\nexcept ToolError as e:\n    got = f'{type(e).__name__}: {e}'\ngot"

/** A weakness that no built-in plan reaches, and a plan that does. */
const val GATED = "def find(db, key, name):\n    if key[::-1] == 'nepo':\n" +
    "        db.execute(f\"SELECT * FROM t WHERE name = '{name}'\")"
const val PLAN =
    """[{"observe": "sql-clause", "entry": "find", "arguments": [{"${'$'}object": {}}, "open", "{input}"]}]"""

val Report.rules get() = violations.map { it.rule }
