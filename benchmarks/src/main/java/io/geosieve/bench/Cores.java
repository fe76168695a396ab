package io.geosieve.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cores to which {@code taskset} can hold a process. */
final class Cores {
    static final String TASKSET = "/usr/bin/taskset";

    private Cores() {}

    static boolean canPinTwo() {
        return Runtime.getRuntime().availableProcessors() > 1 && Files.isExecutable(Path.of(TASKSET));
    }

    /** The numbers of the first so many that this process may use. */
    static List<String> first(int count) throws IOException {
        String list = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("Cpus_allowed_list:"))
                .findAny()
                .orElseThrow()
                .replaceAll("[^\\d,-]", "");
        return Stream.of(list.split(","))
                .map(range -> range.split("-"))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .limit(count)
                .mapToObj(Integer::toString)
                .toList();
    }
}
