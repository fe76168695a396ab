package io.geosieve.node.http;

import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import io.geosieve.model.Heading;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as flat JSON objects, just as {@code --format jsonl} and Kafka have them. For one thread. */
final class RowText {
    private final StringWriter text = new StringWriter();
    private final RowWriter writer;

    RowText(Heading heading) {
        writer = OutputFormat.JSONL.open(text, ResultColumns.typed(heading), List.of());
    }

    /** It has no line break. */
    String of(List<@Nullable Object> row) {
        text.getBuffer().setLength(0);
        writer.write(row);
        writer.finish();
        return text.toString().strip();
    }
}
