package io.geosieve.connection;

import com.hazelcast.client.impl.management.ClientConnectionProcessListener;
import com.hazelcast.cluster.Address;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells a member that refuses a client from one that is away. Hazelcast's public API reports neither, and tries both for
 * ever. It calls this listener on one thread, in the order of events.
 */
final class Refusals implements ClientConnectionProcessListener {
    private @Nullable Address inThisRound;
    private volatile @Nullable Address afterWholeRound;

    @Override
    public void credentialsFailed(Address member) {
        inThisRound = member;
    }

    /** A round over all addresses begins, so none of the last round has admitted the client. */
    @Override
    public void possibleAddressesCollected(List<Address> addresses) {
        afterWholeRound = inThisRound;
    }

    /** A member that has refused, as {@code host:port}, once every other address has been tried too. */
    Optional<String> refuser() {
        return Optional.ofNullable(afterWholeRound).map(member -> member.getHost() + ":" + member.getPort());
    }
}
