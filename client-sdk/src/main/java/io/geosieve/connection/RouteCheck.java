package io.geosieve.connection;

import io.geosieve.model.GridNames;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds which of a plan's followers must leave it, since their query was replaced or dropped. */
final class RouteCheck {
    private final Connection connection;
    private final String plan;
    /** The revision of the cluster's routes at which all followers were in place. */
    private long verified = -1;

    /**
     * A follower that must leave the plan, once it has had the rest of its rows.
     *
     * @param successor null if its query was dropped
     */
    record Departure(Follower follower, Reply.@Nullable Route successor) {}

    RouteCheck(Connection connection, String plan) {
        this.connection = connection;
        this.plan = plan;
    }

    /** A follower has come whose route may be out of date. */
    void doubt() {
        verified = -1;
    }

    List<Departure> check(Collection<Follower> followers) {
        List<Departure> departures = new ArrayList<>();
        Collection<Follower> suspects = GridNames.isShared(plan) ? suspects(followers) : followers;
        long revision = verified;
        doubt();
        suspects.forEach(follower -> departure(follower).ifPresent(departures::add));
        verified = departures.isEmpty() ? revision : -1;
        return departures;
    }

    /** Takes a follower to its next place. {@code whole} tells whether it could read the plan's log to its end. */
    void leave(Departure departure, boolean whole) {
        Follower follower = departure.follower();
        Reply.Route successor = departure.successor();
        if (!whole
                || (successor != null
                        && successor.generation() > follower.place().route().generation() + 1)) {
            follower.offer(new Delivery.Missed(
                    false,
                    "rows from before the query was " + (successor != null ? "replaced" : "dropped")
                            + " may be missing here"));
        }
        if (successor == null) {
            follower.offer(new Delivery.End("the query was dropped", List.of()));
        } else {
            follower.moveTo(Follower.Place.first(successor, true));
            connection.readers().attach(follower);
        }
    }

    /** While no route of the cluster changes, this takes one small request. */
    private List<Follower> suspects(Collection<Follower> followers) {
        Reply.Verified now = verify(List.of());
        if (now.revision() != verified) {
            now = verify(
                    followers.stream().map(follower -> follower.place().route()).toList());
        }
        verified = now.revision();
        Set<Long> changed = Arrays.stream(now.changed()).boxed().collect(Collectors.toSet());
        return followers.stream()
                .filter(follower -> changed.contains(follower.place().route().tag()))
                .toList();
    }

    private Reply.Verified verify(List<Reply.Route> routes) {
        return (Reply.Verified) connection.askOnce(new Request.Verify(
                plan,
                routes.stream().mapToLong(Reply.Route::tag).toArray(),
                routes.stream().mapToLong(Reply.Route::generation).toArray()));
    }

    private Optional<Departure> departure(Follower follower) {
        Follower.Place place = follower.place();
        Reply.Route route = place.route();
        Reply.Route now;
        try {
            now = (Reply.Route) connection.askOnce(new Request.Follow(route.query(), true));
        } catch (RequestException e) {
            if (e.kind() == Reply.Failure.Kind.UNAVAILABLE) {
                throw e;
            } else if (e.kind() == Reply.Failure.Kind.GONE) {
                return Optional.of(new Departure(follower, null));
            }
            follower.fail(e);
            return Optional.empty();
        }
        if (!now.lineage().equals(route.lineage())) {
            return Optional.of(new Departure(follower, null));
        } else if (!now.plan().equals(plan) || now.tag() != route.tag()) {
            return Optional.of(new Departure(follower, now));
        }
        follower.moveTo(new Follower.Place(now, place.position(), place.exact()));
        return Optional.empty();
    }
}
