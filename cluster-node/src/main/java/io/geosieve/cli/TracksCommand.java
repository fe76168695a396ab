package io.geosieve.cli;

import io.geosieve.connector.TextSource;
import io.geosieve.data.TimeUse;
import io.geosieve.error.UsageException;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.EntityNames;
import io.geosieve.format.points.FixColumns;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.operator.Tally;
import io.geosieve.operator.track.TrackCall;
import io.geosieve.operator.track.TrackTotals;
import io.geosieve.plan.Plan;
import io.geosieve.plan.TableFunction;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.StoredContent;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.track.TrackNode;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackRules;
import io.geosieve.track.TrackSetting;
import io.geosieve.track.TrackWriter;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code geosieve tracks}: synopses and region events of moving objects from files, on an embedded member. */
@Command(
        name = "tracks",
        description = "Clean and compress the track of each moving object, and find its region events.",
        footer =
                "%nExamples:%n  geosieve tracks examples/vans.csv --profile road --max-error 25m%n  geosieve tracks examples/vans.csv --emit events --regions examples/districts.geojson --dwell 5m")
final class TracksCommand implements Callable<Integer> {
    enum Emit {
        SYNOPSIS,
        EVENTS
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "POINTS",
            description = "CSV, JSON or Parquet files, plain or gzip; folders; - for stdin.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--emit",
            paramLabel = "WHAT",
            description = "synopsis, the default; or events, which needs --regions.")
    private Emit emit = Emit.SYNOPSIS;

    @ArgGroup(exclusive = false)
    private @Nullable RegionFlags regions;

    @Mixin
    private PointFlags points;

    @Option(names = "--where", paramLabel = "CONDITION", description = "Only the fixes that meet this SQL condition.")
    private @Nullable String where;

    @Mixin
    private TrackOutputFlags output;

    @Option(names = "--report", paramLabel = "FILE", description = "Write the totals as JSON.")
    private @Nullable Path reportFile;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Write each unreadable row with its line and reason.")
    private @Nullable Path rejectsFile;

    @Option(names = "--strict", description = "Fail on the first unreadable row.")
    private boolean strict;

    private @Nullable CommandSpec spec;

    private final Terminal terminal;
    private @Nullable Plan plan;

    TracksCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Adds a flag for each setting but the one that only streams have. */
    @Spec
    void addSettings(CommandSpec command) {
        spec = command;
        for (TrackSetting setting : EnumSet.complementOf(EnumSet.of(TrackSetting.EXPIRE))) {
            OptionSpec.Builder flag = OptionSpec.builder(setting.flag()).description(setting.description());
            command.addOption((setting.label().isEmpty()
                            ? flag.type(boolean.class)
                            : flag.type(String.class).paramLabel(setting.label()))
                    .build());
        }
    }

    @Override
    public Integer call() throws IOException {
        Map<TrackSetting, String> settings = settings();
        TrackRules rules = TrackRules.of(settings, emit == Emit.SYNOPSIS, regions != null);
        boolean levels = regions != null && regions.hasLevels();
        ReadOptions given = points.options(true, true).toBuilder()
                .timeUse(TimeUse.MOMENT)
                .needsAltitude(levels)
                .build();
        String condition = where;
        if (condition != null) {
            Flag.read(
                    "--where",
                    () -> CommandQuery.check(condition, StreamDefinition.ofCommand(null, given, points.entity, null)));
        }
        List<Path> read = Stream.concat(
                        PointFiles.expand(inputs).stream(),
                        Stream.ofNullable(regions).map(RegionFlags::file))
                .toList();
        try (EmbeddedMember member = new EmbeddedMember(false);
                OutputFiles files = new OutputFiles(read)) {
            BiFunction<TrackPlan, List<Feature>, TrackWriter> writers = output.open(terminal, files);
            Writer reportOut = files.report(reportFile);
            Rejects rejects = new Rejects(strict, files.rejects(rejectsFile));
            Tally tally;

            try (PointSource source = PointFiles.open(
                    inputs, terminal.in(), given, columns -> plan(settings, columns, given), rejects, terminal::warn)) {
                tally = follow(member, Objects.requireNonNull(plan), rules, source, writers);
            }
            TrackTotals totals = (TrackTotals) tally.findings().get(0);
            TrackReport report = new TrackReport(
                    tally,
                    totals,
                    rejects.counts(),
                    ManagementFactory.getRuntimeMXBean().getUptime() / 1e3);
            if (reportOut != null) {
                report.write(reportOut);
            }
            files.commit();
            rejects.warnings().forEach(terminal::warn);
            totals.counts().doubts(totals.plan()).forEach(terminal::warn);
            terminal.say(report.summary());
        }
        return 0;
    }

