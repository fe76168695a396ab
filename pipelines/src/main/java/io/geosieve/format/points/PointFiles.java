package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.PointSource;
import io.geosieve.format.write.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens files of points. */
public final class PointFiles {
    private static final Pattern DATA_FILE = Pattern.compile(
            "(?i)(?![._]|readme|licen[cs]e)(.*\\.(csv|tsv|psv|tab|txt|dat|json|jsonl|ndjson|geojson|geojsonl|geojsons|parquet|gz|zip)|part-[^.]*)");

    private PointFiles() {}

    /**
     * Looks at the start of every input, so that a missing file or column fails before any work. The path {@code -} is
     * {@code stdin}.
     */
    public static PointSource open(
            List<Path> inputs, InputStream stdin, ReadOptions options, Rejects rejects, Consumer<String> warnings) {
        return open(inputs, stdin, options, null, rejects, warnings);
    }

    /** The same, where the columns that the options find in the first input decide how all are read. */
    public static PointSource open(
            List<Path> inputs,
            InputStream stdin,
            ReadOptions options,
            @Nullable Function<FixColumns, ReadOptions> refining,
            Rejects rejects,
            Consumer<String> warnings) {
        List<Detected> files = new ArrayList<>();
        List<Path> paths = expand(inputs);
        ReadOptions refined = options;
        for (Path path : paths) {
            try {
                Origin origin = new Origin(path, stdin, options.encoding());
                if (refining != null && files.isEmpty()) {
                    refined = new Detector(options, warning -> {})
                            .detect(origin)
                            .map(first -> refining.apply(new FixColumns(origin.name(), first.columns())))
                            .orElse(options);
                }
                Optional<Detected> file =
                        new Detector(refined, warning -> warnings.accept(SafeText.forTerminal(warning))).detect(origin);
                if (file.isEmpty() && paths.size() > 1) {
                    warnings.accept(SafeText.forTerminal(Origin.name(path)) + " is empty.");
                }
                file.ifPresent(files::add);
            } catch (IOException e) {
                throw Origin.unreadable(Origin.name(path), e);
            }
        }
        if (files.isEmpty()) {
            throw new InputException(
                    paths.size() == 1
                            ? SafeText.forTerminal(Origin.name(paths.get(0))) + " is empty."
                            : "All inputs are empty.");
        }
        if (inputs.stream().anyMatch(Files::isDirectory)) {
            warnOfOthers(inputs, warnings);
        }
        warnOfTwins(paths, warnings);
        return new FileSource(Detected.settle(files), rejects);
    }

    /** Opens the files of one run as a source each, where each needs options of its own. */
    public static List<PointSource> openEach(
            List<Path> files,
            InputStream stdin,
            List<ReadOptions> options,
            Rejects rejects,
            Consumer<String> warnings) {
        List<Detected> inputs = new ArrayList<>();
        for (Path path : files) {
            ReadOptions own = options.get(inputs.size());
            try {
                inputs.add(new Detector(own, warning -> warnings.accept(SafeText.forTerminal(warning)))
                        .detect(new Origin(path, stdin, own.encoding()))
                        .orElseThrow(() -> new InputException(SafeText.forTerminal(Origin.name(path)) + " is empty.")));
            } catch (IOException e) {
                throw Origin.unreadable(Origin.name(path), e);
            }
        }
        return Detected.settle(inputs).stream()
                .<PointSource>map(file -> new FileSource(List.of(file), rejects))
                .toList();
    }

    /** The inputs, with each folder replaced by the data files in and below it, in name order. */
    public static List<Path> expand(List<Path> inputs) {
        if (inputs.stream().filter(Origin::isStdin).count() > 1) {
            throw new UsageException("Standard input (-) can be read only once.");
        }
        List<Path> files = new ArrayList<>();
        for (Path input : inputs) {
            if (!Origin.isStdin(input) && Files.isDirectory(input)) {
                List<Path> found =
                        visible(input).stream().filter(PointFiles::isData).toList();
                if (found.isEmpty()) {
                    throw new InputException(input + ": the folder has no CSV, JSON or Parquet files.");
                }
                files.addAll(found);
            } else if (Origin.isStdin(input) || Files.exists(input)) {
                files.add(input);
            } else {
                throw Origin.unreadable(input.toString(), new NoSuchFileException(input.toString()));
            }
        }
        return files;
    }

    private static boolean isData(Path file) {
        return DATA_FILE.matcher(file.getFileName().toString()).matches();
    }

    /** Unzipping in place leaves trips.csv beside trips.csv.gz, and two patterns may match the same file. */
    private static void warnOfTwins(List<Path> paths, Consumer<String> warnings) {
        Map<String, Path> seen = new HashMap<>();
        for (Path path : paths) {
            Path twin =
                    seen.put(path.toAbsolutePath().normalize().toString().replaceFirst("(?i)\\.(gz|zip)$", ""), path);
            if (twin != null) {
                warnings.accept(SafeText.forTerminal("Both " + twin + " and " + path
                        + " are read. If they hold the same points, those count twice."));
                return;
            }
        }
    }

    private static void warnOfOthers(List<Path> inputs, Consumer<String> warnings) {
        for (Path folder : inputs) {
            List<Path> others = Files.isDirectory(folder)
                    ? visible(folder).stream().filter(file -> !isData(file)).toList()
                    : List.of();
            if (!others.isEmpty()) {
                warnings.accept(SafeText.forTerminal("Skipped " + others.get(0)
                        + (others.size() > 1 ? " and " + (others.size() - 1) + " more" : "")
                        + ": not named like a data file. Name a file to have it read."));
            }
        }
    }

    /** Hidden names, and those such as _SUCCESS that jobs leave behind, are no part of the data. */
    private static List<Path> visible(Path folder) {
        if (Files.isDirectory(folder.resolve("_delta_log")) || Files.isDirectory(folder.resolve(".hoodie"))) {
            throw new InputException(
                    SafeText.forTerminal(
                            folder
                                    + ": this is a Delta or Hudi table, whose files also hold replaced and deleted rows. Export it as Parquet, or name the files to read."));
        }
        List<Path> files = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (name.startsWith(".") || (name.startsWith("_") && !name.contains(".") && !name.contains("="))) {
                    continue;
                }
                boolean descend = Files.isDirectory(entry) && !Files.isSymbolicLink(entry);
                files.addAll(descend ? visible(entry) : List.of(entry));
            }
        } catch (IOException e) {
            throw Origin.unreadable(folder.toString(), e);
        }
        return files;
    }
}
