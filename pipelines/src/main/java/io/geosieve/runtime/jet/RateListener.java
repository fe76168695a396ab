package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.topic.ITopic;
import io.geosieve.control.Throttle;
import io.geosieve.model.GridNames;
import io.geosieve.model.RateOrder;
import java.util.UUID;

/** Passes the controller's orders for one plan on this member to its throttle. */
public final class RateListener implements AutoCloseable {
    private final ITopic<RateOrder> topic;
    private final UUID registration;

    public RateListener(HazelcastInstance member, String planId, Throttle throttle) {
        String self = member.getLocalEndpoint().getUuid().toString();
        topic = member.getReliableTopic(GridNames.RATE_TOPIC);
        registration = topic.addMessageListener(message -> {
            RateOrder order = message.getMessageObject();
            if (order.plan().equals(planId) && order.member().equals(self)) {
                throttle.obey(order);
            }
        });
        // A new listener misses earlier messages.
        RateOrder standing = member.<String, RateOrder>getMap(GridNames.RATES).get(Controller.key(planId, self));
        if (standing != null) {
            throttle.obey(standing);
        }
    }

    @Override
    public void close() {
        topic.removeMessageListener(registration);
    }
}
