// What the jar has promised is in api/jvm.txt, which is only ever added to. A compatible change adds lines, and any
// other loses one.

import java.io.File
import java.lang.reflect.Member
import java.lang.reflect.Modifier
import java.util.jar.JarFile
import kotlin.coroutines.Continuation
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import stelp.Policy

class ApiTest {
    private fun declarations(): Set<String> {
        val jar = File(Policy::class.java.protectionDomain.codeSource.location.toURI())
        val files = JarFile(jar).use { it.entries().toList() }.map { it.name }.filter { it.endsWith(".class") }
        val names = files.map { it.removeSuffix(".class").replace('/', '.') }
        val classes = names.map { Class.forName(it, false, javaClass.classLoader) }
        return classes.filter { Modifier.isPublic(it.modifiers) && !it.isSynthetic }.flatMap { type ->
            val supertypes = listOfNotNull(type.genericSuperclass, *type.genericInterfaces) - Any::class.java
            val lines = listOf(type.toGenericString()) + supertypes.map { "is ${it.typeName}" } +
                type.declaredFields.filter { it.isOffered(false) && !it.type.isSynthetic }
                    .map { it.toGenericString() } +
                type.declaredMethods.filter { it.isOffered(it.isForKotlin()) }.map { it.toGenericString() } +
                type.declaredConstructors.filter { it.isOffered(it.hasDefaults()) }.map { it.toGenericString() }
            lines.map { "${type.name}: ${it.replace("java.lang.", "")}" }
        }.toSet()
    }

    /** Java sees no member that is synthetic, but compiled Kotlin calls some of it. */
    private fun Member.isOffered(toKotlin: Boolean) =
        (Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers)) && (!isSynthetic || toKotlin)

    private fun java.lang.reflect.Method.isForKotlin() =
        !name.startsWith("access$") && (name.endsWith("\$default") || Continuation::class.java in parameterTypes)

    private fun java.lang.reflect.Constructor<*>.hasDefaults() =
        parameterTypes.takeLast(2).map { it.simpleName } == listOf("int", "DefaultConstructorMarker")

    @Test fun `the jar offers what it has promised, and no more`() {
        val snapshot = File(System.getProperty("stelp.api"))
        val (promised, present) = snapshot.readLines().toSet() to declarations()
        assertEquals("", (promised - present).joinToString("\n"), "restore what is broken")
        if (System.getenv("STELP_RECORD_API") == "1") {
            snapshot.writeText(present.sorted().joinToString("\n", postfix = "\n"))
        } else {
            val advice = "promise what is new with `STELP_RECORD_API=1 cargo xtask test kotlin`, or make it internal"
            assertEquals("", (present - promised).joinToString("\n"), advice)
        }
    }
}
