package io.geosieve.format.points;

import io.geosieve.format.PointReader;
import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Content;
import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.format.points.row.RecordScanner;
import io.geosieve.format.points.row.TextReader;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds out what each input is, from its content and never from its ending. */
final class Detector {

    private final ReadOptions options;
    private final Consumer<String> warnings;

    Detector(ReadOptions options, Consumer<String> warnings) {
        this.options = options;
        this.warnings = warnings;
    }

    /** Empty if the input is. */
    Optional<Detected> detect(Origin origin) throws IOException {
        Content content = origin.open();
        Head head;
        try {
            if (content.isParquet()) {
                if (origin.isPipe() || !content.verbatim()) {
                    throw new IOException("Parquet is read only from a file of its own, not from a pipe or an archive");
                }
                return Optional.of(ParquetFile.detect(origin, options, warnings));
            }
            head = Head.of(origin.name(), content.text());
        } finally {
            if (!origin.isPipe()) {
                content.text().close();
            }
        }
        if (head.isEmpty()) {
            return Optional.empty();
        }
        JsonDetector json = new JsonDetector(origin.name(), head, options);
        TextPlan plan = json.applies()
                ? json.plan(origin.path())
                : new CsvDetector(origin.name(), head, options, warnings).plan(origin.path());
        FileSample sample = new FileSample(plan.columns());
        scan(plan, head.records(plan.start(), plan.rewrite()), scanner -> sample.add(scanner::field));
        Conventions conventions = new Conventions(origin.name(), options, plan.columns(), sample, plan.marks());
        if (conventions.wantsMoreDates() && !origin.isPipe()) {
            readOn(origin, plan, conventions);
        } else if (conventions.wantsMoreDates()) {
            scan(
                    plan,
                    Head.longest(content.text(), head).records(plan.start(), plan.rewrite()),
                    scanner -> conventions.seeDate(scanner::field));
        }
        return Optional.of(
                new Detected(origin, conventions, plan.crs(), warnings, layout -> new TextFile(origin, plan, layout)));
    }

    /** A file in time order can go on for days before a date tells day from month, and for a while at midnight. */
    private static void readOn(Origin origin, TextPlan plan, Conventions conventions) throws IOException {
        try (Cutter cutter = plan.open(origin, new Buffers())) {
            for (long sequence = 0; conventions.wantsMoreDates(); sequence++) {
                Optional<Cutter.Claim> claim = cutter.claim(sequence, 0);
                if (claim.isEmpty()) {
                    return;
                }
                Span span = (Span) claim.get().complete();
                scan(plan, span, scanner -> conventions.seeDate(scanner::field));
                span.release();
            }
        }
    }

    /** Shows the visitor each well-formed record, for as long as it returns true. */
    private static void scan(TextPlan plan, Span span, Predicate<RecordScanner> visitor) {
        RecordScanner scanner = plan.scanners().get();
        scanner.begin(span);
        for (int at = span.from(); at < span.to(); ) {
            boolean blank = scanner.isBlank(at);
            at = scanner.scan(at);
            Fault fault = scanner.fault();
            if (!blank && (fault == null || fault.effect() != Fault.Effect.REJECT) && !visitor.test(scanner)) {
                return;
            }
        }
    }

    private record TextFile(Origin origin, TextPlan plan, RecordLayout layout) implements PointFile {

        @Override
        public long firstLine() {
            return plan.firstLine();
        }

        @Override
        public Cutter open(Buffers buffers) throws IOException {
            return plan.open(origin, buffers);
        }

        @Override
        public PointReader newReader(Findings.Sink sink) {
            return new TextReader(plan.scanners().get(), layout, sink);
        }
    }
}
