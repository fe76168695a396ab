package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.BroadcastKey;
import com.hazelcast.jet.core.Inbox;
import com.hazelcast.jet.core.Outbox;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.kafka.impl.WriteKafkaP;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.RowMessages;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.error.InputException;
import io.geosieve.model.GridNames;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan's rows through the transactional sink of Jet's Kafka connector. The sink is made on the member, so that a
 * connection's secrets are in no job record, and its failures are passed on without them.
 */
public final class KafkaSink implements Processor {
    private static final System.Logger LOG = System.getLogger(KafkaSink.class.getName());

    static final String VERTEX = "write-kafka";

    private final Connections connections;
    private final KafkaTopic topic;
    private final Consumer<String> losses;
    private final Processor sink;

    /** Whether the connector has been given rows since it last prepared a transaction. */
    private boolean written;

    /** @param losses hears of rows that will never be in the topic */
    public <T> KafkaSink(
            KafkaTopic topic,
            Connections connections,
            Function<T, ProducerRecord<String, String>> toMessage,
            Consumer<String> losses) {
        this.connections = connections;
        this.topic = topic;
        this.losses = losses;
        sink = WriteKafkaP.supplier(connections.ofProducer(topic), toMessage, true)
                .get();
    }

    /** Throws {@link InputException} if the plan's rows could never be written. */
    public static void check(StreamPlan plan, KafkaTopic topic, Topics topics) {
        // The form of the connector's ids, with a job that does not exist.
        String id = "jet.job-0000-0000-0000-0000." + StreamJobs.name(plan.id()) + "." + VERTEX + ".0-0";
        topics.checkWritable(
                topic,
                id,
                plan.plan().root().cells().size() > plan.plan().columns().size()
                        || !plan.plan().keyColumns().isEmpty());
    }

    static KafkaSink of(StreamPlan plan, KafkaTopic topic, HazelcastInstance member) {
        RowMessages messages = new RowMessages(plan.name(), plan.plan().root());
        return new KafkaSink(
                topic,
                StreamHost.of(member).connections(),
                (List<@Nullable Object> row) ->
                        new ProducerRecord<>(topic.topic(), messages.key(row).orElse(null), messages.value(row)),
                loss -> {
                    LOG.log(System.Logger.Level.WARNING, "the query " + plan.name() + " has lost rows: " + loss);
                    member.getMap(GridNames.LOST_ROWS).set(plan.id(), loss);
                });
    }

    @Override
    public boolean isCooperative() {
        return false;
    }

    /**
     * The connector recovers only the transactions that go with its processor's index. There is one sink, on whichever
     * member merges, so it is always told that it is the first of one.
     */
    @Override
    public void init(Outbox outbox, Context context) throws Exception {
        Object alone = Proxy.newProxyInstance(
                Context.class.getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "globalProcessorIndex" -> 0;
                    case "totalParallelism" -> 1;
                    default -> method.invoke(context, arguments);
                });
        sink.init(outbox, (Context) alone);
    }

    @Override
    public void process(int ordinal, Inbox inbox) {
        written = true;
        guarded(() -> {
            sink.process(ordinal, inbox);
            return true;
        });
    }

    @Override
    public boolean tryProcess() {
        return guarded(sink::tryProcess);
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
        return true;
    }

    /**
     * The connector writes under two transactional ids in turn, and would change over at a snapshot without rows too. New
     * rows would then go under the id that the last complete snapshot names. A recovery from that snapshot would commit
     * them, and then make them again. So the connector is not told of such a snapshot.
     */
    @Override
    public boolean snapshotCommitPrepare() {
        written = written && !guarded(sink::snapshotCommitPrepare);
        return !written;
    }

    @Override
    public boolean snapshotCommitFinish(boolean success) {
        return guarded(() -> sink.snapshotCommitFinish(success));
    }

    /**
     * The snapshot names at most one transaction, which the connector now commits. It passes over one that the broker has
     * aborted, just as over one that an earlier recovery has committed, so only the broker can tell whether rows are lost.
     */
    @Override
    public void restoreFromSnapshot(Inbox inbox) {
        Map.Entry<?, ?> saved = (Map.Entry<?, ?>) Objects.requireNonNull(inbox.peek());
        // It prints as "ID,producerId=...", and offers its id in no other way.
        String id = ((BroadcastKey<?>) saved.getKey()).key().toString().split(",", 2)[0];
        guarded(() -> {
            sink.restoreFromSnapshot(inbox);
            if (new Topics(connections).wasAborted(topic, id)) {
                losses.accept(topic + ": about a second of rows, from before "
                        + Instant.now().truncatedTo(ChronoUnit.SECONDS)
                        + ", are missing from the topic. The broker aborted their transaction, which an outage kept open"
                        + " for longer than the connection's transaction.timeout.ms");
            }
            return true;
        });
    }

    @Override
    public void close() throws Exception {
        sink.close();
    }

    private boolean guarded(BooleanSupplier step) {
        try {
            return step.getAsBoolean();
        } catch (KafkaException e) {
            throw new InputException(connections.explain(topic, e));
        }
    }
}
