package io.geosieve.connector;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.history.Shift;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Header;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.options.Quantities;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a folder of them.
 *
 * @param path null for the input of a command, which opens that itself
 * @param earlier null unless each record also stands for the earlier side of a comparison
 */
public record FileScanSource(
        @Nullable String path, ReadOptions read, @Nullable Shift earlier) implements TextSource {
    @Override
    public TextSource with(ReadOptions other) {
        return new FileScanSource(path, other, earlier);
    }

    @Override
    public void check() {
        if (path != null) {
            Header.of(Path.of(path), read);
        }
    }

    public PointSource open(Rejects rejects, Consumer<String> warnings) {
        return PointFiles.open(
                List.of(Path.of(requireNonNull(path))), InputStream.nullInputStream(), read, rejects, warnings);
    }

    @Override
    public @Nullable LongUnaryOperator repetition() {
        return earlier == null ? null : earlier::forward;
    }

    @Override
    public boolean ends() {
        return true;
    }

    @Override
    public String describe() {
        return "a file" + (earlier == null ? "" : ", and again for " + Quantities.spell(earlier.length()) + " earlier");
    }
}
