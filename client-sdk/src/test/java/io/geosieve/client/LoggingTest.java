package io.geosieve.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;

class LoggingTest {
    @Test
    void connectionIsQuietAndLeavesTheApplicationsOwnHazelcastItsVoice() throws IOException {
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger grid = Logger.getLogger("com.hazelcast");
        grid.setUseParentHandlers(false);
        grid.addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord record) {
                logged.add(record.getMessage());
            }
        });

        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> GeoSieve.builder()
                            .addresses("127.0.0.1:" + silent.getLocalPort())
                            .token("the-token-of-the-test")
                            .timeout(Duration.ofMillis(200))
                            .connect())
                    .isInstanceOf(UnavailableException.class);
        }
        com.hazelcast.logging.Logger.getLogger(grid.getName()).info("of the application");

        assertThat(logged).containsExactly("of the application");
        assertThat(System.getProperty("hazelcast.logging.type")).isNull();
    }
}
