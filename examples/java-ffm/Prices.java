// Runs a Python program with a Java tool through stelp's C library, with no jar and no JNI.
//
//     java --enable-native-access=ALL-UNNAMED Prices.java /usr/local/lib/libstelp.so
//
// On Java 21, where the foreign-function API is a preview, add `--enable-preview --source 21`.

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

public class Prices {
    static final String POLICY = """
        [tools.price]
        parameters = { type = "object", required = ["item"], properties = { item = { type = "string" } } }
        """;
    static final Linker LINKER = Linker.nativeLinker();
    static SymbolLookup library;

    public static void main(String[] arguments) throws ReflectiveOperationException {
        library = SymbolLookup.libraryLookup(Path.of(arguments[0]), Arena.global());
        try (var arena = Arena.ofConfined()) {
            // struct StelpTools { context, call, release }. A late tool can outlive its run, so the stub is global.
            var signature = FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG, ADDRESS);
            var price = MethodHandles.lookup().findStatic(Prices.class, "price", signature.toMethodType());
            var tools = arena.allocate(MemoryLayout.structLayout(ADDRESS, ADDRESS, ADDRESS));
            tools.setAtIndex(ADDRESS, 1, LINKER.upcallStub(price, signature, Arena.global()));

            var out = arena.allocate(ADDRESS);
            checked("stelp_policy_parse", toC(arena, POLICY), out);
            var policy = out.get(ADDRESS, 0);
            for (var source : List.of("price('tea') * 2", "price('gold')", "import os")) {
                checked("stelp_policy_run_with_tools", policy, toC(arena, "{\"source\": \"" + source + "\"}"), tools, out);
                var report = fromC(out.get(ADDRESS, 0));
                call("stelp_string_free", out.get(ADDRESS, 0));
                System.out.println(source + " -> " + field(report, "status") + ": " + field(report, "value|message"));
            }
            call("stelp_policy_free", policy);
        }
    }

    /** The tool. An exception that left it would end the JVM. */
    static void price(MemorySegment context, MemorySegment attempt, long length, MemorySegment answer) {
        try (var arena = Arena.ofConfined()) {
            try {
                var item = field(fromC(attempt), "item");
                if (!item.equals("tea")) throw new IllegalArgumentException("we do not sell " + item);
                call("stelp_answer_give", answer, toC(arena, "{\"value\": 3}"));
            } catch (RuntimeException exception) {
                call("stelp_answer_fail", answer, toC(arena, exception.getMessage()));
            }
        }
    }

    /** Enough for this example's own texts. An application would use its JSON library. */
    static String field(String json, String key) {
        var values = Pattern.compile("\"(?:" + key + ")\":\"?([^\",]*)").matcher(json).results();
        return values.findFirst().orElseThrow().group(1);
    }

    static void checked(String function, MemorySegment... arguments) {
        var error = pointerFrom(function, arguments);
        if (error.address() == 0) return;
        var message = fromC(pointerFrom("stelp_error_message", error));
        call("stelp_error_free", error);
        throw new IllegalArgumentException(message);
    }

    static MemorySegment pointerFrom(String function, MemorySegment... arguments) {
        return (MemorySegment) invoke(function, taking(arguments.length).changeReturnLayout(ADDRESS), arguments);
    }

    static void call(String function, MemorySegment... arguments) {
        invoke(function, taking(arguments.length), arguments);
    }

    static Object invoke(String function, FunctionDescriptor signature, Object[] arguments) {
        try {
            return LINKER.downcallHandle(library.find(function).orElseThrow(), signature).invokeWithArguments(arguments);
        } catch (Throwable mismatch) {
            throw new IllegalStateException(function, mismatch);
        }
    }

    static FunctionDescriptor taking(int pointers) {
        return FunctionDescriptor.ofVoid(Collections.nCopies(pointers, ADDRESS).toArray(MemoryLayout[]::new));
    }

    // Java 22 has these two as `allocateFrom` and `getString`; Java 21 has them under other names.
    static MemorySegment toC(Arena arena, String text) {
        var bytes = (text + "\0").getBytes(UTF_8);
        return arena.allocate(bytes.length).copyFrom(MemorySegment.ofArray(bytes));
    }

    static String fromC(MemorySegment pointer) {
        var bytes = pointer.reinterpret(Long.MAX_VALUE);
        long length = 0;
        while (bytes.get(JAVA_BYTE, length) != 0) length++;
        return new String(bytes.asSlice(0, length).toArray(JAVA_BYTE), UTF_8);
    }
}
