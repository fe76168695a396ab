package io.geosieve.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.geosieve.data.Column;
import io.geosieve.error.InputException;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The result of a join: the count and mean value of each region that has a point. */
record Answer(Map<String, Totals> regions) {
    /** Sums differ in their last digits by the order of adding. */
    static final double TOLERANCE = 1e-9;

    record Totals(long count, double mean) {
        boolean agreesWith(@Nullable Totals other, double tolerance) {
            return other != null && count == other.count && Math.abs(mean - other.mean) <= tolerance * Math.abs(mean);
        }
    }

    /** Adds up matches by region number. */
    static final class Tally {
        private final List<String> regionIds;
        private final long[] counts;
        private final double[] sums;

        Tally(List<String> regionIds) {
            this.regionIds = regionIds;
            this.counts = new long[regionIds.size()];
            this.sums = new double[regionIds.size()];
        }

        void add(int region, double value) {
            counts[region]++;
            sums[region] += value;
        }

        void addAll(Tally other) {
            Arrays.setAll(counts, region -> counts[region] + other.counts[region]);
            Arrays.setAll(sums, region -> sums[region] + other.sums[region]);
        }

        Answer answer() {
            Map<String, Totals> regions = new TreeMap<>();
            for (int region = 0; region < counts.length; region++) {
                if (counts[region] > 0) {
                    regions.put(regionIds.get(region), new Totals(counts[region], sums[region] / counts[region]));
                }
            }
            return new Answer(regions);
        }
    }

    /** From CSV with the columns region, count and avg. */
    static Answer parse(String csv) {
        Map<String, Totals> regions = new TreeMap<>();
        for (NamedCsvRecord row : CsvReader.builder().ofNamedCsvRecord(csv)) {
            regions.put(
                    row.getField("region"),
                    new Totals(Long.parseLong(row.getField("count")), Double.parseDouble(row.getField("avg"))));
        }
        return new Answer(regions);
    }

    /** Prints what {@link #parse} reads. */
    void print(Writer out) {
        List<Column> columns = List.of(
                new Column("region", Column.Type.REGION),
                new Column("count", Column.Type.INTEGER),
                new Column("avg", Column.Type.NUMBER));
        RowWriter csv = OutputFormat.CSV.open(out, columns, List.of());
        regions.forEach((region, totals) -> csv.write(List.of(region, totals.count(), totals.mean())));
        csv.finish();
    }

    /** Ends the benchmark unless the two agree, since the speed of a wrong answer means nothing. */
    void requireSame(Answer other, String whose) {
        requireSame(other, whose, TOLERANCE);
    }

    void requireSame(Answer other, String whose, double tolerance) {
        Set<String> names = new TreeSet<>(regions.keySet());
        names.addAll(other.regions.keySet());
        for (String name : names) {
            Totals totals = regions.get(name);
            if (totals == null || !totals.agreesWith(other.regions.get(name), tolerance)) {
                throw new InputException("The answers differ in " + name + ": " + totals + ", but "
                        + other.regions.get(name) + " by " + whose + ".");
            }
        }
    }
}
