package io.geosieve.sql;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Table;
import io.geosieve.format.points.TableFile;
import io.geosieve.format.points.field.Excerpt;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A table, without its rows. */
public record TableDefinition(String name, List<Field> fields) implements Definition {
    public record Read(TableDefinition definition, Table table) {}

    /** The file holds what the statement names. */
    public static Read read(Statement.CreateTable statement, Path file, Consumer<String> warnings) {
        Options with = statement.options();
        with.allowOnly("table", List.of("columns", "separator", "encoding"));
        List<Field> declared = Types.declared(with);
        List<String> given = declared.stream().map(Field::name).toList();
        List<List<String>> rows = with.place()
                .check(() -> TableFile.read(
                        file,
                        statement.file(),
                        ReadOptions.builder()
                                .columns(given)
                                .separator(with.text("separator"))
                                .encoding(with.text("encoding"))
                                .build(),
                        warnings));
        List<String> names = rows.get(0);
        List<Field> fields = declared.isEmpty()
                ? names.stream().map(name -> new Field(name, ValueType.ANY)).toList()
                : declared;
        Table table = new Table(
                names,
                rows.stream().skip(1).map(Collections::<Object>unmodifiableList).toList());
        fields.forEach(field -> table.misfit(field).ifPresent(text -> {
            throw with.place("columns")
                    .error("the column " + field.name() + " holds \"" + Excerpt.of(text)
                            + "\", which does not fit its type");
        }));
        fields.forEach(field -> table.strayWord(field)
                .ifPresent(text -> warnings.accept(
                        statement.name() + ": the column " + Excerpt.of(field.name()) + " holds numbers, but also \""
                                + Excerpt.of(text) + "\", which is NULL where a number is needed.")));
        return new Read(new TableDefinition(statement.name(), fields), table);
    }
}
