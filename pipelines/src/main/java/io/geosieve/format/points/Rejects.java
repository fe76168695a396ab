package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.write.SafeText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Counts the rows that readers set aside or had doubts about, and writes the former to a file. Thread-safe. */
public final class Rejects {
    private final boolean strict;
    private final @Nullable Writer file;
    private final Map<Fault, Long> counts = new EnumMap<>(Fault.class);
    private final Map<Fault, String> firsts = new LinkedHashMap<>();

    /**
     * Starts at zero.
     *
     * @param strict whether the first bad row, in input order, throws {@link InputException}
     * @param file takes the rejected rows as CSV; the caller closes it
     */
    public Rejects(boolean strict, @Nullable Writer file) {
        this.strict = strict;
        this.file = file;
        write("file,line,reason,row");
    }

    /** The number of rejected rows by reason code. */
    public synchronized Map<String, Long> counts() {
        Map<String, Long> byCode = new TreeMap<>();
        counts.forEach((fault, count) -> {
            if (fault.effect() == Fault.Effect.REJECT) {
                byCode.merge(fault.label(), count, Long::sum);
            }
        });
        return byCode;
    }

    /** One line for each kind of fault, with its first example. */
    public synchronized List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        firsts.forEach((fault, first) -> {
            long count = counts.getOrDefault(fault, 0L);
            String rows = String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
            String what = fault.effect() == Fault.Effect.REJECT ? " rejected as " : " with ";
            warnings.add((rows + what + fault.label() + ". " + advice(fault) + "First at " + first).strip());
        });
        return warnings;
    }

    private static String advice(Fault fault) {
        return fault.advice().isEmpty() ? "" : fault.advice() + " ";
    }

    boolean wantsEveryReject() {
        return file != null;
    }

    /** Takes a block's findings. Their {@code unit} of place is a line, a row or an offset. */
    synchronized void add(Findings findings, String input, String unit, ToLongFunction<Findings.Example> place) {
        findings.counts().forEach((fault, count) -> counts.merge(fault, (long) count, Long::sum));
        for (Findings.Example example : findings.examples()) {
            Fault fault = example.fault();
            long number = place.applyAsLong(example);
            if (file != null && fault.effect() == Fault.Effect.REJECT) {
                write(String.join(",", cell(input), Long.toString(number), fault.label(), cell(example.text())));
            }
            boolean fatal = fault.effect() == Fault.Effect.STOP || (strict && fault.effect() != Fault.Effect.REMARK);
            if (fatal || !firsts.containsKey(fault)) {
                String where = SafeText.forTerminal(input) + ", " + unit + " " + number + ": ";
                String row = Excerpt.of(example.text().strip());
                if (fatal) {
                    String cause = fault.effect() == Fault.Effect.STOP ? "" : "--strict stops at ";
                    throw new InputException(
                            where + cause + fault.label() + ". " + advice(fault) + "The row is: " + row);
                }
                firsts.put(fault, where + row);
            }
        }
    }

    private static String cell(String text) {
        return '"' + SafeText.forSpreadsheet(text).replace("\"", "\"\"") + '"';
    }

    private void write(String line) {
        try {
            if (file != null) {
                file.write(line + "\n");
            }
        } catch (IOException e) {
            throw new InputException("Cannot write the rejected rows: " + e.getMessage(), e);
        }
    }
}
