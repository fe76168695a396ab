package io.geosieve.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.geosieve.geo.Layer;
import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionIndex;
import io.geosieve.geo.RegionLookup;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The join of a JSON Lines file with only the parser changed: Jackson's streaming one, with its fast double parsing, on
 * all cores, feeds GeoSieve's index in batches. A process of its own, so that it starts as cold as GeoSieve does.
 */
final class JacksonJoin {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int LONGEST_LINE = 1 << 10;
    private static final int BATCH = 4096;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    private final RegionLookup lookup;
    private final Answer.Tally tally;
    private final Matches matches = new Matches();
    private final double[] lon = new double[BATCH];
    private final double[] lat = new double[BATCH];
    private final double[] altitude = new double[BATCH];
    private final double[] value = new double[BATCH];
    private int size;

    private JacksonJoin(RegionIndex index) {
        lookup = index.newLookup();
        tally = new Answer.Tally(index.regionIds());
    }

    public static void main(String[] args) {
        RegionIndex index = RegionIndex.compile(Layer.of(Workload.features(Path.of(args[1]))), false);
        long start = System.nanoTime();
        Answer answer = join(Path.of(args[0]), index);
        System.err.println("{\"read_seconds\": " + (System.nanoTime() - start) / 1e9 + "}");
        answer.print(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
    }

    static Answer join(Path points, RegionIndex index) {
        AtomicLong nextBlock = new AtomicLong();
        Answer.Tally total = new Answer.Tally(index.regionIds());
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .mapToObj(core -> CompletableFuture.supplyAsync(
                        () -> new JacksonJoin(index).readBlocks(points, nextBlock), task -> new Thread(task).start()))
                .toList()
                .forEach(part -> total.addAll(part.join()));
        return total.answer();
    }

    /** A block owns the lines that start after its first line break, up to the first line break of the next. */
    private Answer.Tally readBlocks(Path points, AtomicLong nextBlock) {
        byte[] bytes = new byte[BLOCK_BYTES + LONGEST_LINE];
        try (RandomAccessFile file = new RandomAccessFile(points.toFile(), "r")) {
            for (long at = nextBlock.getAndAdd(BLOCK_BYTES);
                    at < file.length();
                    at = nextBlock.getAndAdd(BLOCK_BYTES)) {
                int length = (int) Math.min(bytes.length, file.length() - at);
                file.seek(at);
                file.readFully(bytes, 0, length);
                int from = at == 0 ? 0 : lineEnd(bytes, 0, length);
                parse(bytes, from, lineEnd(bytes, Math.min(BLOCK_BYTES, length), length));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        flush();
        return tally;
    }

    private static int lineEnd(byte[] bytes, int from, int length) {
        int at = from;
        while (at < length && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    private void parse(byte[] bytes, int from, int to) throws IOException {
        try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
            while (json.nextToken() == JsonToken.START_OBJECT) {
                for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                    json.nextToken();
                    switch (field) {
                        case "lon" -> lon[size] = json.getDoubleValue();
                        case "lat" -> lat[size] = json.getDoubleValue();
                        case "value" -> value[size] = json.getDoubleValue();
                        default -> json.skipChildren();
                    }
                }
                if (++size == BATCH) {
                    flush();
                }
            }
        }
    }

    private void flush() {
        lookup.match(lon, lat, altitude, size, matches);
        for (int pair = 0; pair < matches.size(); pair++) {
            tally.add(matches.region(pair), value[matches.row(pair)]);
        }
        size = 0;
    }
}
