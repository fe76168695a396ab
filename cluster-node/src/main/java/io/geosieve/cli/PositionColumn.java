package io.geosieve.cli;

import static java.util.Objects.requireNonNull;

import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.model.Heading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a named query, with each one's position as a last column. */
record PositionColumn(Result rows) implements Result {
    private static final String NAME = "geosieve_position";

    @Override
    public Optional<Heading> heading() {
        return rows.heading().map(PositionColumn::widened);
    }

    @Override
    public Delivery next() {
        Delivery next = rows.next();
        if (!(next instanceof Delivery.Cells cells)) {
            return next;
        }
        List<List<@Nullable Object>> wide = new ArrayList<>();
        for (List<@Nullable Object> row : cells.rows()) {
            List<@Nullable Object> copy = new ArrayList<>(row);
            copy.add(requireNonNull(cells.positions()).apply(wide.size()));
            wide.add(copy);
        }
        return new Delivery.Cells(widened(cells.heading()), wide);
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public void close() {
        rows.close();
    }

    private static Heading widened(Heading heading) {
        return new Heading(
                Stream.concat(heading.names().stream(), Stream.of(NAME)).toList(),
                Stream.concat(heading.types().stream(), Stream.of("TEXT")).toList(),
                heading.layer());
    }
}
