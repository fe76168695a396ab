package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.TimeUse;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.parquet.Codecs;
import io.geosieve.model.Spelled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFilesTest {
    @TempDir
    Path folder;

    private Path write(String fields, Map<String, String> metadata, int rows, BiConsumer<Group, Integer> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path file = folder.resolve("points.bin");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withExtraMetaData(metadata)
                .withRowGroupRowCountLimit(3000)
                .build()) {
            for (int i = 0; i < rows; i++) {
                Group row = new SimpleGroup(schema);
                fill.accept(row, i);
                writer.write(row);
            }
        }
        return file;
    }

    @Test
    void typedColumnsAreReadAcrossRowGroups() throws IOException {
        String fields = "required group at { required float lon; optional binary lat (STRING); } repeated int32 tags;"
                + " required int64 time (TIMESTAMP(MICROS,false)); optional int32 fare (DECIMAL(9,2));";
        Path file = write(fields, Map.of(), 10_000, (row, i) -> {
            row.addGroup("at").append("lon", 1.5f).append("lat", i == 7000 ? "" : "2.5");
            row.append("time", 1_700_000_000_000_000L + i * 1000L);
            if (i > 0) {
                row.append("fare", i);
            }
        });
        Reading reading =
                Reading.of(options().needsTime(true).zone(ZoneOffset.ofHours(1)).values(List.of("fare")), file);
        assertThat(reading.rows())
                .hasSize(9999)
                .startsWith(List.of(1.5, 2.5, "2023-11-14T21:13:20Z", Double.NaN))
                .endsWith(List.of(1.5, 2.5, "2023-11-14T21:13:29.999Z", 99.99));
        assertThat(reading.warnings()).contains("missing_coordinate", "row 7001");
    }

    @Test
    void geoParquetPointsFollowTheirCoordinateSystem() throws IOException {
        String geo = "{'columns':{'geometry':{'crs':{'id':{'authority':'EPSG','code':32618}}}}}".replace('\'', '"');
        byte[] point = ByteBuffer.allocate(21)
                .put((byte) 0)
                .putInt(1)
                .putDouble(500_000)
                .putDouble(0)
                .array();
        Path file = write(
                "optional binary geometry;",
                Map.of("geo", geo),
                1,
                (row, i) -> row.append("geometry", Binary.fromConstantByteArray(point)));
        assertThat((double) Reading.of(options(), file).column(0).get(0)).isCloseTo(-75, within(1e-9));
    }

    @Test
    void truncatedOrPipedFileFails() throws IOException {
        Path file = write(
                "required int32 lon; required double lat;",
                Map.of(),
                1,
                (row, i) -> row.append("lon", 1).append("lat", 2.0));
        byte[] bytes = Files.readAllBytes(file);
        assertThatThrownBy(() -> Reading.of(bytes, options())).hasMessageContaining("not from a pipe");
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 20));
        assertThatThrownBy(() -> Reading.of(options(), file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("truncated");
    }

    @Test
    void fieldsKeepTheirTypesAndEveryDigitInAFileWithoutCoordinates() throws IOException {
        String columns =
                "required int64 id; required binary wide (DECIMAL(20,0)); optional boolean ok; optional binary tag (STRING); required double x; required int64 seen (TIMESTAMP(MILLIS,true));";
        long id = (1L << 53) + 1;
        Path file = write(columns, Map.of(), 2, (row, i) -> {
            row.append("id", id + i)
                    .append(
                            "wide",
                            Binary.fromConstantByteArray(BigInteger.valueOf(id).toByteArray()))
                    .append("x", 0.5)
                    .append("seen", 1000L);
            if (i == 0) {
                row.append("ok", true).append("tag", "007");
            }
        });
        List<Field> fields = Header.of(file, options().needsPosition(false).build()).names().stream()
                .map(name -> new Field(name, name.equals("seen") ? ValueType.TIME : ValueType.ANY))
                .toList();

        OffsetDateTime seen = Instant.ofEpochSecond(1).atOffset(ZoneOffset.UTC);
        assertThat(rows(file, fields))
                .containsExactly(
                        List.of(id, id, true, "007", 0.5, seen), Arrays.asList(id + 1, id, null, null, 0.5, seen));
    }

    @Test
    void idsThatWereStoredAsDoublesReadAsTheirDigits() throws IOException {
        double[] ids = {367_000_000, 17, -4, 2.5, 1e300};
        Path file = write("required double mmsi;", Map.of(), ids.length, (row, i) -> row.append("mmsi", ids[i]));

        assertThat(rows(file, List.of(new Field("mmsi", ValueType.TEXT))))
                .map(row -> row.get(0))
                .containsExactly("367000000", "17", "-4", "2.5", "1.0E300");
    }

    @Test
    void untypedStringsStayTheTextsThatTheyAre() throws IOException {
        List<String> codes = List.of("1.10", "17", "N/A");
        Path file = write(
                "required binary line (STRING);", Map.of(), codes.size(), (row, i) -> row.append("line", codes.get(i)));

        assertThat(rows(file, List.of(new Field("line", ValueType.ANY))))
                .map(row -> row.get(0))
                .containsExactly(new Spelled(1.1, "1.10", true), new Spelled(17L, null, true), "N/A");
    }

    private static List<List<Object>> rows(Path file, List<Field> fields) {
        Batch batch = new Batch(0, fields.size());
        try (PointSource source = PointFiles.open(
                List.of(file),
                InputStream.nullInputStream(),
                options().needsPosition(false).fields(fields).build(),
                new Rejects(true, null),
                warning -> {})) {
            source.newReader().readAll(source.nextBlock().orElseThrow(), batch);
        }
        return FieldsTest.rows(batch, fields.size());
    }

    @Test
    void typedDateNeedsItsHourAndAFloatMayBeNotAvailable() throws IOException {
        String fields = "required double lon; required double lat; required int32 date (DATE); required int32 %s;"
                + " required int32 mmsi; required float sog;";
        BiConsumer<Group, Integer> fill = (row, i) -> {
            row.append("lon", 1.5)
                    .append("lat", 2.5)
                    .append("date", 18_700)
                    .append("mmsi", 7)
                    .append("sog", 102.3f);
            row.add(3, 9);
        };
        ReadOptions.Builder hourly =
                options().needsTime(true).timeUse(TimeUse.MOMENT).values(List.of("sog"));
        Path file = write(fields.formatted("hour"), Map.of(), 1, fill);
        assertThat(Reading.of(hourly, file).text()).isEqualTo("1.5 2.5 2021-03-14T09:00:00Z NaN");

        Files.delete(file);
        write(fields.formatted("crew"), Map.of(), 1, fill);
        assertThatThrownBy(() -> Reading.of(hourly, file)).hasMessageContaining("without a time of day");
    }

    @Test
    void typedTimeOfDayIsJoinedWithItsDateAndHemispheresAreRead() throws IOException {
        String fields =
                "required double lon; required binary ew (STRING); required double lat; required binary ns (STRING);"
                        + " required int32 date (DATE); required int64 time (TIME(MICROS,false));";
        Path file = write(
                fields,
                Map.of(),
                1,
                (row, i) -> row.append("lon", 1.5)
                        .append("ew", "W")
                        .append("lat", 2.5)
                        .append("ns", "N")
                        .append("date", 18_700)
                        .append("time", 1_800_000_000L));
        assertThat(Reading.of(options().needsTime(true), file).text()).isEqualTo("-1.5 2.5 2021-03-14T00:30:00Z");
    }

    @Test
    void binaryTypesReadAsTheirUsualText() throws IOException {
        String columns =
                "required fixed_len_byte_array(16) id (UUID); required fixed_len_byte_array(12) took (INTERVAL);"
                        + " required binary doc (BSON); required binary line; required binary kind (ENUM);";
        Function<String, Binary> hex =
                digits -> Binary.fromConstantByteArray(HexFormat.of().parseHex(digits));
        Path file = write(
                columns,
                Map.of(),
                1,
                (row, i) -> row.append("id", hex.apply("00e1d2c3b4a5469788796a5b4c3d2e1f"))
                        .append("took", hex.apply("0100000002000000dc050000"))
                        .append("doc", hex.apply("0500000000"))
                        .append("line", hex.apply("010200000000000000"))
                        .append("kind", "bus"));
        List<Field> fields = Stream.of("id", "took", "doc", "line", "kind")
                .map(name -> new Field(name, ValueType.TEXT))
                .toList();

        assertThat(rows(file, fields))
                .containsExactly(List.of(
                        "00e1d2c3-b4a5-4697-8879-6a5b4c3d2e1f",
                        "P1M2DT1.5S",
                        "0500000000",
                        "010200000000000000",
                        "bus"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
    void pageWithoutValuesNeedsNoCompressedData(CompressionCodecName codec) throws IOException {
        assertThat(new Codecs()
                        .getDecompressor(codec)
                        .decompress(BytesInput.empty(), 0)
                        .size())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void legacyLz4IsReadWithOrWithoutHadoopsFrames(boolean framed) throws IOException {
        byte[] plain = "0123456789".repeat(60_000).getBytes(StandardCharsets.US_ASCII);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        if (framed) {
            try (OutputStream out = new Lz4HadoopStreams().createOutputStream(packed)) {
                out.write(plain);
            }
        } else {
            byte[] block = new byte[2 * plain.length];
            packed.write(block, 0, new Lz4Compressor().compress(plain, 0, plain.length, block, 0, block.length));
        }

        BytesInput page = new Codecs()
                .getDecompressor(CompressionCodecName.LZ4)
                .decompress(BytesInput.from(packed.toByteArray()), plain.length);

        assertThat(page.toInputStream().readNBytes((int) page.size())).isEqualTo(plain);
    }

    @Test
    void keysOfPartitionFoldersAreColumns() throws IOException {
        Path file = write("required int32 speed;", Map.of(), 2, (row, i) -> row.append("speed", 10 + i));
        Files.move(
                file,
                Files.createDirectories(folder.resolve("year=2024/van=a%20b")).resolve("part-0.parquet"));
        Field van = new Field("van", ValueType.ANY);

        assertThat(rows(folder, List.of(van, new Field("year", ValueType.ANY), new Field("speed", ValueType.ANY))))
                .containsExactly(List.of("a b", 2024L, 10L), List.of("a b", 2024L, 11L));
        assertThat(rows(folder, List.of(van))).containsExactly(List.of("a b"), List.of("a b"));
    }
}
