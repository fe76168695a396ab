package io.geosieve.node;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.model.Call;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.node.session.MemberContext;
import io.geosieve.node.session.QueryState;
import io.geosieve.node.session.RefusedException;
import io.geosieve.node.session.Session;
import io.geosieve.node.streams.HistoryState;
import io.geosieve.node.streams.Streams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What {@code geosieve status} shows: a row for each member, the controller and each query, and the problems as warnings. */
final class StatusReport {
    private static final Duration PROBE_WAIT = DataDir.PATIENCE.plusSeconds(2);
    private static final Heading HEADING = new Heading(
            List.of("kind", "name", "state", "lag_seconds", "sampling_rate", "offered", "rejected", "detail"),
            List.of("TEXT", "TEXT", "TEXT", "NUMBER", "NUMBER", "INTEGER", "INTEGER", "TEXT"),
            null);

    private final HazelcastInstance member;
    private final MemberContext site;
    private final MemberReadiness standing;
    private final RowCodec rows = new RowCodec();
    private final Set<String> problems = new LinkedHashSet<>();

    StatusReport(HazelcastInstance member, MemberContext site, MemberReadiness standing) {
        this.member = member;
        this.site = site;
        this.standing = standing;
    }

    /** Another member's reply, or a failure in its place. */
    static Reply await(Future<Reply> reply, Duration limit) {
        try {
            return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return RefusedException.explain(e);
        } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
            return new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, "it does not answer");
        }
    }

    Reply.Page page() {
        addMembers();
        if (standing.obstacle().isEmpty()) {
            Session session = standing.session();
            List<QueryState> queries = session.queries();
            addController(session.streams().controller(), !queries.isEmpty());
            queries.forEach(this::addQuery);
            session.histories().forEach(this::addHistory);
            problems.addAll(session.unusable());
        }
        return new Reply.Page(HEADING, rows.take(), null, List.copyOf(problems));
    }

    private void addMembers() {
        Map<String, Future<Reply>> probes = new TreeMap<>();
        member.getCluster()
                .getMembers()
                .forEach(each ->
                        probes.put(MemberReadiness.address(each), Call.send(member, each, new Request.Probe(null))));
        Optional<String> noQuorum = standing.missingQuorum();
        if (probes.size() < site.clusterSize()) {
            problems.add(noQuorum.orElse("only " + probes.size() + " of " + site.clusterSize() + " members are here"));
        }
        probes.forEach((address, probe) -> {
            Reply reply = await(probe, PROBE_WAIT);
            String problem = reply instanceof Reply.Failure failure ? failure.message() : null;
            rows.add(Arrays.asList(
                    "member",
                    address,
                    problem == null ? "ready" : "degraded",
                    null,
                    null,
                    null,
                    null,
                    reply instanceof Reply.Done done ? done.message() : problem));
            if (problem != null && noQuorum.isEmpty()) {
                problems.add("member " + address + ": " + problem);
            }
        });
    }

    private void addController(Optional<Streams.ControllerState> controller, boolean needed) {
        rows.add(Arrays.asList(
                "controller",
                controller.map(Streams.ControllerState::memberAddress).orElse(null),
                controller.isPresent() ? "running" : needed ? "missing" : "idle",
                null,
                null,
                null,
                null,
                controller.map(state -> "epoch " + state.epoch()).orElse(null)));
        if (controller.isEmpty() && needed) {
            problems.add("there is no controller, so members keep their sampling rates");
        }
    }

    private void addQuery(QueryState query) {
        List<@Nullable Object> row = new ArrayList<>(List.of("query", query.name()));
        row.addAll(query.cells());
        rows.add(row);
        query.problem().ifPresent(problem -> problems.add("query " + query.name() + ": " + problem));
    }

    private void addHistory(HistoryState history) {
        rows.add(Arrays.asList(
                "history",
                history.stream(),
                history.state(),
                history.lagSeconds(),
                null,
                history.offered(),
                history.rejected(),
                history.detail()));
        Optional.ofNullable(history.problem())
                .ifPresent(problem -> problems.add("history of " + history.stream() + ": " + problem));
    }
}
