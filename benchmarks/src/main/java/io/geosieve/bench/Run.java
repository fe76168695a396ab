package io.geosieve.bench;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One whole process that did a join.
 *
 * @param seconds from its launch to its exit
 * @param readSeconds the part spent on the points, without start-up, by its own clock
 */
record Run(double seconds, double readSeconds, Answer answer) {
    private static final Pattern READ_SECONDS = Pattern.compile("\"read_seconds\"\\s*:\\s*([0-9.eE+-]+)");

    /** Launches a job once. */
    interface Job {
        Run run() throws IOException, InterruptedException;
    }

    /** Through {@code bin/geosieve}, as users run it. {@code javaOptions} replaces {@code JAVA_OPTS} unless empty. */
    static Job geosieve(Path points, Path regions, String javaOptions) {
        ProcessBuilder process = new ProcessBuilder(
                Benchmarks.home().resolve("bin/geosieve").toString(),
                "join",
                points.toString(),
                "--regions",
                regions.toString(),
                "--region-id",
                Workload.ID_PROPERTY,
                "--value",
                "value",
                "--format",
                "csv",
                "--report");
        if (!javaOptions.isEmpty()) {
            process.environment().put("JAVA_OPTS", javaOptions);
        }
        List<String> command = List.copyOf(process.command());
        return () -> {
            Path report = Files.createTempFile("geosieve-report", ".json");
            try {
                return of(
                        process.command(Stream.concat(command.stream(), Stream.of(report.toString()))
                                .toList()),
                        report);
            } finally {
                Files.delete(report);
            }
        };
    }

    /** A program that takes points, regions and the id property, and reports its own time on stderr. */
    static Job other(List<String> program, Path points, Path regions) {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of(points.toString(), regions.toString(), Workload.ID_PROPERTY));
        return () -> of(new ProcessBuilder(command), null);
    }

    /** The median of each time, for each job. The jobs take turns, so that a busy moment does not hit one alone. */
    static List<Run> medians(int repeats, Job... jobs) throws IOException, InterruptedException {
        if (repeats < 1) {
            throw new UsageException("--repeat must be above 0.");
        }
        Run[][] runs = new Run[jobs.length][repeats];
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (int job = 0; job < jobs.length; job++) {
                runs[job][repeat] = jobs[job].run();
                runs[0][0].answer().requireSame(runs[job][repeat].answer(), job == 0 ? "a later run" : "the peer");
            }
        }
        return Arrays.stream(runs)
                .map(same -> new Run(median(same, Run::seconds), median(same, Run::readSeconds), same[0].answer()))
                .toList();
    }

    /** The median of a figure, in the runs after those that warm up. */
    static double medianAfter(int warming, int repeats, Callable<Double> run) throws Exception {
        Double[] figures = new Double[warming + repeats];
        for (int i = 0; i < figures.length; i++) {
            figures[i] = run.call();
        }
        return median(Arrays.copyOfRange(figures, warming, figures.length), figure -> figure);
    }

    static <T> double median(T[] runs, ToDoubleFunction<T> time) {
        double[] times = Arrays.stream(runs).mapToDouble(time).sorted().toArray();
        return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
    }

    private static Run of(ProcessBuilder process, @Nullable Path report) throws IOException, InterruptedException {
        Path out = Files.createTempFile("geosieve-answer", ".csv");
        Path err = Files.createTempFile("geosieve-stderr", ".txt");
        try {
            long start = System.nanoTime();
            int status = process.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start()
                    .waitFor();
            double seconds = (System.nanoTime() - start) / 1e9;
            Matcher time = READ_SECONDS.matcher(Files.readString(report == null ? err : report));
            if (status != 0 || !time.find()) {
                throw new InputException(String.join(" ", process.command()) + " failed with status " + status + ":\n"
                        + Files.readString(err));
            }
            return new Run(seconds, Double.parseDouble(time.group(1)), Answer.parse(Files.readString(out)));
        } finally {
            Files.delete(out);
            Files.delete(err);
        }
    }
}
