package io.geosieve.demo;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.control.Load;
import io.geosieve.data.Column;
import io.geosieve.model.Feature;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.node.http.Backend;
import io.geosieve.node.http.ClusterFacts;
import io.geosieve.node.http.QueryFacts;
import io.geosieve.node.http.ResultColumns;
import io.geosieve.node.session.RefusedException;
import io.geosieve.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The demo's one query, as the console sees it. The demo's thread tells it what happens, and any thread reads. */
public final class Exhibit implements Backend {
    private static final String QUERY = "speeds";
    private static final int WINDOWS_KEPT = 120;
    /** The demo's plan, as a user would write it for a stream. */
    private static final String SQL = """
            CREATE QUERY speeds AS
            SELECT d.name AS region,
              COUNT(*) AS count,
              SUM(f.speed) AS sum,
              AVG(f.speed) AS avg
            FROM fleet f
              [WINDOW INTERVAL '1' SECOND]
            JOIN districts d
              ON ST_Covers(d, f)
            GROUP BY d.name
            LATENCY WITHIN 1 SECOND""";

    private final Plan plan;
    private final String layer;
    private final List<Feature> districts;
    private final Heading heading;
    private final String id = UUID.randomUUID().toString();
    private final List<Delivery.Cells> windows = new ArrayList<>();
    private long forgotten;
    private volatile QueryFacts.@Nullable Progress progress;

    public Exhibit(Plan plan, String layer, List<Feature> districts) {
        this.plan = plan;
        this.layer = layer;
        this.districts = districts;
        heading = new Heading(
                plan.columns().stream().map(Column::name).toList(),
                plan.columns().stream().map(column -> column.type().name()).toList(),
                layer);
    }

    public synchronized void addWindow(List<List<@Nullable Object>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        windows.add(new Delivery.Cells(heading, List.copyOf(rows)));
        if (windows.size() > WINDOWS_KEPT) {
            windows.remove(0);
            forgotten++;
        }
        notifyAll();
    }

    public void report(Load load) {
        progress = new QueryFacts.Progress(
                System.currentTimeMillis(), load.offered(), load.kept(), 0, load.lagMicros() / 1e6);
    }

    @Override
    public ClusterFacts status() {
        ClusterFacts.Part member = new ClusterFacts.Part("embedded", "ready");
        return new ClusterFacts(
                true,
                List.of(),
                List.of(member),
                new ClusterFacts.Part("embedded", progress == null ? "idle" : "running"),
                List.of(new ClusterFacts.Part(QUERY, state())),
                List.of());
    }

    @Override
    public List<String> queries() {
        return List.of(QUERY);
    }

    @Override
    public QueryFacts query(String name) {
        require("query", name, QUERY);
        return new QueryFacts(
                QUERY,
                id,
                SQL,
                state(),
                null,
                ResultColumns.entries(plan.columns()),
                QueryFacts.keysOf(plan),
                layer,
                id,
                QueryFacts.Limits.of(plan),
                progress);
    }

    @Override
    public List<Feature> layer(String name) {
        require("layer", name, layer);
        return districts;
    }

    @Override
    public synchronized Result follow(String query, Start start) {
        require("query", query, QUERY);
        return new Visitor(forgotten + (start == Start.Fixed.NOW ? windows.size() : 0));
    }

    @Override
    public Optional<Connection> connection() {
        return Optional.empty();
    }

    private String state() {
        return progress == null ? "starting" : "running";
    }

    private static void require(String kind, String name, String only) {
        if (!name.equalsIgnoreCase(only)) {
            throw new RefusedException(
                    Reply.Failure.Kind.GONE, "no " + kind + " \"" + name + "\". The demo has only " + only);
        }
    }

    /** It holds nothing but its place, and ends when its thread is interrupted. */
    private final class Visitor implements Result {
        private long next;

        Visitor(long next) {
            this.next = next;
        }

        @Override
        public Optional<Heading> heading() {
            return Optional.of(heading);
        }

        @Override
        public boolean isEndless() {
            return true;
        }

        @Override
        public Delivery next() {
            synchronized (Exhibit.this) {
                try {
                    while (next >= forgotten + windows.size()) {
                        Exhibit.this.wait();
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancellationException("interrupted");
                }
                if (next < forgotten) {
                    next = forgotten;
                    return new Delivery.Missed(
                            false, "rows are missing here: they were overwritten before they were read");
                }
                return windows.get((int) (next++ - forgotten));
            }
        }
    }
}
