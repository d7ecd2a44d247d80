// Bodies that a guard wraps: empty ones, those that assign final fields, and those that must stay unreachable.
import java.util.*;

class Main {
    static class Base { final int n; Base(int n) { this.n = n; } Base() { this(1); } }
    static class Derived extends Base { final String s; { System.out.println("init"); } Derived() {super(2);s = "a";} }
    record Range(int low, int high) { Range { if (low > high) low = high; } Range() {this(0, 0);} }
    enum Op { ADD { int k = 1; int apply(int a) { return a + k; } }, NEG; int uses = 0; int apply(int a) { return -a; } }
    interface Named { String NAME = "n"; default String name() { return NAME; } static void nothing() {} }
    @interface Mark { int[] value() default {1}; }
    static class Outer { class Inner { int v = 3; } }
    static class Sub extends Outer.Inner { Sub(Outer outer) { outer.super(); } }

    static int firstSquareAbove(int n) { for (int i = 0; ; i++) if (i * i > n) return i; }

    static int twice(int n) { try { return n; } catch (final IllegalStateException | Error e) { throw e; } finally { n++; } }

    public static void main(String[] args) {
        int assigned, i = 0;
        while (true) if (++i > 2) { assigned = i; break; } else continue;
        do i--; while (i > 0);
        rows: for (int[] row : new int[][] {{1, 2}, {3}}) for (int cell : row) if (cell == 2) continue rows;
        for (; i < 3; i++);
        Object o = "text";
        while (!(o instanceof String text)) o = "other";
        System.out.println(assigned + text + new Derived().s + new Base().n + new Range(3, 1) + new Range());
        System.out.println(Op.ADD.apply(1) + Op.NEG.apply(2) + new Sub(new Outer()).v + firstSquareAbove(9) + twice(1));
        System.out.println(new ArrayList<Integer>() {{ add(1); }} + new Named() {}.name());
        try { Integer.parseInt("x"); } catch (NumberFormatException \u0065) { System.out.println(e.getMessage()); }
    }
} // The file ends in a comment.
