package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.format.points.FixColumns;
import io.geosieve.format.points.ReadOptions;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The columns of one scan of a stream. */
final class StreamColumns implements Namespace {
    private final StreamDefinition stream;
    private final int relation;
    private final Collection<String> ranged;
    private final Map<Expr, Expr> summable;

    /**
     * @param summed the names that the statement sums or averages. The valid range applies to them unless the stream names others.
     * @param summable takes each column that the reader can give as plain numbers, with that form of it
     */
    StreamColumns(StreamDefinition stream, int relation, Collection<String> summed, Map<Expr, Expr> summable) {
        ReadOptions options = stream.options();
        this.stream = stream;
        this.relation = relation;
        this.summable = summable;
        ranged = !options.hasValidRange() ? List.of() : options.values().isEmpty() ? summed : options.values();
    }

    StreamDefinition stream() {
        return stream;
    }

    Map<Role, Expr> roles() {
        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        roles.put(Role.TIME, time());
        roles.put(Role.CLOCK, time());
        roles.put(Role.LON, Expr.Input.of(relation, Source.LON, ValueType.NUMBER));
        roles.put(Role.LAT, Expr.Input.of(relation, Source.LAT, ValueType.NUMBER));
        roles.put(Role.LEVEL, Expr.Input.of(relation, Source.ALTITUDE, ValueType.NUMBER));
        String entity = stream.entity();
        if (entity != null) {
            roles.put(
                    Role.ENTITY,
                    field(stream.header().called(entity).stream().findFirst().orElse(entity)));
        }
        return roles;
    }

    /** A column as it is, whatever role or valid range it has. */
    Expr.Input field(String column) {
        return new Expr.Input(relation, Source.FIELD, column, 0, stream.typeOf(column));
    }

    /** Throws unless the stream has a position and a time. */
    FixColumns fixColumns() {
        return stream.fixColumns();
    }

    @Override
    public List<String> names() {
        return stream.header().names().stream()
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    @Override
    public List<Expr> called(String name) {
        return switch (stream.isValue(name) ? "" : name.toLowerCase(Locale.ROOT)) {
            case Analyzer.ROW_NUMBER -> List.of(Expr.Input.of(relation, Source.OFFSET, ValueType.INTEGER));
            case "time" -> List.of(time());
            case "lon" -> List.of(Expr.Input.of(relation, Source.LON, ValueType.NUMBER));
            case "lat" -> List.of(Expr.Input.of(relation, Source.LAT, ValueType.NUMBER));
            default -> stream.header().called(name).stream().map(this::column).toList();
        };
    }

    @Override
    public List<Expr> guessed(String name) {
        String column = name.equalsIgnoreCase("entity")
                ? stream.entity()
                : name.equalsIgnoreCase("altitude") ? stream.options().altitude() : null;
        String meant = Objects.requireNonNullElse(column, name);
        return isOpen()
                ? List.of(column(meant))
                : stream.header().called(meant).stream().map(this::column).toList();
    }

    @Override
    public boolean isOpen() {
        return stream.header().names().isEmpty();
    }

    @Override
    public Optional<StreamColumns> origin() {
        return Optional.of(this);
    }

    private Expr time() {
        return Expr.Input.of(relation, Source.TIME, ValueType.TIME);
    }

    private Expr column(String name) {
        ReadOptions options = stream.options();
        Expr.Input field = stream.isValue(name) ? field(name).as(ValueType.ANY) : field(name);
        if (field.type() == ValueType.TIME && stream.is(name, options.time())) {
            return time();
        }
        boolean isRanged = ranged.stream().anyMatch(each -> stream.is(name, each));
        Expr column = isRanged && (field.type().isNumeric() || field.type() == ValueType.ANY)
                ? valid(field.type() == ValueType.ANY ? field.as(ValueType.NUMBER) : field, options)
                : field;
        // The readers apply the valid range to every plain number, so a column outside its reach takes the general way.
        if ((field.type() == ValueType.ANY || field.type() == ValueType.NUMBER)
                && isRanged == options.hasValidRange()) {
            summable.put(column, new Expr.Input(relation, Source.VALUE, name, 0, ValueType.NUMBER));
        }
        return column;
    }

    private static Expr valid(Expr number, ReadOptions options) {
        Expr low = Binder.constant(Math.max(options.validLow(), -Double.MAX_VALUE));
        Expr high = Binder.constant(Math.min(options.validHigh(), Double.MAX_VALUE));
        Expr within = Expr.Call.of(
                Operation.AND,
                ValueType.BOOLEAN,
                Expr.Call.of(Operation.LESS_OR_EQUAL, ValueType.BOOLEAN, low, number),
                Expr.Call.of(Operation.LESS_OR_EQUAL, ValueType.BOOLEAN, number, high));
        return Expr.Call.of(Operation.CASE, ValueType.NUMBER, within, number, Binder.constant(null));
    }

    /** The columns that are not this entity, the position or the time. */
    List<String> others(String entity) {
        return isOpen() && stream.found() == null ? List.of() : fixColumns().others(entity);
    }
}
