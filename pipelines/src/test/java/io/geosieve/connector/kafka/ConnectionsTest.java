package io.geosieve.connector.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.error.UsageException;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    @Test
    void interceptorIsRefusedAndNotPassedOver() {
        Connections connections = new Connections(
                Map.of("prod", Map.of("interceptor.classes", "example.Decrypter")), UnaryOperator.identity());

        assertThatThrownBy(() -> connections.newConsumer(KafkaTopic.parse("kafka://prod/taxis")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("Take interceptor.classes out");
    }
}
