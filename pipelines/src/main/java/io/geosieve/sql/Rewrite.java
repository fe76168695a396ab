package io.geosieve.sql;

import io.geosieve.data.Field;
import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.format.points.Table;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.regions.FeatureBuilder;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.format.write.SafeText;
import io.geosieve.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a {@link Statement.Write}: a query, and how its rows turn the old contents of a table or layer into new ones.
 * CREATE ... AS is an INSERT into empty contents. Cells that the statement does not name stay exactly as they are.
 */
public final class Rewrite {
    private static final List<String> LAYER_OPTIONS =
            List.of("id", "floor", "ceiling", "level_scale", "one_region", "points_and_lines");

    private final Statement.Modify.Verb verb;
    private final Plan plan;
    private final Contents old;
    private final RegionOptions options;

    /** The column that each value of a row is for. */
    private final List<Field> targets;

    private Rewrite(
            Statement.Modify.Verb verb, Plan plan, Contents old, RegionOptions options, List<Field> targets, Place at) {
        this.verb = verb;
        this.plan = plan;
        this.old = old;
        this.options = options;
        this.targets = targets;
        List<Expr.Input> values = values();
        if (values.size() != targets.size()) {
            throw at.error("each row has " + values.size() + (values.size() == 1 ? " value" : " values")
                    + ", for the columns " + targets.stream().map(Field::name).collect(Collectors.joining(", "))
                    + ". List those that it is for, as in INSERT INTO "
                    + old.definition().name() + " (" + targets.get(0).name() + ") ...");
        }
        Set<Field> taken = new HashSet<>();
        for (int i = 0; i < targets.size(); i++) {
            Field target = targets.get(i);
            ValueType from = values.get(i).type();
            if (!taken.add(target)) {
                throw at.error("the column " + target.name() + " is named twice");
            }
            if (from != target.type()
                    && !(from.isNumeric() && target.type().isNumeric())
                    && Collections.disjoint(List.of(from, target.type()), List.of(ValueType.ANY, ValueType.TEXT))) {
                throw at.error("the column " + target.name() + " takes " + Types.noun(target.type()) + ", but is given "
                        + Types.noun(from));
            }
        }
    }

    /** The id is for the plan. */
    public static Rewrite of(String id, Statement.CreateAs create, Schema schema) {
        Options with = create.options();
        with.allowOnly(
                create.layer() ? "layer from a query" : "table from a query",
                create.layer() ? LAYER_OPTIONS : List.of());
        RegionOptions options = LayerDefinition.regionOptions(with, LongEdges.STRAIGHT);
        Place at = create.select().query().at();
        Plan plan = plan(id, create, schema);
        List<Field> columns = new ArrayList<>();
        plan.columns().forEach(column -> columns.add(new Field(column.name(), Types.valueType(column.type()))));
        Contents empty;
        if (create.layer()) {
            int shape = shapeAmong(columns, at);
            List<Field> properties = new ArrayList<>(columns);
            properties.remove(shape);
            columns.set(shape, new Field(FeatureBuilder.SHAPE, ValueType.GEOMETRY));
            for (String option : List.of("id", "floor", "ceiling")) {
                String name = with.text(option);
                if (name != null) {
                    column(name, properties, with.place(option));
                }
            }
            String idProperty = new FeatureBuilder(options, names(properties), List.of())
                    .idProperty()
                    .filter(name -> properties.contains(new Field(name, ValueType.TEXT)))
                    .orElse(null);
            empty = new Contents.OfLayer(
                    new LayerDefinition(
                            create.name(),
                            properties,
                            idProperty,
                            with.flag("one_region"),
                            options.floor() != null || options.ceiling() != null),
                    List.of());
        } else {
            empty = new Contents.OfTable(
                    new TableDefinition(create.name(), columns), new Table(names(columns), List.of()));
        }
        return new Rewrite(Statement.Modify.Verb.INSERT, plan, empty, options, columns, at);
    }

    /** {@code creation} is the statement that made the table or layer, whose options hold for new rows too. */
    public static Rewrite of(String id, Statement.Modify modify, Statement creation, Contents old, Schema schema) {
        Place at = modify.select().query().at();
        RegionOptions options = LayerDefinition.regionOptions(
                creation instanceof Statement.CreateLayer file
                        ? file.options()
                        : creation instanceof Statement.CreateAs query ? query.options() : new Options(at),
                LongEdges.STRAIGHT);
        List<Field> columns = new ArrayList<>(old.definition().fields());
        if (old instanceof Contents.OfLayer) {
            columns.add(new Field(FeatureBuilder.SHAPE, ValueType.GEOMETRY));
        }
        List<Field> known = new ArrayList<>(columns);
        if (old instanceof Contents.OfLayer layer
                && features(layer, options).idProperty().isEmpty()) {
            known.add(new Field(FeatureBuilder.OWN_ID, ValueType.TEXT));
        }
        List<Field> targets = modify.verb() == Statement.Modify.Verb.INSERT
                        && modify.columns().isEmpty()
                ? columns
                : modify.columns().stream().map(name -> column(name, known, at)).toList();
        return new Rewrite(modify.verb(), plan(id, modify, schema), old, options, targets, at);
    }

