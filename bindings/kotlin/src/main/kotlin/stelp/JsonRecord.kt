// The bases of the generated types. They are not sealed: a new type would break a `when` that lists the old ones.

package stelp

/** What crosses to or from stelp as a JSON object. Two of one class are equal if their JSON is. */
public abstract class JsonRecord internal constructor(internal val json: Map<String, Any?>) {
    /** The JSON text, with any fields that this version has no property for. */
    public fun toJson(): String = writeJson(json)

    final override fun equals(other: Any?): Boolean =
        other is JsonRecord && other.javaClass == javaClass && other.json == json

    final override fun hashCode(): Int = json.hashCode()

    final override fun toString(): String = javaClass.simpleName + json
}

/** One of a set of names that may grow, which an enum could not. `toString` gives the name as it is in JSON. */
public abstract class Choice internal constructor(private val id: String) {
    final override fun equals(other: Any?): Boolean = other is Choice && other.javaClass == javaClass && other.id == id

    final override fun hashCode(): Int = id.hashCode()

    final override fun toString(): String = id
}
