package io.geosieve.sqltest;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import io.geosieve.node.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection of the SDK, and a folder of input files. */
public final class SqlClient implements AutoCloseable {
    /** The sources and not the build's copy, since a run may rewrite them. */
    public static final Path RESOURCES = Path.of("src/test/resources");

    private static final Pattern FILE = Pattern.compile("(?<=FROM )'([\\w.-]+)'");
    private static final Pattern MISTAKABLE = Pattern.compile("|NULL|true|false|[-+.\\d][-+.:\\dETZe]*");

    public final GeoSieve geo;
    private final Runnable stopMembers;
    private final Path folder;

    SqlClient(Path folder, GeoSieve geo, Runnable stopMembers) throws IOException {
        this.folder = folder;
        this.geo = geo;
        this.stopMembers = stopMembers;
        file("zones.geojson", Files.readString(RESOURCES.resolve("sql/zones.geojson")));
    }

    /** With members in this process, which end when it is closed. Their data-dir is {@code data} in the folder. */
    public static SqlClient start(Path folder, int size) throws Exception {
        Members members = new Members(folder.resolve("data"), size).start();
        return new SqlClient(folder, members.client().connect(), members::close);
    }

    /** The cells in a form that shows their types: 1 is an integer, 1.0 a double and '1' a text. */
    static String line(Row row) {
        return line(row, row.columns());
    }

    static String line(Row row, List<String> columns) {
        return columns.stream().map(column -> cell(row.get(column))).collect(Collectors.joining(", "));
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof String text && MISTAKABLE.matcher(text).matches()) {
            return "'" + text + "'";
        }
        return value == null ? "NULL" : value.toString();
    }

    void file(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);
    }

    void file(String name, String header, Stream<String> records) throws IOException {
        file(name, records.collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** Runs statements in which {@code FROM 'name'} is a file of the folder. */
    Rows run(String sql) {
        List<String> files = new ArrayList<>();
        // A parameter that is padded to the name's length keeps the column numbers in error messages.
        String text = FILE.matcher(sql).replaceAll(name -> {
            files.add(folder.resolve(name.group(1)).toString());
            return "?" + " ".repeat(name.group().length() - 1);
        });
        return geo.query(text, files.toArray());
    }

    List<String> lines(String sql, @Nullable Object... parameters) {
        return geo.query(sql, parameters).toList().stream().map(SqlClient::line).toList();
    }

    String withoutFolder(String text) {
        return text.replace(folder + folder.getFileSystem().getSeparator(), "");
    }

    @Override
    public void close() {
        geo.close();
        stopMembers.run();
    }
}
