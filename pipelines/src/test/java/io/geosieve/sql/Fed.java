package io.geosieve.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Position;
import io.geosieve.model.RowCodec;
import io.geosieve.sieve.RouteTable;
import io.geosieve.stream.Checkpoint;
import io.geosieve.stream.Collector;
import io.geosieve.stream.Feed;
import io.geosieve.stream.Messages;
import io.geosieve.stream.Scanner;
import io.geosieve.stream.Share;
import io.geosieve.stream.StreamPlan;
import io.geosieve.stream.StreamSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A continuous plan on two partitions in memory, with its scanners and its merge, and a clock that the test moves. */
final class Fed {
    private final Database db;
    private final Planned planned;
    private final RouteTable routes;
    private final List<List<String>> log = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Scanner> scanners = new ArrayList<>();
    private final Map<Long, List<String>> rows = new HashMap<>();
    private Collector collector;
    private long revision;
    private long nanos;

    private Fed(Database db, Planned planned) {
        this.db = db;
        this.planned = planned;
        this.routes = planned.plan().isShared() ? new RouteTable(() -> revision) : null;
        start(new Checkpoint("id", List.of(Position.at(0, 0), Position.at(1, 0)), Long.MIN_VALUE));
    }

    static Fed alone(Database db, String sql) {
        return new Fed(db, db.plan(sql));
    }

    /** A plan for queries like this one, with none yet. */
    static Fed shared(Database db, String sql) {
        return new Fed(db, Sharing.of(db.plan(sql)).orElseThrow().planned());
    }

    void join(long tag, String sql) {
        Sharing sharing = Sharing.of(db.plan(sql)).orElseThrow();
        assertThat(Sharing.shape(sharing.planned())).as(sql).isEqualTo(Sharing.shape(planned));
        revision++;
        routes.put(new RouteTable.Route(
                "route" + revision, tag, revision, RowCodec.decode(RowCodec.encode(sharing.keys()))));
    }

    /** One message, which is read at once. */
    void send(int partition, List<String> records) {
        log.get(partition).add(String.join("\n", records));
        report(scanners.get(partition));
    }

    /** Until the open windows are emitted as provisional. */
    void idle() {
        nanos += Duration.ofMinutes(1).toNanos();
        scanners.forEach(this::report);
    }

    void restart() {
        start(Checkpoint.of(collector.checkpoint()));
    }

    /** The tag of a plan that is not shared is 0. */
    List<String> rows(long tag) {
        return rows.getOrDefault(tag, List.of());
    }

    private void report(Scanner scanner) {
        collector.add(scanner.step().orElseGet(scanner::report), nanos);
    }

    private void start(Checkpoint from) {
        StreamPlan plan = planned.streamPlan();
        Share share = new Share(plan.plan(), db.data(plan.plan()), 2, true, () -> nanos, routes);
        scanners.clear();
        for (Position position : from.positions()) {
            Scanner.Start start =
                    new Scanner.Start(position.partition(), position.partition(), List.of(position), from.notBefore());
            scanners.add(new Scanner(
                    plan.plan(), share, start, Scanner.Source.of(plan, new LogFeed(position)), () -> nanos));
        }
        collector = new Collector(plan, share.data(), from, routes, this::take, nanos);
    }

    private void take(List<Object> row) {
        int width = planned.plan().columns().size();
        assertThat(row).hasSize(routes == null ? width : width + 1);
        rows.computeIfAbsent(routes == null ? 0 : (Long) row.get(width), tag -> new ArrayList<>())
                .add(Database.line(row.subList(0, width)));
    }

    private final class LogFeed implements Feed {
        private final Messages messages = new Messages(StreamSource.Format.CSV);
        private final int partition;
        private int offset;

        LogFeed(Position start) {
            partition = start.partition();
            offset = (int) start.offset();
        }

        @Override
        public Optional<Delivery> poll() {
            List<Delivery> blocks = new ArrayList<>();
            if (offset < log.get(partition).size()) {
                messages.add(
                        offset, ByteBuffer.wrap(log.get(partition).get(offset++).getBytes(StandardCharsets.UTF_8)));
                messages.drain(partition, nanos, 1, blocks::add);
            }
            return blocks.stream().findAny();
        }

        @Override
        public int partitionCount() {
            return log.size();
        }

        @Override
        public List<Position> positions() {
            return List.of(Position.at(partition, offset));
        }

        @Override
        public long quietNanos(int ours, long since) {
            return nanos - since;
        }
    }
}
