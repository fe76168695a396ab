package io.geosieve.sql;

import io.geosieve.geo.Layer;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import io.geosieve.read.Block;
import io.geosieve.read.PointSource;
import io.geosieve.read.points.PointFiles;
import io.geosieve.read.points.Rejects;
import io.geosieve.read.points.TextBlock;
import io.geosieve.sieve.Credits;
import io.geosieve.sieve.Plan;
import io.geosieve.sieve.Results;
import io.geosieve.sieve.Selection;
import io.geosieve.sieve.Sieve;
import io.geosieve.sieve.StaticData;
import io.geosieve.sieve.Table;
import io.geosieve.sieve.Tally;
import io.geosieve.stats.RateRule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A catalog and the engine on one thread, with no grid. An endless stream is fed by hand. */
final class Database implements Schema {
    /** The squares west (0..2) and east (2..4), which share a border, and far (10..12), all from latitude 0 to 2. */
    static final String ZONES = layer(
            square(0, "\"name\":\"west\",\"borough\":\"A\",\"code\":1"),
            square(2, "\"name\":\"east\",\"borough\":\"A\",\"code\":2"),
            square(10, "\"name\":\"far\",\"borough\":\"B\",\"code\":10"));

    final Rejects rejects = new Rejects(false, null);
    Tally tally = new Tally();

    private final Path folder;
    private final Map<List<@Nullable Object>, StaticData> compiled = new HashMap<>();
    private final Map<String, Definition> definitions = new TreeMap<>();
    final Map<String, Layer> layers = new HashMap<>();
    final Map<String, Table> tables = new HashMap<>();

    Database(Path folder) {
        this.folder = folder;
    }

    static String square(int west, String properties) {
        return "{\"type\":\"Feature\",\"properties\":{%s},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[%d,0],[%d,0],[%d,2],[%d,2],[%d,0]]]}}"
                .formatted(properties, west, west + 2, west + 2, west, west);
    }

    static String layer(String... features) {
        return "{\"type\":\"FeatureCollection\",\"features\":[" + String.join(",", features) + "]}";
    }

    /** Cells joined by commas, with times from their hour on. */
    static String line(List<@Nullable Object> row) {
        return row.stream()
                .map(cell -> cell instanceof OffsetDateTime time
                        ? time.toLocalTime().toString()
                        : cell instanceof Double number
                                ? BigDecimal.valueOf(number)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                : Objects.toString(cell, ""))
                .collect(Collectors.joining(","));
    }

    @Override
    public Optional<Definition> find(String name) {
        return Optional.ofNullable(definitions.get(name));
    }

    @Override
    public Collection<String> names() {
        return definitions.keySet();
    }

    Database file(String name, String content) {
        try {
            Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    Database define(String script) {
        compiled.clear();
        for (Statement statement : Statements.parse(script, List.of())) {
            if (statement instanceof Statement.CreateLayer create) {
                LayerDefinition.Read read = LayerDefinition.read(create, folder.resolve(create.file()), warning -> {});
                definitions.put(create.name(), read.definition());
                layers.put(create.name(), read.layer());
            } else if (statement instanceof Statement.CreateTable create) {
                TableDefinition.Read read = TableDefinition.read(create, folder.resolve(create.file()), warning -> {});
                definitions.put(create.name(), read.definition());
                tables.put(create.name(), read.table());
            } else {
                Statement.CreateStream create = (Statement.CreateStream) statement;
                definitions.put(
                        create.name(),
                        StreamDefinition.of(
                                create, "id", create.file() == null ? null : folder.resolve(create.file())));
            }
        }
        return this;
    }

    Planned plan(String sql, Object... parameters) {
        Statement statement = Statements.parse(sql, Arrays.asList(parameters)).get(0);
        return statement instanceof Statement.CreateQuery create
                ? Planner.plan("q", create, this)
                : Planner.plan("q", (Statement.Select) statement, this);
    }

    StaticData data(Plan plan) {
        Selection.LayerJoin layer = plan.selection().layer();
        return compiled.computeIfAbsent(
                Arrays.asList(plan.selection(), plan.aggregation(), plan.inputs()),
                key -> new StaticData(
                        plan,
                        layer == null ? null : layers.get(layer.name()),
                        plan.selection().tables().stream()
                                .map(table -> tables.get(table.name()))
                                .toList(),
                        ""));
    }

    List<String> lines(String sql, Object... parameters) {
        return rows(plan(sql, parameters)).stream().map(Database::line).toList();
    }

    PointSource open(Planned planned) {
        return PointFiles.open(
                List.of(planned.stream().file()),
                InputStream.nullInputStream(),
                planned.read(),
                rejects,
                warning -> {});
    }

    List<List<@Nullable Object>> rows(Planned planned) {
        Plan plan = planned.plan();
        StaticData data = data(plan);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Results results = new Results(plan, data, rows::add);
        RateRule rule = plan.newRateRule(false);
        tally = new Tally();
        try (PointSource source = open(planned)) {
            Sieve sieve = new Sieve(plan, data, source.newReader(), new Credits(true), tally);
            for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                Rates rates = rule.rates(1);
                sieve.process(block.get(), rates);
                Partial partial = sieve.flush(List.of(new RateSpan(Long.MIN_VALUE, Long.MAX_VALUE, rates, false)));
                rule.learn(partial);
                results.add(partial);
            }
        }
        results.finish();
        return rows;
    }

    /** A continuous query, and the rows that it has given. */
    final class Following {
        final Plan plan;
        final List<List<@Nullable Object>> rows = new ArrayList<>();
        Results results;
        private final Sieve sieve;
        private long offset;

        Following(String sql) {
            Planned planned = plan(sql);
            plan = planned.plan();
            results = new Results(plan, data(plan), rows::add);
            sieve = new Sieve(
                    plan, data(plan), planned.streamPlan().format().newReader(rejects), new Credits(false), tally);
        }

        long send(String... records) {
            return send(new RateSpan(0, 0, Rates.FULL, false), String.join("\n", records));
        }

        long send(RateSpan span, String records) {
            byte[] bytes = records.getBytes(StandardCharsets.UTF_8);
            sieve.process(TextBlock.of(bytes, 0, bytes.length, offset, 0, offset), span.rates());
            offset += bytes.length;
            return results.add(sieve.flush(List.of(span)));
        }

        void restart() {
            byte[] saved = results.save();
            results = new Results(plan, data(plan), rows::add);
            results.restore(saved);
        }

        /** The rows since the last call. */
        List<String> take() {
            List<String> lines = rows.stream().map(Database::line).toList();
            rows.clear();
            return lines;
        }

        List<String> advance(int seconds) {
            results.advance(ContinuousQueryTest.START + 1000L * seconds);
            return take();
        }
    }
}
