package io.geosieve.sql;

import io.geosieve.data.Column;
import io.geosieve.data.Field;
import java.util.List;

/** What the planner knows of a layer, a table, a stream, a view or a named query. */
public sealed interface Definition
        permits LayerDefinition, TableDefinition, StreamDefinition, ViewDefinition, QueryDefinition {
    String name();

    /** Its columns or properties. A stream of JSON that declares none has none here. */
    List<Field> fields();

    /** The same, as DESCRIBE shows them. */
    default List<Column> columns() {
        return fields().stream()
                .map(field -> Types.column(field.name(), field.type()))
                .toList();
    }
}
