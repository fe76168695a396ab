package io.geosieve.format.write;

import java.io.IOException;
import java.io.Writer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;

/** Collects text, and formats the usual numbers and times several times as fast as the JDK does. For one thread. */
public final class TextBuffer {
    private static final double SMALLEST_PLAIN = 1e-9;
    private static final double LARGEST_PLAIN = 1e21;
    private static final int SHORT_DECIMALS = 7;
    private static final long SHORT_SCALE = 10_000_000;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int SECONDS_PER_DAY = 86_400;

    /** Enough for what any method adds digit by digit. */
    private static final int ROOM = 24;

    private static final long ZEROS = 0x3030303030303030L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] utf8 = new byte[2 * ROOM];
    private int size;

    private long lastSecond = Long.MIN_VALUE;
    private long lastDay = Long.MIN_VALUE;
    private byte[] lastDate = {};
    private long lastClock;
    private int lastOffset;
    private byte[] lastOffsetId = {'Z'};

    /** In bytes. */
    public int size() {
        return size;
    }

    /** The text in UTF-8, up to the size. It is valid until the next addition. */
    public byte[] array() {
        return utf8;
    }

    public void clear() {
        size = 0;
    }

    public TextBuffer add(char ascii) {
        reserve(1);
        utf8[size++] = (byte) ascii;
        return this;
    }

    public TextBuffer add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    public TextBuffer add(byte[] text, int from, int length) {
        reserve(length);
        System.arraycopy(text, from, utf8, size, length);
        size += length;
        return this;
    }

    public TextBuffer addInteger(long value) {
        if (value < 0 || value >= EIGHT_DIGITS * EIGHT_DIGITS) {
            return add(Long.toString(value));
        }
        reserve(ROOM);
        if (value < EIGHT_DIGITS) {
            putWhole((int) value);
        } else {
            putWhole((int) (value / EIGHT_DIGITS));
            put(digitsOf((int) (value % EIGHT_DIGITS)) + ZEROS, 8);
        }
        return this;
    }

    /** The shortest text that reads back as the same number; nothing for NaN. */
    public TextBuffer addNumber(double number) {
        double magnitude = Math.abs(number);
        // Two decimals of up to 15 digits are never the same double, so one that fits is the shortest.
        long units = (long) Math.rint(magnitude * SHORT_SCALE);
        if (!(magnitude < EIGHT_DIGITS && (double) units / SHORT_SCALE == magnitude)) {
            return add(Double.isNaN(number) ? "" : ofLongNumber(number));
        }
        reserve(ROOM);
        if (number < 0) {
            utf8[size++] = '-';
        }
        putWhole((int) (units / SHORT_SCALE));
        putFraction(SHORT_DECIMALS, (int) (units % SHORT_SCALE));
        return this;
    }

    /** As {@link DateTimeFormatter#ISO_OFFSET_DATE_TIME} gives it. */
    public TextBuffer addTime(long epochMillis, int offsetSeconds) {
        long local = Math.floorDiv(epochMillis, 1000) + offsetSeconds;
        if (local != lastSecond) {
            noteSecond(local);
        }
        if (offsetSeconds != lastOffset) {
            lastOffset = offsetSeconds;
            lastOffsetId = ZoneOffset.ofTotalSeconds(offsetSeconds).getId().getBytes(StandardCharsets.UTF_8);
        }
        add(lastDate).reserve(ROOM);
        put(lastClock, 8);
        putFraction(3, Math.floorMod(epochMillis, 1000));
        return add(lastOffsetId);
    }

    /** Leaves it empty. */
    void moveTo(Writer out) throws IOException {
        int length = size;
        size = 0;
        if (out instanceof Utf8Writer bytes) {
            bytes.writeUtf8(utf8, length);
        } else {
            out.write(new String(utf8, 0, length, StandardCharsets.UTF_8));
        }
    }

    @Override
    public String toString() {
        return new String(utf8, 0, size, StandardCharsets.UTF_8);
    }

    private TextBuffer add(byte[] text) {
        return add(text, 0, text.length);
    }

    private void noteSecond(long local) {
        lastSecond = local;
        long day = Math.floorDiv(local, SECONDS_PER_DAY);
        if (day != lastDay) {
            lastDay = day;
            lastDate = (LocalDate.ofEpochDay(day) + "T").getBytes(StandardCharsets.UTF_8);
        }
        int second = Math.floorMod(local, SECONDS_PER_DAY);
        // hh0mm0ss, with colons in place of the two zeros.
        lastClock = digitsOf(second / 3600 * 1_000_000 + second / 60 % 60 * 1000 + second % 60) + 0x30303A30303A3030L;
    }

    private static String ofLongNumber(double number) {
        String text = Double.toString(number);
        if (text.indexOf('E') >= 0 && Math.abs(number) >= SMALLEST_PLAIN && Math.abs(number) < LARGEST_PLAIN) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** Of up to eight digits. */
    private void putWhole(int value) {
        long digits = digitsOf(value);
        int zeros = Math.min(7, Long.numberOfTrailingZeros(digits) / 8);
        put((digits >>> (8 * zeros)) + ZEROS, 8 - zeros);
    }

    /** Without trailing zeros, and without the point if no digit would follow it. */
    private void putFraction(int places, int value) {
        if (value != 0) {
            long digits = digitsOf(value) >>> (8 * (8 - places));
            utf8[size++] = '.';
            put(digits + ZEROS, 8 - Long.numberOfLeadingZeros(digits) / 8);
        }
    }

    /** Adds the first bytes of a word. */
    private void put(long word, int count) {
        WORDS.set(utf8, size, word);

        size += count;
    }

    /** Eight decimal digits in a byte each, the first in the lowest. Each step halves all parts at once, and divides by multiplying. */
    private static long digitsOf(int value) {
        long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((pairs - 10 * tens) << 8);
    }

    private void reserve(int more) {
        if (utf8.length - size < more) {
            utf8 = Arrays.copyOf(utf8, Math.max(2 * utf8.length, size + more));
        }
    }
}
