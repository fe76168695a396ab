package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.Messages;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The messages of the bundles that have been fetched. */
final class FetchedMessages implements TopicConsumer.Fetched {
    private final Deque<Bundle> bundles = new ArrayDeque<>();

    /** It stands on the next message, which is in the first bundle. */
    private final Unbundler messages = new Unbundler();

    private @Nullable KafkaException failure;

    private record Bundle(int partition, long from, ByteBuffer bytes) {}

    /** Takes one of the {@link Bundles}, from an offset on: a fetch begins with a whole batch. */
    void add(int partition, long from, ByteBuffer bundle) {
        bundles.add(new Bundle(partition, from, bundle));
        if (bundles.size() == 1) {
            settle();
        }
    }

    @Override
    public boolean isEmpty() {
        return bundles.isEmpty();
    }

    @Override
    public int partition() {
        return bundles.element().partition();
    }

    @Override
    public long offset() {
        return messages.offset();
    }

    @Override
    public void moveTo(Messages block, long end) {
        int partition = partition();
        while (!isEmpty() && partition() == partition && !block.isFull()) {
            if (!moveSome(block, end)) {
                bundles.remove();
                settle();
            }
        }
    }

    @Override
    public void check() {
        KafkaException thrown = failure;
        failure = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Also frees a decompressor's native memory. */
    void clear() {
        bundles.clear();
        messages.close();
    }

    /** Tells whether the first bundle has more. */
    private boolean moveSome(Messages block, long end) {
        try {
            while (messages.offset() < end) {
                block.add(messages.offset(), messages.value());
                if (!messages.next()) {
                    return false;
                }
                if (block.isFull()) {
                    return true;
                }
            }
        } catch (KafkaException e) {
            failure = e;
        }
        return false;
    }

    /** Finds the first wanted message of the bundles. */
    private void settle() {
        try {
            for (; failure == null && !isEmpty(); bundles.remove()) {
                messages.open(bundles.element().bytes());
                while (messages.next()) {
                    if (messages.offset() >= bundles.element().from()) {
                        return;
                    }
                }
            }
        } catch (KafkaException e) {
            failure = e;
        }
        clear();
    }
}
