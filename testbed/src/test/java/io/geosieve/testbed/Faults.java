package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Does harm to a cluster, and repairs it. A fault lasts until the repair, so those of a round overlap. */
final class Faults {
    /** The members give one of theirs up after 5 s of silence, and a client after 10 s. */
    private static final int SHORT_PAUSE_MILLIS = 3000;

    private static final int LONG_PAUSE_MILLIS = 12_000;
    /** Checkpoints are a second apart, and a fault should strike at any point between two. */
    private static final int JITTER_MILLIS = 1000;

    private static final int THREAD_DUMP_MILLIS = 2000;
    private static final int SEGMENT_HEADER_BYTES = 44;

    private final Members members;
    private final List<String> hosts;
    private final Sandbox sandbox;
    private final SmallDisk disk;
    private final DrillSenders senders;
    private final Random random;

    private final List<String> struck = new ArrayList<>();
    private final Set<Integer> dead = new HashSet<>();
    private final Set<Integer> paused = new HashSet<>();
    private final Set<Integer> cutOff = new HashSet<>();
    private final Map<Fault, Runnable> repairs = new EnumMap<>(Fault.class);

    Faults(Members members, List<String> hosts, Sandbox sandbox, SmallDisk disk, DrillSenders senders, Random random) {
        this.members = members;
        this.hosts = hosts;
        this.sandbox = sandbox;
        this.disk = disk;
        this.senders = senders;
        this.random = random;
    }

    /** Each fault so far, with its victims. */
    List<String> struck() {
        return List.copyOf(struck);
    }

    /** Returns when all members have been ready. They may not have found each other yet. */
    void strikeAndRepair(List<Fault> round) {
        round.forEach(this::strike);
        repair();
    }

    /** Has the members print their threads, and copies the data-dir, which ends with the sandbox. */
    void keepEvidence(Path folder) {
        List<Integer> living =
                all().filter(member -> members.process(member).isAlive()).toList();
        signal("QUIT", living);
        sleep(THREAD_DUMP_MILLIS);
        signal("STOP", living);
        sandbox.run(
                "cp",
                "-a",
                disk.root().toString(),
                folder.resolve("data-at-failure").toString());
    }

    /** Does nothing if the fault is in force already, or has no victim left. */
    private void strike(Fault fault) {
        List<Integer> victims = victims(fault);
        if (victims.isEmpty() || repairs.containsKey(fault) || (fault == Fault.SPLIT && hosts.size() == 1)) {
            return;
        }
        sleep(random.nextInt(JITTER_MILLIS));
        assertNoneEndedByItself();
        struck.add(fault + " " + victims);
        tell("fault " + struck.size() + ": " + fault + " " + victims);
        switch (fault) {
            case KILL_ONE, KILL_TWO, KILL_ALL -> end("KILL", victims);
            case TERMINATE_ONE, TERMINATE_TOGETHER -> end("TERM", victims);
            case TERMINATE_IN_TURN -> victims.forEach(member -> end("TERM", List.of(member)));
            case SHORT_PAUSE -> {
                signal("STOP", victims);
                sleep(random.nextInt(SHORT_PAUSE_MILLIS));
                signal("CONT", victims);
            }
            case LONG_PAUSE -> pause(victims);
            case SPLIT -> {
                cutOff.addAll(victims);
                repairs.put(fault, sandbox.cut(hosts.get(victims.get(0)), "all"));
                awaitMajority();
            }
            case FULL_DISK -> {
                boolean serving = hasMajority();
                repairs.put(fault, disk.fill());
                if (serving) {
                    senders.awaitRefusalOrProgress();
                }
            }
            case TORN_WRITE -> {
                end("KILL", victims);
                // A crash can tear no write on a disk that takes none.
                repairs.getOrDefault(Fault.FULL_DISK, () -> {}).run();
                repairs.remove(Fault.FULL_DISK);
                tearLogs();
            }
        }
    }

