package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.data.Batch;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Position;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.InlineRun;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.StoredContent;
import io.geosieve.sql.Definition;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.state.Accounts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** A history in a folder, with a map for the grid, a clock that tests move, and the stream v. */
public final class Store {
    public static final long START = Instant.parse("2026-03-02T08:00:00Z").toEpochMilli();

    public final MapShelf shelf = new MapShelf();
    final StreamDefinition stream;
    final Path folder;
    public History history;
    HistoryWriter archivist;
    long now = START;

    public Store(Path folder, String options) throws IOException {
        this(folder, "", options);
    }

    public Store(Path folder, String from, String options) throws IOException {
        this.folder = folder;
        String sql =
                "CREATE STREAM v " + from + " WITH (" + (options.contains("format = 'json'") ? "" : "format = 'csv', ")
                        + "retention = '30d', " + options + ")";
        stream = StreamDefinition.of(
                (Statement.CreateStream) Statements.parse(sql, List.of()).get(0), "fixed", null);
        history = new History(stream.history(), shelf, folder);
        history.folder().create(Manifest.first(List.of(Position.at(0, 0))));
        restart();
    }

    /** Another member takes over. */
    public void restart() {
        history.forget();
        history = new History(stream.history(), shelf, folder);
        archivist = new HistoryWriter(stream.retention(), () -> history);
    }

    /** Adds CSV lines to a partition as one chunk. */
    public void add(int partition, String lines) {
        HistoryPlan plan = stream.history();
        byte[] bytes = lines.getBytes(UTF_8);
        Batch batch = new Batch(0, plan.read().fields().size());
        stream.source()
                .textFormat(plan.read())
                .newReader(new Rejects(false, null))
                .readAll(TextBlock.of(bytes, 0, bytes.length, 0, partition, 0), batch);
        Records records = plan.newRecords();
        records.add(batch);
        shelf.notePartitions(partition + 1);
        PartitionTail tail = history.view().tail(partition);
        Chunk chunk = Chunk.after(
                tail, plan, records, 0, Position.at(partition, tail.position().offset() + 1), now);
        assertThat(shelf.add(chunk.key(), chunk.bytes())).isTrue();
    }

    public void flush() {
        pass(HistoryWriter.FLUSH_AGE);
    }

    /** Moves the clock, and lets the archivist do all that is then due. */
    void pass(Duration time) {
        now += time.toMillis();
        for (boolean busy = true; busy; ) {
            busy = archivist.step(now);
        }
    }

    public Planned plan(String sql) {
        return Planner.plan(
                "q", (Statement.Select) Statements.parse(sql, List.of()).get(0), new Schema() {
                    @Override
                    public Optional<Definition> find(String name) {
                        return Optional.of(stream);
                    }

                    @Override
                    public Collection<String> names() {
                        return List.of("v");
                    }
                });
    }

    public MemberShare share(String sql) {
        return share(plan(sql).plan());
    }

    private MemberShare share(Plan plan) {
        return new MemberShare(
                plan,
                SideInputs.load(
                        plan,
                        new StoredContent("", Map.of(), Map.of(), Map.of()),
                        SideInputs.reserve(Accounts.roomy()),
                        (side, rows) -> run(share(side), history.view(), rows)),
                1,
                System::nanoTime,
                null,
                Profile.NONE,
                Accounts.roomy());
    }

    public List<List<Object>> query(String sql) {
        return query(sql, history.view());
    }

    List<List<Object>> query(String sql, HistorySnapshot view) {
        MemberShare share = share(sql);
        List<List<Object>> rows = new ArrayList<>();
        run(share, view, RowReceiver.ofRows(share.plan().zone(), rows::add));
        return rows;
    }

    private static void run(MemberShare share, HistorySnapshot view, RowReceiver rows) {
        InlineRun.run(
                share,
                scan -> new Input.OfSplits(((HistoryScanSource) scan.source()).open(view, Accounts.roomy())),
                rows);
    }

    /** How many blocks the query reads. */
    long blocks(String sql) {
        HistorySource source = ((HistoryScanSource)
                        plan(sql).plan().branches().get(0).scan().source())
                .open(history.view(), Accounts.roomy());
        return Stream.generate(source::nextBlock).takeWhile(Optional::isPresent).count();
    }

    public static final class MapShelf implements ChunkStore {
        public final Map<String, byte[]> chunks = new ConcurrentHashMap<>();
        volatile Manifest manifest;
        volatile int partitions;
        private final AtomicBoolean called = new AtomicBoolean();
        /** Runs before each publication and removal, as the moments at which a member may die. */
        Runnable hazard = () -> {};

        @Override
        public long version() {
            return manifest().map(Manifest::version).orElse(0L);
        }

        @Override
        public Optional<Manifest> manifest() {
            return Optional.ofNullable(manifest);
        }

        @Override
        public void publish(Manifest newest) {
            hazard.run();
            manifest = newest;
        }

        @Override
        public int partitions() {
            return partitions;
        }

        @Override
        public void notePartitions(int count) {
            partitions = Math.max(partitions, count);
        }

        @Override
        public Map<String, byte[]> chunks(Collection<String> keys) {
            Map<String, byte[]> found = new HashMap<>();
            keys.forEach(key -> found.computeIfAbsent(key, chunks::get));
            return found;
        }

        @Override
        public boolean has(String key) {
            return chunks.containsKey(key);
        }

        @Override
        public boolean add(String key, byte[] chunk) {
            return chunks.putIfAbsent(key, chunk) == null;
        }

        @Override
        public void remove(Collection<String> keys) {
            for (String key : keys) {
                hazard.run();
                chunks.remove(key);
            }
        }

        @Override
        public Set<String> keys() {
            return new HashSet<>(chunks.keySet());
        }

        @Override
        public void call() {
            called.set(true);
        }

        @Override
        public boolean takeCall() {
            return called.getAndSet(false);
        }
    }
}
