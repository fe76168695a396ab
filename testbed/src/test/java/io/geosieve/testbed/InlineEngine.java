package io.geosieve.testbed;

import io.geosieve.format.points.Table;
import io.geosieve.geo.Layer;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.StoredContent;
import io.geosieve.sql.Definition;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.sql.TableDefinition;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs queries over files on the caller's thread, which takes a small part of the time that a member needs to start a job. */
final class InlineEngine implements Schema {
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Layer> layers = new HashMap<>();
    private final Map<String, Table> tables = new HashMap<>();

    @Override
    public Optional<Definition> find(String name) {
        return Optional.ofNullable(definitions.get(name));
    }

    @Override
    public Collection<String> names() {
        return definitions.keySet();
    }

    List<List<Object>> run(String sql) {
        Statement statement = Statements.parse(sql, List.of()).get(0);
        List<List<Object>> rows = new ArrayList<>();
        if (statement instanceof Statement.CreateLayer create) {
            LayerDefinition.Read read = LayerDefinition.read(create, Path.of(create.file()), warning -> {});
            definitions.put(create.name(), read.definition());
            layers.put(create.name(), read.layer());
        } else if (statement instanceof Statement.CreateTable create) {
            TableDefinition.Read read = TableDefinition.read(create, Path.of(create.file()), warning -> {});
            definitions.put(create.name(), read.definition());
            tables.put(create.name(), read.table());
        } else if (statement instanceof Statement.CreateStream create) {
            definitions.put(create.name(), StreamDefinition.of(create, create.name(), Path.of(create.file())));
        } else {
            Plan plan = Planner.plan("q", statement, this).plan();
            try (MemoryAccount memory = MemoryPool.PROCESS.open("q")) {
                SideInputs.run(
                        plan,
                        new StoredContent("", layers, Map.of(), tables),
                        memory,
                        RowReceiver.ofRows(plan.zone(), rows::add));
            }
        }
        return rows;
    }
}
