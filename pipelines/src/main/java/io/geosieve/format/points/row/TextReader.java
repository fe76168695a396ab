package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.Picker;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.Times;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads blocks of text in any format that has a {@link RecordScanner}. A row's values are parsed with its position,
 * which costs little more than passing over them, so no record is scanned twice. A row's mark is their place.
 */
public final class TextReader implements PointReader {
    private static final Span NO_BLOCK = new Span(new byte[0], 0, 0, 0, 0, 0);
    private static final Pattern MMSI_KEY = Pattern.compile("(?i)mmsi\\w*\"\\s*:");

    private final RecordScanner scanner;
    private final Framer framer;
    private final Framer unquotedFramer;
    private final Framer lineFramer;
    private final Skimmer skimmer;
    private final FaultLog log;
    private final PositionDecoder positions;
    private final int[] valueColumns;
    private final Numbers[] valueNumbers;
    private final RecordLayout layout;

    private final double[] scratch = new double[1];
    private final FieldReader fields;

    /** Without a position or a time, nothing else would reject a blank line. */
    private final boolean checksBlanks;

    private final UsualRows usual;
    private final boolean triesUsual;
    private final double[][] values;

    /** The time of each partition's last record, which places a repeated local time at the start of its next block. */
    private final Map<Integer, Long> lastTimes = new HashMap<>();

    private long timeBefore = Times.MISSING;
    private int rows;
    private Span span = NO_BLOCK;
    private long base;
    private int lines;
    private int blanks;

    public TextReader(RecordScanner scanner, RecordLayout layout, Findings.Sink sink) {
        this.scanner = scanner;
        framer = Framer.ofRecords(scanner, scanner.hasQuotes());
        unquotedFramer = Framer.ofRecords(scanner, false);
        lineFramer = Framer.ofLines(scanner);
        skimmer = new Skimmer(scanner);
        log = new FaultLog(sink);
        positions = new PositionDecoder(layout, log);
        valueColumns = layout.columns().values().stream().mapToInt(i -> i).toArray();
        valueNumbers =
                layout.columns().values().stream().map(layout.numbers()::get).toArray(Numbers[]::new);
        this.layout = layout;
        values = new double[valueColumns.length][0];
        usual = new UsualRows(layout);
        fields = new FieldReader(layout, scanner.hasQuotes());
        checksBlanks = !layout.columns().hasPosition();
        triesUsual = usual.isPossible(scanner.separator());
    }

    private void begin(Block block) {
        span = (Span) block;
        base = span.offset() - span.from();
        blanks = 0;
        timeBefore = lastTimes.getOrDefault(block.partition(), Times.MISSING);
        log.clear();
        scanner.begin(span);
    }

    @Override
    public void readAll(Block block, Batch batch) {
        begin(block);
        lines = lineFramer.frame(span, batch);
        batch.setOffered(readRecords(batch) - blanks);
        readValues(batch);
    }

    @Override
    public void frame(Block block, Batch batch) {
        begin(block);
        // A tab would stop the framer that looks for quotes, so it is used only where there are any.
        boolean plainTabs =
                scanner.separator() == '\t' && !Words.contains(span.bytes(), span.from(), span.to(), Words.repeat('"'));
        lines = (plainTabs ? unquotedFramer : framer).frame(span, batch);
        batch.setOffered(batch.size());
    }

    @Override
    public void frame(Block block, Batch batch, Picker picker) {
        begin(block);
        if (skimmer.skim(span, batch, picker)) {
            lines = batch.offered();
        } else {
            PointReader.super.frame(block, batch, picker);
        }
    }

    @Override
    public void readPositions(Batch batch) {
        readRecords(batch);
    }

    /** Reads the records at the batch's offsets, but for those that lie within an earlier one. Returns their number. */
    private int readRecords(Batch batch) {
        if (values.length > 0 && values[0].length < batch.capacity()) {
            Arrays.setAll(values, value -> new double[batch.capacity()]);
        }
        fields.begin(batch.capacity());
        rows = 0;
        int records = 0;
        long done = Long.MIN_VALUE;
        for (int first = 0; first < batch.size(); first += UsualRows.CAPACITY) {
            usual.begin(batch, first, base, triesUsual ? scanner.safeEnd : 0);
            if (triesUsual) {
                scanner.read(usual);
            }
            for (int row = 0; row < usual.size(); row++) {
                if (usual.start(row) >= done) {
                    int count = usual.nextUnusual(row) - row;
                    if (count > 0) {
                        store(row, count, batch);
                        row += count - 1;
                    } else {
                        done = base + readAny((int) (usual.start(row) - base), batch);
                    }
                    records += Math.max(1, count);
                }
            }
        }
        if (rows > 0) {
            lastTimes.put(span.partition(), batch.time()[rows - 1]);
        }
        batch.setSize(rows);
        return records;
    }

