package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import io.geosieve.data.Column;
import io.geosieve.model.Spelled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row as a flat JSON object. Numbers that JSON cannot express are null. */
final class JsonRows {
    private JsonRows() {}

    static JsonGenerator generator(Writer out) {
        try {
            return new JsonFactoryBuilder()
                    .rootValueSeparator("")
                    .characterEscapes(new EscapeControls())
                    .build()
                    .createGenerator(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(JsonGenerator json, List<Column> columns, List<@Nullable Object> row) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < columns.size(); i++) {
            json.writeFieldName(columns.get(i).name());
            Object cell = row.get(i);
            if (cell == null || (cell instanceof Double number && !Double.isFinite(number))) {
                json.writeNull();
            } else if (cell instanceof Boolean truth) {
                json.writeBoolean(truth);
            } else if (cell instanceof Number || (cell instanceof Spelled spelled && !spelled.quoted())) {
                json.writeNumber(CellText.of(cell));
            } else {
                json.writeString(CellText.of(cell));
            }
        }
        json.writeEndObject();
    }

    /** Escapes more than JSON demands, because JSON is often printed on a terminal. */
    private static final class EscapeControls extends CharacterEscapes {
        private static final int DELETE = 0x7F;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return SafeText.isControl(c) ? new SerializedString(String.format(Locale.ROOT, "\\u%04X", c)) : null;
        }
    }
}
