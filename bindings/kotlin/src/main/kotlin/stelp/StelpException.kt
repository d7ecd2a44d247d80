// Why a call gave no result.

package stelp

/** Why a call gave no result. A program that is refused or fails is no exception: it gets a [Report]. */
public open class StelpException internal constructor(message: String) : RuntimeException(message)

/** The policy cannot be used. The message names the file and the [line], where they are known. */
public class PolicyException internal constructor(message: String, public val line: Int?) : StelpException(message)

/** The host asked for something that cannot be done. It says nothing about the program, and is not for the model. */
public class RequestException internal constructor(message: String) : StelpException(message)
