package io.geosieve.node.catalog;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.RouteChange;
import io.geosieve.runtime.jet.RouteBook;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of the catalog that may be large: the queries that share plans. Any number of them change with one write to
 * the data-dir. Every change is made under the catalog's lock.
 */
public final class Routes {
    /** The changes are condensed into one after this many, and one more for so many routes: so each costs the same on average. */
    private static final int FEWEST_CHANGES = 64;

    private static final int ROUTES_PER_CHANGE = 8;

    private final RouteBook book;
    private final RouteFiles files;

    Routes(HazelcastInstance member, DataDir dir) {
        book = RouteBook.of(member);
        files = new RouteFiles(dir);
    }

    /** As they are now. */
    public RouteBook current() {
        book.refresh();
        return book;
    }

    /** As they were lately. It needs no quorum. */
    public RouteBook known() {
        return book;
    }

    /** Returns once the change is on disk and in force. It has the revision after the {@link RouteBook#refresh current} one. */
    public void change(List<QueryRoute> added, List<String> removed) {
        long revision = book.refresh() + 1;
        if (revision - book.base() <= FEWEST_CHANGES + book.all().size() / ROUTES_PER_CHANGE
                && 2 * removed.size() < book.all().size()) {
            store(new RouteChange(revision, false, added, removed));
            return;
        }
        Map<String, QueryRoute> all = new LinkedHashMap<>();
        book.all().forEach(route -> all.put(route.entry().name(), route));
        removed.forEach(all::remove);
        added.forEach(route -> all.put(route.entry().name(), route));
        store(new RouteChange(revision, true, List.copyOf(all.values()), List.of()));
    }

    /** Makes the grid and the data-dir agree on whichever is newer. */
    void restore() {
        RouteChange stored = files.readAll();
        long held = book.newest();
        if (stored.revision() > 0 && stored.revision() >= held) {
            book.publish(stored);
        }
        long revision = book.refresh();
        if (revision > stored.revision()) {
            store(new RouteChange(revision, true, List.copyOf(book.all()), List.of()));
        }
    }

    private void store(RouteChange change) {
        files.write(change);
        book.publish(change);
        if (change.whole()) {
            files.deleteBefore(change.revision());
        }
    }
}
