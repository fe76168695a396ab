package io.geosieve.format.points.field;

import io.geosieve.format.points.bytes.Words;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Reads a plain decimal number a word at a time: a minus, up to 7 digits, and after a mark up to 18 in all. */
public final class Decimals {
    public static final int UNUSUAL = -1;

    /** No more bytes than these are looked at. */
    static final int REACH = 26;

    private static final int MAX_DIGITS = 18;
    static final long[] TENS =
            LongStream.iterate(1, ten -> ten * 10).limit(MAX_DIGITS + 1).toArray();
    private static final double[] POWERS = Arrays.stream(TENS).asDoubleStream().toArray();

    private Decimals() {}

    /**
     * Stores the nearest double, or NaN if neither digit nor minus is there. The array must go on for nine bytes past
     * the number.
     *
     * @return the number's end, or {@link #UNUSUAL}
     */
    public static int read(byte[] bytes, int from, byte mark, double[] into, int slot) {
        long word = Words.at(bytes, from);
        int minus = ((((int) word & 0xFF) ^ '-') - 1) >>> 31;
        int at = from + minus;
        word = Words.at(bytes, at);
        int whole = Words.leadingDigits(word);
        if ((whole & 7) == 0) {
            into[slot] = Double.NaN;
            return whole + minus == 0 ? from : UNUSUAL;
        }
        double sign = 1 - 2 * minus;
        if ((byte) (word >>> (8 * whole)) != mark) {
            into[slot] = sign * Words.digits(word, whole);
            return at + whole;
        }
        // Taking the bytes after the mark from one place further on closes the gap that it leaves.
        long afterMark = -1L << (8 * whole);
        word = (word & ~afterMark) | (Words.at(bytes, at + 1) & afterMark);
        int digits = Words.leadingDigits(word);
        int head = Words.digits(word, digits);
        if (digits == 8 && (char) (bytes[at + 9] - '0') < 10) {
            return longer(bytes, at + 9, head, 8 - whole, sign, into, slot);
        }
        into[slot] = sign * head / POWERS[digits - whole];
        return digits == whole ? UNUSUAL : at + 1 + digits;
    }

    private static int longer(byte[] bytes, int at, long head, int decimals, double sign, double[] into, int slot) {
        long word = Words.at(bytes, at);
        int digits = Words.leadingDigits(word);
        long all = head * TENS[digits] + Words.digits(word, digits);
        if (digits == 8) {
            word = Words.at(bytes, at + 8);
            int last = Words.leadingDigits(word);
            if (last > MAX_DIGITS - 16) {
                return UNUSUAL;
            }
            all = last == 0 ? all : all * TENS[last] + Words.digits(word, last);
            digits += last;
        }
        double power = POWERS[decimals + digits];
        double rounded = (double) all;
        double quotient = rounded / power;
        if (all > 1L << 53) {
            // The fused product gives the division's exact remainder. If the correction rounds the same way at both
            // ends of its own error, the sum is the nearest double.
            double correction = (Math.fma(-quotient, power, rounded) + (double) (all - (long) rounded)) / power;
            double other = quotient + correction * (1 - 0x1p-48);
            quotient += correction * (1 + 0x1p-48);
            if (quotient != other) {
                return UNUSUAL;
            }
        }
        into[slot] = sign * quotient;
        return at + digits;
    }
}
