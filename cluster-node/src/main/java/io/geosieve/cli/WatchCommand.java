package io.geosieve.cli;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Follower;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code geosieve watch}. */
@Command(
        name = "watch",
        description =
                "Follow the rows of a named query, until Ctrl-C or until it is dropped. It goes on through failures and restarts.",
        footer = "%nExample:%n  geosieve watch speeds --from-start --cluster 127.0.0.1:5701")
final class WatchCommand implements Callable<Integer> {
    @Parameters(paramLabel = "QUERY", description = "As CREATE QUERY named it.")
    private String query = "";

    @Option(names = "--from-start", description = "Begin with the oldest row that the query's log still has.")
    private boolean fromStart;

    @Option(names = "--positions", description = "Add each row's position, as the column geosieve_position.")
    private boolean positions;

    @Option(names = "--after", paramLabel = "POSITION", description = "Begin with the row after this one.")
    private @Nullable String after;

    @Mixin
    private ClusterFlags cluster;

    @Mixin
    private OutputFlags output;

    private final Terminal terminal;

    WatchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (fromStart && after != null) {
            throw new UsageException("--from-start and --after both say where to begin. Give one of them");
        }
        Start start = after != null ? new Start.After(after) : fromStart ? Start.Fixed.OLDEST : Start.Fixed.NOW;
        try (OutputFiles files = new OutputFiles(List.of());
                Connection connection = cluster.connect()) {
            Result rows = Follower.of(connection, query, start);
            new ResultPrinter(terminal, connection, output.format(terminal), output.writer(terminal, files))
                    .follow(positions ? new PositionColumn(rows) : rows);
            files.commit();
        }
        return 0;
    }
}
