// JSON as plain JVM values: null, Boolean, Long, Double, String, List and Map.

package stelp

import com.fasterxml.jackson.core.JsonFactory
import com.fasterxml.jackson.core.JsonFactoryBuilder
import com.fasterxml.jackson.core.JsonParser
import com.fasterxml.jackson.core.JsonToken
import com.fasterxml.jackson.core.StreamReadConstraints
import java.math.BigInteger

// A program chooses the keys and texts of a report, and the policy bounds them: nothing here may trip on them.
private val factory = JsonFactoryBuilder()
    .streamReadConstraints(
        StreamReadConstraints.builder().maxNameLength(Int.MAX_VALUE).maxStringLength(Int.MAX_VALUE).build(),
    )
    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
    .build()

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
