package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.stats.Sampling;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What holds for all parts of one statement while it is analyzed. */
final class Analysis {
    /** A WITH is expanded wherever it is read, so a short text could else make a huge plan. */
    private static final int MOST_RELATIONS = 1000;

    /** How a Kafka or push stream is read. */
    enum Reading {
        HISTORY,
        /** As {@link #HISTORY}, but a push stream that has none is read from its log. */
        KEPT,
        LIVE
    }

    /** What a column is beyond its type. {@code layer} is the one whose region ids it holds. */
    record Label(Column.Type type, @Nullable String layer) {}

    private final Schema schema;
    private final Reading reading;
    private final boolean named;
    private final ZoneId zone;
    private final List<String> summed;
    private final long seed;
    private final Instant now = Instant.now();
    private final Map<Expr, Expr> summable = new HashMap<>();
    private final Map<Expr, Label> labels = new HashMap<>();
    private final Map<Integer, Place> places = new HashMap<>();
    private final Map<Integer, Definition> definitions = new HashMap<>();
    private final List<UsageException> objections = new ArrayList<>();
    private @Nullable Place clockRead;
    private boolean budgeted;
    private OpenParameters parameters = OpenParameters.NONE;

    /** {@code summed} are the names that the statement sums or averages. The seed is for a budget that gives none. */
    Analysis(Schema schema, Reading reading, boolean named, ZoneId zone, List<String> summed, long seed) {
        this.schema = schema;
        this.reading = reading;
        this.named = named;
        this.zone = zone;
        this.summed = summed;
        this.seed = seed;
    }

    void leaveOpen(OpenParameters open) {
        parameters = open;
    }

    OpenParameters parameters() {
        return parameters;
    }

    Schema schema() {
        return schema;
    }

    Reading reading() {
        return reading;
    }

    /** Whether the statement is a CREATE QUERY. */
    boolean isNamed() {
        return named;
    }

    ZoneId zone() {
        return zone;
    }

    /** The number of a relation that is written here. */
    int newRelation(Place at) {
        if (places.size() == MOST_RELATIONS) {
            throw at.error(
                    "the query is too large once its views and WITH queries are written out. Store a part with CREATE TABLE ... AS");
        }
        places.put(places.size(), at);
        return places.size() - 1;
    }

    /** The same for a scan of something in the catalog. */
    int newRelation(Definition read, Place at) {
        int relation = newRelation(at);
        definitions.put(relation, read);
        return relation;
    }

    Place place(int relation) {
        return requireNonNull(places.get(relation));
    }

    <D extends Definition> Optional<D> definition(int relation, Class<D> kind) {
        return Optional.ofNullable(definitions.get(relation))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    StreamColumns columnsOf(StreamDefinition stream, int relation) {
        return new StreamColumns(stream, relation, summed, summable);
    }

    /** A column as the plain numbers that its reader can give, which is the cheapest way to sum it. */
    Optional<Expr> summable(Expr column) {
        return Optional.ofNullable(summable.get(column));
    }

    void label(Expr column, Label label) {
        labels.put(column, label);
    }

    /** Gives a column the label of the value that it repeats. */
    void repeats(Expr column, Expr value) {
        label(value).ifPresent(label -> labels.put(column, label));
    }

    Optional<Label> label(Expr value) {
        return value instanceof Expr.Call call && call.is("GEOHASH")
                ? Optional.of(new Label(Column.Type.GEOHASH, null))
                : Optional.ofNullable(labels.get(value));
    }

    Column column(String name, Expr value) {
        return label(value)
                .map(label -> new Column(name, label.type()))
                .orElseGet(() -> Types.column(name, value.type()));
    }

    /** The time of day, for an expression at this place. */
    Instant readClock(Place at) {
        clockRead = at;
        return now;
    }

    Optional<Place> clockRead() {
        return Optional.ofNullable(clockRead);
    }

    /** The errors for parts that can run, but can never give a value. A stored query is not refused for them. */
    List<UsageException> objections() {
        return objections;
    }

    /** Null for a SELECT without a budget. */
    @Nullable
    Sampling sampling(Query.Select select) {
        Sampling sampling = select.clauses().sampling(seed, select.at());
        if (sampling != null && budgeted) {
            throw select.at()
                    .error("a statement has at most one budget, and a WITH that has one can be read only once");
        }
        budgeted |= sampling != null;
        return sampling;
    }
}
