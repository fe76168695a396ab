package io.geosieve.cli;

import io.geosieve.connection.RequestException;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code geosieve} command. Its exit status is 0 when done, 1 on a failure and 2 on wrong usage. */
@Command(
        name = "geosieve",
        description = "Statistics per region and window for GPS points.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = "%nExample:%n  geosieve join trips.csv --regions districts.geojson --value fare --window 1h")
public final class Main {
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;
    private static final List<String> COMMANDS =
            List.of("join", "tracks", "demo", "sql", "node", "stop", "send", "watch", "status");

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the stack trace of a failure.")
    private boolean verbose;

    private final Terminal terminal;

    Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        System.setProperty("java.util.logging.manager", "io.geosieve.cli.NodeLog$Lasting");
        Signals.exit(new Main(Terminal.system()).run(arguments));
    }

    int run(String... arguments) {
        PrintWriter out = new PrintWriter(terminal.newOutWriter());
        CommandLine commands = new CommandLine(this);
        // Looking a command over takes time, so the others are left out when the first word names one.
        boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
        for (String name : named ? List.of(arguments[0]) : COMMANDS) {
            commands.addSubcommand(command(name));
        }
        commands.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((problem, given) -> wrongUsage(problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> failed(problem));
        try {
            if (arguments.length == 0) {
                commands.usage(commands.getErr());
                return WRONG_USAGE;
            }
            return commands.execute(arguments);
        } catch (Error e) {
            return failed(e);
        } finally {
            out.flush();
        }
    }

    private Object command(String name) {
        return switch (name) {
            case "join" -> new JoinCommand(terminal);
            case "tracks" -> new TracksCommand(terminal);
            case "demo" -> new DemoCommand(terminal);
            case "sql" -> new SqlCommand(terminal);
            case "node" -> new NodeCommand(terminal);
            case "stop" -> new StopCommand(terminal);
            case "send" -> new SendCommand(terminal);
            case "watch" -> new WatchCommand(terminal);
            case "status" -> new StatusCommand(terminal);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private int wrongUsage(ParameterException problem) {
        List<String> near = problem instanceof CommandLine.UnmatchedArgumentException unmatched
                ? unmatched.getSuggestions()
                : List.of();
        terminal.say("geosieve: " + problem.getMessage()
                + (near.isEmpty() ? "." : ". Did you mean " + String.join(" or ", near) + "?")
                + " See " + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return WRONG_USAGE;
    }

    private int failed(Throwable problem) {
        if (verbose) {
            problem.printStackTrace(terminal.err());
        }
        Throwable root = problem;
        while (!(root instanceof InputException) && root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof IOException && "Broken pipe".equals(root.getMessage())) {
            return 0; // The reader, such as head, has all that it wants.
        }
        terminal.say("geosieve: " + describe(root));
        return root instanceof UsageException || (root instanceof RequestException refused && refused.isWrongUsage())
                ? WRONG_USAGE
                : FAILED;
    }

    private static String describe(Throwable root) {
        if (root instanceof OutOfMemoryError) {
            return "out of memory. Give it more, as in JAVA_OPTS=-Xmx8g";
        }
        return root instanceof InputException || root instanceof IOException || root instanceof RequestException
                ? String.valueOf(root.getMessage())
                : "internal error: " + root + ". Run with --verbose for details";
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"geosieve " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
