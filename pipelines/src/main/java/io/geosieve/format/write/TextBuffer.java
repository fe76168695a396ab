package io.geosieve.format.write;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;

/** Collects text, and formats the usual numbers and times several times as fast as the JDK does. For one thread. */
final class TextBuffer {
    private static final double SMALLEST_PLAIN = 1e-9;
    private static final double LARGEST_PLAIN = 1e21;
    private static final int SHORT_DECIMALS = 7;
    private static final long SHORT_SCALE = 10_000_000;
    private static final double LARGEST_SHORT = 1e8;
    private static final int SECONDS_PER_DAY = 86_400;

    /** Enough for what any method adds digit by digit. */
    private static final int ROOM = 24;

    private char[] chars = new char[2 * ROOM];
    private int size;
    private long lastDay = Long.MIN_VALUE;
    private String lastDate = "";
    private ZoneOffset lastOffset = ZoneOffset.UTC;

    int size() {
        return size;
    }

    TextBuffer add(char character) {
        reserve(1);
        chars[size++] = character;
        return this;
    }

    TextBuffer add(String text) {
        reserve(text.length());
        text.getChars(0, text.length(), chars, size);
        size += text.length();
        return this;
    }

    TextBuffer addInteger(long value) {
        if (value < 0 || value > Integer.MAX_VALUE) {
            return add(Long.toString(value));
        }
        reserve(ROOM);
        putWhole((int) value);
        return this;
    }

    /** The shortest text that reads back as the same number; nothing for NaN. */
    TextBuffer addNumber(double number) {
        double magnitude = Math.abs(number);
        // Two decimals of up to 15 digits are never the same double, so one that fits is the shortest.
        long units = (long) Math.rint(magnitude * SHORT_SCALE);
        if (!(magnitude < LARGEST_SHORT && (double) units / SHORT_SCALE == magnitude)) {
            return add(Double.isNaN(number) ? "" : ofLongNumber(number));
        }
        reserve(ROOM);
        if (number < 0) {
            chars[size++] = '-';
        }
        putWhole((int) (units / SHORT_SCALE));
        putFraction(SHORT_DECIMALS, (int) (units % SHORT_SCALE));
        return this;
    }

    /** As {@link DateTimeFormatter#ISO_OFFSET_DATE_TIME} gives it. */
    TextBuffer addTime(long epochMillis, int offsetSeconds) {
        long local = Math.floorDiv(epochMillis, 1000) + offsetSeconds;
        long day = Math.floorDiv(local, SECONDS_PER_DAY);
        if (day != lastDay) {
            lastDay = day;
            lastDate = LocalDate.ofEpochDay(day).toString();
        }
        if (offsetSeconds != lastOffset.getTotalSeconds()) {
            lastOffset = ZoneOffset.ofTotalSeconds(offsetSeconds);
        }
        int second = Math.floorMod(local, SECONDS_PER_DAY);
        add(lastDate).reserve(ROOM);
        putPair('T', second / 3600);
        putPair(':', second / 60 % 60);
        putPair(':', second % 60);
        putFraction(3, Math.floorMod(epochMillis, 1000));
        return add(lastOffset.getId());
    }

    /** Leaves it empty. */
    void moveTo(Writer out) throws IOException {
        int length = size;
        size = 0;
        out.write(chars, 0, length);
    }

    @Override
    public String toString() {
        return new String(chars, 0, size);
    }

    private static String ofLongNumber(double number) {
        String text = Double.toString(number);
        if (text.indexOf('E') >= 0 && Math.abs(number) >= SMALLEST_PLAIN && Math.abs(number) < LARGEST_PLAIN) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    private void putPair(char before, int value) {
        chars[size] = before;
        chars[size + 1] = (char) ('0' + value / 10);
        chars[size + 2] = (char) ('0' + value % 10);
        size += 3;
    }

    private void putWhole(int value) {
        int digits = 1;
        for (long limit = 10; limit <= value; limit *= 10) {
            digits++;
        }
        putDigits(digits, value);
    }

    /** Without trailing zeros, and without the point if no digit would follow it. */
    private void putFraction(int digits, int value) {
        if (value != 0) {
            chars[size++] = '.';
            putDigits(digits, value);
            while (chars[size - 1] == '0') {
                size--;
            }
        }
    }

    private void putDigits(int digits, int value) {
        for (int at = size + digits - 1, rest = value; at >= size; at--, rest /= 10) {
            chars[at] = (char) ('0' + rest % 10);
        }
        size += digits;
    }

    private void reserve(int more) {
        if (chars.length - size < more) {
            chars = Arrays.copyOf(chars, Math.max(2 * chars.length, size + more));
        }
    }
}