    private Map<TrackSetting, String> settings() {
        if (emit == Emit.EVENTS && regions == null) {
            throw new UsageException("--emit events needs --regions");
        }
        if (!points.values().isEmpty()) {
            throw new UsageException("--value is for join. Events repeat every column of their fix");
        }
        Map<TrackSetting, String> given = new EnumMap<>(TrackSetting.class);
        CommandLine.ParseResult parsed =
                Objects.requireNonNull(spec).commandLine().getParseResult();
        for (TrackSetting setting : TrackSetting.values()) {
            if (parsed.hasMatchedOption(setting.flag())) {
                given.put(
                        setting,
                        parsed.matchedOption(setting.flag()).<Object>getValue().toString());
            }
        }
        return given;
    }

    /** Plans the query, now that the input's columns are known, and returns how they must be read. */
    private ReadOptions plan(Map<TrackSetting, String> settings, FixColumns columns, ReadOptions given) {
        Map<String, String> options = new HashMap<>();
        settings.forEach((setting, value) -> options.put(setting.option(), value));
        plan = CommandQuery.tracks(
                emit == Emit.SYNOPSIS,
                options,
                where,
                output.rdf().isEmpty(),
                StreamDefinition.ofCommand(null, given, columns.entity(points.entity, EntityNames.USUAL), columns),
                regions == null ? null : LayerDefinition.ofCommand(regions.oneRegion(), regions.hasLevels()));
        return ((TextSource) plan.branches().get(0).scan().source()).read();
    }

    private Tally follow(
            EmbeddedMember member,
            Plan known,
            TrackRules rules,
            PointSource source,
            BiFunction<TrackPlan, List<Feature>, TrackWriter> writers) {
        List<Feature> features = regions == null
                ? List.of()
                : RegionFiles.read(
                        regions.file(), regions.options().withPointsAndLines(rules.near() > 0), terminal::warn);
        StoredContent content =
                regions == null ? StoredContent.NONE : StoredContent.of(CommandQuery.LAYER, Layer.of(features));

        TrackWriter writer = writers.apply(
                ((TrackCall) known.root()
                                .flow(TableFunction.class)
                                .findFirst()
                                .orElseThrow()
                                .call())
                        .plan(),
                features);
        ProgressBar bar = new ProgressBar(terminal);
        List<TrackNode> track = new ArrayList<>();
        MemberShare run = new OneTimeQuery(
                        member.get(),
                        scan -> new Input.OfSplits(source),
                        Profile.NONE,
                        running -> bar.show(source.progress(), running.tally().offered()))
                .run(known, content, (columns, rows) -> {
                    bar.end();
                    for (int row = 0; row < rows; row++) {
                        TrackNode node = (TrackNode) columns[0].object(row);
                        if (!track.isEmpty() && !track.get(0).entity().equals(node.entity())) {
                            writer.write(track);
                            track.clear();
                        }
                        track.add(node);
                    }
                });
        bar.end();
        if (!track.isEmpty()) {
            writer.write(track);
        }
        writer.finish();
        return run.tally();
    }
}
