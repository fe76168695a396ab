package io.geosieve.demo;

import io.geosieve.format.PointReader;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TextBlock;
import io.geosieve.format.points.TextFormat;
import io.geosieve.format.points.row.Findings;
import java.util.List;
import java.util.stream.IntStream;

/** CSV records in memory, cut into blocks of equal count, to be played over and over. No record spans two lines. */
public final class Recording {
    public static final int RECORDS_PER_BLOCK = 2500;

    private final byte[] csv;
    private final int[] starts;
    private final ReadOptions options;
    private final TextFormat format;

    /** Takes lines without a header; those after the last whole block are left out. */
    public Recording(byte[] csv, List<String> columns, String value) {
        this.csv = csv;
        IntStream.Builder cuts = IntStream.builder().add(0);
        for (int at = 0, lines = 0; at < csv.length; at++) {
            if (csv[at] == '\n' && ++lines % RECORDS_PER_BLOCK == 0) {
                cuts.add(at + 1);
            }
        }
        this.starts = cuts.build().toArray();
        this.options = ReadOptions.builder()
                .columns(columns)
                .values(List.of(value))
                .needsTime(true)
                .timeFormat("epoch_ms")
                .build();
        this.format = TextFormat.csv(options);
    }

    ReadOptions options() {
        return options;
    }

    public int blocks() {
        return starts.length - 1;
    }

    /** The block with this number in an endless replay. Its offsets are new each time, so it is sampled afresh. */
    public TextBlock block(long number, int partition) {
        int at = (int) (number % blocks());
        long offset = number / blocks() * csv.length + starts[at];
        return TextBlock.of(csv, starts[at], starts[at + 1], number, partition, offset);
    }

    public PointReader newReader(Findings.Sink rejects) {
        return format.newReader(rejects);
    }
}
