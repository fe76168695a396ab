package io.geosieve.format.write;

import io.geosieve.data.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for people to read. The first rows are held back to choose widths and decimals; a later, wider cell
 * widens its column from there on and is never cut. Where the rows of windows would wrap on a terminal, each window
 * stands on a line above its rows.
 */
final class TableWriter implements RowWriter {
    private static final int HELD_ROWS = 2000;
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final int FEWEST_DECIMALS = 2;
    private static final int METRE_DECIMALS = 5;
    private static final int MOST_DECIMALS = 8;
    private static final double LARGEST_PLAIN = 1e15;
    private static final String GAP = "  ";
    private static final int SCREEN_WIDTH = 80;
    private static final List<String> WINDOW = List.of("window_start", "window_end");

    private final Writer out;
    private final List<Column> columns;
    private final int[] widths;
    private final int[] decimals;
    private final List<List<@Nullable Object>> held = new ArrayList<>();
    private boolean started;

    /** How many leading columns stand above their rows. */
    private int lifted;

    private List<String> window = List.of();

    TableWriter(Writer out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
        this.widths = new int[columns.size()];
        this.decimals = new int[columns.size()];
    }

    @Override
    public void write(List<@Nullable Object> row) {
        if (started) {
            print(measured(texts(row)));
            return;
        }
        held.add(new ArrayList<>(row));
        if (held.size() == HELD_ROWS) {
            start();
        }
    }

    @Override
    public void finish() {
        if (!started) {
            start();
        }
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void start() {
        started = true;
        Arrays.setAll(decimals, this::decimalsFor);
        List<String> header = measured(columns.stream()
                .map(column -> SafeText.forTerminal(column.name()))
                .toList());
        List<List<String>> lines =
                held.stream().map(row -> measured(texts(row))).toList();
        held.clear();
        boolean wraps = Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1) > SCREEN_WIDTH;
        lifted = wraps
                        && header.size() > WINDOW.size()
                        && header.subList(0, WINDOW.size()).equals(WINDOW)
                ? WINDOW.size()
                : 0;
        printCells(header);
        printCells(Arrays.stream(widths).mapToObj("-"::repeat).toList());
        lines.forEach(this::print);
    }

    /** Enough decimals for the column's median to show its leading digits, and none if all its numbers are whole. */
    private int decimalsFor(int column) {
        double[] sizes = held.stream()
                .mapToDouble(row -> row.get(column) instanceof Double number ? Math.abs(number) : 0)
                .filter(size -> size > 0 && Double.isFinite(size))
                .sorted()
                .toArray();
        if (Arrays.stream(sizes).allMatch(size -> size == Math.rint(size))) {
            return 0;
        }
        int wanted = SIGNIFICANT_DIGITS - 1 - (int) Math.floor(Math.log10(sizes[sizes.length / 2]));
        boolean coordinate = List.of("lon", "lat").contains(columns.get(column).name());
        return Math.max(coordinate ? METRE_DECIMALS : FEWEST_DECIMALS, Math.min(MOST_DECIMALS, wanted));
    }

    private List<String> texts(List<@Nullable Object> row) {
        List<String> texts = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            texts.add(
                    // An untyped value may be a code, which rounding would change.
                    row.get(i) instanceof Double number
                                    && Double.isFinite(number)
                                    && columns.get(i).type() != Column.Type.ANY
                            ? rounded(number, decimals[i])
                            : SafeText.forTerminal(CellText.of(row.get(i))));
        }
        return texts;
    }

    /** A number that is not zero never prints as zero, nor a fraction as a whole number. */
    private static String rounded(double number, int decimals) {
        int scale = decimals == 0 && number != Math.rint(number) ? FEWEST_DECIMALS : decimals;
        BigDecimal rounded = BigDecimal.valueOf(number).setScale(scale, RoundingMode.HALF_UP);
        boolean unreadable = Math.abs(number) >= LARGEST_PLAIN || (rounded.signum() == 0 && number != 0);
        return unreadable ? String.format(Locale.ROOT, "%.2e", number) : rounded.toPlainString();
    }

    private List<String> measured(List<String> texts) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], DisplayWidth.of(texts.get(i)));
        }
        return texts;
    }

    private void print(List<String> texts) {
        if (!texts.subList(0, lifted).equals(window)) {
            printLine((window.isEmpty() ? "" : "\n") + String.join(" to ", texts.subList(0, lifted)));
            window = texts.subList(0, lifted);
        }
        printCells(texts);
    }

    private void printCells(List<String> texts) {
        StringJoiner line = new StringJoiner(GAP);
        for (int i = lifted; i < widths.length; i++) {
            String padding = " ".repeat(widths[i] - DisplayWidth.of(texts.get(i)));
            Column.Type type = columns.get(i).type();
            boolean numeric = type == Column.Type.INTEGER || type == Column.Type.NUMBER;
            line.add(numeric ? padding + texts.get(i) : texts.get(i) + padding);
        }
        printLine(line.toString().stripTrailing());
    }

    private void printLine(String line) {
        try {
            out.write(line + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
