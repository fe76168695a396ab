package io.geosieve.format.points.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at a time. The first byte is the lowest of a word; a mask marks a byte by its high bit. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH = 0x8080808080808080L;
    private static final long ZERO_DIGITS = '0' * ONES;
    private static final long PAST_NINE = (0x80 - 10) * ONES;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** A word of eight copies of an ASCII character. */
    public static long repeat(int ascii) {
        return ascii * ONES;
    }

    /** Marks exactly the bytes that equal the repeated character. */
    public static long each(long word, long repeated) {
        long x = word ^ repeated;
        return ~(((x & ~HIGH) + ~HIGH) | x) & HIGH;
    }

    /** Marks the first byte that is one of three repeated characters. Marks above that one mean nothing. */
    public static long firstOf(long word, long a, long b, long c) {
        return (((word ^ a) - ONES) | ((word ^ b) - ONES) | ((word ^ c) - ONES)) & ~word & HIGH;
    }

    /** The place of the first marked byte, or 8. */
    public static int first(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }

    /** The first place from {@code from} that holds one of three repeated characters, or {@code to}. */
    public static int find(byte[] bytes, int from, int to, long a, long b, long c) {
        int at = from;
        for (; at < to - 7; at += 8) {
            long mask = firstOf(at(bytes, at), a, b, c);
            if (mask != 0) {
                return at + first(mask);
            }
        }
        while (at < to && bytes[at] != (byte) a && bytes[at] != (byte) b && bytes[at] != (byte) c) {
            at++;
        }
        return at;
    }

    /** Whether the range holds the repeated character. It has no branch, for long ranges that mostly do not. */
    public static boolean contains(byte[] bytes, int from, int to, long repeated) {
        long seen = 0;
        int words = (to - from) / 8;
        for (int i = 0; i < words; i++) {
            long word = at(bytes, from + 8 * i);
            seen |= ((word ^ repeated) - ONES) & ~word;
        }
        return (seen & HIGH) != 0 || find(bytes, from + 8 * words, to, repeated, repeated, repeated) < to;
    }

    /** How many bytes at the start of the word are digits. */
    public static int leadingDigits(long word) {
        return first(notDigits(word ^ ZERO_DIGITS));
    }

    /** The number spelled by the word's first 1 to 8 bytes; negative if they are not all digits. */
    public static long number(long word, int length) {
        return notDigits((word ^ ZERO_DIGITS) << (64 - 8 * length)) == 0 ? digits(word, length) : -1;
    }

    /** The same, for bytes that are known to be digits. */
    public static int digits(long word, int length) {
        long digits = (word ^ ZERO_DIGITS) << (64 - 8 * length);
        long pairs = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return (int) ((fours * (1 + (10_000L << 32))) >>> 32);
    }

    private static long notDigits(long values) {
        return ((values + PAST_NINE) | values) & HIGH;
    }
}
