package io.geosieve.node.session;

import io.geosieve.node.catalog.DataDir;
import java.time.Duration;
import java.util.Map;

/**
 * Where and how a member runs.
 *
 * @param embedded whether its one client is the process itself, so that files are read in place
 * @param lease how long a SELECT outlives the last sign of its client
 * @param kafka the client properties of each named connection
 */
public record MemberContext(
        DataDir dir, boolean embedded, int clusterSize, Duration lease, Map<String, Map<String, String>> kafka) {
    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return dir.root().toString();
    }
}
