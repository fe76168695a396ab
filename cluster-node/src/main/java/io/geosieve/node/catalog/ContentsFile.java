package io.geosieve.node.catalog;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.format.points.Table;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import io.geosieve.model.RowCodec;
import io.geosieve.sql.Contents;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.TableDefinition;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A table or layer that statements have written, as the data-dir has it. Every later release must read it. It is gzip, for
 * the checksum, of the number of receipts, each receipt's two texts, and then rows of {@link RowCodec}: the definition, the
 * names of the columns, their types, and each row or feature.
 */
public final class ContentsFile {
    private static final int MOST_RECEIPTS = 1000;

    /** What a statement was answered, so that it takes effect once even if its client sends it again. */
    public record Receipt(String statementId, String message) {}

    private ContentsFile() {}

    /** It keeps the last of the receipts. */
    public static byte[] encode(Contents contents, List<Receipt> receipts) {
        List<Field> fields = contents.definition().fields();
        RowCodec rows = new RowCodec();
        rows.add(
                contents.definition() instanceof LayerDefinition layer
                        ? Arrays.asList("layer", layer.name(), layer.idProperty(), layer.oneRegion(), layer.hasLevels())
                        : List.of("table", contents.definition().name()));
        rows.add(fields.stream().map(Field::name).toList());
        rows.add(fields.stream().map(field -> field.type().name()).toList());
        if (contents instanceof Contents.OfLayer layer) {
            layer.features()
                    .forEach(feature -> rows.add(List.of(
                            feature.regionId(),
                            new GeometryValue(feature.wkb()),
                            feature.properties(),
                            feature.floor(),
                            feature.ceiling())));
        } else {
            ((Contents.OfTable) contents).table().rows().forEach(rows::add);
        }
        List<Receipt> kept = receipts.subList(Math.max(0, receipts.size() - MOST_RECEIPTS), receipts.size());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            out.writeInt(kept.size());
            for (Receipt receipt : kept) {
                out.writeUTF(receipt.statementId());
                out.writeUTF(receipt.message());
            }
            out.write(rows.take());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Oldest first. */
    public static List<Receipt> receipts(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return receipts(new DataInputStream(new GZIPInputStream(in)));
        } catch (IOException e) {
            throw damaged(file, e);
        }
    }

    public static Contents read(Path file) {
        List<List<@Nullable Object>> rows;
        try (InputStream stored = Files.newInputStream(file);
                DataInputStream in = new DataInputStream(new GZIPInputStream(stored))) {
            receipts(in);
            rows = RowCodec.decode(in.readAllBytes());
        } catch (IOException e) {
            throw damaged(file, e);
        }
        List<@Nullable Object> head = rows.get(0);
        String name = (String) head.get(1);
        List<String> names = rows.get(1).stream().map(String::valueOf).toList();
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(
                        names.get(i), ValueType.valueOf((String) rows.get(2).get(i))))
                .toList();
        Stream<List<Object>> content = rows.stream().skip(3).map(List::copyOf);
        return "table".equals(head.get(0))
                ? new Contents.OfTable(new TableDefinition(name, fields), new Table(names, content.toList()))
                : new Contents.OfLayer(
                        new LayerDefinition(
                                name, fields, (String) head.get(2), (Boolean) head.get(3), (Boolean) head.get(4)),
                        content.map(row -> new Feature(
                                        (String) row.get(0),
                                        ((GeometryValue) row.get(1)).wkb(),
                                        (String) row.get(2),
                                        (Double) row.get(3),
                                        (Double) row.get(4)))
                                .toList());
    }

    private static List<Receipt> receipts(DataInputStream in) throws IOException {
        List<Receipt> receipts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            receipts.add(new Receipt(in.readUTF(), in.readUTF()));
        }
        return receipts;
    }

    private static InputException damaged(Path file, IOException cause) {
        return new InputException(
                file
                        + " is missing or damaged. Restore it from a backup, or replace what it holds with CREATE OR REPLACE",
                cause);
    }
}
