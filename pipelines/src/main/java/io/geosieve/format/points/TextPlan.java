package io.geosieve.format.points;

import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Content;
import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.bytes.FileCutter;
import io.geosieve.format.points.bytes.Framing;
import io.geosieve.format.points.bytes.StreamCutter;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.RecordScanner;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to find the records and fields of a text.
 *
 * @param start the byte of the first record
 * @param firstLine the number of its line
 * @param rewrite what turns the text from {@code start} on into lines, if it is not in lines
 * @param crs the coordinate system that the text names
 */
record TextPlan(
        int start,
        long firstLine,
        Framing framing,
        @Nullable UnaryOperator<InputStream> rewrite,
        Columns columns,
        Supplier<RecordScanner> scanners,
        Conventions.Marks marks,
        @Nullable String crs) {

    /** The text's records from {@code start} on, given all of it. */
    InputStream records(InputStream text) throws IOException {
        text.readNBytes(start);
        return rewrite == null ? text : rewrite.apply(text);
    }

    Cutter open(Origin origin, Buffers buffers) throws IOException {
        Content content = origin.open();
        if (content.verbatim() && rewrite == null && !origin.isPipe()) {
            content.text().close();
            return new FileCutter(origin.name(), origin.path(), start, framing, buffers);
        }
        return new StreamCutter(
                origin.name(), records(content.text()), start, content.stored()::delivered, framing, buffers);
    }
}
