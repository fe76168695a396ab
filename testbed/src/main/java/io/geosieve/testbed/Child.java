package io.geosieve.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** A child process whose output goes to a file. It is killed when this process ends. */
public final class Child implements AutoCloseable {
    private static final int TAIL_CHARS = 4000;

    private final Process process;
    private final Path log;
    private final Thread reaper;

    public Child(List<String> command, Map<String, String> environment, Path log) {
        this.log = log;
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // A member would leave its token in the user's own home folder, and a client would find the user's.
        builder.environment().put("HOME", String.valueOf(log.toAbsolutePath().getParent()));
        builder.environment().keySet().removeIf(name -> name.startsWith("GEOSIEVE_"));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reaper = new Thread(this::destroy);
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** The project's top folder. */
    public static Path home() {
        Path home = Path.of(System.getProperty("geosieve.home", "."))
                .toAbsolutePath()
                .normalize();
        while (!Files.exists(home.resolve("bin/geosieve"))) {
            home = Objects.requireNonNull(home.getParent(), "run this within the project");
        }
        return home;
    }

    /** A program of this JDK. */
    public static String jdk(String program) {
        return Path.of(System.getProperty("java.home"), "bin", program).toString();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The end of its output. */
    public String tail() {
        String output = output();
        return log.getFileName() + ":\n" + output.substring(Math.max(0, output.length() - TAIL_CHARS));
    }

    /** Waits until it is ready, and fails at once if it ends instead. */
    public void awaitReady(BooleanSupplier ready) {
        Await.until(() -> ready.getAsBoolean() || !isAlive(), this::tail);
        if (!isAlive()) {
            throw new IllegalStateException("it has ended: " + tail());
        }
    }

    /** Waits for its end, and returns its exit status. */
    public int status() {
        return status(Await.PATIENCE);
    }

    public int status(Duration patience) {
        Await.until(patience, () -> !isAlive(), this::tail);
        return process.exitValue();
    }

    /** SIGTERM. */
    public int terminate() {
        process.destroy();
        return status();
    }

    /** SIGKILL, without waiting, so that several can die at once. */
    public void destroy() {
        List<ProcessHandle> own = process.descendants().toList();
        process.destroyForcibly();
        own.forEach(ProcessHandle::destroyForcibly);
    }

    /** SIGKILL. */
    @Override
    public void close() {
        destroy();
        status();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }
}
