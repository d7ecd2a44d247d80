// Hides from Java what Kotlin declares `internal`, which is public in class files: javac sees no member that is marked
// synthetic, while the JVM, JNA and Kotlin do not mind the mark. Kotlin has no annotation for it on classes or
// constructors. pom.xml runs this on the folder of compiled classes.

import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import kotlin.Metadata;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClass;
import kotlin.metadata.Visibility;
import kotlin.metadata.jvm.JvmExtensionsKt;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

class HideInternals {
    public static void main(String[] arguments) throws Exception {
        try (var files = Files.walk(Path.of(arguments[0]))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toArray(Path[]::new)) hide(file);
        }
    }

    private static void hide(Path file) throws Exception {
        var node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        String name = node.name.replace('/', '.');
        KmClass offered = ifPublic(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
        if (offered == null) {
            node.access |= ACC_SYNTHETIC;
            for (var nested : node.innerClasses) {
                if (nested.name.equals(node.name)) nested.access |= ACC_SYNTHETIC;
            }
            node.fields.forEach(field -> field.access |= ACC_SYNTHETIC);
        }
        Set<String> internal = offered == null ? null : internalConstructors(offered);
        for (var method : node.methods) {
            // Kotlin ends the names of internal methods with that of the module.
            if (offered == null || method.name.endsWith("$stelp") || internal.contains(method.name + method.desc)) {
                method.access |= ACC_SYNTHETIC;
            }
        }
        var writer = new ClassWriter(0);
        node.accept(writer);
        Files.write(file, writer.toByteArray());
    }

    /** Null too for the class of a file's own functions, as none of those is public. */
    private static KmClass ifPublic(Class<?> type) {
        if (type.getEnclosingClass() != null && ifPublic(type.getEnclosingClass()) == null) return null;
        var metadata = KotlinClassMetadata.readLenient(type.getAnnotation(Metadata.class));
        if (!(metadata instanceof KotlinClassMetadata.Class)) return null;
        KmClass declared = ((KotlinClassMetadata.Class) metadata).getKmClass();
        return Attributes.getVisibility(declared) == Visibility.PUBLIC ? declared : null;
    }

    private static Set<String> internalConstructors(KmClass declared) {
        var signatures = new HashSet<String>();
        for (var constructor : declared.getConstructors()) {
            if (Attributes.getVisibility(constructor) == Visibility.INTERNAL) {
                signatures.add(JvmExtensionsKt.getSignature(constructor).toString());
            }
        }
        return signatures;
    }
}
