package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Content;
import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.bytes.FileCutter;
import io.geosieve.format.points.bytes.Limits;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.bytes.StreamCutter;
import io.geosieve.format.points.csv.CsvSyntax;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PointFilesTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write("lon,lat\n1,2\n".getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static PointSource open(Path file, Rejects rejects) {
        return PointFiles.open(
                List.of(file),
                InputStream.nullInputStream(),
                options().values(List.of("id")).build(),
                rejects,
                warning -> {});
    }

    /** Every quoted line would be a good row if a split fell into its field. Every 100th row is bad. */
    private static String trickyRows(int rows, List<Integer> badLines) {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder("id,note,lon,lat\r\n");
        int line = 2;
        for (int id = 0; id < rows; id++) {
            int breaks = id == rows / 2 ? 50_000 : random.nextInt(3) * random.nextInt(8);
            if (id % 100 == 99) {
                badLines.add(line);
            }
            text.append(id).append(breaks == 0 ? ",5\" nail," : ",\"" + "\r\n-1,\"\",1,1".repeat(breaks) + "\",");
            text.append(id % 100 == 99 ? "x" : "1").append(",2\r\n");
            line += breaks + 1;
        }
        return text.toString();
    }

    @Test
    void threadsReadEachRowOnceAndRejectsComeInOrder() throws Exception {
        List<Integer> badLines = new ArrayList<>();
        StringWriter written = new StringWriter();
        Map<Long, List<Double>> ids = new ConcurrentHashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (PointSource source = open(file("a.csv", trickyRows(60_000, badLines)), new Rejects(false, written))) {
            Callable<Void> read = () -> {
                PointReader reader = source.newReader();
                Batch batch = new Batch(1);
                for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                    reader.readAll(block.get(), batch);
                    ids.put(
                            block.get().sequence(),
                            Arrays.stream(batch.values(0), 0, batch.size())
                                    .boxed()
                                    .toList());
                    reader.finish();
                }
                return null;
            };
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(4, read))) {
                done.get();
            }
            assertThat(source.progress()).hasValue(1);
        } finally {
            threads.shutdown();
        }
        assertThat(LongStream.range(0, ids.size())
                        .mapToObj(ids::get)
                        .flatMap(List::stream)
                        .toList())
                .isEqualTo(IntStream.range(0, 60_000)
                        .filter(id -> id % 100 != 99)
                        .asDoubleStream()
                        .boxed()
                        .toList());
        assertThat(Pattern.compile(",(\\d+),bad_coordinate")
                        .matcher(written.toString())
                        .results()
                        .map(found -> Integer.valueOf(found.group(1))))
                .isEqualTo(badLines);
    }

    @Test
    void wrongGuessOfABlocksStartIsCorrected() throws Exception {
        Path file = file("a.csv", trickyRows(20_000, new ArrayList<>()));
        CsvSyntax syntax = new CsvSyntax((byte) ',');
        List<Cutter.Claim> claims = new ArrayList<>();
        List<Long> expected = new ArrayList<>();
        try (Cutter parallel = new FileCutter("a", file, 0, syntax, new Buffers());
                Cutter serial = new StreamCutter("a", Files.newInputStream(file), 0, () -> 0, syntax, new Buffers())) {
            for (Optional<Cutter.Claim> next;
                    (next = parallel.claim(claims.size(), 0)).isPresent();
                    claims.add(next.get())) {
                expected.add(
                        ((Span) serial.claim(claims.size(), 0).orElseThrow().complete()).offset());
            }
            // Last first, and each only once its successor waits, so that every block has to guess.
            Long[] offsets = new Long[claims.size()];
            List<Thread> threads = new ArrayList<>();
            for (int i = claims.size() - 1; i >= 0; i--) {
                int block = i;
                Thread thread = new Thread(() -> offsets[block] = offsetOf(claims.get(block)));
                threads.add(thread);
                thread.start();
                while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                    Thread.yield();
                }
            }
            for (Thread thread : threads) {
                thread.join();
            }
            assertThat(offsets).hasSizeGreaterThan(8).containsExactlyElementsOf(expected);
        }
    }

    private static long offsetOf(Cutter.Claim claim) {
        try {
            return ((Span) claim.complete()).offset();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void strictFailsOnTheFirstBadRowThoughALaterBlockFinishesFirst() throws IOException {
        Path file = file("a.csv", "id,lon,lat\n" + ("1,1,1\n".repeat(2000) + "2,x,1\n").repeat(5));
        try (PointSource source = open(file, new Rejects(true, null))) {
            Block first = source.nextBlock().orElseThrow();
            PointReader reader = source.newReader();
            reader.readAll(source.nextBlock().orElseThrow(), new Batch(1));
            reader.finish();
            reader.readAll(first, new Batch(1));
            assertThatThrownBy(reader::finish)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("line 2002:");
        }
    }

    @Test
    void folderIsItsDataFilesInNameOrderEachWithItsOwnColumns() throws IOException {
        file("b.jsonl", "{\"lat\":4,\"lon\":3}\nx");
        file("a.csv", "lon,lat\n1,2");
        Files.write(Files.createDirectory(folder.resolve("c")).resolve("part-0"), gzip("Y;X\n6;5\n"));
        file("d.csv", "");
        file("_SUCCESS", "");
        file("notes.md", "");
        Reading reading = Reading.of(options(), folder);
        assertThat(reading.text()).isEqualTo("1.0 2.0; 3.0 4.0; 5.0 6.0");
        assertThat(reading.warnings())
                .contains("d.csv is empty", "notes.md", "b.jsonl, line 2")
                .doesNotContain("SUCCESS");
    }

    private void partition(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve(name)).resolve("part-0"), text);
    }

    @Test
    void keysOfPartitionFoldersAreColumns() throws IOException {
        partition("day=1/van=a%2Fb+%C3%BC 100%", "lon,lat,note\n1,2,\"x,\"\"y\"\n" + "1,2,z\n".repeat(9));
        partition("day=2/van=__HIVE_DEFAULT_PARTITION__", "{\"lon\":1,\"lat\":2,\"note\":\"j\"}\n");
        partition("day=3/van=%22%22", "lon,lat,note\n1,2,q\n");
        partition("day=4/van=folder", "lon,lat,note,Van\n1,2,w,own\n");

        assertThat(texts(folder, "van", "note", "day").stream().distinct())
                .containsExactly(
                        List.of("a/b+ü 100%", "x,\"y", "1"),
                        List.of("a/b+ü 100%", "z", "1"),
                        Arrays.asList(null, "j", "2"),
                        List.of("\"\"", "q", "3"),
                        List.of("own", "w", "4"));
    }

    @Test
    void folderGivesADateOrAValueButDoesNotReplaceTheFilesOwnTime() throws IOException {
        partition("date=2024-03-05/load=7", "lon,lat,time\n1,2,10:00:00\nlon,lat,time\n");
        partition("date=2024-03-06/load=8", "lon,lat,pickup_time\n3,4,2024-03-07T01:00:00Z\n");

        Reading reading = Reading.of(options().needsTime(true).values(List.of("load")), folder);

        assertThat(reading.text()).isEqualTo("1.0 2.0 2024-03-05T10:00:00Z 7.0; 3.0 4.0 2024-03-07T01:00:00Z 8.0");
        assertThat(reading.rejected()).containsOnlyKeys("repeated_header");
    }

    @Test
    void missingFileFailsAtOnce() {
        assertThatThrownBy(() -> open(folder.resolve("a.csv"), new Rejects(false, null)))
                .hasMessageEndingWith("a.csv: no such file.");
    }

    @Test
    void gzipIsReadToItsLastMemberAndFailsWhereverItIsCut() throws IOException {
        int firstMember = gzip("lon,lat\n1,2\n").length;
        byte[] whole = gzip("lon,lat\n1,2\n", "3,4\n");
        assertThat(Reading.of(whole, options()).rows()).hasSize(2);
        IntStream.range(2, whole.length)
                .filter(length -> length != firstMember)
                .forEach(length -> assertThatThrownBy(() -> Reading.of(Arrays.copyOf(whole, length), options()))
                        .hasMessageContaining("truncated"));
        whole[whole.length - 6]++;
        assertThatThrownBy(() -> Reading.of(whole, options())).hasMessageContaining("damaged");
    }

    @Test
    void gzipMayEndInZerosButNotInGarbage() throws IOException {
        byte[] whole = gzip("lon,lat\n1,2\n");
        byte[] padded = Arrays.copyOf(whole, whole.length + 100);
        assertThat(Reading.of(padded, options()).text()).isEqualTo("1.0 2.0");
        padded[padded.length - 1] = 'x';
        assertThatThrownBy(() -> Reading.of(padded, options())).hasMessageContaining("damaged");
    }

    @Test
    void gzipMemberIsAwaitedFromAPipeThatHasNothingAvailable() throws IOException {
        InputStream pipe =
                new SequenceInputStream(new ByteArrayInputStream(gzip("one ")), new ByteArrayInputStream(gzip("two")));
        assertThat(Content.of(pipe, null).text()).hasContent("one two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void textIsReadInPlaceAndDecodedHoweverLateItsFirstAccentComes(String charset) throws IOException {
        List<String> names = List.of("Café", "É", "Zürich €", "Ålesund’s Øst");
        byte[] bytes = ("name,lon,lat\n" + "plain,1,1\n".repeat(50_000) + String.join(",1,1\n", names) + ",1,1\n")
                .getBytes(Charset.forName(charset));

        assertThat(Content.of(new ByteArrayInputStream(bytes), null).verbatim()).isTrue();
        assertThat(texts(Files.write(folder.resolve("a.csv"), bytes), "name").stream()
                        .skip(50_000)
                        .map(row -> row.get(0)))
                .containsExactlyElementsOf(names);
    }

    private static List<List<Object>> texts(Path input, String... columns) {
        List<Field> fields =
                Stream.of(columns).map(name -> new Field(name, ValueType.TEXT)).toList();
        List<List<Object>> rows = new ArrayList<>();
        try (PointSource source = PointFiles.open(
                List.of(input),
                InputStream.nullInputStream(),
                options().fields(fields).build(),
                new Rejects(true, null),
                warning -> {})) {
            PointReader reader = source.newReader();
            Batch batch = new Batch(0, fields.size());
            for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                reader.readAll(block.get(), batch);
                rows.addAll(FieldsTest.rows(batch, fields.size()));
                reader.finish();
            }
        }
        return rows;
    }

    @Test
    void zipHoldsOneFile() throws IOException {
        assertThat(Reading.of(zip("README.txt", "a.csv", "__MACOSX/._a.csv"), options())
                        .text())
                .isEqualTo("1.0 2.0");
        assertThatThrownBy(() -> Reading.of(zip("a.csv", "b.csv"), options())).hasMessageContaining("several files");
        assertThatThrownBy(() -> Reading.of(zip("[Content_Types].xml"), options()))
                .hasMessageContaining("Save it as CSV");
    }

    @Test
    void unzippingPastTheLimitFails() throws IOException {
        byte[] member = gzip("\n".repeat(32 << 20));
        InputStream members =
                new SequenceInputStream(Collections.enumeration(Stream.generate(() -> new ByteArrayInputStream(member))
                        .limit(40)
                        .toList()));
        assertThatThrownBy(() -> Content.of(members, null).text().transferTo(OutputStream.nullOutputStream()))
                .hasMessageContaining("over 1 GiB");
    }

    @Test
    void recordPastTheLimitFailsButAnUnclosedQuoteDoesNot() throws IOException {
        String start = "lon,lat,note\n1,1,a\n1,1,b\n1,1,";
        Path tooLong = file("a.csv", start + "x".repeat(Limits.RECORD_BYTES + (1 << 20)));
        assertThatThrownBy(() -> Reading.of(options(), tooLong)).hasMessageContaining("limit of 16 MiB");
        Path unclosed = file("b.csv", start + "\"\n" + ("1,1," + "x".repeat(1000) + "\n").repeat(18_000));
        assertThat(Reading.of(options(), unclosed).rows()).hasSize(18_002);
    }
}
