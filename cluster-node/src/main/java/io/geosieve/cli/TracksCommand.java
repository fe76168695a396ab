package io.geosieve.cli;

import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.geo.Layer;
import io.geosieve.jet.TrackQuery;
import io.geosieve.jet.TrackRun;
import io.geosieve.model.Feature;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.read.Field;
import io.geosieve.read.PointSource;
import io.geosieve.read.TimeUse;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.EntityNames;
import io.geosieve.read.points.FixColumns;
import io.geosieve.read.points.PointFiles;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.read.points.Rejects;
import io.geosieve.read.regions.RegionFiles;
import io.geosieve.sql.JoinSql;
import io.geosieve.track.Atlas;
import io.geosieve.track.Rules;
import io.geosieve.track.Setting;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackWriter;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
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
    private @Nullable TrackPlan plan;

    TracksCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Adds a flag for each setting but the one that only streams have. */
    @Spec
    void addSettings(CommandSpec command) {
        spec = command;
        for (Setting setting : EnumSet.complementOf(EnumSet.of(Setting.EXPIRE))) {
            OptionSpec.Builder flag = OptionSpec.builder(setting.flag()).description(setting.description());
            command.addOption((setting.label().isEmpty()
                            ? flag.type(boolean.class)
                            : flag.type(String.class).paramLabel(setting.label()))
                    .build());
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Rules rules = rules();
        boolean levels = regions != null && regions.hasLevels();
        ReadOptions given = points.options(true, true).toBuilder()
                .timeUse(TimeUse.MOMENT)
                .needsAltitude(levels)
                .build();
        String condition = where;
        Expr filter =
                condition == null ? null : Flag.read("--where", () -> JoinSql.filter(condition, given, points.entity));
        List<Path> read = Stream.concat(
                        PointFiles.expand(inputs).stream(),
                        Stream.ofNullable(regions).map(RegionFlags::file))
                .toList();
        try (EmbeddedMember member = new EmbeddedMember(false);
                OutputFiles files = new OutputFiles(read)) {
            BiFunction<TrackPlan, List<Feature>, TrackWriter> writers = output.open(terminal, files);
            Writer reportOut = files.report(reportFile);
            Rejects rejects = new Rejects(strict, files.rejects(rejectsFile));
            TrackRun.Totals totals;
            try (PointSource source = PointFiles.open(
                    inputs,
                    terminal.in(),
                    given,
                    columns -> plan(rules, columns, given, filter).reading(given),
                    rejects,
                    terminal::warn)) {
                totals = follow(member, Objects.requireNonNull(plan), source, writers);
            }
            TrackReport report = new TrackReport(
                    plan,
                    totals,
                    rejects.counts(),
                    ManagementFactory.getRuntimeMXBean().getUptime() / 1e3);
            if (reportOut != null) {
                report.write(reportOut);
            }
            files.commit();
            rejects.warnings().forEach(terminal::warn);
            totals.counts().doubts(plan).forEach(terminal::warn);
            terminal.say(report.summary());
        }
        return 0;
    }

    private Rules rules() {
        if (emit == Emit.EVENTS && regions == null) {
            throw new UsageException("--emit events needs --regions");
        }
        if (!points.values().isEmpty()) {
            throw new UsageException("--value is for join. Events repeat every column of their fix");
        }
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        CommandLine.ParseResult parsed =
                Objects.requireNonNull(spec).commandLine().getParseResult();
        for (Setting setting : Setting.values()) {
            if (parsed.hasMatchedOption(setting.flag())) {
                given.put(
                        setting,
                        parsed.matchedOption(setting.flag()).<Object>getValue().toString());
            }
        }
        return Rules.of(given, emit == Emit.SYNOPSIS, regions != null);
    }

    private TrackPlan plan(Rules rules, FixColumns columns, ReadOptions given, @Nullable Expr filter) {
        String entity = columns.entity(points.entity, EntityNames.USUAL);
        Field altitude = given.needsAltitude()
                ? null
                : columns.altitude(given.altitude(), rules.watchesAltitude())
                        .map(name -> new Field(name, ValueType.NUMBER))
                        .orElse(null);
        List<String> others = emit == Emit.EVENTS && output.rdf().isEmpty() ? columns.others(entity) : List.of();
        plan = new TrackPlan(
                rules,
                regions == null ? null : "regions",
                regions != null && regions.oneRegion(),
                given.needsAltitude(),
                new Field(entity, ValueType.ANY),
                altitude,
                others.stream().map(name -> new Field(name, ValueType.ANY)).toList(),
                filter,
                given.zone());
        return plan;
    }

    private TrackRun.Totals follow(
            EmbeddedMember member,
            TrackPlan known,
            PointSource source,
            BiFunction<TrackPlan, List<Feature>, TrackWriter> writers)
            throws InterruptedException {
        double near = known.rules().near();
        List<Feature> features = regions == null
                ? List.of()
                : RegionFiles.read(regions.file(), regions.options().withPointsAndLines(near > 0), terminal::warn);
        Atlas atlas = regions == null ? Atlas.EMPTY : new Atlas(Layer.of(features), "", known.oneRegion(), near);
        TrackWriter writer = writers.apply(known, features);
        ProgressBar bar = new ProgressBar(terminal);
        try (TrackQuery query = new TrackQuery(member.get(), known, atlas, source)) {
            TrackRun.Totals totals = query.drain(
                    track -> {
                        bar.end();
                        writer.write(track);
                        return true;
                    },
                    rows -> bar.show(source.progress(), rows));
            bar.end();
            writer.finish();
            return totals;
        }
    }
}
