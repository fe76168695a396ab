package io.geosieve.node.http;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Follower;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Feature;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.Service;
import io.geosieve.node.session.CatalogInspector;
import io.geosieve.node.session.QueryState;
import io.geosieve.node.session.RefusedException;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.jet.LayerStore;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A member's cluster. Statements and rows go the way of any client's, and so survive the loss of other members. */
public final class ClusterBackend implements Backend, AutoCloseable {
    private static final Connection.Timeouts TIMEOUTS =
            new Connection.Timeouts(Duration.ofSeconds(10), Duration.ofSeconds(20), Duration.ofMinutes(10));

    private final HazelcastInstance member;
    private final Service desk;
    private final Supplier<CatalogInspector> inspector;
    private final Connection connection;

    /** The {@code inspector} throws while the member cannot serve. */
    public ClusterBackend(HazelcastInstance member, Service desk, Supplier<CatalogInspector> inspector) {
        this.member = member;
        this.desk = desk;
        this.inspector = inspector;
        connection = Connection.within(member, TIMEOUTS);
    }

    @Override
    public ClusterFacts status() {
        Reply reply = desk.answer(new Request.Status());
        if (reply instanceof Reply.Failure failure) {
            throw new RefusedException(failure.kind(), failure.message());
        }
        return ClusterFacts.of((Reply.Page) reply);
    }

    @Override
    public List<String> queries() {
        return inspector.get().queryNames();
    }

    @Override
    public QueryFacts query(String name) {
        CatalogInspector.Sight sight = inspector.get().query(name);
        CatalogEntry entry = sight.entry();
        QueryState state = sight.state();
        Optional<Plan> plan = sight.plan();
        return new QueryFacts(
                entry.name(),
                entry.id(),
                entry.sql(),
                String.valueOf(state.cells().get(0)),
                state.problem().or(state::warning).orElse(null),
                ResultColumns.entries(plan.map(Plan::columns).orElse(List.of())),
                plan.map(QueryFacts::keysOf).orElse(List.of()),
                sight.layer().map(CatalogEntry::name).orElse(null),
                sight.layer().map(CatalogEntry::id).orElse(null),
                plan.map(QueryFacts.Limits::of).orElse(null),
                state.progress()
                        .filter(now -> now.reportedMillis() > 0)
                        .map(QueryFacts.Progress::of)
                        .orElse(null));
    }

    @Override
    public List<Feature> layer(String name) {
        return new LayerStore(member).load(inspector.get().layer(name).name()).features();
    }

    @Override
    public Result follow(String query, Start start) {
        return Follower.of(connection().orElseThrow(), query, start);
    }

    @Override
    public Optional<Connection> connection() {
        // A member that cannot serve says so at once, and its client may try another.
        Objects.requireNonNull(inspector.get());
        return Optional.of(connection);
    }

    @Override
    public Optional<Service> service() {
        return Optional.of(desk);
    }

    @Override
    public void close() {
        connection.close();
    }
}
