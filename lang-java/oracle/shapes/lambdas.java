// Lambdas whose body is an expression: the guard must know which of them return a value.
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class Main {
    static int count;
    interface Risky<T> { T get() throws Exception; }

    static <T> T attempt(Risky<T> risky) { try { return risky.get(); } catch (Exception e) { return null; } }
    static String run(Runnable task) { return "runnable"; }
    static String run(Supplier<Object> task) { return "supplier"; }

    public static void main(String[] args) {
        List<String> words = new ArrayList<>(List.of("pear", "fig", "plum"));
        Set<String> seen = new TreeSet<>();
        words.forEach(word -> seen.add(word));
        words.removeIf(word -> seen.add(word));
        Runnable bump = () -> count++;
        IntSupplier next = () -> count++;
        Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
        Supplier<Runnable> later = () -> () -> new Object();
        Consumer<String> chosen = count > 0 ? word -> seen.add(word) : (Consumer<String>) word -> seen.remove(word);
        Runnable[] tasks = {() -> count = 5, () -> {}, () -> { throw new Error(); }};
        Map<String, BinaryOperator<Integer>> operators = new HashMap<>();
        operators.put("max", (a, b) -> Math.max(a, b));
        Map<String, IntUnaryOperator> table = Map.of("abs", a -> Math.abs(a));
        bump.run();
        later.get().run();
        chosen.accept("fig");
        tasks[0].run();
        words.stream().collect(Collectors.groupingBy(word -> word.length(), TreeMap::new, Collectors.toList()))
            .forEach((length, group) -> group.forEach(word -> seen.add(word + length)));
        words.sort(Comparator.comparing((String word) -> word.length()).thenComparing(word -> word.charAt(1)));
        System.out.println(words + " " + seen + next.getAsInt() + add.apply(1).apply(2) + operators.get("max").apply(1, 2));
        System.out.println(run(() -> System.out.print("")) + run(() -> "a") + attempt(() -> Integer.parseInt("x")));
        System.out.println(table.get("abs").applyAsInt(-1) + IntStream.range(0, 4).map(i -> switch (i) { case 0 -> 1; default -> (i) - 1; }).sum());
    }
}
