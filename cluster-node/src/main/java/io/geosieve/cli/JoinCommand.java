package io.geosieve.cli;

import io.geosieve.connector.TextSource;
import io.geosieve.error.UsageException;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.write.RowWriter;
import io.geosieve.geo.Layer;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.Tally;
import io.geosieve.options.Quantities;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.StoredContent;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.Grouping;
import io.geosieve.sql.JoinQuery;
import io.geosieve.sql.JoinSql;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.window.Windows;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code geosieve join}: statistics per region from files, on an embedded member. */
@Command(
        name = "join",
        description = "Count, sum and average points by region and window.",
        footer =
                "%nExample:%n  geosieve join examples/trips.csv --regions examples/districts.geojson --value fare --window 1h")
final class JoinCommand implements Callable<Integer> {

    @Parameters(
            arity = "1..*",
            paramLabel = "POINTS",
            description = "CSV, JSON or Parquet files, plain or gzip; folders; - for stdin.")
    private List<Path> inputs = new ArrayList<>();

    @Mixin
    private RegionFlags regions;

    @Mixin
    private PointFlags points;

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Only the points that meet this SQL condition, such as \"fare > 0\".")
    private @Nullable String where;

    @Option(
            names = "--window",
            paramLabel = "DURATION",
            description = "Such as 10s, 5m, 1h or 1d. Default: the whole input.")
    private @Nullable String window;

    @Option(
            names = "--every",
            paramLabel = "DURATION",
            description = "Start a window this often, so that windows slide.")
    private @Nullable String every;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Only each window's N highest regions, by avg, else by count.")
    private @Nullable Integer top;

    @Option(names = "--all-regions", description = "Also show regions with no point.")
    private boolean allRegions;

    @Option(names = "--total", description = "One row for the whole area, in place of the regions.")
    private boolean total;

    @Option(names = "--explain", description = "Print the same query as SQL, and do not run it.")
    private boolean explain;

    @Mixin
    private BudgetFlags budget;

    @Mixin
    private OutputFlags output;

    @Option(names = "--report", paramLabel = "FILE", description = "Write the totals as JSON.")
    private @Nullable Path reportFile;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Write each rejected row with its line and reason.")
    private @Nullable Path rejectsFile;

    @Option(names = "--strict", description = "Fail on the first bad row.")
    private boolean strict;

    private final Terminal terminal;

    JoinCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Windows windows = windows();
        ReadOptions given = points.options(windows != null, regions.hasLevels());
        JoinQuery query = new JoinQuery(grouping(), points.values(), top, where, windows, budget.sampling());
        if (where != null) {
            String condition = where;
            Flag.read(
                    "--where",
                    () -> CommandQuery.check(condition, StreamDefinition.ofCommand(null, given, points.entity, null)));
        }
        if (explain) {
            return explain(query, given);
        }

        try (EmbeddedMember member = new EmbeddedMember(
                        query.sampling() != null && query.sampling().latency().isPresent());
                OutputFiles files =
                        new OutputFiles(Stream.concat(PointFiles.expand(inputs).stream(), Stream.of(regions.file()))
                                .toList())) {
            Plan plan = plan(query, given);
            ReadOptions options = ((TextSource) plan.branches().get(0).scan().source()).read();
            Writer out = output.writer(terminal, files);
            Writer reportOut = files.report(reportFile);
            Rejects rejects = new Rejects(strict, files.rejects(rejectsFile));
            MemberShare run;

            try (PointSource source = PointFiles.open(inputs, terminal.in(), options, rejects, terminal::warn)) {
                run = join(member, plan, source, out);
            }
            Report report = Report.of(run, rejects);
            if (reportOut != null) {
                report.write(reportOut);
            }
            files.commit();
            rejects.warnings().forEach(terminal::warn);
            warnOfMismatch(run.tally());
            terminal.say(report.summary());
        }
        return 0;
    }

    private int explain(JoinQuery query, ReadOptions options) throws IOException {
        if (inputs.size() > 1 || inputs.get(0).toString().equals("-")) {
            throw new UsageException("--explain takes one file or folder of points, as CREATE STREAM does");
        }
        Writer out = terminal.newOutWriter();
        out.write(JoinSql.explain(
                query, regions.file(), regions.options(), inputs.get(0), options, points.entity, regions.oneRegion()));
        out.flush();
        return 0;
    }

    private Plan plan(JoinQuery query, ReadOptions options) {
        return CommandQuery.join(
                        query,
                        StreamDefinition.ofCommand(null, options, points.entity, null),
                        LayerDefinition.ofCommand(regions.oneRegion(), regions.hasLevels()))
                .plan();
    }

    private MemberShare join(EmbeddedMember member, Plan plan, PointSource source, Writer out) {

        Layer layer = regions.read(terminal::warn);
        if (plan.latency().isPresent() && source.progress().isEmpty()) {
            terminal.warn("the size of a pipe is unknown, so --latency cannot pace it, and it is read in full");
        }
        RowWriter writer = output.format(terminal).open(out, plan.columns(), layer.features());
        ProgressBar bar = new ProgressBar(terminal);
        Consumer<List<@Nullable Object>> print = row -> {
            bar.end();
            writer.write(row);
        };
        MemberShare run = new OneTimeQuery(
                        member.get(),
                        scan -> new Input.OfSplits(source),
                        Profile.NONE,
                        running -> bar.show(source.progress(), running.tally().offered()))
                .run(plan, StoredContent.of(CommandQuery.LAYER, layer), RowReceiver.ofRows(plan.zone(), print));
        bar.end();
        writer.finish();
        return run;
    }

    private void warnOfMismatch(Tally tally) {
        if (tally.looksSwapped()) {
            terminal.warn("longitude and latitude look swapped: exchanged, far more points fall into the regions."
                    + " Name the columns with --lon and --lat");
        } else if (tally.unmatched() > 0 && tally.matched() == 0) {
            terminal.warn(
                    "no point is in any region. Check --lon, --lat and --crs, and that both files show the same area");
        }
    }

    private Grouping grouping() {
        if (top != null && top < 1) {
            throw new UsageException("--top must be 1 or more");
        }
        if (total && (allRegions || top != null)) {
            throw new UsageException("--total gives one row a window, so it does not go with --all-regions or --top");
        }
        return total ? Grouping.TOTAL : allRegions ? Grouping.ALL_REGIONS : Grouping.REGIONS;
    }

    private @Nullable Windows windows() {
        String size = window;
        if (size == null) {
            if (every != null) {
                throw new UsageException("--every needs --window");
            }
            return null;
        }
        Duration length = Flag.read("--window", () -> Quantities.duration(size));
        Duration step = Flag.read("--every", () -> Quantities.duration(Objects.requireNonNullElse(every, size)));
        ZoneId zone = points.zone();
        return Flag.read(
                every == null ? "--window" : "--window with --every",
                () -> new Windows(
                        length.toMillis(),
                        step.toMillis(),
                        zone,
                        Quantities.isInWeeks(size) || (every != null && Quantities.isInWeeks(every))));
    }
}
