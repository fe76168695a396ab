package io.geosieve.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.testbed.Child;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "sql", description = "What further SQL costs over the plain join, and two queries beside DuckDB.")
final class SqlBenchmark implements Callable<Integer> {
    private static final long START_UP_ROWS = 1_000;
    private static final String JOIN = " FROM trips t JOIN regions r ON ST_Covers(r, t) ";
    private static final String TOTALS = ", COUNT(*) AS n, AVG(t.value) AS mean";

    /** DuckDB's distance leaves out the higher terms of GeoSieve's series. */
    private static final double DISTANCE_TOLERANCE = 1e-4;

    /** A leg of over 100 km is a wrong position, as real data has some. */
    private static final String KILOMETRES = """
            SELECT vid, COUNT(*) AS n, SUM(metres) FILTER (WHERE metres < 100000) / 1000 AS km FROM (
              SELECT vid, ST_Distance(t, ST_Point(LAG(lon) OVER w, LAG(lat) OVER w)) AS metres
              FROM trips t WINDOW w AS (PARTITION BY vid ORDER BY time)) legs
            GROUP BY vid""";

    /** On WGS 84, with the radii of curvature at the middle of each leg. */
    private static final String DUCKDB_KILOMETRES = """
            SELECT vid, COUNT(*) AS n, SUM(km) FILTER (WHERE km < 100) AS km FROM (
            SELECT vid, 6378.137 * SQRT((east * east * c * c + north * north * 0.98665605474 / (w * w)) / w) AS km
            FROM (SELECT *, 1 - 0.00669437999 * (1 - c * c) AS w FROM (
              SELECT vid, RADIANS(lon - lon0) AS east, RADIANS(lat - lat0) AS north, COS(RADIANS((lat + lat0) / 2)) AS c FROM (
                SELECT vid, lon, lat, LAG(lon) OVER leg AS lon0, LAG(lat) OVER leg AS lat0
                FROM trips WINDOW leg AS (PARTITION BY vid ORDER BY time)))))
            GROUP BY vid""";

    private static final String MEDIAN = "SELECT vid, COUNT(*) AS n, MEDIAN(value) AS middle FROM trips GROUP BY vid";

    @Mixin
    private Workload workload = new Workload();

    @Option(names = "--rows", description = "Rows of the file.")
    private long rows = 10_000_000;

    @Option(names = "--repeat", description = "Runs of each query; the median counts.")
    private int repeats = 3;

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "joins, lag, median.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    private final Figures figures =
            new Figures("query", "tool", "whole process, s", "CPU, s", "once started, M rows/s");

    private enum Part {
        JOINS,
        LAG,
        MEDIAN
    }

    /** One query of one tool. The function gives the command that reads one file and writes another. */
    private record Job(String query, String tool, BiFunction<Path, Path, List<String>> command, Check check) {}

    private interface Check {
        void accept(Path output) throws IOException;
    }

    private record Timing(double seconds, double cpuSeconds) {}