    private void repair() {
        if (!dead.isEmpty() && random.nextBoolean()) {
            awaitMajority();
        }
        tell("repair");
        repairs.values().forEach(Runnable::run);
        repairs.clear();
        assertNoneEndedByItself();
        members.start(dead.stream().mapToInt(Integer::intValue).toArray());
        Stream.of(dead, paused, cutOff).forEach(Set::clear);
    }

    static void tell(String event) {
        System.out.println(Instant.now() + " " + event);
    }

    /** In random order. */
    private List<Integer> victims(Fault fault) {
        List<Integer> living = new ArrayList<>(all().filter(member -> !dead.contains(member))
                .filter(member -> fault == Fault.TORN_WRITE || !paused.contains(member))
                .toList());
        Collections.shuffle(living, random);
        int most = switch (fault) {
            case KILL_ONE, TERMINATE_ONE, SHORT_PAUSE, LONG_PAUSE, SPLIT -> 1;
            case KILL_TWO -> 2;
            default -> hosts.size();
        };
        return living.subList(0, Math.min(most, living.size()));
    }

    private void end(String signal, List<Integer> victims) {
        signal(signal, victims);
        victims.forEach(member -> members.process(member).status());
        dead.addAll(victims);
    }

    private void pause(List<Integer> victims) {
        signal("STOP", victims);
        paused.addAll(victims);
        repairs.put(
                Fault.LONG_PAUSE,
                () -> signal(
                        "CONT",
                        victims.stream()
                                .filter(member -> !dead.contains(member))
                                .toList()));
        if (!awaitMajority()) {
            sleep(LONG_PAUSE_MILLIS);
        }
    }

    /** If the members that are unharmed can serve, waits until they have taken records of every sender. */
    private boolean awaitMajority() {
        if (hasMajority()) {
            senders.awaitProgress();
        }
        return hasMajority();
    }

    private boolean hasMajority() {
        long unharmed = all().filter(member -> Stream.of(dead, paused, cutOff).noneMatch(set -> set.contains(member)))
                .count();
        return unharmed > hosts.size() / 2 && !repairs.containsKey(Fault.FULL_DISK);
    }

    private void tearLogs() {
        Map<Path, Path> newest = new HashMap<>();
        Random tears = new Random(random.nextLong());
        try (Stream<Path> files = Files.walk(disk.root())) {
            files.filter(file -> file.toString().endsWith(".log"))
                    .sorted()
                    .forEach(segment -> newest.put(segment.getParent(), segment));
            assertThat(newest).as("the logs in the data-dir").isNotEmpty();
            for (Path segment : newest.values()) {
                // A header is synced before any entry follows it.
                if (Files.size(segment) < SEGMENT_HEADER_BYTES) {
                    continue;
                }
                byte[] tail = new byte[1 + tears.nextInt(5000)];
                tears.nextBytes(tail);
                Files.write(segment, tears.nextBoolean() ? tail : halfAnEntry(segment), StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of the segment's first, which begins with its length. */
    private static byte[] halfAnEntry(Path segment) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(segment));
        if (bytes.limit() < SEGMENT_HEADER_BYTES + Integer.BYTES) {
            return new byte[0];
        }
        int half = Math.max(0, Math.min(bytes.getInt(SEGMENT_HEADER_BYTES) / 2, bytes.limit() - SEGMENT_HEADER_BYTES));
        return Arrays.copyOfRange(bytes.array(), SEGMENT_HEADER_BYTES, SEGMENT_HEADER_BYTES + half);
    }

    private void assertNoneEndedByItself() {
        all().filter(member -> !dead.contains(member))
                .map(members::process)
                .forEach(process ->
                        assertThat(process.isAlive()).as(process::tail).isTrue());
    }

    private void signal(String signal, List<Integer> victims) {
        if (!victims.isEmpty()) {
            sandbox.run(Stream.concat(
                            Stream.of("sh", "-c", "kill -s \"$0\" \"$@\"", signal),
                            victims.stream()
                                    .map(member -> "" + members.process(member).pid()))
                    .toArray(String[]::new));
        }
    }

    private Stream<Integer> all() {
        return IntStream.range(0, hosts.size()).boxed();
    }

    private static void sleep(int millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
}
