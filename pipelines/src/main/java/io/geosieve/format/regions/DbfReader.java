package io.geosieve.format.regions;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dBASE table that holds a Shapefile's attributes, a record at a time. */
final class DbfReader {
    private static final int BLOCK_BYTES = 32;
    private static final int NAME_BYTES = 11;
    private static final int LENGTH_AT = 16;
    private static final int LANGUAGE_AT = 29;
    private static final byte END_OF_FIELDS = 0x0D;
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d++[.,]?\\d*+|[.,]\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern DATE = Pattern.compile("(?!0{8})(\\d{4})(\\d\\d)(\\d\\d)");

    private record Field(String name, char type, int offset, int length) {}

    private final DataInputStream in;
    private final DbfText text;
    private final List<Field> fields = new ArrayList<>();
    private final long records;
    private final byte[] record;

    /** Reads the header. {@code codePage} is the content of the .cpg file, or empty. */
    DbfReader(InputStream stream, String codePage, Notes notes) throws IOException {
        in = new DataInputStream(stream);
        ByteBuffer header = ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        in.readFully(header.array());
        records = Integer.toUnsignedLong(header.getInt(4));
        byte[] descriptors = new byte[Math.max(0, header.getChar(8) - BLOCK_BYTES)];
        record = new byte[header.getChar(10)];
        text = new DbfText(codePage, Byte.toUnsignedInt(header.get(LANGUAGE_AT)), notes);
        in.readFully(descriptors);
        int offset = 1;
        for (int at = 0;
                at + BLOCK_BYTES <= descriptors.length && descriptors[at] != END_OF_FIELDS;
                at += BLOCK_BYTES) {
            int length = Byte.toUnsignedInt(descriptors[at + LENGTH_AT]);
            char type = (char) Byte.toUnsignedInt(descriptors[at + NAME_BYTES]);
            fields.add(new Field(text.decode(descriptors, at, NAME_BYTES), type, offset, length));
            offset += length;
        }
        if (offset > record.length) {
            throw new BadRegions("the header of its .dbf is damaged.");
        }
    }

    long records() {
        return records;
    }

    /** The next record; empty if it is marked as deleted. */
    Optional<Attributes> next() throws IOException {
        in.readFully(record);
        if (record[0] == '*') {
            return Optional.empty();
        }
        Attributes attributes = new Attributes();
        for (Field field : fields) {
            if (field.type() == 'I' && field.length() == Integer.BYTES) {
                int number =
                        ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN).getInt(field.offset());
                attributes.putNumber(field.name(), Integer.toString(number));
            } else {
                put(attributes, field, text.decode(record, field.offset(), field.length()));
            }
        }
        return Optional.of(attributes);
    }

    private static void put(Attributes attributes, Field field, String value) {
        attributes.putMissing(field.name());
        if (value.isEmpty()) {
            return;
        }
        switch (field.type()) {
            case 'N', 'F' -> {
                if (NUMBER.matcher(value).matches()) {
                    attributes.putNumber(field.name(), Attributes.plainNumber(value.replace(',', '.')));
                } else if (value.charAt(0) != '*') {
                    attributes.putText(field.name(), value);
                }
            }
            case 'L' -> {
                if ("TtYyFfNn".contains(value)) {
                    attributes.putJson(field.name(), Boolean.toString("TtYy".contains(value)));
                }
            }
            case 'D' -> {
                Matcher date = DATE.matcher(value);
                if (date.matches()) {
                    attributes.putText(field.name(), date.replaceFirst("$1-$2-$3"));
                }
            }
            default -> attributes.putText(field.name(), value);
        }
    }
}