    private record Result(double cpuSeconds, double rowsPerSecond) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows <= START_UP_ROWS || repeats < 1) {
            throw new UsageException("--rows must be above " + START_UP_ROWS + ", and --repeat above 0.");
        }
        figures.put("data", workload.dataName());
        figures.put("cores", (long) Runtime.getRuntime().availableProcessors());
        figures.put("rows", rows);
        if (parts.contains(Part.JOINS)) {
            joins();
        }
        if (parts.contains(Part.LAG)) {
            besideDuckDb("lag", KILOMETRES, DUCKDB_KILOMETRES, DISTANCE_TOLERANCE);
        }
        if (parts.contains(Part.MEDIAN)) {
            besideDuckDb("median", MEDIAN, MEDIAN, Answer.TOLERANCE);
        }
        figures.print();
        return 0;
    }

    private void joins() throws IOException, InterruptedException {
        Trips.Answers jts = new Trips(workload, rows).answers();
        String region = "r." + Workload.ID_PROPERTY;
        String layer = "CREATE LAYER regions FROM " + literal(workload.regions()) + " WITH (id = '"
                + Workload.ID_PROPERTY + "'); SELECT ";
        List<Job> jobs = List.of(
                geosieve(
                        "plain_join",
                        layer + region + TOTALS + JOIN + "GROUP BY 1",
                        output -> groups(output).requireSame(jts.byRegion(), "JTS")),
                geosieve(
                        "group_by",
                        layer + region + ", t.payment" + TOTALS + JOIN + "GROUP BY 1, 2",
                        output -> groups(output).requireSame(jts.byRegionAndPayment(), "JTS")),
                geosieve(
                        "every_record",
                        layer + region + ", t.value, t.vid, t.time, t.lon, t.lat" + JOIN,
                        output -> totalsOfRecords(output).requireSame(jts.byRegion(), "JTS")),
                geosieve(
                        "two_layers",
                        layer + region + ", d." + Workload.ID_PROPERTY + " AS destination" + TOTALS + JOIN
                                + "JOIN regions d ON ST_Covers(d, ST_Point(t.to_lon, t.to_lat)) GROUP BY 1, 2",
                        output -> groups(output).requireSame(jts.byOriginAndDestination(), "JTS")));
        List<Result> results = measure(jobs);
        figures.put("plain_join_cpu_s", results.get(0).cpuSeconds());
        for (int job = 1; job < jobs.size(); job++) {
            figures.put(
                    jobs.get(job).query() + "_ratio",
                    results.get(job).cpuSeconds() / results.get(0).cpuSeconds());
        }
    }

    private void besideDuckDb(String name, String ours, String theirs, double tolerance)
            throws IOException, InterruptedException {
        List<Answer> answers = new ArrayList<>();
        Check sameAsFirst = output -> {
            answers.add(groups(output));
            answers.get(0).requireSame(answers.get(answers.size() - 1), "a later run, or DuckDB", tolerance);
        };
        List<Result> results = measure(List.of(geosieve(name, ours, sameAsFirst), duckDb(name, theirs, sameAsFirst)));
        figures.put(name + "_rows_per_s", results.get(0).rowsPerSecond());
        figures.put("duckdb_" + name + "_rows_per_s", results.get(1).rowsPerSecond());
        figures.put(
                name + "_over_duckdb",
                results.get(0).rowsPerSecond() / results.get(1).rowsPerSecond());
    }

    private static Job geosieve(String name, String sql, Check check) {
        return new Job(
                name,
                "geosieve",
                (input, output) -> List.of(
                        Benchmarks.home().resolve("bin/geosieve").toString(),
                        "sql",
                        "--output",
                        output.toString(),
                        "CREATE STREAM trips FROM " + literal(input) + "; " + sql),
                check);
    }

    private static Job duckDb(String name, String sql, Check check) {
        return new Job(
                name,
                "DuckDB",
                (input, output) -> List.of(
                        Child.jdk("java"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DuckDbQuery.class.getName(),
                        "COPY (WITH trips AS (FROM read_csv(" + literal(input) + ")) " + sql + ") TO "
                                + literal(output)),
                check);
    }

    /** The jobs take turns. What a job takes on a tiny file is its start-up. */
    private List<Result> measure(List<Job> jobs) throws IOException, InterruptedException {
        Path tiny = new Trips(workload, START_UP_ROWS).file();
        Path whole = new Trips(workload, rows).file();
        Timing[][] starts = new Timing[jobs.size()][repeats];
        Timing[][] runs = new Timing[jobs.size()][repeats];
        Path output = Files.createTempFile("geosieve-answer", ".csv");
        try {
            // The first launch may build the project or its class archive.
            time(jobs.get(0).command().apply(tiny, output));
            for (int repeat = 0; repeat < repeats; repeat++) {
                for (int i = 0; i < jobs.size(); i++) {
                    Job job = jobs.get(i);
                    System.err.println("Running " + job.query() + " in " + job.tool());
                    starts[i][repeat] = time(job.command().apply(tiny, output));
                    runs[i][repeat] = time(job.command().apply(whole, output));
                    job.check().accept(output);
                    // Or else the next launch would pay for freeing it.
                    Files.delete(output);
                }
            }
        } finally {
            Files.deleteIfExists(output);
        }
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            double seconds = Run.median(runs[i], Timing::seconds);
            Result result = new Result(
                    Run.median(runs[i], Timing::cpuSeconds),
                    (rows - START_UP_ROWS) / (seconds - Run.median(starts[i], Timing::seconds)));
            figures.row(
                    jobs.get(i).query(),
                    jobs.get(i).tool(),
                    seconds,
                    result.cpuSeconds(),
                    result.rowsPerSecond() / 1e6);
            results.add(result);
        }
        return results;
    }

    /** Through bash, since Java cannot tell the CPU time of a process that has ended. */
    private static Timing time(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Stream.concat(
                                Stream.of("bash", "-c", "TIMEFORMAT='%R %U %S'; time \"$@\"", "time"), command.stream())
                        .toList())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new InputException(String.join(" ", command) + " failed:\n" + said);
        }
        double[] times = Stream.of(said.substring(said.lastIndexOf('\n') + 1)
                        .replace(',', '.')
                        .split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Timing(times[0], times[1] + times[2]);
    }

    /** Of rows that have a key, a count and a number. */
    private static Answer groups(Path output) throws IOException {
        Map<String, Answer.Totals> groups = new HashMap<>();
        forEachRow(output, row -> {
            int keys = row.size() - 2;
            groups.put(
                    String.join("|", row.subList(0, keys)),
                    new Answer.Totals(Long.parseLong(row.get(keys)), Double.parseDouble(row.get(keys + 1))));
        });
        return new Answer(groups);
    }

    /** Of rows that begin with a region and a value. */
    private static Answer totalsOfRecords(Path output) throws IOException {
        Map<String, DoubleSummaryStatistics> values = new HashMap<>();
        forEachRow(
                output,
                row -> values.computeIfAbsent(row.get(0), region -> new DoubleSummaryStatistics())
                        .accept(Double.parseDouble(row.get(1))));
        Map<String, Answer.Totals> totals = new HashMap<>();
        values.forEach((region, all) -> totals.put(region, new Answer.Totals(all.getCount(), all.getAverage())));
        return new Answer(totals);
    }

    private static void forEachRow(Path output, Consumer<List<String>> action) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(output)) {
            csv.stream().skip(1).map(CsvRecord::getFields).forEach(action);
        }
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
