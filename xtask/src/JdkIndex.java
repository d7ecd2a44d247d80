// Prints the index of the running JDK that stelp-java resolves names against.
// The format is described in lang-java/src/types/jdk.rs. The output is sorted, so it is the same on every run.

import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;

public final class JdkIndex {
    private static final int RELEASE = 21;

    /** Modules whose members are listed. The other modules of Java SE get the names of their types only. */
    private static final Set<String> DETAILED = Set.of("java.base", "java.logging", "java.net.http", "java.sql");

    private final Elements elements;
    private final Types types;
    private final SortedMap<String, TypeElement> listed = new TreeMap<>();
    private final Map<String, Integer> detailedPerSimpleName = new HashMap<>();

    private JdkIndex(com.sun.source.util.JavacTask task) {
        elements = task.getElements();
        types = task.getTypes();
    }

    public static void main(String[] args) {
        if (Runtime.version().feature() != RELEASE) {
            throw new IllegalStateException("this needs JDK " + RELEASE + ", not " + Runtime.version());
        }
        var options = List.of("--add-modules", "java.se");
        var task = ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        System.out.print(new JdkIndex((com.sun.source.util.JavacTask) task).text());
    }

    private String text() {
        for (var requirement : ElementFilter.requiresIn(elements.getModuleElement("java.se").getDirectives())) {
            for (var export : ElementFilter.exportsIn(requirement.getDependency().getDirectives())) {
                if (export.getTargetModules() == null) {
                    addVisible(export.getPackage());
                }
            }
        }
        var out = new StringBuilder();
        listed.forEach((name, type) -> {
            out.append(name).append(' ').append(flags(type));
            if (isDetailed(type)) {
                describe(type, out);
            }
            out.append('\n');
        });
        return out.toString();
    }

    private void addVisible(Element container) {
        ElementFilter.typesIn(container.getEnclosedElements()).stream().filter(JdkIndex::isVisible).forEach(this::add);
    }

    /** Adds a type with its supertypes, since even a package-private one hands down public members. */
    private void add(TypeElement type) {
        if (listed.put(elements.getBinaryName(type).toString(), type) != null) {
            return;
        }
        addVisible(type);
        if (isDetailed(type)) {
            detailedPerSimpleName.merge(type.getSimpleName().toString(), 1, Integer::sum);
            supertypes(type).forEach(parent -> add((TypeElement) types.asElement(parent)));
            ElementFilter.typesIn(type.getEnclosedElements()).stream().filter(this::hidesInherited).forEach(this::add);
        }
    }

    /** Even a private field or member type keeps subclasses from inheriting a public one of the same name. */
    private boolean hidesInherited(Element member) {
        return !(member instanceof ExecutableElement) && supertypes((TypeElement) member.getEnclosingElement()).stream()
                .flatMap(parent -> elements.getAllMembers((TypeElement) types.asElement(parent)).stream())
                .anyMatch(other -> isVisible(other) && other.getSimpleName().equals(member.getSimpleName())
                        && elements.hides(member, other));
    }

    private List<TypeMirror> supertypes(TypeElement type) {
        var parents = new ArrayList<TypeMirror>(type.getInterfaces());
        if (type.getSuperclass().getKind() != TypeKind.NONE) {
            parents.add(0, type.getSuperclass());
        }
        return parents;
    }

    private void describe(TypeElement type, StringBuilder out) {
        out.append(' ').append(parameters(type.getTypeParameters())).append(' ').append(list(supertypes(type)));
        var members = new TreeSet<String>();
        for (var member : type.getEnclosedElements()) {
            if (!isVisible(member) && !hidesInherited(member)) {
                continue;
            }
            if (member instanceof VariableElement field) {
                members.add(field.getSimpleName() + " " + flags(field) + " " + (isVisible(field) ? write(field.asType()) : "Object"));
            } else if (member instanceof ExecutableElement method) {
                var name = method.getKind() == ElementKind.CONSTRUCTOR ? "new" : method.getSimpleName();
                var inputs = list(method.getParameters().stream().map(Element::asType).toList());
                var generics = parameters(method.getTypeParameters());
                members.add(String.join(" ", name, flags(method), write(method.getReturnType()), inputs, generics));
            }
        }
        members.forEach(member -> out.append("\n\t").append(member.stripTrailing()));
    }

    private String flags(Element element) {
        var modifiers = element.getModifiers();
        var flags = new StringBuilder();
        if (element instanceof TypeElement type) {
            flags.append(type.getKind().isInterface() ? "i" : "").append(isDetailed(type) ? "" : "o");
            flags.append(isExported(type) ? "" : "h");
        } else if (element instanceof ExecutableElement method) {
            flags.append(modifiers.contains(Modifier.ABSTRACT) ? "a" : "").append(method.isVarArgs() ? "v" : "");
        }
        flags.append(modifiers.contains(Modifier.STATIC) ? "s" : "");
        flags.append(modifiers.contains(Modifier.PROTECTED) ? "p" : "").append(isVisible(element) ? "" : "d");
        return flags.isEmpty() ? "-" : flags.toString();
    }

    private String parameters(List<? extends TypeParameterElement> parameters) {
        return parameters.stream()
                .map(parameter -> parameter.getSimpleName() + ":" + parameter.getBounds().stream()
                        .map(this::write).collect(Collectors.joining("&")))
                .collect(Collectors.joining(";"));
    }

    private String list(List<? extends TypeMirror> items) {
        return items.stream().map(this::write).collect(Collectors.joining(",", "(", ")"));
    }

    private String write(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> "[" + write(((ArrayType) type).getComponentType());
            case TYPEVAR -> "'" + types.asElement(type).getSimpleName();
            case DECLARED -> {
                var arguments = ((DeclaredType) type).getTypeArguments();
                yield name((TypeElement) types.asElement(type)) + (arguments.isEmpty() ? "" : list(arguments));
            }
            case WILDCARD -> {
                var wildcard = (WildcardType) type;
                var upper = wildcard.getExtendsBound();
                var lower = wildcard.getSuperBound();
                yield lower != null ? "-" + write(lower) : upper != null ? "+" + write(upper) : "+Object";
            }
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    private String name(TypeElement type) {
        var simple = type.getSimpleName().toString();
        var binary = elements.getBinaryName(type).toString();
        return listed.containsKey(binary) && isDetailed(type) && detailedPerSimpleName.get(simple) == 1 ? simple : binary;
    }

    private boolean isDetailed(TypeElement type) {
        boolean onlyHides = type.getNestingKind().isNested() && !isVisible(type) && hidesInherited(type);
        return !onlyHides && DETAILED.contains(elements.getModuleOf(type).getQualifiedName().toString());
    }

    private boolean isExported(TypeElement type) {
        if (type.getEnclosingElement() instanceof TypeElement outer) {
            return isVisible(type) && isExported(outer);
        }
        return isVisible(type) && ElementFilter.exportsIn(elements.getModuleOf(type).getDirectives()).stream()
                .anyMatch(export -> export.getTargetModules() == null
                        && export.getPackage().equals(type.getEnclosingElement()));
    }

    private static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC) || element.getModifiers().contains(Modifier.PROTECTED);
    }
}
