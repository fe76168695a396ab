package io.geosieve.format.points.parquet;

import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.json.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeometryLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** A Parquet file's columns, by path. Those inside lists and maps are left out. */
public final class ParquetTable {
    private final Path path;
    private final List<ColumnDescriptor> columns;
    private final Map<String, String> geo = new HashMap<>();
    private final List<String> constants = new ArrayList<>();

    public ParquetTable(Path path) throws IOException {
        this.path = path;
        try (ParquetFileReader file = ParquetCutter.open(path)) {
            columns = file.getFileMetaData().getSchema().getColumns().stream()
                    .filter(column -> column.getMaxRepetitionLevel() == 0)
                    .toList();
            String metadata = file.getFileMetaData().getKeyValueMetaData().getOrDefault("geo", "{}");
            if (JsonFields.visit(metadata, Integer.MAX_VALUE, geo::put) != null) {
                throw new IOException("its GeoParquet metadata is not valid JSON");
            }
        }
    }

    /** Adds columns after the file's own, which have one value in all rows. {@link #names} does not list them. */
    public void addConstants(List<String> values) {
        constants.addAll(values);
    }

    public List<String> names() {
        return columns.stream()
                .map(column -> String.join(".", column.getPath()))
                .toList();
    }

    /** Whether the column is read as text: it may hold words, geometry or times of day. */
    public boolean isText(int column) {
        PrimitiveType type = columns.get(column).getPrimitiveType();
        return type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY
                || type.getLogicalTypeAnnotation() instanceof TimeLogicalTypeAnnotation;
    }

    /** The coordinate system that the file names for a column of geometry, or for its x or y. */
    public @Nullable String crs(int column) throws IOException {
        ColumnDescriptor descriptor = columns.get(column);
        String key = "columns." + descriptor.getPath()[0] + ".crs";
        Map<String, String> fields = new HashMap<>(geo);
        if (descriptor.getPrimitiveType().getLogicalTypeAnnotation() instanceof GeometryLogicalTypeAnnotation type
                && type.getCrs() != null
                && !fields.containsKey(key)) {
            fields.put(key, type.getCrs().replace("srid:", "EPSG:"));
            if (JsonFields.visit(type.getCrs(), Integer.MAX_VALUE, (field, text) -> fields.put(key + "." + field, text))
                    == null) {
                fields.put(key, JsonFields.NESTED);
            }
        }
        String crs = fields.getOrDefault(key, "");
        if (!crs.equals(JsonFields.NESTED)) {
            return crs.isEmpty() ? null : crs;
        }
        if (!fields.containsKey(key + ".id.code")) {
            throw new IOException("its coordinate system has no code. Give --crs");
        }
        return fields.get(key + ".id.authority") + ":" + fields.get(key + ".id.code");
    }

    /** Shows the visitor the texts of these columns, row by row, while it returns true. Timestamps are empty. */
    public void scan(int[] used, Predicate<IntFunction<String>> visitor) throws IOException {
        try (ParquetCutter cutter = cutter(used)) {
            for (Optional<RowBlock> next = cutter.next(0, 0); next.isPresent(); next = cutter.next(0, 0)) {
                RowBlock block = next.get();
                for (int i = 0; i < block.rows(); i++) {
                    int row = i;
                    if (!visitor.test(column -> block.vector(column) instanceof Vector.Timestamps
                            ? ""
                            : block.vector(column).text(row))) {
                        return;
                    }
                }
            }
        }
    }

    public Cutter open(int[] used) throws IOException {
        return cutter(used);
    }

    private ParquetCutter cutter(int[] used) throws IOException {
        Map<Integer, ColumnDescriptor> stored = new HashMap<>();
        Map<Integer, Vector> fixed = new HashMap<>();
        for (int place : used) {
            if (place < columns.size()) {
                stored.put(place, columns.get(place));
            } else {
                fixed.put(place, new Vector.Constant(constants.get(place - columns.size())));
            }
        }
        return new ParquetCutter(path, stored, fixed);
    }
}
