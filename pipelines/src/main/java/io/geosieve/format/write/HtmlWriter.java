package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.data.Column;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The console's map as one page that needs no other file and no network. Scripts and styles are in it as data: URLs, and
 * the rows follow as one block of JSON, written as they come.
 */
final class HtmlWriter implements RowWriter {
    private static final String DATA = "{{data}}";

    private final Writer out;
    private final List<Column> columns;
    private final JsonGenerator json;
    private final String ending;

    HtmlWriter(Writer out, List<Column> columns, List<Feature> features) {
        this.out = out;
        this.columns = columns;
        String page = page();
        ending = page.substring(page.indexOf(DATA) + DATA.length());
        Writer data = new WithoutTags(out);
        json = JsonRows.generator(data);
        try {
            out.write(page, 0, page.indexOf(DATA));
            data.write("{\"layer\":");
            LayerJson.write(data, features);
            data.write(",\"columns\":");
            writeColumns();
            json.writeRaw(",\"rows\":");
            json.writeStartArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(List<@Nullable Object> row) {
        try {
            JsonRows.write(json, columns, row);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        try {
            json.writeEndArray();
            json.writeRaw('}');
            json.flush();
            out.append(ending).flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void flush() {
        try {
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeColumns() throws IOException {
        json.writeStartArray();
        for (Column column : columns) {
            json.writeStartObject();
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.type().name().toLowerCase(Locale.ROOT));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** A module at a data: URL has no neighbours, so it imports bare names, which an import map resolves. */
    private static String page() {
        String imports = WebFiles.usedBy("page.js").stream()
                .map(name -> "\"" + name + "\":\"" + dataUrl(name) + "\"")
                .collect(Collectors.joining(",\n", "{\"imports\":{", "}}"));
        return WebFiles.LINK
                .matcher(WebFiles.text("page.html"))
                .replaceAll(link -> dataUrl(link.group(1)))
                .replace("{{imports}}", imports)
                .replace("{{hash}}", hash(imports))
                .replace(
                        "{{licences}}",
                        "Leaflet: " + WebFiles.text("leaflet.txt") + "\nuPlot: " + WebFiles.text("uplot.txt"));
    }

    private static String dataUrl(String name) {
        String text = WebFiles.IMPORT.matcher(WebFiles.text(name)).replaceAll("$1");
        return "data:" + WebFiles.type(name) + ";charset=utf-8;base64,"
                + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String hash(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** In JSON a less-than sign stands only within strings, where its escape means the same and cannot end the block. */
    private static final class WithoutTags extends Writer {
        private final Writer out;

        WithoutTags(Writer out) {
            this.out = out;
        }

        @Override
        public void write(char[] text, int from, int length) throws IOException {
            out.write(new String(text, from, length).replace("<", "\\u003C"));
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
