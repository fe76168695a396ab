package io.geosieve.node.session;

import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.RowCodec;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Sharing;
import java.util.Optional;

/**
 * A continuous query that may share a plan, as it was planned outside the catalog's lock. A running plan of its shape
 * proves that what it reads is still the same.
 *
 * @param keys its literals, as {@link RowCodec} rows
 */
record SharingCandidate(
        CatalogChanges.Wish wish, StatementAttempt attempt, Object shape, StreamSource stream, byte[] keys) {
    static Optional<SharingCandidate> of(CatalogChanges.Wish wish, StatementAttempt attempt, Planned alone) {
        return Sharing.of(alone)
                .map(sharing -> new SharingCandidate(
                        wish,
                        attempt,
                        sharing.shape(),
                        alone.streamPlan().streams().get(0),
                        RowCodec.encode(sharing.keys())));
    }

    /** Another query of this one's shape. */
    SharingCandidate like(CatalogChanges.Wish other, StatementAttempt itsAttempt, Sharing.Literals literals) {
        return new SharingCandidate(other, itsAttempt, shape, stream, RowCodec.encode(literals.keys()));
    }
}
