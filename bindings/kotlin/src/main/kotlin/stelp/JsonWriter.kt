// The host's values as JSON: whole, or refused.

package stelp

import com.fasterxml.jackson.core.JsonFactoryBuilder
import com.fasterxml.jackson.core.JsonGenerator
import com.fasterxml.jackson.core.StreamWriteConstraints
import com.fasterxml.jackson.core.json.JsonWriteFeature
import com.fasterxml.jackson.jr.ob.JSON
import com.fasterxml.jackson.jr.ob.JacksonJrExtension
import com.fasterxml.jackson.jr.ob.api.ExtensionContext
import com.fasterxml.jackson.jr.ob.api.ReaderWriterModifier
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider
import com.fasterxml.jackson.jr.ob.api.ValueWriter
import com.fasterxml.jackson.jr.ob.impl.BeanPropertyIntrospector
import com.fasterxml.jackson.jr.ob.impl.BeanWriter
import com.fasterxml.jackson.jr.ob.impl.JSONWriter
import java.lang.reflect.Modifier
import java.math.BigDecimal
import java.math.BigInteger
import java.util.Calendar
import java.util.Date
import java.util.Optional
import java.util.concurrent.Future
import java.util.stream.BaseStream

/** Beyond what stelp reads, and soon enough that a list which holds itself does not overflow the stack. */
private const val DEEPEST = 200

private val factory = JsonFactoryBuilder()
    .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(DEEPEST).build())
    // NaN must be refused, and not arrive as a text.
    .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
    .build()

private val writer = JSON.builder(factory).enable(JSON.Feature.WRITE_NULL_PROPERTIES).register(
    object : JacksonJrExtension() {
        override fun register(context: ExtensionContext) {
            context.insertProvider(OwnForms).insertModifier(NotBeans)
        }
    },
).build()

internal fun writeJson(value: Any?): String =
    try {
        writer.asString(value)
    } catch (fault: Exception) {
        // Getters and iterators are the host's code, so it need not be one of Jackson's.
        throw RequestException("a value has no JSON form: ${fault.message}")
    }

/** The classes that Jackson does not know, or would write with a loss. */
private object OwnForms : ReaderWriterProvider() {
    private val unsigned = listOf(UByte::class.java, UShort::class.java, UInt::class.java, ULong::class.java)

    /** The content of the first four is yet to be fetched, and an exception would show the host's stack. */
    private val refused =
        listOf(Sequence::class, Iterator::class, BaseStream::class, Future::class, Throwable::class).map { it.java }

    override fun findValueWriter(writer: JSONWriter, type: Class<*>): ValueWriter? = when {
        type == Unit::class.java -> Substitute(type) { null }
        BigInteger::class.java.isAssignableFrom(type) -> ExactInteger
        type == Optional::class.java -> Substitute(type) { (it as Optional<*>).orElse(null) }
        JsonRecord::class.java.isAssignableFrom(type) -> Substitute(type) { (it as JsonRecord).json }
        Choice::class.java.isAssignableFrom(type) || type.name.startsWith("java.time.") ->
            Substitute(type) { it.toString() }
        // A property of this type may hold a `java.sql.Date`, which has no instant.
        type == Date::class.java -> Substitute(type) { if (it.javaClass == type) (it as Date).toInstant() else it }
        Calendar::class.java.isAssignableFrom(type) -> Substitute(type) { (it as Calendar).toInstant() }
        type in unsigned -> Substitute(type) { BigInteger(it.toString()) }
        refused.any { it.isAssignableFrom(type) } -> Substitute(type, ::refuse)
        type.superclass?.name == "java.lang.Record" -> components(type)
        // Jackson goes by a property's declared type, which would make `{}` of any generic one.
        type == Any::class.java -> subclassesOnly(type)
        Modifier.isAbstract(type.modifiers) && !type.isArray && !type.isPrimitive -> Substitute(type) { it }
        else -> null
    }

    /** Jackson would rename `isPaid` to `paid`. Java 11 has no records, so their components are found as fields. */
    private fun components(record: Class<*>): ValueWriter {
        val fields = record.declaredFields.filterNot { Modifier.isStatic(it.modifiers) }
        val accessors = fields.map { record.getDeclaredMethod(it.name).apply { isAccessible = true } }
        return Substitute(record) { value -> accessors.associate { it.name to it.invoke(value) } }
    }
}

/** Jackson takes any other class for a bean: it would call `getAndIncrement`, and write `{}` where it finds nothing. */
private object NotBeans : ReaderWriterModifier() {
    override fun modifyValueWriter(writer: JSONWriter, type: Class<*>, standard: ValueWriter): ValueWriter = when {
        standard !is BeanWriter -> standard
        Number::class.java.isAssignableFrom(type) -> Substitute(type) { BigDecimal(it.toString()) }
        type.name.startsWith("java.") || !hasProperties(writer, type) -> subclassesOnly(type)
        else -> standard
    }

    private fun hasProperties(writer: JSONWriter, type: Class<*>): Boolean =
        BeanPropertyIntrospector.instance().pojoDefinitionForSerialization(writer, type).properties
            .any { it.getter != null || it.isGetter != null || it.field != null }
}

private fun subclassesOnly(type: Class<*>) = Substitute(type) { if (it.javaClass == type) refuse(it) else it }

private fun refuse(value: Any): Nothing =
    throw IllegalArgumentException("it is a ${value.javaClass.name}; give a map, a list, a record or a bean")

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
    override fun writeValue(writer: JSONWriter, generator: JsonGenerator, value: Any) = writer.writeValue(plain(value))

    override fun valueType(): Class<*> = type
}
