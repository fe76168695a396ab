package io.geosieve.cli;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.DefaultOutOfMemoryHandler;
import java.nio.charset.StandardCharsets;

/**
 * Ends the process where Hazelcast would shut its member down for want of memory. With a full heap, that shutdown may
 * stop halfway, and so may an orderly exit. This allocates nothing.
 */
final class OutOfMemoryExit extends DefaultOutOfMemoryHandler {
    private final byte[] message =
            "geosieve: out of memory. Give it more, as in JAVA_OPTS=-Xmx8g\n".getBytes(StandardCharsets.UTF_8);
    private final Runtime runtime = Runtime.getRuntime();
    private final Terminal terminal;

    private OutOfMemoryExit(Terminal terminal) {
        this.terminal = terminal;
    }

    static void install(Terminal terminal) {
        Hazelcast.setOutOfMemoryHandler(new OutOfMemoryExit(terminal));
    }

    @Override
    public void onOutOfMemory(OutOfMemoryError error, HazelcastInstance[] members) {
        try {
            terminal.err().write(message, 0, message.length);
        } finally {
            runtime.halt(1);
        }
    }
}