    private void store(int first, int count, Batch batch) {
        usual.store(first, count, batch, rows);
        fields.note(usual, first, count, rows);
        for (int value = 0; value < values.length; value++) {
            System.arraycopy(usual.numbers(valueColumns[value]), first, values[value], rows, count);
        }
        long[] marks = batch.mark();
        for (int row = rows, end = rows + count; row < end; row++) {
            marks[row] = row;
        }
        rows += count;
    }

    /** Adds the record's row, unless it is blank or rejected. Returns the start of the next record. */
    private int readAny(int at, Batch batch) {
        int next = scanner.scan(at);
        Fault syntax = scanner.fault;
        byte[] text = scanner.text();
        int[] bounds = scanner.bounds;
        Fault fault = syntax != null && syntax.effect() == Fault.Effect.REJECT
                ? syntax
                : positions.read(text, bounds, batch, rows, base + at, timeBefore);
        if (fault != null) {
            reject(at, fault);
            return next;
        }
        if (checksBlanks && scanner.isBlank(at)) {
            blanks++;
            return next;
        }
        if (syntax != null) {
            log.add(syntax, base + at);
        }
        int place = rows++;
        batch.mark()[place] = place;
        fields.decode(text, bounds, place);
        for (int value = 0; value < valueColumns.length; value++) {
            int column = valueColumns[value];
            values[value][place] = valueNumbers[value].parse(text, bounds[2 * column], bounds[2 * column + 1], scratch);
        }
        return next;
    }

    private void reject(int at, Fault fault) {
        if (scanner.isBlank(at)) {
            blanks++;
        } else {
            log.add(scanner.explain(fault), base + at);
        }
    }

    @Override
    public void readValues(Batch batch) {
        fields.copyTo(scanner.bytes, batch, log);
        long[] marks = batch.mark();
        for (int value = 0; value < valueColumns.length; value++) {
            double[] parsed = values[value];
            double[] column = batch.values(value);
            for (int row = 0, size = batch.size(); row < size; row++) {
                double number = parsed[(int) marks[row]];
                column[row] = layout.valid(number);
                if (number == Numbers.UNREADABLE && !hasUnreadable((int) marks[row], value)) {
                    log.add(Fault.UNREADABLE_VALUE, batch.offset()[row]);
                }
            }
        }
        layout.notAvailable().clear(layout.columns(), batch, row -> hasMmsi((int) (batch.offset()[row] - base)));
    }

    private boolean hasMmsi(int at) {
        return MMSI_KEY.matcher(Lines.text(scanner.bytes, at, scanner.end(at))).find();
    }

    private boolean hasUnreadable(int place, int count) {
        return Arrays.stream(values, 0, count).anyMatch(column -> column[place] == Numbers.UNREADABLE);
    }

    @Override
    public void rejectWithoutEntity(long offset) {
        log.add(Fault.MISSING_ENTITY, offset);
    }

    @Override
    public void finish() {
        Span done = span;
        span = NO_BLOCK;
        try {
            log.report(
                    done,
                    scanner.isOneLineEach() ? lines : scanner.lines(done.from(), done.to()),
                    new Quoter(done.from()));
        } finally {
            done.release();
        }
    }

    private final class Quoter implements FaultLog.Records {
        private int counted;
        private long before;

        Quoter(int from) {
            counted = from;
        }

        @Override
        public long linesBefore(long offset) {
            int at = (int) (offset - base);
            before += scanner.lines(counted, at);
            counted = at;
            return before + scanner.leadingLines(at);
        }

        @Override
        public String text(long offset) {
            int at = (int) (offset - base);
            return Lines.text(scanner.bytes, at, scanner.end(at));
        }
    }
}
