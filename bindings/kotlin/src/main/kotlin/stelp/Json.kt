// JSON as plain JVM values: null, Boolean, Long, Double, String, List and Map.

package stelp

import com.fasterxml.jackson.core.JsonFactory
import com.fasterxml.jackson.core.JsonFactoryBuilder
import com.fasterxml.jackson.core.JsonGenerator
import com.fasterxml.jackson.core.JsonParser
import com.fasterxml.jackson.core.JsonToken
import com.fasterxml.jackson.core.StreamReadConstraints
import com.fasterxml.jackson.core.StreamWriteConstraints
import com.fasterxml.jackson.core.json.JsonWriteFeature
import com.fasterxml.jackson.jr.ob.JSON
import com.fasterxml.jackson.jr.ob.JacksonJrExtension
import com.fasterxml.jackson.jr.ob.api.ExtensionContext
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider
import com.fasterxml.jackson.jr.ob.api.ValueWriter
import com.fasterxml.jackson.jr.ob.impl.JSONWriter
import java.lang.reflect.Modifier
import java.math.BigInteger
import java.util.Optional
import java.util.concurrent.Future
import java.util.stream.BaseStream

/** What crosses to or from stelp as a JSON object. Two of one class are equal if their JSON is. */
public sealed class JsonRecord(internal val json: Map<String, Any?>) {
    /** The JSON text, with any fields that this version has no property for. */
    public fun toJson(): String = writeJson(json)

    final override fun equals(other: Any?): Boolean =
        other is JsonRecord && other.javaClass == javaClass && other.json == json

    final override fun hashCode(): Int = json.hashCode()

    final override fun toString(): String = javaClass.simpleName + json
}

/** One of a set of names that may grow, which an enum could not. `toString` gives the name as it is in JSON. */
public sealed class Choice(private val id: String) {
    final override fun equals(other: Any?): Boolean = other is Choice && other.javaClass == javaClass && other.id == id

    final override fun hashCode(): Int = id.hashCode()

    final override fun toString(): String = id
}

/** Beyond what stelp reads, and soon enough that a list which holds itself does not overflow the stack. */
private const val DEEPEST = 200

// A program chooses the keys and texts of a report, and the policy bounds them: nothing here may trip on them.
private val factory = JsonFactoryBuilder()
    .streamReadConstraints(
        StreamReadConstraints.builder().maxNameLength(Int.MAX_VALUE).maxStringLength(Int.MAX_VALUE).build(),
    )
    .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(DEEPEST).build())
    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
    // NaN must be refused, and not arrive as a text.
    .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
    .build()

private val writer = JSON.builder(factory).enable(JSON.Feature.WRITE_NULL_PROPERTIES).register(NotBeans).build()

private val UNSIGNED = listOf(UByte::class.java, UShort::class.java, UInt::class.java, ULong::class.java)

/** Their content is yet to be fetched, and none of their getters gives it. */
private val PENDING = listOf(Sequence::class.java, Iterator::class.java, BaseStream::class.java, Future::class.java)

/** The classes whose getters are not what a program should see. */
private object NotBeans : JacksonJrExtension() {
    override fun register(context: ExtensionContext) {
        context.insertProvider(
            object : ReaderWriterProvider() {
                override fun findValueWriter(writer: JSONWriter, type: Class<*>): ValueWriter? = when {
                    type == Unit::class.java -> Substitute(type) { null }
                    BigInteger::class.java.isAssignableFrom(type) -> ExactInteger
                    type == Optional::class.java -> Substitute(type) { (it as Optional<*>).orElse(null) }
                    JsonRecord::class.java.isAssignableFrom(type) -> Substitute(type) { (it as JsonRecord).json }
                    Choice::class.java.isAssignableFrom(type) || type.name.startsWith("java.time.") ->
                        Substitute(type) { it.toString() }
                    type in UNSIGNED -> Substitute(type) { BigInteger(it.toString()) }
                    PENDING.any { it.isAssignableFrom(type) } -> Substitute(type, ::refuse)
                    // Jackson goes by a property's declared type, which would make `{}` of any generic one.
                    type == Any::class.java -> Substitute(type) { if (it.javaClass == type) refuse(it) else it }
                    Modifier.isAbstract(type.modifiers) && !type.isArray && !type.isPrimitive -> Substitute(type) { it }
                    else -> null
                }
            },
        )
    }

    private fun refuse(value: Any): Nothing = throw IllegalArgumentException("it is a ${value.javaClass.name}")

    /** stelp would read a larger one as a float, and so round it. */
    private object ExactInteger : ValueWriter {
        override fun writeValue(writer: JSONWriter, generator: JsonGenerator, value: Any) {
            val integer = value as BigInteger
            val mostBits = if (integer.signum() < 0) 63 else 64
            require(integer.bitLength() <= mostBits) { "an integer does not fit in 64 bits" }
            generator.writeNumber(integer)
        }

        override fun valueType(): Class<*> = BigInteger::class.java
    }

    private class Substitute(private val type: Class<*>, private val plain: (Any) -> Any?) : ValueWriter {
        override fun writeValue(writer: JSONWriter, generator: JsonGenerator, value: Any) =
            writer.writeValue(plain(value))

        override fun valueType(): Class<*> = type
    }
}

internal fun writeJson(value: Any?): String =
    try {
        writer.asString(value)
    } catch (fault: Exception) {
        // Getters and iterators are the host's code, so it need not be one of Jackson's.
        throw RequestException("a value has no JSON form: ${fault.message}")
    }

internal fun readObject(text: String): Map<String, Any?> = asMap(readJson(text))

internal fun readJson(text: String): Any? = factory.createParser(text).use { it.value(it.nextToken()) }

// Jackson's own reader would give an Integer or a Long by the size of the number, which breaks a tool's casts.
private fun JsonParser.value(token: JsonToken): Any? = when (token) {
    JsonToken.START_OBJECT ->
        buildMap { while (nextToken() != JsonToken.END_OBJECT) put(currentName(), value(nextToken())) }
    JsonToken.START_ARRAY -> buildList { while (nextToken() != JsonToken.END_ARRAY) add(value(currentToken())) }
    JsonToken.VALUE_NUMBER_INT -> if (numberType == JsonParser.NumberType.BIG_INTEGER) bigIntegerValue else longValue
    JsonToken.VALUE_NUMBER_FLOAT -> doubleValue
    JsonToken.VALUE_TRUE, JsonToken.VALUE_FALSE -> booleanValue
    JsonToken.VALUE_NULL -> null
    else -> text
}

internal fun asText(value: Any?): String = value as String

internal fun asFlag(value: Any?): Boolean = value as Boolean

/** Counts are unsigned, so one that does not fit is as good as endless. */
internal fun asLong(value: Any?): Long = if (value is BigInteger) Long.MAX_VALUE else value as Long

internal fun asInt(value: Any?): Int = asLong(value).coerceAtMost(Int.MAX_VALUE.toLong()).toInt()

internal fun asList(value: Any?): List<Any?> = value as List<Any?>

@Suppress("UNCHECKED_CAST")
internal fun asMap(value: Any?): Map<String, Any?> = value as Map<String, Any?>
