package io.geosieve.connector.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.log.Log;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RowAppenderTest {
    private static final byte[] NOTHING_SAVED = new byte[0];

    @TempDir
    Path folder;

    /** The disk's work, which is done only when a test says so. */
    private final Deque<Runnable> disk = new ArrayDeque<>();

    private RowLogs logs;

    @BeforeEach
    void makeFolder() throws IOException {
        logs = new RowLogs(Files.createDirectory(folder.resolve("rows")));
    }

    @Test
    void eachRowIsLoggedOnceWhereverTheJobDiesAndWhicheverCheckpointItGoesBackTo() throws IOException {
        Random random = new Random(13);
        // Many rows are equal, and each run makes them in another order.
        List<Long> input = random.longs(600, 0, 40).boxed().toList();
        List<Map.Entry<Integer, byte[]>> checkpoints = new ArrayList<>(List.of(Map.entry(0, NOTHING_SAVED)));
        int done = 0;
        RowAppender job = null;
        while (done < input.size()) {
            checkpoints
                    .subList(Math.max(1, checkpoints.size() - random.nextInt(2)), checkpoints.size())
                    .clear();
            done = checkpoints.get(checkpoints.size() - 1).getKey();
            disk.clear();
            job = appender(List.of(), checkpoints.get(checkpoints.size() - 1).getValue());
            for (int steps = random.nextInt(8); steps > 0 && done < input.size(); steps--, done += 10) {
                List<Long> batch = new ArrayList<>(input.subList(done, done + 10));
                Collections.shuffle(batch, random);
                for (long value : batch) {
                    job.add(List.of(value), 0, false);
                }
                if (random.nextBoolean()) {
                    writeAll(job);
                } else {
                    job.step();
                    Optional.ofNullable(random.nextBoolean() ? disk.poll() : null)
                            .ifPresent(Runnable::run);
                }
                if (random.nextBoolean()) {
                    checkpoints.add(Map.entry(done + 10, job.save()));
                }
            }
        }
        writeAll(job);

        assertThat(logged()).extracting(row -> row.get(0)).containsExactlyInAnyOrderElementsOf(input);
        assertThat(read(0).next().row()).isEqualTo(input.size() + 1);
    }

    @Test
    void finalRowOfAWindowIsNotLoggedAgainWithOtherFiguresNorFollowedByAProvisionalOne() throws IOException {
        RowAppender first = appender(List.of(0), NOTHING_SAVED);
        first.add(List.of("08:00", 5.0), 0, true);
        first.add(List.of("08:00", 7.1), 0, false);
        first.add(List.of("08:01", 1.0), 0, true);
        writeAll(first);

        RowAppender second = appender(List.of(0), NOTHING_SAVED);
        second.add(List.of("08:00", 6.0), 0, true);
        second.add(List.of("08:00", 6.9), 0, false);
        second.add(List.of("08:01", 1.0), 0, true);
        second.add(List.of("08:01", 1.0), 0, false);
        writeAll(second);

        assertThat(logged())
                .containsExactly(
                        List.of("08:00", 5.0), List.of("08:00", 7.1), List.of("08:01", 1.0), List.of("08:01", 1.0));
    }

    @Test
    void rowsWaitWhileTheFolderIsAwayAndThePlanIsHeldOnceTheyAreMany() throws IOException {
        RowAppender job = appender(List.of(), NOTHING_SAVED);
        job.add(List.of("before"), 0, false);
        writeAll(job);
        Files.move(folder.resolve("rows"), folder.resolve("away"));
        int waiting = 0;
        for (; job.hasRoom(); waiting++) {
            job.add(List.of("x".repeat(100_000)), 0, false);
        }
        work(job, () -> job.problem().isPresent());
        assertThat(job.problem().orElseThrow()).contains("data-dir cannot be written");

        Files.move(folder.resolve("away"), folder.resolve("rows"));
        writeAll(job);
        assertThat(job.problem()).isEmpty();
        assertThat(job.hasRoom()).isTrue();
        assertThat(logged()).hasSize(1 + waiting);
    }

    @Test
    void jobThatWasTakenOverFailsAndLogsNothing() throws IOException {
        RowAppender paused = appender(List.of(), NOTHING_SAVED);
        writeAll(paused);
        writeAll(appender(List.of(), NOTHING_SAVED));
        paused.add(List.of("late"), 0, false);

        assertThatThrownBy(() -> writeAll(paused)).hasMessageContaining("taken over");
        assertThat(logged()).isEmpty();
    }

    @Test
    void sweepDeletesOnlyTheLogsOfEndedPlansAndOnlyAfterTheGrace() throws IOException {
        for (Log log : List.of(logs.rows("a/b"), logs.commits("a/b"), logs.rows(".."), logs.commits(".."))) {
            log.create();
        }
        logs.sweep(Set.of("a/b"), Duration.ofHours(1));
        assertThat(logs.rows("..").exists()).isTrue();

        logs.sweep(Set.of("a/b"), Duration.ZERO);
        assertThat(folder.resolve("rows").toFile().list()).containsExactlyInAnyOrder("a%2Fb.rows", "a%2Fb.commits");
    }

    private RowAppender appender(List<Integer> keyColumns, byte[] saved) {
        return new RowAppender(logs.rows("plan"), LogLimits.USUAL, keyColumns, false, saved, disk::add, end -> {});
    }

    private void writeAll(RowAppender job) {
        work(job, job::isWritten);
    }

    private void work(RowAppender job, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            job.step();
            Optional.ofNullable(disk.poll()).ifPresentOrElse(Runnable::run, () -> LockSupport.parkNanos(500_000));
        }
    }

    private Reply.Chunks read(long offset) throws IOException {
        return logs.read(new Request.Read("plan", offset, new long[0]), null);
    }

    private List<List<Object>> logged() throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (Reply.Chunks read = read(0);
                !read.chunks().isEmpty();
                read = read(read.next().offset())) {
            read.chunks().forEach(chunk -> rows.addAll(RowCodec.decode(chunk.rows())));
        }
        return rows;
    }
}