    /** It ends, and must be run while the catalog has the old contents. */
    public Plan plan() {
        return plan;
    }

    /** The new contents, from all rows of the plan. */
    public Contents apply(RowBatch rows) {
        if (old instanceof Contents.OfLayer layer) {
            return new Contents.OfLayer(
                    layer.definition(), apply(rows, layer.features(), features(layer, options)::build));
        }
        Contents.OfTable stored = (Contents.OfTable) old;
        List<String> names = names(stored.definition().fields());
        return new Contents.OfTable(
                stored.definition(),
                new Table(stored.table().columns(), apply(rows, stored.table().rows(), (row, values) -> {
                    List<Object> cells =
                            new ArrayList<>(row == null ? Collections.nCopies(names.size(), Table.cell(null)) : row);
                    values.forEach((name, value) -> cells.set(names.indexOf(name), Table.cell(value)));
                    return cells;
                })));
    }

    /** Makes a row of a table, or a feature. */
    private interface RowBuilder<R> {
        R build(@Nullable R old, Map<String, @Nullable Object> values);
    }

    private <R> List<R> apply(RowBatch rows, List<R> before, RowBuilder<R> builder) {
        int first = rows.columns().length - targets.size();
        List<Series> columns = IntStream.range(0, targets.size())
                .mapToObj(i -> converted(values().get(i), rows.columns()[first + i], rows.size(), targets.get(i)))
                .toList();
        List<R> after = new ArrayList<>(before);
        BitSet deleted = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            for (int i = 0; i < targets.size(); i++) {
                values.put(targets.get(i).name(), columns.get(i).get(row, plan.zone()));
            }
            if (verb == Statement.Modify.Verb.INSERT) {
                after.add(builder.build(null, values));
                continue;
            }
            int number = (int) rows.columns()[0].integer(row);
            if (verb == Statement.Modify.Verb.UPDATE) {
                after.set(number, builder.build(before.get(number), values));
            } else {
                deleted.set(number);
            }
        }
        return IntStream.range(0, after.size())
                .filter(number -> !deleted.get(number))
                .mapToObj(after::get)
                .toList();
    }

    /** As CAST converts, but a value that would become NULL fails the statement. */
    private Series converted(Expr.Input value, Series given, int rows, Field target) {
        boolean untyped = target.type() == ValueType.ANY;
        // An untyped column holds what a file could: numbers, truths and texts.
        boolean plain = value.type().isReadable() && value.type() != ValueType.TIME;
        Series result = given;
        if (untyped ? !plain : value.type() != target.type()) {
            result = cast(value, given, rows, untyped ? ValueType.TEXT : target.type());
        }
        for (int row = 0; row < rows; row++) {
            if (result.isNull(row) && !given.isNull(row)) {
                throw new UsageException(SafeText.forTerminal(
                        "the column " + target.name() + " takes " + Types.noun(target.type()) + ", but is given \""
                                + Excerpt.of(String.valueOf(given.get(row, plan.zone()))) + "\""));
            }
        }
        // A layer stores its properties as JSON.
        return old instanceof Contents.OfLayer && target.type() == ValueType.INTERVAL
                ? cast(value.as(ValueType.INTERVAL), result, rows, ValueType.TEXT)
                : result;
    }

    private Series cast(Expr.Input value, Series given, int rows, ValueType type) {
        return Evaluator.of(Expr.Call.of(Operation.CAST, type, value), input -> count -> given, plan.zone())
                .evaluate(rows);
    }

    private List<Expr.Input> values() {
        List<Expr.Input> cells = plan.root().cells();
        return cells.subList(verb == Statement.Modify.Verb.INSERT ? 0 : 1, cells.size());
    }

    private static Plan plan(String id, Statement.Write write, Schema schema) {
        Planned planned = Planner.plan(id, write.select(), schema);
        if (planned.continuous()) {
            throw write.select()
                    .query()
                    .at()
                    .error(
                            "only the rows of a query that ends can be stored, and this one is continuous. Read the stream's history, or name the query with CREATE QUERY");
        }
        return planned.plan();
    }

    /** The column called geometry, or else the only one of that type. */
    private static int shapeAmong(List<Field> columns, Place at) {
        List<Field> named = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(FeatureBuilder.SHAPE))
                .toList();
        List<Field> shapes = (named.isEmpty() ? columns : named)
                .stream().filter(column -> column.type() == ValueType.GEOMETRY).toList();
        if (shapes.size() != 1) {
            throw at.error(
                    shapes.isEmpty()
                            ? "a layer needs a column of the type GEOMETRY, such as ST_Buffer(ST_Point(lon, lat), 500) AS geometry"
                            : "several columns are geometries. Give the one with the regions' shapes the name geometry");
        }
        return columns.indexOf(shapes.get(0));
    }

    private static Field column(String name, List<Field> columns, Place at) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        at.error("there is no column " + Excerpt.of(name) + "." + Nearest.hint(name, names(columns))));
    }

    private static FeatureBuilder features(Contents.OfLayer layer, RegionOptions options) {
        return new FeatureBuilder(options, names(layer.definition().fields()), layer.features());
    }

    private static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }
}
