package io.geosieve.sql;

import io.geosieve.connector.FileScanSource;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.points.Table;
import io.geosieve.geo.Layer;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.InlineRun;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.StoredContent;
import io.geosieve.state.Accounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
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

/** A catalog and the engine on one thread, with no grid. */
public final class Database implements Schema {
    /** The squares west (0..2) and east (2..4), which share a border, and far (10..12), all from latitude 0 to 2. */
    public static final String ZONES = layer(
            square(0, "\"name\":\"west\",\"borough\":\"A\",\"code\":1"),
            square(2, "\"name\":\"east\",\"borough\":\"A\",\"code\":2"),
            square(10, "\"name\":\"far\",\"borough\":\"B\",\"code\":10"));

    Tally tally = new Tally();

    private final Path folder;

    private final Map<String, Definition> definitions = new TreeMap<>();
    public final Map<String, Layer> layers = new HashMap<>();
    public final Map<String, Table> tables = new HashMap<>();

    private int scripts;

    public Database(Path folder) {
        this.folder = folder;
    }

    public static String square(int west, String properties) {
        return "{\"type\":\"Feature\",\"properties\":{%s},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[%d,0],[%d,0],[%d,2],[%d,2],[%d,0]]]}}"
                .formatted(properties, west, west + 2, west + 2, west, west);
    }

    public static String layer(String... features) {
        return "{\"type\":\"FeatureCollection\",\"features\":[" + String.join(",", features) + "]}";
    }

    /** Cells joined by commas, with times from their hour on. */
    public static String line(List<@Nullable Object> row) {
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

    public Database file(String name, String content) {
        try {
            Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    public Database define(String script) {
        scripts++;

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

    public Planned plan(String sql, Object... parameters) {
        Statement statement = Statements.parse(sql, Arrays.asList(parameters)).get(0);
        return statement instanceof Statement.CreateQuery create
                ? Planner.plan("q", create, this)
                : Planner.plan("q", (Statement.Select) statement, this);
    }

    /** The version changes with each script. */
    public StaticData data(Plan plan) {
        return SideInputs.load(
                plan,
                new StoredContent(Integer.toString(scripts), layers, Map.of(), tables),
                SideInputs.reserve(Accounts.roomy()));
    }

    public MemberShare share(Plan plan) {
        return new MemberShare(plan, data(plan), 1, System::nanoTime, null, Profile.NONE, Accounts.roomy());
    }

    List<String> lines(String sql, Object... parameters) {
        return rows(plan(sql, parameters)).stream().map(Database::line).toList();
    }

    List<List<@Nullable Object>> rows(Planned planned) {
        MemberShare share = share(planned.plan());
        tally = share.tally();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        FileScanSource file =
                (FileScanSource) share.plan().branches().get(0).scan().source();
        try (PointSource source = file.open(new Rejects(false, null), warning -> {})) {
            InlineRun.run(
                    share,
                    scan -> new Input.OfSplits(source),
                    RowReceiver.ofRows(share.plan().zone(), rows::add));
        }
        return rows;
    }
}
