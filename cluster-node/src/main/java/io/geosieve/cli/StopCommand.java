package io.geosieve.cli;

import io.geosieve.connection.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code geosieve stop}. */
@Command(
        name = "stop",
        description = "Save all state to the data-dir, and stop every member.",
        footer = "%nExample:%n  geosieve stop --cluster 127.0.0.1:5701")
final class StopCommand implements Runnable {
    @Mixin
    private ClusterFlags cluster;

    private final Terminal terminal;

    StopCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (Connection connection = cluster.connect()) {
            connection.stopCluster().forEach(terminal::warn);
        }
        terminal.say("all state is saved, and the cluster has stopped");
    }
}
