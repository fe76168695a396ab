package io.geosieve.node;

import com.hazelcast.core.IndeterminateOperationStateException;
import com.hazelcast.map.MapInterceptor;
import io.geosieve.client.GeoSieve;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnstartedJobIT {
    private static final AtomicBoolean FAILED = new AtomicBoolean();

    @TempDir
    Path folder;

    /** As when a backup's member dies during the write. */
    private static final class FailOnce implements MapInterceptor {
        @Override
        public Object interceptPut(Object old, Object record) {
            if (record.toString().contains("history-") && !FAILED.getAndSet(true)) {
                throw new IndeterminateOperationStateException("a backup has not answered");
            }
            return null;
        }

        @Override
        public Object interceptGet(Object value) {
            return null;
        }

        @Override
        public Object interceptRemove(Object value) {
            return null;
        }

        @Override
        public void afterGet(Object value) {}

        @Override
        public void afterPut(Object value) {}

        @Override
        public void afterRemove(Object value) {}
    }

    @Test
    void jobWhoseRecordCouldNotBeStoredIsSubmittedAgain() throws Exception {
        try (Members members = new Members(folder, 1).start();
                GeoSieve geo = members.client().connect()) {
            members.node(0).member().getMap("__jet.records").addInterceptor(new FailOnce());
            geo.execute("CREATE STREAM fleet WITH (columns = 'vid BIGINT, time', retention = '1d')");
            geo.stream("fleet").send(List.of(Map.of("vid", 1, "time", Instant.now())));
            Members.await("the failure", FAILED::get);
            Members.await(
                    "the history",
                    () -> geo.query("SHOW HISTORY").toList().get(0).integer("records") == 1);
        }
    }
}
