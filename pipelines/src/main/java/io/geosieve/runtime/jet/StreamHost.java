package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.rows.RowLogs;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.Position;
import io.geosieve.runtime.MemberShare;
import io.geosieve.state.StateFolder;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** What a member offers to the jobs of continuous plans. Their processors find it in its user context. Thread-safe. */
public final class StreamHost {
    private static final String KEY = StreamHost.class.getName();
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Connections connections;
    private final Histories histories;
    private final RowLogs rowLogs;
    private final Function<StreamSource, StreamLog> streamLogs;
    private final long startedMillis = System.currentTimeMillis();
    private final Function<String, StateFolder> stateFolders;
    private final Map<String, ClusterExecution> runs = new ConcurrentHashMap<>();
    private volatile ObjDoubleConsumer<String> resultDelays = (plan, seconds) -> {};

    private StreamHost(
            Connections connections,
            Histories histories,
            RowLogs rowLogs,
            Function<StreamSource, StreamLog> streamLogs,
            Function<String, StateFolder> stateFolders) {
        this.streamLogs = streamLogs;
        this.stateFolders = stateFolders;
        this.histories = histories;
        this.rowLogs = rowLogs;
        this.connections = connections;
    }

    public static StreamHost install(
            HazelcastInstance member,
            Connections connections,
            Histories histories,
            RowLogs rowLogs,
            Function<StreamSource, StreamLog> streamLogs,
            Function<String, StateFolder> stateFolders) {
        StreamHost host = new StreamHost(connections, histories, rowLogs, streamLogs, stateFolders);
        member.getUserContext().put(KEY, host);
        return host;
    }

    /** Empty on a member that is still starting, or that runs one command only. */
    static Optional<StreamHost> find(HazelcastInstance member) {
        return Optional.ofNullable((StreamHost) member.getUserContext().get(KEY));
    }

    /** Waits a little, since a job may spread to a member that has only just joined. */
    static StreamHost of(HazelcastInstance member) {
        long began = System.nanoTime();
        while (!member.getUserContext().containsKey(KEY) && System.nanoTime() - began < PATIENCE.toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        return (StreamHost) Objects.requireNonNull(member.getUserContext().get(KEY), "a member is not ready");
    }

    /** Returns when the scanners of every member use the layers and tables that are now in the grid. */
    public static void refreshEverywhere(HazelcastInstance member) throws InterruptedException, ExecutionException {
        for (Future<Boolean> done :
                member.getExecutorService(KEY).submitToAllMembers(new Refresh()).values()) {
            done.get();
        }
    }

    /** This member's part of each running plan, by plan id. */
    public Map<String, MemberShare> shares() {
        Map<String, MemberShare> shares = new TreeMap<>();
        runs.forEach((plan, run) -> shares.put(plan, run.share()));
        return shares;
    }

    /** Hears the plan, and the seconds from the arrival of a record to the rows that it caused. */
    public void onResult(ObjDoubleConsumer<String> listener) {
        resultDelays = listener;
    }

    public Histories histories() {
        return histories;
    }

    StateFolder stateFolder(String planId) {
        return stateFolders.apply(planId);
    }

    RowLogs rowLogs() {
        return rowLogs;
    }

    Feed newLogFeed(StreamSource source, List<Position> start) {
        return streamLogs.apply(source).newFeed(source, start, startedMillis);
    }

    Connections connections() {
        return connections;
    }

    Map<String, ClusterExecution> runs() {
        return runs;
    }

    void noteResult(String planId, double seconds) {
        resultDelays.accept(planId, seconds);
    }

    private static final class Refresh implements Callable<Boolean>, HazelcastInstanceAware, Serializable {
        /** Longer than a scanner waits for a block, after which it looks at the version again. */
        private static final long POLL_MILLIS = 50;

        private transient @Nullable HazelcastInstance member;

        @Override
        public void setHazelcastInstance(HazelcastInstance instance) {
            member = instance;
        }

        @Override
        public Boolean call() throws InterruptedException {
            of(Objects.requireNonNull(member)).runs.values().forEach(ClusterExecution::refresh);
            Thread.sleep(POLL_MILLIS);
            return true;
        }
    }
}
