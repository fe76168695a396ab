package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.instance.impl.OutOfMemoryHandlerHelper;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class GridShutdownTest {
    @Test
    void memberEndsWithAnErrorWhenHazelcastShutsDownWithoutAnEvent(@TempDir Path folder) throws Exception {
        try (Members members = new Members(folder, 1).start()) {
            OutOfMemoryHandlerHelper.tryShutdown(
                    ((HazelcastInstanceProxy) members.node(0).member()).getOriginal());

            assertThatThrownBy(members.node(0).ended()::get).hasMessageContaining("the grid has shut this member down");
            assertThat(members.http(0, "/health/ready").statusCode()).isEqualTo(503);
        }
    }
}
