package io.geosieve.bench;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Starts one benchmark by name. Each prints a table and then one line of JSON, and fails if answers differ. */
@Command(
        name = "benchmarks/run",
        description = "Measures GeoSieve beside other tools.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            KernelBenchmark.class,
            JoinBenchmark.class,
            JsonBenchmark.class,
            SqlBenchmark.class,
            AccuracyBenchmark.class,
            CostBenchmark.class,
            SpikeBenchmark.class,
            KafkaBenchmark.class,
            PushBenchmark.class,
            ScaleBenchmark.class,
            TracksBenchmark.class,
            HistoryBenchmark.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof InputException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return failure instanceof UsageException
                            ? CommandLine.ExitCode.USAGE
                            : CommandLine.ExitCode.SOFTWARE;
                })
                .execute(args));
    }

    /** The project's top folder. */
    static Path home() {
        return Path.of(System.getProperty("geosieve.home", ".")).toAbsolutePath();
    }

    static void warn(String warning) {
        System.err.println(warning);
    }
}
