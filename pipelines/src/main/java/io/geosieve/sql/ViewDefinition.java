package io.geosieve.sql;

import io.geosieve.data.Field;
import java.util.List;

/**
 * A query that others read by name. It is analyzed anew wherever it is read.
 *
 * @param columnNames new names for its first columns
 */
public record ViewDefinition(String name, List<String> columnNames, Statement.Select select) implements Definition {
    /** None, since they follow from what it reads. {@link Planner#columns} finds them. */
    @Override
    public List<Field> fields() {
        return List.of();
    }
}
