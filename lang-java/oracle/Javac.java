// One warm javac for many programs. A request is a line `COMMAND BYTES` and that much source; the answer is some lines,
// and then an empty one. If the source does not compile, the answer is a line `error MESSAGE`.
//
//   resolve   `type NAME` and `member NAME` for all that javac resolves outside the program, as a policy spells them
//   time      the nanoseconds of processor time that parsing and attribution take on the compiling thread
//   run       `printed BASE64`, then `completed`, `threw THROWABLE` or `hung`

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.lang.management.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

public final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int HUNG_AFTER_MS = 30_000;

    public static void main(String[] args) throws Exception {
        var in = new DataInputStream(System.in);
        var out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        for (String header; !(header = readLine(in)).isEmpty(); ) {
            var words = header.split(" ");
            var source = new String(in.readNBytes(Integer.parseInt(words[1])), StandardCharsets.UTF_8);
            var answer = new Compilation(source).answer(words[0]);
            out.print(answer.stream().map(line -> line.replace('\n', ' ') + "\n").collect(Collectors.joining()) + "\n");
            out.flush();
        }
    }

    private static String readLine(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int c; (c = in.read()) > '\n'; ) {
            line.append((char) c);
        }
        return line.toString();
    }

    private static final class Compilation extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        private final long start = THREADS.getCurrentThreadCpuTime();
        private final JavacTask task;

        Compilation(String source) {
            super(FILES);
            var file = new SimpleJavaFileObject(URI.create("string:///Main.java"), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoreErrors) {
                    return source;
                }

                @Override
                public boolean isNameCompatible(String name, Kind kind) {
                    return !name.endsWith("-info");
                }
            };
            task = (JavacTask) COMPILER.getTask(null, this, diagnostics, List.of("-proc:none"), null, List.of(file));
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject by) {
            return new SimpleJavaFileObject(URI.create("bytes:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                }
            };
        }

        Collection<String> answer(String command) throws Exception {
            var unit = task.parse().iterator().next();
            try {
                if (command.equals("run")) {
                    task.generate();
                } else {
                    task.analyze();
                }
            } catch (IllegalStateException crash) {
                return List.of("error javac crashed: " + crash.getCause());
            }
            long elapsed = THREADS.getCurrentThreadCpuTime() - start;
            for (var diagnostic : diagnostics.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    return List.of("error line " + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(null));
                }
            }
            return switch (command) {
                case "resolve" -> new Uses(task, unit).found;
                case "time" -> List.of(Long.toString(elapsed));
                default -> run();
            };
        }

        private List<String> run() throws InterruptedException {
            var loader = new ClassLoader(null) {
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                    if (!classes.containsKey(name)) {
                        throw new ClassNotFoundException(name);
                    }
                    byte[] code = classes.get(name).toByteArray();
                    return defineClass(name, code, 0, code.length);
                }
            };
            var printed = new ByteArrayOutputStream();
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            String[] outcome = {"hung"};
            var thread = Thread.ofPlatform().daemon().start(() -> {
                try {
                    var main = loader.loadClass("Main").getMethod("main", String[].class);
                    main.setAccessible(true);
                    main.invoke(null, (Object) new String[0]);
                    outcome[0] = "completed";
                } catch (ReflectiveOperationException | Error thrown) {
                    outcome[0] = "threw " + Objects.requireNonNullElse(thrown.getCause(), thrown);
                }
            });
            thread.join(HUNG_AFTER_MS);
            return List.of("printed " + Base64.getEncoder().encodeToString(printed.toByteArray()), outcome[0]);
        }
    }

    private static final class Uses extends TreePathScanner<Void, Void> {
        /** The language calls these for every class, enum and record. */
        private static final Set<String> IMPLIED = Set.of("java.lang.Object", "java.lang.Enum", "java.lang.Record");

        final SortedSet<String> found = new TreeSet<>();
        private final Trees trees;
        private final Types types;
        private final Elements elements;
        private final CompilationUnitTree unit;

        Uses(JavacTask task, CompilationUnitTree unit) {
            trees = Trees.instance(task);
            types = task.getTypes();
            elements = task.getElements();
            this.unit = unit;
            unit.getTypeDecls().forEach(tree -> scan(new TreePath(new TreePath(unit), tree), null));
        }

        @Override
        public Void scan(Tree tree, Void unused) {
            if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree
                    || tree instanceof MemberReferenceTree || tree instanceof NewClassTree) {
                note(new TreePath(getCurrentPath(), tree));
            }
            return super.scan(tree, unused);
        }

        private void note(TreePath path) {
            var element = trees.getElement(path);
            if (element instanceof TypeElement type) {
                // javac makes up trees for the types that it infers.
                if (isLibrary(type) && trees.getSourcePositions().getEndPosition(unit, path.getLeaf()) >= 0) {
                    found.add("type " + type.getQualifiedName());
                }
            } else if (element != null && element.getEnclosingElement() instanceof TypeElement owner) {
                // The members of an array belong to a class that javac makes up.
                if (element instanceof ExecutableElement method && owner.getKind() != ElementKind.ANNOTATION_TYPE
                        && !owner.getQualifiedName().contentEquals("Array")) {
                    noteMethod(method, owner, owner);
                } else if (element.getKind().isField() && isLibrary(owner)
                        && !Set.of("class", "this", "super").contains(element.getSimpleName().toString())) {
                    found.add("member " + owner.getQualifiedName() + "." + element.getSimpleName());
                }
            }
        }

        /** Notes the method if `holder` declares it, or what it overrides there and further up. */
        private void noteMethod(ExecutableElement method, TypeElement owner, TypeElement holder) {
            for (var member : holder.getEnclosedElements()) {
                if (member instanceof ExecutableElement other && isLibrary(holder)
                        && (other.equals(method) || elements.overrides(method, other, owner))) {
                    boolean isConstructor = other.getKind() == ElementKind.CONSTRUCTOR;
                    if (!isConstructor || !IMPLIED.contains(holder.toString())) {
                        found.add("member " + holder + "." + (isConstructor ? "new" : other.getSimpleName()) + signature(other));
                    }
                }
            }
            types.directSupertypes(holder.asType())
                    .forEach(parent -> noteMethod(method, owner, (TypeElement) types.asElement(parent)));
        }

        private String signature(ExecutableElement method) {
            return method.getParameters().stream()
                    .map(parameter -> types.erasure(parameter.asType()).toString().replace("...", "[]"))
                    .collect(Collectors.joining(",", "(", ")"));
        }

        private boolean isLibrary(TypeElement type) {
            var module = elements.getModuleOf(type);
            return module != null && !module.isUnnamed() && type.asType().getKind() == TypeKind.DECLARED
                    && type.getModifiers().contains(Modifier.PUBLIC) && type.getQualifiedName().toString().contains(".");
        }
    }
}
